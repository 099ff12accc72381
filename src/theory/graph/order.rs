//! Orders the positions so that each comes after all its options.
//!
//! The order comes in *layers*. Every move goes down at least one layer, so the positions of one layer can be solved in
//! parallel once the layers below are done.
//!
//! As a rule the layers are the *levels*, where a position's level is the length of the longest play from it. petgraph's
//! [`DfsPostOrder`] gives the positions in reverse topological order (Tarjan, 1976), and each level then follows from those
//! of the options. Only a large graph whose moves jump about in memory is [peeled](super::peel) instead, which waits less
//! for memory. Unless it has a cycle, its layers count from the top, and its levels are found only if somebody asks for them.

use std::sync::OnceLock;

use petgraph::visit::{DfsPostOrder, VisitMap};

use super::peel::{Peeled, peel};
use super::{GameGraph, Position};

/// The level of a position from which play can go on for ever.
pub(crate) const ENDLESS: u32 = u32::MAX;

/// The positions, grouped in layers.
#[derive(Debug, Default)]
pub(crate) struct Order {
    /// The positions that are not endless, from the lowest layer up.
    pub(crate) sorted: Vec<u32>,
    /// The most positions in one layer.
    pub(crate) widest: usize,
    /// Where each layer ends in `sorted`.
    ends: Vec<u32>,
    /// The level of each position. It is filled from the start unless the layers count from the top, and so hold no cycle.
    levels: OnceLock<Vec<u32>>,
}

impl Order {
    /// It takes linear time and no recursion.
    pub(crate) fn new(graph: &GameGraph) -> Self {
        if graph.rows().is_scattered() {
            Self::by_peeling(graph)
        } else {
            Self::from_levels(levels_by_post_order(graph))
        }
    }

    /// Peels from the top, which needs no second copy of the moves. Only if that meets a cycle is the graph peeled again
    /// from its ends, because that tells which positions are endless.
    fn by_peeling(graph: &GameGraph) -> Self {
        let peeled = peel(graph.rows());
        if peeled.positions.len() == graph.position_count() {
            Self::from_peeled(peeled)
        } else {
            Self::from_levels(levels_by_peeling_from_ends(graph))
        }
    }

    /// Sorts the positions by their levels, with a counting sort.
    fn from_levels(levels: Vec<u32>) -> Self {
        // One more than the level of an endless position is 0, and no other level is an index into `ends`.
        let mut ends = vec![0u32; levels.iter().fold(0, |count, level| level.wrapping_add(1).max(count)) as usize];
        for &level in &levels {
            if let Some(size) = ends.get_mut(level as usize) {
                *size += 1;
            }
        }
        // Each entry is first where its level starts, and moves on to where it ends as the level is filled.
        let mut total = 0;
        let mut widest = 0;
        for end in &mut ends {
            let size = std::mem::replace(end, total);
            total += size;
            widest = widest.max(size as usize);
        }
        let mut sorted = vec![0; total as usize];
        for (position, &level) in (0..).zip(&levels) {
            if let Some(end) = ends.get_mut(level as usize) {
                sorted[*end as usize] = position;
                *end += 1;
            }
        }
        Self { sorted, widest, ends, levels: levels.into() }
    }

    /// Turns the layers upside down.
    fn from_peeled(Peeled { mut positions, starts }: Peeled) -> Self {
        positions.reverse();
        let ends = starts.iter().rev().map(|start| positions.len() as u32 - start).collect();
        let order = Self { sorted: positions, widest: 0, ends, levels: OnceLock::new() };
        Self { widest: order.layers().map(<[u32]>::len).max().unwrap_or(0), ..order }
    }

    pub(crate) fn has_cycle(&self) -> bool {
        self.levels.get().is_some_and(|levels| self.sorted.len() < levels.len())
    }

    /// Whether play from `position` can go on for ever.
    #[inline]
    pub(crate) fn is_endless(&self, position: Position) -> bool {
        self.levels.get().is_some_and(|levels| levels[position.index()] == ENDLESS)
    }

    /// The level of `position` in `graph`, which this must be the order of.
    #[inline]
    pub(crate) fn level(&self, graph: &GameGraph, position: Position) -> u32 {
        let find_levels = || {
            let mut levels = vec![0; self.sorted.len()];
            for (at, &position) in self.sorted.iter().enumerate() {
                graph.rows().prefetch_ahead(&self.sorted[at..]);
                levels[position as usize] = level_above_options(graph, Position(position), &levels);
            }
            levels
        };
        self.levels.get_or_init(find_levels)[position.index()]
    }

