//! What the parser makes of a piece of a graph: a flat list of operations.
//!
//! What a statement means depends on the subgraphs and defaults around it, which a thread that starts in the middle of a
//! file cannot know. So the parser only writes down what it saw, as one 32-bit word for each node, brace and end of a
//! statement. That list is the *tape*. For example, `a -> {b c} [color=red]` becomes
//!
//! ```text
//! NODE a, OPEN, NODE b, END, NODE c, END, CLOSE, END [color=red]
//! ```
//!
//! Replaying a tape is far quicker than parsing its text, so doing that on one thread costs little.

use std::ops::Range;

use super::cursor::Stop;
use super::ports::Ports;
use super::slips::Slips;
use crate::base::store::{EdgeLog, NewNames, PieceNames, SharedNames, SparseColumn};
use crate::read::input::Piece;

/// The operations. A word of the tape has one of them in its top three bits, and in the rest the number of a name
/// or of an attribute list.
///
/// An *operand* is what stands on one side of an arrow: a list of nodes, or a subgraph.
pub(super) mod op {
    /// A node that starts an operand. Each operand of a statement has edges to the next.
    pub(crate) const NODE: u32 = 0;
    /// A further node of the same operand, after a comma.
    pub(crate) const ALSO: u32 = 1 << 29;
    /// The end of a node or edge statement, with its attribute list.
    pub(crate) const END: u32 = 2 << 29;
    /// The opening brace of a subgraph, with the number of its [name](super::Recording::subgraph_name), or 0 for none.
    /// With the number of a [port](super::Recording::port_name), it is instead the port of the node before it.
    pub(crate) const OPEN: u32 = 3 << 29;
    /// A closing brace, of a subgraph or of the graph.
    pub(crate) const CLOSE: u32 = 4 << 29;
    /// `graph [...]` or `key=value`, with its attribute list.
    pub(crate) const GRAPH_ATTRIBUTES: u32 = 5 << 29;
    /// `node [...]`, with its attribute list.
    pub(crate) const NODE_DEFAULTS: u32 = 6 << 29;
    /// `edge [...]`, with its attribute list.
    pub(crate) const EDGE_DEFAULTS: u32 = 7 << 29;
    /// The bits that hold the operation.
    pub(crate) const MASK: u32 = 7 << 29;
}

/// The statements that start in one range of the text.
#[derive(Default)]
pub(super) struct Tape {
    /// The operations, in the order of the text.
    pub(super) words: Vec<u32>,
    /// The statements that the fast path took, which are not among `words`.
    pub(super) plain: PlainRuns,
    /// From `Detail::Look` on, the names that were written as HTML strings.
    pub(super) html_names: Vec<Vec<u8>>,
    /// Offsets in the text, in the order of the words that have one. Braces always do, an `END` does from
    /// `Detail::Look` on, and a node does at `Detail::Places`.
    pub(super) offsets: Vec<usize>,
    /// The marks that were passed over.
    pub(super) marks: Vec<Range<usize>>,
    pub(super) slips: Slips,
    pub(super) ports: Ports,
    /// What stopped the parser. It is no error if the graph has ended before it, which only the replay can tell.
    pub(super) stop: Option<Box<Stop>>,
    /// See [`Piece::first`].
    pub(super) first: usize,
    /// See [`Piece::next`].
    pub(super) next: Option<(usize, usize)>,
}

/// The statements that the fast path took, each of which is one edge.
///
/// They already have the form that edges have in a drawing, so the replay copies a whole run of them at once.
#[derive(Default)]
pub(super) struct PlainRuns {
    pub(super) edges: EdgeLog,
    /// The attribute list of each edge.
    pub(super) lists: SparseColumn,
    /// From `Detail::Look` on, the offset at which each statement ends.
    pub(super) ends: Vec<usize>,
    /// The end of each run of consecutive statements.
    pub(super) runs: Vec<RunEnd>,
}

/// How much had been recorded when a run of plain statements ended.
#[derive(Clone, Copy, Default)]
pub(super) struct RunEnd {
    /// The number of the tape's words. The run belongs just after those.
    pub(super) tape_words: usize,
    /// The number of words in [`PlainRuns::edges`].
    pub(super) edge_words: usize,
    /// The number of edges there.
    pub(super) edges: usize,
}

/// The names and the lists that the words of a graph's tapes have the numbers of.
pub(super) struct Texts {
    pub(super) names: SharedNames,
    /// The attribute lists, and the names of subgraphs and ports. List 0 is empty.
    pub(super) lists: SharedNames,
}

/// A tape that is being written.
pub(super) struct Recording<'a> {
    pub(super) tape: Tape,
    pub(super) names: PieceNames<'a>,
    pub(super) lists: PieceNames<'a>,
}

/// A tape in which the numbers of new names and lists are still provisional.
pub(super) struct Recorded {
    pub(super) tape: Tape,
    names: NewNames,
    lists: NewNames,
}

impl Texts {
    /// None yet, for a graph that has about this much text.
    pub(super) fn new(expected_bytes: usize) -> Self {
        Self { names: SharedNames::for_input(expected_bytes), lists: SharedNames::for_input(0) }
    }

    /// Starts a tape.
    pub(super) fn record(&self) -> Recording<'_> {
        let mut lists = PieceNames::new(&self.lists);
        lists.intern(b"");
        Recording { tape: Tape::default(), names: PieceNames::new(&self.names), lists }
    }

    /// Adds the names and lists of the next tape, and returns that with its final numbers.
    pub(super) fn absorb(&self, Recorded { mut tape, names, lists }: Recorded) -> Tape {
        let is_first = !self.names.has_begun();
        let names = self.names.absorb(names, &mut []);
        let lists = self.lists.absorb(lists, &mut []);
        if !is_first {
            for word in &mut tape.words {
                let numbers = if matches!(*word & op::MASK, op::NODE | op::ALSO) { &names } else { &lists };
                *word = *word & op::MASK | numbers.of(*word & !op::MASK);
            }
            names.apply(&mut tape.plain.edges.words);
            tape.plain.lists.renumber(|list| lists.of(list));
        }
        tape
    }
}

impl Recording<'_> {
    /// The number of a subgraph's name. It is kept among the lists, behind a `{` so that even an empty name is not list 0.
    pub(super) fn subgraph_name(&mut self, name: &[u8]) -> u32 {
        self.lists.intern(&[b"{", name].concat())
    }

    /// The number of a port's name. It is kept among the lists too, behind a `:`.
    pub(super) fn port_name(&mut self, name: &[u8]) -> u32 {
        self.lists.intern(&[b":", name].concat())
    }

    pub(super) fn finish(mut self) -> Recorded {
        self.names.flush(&mut self.tape.words);
        Recorded { tape: self.tape, names: self.names.finish(), lists: self.lists.finish() }
    }
}

impl Piece for Recorded {
    fn first(&self) -> usize {
        self.tape.first
    }

    fn next(&self) -> Option<(usize, usize)> {
        self.tape.next
    }
}
