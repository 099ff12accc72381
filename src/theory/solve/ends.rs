//! What a position with no edges is worth, and which marked results lie ahead of every other.
//!
//! Such a position is an ordinary end, a marked result, or a Nim heap. An ordinary end is just a heap of 0, and every
//! fact about a heap has a closed form (Bouton, 1901), so the solvers start from these functions.

use crate::theory::graph::{Ending, GameGraph, Order, Position};
use crate::theory::value::Outcome;

/// The Grundy value of an end under normal or misère play. A marked result gets 0, which is right for a loss; a win and
/// a draw have no value, and neither has any position above them.
#[inline]
pub(super) fn value(ending: Option<Ending>, misere: bool) -> u32 {
    match ending.unwrap_or(Ending::Nimber(0)) {
        Ending::Nimber(size @ ..2) => size as u32 ^ u32::from(misere),
        Ending::Nimber(size) => size as u32,
        _ => 0,
    }
}

/// The outcome of an end, and the number of moves that best play takes from it.
pub(super) fn outcome(ending: Option<Ending>, misere: bool) -> (Outcome, u32) {
    match ending.unwrap_or(Ending::Nimber(0)) {
        Ending::Win => (Outcome::N, 0),
        Ending::Loss => (Outcome::P, 0),
        Ending::Draw => (Outcome::Draw, 0),
        // The winner of a heap takes all of it, or under misère play all but one counter.
        Ending::Nimber(size) => (Outcome::lost_if(size == u64::from(misere)), size.min(1 + u64::from(misere)) as u32),
    }
}

/// The marked results that play can reach from a position. Each kind rules out more than the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ResultsAhead {
    None,
    /// Only losses. The position has a Grundy value, but cannot be part of a misère sum.
    Losses,
    /// A win or a draw, or anything at all in a game with scores or extra turns. The position has no Grundy value.
    WinsOrDraws,
}

impl ResultsAhead {
    /// Whether no sum with such a position is defined, under these rules.
    pub(crate) fn rules_out_sums(self, misere: bool) -> bool {
        self >= if misere { Self::Losses } else { Self::WinsOrDraws }
    }
}

/// The results ahead of each position, in linear time. It is empty if no end is marked with one.
pub(super) fn results_ahead(graph: &GameGraph, order: &Order) -> Vec<ResultsAhead> {
    if graph.is_scored() || graph.has_extra_turns() {
        return vec![ResultsAhead::WinsOrDraws; graph.position_count()];
    } else if !graph.has_results() {
        return Vec::new();
    }
    let mut ahead = vec![ResultsAhead::None; graph.position_count()];
    let of_options = |ahead: &[ResultsAhead], position| graph.options(position).map(|to| ahead[to.index()]).max();
    for position in order.sorted.iter().copied().map(Position) {
        ahead[position.index()] = match graph.ending(position) {
            Some(Ending::Win | Ending::Draw) => ResultsAhead::WinsOrDraws,
            Some(Ending::Loss) => ResultsAhead::Losses,
            _ => of_options(&ahead, position).unwrap_or(ResultsAhead::None),
        };
    }
    // Positions that can reach a cycle have no order. Each is looked at again whenever an option's entry rises.
    let mut pending: Vec<Position> = graph.positions().filter(|&position| order.is_endless(position)).collect();
    for &position in &pending {
        ahead[position.index()] = of_options(&ahead, position).unwrap_or(ResultsAhead::None);
    }
    while let Some(position) = pending.pop() {
        for &from in graph.predecessors().row(position.0) {
            if ahead[from as usize] < ahead[position.index()] {
                ahead[from as usize] = ahead[position.index()];
                pending.push(Position(from));
            }
        }
    }
    ahead
}
