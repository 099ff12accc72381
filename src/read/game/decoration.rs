//! Tells a drawing's game from its decoration.
//!
//! People draw more than the game: invisible edges that steer the layout, legends, notes. Counting those as moves would
//! change the answer. So whatever is invisible, is marked `game=false` or stands in a legend is left out.

use std::ops::Range;

use super::captions::Grouping;
use super::conventions::Conventions;
use super::look::is_invisible;
use super::marks::LEGEND;
use crate::base::text::utf8_or_latin1;
use crate::read::dot::{Attributes, DECLARED, Drawing, Subgraph};

/// Whether a node or an edge is marked as no part of the game, or cannot be seen.
pub(super) fn is_decoration(attributes: Attributes<'_>) -> bool {
    !attributes.is_empty() && attributes.flag("game").map_or_else(|| is_invisible(attributes), |is_game| !is_game)
}

/// The nodes and edges that are left out because of what they are or where they stand.
#[derive(Debug, Default)]
pub(super) struct Decoration {
    /// For each node, whether it is left out. It is empty if none is.
    pub(super) nodes: Vec<bool>,
    /// The edges written inside subgraphs that are left out, in order.
    pub(super) edges: Vec<Range<usize>>,
}

impl Decoration {
    /// Under `literal`, only the legend that annotation added is decoration.
    pub(super) fn find(drawing: &Drawing, Conventions { literal, .. }: Conventions) -> Self {
        let is_left_out = |node| {
            let attributes = drawing.node_attributes(node);
            is_decoration(attributes) && (!literal || drawing.names.get(node).starts_with(LEGEND.as_bytes()))
        };
        let mut found = Self { nodes: vec![false; drawing.names.len()], edges: Vec::new() };
        if drawing.any_list_has("game") || drawing.any_list_mentions("invis") {
            found.nodes = (0..drawing.names.len() as u32).map(is_left_out).collect();
        }
        if !literal {
            found.add_subgraphs(drawing);
        }
        if !found.nodes.contains(&true) {
            found.nodes = Vec::new();
        }
        found
    }

    pub(super) fn has_node(&self, node: u32) -> bool {
        self.nodes.get(node as usize) == Some(&true)
    }

    /// Whether an edge is written inside a subgraph that is left out.
    pub(super) fn has_edge(&self, edge: usize) -> bool {
        self.edges.get(self.edges.partition_point(|range| range.end <= edge)).is_some_and(|range| range.contains(&edge))
    }

    /// Leaves out one more of a drawing's `node_count` nodes.
    pub(super) fn add_node(&mut self, node: u32, node_count: usize) {
        self.nodes.resize(node_count, false);
        self.nodes[node as usize] = true;
    }

    /// Leaves out the subgraphs that are decoration.
    ///
    /// A cluster takes all its nodes with it. Another subgraph keeps those that it only draws an edge to,
    /// if they are mentioned elsewhere too.
    fn add_subgraphs(&mut self, drawing: &Drawing) {
        let mut inside = Vec::new();
        let left_out: Vec<bool> = drawing.subgraphs.iter().map(|subgraph| is_left_out(drawing, subgraph)).collect();
        for body in drawing.bodies.iter().filter(|body| left_out[body.subgraph] && !body.mentions.is_empty()) {
            if inside.last().is_some_and(|outer: &Range<usize>| body.mentions.end <= outer.end) {
                continue;
            }
            let takes_all = is_cluster(drawing, &drawing.subgraphs[body.subgraph]);
            for mention in
                drawing.mentions[body.mentions.clone()].iter().filter(|&&mention| takes_all || mention & DECLARED != 0)
            {
                self.nodes[(mention & !DECLARED) as usize] = true;
            }
            inside.push(body.mentions.clone());
            self.edges.push(body.edges.clone());
        }
        if inside.is_empty() {
            return;
        }
        // The mentions that lie between those of the subgraphs that are left out are those made elsewhere.
        let mut is_elsewhere = drawing.mentioned_outside.clone();
        let gap_starts = std::iter::once(0).chain(inside.iter().map(|range| range.end));
        for (start, end) in gap_starts.zip(inside.iter().map(|range| range.start).chain([drawing.mentions.len()])) {
            for mention in &drawing.mentions[start..end] {
                is_elsewhere[(mention & !DECLARED) as usize] = true;
            }
        }
        for (node, (left_out, is_elsewhere)) in (0..).zip(self.nodes.iter_mut().zip(is_elsewhere)) {
            *left_out = (*left_out || !is_elsewhere) && drawing.node_attributes(node).flag("game") != Some(true);
        }
    }
}

/// The name of a subgraph, in lower case.
fn name(drawing: &Drawing, subgraph: &Subgraph) -> String {
    utf8_or_latin1(drawing.subgraph_name(subgraph)).to_lowercase()
}

/// Whether Graphviz draws a box around a subgraph.
pub(crate) fn is_cluster(drawing: &Drawing, subgraph: &Subgraph) -> bool {
    name(drawing, subgraph).starts_with("cluster")
        || drawing.subgraph_attributes(subgraph).flag("cluster") == Some(true)
}

/// What its name and its title make of a subgraph. One that has `game` has said for itself what it is.
pub(super) fn grouping(drawing: &Drawing, subgraph: &Subgraph) -> Grouping {
    let attributes = drawing.subgraph_attributes(subgraph);
    if (attributes.is_empty() && drawing.subgraph_name(subgraph).is_empty()) || attributes.flag("game").is_some() {
        return Grouping::Plain;
    }
    let title = attributes.get("label").filter(|_| is_cluster(drawing, subgraph)).map(|label| label.plain_text());
    Grouping::of(name(drawing, subgraph).trim_start_matches("cluster"), &title.unwrap_or_default())
}

/// Whether a subgraph is marked as no part of the game, or is a legend.
fn is_left_out(drawing: &Drawing, subgraph: &Subgraph) -> bool {
    drawing.subgraph_attributes(subgraph).flag("game") == Some(false) || grouping(drawing, subgraph) == Grouping::Legend
}
