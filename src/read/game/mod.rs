//! A game as its author wrote it down: the graph, and the file or drawing that it came from.
//!
//! A [`GameGraph`] is all that the solver needs, but people need more: errors that point at a line, and their own
//! drawing back with the answer on it. [`Game`] keeps what that takes. This folder also holds the conventions by which
//! a drawing stands for a game: which nodes are decoration, which way an edge is a move, where the start is, and
//! how the game is played.

mod attributes;
mod captions;
mod conventions;
mod decoration;
mod drawn;
mod drawn_captions;
mod edge_styles;
mod lines;
mod look;
mod marks;
mod node_text;
mod play;
mod reduce;
mod restating;
mod start_arrows;
mod stated;

use std::fmt;
use std::sync::Arc;

pub use attributes::Keep;
pub(crate) use attributes::{
    ENDING_KEYS, LOOK_KEYS, POSITION_COMMENT, RESULT_KEYS, SCORE_KEYS, TURN_KEYS, Wanted, is_among, parse_options,
    stated_key,
};
pub(crate) use captions::{Captions, Figure, Grouping, Join};
pub use conventions::Direction;
pub(crate) use conventions::{Conventions, Tip, Ways, marked_by, name_the_direction, only_start, undirected};
pub(crate) use decoration::is_cluster;
pub(crate) use drawn::DrawnGame;
pub(crate) use lines::Lines;
pub(crate) use look::{Look, has_no_outline, is_invisible};
pub(crate) use marks::{
    FIELDS_AROUND, LEGEND, LEGEND_TEXT, MARKS, SEAM, TABLE_AROUND, authors_value, before_seam, is_marked, replaced_keys,
};
pub use play::{Meaning, parse_players, players_list};
pub(crate) use play::{PlayOptions, Question, read_play};
pub(crate) use restating::PlayReading;
pub(crate) use start_arrows::{Pointer, unclear_pointer};
pub(crate) use stated::{Clauses, PlayStatement};

use crate::base::error::{Error, ErrorKind, Note, Result};
use crate::base::text::printable;
use crate::read::input::Input;
use crate::theory::graph::{Cycle, GameGraph, Order, Position};
use crate::theory::solve::{Solution, SolveOptions};

/// A game graph together with the file that it came from, which errors point into and annotation keeps.
#[derive(Clone, Debug)]
pub struct Game {
    graph: GameGraph,
    notes: Vec<Note>,
    tokens: Vec<Position>,
    origin: Option<Origin>,
}

/// The file that a game was read from.
#[derive(Clone, Debug)]
pub(crate) struct Origin {
    pub(crate) input: Input,
    /// Which graph of the file it is, if the file is DOT.
    pub(crate) dot: Option<DotOrigin>,
    pub(crate) move_finder: Arc<dyn MoveFinder>,
    pub(crate) play: PlayReading,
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
    /// Where each move, given by the names of its ends, is first written. `None` if they cannot be found.
    fn find(&self, moves: &[(&str, &str)]) -> Option<FoundMoves>;
}

/// What reading a file again has found.
pub(crate) struct FoundMoves {
    /// The text that the offsets are in.
    pub(crate) text: Input,
    pub(crate) offsets: Vec<usize>,
    /// The same graph, with its labels even if the first reading left them out.
    pub(crate) labelled: GameGraph,
}

impl Game {
    pub(crate) fn from_file(graph: GameGraph, notes: Vec<Note>, tokens: Vec<Position>, origin: Origin) -> Self {
        Self { graph, notes, tokens, origin: Some(origin) }
    }

    /// The positions and moves.
    pub fn graph(&self) -> &GameGraph {
        &self.graph
    }

    /// What the reader left out or was unsure of.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// The positions on which the file puts the tokens of a sum. Only the counted format can give any.
    pub fn tokens(&self) -> &[Position] {
        &self.tokens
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

    /// The same game with other labels or attributes, which `graph` has.
    pub(crate) fn with_graph(self, graph: GameGraph) -> Self {
        Self { graph, ..self }
    }

    pub(crate) fn with_notes(self, notes: Vec<Note>) -> Self {
        Self { notes, ..self }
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
        if error.kind() == ErrorKind::Cycle { self.place_cycle(origin).unwrap_or(error) } else { error }
    }

    /// The error for the game's cycle, with a line of text for each of its moves and the place of the one that closes it.
    fn place_cycle(&self, origin: &Origin) -> Option<Error> {
        let cycle = Cycle::find(&self.graph, &Order::new(&self.graph))?;
        let moves = cycle.shown_moves();
        let names: Vec<_> = moves.iter().map(|&(from, to)| (self.graph.name(from), self.graph.name(to))).collect();
        let FoundMoves { text, offsets, labelled } = origin.move_finder.find(&names)?;
        let lacks_labels = !self.graph.has_labels() && labelled.has_labels();
        let is_same = labelled.position_count() == self.graph.position_count();
        let graph = if lacks_labels && is_same { &labelled } else { &self.graph };
        let describe = |(&(from, to), line): (&(&str, &str), usize)| {
            format!("line {line}: {} -> {}", printable(from), printable(to))
        };
        let lines: Vec<_> = names.iter().zip(text.lines_of(&offsets).ok()?).map(describe).collect();
        let closing = offsets.iter().copied().max()?;
        let error = cycle.error(graph).in_file(origin.input.name());
        Some(error.with_details(lines).at(text.locate(closing..closing + 1).ok()?))
    }
}

impl From<GameGraph> for Game {
    fn from(graph: GameGraph) -> Self {
        Self { graph, notes: Vec::new(), tokens: Vec::new(), origin: None }
    }
}
