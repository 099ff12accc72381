//! The interleaved search: finds the levels of a large graph whose moves jump about in memory.
//!
//! In such a graph, a plain depth-first search spends its time waiting: each step is a cache miss, and the next step
//! depends on it. Here each thread runs a dozen searches, called *lanes*, and takes them in turn. Before each round
//! it prefetches what the next step of every lane will read, so that their misses overlap. The idea is group
//! prefetching (Chen, Ailamaki, Gibbons and Mowry, "Improving hash join performance through prefetching", 2004).
//!
//! All lanes and threads share one table, and skip any position that has its level. Two threads may search the same
//! position at once, which is harmless, since both find the same level. So the time is linear for each thread.
//! Two lanes of one thread never search the same position: the second waits for the first. If every lane of a thread
//! waits, they have run into a cycle.
//!
//! The result is that of the petgraph search in [`order`](super::order), against which it is tested.
//! docs/performance.md gives what it earns.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use rayon::prelude::*;

use super::{ENDLESS, GameGraph};
use crate::store::{PREFETCH_BATCH, Rows};

const LANES: usize = PREFETCH_BATCH;
/// How many positions a lane may enter in one turn when hardly any other lane can move.
const LONG_TURN: usize = 64;
const MOST_THREADS: usize = 30;
/// The state of a finished position from which play can go on for ever, and the least state of any finished position.
const FINISHED_ENDLESS: u32 = 1 << MOST_THREADS;

/// The level of each position, found on the given number of threads.
pub(super) fn levels(graph: &GameGraph, threads: usize) -> Vec<u32> {
    let (count, threads) = (graph.position_count(), threads.min(MOST_THREADS));
    let states: Vec<AtomicU32> = bytemuck::zeroed_vec(count);
    let share = count.div_ceil(threads);
    (0..threads).into_par_iter().for_each(|thread| {
        let table = Table { rows: graph.rows(), states: &states, thread_bit: 1 << thread };
        let roots = (thread * share..count.min((thread + 1) * share)).map(|root| root as u32);
        search(table, roots.filter(|&root| !table.is_finished(root)));
    });
    let level = |state: u32| if state == FINISHED_ENDLESS { ENDLESS } else { !state };
    states.into_iter().map(AtomicU32::into_inner).map(level).collect()
}

/// Finishes `roots` and all below them, on this thread.
fn search(table: Table<'_>, mut roots: impl Iterator<Item = u32>) {
    let (mut batch, mut lanes) = (Vec::new(), [(); LANES].map(|()| Lane::default()));
    loop {
        batch.clear();
        batch.extend(lanes.iter().filter(|lane| lane.awaited.is_empty()).filter_map(|lane| lane.current));
        table.rows.prefetch_targets(&batch, table.states);
        // In a deep and narrow graph most lanes wait, and then there is nothing to gain by taking short turns.
        let turn = if batch.len() > 2 { 1 } else { LONG_TURN };
        let mut has_moved = false;
        for lane in &mut lanes {
            has_moved |= lane.advance(table, turn);
            if lane.current.is_none() {
                lane.current = roots.next();
                has_moved |= lane.current.is_some();
            }
        }
        if has_moved {
            continue;
        } else if lanes.iter().all(|lane| lane.current.is_none()) {
            return;
        }
        // Each lane waits for a position that leads to where some lane waits. Following those waits never ends, so
        // every lane's position leads to a cycle.
        for lane in &mut lanes {
            lane.awaited = &[];
            lane.current.inspect(|&position| table.states[position as usize].store(FINISHED_ENDLESS, Relaxed));
        }
    }
}

/// The state of every position, as one thread sees it.
///
/// A state is one word, so that one cache miss tells all about a position:
///
/// | state | meaning |
/// |---|---|
/// | below [`FINISHED_ENDLESS`] | unfinished, with a bit set for each thread that has entered the position |
/// | [`FINISHED_ENDLESS`] | finished, and a cycle can be reached |
/// | above it | finished, and the level is the state with its bits inverted |
///
/// So the least state among a position's options tells at once whether they are all finished, and which is deepest.
/// A finished state is right whoever wrote it, so relaxed atomic access is enough.
#[derive(Clone, Copy)]
struct Table<'a> {
    rows: &'a Rows,
    states: &'a [AtomicU32],
    thread_bit: u32,
}

impl Table<'_> {
    #[inline(always)]
    fn state(self, position: u32) -> u32 {
        self.states[position as usize].load(Relaxed)
    }

    #[inline(always)]
    fn is_finished(self, position: u32) -> bool {
        self.state(position) >= FINISHED_ENDLESS
    }

    /// Whether a position in this state is unfinished, and no lane of this thread has entered it.
    #[inline(always)]
    fn is_new(self, state: u32) -> bool {
        const FINISHED_BITS: u32 = !(FINISHED_ENDLESS - 1);
        state & (FINISHED_BITS | self.thread_bit) == 0
    }

    /// Records that this thread has entered `position`. Returns false if another thread has just finished it.
    #[inline(always)]
    fn enter(self, position: u32) -> bool {
        let entered = |state| self.is_new(state).then_some(state | self.thread_bit);
        self.states[position as usize].try_update(Relaxed, Relaxed, entered).is_ok()
    }

    /// Gives `position` its level, if all its options have theirs. Returns whether it did.
    #[inline(always)]
    fn try_to_finish(self, position: u32) -> bool {
        let state = match self.rows.row(position).iter().map(|&to| self.state(to)).min() {
            None => !0,
            Some(..FINISHED_ENDLESS) => return false,
            // With the bits inverted, one level more is one less.
            Some(deepest) => (deepest - 1).max(FINISHED_ENDLESS),
        };
        self.states[position as usize].store(state, Relaxed);
        true
    }
}

/// One depth-first search, which can be paused before each position that it enters.
#[derive(Default)]
struct Lane<'a> {
    /// The positions still to be entered or finished, with each entered one below its options.
    stack: Vec<u32>,
    /// The position to enter or finish next; `None` if the lane is idle.
    current: Option<u32>,
    /// If the lane waits for another, the options of `current` that may still be unfinished.
    awaited: &'a [u32],
}

impl<'a> Lane<'a> {
    /// Searches on until it has come to `turn` new positions, or has to wait. Returns whether it got anywhere.
    #[inline(always)]
    fn advance(&mut self, table: Table<'a>, mut turn: usize) -> bool {
        let has_work = self.current.is_some();
        while let [option, rest @ ..] = self.awaited {
            if !table.is_finished(*option) {
                return false;
            }
            self.awaited = rest;
        }
        while let Some(position) = self.current {
            let state = table.state(position);
            if state < FINISHED_ENDLESS && !table.try_to_finish(position) {
                let options = table.rows.row(position);
                if !table.is_new(state) {
                    self.awaited = options;
                    break;
                } else if table.enter(position) {
                    self.stack.push(position);
                    self.stack.extend(options.iter().filter(|&&to| table.is_new(table.state(to))));
                }
            }
            self.current = std::iter::from_fn(|| self.stack.pop()).find(|&next| !table.is_finished(next));
            if self.current.is_some_and(|next| table.is_new(table.state(next))) {
                turn -= 1;
                if turn == 0 {
                    break;
                }
                self.stack.iter().rev().take(3).for_each(|&later| table.rows.prefetch_row(later));
            }
        }
        has_work
    }
}
