//! Tells beforehand whether a layout would take too long.
//!
//! Graphviz can run for hours on a graph that is solved in a millisecond, and the picture would be unreadable anyway.

use foldhash::HashMap;

use super::view::View;
use crate::error::{Choice, Error, ErrorKind, Result, Setting, remedy};
use crate::graph::Position;
use crate::solve::Solution;

const MOST_POSITIONS: usize = 1_000;
const MOST_MOVES: usize = 2_000;
/// Graphviz puts a point on an edge for each rank that it crosses, and those are what take the time.
const MOST_CROSSED_RANKS: usize = 4_000;

/// `parts` are the games in the picture, each whole or as a view.
pub(super) fn require_drawable(parts: &[(&Solution, Option<&View>)]) -> Result<()> {
    let (mut positions, mut moves) = (0, 0);
    for (solution, view) in parts {
        positions += view.map_or(solution.graph().position_count(), |view| view.positions.len());
        moves += view.map_or(solution.graph().move_count(), |view| view.moves.len());
    }
    let crossed = || parts.iter().map(|&(solution, view)| crossed_ranks(solution, view)).sum::<usize>();
    if positions <= MOST_POSITIONS && moves <= MOST_MOVES && crossed() <= MOST_CROSSED_RANKS {
        return Ok(());
    }
    let text = format!("a picture of {positions} positions and {moves} moves is too large to lay out and to read");
    Err(Error::new(ErrorKind::TooLarge, text).with_remedy(remedy![
        "draw a part with ",
        Setting::Depth.to(Choice::AnyNumber),
        " or ",
        Setting::Strategy,
        ", write DOT instead, or insist with ",
        Setting::Force
    ]))
}

/// The ranks that the moves cross, if each position is ranked by its longest path of drawn moves.
fn crossed_ranks(solution: &Solution, view: Option<&View>) -> usize {
    let (graph, level) = (solution.graph(), |position: Position| solution.order().levels[position.index()]);
    let mut moves = view.map_or_else(|| View::whole(graph).moves, |view| view.moves.clone());
    moves.retain(|&(from, to)| level(from) > level(to));
    moves.sort_by_key(|&(from, _)| level(from));
    let mut ranks = HashMap::<Position, usize>::default();
    for &(from, to) in &moves {
        let above = *ranks.entry(to).or_default() + 1;
        ranks.entry(from).and_modify(|rank| *rank = above.max(*rank)).or_insert(above);
    }
    moves.iter().map(|(from, to)| ranks[from] - ranks[to]).sum()
}
