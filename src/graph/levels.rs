//! The level of each position, from petgraph's depth-first post-order.
//!
//! Where moves jump about in memory, each step of a search waits for it. So every thread then keeps several searches
//! going, in lanes, and fetches what the next steps of them all need at once. All pass over what any has finished, and
//! a level is the same whoever finds it.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use petgraph::visit::{DfsPostOrder, VisitMap};
use rayon::prelude::*;

use super::{ENDLESS, GameGraph, PREFETCH_BATCH, Position};

const LANES: usize = PREFETCH_BATCH;
const LONG_STRIDE: usize = 64;

/// A finished position's cell holds this or, if it has a level, the complement of that, so that a deeper one is less.
/// A smaller cell is unfinished, and has a bit for each thread that has entered the position.
const CELL_OF_ENDLESS: u32 = 1 << MOST_THREADS;
const MOST_THREADS: usize = 30;

pub(super) fn levels(graph: &GameGraph) -> Vec<u32> {
    let threads = graph.rows().is_scattered().then(rayon::current_num_threads);
    threads.map_or_else(|| levels_in_lanes::<1>(graph, 1), |threads| levels_in_lanes::<LANES>(graph, threads))
}

fn levels_in_lanes<const N: usize>(graph: &GameGraph, threads: usize) -> Vec<u32> {
    let (count, threads) = (graph.position_count(), threads.min(MOST_THREADS));
    let cells: Vec<AtomicU32> = bytemuck::zeroed_vec(count);
    let search_share = |thread: usize| {
        let table = Table { graph, cells: &cells, thread_bit: 1 << thread };
        let share = count.div_ceil(threads);
        // Where memory is at hand, most roots need no search: files tend to list options first.
        let needs_search = |&root: &u32| !table.is_finished(root) && (N > 1 || !table.try_to_finish(root));
        search::<N>(
            table,
            (thread * share..count.min((thread + 1) * share)).map(|root| root as u32).filter(needs_search),
        );
    };
    if threads == 1 {
        search_share(0);
    } else {
        (0..threads).into_par_iter().for_each(search_share);
    }
    let level = |cell: u32| if cell == CELL_OF_ENDLESS { ENDLESS } else { !cell };
    cells.into_iter().map(AtomicU32::into_inner).map(level).collect()
}

/// Finishes `roots` and all below them.
fn search<const N: usize>(table: Table<'_>, mut roots: impl Iterator<Item = u32>) {
    let (mut batch, mut lanes) = (Vec::new(), [(); N].map(|()| Lane::new(table)));
    loop {
        if N > 1 {
            batch.clear();
            batch.extend(lanes.iter().filter_map(Lane::next_up));
            table.graph.rows().prefetch_options(&batch, table.cells);
        }
        // In a deep and narrow graph most lanes wait, and then there is nothing to gain by taking turns.
        let stride = if batch.len() > 2 { 1 } else { LONG_STRIDE };
        let mut has_moved = false;
        for lane in &mut lanes {
            has_moved |= lane.advance(stride);
            if lane.at.is_none() {
                lane.at = roots.next();
                has_moved |= lane.at.is_some();
            }
        }
        if has_moved {
            continue;
        } else if lanes.iter().all(|lane| lane.at.is_none()) {
            return;
        }
        // Each lane waits for a position that leads to where some lane waits. So all of them lead to a cycle.
        for lane in &mut lanes {
            lane.awaited = &[];
            lane.at.inspect(|&at| table.cells[at as usize].store(CELL_OF_ENDLESS, Relaxed));
        }
    }
}

/// The cells, as one thread sees them.
#[derive(Clone, Copy)]
struct Table<'a> {
    graph: &'a GameGraph,
    cells: &'a [AtomicU32],
    thread_bit: u32,
}

impl Table<'_> {
    #[inline(always)]
    fn cell(self, position: u32) -> u32 {
        self.cells[position as usize].load(Relaxed)
    }

    #[inline(always)]
    fn is_finished(self, position: u32) -> bool {
        self.cell(position) >= CELL_OF_ENDLESS
    }

    /// Whether the cell is unfinished, and no lane of this thread has entered its position.
    #[inline(always)]
    fn is_fresh(self, cell: u32) -> bool {
        const FINISHED_BITS: u32 = !(CELL_OF_ENDLESS - 1);
        cell & (FINISHED_BITS | self.thread_bit) == 0
    }

    /// Gives `position` its level, if all its options have theirs.
    #[inline(always)]
    fn try_to_finish(self, position: u32) -> bool {
        let cell = match self.graph.rows().row(position).iter().map(|&to| self.cell(to)).min() {
            None => u32::MAX,
            Some(..CELL_OF_ENDLESS) => return false,
            Some(deepest) => (deepest - 1).max(CELL_OF_ENDLESS),
        };
        self.cells[position as usize].store(cell, Relaxed);
        true
    }
}

