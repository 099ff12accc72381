//! A game that is played on a graph whose vertices are numbers.

use grundy::base::error::ErrorKind;
use grundy::theory::graph::BoardGraph;
use grundy::theory::value::Nimber;
use grundy::{Error, GraphGame, Outcome, Rule, SolveOptions, Sum, Token};
use pyo3::prelude::*;

use crate::errors::{exception, for_search, from_word};
use crate::work;

/// A game, its board, and the vertex of its token, which is 0 in a game that has none.
#[pyclass(frozen, module = "grundy._native")]
#[derive(Clone)]
pub struct NumberedBoard {
    game: GraphGame,
    board: BoardGraph,
    token: u32,
    max_positions: usize,
}

impl NumberedBoard {
    /// The game as a component of a sum, in whose reports the vertices have these distinct names.
    pub fn token(&self, names: &[String], options: &SolveOptions) -> grundy::Result<Token> {
        let rule = Rule::on_graph(self.game, &self.board.with_vertex_names(names)?);
        let position = if self.game.has_token() { &names[self.token as usize] } else { "" };
        Token::from_rule(&rule, position, &options.clone().max_positions(options.max_positions.max(self.max_positions)))
    }

    /// The normal or the misère value, if it is found in less time than other threads take to wake.
    fn value_if_small(&self, misere: bool) -> Option<Nimber> {
        self.game.value_if_small(&self.board, self.token, misere, self.max_positions)
    }

    /// Asks a `question` that may take a long search.
    fn search<T: Send + 'static>(
        &self,
        py: Python<'_>,
        misere: bool,
        question: fn(GraphGame, &BoardGraph, &str, &SolveOptions) -> grundy::Result<T>,
    ) -> PyResult<T> {
        let Self { game, board, token, max_positions } = self.clone();
        let position = if game.has_token() { token.to_string() } else { String::new() };
        let options = SolveOptions::new().misere(misere).max_positions(max_positions);
        work::run(py, move |progress| question(game, &board, &position, &options.progress(progress)))
    }
}

#[pymethods]
impl NumberedBoard {
    /// `ends` has the first end of each edge, and then its second.
    #[new]
    fn new(
        game: &str,
        vertex_count: usize,
        ends: Vec<u32>,
        is_directed: bool,
        token: u32,
        max_positions: usize,
    ) -> PyResult<Self> {
        let game: GraphGame = from_word("game", game).map_err(exception)?;
        if ends.iter().chain(game.has_token().then_some(&token)).any(|&vertex| vertex as usize >= vertex_count) {
            let error = Error::new(ErrorKind::Input, "an edge or the token is outside the graph");
            return Err(exception(error.with_help("make the graph again")));
        }
        let edges = ends.as_chunks().0.iter().map(|&[tail, head]| (tail, head));
        Ok(Self { game, board: BoardGraph::numbered("graph", vertex_count, edges, is_directed), token, max_positions })
    }

    fn value(&self, py: Python<'_>) -> PyResult<u64> {
        Ok(self.value_if_small(false).map_or_else(|| self.search(py, false, GraphGame::value), Ok)?.get())
    }

    fn misere_outcome(&self, py: Python<'_>) -> PyResult<&'static str> {
        let outcome = match self.value_if_small(true) {
            Some(Nimber::ZERO) => Outcome::P,
            Some(_) => Outcome::N,
            None => self.search(py, true, GraphGame::outcome)?,
        };
        Ok(outcome.letter())
    }

    /// The vertices where each winning move is made.
    fn winning_moves(&self, py: Python<'_>, misere: bool) -> PyResult<Vec<[u32; 2]>> {
        let places = self.search(py, misere, |game, board, position, options| {
            let sum = Sum::new([Token::from_rule(&Rule::on_graph(game, board), position, options)?]);
            let answer = sum.solve_with(options).map_err(for_search)?;
            Ok(sum.places_on_boards(&answer.winning_moves))
        })?;
        Ok(places.into_iter().flatten().collect())
    }
}
