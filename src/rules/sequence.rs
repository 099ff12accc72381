//! The values of a heap game, heap by heap, and their period.
//!
//! Many such sequences repeat in the end, and for some rules a theorem says how many repeats prove that they go on for ever.
//! So the table is grown in steps and searched for a period after each. Once one is proved, any heap's value is a lookup.

use std::sync::Arc;

use super::heaps::{HeapMove, HeapRule};
use crate::store::MAX_NODES;
use crate::value::Nimber;

/// A cap of `n` positions allows `n` times this many steps of work on a table of values.
const STEPS_PER_POSITION: u64 = 4_000;
/// How far past the values that were asked for a subtraction game is followed, to prove its period.
const PROOF_HORIZON: usize = 1 << 20;

/// A repetition in a sequence of values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Period {
    /// The number of heaps after which the values repeat.
    pub length: u64,
    /// The first heap from which they do.
    pub start: u64,
    /// Whether a theorem shows that they do for ever; if not, the period is only observed.
    pub is_proved: bool,
}

/// Calls `visit` with each period that the values end in, shortest first, until it returns false.
///
/// `visit` also gets the number of values at the end that equal the value one period before them. This is the Z algorithm
/// on the reversed values, which takes linear time (Gusfield, *Algorithms on Strings, Trees and Sequences*, section 1.4).
fn periods(values: &[u32], mut visit: impl FnMut(Period, usize) -> bool) {
    let (count, back) = (values.len(), |index: usize| values[values.len() - 1 - index]);
    let (mut repeats, mut known) = (vec![0u32], 0..0);
    for length in 1..count {
        let mut repeat =
            if known.contains(&length) { (repeats[length - known.start] as usize).min(known.end - length) } else { 0 };
        while length + repeat < count && back(repeat) == back(length + repeat) {
            repeat += 1;
        }
        if length + repeat > known.end {
            known = length..length + repeat;
        }
        repeats.push(repeat as u32);
        if repeat > 0
            && !visit(
                Period { length: length as u64, start: (count - length - repeat) as u64, is_proved: false },
                repeat,
            )
        {
            return;
        }
    }
}

/// The shortest period that `values` are enough to prove.
fn proved_period(rule: &dyn HeapRule, values: &[u32]) -> Option<Period> {
    rule.values_to_prove(0, 1)?;
    let mut proved = None;
    periods(values, |period, _| {
        let is_proved =
            rule.values_to_prove(period.start, period.length).is_some_and(|needed| needed <= values.len() as u64);
        proved = is_proved.then_some(Period { is_proved, ..period });
        !is_proved
    });
    proved
}

/// The simplest period that is seen at least twice over, and for at least a quarter of the values.
fn observed_period(values: &[u32]) -> Option<Period> {
    let mut best: Option<Period> = None;
    periods(values, |period, repeat| {
        let is_convincing =
            repeat as u64 >= period.length && repeat >= 4 && (repeat as u64 + period.length) * 4 >= values.len() as u64;
        if is_convincing && best.is_none_or(|best| period.start + period.length < best.start + best.length) {
            best = Some(period);
        }
        true
    });
    best
}

/// Computes up to `count` values, but stops once a period is proved or `budget` steps are spent.
fn compute(rule: &dyn HeapRule, count: usize, budget: u64) -> (Vec<u32>, Option<Period>) {
    let (mut values, mut extend, mut spent) = (Vec::new(), rule.extender(), 0);
    while values.len() < count && spent <= budget {
        let next = count.min(values.len() + values.len() / 4 + 64);
        spent += extend(&mut values, next);
        if let Some(period) = proved_period(rule, &values) {
            return (values, Some(period));
        }
    }
    (values, None)
}

/// The Grundy values of the heaps of one game, from 0 up. Made by [`Rule::sequence`](crate::Rule::sequence).
#[derive(Clone, Debug)]
pub struct Sequence {
    rule: String,
    values: Vec<u32>,
    period: Option<Period>,
}

