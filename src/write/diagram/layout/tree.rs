//! A tree that grows downwards, with each node centred above the room that its subtree takes.

use super::{routes, sizes};
use crate::write::diagram::geometry::{Point, Rect, point};
use crate::write::diagram::placement::Placement;
use crate::write::diagram::scene::Panel;

/// The room between two subtrees, and between two rows.
const GAP: Point = point(10.0, 30.0);

pub(super) fn place(panel: &Panel) -> Placement {
    let sizes = sizes(panel);
    let mut parents = vec![None; panel.nodes.len()];
    let mut widths: Vec<f64> = sizes.iter().map(|size| size.x + GAP.x).collect();
    let mut row_height = sizes.iter().map(|size| size.y).fold(0.0, f64::max) + GAP.y;
    let mut label_height: f64 = 0.0;
    for edge in &panel.edges {
        parents[edge.head] = Some(edge.tail);
        let label = routes::label_size(edge.attributes.attributes(), "label").unwrap_or_default();
        widths[edge.head] = widths[edge.head].max(2.0 * label.x + GAP.x);
        label_height = label_height.max(label.y);
    }
    row_height += label_height;
    // Children come after their parents, so going backwards meets every subtree whole.
    let mut of_children = vec![0.0; widths.len()];
    for node in (0..widths.len()).rev() {
        widths[node] = widths[node].max(of_children[node]);
        if let Some(parent) = parents[node] {
            of_children[parent] += widths[node];
        }
    }
    // Where the next child of each node starts, and where the next root does.
    let mut next_child = vec![0.0; widths.len()];
    let mut next_root = 0.0;
    let mut frames = Vec::<Rect>::new();
    for node in 0..widths.len() {
        let next = parents[node].map_or(&mut next_root, |parent| &mut next_child[parent]);
        let left = std::mem::replace(next, *next + widths[node]);
        next_child[node] = left + (widths[node] - of_children[node]) / 2.0;
        let y = parents[node].map_or(0.0, |parent| frames[parent].center().y + row_height);
        frames.push(Rect::around(point(left + widths[node] / 2.0, y), sizes[node]));
    }
    routes::with_straight_edges(panel, &frames)
}
