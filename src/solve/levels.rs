//! Labels positions level by level, on threads where a level is large.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use rayon::prelude::*;

use super::INFINITE;
use crate::graph::{Order, PARALLEL_MOVES};
use crate::memory::prefetch;
use crate::value::MexSet;
use crate::{GameGraph, Position};

/// The mex of each position's options, with `terminal` where there are none and the XOR at a split.
/// Endless positions get [`INFINITE`]. Linear time, and no allocation for each position.
pub(super) fn mex_values(graph: &GameGraph, order: &Order, terminal: u32, use_threads: bool) -> Vec<u32> {
    // A level reads only lower levels, and rayon's join orders the levels, so relaxed access is enough.
    let values: Vec<AtomicU32> = (0..graph.position_count()).map(|_| AtomicU32::new(INFINITE)).collect();
    let rows = graph.rows();
    let label = |set: &mut MexSet, positions: &[u32]| {
        for (index, &position) in positions.iter().enumerate() {
            if let Some(&[soon, .., later]) = positions.get(index + 8..index + 16) {
                prefetch(&rows.first, later as usize);
                prefetch(&rows.targets, rows.first[soon as usize] as usize);
            }
            let options = rows.row(position).iter().map(|&to| values[to as usize].load(Relaxed));
            let value = match options.len() {
                _ if graph.is_split(Position(position)) => options.fold(0, |sum, part| sum ^ part),
                0 => terminal,
                _ => set.mex(options),
            };
            values[position as usize].store(value, Relaxed);
        }
    };
    // Small levels that follow each other are labelled in one go.
    let (mut set, mut labelled, mut end) = (MexSet::default(), 0, 0);
    if use_threads && graph.move_count() >= PARALLEL_MOVES {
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
    values.into_iter().map(AtomicU32::into_inner).collect()
}

/// How to share out `level`, if a sample of it promises enough moves to pay for threads.
#[inline]
fn positions_per_task(graph: &GameGraph, level: &[u32]) -> Option<usize> {
    const SAMPLE: usize = 16;
    const TASK_MOVES: usize = 4_000;
    if level.len() < SAMPLE {
        return None;
    }
    let sample = level.iter().step_by(level.len() / SAMPLE).take(SAMPLE);
    let moves = sample.map(|&position| graph.rows().row(position).len()).sum::<usize>() * level.len() / SAMPLE;
    (moves >= 3 * TASK_MOVES).then(|| level.len().div_ceil(moves / TASK_MOVES))
}
