//! From files to games.
//!
//! A [`Source`] is a file with the [`ReadOptions`] by which it is read. Its [`Format`] parses it, and [`game`] decides what the result means.
//! Where a file could mean two things, they report a doubt, and one function makes that an error, a warning or nothing.

pub mod claims;
pub(crate) mod dot;
mod doubt;
mod format;
pub(crate) mod formats;
pub mod game;
pub(crate) mod input;
mod options;
mod settle;
mod source;

use std::path::Path;
use std::sync::Arc;

pub use format::Format;
#[cfg(feature = "dot-parser")]
pub use formats::dot_parser::{ParserComparison, compare_with_dot_parser};
use formats::reader::{MoveWatch, ParsedGraph};
pub use options::{DotReader, ReadOptions};
use settle::settle;
pub use source::Source;

use crate::base::error::{Choice, Error, Result, Setting, remedy};
use crate::read::game::{AttributeError, Direction, FoundMoves, Game, Keep, MoveFinder, Origin, read_play};
use crate::theory::graph::BoardGraph;

/// Reads the game in a file of any supported format.
pub fn read(path: impl AsRef<Path>) -> Result<Game> {
    Source::open(path, &ReadOptions::default())?.read()
}

impl Source {
    /// Reads the game. If the file holds several graphs, the options must pick one.
    pub fn read(&self) -> Result<Game> {
        self.only(self.read_all()?)
    }

    /// Reads the file as the board of a [`GraphGame`](crate::GraphGame). The game that comes with it has the notes and the
    /// drawing, and is not for solving.
    ///
    /// Edges lead the way that they are drawn, unless the options give a direction.
    pub fn read_board(&self) -> Result<(BoardGraph, Game)> {
        self.only(self.read_boards()?)
    }

    /// Like [`Self::read_board`], for every graph of the file or the one that the options pick.
    pub fn read_boards(&self) -> Result<Vec<(BoardGraph, Game)>> {
        let mut options = self.options().clone();
        options.is_board = true;
        options.keep = options.keep.max(Keep::Labels);
        options.direction.get_or_insert(Direction::Drawn);
        let followed = self.with_options(options.clone()).read_all()?;
        let written = self.with_options(options.direction(Direction::Written)).read_all()?;
        let board = |(written, game): (&Game, Game)| {
            (BoardGraph::of_readings(self.name(), written.graph(), game.graph()), game)
        };
        Ok(written.iter().zip(followed).map(board).collect())
    }

    /// The only one of the file's `graphs`.
    fn only<T>(&self, mut graphs: Vec<T>) -> Result<T> {
        if graphs.len() > 1 {
            let range = format!(", from 1 to {}", graphs.len());
            return Err(Error::input(format!("the file holds {} graphs", graphs.len()))
                .with_remedy(remedy!["pick one with ", Setting::Graph.to(Choice::AnyNumber), range])
                .in_file(self.name()));
        }
        Ok(graphs.remove(0))
    }

    /// Reads every graph of the file, or the one that the options pick. There is at least one.
    pub fn read_all(&self) -> Result<Vec<Game>> {
        self.options().progress.phase("read", Some(self.input().len() as u64));
        let graphs = formats::read(self, &mut MoveWatch::default()).map_err(|error| error.in_file(self.name()))?;
        let numbers = self.options().graph.unwrap_or(1)..;
        let games = graphs.into_iter().zip(numbers).map(|(found, number)| self.game(found, number));
        games.collect::<Result<_>>().map_err(|error| error.in_file(self.name()))
    }

    /// The game of the file's graph with this number, from 1.
    fn game(&self, mut found: ParsedGraph, number: usize) -> Result<Game> {
        let options = self.options();
        let mut notes = settle(std::mem::take(&mut found.remarks), Some(&found.text), options)?;
        let (graph, remarks) =
            read_play(found.graph.clone(), options.result_options()).map_err(|error| locate(error, &found))?;
        notes.extend(settle(remarks, Some(&found.text), options)?);
        let notes = notes.into_iter().map(|note| note.in_file(self.name())).collect();
        let labelled = options.clone().graph(number).keep(Keep::Labels).keep_move_labels(true);
        let move_finder = Arc::new(self.with_options(labelled));
        let origin = Origin { input: self.input().clone(), dot: found.dot, move_finder };
        Ok(Game::from_file(graph, notes, found.tokens, origin))
    }
}

/// The error, at the place where its attribute is written if that can be found.
fn locate(AttributeError { error, cause }: AttributeError, found: &ParsedGraph) -> Error {
    let offset = cause.and_then(|(position, key)| match &found.dot {
        Some(origin) => formats::dot::place_of(&found.text, origin, found.graph.name(position), &key),
        None => found.graph.place_of(&found.statements, position, &key),
    });
    match offset.and_then(|offset| found.text.locate(offset..offset + 1).ok()) {
        Some(location) => error.at(location),
        None => error,
    }
}

/// A source finds the moves of the graph that it picks.
impl MoveFinder for Source {
    fn find(&self, moves: &[(&str, &str)]) -> Option<FoundMoves> {
        let mut watch = MoveWatch::new(moves);
        let found = formats::read(self, &mut watch).ok()?.pop()?;
        Some(FoundMoves { text: found.text, offsets: watch.offsets()?, labelled: found.graph })
    }
}
