//! Finds values by the plain mex, in games where pruning only costs time.
//!
//! In a game that splits heaps, the parts of one position's options are about all the positions that there are, and nearly
//! all their values are needed. A pruned search lists the moves of each several times over. Here they are listed once, and
//! an option whose parts are known leaves nothing behind but its value.
//!
//! This is only an attempt. It is given up at a cycle, and if the game turns out to have many more positions than those
//! parts. What it has found stays in the table, and the pruned search goes on from there.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use foldhash::{HashMap, HashSet};

use super::frame::Options;
use super::knowledge::Knowledge;
use super::run::{Run, Tally};
use super::table::{View, hash};
use crate::base::memory::footprint;
use crate::theory::graph::{Ruleset, Stop};
use crate::theory::value::MexSet;

/// The attempt may enter this many positions for each part of the first one's options.
const POSITIONS_PER_PART: usize = 2;
/// The work is reported after this many moves.
const REPORT_EVERY: usize = 256;

/// A position whose options have been listed.
struct Listed<P> {
    position: P,
    /// The values of the options whose parts were all known.
    reached: Vec<u32>,
    /// For each other option, the XOR of its known parts, and the canonical forms of the rest.
    open: Vec<(u64, Vec<P>)>,
    /// Those parts again, as far as they are still to be looked at. The last is the next.
    waiting: Vec<P>,
    /// The memory that it takes, as it has been charged.
    bytes: usize,
}

/// What the attempt has ended with, if not the value.
enum Halt {
    GivenUp,
    Stopped(Stop),
}

impl<T: Into<Stop>> From<T> for Halt {
    fn from(stop: T) -> Self {
        Self::Stopped(stop.into())
    }
}

struct Attempt<'a, R: Ruleset> {
    run: &'a Run<'a, R>,
    table: &'a View<'a, R::Position>,
    /// The values of parts in the forms that the rules have given them. That spares asking the rules about them again.
    known: HashMap<R::Position, u64>,
    most_positions: usize,
    tally: Tally,
}

/// How many positions an attempt may enter from one that has these `options`; `None` unless most of them fall apart.
pub(super) fn allowance<P>(options: &Options<P>) -> Option<usize> {
    let splitting = options.choices.iter().filter(|choice| choice.open.len() > 1).count();
    (2 * splitting > options.choices.len()).then(|| POSITIONS_PER_PART * options.parts.len())
}

/// Tries to put the value of `root` into the table, by entering at most `most_positions`.
pub(super) fn attempt<'a, R: Ruleset>(
    run: &'a Run<'a, R>,
    table: &'a View<'a, R::Position>,
    root: &R::Position,
    most_positions: usize,
) -> Result<(), Stop> {
    let mut attempt = Attempt { run, table, known: HashMap::default(), most_positions, tally: Tally::default() };
    let mut stack = Vec::new();
    if let Err(Halt::Stopped(stop)) = attempt.solve(root, &mut stack) {
        return Err(stop);
    }
    attempt.tally.release(stack.iter().map(|listed| listed.bytes).sum());
    run.report(&mut attempt.tally)
}

impl<R: Ruleset> Attempt<'_, R> {
    fn solve(&mut self, root: &R::Position, stack: &mut Vec<Listed<R::Position>>) -> Result<(), Halt> {
        let mut entered = HashSet::from_iter([root.clone()]);
        let mut set = MexSet::default();
        self.enter(root.clone(), stack)?;
        while let Some(top) = stack.last_mut() {
            let Some(part) = top.waiting.pop() else {
                self.store(top, &mut set)?;
                stack.pop();
                continue;
            };
            if self.stored(&part).is_some() {
                continue;
            }
            // A position that has been entered and has no value yet is on the stack, so play has come round a cycle.
            if !entered.insert(part.clone()) || entered.len() > self.most_positions {
                return Err(Halt::GivenUp);
            }
            self.enter(part, stack)?;
        }
        Ok(())
    }

    fn stored(&self, position: &R::Position) -> Option<u64> {
        self.table.get(position).knowledge.value()
    }

    /// Lists the options of `position`, and puts it on the stack.
    fn enter(&mut self, position: R::Position, stack: &mut Vec<Listed<R::Position>>) -> Result<(), Halt> {
        let rules = self.run.rules;
        let size = rules.position_size(&position);
        let empty = Listed { position, reached: Vec::new(), open: Vec::new(), waiting: Vec::new(), bytes: 0 };
        let Listed { position, reached, open, waiting, bytes } = stack.push_mut(empty);
        let listing = rules.visit_parts_of_options(position, |parts| {
            let mut value = 0;
            let mut unknown = Vec::new();
            for part in parts {
                value ^= match self.known.get(part) {
                    Some(&known) => known,
                    None => self.look_up(part, &mut unknown)?,
                };
            }
            let held = if unknown.is_empty() {
                reached.push(clamped(value));
                size_of::<u32>()
            } else {
                let held = 2 * unknown.len() * (size_of::<R::Position>() + footprint(8 * size));
                waiting.extend_from_slice(&unknown);
                open.push((value, unknown));
                held
            };
            *bytes += held;
            self.tally.add_move(size, held);
            if ((reached.len() + open.len()).is_multiple_of(REPORT_EVERY) || self.tally.holds_much())
                && let Err(stop) = self.run.report(&mut self.tally)
            {
                return ControlFlow::Break(stop.into());
            }
            ControlFlow::Continue(())
        });
        if let ControlFlow::Break(halt) = listing {
            return Err(halt);
        }
        // Taken in the order of the moves, the largest heap might come first each time, with no option known yet.
        waiting.sort_by_cached_key(|part| Reverse((rules.difficulty(part), hash(part))));
        Ok(self.run.report(&mut self.tally)?)
    }

    /// The value of a part that is not among the `known`. If it has none yet, that is 0, and it is added to the `unknown`.
    #[inline(never)]
    fn look_up(&mut self, part: &R::Position, unknown: &mut Vec<R::Position>) -> ControlFlow<Halt, u64> {
        // An ending that has no value may be one that the pruned search never meets.
        let Ok(given) = self.run.value_without_search(part) else { return ControlFlow::Break(Halt::GivenUp) };
        let value = given.or_else(|| {
            let position = self.run.rules.canonical(part.clone());
            let value = self.stored(&position);
            unknown.extend(value.is_none().then_some(position));
            value
        });
        if let Some(value) = value
            && self.known.len() < self.most_positions
        {
            self.known.insert(part.clone(), value);
        }
        ControlFlow::Continue(value.unwrap_or(0))
    }

    /// Puts the value of a position into the table, once those of all its options' parts are there.
    fn store(&mut self, listed: &mut Listed<R::Position>, set: &mut MexSet) -> Result<(), Halt> {
        for (known, parts) in &listed.open {
            let value = parts.iter().fold(*known, |sum, part| sum ^ self.stored(part).unwrap_or(0));
            listed.reached.push(clamped(value));
        }
        // What rules have said while they failed must not reach the table.
        self.run.rules.check_failure()?;
        let (entry, is_new) = self.table.entry(&listed.position);
        entry.learn(Knowledge::Exactly(set.mex(listed.reached.iter().copied()).into()));
        if is_new {
            self.tally.add_position(self.run.rules.position_size(&listed.position));
        }
        self.tally.release(listed.bytes);
        Ok(())
    }
}

/// `value`, unless it is too large to bear on a mex.
fn clamped(value: u64) -> u32 {
    u32::try_from(value).unwrap_or(u32::MAX)
}
