//! A game as DOT statements. Diagrams of games that have no drawing are made of the same ones.

use std::io::{self, Write};
use std::ops::Range;

use super::content::{Content, Fields};
use crate::base::append::Append;
use crate::base::store::append_prefix;
use crate::base::text::printable;
use crate::read::dot::quote::{self, is_bare, needs_label, push_attributes, push_id};
use crate::read::dot::{Attribute, ListBuffer};
use crate::read::game::has_no_outline;
use crate::theory::graph::{Ending, Entry, Frame, GameGraph, Outline, Position, Syntax};
use crate::write::output::{Weight, write_positions};

/// The attributes of a graph that have Graphviz leave each node where its `pos` says, in points.
pub(crate) const KEEP_PLACES: [(&str, &str); 3] = [("layout", "neato"), ("inputscale", "72"), ("splines", "true")];

pub(super) fn write(content: Content<'_>, out: &mut dyn Write) -> io::Result<()> {
    let graph = content.graph;
    writeln!(out, "{}digraph {{", recipe_comment(graph.recipe(), "//"))?;
    if graph.has_frames() {
        writeln!(out, "  graph [{}];", KEEP_PLACES.map(|(key, value)| format!("{key}={value}")).join(", "))?;
    }
    write_nodes(out, graph, |position| {
        let mut list = ListBuffer::default();
        graph.frame(position).inspect(|&frame| add_frame(frame, &mut list));
        NodeMeaning::of(graph, position).add_to(&mut list);
        if content.describes_positions() {
            describe_node(content, position, &mut list);
        }
        list
    })?;
    if content.describes_moves() {
        write_described_edges(content, out)?;
    } else {
        write_edges(out, graph, true, |_, _, _| {})?;
    }
    writeln!(out, "}}")
}

/// Adds the attributes that give a node the place, the size and the outline that it has in its author's drawing.
pub(crate) fn add_frame(Frame { x, y, width, height, outline }: Frame, list: &mut ListBuffer) {
    // In Graphviz, y grows upwards, and sizes are in inches.
    list.set("pos", &format!("{x},{}!", 0.0 - y));
    list.set("width", &format!("{:.3}", width / 72.0));
    list.set("height", &format!("{:.3}", height / 72.0));
    let (shape, style) = match outline {
        Outline::Box => ("box", "solid"),
        Outline::RoundedBox => ("box", "rounded"),
        Outline::Ellipse => ("ellipse", "solid"),
        Outline::Diamond => ("diamond", "solid"),
    };
    [("shape", shape), ("style", style), ("margin", "0.02")].into_iter().for_each(|(key, value)| list.set(key, value));
}

/// Adds `fields` to `list`. What they would hide as decoration is kept in the game by `game=true`.
fn add_fields(fields: Fields<'_>, list: &mut ListBuffer) {
    let is_hidden = fields.get("style").is_some_and(|style| style.text.contains("invis"));
    let mut added = ListBuffer::default();
    for (key, field) in fields.iter().filter(|(_, field)| !field.is_null()) {
        added.push_new(
            key.as_bytes(),
            Attribute { value: field.text.as_bytes(), is_html: field.syntax == Syntax::DotHtml },
        );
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
            let escape = |c: char| "{}|<>".contains(c).then_some('\\').into_iter().chain([c]);
            list.set("label", &quote::label(graph.label(position)).chars().flat_map(escape).collect::<String>());
        }
        _ => {}
    }
    add_fields(fields, list);
    // A lone move from a node that shows nothing would be read back as a start arrow.
    if (shape == "point" || has_no_outline(shape.as_bytes())) && graph.options(position).len() == 1 {
        list.set("game", "true");
    }
}

fn write_described_edges(content: Content<'_>, out: &mut dyn Write) -> io::Result<()> {
    write_positions(out, content.graph, Weight::Moves, |from, out| {
        for (to, label, fields) in content.moves(from) {
            let mut list = ListBuffer::default();
            label.inspect(|label| list.set("label", &quote::move_label(label)));
            add_fields(fields.unwrap_or_default(), &mut list);
            push_id(out.text("  "), content.graph.name(from).as_bytes());
            push_id(out.text(" -> "), content.graph.name(to).as_bytes());
            end_statement(&list, out);
        }
    })
}

