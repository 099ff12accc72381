//! What the threads of one search share: the rules, the table, and the count of their work against the cap.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::table::{Record, Table, View, hash};
use crate::base::error::{Error, ErrorKind};
use crate::base::memory::footprint;
use crate::base::progress::Reporter;
use crate::base::text::quoted;
use crate::theory::graph::{Budget, Ending, Ruleset, Stop};

/// Progress is reported each time that this many more positions are stored.
const REPORT_EVERY: usize = 4096;
/// The most memory that a thread takes before it looks at the cap.
const UNREPORTED_BYTES: isize = 1 << 20;

/// An independent part of a position, whose value was not known when it was met.
pub(super) struct Part<P> {
    pub(super) position: P,
    /// What the table held for it when it was last looked up.
    pub(super) record: Record,
    /// This and the hash are 0 until the parts are [ranked](Run::rank).
    pub(super) difficulty: u64,
    pub(super) hash: u64,
}

/// What a search is to find out. Each goal has a table of its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Goal {
    Values,
    MisereOutcomes,
    /// That play always ends. The search then finds the value of every position, and so meets any cycle.
    Termination,
}

/// What a search may pass over.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pruning {
    /// It uses all that holds in a game that ends.
    Full,
    /// It uses only what holds beside a cycle too. There a value may be infinite, so it has no upper bound, and two equal
    /// parts may be a draw.
    CycleSafe,
    Off,
}

/// One search, under one cap.
pub(super) struct Run<'a, R: Ruleset> {
    pub(super) rules: &'a R,
    pub(super) table: &'a Table<R::Position>,
    goal: Goal,
    progress: &'a Reporter,
    budget: Budget,
    positions: AtomicUsize,
    moves: AtomicUsize,
    bytes: AtomicUsize,
}

/// Work that one thread has done. Threads add theirs up only now and then, since that slows the others.
#[derive(Default)]
pub(super) struct Tally {
    positions: usize,
    moves: usize,
    /// It wraps round if more has been released than taken.
    bytes: usize,
}

impl Tally {
    /// Counts a move that is held in so many `bytes`. One in a long position takes as long as several, and counts as those.
    pub(super) fn add_move(&mut self, size: usize, bytes: usize) {
        self.moves += 1 + size / 16;
        self.bytes = self.bytes.wrapping_add(bytes);
    }

    pub(super) fn add_position(&mut self, size: usize) {
        self.positions += 1;
        self.bytes = self.bytes.wrapping_add(footprint(8 * size));
    }

    /// Whether it has taken so much memory that it should be reported at once.
    pub(super) fn holds_much(&self) -> bool {
        self.bytes.cast_signed() > UNREPORTED_BYTES
    }

    pub(super) fn release(&mut self, bytes: usize) {
        self.bytes = self.bytes.wrapping_sub(bytes);
    }
}

impl<'a, R: Ruleset> Run<'a, R> {
    pub(super) fn new(
        rules: &'a R,
        table: &'a Table<R::Position>,
        goal: Goal,
        cap: usize,
        progress: &'a Reporter,
    ) -> Self {
        let [positions, moves, bytes] = [0; 3].map(AtomicUsize::new);
        Self { rules, table, goal, progress, budget: Budget::for_search(cap), positions, moves, bytes }
    }

    /// The number of positions that it has stored, as far as they have been reported.
    pub(super) fn stored(&self) -> usize {
        self.positions.load(Relaxed)
    }

    pub(super) fn is_misere(&self) -> bool {
        self.goal == Goal::MisereOutcomes
    }

    pub(super) fn pruning(&self) -> Pruning {
        if self.rules.always_ends() {
            return Pruning::Full;
        }
        match self.goal {
            Goal::Values => Pruning::CycleSafe,
            // A position is found lost only once each of its options is found won, which no cycle can undo.
            Goal::MisereOutcomes => Pruning::Full,
            Goal::Termination => Pruning::Off,
        }
    }

