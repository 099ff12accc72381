//! Nim heaps as stacks of counters, side by side. The counters that a winning move takes are hollow.

use crate::write::diagram::geometry::{Point, Rect, point};
use crate::write::diagram::palette::{COUNTER, TOKEN};
use crate::write::diagram::placement::Placement;
use crate::write::diagram::scene::Heap;
use crate::write::diagram::shape::Shape;
use crate::write::diagram::stroke::{Font, Pen, Stroke};

const COUNTER_SIZE: Point = point(30.0, 7.0);
/// The height that a counter takes in its stack.
const PITCH: f64 = 9.0;
/// A higher stack is drawn with its middle left out.
const MOST_COUNTERS: u64 = 30;
/// The counters that a shortened part of such a stack has room for. The fifth and the sixth give way to dots.
const SHORTENED: u64 = 9;

pub(super) fn place(heaps: &[Heap]) -> Placement {
    let font = Font::sans(11.0, "black");
    let mut strokes = Vec::new();
    let mut left = 0.0;
    for heap in heaps {
        let size = heap.size.to_string();
        let take = |count: u64| heap.language.say("take {0}", &[&count]);
        let width =
            font.measure(&take(heap.size)).x.max(font.measure(heap.name.as_deref().unwrap_or_default()).x) + 10.0;
        let x = left + width / 2.0;
        let mut y = 0.0;
        left += width;
        strokes.push(Stroke::text("name", &size, point(x, 14.0), &font.clone().bold()));
        if let Some(name) = &heap.name {
            strokes.push(Stroke::text("heading", name, point(x, 28.0), &Font::sans(10.0, "#555555")));
        }
        let floor = Rect::around(point(x, 5.5), point(COUNTER_SIZE.x + 6.0, 0.8));
        strokes.push(Stroke::shape("rule", Shape::Box, floor, Pen::solid(TOKEN)));
        let color = heap.color;
        let is_shown = !heap.is_withheld;
        for (count, is_taken) in [(heap.size - heap.taken, false), (heap.taken, is_shown)] {
            let (role, pen) = if is_taken {
                ("taken counter", Pen::line(color, 1.2).filled("white"))
            } else {
                ("counter", Pen::line(TOKEN, 0.6).filled(COUNTER))
            };
            let is_shortened = heap.size > MOST_COUNTERS && count > SHORTENED;
            for index in 0..if is_shortened { SHORTENED } else { count } {
                let dot = |step: f64| Rect::around(point(x, y - step), point(1.8, 1.8));
                let dots =
                    [0.0, 4.5, 9.0].map(|step| Stroke::shape("rule", Shape::Ellipse, dot(step), Pen::solid(TOKEN)));
                let counter = Rect::around(point(x, y), COUNTER_SIZE);
                match index {
                    4 if is_shortened => strokes.extend(dots),
                    5 if is_shortened => {}
                    _ => strokes.push(Stroke::shape(role, Shape::RoundedBox, counter, pen.clone())),
                }
                y -= PITCH;
            }
        }
        if heap.taken > 0 {
            let advice = if is_shown { take(heap.taken) } else { " ".to_owned() };
            strokes.push(Stroke::text("advice", &advice, point(x, y - 4.0), &Font::sans(11.0, color)));
        }
    }
    Placement { strokes, ..Placement::default() }
}
