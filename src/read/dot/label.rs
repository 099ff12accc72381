//! The text that Graphviz shows for a node's label, as plain lines.
//!
//! A label may be a string with escapes, a record, or HTML. The last two are boxes within boxes, and people draw boards
//! with them. So they are first parsed into nested rows and columns, which are then laid out in characters.

use html_escape::decode_html_entities;
use unicode_width::UnicodeWidthStr;

use super::attributes::Attribute;
use super::html;
use crate::base::text::utf8_or_latin1;

/// Boxes that are nested deeper than this are run together.
const MOST_NESTED: usize = 24;
/// The most characters that boxes may take when they are padded to stand side by side. Larger ones are stacked.
const MOST_PADDED: usize = 10_000;
/// What an empty cell among others is shown as, so that the squares of a board keep their places.
const EMPTY_CELL: &str = ".";

/// What a label's text depends on, beside the label itself.
#[derive(Clone, Copy, Default)]
pub(crate) struct Surroundings<'a> {
    /// What `\N` stands for.
    pub(crate) node_name: &'a str,
    /// What `\G` stands for.
    pub(crate) graph_name: &'a str,
    pub(crate) is_record: bool,
    /// Whether the graph runs from side to side, which turns records by a right angle.
    pub(crate) is_sideways: bool,
}

/// The lines of `label`, with a line feed between them. It is empty if the label shows no text.
pub(crate) fn shown_text(label: Attribute<'_>, around: Surroundings<'_>) -> String {
    let source = utf8_or_latin1(label.value);
    let boxes = if label.is_html {
        parse_html(&source, around)
    } else if around.is_record {
        parse_record(&source, around)
    } else {
        return plain_lines(&source, around);
    };
    if boxes.has_text() { boxes.lines().join("\n") } else { String::new() }
}

/// The lines that a piece of a web page shows, which is what a label is in Mermaid and draw.io.
pub(crate) fn web_text(html: &str) -> String {
    // A browser shows a `<` that starts no tag, and gives a backslash no meaning.
    let mut source = String::with_capacity(html.len());
    for (at, c) in html.char_indices() {
        match c {
            '<' if !html[at + 1..].starts_with(|c: char| c.is_ascii_alphabetic() || "/!".contains(c)) => {
                source += "&lt;"
            }
            '\\' => source += "\\\\",
            '\n' => source += "<br>",
            _ => source.push(c),
        }
    }
    let text = shown_text(Attribute { value: source.as_bytes(), is_html: true }, Surroundings::default());
    text.replace('\u{a0}', " ").trim_matches('\n').to_owned()
}

/// `text` with the names put in for `\N` and `\G`. Other escapes stay.
fn with_names(text: &str, around: Surroundings<'_>) -> String {
    let mut result = String::with_capacity(text.len());
    let mut rest = text.chars();
    while let Some(c) = rest.next() {
        match (c, if c == '\\' { rest.next() } else { None }) {
            (_, Some('N')) => result += around.node_name,
            (_, Some('G')) => result += around.graph_name,
            (_, Some('E')) => {}
            (_, escaped) => result.extend([c].into_iter().chain(escaped)),
        }
    }
    result
}

/// What a run of text between the tags of an HTML label shows.
pub(crate) fn html_text(words: &str, around: Surroundings<'_>) -> String {
    with_names(&decode_html_entities(&words.replace(char::is_control, "")), around).replace("\\\\", "\\")
}

/// An ordinary label. `\n`, `\l` and `\r` each end a line, and any other backslash is dropped.
fn plain_lines(text: &str, around: Surroundings<'_>) -> String {
    if !text.contains(['\\', '&', '\n']) {
        return text.to_owned();
    }
    let text = with_names(text, around).replace("\r\n", "\n");
    let mut lines = String::with_capacity(text.len());
    let mut rest = text.chars();
    while let Some(c) = rest.next() {
        let shown = if c == '\\' { rest.next().map(|c| if "nlr".contains(c) { '\n' } else { c }) } else { Some(c) };
        lines.extend(shown);
    }
    decode_html_entities(lines.strip_suffix('\n').unwrap_or(&lines)).into_owned()
}

