//! An optional number for each edge or node, such as its label.
//!
//! Most graphs have no labels or attributes at all, and must not pay for them. So the column stores nothing beyond
//! the last item that was given a number, and reads as 0 from there on.

use std::ops::Range;

/// A number for each item of a sequence, taking no memory while they are all 0.
#[derive(Clone, Debug, Default)]
pub(crate) struct SparseColumn(Vec<u32>);

impl SparseColumn {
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

    /// Replaces each stored number by what `new` makes of it. `new` must leave 0 as it is.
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

    /// The numbers of `items`. Zeros at the end that were never stored are left out.
    #[inline]
    pub(crate) fn slice(&self, items: Range<usize>) -> &[u32] {
        &self.0[items.start.min(self.0.len())..items.end.min(self.0.len())]
    }
}

impl From<Vec<u32>> for SparseColumn {
    fn from(values: Vec<u32>) -> Self {
        Self(values)
    }
}
