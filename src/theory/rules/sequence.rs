//! The values of a heap game, heap by heap, and their period.
//!
//! Many such sequences repeat in the end, and for some rules a theorem says how many repeats prove that they go on for ever.
//! So the table is grown in steps and searched for a period after each. Once one is proved, any heap's value is a lookup.

use std::sync::Arc;

use super::heaps::{HeapMove, HeapRule};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::store::MAX_NODES;
use crate::base::text::quoted;
use crate::theory::graph::{GameGraph, Position};
use crate::theory::solve::Solution;
use crate::theory::value::{MexSet, Nimber};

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

impl Period {
    /// The smallest heap that the period makes equal to `heap`.
    pub(crate) fn first_like(self, heap: u64) -> u64 {
        if heap >= self.start { self.start + (heap - self.start) % self.length } else { heap }
    }
}

/// The moves from `heap` that `fit`. If there is a `period`, that must depend on each heap only as far as the period tells it.
pub(crate) fn moves_that_fit<'a>(
    rule: &'a dyn HeapRule,
    heap: u64,
    period: Option<Period>,
    fits: impl Fn(&HeapMove) -> bool + Copy + 'a,
) -> impl Iterator<Item = HeapMove> + 'a {
    rule.takes(heap).flat_map(move |take| {
        let splits = move |smaller: std::ops::RangeInclusive<u64>| {
            smaller.map(move |smaller| take.split(heap, smaller)).filter(fits)
        };
        // Once both heaps are past the start of the period, the splits repeat too. So if a whole period of them has
        // none that fits, no later one does.
        let mut last = take.largest_half(heap);
        if let Some(Period { start, length, .. }) = period
            && last > start + length
            && splits(start + 1..=start + length).next().is_none()
        {
            last = start;
        }
        take.without_split(heap).filter(fits).into_iter().chain(splits(1..=last))
    })
}

/// Each period that the values end in, shortest first.
///
/// This is the Z algorithm on the reversed values, which takes linear time (Gusfield, *Algorithms on Strings, Trees and
/// Sequences*, section 1.4). A `repeat` is the number of values at the end that equal the value one period before them.
fn periods(values: &[u32]) -> impl Iterator<Item = Period> {
    let count = values.len();
    let back = |index: usize| values[values.len() - 1 - index];
    let mut repeats = vec![0u32];
    let mut known = 0..0;
    (1..count).filter_map(move |length| {
        let mut repeat =
            if known.contains(&length) { (repeats[length - known.start] as usize).min(known.end - length) } else { 0 };
        while length + repeat < count && back(repeat) == back(length + repeat) {
            repeat += 1;
        }
        if length + repeat > known.end {
            known = length..length + repeat;
        }
        repeats.push(repeat as u32);
        let start = (count - length - repeat) as u64;
        (repeat > 0).then_some(Period { length: length as u64, start, is_proved: false })
    })
}

/// The shortest period that `values` are enough to prove.
pub(crate) fn proved_period(rule: &dyn HeapRule, values: &[u32]) -> Option<Period> {
    rule.values_to_prove(0, 1)?;
    let needed = |period: &Period| rule.values_to_prove(period.start, period.length).unwrap_or(u64::MAX);
    let period = periods(values).find(|period| needed(period) <= values.len() as u64)?;
    Some(Period { is_proved: true, ..period })
}

/// The simplest period that is seen at least twice over, and for at least a quarter of the values.
pub(crate) fn observed_period(values: &[u32]) -> Option<Period> {
    let count = values.len() as u64;
    let is_convincing = |period: &Period| {
        let stretch = count - period.start;
        stretch >= period.length + period.length.max(4) && 4 * stretch >= count
    };
    periods(values).filter(is_convincing).min_by_key(|period| period.start + period.length)
}

