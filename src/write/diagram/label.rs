//! Measures a label and sets it as strokes, for pictures that Graphviz does not draw.
//!
//! Any label becomes rows of cells, centred under each other. A record or an HTML table keeps its rows and its colours,
//! but not its rules.

use super::geometry::{Point, Rect, point};
use super::shape::{NodeShape, Shape};
use super::stroke::{Font, Pen, Stroke};
use crate::base::text::{is_board, printable, utf8_or_latin1};
use crate::read::dot::label::{Surroundings, html_text, shown_text};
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
}

/// Rows of text, and of squares of colour.
#[derive(Clone, Debug, Default)]
pub(crate) struct Label {
    rows: Vec<Vec<Cell>>,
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

impl Cell {
    fn new(text: &str, font: &Font, role: &'static str) -> Self {
        let text = printable(text).into_owned();
        Self { size: font.measure(&text), text, font: font.clone(), fill: None, role, is_struck: false }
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
        let mut font = font_of(attributes);
        let mut label = Self::default();
        if source.is_html && !around.is_record {
            label.add_html(&utf8_or_latin1(source.value), around, &font, role);
            return label;
        }
        let text = shown_text(source, around);
        // The fields of a record have been lined up in characters.
        if around.is_record && is_board(&text) {
            font.family = "Courier".to_owned();
        }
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
        for (words, tag) in html::pieces(source).chain(html::pieces("<br/>")) {
            cell.text += &html_text(words, around);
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
                    cell.size = point(number("width").unwrap_or(4.0) + 1.0, number("height").unwrap_or(4.0) + 1.0);
                }
                "font" if cell.text.trim().is_empty() => {
                    cell.font.color = tag.attribute("color").unwrap_or(cell.font.color);
                    cell.font.size = number("point-size").unwrap_or(cell.font.size);
                }
                "s" if cell.text.trim().is_empty() => cell.is_struck = true,
                "b" if cell.text.trim().is_empty() => cell.font.is_bold = true,
                _ => {}
            }
        }
        // Neighbouring rows with the same number of cells are lined up in columns.
        for table in self.rows.chunk_by_mut(|a, b| a.len() == b.len()) {
            for column in 0..table[0].len() {
                let is_padded =
                    |row: &Vec<Cell>| !row[column].text.is_empty() && (row.len() > 1 || row[column].fill.is_some());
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

    /// The strokes of the label, centred on `center`.
    pub(crate) fn strokes(&self, center: Point) -> Vec<Stroke> {
        let mut top = center.y - self.size().y / 2.0;
        let mut strokes = Vec::new();
        for row in &self.rows {
            let size = Self::row_size(row);
            let mut left = center.x - size.x / 2.0;
            for cell in row {
                let frame = Rect { low: point(left, top), high: point(left + cell.size.x, top + size.y) };
                if let Some(fill) = &cell.fill {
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
