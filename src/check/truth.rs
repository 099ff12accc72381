//! The right values and outcomes, straight from their definitions.
//!
//! A check is worth little if it repeats the solver's mistakes, so this file shares no code with the solver. It uses plain
//! sets and queues, and gives up speed for being easy to compare with the definitions.

use std::collections::{BTreeSet, VecDeque};

use crate::graph::{GameGraph, Position};
use crate::value::Outcome;

/// The mex of `values`.
pub(super) fn least_missing(values: &BTreeSet<u64>) -> u64 {
    (0..).zip(values).find(|(expected, found)| expected != *found).map_or(values.len() as u64, |(expected, _)| expected)
}

/// The value and the outcome of every position.
pub(super) struct Truth {
    /// `None` where the value is infinite.
    pub(super) values: Vec<Option<u64>>,
    pub(super) outcomes: Vec<Outcome>,
    pub(super) predecessors: Vec<Vec<Position>>,
    pub(super) has_cycle: bool,
}

impl Truth {
    /// Outcomes of splits are right only under normal play.
    pub(super) fn new(graph: &GameGraph, misere: bool) -> Self {
        let mut predecessors = vec![Vec::new(); graph.position_count()];
        for from in graph.positions() {
            graph.options(from).for_each(|to| predecessors[to.index()].push(from));
        }
        let mut truth =
            Self { values: vec![None; graph.position_count()], outcomes: Vec::new(), predecessors, has_cycle: false };
        truth.label_acyclic_part(graph);
        truth.has_cycle = truth.values.contains(&None);
        if truth.has_cycle {
            truth.label_cycles(graph);
        }
        truth.outcomes = if misere {
            truth.misere_outcomes(graph)
        } else {
            graph.positions().map(|position| truth.normal_outcome(graph, position)).collect()
        };
        truth
    }

    /// The finite values among the options of `position`.
    pub(super) fn option_values(&self, graph: &GameGraph, position: Position) -> BTreeSet<u64> {
        graph.options(position).filter_map(|to| self.values[to.index()]).collect()
    }

    /// Labels each position once all of its options are labelled (Kahn, 1962). Positions that can reach a cycle are left.
    fn label_acyclic_part(&mut self, graph: &GameGraph) {
        let mut unlabelled: Vec<usize> = graph.positions().map(|position| graph.options(position).len()).collect();
        let mut ready: Vec<Position> = graph.positions().filter(|position| unlabelled[position.index()] == 0).collect();
        while let Some(position) = ready.pop() {
            self.values[position.index()] = Some(if graph.is_split(position) {
                graph.options(position).filter_map(|part| self.values[part.index()]).fold(0, |sum, value| sum ^ value)
            } else {
                least_missing(&self.option_values(graph, position))
            });
            for &from in &self.predecessors[position.index()] {
                unlabelled[from.index()] -= 1;
                ready.extend((unlabelled[from.index()] == 0).then_some(from));
            }
        }
    }

    /// Labels the positions that can reach a cycle and yet have a finite value (Smith, 1966).
    ///
    /// Such a position takes the mex of its labelled options, once each unlabelled option has an option with that value.
    fn label_cycles(&mut self, graph: &GameGraph) {
        let mut seen: Vec<BTreeSet<u64>> =
            graph.positions().map(|position| self.option_values(graph, position)).collect();
        let (mut queue, mut is_queued): (VecDeque<_>, _) = (graph.positions().collect(), vec![true; seen.len()]);
        while let Some(position) = queue.pop_front() {
            is_queued[position.index()] = false;
            let value = least_missing(&seen[position.index()]);
            let is_answered = |to: Position| self.values[to.index()].is_some() || seen[to.index()].contains(&value);
            if self.values[position.index()].is_some() || !graph.options(position).all(is_answered) {
                continue;
            }
            self.values[position.index()] = Some(value);
            for &from in &self.predecessors[position.index()] {
                let further = if seen[from.index()].insert(value) { &self.predecessors[from.index()][..] } else { &[] };
                queue.extend(
                    further.iter().chain([&from]).filter(|next| !std::mem::replace(&mut is_queued[next.index()], true)),
                );
            }
        }
    }

    fn normal_outcome(&self, graph: &GameGraph, position: Position) -> Outcome {
        match self.values[position.index()] {
            Some(0) => Outcome::P,
            None if !self.option_values(graph, position).contains(&0) => Outcome::Draw,
            _ => Outcome::N,
        }
    }

    /// Works backwards from the ends: a move to a P-position wins, and a position whose moves all reach N-positions loses.
    fn misere_outcomes(&self, graph: &GameGraph) -> Vec<Outcome> {
        let mut outcomes = vec![Outcome::Draw; graph.position_count()];
        let mut not_won: Vec<usize> = graph.positions().map(|position| graph.options(position).len()).collect();
        let mut decided: Vec<_> =
            graph.positions().filter(|position| not_won[position.index()] == 0).map(|end| (end, Outcome::N)).collect();
        while let Some((position, outcome)) = decided.pop() {
            if outcomes[position.index()] != Outcome::Draw {
                continue;
            }
            outcomes[position.index()] = outcome;
            for &from in &self.predecessors[position.index()] {
                not_won[from.index()] -= usize::from(outcome == Outcome::N);
                decided.extend(if outcome == Outcome::P {
                    Some((from, Outcome::N))
                } else {
                    (not_won[from.index()] == 0).then_some((from, Outcome::P))
                });
            }
        }
        outcomes
    }
}