    /// The positions of each layer, from the lowest up.
    pub(crate) fn layers(&self) -> impl DoubleEndedIterator<Item = &[u32]> {
        (0..self.ends.len()).map(|layer| {
            let start = layer.checked_sub(1).map_or(0, |below| self.ends[below]);
            &self.sorted[start as usize..self.ends[layer] as usize]
        })
    }
}

/// The level of `position`, given those of its options.
#[inline(always)]
fn level_above_options(graph: &GameGraph, position: Position, levels: &[u32]) -> u32 {
    graph.options(position).map(|to| levels[to.index()]).max().map_or(0, |deepest| deepest.saturating_add(1))
}

/// The level of each position, by peeling the graph with its moves reversed.
///
/// The first layer is then the ends of the game, and each layer is a level. What is never peeled can reach a cycle.
fn levels_by_peeling_from_ends(graph: &GameGraph) -> Vec<u32> {
    let Peeled { mut positions, starts } = peel(graph.predecessors());
    let mut levels = vec![ENDLESS; graph.position_count()];
    for (level, start) in starts.into_iter().enumerate().rev() {
        for position in positions.drain(start as usize..) {
            levels[position as usize] = level as u32;
        }
    }
    levels
}

/// The level of each position, by one depth-first search.
///
/// In post-order, a position comes after all its options, except those that are still being searched. Such an option
/// leads back to the position, and it still has the initial level [`ENDLESS`], which is then the right level for both.
fn levels_by_post_order(graph: &GameGraph) -> Vec<u32> {
    let mut levels = vec![ENDLESS; graph.position_count()];
    let mut search = DfsPostOrder::empty(graph);
    for root in graph.positions() {
        if search.finished.is_visited(&root) {
            continue;
        }
        // Many files list each position after its options. Such a root needs no search, which halves the time.
        levels[root.index()] = level_above_options(graph, root, &levels);
        if levels[root.index()] != ENDLESS {
            search.discovered.visit(root);
            search.finished.visit(root);
            continue;
        }
        search.move_to(root);
        while let Some(position) = search.next(graph) {
            levels[position.index()] = level_above_options(graph, position, &levels);
        }
    }
    levels
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// Raises levels until nothing changes. One that reaches the number of positions has a cycle below it.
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

    /// Moves that lead down by a few positions, and up to three that lead up and so may close a cycle.
    fn moves() -> impl Strategy<Value = Vec<(usize, usize)>> {
        (2..150usize, 1..40usize).prop_flat_map(|(count, span)| {
            let down = (1..count, 1..=span).prop_map(|(from, step)| (from, from.saturating_sub(step)));
            let up = (0..count).prop_map(|from| (from, from + from % 5));
            (prop::collection::vec(down, 1..4 * count), prop::collection::vec(up, 0..4))
                .prop_map(|(down, up)| [down, up].concat())
                .prop_shuffle()
        })
    }

    proptest! {
        #![proptest_config(crate::seeded(600))]

        #[test]
        fn petgraph_and_peeling_both_find_the_longest_paths_and_layers_that_no_move_stays_in(moves in moves()) {
            let graph =
                GameGraph::from_moves(moves.iter().map(|(from, to)| (from.to_string(), to.to_string()))).unwrap();
            let expected = levels_by_definition(&graph);
            for order in [Order::by_peeling(&graph), Order::from_levels(levels_by_post_order(&graph))] {
                prop_assert_eq!(order.has_cycle(), expected.contains(&ENDLESS));
                prop_assert_eq!(order.widest, order.layers().map(<[u32]>::len).max().unwrap_or(0));
                let mut is_below = vec![false; expected.len()];
                for layer in order.layers() {
                    prop_assert!(layer.iter().flat_map(|&from| graph.rows().row(from)).all(|&to| is_below[to as usize]));
                    prop_assert!(layer.iter().all(|&from| !std::mem::replace(&mut is_below[from as usize], true)));
                }
                for position in graph.positions() {
                    prop_assert_eq!(is_below[position.index()], !order.is_endless(position));
                    prop_assert_eq!(order.level(&graph, position), expected[position.index()]);
                }
            }
        }
    }
}
