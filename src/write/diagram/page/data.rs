//! The solved games, as the JSON that the page's script reads.

use std::borrow::Cow;
use std::collections::BTreeMap;

use foldhash::HashSet;
use serde::Serialize;

use super::{MOST_MOVES, SEARCH_STEPS};
use crate::base::error::{Error, ErrorKind, Result};
use crate::theory::graph::{Board, Ending, Player, Position, Square};
use crate::theory::solve::{ResultsAhead, Solution};
use crate::theory::value::{Nimber, Temper};
use crate::write::diagram::component::ShownGame;
use crate::write::diagram::options::{DiagramOptions, Style};
use crate::write::diagram::palette::{NO_VALUE_FILL, square_fill};
use crate::write::diagram::scene::{Marker, Node, Panel, Presence, Scene};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PageData<'a> {
    misere: bool,
    monochrome: bool,
    search_cap: usize,
    /// Whether the page has a picture that was laid out.
    has_layout: bool,
    /// Whether that picture is of a strategy, whose choice of moves tells who wins.
    is_strategy: bool,
    /// The colour for each sign in `squares`; null for a square that is not there.
    square_fills: BTreeMap<char, Option<&'static str>>,
    boards: Vec<GameData<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct GameData<'a> {
    name: &'a str,
    tokens: Vec<usize>,
    has_cycle: bool,
    /// Whether it has so many moves that each is drawn only while it matters.
    is_dense: bool,
    /// Whether its author colours moves, so that a winning move must show by its weight alone.
    colors_moves: bool,
    /// Whether a position is named by the lengths of its rows, which a search may spell in several ways.
    is_named_by_rows: bool,
    /// The names of the first and the second player, if it tells them apart. Such a game is the page's only one.
    #[serde(skip_serializing_if = "Option::is_none")]
    players: Option<[String; 2]>,
    /// The positions of the graph, and then the loose heaps that its marked heaps can become, from 0 up.
    positions: Vec<PositionData<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PositionData<'a> {
    /// The position as it is shown on one line.
    name: Cow<'a, str>,
    /// Its name in the file, if that is not how it is shown.
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<Cow<'a, str>>,
    /// Its label, if that is not how it is shown either.
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<Cow<'a, str>>,
    /// Its label, if that has several lines.
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<String>,
    /// If its rules draw it as squares, the rows of those, with a sign for each square.
    #[serde(skip_serializing_if = "Option::is_none")]
    squares: Option<Vec<String>>,
    /// Whether it is a loose heap, and so no position of the graph.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    is_loose: bool,
    /// The normal-play value; null if it is infinite, or there is none.
    value: Option<u64>,
    /// Whether it has no value at all, because it can reach a marked win or draw, or a player can move twice.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    lacks_value: bool,
    /// Whether its players or its marked results leave every sum with it undefined.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    plays_alone: bool,
    /// `win`, `loss`, `draw` or `Nim heap`, if it is marked so.
    #[serde(skip_serializing_if = "Option::is_none")]
    ending: Option<&'static str>,
    /// In a scored game it is only the sign of the score, and is never shown.
    outcome: &'static str,
    /// Who is to move, as 0 or 1, if that is the same in every play.
    #[serde(skip_serializing_if = "Option::is_none")]
    player: Option<usize>,
    /// Whether it names that player itself. Otherwise the turn passes with a move to it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    names_player: bool,
    /// In a scored game, how best play goes if the first player is to move, and if the second is.
    #[serde(skip_serializing_if = "Option::is_none")]
    turns: Option<[TurnData; 2]>,
    /// The colour of its node while its value is shown.
    fill: &'static str,
    /// Whether its node in the picture keeps the colour that its author gave it instead.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    keeps_fill: bool,
    moves: Vec<MoveData<'a>>,
    split: bool,
    /// The ends of each winning move. From a split, the first is the part that moves.
    winning: Vec<[usize; 2]>,
    remoteness: Option<u32>,
    /// What the winner of a sum with cycles must keep least.
    rank: i64,
    /// In a game with cycles, a number that it shares with the positions from which play can come back to it.
    #[serde(skip_serializing_if = "Option::is_none")]
    cycle: Option<u32>,
    misere_value: Option<u64>,
    /// Under misère play, `fickle` or `firm` if the position is tame.
    temper: Option<&'static str>,
}

#[derive(Serialize)]
struct TurnData {
    /// It is text, since a number of the script's could not hold every score exactly.
    score: String,
    /// The options that keep it.
    best: Vec<usize>,
}

#[derive(Serialize)]
struct MoveData<'a> {
    to: usize,
    label: Option<Cow<'a, str>>,
}

