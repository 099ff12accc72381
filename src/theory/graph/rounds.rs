//! Finds the positions and moves of a game on all threads.
//!
//! Nearly all of the time goes into making each move's position and looking it up, and in most games nearly every one is
//! known already. So the positions are expanded in rounds. All threads look moves up in the table as it stood before the
//! round, and then one adds the few positions that were missing, in order. Each gets the number that one thread would
//! have given it.

use std::hash::Hash;
use std::ops::Range;

use rayon::prelude::*;

use super::cap::{OverCap, Stop};
use super::explore::{Explored, extra_moves, visit_options};
use super::ruleset::Ruleset;

/// About how many moves one task looks up.
const TASK_MOVES: usize = 8_000;
/// A task gives up once its positions could hold this many bytes, since only the thread that adds them counts against the cap.
const MOST_TASK_BYTES: usize = 8 << 20;
/// What a move costs a task beside the bytes of its position.
const MOVE_BYTES: usize = 32;

/// Stands for the number of a position that has none yet.
const MISSING: u32 = u32::MAX;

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

impl<P: Hash + Eq + Clone + Send + Sync> Explored<P> {
    fn draft(&self, rules: &impl Ruleset<Position = P>, numbers: Range<usize>) -> Draft<P> {
        let ends = Vec::with_capacity(numbers.len());
        let targets = Vec::with_capacity(2 * TASK_MOVES);
        let mut draft = Draft { ends, targets, missing: Vec::new(), splits: Vec::new(), spent: 0 };
        let states = &self.states;
        let mut room = MOST_TASK_BYTES;
        let mut options = Vec::new();
        for number in numbers {
            let expanded = visit_options(rules, &states[number], |_, to, bytes| {
                room = room.checked_sub(bytes + MOVE_BYTES).ok_or(())?;
                options.push((to, bytes));
                Ok::<_, ()>(())
            });
            let Ok(is_split) = expanded else { break };
            // In a loop of their own, the lookups wait for memory together.
            let first = draft.targets.len();
            draft.targets.extend(options.iter().map(|(to, _)| states.get_index_of(to).map_or(MISSING, |it| it as u32)));
            for (index, (to, bytes)) in (first..).zip(options.drain(..)) {
                draft.spent += 1 + extra_moves(bytes);
                if draft.targets[index] == MISSING {
                    draft.missing.push((index as u32, to, bytes));
                }
            }
            draft.ends.push(draft.targets.len() as u32);
            draft.splits.extend(is_split.then_some(number as u32));
        }
        draft
    }

    fn add_draft(&mut self, mut draft: Draft<P>) -> Result<(), OverCap> {
        for (index, position, bytes) in draft.missing {
            draft.targets[index as usize] = self.number(position, bytes)?;
        }
        self.budget.spend(draft.spent)?;
        let start = self.rows.targets.len() as u32;
        self.rows.first.extend(draft.ends.iter().map(|end| start + end));
        self.rows.targets.append(&mut draft.targets);
        self.splits.append(&mut draft.splits);
        Ok(())
    }

    /// Expands the positions before the one with the number `end` on this thread.
    fn expand_until(&mut self, rules: &impl Ruleset<Position = P>, end: usize) -> Result<(), Stop> {
        while self.expanded() < end {
            self.expand_next(rules, |_, _| None)?;
        }
        Ok(())
    }

    /// Adds all that `rules` reach, without the labels of the moves.
    pub(super) fn expand_in_rounds(&mut self, rules: &(impl Ruleset<Position = P> + Sync)) -> Result<(), Stop> {
        let threads = rayon::current_num_threads();
        while self.waiting() > 0 {
            let start = self.expanded();
            // The next positions are taken to have as many moves as those so far.
            let share = TASK_MOVES.div_ceil(1 + self.rows.targets.len() / start.max(1));
            let tasks = (self.waiting() / share).min(4 * threads);
            if tasks < 2 {
                self.expand_until(rules, start + self.waiting().min(share))?;
                continue;
            }
            let numbers = |task: usize| start + task * share..start + (task + 1) * share;
            let drafts: Vec<_> = (0..tasks).into_par_iter().map(|task| self.draft(rules, numbers(task))).collect();
            rules.check_failure()?;
            for (task, draft) in drafts.into_iter().enumerate() {
                self.add_draft(draft)?;
                self.expand_until(rules, numbers(task).end)?;
            }
        }
        Ok(())
    }
}
