//! The search of one position: which of its options to look into next, and what follows from the answers.
//!
//! A position does not have the value k if some option has it, and has at most k if none does. So every question comes
//! down to tests of the kind "has some option the value k?", and a test stops at the first option that has. An option
//! that falls apart needs the values of its easier parts; XORed into k, they leave one such question about the hardest.
//! (Lemoine and Viennot, "Nimbers are inevitable"; Beling and Rogalski, "On pruning search trees of impartial games".)
//!
//! Beside a cycle, "at most k" is false, since the value may be infinite. What still holds is that a position has the value
//! k if its options have every lower value, and each of them either has another finite value than k or a move to k (Smith).

use std::hash::Hash;
use std::ops::Range;

use super::knowledge::{Knowledge, LARGE, Question};
use super::run::{Part, Pruning, Run};
use super::table::{Entry, Record, Threads, View};
use crate::theory::graph::Ruleset;
use crate::theory::value::mex;

/// A position that has been searched before counts as easier, by its difficulty divided by this.
const RELIEF_DIVISOR: u64 = 16;

/// An option of a position, as far as it has been worked out.
pub(super) struct Choice {
    /// The XOR of its parts whose values are known.
    pub(super) known: u64,
    /// Its other parts, as indices into those of all the options. Once they are ranked, the easiest comes first.
    pub(super) open: Range<usize>,
    /// Ranking is left until the option may have to be searched.
    pub(super) is_ranked: bool,
}

/// The options of a position.
pub(super) struct Options<P> {
    pub(super) choices: Vec<Choice>,
    pub(super) parts: Vec<Part<P>>,
}

/// What is known of one option in a test.
enum Finding {
    /// It has this value.
    Value(u64),
    /// It does not have the value of the test.
    Other,
    /// This must be asked of its first open part, which these threads are inside.
    Ask(Question, Threads),
}

/// A position on the stack, and how far its search has come.
pub(super) struct Frame<'a, P> {
    pub(super) entry: &'a Entry,
    pub(super) options: Options<P>,
    /// The memory that it takes, as it has been charged.
    pub(super) bytes: usize,
    question: Question,
    knowledge: Knowledge,
    /// The greatest value that it can have, if that is finite. It guides the tests where it must not count as knowledge.
    bound: u64,
    /// The value that the options are being searched for.
    test: Option<u64>,
    /// The indices of the options that the test has to try. One that is put off is added again at the end.
    queue: Vec<usize>,
    /// The place in the queue of the option that is being tried.
    cursor: usize,
    /// The length of the queue before any option was put off.
    first_round: usize,
}

impl<'a, P: Clone + Eq + Hash> Frame<'a, P> {
    pub(super) fn new(entry: &'a Entry, question: Question, options: Options<P>, bytes: usize) -> Self {
        Self {
            entry,
            bound: options.choices.len() as u64,
            options,
            bytes,
            question,
            knowledge: Knowledge::NOTHING,
            test: None,
            queue: Vec::new(),
            cursor: 0,
            first_round: 0,
        }
    }

    /// Shares what the frame knows with the other threads, and tells whether its question is answered.
    pub(super) fn is_answered(&mut self) -> bool {
        self.knowledge = self.entry.learn(self.knowledge);
        self.knowledge.answers(self.question)
    }

    /// Goes on until the frame's question is answered, or until another must be answered first, which it returns.
    pub(super) fn advance(
        &mut self,
        run: &Run<'_, impl Ruleset<Position = P>>,
        table: &View<'_, P>,
    ) -> Option<(P, Question)> {
        let pruning = run.pruning();
        while !self.is_answered() {
            let test = match pruning {
                Pruning::Full => self.knowledge.next_test(self.question),
                Pruning::CycleSafe => self.knowledge.at_most(self.bound).next_test(self.question),
                Pruning::Off => LARGE,
            };
            if self.test != Some(test) {
                self.begin(test, run, table);
            } else if let Some(asked) = self.try_options(test, table, pruning) {
                return Some(asked);
            }
        }
        None
    }

    /// The position that [`Self::advance`] has last asked about.
    pub(super) fn asked(&self) -> &P {
        &self.options.parts[self.asked_index()].position
    }

    fn asked_index(&self) -> usize {
        self.options.choices[self.queue[self.cursor]].open.start
    }

    /// Takes in what has been found out about that position, but has not been stored.
    pub(super) fn hear(&mut self, news: Knowledge) {
        let index = self.asked_index();
        let record = &mut self.options.parts[index].record;
        record.knowledge = record.knowledge.and(news);
    }

