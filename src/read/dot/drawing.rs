//! A DOT graph as Graphviz sees it: nodes, edges and subgraphs with their attributes.

use std::ops::Range;

use fixedbitset::FixedBitSet;
use foldhash::{HashMap, HashSet};

use super::attributes::{Attribute, Attributes, Lists};
use super::parser::Header;
use crate::graph::{Arena, Column, Interner, MoveLog, Rows};
use crate::read::{Fault, Ways};

/// In [`Drawing::mentions`]: the node has a statement of its own there, and is not just the end of an edge.
pub(super) const DECLARED: u32 = 1 << 31;

#[derive(Debug, Default)]
pub(super) struct Subgraph {
    /// The list that holds `{` and its name; 0 if it has none.
    pub(super) name: u32,
    pub(super) attributes: u32,
    pub(super) node_defaults: u32,
    pub(super) edge_defaults: u32,
}

/// One pair of braces. A named subgraph can have several.
#[derive(Debug)]
pub(super) struct Body {
    pub(super) subgraph: usize,
    pub(super) mentions: Range<usize>,
    pub(super) edges: Range<usize>,
}

/// A statement that makes edges: those from the end of the statement before it up to `edges_end`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct EdgeStatement {
    /// The offset just after its last token, not counting a semicolon.
    pub(crate) end: usize,
    pub(crate) edges_end: u32,
}

#[derive(Debug, Default)]
pub(crate) struct Drawing {
    pub(crate) header: Header,
    /// Its part of the file, with the comments before it; the last graph has those after it too.
    pub(crate) text: Range<usize>,
    pub(crate) closing_brace: usize,
    /// What an earlier annotation added.
    pub(crate) marks: Vec<Range<usize>>,
    pub(super) slips: Vec<Fault>,
    pub(crate) lists: Lists,
    pub(crate) names: Arena,
    /// Kept from `Detail::Look`: the names that are written as HTML strings.
    pub(super) html_names: HashSet<Vec<u8>>,
    pub(super) node_defaults: Column,
    pub(super) node_own: Column,
    pub(crate) edges: MoveLog,
    pub(super) edge_defaults: Column,
    pub(super) edge_own: Column,
    /// For an edge that only restates another, one more than the other's number.
    pub(super) restates: Column,
    /// The first is the graph itself.
    pub(super) subgraphs: Vec<Subgraph>,
    /// In the order in which they open.
    pub(super) bodies: Vec<Body>,
    /// The mentions of nodes inside subgraphs. A tail that repeats that of the statement before may be left out.
    pub(super) mentions: Vec<u32>,
    pub(super) mentioned_outside: Vec<bool>,
    /// Kept from `Detail::Look`.
    pub(crate) statements: Vec<EdgeStatement>,
    /// Kept at `Detail::Places`: where each edge is written.
    pub(super) edge_offsets: Vec<usize>,
    /// Kept at `Detail::Places`: where each node was last given a value, else first mentioned.
    pub(crate) node_offsets: Vec<usize>,
}

impl Drawing {
    /// A drawing with its names and lists known, and its statements yet to be replayed.
    pub(super) fn new(header: Header, names: Arena, lists: Arena) -> Self {
        Self { header, names, lists: Lists(lists), ..Self::default() }
    }

    /// A node's name as it must be restated: in later Graphviz, `<a>` and `"a"` are two nodes.
    #[inline]
    pub(crate) fn spelling(&self, node: u32) -> Attribute<'_> {
        let value = self.names.get(node);
        Attribute { value, is_html: !self.html_names.is_empty() && self.html_names.contains(value) }
    }

    pub(crate) fn graph_attributes(&self) -> Attributes<'_> {
        self.attributes(0, self.subgraphs[0].attributes)
    }

    #[inline]
    pub(crate) fn node_attributes(&self, node: u32) -> Attributes<'_> {
        self.attributes(self.node_defaults.get(node as usize), self.node_own.get(node as usize))
    }

    #[inline]
    pub(crate) fn edge_attributes(&self, edge: usize) -> Attributes<'_> {
        let (defaults, own) = self.edge_lists(edge);
        self.attributes(defaults, own)
    }

    /// The lists of an edge's defaults and of its own attributes.
    #[inline]
    pub(super) fn edge_lists(&self, edge: usize) -> (u32, u32) {
        (self.edge_defaults.get(edge), self.edge_own.get(edge))
    }

    #[inline]
    pub(super) fn attributes(&self, defaults: u32, own: u32) -> Attributes<'_> {
        Attributes { defaults: self.lists.get(defaults), own: self.lists.get(own) }
    }

    /// Whether an edge only restates an earlier one.
    pub(crate) fn is_restatement(&self, edge: usize) -> bool {
        self.restates.get(edge) != 0
    }

    /// The ways in which the arrows of an edge point, unless it says otherwise.
    pub(super) fn usual_arrows(&self) -> Ways {
        if self.header.is_directed { Ways::FORWARD } else { Ways::BOTH }
    }

    pub(crate) fn has_edge_attributes(&self) -> bool {
        !self.edge_defaults.is_blank() || !self.edge_own.is_blank()
    }

    /// Finds the edges that restate another: in a strict graph any repeat, otherwise one with the same `key`.
    pub(super) fn merge_restated_edges(&mut self) {
        let is_strict = self.header.is_strict;
        // Plain repeats in a strict digraph are dropped with all other repeats, unless a split would count them.
        let needs_merging = if is_strict {
            self.has_edge_attributes() || !self.header.is_directed || self.any_list_has("sum")
        } else {
            self.any_list_has("key")
        };
        if !needs_merging {
            return;
        }
        let ordered = |ends| self.header.ordered(ends);
        // Sorting on all threads shows the few tails whose edges need hashing.
        let mut log = MoveLog::default();
        self.edges.iter().map(ordered).for_each(|(tail, head)| log.push(tail, head));
        let repeating = Rows::sort(self.names.len(), vec![log.into()]).repeating();
        if repeating.is_empty() {
            return;
        }
        let repeating: FixedBitSet = repeating.into_iter().map(|tail| tail as usize).collect();
        let (mut first_of, mut keys) = (HashMap::default(), Interner::default());
        for (edge, ends) in
            self.edges.iter().map(ordered).enumerate().filter(|(_, ends)| repeating.contains(ends.0 as usize))
        {
            let own = self.edge_own.get(edge);
            let key =
                if is_strict { Some(0) } else { self.lists.get(own).get("key").map(|key| keys.intern(key.value)) };
            let Some(key) = key else { continue };
            let first = *first_of.entry((ends, key)).or_insert(edge as u32);
            if first as usize != edge {
                self.restates.set(edge, first + 1);
                let merged = self.lists.merge(self.edge_own.get(first as usize), own);
                self.edge_own.set(first as usize, merged);
            }
        }
    }

    /// Whether `key` may be set anywhere. It can err towards yes.
    pub(crate) fn any_list_has(&self, key: &str) -> bool {
        self.any_list_mentions(&format!("{}{key}", char::from(key.len() as u8)))
    }

    /// Whether `text` occurs in any key or value.
    pub(crate) fn any_list_mentions(&self, text: &str) -> bool {
        memchr::memmem::find(self.lists.0.bytes(), text.as_bytes()).is_some()
    }
}
