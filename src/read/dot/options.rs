//! What a caller can ask of the parser, and the limits that it keeps to.
//!
//! Attributes and offsets can take far more memory than the nodes and edges of a large file, so the parser keeps only
//! those that are asked for.

use super::marks::MarkStyle;

/// The deepest that subgraphs may be nested.
pub(crate) const MAX_DEPTH: usize = 1000;

/// How much of a drawing to keep. Each level includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Detail {
    /// The nodes, edges and subgraphs, with only the attributes that the options name.
    Structure,
    /// Every attribute, and where each edge statement ends. That is what adding marks needs.
    Look,
    /// Where each node and edge is written. That is what messages need.
    Places,
}

/// How to parse a file.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ParseOptions {
    pub(crate) detail: Detail,
    /// The marks to pass over like comments; `None` to read them like any other text.
    pub(crate) marks: Option<&'static MarkStyle>,
    /// At [`Detail::Structure`], whether to keep the attribute with this key. The flag tells whether it is a node's.
    pub(crate) keeps: fn(&[u8], bool) -> bool,
    /// At [`Detail::Structure`], whether the label of an edge may be kept.
    pub(crate) keeps_edge_labels: bool,
    /// At [`Detail::Places`], a node's place is the last statement that sets one of these, else its first mention.
    pub(crate) placing_keys: &'static [&'static str],
}

impl ParseOptions {
    /// Everything in the file, as Graphviz reads it.
    pub(crate) const WHOLE: Self =
        Self { detail: Detail::Places, marks: None, keeps: |_, _| true, keeps_edge_labels: true, placing_keys: &[] };

    /// Whether the attribute `key` of `owner` is kept.
    #[inline]
    pub(super) fn is_kept(&self, key: &[u8], owner: Owner) -> bool {
        let is_unwanted_label = owner == Owner::Edge && !self.keeps_edge_labels && key == b"label";
        self.detail >= Detail::Look || (!is_unwanted_label && (self.keeps)(key, owner == Owner::Node))
    }
}

/// What an attribute belongs to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Owner {
    Graph,
    Node,
    Edge,
}
