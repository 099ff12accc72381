//! Answers a question about a whole position, with as many threads as it is worth.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use super::knowledge::{Knowledge, LARGE, Question};
use super::run::{Run, Tally};
use super::table::{MOST_THREADS, View};
use super::unpruned;
use super::worker::Worker;
use crate::theory::graph::{Ruleset, Stop};

/// A search enters this many positions by itself before other threads are woken.
const BEFORE_HELP: usize = 100;

/// A search that has stopped, with the values that it had ruled out by then.
pub(super) struct Unfinished {
    pub(super) stop: Stop,
    pub(super) ruled_out: Vec<u64>,
}

impl<T: Into<Stop>> From<T> for Unfinished {
    fn from(stop: T) -> Self {
        Self { stop: stop.into(), ruled_out: Vec::new() }
    }
}

impl<R: Ruleset<Position: Send + Sync> + Sync> Run<'_, R> {
    /// Searches until `question` is answered. Returns the value if it is known then; if not, it is not the one asked about.
    pub(super) fn answer(
        &self,
        position: R::Position,
        question: Question,
        threads: usize,
    ) -> Result<Option<u64>, Unfinished> {
        let table = self.table.view();
        let mut parts = Vec::new();
        let mut tally = Tally::default();
        tally.add_move(self.rules.position_size(&position), 0);
        self.report(&mut tally)?;
        let mut known = self.take_apart(position, &table, &mut parts)?;
        self.rank(&mut parts);
        self.rules.check_failure()?;
        let Some(hardest) = parts.pop() else { return Ok(Some(known)) };
        for part in &parts {
            let settled = self.settle(&table, &part.position, Question::Value, threads)?;
            known ^= settled.value().expect("the question is answered");
        }
        let question = if let Question::Is(value) = question { Question::Is(value ^ known) } else { question };
        let settled = self.settle(&table, &hardest.position, question, threads).map_err(|stop| {
            let knowledge = table.get(&hardest.position).knowledge;
            // The bound from the number of moves rules out all large values, which is no news.
            let top = (0..=LARGE).rfind(|&value| knowledge.allows(value)).unwrap_or(0);
            let mut ruled_out: Vec<u64> =
                (0..top).filter(|&value| !knowledge.allows(value)).map(|it| it ^ known).collect();
            ruled_out.sort_unstable();
            Unfinished { stop, ruled_out }
        })?;
        Ok(settled.value().map(|value| value ^ known))
    }

    /// Searches one part until `question` is answered.
    fn settle(
        &self,
        table: &View<'_, R::Position>,
        root: &R::Position,
        question: Question,
        threads: usize,
    ) -> Result<Knowledge, Stop> {
        let is_answered = || table.get(root).knowledge.answers(question);
        // Even comparing two positions may make the rules fail, so they are asked after the table is.
        let settled = || {
            let knowledge = table.get(root).knowledge;
            self.rules.check_failure()?;
            Ok(knowledge)
        };
        if is_answered() {
            return settled();
        }
        let mut first = Worker::new(self, table);
        let is_over = AtomicBool::new(false);
        let stop = OnceLock::new();
        first.enter(root, question)?;
        if question == Question::Value
            && let Some(most_positions) = first.latest_options().and_then(unpruned::allowance)
        {
            unpruned::attempt(self, table, root, most_positions)?;
        }
        if first.work(if threads > 1 { BEFORE_HELP } else { usize::MAX }, &is_over)? {
            return settled();
        }
        let finish = |work: &mut dyn FnMut() -> Result<bool, Stop>| {
            // Even a panic in the rules must end the other threads.
            let _ending = SetOnDrop(&is_over);
            if let Err(why) = work() {
                _ = stop.set(why);
            }
        };
        let help = || {
            let table = self.table.view();
            let mut worker = Worker::new(self, &table);
            worker.enter(root, question)?;
            worker.work(usize::MAX, &is_over)
        };
        rayon::in_place_scope(|scope| {
            for _ in 1..threads.min(MOST_THREADS) {
                scope.spawn(move |_| finish(&mut { help }));
            }
            finish(&mut || first.work(usize::MAX, &is_over));
        });
        match stop.into_inner() {
            Some(stop) if !is_answered() => Err(stop),
            _ => settled(),
        }
    }
}

struct SetOnDrop<'a>(&'a AtomicBool);

impl Drop for SetOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}
