//! A game as GraphML, with the start, the splits, the labels and all other attributes as data.

use std::io::{self, Write};

use super::content::{Content, Fields, Keys};
use crate::base::append::Append;
use crate::base::escape::xml;
use crate::write::output::{Weight, write_positions};

/// The start of every file, with the keys that decide the game.
const HEADER: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
  <key id="rule" for="graph" attr.name="rule" attr.type="string"/>
  <key id="start" for="node" attr.name="start" attr.type="boolean"/>
  <key id="sum" for="node" attr.name="sum" attr.type="boolean"/>
  <key id="label" for="edge" attr.name="label" attr.type="string"/>
"#;

/// The further attributes of the nodes, or of the edges. Their keys are numbered, since a name may not suit an identifier.
struct Declared<'a> {
    owner: &'static str,
    keys: Keys<'a>,
}

impl Declared<'_> {
    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let owner = self.owner;
        for (number, (name, of_type)) in self.keys.iter().enumerate() {
            let name = xml(name);
            writeln!(out, r#"  <key id="{owner}{number}" for="{owner}" attr.name="{name}" attr.type="{of_type}"/>"#)?;
        }
        Ok(())
    }

    fn data(&self, fields: &Fields<'_>) -> String {
        let mut data = String::new();
        for (name, field) in fields.iter().filter(|(_, field)| !field.is_null()) {
            if let Some(number) = self.keys.get_index_of(name) {
                data += &format!(r#"<data key="{}{number}">{}</data>"#, self.owner, xml(&field.text));
            }
        }
        data
    }
}

pub(super) fn write(content: Content<'_>, out: &mut dyn Write) -> io::Result<()> {
    let graph = content.graph;
    let of_nodes = Declared { owner: "node", keys: content.position_keys(|_| true) };
    let of_edges = Declared { owner: "edge", keys: content.move_keys() };
    out.write_all(HEADER.as_bytes())?;
    let of_graph = content.play.of_graph();
    for (key, _) in &of_graph {
        writeln!(out, r#"  <key id="{key}" for="graph" attr.name="{key}" attr.type="string"/>"#)?;
    }
    of_nodes.write(out)?;
    of_edges.write(out)?;
    let data = |key: &str, value: Option<&str>| {
        value.map_or_else(String::new, |value| format!(r#"<data key="{key}">{}</data>"#, xml(value)))
    };
    let element = |out: &mut Vec<u8>, tag: &str, attributes: String, content: String| {
        let ending = if content.is_empty() { "/>".to_owned() } else { format!(">{content}</{tag}>") };
        out.text(&format!("    <{tag} {attributes}{ending}\n"));
    };
    let play: String = of_graph.iter().map(|(key, value)| data(key, Some(value))).collect();
    writeln!(out, "  <graph edgedefault=\"directed\">{}{play}", data("rule", graph.recipe()))?;
    write_positions(out, graph, Weight::Positions, |position, out| {
        let mut inside = data("start", (graph.marked_start() == Some(position)).then_some("true"));
        inside += &data("sum", graph.is_split(position).then_some("true"));
        if content.describes_positions() {
            inside += &of_nodes.data(&content.of_position(position));
        }
        element(out, "node", format!("id=\"{}\"", xml(graph.name(position))), inside);
    })?;
    write_positions(out, graph, Weight::Moves, |from, out| {
        for (to, label, fields) in content.moves(from) {
            let ends = format!("source=\"{}\" target=\"{}\"", xml(graph.name(from)), xml(graph.name(to)));
            element(out, "edge", ends, data("label", label) + &of_edges.data(&fields.unwrap_or_default()));
        }
    })?;
    writeln!(out, "  </graph>\n</graphml>")
}
