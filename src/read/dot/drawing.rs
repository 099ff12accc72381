//! A DOT graph as Graphviz sees it: nodes, edges and subgraphs with their attributes.
//!
//! Nodes and edges are numbered in the order of the text. Each has two attribute lists, its own and the defaults that it
//! was made under, and both are stored as the numbers of shared lists. So a drawing without attributes takes no more
//! memory than its edges.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use super::attributes::{Attribute, Attributes, Lists, ORDINARY_LIST};
use super::ports::Ports;
use crate::base::store::{Arena, EdgeLog, SparseColumn};
use crate::read::doubt::Doubt;

/// What stands before a graph's opening brace.
#[derive(Clone, Debug, Default)]
pub(crate) struct Header {
    pub(crate) is_strict: bool,
    pub(crate) is_directed: bool,
    /// The name of the graph; empty if it has none.
    pub(crate) name: Vec<u8>,
    /// Where `graph` or `digraph` is written.
    pub(crate) keyword: Range<usize>,
    /// The offset of the opening brace.
    pub(crate) brace: usize,
}

impl Header {
    /// The ends of an edge, in an order that is the same for every edge that Graphviz could merge with it.
    #[inline]
    pub(crate) fn ordered(&self, (tail, head): (u32, u32)) -> (u32, u32) {
        if self.is_directed { (tail, head) } else { (tail.min(head), tail.max(head)) }
    }
}

/// The bit of an entry of [`Drawing::mentions`] that says that the node has a statement of its own there,
/// and is not just the end of an edge.
pub(crate) const DECLARED: u32 = 1 << 31;

/// The graph itself, or one of its subgraphs. Each field but `parent` is the number of a list.
#[derive(Debug, Default)]
pub(crate) struct Subgraph {
    /// The list that holds `{` and its name; 0 if it has none.
    pub(super) name: u32,
    /// The index of the subgraph that it stands in.
    pub(crate) parent: usize,
    /// Kept from `Detail::Look`: the attributes that its parent had when it was first opened.
    pub(super) inherited: u32,
    pub(super) attributes: u32,
    pub(super) node_defaults: u32,
    pub(super) edge_defaults: u32,
}

/// One pair of braces. A named subgraph can have several.
#[derive(Debug)]
pub(crate) struct Body {
    pub(crate) subgraph: usize,
    /// The entries of [`Drawing::mentions`] between the braces.
    pub(crate) mentions: Range<usize>,
    /// The edges that are written between the braces.
    pub(crate) edges: Range<usize>,
}

/// A statement that makes edges: those from the end of the statement before it up to `edges_end`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct EdgeStatement {
    /// The offset just after its last token, not counting a semicolon.
    pub(crate) end: usize,
    pub(crate) edges_end: u32,
}

/// One graph of a DOT file.
#[derive(Debug, Default)]
pub(crate) struct Drawing {
    pub(crate) header: Header,
    /// Its part of the file, with the comments before it; the last graph has those after it too.
    pub(crate) text: Range<usize>,
    pub(crate) closing_brace: usize,
    /// The marks that were passed over, in order.
    pub(crate) marks: Vec<Range<usize>>,
    /// Doubts about text that is valid, but hardly means what its author meant.
    pub(crate) slips: Vec<Doubt>,
    pub(crate) ports: Ports,
    pub(crate) lists: Lists,
    pub(crate) names: Arena,
    /// Kept from `Detail::Look`: the names that are written as HTML strings.
    pub(super) html_names: HashSet<Vec<u8>>,
    pub(super) node_defaults: SparseColumn,
    pub(super) node_own: SparseColumn,
    pub(crate) edges: EdgeLog,
    pub(super) edge_defaults: SparseColumn,
    pub(super) edge_own: SparseColumn,
    /// For an edge that only restates another, the other's number plus one.
    pub(super) restates: SparseColumn,
    /// The first is the graph itself.
    pub(crate) subgraphs: Vec<Subgraph>,
    /// In the order in which they open.
    pub(crate) bodies: Vec<Body>,
    /// The mentions of nodes inside subgraphs. A tail that repeats that of the statement before may be left out.
    pub(crate) mentions: Vec<u32>,
    /// For each node, whether it is mentioned outside all subgraphs.
    pub(crate) mentioned_outside: Vec<bool>,
    /// Kept from `Detail::Look`.
    pub(crate) statements: Vec<EdgeStatement>,
    /// Kept at `Detail::Places`: where each edge is written.
    pub(crate) edge_offsets: Vec<usize>,
    /// Kept at `Detail::Places`: where each node is written, as [`ParseOptions`](super::ParseOptions) defines that.
    pub(crate) node_offsets: Vec<usize>,
}

