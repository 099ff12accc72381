//! One thread's depth-first search, on a stack of its own rather than the call stack, so that a game may be very long.
//!
//! All threads search the same root and share the table. Each puts off the options that another is inside, and so they
//! spread out (Weill, "The ABDADA distributed minimax search algorithm").

use std::sync::atomic::{AtomicBool, Ordering};

use super::frame::{Choice, Frame, Options};
use super::knowledge::{Knowledge, Question};
use super::run::{Part, Pruning, Run, Tally};
use super::table::{Threads, View};
use crate::base::error::{Error, ErrorKind, Setting, remedy};
use crate::base::memory::footprint;
use crate::base::text::quoted;
use crate::theory::graph::{Ruleset, Stop};

/// After this many positions, a thread reports its work, and looks whether others have answered a question on its stack.
const LOOK_AROUND: usize = 16;
/// A value that is ruled out by fewer moves than this is not stored. On Cram that saves two fifths of the memory, for a quarter
/// more moves.
const FEW_MOVES: usize = 6;
/// The same, once a search has stored [`MANY_POSITIONS`]. It saves seven tenths, for about 45% more moves.
const MANY_MOVES: usize = 64;
const MANY_POSITIONS: usize = 1 << 19;

pub(super) struct Worker<'a, R: Ruleset> {
    run: &'a Run<'a, R>,
    table: &'a View<'a, R::Position>,
    /// The bit of this thread.
    own: Threads,
    stack: Vec<Frame<'a, R::Position>>,
    /// The emptied lists of frames that have been left.
    spare: Vec<Options<R::Position>>,
    /// The work that has not been reported yet.
    tally: Tally,
}

impl<'a, R: Ruleset> Worker<'a, R> {
    pub(super) fn new(run: &'a Run<'a, R>, table: &'a View<'a, R::Position>) -> Self {
        Self { run, table, own: run.table.take_bit(), stack: Vec::new(), spare: Vec::new(), tally: Tally::default() }
    }

    /// Searches until the stack is empty, `is_over` is set, or `most` positions have been entered.
    /// Returns whether the stack is empty.
    pub(super) fn work(&mut self, most: usize, is_over: &AtomicBool) -> Result<bool, Stop> {
        let mut entered = 0;
        while entered < most && !is_over.load(Ordering::Relaxed) {
            let Some(frame) = self.stack.last_mut() else { break };
            let Some((position, question)) = frame.advance(self.run, self.table) else {
                self.leave_from(self.stack.len() - 1);
                continue;
            };
            self.enter(&position, question)?;
            entered += 1;
            if entered % LOOK_AROUND == 0 {
                self.run.report(&mut self.tally)?;
            }
            // A deep stack takes longer to look through, and is looked through less often.
            if entered % (LOOK_AROUND * (1 + self.stack.len() / 64)) == 0 {
                let answered = self.stack.iter_mut().position(Frame::is_answered);
                self.leave_from(answered.unwrap_or(usize::MAX));
            }
        }
        Ok(self.stack.is_empty())
    }

    /// The options of the position on top of the stack.
    pub(super) fn latest_options(&self) -> Option<&Options<R::Position>> {
        self.stack.last().map(|frame| &frame.options)
    }

    /// Lists the options of a position, and puts it on the stack unless the table's word on those answers the question.
    pub(super) fn enter(&mut self, position: &R::Position, question: Question) -> Result<(), Stop> {
        let run = self.run;
        let size = self.run.rules.position_size(position);
        let mut knowledge = Knowledge::NOTHING;
        let mut options = self.spare.pop().unwrap_or(Options { choices: Vec::new(), parts: Vec::new() });
        let mut moves = run.rules.moves(position);
        let mut bytes = 0;
        while !knowledge.answers(question) {
            let first = options.parts.len();
            let count = options.choices.len() as u64;
            let Some((_, option)) = moves.next() else {
                if count == 0 {
                    knowledge = Knowledge::Exactly(run.is_misere().into());
                } else if run.pruning() == Pruning::Full {
                    knowledge = knowledge.at_most(count);
                }
                break;
            };
            let known = run.take_apart(option, self.table, &mut options.parts)?;
            let added = &options.parts[first..];
            let is_entered = |part: &&Part<_>| part.record.inside & self.own != 0 || part.position == *position;
            if let Some(part) = added.iter().find(is_entered) {
                return Err(self.cycle_error(&part.position).into());
            } else if added.is_empty() {
                knowledge = knowledge.without(known);
            }
            let held = size_of::<Choice>() + size_of_val(added) + added.len().min(1) * footprint(8 * size);
            options.choices.push(Choice { known, open: first..options.parts.len(), is_ranked: false });
            bytes += held;
            self.tally.add_move(size, held);
            // A position may have more moves than there is time or memory for.
            if count % 256 == 255 || self.tally.holds_much() {
                run.report(&mut self.tally)?;
            }
        }
        // What rules have said while they failed must not reach the table.
        run.rules.check_failure()?;
        if knowledge.answers(question)
            && !self.is_worth_storing(knowledge, options.choices.len())
            && let Some(asker) = self.stack.last_mut()
        {
            asker.hear(knowledge);
            self.put_away(options, bytes);
            return Ok(());
        }
        let (entry, is_new) = self.table.entry(position);
        if is_new {
            self.tally.add_position(size);
        }
        if entry.learn(knowledge).answers(question) {
            self.put_away(options, bytes);
        } else {
            entry.enter(self.own);
            self.stack.push(Frame::new(entry, question, options, bytes));
        }
        Ok(())
    }

    /// Whether to store what so many `moves` of a position have shown, with no search below them.
    ///
    /// Four positions in five are left at the first option that has the value in question. That is soon found again.
    fn is_worth_storing(&self, knowledge: Knowledge, moves: usize) -> bool {
        knowledge.value().is_some() || moves >= if self.run.stored() < MANY_POSITIONS { FEW_MOVES } else { MANY_MOVES }
    }

    /// Notes the cycle from `first`, which is being searched, to the position that is being entered, and returns its error.
    #[cold]
    fn cycle_error(&self, first: &R::Position) -> Error {
        let later = self.stack.iter().rev().map(Frame::asked).take_while(|position| *position != first);
        let mut cycle: Vec<_> = later.chain([first]).cloned().collect();
        cycle.reverse();
        let name = quoted(&self.run.rules.position_name(first));
        if let Err(failure) = self.run.rules.check_failure() {
            return failure;
        }
        self.run.table.note_cycle(cycle);
        let advice =
            "a search needs a game that always ends; build its graph, with no parts split off, and solve that with ";
        Error::new(ErrorKind::Cycle, format!("the game has a cycle: play can come back to {name}"))
            .with_remedy(remedy![advice, Setting::Loopy])
    }

    /// Leaves the positions on the stack from this height up.
    fn leave_from(&mut self, height: usize) {
        while self.stack.len() > height {
            let Some(frame) = self.stack.pop() else { return };
            frame.entry.leave(self.own);
            self.put_away(frame.options, frame.bytes);
        }
    }

    fn put_away(&mut self, mut options: Options<R::Position>, bytes: usize) {
        self.tally.release(bytes);
        options.choices.clear();
        options.parts.clear();
        self.spare.push(options);
    }
}

/// A search that stops early must leave its positions, or a later one would take them for a cycle.
impl<R: Ruleset> Drop for Worker<'_, R> {
    fn drop(&mut self) {
        self.leave_from(0);
        self.run.table.give_back(self.own);
        // If this passes the cap, the next report says so.
        _ = self.run.report(&mut self.tally);
    }
}
