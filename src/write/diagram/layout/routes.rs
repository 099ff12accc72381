//! What our own layouts have in common: straight edges, loops, and the places of labels.

use crate::read::dot::Attributes;
use crate::write::diagram::geometry::{Cubic, Curve, Point, Rect, point, straight};
use crate::write::diagram::label::Label;
use crate::write::diagram::placement::{PlacedBox, Placement, Route};
use crate::write::diagram::scene::{Edge, Panel, Presence};
use crate::write::diagram::shape::NodeShape;

/// Whether an edge has an arrowhead at its tail, and whether it has one at its head.
fn arrows(panel: &Panel, edge: &Edge) -> [bool; 2] {
    let attributes = edge.attributes.attributes();
    let [at_tail, at_head] = match attributes.value("dir") {
        Some(b"back") => [true, false],
        Some(b"both") => [true, true],
        Some(b"none") => [false, false],
        dir => [false, dir.is_some() || !panel.is_undirected],
    };
    let has_shape = |key| attributes.value(key) != Some(b"none");
    [at_tail && has_shape("arrowtail"), at_head && has_shape("arrowhead")]
}

/// The size of the label with this key; `None` if there is none to see.
pub(super) fn label_size(attributes: Attributes<'_>, key: &str) -> Option<Point> {
    let label = Label::with_key(attributes, key, "", "");
    (!label.is_empty()).then(|| label.size())
}

/// The route of an edge along `cubics`, with its label beside the middle.
pub(super) fn along(panel: &Panel, edge: &Edge, cubics: &[Cubic]) -> Route {
    let curve = Curve::new(cubics, arrows(panel, edge));
    let label = label_size(edge.attributes.attributes(), "label").and_then(|size| {
        let samples: Vec<_> = Curve::new(cubics, [false; 2]).samples(4.0).collect();
        let middle = *samples.get(samples.len() / 2)?;
        let before = *samples.get((samples.len() / 2).checked_sub(1)?)?;
        let side = (middle - before).turned().with_length(1.0);
        // It goes on the upper side of the line, or on the right of an upright one.
        let side = side * if side.y > 0.01 || (side.y > -0.01 && side.x < 0.0) { -1.0 } else { 1.0 };
        Some(middle + side * ((side.x * size.x).abs() / 2.0 + (side.y * size.y).abs() / 2.0 + 1.0))
    });
    Route { curves: vec![curve], labels: [label, None, None, None] }
}

/// The point on the outline of a node that faces `target`.
fn on_outline(panel: &Panel, node: usize, frame: Rect, target: Point) -> Point {
    let shape = NodeShape::of(panel.nodes[node].fitted().attributes()).outline;
    let step = target - frame.center();
    frame.center() + step.with_length(shape.reach(frame, step))
}

/// A small loop above a node.
fn loop_above(frame: Rect) -> Cubic {
    let top = point(frame.center().x, frame.low.y);
    [point(-4.0, 0.0), point(-18.0, -26.0), point(18.0, -26.0), point(4.0, 0.0)].map(|step| top + step)
}

/// The placement that has the nodes in `frames`. `between` gives the route of an edge that is drawn and is no loop.
pub(super) fn with_edges(panel: &Panel, frames: &[Rect], between: impl Fn(&Edge) -> Route) -> Placement {
    let route = |edge: &Edge| match edge.presence {
        Presence::LeftOut => Route::default(),
        _ if edge.tail == edge.head => along(panel, edge, &[loop_above(frames[edge.tail])]),
        _ => between(edge),
    };
    let routes = panel.edges.iter().map(route).collect();
    Placement { routes, nodes: frames.iter().copied().map(PlacedBox::from).collect(), ..Placement::default() }
}

/// The same with every edge straight.
pub(super) fn with_straight_edges(panel: &Panel, frames: &[Rect]) -> Placement {
    let end = |node: usize, other: usize| on_outline(panel, node, frames[node], frames[other].center());
    with_edges(panel, frames, |edge| {
        along(panel, edge, &[straight(end(edge.tail, edge.head), end(edge.head, edge.tail))])
    })
}

/// Places the labels that stand outside nodes, and those of edges that do not stand at their middle.
pub(super) fn place_other_labels(panel: &Panel, placement: &mut Placement) {
    placement.groups.resize(panel.groups.len(), None);
    for (node, placed) in panel.nodes.iter().zip(&mut placement.nodes) {
        placed.label = label_size(node.attributes.attributes(), "xlabel").map(|size| placed.frame.low - size * 0.5);
    }
    for (edge, route) in panel.edges.iter().zip(&mut placement.routes) {
        let Some(curve) = route.curves.first() else { continue };
        let samples: Vec<_> = curve.samples(4.0).collect();
        for (index, key, share) in [(1, "xlabel", 0.4), (2, "headlabel", 0.75), (3, "taillabel", 0.1)] {
            let place = samples.get((samples.len() as f64 * share) as usize);
            let size = label_size(edge.attributes.attributes(), key);
            route.labels[index] = place.zip(size).map(|(&place, size)| place + point(size.x / 2.0 + 3.0, 0.0));
        }
    }
}
