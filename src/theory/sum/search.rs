//! Decides a misère sum by a depth-first search that remembers its results.
//!
//! The search can take time exponential in the number of pieces, so two things cut it down. Pieces with the same set of
//! options are the same game, called a *form*, and the search works on multisets of forms. And it stops wherever all forms
//! are tame, because the rule of misère Nim then gives the answer (Conway, *On Numbers and Games*, chapter 12).

use foldhash::HashMap;
use foldhash::fast::RandomState;
use indexmap::IndexSet;

use super::pieces::{Piece, Pieces};
use crate::base::progress::Pacer;
use crate::theory::graph::{Budget, Stop};
use crate::theory::solve::{SolveOptions, replaced};
use crate::theory::value::{MexSet, Temper};

/// A sorted multiset of forms.
type State = Vec<u32>;

/// The form of a finished game, which adds nothing to a sum and so is in no state.
const FINISHED: u32 = 0;

/// The forms met so far, and the sums of them that have been decided.
pub(super) struct Search<'a> {
    pieces: &'a Pieces<'a>,
    /// The options of each form, sorted. A form is known by its index here.
    forms: IndexSet<Vec<State>, RandomState>,
    /// The normal value and the temper of each form.
    facts: Vec<(u32, Temper)>,
    form_of: HashMap<Piece, u32>,
    /// For each state that was searched, whether the player to move loses.
    is_lost: HashMap<State, bool>,
    budget: Budget,
    pacer: Pacer,
}

impl<'a> Search<'a> {
    pub(super) fn new(pieces: &'a Pieces<'a>, options: &SolveOptions) -> Self {
        Self {
            pieces,
            forms: IndexSet::from_iter([Vec::new()]),
            facts: vec![(0, Temper::Fickle)],
            form_of: HashMap::default(),
            is_lost: HashMap::default(),
            budget: Budget::new(options.max_positions),
            pacer: Pacer::new(&options.progress),
        }
    }

    /// Counts some steps of work.
    #[inline]
    fn spend(&mut self, steps: usize) -> Result<(), Stop> {
        self.pacer.count(steps)?;
        Ok(self.budget.spend(steps)?)
    }

    /// The positions that had to be searched, because the tame rule did not decide them.
    pub(super) fn searched(&self) -> usize {
        self.is_lost.len()
    }

    /// Whether the player to move loses the sum of `pieces`.
    pub(super) fn is_lost(&mut self, pieces: &[Piece]) -> Result<bool, Stop> {
        self.spend(pieces.len())?;
        pieces.iter().try_for_each(|&piece| self.reduce(piece))?;
        self.decide(self.state(pieces))
    }

    /// What a move does in terms of forms, once the sum has been decided. Moves that do the same need only one search.
    pub(super) fn effect(&self, piece: Piece, left: &[Piece]) -> (u32, State) {
        (self.form_of[&piece], self.state(left))
    }

    /// The state of some pieces whose forms are known.
    fn state(&self, pieces: &[Piece]) -> State {
        let mut state: State =
            pieces.iter().map(|piece| self.form_of[piece]).filter(|&form| form != FINISHED).collect();
        state.sort_unstable();
        state
    }

    /// Finds the form of `root`, and of every piece below it.
    fn reduce(&mut self, root: Piece) -> Result<(), Stop> {
        let pieces = self.pieces;
        let mut pending = vec![root];
        let mut set = MexSet::default();
        while let Some(&piece) = pending.last() {
            if self.form_of.contains_key(&piece) {
                pending.pop();
                continue;
            }
            let height = pending.len();
            let mut options = Vec::new();
            for option in pieces.options(piece) {
                let option = option?;
                // An option stays in memory, so it counts for more than a step of the search.
                self.spend(3 + option.len())?;
                self.budget.store(self.form_of.len(), 0)?;
                pending.extend(option.iter().filter(|part| !self.form_of.contains_key(part)));
                options.extend((pending.len() == height).then(|| self.state(&option)));
            }
            // The piece is taken up again once those below it have their forms.
            if pending.len() > height {
                continue;
            }
            options.sort_unstable();
            options.dedup();
            let normal = set.mex(options.iter().map(|option| self.normal_value(option)));
            let below: Option<Vec<u32>> = options.iter().map(|option| self.tame_value(option)).collect();
            let temper =
                below.map_or(Temper::Wild, |below| Temper::of(normal.into(), set.mex(below.into_iter()).into()));
            let (form, is_new) = self.forms.insert_full(options);
            self.facts.extend(is_new.then_some((normal, temper)));
            self.form_of.insert(piece, form as u32);
        }
        Ok(())
    }

    fn normal_value(&self, state: &[u32]) -> u32 {
        state.iter().fold(0, |sum, &form| sum ^ self.facts[form as usize].0)
    }

    /// The misère value, if every form is tame.
    fn tame_value(&self, state: &[u32]) -> Option<u32> {
        let temper = Temper::total(state.iter().map(|&form| self.facts[form as usize].1));
        temper.misere_value(self.normal_value(state).into()).map(|value| value as u32)
    }

    /// Whether `state` is lost, if the tame rule or an earlier search tells.
    fn known(&self, state: &State) -> Option<bool> {
        self.tame_value(state).map(|value| value == 0).or_else(|| self.is_lost.get(state).copied())
    }

    /// Whether `root` is lost. The search leaves a position as soon as it finds one winning move there.
    fn decide(&mut self, root: State) -> Result<bool, Stop> {
        // Each frame is a state, with the part and the option of it that are to be tried next.
        let mut stack = vec![(root.clone(), 0, 0)];
        while self.known(&root).is_none()
            && let Some((state, part, option)) = stack.last_mut()
        {
            let is_lost = match state.get(*part).map(|&form| self.forms[form as usize].get(*option)) {
                // No move of any part wins.
                None => true,
                // This part has no more options. Parts equal to it have the same ones, so they are skipped.
                Some(None) => {
                    *part += state[*part..].partition_point(|&form| form == state[*part]);
                    *option = 0;
                    continue;
                }
                Some(Some(left)) => {
                    let next = replaced(state, *part, left);
                    let known = self.known(&next);
                    if known != Some(true) {
                        self.spend(1 + next.len() / 4)?;
                        if known.is_some() {
                            *option += 1;
                        } else {
                            self.budget.store(self.is_lost.len() + stack.len() + 1, size_of_val(&next[..]))?;
                            stack.push((next, 0, 0));
                        }
                        continue;
                    }
                    false
                }
            };
            self.is_lost.extend(stack.pop().map(|(state, ..)| (state, is_lost)));
        }
        Ok(self.known(&root) == Some(true))
    }
}
