//! A game as node-link JSON, in the form that networkx reads.

use std::io::{self, Write};

use serde::Serialize;

use crate::graph::GameGraph;
use crate::output::{JsonLayout, JsonList, Weight, write_positions};

const LAYOUT: JsonLayout = JsonLayout { on_new_line: &["nodes", "edges"], listed: &["nodes", "edges"] };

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
}

#[derive(Serialize)]
struct Node<'a> {
    id: &'a str,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    start: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    sum: bool,
}

#[derive(Serialize)]
struct Edge<'a> {
    source: &'a str,
    target: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<&'a str>,
}

pub(super) fn write(graph: &GameGraph, out: &mut dyn Write) -> io::Result<()> {
    let node = |at| Node { id: graph.name(at), start: graph.marked_start() == Some(at), sum: graph.is_split(at) };
    let document = Document {
        directed: true,
        multigraph: graph.has_splits(),
        graph: GraphFields { rule: graph.recipe() },
        nodes: JsonList(|| graph.positions().map(node)),
        edges: [],
    };
    LAYOUT.write_with_items(&document, out, |out| {
        write_positions(out, graph, Weight::Moves, |from, out| {
            for ((to, label), index) in graph.labelled_options(from).zip(graph.rows().first[from.index()]..) {
                JsonLayout::push_item(
                    out,
                    index == 0,
                    &Edge { source: graph.name(from), target: graph.name(to), label },
                );
            }
        })
    })
}
