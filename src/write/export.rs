//! Writes a game in a format that reads back as the same game.

use std::borrow::Cow;
use std::io::{self, Write};

use super::chunks::{Append, Weight, write_positions};
use super::escape::{double_quoted, fits_xml, guarded, json, xml};
use super::plain_dot::{self, recipe_comment};
use crate::read::rows::{SIGNATURE, SPLIT_COMMENT, START_COMMENT};
use crate::text::quoted;
use crate::{Error, ErrorKind, GameGraph, Position, Result};

/// A format that [`export`] writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ExportFormat {
    /// Plain DOT.
    Dot,
    /// One move a line, as networkx reads it.
    Edges,
    /// One move a row, under a header.
    Csv,
    /// GraphML.
    GraphMl,
    /// Node-link JSON.
    Json,
}

/// Writes the positions, the moves with their labels, the start and the splits of `graph`.
pub fn export(graph: &GameGraph, format: ExportFormat, out: &mut dyn Write) -> Result<()> {
    let is_unwritable = |name: &str| match format {
        ExportFormat::Dot | ExportFormat::Edges => name.contains('\0'),
        ExportFormat::Csv => name.is_empty() || name.contains('\0'),
        ExportFormat::GraphMl => !name.chars().all(fits_xml),
        ExportFormat::Json => false,
    };
    if let Some(position) = graph.positions().find(|&position| is_unwritable(graph.name(position))) {
        let text = format!("this format cannot hold the name {}", quoted(graph.name(position)));
        return Err(Error::new(ErrorKind::Undefined, text).with_help("export as JSON, or rename the position"));
    }
    Ok(match format {
        ExportFormat::Dot => write_dot(graph, out),
        ExportFormat::Edges => write_edges(graph, out),
        ExportFormat::Csv => write_csv(graph, out),
        ExportFormat::GraphMl => write_graphml(graph, out),
        ExportFormat::Json => write_json(graph, out),
    }?)
}

fn write_dot(graph: &GameGraph, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{}digraph {{", recipe_comment(graph, "//"))?;
    plain_dot::write_nodes(out, graph, false)?;
    plain_dot::write_edges(out, graph, true, |_, _, _| {})?;
    writeln!(out, "}}")
}

/// A name with nothing in it that the reader of rows gives a meaning to.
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

fn write_edges(graph: &GameGraph, out: &mut dyn Write) -> io::Result<()> {
    write!(out, "{SIGNATURE}\n{}", recipe_comment(graph, "#"))?;
    let name = |position| cell(graph.name(position).into(), &[',']);
    let (is_lone, start) = (lone_positions(graph), start_to_mark(graph));
    write_positions(out, graph, Weight::Moves, |from, out| {
        let marks = [(START_COMMENT, start == Some(from)), (SPLIT_COMMENT, graph.is_split(from))];
        for (prefix, _) in marks.into_iter().filter(|&(_, applies)| applies) {
            out.text(prefix).text(&json(graph.name(from))).text("\n");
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

fn write_csv(graph: &GameGraph, out: &mut dyn Write) -> io::Result<()> {
    let (is_lone, start) = (lone_positions(graph), start_to_mark(graph));
    let extras = [("label", graph.has_labels()), ("start", start.is_some()), ("sum", graph.has_splits())];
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

fn write_graphml(graph: &GameGraph, out: &mut dyn Write) -> io::Result<()> {
    writeln!(
        out,
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">"
    )?;
    for (name, owner, kind) in [
        ("rule", "graph", "string"),
        ("start", "node", "boolean"),
        ("sum", "node", "boolean"),
        ("label", "edge", "string"),
    ] {
        writeln!(out, r#"  <key id="{name}" for="{owner}" attr.name="{name}" attr.type="{kind}"/>"#)?;
    }
    let data = |key: &str, value: Option<&str>| {
        value.map_or_else(String::new, |value| format!(r#"<data key="{key}">{}</data>"#, xml(value)))
    };
    let element = |out: &mut Vec<u8>, tag: &str, attributes: String, content: String| {
        let ending = if content.is_empty() { "/>".to_owned() } else { format!(">{content}</{tag}>") };
        out.text(&format!("    <{tag} {attributes}{ending}\n"));
    };
    writeln!(out, "  <graph edgedefault=\"directed\">{}", data("rule", graph.recipe()))?;
    write_positions(out, graph, Weight::Positions, |position, out| {
        let flags = data("start", (graph.marked_start() == Some(position)).then_some("true"))
            + &data("sum", graph.is_split(position).then_some("true"));
        element(out, "node", format!("id=\"{}\"", xml(graph.name(position))), flags);
    })?;
    write_positions(out, graph, Weight::Moves, |from, out| {
        for (to, label) in graph.labelled_options(from) {
            element(
                out,
                "edge",
                format!("source=\"{}\" target=\"{}\"", xml(graph.name(from)), xml(graph.name(to))),
                data("label", label),
            );
        }
    })?;
    writeln!(out, "  </graph>\n</graphml>")
}

fn write_json(graph: &GameGraph, out: &mut dyn Write) -> io::Result<()> {
    let rule = graph.recipe().map_or_else(String::new, |recipe| format!("\"rule\": {}", json(recipe)));
    write!(out, "{{\"directed\": true, \"multigraph\": {}, \"graph\": {{{rule}}},\n \"nodes\": [", graph.has_splits())?;
    write_positions(out, graph, Weight::Positions, |position, out| {
        out.text(if position.index() == 0 { "\n  {\"id\": " } else { ",\n  {\"id\": " })
            .text(&json(graph.name(position)));
        out.text(if graph.marked_start() == Some(position) { ", \"start\": true" } else { "" });
        out.text(if graph.is_split(position) { ", \"sum\": true}" } else { "}" });
    })?;
    write!(out, "],\n \"edges\": [")?;
    write_positions(out, graph, Weight::Moves, |from, out| {
        for ((to, label), index) in graph.labelled_options(from).zip(graph.rows().first[from.index()]..) {
            out.text(if index == 0 { "\n  {\"source\": " } else { ",\n  {\"source\": " }).text(&json(graph.name(from)));
            out.text(", \"target\": ").text(&json(graph.name(to)));
            out.text(&label.map_or_else(String::new, |label| format!(", \"label\": {}", json(label)))).text("}");
        }
    })?;
    writeln!(out, "]}}")
}
