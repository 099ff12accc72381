//! Orders the positions so that each comes after all its options.
//!
//! A position's *level* is the length of the longest play from it. Every move goes down at least one level, so the
//! positions of one level can be solved in parallel once the levels below are done.
//!
//! petgraph's [`DfsPostOrder`] gives the positions in reverse topological order (Tarjan, 1976), and each level then
//! follows from those of the options. Only a large graph whose moves jump about in memory takes another path, the
//! [interleaved search](super::interleaved), which gives the same levels with fewer waits for memory.

use petgraph::visit::{DfsPostOrder, VisitMap};

use super::{GameGraph, interleaved};

/// The level of a position from which play can go on for ever.
pub(crate) const ENDLESS: u32 = u32::MAX;

/// The positions, grouped by level.
#[derive(Debug)]
pub(crate) struct Order {
    /// The level of each position.
    pub(crate) levels: Vec<u32>,
    /// The positions that are not endless, by ascending level.
    pub(crate) sorted: Vec<u32>,
    /// The most positions in one level.
    pub(crate) widest: usize,
    /// Where each level ends in `sorted`.
    ends: Vec<u32>,
}

impl Order {
    /// Finds the levels, and sorts the positions by them with a counting sort. It takes linear time and no recursion.
    pub(crate) fn new(graph: &GameGraph) -> Self {
        let levels = if graph.rows().is_scattered() {
            interleaved::levels(graph, rayon::current_num_threads())
        } else {
            levels_by_post_order(graph)
        };
        let bounded = || (0u32..).zip(&levels).filter(|&(_, &level)| level != ENDLESS);
        let mut ends = vec![0u32; bounded().map(|(_, &level)| level as usize + 1).max().unwrap_or(0)];
        bounded().for_each(|(_, &level)| ends[level as usize] += 1);
        let (mut total, widest) = (0, ends.iter().copied().max().unwrap_or(0) as usize);
        // Each entry is first where its level starts, and moves on to where it ends as the level is filled.
        for end in &mut ends {
            (*end, total) = (total, total + *end);
        }
        let mut sorted = vec![0; total as usize];
        for (position, &level) in bounded() {
            sorted[ends[level as usize] as usize] = position;
            ends[level as usize] += 1;
        }
        Self { levels, sorted, widest, ends }
    }

    pub(crate) fn has_cycle(&self) -> bool {
        self.sorted.len() < self.levels.len()
    }

    /// The positions of each level, from level 0 up.
    pub(crate) fn by_level(&self) -> impl DoubleEndedIterator<Item = &[u32]> {
        (0..self.ends.len()).map(|level| {
            let start = level.checked_sub(1).map_or(0, |below| self.ends[below]);
            &self.sorted[start as usize..self.ends[level] as usize]
        })
    }
}

/// The level of each position, by one depth-first search.
///
/// In post-order, a position comes after all its options, except those that are still being searched. Such an option
/// leads back to the position, and it still has the initial level [`ENDLESS`], which is then the right level for both.
fn levels_by_post_order(graph: &GameGraph) -> Vec<u32> {
    let mut levels = vec![ENDLESS; graph.position_count()];
    let level_of = |position, levels: &[u32]| {
        graph.options(position).map(|to| levels[to.index()]).max().map_or(0, |deepest| deepest.saturating_add(1))
    };
    let mut search = DfsPostOrder::empty(graph);
    for root in graph.positions() {
        if search.finished.is_visited(&root) {
            continue;
        }
        // Many files list each position after its options. Such a root needs no search, which halves the time.
        levels[root.index()] = level_of(root, &levels);
        if levels[root.index()] != ENDLESS {
            search.discovered.visit(root);
            search.finished.visit(root);
            continue;
        }
        search.move_to(root);
        while let Some(position) = search.next(graph) {
            levels[position.index()] = level_of(position, &levels);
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
        fn petgraph_and_the_interleaved_search_both_find_the_longest_paths(moves in moves(), threads in 2..40usize) {
            let graph =
                GameGraph::from_moves(moves.iter().map(|(from, to)| (from.to_string(), to.to_string()))).unwrap();
            let by_petgraph = levels_by_post_order(&graph);
            prop_assert_eq!(&by_petgraph, &levels_by_definition(&graph));
            prop_assert_eq!(&interleaved::levels(&graph, 1), &by_petgraph);
            prop_assert_eq!(&interleaved::levels(&graph, threads), &by_petgraph);
        }
    }
}
