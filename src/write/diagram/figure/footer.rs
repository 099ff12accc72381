//! Draws the binary table beside a figure, and the caption and the legend under it.

use super::beside::{POINTER_SIZE, TOKEN_SIZE, pointer, token};
use crate::write::diagram::geometry::{Point, Rect, point};
use crate::write::diagram::palette::{NO_VALUE_FILL, TOKEN, VALUE_FILLS, VALUE_INK, WINNING};
use crate::write::diagram::scene::{BinaryRow, BinaryTable, Footer, Symbol};
use crate::write::diagram::shape::Shape;
use crate::write::diagram::stroke::{Dashes, Direction, Font, Form, Pen, Stroke};

/// A legend is wrapped to the width of the figure, but to no less than this.
const NARROWEST: f64 = 300.0;
/// The table stands beside a row of panels up to this width, and else under it.
const WIDEST_BESIDE_TABLE: f64 = 640.0;
/// About the height that a caption and a legend take.
const CAPTION_AND_LEGEND: f64 = 65.0;
/// The height of a row of the table or of the legend.
const ROW: f64 = 17.0;

fn bounds(strokes: &[Stroke]) -> Rect {
    Rect::holding(strokes.iter().map(Stroke::bounds))
}

/// `strokes`, moved so that the middle of their top is at `top`.
fn hung_from(top: Point, mut strokes: Vec<Stroke>) -> Vec<Stroke> {
    let frame = bounds(&strokes);
    Stroke::shift_all(&mut strokes, top - point(frame.center().x, frame.low.y));
    strokes
}

/// Adds to `all` the strokes of the footer for panels in these `frames`, and returns the room that everything takes.
/// The table stands beside the last panel, unless the figure then fits its `limit` worse.
pub(super) fn place(footer: &Footer, frames: &[Rect], limit: Point, ink: &Font, all: &mut Vec<Stroke>) -> Rect {
    let last = frames.last().copied().unwrap_or_default();
    let mut room = Rect::holding(frames.iter().copied());
    let mut add = |room: &mut Rect, strokes: Vec<Stroke>, is_withheld: bool| {
        *room = Rect::holding([*room, bounds(&strokes)]);
        if !is_withheld {
            all.extend(strokes);
        }
    };
    let under = |room: Rect, gap: f64| point(room.center().x, room.high.y + gap);
    if let Some(table) = &footer.table {
        let strokes = binary_table(table, ink);
        let size = bounds(&strokes).size();
        let beside = point(last.high.x + 28.0 + size.x / 2.0, (last.center().y - size.y / 2.0).max(last.low.y));
        let fit = |top: Point| {
            let frame = Rect::around(top + point(0.0, size.y / 2.0), size);
            (Rect::holding([room, frame]).size() + point(0.0, CAPTION_AND_LEGEND)).scale_to_fit(limit)
        };
        let is_beside = last.high.x <= WIDEST_BESIDE_TABLE && fit(beside) >= fit(under(room, 12.0));
        let top = if is_beside { beside } else { under(room, 12.0) };
        add(&mut room, hung_from(top, strokes), footer.is_withheld);
    }
    let font = Font { size: 11.0, ..ink.clone() };
    let mut gap = 12.0;
    for (index, line) in footer.caption.iter().chain(&footer.verdict).enumerate() {
        let is_withheld = footer.is_withheld && index >= footer.caption.len();
        let top = under(room, std::mem::replace(&mut gap, 2.0));
        add(&mut room, hung_from(top, vec![Stroke::text("caption", line, Point::default(), &font)]), is_withheld);
    }
    for row in legend_rows(footer, room.size().x.max(NARROWEST.min(limit.x)), &Font { size: 9.0, ..ink.clone() }) {
        let top = under(room, std::mem::replace(&mut gap, 2.0) + 2.0);
        add(&mut room, hung_from(top, row), false);
    }
    // It comes last, since it differs from step to step, and nothing else may move.
    let middle = room.center().x;
    for (index, line) in footer.working.iter().enumerate() {
        let top = point(middle, room.high.y + if index == 0 { 8.0 } else { 2.0 });
        add(&mut room, hung_from(top, vec![Stroke::text("working", line, Point::default(), ink)]), false);
    }
    room
}

fn binary_table(table: &BinaryTable, ink: &Font) -> Vec<Stroke> {
    let widest =
        |text: fn(&BinaryRow) -> String| table.rows.iter().map(|row| ink.measure(&text(row)).x).fold(0.0, f64::max);
    let names = widest(|row| row.name.clone()) * 1.1 + 10.0;
    let values = names + widest(|row| format!("{} =", row.value));
    let mut strokes = Vec::new();
    for (index, row) in table.rows.iter().enumerate() {
        let is_xor = index + 1 == table.rows.len();
        let y = index as f64 * ROW + if is_xor { 4.0 } else { 0.0 };
        let value = format!("{} =", row.value);
        strokes.push(Stroke::text_from("table", &row.name, point(0.0, y), ink));
        strokes.push(Stroke::text("table", &value, point(values - ink.measure(&value).x / 2.0, y), ink));
        for (column, bit) in row.bits.chars().enumerate() {
            let at = point(values + 10.0 + 11.0 * column as f64, y);
            let is_odd = is_xor && bit == '1';
            let font = if is_odd { Font::sans(ink.size, table.color).bold() } else { ink.clone() };
            strokes.push(Stroke::text(if is_odd { "odd column" } else { "table" }, &bit.to_string(), at, &font));
        }
    }
    let width = bounds(&strokes).size().x;
    let y = (table.rows.len() as f64 - 1.5) * ROW + 2.0;
    let rule = Rect::around(point(width / 2.0, y), point(width + 4.0, 0.8));
    strokes.push(Stroke::shape("rule", Shape::Box, rule, Pen::solid(&ink.color)));
    strokes
}

