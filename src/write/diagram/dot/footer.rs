//! The caption, the legend and the binary table, as the plain text of a label.

use super::marks::{START_SIGN, TOKEN_SIGN, extended};
use crate::read::dot::quote::{ascii, html, label};
use crate::read::dot::{Attribute, Attributes, ListBuffer};
use crate::write::diagram::palette::{WINNING, fill_name, is_dark};
use crate::write::diagram::scene::{BinaryRow, BinaryTable, Entry, Footer, Symbol, TextPlace};

/// The entries of a legend share a line up to this many characters.
const LINE: usize = 68;

/// What a legend calls a symbol that it cannot draw.
fn name(symbol: Symbol) -> &'static str {
    match symbol {
        Symbol::Numerals(TextPlace::Subscript, _) => "subscripts",
        Symbol::Numerals(TextPlace::Beside, _) => "outer numerals",
        Symbol::Numerals(..) => "numerals",
        Symbol::Sign(sign, _) => sign,
        Symbol::Node(_, Some(width)) if width > 3.0 => "heaviest outline",
        Symbol::Node(_, Some(_)) => "heavy outline",
        Symbol::Node(fill, None) => fill_name(fill),
        Symbol::BestArrow(1.0, _) => "thin red arrow",
        Symbol::BestArrow(_, Some(WINNING)) => "heavy red arrow",
        Symbol::Arrow(_, Some(WINNING)) => "red arrow",
        Symbol::Arrow(width, _) | Symbol::BestArrow(width, _) if width > 3.0 => "heaviest arrow",
        Symbol::Arrow(..) | Symbol::BestArrow(..) => "heavy arrow",
        Symbol::Start => START_SIGN,
        Symbol::Token => TOKEN_SIGN,
        Symbol::Dashed => "dashed",
        Symbol::Hexagon => "hexagon",
        Symbol::Taken(_) => "hollow",
    }
}

fn lines(footer: &Footer) -> Vec<String> {
    let verdict = footer.verdict.iter().map(|line| if footer.is_withheld { " ".to_owned() } else { line.clone() });
    let mut legend = Vec::<String>::new();
    for Entry { symbol, meaning } in &footer.legend {
        let entry = format!("{}: {meaning}", name(*symbol));
        match legend.last_mut() {
            Some(line) if line.chars().count() + entry.chars().count() < LINE => *line += &format!(";  {entry}"),
            _ => legend.push(entry),
        }
    }
    footer.caption.iter().cloned().chain(verdict).chain(legend).collect()
}

/// The attributes that put the footer under `title`, the label that a graph has from its author.
///
/// A node would be placed like any other, and so could move or cover a position. A label never does.
pub(super) fn attributes(
    footer: &Footer,
    title: Attribute<'_>,
    canvas: Attributes<'_>,
    node: Attributes<'_>,
) -> ListBuffer {
    let mut list = ListBuffer::default();
    let lines = lines(footer);
    if lines.is_empty() {
        return list;
    }
    let text = if title.is_html {
        lines.iter().map(|line| html(line)).collect::<Vec<_>>().join("<br/>")
    } else {
        // An empty line keeps it off the drawing.
        ascii(label(&format!("{}{}", if title.value.is_empty() { "\n" } else { "" }, lines.join("\n"))))
    };
    list.push("label", Attribute { value: &extended(title, TextPlace::Below, &text), ..title });
    if title.value.is_empty() {
        if let (None, Some(font)) = (canvas.value("fontname"), node.get("fontname")) {
            list.push("fontname", font);
        }
        if canvas.value("fontsize").is_none() {
            list.set("fontsize", "11");
        }
        if canvas.value("fontcolor").is_none() && canvas.value("bgcolor").is_some_and(is_dark) {
            list.set("fontcolor", "white");
        }
    }
    list
}

/// The attributes of a node that shows `table`, lined up in a font whose characters are equally wide.
pub(super) fn table_node(table: &BinaryTable) -> ListBuffer {
    let widest = table.rows.iter().map(|row| row.value.to_string().len()).max().unwrap_or(0);
    let row = |row: &BinaryRow| format!("{}  {:widest$} = {}\\r", label(&row.name), row.value, row.bits);
    let text: String = table.rows.iter().map(row).collect();
    let look =
        [("game", "false"), ("shape", "plaintext"), ("style", "solid"), ("fontname", "Courier"), ("label", &text)];
    ListBuffer::of(&look)
}
