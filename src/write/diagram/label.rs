//! Measures a label and sets it as strokes, for pictures that Graphviz does not draw.
//!
//! Any label becomes rows of cells, centred under each other. A record or an HTML table keeps its rows, its colours
//! and the borders of its cells.

use super::geometry::{Curve, Point, Rect, point, straight};
use super::shape::{NodeShape, Shape};
use super::stroke::{Font, Form, Pen, Stroke};
use crate::base::text::{printable, utf8_or_latin1};
use crate::read::dot::label::{Surroundings, html_text, record_rows, shown_text};
use crate::read::dot::{Attribute, Attributes, html};

/// The room at the sides of a cell that has neighbours or a fill.
const CELL_PADDING: f64 = 5.0;

#[derive(Clone, Debug)]
struct Cell {
    text: String,
    font: Font,
    fill: Option<String>,
    /// Its size, which is that of its column and its row once it is in a label.
    size: Point,
    role: &'static str,
    /// Whether a line is drawn through its text.
    is_struck: bool,
    has_border: bool,
}

/// Rows of text, and of squares of colour.
#[derive(Clone, Debug, Default)]
pub(crate) struct Label {
    rows: Vec<Vec<Cell>>,
    /// How many of the first rows are the fields of a record.
    field_rows: usize,
}

/// The font that a graph, a node or an edge has for its label.
pub(crate) fn font_of(attributes: Attributes<'_>) -> Font {
    Font {
        family: attributes.text("fontname").unwrap_or("Times-Roman".into()).into_owned(),
        size: attributes.number("fontsize").unwrap_or(14.0).clamp(1.0, 500.0),
        is_bold: false,
        color: attributes.text("fontcolor").unwrap_or("black".into()).into_owned(),
    }
}

