//! What all games on heaps of counters share.
//!
//! Such a game is fixed by how many counters a move may take from one heap, and what it may leave behind. A [`HeapRule`]
//! says that, and [`Heaps`] is a position. Sums work on these directly, so that a heap can be far too large for a graph.

use std::fmt;

use crate::base::text::{joined, numbers};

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
    pub(super) fn from_digit(count: u64, digit: u8) -> Self {
        let [may_empty, may_leave_one, may_split] = [1, 2, 4].map(|bit| digit & bit != 0);
        Self { count, may_empty, may_leave_one, may_split, must_be_unequal: false }
    }

    /// The move that leaves no heap or one, if there is such a move from `heap`.
    pub(super) fn without_split(self, heap: u64) -> Option<HeapMove> {
        let rest = heap.checked_sub(self.count)?;
        let is_allowed = if rest == 0 { self.may_empty } else { self.may_leave_one };
        is_allowed.then_some(HeapMove { taken: self.count, left: [0, rest] })
    }

    /// The greatest size of the smaller heap in a split of `heap`; 0 if there is no split.
    pub(super) fn largest_half(self, heap: u64) -> u64 {
        if self.may_split { heap.saturating_sub(self.count + u64::from(self.must_be_unequal)) / 2 } else { 0 }
    }

    /// The split of `heap` whose smaller part is `smaller`.
    pub(super) fn split(self, heap: u64, smaller: u64) -> HeapMove {
        HeapMove { taken: self.count, left: [smaller, heap - self.count - smaller] }
    }
}

/// A move in one heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct HeapMove {
    pub(super) taken: u64,
    /// The heaps that remain, the smaller first; 0 is no heap.
    pub(crate) left: [u64; 2],
}

/// Extends a table of values, from heap 0, to the given length. Returns the steps that it took.
pub(super) type Extender<'a> = Box<dyn FnMut(&mut Vec<u32>, usize) -> u64 + 'a>;

/// The moves of a game in one heap, and what is known of its values.
pub(crate) trait HeapRule: fmt::Debug + Send + Sync {
    /// What may be taken from `heap`, ascending.
    fn takes(&self, heap: u64) -> Box<dyn Iterator<Item = Take> + '_>;

    /// A function that computes the game's values, by the fastest method that suits it.
    fn extender(&self) -> Extender<'_>;

    /// How many values, from heap 0, prove a period of `length` from `start`; `None` if no theorem applies.
    fn values_to_prove(&self, start: u64, length: u64) -> Option<u64>;

    /// Whether a move can leave two heaps.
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

    /// The move that takes `count` counters and splits the rest, of which the smaller part is `smaller`.
    pub(crate) fn move_splitting(&self, heap: u64, count: u64, smaller: u64) -> Option<HeapMove> {
        if !self.splits() {
            return None;
        }
        let take = self.takes(heap).find(|take| take.count == count)?;
        (1..=take.largest_half(heap)).contains(&smaller).then(|| take.split(heap, smaller))
    }

    /// A lower bound on the moves of all the heaps that `heap` can become. A split reaches nearly every smaller heap.
    pub(crate) fn least_moves_below(&self, heap: u64) -> u128 {
        self.first_split(heap).map_or(0, |take| u128::from(heap.saturating_sub(2 * take.count + 4)).pow(2) / 4)
    }

    /// The least that can be taken from `heap` by a move that may split it.
    pub(super) fn first_split(&self, heap: u64) -> Option<Take> {
        if self.splits() { self.takes(heap).find(|take| take.may_split) } else { None }
    }

    /// Every move from `heap`.
    pub(crate) fn moves(&self, heap: u64) -> impl Iterator<Item = HeapMove> {
        self.takes(heap).flat_map(move |take| {
            let splits = (1..=take.largest_half(heap)).map(move |smaller| take.split(heap, smaller));
            take.without_split(heap).into_iter().chain(splits)
        })
    }
}

/// A position of a [`HeapGame`](crate::HeapGame), displayed as `3+5`, or as `3,5` if the heaps keep their order.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Heaps {
    pub(crate) sizes: Vec<u64>,
    /// A tuple keeps its order and its empty heaps; otherwise the heaps ascend and none is empty.
    pub(crate) is_tuple: bool,
}

impl fmt::Display for Heaps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.sizes.is_empty() {
            return f.write_str("0");
        }
        f.write_str(&joined(&self.sizes, if self.is_tuple { "," } else { "+" }))
    }
}

impl Heaps {
    /// The position that `text` spells, such as `3,4,5` or `3+5`.
    pub(super) fn parse(text: &str, rule: &dyn HeapRule) -> Option<Self> {
        let sizes = numbers(text, &[',', '+'])?;
        let is_tuple = !rule.splits() && !text.contains('+');
        Some(if is_tuple { Self { sizes, is_tuple } } else { Self::multiset(sizes) })
    }

    /// The size of each heap.
    pub fn sizes(&self) -> &[u64] {
        &self.sizes
    }

    /// The position in which the order of the heaps does not matter.
    pub(super) fn multiset(mut sizes: Vec<u64>) -> Self {
        sizes.retain(|&size| size > 0);
        sizes.sort_unstable();
        Self { sizes, is_tuple: false }
    }

    /// The indices of the heaps that give different positions when they are moved in.
    pub(crate) fn distinct(&self) -> impl Iterator<Item = usize> {
        (0..self.sizes.len()).filter(|&index| self.is_tuple || index == 0 || self.sizes[index - 1] != self.sizes[index])
    }

    /// The position after `step` is made in the heap with this index.
    pub(crate) fn after(&self, index: usize, step: HeapMove) -> Self {
        let mut sizes = self.sizes.clone();
        sizes[index] = step.left[1];
        if self.is_tuple {
            return Self { sizes, is_tuple: true };
        }
        sizes.push(step.left[0]);
        Self::multiset(sizes)
    }
}
