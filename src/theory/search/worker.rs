//! One thread's depth-first search, on a stack of its own rather than the call stack, so that a game may be very long.
//!
//! All threads search the same root and share the table. Each puts off the options that another is inside, and so they
//! spread out (Weill, "The ABDADA distributed minimax search algorithm").

use std::sync::atomic::{AtomicBool, Ordering};

use super::frame::{Choice, Frame, Options};
use super::knowledge::{Knowledge, Question};
use super::run::{Pruning, Run, Stop, Tally};
use super::table::{Threads, View};
use crate::base::memory::footprint;
use crate::theory::graph::Ruleset;

/// After this many positions, a thread reports its work, and looks whether others have answered a question on its stack.
const LOOK_AROUND: usize = 16;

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
        while let Some(frame) = self.stack.last_mut().filter(|_| entered < most && !is_over.load(Ordering::Relaxed)) {
            let Some((position, question)) = frame.advance(self.table, self.run.pruning()) else {
                self.leave();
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
                (answered.unwrap_or(usize::MAX)..self.stack.len()).for_each(|_| self.leave());
            }
        }
        Ok(self.stack.is_empty())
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
            if let Some(part) =
                added.iter().find(|part| part.record.inside & self.own != 0 || part.position == *position)
            {
                run.table.note_cycle(self.cycle_through(&part.position));
                return Err(Stop::Cycle(run.rules.position_name(&part.position)));
            } else if added.is_empty() {
                knowledge = knowledge.without(known);
            }
            let held = size_of::<Choice>() + size_of_val(added) + added.len().min(1) * footprint(8 * size);
            options.choices.push(Choice { known, open: first..options.parts.len() });
            bytes += held;
            self.tally.add_move(size, held);
            // A position may have more moves than there is time or memory for.
            if count % 256 == 255 || self.tally.holds_much() {
                run.report(&mut self.tally)?;
            }
        }
        let (entry, is_new) = self.table.entry(position);
        if is_new {
            self.tally.add_position(size);
        }
        if entry.learn(knowledge).answers(question) {
            self.put_away(options, bytes);
        } else {
            entry.enter(self.own);
            options.choices.iter().for_each(|choice| run.rank(&mut options.parts[choice.open.clone()]));
            self.stack.push(Frame::new(entry, question, options, bytes));
        }
        Ok(())
    }

    /// The cycle from `first`, which is being searched, to the position that is being entered.
    fn cycle_through(&self, first: &R::Position) -> Vec<R::Position> {
        let later = self.stack.iter().rev().map(Frame::asked).take_while(|position| *position != first);
        let mut cycle: Vec<_> = later.chain([first]).cloned().collect();
        cycle.reverse();
        cycle
    }

    fn leave(&mut self) {
        let Some(frame) = self.stack.pop() else { return };
        frame.entry.leave(self.own);
        self.put_away(frame.options, frame.bytes);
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
        (0..self.stack.len()).for_each(|_| self.leave());
        self.run.table.give_back(self.own);
        // If this passes the cap, the next report says so.
        _ = self.run.report(&mut self.tally);
    }
}
