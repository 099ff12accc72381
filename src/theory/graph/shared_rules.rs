//! Builds the graph of rules that threads can share.
//!
//! Nearly all of the time goes into making each move's position and looking it up, and in most games nearly every one is
//! known already. So the positions are expanded in rounds. All threads look moves up in the table as it stood before the
//! round, and then one adds the few positions that were missing, in order. Each gets the number that one thread would
//! have given it.

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;

use super::cap::{Budget, OverCap};
use super::explore::{Explored, extra_moves};
use super::ruleset::{Ruleset, described};
use super::texts::RuleTexts;
use super::{Blueprint, GameGraph};
use crate::base::error::Result;

/// About how many moves one task looks up.
const TASK_MOVES: usize = 8_000;
/// A task gives up once its positions could hold this many bytes, since only the thread that adds them counts against the cap.
const MOST_TASK_BYTES: usize = 8 << 20;
/// What a move costs a task beside the bytes of its position.
const MOVE_BYTES: usize = 32;

/// Stands for the number of a position that has none yet.
const MISSING: u32 = u32::MAX;

/// A [`Ruleset`] that threads can share and a graph can keep. Any whose types allow that is one.
pub trait SharedRuleset: Ruleset<Position: Send + Sync, Move: Send> + Send + Sync + 'static {}

impl<R: Ruleset<Position: Send + Sync, Move: Send> + Send + Sync + 'static> SharedRuleset for R {}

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

/// Passes on each option of `position` with its bytes, or each part if it is a split. Returns whether it is one.
#[inline]
fn expand<R: Ruleset, E>(
    rules: &R,
    position: &R::Position,
    with_splits: bool,
    mut take: impl FnMut(R::Position, usize) -> Result<(), E>,
) -> Result<bool, E> {
    if let Some(parts) = with_splits.then(|| rules.parts(position)).flatten() {
        return parts.into_iter().try_for_each(|part| take(part, 0)).map(|()| true);
    }
    let bytes = 8 * rules.position_size(position);
    rules.moves(position).try_for_each(|(_, to)| take(to, bytes)).map(|()| false)
}

/// A graph that is being built.
struct Building<'a, R: Ruleset> {
    rules: &'a R,
    with_splits: bool,
    explored: Explored<R::Position>,
    splits: Vec<u32>,
}

impl<R: SharedRuleset> Building<'_, R> {
    /// Expands the next position on this thread.
    fn expand_next(&mut self) -> Result<(), OverCap> {
        let explored = &mut self.explored;
        let number = explored.expanded();
        let position = explored.states[explored.expanded()].clone();
        let is_split = expand(self.rules, &position, self.with_splits, |to, bytes| {
            explored.charge(bytes)?;
            explored.add_numbered(to, None)
        })?;
        self.splits.extend(is_split.then_some(number as u32));
        explored.end_row();
        Ok(())
    }

    fn draft(&self, numbers: Range<usize>) -> Draft<R::Position> {
        let ends = Vec::with_capacity(numbers.len());
        let targets = Vec::with_capacity(2 * TASK_MOVES);
        let mut draft = Draft { ends, targets, missing: Vec::new(), splits: Vec::new(), spent: 0 };
        let states = &self.explored.states;
        let mut room = MOST_TASK_BYTES;
        let mut options = Vec::new();
        for number in numbers {
            let expanded = expand(self.rules, &states[number], self.with_splits, |to, bytes| {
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

    fn add(&mut self, mut draft: Draft<R::Position>) -> Result<(), OverCap> {
        for (index, position, bytes) in draft.missing {
            draft.targets[index as usize] = self.explored.number(position, bytes)?;
        }
        self.explored.budget.spend(draft.spent)?;
        let rows = &mut self.explored.rows;
        let start = rows.targets.len() as u32;
        rows.first.extend(draft.ends.iter().map(|end| start + end));
        rows.targets.append(&mut draft.targets);
        self.splits.append(&mut draft.splits);
        Ok(())
    }

    fn expand_all(&mut self) -> Result<(), OverCap> {
        let threads = rayon::current_num_threads();
        while let (start, waiting @ 1..) =
            (self.explored.expanded(), self.explored.states.len() - self.explored.expanded())
        {
            // The next positions are taken to have as many moves as those so far.
            let share = TASK_MOVES.div_ceil(1 + self.explored.rows.targets.len() / start.max(1));
            let tasks = (waiting / share).min(4 * threads);
            if tasks < 2 || threads == 1 {
                (0..waiting.min(share)).try_for_each(|_| self.expand_next())?;
                continue;
            }
            let numbers = |task: usize| start + task * share..start + (task + 1) * share;
            let drafts: Vec<_> = (0..tasks).into_par_iter().map(|task| self.draft(numbers(task))).collect();
            for (task, draft) in drafts.into_iter().enumerate() {
                self.add(draft)?;
                (self.explored.expanded()..numbers(task).end).try_for_each(|_| self.expand_next())?;
            }
        }
        Ok(())
    }
}

/// Like [`build_ruleset`](super::build_ruleset), on all threads, and with names that are made on demand.
pub(crate) fn build_shared<R: SharedRuleset>(
    rules: R,
    starts: Vec<R::Position>,
    cap: usize,
    with_splits: bool,
) -> Result<Result<GameGraph>, OverCap> {
    let rules = Arc::new(rules);
    let explored = Explored::new(starts, Budget::for_building(cap));
    let mut building = Building { rules: &*rules, with_splits, explored, splits: Vec::new() };
    building.expand_all()?;
    let plan = Blueprint { splits: building.splits, start: Some(0), ..Blueprint::default() };
    Ok(described(&*rules, building.explored, plan, |explored, plan| {
        let texts = RuleTexts::new(rules.clone(), explored.states.into_iter().collect());
        plan.with_rows(explored.rows, Some(Box::new(texts)))
    }))
}

impl GameGraph {
    /// Like [`Self::from_ruleset`], but on all threads, and the graph keeps the rules and asks them for the names of positions and
    /// moves only when those are wanted. So it cannot check that the names of positions differ.
    ///
    /// ```
    /// let graph = grundy::GameGraph::from_shared_ruleset(grundy::Wythoff, [3, 5], 1000)?;
    /// assert_eq!(graph.move_label(graph.find("3,5")?, graph.find("1,3")?), Some("take 2 from both"));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn from_shared_ruleset<R: SharedRuleset>(rules: R, start: R::Position, max_positions: usize) -> Result<Self> {
        build_shared(rules, vec![start], max_positions, false)
            .unwrap_or_else(|over| Err(over.error("the game is too large to build", max_positions)))
    }
}
