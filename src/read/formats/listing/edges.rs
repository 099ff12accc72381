//! Adds edges to a listing.
//!
//! Looking up an identifier is mostly waiting for memory. So edges that come by their identifiers wait until there are
//! enough to look up together, and the waits overlap. Most edges of a piece of a text wait until its end, and are then
//! looked up among the nodes of the text before it.

use super::{Arrows, Edge, Listing, Node};
use crate::base::store::{MISSING, Mention, SOURCE};
use crate::read::game::{Ways, undirected};

/// The most identifiers that wait.
const MOST_WAITING: usize = 1 << 17;
/// In the moves of a piece, this bit marks a number that is one of the earlier listing, and not of the piece's own.
pub(super) const EARLIER: u32 = 1 << 30;

/// The edges whose ends have not been looked up yet.
#[derive(Default)]
pub(super) struct Waiting {
    edges: usize,
    /// The identifiers, end to end.
    text: Vec<u8>,
    /// Where each is in `text`. A tail that repeats the one before is left out.
    mentions: Vec<Mention>,
    /// The [rank](super::NodeStatus::rank) of each mention.
    ranks: Vec<usize>,
    tail: Mention,
    /// Scratch space for the numbers of the mentions.
    words: Vec<u32>,
}

impl Waiting {
    fn push(&mut self, id: &[u8], tag: u32, rank: usize) -> Mention {
        let mention = Mention { start: self.text.len(), len: id.len() as u32, tag };
        self.text.extend_from_slice(id);
        self.mentions.push(mention);
        self.ranks.push(rank);
        mention
    }
}

impl Listing {
    /// Adds the moves that an edge stands for.
    pub(in crate::read) fn add_edge(&mut self, tail: Node, head: Node, edge: Edge<'_>) {
        self.flush();
        for (node, rank) in [(tail.0 as usize, 2 * edge.offset), (head.0 as usize, 2 * edge.offset + 1)] {
            self.statuses[node].rank = rank.min(self.statuses[node].rank);
            self.with_edges.insert(node);
        }
        let drawn = edge.arrows.heads();
        if edge.arrows == Arrows::Undirected {
            if self.conventions.direction_is_open() && self.fault.is_none() {
                self.refuse(undirected(edge.offset..edge.offset + 1, "this edge"));
            }
        } else if drawn == Ways::NEITHER {
            self.lines.add(edge.offset);
            self.lines.are_undirected |= edge.arrows == Arrows::Line;
        }
        let label = self.record(edge);
        for (from, to) in self.conventions.ways(drawn).moves(tail, head) {
            self.moves.push(from.0, to.0);
            if let Some(label) = label {
                self.moves.label_last(label);
            }
            if let Some(offsets) = &mut self.offsets {
                offsets.push(edge.offset);
            }
        }
    }

    /// Like [`Self::add_edge`], by the identifiers of the ends. Edges must come in the order of the text.
    ///
    /// [`Self::find`] may not know the ends until the next call of [`Self::flush`], or of another method that changes nodes.
    pub(in crate::read) fn add_edge_between(&mut self, tail: &[u8], head: &[u8], edge: Edge<'_>) {
        if edge.arrows != Arrows::FORWARD || self.conventions.ways(Ways::FORWARD) != Ways::FORWARD {
            let tail = self.node(&String::from_utf8_lossy(tail));
            let head = self.node(&String::from_utf8_lossy(head));
            return self.add_edge(tail, head, edge);
        }
        if let Some(record) = self.record(edge) {
            self.moves.labels.set(self.moves.len + self.waiting.edges, record + 1);
        }
        if let Some(offsets) = &mut self.offsets {
            offsets.push(edge.offset);
        }
        let waiting = &mut self.waiting;
        if waiting.edges == 0 || waiting.text[waiting.tail.start..][..waiting.tail.len as usize] != *tail {
            waiting.tail = waiting.push(tail, SOURCE, 2 * edge.offset);
        }
        waiting.push(head, 0, 2 * edge.offset + 1);
        waiting.edges += 1;
        if waiting.mentions.len() >= MOST_WAITING {
            self.flush();
        }
    }

    /// The number of the edge's label and attributes, if it has any that are kept.
    fn record(&mut self, edge: Edge<'_>) -> Option<u32> {
        match (if self.drops_move_labels { &[] } else { edge.label.as_bytes() }, edge.attributes) {
            ([], []) => None,
            (label, []) => Some(self.move_labels.intern(label)),
            (label, list) => Some(self.move_labels.intern(&[label, list].concat())),
        }
    }

    /// Adds the edges that wait.
    pub(in crate::read) fn flush(&mut self) {
        if self.waiting.edges > 0 {
            self.waiting.words.resize(self.waiting.mentions.len(), MISSING);
            self.add_waiting();
        }
    }

    /// Finds those ends of a piece's waiting edges that the `earlier` text has mentioned, so that they are not added again.
    pub(super) fn find_waiting_in(&mut self, earlier: &Self) {
        let Waiting { text, mentions, ranks, words, .. } = &mut self.waiting;
        words.resize(mentions.len(), 0);
        earlier.ids.find_batch(text, mentions, words);
        for (word, &rank) in words.iter_mut().zip(&*ranks).filter(|(word, _)| **word != MISSING) {
            let node = (*word & !SOURCE) as usize;
            let is_mentioned = earlier.with_edges[node] || earlier.statuses[node].rank < rank;
            *word = if is_mentioned { *word | EARLIER } else { MISSING };
        }
    }

    /// Like [`Self::flush`], after [`Self::find_waiting_in`].
    pub(super) fn finish_piece(&mut self) {
        self.add_waiting();
        self.waiting = Waiting::default();
    }

    /// Adds the edges that wait, and gives their ends the numbers that are still missing.
    fn add_waiting(&mut self) {
        let Waiting { text, mentions, words, .. } = &mut self.waiting;
        let mut is_missing = words.iter().map(|&word| word == MISSING);
        mentions.retain(|_| is_missing.next() == Some(true));
        let mut own_words = vec![0; mentions.len()];
        self.ids.intern_batch(text, mentions, &mut own_words);
        self.admit_new_nodes();
        let Waiting { edges, text, mentions, ranks, words, .. } = &mut self.waiting;
        let missing = words.iter_mut().zip(ranks.drain(..)).filter(|(word, _)| **word == MISSING);
        for ((word, rank), own) in missing.zip(own_words) {
            *word = own;
            let node = (own & !SOURCE) as usize;
            if !self.with_edges.put(node) {
                self.statuses[node].rank = rank.min(self.statuses[node].rank);
            }
        }
        self.moves.append(words, std::mem::take(edges));
        words.clear();
        text.clear();
        mentions.clear();
    }
}
