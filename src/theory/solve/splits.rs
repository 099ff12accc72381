//! Games with splits, where a move leaves several games to be played side by side.
//!
//! The Grundy value of a split is just the XOR of its parts, but remoteness and misère values do not add like that. For
//! those the game is expanded: every multiset of parts that play can reach becomes one position of a new game, which has
//! no splits. There can be exponentially many, so the expansion stops at a cap.

use super::{Solution, SolveOptions};
use crate::base::error::Result;
use crate::base::store::Numbering;
use crate::theory::graph::{Budget, Ending, GameGraph, Order, Position, Stop, explore};

/// A game with splits, solved again with every multiset of its ordinary positions as one position.
#[derive(Debug)]
pub(super) struct Expansion {
    pub(super) solution: Solution,
    /// For each position of the expansion, its parts in ascending order.
    states: Numbering<Vec<u32>>,
    /// For each position of the game, the one that it is in the expansion.
    positions: Vec<Position>,
}

impl Expansion {
    pub(super) fn new(graph: &GameGraph, order: &Order, options: &SolveOptions) -> Result<Self> {
        let cap = options.max_positions;
        let too_large = |stop: Stop| stop.error("the game is too large to expand its splits", cap);
        let mut parts = parts_of_all(graph, order, cap).map_err(too_large)?;
        // A marked result has no moves, but unlike an ordinary end it must stay a position of its own.
        for (position, state) in graph.positions().zip(&mut parts) {
            if graph.ending(position).is_some_and(|ending| !matches!(ending, Ending::Nimber(_))) {
                state.push(position.0);
            }
        }
        let mut explored = explore(parts.iter().cloned(), Budget::new(cap), |state, found| {
            for index in distinct(state) {
                for to in graph.successors(Position(state[index])) {
                    let left = parts.get(to.index()).map_or_else(|| loose_parts(&to), Vec::as_slice);
                    let next = replaced(state, index, left);
                    let bytes = size_of_val(&next[..]);
                    found.add(next, bytes, None)?;
                }
            }
            Ok(())
        })
        .map_err(too_large)?;
        let expanded = explored.unnamed()?;
        let find = |state| Position(explored.states.find(state).expect("it was a start"));
        let positions: Vec<_> = parts.iter().map(find).collect();
        let marks = graph.positions().zip(&positions).filter_map(|(at, &state)| Some((state, graph.ending(at)?)));
        let results = marks.filter(|(_, ending)| !matches!(ending, Ending::Nimber(_)));
        let expanded = expanded.with_endings(results).map_err(|bad| bad.error)?;
        let solution = expanded.solve_with(&SolveOptions::new().misere(options.misere))?;
        Ok(Self { solution, positions, states: explored.states })
    }

    /// The position of the expansion that stands for `original`.
    pub(super) fn position(&self, original: Position) -> Position {
        self.positions[original.index()]
    }

    /// The positions of the game that a position of the expansion is the sum of.
    pub(super) fn parts(&self, expanded: Position) -> Vec<Position> {
        self.states[expanded.index()].iter().copied().map(Position).collect()
    }

    /// What `split` becomes in the expansion when its part `from` moves to `to`.
    pub(super) fn after(&self, split: Position, from: Position, to: Position) -> Position {
        let state = |position| &self.states[self.position(position).index()];
        let index = state(split).binary_search(&from.0).expect("a part that can move is in the multiset");
        let next = replaced(state(split), index, if to.loose_size().is_some() { loose_parts(&to) } else { state(to) });
        Position(self.states.find(&next).expect("every move was explored"))
    }
}

/// For each position, the ordinary positions that it is the sum of, in ascending order and without finished games.
fn parts_of_all(graph: &GameGraph, order: &Order, cap: usize) -> Result<Vec<Vec<u32>>, Stop> {
    let mut parts = vec![Vec::new(); graph.position_count()];
    let mut budget = Budget::new(cap);
    for position in order.sorted.iter().copied().map(Position) {
        if graph.is_split(position) {
            // Nested splits can stand for exponentially many parts. Each list is held twice, here and as a state.
            let count: usize = graph.options(position).map(|part| parts[part.index()].len()).sum();
            budget.store(0, count.saturating_mul(2 * size_of::<u32>()))?;
            let mut all: Vec<u32> = graph.options(position).flat_map(|part| &parts[part.index()]).copied().collect();
            all.sort();
            parts[position.index()] = all;
        } else if graph.successors(position).next().is_some() {
            parts[position.index()].push(position.0);
        }
    }
    Ok(parts)
}

/// The parts of a loose heap: itself, unless it is empty.
fn loose_parts(heap: &Position) -> &[u32] {
    if heap.loose_size() == Some(0) { &[] } else { std::slice::from_ref(&heap.0) }
}

/// The index of the first of each run of equal items in the sorted multiset `state`.
pub(crate) fn distinct<T: Eq>(state: &[T]) -> impl Iterator<Item = usize> {
    (0..state.len()).filter(|&index| index == 0 || state[index - 1] != state[index])
}

/// The sorted multiset `state` with the item at `index` replaced by `with`.
pub(crate) fn replaced<T: Copy + Ord>(state: &[T], index: usize, with: &[T]) -> Vec<T> {
    let mut next = [&state[..index], with, &state[index + 1..]].concat();
    next.sort_unstable();
    next
}

/// The longest play from each position: the parts of a split are played out one after another.
pub(super) fn longest_plays(graph: &GameGraph, order: &Order) -> Vec<u64> {
    let mut lengths = vec![0u64; graph.position_count()];
    for position in order.sorted.iter().copied().map(Position) {
        let below = graph.options(position).map(|to| lengths[to.index()]);
        lengths[position.index()] = if graph.is_split(position) {
            below.fold(0, u64::saturating_add)
        } else {
            below.max().map_or(graph.heap_size(position).unwrap_or(0).into(), |length| length.saturating_add(1))
        };
    }
    lengths
}
