//! Where the nodes, edges and clusters of one panel are, and the DOT attributes that tell Graphviz so.

use super::geometry::{Curve, Point, Rect, point, rounded};
use super::stroke::Stroke;
use crate::read::dot::{Attributes, ListBuffer};

/// The attributes that hold the labels of an edge, each with the one that holds its place.
pub(crate) const EDGE_LABELS: [(&str, &str); 4] =
    [("label", "lp"), ("xlabel", "xlp"), ("headlabel", "head_lp"), ("taillabel", "tail_lp")];

/// The places of a panel's parts. Each list is in the order of the panel's own.
#[derive(Clone, Debug, Default)]
pub(crate) struct Placement {
    pub(crate) nodes: Vec<PlacedBox>,
    pub(crate) routes: Vec<Route>,
    /// `None` for a group that has no box.
    pub(crate) groups: Vec<Option<PlacedBox>>,
    /// Where the graph's own label is.
    pub(crate) title: Option<Rect>,
    /// What the layout draws itself, such as the headings of a grid.
    pub(crate) strokes: Vec<Stroke>,
    /// Whether Graphviz measured the nodes. If it did not, it must be told their sizes.
    pub(crate) is_by_graphviz: bool,
}

/// The place of a node or a cluster.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PlacedBox {
    pub(crate) frame: Rect,
    /// The centre of the label that stands outside a node, or inside a cluster.
    pub(crate) label: Option<Point>,
}

/// The way that an edge takes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Route {
    /// None for an edge that is not drawn, and several for one that is drawn in parts.
    pub(crate) curves: Vec<Curve>,
    /// The centre of each of the [`EDGE_LABELS`].
    pub(crate) labels: [Option<Point>; 4],
}

/// A point as DOT writes it, with `y` growing upwards.
pub(crate) fn coordinates(place: Point) -> String {
    format!("{},{}", rounded(place.x), rounded(-place.y))
}

/// The places in a text such as `12.5,40`, each turned so that `y` grows downwards.
pub(crate) fn points(text: &str) -> Vec<Point> {
    let number = |text: &str| text.trim().trim_end_matches('!').parse().ok().filter(|it: &f64| it.abs() < 1e7);
    let numbers: Vec<f64> = text.split(',').filter_map(number).collect();
    numbers.chunks_exact(2).map(|pair| point(pair[0], -pair[1])).collect()
}

/// The place that the attribute `key` gives, or the first if it gives several.
pub(crate) fn place_in(attributes: Attributes<'_>, key: &str) -> Option<Point> {
    points(&attributes.text(key)?).first().copied()
}

/// How many units of its places make an inch, if the graph with the attributes `canvas` says so.
pub(crate) fn units_per_inch(canvas: Attributes<'_>) -> Option<f64> {
    canvas.number("inputscale").filter(|&units| units > 0.001)
}

/// Whether a node's place is too far out to be meant in inches, and so is in points.
pub(crate) fn is_in_points(place: Point) -> bool {
    place.x.abs().max(place.y.abs()) > 100.0
}

impl PlacedBox {
    pub(crate) fn add_place(self, list: &mut ListBuffer) {
        list.set("pos", &coordinates(self.frame.center()));
        list.set_if_some("xlp", self.label.map(coordinates));
    }

    /// Gives a node this size, unless its text needs more.
    pub(crate) fn add_size(self, list: &mut ListBuffer) {
        let size = self.frame.size() * (1.0 / 72.0);
        list.set("width", &format!("{:.3}", size.x));
        list.set("height", &format!("{:.3}", size.y));
    }

    /// For a node that Graphviz has not measured, and whose margin is a part of the size already.
    pub(crate) fn add_place_and_size(self, list: &mut ListBuffer) {
        self.add_place(list);
        self.add_size(list);
        list.set("margin", "0");
    }
}

impl Route {
    /// Gives an edge its curves, and its labels their places.
    pub(crate) fn add_to(&self, list: &mut ListBuffer) {
        let spline = |curve: &Curve| {
            let tips = curve.tips.iter().zip(["s", "e"]);
            let tips = tips.filter_map(|(&tip, end)| Some(format!("{end},{}", coordinates(tip?))));
            tips.chain(curve.points.iter().copied().map(coordinates)).collect::<Vec<_>>().join(" ")
        };
        if !self.curves.is_empty() {
            list.set("pos", &self.curves.iter().map(spline).collect::<Vec<_>>().join(";"));
        }
        for ((_, key), place) in EDGE_LABELS.into_iter().zip(self.labels) {
            list.set_if_some(key, place.map(coordinates));
        }
    }
}

impl From<Rect> for PlacedBox {
    fn from(frame: Rect) -> Self {
        Self { frame, label: None }
    }
}

impl Placement {
    pub(crate) fn shift(&mut self, step: Point) {
        for placed in self.nodes.iter_mut().chain(self.groups.iter_mut().flatten()) {
            *placed = PlacedBox { frame: placed.frame.moved(step), label: placed.label.map(|label| label + step) };
        }
        for route in &mut self.routes {
            for curve in &mut route.curves {
                curve.shift(step);
            }
            route.labels = route.labels.map(|label| Some(label? + step));
        }
        self.title = self.title.map(|title| title.moved(step));
        Stroke::shift_all(&mut self.strokes, step);
    }
}

/// `room` as the attribute `size` of a graph, to which Graphviz shrinks its picture; `None` if it has no limit.
pub(crate) fn size_in_inches(room: Point) -> Option<String> {
    /// It stands for a side that has no limit.
    const UNLIMITED: f64 = 1000.0;
    let [width, height] = [room.x, room.y].map(|points| (points / 72.0).min(UNLIMITED));
    (width.min(height) < UNLIMITED).then(|| format!("{width:.3},{height:.3}"))
}
