//! A game on heaps as a [`Ruleset`], whose positions are several heaps at once.

use std::fmt;
use std::sync::Arc;

use super::Refusal;
use super::heaps::{HeapMove, HeapRule, Heaps};
use crate::theory::graph::{GameGraph, OverCap, Ruleset, generate_shared};

/// The rules of Nim, a subtraction game, an octal game or Grundy's game. Made by
/// [`Rule::heap_game`](crate::Rule::heap_game).
///
/// ```
/// use grundy::{Rule, Ruleset};
///
/// let kayles = "octal:0.77".parse::<Rule>()?.heap_game().expect("it is played on heaps");
/// let start = kayles.position(&[3]);
/// let options: Vec<_> = kayles.moves(&start).map(|(_, option)| option.to_string()).collect();
/// assert_eq!(options, ["2", "1+1", "1"]);
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct HeapGame {
    rule: Arc<dyn HeapRule>,
    builds_splits: bool,
}

/// A move of a [`HeapGame`], displayed as `take 2`, `take 2 from heap 1` or `split`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HeapStep {
    taken: u64,
    /// The index of the heap, if the position has several that are told apart by their order.
    heap: Option<usize>,
}

impl HeapStep {
    /// The move `step` in the heap of `heaps` that has this index.
    pub(crate) fn new(heaps: &Heaps, index: usize, step: HeapMove) -> Self {
        Self { taken: step.taken, heap: (heaps.is_tuple && heaps.sizes.len() > 1).then_some(index) }
    }
}

impl fmt::Display for HeapStep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.taken {
            0 => f.write_str("split")?,
            taken => write!(f, "take {taken}")?,
        }
        self.heap.map_or(Ok(()), |index| write!(f, " from heap {}", index + 1))
    }
}

impl Ruleset for HeapGame {
    type Position = Heaps;
    type Move = HeapStep;

    fn moves(&self, heaps: &Heaps) -> impl Iterator<Item = (HeapStep, Heaps)> {
        heaps.distinct().flat_map(move |index| {
            let steps = self.rule.moves(heaps.sizes[index]);
            steps.map(move |step| (HeapStep::new(heaps, index, step), heaps.after(index, step)))
        })
    }

    fn position_name(&self, heaps: &Heaps) -> String {
        heaps.to_string()
    }

    fn move_name(&self, step: &HeapStep) -> Option<String> {
        Some(step.to_string())
    }

    fn parts(&self, heaps: &Heaps) -> Option<Vec<Heaps>> {
        (heaps.sizes.len() > 1).then(|| heaps.sizes.iter().map(|&size| Heaps::multiset(vec![size])).collect())
    }

    fn builds_splits(&self) -> bool {
        self.builds_splits
    }

    fn position_size(&self, heaps: &Heaps) -> usize {
        heaps.sizes.len()
    }

    fn always_ends(&self) -> bool {
        true
    }
}

impl HeapGame {
    pub(super) fn new(rule: &Arc<dyn HeapRule>) -> Self {
        Self { rule: rule.clone(), builds_splits: false }
    }

    /// The same rules, in whose graph several heaps are a split of single heaps.
    pub(super) fn with_splits(self) -> Self {
        Self { builds_splits: true, ..self }
    }

    /// The position with heaps of these sizes. Their order does not matter, and empty ones are left out.
    pub fn position(&self, sizes: &[u64]) -> Heaps {
        Heaps::multiset(sizes.to_vec())
    }

    pub(super) fn graph(self, start: Heaps, cap: usize) -> Result<GameGraph, Refusal> {
        self.check_size(&start, cap)?;
        Ok(generate_shared(self, [start], cap)?)
    }

    /// Refuses a game that is clearly over the cap, before any work is done.
    ///
    /// It uses lower bounds: the positions that repeating one move or one split reaches, and for Nim its exact size.
    fn check_size(&self, start: &Heaps, cap: usize) -> Result<(), OverCap> {
        let rule = &*self.rule;
        let reached = |&size: &u64| {
            rule.takes(size).find(|take| take.may_leave_one).map_or(1, |take| u128::from(size / take.count).max(1))
        };
        let counts = start.sizes.iter().map(reached);
        let positions = if start.is_tuple { counts.fold(1, u128::saturating_mul) } else { counts.max().unwrap_or(1) };
        let largest = start.sizes.iter().copied().max().unwrap_or(0);
        if let Some(take) = rule.first_split(largest) {
            // After k splits, what is left can be any k + 1 different heaps: at least C(spare, k) / (k + 1)! ways.
            for splits in 1..=if self.builds_splits { 1 } else { 12 } {
                let spare = largest.saturating_sub(splits * take.count + splits * (splits + 1) / 2 + 1);
                let ways: f64 =
                    (1..=splits).map(|k| spare.saturating_sub(k - 1) as f64 / (k * (k + 1)) as f64).product();
                OverCap::check_bounds(cap, ways as u128, 0)?;
            }
        }
        let counters: u128 = start.sizes.iter().map(|&size| u128::from(size)).sum();
        if !(rule.is_nim() && start.is_tuple) {
            return OverCap::check_bounds(cap, positions, 0);
        }
        let positions = start.sizes.iter().map(|&size| u128::from(size) + 1).fold(1, u128::saturating_mul);
        let weight = 1 + start.sizes.len() as u128 / 16;
        OverCap::check_size(cap, positions, (positions.saturating_mul(counters) / 2).saturating_mul(weight))
    }
}
