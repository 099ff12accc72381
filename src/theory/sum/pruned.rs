//! Decides a misère sum that has a searched game in it.
//!
//! Such a game has too many positions to reduce them all first, as the [search over forms](super::search) does. So the whole
//! sum is handed to the pruned search as one game, which is never split.

use std::sync::OnceLock;

use super::Sum;
use super::decision::{Decision, Method};
use super::pieces::{Piece, Pieces};
use crate::base::error::{Error, Result};
use crate::theory::graph::{Ruleset, Stop};
use crate::theory::search::{Goal, Search};
use crate::theory::solve::{SolveOptions, distinct, replaced};
use crate::theory::value::Outcome;

/// A sum as one game, whose positions are sorted lists of pieces.
struct Whole<'a> {
    pieces: Pieces<'a>,
    cap: usize,
    failure: OnceLock<Error>,
}

impl Whole<'_> {
    fn error(&self, stop: Stop) -> Error {
        stop.search_error("this misère sum is too large to decide", self.cap)
    }

    /// The `pieces`, unless they could not be found, which makes these rules fail.
    fn unless_failed(&self, pieces: Result<Vec<Piece>, Stop>) -> Option<Vec<Piece>> {
        pieces.map_err(|stop| self.failure.set(self.error(stop))).ok()
    }
}

impl Ruleset for Whole<'_> {
    type Position = Vec<Piece>;
    type Move = ();

    fn moves(&self, all: &Vec<Piece>) -> impl Iterator<Item = ((), Vec<Piece>)> {
        distinct(all).flat_map(move |index| {
            let options = self.pieces.options(all[index]).map_while(|left| self.unless_failed(left));
            options.map(move |left| ((), replaced(all, index, &left)))
        })
    }

    fn position_name(&self, all: &Vec<Piece>) -> String {
        format!("{all:?}")
    }

    fn position_size(&self, all: &Vec<Piece>) -> usize {
        2 * all.len()
    }

    fn difficulty(&self, all: &Vec<Piece>) -> u64 {
        all.iter().map(|&piece| self.pieces.difficulty(piece).saturating_pow(2)).fold(0, u64::saturating_add)
    }

    fn check_failure(&self) -> Result<()> {
        self.failure.get().cloned().map_or(Ok(()), Err)
    }
}

pub(super) fn decide(sum: &Sum, options: &SolveOptions) -> Result<Decision> {
    let cap = options.max_positions;
    let whole = Whole { pieces: Pieces::new(&sum.tokens, cap), cap, failure: OnceLock::new() };
    // The report tells the number of positions, which must not depend on the threads.
    let search = Search::new(whole, options).on_one_thread();
    let whole = search.rules();
    let all = whole.pieces.all().map_err(|stop| whole.error(stop))?;
    let outcome = search.outcome(&all)?;
    let mut winning = Vec::new();
    if outcome == Outcome::N && !options.value_only {
        let after = |(component, step)| whole.unless_failed(whole.pieces.after(&all, component, step));
        let moves = sum.steps().map_while(|step| Some((step, after(step)?)));
        winning = search.having(moves, 0, Goal::MisereOutcomes, usize::MAX)?;
    }
    Ok(Decision { winning, ..Decision::new(outcome, Method::Search { positions: search.positions_stored() }) })
}
