//! Labels for pictures that are drawn without Graphviz. Any label becomes rows of cells of text.

use std::fmt::Write;

use unicode_width::UnicodeWidthStr;

use crate::read::dot::Attribute;
use crate::text::utf8_or_latin1;
use crate::write::escape::xml;

#[derive(Clone, Debug, Default)]
struct Cell {
    text: String,
    color: Option<String>,
    fill: Option<String>,
    border: f64,
    /// The side of a cell that is only a square of colour.
    side: Option<f64>,
    /// The width of its column, in characters.
    width: usize,
}

#[derive(Debug)]
pub(super) struct Label {
    rows: Vec<Vec<Cell>>,
    font_size: f64,
}

fn entities(text: &str) -> String {
    quick_xml::escape::unescape(text).map_or_else(|_| text.to_owned(), String::from)
}

/// The value of `name="..."` in a tag.
fn tag_attribute(tag: &str, name: &str) -> Option<String> {
    Some(tag.split_once(&format!(" {name}=\""))?.1.split('"').next()?.to_owned())
}

impl Label {
    /// `name` is what `\N` stands for.
    pub(super) fn new(label: Attribute<'_>, name: &str, is_record: bool, font_size: f64) -> Self {
        let text = utf8_or_latin1(label.value);
        let mut rows = if label.is_html {
            Self::html_rows(&text.replace("\\N", &xml(name)))
        } else {
            Self::plain_rows(&text, name, is_record)
        };
        rows.iter_mut().for_each(|row| row.retain(|cell| !cell.text.is_empty() || cell.side.is_some()));
        rows.retain(|row| !row.is_empty());
        for table in rows.chunk_by_mut(|a, b| a.len() == b.len()) {
            for column in 0..table[0].len() {
                let width = table.iter().map(|row| row[column].text.trim_end().width()).max().unwrap_or(0);
                table.iter_mut().for_each(|row| row[column].width = width);
            }
        }
        Self { rows, font_size }
    }

    fn plain_rows(text: &str, name: &str, is_record: bool) -> Vec<Vec<Cell>> {
        let (mut plain, mut rest) = (String::new(), text.chars());
        while let Some(c) = rest.next() {
            match c {
                '\\' => match rest.next() {
                    Some('n' | 'l' | 'r') => plain.push('\n'),
                    Some('N') => plain += name,
                    other => plain.extend(other),
                },
                '<' if is_record => drop(rest.by_ref().find(|&c| c == '>')),
                '|' | '{' | '}' if is_record => plain.push('\n'),
                _ => plain.push(c),
            }
        }
        plain.lines().map(|line| vec![Cell { text: entities(line.trim()), ..Cell::default() }]).collect()
    }

    /// Nested tables are flattened: every `<tr>` and `<br>` starts a row.
    fn html_rows(html: &str) -> Vec<Vec<Cell>> {
        let (mut rows, mut row, mut cell) = (Vec::new(), Vec::new(), Cell::default());
        for (index, piece) in html.split('<').enumerate() {
            let (tag, text) = if index == 0 { ("", piece) } else { piece.split_once('>').unwrap_or((piece, "")) };
            let tag = tag.to_ascii_lowercase();
            let name = tag.split([' ', '/']).find(|word| !word.is_empty()).unwrap_or("");
            if matches!(name, "td" | "tr" | "br") {
                row.push(std::mem::take(&mut cell));
                rows.extend((name != "td").then(|| std::mem::take(&mut row)));
            }
            let number =
                |name| tag_attribute(&tag, name)?.parse::<f64>().ok().filter(|number| (0.0..100.0).contains(number));
            if name == "td" {
                let border = number("border").filter(|_| !tag.contains("sides=")).unwrap_or(0.0);
                cell = Cell { fill: tag_attribute(&tag, "bgcolor"), border, side: number("width"), ..Cell::default() };
            }
            if name == "font" && tag_attribute(&tag, "color").is_some() {
                cell.color = tag_attribute(&tag, "color");
            } else if name == "font" && cell.color.is_some() && tag.starts_with('/') {
                row.push(std::mem::take(&mut cell));
            }
            let text = entities(text).replace("\\\\", "\\");
            cell.text += if cell.text.is_empty() { text.trim_start() } else { &text };
        }
        row.push(cell);
        rows.push(row);
        rows
    }

    fn cell_size(&self, cell: &Cell) -> (f64, f64) {
        let padding = if cell.fill.is_some() { 8.0 } else { 0.0 };
        match cell.side.filter(|_| cell.text.is_empty()) {
            Some(side) => (side + 1.0, side + 1.0),
            None => (cell.width as f64 * self.font_size * 0.56 + 6.0 + padding, self.font_size * 1.25 + padding * 1.4),
        }
    }

    fn row_size(&self, row: &[Cell]) -> (f64, f64) {
        row.iter()
            .map(|cell| self.cell_size(cell))
            .fold((0.0, 0.0), |(width, height), cell| (width + cell.0, cell.1.max(height)))
    }

    pub(super) fn size(&self) -> (f64, f64) {
        self.rows
            .iter()
            .map(|row| self.row_size(row))
            .fold((0.0, 0.0), |(width, height), row| (row.0.max(width), height + row.1))
    }

    pub(super) fn draw(&self, (center_x, center_y): (f64, f64), color: &str, svg: &mut String) {
        let mut top = center_y - self.size().1 / 2.0;
        for row in &self.rows {
            let (row_width, height) = self.row_size(row);
            let mut left = center_x - row_width / 2.0;
            for cell in row {
                let (width, gap) = (self.cell_size(cell).0, if cell.text.is_empty() { 0.5 } else { 2.5 });
                if let Some(fill) = &cell.fill {
                    let (x, y, width, height) = (left + gap, top + gap, width - 2.0 * gap, height - 2.0 * gap);
                    let _ = write!(
                        svg,
                        r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" fill="{}" stroke="black" stroke-width="{}"/>"#,
                        xml(fill),
                        cell.border
                    );
                }
                if !cell.text.is_empty() {
                    let (x, y, color) = (
                        left + width / 2.0,
                        top + height / 2.0 + self.font_size * 0.35,
                        xml(cell.color.as_deref().unwrap_or(color)),
                    );
                    let _ = write!(
                        svg,
                        r#"<text x="{x:.1}" y="{y:.1}" font-size="{}" fill="{color}">{}</text>"#,
                        self.font_size,
                        xml(cell.text.trim_end())
                    );
                }
                left += width;
            }
            top += height;
        }
    }
}