impl Sequence {
    pub(super) fn new(name: String, rule: &dyn HeapRule, count: usize) -> Self {
        let (mut values, mut period) = compute(rule, count, u64::MAX);
        if period.is_none() && rule.is_tame() && rule.values_to_prove(0, 1).is_some() && count < PROOF_HORIZON {
            period = compute(rule, PROOF_HORIZON, 100 * PROOF_HORIZON as u64).1;
        }
        while let Some(period) = period.filter(|_| values.len() < count) {
            values.push(values[values.len() - period.length as usize]);
        }
        Self { rule: name, period: period.or_else(|| observed_period(&values)), values }
    }

    /// The rule, as it was written.
    pub fn rule(&self) -> &str {
        &self.rule
    }

    /// The value of each heap, from 0.
    pub fn values(&self) -> impl ExactSizeIterator<Item = Nimber> + Clone + use<'_> {
        self.values.iter().copied().map(Nimber::from)
    }

    /// The period, proved or only observed; `None` if none is seen.
    pub fn period(&self) -> Option<Period> {
        self.period
    }
}

/// The values of all heaps up to some size, however large.
#[derive(Debug)]
pub(crate) struct HeapValues {
    pub(crate) rule: Arc<dyn HeapRule>,
    values: Vec<u32>,
    period: Option<Period>,
}

impl HeapValues {
    /// Fails with the number of values computed, if that did not reach `largest` or prove a period.
    pub(crate) fn new(rule: Arc<dyn HeapRule>, largest: u64, cap: usize) -> Result<Self, usize> {
        let cap = cap.min(MAX_NODES);
        let is_hopeless = largest > cap as u64 && rule.values_to_prove(0, 1).is_none();
        let count = if rule.is_nim() || is_hopeless { 0 } else { largest.min(cap as u64) as usize + 1 };
        let (values, period) = compute(&*rule, count, cap as u64 * STEPS_PER_POSITION);
        let is_known = rule.is_nim() || period.is_some() || largest < values.len() as u64;
        if is_known { Ok(Self { rule, values, period }) } else { Err(values.len()) }
    }

    /// The value of a heap no larger than the table was made for.
    pub(crate) fn get(&self, heap: u64) -> Nimber {
        let index = match self.period {
            _ if self.rule.is_nim() => return Nimber::new(heap),
            Some(Period { start, length, .. }) if heap >= start => start + (heap - start) % length,
            _ => heap,
        };
        self.values[index as usize].into()
    }

    /// The value of what `step` leaves.
    pub(crate) fn after(&self, step: HeapMove) -> Nimber {
        self.get(step.left[0]) ^ self.get(step.left[1])
    }

    /// The moves from `heap` that leave the value `wanted`.
    pub(crate) fn moves_to(&self, heap: u64, wanted: Nimber) -> Box<dyn Iterator<Item = HeapMove> + '_> {
        if self.rule.is_nim() {
            return Box::new(
                (wanted.get() < heap)
                    .then(|| HeapMove { taken: heap - wanted.get(), left: [0, wanted.get()] })
                    .into_iter(),
            );
        }
        let fits = move |step: &HeapMove| self.after(*step) == wanted;
        Box::new(self.rule.takes(heap).flat_map(move |take| {
            let splits = move |smaller: std::ops::RangeInclusive<u64>| {
                smaller.map(move |smaller| take.split(heap, smaller)).filter(fits)
            };
            // Once both heaps are past the start of the period, the splits repeat too. So if a whole period of them has
            // none that fits, no later one does.
            let last = match (take.largest_half(heap), self.period) {
                (last, Some(Period { start, length, .. }))
                    if last > start + length && splits(start + 1..=start + length).next().is_none() =>
                {
                    start
                }
                (last, _) => last,
            };
            take.without_split(heap).filter(fits).into_iter().chain(splits(1..=last))
        }))
    }
}
