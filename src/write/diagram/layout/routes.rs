//! What our own layouts have in common: straight edges, loops, and the places of labels.

use crate::read::dot::Attributes;
use crate::write::diagram::body::Body;
use crate::write::diagram::geometry::{Cubic, Curve, Point, Rect, point, straight};
use crate::write::diagram::label::{Label, font_of};
use crate::write::diagram::placement::{Placement, Route, Spot};
use crate::write::diagram::scene::{Edge, Panel, Presence};

/// Whether an edge has an arrowhead at its tail, and whether it has one at its head.
pub(super) fn arrows(panel: &Panel, edge: &Edge) -> [bool; 2] {
    let attributes = edge.attributes.attributes();
    let [at_tail, at_head] = match attributes.value("dir") {
        Some(b"back") => [true, false],
        Some(b"both") => [true, true],
        Some(b"none") => [false, false],
        dir => [false, dir.is_some() || !panel.is_undirected],
    };
    [
        at_tail && attributes.value("arrowtail") != Some(b"none"),
        at_head && attributes.value("arrowhead") != Some(b"none"),
    ]
}

/// The size of the label with this key; `None` if there is none to see.
pub(super) fn label_size(attributes: Attributes<'_>, key: &str) -> Option<Point> {
    let label = Label::new(attributes.get(key)?, Default::default(), &font_of(attributes), "");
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
pub(super) fn on_outline(panel: &Panel, node: usize, frame: Rect, target: Point) -> Point {
    let shape = Body::of(panel.nodes[node].fitted().attributes()).shape;
    let step = target - frame.center();
    frame.center() + step.with_length(shape.reach(frame, step))
}

/// A small loop above a node.
pub(super) fn loop_above(frame: Rect) -> Cubic {
    let top = point(frame.center().x, frame.low.y);
    [point(-4.0, 0.0), point(-18.0, -26.0), point(18.0, -26.0), point(4.0, 0.0)].map(|step| top + step)
}

/// The placement that has the nodes in `frames`, and every edge straight.
pub(super) fn with_straight_edges(panel: &Panel, frames: Vec<Rect>) -> Placement {
    let route = |edge: &Edge| {
        let [tail, head] = [frames[edge.tail], frames[edge.head]];
        let line = || {
            straight(
                on_outline(panel, edge.tail, tail, head.center()),
                on_outline(panel, edge.head, head, tail.center()),
            )
        };
        match edge.presence {
            Presence::LeftOut => Route::default(),
            _ => along(panel, edge, &[if edge.tail == edge.head { loop_above(tail) } else { line() }]),
        }
    };
    let routes = panel.edges.iter().map(route).collect();
    Placement { routes, nodes: frames.into_iter().map(Spot::from).collect(), ..Placement::default() }
}

/// Places the labels that stand outside nodes, and those of edges that do not stand at their middle.
pub(super) fn place_other_labels(panel: &Panel, placement: &mut Placement) {
    placement.groups.resize(panel.groups.len(), None);
    for (node, spot) in panel.nodes.iter().zip(&mut placement.nodes) {
        spot.label = label_size(node.attributes.attributes(), "xlabel").map(|size| spot.frame.low - size * 0.5);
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
