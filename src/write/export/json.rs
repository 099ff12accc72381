//! A game as node-link JSON, in the form that networkx reads.

use std::io::{self, Write};

use serde::{Serialize, Serializer};

use super::content::{Content, Field, Fields};
use crate::write::output::{JsonLayout, JsonList, Weight, write_positions};

const LAYOUT: JsonLayout = JsonLayout { on_new_line: &["nodes", "edges"], listed: &["nodes", "edges"] };

/// The keys that would not be read back as attributes of a move.
const RESERVED_OF_EDGES: &[&str] = &["source", "target", "directed", "undirected", "data", "attributes", "metadata"];

#[derive(Serialize)]
struct Document<'a, Nodes> {
    directed: bool,
    /// A split may have the same part twice.
    multigraph: bool,
    graph: GraphFields<'a>,
    nodes: Nodes,
    /// The edges are written into this list afterwards, on all threads.
    edges: [Edge<'a>; 0],
}

#[derive(Serialize)]
struct GraphFields<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    rule: Option<&'a str>,
    #[serde(flatten)]
    play: Extra<'a>,
}

#[derive(Serialize)]
struct Node<'a> {
    id: &'a str,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    start: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    sum: bool,
    #[serde(flatten)]
    fields: Option<Extra<'a>>,
}

#[derive(Serialize)]
struct Edge<'a> {
    source: &'a str,
    target: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<&'a str>,
    #[serde(flatten)]
    fields: Option<Extra<'a>>,
}

/// The further fields of the graph, a node or an edge. One whose key is among the `reserved` gets an underscore after it.
struct Extra<'a> {
    fields: Fields<'a>,
    reserved: &'static [&'static str],
}

impl Serialize for Extra<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let key = |key: &str| if self.reserved.contains(&key) { format!("{key}_") } else { key.to_owned() };
        serializer.collect_map(self.fields.iter().map(|(own, field)| (key(own), field)))
    }
}

pub(super) fn write(content: Content<'_>, out: &mut dyn Write) -> io::Result<()> {
    let graph = content.graph;
    let node = |at| Node {
        id: graph.name(at),
        start: graph.marked_start() == Some(at),
        sum: graph.is_split(at),
        fields: content.describes_positions().then(|| Extra {
            fields: content.of_position(at),
            reserved: &["id", "moves", "data", "attributes", "metadata"],
        }),
    };
    let play = content.play.of_graph().into_iter().map(|(key, value)| (key, Field::text(value)));
    let document = Document {
        directed: true,
        multigraph: graph.has_splits(),
        graph: GraphFields { rule: graph.recipe(), play: Extra { fields: play.collect(), reserved: &[] } },
        nodes: JsonList(|| graph.positions().map(node)),
        edges: [],
    };
    LAYOUT.write_with_items(&document, out, |out| {
        write_positions(out, graph, Weight::Moves, |from, out| {
            for ((to, label, fields), index) in content.moves(from).zip(graph.rows().first[from.index()]..) {
                let fields = fields.map(|fields| Extra { fields, reserved: RESERVED_OF_EDGES });
                let edge = Edge { source: graph.name(from), target: graph.name(to), label, fields };
                JsonLayout::push_item(out, index == 0, &edge);
            }
        })
    })
}
