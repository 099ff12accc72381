//! Edges in the order in which they were read.
//!
//! A reader meets edges in any order, and cannot put them into rows until it has seen them all. The log holds them
//! meanwhile, in a flat list of 32-bit words. Most files list a node's edges together, so the source is stored once
//! for each run of edges from it, and an edge usually takes one word.

use rayon::prelude::*;
use wide::i32x8;

use super::column::SparseColumn;
use crate::base::memory::prefetch;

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

    /// Appends all the edges of a `later` log, with their labels. `renumber` gives the word here for each of its words.
    pub(crate) fn absorb(&mut self, later: &Self, renumber: impl FnMut(u32) -> u32) {
        self.labels.append(self.len, later.labels.slice(0..later.len));
        self.words.extend(later.words.iter().copied().map(renumber));
        self.len += later.len;
        self.last_source = 0;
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
///
/// The sources among 64 words are found at once. So finding one run does not wait for the run before it, and the processor
/// need not guess how long a run is.
#[inline(always)]
pub(super) fn for_each_run(words: &[u32], mut visit: impl FnMut(u32, &[u32])) {
    /// The sources among the 64 words after a source, if every run there has one edge.
    const ALTERNATING: u64 = 0xaaaa_aaaa_aaaa_aaaa;
    // The next run starts at `start`, and has no other source before `searched`.
    let mut start = 0;
    let mut searched = 1;
    while start < words.len() {
        let mut sources = sources_among(&words[searched..]);
        if sources == ALTERNATING && searched == start + 1 {
            // In a file whose lines are in no order nearly every run has one edge, so those get a loop of their own.
            for pair in words[start..start + 64].as_chunks::<2>().0 {
                visit(pair[0] ^ SOURCE, pair);
            }
            (start, searched) = (start + 64, searched + 64);
            continue;
        }
        let is_long = sources == 0;
        while sources != 0 {
            let run = &words[start..searched + sources.trailing_zeros() as usize];
            visit(run[0] ^ SOURCE, run);
            (start, sources) = (start + run.len(), sources & (sources - 1));
        }
        searched = if is_long { searched + 64 } else { start + 1 };
    }
}

/// A bit for each of the first 64 of `words` that is a source. If there are fewer, their end counts as one.
#[inline(always)]
fn sources_among(words: &[u32]) -> u64 {
    // Each mask is made of the words' top bits, and the top bit is the one that marks a source.
    let bits = |eight: &[u32; 8]| u64::from(bytemuck::cast::<_, i32x8>(*eight).to_bitmask());
    match words.first_chunk::<64>() {
        Some(words) => words.as_chunks().0.iter().rev().fold(0, |all, eight| all << 8 | bits(eight)),
        None => words.iter().rev().fold(1, |all, &word| all << 1 | u64::from(word & SOURCE != 0)),
    }
}
