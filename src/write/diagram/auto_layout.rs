//! Chooses the layout that suits a game that no one has drawn.

use std::collections::BTreeSet;

use super::options::{Layout, Medium};
use super::view::View;
use crate::theory::graph::{GameGraph, Position};

/// A game with no more moves than this is never too dense to draw.
pub(crate) const FEW_MOVES: usize = 40;
/// The most different lengths that the arcs along a line can have, and still be told apart.
pub(crate) const MOST_ARC_LENGTHS: usize = 5;
/// A file with fewer positions may well number them for no reason, and levels show it better.
const FEWEST_ALONG_A_LINE: usize = 16;

/// The whole number that `position` is shown as, if it is one.
pub(crate) fn number_of(graph: &GameGraph, position: Position) -> Option<i64> {
    graph.label(position).parse().ok()
}

/// The layout that suits the positions and moves of `view`, which leaves out no move from any of them.
pub(crate) fn auto_layout(graph: &GameGraph, view: &View, medium: Medium) -> Layout {
    let is_generated = graph.recipe().is_some();
    // The DOT of a file is there to be edited, so it is left to Graphviz.
    let is_open = is_generated || (medium != Medium::Dot && view.positions.len() >= FEWEST_ALONG_A_LINE);
    let is_special = |&position: &Position| graph.board(position).is_some() || graph.is_split(position);
    if !is_open || graph.is_scored() || graph.has_frames() || view.positions.iter().any(is_special) {
        return Layout::Levels;
    }
    if view.positions.iter().all(|&position| number_of(graph, position).is_some()) {
        let step = |&(from, to): &(Position, Position)| number_of(graph, from)?.checked_sub(number_of(graph, to)?);
        let steps: BTreeSet<_> = view.moves.iter().map(step).collect();
        return if is_generated || steps.len() <= MOST_ARC_LENGTHS { Layout::Line } else { Layout::Levels };
    }
    let is_full = |[rows, columns]: [usize; 2]| rows.min(columns) > 1 && rows * columns <= 2 * view.positions.len();
    let is_table =
        graph.grid(view.positions.iter().copied()).is_ok_and(|grid| is_full(grid.headings.each_ref().map(Vec::len)));
    let needs_table = is_generated || is_dense(view.positions.len(), view.moves.len());
    if is_table && needs_table { Layout::Grid } else { Layout::Levels }
}

/// Whether a picture of so many positions has too many moves to follow.
pub(crate) fn is_dense(positions: usize, moves: usize) -> bool {
    moves > FEW_MOVES && 2 * moves > 5 * positions
}
