//! The score of each position of a scored game (Zermelo, 1913; von Neumann, 1928).
//!
//! The first player takes the option with the greatest score, and the second the one with the least. Like a mex, that
//! depends only on lower levels, so it is found by the same [levels](super::levels).
//!
//! Where plays of different lengths meet, either player can be to move. So every position is scored twice, once for
//! each. A position that names its player has that player's score in both places, which is all that an extra turn needs.

use std::sync::atomic::{AtomicU8, AtomicU32};

use super::levels::{Slot, by_levels};
use super::{Move, Solution};
use crate::theory::graph::{GameGraph, Order, Player, Position, Scores};
use crate::theory::value::Score;

/// For each position and each player to move there, the rank of the score that best play reaches.
#[derive(Debug)]
pub(super) enum ScoreRanks {
    /// Most games have few different scores, and then a quarter of the memory does.
    Bytes(Vec<[AtomicU8; 2]>),
    Words(Vec<[AtomicU32; 2]>),
}

impl ScoreRanks {
    /// It takes linear time.
    pub(super) fn new(graph: &GameGraph, scores: &Scores, order: &Order) -> Self {
        if scores.distinct.len() <= usize::from(u8::MAX) + 1 {
            Self::Bytes(score_levels(graph, scores, order))
        } else {
            Self::Words(score_levels(graph, scores, order))
        }
    }

    fn get(&self, position: Position, mover: Player) -> u32 {
        match self {
            Self::Bytes(ranks) => ranks[position.index()][mover.index()].get(),
            Self::Words(ranks) => ranks[position.index()][mover.index()].get(),
        }
    }
}

fn score_levels<S: Slot>(graph: &GameGraph, scores: &Scores, order: &Order) -> Vec<[S; 2]> {
    let ranks: Vec<[S; 2]> = bytemuck::zeroed_vec(graph.position_count());
    by_levels(graph, order, true, |(), position| {
        let options = graph.rows().row(position.0);
        let mut greatest = 0;
        let mut least = u32::MAX;
        for &to in options {
            let [if_first_moves, if_second_moves] = &ranks[to as usize];
            greatest = greatest.max(if_second_moves.get());
            least = least.min(if_first_moves.get());
        }
        let found = match graph.named_player(position) {
            _ if options.is_empty() => [scores.ranks.get(position.index()); 2],
            Some(Player::First) => [greatest; 2],
            Some(Player::Second) => [least; 2],
            None => [greatest, least],
        };
        for (slot, rank) in ranks[position.index()].iter().zip(found) {
            slot.set(rank);
        }
    });
    ranks
}

impl Solution {
    /// The first player's score with best play from `position`; `None` unless the game is scored.
    ///
    /// Where either player can be to move, it is the score if the first does.
    pub fn score(&self, position: Position) -> Option<Score> {
        self.graph.scores()?;
        self.score_with(position, self.graph.opener(position))
    }

    /// Like [`Self::score`], with `mover` to move. At a position that names its player, that one moves instead.
    pub fn score_with(&self, position: Position, mover: Player) -> Option<Score> {
        Some(self.graph.scores()?.distinct[self.score_rank(position, mover) as usize])
    }

    /// The moves that keep what `position` is worth: its score, or in any other game its win or its draw.
    pub fn best_moves(&self, position: Position) -> Vec<Move> {
        if self.graph.is_scored() {
            return self.best_moves_with(position, self.graph.opener(position));
        }
        [self.winning_moves(position), self.drawing_moves(position)].concat()
    }

    /// The moves by which `mover` keeps the score of `position`. There are none unless the game is scored.
    pub fn best_moves_with(&self, position: Position, mover: Player) -> Vec<Move> {
        if !self.graph.is_scored() {
            return Vec::new();
        }
        let mover = self.graph.named_player(position).unwrap_or(mover);
        let mut moves = self.moves(position);
        moves.retain(|step| self.score_rank(step.to, mover.opponent()) == self.score_rank(position, mover));
        moves
    }

    /// A line of best play in a scored game, from `start` to an end: each position, with the player to move there.
    pub fn scored_line(&self, start: Position, mover: Player) -> Vec<(Position, Player)> {
        let next = |&(from, mover): &(Position, Player)| {
            let to = self.best_moves_with(from, mover).first()?.to;
            Some((to, self.graph.player_after(mover, to)))
        };
        std::iter::successors(Some((start, self.graph.named_player(start).unwrap_or(mover))), next).collect()
    }

    fn score_rank(&self, position: Position, mover: Player) -> u32 {
        self.tables.score_ranks.as_ref().map_or(0, |ranks| ranks.get(position, mover))
    }
}
