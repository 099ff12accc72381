//! Sorts logged moves by source into compressed sparse rows, and drops repeats.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use fixedbitset::FixedBitSet;
use rayon::prelude::*;

use super::log::SOURCE;
use super::{MoveLog, PARALLEL_MOVES};
use crate::memory::prefetch;

/// Moves whose positions are numbered locally.
#[derive(Debug, Default)]
pub(crate) struct Part {
    pub(crate) log: MoveLog,
    /// The position that each local number stands for; `None` if they are the same.
    pub(crate) numbers: Option<Vec<u32>>,
    /// Whether the log is still needed once it is sorted; otherwise sorting empties it.
    pub(crate) is_kept: bool,
}

impl From<MoveLog> for Part {
    fn from(log: MoveLog) -> Self {
        Self { log, ..Self::default() }
    }
}

impl Part {
    #[inline]
    pub(crate) fn position(&self, local: u32) -> u32 {
        self.numbers.as_ref().map_or(local, |numbers| numbers[local as usize])
    }

    pub(crate) fn moves(&self) -> impl Iterator<Item = (u32, u32)> {
        self.log.iter().map(|(from, to)| (self.position(from), self.position(to)))
    }

    fn degrees(&self, positions: usize) -> Vec<u32> {
        let mut degrees = vec![0u32; self.numbers.as_ref().map_or(positions, Vec::len)];
        for (from, run) in self.log.runs() {
            degrees[from as usize] += run.len() as u32;
        }
        degrees
    }

    /// Gives the targets, but not the sources, their final numbers. Any thread can help with that, unlike the scatter.
    fn renumber_targets(&mut self) {
        let Some(numbers) = &self.numbers else { return };
        self.log.words.par_chunks_mut(1 << 16).for_each(|words| {
            for at in 0..words.len() {
                words.get(at + 32).inspect(|&&later| prefetch(numbers, (later & !SOURCE) as usize));
                words[at] = numbers.get(words[at] as usize).copied().unwrap_or(words[at]);
            }
        });
    }

    /// Writes each move before its source's cursor. No two parts have overlapping cursors.
    ///
    /// It goes backwards so that the log can shrink while the rows fill, which lowers the peak if sources come in order.
    fn scatter(&mut self, mut cursors: Vec<u32>, targets: &[AtomicU32], labels: &[AtomicU32]) {
        const AHEAD: usize = 48;
        const BLOCK: usize = 1 << 20;
        let (mut end, mut index) = (self.log.words.len(), self.log.len);
        while end > 0 {
            let (words, block_start) = (&self.log.words[..], end.saturating_sub(BLOCK));
            while let Some(start) =
                words[..end].iter().rposition(|word| word & SOURCE != 0).filter(|_| end > block_start)
            {
                let (from, run) = ((words[start] ^ SOURCE) as usize, &words[start + 1..end]);
                // A source may be anywhere in memory, so the cursors and rows of those to come are fetched early.
                if start >= 2 * AHEAD && run.len() < AHEAD {
                    let sources = |back: usize| {
                        words[start - back..end - back].iter().filter_map(|word| word.checked_sub(SOURCE))
                    };
                    sources(2 * AHEAD).for_each(|later| prefetch(&cursors, later as usize));
                    sources(AHEAD)
                        .for_each(|soon| prefetch(targets, (cursors[soon as usize] as usize).wrapping_sub(1)));
                }
                let slots = cursors[from] as usize - run.len()..cursors[from] as usize;
                (cursors[from], end, index) = (slots.start as u32, start, index - run.len());
                targets[slots.clone()].iter().zip(run).for_each(|(target, &to)| target.store(to, Relaxed));
                if let Some(labels) = labels.get(slots) {
                    labels
                        .iter()
                        .zip(index..)
                        .for_each(|(label, index)| label.store(self.log.labels.get(index), Relaxed));
                }
            }
            if !self.is_kept {
                self.log.words.truncate(end);
                self.log.words.shrink_to_fit();
            }
        }
    }
}

/// The moves of position `p` are `first[p]..first[p + 1]`.
#[derive(Debug)]
pub(crate) struct Rows {
    pub(crate) first: Vec<u32>,
    pub(crate) targets: Vec<u32>,
    /// As in [`MoveLog::labels`]; empty if no move has one.
    pub(crate) labels: Vec<u32>,
}

