//! Text for pictures that are drawn without Graphviz. Any label becomes rows of cells, centred under each other.
//!
//! There are no font metrics here, so the width of a text is estimated from its number of characters.

use std::fmt::Write;

use unicode_width::UnicodeWidthStr;

use crate::diagram::palette::square_fill;
use crate::diagram::scene::{BinaryRow, Footer, Legend, Swatch};
use crate::dot::Attribute;
use crate::graph::{Board, Square};
use crate::output::xml;
use crate::text::{printable, utf8_or_latin1};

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
    is_answer: bool,
}

impl Cell {
    fn of(text: &str) -> Self {
        Self { text: printable(text).into_owned(), ..Self::default() }
    }
}

#[derive(Debug)]
pub(super) struct Label {
    rows: Vec<Vec<Cell>>,
    font_size: f64,
}

/// `text` with its entities resolved, or as it is if it has an unknown one.
fn entities(text: &str) -> String {
    quick_xml::escape::unescape(text).map_or_else(|_| text.to_owned(), String::from)
}

/// The value of `name="..."` in a tag.
fn tag_attribute(tag: &str, name: &str) -> Option<String> {
    Some(tag.split_once(&format!(" {name}=\""))?.1.split('"').next()?.to_owned())
}

impl Label {
    pub(super) fn new(font_size: f64) -> Self {
        Self { rows: Vec::new(), font_size }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// Adds rows. Neighbouring ones with the same number of cells are lined up as a table.
    fn add_rows(&mut self, mut rows: Vec<Vec<Cell>>) {
        rows.iter_mut().for_each(|row| row.retain(|cell| !cell.text.is_empty() || cell.side.is_some()));
        rows.retain(|row| !row.is_empty());
        for table in rows.chunk_by_mut(|a, b| a.len() == b.len()) {
            for column in 0..table[0].len() {
                let width = table.iter().map(|row| row[column].text.trim_end().width()).max().unwrap_or(0);
                table.iter_mut().for_each(|row| row[column].width = width);
            }
        }
        self.rows.extend(rows);
    }

    /// Adds a line of plain text.
    pub(super) fn add_line(&mut self, text: &str) {
        self.add_rows(vec![vec![Cell::of(text)]]);
    }

    /// Adds a line that gives an answer away, so that a page can hide it.
    pub(super) fn add_answer(&mut self, text: &str) {
        self.add_rows(vec![vec![Cell { is_answer: true, ..Cell::of(text) }]]);
    }

    pub(super) fn add_board(&mut self, board: &Board) {
        let cell = |&square: &Square| Cell {
            fill: square_fill(square).map(str::to_owned),
            side: Some(9.0),
            ..Cell::default()
        };
        self.add_rows(board.rows().iter().map(|row| row.iter().map(cell).collect()).collect());
    }

    pub(super) fn add_footer(&mut self, footer: &Footer) {
        let colored = |text: &str, color: &str| Cell { color: Some(color.to_owned()), ..Cell::of(text) };
        if let Some(table) = &footer.table {
            let cells = |(index, row): (usize, &BinaryRow)| {
                let is_xor = index + 1 == table.rows.len();
                let bit = |bit: char| {
                    if is_xor && bit == '1' { colored("1", table.color) } else { Cell::of(&bit.to_string()) }
                };
                [Cell::of(&row.name), Cell::of(&format!("{} =", row.value))]
                    .into_iter()
                    .chain(row.bits.chars().map(bit))
                    .collect::<Vec<_>>()
            };
            self.add_rows(table.rows.iter().enumerate().map(cells).collect());
        }
        footer.caption.iter().for_each(|line| self.add_line(line));
        if let Some(Legend { swatches, winning, remarks }) = &footer.legend {
            let swatch = |swatch: &Swatch| Cell {
                fill: Some(swatch.fill.to_owned()),
                border: swatch.border.into(),
                ..colored(&swatch.text, "black")
            };
            self.add_rows(vec![swatches.iter().map(swatch).collect()]);
            let remarks = remarks.iter().map(|remark| Cell::of(remark));
            self.add_rows(vec![[colored(winning.0, winning.1)].into_iter().chain(remarks).collect()]);
        }
    }

    /// Adds a label as an author wrote it in DOT. `name` is what `\N` stands for.
    pub(super) fn add_authored(&mut self, label: Attribute<'_>, name: &str, is_record: bool) {
        let text = utf8_or_latin1(label.value);
        self.add_rows(if label.is_html {
            Self::html_rows(&text.replace("\\N", &xml(name)))
        } else {
            Self::plain_rows(&text, name, is_record)
        });
    }

    /// A row for each line of a label, and for each field of a record.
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

    /// The width and the height.
    pub(super) fn size(&self) -> (f64, f64) {
        self.rows
            .iter()
            .map(|row| self.row_size(row))
            .fold((0.0, 0.0), |(width, height), row| (row.0.max(width), height + row.1))
    }

    /// Draws the label around a centre, in `color` unless a cell has its own.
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
                    let class = if cell.is_answer { r#" class="value""# } else { "" };
                    let (x, y, color) = (
                        left + width / 2.0,
                        top + height / 2.0 + self.font_size * 0.35,
                        xml(cell.color.as_deref().unwrap_or(color)),
                    );
                    let _ = write!(
                        svg,
                        r#"<text{class} x="{x:.1}" y="{y:.1}" font-size="{}" fill="{color}">{}</text>"#,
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
