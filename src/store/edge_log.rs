//! Edges in the order in which they were read.
//!
//! A reader meets edges in any order, and cannot put them into rows until it has seen them all. The log holds them
//! meanwhile, in a flat list of 32-bit words. Most files list a node's edges together, so the source is stored once
//! for each run of edges from it, and an edge usually takes one word.

use rayon::prelude::*;
use wide::i32x8;

use super::column::SparseColumn;
use crate::memory::prefetch;

/// The bit that marks a word of an [`EdgeLog`] as the source of the targets that follow it.
pub(crate) const SOURCE: u32 = 1 << 31;

/// A list of edges, each of which may have a label.
#[derive(Clone, Debug, Default)]
pub(crate) struct EdgeLog {
    /// Runs of edges: a source with the bit [`SOURCE`] set, and then its targets.
    pub(crate) words: Vec<u32>,
    /// The number of edges.
    pub(crate) len: usize,
    /// The last source word that [`Self::push`] wrote, or 0 if the next edge must start a run.
    last_source: u32,
    /// For each edge, the number of its label plus one, so that 0 means no label.
    pub(crate) labels: SparseColumn,
}

impl EdgeLog {
    #[inline]
    pub(crate) fn push(&mut self, from: u32, to: u32) {
        if self.last_source != from | SOURCE {
            self.last_source = from | SOURCE;
            self.words.push(from | SOURCE);
        }
        self.words.push(to);
        self.len += 1;
    }

    /// Appends whole runs from another log. `edges` says how many edges they hold.
    #[inline]
    pub(crate) fn append(&mut self, words: &[u32], edges: usize) {
        self.words.extend_from_slice(words);
        (self.len, self.last_source) = (self.len + edges, 0);
    }

    /// Replaces each node by its entry in `numbers`, on all threads.
    pub(crate) fn renumber(&mut self, numbers: &[u32]) {
        self.last_source = 0;
        self.words.par_chunks_mut(1 << 16).for_each(|words| {
            for at in 0..words.len() {
                words.get(at + 32).inspect(|&&later| prefetch(numbers, (later & !SOURCE) as usize));
                words[at] = numbers[(words[at] & !SOURCE) as usize] | words[at] & SOURCE;
            }
        });
    }

    /// Gives the last edge the label with this number.
    pub(crate) fn label_last(&mut self, label: u32) {
        self.labels.set(self.len - 1, label + 1);
    }

    /// The words, with each edge's entry in `labels` in place of its target. Sorting them lines the labels up with
    /// the sorted targets.
    pub(super) fn label_words(&self) -> Vec<u32> {
        let mut labels = (0..).map(|index| self.labels.get(index));
        self.words.iter().map(|&word| if word & SOURCE == 0 { labels.next().unwrap_or(0) } else { word }).collect()
    }

    /// The source and the target of each edge.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (u32, u32)> {
        let mut from = 0;
        self.words.iter().filter_map(move |&word| {
            if word & SOURCE != 0 {
                from = word ^ SOURCE;
            }
            (word & SOURCE == 0).then_some((from, word))
        })
    }
}

/// Calls `visit` with the source of each run in a log's words, and with the run: that source's word, and then its targets.
#[inline(always)]
pub(super) fn for_each_run(mut words: &[u32], mut visit: impl FnMut(u32, &[u32])) {
    loop {
        // In a file whose lines are in no order, nearly every run has one edge. Such runs get a loop of their own.
        while let [source, ..SOURCE, next, ..] = *words
            && next & SOURCE != 0
        {
            visit(source ^ SOURCE, &words[..2]);
            words = &words[2..];
        }
        let [source, ref after @ ..] = *words else { return };
        let run;
        (run, words) = words.split_at(1 + targets_at_start(after));
        visit(source ^ SOURCE, run);
    }
}

/// How many of `words` come before the first source. Eight are looked at together.
#[inline(always)]
fn targets_at_start(words: &[u32]) -> usize {
    let (eights, rest) = words.as_chunks::<8>();
    for (index, &eight) in eights.iter().enumerate() {
        // The mask is made of each word's top bit, which is the bit that marks a source.
        let sources = bytemuck::cast::<_, i32x8>(eight).to_bitmask();
        if sources != 0 {
            return 8 * index + sources.trailing_zeros() as usize;
        }
    }
    8 * eights.len() + rest.iter().take_while(|&word| word & SOURCE == 0).count()
}

/// The edges that one thread read. It numbered their nodes by itself, so they may need renumbering.
#[derive(Debug, Default)]
pub(crate) struct Part {
    pub(crate) log: EdgeLog,
    /// The graph's number for each of the log's own; `None` if they are the same.
    pub(crate) numbers: Option<Vec<u32>>,
}

impl From<EdgeLog> for Part {
    fn from(log: EdgeLog) -> Self {
        Self { log, numbers: None }
    }
}

impl Part {
    /// The source and the target of each edge, by the graph's numbers.
    pub(crate) fn edges(&self) -> impl Iterator<Item = (u32, u32)> {
        let node = |own: u32| self.numbers.as_ref().map_or(own, |numbers| numbers[own as usize]);
        self.log.iter().map(move |(from, to)| (node(from), node(to)))
    }

    /// The log, with the graph's numbers in it.
    pub(super) fn renumbered(mut self) -> EdgeLog {
        self.numbers.inspect(|numbers| self.log.renumber(numbers));
        self.log
    }
}
