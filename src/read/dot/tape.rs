//! What the parser makes of a piece of a graph: a flat list of operations, which needs no scopes.

use std::ops::Range;

use rayon::prelude::*;

use super::slips::Slips;
use crate::graph::{Column, Interner, MoveLog};
use crate::read::Fault;
use crate::read::pieces::Piece;

/// A word of the tape is one of these, plus the number of a name or of an attribute list.
pub(super) mod op {
    /// A node that starts an operand. The operands of one statement are joined by edges.
    pub(crate) const NODE: u32 = 0;
    /// A further node of the operand, after a comma.
    pub(crate) const ALSO: u32 = 1 << 29;
    /// The end of a node or edge statement, with its attributes.
    pub(crate) const END: u32 = 2 << 29;
    /// The start of a subgraph. Its name is kept among the lists, after a `{`; 0 is no name.
    pub(crate) const OPEN: u32 = 3 << 29;
    pub(crate) const CLOSE: u32 = 4 << 29;
    pub(crate) const GRAPH_ATTRIBUTES: u32 = 5 << 29;
    pub(crate) const NODE_DEFAULTS: u32 = 6 << 29;
    pub(crate) const EDGE_DEFAULTS: u32 = 7 << 29;
    pub(crate) const MASK: u32 = 7 << 29;
}

/// The statements that start in one range of the text.
pub(super) struct Tape {
    pub(super) words: Vec<u32>,
    pub(super) plain: PlainRuns,
    pub(super) names: Interner,
    pub(super) lists: Interner,
    pub(super) html_names: Vec<Vec<u8>>,
    /// The offset of every brace; from `Detail::Look`, of every `END` too; at `Detail::Places`, of every node.
    pub(super) offsets: Vec<usize>,
    pub(super) marks: Vec<Range<usize>>,
    pub(super) slips: Slips,
    /// What stopped the parser. It is no error if it lies beyond the end of the graph.
    pub(super) fault: Option<Fault>,
    pub(super) first: usize,
    pub(super) next: Option<(usize, usize)>,
}

/// The statements that the fast path took, each of one edge. They are kept as they will stand in the drawing.
#[derive(Default)]
pub(super) struct PlainRuns {
    pub(super) edges: MoveLog,
    /// The attribute list of each edge.
    pub(super) lists: Column,
    /// Kept from `Detail::Look`: where each statement ends.
    pub(super) ends: Vec<usize>,
    /// The length of the tape where each run of them belongs, and how far `edges` goes at its end.
    pub(super) runs: Vec<RunEnd>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct RunEnd {
    pub(super) tape_words: usize,
    pub(super) edge_words: usize,
    pub(super) edges: usize,
}

impl Tape {
    /// Replaces the tape's own numbers of names and lists by the drawing's, on all threads.
    pub(super) fn renumber(&mut self, names: &[u32], lists: &[u32]) {
        let renumber_word = |word: &mut u32| {
            let numbers = if matches!(*word & op::MASK, op::NODE | op::ALSO) { names } else { lists };
            *word = *word & op::MASK | numbers[(*word & !op::MASK) as usize];
        };
        self.words.par_chunks_mut(1 << 16).for_each(|words| words.iter_mut().for_each(renumber_word));
        rayon::join(|| self.plain.edges.renumber(names), || self.plain.lists.renumber(|list| lists[list as usize]));
    }
}

impl Piece for Tape {
    fn first(&self) -> usize {
        self.first
    }

    fn next(&self) -> Option<(usize, usize)> {
        self.next
    }
}
