//! The right values and outcomes, straight from their definitions.
//!
//! A check is worth little if it repeats the solver's mistakes, so this file shares no code with the solver. It uses plain
//! sets and queues, and gives up speed for being easy to compare with the definitions.

use std::collections::{BTreeSet, VecDeque};

use crate::theory::graph::{Ending, GameGraph, Position};
use crate::theory::value::Outcome;

/// The mex of `values`.
pub(super) fn least_missing(values: &BTreeSet<u64>) -> u64 {
    (0..).zip(values).find(|(expected, found)| expected != *found).map_or(values.len() as u64, |(expected, _)| expected)
}

/// The value and the outcome of every position.
pub(super) struct Truth {
    /// `None` where the value is infinite, or there is none.
    pub(super) values: Vec<Option<u64>>,
    /// For each position, whether it has no value because it can reach a marked win or draw, or a player can move twice.
    pub(super) lacks_value: Vec<bool>,
    pub(super) outcomes: Vec<Outcome>,
    pub(super) predecessors: Vec<Vec<Position>>,
    pub(super) has_cycle: bool,
}

/// For each position, those that have a move to it.
pub(super) fn predecessors(graph: &GameGraph) -> Vec<Vec<Position>> {
    let mut predecessors = vec![Vec::new(); graph.position_count()];
    for from in graph.positions() {
        for to in graph.options(from) {
            predecessors[to.index()].push(from);
        }
    }
    predecessors
}

/// The positions that can reach no cycle, each after all of its options (Kahn, 1962).
pub(super) fn from_the_ends(graph: &GameGraph, predecessors: &[Vec<Position>]) -> Vec<Position> {
    let mut waiting: Vec<usize> = graph.positions().map(|position| graph.options(position).len()).collect();
    let mut ready: Vec<Position> = graph.positions().filter(|position| waiting[position.index()] == 0).collect();
    let mut order = Vec::new();
    while let Some(position) = ready.pop() {
        order.push(position);
        for &from in &predecessors[position.index()] {
            waiting[from.index()] -= 1;
            ready.extend((waiting[from.index()] == 0).then_some(from));
        }
    }
    order
}

/// The outcome of `to` for the opponent of the player who moves there from `from`. A move wins if that is P.
pub(super) fn for_opponent(graph: &GameGraph, from: Position, to: Position, outcome: Outcome) -> Outcome {
    if graph.keeps_turn(from, to) { outcome.opposite() } else { outcome }
}

impl Truth {
    /// Outcomes of splits are right only under normal play.
    pub(super) fn new(graph: &GameGraph, misere: bool) -> Self {
        let mut truth = Self {
            values: vec![None; graph.position_count()],
            lacks_value: vec![false; graph.position_count()],
            outcomes: Vec::new(),
            predecessors: predecessors(graph),
            has_cycle: false,
        };
        truth.label_acyclic_part(graph);
        truth.has_cycle = truth.values.contains(&None);
        if truth.has_cycle {
            truth.label_cycles(graph);
        }
        truth.remove_undefined_values(graph);
        truth.outcomes = truth.outcomes(graph, misere);
        truth
    }

    /// The finite values among the options of `position`.
    pub(super) fn option_values(&self, graph: &GameGraph, position: Position) -> BTreeSet<u64> {
        graph.options(position).filter_map(|to| self.values[to.index()]).collect()
    }

    /// Labels each position once all of its options are labelled. Positions that can reach a cycle are left.
    fn label_acyclic_part(&mut self, graph: &GameGraph) {
        for position in from_the_ends(graph, &self.predecessors) {
            self.values[position.index()] = Some(if graph.is_split(position) {
                graph.options(position).filter_map(|part| self.values[part.index()]).fold(0, |sum, value| sum ^ value)
            } else if let Some(Ending::Nimber(size)) = graph.ending(position) {
                size
            } else {
                least_missing(&self.option_values(graph, position))
            });
        }
    }

    /// Labels the positions that can reach a cycle and yet have a finite value (Smith, 1966).
    ///
    /// Such a position takes the mex of its labelled options, once each unlabelled option has an option with that value.
    fn label_cycles(&mut self, graph: &GameGraph) {
        let mut seen: Vec<BTreeSet<u64>> =
            graph.positions().map(|position| self.option_values(graph, position)).collect();
        let mut queue: VecDeque<_> = graph.positions().collect();
        let mut is_queued = vec![true; seen.len()];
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

    /// Takes the value from every position that can reach a marked win or draw, and from all in a game with extra turns.
    fn remove_undefined_values(&mut self, graph: &GameGraph) {
        if graph.has_extra_turns() {
            self.lacks_value.fill(true);
            self.values.fill(None);
        }
        let is_win_or_draw = |&position: &Position| matches!(graph.ending(position), Some(Ending::Win | Ending::Draw));
        let mut pending: Vec<Position> = graph.positions().filter(is_win_or_draw).collect();
        while let Some(position) = pending.pop() {
            if !std::mem::replace(&mut self.lacks_value[position.index()], true) {
                self.values[position.index()] = None;
                pending.extend(&self.predecessors[position.index()]);
            }
        }
    }

    /// The outcome of `position`, if its mark or its value tells it.
    fn known_outcome(&self, graph: &GameGraph, position: Position, misere: bool) -> Option<Outcome> {
        Some(match graph.ending(position) {
            Some(Ending::Win) => Outcome::N,
            Some(Ending::Loss) => Outcome::P,
            Some(Ending::Draw) => Outcome::Draw,
            Some(Ending::Nimber(1)) if misere => Outcome::P,
            _ if misere => (graph.options(position).len() == 0).then_some(Outcome::N)?,
            Some(Ending::Nimber(size)) => Outcome::lost_if(size == 0),
            _ if graph.options(position).len() == 0 => Outcome::P,
            _ => (!self.lacks_value[position.index()]).then(|| self.normal_outcome(graph, position))?,
        })
    }

    /// Works backwards from the known outcomes: a move to a P-position wins, and a position whose moves all reach
    /// N-positions loses. What is left is drawn. After a move that keeps the turn, P and N change places.
    fn outcomes(&self, graph: &GameGraph, misere: bool) -> Vec<Outcome> {
        let mut outcomes: Vec<_> = graph.positions().map(|at| self.known_outcome(graph, at, misere)).collect();
        let mut not_won: Vec<usize> = graph.positions().map(|position| graph.options(position).len()).collect();
        let mut decided: Vec<_> = graph.positions().filter(|position| outcomes[position.index()].is_some()).collect();
        while let Some(position) = decided.pop() {
            for &from in &self.predecessors[position.index()] {
                let outcome = outcomes[position.index()].map(|outcome| for_opponent(graph, from, position, outcome));
                not_won[from.index()] -= usize::from(outcome == Some(Outcome::N));
                if outcomes[from.index()].is_none() && (outcome == Some(Outcome::P) || not_won[from.index()] == 0) {
                    outcomes[from.index()] = Some(if outcome == Some(Outcome::P) { Outcome::N } else { Outcome::P });
                    decided.push(from);
                }
            }
        }
        outcomes.into_iter().map(|outcome| outcome.unwrap_or(Outcome::Draw)).collect()
    }
}
