//! From files to games.
//!
//! A [`Source`] is a file with the [`ReadOptions`] by which it is read. Its [`Format`] parses it, and [`game`] decides what the result means.

pub mod claims;
pub(crate) mod dot;
mod format;
pub(crate) mod formats;
pub mod game;
pub(crate) mod input;
mod options;
mod source;

use std::path::Path;
use std::sync::Arc;

pub use format::Format;
#[cfg(feature = "dot-parser")]
pub use formats::dot_parser::{ParserComparison, compare_with_dot_parser};
use formats::reader::{Found, Watch};
pub use options::{DotReader, ReadOptions};
pub use source::Source;

use crate::base::error::{Choice, Error, Result, Setting, remedy};
use crate::read::game::{Direction, FoundMoves, Game, MoveFinder, Origin, Problem, doubt_alternation, mark_endings};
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
        let followed = self.as_board(self.options().direction.unwrap_or(Direction::Drawn)).read_all()?;
        let written = self.as_board(Direction::Written).read_all()?;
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
        let found = formats::read(self, &mut Watch::default()).map_err(|error| error.in_file(self.name()))?;
        let game = |(index, mut found): (usize, Found)| {
            let graph = mark_endings(found.graph.clone(), self.options().result_options(), &mut found.notes)
                .map_err(|problem| locate(problem, &found).in_file(self.name()))?;
            let Found { mut notes, dot, tokens, .. } = found;
            notes.extend(doubt_alternation(&graph));
            for note in &mut notes {
                note.message.file.get_or_insert_with(|| self.name().to_owned());
            }
            let move_finder = Arc::new(Rereading { source: self.clone(), index });
            Ok(Game::from_file(graph, notes, tokens, Origin { input: self.input().clone(), dot, move_finder }))
        };
        (self.options().graph.map_or(0, |number| number - 1)..).zip(found).map(game).collect()
    }
}

/// The error of `problem`, at the place where its attribute is written if that can be found.
fn locate(Problem { error, cause }: Problem, found: &Found) -> Error {
    let offset = cause.and_then(|(position, key)| match &found.dot {
        Some(origin) => formats::dot::place_of(&found.text, origin, found.graph.name(position), &key),
        None => found.graph.place_of(&found.statements, position, &key),
    });
    match offset.and_then(|offset| found.text.locate(offset..offset + 1).ok()) {
        Some(location) => error.at(location),
        None => error,
    }
}

/// Finds moves by reading one graph of a file again.
#[derive(Debug)]
struct Rereading {
    source: Source,
    /// Which graph of the file, from 0.
    index: usize,
}

impl MoveFinder for Rereading {
    fn find(&self, moves: &[(&str, &str)]) -> Option<FoundMoves> {
        let source = self.source.with_graph(self.index + 1);
        let mut watch = Watch::new(moves);
        let found = formats::read(&source, &mut watch).ok()?.pop()?;
        Some(FoundMoves { text: found.text, offsets: watch.offsets()?, labelled: found.graph })
    }
}
