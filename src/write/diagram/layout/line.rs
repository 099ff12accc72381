//! A number line, with the moves as arcs: those that win above it, and the others below.
//!
//! A long line is wrapped like text. An arc between two rows runs off the end of one, and comes in again on the other.

use super::{largest_size, routes};
use crate::write::diagram::geometry::{Cubic, Curve, Point, Rect, part_of, point};
use crate::write::diagram::placement::Placement;
use crate::write::diagram::scene::{Edge, Panel, Presence};

/// The longest row that is legible at the width of a page.
const LONGEST_ROW: f64 = 720.0;
/// About the height of the caption and the legend.
const FOOTER: f64 = 65.0;
/// The room between two nodes, and between the arcs of two rows.
const GAP: f64 = 8.0;
/// The highest that an arc gets.
const HIGHEST_ARC: f64 = 70.0;
/// How far from the middle of a node an arc starts and ends, so that those which leave and arrive stay apart.
const INSET: f64 = 4.0;

fn height_of_arc(length: usize) -> f64 {
    (12.0 * (length.max(1) as f64).powf(0.6)).min(HIGHEST_ARC)
}

/// How many of `count` positions stand in a row, so that the figure shrinks least to fit `room`. Each takes a `cell`.
fn positions_per_row(count: usize, cell: Point, room: Option<Point>) -> usize {
    let fitting = ((LONGEST_ROW / cell.x) as usize).max(2);
    // A round number in each row makes it easy to find a position.
    let candidates = (2..=fitting).filter(|&per_row| per_row % 5 == 0 || per_row == count || fitting < 5);
    let scale = |per_row: usize| {
        let size = point((per_row as f64 + 0.6) * cell.x, count.div_ceil(per_row) as f64 * cell.y + FOOTER);
        room.map_or(1.0, |room| size.scale_to_fit(room))
    };
    candidates.max_by(|&one, &other| scale(one).total_cmp(&scale(other))).unwrap_or(fitting)
}

pub(super) fn place(panel: &Panel, slots: &[usize]) -> Placement {
    let size = largest_size(panel);
    let label_width = |edge: &Edge| Some(routes::label_size(edge.attributes.attributes(), "label")?.x);
    let pitch = panel.edges.iter().filter_map(label_width).fold(size.x, f64::max) + GAP;

    let length = |edge: &Edge| slots[edge.tail].abs_diff(slots[edge.head]);
    let reach = |is_above: bool| {
        let drawn = panel.edges.iter().filter(|edge| edge.presence != Presence::LeftOut && edge.wins == is_above);
        let label_height = |edge| if label_width(edge).is_some() { 12.0 } else { 0.0 };
        drawn.map(|edge| height_of_arc(length(edge)) + label_height(edge)).fold(0.0, f64::max)
    };
    let row_height = size.y + reach(true) + reach(false) + 2.0 * GAP;
    let per_row = positions_per_row(slots.len(), point(pitch, row_height), panel.room);
    let center = |slot: usize| point((slot % per_row) as f64 * pitch, (slot / per_row) as f64 * row_height);
    let frames: Vec<_> = slots.iter().map(|&slot| Rect::around(center(slot), size)).collect();

    routes::with_edges(panel, &frames, |edge| {
        let from = slots[edge.tail];
        let to = slots[edge.head];
        // The arc is a parabola over the line as it is before wrapping, so that x grows evenly along it.
        let side = if edge.wins { -1.0 } else { 1.0 };
        let inset = if to > from { INSET } else { -INSET };
        let [start, end] =
            [from as f64 * pitch + inset, to as f64 * pitch - inset].map(|x| point(x, side * size.y / 2.0));
        let lift = point(0.0, side * height_of_arc(length(edge)) * 4.0 / 3.0);
        let arc = [start, start.towards(end, 1.0 / 3.0) + lift, start.towards(end, 2.0 / 3.0) + lift, end];
        let in_row = |row: usize| -> Cubic {
            let first = (row * per_row) as f64 * pitch;
            let share = |x: f64| ((x - start.x) / (end.x - start.x)).clamp(0.0, 1.0);
            let left = share(first - pitch * 0.7);
            let right = share(first + pitch * (per_row as f64 - 0.3));
            part_of(arc, left.min(right), left.max(right)).map(|place| place + point(-first, row as f64 * row_height))
        };
        let mut route = routes::along(panel, edge, &[in_row(to / per_row)]);
        if from / per_row != to / per_row {
            route.curves.insert(0, Curve::new(&[in_row(from / per_row)], [false; 2]));
        }
        route
    })
}
