//! A game as GraphML, with the start, the splits, the labels and all other attributes as data.

use std::io::{self, Write};

use super::content::{Content, Field, Fields, Keys, Kind};
use crate::base::append::Append;
use crate::base::escape::xml;
use crate::write::output::{Weight, write_positions};

/// The further attributes of the nodes, or of the edges. Their keys are numbered, since a name may not suit an identifier.
struct Declared<'a> {
    owner: &'static str,
    keys: Keys<'a>,
}

impl Declared<'_> {
    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        self.keys.iter().enumerate().try_for_each(|(number, (name, kind))| {
            let kind = match kind {
                Kind::Boolean => "boolean",
                Kind::Whole => "long",
                Kind::Real => "double",
                Kind::Text => "string",
            };
            let owner = self.owner;
            let name = xml(name);
            writeln!(out, r#"  <key id="{owner}{number}" for="{owner}" attr.name="{name}" attr.type="{kind}"/>"#)
        })
    }

    fn data(&self, fields: &Fields<'_>) -> String {
        let element = |(name, field): (&&str, &Field<'_>)| {
            let number = self.keys.get_index_of(*name).filter(|_| !field.is_null())?;
            Some(format!(r#"<data key="{}{number}">{}</data>"#, self.owner, xml(&field.text)))
        };
        fields.iter().filter_map(element).collect()
    }
}

pub(super) fn write(content: Content<'_>, out: &mut dyn Write) -> io::Result<()> {
    let graph = content.graph;
    let of_nodes = Declared { owner: "node", keys: content.position_keys(|_| true) };
    let of_edges = Declared { owner: "edge", keys: content.move_keys() };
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
    of_nodes.write(out)?;
    of_edges.write(out)?;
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
            + &data("sum", graph.is_split(position).then_some("true"))
            + &if content.describes_positions() {
                of_nodes.data(&content.of_position(position))
            } else {
                String::new()
            };
        element(out, "node", format!("id=\"{}\"", xml(graph.name(position))), flags);
    })?;
    write_positions(out, graph, Weight::Moves, |from, out| {
        for (to, label, fields) in content.moves(from) {
            element(
                out,
                "edge",
                format!("source=\"{}\" target=\"{}\"", xml(graph.name(from)), xml(graph.name(to))),
                data("label", label) + &fields.map(|fields| of_edges.data(&fields)).unwrap_or_default(),
            );
        }
    })?;
    writeln!(out, "  </graph>\n</graphml>")
}