    /// Appends the parts of `position` that need a search. Returns the value of all the rest.
    ///
    /// Under misère play parts do not add, so the position stays whole.
    pub(super) fn take_apart(
        &self,
        position: R::Position,
        table: &View<'_, R::Position>,
        parts: &mut Vec<Part<R::Position>>,
    ) -> Result<u64, Stop> {
        let first = parts.len();
        let mut known = 0;
        let mut add = |part: R::Position| {
            if let Some(value) = self.value_without_search(&part)? {
                known ^= value;
                return Ok(());
            }
            let position = self.rules.canonical(part);
            let record = table.get(&position);
            // Two equal parts cancel.
            let twin = || parts[first..].iter().rev().take(64).position(|other| other.position == position);
            if let Some(value) = record.knowledge.value() {
                known ^= value;
            } else if self.pruning() == Pruning::Full
                && let Some(back) = twin()
            {
                parts.swap_remove(parts.len() - 1 - back);
            } else {
                parts.push(Part { position, record, difficulty: 0, hash: 0 });
            }
            Ok::<(), Stop>(())
        };
        let split = if self.is_misere() { None } else { self.parts_of(&position) };
        match split {
            Some(split) => split.into_iter().try_for_each(add)?,
            None => add(position)?,
        }
        Ok(known)
    }

    /// The parts of `position`, if it falls apart. A game that has ended does not.
    pub(super) fn parts_of(&self, position: &R::Position) -> Option<Vec<R::Position>> {
        let parts = self.rules.parts(position)?;
        self.rules.ending(position).is_none().then_some(parts)
    }

    /// Sorts the parts of one position, the easiest first.
    pub(super) fn rank(&self, parts: &mut [Part<R::Position>]) {
        for part in parts.iter_mut() {
            part.difficulty = self.rules.difficulty(&part.position);
            part.hash = hash(&part.position);
        }
        parts.sort_by_key(|part| part.difficulty);
    }

    /// The value that the rules give `position` outright. Under misère play, all that counts is whether it is 0.
    pub(super) fn value_without_search(&self, position: &R::Position) -> Result<Option<u64>, Stop> {
        Ok(match (self.rules.ending(position), self.is_misere()) {
            (Some(_), _) if self.goal == Goal::Termination => Some(0),
            (None, false) => self.rules.known_value(position).map(|value| value.get()),
            (None, true) => None,
            (Some(Ending::Loss), _) => Some(0),
            (Some(Ending::Win), true) => Some(1),
            (Some(Ending::Nimber(size)), is_misere) => Some(size ^ u64::from(is_misere && size < 2)),
            (Some(ending), _) => return Err(self.without_value(position, ending)),
        })
    }

    #[cold]
    fn without_value(&self, position: &R::Position, ending: Ending) -> Stop {
        let name = quoted(&self.rules.position_name(position));
        let text = format!("{name} is marked as a {}, so the game has no value to search for", ending.word());
        let error = Error::new(ErrorKind::Undefined, text).with_help("build its graph, and solve that");
        self.rules.check_failure().err().unwrap_or(error).into()
    }

    /// Adds a thread's work to the whole. Fails if the rules have, if that is over the cap, or if the search is cancelled.
    pub(super) fn report(&self, tally: &mut Tally) -> Result<(), Stop> {
        let Tally { positions: new, moves, bytes } = std::mem::take(tally);
        let add = |total: &AtomicUsize, more| total.fetch_add(more, Relaxed).wrapping_add(more);
        let positions = add(&self.positions, new);
        let mut left = self.budget.clone();
        if positions % REPORT_EVERY < new {
            self.progress.status(|| format!("{positions} positions"));
        }
        let moves = add(&self.moves, moves);
        let bytes = add(&self.bytes, bytes);
        self.rules.check_failure()?;
        left.store(positions, bytes)?;
        left.spend(moves)?;
        Ok(self.progress.check()?)
    }
}