/// One search, which stops before each position that it enters.
struct Lane<'a> {
    table: Table<'a>,
    search: DfsPostOrder<Position, Gate<'a>>,
    /// The position to enter or finish next.
    at: Option<u32>,
    /// The options of that position that may still be unfinished, if it has to wait for any.
    awaited: &'a [u32],
}

impl<'a> Lane<'a> {
    fn new(table: Table<'a>) -> Self {
        let (discovered, finished) = (Gate::Entry(table, None), Gate::Exit(table));
        Self { table, search: DfsPostOrder { stack: Vec::new(), discovered, finished }, at: None, awaited: &[] }
    }

    #[inline(always)]
    fn next_up(&self) -> Option<u32> {
        self.at.filter(|_| self.awaited.is_empty())
    }

    /// Goes on until it has come to `stride` fresh positions, or has to wait. Returns whether it got anywhere.
    #[inline(always)]
    fn advance(&mut self, mut stride: usize) -> bool {
        let (table, has_work) = (self.table, self.at.is_some());
        while let [option, rest @ ..] = self.awaited {
            if !table.is_finished(*option) {
                return false;
            }
            self.awaited = rest;
        }
        while let Some(position) = self.at {
            let cell = table.cell(position);
            if cell < CELL_OF_ENDLESS && !table.try_to_finish(position) {
                if !table.is_fresh(cell) {
                    self.awaited = table.graph.rows().row(position);
                    break;
                }
                self.search.discovered = Gate::Entry(table, Some(Position(position)));
                self.search.stack.push(Position(position));
            }
            self.at = self.search.next(table.graph).map(|next| next.0);
            if self.at.is_some_and(|next| table.is_fresh(table.cell(next))) {
                stride -= 1;
                if stride == 0 {
                    break;
                }
                self.search.stack.iter().rev().take(3).for_each(|later| table.graph.rows().prefetch_row(later.0));
            }
        }
        has_work
    }
}

/// A search's record of visits, which is kept in the cells.
enum Gate<'a> {
    /// Admits only the given position. The search hands any other back, as it does one that it is done with.
    Entry(Table<'a>, Option<Position>),
    /// Passes what is not finished.
    Exit(Table<'a>),
}

impl VisitMap<Position> for Gate<'_> {
    #[inline(always)]
    fn visit(&mut self, position: Position) -> bool {
        match self {
            Self::Entry(table, admitted) => {
                let enter = |cell| table.is_fresh(cell).then_some(cell | table.thread_bit);
                admitted.take() == Some(position)
                    && table.cells[position.index()].try_update(Relaxed, Relaxed, enter).is_ok()
            }
            Self::Exit(table) => !table.is_finished(position.0),
        }
    }

    #[inline(always)]
    fn is_visited(&self, position: &Position) -> bool {
        match self {
            Self::Entry(table, _) => !table.is_fresh(table.cell(position.0)),
            Self::Exit(table) => table.is_finished(position.0),
        }
    }

    /// A post-order search never takes a visit back.
    fn unvisit(&mut self, _position: Position) -> bool {
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Raises levels until nothing changes; one that reaches the number of positions has a cycle below it.
    fn levels_by_definition(graph: &GameGraph) -> Vec<u32> {
        let count = graph.position_count() as u32;
        let mut levels = vec![0; count as usize];
        loop {
            let above = |from| graph.options(from).map(|to| count.min(levels[to.index()] + 1)).max().unwrap_or(0);
            let raised: Vec<u32> = graph.positions().map(above).collect();
            if raised == levels {
                return levels.into_iter().map(|level| if level == count { ENDLESS } else { level }).collect();
            }
            levels = raised;
        }
    }

    #[test]
    fn any_number_of_lanes_and_threads_finds_the_longest_paths() {
        let mut random = fastrand::Rng::with_seed(4);
        for _ in 0..600 {
            let (count, span, turned_back) = (random.usize(2..150), random.usize(1..40), random.usize(..4));
            let mut moves: Vec<_> = (0..random.usize(1..4 * count))
                .map(|_| (random.usize(1..count), random.usize(1..=span)))
                .map(|(from, step)| (from, from.saturating_sub(step)))
                .collect();
            moves.extend((0..turned_back).map(|_| random.usize(..count)).map(|from| (from, from + from % 5)));
            random.shuffle(&mut moves);
            let graph =
                GameGraph::from_moves(moves.iter().map(|(from, to)| (from.to_string(), to.to_string()))).unwrap();
            let expected = levels_by_definition(&graph);
            assert_eq!(levels_in_lanes::<1>(&graph, 1), expected, "{moves:?}");
            assert_eq!(levels_in_lanes::<LANES>(&graph, 1), expected, "{moves:?}");
            assert_eq!(levels_in_lanes::<LANES>(&graph, random.usize(2..40)), expected, "{moves:?}");
        }
    }
}
