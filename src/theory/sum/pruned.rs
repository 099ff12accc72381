//! Decides a misère sum that has a searched game in it.
//!
//! Such a game has too many positions to reduce them all first, as the [search over forms](super::search) does. So the whole
//! sum is handed to the pruned search as one game, which is never split.

use std::sync::OnceLock;

use super::decision::{Decision, Method};
use super::pieces::{Piece, Pieces};
use super::token::{Step, Token};
use crate::base::error::Result;
use crate::theory::graph::{OverCap, Ruleset};
use crate::theory::search::{Goal, Search};
use crate::theory::solve::{SolveOptions, replaced};
use crate::theory::value::Outcome;

/// A sum as one game, whose positions are sorted lists of pieces.
struct Whole<'a> {
    pieces: Pieces<'a>,
    /// Set if the options of some piece were too many, and so were left out.
    failure: OnceLock<OverCap>,
}

impl Ruleset for Whole<'_> {
    type Position = Vec<Piece>;
    type Move = ();

    fn moves(&self, all: &Vec<Piece>) -> impl Iterator<Item = ((), Vec<Piece>)> {
        let distinct = (0..all.len())
            .filter(|&index| self.failure.get().is_none() && (index == 0 || all[index - 1] != all[index]));
        distinct.flat_map(move |index| {
            let options =
                self.pieces.options(all[index]).map_while(|left| left.map_err(|over| self.failure.set(over)).ok());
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
}

/// Decides the sum of `tokens`, whose moves are `steps`.
pub(super) fn decide(
    tokens: &[Token],
    steps: impl Iterator<Item = (usize, Step)>,
    options: &SolveOptions,
) -> Result<Decision> {
    let too_large = |over: OverCap| over.search_error("this misère sum is too large to decide", options.max_positions);
    let whole = Whole { pieces: Pieces::new(tokens, options.max_positions), failure: OnceLock::new() };
    // The report tells the number of positions, which must not depend on the threads.
    let search = Search::new(whole, options).on_one_thread();
    let Whole { pieces, failure } = search.rules();
    let all = pieces.all().map_err(too_large)?;
    let require_all_options = || failure.get().map_or(Ok(()), |&over| Err(too_large(over)));
    let outcome = search.outcome(&all)?;
    require_all_options()?;
    let steps = steps.take_while(|_| outcome == Outcome::N && !options.value_only);
    let options = steps.map_while(|(component, step)| {
        Some(((component, step), pieces.after(&all, component, step).map_err(|over| failure.set(over)).ok()?))
    });
    let winning = search.having(options, 0, Goal::MisereOutcomes, usize::MAX)?;
    require_all_options()?;
    Ok(Decision { winning, ..Decision::new(outcome, Method::Search { positions: search.positions_stored() }) })
}