/// A symbol, around the origin.
fn symbol(symbol: Symbol, ink: &Font) -> Vec<Stroke> {
    let around = |width, height| Rect::around(Point::default(), point(width, height));
    let node = |shape, pen| vec![Stroke::shape("sample", shape, around(15.0, 10.0), pen)];
    let color = if ink.color == "black" { TOKEN } else { &ink.color };
    match symbol {
        Symbol::Numerals(..) => Vec::new(),
        Symbol::Sign(sign, None) => vec![Stroke::text("legend", sign, Point::default(), &ink.clone().bold())],
        Symbol::Sign(sign, Some(fill)) => vec![
            Stroke::shape("sample", Shape::Box, around(15.0, 12.0), Pen::line(color, 0.5).filled(fill)),
            Stroke::text("legend", sign, Point::default(), &Font::sans(ink.size, VALUE_INK).bold()),
        ],
        Symbol::Fills(used) => {
            let values = (0..VALUE_FILLS.len()).filter(|value| used >> value & 1 == 1);
            let swatch = |(value, place): (usize, u8)| {
                let frame = around(13.0, 12.0).moved(point(13.0 * f64::from(place), 0.0));
                let text = if value + 1 == VALUE_FILLS.len() { format!("{value}+") } else { value.to_string() };
                let sample =
                    Stroke::shape("sample", Shape::Box, frame, Pen::line(color, 0.5).filled(VALUE_FILLS[value]));
                [
                    sample,
                    Stroke::text("legend of fills", &text, frame.center(), &Font::sans(ink.size, VALUE_INK).bold()),
                ]
            };
            values.zip(0..).flat_map(swatch).collect()
        }
        // Where the nodes keep their own fills, only the outline is what they share.
        Symbol::Node(NO_VALUE_FILL, Some(outline)) => node(Shape::Box, Pen::line(&ink.color, outline.min(3.0))),
        Symbol::Node(fill, outline) => {
            node(Shape::Box, Pen::line(&ink.color, outline.unwrap_or(0.8).min(4.0)).filled(fill))
        }
        Symbol::Arrow(width, own) | Symbol::BestArrow(width, own) => {
            let color = own.unwrap_or(color);
            let role = match symbol {
                Symbol::Arrow(_, Some(WINNING)) => "winning sample",
                Symbol::BestArrow(_, Some(WINNING)) => "best sample",
                _ => "sample",
            };
            let head = Form::Pointer(Direction::Right, around(9.0, 9.0).moved(point(8.0, 0.0)), Pen::solid(color));
            vec![
                Stroke::shape(role, Shape::Box, around(14.0, width.min(5.0)), Pen::solid(color)),
                Stroke { form: head, role },
            ]
        }
        Symbol::Start => vec![pointer(around(POINTER_SIZE.x, POINTER_SIZE.y), Direction::Right, color)],
        Symbol::Token => token(around(TOKEN_SIZE - 3.0, TOKEN_SIZE - 3.0), "", color)[..1].to_vec(),
        Symbol::Dashed => node(Shape::Box, Pen { dashes: Dashes::Dashed, ..Pen::line(color, 1.0) }),
        Symbol::Hexagon => node(Shape::hexagon(), Pen::line(color, 1.0)),
        Symbol::Taken(own) => {
            let hollow = Pen::line(own, 1.2).filled("white");
            vec![Stroke::shape("taken counter", Shape::RoundedBox, around(18.0, 7.0), hollow)]
        }
    }
}

/// The entries of a legend, in rows that are no wider than `width`.
fn legend_rows(footer: &Footer, width: f64, ink: &Font) -> Vec<Vec<Stroke>> {
    let mut rows = Vec::<Vec<Stroke>>::new();
    let mut x = 0.0;
    for entry in &footer.legend {
        let mut strokes = symbol(entry.symbol, ink);
        let start = point(if strokes.is_empty() { 0.0 } else { bounds(&strokes).high.x + 5.0 }, 0.0);
        strokes.push(match entry.symbol {
            // These words have the look of what they explain.
            Symbol::Numerals(_, color) => {
                let font = Font::sans(ink.size, if ink.color == "black" { color } else { &ink.color }).bold();
                let text = footer.language.say("{0}: {1}", &[&footer.language.phrase("bold"), &entry.meaning]);
                Stroke::text_from("legend of values", &text, start, &font)
            }
            _ => Stroke::text_from("legend", &entry.meaning, start, ink),
        });
        let frame = bounds(&strokes);
        if rows.is_empty() || x + frame.size().x > width {
            rows.push(Vec::new());
            x = 0.0;
        }
        Stroke::shift_all(&mut strokes, point(x - frame.low.x, 0.0));
        // The font that draws the words may be wider than the one that they are measured in.
        x += frame.size().x * 1.12 + 8.0;
        if let Some(row) = rows.last_mut() {
            row.append(&mut strokes);
        }
    }
    rows
}