/// All the games of a page are solved for the same rules.
pub(super) fn json(
    games: &[(&ShownGame, Marker<'_>)],
    scene: Option<&Scene>,
    options: &DiagramOptions,
) -> Result<String> {
    let mut boards = Vec::new();
    for (index, (game, marker)) in games.iter().enumerate() {
        boards.push(game_data(game, marker, scene.map(|scene| &scene.panels[index]))?);
    }
    let squares = [Square::Empty, Square::Filled, Square::Special];
    let data = PageData {
        misere: games.iter().any(|(game, _)| game.solution.is_misere()),
        monochrome: options.style == Style::Monochrome,
        search_cap: SEARCH_STEPS,
        has_layout: scene.is_some(),
        is_strategy: options.strategy,
        square_fills: squares.map(|square| (sign_of(square), square_fill(square))).into(),
        boards,
    };
    Ok(serde_json::to_string(&data).map_err(std::io::Error::from)?)
}

fn game_data<'a>(game: &'a ShownGame, marker: &Marker<'_>, panel: Option<&Panel>) -> Result<GameData<'a>> {
    let graph = game.solution.graph();
    let largest_heap = graph.largest_heap().unwrap_or(0);
    let heap_moves: u64 = graph.positions().filter_map(|at| graph.heap_size(at)).map(u64::from).sum();
    if heap_moves + u64::from(largest_heap).pow(2) / 2 > MOST_MOVES as u64 {
        let text = format!("a page holds at most {MOST_MOVES} moves, and the marked Nim heaps have more");
        return Err(Error::new(ErrorKind::TooLarge, text).with_help("write SVG instead"));
    }
    let nodes = panel.iter().flat_map(|panel| &panel.nodes);
    let keeps_fill = |node: &&Node| node.look().is_none_or(|look| look.fill.is_none());
    let with_own_fill: HashSet<_> = nodes.filter(keeps_fill).filter_map(|node| node.position).collect();
    let positions = graph.positions().chain((0..largest_heap).map(Position::loose_heap));
    Ok(GameData {
        name: &game.name,
        tokens: game.tokens.iter().map(|(at, _)| at.index()).collect(),
        has_cycle: game.solution.has_cycle(),
        is_dense: panel.is_some_and(|panel| panel.edges.iter().any(|edge| edge.presence == Presence::Spare)),
        colors_moves: panel.is_some_and(|panel| panel.colors_moves),
        is_named_by_rows: graph.recipe().is_some_and(|recipe| recipe.starts_with("chomp@")),
        players: graph.has_players().then(|| Player::BOTH.map(|player| graph.shown_player(player))),
        positions: positions.map(|at| position_data(&game.solution, at, marker, with_own_fill.contains(&at))).collect(),
    })
}

fn sign_of(square: Square) -> char {
    match square {
        Square::Empty => '.',
        Square::Filled => 'o',
        Square::Special => '*',
    }
}

fn rows_of_signs(board: &Board) -> Vec<String> {
    board.rows().iter().map(|row| row.iter().copied().map(sign_of).collect()).collect()
}

fn position_data<'a>(
    solution: &'a Solution,
    position: Position,
    marker: &Marker<'_>,
    keeps_fill: bool,
) -> PositionData<'a> {
    let graph = solution.graph();
    let is_loose = position.loose_size().is_some();
    let is_misere = solution.is_misere();
    let ahead = solution.results_ahead(position);
    let index = |at: Position| at.loose_size().map_or(at.index(), |size| graph.position_count() + size as usize);
    let moves = if graph.is_split(position) {
        let parts = graph.labelled_options(position);
        parts.map(|(to, label)| MoveData { to: to.index(), label: label.map(Cow::from) }).collect()
    } else {
        solution.moves_in_play(position).map(|step| MoveData { to: index(step.to), label: step.label(graph) }).collect()
    };
    let name = graph.shown(position);
    let winning = solution.winning_moves_in_play(position);
    let turn = |mover| {
        let score = solution.score_with(position, mover)?.to_string();
        Some(TurnData {
            score,
            best: solution.best_moves_with(position, mover).iter().map(|step| index(step.to)).collect(),
        })
    };
    PositionData {
        id: Some(graph.name_in_play(position)).filter(|id| *id != name),
        label: (!is_loose).then(|| graph.label(position).into()).filter(|label| *label != name),
        name,
        board: graph.shown_as_board(position),
        squares: graph.board(position).map(rows_of_signs),
        is_loose,
        value: solution.nimber(position).map(Nimber::get),
        lacks_value: ahead == ResultsAhead::WinsOrDraws,
        plays_alone: graph.has_players() || ahead.rules_out_sums(is_misere),
        ending: graph.ending(position).map(Ending::word),
        outcome: solution.outcome(position).letter(),
        player: graph.player(position).map(Player::index),
        names_player: graph.named_player(position).is_some(),
        turns: turn(Player::First).zip(turn(Player::Second)).map(Into::into),
        fill: if is_loose { NO_VALUE_FILL } else { marker.fill_of(position) },
        keeps_fill,
        moves,
        split: graph.is_split(position),
        winning: winning.iter().map(|step| [index(step.from), index(step.to)]).collect(),
        remoteness: solution.remoteness(position),
        // Every move in a heap must lower the rank, so the loose heaps come below all positions.
        rank: match position.loose_size() {
            Some(size) => i64::from(size) - i64::from(graph.largest_heap().unwrap_or(0)),
            None => solution.rank(position).into(),
        },
        cycle: solution.strong_component(position),
        misere_value: is_misere.then(|| solution.misere_value(position)).flatten().map(Nimber::get),
        temper: match is_misere.then(|| solution.temper(position)).flatten() {
            Some(Temper::Fickle) => Some("fickle"),
            Some(Temper::Firm) => Some("firm"),
            Some(Temper::Wild) | None => None,
        },
    }
}
