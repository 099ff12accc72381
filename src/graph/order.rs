//! Orders positions by level, and finds cycles.

use std::collections::VecDeque;

use petgraph::visit::DfsPostOrder;

use super::{GameGraph, MoveLog, Position, Rows};
use crate::text::printable;
use crate::{Error, ErrorKind};

/// The level of a position from which play can go on for ever.
pub(crate) const ENDLESS: u32 = u32::MAX;

/// Positions grouped by the length of the longest path from them. No move joins two of one level.
#[derive(Debug)]
pub(crate) struct Order {
    pub(crate) levels: Vec<u32>,
    /// The positions that are not endless, by ascending level.
    pub(crate) sorted: Vec<u32>,
    /// The most positions in one level.
    pub(crate) widest: usize,
    /// Where each level ends in `sorted`.
    ends: Vec<u32>,
}

impl Order {
    /// Takes linear time and no recursion.
    pub(crate) fn new(graph: &GameGraph) -> Self {
        let levels = super::levels::levels(graph);
        let bounded = || (0u32..).zip(&levels).filter(|&(_, &level)| level != ENDLESS);
        let mut ends = vec![0u32; bounded().map(|(_, &level)| level as usize + 1).max().unwrap_or(0)];
        bounded().for_each(|(_, &level)| ends[level as usize] += 1);
        let (mut total, widest) = (0, ends.iter().copied().max().unwrap_or(0) as usize);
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

    /// The shortest cycle through some position, if there is any cycle.
    pub(crate) fn cycle(&self, graph: &GameGraph) -> Option<Cycle> {
        if !self.has_cycle() {
            return None;
        }
        let is_endless = |position: &Position| self.levels[position.index()] == ENDLESS;
        // Every endless position has an endless option, so this walk comes back to one on a cycle.
        let (mut on_cycle, mut walked) = (graph.positions().find(is_endless)?, vec![false; self.levels.len()]);
        while !std::mem::replace(&mut walked[on_cycle.index()], true) {
            on_cycle = graph.options(on_cycle).find(is_endless)?;
        }
        let (mut parents, mut queue) = (vec![None; self.levels.len()], VecDeque::from([on_cycle]));
        while parents[on_cycle.index()].is_none() {
            let from = queue.pop_front()?;
            for to in graph.options(from).filter(is_endless) {
                if parents[to.index()].is_none() {
                    parents[to.index()] = Some(from);
                    queue.push_back(to);
                }
            }
        }
        let step_back = |&position: &Position| parents[position.index()].filter(|_| position != on_cycle);
        let mut positions: Vec<_> = std::iter::successors(parents[on_cycle.index()], step_back).collect();
        positions.reverse();
        Some(Cycle(positions))
    }
}

/// Positions of which each moves to the next, and the last to the first.
#[derive(Debug)]
pub(crate) struct Cycle(Vec<Position>);

impl Cycle {
    const SHOWN: usize = 10;

    /// The moves that the error shows: all, or the first few and the last.
    pub(crate) fn shown_moves(&self) -> Vec<(Position, Position)> {
        let count = self.0.len();
        (0..count.min(Self::SHOWN) - 1).chain([count - 1]).map(|i| (self.0[i], self.0[(i + 1) % count])).collect()
    }

    pub(crate) fn error(&self, graph: &GameGraph) -> Error {
        let mut names: Vec<_> = self.shown_moves().iter().map(|&(from, _)| printable(graph.name(from))).collect();
        let mut length = String::new();
        if self.0.len() > Self::SHOWN {
            names.insert(Self::SHOWN - 1, "...".into());
            length = format!(" ({} moves)", self.0.len());
        }
        Error::new(ErrorKind::Cycle, format!("cycle: {} -> {}{length}", names.join(" -> "), names[0]))
            .with_help("remove one of these moves, or pass --loopy to allow cycles and draws")
    }
}

impl GameGraph {
    /// For each position, the positions that move to it. A solution's lazy tables need it, so it uses no threads.
    pub(crate) fn predecessors(&self, mut keep: impl FnMut(Position) -> bool) -> Rows {
        let mut log = MoveLog::default();
        for from in self.positions().filter(|&from| keep(from)) {
            self.options(from).for_each(|to| log.push(to.0, from.0));
        }
        Rows::sort_on_this_thread(self.position_count(), log)
    }

    /// A number for each position, equal for those that can reach each other (Kosaraju's algorithm).
    pub(crate) fn strong_components(&self) -> Vec<u32> {
        let (predecessors, mut finished) = (self.predecessors(|_| true), Vec::new());
        let mut search = DfsPostOrder::empty(self);
        for root in self.positions() {
            search.move_to(root);
            finished.extend(std::iter::from_fn(|| search.next(self)).map(|position| position.0));
        }
        let (mut components, mut pending) = (vec![u32::MAX; finished.len()], Vec::new());
        for &root in finished.iter().rev() {
            pending.push(root);
            while let Some(position) = pending.pop() {
                if components[position as usize] == u32::MAX {
                    components[position as usize] = root;
                    pending.extend(predecessors.row(position));
                }
            }
        }
        components
    }
}
