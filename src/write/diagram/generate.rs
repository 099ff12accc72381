//! The annotated DOT of a whole game that has no drawing. It is what annotating its plain DOT would give.

use std::io::{self, Write};

use super::legend;
use super::look::{Look, Merit};
use super::palette::QUIET;
use super::splice::{Lines, push_list, remark};
use crate::Position;
use crate::read::dot::{Attribute, Attributes, ListBuffer};
use crate::write::chunks::Append;
use crate::write::dot_text::push_id;
use crate::write::plain_dot::{self, push_attributes, recipe_comment};

/// No one lays out a larger graph, so it needs no ranks.
const MOST_RANKED: usize = 20_000;

/// The look of nodes and edges that have none of their own.
pub(super) struct HouseStyle {
    pub(super) node: ListBuffer,
    pub(super) edge: ListBuffer,
}

impl HouseStyle {
    pub(super) fn new() -> Self {
        let node = [
            ("shape", "box"),
            ("style", "rounded,filled"),
            ("fontname", "Helvetica"),
            ("fontsize", "12"),
            ("margin", "0.1,0.05"),
            ("width", "0.6"),
        ];
        let edge = [("color", QUIET), ("fontname", "Helvetica"), ("fontsize", "10"), ("arrowsize", "0.7")];
        Self { node: node.into_iter().collect(), edge: edge.into_iter().collect() }
    }

    pub(super) fn push_defaults(&self, out: &mut Vec<u8>) {
        out.text("  graph [fontname=Helvetica, nodesep=0.3, ranksep=0.35, pad=0.15];\n");
        push_attributes(out.text("  node ["), &self.node);
        push_attributes(out.text("];\n  edge ["), &self.edge);
        out.text("];\n");
    }
}

/// Appends a statement that puts several nodes on one rank.
pub(super) fn push_rank(out: &mut Vec<u8>, indent: &str, names: impl ExactSizeIterator<Item = impl AsRef<[u8]>>) {
    if names.len() > 1 {
        out.text(indent).text("{rank=same;");
        names.for_each(|name| push_id(out.text(" "), name.as_ref()));
        out.text("}\n");
    }
}

pub(super) fn write(look: &Look<'_>, out: &mut dyn Write) -> io::Result<()> {
    let (graph, style, mut text) = (look.solution.graph(), HouseStyle::new(), Vec::new());
    style.push_defaults(text.text(&recipe_comment(graph, "//")).text("digraph {\n"));
    out.write_all(&std::mem::take(&mut text))?;
    plain_dot::write_nodes(out, graph, true)?;

    let list_for = |merit| {
        let (mut attributes, mut list) = (Vec::new(), Vec::new());
        look.push_edge(merit, Attributes { defaults: style.edge.list(), ..Attributes::default() }, &mut attributes);
        push_list(&mut list, &attributes);
        list
    };
    let (waiting, winning) = (list_for(Merit::Waiting), list_for(Merit::Winning));
    plain_dot::write_edges(out, graph, !look.options.no_move_labels, |from, to, out| match look.merit(from, to) {
        Merit::None => {}
        Merit::Waiting => out.extend_from_slice(&waiting),
        Merit::Winning => out.extend_from_slice(&winning),
    })?;
    for level in look.solution.order().by_level().rev().take_while(|_| graph.position_count() <= MOST_RANKED) {
        push_rank(&mut text, "  ", level.iter().map(|&position| graph.name(Position(position))));
    }
    out.write_all(text.text("  ").text(&remark()).text("\n"))?;

    let defaults = Attributes { defaults: style.node.list(), ..Attributes::default() };
    let node = |position, use_it: &mut dyn FnMut(Attribute<'_>, Attributes<'_>)| {
        let own = plain_dot::node_attributes(graph, position, true);
        use_it(
            Attribute { value: graph.name(position).as_bytes(), is_html: false },
            Attributes { own: own.list(), ..defaults },
        );
    };
    let mut contents = Lines::USUAL.write_nodes(look, node, out)?;
    contents.has_splits = graph.has_splits();
    text.clear();
    legend::label(look, &contents, &legend::caption(look), None)
        .inspect(|label| Lines::USUAL.push_graph_label(label, &mut text));
    out.write_all(text.text("}\n"))
}
