//! A game as plain DOT.

use std::io::{self, Write};

use super::content::{Content, Fields};
use crate::read::dot::{Attribute, ListBuffer, quote};
use crate::read::game::{Look, Tip};
use crate::theory::graph::{Entry, Position, Syntax};
use crate::write::dot::Statements;
use crate::write::dot::game::{add_frame, add_meaning, keeping_frames, needed_label, recipe_comment, write_edges};
use crate::write::output::{Weight, write_positions};

pub(super) fn write(content: Content<'_>, out: &mut dyn Write) -> io::Result<()> {
    let graph = content.graph;
    let mut header = recipe_comment(graph.recipe(), "//").into_bytes();
    let statements = Statements::open_graph(&mut header, "digraph", None);
    let mut canvas = keeping_frames(graph);
    for (key, value) in content.play.of_graph() {
        canvas.set(key, &value);
    }
    statements.defaults(&mut header, "graph", &canvas);
    out.write_all(&header)?;
    // Declaring every position keeps their order and the lone ones.
    write_positions(out, graph, Weight::Positions, |position, out| {
        let mut list = ListBuffer::default();
        add_frame(graph, position, &mut list);
        if let Some(label) = needed_label(graph, position) {
            list.set("label", &quote::label(label));
        }
        add_meaning(graph, position, &mut list);
        if content.describes_positions() {
            describe_node(content, position, &mut list);
        }
        statements.node(out, graph.name(position), &list);
    })?;
    if content.describes_moves() {
        write_positions(out, graph, Weight::Moves, |from, out| {
            for (to, label, fields) in content.moves(from) {
                let mut list = ListBuffer::default();
                if let Some(label) = label {
                    list.set("label", &quote::move_label(label));
                }
                add_fields(fields.unwrap_or_default(), &mut list);
                // Each edge runs the way of its move, and one with no head there would be a doubt.
                list.retain(|key, shape| key != b"arrowhead" || Tip::named(shape.value) != Tip::Absent);
                statements.edge(out, graph.name(from), "->", graph.name(to), &list);
            }
        })?;
    } else {
        write_edges(out, graph, true, |_, _, _| {})?;
    }
    writeln!(out, "}}")
}

/// Adds `fields` to `list`. What they would hide as decoration is kept in the game by `game=true`.
fn add_fields(fields: Fields<'_>, list: &mut ListBuffer) {
    let is_hidden = fields.get("style").is_some_and(|style| style.text.contains("invis"));
    let mut added = ListBuffer::default();
    for (key, field) in fields.iter().filter(|(_, field)| !field.is_null()) {
        added.push_new(key, Attribute { value: field.text.as_bytes(), is_html: field.syntax == Syntax::DotHtml });
    }
    list.apply(&added);
    if is_hidden {
        list.set("game", "true");
    }
}

fn describe_node(content: Content<'_>, position: Position, list: &mut ListBuffer) {
    let graph = content.graph;
    let mut fields = content.of_position(position);
    let shape = fields.get("shape").map(|shape| shape.text.clone()).unwrap_or_default();
    // A label from a DOT file is written as it was, with its markup.
    let original = graph.attribute_list(position).get("label").filter(|label| label.key == "label");
    fields.shift_remove("label");
    match original {
        Some(Entry { value, syntax: Syntax::DotHtml, .. }) => list.set_html("label", value),
        Some(Entry { value, syntax: Syntax::DotString, .. }) => list.set("label", value),
        _ if shape.ends_with("record") && graph.own_label(position).is_some() => {
            list.set("label", &quote::record_field(&quote::label(graph.label(position))));
        }
        _ => {}
    }
    add_fields(fields, list);
    // Text with one move would be read back as a start arrow or an axis, and a note or lone text as a caption.
    let seems_decoration = match (Look::of(list.attributes()), graph.options(position).len()) {
        (Look::Note, _) | (Look::Bare | Look::Point, 1) => true,
        (Look::Bare, 0) => graph.predecessors().row(position.0).is_empty(),
        _ => false,
    };
    if seems_decoration {
        list.set("game", "true");
    }
}
