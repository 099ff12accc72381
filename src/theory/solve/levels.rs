//! Computes the Grundy value of every position that cannot reach a cycle.
//!
//! A position's value depends only on its options, and those lie on lower levels. So the levels are taken from the bottom
//! up, and the positions within one level can be labelled at the same time. A level with many moves is shared among
//! rayon's threads. Small levels stay on one thread, where they cost less than handing them out would.
//!
//! Any layers of an [`Order`] will do as the levels here, since all that matters is that every move leads to a lower one.

use std::ops::Range;
use std::sync::atomic::{AtomicU8, AtomicU32, Ordering::Relaxed};

use bytemuck::Zeroable;
use rayon::prelude::*;

use super::{INFINITE, ends};
use crate::base::store::PARALLEL_EDGES;
use crate::theory::graph::{GameGraph, Order, Position};
use crate::theory::value::MexSet;

/// How many positions of a level are sampled to estimate its number of moves. A smaller level is never shared out.
const SAMPLE: usize = 16;

/// A cell of the table of values, which several threads fill at once.
///
/// Relaxed access is enough: a level reads only the cells of lower levels, and rayon waits for each level to finish
/// before the next begins.
pub(super) trait Slot: Zeroable + Sync {
    fn get(&self) -> u32;
    fn set(&self, value: u32);
}

impl Slot for AtomicU8 {
    #[inline(always)]
    fn get(&self) -> u32 {
        self.load(Relaxed).into()
    }

    #[inline(always)]
    fn set(&self, value: u32) {
        self.store(value as u8, Relaxed);
    }
}

impl Slot for AtomicU32 {
    #[inline(always)]
    fn get(&self) -> u32 {
        self.load(Relaxed)
    }

    #[inline(always)]
    fn set(&self, value: u32) {
        self.store(value, Relaxed);
    }
}

/// The value of each position: the mex of its options' values, or at a split the XOR of its parts' values.
///
/// Misère play changes only the values of the ends. A position that can reach a cycle gets [`INFINITE`].
/// This takes time linear in the moves (Sprague, 1935; Grundy, 1939).
pub(super) fn mex_values(graph: &GameGraph, order: &Order, misere: bool, use_threads: bool) -> Vec<u32> {
    // A mex is at most the number of options, and the XOR of bytes is a byte. So if no position has more than 255
    // options and no heap more counters, every value fits in a byte, and four times as much of the table stays in the cache.
    let fits_bytes = || graph.rows().longest() <= u8::MAX.into() && graph.largest_heap() <= Some(u8::MAX.into());
    let mut values: Vec<u32> = if graph.rows().is_scattered() && fits_bytes() {
        let bytes = label_levels::<AtomicU8>(graph, order, misere, use_threads);
        bytes.into_iter().map(|slot| slot.into_inner().into()).collect()
    } else {
        label_levels::<AtomicU32>(graph, order, misere, use_threads).into_iter().map(AtomicU32::into_inner).collect()
    };
    if order.has_cycle() {
        for position in graph.positions().filter(|&position| order.is_endless(position)) {
            values[position.index()] = INFINITE;
        }
    }
    values
}

/// Fills a table with the values of the ordered positions, from the lowest level up.
fn label_levels<S: Slot>(graph: &GameGraph, order: &Order, misere: bool, use_threads: bool) -> Vec<S> {
    let values: Vec<S> = bytemuck::zeroed_vec(graph.position_count());
    by_levels(graph, order, use_threads, |set: &mut MexSet, position| {
        let options = graph.rows().row(position.0).iter().map(|&to| values[to as usize].get());
        values[position.index()].set(match options.len() {
            _ if graph.is_split(position) => options.fold(0, |sum, part| sum ^ part),
            0 => ends::value(graph.ending(position), misere),
            _ => set.mex(options),
        });
    });
    values
}

/// Calls `label` for each ordered position, after it has been called for all the position's options.
///
/// Each thread has scratch space of its own, which `label` is given too.
#[inline]
pub(super) fn by_levels<Scratch: Default + Send>(
    graph: &GameGraph,
    order: &Order,
    use_threads: bool,
    label: impl Fn(&mut Scratch, Position) + Sync,
) {
    let rows = graph.rows();
    let is_scattered = rows.is_scattered();
    let label_range = |scratch: &mut Scratch, range: Range<usize>| {
        for at in range {
            if is_scattered {
                rows.prefetch_ahead(&order.sorted[at..]);
            }
            label(scratch, Position(order.sorted[at]));
        }
    };
    // Small levels are put off until the next large one, and then labelled in one call.
    let mut scratch = Scratch::default();
    let mut labelled = 0;
    let mut end = 0;
    if use_threads && graph.move_count() >= PARALLEL_EDGES && order.widest >= SAMPLE {
        // The loop runs on a thread of the pool. From outside it, each level would wake a worker and put the caller to sleep.
        rayon::scope(|_| {
            for level in order.layers() {
                end += level.len();
                if let Some(share) = positions_per_task(graph, level) {
                    let start = end - level.len();
                    label_range(&mut scratch, labelled..start);
                    let tasks = (start..end).into_par_iter().step_by(share).map(|first| first..end.min(first + share));
                    tasks.for_each_init(Scratch::default, label_range);
                    labelled = end;
                }
            }
        });
    }
    label_range(&mut scratch, labelled..order.sorted.len());
}

/// How many positions of `level` each task should label, or `None` if the level has too few moves to pay for threads.
#[inline]
fn positions_per_task(graph: &GameGraph, level: &[u32]) -> Option<usize> {
    /// About how many moves one task looks at.
    const TASK_MOVES: usize = 4_000;
    if level.len() < SAMPLE {
        return None;
    }
    let sample = level.iter().step_by(level.len() / SAMPLE).take(SAMPLE);
    let moves = sample.map(|&position| graph.rows().row(position).len()).sum::<usize>() * level.len() / SAMPLE;
    (moves >= 3 * TASK_MOVES).then(|| level.len().div_ceil(moves / TASK_MOVES))
}
