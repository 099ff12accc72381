//! The solved games, as the JSON that the page's script reads.

use foldhash::HashSet;
use serde::Serialize;

use crate::diagram::palette;
use crate::diagram::scene::{Handle, Scene};
use crate::error::Result;
use crate::graph::{GameGraph, Position};
use crate::solve::{Solution, SolveOptions};
use crate::value::{Nimber, Temper};

/// One game on the page, with the tokens that start on it.
pub(crate) struct PageGame {
    pub(crate) name: String,
    pub(crate) solution: Solution,
    pub(crate) tokens: Vec<Position>,
}

#[derive(Serialize)]
struct PageData<'a> {
    misere: bool,
    boards: Vec<GameData<'a>>,
}

#[derive(Serialize)]
struct GameData<'a> {
    name: &'a str,
    tokens: Vec<usize>,
    positions: Vec<PositionData<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PositionData<'a> {
    name: &'a str,
    /// The normal-play value; null if it is infinite.
    value: Option<u64>,
    outcome: &'static str,
    /// The colour of its node while its value is shown; null if the node keeps its own.
    fill: Option<&'static str>,
    moves: Vec<MoveData<'a>>,
    split: bool,
    /// The ends of each winning move. From a split, the first is the part that moves.
    winning: Vec<[usize; 2]>,
    remoteness: Option<u32>,
    /// What the winner of a sum with cycles must keep least.
    rank: u32,
    misere_value: Option<u64>,
    /// Under misère play, `fickle` or `firm` if the position is tame.
    temper: Option<&'static str>,
}

#[derive(Serialize)]
struct MoveData<'a> {
    to: usize,
    label: Option<&'a str>,
}

pub(super) fn json(scene: &Scene<'_>, games: &[PageGame], is_misere: bool) -> Result<String> {
    let panels = scene.panels();
    let marks = panels.iter().flat_map(|panel| &panel.nodes).filter_map(|node| node.mark.as_ref());
    let filled: HashSet<Handle> = marks.filter_map(|mark| mark.look.as_ref()?.fill.and(mark.handle)).collect();
    let mut boards = Vec::new();
    for (index, game) in games.iter().enumerate() {
        let graph = game.solution.graph();
        // A component with splits is solved for normal play even in a misère sum, until more is needed of it.
        let solution = if game.solution.is_misere() == is_misere {
            game.solution.clone()
        } else {
            graph.solve_with(&SolveOptions::new().loopy(true).misere(is_misere))?
        };
        let position = |at: Position| {
            position_data(graph, &solution, at, filled.contains(&Handle::Position { game: index, at: at.index() }))
        };
        let tokens = game.tokens.iter().map(|token| token.index()).collect();
        boards.push(GameData { name: &game.name, tokens, positions: graph.positions().map(position).collect() });
    }
    Ok(serde_json::to_string(&PageData { misere: is_misere, boards }).map_err(std::io::Error::from)?)
}

fn position_data<'a>(
    graph: &'a GameGraph,
    solution: &Solution,
    position: Position,
    is_filled: bool,
) -> PositionData<'a> {
    let (value, outcome, is_misere) = (solution.nimber(position), solution.outcome(position), solution.is_misere());
    PositionData {
        name: graph.name(position),
        value: value.map(Nimber::get),
        outcome: outcome.letter(),
        fill: is_filled.then(|| if is_misere { palette::outcome_fill(outcome) } else { palette::value_fill(value) }),
        moves: graph.labelled_options(position).map(|(to, label)| MoveData { to: to.index(), label }).collect(),
        split: graph.is_split(position),
        winning: solution.winning_moves(position).iter().map(|step| [step.from.index(), step.to.index()]).collect(),
        remoteness: solution.remoteness(position),
        rank: solution.rank(position),
        misere_value: is_misere.then(|| solution.misere_value(position)).flatten().map(Nimber::get),
        temper: match is_misere.then(|| solution.temper(position)).flatten() {
            Some(Temper::Fickle) => Some("fickle"),
            Some(Temper::Firm) => Some("firm"),
            Some(Temper::Wild) | None => None,
        },
    }
}
