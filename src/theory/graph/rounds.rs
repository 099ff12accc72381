//! Finds the positions and moves of a game on all threads.
//!
//! Nearly all of the time goes into making each move's position and looking it up, and in most games nearly every one is
//! known already. So the positions are expanded in rounds. All threads look moves up in the table as it stood before the
//! round, and then one adds the few positions that were missing, in order. Each gets the number that one thread would
//! have given it. The moves that a round has found are stored during the next, since filling new memory takes long too.

use std::hash::Hash;
use std::ops::Range;

use rayon::prelude::*;

use super::cap::{OverCap, Stop};
use super::explore::{Explored, extra_moves, visit_options};
use super::ruleset::Ruleset;
use crate::base::store::{MISSING, Numbering};

/// About how many moves one task looks up.
const TASK_MOVES: usize = 8_000;
/// A task gives up once its positions could hold this many bytes, since only the thread that adds them counts against the cap.
const MOST_TASK_BYTES: usize = 8 << 20;
/// What a move costs a task beside the bytes of its position.
const MOVE_BYTES: usize = 32;

/// The moves of some consecutive positions, as one task found them.
struct Draft<P> {
    /// Where each position's moves end in `targets`. There are fewer than were asked for if the task gave up.
    ends: Vec<u32>,
    targets: Vec<u32>,
    /// The positions that had no number: the index in `targets` that is to get it, the position, and its bytes.
    missing: Vec<(u32, P, usize)>,
    /// The numbers of the positions that are splits.
    splits: Vec<u32>,
    /// The moves that count against the cap.
    spent: usize,
}

impl<P: Hash + Eq> Draft<P> {
    /// Looks up the moves of the `states` with these `numbers`.
    fn new(rules: &impl Ruleset<Position = P>, states: &Numbering<P>, numbers: Range<usize>) -> Self {
        let ends = Vec::with_capacity(numbers.len());
        let targets = Vec::with_capacity(2 * TASK_MOVES);
        let mut draft = Self { ends, targets, missing: Vec::new(), splits: Vec::new(), spent: 0 };
        let mut room = MOST_TASK_BYTES;
        let mut options = Vec::new();
        for number in numbers {
            let mut bytes_of_each = 0;
            let expanded = visit_options(rules, &states[number], |_, to, bytes| {
                room = room.checked_sub(bytes + MOVE_BYTES).ok_or(())?;
                bytes_of_each = bytes;
                options.push(to);
                Ok::<_, ()>(())
            });
            let Ok(is_split) = expanded else { break };
            draft.add_row(states, &mut options, bytes_of_each);
            draft.splits.extend(is_split.then_some(number as u32));
        }
        draft
    }

    /// Takes all the `options` of the next position, each of which holds `bytes`.
    #[inline]
    fn add_row(&mut self, states: &Numbering<P>, options: &mut Vec<P>, bytes: usize) {
        let first = self.targets.len();
        states.find_all(options, &mut self.targets);
        self.ends.push(self.targets.len() as u32);
        self.spent += options.len() * (1 + extra_moves(bytes));
        if self.targets[first..].contains(&MISSING) {
            let missing = (first..).zip(options.drain(..)).filter(|&(index, _)| self.targets[index] == MISSING);
            self.missing.extend(missing.map(|(index, to)| (index as u32, to, bytes)));
        }
        options.clear();
    }
}

/// The targets of the drafts whose rows have been counted, but are still to be filled.
#[derive(Default)]
struct Unstored(Vec<Vec<u32>>);

impl Unstored {
    fn store(&mut self, targets: &mut Vec<u32>) {
        for drafted in self.0.drain(..) {
            targets.extend(drafted);
        }
    }
}

impl<P: Hash + Eq + Clone + Send + Sync> Explored<P> {
    /// Adds the missing positions of `draft`, and counts its rows.
    fn add_draft(&mut self, mut draft: Draft<P>, unstored: &mut Unstored) -> Result<(), OverCap> {
        for (index, position, bytes) in draft.missing {
            draft.targets[index as usize] = self.number(position, bytes)?;
        }
        self.budget.spend(draft.spent)?;
        let start = self.move_count();
        self.rows.first.extend(draft.ends.iter().map(|end| start + end));
        self.splits.append(&mut draft.splits);
        unstored.0.push(draft.targets);
        Ok(())
    }

    /// The moves of the expanded positions, stored or not.
    fn move_count(&self) -> u32 {
        self.rows.first[self.expanded()]
    }

    /// Expands the positions before the one with the number `end` on this thread.
    fn expand_until(
        &mut self,
        rules: &impl Ruleset<Position = P>,
        end: usize,
        unstored: &mut Unstored,
    ) -> Result<(), Stop> {
        while self.expanded() < end {
            unstored.store(&mut self.rows.targets);
            self.expand_next(rules, |_, _| None)?;
        }
        Ok(())
    }

    /// Adds all that `rules` reach, without the labels of the moves.
    pub(super) fn expand_in_rounds(&mut self, rules: &(impl Ruleset<Position = P> + Sync)) -> Result<(), Stop> {
        let most_tasks = 4 * rayon::current_num_threads();
        let mut unstored = Unstored::default();
        while self.waiting() > 0 {
            let start = self.expanded();
            // The next positions are taken to have as many moves as those so far.
            let share = TASK_MOVES.div_ceil(1 + self.move_count() as usize / start.max(1));
            let tasks = (self.waiting() / share).min(most_tasks);
            if tasks < 2 {
                self.expand_until(rules, start + self.waiting().min(share), &mut unstored)?;
                continue;
            }
            let numbers = |task: usize| start + task * share..start + (task + 1) * share;
            let draft = |task| Draft::new(rules, &self.states, numbers(task));
            let draft_all = || (0..tasks).into_par_iter().with_max_len(1).map(draft).collect::<Vec<_>>();
            let (drafts, ()) = rayon::join(draft_all, || unstored.store(&mut self.rows.targets));
            rules.check_failure()?;
            for (task, draft) in drafts.into_iter().enumerate() {
                self.add_draft(draft, &mut unstored)?;
                self.expand_until(rules, numbers(task).end, &mut unstored)?;
            }
        }
        unstored.store(&mut self.rows.targets);
        Ok(())
    }
}
