//! Tells beforehand whether a layout would take too long.
//!
//! Graphviz can run for hours on a graph that is solved in a millisecond, and the picture would be unreadable anyway.

use foldhash::HashMap;

use super::view::View;
use crate::base::error::{Choice, Error, ErrorKind, Result, Setting, remedy};
use crate::theory::graph::Position;
use crate::theory::solve::Solution;

pub(super) const MOST_POSITIONS: usize = 1_000;
/// The most moves that a layout engine must find a way for.
const MOST_ROUTED: usize = 2_000;
/// The most moves that a game may have, drawn or not. Those of a line or a grid cost little each.
pub(super) const MOST_MOVES: usize = 50_000;
/// Graphviz puts a point on an edge for each rank that it crosses, and those are what take the time.
const MOST_CROSSED_RANKS: usize = 4_000;

/// How much there is to lay out.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct LayoutCost {
    pub(super) positions: usize,
    pub(super) moves: usize,
    routed: usize,
    crossed_ranks: usize,
}

impl LayoutCost {
    /// Adds a game, whole or as a view.
    pub(super) fn add_game(&mut self, solution: &Solution, view: Option<&View>) {
        self.positions += view.map_or(solution.graph().position_count(), |view| view.positions.len());
        self.moves += view.map_or(solution.graph().move_count(), |view| view.moves.len());
    }

    /// Adds moves that a layout engine must find a way for. Each position is ranked by its longest path of those.
    pub(super) fn add_routes(&mut self, solution: &Solution, mut moves: Vec<(Position, Position)>) {
        let level = |position: Position| solution.order().level(solution.graph(), position);
        self.routed += moves.len();
        moves.retain(|&(from, to)| level(from) > level(to));
        moves.sort_by_key(|&(from, _)| level(from));
        let mut ranks = HashMap::<Position, usize>::default();
        for &(from, to) in &moves {
            let above = *ranks.entry(to).or_default() + 1;
            ranks.entry(from).and_modify(|rank| *rank = above.max(*rank)).or_insert(above);
        }
        self.crossed_ranks += moves.iter().map(|(from, to)| ranks[from] - ranks[to]).sum::<usize>();
    }

    /// Adds moves that a layout engine must find a way for, given the number of ranks that each crosses.
    pub(super) fn add_ranked_routes(&mut self, lengths: impl Iterator<Item = usize>) {
        for length in lengths {
            self.routed += 1;
            self.crossed_ranks += length;
        }
    }

    fn is_drawable(self) -> bool {
        let is_small = self.positions <= MOST_POSITIONS && self.moves <= MOST_MOVES;
        is_small && self.routed <= MOST_ROUTED && self.crossed_ranks <= MOST_CROSSED_RANKS
    }

    pub(super) fn require_drawable(self) -> Result<()> {
        if self.is_drawable() {
            return Ok(());
        }
        let Self { positions, moves, .. } = self;
        let text = format!("a picture of {positions} positions and {moves} moves is too large to lay out and to read");
        let depth = Setting::Depth.to(Choice::AnyNumber);
        let smaller = remedy!["draw a part with ", depth, " or ", Setting::Strategy];
        let remedy = remedy![smaller, ", write DOT instead, or insist with ", Setting::Force];
        Err(Error::new(ErrorKind::TooLarge, text).with_remedy(remedy))
    }
}

/// Whether a layout engine can draw the whole game, with all its moves, and leave room for as much again.
pub(super) fn is_drawable(solution: &Solution) -> bool {
    let mut cost = LayoutCost::default();
    for _ in 0..2 {
        cost.add_game(solution, None);
        if cost.is_drawable() {
            cost.add_routes(solution, View::whole(solution.graph()).moves);
        }
    }
    cost.is_drawable()
}
