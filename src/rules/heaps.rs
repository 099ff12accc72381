//! What all games on heaps of counters share.

use std::fmt;

use super::{Refusal, joined, numbers, require_within};
use crate::GameGraph;
use crate::graph::{Blueprint, OverCap, explore};

/// A number of counters that a move may take, and what it may leave.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Take {
    pub(super) count: u64,
    pub(super) may_empty: bool,
    pub(super) may_leave_one: bool,
    pub(super) may_split: bool,
    pub(super) must_be_unequal: bool,
}

impl Take {
    /// The move that an octal digit describes.
    pub(super) const fn from_digit(count: u64, digit: u8) -> Self {
        Self {
            count,
            may_empty: digit & 1 != 0,
            may_leave_one: digit & 2 != 0,
            may_split: digit & 4 != 0,
            must_be_unequal: false,
        }
    }

    /// The move that leaves no heap or one, if there is such a move from `heap`.
    pub(super) fn without_split(self, heap: u64) -> Option<HeapMove> {
        let rest = heap.checked_sub(self.count)?;
        (if rest == 0 { self.may_empty } else { self.may_leave_one })
            .then_some(HeapMove { taken: self.count, left: [0, rest] })
    }

    /// The greatest size of the smaller heap in a split of `heap`; 0 if there is no split.
    pub(super) fn largest_half(self, heap: u64) -> u64 {
        if self.may_split { heap.saturating_sub(self.count + u64::from(self.must_be_unequal)) / 2 } else { 0 }
    }

    pub(super) fn split(self, heap: u64, smaller: u64) -> HeapMove {
        HeapMove { taken: self.count, left: [smaller, heap - self.count - smaller] }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct HeapMove {
    pub(super) taken: u64,
    /// The heaps that remain, the smaller first; 0 is no heap.
    pub(crate) left: [u64; 2],
}

impl HeapMove {
    pub(crate) fn label(self) -> String {
        if self.taken == 0 { "split".to_owned() } else { format!("take {}", self.taken) }
    }
}

/// Extends a table of values, from heap 0, to the given length. Returns the steps that it took.
pub(super) type Extender<'a> = Box<dyn FnMut(&mut Vec<u32>, usize) -> u64 + 'a>;

pub(crate) trait HeapRule: fmt::Debug + Send + Sync {
    /// What may be taken from `heap`, ascending.
    fn takes(&self, heap: u64) -> Box<dyn Iterator<Item = Take> + '_>;

    fn extender(&self) -> Extender<'_>;

    /// How many values, from heap 0, prove a period of `length` from `start`; `None` if no theorem applies.
    fn values_to_prove(&self, _start: u64, _length: u64) -> Option<u64> {
        None
    }

    fn splits(&self) -> bool {
        false
    }

    /// Whether every heap is known to be tame, and fickle exactly when its value is below 2.
    fn is_tame(&self) -> bool {
        false
    }

    /// Whether a heap's value is its size.
    fn is_nim(&self) -> bool {
        false
    }
}

impl dyn HeapRule + '_ {
    /// The move that takes `count` counters and does not split the heap.
    pub(crate) fn move_taking(&self, heap: u64, count: u64) -> Option<HeapMove> {
        let take = if self.is_nim() && count > 0 {
            Take::from_digit(count, 3)
        } else {
            self.takes(heap).find(|take| take.count == count)?
        };
        take.without_split(heap)
    }

    pub(crate) fn moves(&self, heap: u64) -> impl Iterator<Item = HeapMove> {
        self.takes(heap).flat_map(move |take| {
            take.without_split(heap)
                .into_iter()
                .chain((1..=take.largest_half(heap)).map(move |smaller| take.split(heap, smaller)))
        })
    }
}

/// A position of a heap game.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Heaps {
    pub(crate) sizes: Vec<u64>,
    /// A tuple keeps its order and its empty heaps; otherwise the heaps ascend and none is empty.
    pub(crate) is_tuple: bool,
}

impl fmt::Display for Heaps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&if self.sizes.is_empty() {
            "0".to_owned()
        } else {
            joined(&self.sizes, if self.is_tuple { "," } else { "+" })
        })
    }
}

