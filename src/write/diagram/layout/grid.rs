//! A table of values, with the first number of each position down the side and the second along the top.

use super::{largest_size, routes};
use crate::theory::graph::Grid;
use crate::write::diagram::geometry::{Rect, point, straight};
use crate::write::diagram::placement::Placement;
use crate::write::diagram::scene::Panel;
use crate::write::diagram::stroke::{Font, Stroke};

/// The room between two cells, which keeps a heavy outline whole.
const GAP: f64 = 3.0;

fn common_divisor(a: usize, b: usize) -> usize {
    if b == 0 { a } else { common_divisor(b, a % b) }
}

pub(super) fn place(panel: &Panel, grid: &Grid) -> Placement {
    let largest = largest_size(panel);
    let side = largest.x.max(largest.y);
    let center = |[row, column]: [usize; 2]| point(column as f64, row as f64) * (side + GAP);
    let frames: Vec<_> = grid.cells.iter().map(|&cell| Rect::around(center(cell), point(side, side))).collect();

    let mut placement = routes::with_edges(panel, &frames, |edge| {
        let from = grid.cells[edge.tail];
        let to = grid.cells[edge.head];
        // The values stand on lines that are parallel to the move, and the arrow runs between two of those.
        let [down, across] = [0, 1].map(|axis| from[axis].abs_diff(to[axis]));
        let spacing = common_divisor(down, across) as f64 / (down as f64).hypot(across as f64);
        let aside = (center(to) - center(from)).turned().with_length((side + GAP) * (spacing / 2.0).min(0.32));
        routes::along(panel, edge, &[straight(center(from) + aside, center(to) + aside)])
    });

    let font = Font::sans(11.0, "#555555");
    let strokes = &mut placement.strokes;
    for (index, heading) in grid.headings[0].iter().map(u64::to_string).enumerate() {
        let at = center([index, 0]) - point(side / 2.0 + 6.0 + font.measure(&heading).x / 2.0, 0.0);
        strokes.push(Stroke::text("heading", &heading, at, &font));
    }
    for (index, heading) in grid.headings[1].iter().map(u64::to_string).enumerate() {
        strokes.push(Stroke::text("heading", &heading, center([0, index]) - point(0.0, side / 2.0 + 10.0), &font));
    }
    placement
}
