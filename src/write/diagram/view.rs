//! Chooses the part of a game to draw, when the whole would be too much: what is near the start, or a winning strategy.

use crate::base::error::{Error, ErrorKind, Result, Setting, remedy};
use crate::theory::graph::{GameGraph, Position};
use crate::theory::solve::Solution;
use crate::theory::value::Outcome;

/// Some positions of a game, and some of the moves between them.
#[derive(Clone, Debug)]
pub(crate) struct View {
    pub(crate) positions: Vec<Position>,
    pub(crate) moves: Vec<(Position, Position)>,
}

impl View {
    /// What lies within `depth` moves of `starts`, along the moves that `follow` gives.
    pub(crate) fn new(
        graph: &GameGraph,
        starts: &[Position],
        depth: usize,
        follow: impl Fn(Position) -> Vec<Position>,
    ) -> Self {
        let found = graph.reach(starts.iter().copied(), depth, &follow);
        let mut moves = Vec::new();
        for &(from, distance) in &found {
            if graph.is_split(from) {
                moves.extend(graph.options(from).map(|to| (from, to)));
            } else if distance < depth {
                moves.extend(follow(from).into_iter().map(|to| (from, to)));
            }
        }
        Self { positions: found.into_iter().map(|(position, _)| position).collect(), moves }
    }

    /// Every position and move.
    pub(crate) fn whole(graph: &GameGraph) -> Self {
        let moves = graph.positions().flat_map(|from| graph.options(from).map(move |to| (from, to)));
        Self { positions: graph.positions().collect(), moves: moves.collect() }
    }

    /// What lies within `depth` moves of the start. For a strategy, a player who need not lose makes only the best move.
    pub(crate) fn of_game(solution: &Solution, depth: Option<usize>, is_strategy: bool) -> Result<Self> {
        let graph = solution.graph();
        let follow = |from| match solution.outcome(from) {
            Outcome::N | Outcome::Draw if is_strategy => {
                solution.best_move(from).map(|step| step.to).into_iter().collect()
            }
            _ => graph.options(from).collect(),
        };
        let view = Self::new(graph, &[graph.require_start()?], depth.unwrap_or(usize::MAX), follow);
        if is_strategy && view.positions.iter().any(|&position| graph.is_split(position)) {
            let text = "a strategy cannot be drawn through a split, where the right move depends on the other parts";
            let remedy = remedy!["use ", Setting::Depth, ", or draw the game without splits"];
            return Err(Error::new(ErrorKind::Undefined, text).with_remedy(remedy));
        }
        Ok(view)
    }
}
