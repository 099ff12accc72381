//! Chooses the part of a game to draw, when the whole would be too much: what is near the start, or a winning strategy.

use foldhash::HashSet;

use crate::base::error::{Error, ErrorKind, Result, Setting, remedy};
use crate::theory::graph::{GameGraph, Player, Position};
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
        let start = graph.require_start()?;
        let depth = depth.unwrap_or(usize::MAX);
        if is_strategy && graph.is_scored() {
            return Ok(Self::of_scored_strategy(solution, start, depth));
        }
        let follow = |from| match solution.outcome(from) {
            Outcome::N | Outcome::Draw if is_strategy => {
                solution.best_move(from).map(|step| step.to).into_iter().collect()
            }
            _ => graph.options(from).collect(),
        };
        let view = Self::new(graph, &[start], depth, follow);
        if is_strategy && view.positions.iter().any(|&position| graph.is_split(position)) {
            let text = "a strategy cannot be drawn through a split, where the right move depends on the other parts";
            let remedy = remedy!["use ", Setting::Depth, ", or draw the game without splits"];
            return Err(Error::new(ErrorKind::Undefined, text).with_remedy(remedy));
        }
        Ok(view)
    }

    /// How the player who begins at `start` makes sure of its score: one best move at each turn, and all the replies.
    pub(crate) fn of_scored_strategy(solution: &Solution, start: Position, depth: usize) -> Self {
        let graph = solution.graph();
        let opener = graph.opener(start);
        // Either player may come to move at a position, so it is turns that are followed.
        let mut turns = HashSet::default();
        let mut moves = HashSet::default();
        let mut pending = vec![(start, opener)];
        while let Some((from, mover)) = pending.pop() {
            if !turns.insert((from, mover)) {
                continue;
            }
            let mut steps = solution.moves(from);
            if !turns.contains(&(from, opener.opponent())) {
                steps = solution.best_moves_with(from, opener);
                steps.truncate(1);
            }
            // An arrow does not show whose move it is, so each player who gets here must be able to follow it.
            for mover in Player::BOTH.into_iter().filter(|&mover| turns.contains(&(from, mover))) {
                for step in &steps {
                    moves.insert((from, step.to));
                    pending.push((step.to, graph.player_after(mover, step.to)));
                }
            }
        }
        let follow = |from| graph.options(from).filter(|&to| moves.contains(&(from, to))).collect();
        Self::new(graph, &[start], depth, follow)
    }
}
