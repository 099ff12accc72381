//! The level of each position, from petgraph's depth-first post-order.
//!
//! Where moves jump about in memory, the search mostly waits for it. So several threads then search at once from
//! different roots, and each passes over what any has finished. A level is the same whoever finds it.

use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use fixedbitset::FixedBitSet;
use petgraph::visit::{DfsPostOrder, VisitMap};
use rayon::prelude::*;

use super::{ENDLESS, GameGraph, Position, Rows};
use crate::memory::prefetch;

/// Moves over more positions than this miss the cache.
const FAR: u32 = 1 << 14;

/// A cell holds the complement of a position's level, so that a deeper one is less, and less still are these two.
const UNFINISHED: u32 = 0;
const CELL_OF_ENDLESS: u32 = 1;

pub(super) fn levels(graph: &GameGraph) -> Vec<u32> {
    let count = graph.position_count() as u32;
    let cells: Vec<AtomicU32> = bytemuck::zeroed_vec(count as usize);
    if jumps_far(graph.rows(), count) {
        let share = count.div_ceil(rayon::current_num_threads() as u32);
        (0..count.div_ceil(share))
            .into_par_iter()
            .for_each(|i| search(graph, i * share..count.min((i + 1) * share), &cells));
    } else {
        search(graph, 0..count, &cells);
    }
    cells
        .into_iter()
        .map(AtomicU32::into_inner)
        .map(|cell| if cell == CELL_OF_ENDLESS { ENDLESS } else { !cell })
        .collect()
}

/// Whether most of a sample of the positions have a move to a distant one.
fn jumps_far(rows: &Rows, count: u32) -> bool {
    let is_far = |&from: &u32| rows.row(from).iter().take(4).any(|to| to.abs_diff(from) > FAR);
    count > 4 * FAR && (0..count).step_by(count as usize / 64).filter(is_far).count() > 32
}

fn search(graph: &GameGraph, roots: Range<u32>, cells: &[AtomicU32]) {
    let rows = graph.rows();
    let seen = || Seen { cells, rows, own: FixedBitSet::with_capacity(cells.len()) };
    let mut search = DfsPostOrder { stack: Vec::new(), discovered: seen(), finished: seen() };
    let deepest_option = |from| rows.row(from).iter().map(|&to| cells[to as usize].load(Relaxed)).min();
    let finish = |position: u32, deepest: Option<u32>| {
        cells[position as usize]
            .store(deepest.map_or(u32::MAX, |cell| cell.saturating_sub(1).max(CELL_OF_ENDLESS)), Relaxed);
    };
    for root in roots.filter(|&root| cells[root as usize].load(Relaxed) == UNFINISHED) {
        match deepest_option(root) {
            Some(UNFINISHED) => search.move_to(Position(root)),
            deepest => finish(root, deepest),
        }
        // In post-order, an option that is still unfinished closes a cycle.
        while let Some(position) = search.next(graph) {
            finish(position.0, deepest_option(position.0));
        }
    }
}

/// The positions that this search has visited, or any search has finished.
struct Seen<'a> {
    cells: &'a [AtomicU32],
    rows: &'a Rows,
    own: FixedBitSet,
}

impl VisitMap<Position> for Seen<'_> {
    #[inline(always)]
    fn visit(&mut self, position: Position) -> bool {
        self.cells[position.index()].load(Relaxed) == UNFINISHED && !self.own.put(position.index())
    }

    #[inline(always)]
    fn is_visited(&self, position: &Position) -> bool {
        let is_visited =
            self.cells[position.index()].load(Relaxed) != UNFINISHED || self.own.contains(position.index());
        if !is_visited {
            // The search is about to stack this position, and will want its moves.
            prefetch(&self.rows.targets, self.rows.first[position.index()] as usize);
            prefetch(&self.rows.targets, (self.rows.first[position.index() + 1] as usize).wrapping_sub(1));
        }
        is_visited
    }

    fn unvisit(&mut self, position: Position) -> bool {
        let was_visited = self.own.contains(position.index());
        self.own.remove(position.index());
        was_visited
    }
}