impl Drawing {
    /// A drawing with its names and lists known, and its statements yet to be replayed.
    pub(super) fn new(header: Header, names: Arena, lists: Arena) -> Self {
        Self { header, names, lists: Lists::new(lists), ..Self::default() }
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
    pub(crate) fn edge_lists(&self, edge: usize) -> (u32, u32) {
        (self.edge_defaults.get(edge), self.edge_own.get(edge))
    }

    #[inline]
    pub(crate) fn attributes(&self, defaults: u32, own: u32) -> Attributes<'_> {
        Attributes { defaults: self.lists.get(defaults), own: self.lists.get(own) }
    }

    /// The name of a subgraph; empty if it has none.
    pub(crate) fn subgraph_name(&self, subgraph: &Subgraph) -> &[u8] {
        self.lists.packed.get(subgraph.name).get(1..).unwrap_or_default()
    }

    pub(crate) fn subgraph_attributes(&self, subgraph: &Subgraph) -> Attributes<'_> {
        self.attributes(0, subgraph.attributes)
    }

    /// The attributes of a subgraph, with those that it inherits as their defaults.
    pub(crate) fn subgraph_look(&self, subgraph: &Subgraph) -> Attributes<'_> {
        self.attributes(subgraph.inherited, subgraph.attributes)
    }

    /// The defaults that a subgraph itself sets, for nodes and for edges.
    pub(crate) fn defaults_set_in(&self, subgraph: &Subgraph) -> [Attributes<'_>; 2] {
        [subgraph.node_defaults, subgraph.edge_defaults].map(|list| self.attributes(0, list))
    }

    /// The doubt about the first port of a node that has none. It needs the labels of the nodes.
    pub(crate) fn missing_port(&self) -> Option<Doubt> {
        if self.ports.is_empty() {
            return None;
        }
        let label = |node| Some((self.names.get(node), self.node_attributes(node).value("label")?));
        self.ports.first_missing((0..self.names.len() as u32).filter_map(label))
    }

    /// Counts against the limit each use of a list with very many entries, since every lookup goes through them all.
    pub(super) fn count_long_lists(&mut self) {
        let excess = |list: u32| self.lists.get(list).entries().count().saturating_sub(ORDINARY_LIST / 4);
        let long = (0..self.list_count() as u32).filter(|&list| self.lists.packed.get(list).len() > ORDINARY_LIST);
        let excesses: HashMap<u32, usize> = long.map(|list| (list, excess(list))).filter(|it| it.1 > 0).collect();
        if !excesses.is_empty() {
            let of_nodes =
                (0..self.names.len()).flat_map(|node| [self.node_defaults.get(node), self.node_own.get(node)]);
            let of_edges = (0..self.edges.len).flat_map(|edge| <[u32; 2]>::from(self.edge_lists(edge)));
            let entries = of_nodes.chain(of_edges).filter_map(|list| excesses.get(&list)).sum::<usize>();
            self.lists.spend(entries.saturating_mul(8));
        }
    }

    /// The number of attribute lists. Each number that [`Self::edge_lists`] gives is below it.
    pub(crate) fn list_count(&self) -> usize {
        self.lists.packed.len()
    }

    /// Whether any edge only restates an earlier one.
    pub(crate) fn has_restatements(&self) -> bool {
        !self.restates.is_blank()
    }

    /// Whether an edge only restates an earlier one.
    pub(crate) fn is_restatement(&self, edge: usize) -> bool {
        self.restates.get(edge) != 0
    }

    pub(crate) fn has_node_attributes(&self) -> bool {
        !self.node_defaults.is_blank() || !self.node_own.is_blank()
    }

    pub(crate) fn has_edge_attributes(&self) -> bool {
        !self.edge_defaults.is_blank() || !self.edge_own.is_blank()
    }

    /// Whether `key` may be set anywhere. It searches the packed lists for the key behind its length, so it is quick,
    /// but can say yes because of a value that looks the same.
    pub(crate) fn any_list_has(&self, key: &str) -> bool {
        self.any_list_mentions(&format!("{}{key}", char::from(key.len() as u8)))
    }

    /// Whether `text` occurs in any key or value.
    pub(crate) fn any_list_mentions(&self, text: &str) -> bool {
        memchr::memmem::find(self.lists.packed.bytes(), text.as_bytes()).is_some()
    }
}
