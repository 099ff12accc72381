//! Decides who wins a sum, and finds the winning moves, by the cheapest method that is exact for it.
//!
//! Under normal play that is always the XOR of the values. Under misère play values do not add, so the rule of misère Nim
//! is used if every component is tame, and any other sum is [wild](super::wild).

use super::decision::{Decision, Method};
use super::token::{Place, Step};
use super::{Sum, Token, wild};
use crate::base::error::Result;
use crate::theory::graph::{Position, Stop};
use crate::theory::solve::{Move, ResultsAhead, Solution, SolveOptions};
use crate::theory::value::{Nimber, Outcome, Temper, Value};

/// The most winning moves that are listed in one token of a heap game.
const MOST_HEAP_MOVES: usize = 1_000;

/// How many winning moves are listed in `token`.
fn most_moves(token: &Token) -> usize {
    if matches!(token.place, Place::Heaps(..)) { MOST_HEAP_MOVES } else { usize::MAX }
}

/// Decides `sum`. Only a search or a quotient can pass the cap.
pub(super) fn decide(sum: &Sum, options: &SolveOptions) -> Result<Decision> {
    let tame = |token: &Token| token.temper().filter(|&temper| temper != Temper::Wild);
    if let Some((solution, position)) = sum.alone(options) {
        return Ok(alone(solution, position));
    } else if !options.misere {
        return by_xor(sum, options);
    } else if let Some(tempers) = sum.tokens.iter().map(tame).collect::<Option<Vec<_>>>() {
        return by_tame_rule(sum, &tempers).map_err(|stop| wild::too_large(stop, options));
    }
    wild::decide(sum, options)
}

/// Reads the answer off the solution of a sum's only game.
fn alone(solution: &Solution, position: Position) -> Decision {
    let method = match (solution.is_misere(), solution.has_cycle()) {
        (true, _) => Method::OneGame,
        _ if solution.graph().is_scored() => Method::Minimax,
        _ if solution.graph().has_extra_turns() => Method::Turns,
        _ if solution.results_ahead(position) == ResultsAhead::WinsOrDraws => Method::Endings,
        (false, true) => Method::GeneralisedXor,
        (false, false) => Method::Xor,
    };
    let steps = |moves: Vec<Move>| moves.into_iter().map(|step| (0, Step::Graph { slot: 0, step })).collect();
    let winning = steps(solution.winning_moves_in_play(position));
    let waiting = steps(solution.waiting_moves(position));
    Decision { winning, waiting, ..Decision::new(solution.outcome(position), method) }
}

/// For each token, the value of all the others together, if it is finite.
fn values_of_others(sum: &Sum) -> Vec<Option<Nimber>> {
    let values: Vec<_> = sum.tokens.iter().map(Token::nimber).collect();
    let finite = values.iter().flatten().fold(Nimber::ZERO, |sum, &value| sum ^ value);
    let infinite = values.iter().filter(|value| value.is_none()).count();
    let of_others =
        |own: Option<Nimber>| (infinite == usize::from(own.is_none())).then(|| finite ^ own.unwrap_or_default());
    values.into_iter().map(of_others).collect()
}

/// Normal play, by the Sprague-Grundy theorem.
///
/// A move wins exactly when it gives its token the value of all the others together. That may be higher than its value now.
fn by_xor(sum: &Sum, options: &SolveOptions) -> Result<Decision> {
    let has_cycle = sum.tokens.iter().any(Token::has_cycle);
    let mut decision =
        Decision::new(sum.value().outcome(), if has_cycle { Method::GeneralisedXor } else { Method::Xor });
    if decision.outcome != Outcome::N || options.value_only {
        return Ok(decision);
    }
    for (component, (token, others)) in sum.tokens.iter().zip(values_of_others(sum)).enumerate() {
        let Some(wanted) = others else { continue };
        match token.searched() {
            Some(searched) => {
                let (indices, is_complete) = searched.moves_to(wanted, options.max_positions)?;
                decision.add_winning(component, indices.into_iter().map(Step::Searched), usize::MAX);
                decision.is_complete &= is_complete;
            }
            None => decision.add_winning(component, token.steps_to(wanted), most_moves(token)),
        }
    }
    if decision.winning.is_empty() {
        decision.winning = Vec::from_iter(distant_winning_move(sum)?);
    }
    if has_cycle {
        // A move that cannot be undone is made only finitely often, so it always wins. Of the others, only those that
        // leave the least total of ranks are sure to end the game (Fraenkel and Yesha, 1986). A move's effect is the
        // change in that total, and whether it can be undone.
        let effect = |&(component, step): &(usize, Step)| match (&sum.tokens[component].place, step) {
            (Place::Graph(solution, _), Step::Graph { step: Move { from, to, .. }, .. })
                if solution.has_cycle() && to.loose_size().is_none() =>
            {
                (i64::from(solution.rank(to)) - i64::from(solution.rank(from)), solution.can_return(from, to))
            }
            _ => (-1, false),
        };
        decision.winning.sort_by_key(|step| effect(step).0);
        let least = decision.winning.first().map(|step| effect(step).0);
        (decision.winning, decision.waiting) =
            decision.winning.iter().partition(|step| Some(effect(step).0) == least || !effect(step).1);
    }
    Ok(decision)
}

/// A winning move of a sum that has none among the moves that were looked at. A game is sure to have one if its value must fall.
fn distant_winning_move(sum: &Sum) -> Result<Option<(usize, Step)>> {
    for (component, (token, others)) in sum.tokens.iter().zip(values_of_others(sum)).enumerate() {
        if let Some(searched) = token.searched()
            && let Some(wanted) = others
            && wanted < searched.value
        {
            let first = searched.position.moves_to(wanted, &mut (0..), 1)?.pop();
            return Ok(first.map(|index| (component, Step::Searched(index))));
        }
    }
    Ok(None)
}

/// Misère play of tame games, by the rule of misère Nim (*Winning Ways*, chapter 13).
///
/// The sum is lost if its value is 0 and some component is firm, or its value is 1 and all are fickle. So only moves that
/// leave a total of 0 or 1 need a look.
fn by_tame_rule(sum: &Sum, tempers: &[Temper]) -> Result<Decision, Stop> {
    let is_lost = |temper: Temper, value: Nimber| temper.misere_value(value.get()) == Some(0);
    let Value::Finite(total) = sum.value() else { unreachable!("a tame game has no cycles") };
    let mut decision =
        Decision::new(Outcome::lost_if(is_lost(Temper::total(tempers.iter().copied()), total)), Method::TameRule);
    let firm = tempers.iter().filter(|&&temper| temper == Temper::Firm).count();
    for (component, (token, others)) in sum.tokens.iter().zip(values_of_others(sum)).enumerate() {
        let temper_of_others =
            if firm > usize::from(tempers[component] == Temper::Firm) { Temper::Firm } else { Temper::Fickle };
        let mut steps = Vec::new();
        for left in [Nimber::ZERO, Nimber::new(1)] {
            for step in token.steps_to(others.unwrap_or_default() ^ left) {
                let temper = token.after_without_search(step)?.temper().unwrap_or(Temper::Wild).max(temper_of_others);
                steps.extend(is_lost(temper, left).then_some(step));
            }
        }
        decision.add_winning(component, steps.into_iter(), most_moves(token));
    }
    Ok(decision)
}
