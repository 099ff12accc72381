//! Answers questions about the positions of a solved game.

use std::sync::Arc;

use grundy::base::words::Words;
use grundy::theory::graph::Position;
use grundy::theory::solve::Move;
use grundy::theory::value::{Nimber, Value};
use grundy::write::StoredPlay;
use grundy::{Diagram, Game, GameGraph, Player, Solution, SolveOptions};
use pyo3::prelude::*;

use crate::errors::{exception, one_of};
use crate::figure::{self, Drawn, FigureKeywords};
use crate::game::{Graph, position};
use crate::work;

/// One fact about one position. In Python it is a plain value.
#[derive(IntoPyObject)]
enum Fact {
    Number(Option<u64>),
    Numbers(Option<Vec<u64>>),
    Word(Option<&'static str>),
    Text(Option<String>),
    Flag(Option<bool>),
    /// The index of each move's source and target.
    Moves(Vec<(usize, usize)>),
}

/// The index of a position, and the key and the value of one of its attributes.
type Attribute = (usize, &'static str, String);

type Question = fn(&Solution, Position) -> Fact;

/// The exits of an infinite value; `None` for any other.
pub fn exits(value: Value) -> Option<Vec<u64>> {
    if let Value::Infinite(exits) = value { Some(exits.into_iter().map(Nimber::get).collect()) } else { None }
}

fn moves(moves: impl IntoIterator<Item = Move>) -> Fact {
    Fact::Moves(moves.into_iter().map(|step| (step.from.index(), step.to.index())).collect())
}

/// The score if the second player moves, where either player can.
fn second_score(solution: &Solution, at: Position) -> Option<String> {
    let score = solution.score_with(at, Player::Second)?;
    solution.graph().depends_on_mover(at).then(|| score.to_string())
}

/// The name of the player to move, or else `first` or `second`.
fn player(graph: &GameGraph, at: Position) -> Option<String> {
    let player = graph.player(at)?;
    Some(graph.player_name(player).unwrap_or(player.word()).to_owned())
}

const QUESTIONS: [(&str, Question); 16] = [
    ("grundy", |solution, at| Fact::Number(solution.nimber(at).map(Nimber::get))),
    ("exits", |solution, at| Fact::Numbers(exits(solution.value(at)))),
    ("outcome", |solution, at| Fact::Word((!solution.graph().is_scored()).then(|| solution.outcome(at).letter()))),
    ("score", |solution, at| Fact::Text(solution.score(at).map(|score| score.to_string()))),
    ("score_if_second_moves", |solution, at| Fact::Text(second_score(solution, at))),
    ("player", |solution, at| Fact::Text(player(solution.graph(), at))),
    ("best_moves", |solution, at| moves(solution.best_moves(at))),
    ("level", |solution, at| Fact::Number(solution.level(at))),
    ("remoteness", |solution, at| Fact::Number(solution.remoteness(at).map(u64::from))),
    ("misere_grundy", |solution, at| Fact::Number(solution.misere_value(at).map(Nimber::get))),
    ("genus", |solution, at| Fact::Text(solution.genus(at).map(ToString::to_string))),
    ("tame", |solution, at| Fact::Flag(solution.is_tame(at))),
    ("moves", |solution, at| moves(solution.moves(at))),
    ("winning_moves", |solution, at| moves(solution.winning_moves(at))),
    ("drawing_moves", |solution, at| moves(solution.drawing_moves(at))),
    ("best_move", |solution, at| moves(solution.best_move(at))),
];

/// A game with its solution.
#[pyclass(frozen, module = "grundy._native")]
#[derive(Clone)]
pub struct Solved {
    pub game: Arc<Game>,
    pub solution: Solution,
}

#[pymethods]
impl Solved {
    #[new]
    fn new(
        py: Python<'_>,
        graph: &Graph,
        misere: bool,
        loopy: bool,
        expand_splits: bool,
        max_positions: usize,
    ) -> PyResult<Self> {
        let game = graph.0.clone();
        let options =
            SolveOptions::new().misere(misere).loopy(loopy).expand_splits(expand_splits).max_positions(max_positions);
        work::run(py, move |_| Ok(Self { solution: game.solve_with(&options)?, game }))
    }

    fn play(&self) -> &'static str {
        self.solution.play().word()
    }

    /// The attributes by which the game is read back: those of the graph, the scores, and the players.
    fn stored_play(&self) -> (Vec<(&'static str, String)>, Vec<Attribute>, Vec<Attribute>) {
        let graph = self.solution.graph();
        let stored = StoredPlay::new(graph, self.solution.play());
        let score = |at: Position| stored.score(at).map(|(key, score)| (at.index(), key, score.to_string()));
        let player = |at: Position| stored.player(at).map(|(key, name)| (at.index(), key, name.to_owned()));
        (
            stored.of_graph(),
            graph.positions().filter_map(score).collect(),
            graph.positions().filter_map(player).collect(),
        )
    }

    fn fact(&self, py: Python<'_>, column: &str, index: usize) -> PyResult<Fact> {
        let question = one_of("columns", column, QUESTIONS).map_err(exception)?;
        let at = position(&self.game, index)?;
        // A value is looked up at once, but the first answer to any other question may take a pass over the game.
        let is_known = column == "grundy" && !self.solution.has_cycle();
        Ok(if is_known { question(&self.solution, at) } else { py.detach(|| question(&self.solution, at)) })
    }

    fn column(&self, py: Python<'_>, column: &str) -> PyResult<Vec<Fact>> {
        let question = one_of("columns", column, QUESTIONS).map_err(exception)?;
        let solution = self.solution.clone();
        work::run(py, move |_| Ok(solution.graph().positions().map(|at| question(&solution, at)).collect()))
    }

    fn figure(
        &self,
        py: Python<'_>,
        kind: &str,
        keywords: FigureKeywords,
        graphviz: Option<Py<PyAny>>,
    ) -> PyResult<Drawn> {
        figure::draw(py, kind, keywords, graphviz, |options| Diagram::new(&self.game, &self.solution, options))
    }
}
