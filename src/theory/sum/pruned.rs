//! Decides a misère sum that has a searched game in it, and finds the misère value of a sum that has no graph.
//!
//! Such a game has too many positions to reduce them all first, as the [search over forms](super::search) does. So the whole
//! sum is handed to the pruned search as one game, which is never split.

use std::sync::OnceLock;

use super::decision::{Decision, Method};
use super::pieces::{Piece, Pieces};
use super::{Place, Sum, Token};
use crate::base::error::{Error, Result};
use crate::theory::graph::{Ruleset, Stop};
use crate::theory::search::{Goal, Search};
use crate::theory::solve::{SolveOptions, distinct, replaced};
use crate::theory::value::{Nimber, Outcome, Temper};

/// A sum as one game, whose positions are sorted lists of pieces.
struct Whole<'a> {
    pieces: Pieces<'a>,
    cap: usize,
    failure: OnceLock<Error>,
}

impl<'a> Whole<'a> {
    fn new(sum: &'a Sum, cap: usize) -> Self {
        Self { pieces: Pieces::new(&sum.tokens, cap), cap, failure: OnceLock::new() }
    }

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
    // The report tells the number of positions, which must not depend on the threads.
    let search = Search::new(Whole::new(sum, options.max_positions), options).on_one_thread();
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

impl Sum {
    /// The misère value, found with no graph of the sum; `None` if the sum is better built, or must be.
    ///
    /// The search prunes as only a game allows that is sure to end, and whose ends are not marked.
    pub(crate) fn misere_value_by_search(&self, options: &SolveOptions) -> Result<Option<Nimber>> {
        let is_plain = |token: &Token| match &token.place {
            Place::Graph(solution, _) => {
                let graph = solution.graph();
                !solution.has_cycle() && !graph.has_endings() && !graph.has_players()
            }
            Place::Heaps(..) => true,
            Place::Searched(searched) => searched.rule.is_some(),
        };
        if self.tokens.iter().all(|token| token.graph().is_some()) || !self.tokens.iter().all(is_plain) {
            return Ok(None);
        }
        let temper = self.tokens.iter().map(Token::temper).collect::<Option<Vec<_>>>().map(Temper::total);
        if let Some(value) = temper.and_then(|temper| temper.misere_value(self.value().finite()?.get())) {
            return Ok(Some(Nimber::new(value)));
        }
        let search = Search::new(Whole::new(self, options.max_positions), options).on_one_thread();
        let whole = search.rules();
        search.misere_value(&whole.pieces.all().map_err(|stop| whole.error(stop))?).map(Some)
    }
}
