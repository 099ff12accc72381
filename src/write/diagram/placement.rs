//! Where the nodes, edges and clusters of one panel are, once a layout has placed them.

use super::geometry::{Curve, Point, Rect};
use super::stroke::Stroke;

/// The attributes that hold the labels of an edge, each with the one that holds its place.
pub(crate) const EDGE_LABELS: [(&str, &str); 4] =
    [("label", "lp"), ("xlabel", "xlp"), ("headlabel", "head_lp"), ("taillabel", "tail_lp")];

/// The places of a panel's parts. Each list is in the order of the panel's own.
#[derive(Clone, Debug, Default)]
pub(crate) struct Placement {
    pub(crate) nodes: Vec<Spot>,
    pub(crate) routes: Vec<Route>,
    /// `None` for a group that has no box.
    pub(crate) groups: Vec<Option<Spot>>,
    /// Where the graph's own label is.
    pub(crate) title: Option<Rect>,
    /// What the layout draws itself, such as the headings of a grid.
    pub(crate) strokes: Vec<Stroke>,
    /// Whether Graphviz measured the nodes. If it did not, it must be told their sizes.
    pub(crate) is_by_graphviz: bool,
}

/// The place of a node or a cluster.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Spot {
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

impl From<Rect> for Spot {
    fn from(frame: Rect) -> Self {
        Self { frame, label: None }
    }
}

impl Placement {
    pub(crate) fn shift(&mut self, step: Point) {
        for spot in self.nodes.iter_mut().chain(self.groups.iter_mut().flatten()) {
            *spot = Spot { frame: spot.frame.moved(step), label: spot.label.map(|label| label + step) };
        }
        for route in &mut self.routes {
            route.curves.iter_mut().for_each(|curve| curve.shift(step));
            route.labels = route.labels.map(|label| Some(label? + step));
        }
        self.title = self.title.map(|title| title.moved(step));
        self.strokes.iter_mut().for_each(|stroke| stroke.shift(step));
    }
}
