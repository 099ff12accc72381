//! Generates a graph from a function that gives each state's moves, under a cap.
//!
//! Rule games, the expansion of splits and the product of a sum all need this. The search is breadth first, and numbers
//! the states by an ordered hash set, so its time and memory are linear in what it finds. A game may be infinite, or just
//! far too large, so the search stops at a [cap](super::cap).

use std::fmt::Display;
use std::hash::Hash;

use foldhash::fast::RandomState;
use indexmap::IndexSet;

use super::cap::{Budget, OverCap};
use super::{Blueprint, GameGraph};
use crate::base::error::Result;
use crate::base::store::{Interner, Rows};

/// The states found so far, and the moves of those that have been expanded.
pub(crate) struct Explored<S> {
    pub(crate) states: IndexSet<S, RandomState>,
    /// States are expanded in the order of their numbers, so their moves go straight into rows and need no sorting.
    pub(crate) rows: Rows,
    labels: Interner,
    pub(super) budget: Budget,
    /// The memory that the next state takes, if it is new.
    bytes: usize,
}

impl<S: Hash + Eq> Explored<S> {
    pub(super) fn new(starts: impl IntoIterator<Item = S>, budget: Budget) -> Self {
        let rows = Rows { first: vec![0], targets: Vec::new(), labels: Vec::new() };
        Self { states: starts.into_iter().collect(), rows, labels: Interner::default(), budget, bytes: 0 }
    }

    /// The number of states whose moves are all known. The moves that are added are those of the next.
    pub(super) fn expanded(&self) -> usize {
        self.rows.first.len() - 1
    }

    /// Says that the state that is being expanded has no more moves.
    pub(super) fn end_row(&mut self) {
        self.rows.first.push(self.rows.targets.len() as u32);
        self.bytes = 0;
    }

    /// Adds a move. An empty label is none.
    pub(crate) fn add(&mut self, to: S, label: &str) -> Result<(), OverCap> {
        let label = self.number_label(label);
        self.add_numbered(to, label)
    }

    /// The number by which [`Self::add_numbered`] takes a label; `None` for an empty one.
    pub(super) fn number_label(&mut self, label: &str) -> Option<u32> {
        (!label.is_empty()).then(|| self.labels.intern(label.as_bytes()))
    }

    /// Adds a move whose label has been given a number.
    #[inline]
    pub(super) fn add_numbered(&mut self, to: S, label: Option<u32>) -> Result<(), OverCap> {
        let to = self.number(to, self.bytes)?;
        if let Some(label) = label {
            self.rows.labels.resize(self.rows.targets.len(), 0);
            self.rows.labels.push(label + 1);
        }
        self.rows.targets.push(to);
        self.budget.spend(1)
    }

    /// The number of a state that holds `bytes`. It is added if it is new.
    #[inline]
    pub(super) fn number(&mut self, state: S, bytes: usize) -> Result<u32, OverCap> {
        let (number, is_new) = self.states.insert_full(state);
        if is_new {
            self.budget.store(self.states.len(), bytes)?;
        }
        Ok(number as u32)
    }

    /// Says how many bytes the next state holds.
    pub(crate) fn charge(&mut self, bytes: usize) -> Result<(), OverCap> {
        self.bytes = bytes;
        self.budget.spend(extra_moves(bytes))
    }
}

/// A long state takes as long to make as several moves, and counts as this many more.
pub(super) fn extra_moves(bytes: usize) -> usize {
    bytes / 128
}

/// Finds every state reachable from `starts`, breadth first. `expand` adds the moves of one.
pub(crate) fn explore<S: Hash + Eq + Clone>(
    starts: impl IntoIterator<Item = S>,
    budget: Budget,
    mut expand: impl FnMut(&S, &mut Explored<S>) -> Result<(), OverCap>,
) -> Result<Explored<S>, OverCap> {
    let mut explored = Explored::new(starts, budget);
    while let Some(state) = explored.states.get_index(explored.expanded()).cloned() {
        expand(&state, &mut explored)?;
        explored.end_row();
    }
    Ok(explored)
}

impl<S> Explored<S> {
    /// The game, starting from the first state. `plan` holds whatever else is known of it.
    pub(crate) fn build(mut self, plan: Blueprint, mut name: impl FnMut(&S) -> String) -> Result<GameGraph> {
        let mut names = Interner::default();
        for (index, state) in self.states.into_iter().enumerate() {
            let name = name(&state);
            if names.intern(name.as_bytes()) as usize != index {
                return Err(super::name_clash(&name));
            }
        }
        if !self.rows.labels.is_empty() {
            self.rows.labels.resize(self.rows.targets.len(), 0);
        }
        Blueprint { names: names.into_names(), labels: self.labels.into_names(), start: Some(0), ..plan }
            .with_rows(self.rows, None)
    }

    /// The game with empty names, for solving only. State `i` is position `i`.
    pub(crate) fn unnamed(&mut self) -> Result<GameGraph> {
        let names = std::iter::repeat_n("", self.states.len()).collect();
        Blueprint { names, ..Blueprint::default() }.with_rows(std::mem::take(&mut self.rows), None)
    }
}

impl GameGraph {
    /// The game reachable from `start`, where `options` gives the positions that one move reaches.
    ///
    /// Positions are named by [`Display`], and must have different names. Fails past `max_positions`.
    /// To name the moves too, or to split positions into parts, implement [`Ruleset`](crate::Ruleset).
    ///
    /// ```
    /// // Halve an even number, or take one away.
    /// let options = |&n: &u32| (n > 0).then(|| n - 1).into_iter().chain((n > 0 && n % 2 == 0).then_some(n / 2));
    /// let graph = grundy::GameGraph::from_rules(4, options, 1000)?;
    /// assert_eq!(graph.solve()?.value(graph.find("4")?), 2);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn from_rules<P, I>(start: P, mut options: impl FnMut(&P) -> I, max_positions: usize) -> Result<Self>
    where
        P: Hash + Eq + Clone + Display,
        I: IntoIterator<Item = P>,
    {
        explore([start], Budget::for_building(max_positions), |position, found| {
            options(position).into_iter().try_for_each(|to| found.add(to, ""))
        })
        .map_err(|over| over.error("the game is too large to build", max_positions))?
        .build(Blueprint::default(), P::to_string)
    }
}
