//! A game as an edge list or as CSV: a row for each move, and one for each position that has none.

use std::borrow::Cow;
use std::io::{self, Write};

use super::dot::recipe_comment;
use crate::graph::{GameGraph, Position};
use crate::output::{Append, Weight, double_quoted, guarded, push_json, write_positions};
use crate::read::rows::{SIGNATURE, SPLIT_COMMENT, START_COMMENT};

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
    graph.roots().for_each(|root| is_lone[root.index()] = graph.options(root).len() == 0);
    is_lone
}

/// The start, if it is not the one that the moves imply.
fn start_to_mark(graph: &GameGraph) -> Option<Position> {
    graph.marked_start().filter(|&start| !graph.roots().eq([start]))
}

/// A label goes into a Python dictionary after the move, as networkx writes it. Marks go into comments.
pub(super) fn write_edges(graph: &GameGraph, out: &mut dyn Write) -> io::Result<()> {
    write!(out, "{SIGNATURE}\n{}", recipe_comment(graph.recipe(), "#"))?;
    let name = |position| cell(graph.name(position).into(), &[',']);
    let (is_lone, start) = (lone_positions(graph), start_to_mark(graph));
    write_positions(out, graph, Weight::Moves, |from, out| {
        let marks = [(START_COMMENT, start == Some(from)), (SPLIT_COMMENT, graph.is_split(from))];
        for (prefix, _) in marks.into_iter().filter(|&(_, applies)| applies) {
            push_json(out.text(prefix), &graph.name(from));
            out.text("\n");
        }
        if is_lone[from.index()] {
            out.text(&name(from)).text("\n");
        }
        for (to, label) in graph.labelled_options(from) {
            out.text(&name(from)).text(" ").text(&name(to));
            if let Some(label) = label {
                let escape = |c: char| {
                    if c.is_control() || "\\'#()[]{}".contains(c) {
                        format!("\\x{:02x}", u32::from(c))
                    } else {
                        c.to_string()
                    }
                };
                out.text(" {'label': '").text(&label.chars().map(escape).collect::<String>()).text("'}");
            }
            out.text("\n");
        }
    })
}

pub(super) fn write_csv(graph: &GameGraph, out: &mut dyn Write) -> io::Result<()> {
    let (is_lone, start) = (lone_positions(graph), start_to_mark(graph));
    let extras = [("label", graph.has_move_labels()), ("start", start.is_some()), ("sum", graph.has_splits())];
    let headings: Vec<_> =
        extras.iter().filter(|(_, is_used)| *is_used).map(|(heading, _)| format!(",{heading}")).collect();
    writeln!(out, "source,target{}", headings.concat())?;
    // A move that is spelled like the header is told from it by quotes.
    let text = |text| if text == "source" { Cow::Borrowed("\"source\"") } else { cell(guarded(text), &[' ']) };
    write_positions(out, graph, Weight::Moves, |from, out| {
        let flag = |is_set| Cow::Borrowed(if is_set { "true" } else { "" });
        let needs_own_row =
            is_lone[from.index()] || ((start == Some(from) || graph.is_split(from)) && graph.options(from).len() == 0);
        let rows = graph
            .labelled_options(from)
            .map(|(to, label)| (Some(graph.name(to)), label))
            .chain(needs_own_row.then_some((None, None)));
        for (to, label) in rows {
            out.text(&text(graph.name(from))).text(",").text(&to.map(text).unwrap_or_default());
            let cells = [label.map(text).unwrap_or_default(), flag(start == Some(from)), flag(graph.is_split(from))];
            for (cell, _) in cells.iter().zip(extras).filter(|(_, (_, is_used))| *is_used) {
                out.text(",").text(cell);
            }
            out.text("\n");
        }
    })
}
