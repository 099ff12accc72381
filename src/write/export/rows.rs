//! A game as an edge list or as CSV: a row for each move, and one for each position that has none.

use std::borrow::Cow;
use std::io::{self, Write};

use foldhash::HashSet;

use super::content::{Content, Field, Fields, Keys};
use crate::base::append::Append;
use crate::base::error::Note;
use crate::base::escape::{double_quoted, guarded};
use crate::base::text::{quoted, word};
use crate::read::formats::rows::{
    Owner, SIGNATURE, SPLIT_COMMENT, START_COMMENT, mix_floats, possible_items, spells_gap, whole_part,
};
use crate::read::game::{POSITION_COMMENT, stated_key};
use crate::theory::graph::{GameGraph, Position, Syntax};
use crate::write::dot::game::recipe_comment;
use crate::write::output::{Weight, push_json, write_positions};

/// A name as a cell: in quotes, unless it has nothing in it that the reader of rows gives a meaning to.
fn cell<'a>(name: Cow<'a, str>, also_plain: &[char]) -> Cow<'a, str> {
    let is_plain = |c: char| c.is_alphanumeric() || matches!(c, '_' | '.' | '-' | '+') || also_plain.contains(&c);
    if !name.is_empty() && name.chars().all(is_plain) && name.trim() == name && !name.ends_with(',') {
        name
    } else {
        Cow::Owned(double_quoted(&name))
    }
}

/// For each position, whether no move starts or ends at it.
fn lone_positions(graph: &GameGraph) -> Vec<bool> {
    let mut is_lone = vec![false; graph.position_count()];
    for root in graph.roots() {
        is_lone[root.index()] = graph.options(root).len() == 0;
    }
    is_lone
}

/// The start, if it is not the one that the moves imply.
fn start_to_mark(graph: &GameGraph) -> Option<Position> {
    graph.marked_start().filter(|&start| !graph.roots().eq([start]))
}

/// `text` as a Python string. Whatever the reader of rows gives a meaning to is escaped.
fn python_string(text: &str) -> String {
    let escape = |c: char| {
        if c.is_control() || "\\'#()[]{}".contains(c) { format!("\\x{:02x}", u32::from(c)) } else { c.to_string() }
    };
    format!("'{}'", text.chars().map(escape).collect::<String>())
}

fn python_value(field: &Field<'_>) -> String {
    match (field.syntax, &*field.text) {
        (Syntax::Json, "true") => "True".to_owned(),
        (Syntax::Json, "false") => "False".to_owned(),
        (Syntax::Json, number) if number.parse::<f64>().is_ok() => number.to_owned(),
        (_, text) => python_string(text),
    }
}

/// Where networkx would read another graph from the edge list: it knows no quotes, and skips a row with one name.
pub(super) fn edge_list_warnings(graph: &GameGraph) -> Vec<Note> {
    let needs_quotes = |name: &&str| matches!(cell((*name).into(), &[',']), Cow::Owned(_));
    let quoted_name = graph.positions().map(|position| graph.name(position)).find(needs_quotes).map(|name| {
        let text =
            format!("networkx will misread this edge list, since it knows no quotes and {} needs them", quoted(name));
        Note::warning(text).with_help("export as CSV, which pandas reads, or as GraphML or JSON")
    });
    let lone = graph.roots().find(|&root| graph.options(root).len() == 0).map(|position| {
        let text = format!("networkx will leave out {}, which is on no edge", quoted(graph.name(position)));
        Note::warning(text).with_help("export as GraphML or JSON to keep it there")
    });
    quoted_name.into_iter().chain(lone).collect()
}

/// The attributes of a move go into a Python dictionary after it, as networkx writes them. Those of a position go into
/// comments.
pub(super) fn write_edges(content: Content<'_>, out: &mut dyn Write) -> io::Result<()> {
    let graph = content.graph;
    write!(out, "{SIGNATURE}\n{}{}", recipe_comment(graph.recipe(), "#"), content.play_comments("#"))?;
    let name = |position| cell(graph.name(position).into(), &[',']);
    let is_lone = lone_positions(graph);
    let start = start_to_mark(graph);
    write_positions(out, graph, Weight::Moves, |from, out| {
        let marks = [(START_COMMENT, start == Some(from)), (SPLIT_COMMENT, graph.is_split(from))];
        for (prefix, _) in marks.into_iter().filter(|&(_, applies)| applies) {
            push_json(out.text(prefix), &graph.name(from));
            out.text("\n");
        }
        let fields = content.describes_positions().then(|| content.of_position(from));
        if let Some(fields) = fields.filter(|fields| !fields.is_empty()) {
            push_json(out.text(POSITION_COMMENT), &(graph.name(from), fields));
            out.text("\n");
        }
        if is_lone[from.index()] {
            out.text(&name(from)).text("\n");
        }
        for (to, label, fields) in content.moves(from) {
            out.text(&name(from)).text(" ").text(&name(to));
            let label = label.map(|label| ("label", python_string(label)));
            let entries =
                label.into_iter().chain(fields.iter().flatten().map(|(&key, field)| (key, python_value(field))));
            let entries: Vec<_> = entries.map(|(key, value)| format!("{}: {value}", python_string(key))).collect();
            if !entries.is_empty() {
                out.text(" {").text(&entries.join(", ")).text("}");
            }
            out.text("\n");
        }
    })
}

/// Text as a cell of CSV. Quotes tell it from the header, and from a word for an empty cell.
fn csv_text(text: &str) -> Cow<'_, str> {
    if text == "source" || spells_gap(text.as_bytes()) {
        Cow::Owned(double_quoted(text))
    } else {
        cell(guarded(text), &[' '])
    }
}

