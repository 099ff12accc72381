//! Compressed sparse rows: the moves of each position, side by side.

use crate::memory::prefetch;

/// The positions that [`Rows::prefetch_options`] takes at once, so that what it fetches fits the fastest cache.
pub(crate) const PREFETCH_BATCH: usize = 12;

/// The moves of position `p` are `first[p]..first[p + 1]`.
#[derive(Debug)]
pub(crate) struct Rows {
    pub(crate) first: Vec<u32>,
    pub(crate) targets: Vec<u32>,
    /// For each move, one more than the number of its label; empty if no move has one.
    pub(crate) labels: Vec<u32>,
}

impl Rows {
    #[inline]
    pub(crate) fn row(&self, position: u32) -> &[u32] {
        &self.targets[self.first[position as usize] as usize..self.first[position as usize + 1] as usize]
    }

    /// Whether following moves will miss the cache: most of a sample of the positions have a move to a distant one.
    pub(crate) fn is_scattered(&self) -> bool {
        const FAR: u32 = 1 << 14;
        let count = self.first.len() as u32 - 1;
        let is_far = |&from: &u32| self.row(from).iter().take(4).any(|to| to.abs_diff(from) > FAR);
        count > 4 * FAR && (0..count).step_by(count as usize / 64).filter(is_far).count() > 32
    }

    /// The greatest number of moves from one position.
    pub(crate) fn longest(&self) -> u32 {
        self.first.array_windows().map(|[start, end]| end - start).max().unwrap_or(0)
    }

    #[inline(always)]
    pub(crate) fn prefetch_row(&self, position: u32) {
        prefetch(&self.targets, self.first[position as usize] as usize);
        prefetch(&self.targets, (self.first[position as usize + 1] as usize).wrapping_sub(1));
    }

    /// Fetches the rows of `positions`, and what `table` holds for them and for their first options.
    ///
    /// Each step needs the one before it, and is taken for the whole batch, since only then do the waits overlap.
    #[inline(always)]
    pub(crate) fn prefetch_options<T>(&self, positions: &[u32], table: &[T]) {
        for &position in positions {
            prefetch(&self.first, position as usize);
            prefetch(table, position as usize);
        }
        positions.iter().for_each(|&position| self.prefetch_row(position));
        for &position in positions {
            self.row(position).iter().take(32).for_each(|&to| prefetch(table, to as usize));
        }
    }
}
