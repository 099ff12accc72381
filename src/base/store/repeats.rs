//! Finds and drops the edges that a node has more than once.
//!
//! Few graphs have any, so the rows are first only checked, on all threads, and are rewritten only if a repeat is
//! found. Both steps take expected linear time.

use std::ops::Range;

use fixedbitset::FixedBitSet;
use rayon::prelude::*;

use super::PARALLEL_EDGES;
use super::rows::Rows;

impl Rows {
    /// Keeps the first of equal edges, with the first label that any of them has. Nodes in `exempt` keep their repeats.
    pub(crate) fn drop_repeats(&mut self, exempt: &FixedBitSet) {
        let nodes = self.first.len() - 1;
        if self.repeating().is_empty() {
            return;
        }
        let mut seen = RepeatFinder::default();
        let mut kept = 0;
        let mut start = 0;
        for node in 0..nodes {
            let row_start = kept;
            let end = self.first[node + 1] as usize;
            seen.make_room(end - start);
            for slot in start..end {
                self.targets[kept] = self.targets[slot];
                let earlier = seen.earlier_slot(&self.targets, row_start, kept);
                // The edge ends up in the slot of its earlier twin, or else stays in the next free one.
                let home = earlier.filter(|_| !exempt.contains(node)).unwrap_or(kept);
                if !self.labels.is_empty() && (home == kept || self.labels[home] == 0) {
                    self.labels[home] = self.labels[slot];
                }
                kept += usize::from(home == kept);
            }
            (start, self.first[node + 1]) = (end, kept as u32);
        }
        self.targets.truncate(kept);
        self.labels.truncate(kept);
    }

    /// The nodes that have some edge more than once, in order.
    pub(crate) fn repeating(&self) -> Vec<u32> {
        let nodes = self.first.len() as u32 - 1;
        if self.targets.len() < PARALLEL_EDGES {
            return self.repeating_among(0..nodes);
        }
        let share = nodes.div_ceil(8 * rayon::current_num_threads() as u32);
        let shares = (0..nodes.div_ceil(share)).into_par_iter();
        shares.flat_map_iter(|i| self.repeating_among(i * share..nodes.min((i + 1) * share))).collect()
    }

    fn repeating_among(&self, nodes: Range<u32>) -> Vec<u32> {
        let mut seen = RepeatFinder::default();
        let mut found = Vec::new();
        let targets = &self.targets[..];
        // For each target, by the low bits of its number, the low bits of the last source that had an edge to it. The table
        // fits the cache and is faster than hashing. It misses no repeat, and only a row that it suspects is searched.
        let mut last_sources = vec![u16::MAX; self.first.len().next_power_of_two().min(1 << 16)];
        let mask = last_sources.len() - 1;
        let last_sources = &mut last_sources[..=mask];
        for (&[start, end], node) in self.first[nodes.start as usize..].array_windows().zip(nodes) {
            let start = start as usize;
            let end = end as usize;
            let mut is_suspect =
                |to: u32| std::mem::replace(&mut last_sources[to as usize & mask], node as u16) == node as u16;
            if targets[start..end].iter().fold(false, |found, &to| found | is_suspect(to)) {
                seen.make_room(end - start);
                found
                    .extend((start..end).any(|slot| seen.earlier_slot(targets, start, slot).is_some()).then_some(node));
            }
        }
        found
    }
}

/// Finds repeated targets within one row, by a hash table with linear probing.
///
/// Each bucket stores an index into the array of targets, plus one so that 0 means empty. An index from before the
/// current row also counts as empty, so the table never needs clearing between rows.
#[derive(Default)]
struct RepeatFinder(Vec<u32>);

impl RepeatFinder {
    /// Makes the table large enough for a row with this many targets.
    ///
    /// A collision costs a mispredicted branch, so a table that is small enough for the cache is kept nearly empty.
    #[inline(always)]
    fn make_room(&mut self, targets: usize) {
        let needed = (64 * targets).min(1 << 13).max(2 * targets);
        if self.0.len() < needed {
            self.0 = vec![0; needed.next_power_of_two()];
        }
    }

    /// The earlier index at which the row that begins at `row_start` has the same target as at `slot`.
    /// If there is none, `slot` is recorded for the later targets of the row.
    #[inline(always)]
    fn earlier_slot(&mut self, targets: &[u32], row_start: usize, slot: usize) -> Option<usize> {
        let target = targets[slot];
        let mask = self.0.len() - 1;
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
