//! The names of positions and moves, made by a game's rules when they are first wanted.
//!
//! Most commands show few of the moves of a large game, and many show few of its positions. Naming them all would take longer
//! than solving it, and twice the memory.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use foldhash::HashMap;
use foldhash::fast::RandomState;
use indexmap::IndexMap;

use super::ruleset::{Ruleset, SharedRuleset};

/// Positions are named in groups of this many, so that a name takes little memory beside its text.
const GROUP: usize = 256;

/// Names that a graph does not store.
pub(crate) trait LazyNames: Send + Sync {
    fn name(&self, position: u32) -> &str;

    /// The name of the move to the option with this index, from a position that has `options` of them.
    fn label(&self, position: u32, option: u32, options: usize) -> Option<&str>;

    /// Whether some move from `position` has a name.
    fn has_labels(&self, position: u32) -> bool;
}

/// Some names end to end, and the offset at which each starts and then their length.
type Group = (String, Vec<usize>);

/// The [`LazyNames`] that some rules give.
pub(super) struct RuleNames<R: Ruleset> {
    rules: Arc<R>,
    positions: Vec<R::Position>,
    names: Vec<OnceLock<Group>>,
    /// The distinct names of moves. The list only grows, so a name can be lent out while others are added.
    labels: boxcar::Vec<String>,
    /// The index there of the name of each move that has been met.
    label_numbers: Mutex<HashMap<R::Move, Option<u32>>>,
    /// For each position, the same for the move to each of its options. The table itself is made on first use too.
    labels_of_options: OnceLock<Vec<OnceLock<Vec<Option<u32>>>>>,
}

impl<R: Ruleset> RuleNames<R> {
    pub(super) fn new(rules: Arc<R>, positions: Vec<R::Position>) -> Self {
        let names = vec![OnceLock::new(); positions.len().div_ceil(GROUP)];
        let labels = boxcar::Vec::new();
        Self { rules, positions, names, labels, label_numbers: Mutex::default(), labels_of_options: OnceLock::new() }
    }

    fn name_group(&self, group: usize) -> Group {
        let mut text = String::new();
        let mut starts = vec![0];
        for position in self.positions[group * GROUP..].iter().take(GROUP) {
            text += &self.rules.position_name(position);
            starts.push(text.len());
        }
        (text, starts)
    }

    /// The label of the move to each of the `options` of `position`.
    fn label_options(&self, position: &R::Position, options: usize) -> Vec<Option<u32>> {
        let (steps, targets): (Vec<_>, Vec<_>) = self.rules.moves(position).unzip();
        let mut numbers = self.label_numbers.lock().unwrap_or_else(PoisonError::into_inner);
        let add =
            |step: &R::Move| Some(self.labels.push(self.rules.move_name(step).filter(|name| !name.is_empty())?) as u32);
        let labels = steps.into_iter().map(|step| *numbers.entry(step).or_insert_with_key(add));
        if targets.len() == options {
            return labels.collect();
        }
        // Moves that reach the same position are one, with the first name that any of them has.
        let mut merged = IndexMap::<_, Option<u32>, RandomState>::default();
        for (to, label) in targets.into_iter().zip(labels) {
            let first = merged.entry(to).or_default();
            *first = first.or(label);
        }
        merged.into_values().collect()
    }
}

impl<R: SharedRuleset> LazyNames for RuleNames<R> {
    fn name(&self, position: u32) -> &str {
        let group = position as usize / GROUP;
        let index = position as usize % GROUP;
        let (text, starts) = self.names[group].get_or_init(|| self.name_group(group));
        &text[starts[index]..starts[index + 1]]
    }

    fn label(&self, position: u32, option: u32, options: usize) -> Option<&str> {
        let table = self.labels_of_options.get_or_init(|| vec![OnceLock::new(); self.positions.len()]);
        let labels =
            table[position as usize].get_or_init(|| self.label_options(&self.positions[position as usize], options));
        Some(&self.labels[(*labels.get(option as usize)?)? as usize])
    }

    fn has_labels(&self, position: u32) -> bool {
        let has_name = |step: &R::Move| self.rules.move_name(step).is_some_and(|name| !name.is_empty());
        self.rules.moves(&self.positions[position as usize]).any(|(step, _)| has_name(&step))
    }
}
