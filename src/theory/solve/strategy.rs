//! Reads the winning moves and the line of best play off a solution.
//!
//! A move wins if it leaves a P-position, or an N-position with the same player to move. With cycles that is not enough, since a player could keep the win in hand for
//! ever and never finish. So a move that the opponent can undo counts as winning only if it lowers the remoteness.
//!
//! The moves within a marked Nim heap are not edges, and reach no position of the graph. The public methods leave them
//! out. Those whose names end in `_in_play` include them, for sums and reports, which can name a loose heap.

use std::borrow::Cow;

use super::Solution;
use super::retrograde::for_mover;
use crate::theory::graph::{GameGraph, Position};
use crate::theory::value::{Nimber, Outcome};

/// A move along one edge. From a split, `from` is the part that moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Move {
    /// The position that the token leaves.
    pub from: Position,
    /// The position that it reaches.
    pub to: Position,
    /// Which option of `from` that is. In a heap, it is the number of counters that are taken.
    pub(crate) option: u32,
}

impl Move {
    /// The move that leaves `left` counters of the heap `from`, which holds `size`.
    pub(crate) fn in_heap(from: Position, size: u32, left: u32) -> Self {
        Self { from, to: Position::loose_heap(left), option: size - left }
    }

    fn is_edge(&self) -> bool {
        self.to.loose_size().is_none()
    }

    /// The name of the move in `graph`, if it has one.
    pub(crate) fn label(self, graph: &GameGraph) -> Option<Cow<'_, str>> {
        if self.is_edge() {
            graph.option_label(self.from, self.option).map(Cow::from)
        } else {
            Some(format!("take {}", self.option).into())
        }
    }
}

impl Solution {
    /// Every move open from `position`: to each of its options, or in each part of a split.
    ///
    /// The moves within a [marked Nim heap](crate::Ending::Nimber) reach no position of the graph, so neither this nor the
    /// methods below list them. A [`Sum`](crate::Sum) does.
    pub fn moves(&self, position: Position) -> Vec<Move> {
        let graph = self.graph();
        let from = |from| (0..).zip(graph.options(from)).map(move |(option, to)| Move { from, to, option });
        if graph.is_split(position) {
            self.distinct_parts(position).into_iter().flat_map(from).collect()
        } else if position.loose_size().is_some() {
            Vec::new()
        } else {
            from(position).collect()
        }
    }

    /// The Nim heaps among the parts of `position`, with their sizes.
    pub(crate) fn heaps_in(&self, position: Position) -> Vec<(Position, u32)> {
        let graph = self.graph();
        let parts = if graph.largest_heap().is_some() { self.distinct_parts(position) } else { Vec::new() };
        parts.into_iter().filter_map(|part| Some((part, graph.heap_size(part)?))).collect()
    }

    /// Every move. A huge heap has too many to take them all.
    pub(crate) fn moves_in_play(&self, position: Position) -> impl Iterator<Item = Move> + use<> {
        let in_heap = |(heap, size): (Position, u32)| (0..size).rev().map(move |left| Move::in_heap(heap, size, left));
        self.moves(position).into_iter().chain(self.heaps_in(position).into_iter().flat_map(in_heap))
    }

    /// Every move that could be the best. Of a heap's many moves, few can be, unless its sums have been expanded.
    fn moves_worth_trying(&self, position: Position) -> Vec<Move> {
        if self.expansion().is_some() {
            return self.moves_in_play(position).collect();
        }
        let mut moves = self.moves(position);
        for (heap, size) in self.heaps_in(position) {
            let balanced = self.nimber(position).map_or(0, |total| total.get() as u32 ^ size);
            let wanted = if self.is_misere() { 1 } else { balanced };
            let left = if wanted < size { Some(wanted) } else { size.checked_sub(1) };
            moves.extend(left.map(|left| Move::in_heap(heap, size, left)));
        }
        moves
    }

    /// The moves that win from `position`, fastest first where remoteness is known.
    ///
    /// With cycles, following any of these is certain to end the game; see [`Self::waiting_moves`]. A scored game has
    /// [best moves](Self::best_moves) instead.
    pub fn winning_moves(&self, position: Position) -> Vec<Move> {
        let mut moves = self.winning_moves_in_play(position);
        moves.retain(Move::is_edge);
        moves
    }

