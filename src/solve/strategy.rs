//! Reads the winning moves and the line of best play off a solution.
//!
//! A move wins if it leaves a P-position. With cycles that is not enough, since a player could keep the win in hand for
//! ever and never finish. So a move that the opponent can undo counts as winning only if it lowers the remoteness.

use super::Solution;
use crate::graph::Position;
use crate::value::{Nimber, Outcome};

/// A move along one edge. From a split, `from` is the part that moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Move {
    /// The position that the token leaves.
    pub from: Position,
    /// The position that it reaches.
    pub to: Position,
    /// Which option of `from` that is.
    pub(crate) option: u32,
}

impl Solution {
    /// Every move open from `position`: to each of its options, or in each part of a split.
    pub fn moves(&self, position: Position) -> Vec<Move> {
        let graph = self.graph();
        let from = |from| (0..).zip(graph.options(from)).map(move |(option, to)| Move { from, to, option });
        if graph.is_split(position) {
            graph.distinct_parts(position).into_iter().flat_map(from).collect()
        } else {
            from(position).collect()
        }
    }

    /// The moves that win from `position`, fastest first where remoteness is known.
    ///
    /// With cycles, following any of these is certain to end the game; see [`Self::waiting_moves`].
    pub fn winning_moves(&self, position: Position) -> Vec<Move> {
        let mut moves = self.moves_to_p(position);
        moves.retain(|step| self.makes_progress(step.from, step.to));
        if moves.len() > 1 {
            moves.sort_by_key(|&step| self.remoteness_after(position, step));
        }
        moves
    }

    /// The moves to a P-position that let the opponent come back, so that repeating them never wins.
    pub fn waiting_moves(&self, position: Position) -> Vec<Move> {
        let mut moves = self.moves_to_p(position);
        moves.retain(|step| !self.makes_progress(step.from, step.to));
        moves
    }

    /// The fastest win, else a move that keeps a draw, else the longest defence.
    pub fn best_move(&self, position: Position) -> Option<Move> {
        let moves = || self.moves(position).into_iter();
        match self.outcome(position) {
            Outcome::N => self.winning_moves(position).first().copied(),
            Outcome::Draw => moves().find(|step| self.outcome(step.to) == Outcome::Draw),
            Outcome::P => moves().rev().max_by_key(|&step| self.remoteness_after(position, step)),
        }
    }

    /// The fastest win or longest defence from `start`, to the end of the game. Empty where remoteness is not known.
    ///
    /// Each step is the positions that then hold a token: just one, unless the game has splits.
    pub fn best_play(&self, start: Position) -> Vec<Vec<Position>> {
        let line = |solution: &Self, start| {
            std::iter::successors(Some(start), |&from| Some(solution.best_move(from)?.to)).collect::<Vec<_>>()
        };
        match self.expansion() {
            _ if self.remoteness(start).is_none() => Vec::new(),
            Some(expansion) => line(&expansion.solution, expansion.position(start))
                .into_iter()
                .map(|state| expansion.parts(state))
                .collect(),
            None => line(self, start).into_iter().map(|position| vec![position]).collect(),
        }
    }

    /// The moves from `position` that leave a P-position.
    fn moves_to_p(&self, position: Position) -> Vec<Move> {
        if self.outcome(position) != Outcome::N {
            return Vec::new();
        }
        let mut moves = self.moves(position);
        moves.retain(|&step| self.leaves_p(position, step));
        moves
    }

    /// Whether `step` leaves a P-position. If `position` is a split, the step is a move in one of its parts.
    fn leaves_p(&self, position: Position, step: Move) -> bool {
        if position == step.from {
            return self.outcome(step.to) == Outcome::P;
        }
        match self.expansion() {
            Some(expansion) if self.is_misere() => {
                expansion.solution.outcome(expansion.after(position, step.from, step.to)) == Outcome::P
            }
            _ => (self.value(position) ^ self.value(step.from) ^ self.value(step.to)).finite() == Some(Nimber::ZERO),
        }
    }

    /// The remoteness of what `step` leaves of `position`, where it is known.
    fn remoteness_after(&self, position: Position, step: Move) -> Option<u32> {
        if position == step.from {
            return self.remoteness(step.to);
        }
        self.expansion()
            .and_then(|expansion| expansion.solution.remoteness(expansion.after(position, step.from, step.to)))
    }

    /// Whether a move to a P-position can be made only finitely often in a play.
    pub(crate) fn makes_progress(&self, from: Position, to: Position) -> bool {
        !self.can_return(from, to) || self.remoteness(to) < self.remoteness(from)
    }
}
