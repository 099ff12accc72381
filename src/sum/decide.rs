//! Picks the method that decides a sum, and finds its winning moves.

use super::pieces::{Expanded, Pieces};
use super::search::Search;
use super::token::{Place, Step};
use super::{Method, Sum, Token};
use crate::graph::{OverCap, Position};
use crate::solve::{Move, Solution, SolveOptions};
use crate::value::{Nimber, Outcome, Temper, Value};

/// The most winning moves that are listed in one token of a heap game.
const MOST_HEAP_MOVES: usize = 1_000;

pub(super) struct Decision {
    pub(super) outcome: Outcome,
    pub(super) method: Method,
    pub(super) winning: Vec<(usize, Step)>,
    pub(super) waiting: Vec<(usize, Step)>,
    pub(super) is_complete: bool,
}

impl Decision {
    fn new(outcome: Outcome, method: Method) -> Self {
        Self { outcome, method, winning: Vec::new(), waiting: Vec::new(), is_complete: true }
    }

    fn add_winning(&mut self, component: usize, token: &Token, mut steps: impl Iterator<Item = Step>) {
        let most = if matches!(token.place, Place::Heaps(..)) { MOST_HEAP_MOVES } else { usize::MAX };
        self.winning.extend(steps.by_ref().take(most).map(|step| (component, step)));
        self.is_complete &= steps.next().is_none();
    }
}

pub(super) fn decide(sum: &Sum, options: &SolveOptions) -> Result<Decision, OverCap> {
    let tempers = || {
        sum.tokens
            .iter()
            .map(|token| token.temper().filter(|&temper| temper != Temper::Wild))
            .collect::<Option<Vec<_>>>()
    };
    if let Some((solution, position)) = sum.alone(options) {
        Ok(alone(solution, position))
    } else if !options.misere {
        Ok(by_xor(sum))
    } else if let Some(tempers) = tempers() {
        by_tame_rule(sum, &tempers)
    } else if sum.tokens.iter().any(Token::has_cycle) {
        by_expansion(sum, options.max_positions)
    } else {
        by_search(sum, options.max_positions)
    }
}

fn alone(solution: &Solution, position: Position) -> Decision {
    let method = match (solution.is_misere(), solution.has_cycle()) {
        (true, _) => Method::OneGame,
        (false, true) => Method::GeneralisedXor,
        (false, false) => Method::Xor,
    };
    let steps = |moves: Vec<Move>| moves.into_iter().map(|step| (0, Step::Graph { slot: 0, step })).collect();
    let (winning, waiting) = (steps(solution.winning_moves(position)), steps(solution.waiting_moves(position)));
    Decision { winning, waiting, ..Decision::new(solution.outcome(position), method) }
}

/// For each token, the value of all the others together, if it is finite.
fn values_of_others(sum: &Sum) -> Vec<Option<Nimber>> {
    let values: Vec<_> = sum.tokens.iter().map(|token| token.value().finite()).collect();
    let (finite, infinite) = (
        values.iter().flatten().fold(Nimber::ZERO, |sum, &value| sum ^ value),
        values.iter().filter(|value| value.is_none()).count(),
    );
    values
        .iter()
        .map(|value| (infinite == usize::from(value.is_none())).then(|| finite ^ value.unwrap_or_default()))
        .collect()
}

/// A move wins exactly when it gives its token the value of all the others, which may be a higher one.
fn by_xor(sum: &Sum) -> Decision {
    let has_cycle = sum.tokens.iter().any(Token::has_cycle);
    let mut decision =
        Decision::new(sum.value().outcome(), if has_cycle { Method::GeneralisedXor } else { Method::Xor });
    if decision.outcome != Outcome::N {
        return decision;
    }
    for (component, (token, others)) in sum.tokens.iter().zip(values_of_others(sum)).enumerate() {
        others.into_iter().for_each(|wanted| decision.add_winning(component, token, token.steps_to(wanted)));
    }
    if has_cycle {
        // A move that cannot be undone is made only finitely often. Between such moves, the winner must
        // keep the total of the ranks least (Fraenkel and Yesha).
        let effect = |&(component, step): &(usize, Step)| match (&sum.tokens[component].place, step) {
            (Place::Graph(solution, _), Step::Graph { step: Move { from, to, .. }, .. }) if solution.has_cycle() => {
                (i64::from(solution.rank(to)) - i64::from(solution.rank(from)), solution.can_return(from, to))
            }
            _ => (-1, false),
        };
        decision.winning.sort_by_key(|step| effect(step).0);
        let least = decision.winning.first().map(|step| effect(step).0);
        (decision.winning, decision.waiting) =
            decision.winning.iter().partition(|step| Some(effect(step).0) == least || !effect(step).1);
    }
    decision
}

fn by_tame_rule(sum: &Sum, tempers: &[Temper]) -> Result<Decision, OverCap> {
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
                let temper = token.after(step)?.temper().unwrap_or(Temper::Wild).max(temper_of_others);
                steps.extend(is_lost(temper, left).then_some(step));
            }
        }
        decision.add_winning(component, token, steps.into_iter());
    }
    Ok(decision)
}

fn by_search(sum: &Sum, cap: usize) -> Result<Decision, OverCap> {
    let pieces = Pieces::new(&sum.tokens, cap);
    let (all, mut search, mut winning) = (pieces.all()?, Search::new(&pieces, cap), Vec::new());
    let outcome = Outcome::lost_if(search.is_lost(&all)?);
    for (component, step) in sum.steps().take_while(|_| outcome == Outcome::N) {
        winning.extend(search.is_lost(&pieces.after(&all, component, step)?)?.then_some((component, step)));
    }
    let method =
        if search.searched() == 0 { Method::TameRule } else { Method::Search { positions: search.searched() } };
    Ok(Decision { winning, ..Decision::new(outcome, method) })
}

fn by_expansion(sum: &Sum, cap: usize) -> Result<Decision, OverCap> {
    let Expanded { solution, mut moves } = Expanded::new(sum, true, cap)?;
    let mut decision = Decision::new(
        solution.outcome(Expanded::START),
        Method::Search { positions: solution.graph().position_count() },
    );
    moves.retain(|&(.., to)| solution.outcome(to) == Outcome::P);
    moves.sort_by_key(|&(.., to)| solution.remoteness(to));
    for (component, step, to) in moves {
        let list =
            if solution.makes_progress(Expanded::START, to) { &mut decision.winning } else { &mut decision.waiting };
        list.push((component, step));
    }
    Ok(decision)
}