/// The label of a node, which by default shows its name.
pub(crate) fn label_of(attributes: Attributes<'_>) -> Attribute<'_> {
    attributes.get("label").unwrap_or(Attribute::plain("\\N"))
}

/// The characters that Unicode has as subscripts, and those subscripts.
const SUBSCRIPTS: [&str; 2] = ["0123456789+-=()aeijkmnx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑᵢⱼₖₘₙₓ"];
/// The same for superscripts.
const SUPERSCRIPTS: [&str; 2] = ["0123456789+-=()in", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁱⁿ"];

/// `text` in one of those scripts, as far as it has the characters.
fn in_script(text: &str, [plain, small]: [&str; 2]) -> String {
    text.chars().map(|c| plain.find(c).and_then(|index| small.chars().nth(index)).unwrap_or(c)).collect()
}

impl Cell {
    fn new(text: &str, font: &Font, role: &'static str) -> Self {
        let text = printable(text).into_owned();
        Self {
            size: font.measure(&text),
            text,
            font: font.clone(),
            fill: None,
            role,
            is_struck: false,
            has_border: false,
        }
    }
}

impl Label {
    /// What the node called `name` shows inside its outline.
    pub(crate) fn of_node(name: &str, attributes: Attributes<'_>, is_sideways: bool) -> Self {
        let shape = NodeShape::of(attributes);
        let around = Surroundings { node_name: name, is_record: shape.is_record, is_sideways, graph_name: "" };
        if shape.is_point { Self::default() } else { Self::new(label_of(attributes), around, attributes, "name") }
    }

    /// The label with this key, of a node called `name` or of something else. It is empty if there is none.
    pub(crate) fn with_key(attributes: Attributes<'_>, key: &str, name: &str, role: &'static str) -> Self {
        let around = Surroundings { node_name: name, ..Surroundings::default() };
        attributes.get(key).map(|label| Self::new(label, around, attributes, role)).unwrap_or_default()
    }

    /// A label as it is written in DOT, in the font that `attributes` give.
    fn new(source: Attribute<'_>, around: Surroundings<'_>, attributes: Attributes<'_>, role: &'static str) -> Self {
        let font = font_of(attributes);
        let mut label = Self::default();
        if source.is_html && !around.is_record {
            label.add_html(&utf8_or_latin1(source.value), around, &font, role);
            return label;
        }
        let fields = if around.is_record && !source.is_html { record_rows(source, around) } else { Vec::new() };
        if fields.iter().flatten().count() > 1 {
            let cell = |text: &String| {
                let cell = Cell::new(text, &font, role);
                Cell { size: cell.size.max(point(font.size * 0.6, 0.0)) + point(16.0, 8.0), ..cell }
            };
            return Self {
                rows: fields.iter().map(|row| row.iter().map(cell).collect()).collect(),
                field_rows: fields.len(),
            };
        }
        let text = shown_text(source, around);
        for line in text.lines() {
            label.add_line(line, &font, role);
        }
        label
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// The text of each row.
    pub(crate) fn lines(&self) -> impl Iterator<Item = String> {
        self.rows.iter().map(|row| row.iter().map(|cell| cell.text.as_str()).collect())
    }

    /// Adds a line of plain text at the bottom.
    pub(crate) fn add_line(&mut self, text: &str, font: &Font, role: &'static str) {
        self.rows.push(vec![Cell::new(text, font, role)]);
    }

    /// Nested tables are flattened: every `<tr>` and `<br>` starts a row.
    fn add_html(&mut self, source: &str, around: Surroundings<'_>, font: &Font, role: &'static str) {
        // The cell that is being read, and whether it is a `<td>`, which counts even if it is empty.
        let mut row = Vec::new();
        let mut cell = Cell::new("", font, role);
        let mut is_td = false;
        let mut script = None;
        // Whether the cells of each open table have borders.
        let mut borders = Vec::new();
        for (words, tag) in html::pieces(source).chain(html::pieces("<br/>")) {
            let words = html_text(words, around);
            cell.text += &script.map_or_else(|| words.clone(), |script| in_script(&words, script));
            let element = tag.name.as_str();
            if matches!(element, "td" | "tr" | "br" | "table") {
                let mut done = std::mem::replace(&mut cell, Cell::new("", font, role));
                done.text = printable(done.text.trim()).into_owned();
                if !done.text.is_empty() {
                    done.size = done.size.max(done.font.measure(&done.text));
                    row.push(done);
                } else if is_td && element == "td" {
                    row.push(done);
                }
                if element != "td" && !row.is_empty() {
                    self.rows.push(std::mem::take(&mut row));
                }
                is_td = element == "td" && !tag.is_end();
            }
            let number = |key| tag.attribute(key)?.parse::<f64>().ok().filter(|it| (1.0..500.0).contains(it));
            match element {
                "td" if is_td => {
                    cell.fill = tag.attribute("bgcolor");
                    cell.has_border =
                        tag.attribute("border").map_or(borders.last() == Some(&true), |width| width != "0");
                    cell.size = point(number("width").unwrap_or(4.0) + 1.0, number("height").unwrap_or(4.0) + 1.0);
                }
                "font" if cell.text.trim().is_empty() => {
                    cell.font.color = tag.attribute("color").unwrap_or(cell.font.color);
                    cell.font.size = number("point-size").unwrap_or(cell.font.size);
                }
                "table" if tag.is_end() => _ = borders.pop(),
                "table" => borders
                    .push(tag.attribute("cellborder").or(tag.attribute("border")).is_none_or(|width| width != "0")),
                "sub" => script = (!tag.is_end()).then_some(SUBSCRIPTS),
                "sup" => script = (!tag.is_end()).then_some(SUPERSCRIPTS),
                "s" if cell.text.trim().is_empty() => cell.is_struck = true,
                "b" if cell.text.trim().is_empty() => cell.font.is_bold = true,
                _ => {}
            }
        }
        // Neighbouring rows with the same number of cells are lined up in columns.
        for table in self.rows.chunk_by_mut(|a, b| a.len() == b.len()) {
            for column in 0..table[0].len() {
                let is_padded = |row: &Vec<Cell>| {
                    !row[column].text.is_empty()
                        && (row.len() > 1 || row[column].fill.is_some() || row[column].has_border)
                };
                let width =
                    |row: &Vec<Cell>| row[column].size.x + if is_padded(row) { 2.0 * CELL_PADDING } else { 0.0 };
                let widest = table.iter().map(width).fold(0.0, f64::max);
                for row in &mut *table {
                    row[column].size.x = widest;
                }
            }
        }
    }

    fn row_size(row: &[Cell]) -> Point {
        row.iter().fold(Point::default(), |size, cell| point(size.x + cell.size.x, size.y.max(cell.size.y)))
    }

    pub(crate) fn size(&self) -> Point {
        self.rows.iter().map(|row| Self::row_size(row)).fold(Point::default(), Point::stacked)
    }

    /// The strokes of the label in the node with this `frame`. The fields of a record fill it, with rules between them.
    pub(crate) fn strokes_in(mut self, frame: Rect, rules: &Pen) -> Vec<Stroke> {
        if self.field_rows == 0 {
            return self.strokes(frame.center());
        }
        let stretch = frame.size().y / self.size().y;
        let mut strokes = Vec::new();
        let mut rule = |from, to| {
            strokes.push(Stroke {
                form: Form::Curve(Curve::new(&[straight(from, to)], [false; 2]), rules.clone()),
                role: "field",
            })
        };
        let mut top = frame.low.y;
        for (index, row) in self.rows.iter_mut().enumerate() {
            let size = Self::row_size(row);
            let bottom = top + size.y * stretch;
            if (1..=self.field_rows).contains(&index) {
                rule(point(frame.low.x, top), point(frame.high.x, top));
            }
            let mut left = frame.low.x;
            for (column, cell) in row.iter_mut().enumerate() {
                if column > 0 {
                    rule(point(left, top), point(left, bottom));
                }
                cell.size = point(cell.size.x * frame.size().x / size.x.max(1.0), bottom - top);
                left += cell.size.x;
            }
            top = bottom;
        }
        [strokes, self.strokes(frame.center())].concat()
    }

    /// The strokes of the label, centred on `center`.
    pub(crate) fn strokes(&self, center: Point) -> Vec<Stroke> {
        let mut top = center.y - self.size().y / 2.0;
        let mut strokes = Vec::new();
        for row in &self.rows {
            let size = Self::row_size(row);
            let mut left = center.x - size.x / 2.0;
            for cell in row {
                let frame = Rect { low: point(left, top), high: point(left + cell.size.x, top + size.y) };
                if cell.has_border {
                    let pen = Pen { fill: cell.fill.clone(), ..Pen::line("black", 1.0) };
                    strokes.push(Stroke::shape("ruled cell", Shape::Box, frame, pen));
                } else if let Some(fill) = &cell.fill {
                    strokes.push(Stroke::shape("cell", Shape::Box, frame.grown(-0.5), Pen::solid(fill)));
                }
                if !cell.text.trim().is_empty() {
                    strokes.push(Stroke::text(cell.role, &cell.text, frame.center(), &cell.font));
                }
                if cell.is_struck {
                    let line = Rect::around(frame.center(), point(cell.font.measure(&cell.text).x + 3.0, 1.0));
                    strokes.push(Stroke::shape("strike", Shape::Box, line, Pen::solid(&cell.font.color)));
                }
                left = frame.high.x;
            }
            top += size.y;
        }
        strokes
    }
}