/// A box of a record or of an HTML table.
enum Part {
    Text(String),
    /// A box that is there for a port or a picture, and so is no empty square.
    Unshown,
    Row(Vec<Part>),
    Column(Vec<Part>),
}

/// The boxes that are open while a label is parsed, the innermost last.
struct OpenBoxes {
    open: Vec<Part>,
    /// How many more were opened beyond [`MOST_NESTED`].
    ignored: usize,
}

impl OpenBoxes {
    fn new(outermost: Part) -> Self {
        Self { open: vec![outermost], ignored: 0 }
    }

    fn add(&mut self, part: Part) {
        if let Some(Part::Row(parts) | Part::Column(parts)) = self.open.last_mut() {
            parts.push(part);
        }
    }

    fn open(&mut self, part: Part) {
        if self.open.len() < MOST_NESTED { self.open.push(part) } else { self.ignored += 1 }
    }

    fn close(&mut self) {
        if self.ignored > 0 {
            self.ignored -= 1;
        } else if self.open.len() > 1 {
            let innermost = self.open.remove(self.open.len() - 1);
            self.add(innermost);
        }
    }

    fn finish(mut self) -> Part {
        while self.open.len() > 1 {
            self.close();
        }
        self.open.remove(0)
    }
}

/// Whether the empty fields of a record are squares of a board although they have ports.
///
/// They are not in `<left> | <key> G | <right>` or `<data> 12 | <next>`, where they are only there for the arrows.
fn has_squares(record: &str) -> bool {
    let fields =
        record.split('|').map(|field| field.split_once('>').map(|(_, text)| text.trim_matches([' ', '{', '}'])));
    let Some(texts) = fields.collect::<Option<Vec<&str>>>() else { return false };
    !matches!(texts[..], ["", key, ""] | [key, ""] if key.contains(char::is_alphanumeric))
}

/// The texts of a record's fields, in rows. Fields that are nested deeper than that are run together.
pub(crate) fn record_rows(label: Attribute<'_>, around: Surroundings<'_>) -> Vec<Vec<String>> {
    let mut whole = parse_record(&utf8_or_latin1(label.value), around);
    while let Part::Row(parts) | Part::Column(parts) = &mut whole
        && parts.len() == 1
    {
        whole = parts.remove(0);
    }
    let text = |part: &Part| part.lines().join(" ");
    let row =
        |part: &Part| if let Part::Row(cells) = part { cells.iter().map(text).collect() } else { vec![text(part)] };
    if let Part::Column(rows) = &whole { rows.iter().map(row).collect() } else { vec![row(&whole)] }
}

/// A record: fields with `|` between them, which each pair of braces turns from a row into a column or back.
fn parse_record(text: &str, around: Surroundings<'_>) -> Part {
    let group = |depth: usize| {
        if (depth % 2 == 1) == around.is_sideways { Part::Row(Vec::new()) } else { Part::Column(Vec::new()) }
    };
    let mut boxes = OpenBoxes::new(group(0));
    let has_squares = has_squares(text);
    let mut rest = text.chars().chain(['|']);
    let mut field = String::new();
    let mut has_port = false;
    let mut follows_brace = false;
    while let Some(c) = rest.next() {
        match c {
            '{' => boxes.open(group(boxes.open.len())),
            '|' | '}' => {
                // There is no field just after a closing brace.
                if !follows_brace {
                    let words: Vec<_> = field.split(' ').filter(|word| !word.is_empty()).collect();
                    let text = plain_lines(&words.join(" "), around);
                    boxes.add(if has_port && text.is_empty() && !has_squares {
                        Part::Unshown
                    } else {
                        Part::Text(text)
                    });
                }
                field.clear();
                has_port = false;
                follows_brace = c == '}';
                if follows_brace {
                    boxes.close();
                }
            }
            '<' => has_port = rest.any(|c| c == '>'),
            '\\' => field.extend([c].into_iter().chain(rest.next())),
            _ => field.push(if c.is_control() { ' ' } else { c }),
        }
    }
    boxes.finish()
}

