//! Decides a misère sum that the rule of misère Nim does not: by a search of the sum, or by the quotient of its games.
//!
//! Either can be thousands of times as fast as the other, so the two [race](super::race).

use std::collections::hash_map::Entry;
use std::sync::Arc;

use super::by_quotient::{Roots, SumQuotient};
use super::decision::{Decision, Method};
use super::pieces::{Expanded, Pieces};
use super::race::{Runner, Winner, briefly, in_turn, race};
use super::search::Search;
use super::token::Place;
use super::{Sum, Token, pruned};
use crate::base::error::{Error, ErrorKind, Result};
use crate::theory::graph::{OverCap, Stop};
use crate::theory::solve::SolveOptions;
use crate::theory::value::Outcome;

/// The measured [strides](Runner::stride) of the pruned search, of the search over forms, and of the quotient.
const PRUNED_STRIDE: u64 = 30;
const FORMS_STRIDE: u64 = 300;
const QUOTIENT_STRIDE: u64 = 250;

pub(super) fn too_large(stop: Stop, options: &SolveOptions) -> Error {
    stop.error("this misère sum is too large to decide", options.max_positions)
}

pub(super) fn decide(sum: &Sum, options: &SolveOptions) -> Result<Decision> {
    if sum.tokens.iter().any(Token::has_cycle) {
        return by_search(sum, options);
    } else if let Some(quotient) = sum.quotient.get() {
        return quotient.decide(&sum.tokens, options);
    }
    // Only a search that is too long leaves the sum to the quotient. Any other error, such as a cycle, is its answer.
    let search = |options: &SolveOptions| match by_search(sum, options) {
        Err(error) if matches!(error.kind(), ErrorKind::TooLarge | ErrorKind::Cancelled) => Err(error),
        answer => Ok(answer),
    };
    let stride = if sum.has_searched_game() { PRUNED_STRIDE } else { FORMS_STRIDE };
    if let Some(answer) = briefly(options, Runner { stride, run: search }) {
        return answer;
    }
    let winner = if let Some(roots) = Roots::if_quickly_listed(&sum.tokens, options) {
        let quotient = |options: &SolveOptions| SumQuotient::new(&sum.tokens, roots, options);
        race(options, Runner { stride, run: search }, Runner { stride: QUOTIENT_STRIDE, run: quotient })
    } else {
        // The quotient needs every position of a searched game. Where those are many, it is only the last resort.
        let quotient =
            |options: &SolveOptions| SumQuotient::new(&sum.tokens, Roots::new(&sum.tokens, options)?, options);
        in_turn(options, search, |options| sum.checked(quotient(options)))
    };
    match winner {
        Winner::First(answer) => answer,
        Winner::Second(quotient) => {
            sum.checked(sum.quotient.get_or_init(|| Arc::new(quotient)).decide(&sum.tokens, options))
        }
        Winner::Neither(first, second) if second.kind() == ErrorKind::TooLarge => {
            Err(first.with_details([second.message().text.clone()]))
        }
        Winner::Neither(_, second) => Err(second),
    }
}

impl Sum {
    /// Whether a search alone decides the misère sum, within the cap of `options`.
    pub(crate) fn can_be_searched(&self, options: &SolveOptions) -> bool {
        by_search(self, options).is_ok()
    }
}

/// Decides the sum by the kind of search that suits its games.
fn by_search(sum: &Sum, options: &SolveOptions) -> Result<Decision> {
    if sum.tokens.iter().any(Token::has_cycle) {
        by_expansion(sum, options.max_positions).map_err(|stop| too_large(stop, options))
    } else if sum.has_searched_game() {
        pruned::decide(sum, options)
    } else {
        by_forms(sum, options).map_err(|stop| too_large(stop, options))
    }
}

/// Misère play of games without cycles, by a search of the sum and then of what each move leaves.
fn by_forms(sum: &Sum, options: &SolveOptions) -> Result<Decision, Stop> {
    let cap = options.max_positions;
    let pieces = Pieces::new(&sum.tokens, options.max_positions);
    // The search starts by going through the moves of every heap that can arise.
    for token in &sum.tokens {
        let Place::Heaps(values, heaps, _) = &token.place else { continue };
        heaps.sizes.iter().try_for_each(|&heap| OverCap::check_bounds(cap, 0, values.rule.least_moves_below(heap)))?;
    }
    let all = pieces.all()?;
    let mut search = Search::new(&pieces, options);
    let outcome = Outcome::lost_if(search.is_lost(&all)?);
    let mut wins_by_effect = foldhash::HashMap::default();
    let mut winning = Vec::new();
    if outcome == Outcome::N && !options.value_only {
        for (component, step) in sum.steps() {
            let (piece, left) = pieces.effect(component, step)?;
            let wins = match wins_by_effect.entry(search.effect(piece, &left)) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(new) => *new.insert(search.is_lost(&pieces.after(&all, component, step)?)?),
            };
            winning.extend(wins.then_some((component, step)));
        }
    }
    let method =
        if search.searched() == 0 { Method::TameRule } else { Method::Search { positions: search.searched() } };
    Ok(Decision { winning, ..Decision::new(outcome, method) })
}

/// Misère play with cycles, by building the whole sum as one graph and solving that.
fn by_expansion(sum: &Sum, cap: usize) -> Result<Decision, Stop> {
    let Expanded { solution, mut moves } = Expanded::new(sum, true, cap)?;
    let method = Method::Search { positions: solution.graph().position_count() };
    moves.retain(|&(.., to)| solution.outcome(to) == Outcome::P);
    moves.sort_by_key(|&(.., to)| solution.remoteness(to));
    let (winning, waiting) = moves.into_iter().partition(|&(.., to)| solution.makes_progress(Expanded::START, to));
    let steps = |moves: Vec<_>| moves.into_iter().map(|(component, step, _)| (component, step)).collect();
    let outcome = solution.outcome(Expanded::START);
    Ok(Decision { winning: steps(winning), waiting: steps(waiting), ..Decision::new(outcome, method) })
}
