//! Labels positions level by level, on threads where a level is large.

use std::sync::atomic::{AtomicU8, AtomicU32, Ordering::Relaxed};

use bytemuck::Zeroable;
use rayon::prelude::*;

use super::INFINITE;
use crate::graph::{ENDLESS, GameGraph, Order, Position};
use crate::store::{PARALLEL_EDGES, PREFETCH_BATCH};
use crate::value::MexSet;

/// The fewest positions in a level that is shared out, and the number that are sampled to judge its moves.
const SAMPLE: usize = 16;

/// Holds a value. A level reads only lower levels, and rayon's join orders the levels, so relaxed access is enough.
trait Slot: Zeroable + Sync {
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

/// The mex of each position's options, with `terminal` (0 or 1) where there are none and the XOR at a split.
/// Endless positions get [`INFINITE`]. Linear time, and no allocation for each position.
pub(super) fn mex_values(graph: &GameGraph, order: &Order, terminal: u8, use_threads: bool) -> Vec<u32> {
    // A mex is at most the number of options, and the XOR of bytes is a byte. Bytes take a quarter of the cache.
    let mut values: Vec<u32> = if graph.rows().is_scattered() && graph.rows().longest() <= u8::MAX.into() {
        label_levels::<AtomicU8>(graph, order, terminal, use_threads)
            .into_iter()
            .map(|slot| slot.into_inner().into())
            .collect()
    } else {
        label_levels::<AtomicU32>(graph, order, terminal, use_threads).into_iter().map(AtomicU32::into_inner).collect()
    };
    if order.has_cycle() {
        values
            .iter_mut()
            .zip(&order.levels)
            .filter(|(_, level)| **level == ENDLESS)
            .for_each(|(value, _)| *value = INFINITE);
    }
    values
}

fn label_levels<S: Slot>(graph: &GameGraph, order: &Order, terminal: u8, use_threads: bool) -> Vec<S> {
    let values: Vec<S> = bytemuck::zeroed_vec(graph.position_count());
    let (rows, is_scattered) = (graph.rows(), graph.rows().is_scattered());
    let label = |set: &mut MexSet, positions: &[u32]| {
        for batch in positions.chunks(PREFETCH_BATCH) {
            if is_scattered {
                rows.prefetch_targets(batch, &values);
            }
            for &position in batch {
                let options = rows.row(position).iter().map(|&to| values[to as usize].get());
                values[position as usize].set(match options.len() {
                    _ if graph.is_split(Position(position)) => options.fold(0, |sum, part| sum ^ part),
                    0 => terminal.into(),
                    _ => set.mex(options),
                });
            }
        }
    };
    // Small levels that follow each other are labelled in one go.
    let (mut set, mut labelled, mut end) = (MexSet::default(), 0, 0);
    if use_threads && graph.move_count() >= PARALLEL_EDGES && order.widest >= SAMPLE {
        // From inside the pool, a level is shared out without waking a thread and going to sleep.
        rayon::scope(|_| {
            for level in order.by_level() {
                end += level.len();
                if let Some(share) = positions_per_task(graph, level) {
                    label(&mut set, &order.sorted[labelled..end - level.len()]);
                    level.par_chunks(share).for_each_init(MexSet::default, label);
                    labelled = end;
                }
            }
        });
    }
    label(&mut set, &order.sorted[labelled..]);
    values
}

/// How to share out `level`, if a sample of it promises enough moves to pay for threads.
#[inline]
fn positions_per_task(graph: &GameGraph, level: &[u32]) -> Option<usize> {
    const TASK_MOVES: usize = 4_000;
    if level.len() < SAMPLE {
        return None;
    }
    let sample = level.iter().step_by(level.len() / SAMPLE).take(SAMPLE);
    let moves = sample.map(|&position| graph.rows().row(position).len()).sum::<usize>() * level.len() / SAMPLE;
    (moves >= 3 * TASK_MOVES).then(|| level.len().div_ceil(moves / TASK_MOVES))
}