    pub(crate) fn winning_moves_in_play(&self, position: Position) -> Vec<Move> {
        let mut moves = self.moves_that_keep_a_win(position);
        moves.retain(|step| self.makes_progress(step.from, step.to));
        if moves.len() > 1 {
            moves.sort_by_key(|&step| self.remoteness_after(position, step));
        }
        moves
    }

    /// The moves that keep a draw, if `position` is drawn.
    pub fn drawing_moves(&self, position: Position) -> Vec<Move> {
        if self.graph().is_scored() || self.outcome(position) != Outcome::Draw {
            return Vec::new();
        }
        let mut moves = self.moves(position);
        moves.retain(|step| self.outcome(step.to) == Outcome::Draw);
        moves
    }

    /// The moves to a P-position that let the opponent come back, so that repeating them never wins.
    pub fn waiting_moves(&self, position: Position) -> Vec<Move> {
        let mut moves = self.moves_that_keep_a_win(position);
        moves.retain(|step| !self.makes_progress(step.from, step.to));
        moves
    }

    /// The fastest win, else a move that keeps a draw, else the longest defence. In a scored game, it keeps the score.
    pub fn best_move(&self, position: Position) -> Option<Move> {
        self.best_move_in_play(position).filter(Move::is_edge)
    }

    pub(crate) fn best_move_in_play(&self, position: Position) -> Option<Move> {
        let moves = || self.moves_worth_trying(position).into_iter();
        match self.outcome(position) {
            _ if self.graph().is_scored() => self.best_moves(position).first().copied(),
            Outcome::N => self.winning_moves_in_play(position).first().copied(),
            Outcome::Draw => self.drawing_moves(position).first().copied(),
            Outcome::P => moves().rev().max_by_key(|&step| self.remoteness_after(position, step)),
        }
    }

    /// The fastest win or longest defence from `start` to the end of the game, or a line that ends in a marked draw
    /// or keeps the score.
    ///
    /// Each step is the positions that then hold a token: just one, unless the game has splits. It is empty for a draw in
    /// a game with cycles, and in a game with splits that was not [expanded](crate::SolveOptions::expand_splits).
    pub fn best_play(&self, start: Position) -> Vec<Vec<Position>> {
        let is_on_graph = |parts: &Vec<Position>| parts.iter().all(|part| part.loose_size().is_none());
        self.best_line_in_play(start).into_iter().take_while(is_on_graph).collect()
    }

    pub(crate) fn best_line_in_play(&self, start: Position) -> Vec<Vec<Position>> {
        let line = |solution: &Self, start| {
            std::iter::successors(Some(start), |&from| Some(solution.best_move_in_play(from)?.to)).collect::<Vec<_>>()
        };
        match self.expansion() {
            _ if self.graph().is_scored() => {
                self.scored_line(start, self.graph().opener(start)).into_iter().map(|(at, _)| vec![at]).collect()
            }
            _ if !self.is_expanded() || (self.has_cycle() && self.outcome(start) == Outcome::Draw) => Vec::new(),
            Some(expansion) if start.loose_size().is_none() => {
                let states = line(&expansion.solution, expansion.position(start));
                states.into_iter().map(|state| expansion.parts(state)).collect()
            }
            _ => line(self, start).into_iter().map(|position| vec![position]).collect(),
        }
    }

    /// The outcome for the player who moves from `from` to its option `to`: `N` if that player then wins.
    pub fn outcome_of_move(&self, from: Position, to: Position) -> Outcome {
        for_mover(self.graph(), from, to, self.outcome(to))
    }

    /// The moves from `position` that leave the opponent lost.
    fn moves_that_keep_a_win(&self, position: Position) -> Vec<Move> {
        if self.graph().is_scored() || self.outcome(position) != Outcome::N {
            return Vec::new();
        }
        let mut moves = self.moves_worth_trying(position);
        moves.retain(|&step| self.keeps_win(position, step));
        moves
    }

    /// Whether `step` leaves the opponent lost. If `position` is a split, the step is a move in one of its parts.
    fn keeps_win(&self, position: Position, step: Move) -> bool {
        if position == step.from {
            return self.outcome_of_move(position, step.to) == Outcome::N;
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
        let expansion = self.expansion()?;
        expansion.solution.remoteness(expansion.after(position, step.from, step.to))
    }

    /// Whether a move to a P-position can be made only finitely often in a play.
    pub(crate) fn makes_progress(&self, from: Position, to: Position) -> bool {
        !self.can_return(from, to) || self.remoteness(to) < self.remoteness(from)
    }
}
