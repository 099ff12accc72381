//! Puts nodes where their author has pinned them, without Graphviz. Edges are straight.

use super::{routes, sizes};
use crate::write::diagram::geometry::{Rect, point};
use crate::write::diagram::placement::{PlacedBox, Placement, place_in, units_per_inch};
use crate::write::diagram::scene::{Panel, is_pinned};

/// The room around a node that is not pinned, and inside a cluster.
const MARGIN: f64 = 12.0;

/// The placement of a panel in which some node has a place that counts; `None` for any other.
pub(super) fn place(panel: &Panel) -> Option<Placement> {
    let canvas = panel.canvas.attributes();
    let engine =
        canvas.value("layout").filter(|engine| engine.starts_with(b"nop") || matches!(*engine, b"neato" | b"fdp"))?;
    // Places are in inches, unless the graph says otherwise or has been laid out already.
    let per_inch = units_per_inch(canvas).unwrap_or(1.0);
    let scale = if engine.starts_with(b"nop") { 1.0 } else { 72.0 / per_inch };
    let sizes = sizes(panel);
    let nodes = panel.nodes.iter().map(|node| node.attributes.attributes());
    let are_all_placed = nodes.clone().all(|node| place_in(node, "pos").is_some());
    let counted_place = |node| if are_all_placed || is_pinned(node) { place_in(node, "pos") } else { None };
    let frame = |(node, &size)| Some(Rect::around(counted_place(node)? * scale, size));
    let mut frames: Vec<Option<Rect>> = nodes.zip(&sizes).map(frame).collect();
    let middle =
        frames.iter().any(Option::is_some).then(|| Rect::holding(frames.iter().flatten().copied()).center())?;

    let mut neighbours = vec![Vec::new(); frames.len()];
    for edge in &panel.edges {
        neighbours[edge.tail].push(edge.head);
        neighbours[edge.head].push(edge.tail);
    }
    for node in 0..frames.len() {
        if frames[node].is_some() {
            continue;
        }
        // A node that is not pinned takes the first free place on a spiral around its neighbours.
        let placed: Vec<_> = neighbours[node].iter().filter_map(|&other| frames[other]).collect();
        let origin = if placed.is_empty() { middle } else { Rect::holding(placed).center() };
        let turn = |step: u32| {
            let angle = f64::from(step) * 2.4;
            let distance = sizes[node].length() * f64::from(step).sqrt() / 2.0;
            Rect::around(origin + point(angle.sin(), angle.cos()) * distance, sizes[node])
        };
        frames[node] =
            (0..).map(turn).find(|frame| frames.iter().flatten().all(|other| frame.gap_to(*other) > 2.0 * MARGIN));
    }
    let mut placement = routes::with_straight_edges(panel, &frames.into_iter().flatten().collect::<Vec<_>>());
    // Of Graphviz's engines that keep pins, only fdp draws clusters.
    let groups = if engine == b"fdp" { &panel.groups[..] } else { &[] };
    for group in groups {
        let frame = Rect::holding(group.nodes.iter().map(|&node| placement.nodes[node].frame)).grown(MARGIN);
        let label = Some(point(frame.center().x, frame.low.y - MARGIN));
        placement.groups.push((group.is_cluster && !group.nodes.is_empty()).then_some(PlacedBox { frame, label }));
    }
    Some(placement)
}