/// HTML, in which a table is a column of rows, and a cell is a column of whatever it holds.
fn parse_html(source: &str, around: Surroundings<'_>) -> Part {
    let mut boxes = OpenBoxes::new(Part::Column(Vec::new()));
    let mut text = String::new();
    let end_text = |boxes: &mut OpenBoxes, text: &mut String| {
        let lines = std::mem::take(text).lines().map(str::trim).collect::<Vec<_>>().join("\n");
        if !lines.trim().is_empty() {
            boxes.add(Part::Text(lines));
        }
    };
    for (words, tag) in html::pieces(source) {
        text += &html_text(words, around);
        match tag.name.as_str() {
            "br" if !tag.is_end() => text.push('\n'),
            "div" | "p" | "li" if !text.is_empty() && !text.ends_with('\n') => text.push('\n'),
            "img" => boxes.add(Part::Unshown),
            "table" | "tr" | "td" => {
                end_text(&mut boxes, &mut text);
                if !tag.is_end() {
                    boxes.open(if tag.name == "tr" { Part::Row(Vec::new()) } else { Part::Column(Vec::new()) });
                }
                if tag.is_end() || tag.is_self_closing() {
                    boxes.close();
                }
            }
            _ => {}
        }
    }
    end_text(&mut boxes, &mut text);
    boxes.finish()
}

impl Part {
    fn has_text(&self) -> bool {
        match self {
            Self::Text(text) => !text.trim().is_empty(),
            Self::Unshown => false,
            Self::Row(parts) | Self::Column(parts) => parts.iter().any(Self::has_text),
        }
    }

    /// The lines of each of `parts`, which stand together in one row or column.
    fn cells(parts: &[Self]) -> Vec<Vec<String>> {
        let is_empty = |part: &Self| match part {
            Self::Text(text) => text.trim().is_empty(),
            Self::Column(parts) => parts.is_empty(),
            _ => false,
        };
        let lines = |part| if is_empty(part) && parts.len() > 1 { vec![EMPTY_CELL.to_owned()] } else { part.lines() };
        parts.iter().map(lines).filter(|lines| !lines.is_empty()).collect()
    }

    fn lines(&self) -> Vec<String> {
        match self {
            Self::Text(text) => text.lines().map(str::to_owned).collect(),
            Self::Unshown => Vec::new(),
            Self::Row(parts) => {
                let cells = Self::cells(parts);
                side_by_side(&cells, &cells.iter().map(|cell| width(cell)).collect::<Vec<_>>())
            }
            Self::Column(parts) if parts.iter().all(|part| matches!(part, Self::Row(_))) => {
                let cells = |row: &Self| if let Self::Row(cells) = row { Self::cells(cells) } else { Vec::new() };
                let rows: Vec<_> = parts.iter().map(cells).collect();
                // Neighbouring rows with the same number of cells are lined up in columns.
                let table = |rows: &[Vec<Vec<String>>]| {
                    let widest = |column: usize| rows.iter().map(|row| width(&row[column])).max().unwrap_or(0);
                    let widths: Vec<_> = (0..rows[0].len()).map(widest).collect();
                    rows.iter().flat_map(|row| side_by_side(row, &widths)).collect::<Vec<_>>()
                };
                rows.chunk_by(|a, b| a.len() == b.len()).flat_map(table).collect()
            }
            Self::Column(parts) => Self::cells(parts).concat(),
        }
    }
}

fn width(lines: &[String]) -> usize {
    lines.iter().map(|line| line.width()).max().unwrap_or(0)
}

/// The cells of one row, each padded to its width and with a space after it.
fn side_by_side(cells: &[Vec<String>], widths: &[usize]) -> Vec<String> {
    let height = cells.iter().map(Vec::len).max().unwrap_or(0);
    if height * (widths.iter().sum::<usize>() + widths.len()) > MOST_PADDED {
        return cells.concat();
    }
    let line = |index: usize| {
        let padded = |(cell, width): (&Vec<String>, &usize)| {
            let text = cell.get(index).map_or("", String::as_str);
            format!("{text}{}", " ".repeat(width + 1 - text.width()))
        };
        cells.iter().zip(widths).map(padded).collect::<String>().trim_end().to_owned()
    };
    (0..height).map(line).collect()
}
