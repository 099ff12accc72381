//! A game as GraphML, with the start, the splits and the labels as data.

use std::io::{self, Write};

use crate::graph::GameGraph;
use crate::output::{Append, Weight, write_positions, xml};

pub(super) fn write(graph: &GameGraph, out: &mut dyn Write) -> io::Result<()> {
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