/// Ends a statement, with the attributes in `list` if there are any.
#[inline]
fn end_statement(list: &ListBuffer, out: &mut Vec<u8>) {
    if !list.is_empty() {
        push_attributes(out.text(" ["), list);
        out.text("]");
    }
    out.text(";\n");
}

/// A comment that names the rule that generated the game, if one did. `marker` starts a comment in the format.
pub(crate) fn recipe_comment(recipe: Option<&str>, marker: &str) -> String {
    recipe.map_or_else(String::new, |recipe| format!("{marker} Generated by grundy from {}\n", printable(recipe)))
}

/// What a node must say for the game to be read back from it.
#[derive(Clone, Copy, Default)]
pub(crate) struct NodeMeaning<'a> {
    /// The text that it must be given as a label, if its name alone would not show that.
    pub(crate) label: Option<&'a str>,
    pub(crate) is_marked_start: bool,
    pub(crate) is_split: bool,
    pub(crate) ending: Option<Ending>,
}

impl<'a> NodeMeaning<'a> {
    #[inline]
    pub(crate) fn of(graph: &'a GameGraph, position: Position) -> Self {
        Self {
            label: graph.own_label(position).or(Some(graph.name(position)).filter(|name| needs_label(name))),
            is_marked_start: graph.marked_start() == Some(position),
            is_split: graph.is_split(position),
            ending: graph.ending(position),
        }
    }

    /// Adds the attributes that say it to `list`.
    #[inline]
    pub(crate) fn add_to(self, list: &mut ListBuffer) {
        if let Some(label) = self.label {
            list.set("label", &quote::label(label));
        }
        if self.is_marked_start {
            list.set("start", "true");
        }
        if self.is_split {
            list.set("sum", "true");
        }
        if let Some((key, value)) = self.ending.map(Ending::attribute) {
            list.set(key, &value);
        }
    }
}

/// Declares every position, which keeps their order and the lone ones.
pub(crate) fn write_nodes(
    out: &mut dyn Write,
    graph: &GameGraph,
    attributes: impl Fn(Position) -> ListBuffer + Sync,
) -> io::Result<()> {
    write_positions(out, graph, Weight::Positions, |position, out| {
        push_id(out.text("  "), graph.name(position).as_bytes());
        end_statement(&attributes(position), out);
    })
}

/// Appends a copy of an earlier part of `out`.
#[inline(always)]
fn repeat(out: &mut Vec<u8>, part: Range<usize>) {
    match out[part.start..].first_chunk::<16>().copied() {
        Some(word) if part.len() <= 16 => append_prefix(out, &word, part.len()),
        _ => out.extend_from_within(part),
    }
}

/// Writes every move. `extend` may append to its statement.
pub(crate) fn write_edges(
    out: &mut dyn Write,
    graph: &GameGraph,
    with_labels: bool,
    extend: impl Fn(Position, Position, &mut Vec<u8>) + Sync,
) -> io::Result<()> {
    let are_bare = graph.all_names(|name| name.len() < 100 && is_bare(name.as_bytes()));
    let push_name = |out: &mut Vec<u8>, position| {
        if are_bare { graph.push_name(position, out) } else { push_id(out, graph.name(position).as_bytes()) }
    };
    write_positions(out, graph, Weight::Moves, |from, out| {
        graph.prefetch_option_names(from);
        // Every statement of a position starts alike, so that text is made once and then copied.
        let mut opening = 0..0;
        for (to, label) in graph.labelled_options(from) {
            if opening.is_empty() {
                opening.start = out.len();
                push_name(out.text("  "), from);
                opening.end = out.text(" -> ").len();
            } else {
                repeat(out, opening.clone());
            }
            push_name(out, to);
            if let Some(label) = label.filter(|_| with_labels) {
                push_id(out.text(" [label="), quote::move_label(label).as_bytes());
                out.text("]");
            }
            extend(from, to, out);
            out.text(";\n");
        }
    })
}
