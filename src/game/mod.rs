//! A game as its author wrote it down: the graph, and the file or drawing that it came from.
//!
//! A [`GameGraph`] is all that the solver needs, but people need more: errors that point at a line, and their own
//! drawing back with the answer on it. [`Game`] keeps what that takes. This folder also holds the conventions by which
//! a drawing stands for a game: which nodes are decoration, which way an edge is a move, and where the start is.

mod attributes;
mod conventions;
mod decoration;
mod drawn;
mod edge_kinds;
mod reduce;

use std::fmt;
use std::sync::Arc;

pub(crate) use attributes::{LEGEND, MARKS, parse_options};
pub use conventions::Direction;
pub(crate) use conventions::{Conventions, Ways, only_start, undirected};
pub(crate) use drawn::DrawnGame;

use crate::error::{Error, ErrorKind, Location, Note, Result};
use crate::graph::{Cycle, GameGraph, Order, Position};
use crate::input::Input;
use crate::solve::{Solution, SolveOptions};
use crate::text::printable;

/// A game graph together with the file that it came from, which errors point into and annotation keeps.
#[derive(Clone, Debug)]
pub struct Game {
    graph: GameGraph,
    notes: Vec<Note>,
    origin: Option<Origin>,
}

/// The file that a game was read from.
#[derive(Clone, Debug)]
pub(crate) struct Origin {
    pub(crate) input: Input,
    /// Which graph of the file it is, if the file is DOT.
    pub(crate) dot: Option<DotOrigin>,
    pub(crate) move_finder: Arc<dyn MoveFinder>,
}

/// One graph of a DOT file.
#[derive(Clone, Debug)]
pub(crate) struct DotOrigin {
    /// Where its text starts.
    pub(crate) start: usize,
    pub(crate) conventions: Conventions,
    /// Whether the game is the one that Graphviz sees there. Another parser may have read it otherwise.
    pub(crate) is_as_drawn: bool,
    /// The drawing with all its attributes, if the reader was asked to keep it.
    pub(crate) kept: Option<Arc<DrawnGame>>,
}

/// Finds where moves are written in a game's file.
///
/// Keeping an offset for every move would triple the memory of a graph, and only an error needs any. So the reader
/// leaves this with the game instead, and it reads the file again.
pub(crate) trait MoveFinder: fmt::Debug + Send + Sync {
    /// The offset at which each move, given by the names of its ends, is first written, and the text that those
    /// offsets are in. `None` if they cannot be found.
    fn find(&self, moves: &[(&str, &str)]) -> Option<(Input, Vec<usize>)>;
}

impl Game {
    pub(crate) fn from_file(graph: GameGraph, notes: Vec<Note>, origin: Origin) -> Self {
        Self { graph, notes, origin: Some(origin) }
    }

    /// The positions and moves.
    pub fn graph(&self) -> &GameGraph {
        &self.graph
    }

    /// What the reader left out or was unsure of.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// Whether the game is from a DOT file, whose text annotation keeps.
    pub fn is_drawing(&self) -> bool {
        self.dot_origin().is_some_and(|(_, dot)| dot.is_as_drawn)
    }

    /// The same game with the token on `start`.
    ///
    /// # Panics
    ///
    /// Panics if the game has no such position.
    #[must_use]
    pub fn with_start(self, start: Position) -> Self {
        Self { graph: self.graph.with_start(start), ..self }
    }

    /// Like [`GameGraph::solve`], but the error for a cycle gives the lines of its moves.
    pub fn solve(&self) -> Result<Solution> {
        self.solve_with(&SolveOptions::default())
    }

    /// Like [`GameGraph::solve_with`], but the error for a cycle gives the lines of its moves.
    pub fn solve_with(&self, options: &SolveOptions) -> Result<Solution> {
        self.graph.solve_with(options).map_err(|error| self.locate(error))
    }

    /// The name of the file that the game was read from.
    pub(crate) fn file_name(&self) -> Option<&str> {
        self.origin.as_ref().map(|origin| origin.input.name())
    }

    /// The DOT file that the game was read from, and which of its graphs it is.
    pub(crate) fn dot_origin(&self) -> Option<(&Input, &DotOrigin)> {
        self.origin.as_ref().and_then(|origin| Some((&origin.input, origin.dot.as_ref()?)))
    }

    /// Adds the file's name to `error`, and for a cycle the lines of its moves.
    pub(crate) fn locate(&self, error: Error) -> Error {
        let Some(origin) = &self.origin else { return error };
        let error = error.in_file(origin.input.name());
        match (error.kind() == ErrorKind::Cycle).then(|| self.lines_of_cycle(origin)).flatten() {
            Some((lines, location)) => error.with_details(lines).at(location),
            None => error,
        }
    }

    /// A line of text for each move of the game's cycle, and the place of the move that closes it.
    fn lines_of_cycle(&self, origin: &Origin) -> Option<(Vec<String>, Location)> {
        let cycle = Cycle::find(&self.graph, &Order::new(&self.graph))?;
        let moves: Vec<_> =
            cycle.shown_moves().into_iter().map(|(from, to)| (self.graph.name(from), self.graph.name(to))).collect();
        let (input, offsets) = origin.move_finder.find(&moves)?;
        let describe = |(&(from, to), line)| format!("line {line}: {} -> {}", printable(from), printable(to));
        let lines = moves.iter().zip(input.lines_of(&offsets).ok()?).map(describe).collect();
        let closing = offsets.iter().copied().max()?;
        Some((lines, input.locate(closing..closing + 1).ok()?))
    }
}

impl From<GameGraph> for Game {
    fn from(graph: GameGraph) -> Self {
        Self { graph, notes: Vec::new(), origin: None }
    }
}