/// Like [`observed_period`], where only some `heaps` have a value. It is looked for in their longest evenly spaced stretch,
/// and must hold of all later heaps too.
fn observed_period_with_gaps(heaps: &[u64], values: &[u32]) -> Option<Period> {
    let gaps: Vec<u64> = heaps.windows(2).map(|pair| pair[1] - pair[0]).collect();
    let runs =
        gaps.chunk_by(PartialEq::eq).scan(0, |next, run| Some((std::mem::replace(next, *next + run.len()), run)));
    let (first, run) = runs.max_by_key(|(_, run)| run.len())?;
    let seen = observed_period(&values[first..=first + run.len()])?;
    let gap = run[0];
    let index = first + seen.start as usize;
    let length = seen.length * gap;
    let fits = |(&heap, &value): (&u64, &u32)| {
        let place = (heap - heaps[index]) % length;
        place.is_multiple_of(gap) && values[index + (place / gap) as usize] == value
    };
    heaps.iter().zip(values).skip(index).all(fits).then_some(Period { start: heaps[index], length, is_proved: false })
}

/// Computes up to `count` values, but stops once a period is proved or `budget` steps are spent.
fn compute(rule: &dyn HeapRule, count: usize, budget: u64) -> (Vec<u32>, Option<Period>) {
    let mut values = Vec::new();
    let mut extend = rule.extender();
    let mut spent = 0;
    while values.len() < count && spent <= budget {
        let next = count.min(values.len() + values.len() / 4 + 64);
        spent += extend(&mut values, next);
        if let Some(period) = proved_period(rule, &values) {
            return (values, Some(period));
        }
    }
    (values, None)
}

/// The values of the heaps of one game, in order. Made by [`Rule::sequence`](crate::Rule::sequence), by
/// [`Rule::misere_sequence`](crate::Rule::misere_sequence), [of a graph](Self::of_graph), or [of a function](Self::of_moves).
#[derive(Clone, Debug)]
pub struct Sequence {
    rule: String,
    /// The heap of each value, in ascending order. It is empty if they are simply 0, 1, 2 and so on.
    heaps: Vec<u64>,
    values: Vec<u32>,
    period: Option<Period>,
    is_misere: bool,
}

impl Sequence {
    pub(super) fn new(name: String, rule: &dyn HeapRule, count: usize) -> Self {
        let (mut values, mut period) = compute(rule, count, u64::MAX);
        if period.is_none() && rule.is_tame() && rule.values_to_prove(0, 1).is_some() && count < PROOF_HORIZON {
            period = compute(rule, PROOF_HORIZON, 100 * PROOF_HORIZON as u64).1;
        }
        if let Some(period) = period {
            for heap in values.len()..count {
                values.push(values[heap - period.length as usize]);
            }
        }
        let period = period.or_else(|| observed_period(&values));
        Self { rule: name, heaps: Vec::new(), values, period, is_misere: false }
    }

    /// The normal-play values of a game that no theorem gives a period.
    pub(super) fn observed(name: &str, values: Vec<u32>) -> Self {
        Self { rule: name.to_owned(), heaps: Vec::new(), period: observed_period(&values), values, is_misere: false }
    }

    /// The misère values of a game whose moves never split a heap.
    pub(super) fn without_splits_in_misere_play(name: String, rule: &dyn HeapRule, count: usize) -> Self {
        if rule.is_tame() {
            // Misère play only swaps the values 0 and 1, so the period stays.
            let Self { rule, values, period, .. } = Self::new(name, rule, count);
            let values = values.into_iter().map(|value| if value < 2 { value ^ 1 } else { value }).collect();
            return Self { rule, heaps: Vec::new(), values, period, is_misere: true };
        }
        let mut values = Vec::<u32>::with_capacity(count);
        let mut set = MexSet::default();
        for heap in 0..count as u64 {
            let options: Vec<_> = rule.moves(heap).map(|step| values[step.left[1] as usize]).collect();
            values.push(if options.is_empty() { 1 } else { set.mex(options.into_iter()) });
        }
        // Each value depends only on the last few, as under normal play, so the same repeats prove a period.
        let period = proved_period(rule, &values).or_else(|| observed_period(&values));
        Self { rule: name, heaps: Vec::new(), values, period, is_misere: true }
    }

