//! Finds a cycle to show to the user, and the parts of a graph in which play can go round.

use std::collections::VecDeque;

use super::order::Order;
use super::{GameGraph, Position};
use crate::base::error::{Error, ErrorKind, Setting, remedy};
use crate::base::text::printable;

/// Positions of which each moves to the next, and the last to the first.
#[derive(Debug)]
pub(crate) struct Cycle(Vec<Position>);

impl Cycle {
    /// The most moves of a cycle that an error shows.
    const SHOWN: usize = 10;

    /// A cycle of the graph, if it has any: the shortest through one of its positions. It takes linear time.
    pub(crate) fn find(graph: &GameGraph, order: &Order) -> Option<Self> {
        if !order.has_cycle() {
            return None;
        }
        let is_endless = |position: &Position| order.is_endless(*position);
        // Every endless position has an endless option, so this walk comes back to one on a cycle.
        let mut on_cycle = graph.positions().find(is_endless)?;
        let mut walked = vec![false; graph.position_count()];
        while !std::mem::replace(&mut walked[on_cycle.index()], true) {
            on_cycle = graph.options(on_cycle).find(is_endless)?;
        }
        // A breadth-first search from there finds the shortest way back.
        let mut parents = vec![None; graph.position_count()];
        let mut queue = VecDeque::from([on_cycle]);
        while parents[on_cycle.index()].is_none() {
            let from = queue.pop_front()?;
            for to in graph.options(from).filter(is_endless) {
                if parents[to.index()].is_none() {
                    parents[to.index()] = Some(from);
                    queue.push_back(to);
                }
            }
        }
        let step_back = |&position: &Position| if position == on_cycle { None } else { parents[position.index()] };
        let mut positions: Vec<_> = std::iter::successors(parents[on_cycle.index()], step_back).collect();
        positions.reverse();
        Some(Self(positions))
    }

    /// The moves that the error shows: all, or the first few and the last.
    pub(crate) fn shown_moves(&self) -> Vec<(Position, Position)> {
        let count = self.0.len();
        (0..count.min(Self::SHOWN) - 1).chain([count - 1]).map(|i| (self.0[i], self.0[(i + 1) % count])).collect()
    }

    /// The cycle in words, such as "cycle: a -> b -> a".
    pub(crate) fn in_words(&self, graph: &GameGraph) -> String {
        let mut names: Vec<_> =
            self.shown_moves().iter().map(|&(from, _)| printable(&graph.shown(from)).into_owned()).collect();
        let mut length = String::new();
        if self.0.len() > Self::SHOWN {
            names.insert(Self::SHOWN - 1, "...".into());
            length = format!(" ({} moves)", self.0.len());
        }
        format!("cycle: {} -> {}{length}", names.join(" -> "), names[0])
    }

    /// The error for this cycle, in a game that may have none.
    pub(crate) fn error(&self, graph: &GameGraph) -> Error {
        let text = self.in_words(graph);
        if graph.is_scored() {
            return Error::new(ErrorKind::Cycle, format!("{text}; cycles are not defined in a scored game"))
                .with_help("remove one of these moves");
        } else if graph.has_splits() {
            return Error::new(ErrorKind::Cycle, format!("{text}; cycles are not defined in a game with splits"))
                .with_help("remove one of these moves, or draw the game without sum=true");
        }
        let remedy = remedy!["remove one of these moves, or pass ", Setting::Loopy, " to allow cycles and draws"];
        Error::new(ErrorKind::Cycle, text).with_remedy(remedy)
    }
}

impl GameGraph {
    /// Positions of which each moves to the next and the last to the first, if there are any. It takes linear time.
    ///
    /// This is the cycle that the error of [`Self::solve`] shows.
    pub fn cycle(&self) -> Option<Vec<Position>> {
        Cycle::find(self, &Order::new(self)).map(|cycle| cycle.0)
    }

    /// A number for each position, equal for those that can reach each other.
    ///
    /// It is petgraph's form of Kosaraju's algorithm, which takes linear time and no recursion.
    pub(crate) fn strong_components(&self) -> Vec<u32> {
        let mut numbers = vec![0; self.position_count()];
        for (number, component) in (0..).zip(petgraph::algo::kosaraju_scc(self)) {
            for position in component {
                numbers[position.index()] = number;
            }
        }
        numbers
    }
}