impl Rows {
    /// Keeps each position's moves in the order of the parts, repeats included.
    pub(crate) fn sort(positions: usize, parts: &mut [Part]) -> Self {
        let moves = parts.iter().map(|part| part.log.len).sum();
        let mut cursors: Vec<Vec<u32>> = match &*parts {
            [part] => vec![part.degrees(positions)],
            _ => parts.par_iter().map(|part| part.degrees(positions)).collect(),
        };
        // Each degree becomes the end of its part's moves within the row, and `first[p + 1]` the row's length.
        let mut first = vec![0u32; positions + 1];
        for (part, degrees) in parts.iter().zip(&mut cursors) {
            for (local, degree) in (0..).zip(degrees) {
                let before = &mut first[part.position(local) as usize + 1];
                *before += *degree;
                *degree = *before;
            }
        }
        let mut total = 0;
        for end in &mut first {
            total += *end;
            *end = total;
        }
        parts.iter_mut().for_each(Part::renumber_targets);
        let has_labels = parts.iter().any(|part| !part.log.labels.is_blank());
        let targets: Vec<AtomicU32> = bytemuck::zeroed_vec(moves);
        let labels: Vec<AtomicU32> = bytemuck::zeroed_vec(if has_labels { moves } else { 0 });
        let scatter = |(part, mut cursors): (&mut Part, Vec<u32>)| {
            (0..).zip(&mut cursors).for_each(|(local, cursor)| *cursor += first[part.position(local) as usize]);
            part.scatter(cursors, &targets, &labels);
        };
        match parts {
            [_] => parts.iter_mut().zip(cursors).for_each(scatter),
            _ => parts.par_iter_mut().zip(cursors).for_each(scatter),
        }
        let plain = |cells: Vec<AtomicU32>| cells.into_iter().map(AtomicU32::into_inner).collect();
        Self { first, targets: plain(targets), labels: plain(labels) }
    }

    #[inline]
    pub(crate) fn row(&self, position: u32) -> &[u32] {
        &self.targets[self.first[position as usize] as usize..self.first[position as usize + 1] as usize]
    }

    /// Each row stamps its targets in a table that is small enough to stay in the cache.
    /// Two targets may share a slot, so a second stamp is only a reason to look closely.
    fn has_repeats(&self, mut positions: std::ops::Range<u32>) -> bool {
        let (mut stamps, mut sorted) = (vec![u32::MAX; self.first.len().next_power_of_two().min(1 << 14)], Vec::new());
        let mask = stamps.len() - 1;
        positions.any(|position| {
            let mut restamps = |to: u32| std::mem::replace(&mut stamps[to as usize & mask], position) == position;
            self.row(position).iter().fold(false, |may_repeat, &to| may_repeat | restamps(to)) && {
                self.row(position).clone_into(&mut sorted);
                sorted.sort_unstable();
                sorted.windows(2).any(|pair| pair[0] == pair[1])
            }
        })
    }

    /// Keeps the first of equal moves, with the first label that any of them has. Splits keep their repeats.
    pub(crate) fn drop_repeats(&mut self, splits: &FixedBitSet) {
        let positions = self.first.len() as u32 - 1;
        let has_repeats = if self.targets.len() < PARALLEL_MOVES {
            self.has_repeats(0..positions)
        } else {
            let share = positions.div_ceil(2 * rayon::current_num_threads() as u32);
            (0..positions.div_ceil(share))
                .into_par_iter()
                .any(|i| self.has_repeats(i * share..positions.min((i + 1) * share)))
        };
        if !has_repeats {
            return;
        }
        // One more than the slot in which each target was last kept.
        let mut kept_at = vec![0u32; positions as usize];
        let (mut kept, mut start) = (0, 0);
        for position in 0..positions as usize {
            let (row_start, end) = (kept, self.first[position + 1] as usize);
            for slot in start..end {
                let to = self.targets[slot];
                let earlier = kept_at[to as usize] as usize;
                let home = if earlier > row_start && !splits.contains(position) { earlier - 1 } else { kept };
                if !self.labels.is_empty() && (home == kept || self.labels[home] == 0) {
                    self.labels[home] = self.labels[slot];
                }
                if home == kept {
                    self.targets[kept] = to;
                    kept += 1;
                    kept_at[to as usize] = kept as u32;
                }
            }
            (start, self.first[position + 1]) = (end, kept as u32);
        }
        self.targets.truncate(kept);
        self.labels.truncate(kept);
    }
}
