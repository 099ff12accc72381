//! Finds and drops the moves that a position has more than once.

use std::ops::Range;

use fixedbitset::FixedBitSet;
use rayon::prelude::*;

use super::{PARALLEL_MOVES, Rows};

impl Rows {
    /// Keeps the first of equal moves, with the first label that any of them has. Splits keep their repeats.
    pub(crate) fn drop_repeats(&mut self, splits: &FixedBitSet) {
        let positions = self.first.len() - 1;
        if self.repeating().is_empty() {
            return;
        }
        let (mut seen, mut kept, mut start) = (RowTable::default(), 0, 0);
        for position in 0..positions {
            let (row_start, end) = (kept, self.first[position + 1] as usize);
            seen.make_room(end - start);
            for slot in start..end {
                self.targets[kept] = self.targets[slot];
                let earlier = seen.earlier_slot(&self.targets, row_start, kept);
                let home = earlier.filter(|_| !splits.contains(position)).unwrap_or(kept);
                if !self.labels.is_empty() && (home == kept || self.labels[home] == 0) {
                    self.labels[home] = self.labels[slot];
                }
                kept += usize::from(home == kept);
            }
            (start, self.first[position + 1]) = (end, kept as u32);
        }
        self.targets.truncate(kept);
        self.labels.truncate(kept);
    }

    /// The positions that have some move more than once, in order.
    pub(crate) fn repeating(&self) -> Vec<u32> {
        let positions = self.first.len() as u32 - 1;
        if self.targets.len() < PARALLEL_MOVES {
            return self.repeating_among(0..positions);
        }
        let share = positions.div_ceil(8 * rayon::current_num_threads() as u32);
        let shares = (0..positions.div_ceil(share)).into_par_iter();
        shares.flat_map_iter(|i| self.repeating_among(i * share..positions.min((i + 1) * share))).collect()
    }

    fn repeating_among(&self, positions: Range<u32>) -> Vec<u32> {
        let (mut seen, mut found, targets) = (RowTable::default(), Vec::new(), &self.targets[..]);
        // The last position to move to each, where the graph is small enough for that to fit the cache.
        let mut movers = (self.first.len() <= 1 << 16).then(|| vec![u32::MAX; self.first.len()]);
        for (&[start, end], position) in self.first[positions.start as usize..].array_windows().zip(positions) {
            let (start, end) = (start as usize, end as usize);
            let has_repeats = if let Some(movers) = movers.as_deref_mut() {
                let mut moves_again = |to: u32| std::mem::replace(&mut movers[to as usize], position) == position;
                targets[start..end].iter().fold(false, |found, &to| found | moves_again(to))
            } else if is_monotonic(&targets[start..end]) {
                false
            } else {
                seen.make_room(end - start);
                (start..end).any(|slot| seen.earlier_slot(targets, start, slot).is_some())
            };
            if has_repeats {
                found.push(position);
            }
        }
        found
    }
}

/// Generated games often list their options in order, which rules out repeats at little cost.
#[inline(always)]
fn is_monotonic(row: &[u32]) -> bool {
    row.is_sorted_by(|a, b| a > b) || row.is_sorted_by(|a, b| a < b)
}

/// A hash table of the targets of one row. It holds one more than their slots, so those of earlier rows lapse unerased.
#[derive(Default)]
struct RowTable(Vec<u32>);

impl RowTable {
    /// While it fits the cache, the table is kept nearly empty, since a collision costs a mispredicted branch.
    #[inline(always)]
    fn make_room(&mut self, targets: usize) {
        let needed = (64 * targets).min(1 << 13).max(2 * targets);
        if self.0.len() < needed {
            self.0 = vec![0; needed.next_power_of_two()];
        }
    }

    /// Where the row from `row_start` already has the target in `slot`. If nowhere, the slot is recorded.
    #[inline(always)]
    fn earlier_slot(&mut self, targets: &[u32], row_start: usize, slot: usize) -> Option<usize> {
        let (target, mask) = (targets[slot], self.0.len() - 1);
        let mut index = (u64::from(target).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as usize & mask;
        while self.0[index] as usize > row_start {
            let earlier = self.0[index] as usize - 1;
            if targets[earlier] == target {
                return Some(earlier);
            }
            index = (index + 1) & mask;
        }
        self.0[index] = slot as u32 + 1;
        None
    }
}