    /// The values of a game whose positions are whole numbers, by name or else by label, and at most `up_to`.
    ///
    /// They are misère values if the game was solved for misère play. A period is only ever observed, since a file does not
    /// say how its game goes on. Splits are left out, unless they are named by a number too.
    pub fn of_graph(name: &str, solution: &Solution, up_to: Option<u64>) -> Result<Self> {
        let graph = solution.graph();
        if graph.is_scored() || graph.has_extra_turns() {
            return Err(graph.not_impartial("it has no values to list", "normal").in_file(name));
        }
        let numbered = |text: fn(&GameGraph, Position) -> &str| {
            let number = |position| match text(graph, position).trim().parse::<u64>() {
                Ok(number) => Some(Ok((number, position))),
                Err(_) => (!graph.is_split(position)).then_some(Err(position)),
            };
            graph.positions().filter_map(number).collect::<Result<Vec<_>, _>>()
        };
        let refuse = |text: String, help: &str| Error::new(ErrorKind::Undefined, text).with_help(help).in_file(name);
        let mut heaps = numbered(GameGraph::name).or_else(|_| numbered(GameGraph::label)).map_err(|position| {
            let text = format!("the position {} is no whole number", quoted(&graph.shown(position)));
            refuse(text, "name each position by its heap, or solve the game instead")
        })?;
        heaps.retain(|&(heap, _)| up_to.is_none_or(|last| heap <= last));
        heaps.sort_unstable();
        if heaps.is_empty() {
            return Err(refuse("no position is a number in range".to_owned(), "ask for larger heaps"));
        } else if let Some(pair) = heaps.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            return Err(refuse(format!("two positions are the number {}", pair[0].0), "give each number one position"));
        }
        let value = |&(heap, position): &(u64, Position)| {
            let value = if solution.is_misere() { solution.misere_value(position) } else { solution.nimber(position) };
            let infinite = || refuse(format!("the position {heap} has no finite value"), "solve the game instead");
            Ok(value.ok_or_else(infinite)?.get() as u32)
        };
        let values: Vec<u32> = heaps.iter().map(value).collect::<Result<_>>()?;
        let heaps: Vec<u64> = heaps.into_iter().map(|(heap, _)| heap).collect();
        let period = observed_period_with_gaps(&heaps, &values);
        Ok(Self { rule: name.to_owned(), heaps, values, period, is_misere: solution.is_misere() })
    }

    /// The heap of each value. They are 0, 1, 2 and so on, unless a graph lacks some.
    pub fn heaps(&self) -> impl ExactSizeIterator<Item = u64> + DoubleEndedIterator + Clone + use<'_> {
        (0..self.values.len()).map(|index| self.heaps.get(index).copied().unwrap_or(index as u64))
    }

    /// Whether the values are those of misère play.
    pub fn is_misere(&self) -> bool {
        self.is_misere
    }

    /// The rule as it was written, or the name of the graph.
    pub fn rule(&self) -> &str {
        &self.rule
    }

    /// The value of each [heap](Self::heaps).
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
        let table = Self { rule, values, period };
        if table.reaches(largest) { Ok(table) } else { Err(table.values.len()) }
    }

    /// Whether the table tells the value of `heap`.
    pub(crate) fn reaches(&self, heap: u64) -> bool {
        self.rule.is_nim() || self.period.is_some() || heap < self.values.len() as u64
    }

    /// The value of a heap no larger than the table was made for.
    pub(crate) fn get(&self, heap: u64) -> Nimber {
        if self.rule.is_nim() {
            return Nimber::new(heap);
        }
        self.values[self.period.map_or(heap, |period| period.first_like(heap)) as usize].into()
    }

    /// The value of what `step` leaves.
    pub(crate) fn after(&self, step: HeapMove) -> Nimber {
        self.get(step.left[0]) ^ self.get(step.left[1])
    }

    /// The moves from `heap` that leave the value `wanted`.
    pub(crate) fn moves_to(&self, heap: u64, wanted: Nimber) -> Box<dyn Iterator<Item = HeapMove> + '_> {
        if self.rule.is_nim() {
            let step = (wanted.get() < heap).then(|| HeapMove { taken: heap - wanted.get(), left: [0, wanted.get()] });
            return Box::new(step.into_iter());
        }
        Box::new(moves_that_fit(&*self.rule, heap, self.period, move |step| self.after(*step) == wanted))
    }
}