impl Heaps {
    pub(super) fn parse(text: &str, rule: &dyn HeapRule) -> Option<Self> {
        let (sizes, is_tuple) = (numbers(text, &[',', '+'])?, !rule.splits() && !text.contains('+'));
        Some(if is_tuple { Self { sizes, is_tuple } } else { Self::multiset(sizes) })
    }

    fn multiset(mut sizes: Vec<u64>) -> Self {
        sizes.retain(|&size| size > 0);
        sizes.sort_unstable();
        Self { sizes, is_tuple: false }
    }

    /// The indices of the heaps that give different positions when they are moved in.
    pub(crate) fn distinct(&self) -> impl Iterator<Item = usize> {
        (0..self.sizes.len()).filter(|&index| self.is_tuple || index == 0 || self.sizes[index - 1] != self.sizes[index])
    }

    pub(crate) fn after(&self, index: usize, step: HeapMove) -> Self {
        let mut sizes = self.sizes.clone();
        sizes[index] = step.left[1];
        if self.is_tuple {
            return Self { sizes, is_tuple: true };
        }
        sizes.push(step.left[0]);
        Self::multiset(sizes)
    }

    pub(crate) fn label(&self, index: usize, step: HeapMove) -> String {
        match self.sizes.len() {
            2.. if self.is_tuple => format!("{} from heap {}", step.label(), index + 1),
            _ => step.label(),
        }
    }

    pub(super) fn graph(
        self,
        rule: &dyn HeapRule,
        cap: usize,
        with_splits: bool,
        mut plan: Blueprint,
    ) -> Result<GameGraph, Refusal> {
        let start = if with_splits { Self::multiset(self.sizes) } else { self };
        start.check_size(rule, cap, with_splits)?;
        let explored = explore([start], cap, |heaps, found| {
            if with_splits && heaps.sizes.len() > 1 {
                return heaps.sizes.iter().try_for_each(|&size| found.add(Self::multiset(vec![size]), ""));
            }
            for index in heaps.distinct() {
                for step in rule.moves(heaps.sizes[index]) {
                    found.charge(heaps.sizes.len())?;
                    found.add(heaps.after(index, step), &heaps.label(index, step))?;
                }
            }
            Ok(())
        })?;
        plan.splits = (0..)
            .zip(&explored.states)
            .filter(|(_, heaps)| with_splits && heaps.sizes.len() > 1)
            .map(|(state, _)| state)
            .collect();
        Ok(explored.build(plan, Self::to_string)?)
    }

    /// Counts the positions that repeating one move or one split reaches, and for Nim all the moves.
    fn check_size(&self, rule: &dyn HeapRule, cap: usize, with_splits: bool) -> Result<(), OverCap> {
        let reached = |&size: &u64| {
            rule.takes(size).find(|take| take.may_leave_one).map_or(1, |take| u128::from(size / take.count).max(1))
        };
        let counts = self.sizes.iter().map(reached);
        let positions = if self.is_tuple { counts.fold(1, u128::saturating_mul) } else { counts.max().unwrap_or(1) };
        let largest = self.sizes.iter().copied().max().unwrap_or(0);
        if let Some(take) = rule.splits().then(|| rule.takes(largest).find(|take| take.may_split)).flatten() {
            // After k splits, what is left can be any k + 1 different heaps: at least C(spare, k) / (k + 1)! ways.
            for splits in 1..=if with_splits { 1 } else { 12 } {
                let spare = largest.saturating_sub(splits * take.count + splits * (splits + 1) / 2 + 1);
                let ways: f64 =
                    (1..=splits).map(|k| spare.saturating_sub(k - 1) as f64 / (k * (k + 1)) as f64).product();
                require_within(cap, ways as u128, 0)?;
            }
        }
        let counters: u128 = self.sizes.iter().map(|&size| u128::from(size)).sum();
        require_within(
            cap,
            positions,
            if rule.is_nim() && self.is_tuple { positions.saturating_mul(counters) / 2 } else { 0 },
        )
    }
}