/// The ends whose names could be taken for lists of other positions, unless they are the source of a row.
fn ends_like_lists(graph: &GameGraph, is_lone: &[bool]) -> HashSet<Position> {
    let is_lone_or_left = |&position: &Position| is_lone[position.index()] || graph.options(position).len() > 0;
    let first = graph.positions().find(is_lone_or_left).map_or("", |position| graph.name(position));
    let lists_position = |name| possible_items(name, first).into_iter().any(|item| graph.get(item).is_some());
    graph.positions().filter(|&at| graph.options(at).len() == 0 && lists_position(graph.name(at))).collect()
}

/// The headings of the columns for the attributes of positions and of moves, such that each reads back as what it is.
/// If the table `states_play`, the headings for that are taken.
fn attribute_headings(
    of_sources: &Keys<'_>,
    of_targets: &Keys<'_>,
    of_moves: &Keys<'_>,
    states_play: bool,
) -> Vec<String> {
    let owner = |key| Owner::of(key, ["source", "target"]);
    let has_values = of_sources.contains_key("grundy");
    let of_source = |&key| {
        let is_clear = owner(key) == (Owner::Source, key) || (key == "outcome" && has_values);
        if is_clear { key.to_owned() } else { format!("source_{key}") }
    };
    let of_move = |&key| {
        let is_taken =
            ["source", "target", "label", "start", "sum", "type", "directed", "outcome"].contains(&&*word(key));
        let is_stated = states_play && stated_key(str::as_bytes(key)).is_some();
        if owner(key).0 == Owner::Row && !is_taken && !is_stated { key.to_owned() } else { format!("move_{key}") }
    };
    let of_targets = of_targets.keys().map(|key| format!("target_{key}"));
    of_sources.keys().map(of_source).chain(of_targets).chain(of_moves.keys().map(of_move)).collect()
}

/// The attributes of a position stand on each row that it is the source of.
///
/// One with no moves has a row of its own only if the game or its values need that, since a program may take every row
/// for a move. Otherwise its attributes stand on the rows that lead to it, under headings such as `target_label`.
///
/// The statement of the play stands in the last columns, alike on every row.
pub(super) fn write_csv(content: Content<'_>, out: &mut dyn Write) -> io::Result<()> {
    let graph = content.graph;
    let is_lone = lone_positions(content.graph);
    let start = start_to_mark(content.graph);
    let is_end = |position| graph.options(position).len() == 0;
    let like_lists = ends_like_lists(graph, &is_lone);
    // Without quotes, `2.0` beside `3` would be read as `2`.
    let quotes_floats = mix_floats(graph.positions().map(|position| graph.name(position).as_bytes()));
    let name = |position| match graph.name(position) {
        name if quotes_floats && whole_part(name.as_bytes()).is_some() => Cow::Owned(double_quoted(name)),
        name => csv_text(name),
    };
    let has_own_row = |at: Position| {
        let is_marked = start == Some(at) || graph.is_split(at) || graph.ending(at).is_some();
        is_end(at) && (is_lone[at.index()] || is_marked || content.solution.is_some() || like_lists.contains(&at))
    };
    let is_only_target = |position| is_end(position) && !has_own_row(position);
    let of_sources = content.position_keys(|position| !is_only_target(position));
    let of_targets = content.position_keys(is_only_target);
    let of_moves = content.move_keys();

    let extras = [("label", graph.has_move_labels()), ("start", start.is_some()), ("sum", graph.has_splits())];
    let mut headings = vec!["source", "target"];
    headings.extend(extras.iter().filter(|(_, is_used)| *is_used).map(|(heading, _)| heading));
    write!(out, "{}", headings.join(","))?;
    let play = content.play.of_graph();
    for heading in attribute_headings(&of_sources, &of_targets, &of_moves, !play.is_empty()) {
        write!(out, ",{}", csv_text(&heading))?;
    }
    for (key, _) in &play {
        write!(out, ",{key}")?;
    }
    let row_end: String = play.iter().map(|(_, value)| format!(",{}", csv_text(value))).chain(["\n".into()]).collect();
    writeln!(out)?;
    write_positions(out, graph, Weight::Moves, |from, out| {
        let flag = |is_set| if is_set { "true" } else { "" };
        let fields = (!of_sources.is_empty()).then(|| content.of_position(from));
        let rows = content.moves(from).map(|(to, label, fields)| (Some(to), label, fields));
        let source = name(from);
        for (to, label, move_fields) in rows.chain(has_own_row(from).then_some((None, None, None))) {
            out.text(&source).text(",").text(&to.map(name).unwrap_or_default());
            let cells =
                [&*label.map(csv_text).unwrap_or_default(), flag(start == Some(from)), flag(graph.is_split(from))];
            for (cell, _) in cells.iter().zip(extras).filter(|(_, (_, is_used))| *is_used) {
                out.text(",").text(cell);
            }
            let target = to.filter(|&to| !of_targets.is_empty() && is_only_target(to));
            push_cells(&of_sources, fields.as_ref(), out);
            push_cells(&of_targets, target.map(|to| content.of_position(to)).as_ref(), out);
            push_cells(&of_moves, move_fields.as_ref(), out);
            out.text(&row_end);
        }
    })
}

/// Appends a cell for each of `keys`, which is empty where `fields` has no value for it.
#[inline]
fn push_cells(keys: &Keys<'_>, fields: Option<&Fields<'_>>, out: &mut Vec<u8>) {
    for key in keys.keys() {
        let field =
            fields.and_then(|fields| fields.get(key)).filter(|field| !field.is_null() && !field.text.is_empty());
        out.text(",").text(&field.map(|field| csv_text(&field.text)).unwrap_or_default());
    }
}
