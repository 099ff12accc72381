//! Generates a graph from a function that gives each state's moves, under a cap.
//!
//! Rule games, the expansion of splits and the product of a sum all need this. The search is breadth first, and numbers
//! the states by a hash table, so its time and memory are linear in what it finds. A game may be infinite, or just
//! far too large, so the search stops at a [cap](super::cap).

use std::hash::Hash;

use foldhash::HashMap;

use super::cap::{Budget, OverCap, Stop};
use super::ruleset::Ruleset;
use super::{Blueprint, GameGraph};
use crate::base::error::Result;
use crate::base::store::{Interner, Numbering, Rows};

/// The states found so far, and the moves of those that have been expanded.
pub(crate) struct Explored<S> {
    pub(crate) states: Numbering<S>,
    /// States are expanded in the order of their numbers, so their moves go straight into rows and need no sorting.
    pub(crate) rows: Rows,
    labels: Interner,
    pub(super) budget: Budget,
    /// The numbers of the states that are splits.
    pub(super) splits: Vec<u32>,
}

impl<S: Hash + Eq + Clone> Explored<S> {
    pub(super) fn new(starts: impl IntoIterator<Item = S>, budget: Budget) -> Self {
        let rows = Rows { first: vec![0], targets: Vec::new(), labels: Vec::new() };
        Self { states: starts.into_iter().collect(), rows, labels: Interner::default(), budget, splits: Vec::new() }
    }

    /// The number of states whose moves are all known. The moves that are added are those of the next.
    pub(crate) fn expanded(&self) -> usize {
        self.rows.first.len() - 1
    }

    /// The number of states that are still to be expanded.
    pub(super) fn waiting(&self) -> usize {
        self.states.len() - self.expanded()
    }

    /// The number by which [`Self::add`] takes a label; `None` for an empty one.
    pub(crate) fn number_label(&mut self, label: &str) -> Option<u32> {
        (!label.is_empty()).then(|| self.labels.intern(label.as_bytes()))
    }

    /// Adds a move to a state that holds `bytes`.
    #[inline]
    pub(crate) fn add(&mut self, to: S, bytes: usize, label: Option<u32>) -> Result<(), OverCap> {
        self.budget.spend(extra_moves(bytes))?;
        let to = self.number(to, bytes)?;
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
        let (number, is_new) = self.states.add(state);
        if is_new {
            self.budget.store(self.states.len(), bytes)?;
        }
        Ok(number)
    }

    /// Adds the moves that `rules` give the next state. `label` gives the [number](Self::number_label) of a move's label.
    pub(super) fn expand_next<R: Ruleset<Position = S>>(
        &mut self,
        rules: &R,
        mut label: impl FnMut(&mut Self, R::Move) -> Option<u32>,
    ) -> Result<(), Stop> {
        let position = self.states[self.expanded()].clone();
        let is_split = visit_options(rules, &position, |step, to, bytes| {
            let label = step.and_then(|step| label(self, step));
            self.add(to, bytes, label)
        });
        rules.check_failure()?;
        if is_split? {
            self.splits.push(self.expanded() as u32);
        }
        self.rows.first.push(self.rows.targets.len() as u32);
        Ok(())
    }

    /// Like [`Self::expand_next`], with the names that `rules` give the moves. `known` has the numbers of those so far.
    pub(super) fn expand_next_with_labels<R: Ruleset<Position = S>>(
        &mut self,
        rules: &R,
        known: &mut HashMap<R::Move, Option<u32>>,
    ) -> Result<(), Stop> {
        self.expand_next(rules, |explored, step| {
            if let Some(&label) = known.get(&step) {
                return label;
            }
            let label = rules.move_name(&step).and_then(|name| explored.number_label(&name));
            known.insert(step, label);
            label
        })
    }

    /// The game, starting from the first state. `plan` holds whatever else is known of it.
    pub(crate) fn build(mut self, plan: Blueprint, mut name: impl FnMut(&S) -> String) -> Result<GameGraph> {
        let mut names = Interner::default();
        for (index, state) in std::mem::take(&mut self.states).into_values().into_iter().enumerate() {
            let name = name(&state);
            if names.intern(name.as_bytes()) as usize != index {
                return Err(super::name_clash(&name));
            }
        }
        self.take_graph(Blueprint { names: names.into_names(), start: Some(0), ..plan })
    }

    /// The game with empty names, for solving only. State `i` is position `i`.
    pub(crate) fn unnamed(&mut self) -> Result<GameGraph> {
        self.unnamed_with(Blueprint::default())
    }

    /// Like [`Self::unnamed`]. `plan` holds whatever else is known of the game.
    pub(super) fn unnamed_with(&mut self, plan: Blueprint) -> Result<GameGraph> {
        let names = std::iter::repeat_n("", self.states.len()).collect();
        self.take_graph(Blueprint { names, ..plan })
    }

    /// Takes the moves and their labels out, and makes them the graph of `plan`.
    fn take_graph(&mut self, plan: Blueprint) -> Result<GameGraph> {
        let mut rows = std::mem::take(&mut self.rows);
        if !rows.labels.is_empty() {
            rows.labels.resize(rows.targets.len(), 0);
        }
        let labels = std::mem::take(&mut self.labels).into_names();
        Blueprint { labels, ..plan }.with_rows(rows, None)
    }
}

/// A long state takes as long to make as several moves, and counts as this many more.
pub(super) fn extra_moves(bytes: usize) -> usize {
    bytes / 128
}

/// Passes on each move of `position` with its option, or each part of a split. Returns whether it is one.
///
/// With each come the bytes that it is taken to hold, which are the same for all: those of `position`, or none for a part.
#[inline]
pub(super) fn visit_options<R: Ruleset, E>(
    rules: &R,
    position: &R::Position,
    mut visit: impl FnMut(Option<R::Move>, R::Position, usize) -> Result<(), E>,
) -> Result<bool, E> {
    if rules.builds_splits()
        && let Some(parts) = rules.parts(position)
    {
        parts.into_iter().try_for_each(|part| visit(None, part, 0))?;
        return Ok(true);
    }
    let bytes = 8 * rules.position_size(position);
    rules.moves(position).try_for_each(|(step, to)| visit(Some(step), to, bytes))?;
    Ok(false)
}

/// Finds every state reachable from `starts`, breadth first. `expand` adds the moves of one.
pub(crate) fn explore<S: Hash + Eq + Clone>(
    starts: impl IntoIterator<Item = S>,
    budget: Budget,
    mut expand: impl FnMut(&S, &mut Explored<S>) -> Result<(), Stop>,
) -> Result<Explored<S>, Stop> {
    let mut explored = Explored::new(starts, budget);
    while let Some(state) = explored.states.get(explored.expanded()).cloned() {
        expand(&state, &mut explored)?;
        explored.rows.first.push(explored.rows.targets.len() as u32);
    }
    Ok(explored)
}