    /// Starts a test. Every option is looked up first, since the table may already hold one that ends it.
    fn begin(&mut self, test: u64, run: &Run<'_, impl Ruleset<Position = P>>, table: &View<'_, P>) {
        let mut to_try = Vec::with_capacity(self.options.choices.len());
        for index in 0..self.options.choices.len() {
            // Before the first test, they have only just been looked up.
            if self.test.is_some() {
                self.look_up(index, table);
            }
            match self.finding(index, test) {
                Finding::Value(value) => self.knowledge = self.knowledge.without(value),
                Finding::Other => {}
                Finding::Ask(..) => {
                    self.rank_parts(index, run);
                    to_try.push((self.place_in_order(index), index));
                }
            }
        }
        to_try.sort_unstable();
        self.queue = to_try.into_iter().map(|(_, index)| index).collect();
        self.test = Some(test);
        self.cursor = 0;
        self.first_round = self.queue.len();
    }

    /// Sorts the parts of an option, the easiest first, unless that has been done.
    fn rank_parts(&mut self, index: usize, run: &Run<'_, impl Ruleset<Position = P>>) {
        let choice = &mut self.options.choices[index];
        if !choice.is_ranked {
            run.rank(&mut self.options.parts[choice.open.clone()]);
            choice.is_ranked = true;
        }
    }

    /// The place in the order of trying of an option whose parts are ranked. That is the difficulty of its hardest part, less a
    /// relief if that has been searched before.
    ///
    /// Ties go by the hash. Any fixed order will do, since it leads the searches of different positions to the same options.
    fn place_in_order(&self, index: usize) -> (u64, bool, u64) {
        let choice = &self.options.choices[index];
        let hardest = &self.options.parts[choice.open.end - 1];
        let is_new = hardest.record.knowledge == Knowledge::NOTHING;
        let relief = if is_new { 0 } else { hardest.difficulty / RELIEF_DIVISOR };
        (hardest.difficulty - relief, is_new, hardest.hash)
    }

    /// Goes on with a test, until it is over or a question must be answered first.
    fn try_options(&mut self, test: u64, table: &View<'_, P>, pruning: Pruning) -> Option<(P, Question)> {
        while let Some(&index) = self.queue.get(self.cursor) {
            // The first option is the likeliest to end the test, so threads help with it rather than pass it by.
            let may_wait = (1..self.first_round).contains(&self.cursor);
            self.look_up(index, table);
            match self.finding(index, test) {
                Finding::Value(value) => self.knowledge = self.knowledge.without(value),
                Finding::Other => {}
                Finding::Ask(_, inside) if inside != 0 && may_wait => self.queue.push(index),
                Finding::Ask(question, _) => return Some((self.asked().clone(), question)),
            }
            self.cursor += 1;
            if self.knowledge.value().is_some() || !self.knowledge.allows(test) {
                return None;
            }
        }
        if test == LARGE {
            self.knowledge = Knowledge::Exactly(mex(self.options.choices.iter().map(|choice| choice.known)));
        } else if pruning == Pruning::Full || test == self.knowledge.next_test(Question::Value) {
            // If every lower value is ruled out, this leaves just one, and holds beside a cycle too.
            self.knowledge = self.knowledge.at_most(test);
        } else {
            self.bound = test;
        }
        None
    }

    /// Brings an option up to date with the table, as far as its first part whose value is still unknown.
    fn look_up(&mut self, index: usize, table: &View<'_, P>) {
        let choice = &mut self.options.choices[index];
        while let Some(part) = self.options.parts[choice.open.clone()].first_mut() {
            let record = table.get(&part.position);
            part.record = Record { knowledge: record.knowledge.and(part.record.knowledge), ..record };
            let Some(value) = part.record.knowledge.value() else { return };
            choice.known ^= value;
            choice.open.start += 1;
        }
    }

    fn finding(&self, index: usize, test: u64) -> Finding {
        let choice = &self.options.choices[index];
        let (part, question) = match &self.options.parts[choice.open.clone()] {
            [] => return Finding::Value(choice.known),
            [last] if test < LARGE => (last, Question::Is(test ^ choice.known)),
            [easiest, ..] => (easiest, Question::Value),
        };
        if part.record.knowledge.answers(question) {
            Finding::Other
        } else {
            Finding::Ask(question, part.record.inside)
        }
    }
}
