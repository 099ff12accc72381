//! The caption, the legend and the binary table, as the plain text of a label.

use super::engine::{Engine, GivenPlace};
use super::marks::extended;
use crate::read::dot::quote::{ascii, html, label};
use crate::read::dot::{Attribute, Attributes, ListBuffer};
use crate::write::Language;
use crate::write::diagram::label::Label;
use crate::write::diagram::palette::{WINNING, fill_name, is_dark};
use crate::write::diagram::scene::{BinaryRow, BinaryTable, Entry, Footer, Symbol, TextPlace};
use crate::write::diagram::stroke::SANS;
use crate::write::output::width_of;

/// The longest line of a legend under a drawing, in columns.
const LINE: usize = 60;
const FONT_SIZE: &str = "10";

/// What a legend calls a symbol that it cannot draw.
fn name(symbol: Symbol, language: Language) -> &'static str {
    language.phrase(match symbol {
        Symbol::Numerals(TextPlace::Beside, _) => "outer numerals",
        Symbol::Numerals(..) => "numerals",
        Symbol::Sign(sign, _) => return sign,
        Symbol::Fills(_) => "fills",
        Symbol::Node(_, Some(width)) if width > 3.0 => "heaviest outline",
        Symbol::Node(_, Some(_)) => "heavy outline",
        Symbol::Node(fill, None) => fill_name(fill),
        Symbol::BestArrow(1.0, _) => "thin red arrow",
        Symbol::BestArrow(_, Some(WINNING)) => "heavy red arrow",
        Symbol::Arrow(_, Some(WINNING)) => "red arrow",
        Symbol::Arrow(width, _) | Symbol::BestArrow(width, _) if width > 3.0 => "heaviest arrow",
        Symbol::Arrow(..) | Symbol::BestArrow(..) => "heavy arrow",
        // A start that has a word of its own is in no legend.
        Symbol::Start => "double outline",
        Symbol::Token => "token",
        Symbol::Dashed => "dashed",
        Symbol::Hexagon => "hexagon",
        Symbol::Taken(_) => "hollow",
    })
}

/// The entries of the legend share a line up to `longest` characters.
fn lines(footer: &Footer, longest: usize) -> Vec<String> {
    let verdict = footer.verdict.iter().map(|line| if footer.is_withheld { " ".to_owned() } else { line.clone() });
    let mut legend = Vec::<String>::new();
    for Entry { symbol, meaning } in &footer.legend {
        let entry = footer.language.say("{0}: {1}", &[&name(*symbol, footer.language), meaning]);
        match legend.last_mut() {
            Some(line) if width_of(line) + width_of(&entry) < longest => *line += &format!(";  {entry}"),
            _ => legend.push(entry),
        }
    }
    footer.caption.iter().cloned().chain(verdict).chain(legend).collect()
}

/// The attributes of a node that holds the footer, if that is to stand apart from `title`, the label of the graph.
///
/// `node` has the attributes of the first position, and `places` has the place of every node.
pub(super) fn node(
    footer: &Footer,
    title: Attribute<'_>,
    engine: Engine<'_>,
    node: Attributes<'_>,
    places: impl Iterator<Item = Option<GivenPlace>>,
) -> Option<ListBuffer> {
    let is_sideways = engine.is_sideways();
    let lines = lines(footer, if is_sideways { 0 } else { LINE });
    if title.value.is_empty() || lines.is_empty() {
        return None;
    }
    let text: String = lines.iter().map(|line| ascii(label(line)) + if is_sideways { "\\l" } else { "\\n" }).collect();
    // It must undo whatever defaults the author has set for nodes.
    let mut list =
        ListBuffer::of(&[("game", "false"), ("shape", "plaintext"), ("style", "solid"), ("peripheries", "0")]);
    list.set_all(&[("fixedsize", "false"), ("height", "0"), ("image", ""), ("xlabel", ""), ("label", &text)]);
    list.set_all(&[("width", "0"), ("regular", "false"), ("margin", "0.11,0.055")]);
    list.apply(&font(&lines, engine.canvas, node));
    let size = Label::of_node("", list.attributes(), false).size();
    list.apply(&engine.place_note(size, places)?);
    Some(list)
}

/// The font of a footer with these `lines`. That of a `node` is used only if it may be needed for their script.
fn font(lines: &[String], canvas: Attributes<'_>, node: Attributes<'_>) -> ListBuffer {
    let ink = if canvas.value("bgcolor").is_some_and(is_dark) { "white" } else { "black" };
    let mut list = ListBuffer::of(&[("fontname", SANS), ("fontsize", FONT_SIZE), ("fontcolor", ink)]);
    if let Some(font) = node.get("fontname").filter(|_| lines.iter().any(|line| line.contains(|c: char| c > '\u{24f}')))
    {
        list.push("fontname", font);
    }
    list
}

/// The attributes that put the footer into the label of a graph, under any `title` that it has from its author.
pub(super) fn attributes(
    footer: &Footer,
    title: Attribute<'_>,
    canvas: Attributes<'_>,
    node: Attributes<'_>,
) -> ListBuffer {
    let mut list = ListBuffer::default();
    let lines = lines(footer, LINE);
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
        list.apply(&font(&lines, canvas, node));
        list.set_if_some("labelloc", canvas.value("labelloc").map(|_| "b"));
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
