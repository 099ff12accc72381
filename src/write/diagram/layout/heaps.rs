//! Nim heaps as stacks of counters, side by side. The counters that a winning move takes are hollow.

use crate::write::diagram::body::Shape;
use crate::write::diagram::geometry::{Point, Rect, point};
use crate::write::diagram::palette::{COUNTER, TOKEN};
use crate::write::diagram::placement::Placement;
use crate::write::diagram::scene::Heap;
use crate::write::diagram::stroke::{Font, Pen, Stroke};

const COUNTER_SIZE: Point = point(30.0, 7.0);
/// The height that a counter takes in its stack.
const PITCH: f64 = 9.0;
/// A higher stack is drawn with its middle left out.
const MOST_COUNTERS: u64 = 30;

/// The counters of one part of a stack, from the bottom up. `false` stands for a place where some are left out.
fn counters(count: u64, is_shortened: bool) -> Vec<bool> {
    if is_shortened && count > 9 {
        [[true; 4].as_slice(), &[false; 2], &[true; 3]].concat()
    } else {
        vec![true; count as usize]
    }
}

pub(super) fn place(heaps: &[Heap]) -> Placement {
    let font = Font::sans(11.0, "black");
    let mut strokes = Vec::new();
    let mut left = 0.0;
    for heap in heaps {
        let [size, advice] = [heap.size.to_string(), format!("take {}", heap.taken)];
        let width = font.measure(&format!("take {size}")).x.max(COUNTER_SIZE.x) + 12.0;
        let x = left + width / 2.0;
        let mut y = 0.0;
        left += width;
        strokes.push(Stroke::text("name", &size, point(x, 14.0), &font.clone().bold()));
        strokes.push(Stroke::text(
            "heading",
            &format!("#{}", heap.number),
            point(x, 28.0),
            &Font::sans(10.0, "#555555"),
        ));
        strokes.push(Stroke::shape(
            "rule",
            Shape::Box,
            Rect::around(point(x, 5.5), point(COUNTER_SIZE.x + 6.0, 0.8)),
            Pen::solid(TOKEN),
        ));
        let color = heap.color;
        let is_shown = !heap.is_withheld;
        for (count, is_taken) in [(heap.size - heap.taken, false), (heap.taken, is_shown)] {
            for (index, is_there) in counters(count, heap.size > MOST_COUNTERS).into_iter().enumerate() {
                let (role, pen) = if is_taken {
                    ("taken counter", Pen::line(color, 1.2).filled("white"))
                } else {
                    ("counter", Pen::line(TOKEN, 0.6).filled(COUNTER))
                };
                if is_there {
                    strokes.push(Stroke::shape(role, Shape::RoundedBox, Rect::around(point(x, y), COUNTER_SIZE), pen));
                } else if index == 4 {
                    let dot = |step: f64| Rect::around(point(x, y - step), point(1.8, 1.8));
                    strokes.extend(
                        [0.0, 4.5, 9.0].map(|step| Stroke::shape("rule", Shape::Ellipse, dot(step), Pen::solid(TOKEN))),
                    );
                }
                y -= PITCH;
            }
        }
        if heap.taken > 0 {
            let advice = if is_shown { advice } else { " ".to_owned() };
            strokes.push(Stroke::text("advice", &advice, point(x, y - 4.0), &Font::sans(11.0, color)));
        }
    }
    Placement { strokes, ..Placement::default() }
}
