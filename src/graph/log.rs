//! Moves in the order in which they were read.

use std::ops::Range;

use rayon::prelude::*;

use crate::memory::prefetch;

/// Marks a word of a [`MoveLog`] as the source of the targets that follow it.
pub(crate) const SOURCE: u32 = 1 << 31;

/// A number for each item of a sequence, taking no memory while they are all 0.
#[derive(Clone, Debug, Default)]
pub(crate) struct Column(Vec<u32>);

impl Column {
    #[inline]
    pub(crate) fn get(&self, index: usize) -> u32 {
        self.0.get(index).copied().unwrap_or(0)
    }

    #[inline]
    pub(crate) fn set(&mut self, index: usize, value: u32) {
        if let Some(slot) = self.0.get_mut(index) {
            *slot = value;
        } else if value != 0 {
            self.0.resize(index, 0);
            self.0.push(value);
        }
    }

    /// Whether no item was ever given a number.
    pub(crate) fn is_blank(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn renumber(&mut self, new: impl Fn(u32) -> u32) {
        self.0.iter_mut().for_each(|value| *value = new(*value));
    }

    /// Gives `values` to the items from `start` on, which have none yet.
    #[inline]
    pub(crate) fn append(&mut self, start: usize, values: &[u32]) {
        debug_assert!(self.0.len() <= start);
        if values.iter().any(|&value| value != 0) {
            self.0.resize(start, 0);
            self.0.extend_from_slice(values);
        }
    }

    /// Gives `value` to `items`, from the first of which on no item has a number yet.
    #[inline]
    pub(crate) fn fill(&mut self, items: Range<usize>, value: u32) {
        debug_assert!(self.0.len() <= items.start);
        if value != 0 {
            self.0.resize(items.start, 0);
            self.0.resize(items.end, value);
        }
    }

    /// The numbers of `items`, perhaps without some zeros at the end.
    #[inline]
    pub(crate) fn stretch(&self, items: Range<usize>) -> &[u32] {
        &self.0[items.start.min(self.0.len())..items.end.min(self.0.len())]
    }
}

impl From<Vec<u32>> for Column {
    fn from(values: Vec<u32>) -> Self {
        Self(values)
    }
}

/// Most files list a position's moves together, so a source is stored once for each run of its moves.
#[derive(Clone, Debug, Default)]
pub(crate) struct MoveLog {
    pub(crate) words: Vec<u32>,
    pub(crate) len: usize,
    /// The word of the last source that `push` wrote.
    last_source: u32,
    /// For each move, one more than the number of its label.
    pub(crate) labels: Column,
}

impl MoveLog {
    #[inline]
    pub(crate) fn push(&mut self, from: u32, to: u32) {
        if self.last_source != from | SOURCE {
            self.last_source = from | SOURCE;
            self.words.push(from | SOURCE);
        }
        self.words.push(to);
        self.len += 1;
    }

    /// Adds the `moves` that `words` hold. The first word is a source.
    #[inline]
    pub(crate) fn append(&mut self, words: &[u32], moves: usize) {
        self.words.extend_from_slice(words);
        (self.len, self.last_source) = (self.len + moves, 0);
    }

    /// Replaces each position by its entry in `numbers`, on all threads.
    pub(crate) fn renumber(&mut self, numbers: &[u32]) {
        self.last_source = 0;
        self.words.par_chunks_mut(1 << 16).for_each(|words| {
            for at in 0..words.len() {
                words.get(at + 32).inspect(|&&later| prefetch(numbers, (later & !SOURCE) as usize));
                words[at] = numbers[(words[at] & !SOURCE) as usize] | words[at] & SOURCE;
            }
        });
    }

    /// Gives the last move the label with this number.
    pub(crate) fn label_last(&mut self, label: u32) {
        self.labels.set(self.len - 1, label + 1);
    }

    /// The words, with each move's entry in `labels` in place of its target.
    pub(super) fn label_words(&self) -> Vec<u32> {
        let mut labels = (0..).map(|index| self.labels.get(index));
        self.words.iter().map(|&word| if word & SOURCE == 0 { labels.next().unwrap_or(0) } else { word }).collect()
    }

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

/// Each source in a log's words, with the targets that follow it.
#[inline(always)]
pub(super) fn runs(mut words: &[u32]) -> impl Iterator<Item = (u32, &[u32])> {
    std::iter::from_fn(move || {
        let from = words.split_off_first()? ^ SOURCE;
        Some((from, words.split_off(..words.iter().take_while(|&word| word & SOURCE == 0).count())?))
    })
}
