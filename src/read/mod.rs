//! From files to games.
//!
//! A [`Source`] is a file with the [`ReadOptions`] by which it is read. Its [`Format`] parses it, and [`game`] decides what the result means.

pub mod claims;
pub(crate) mod dot;
pub(crate) mod formats;
pub mod game;
pub(crate) mod input;
mod options;
mod source;

use std::path::Path;
use std::sync::Arc;

pub use formats::Format;
use formats::reader::{Found, Reader, Watch};
use formats::{fallback, foreign};
pub use options::{DotReader, ReadOptions};
pub use source::Source;

use crate::base::error::{Choice, Error, Result, Setting, remedy};
use crate::base::words::Words;
use crate::read::game::Direction;
use crate::read::game::{FoundMoves, Game, MoveFinder, Origin, Problem, doubt_alternation, mark_endings};
use crate::read::input::Input;
use crate::theory::graph::BoardGraph;
#[cfg(feature = "dot-parser")]
pub use formats::dot_parser::{ParserComparison, compare_with_dot_parser};

/// Reads the game in a file of any supported format.
pub fn read(path: impl AsRef<Path>) -> Result<Game> {
    Source::open(path, &ReadOptions::default())?.read()
}

impl Source {
    /// The format by which the source is read: the one in its options, else the one detected.
    ///
    /// Content that can only be one format counts most, then the extension, and then content that is merely likely.
    pub fn format(&self) -> Format {
        // A file that cannot be read matches nothing here, and gets its error from the reader.
        type Test = fn(&Input) -> Result<bool>;
        let last_that = |test: fn(&Reader) -> Test| {
            Format::ALL.iter().rev().copied().find(|format| test(format.reader())(self.input()).unwrap_or(false))
        };
        // The extensions of edge lists, such as `.txt`, are given to files of every kind.
        let by_extension = || Format::from_path(self.name()).filter(|&format| format != Format::Edges);
        (self.options().format)
            .or_else(|| last_that(|reader| reader.is_certain))
            .or_else(by_extension)
            .or_else(|| last_that(|reader| reader.is_likely))
            .unwrap_or(Format::Edges)
    }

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
        let found = self.read_graphs().map_err(|error| error.in_file(self.name()))?;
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

    /// Runs the reader of the source's format. If that is only a guess, other formats that would fit are named.
    fn read_graphs(&self) -> Result<Vec<Found>> {
        let format = self.format();
        let options = self.options();
        let reader = format.reader();
        let is_told = options.format.is_some() || options.source_column.is_some() || options.target_column.is_some();
        // Any XML is given to the reader of GraphML, so there the content is no proof.
        if !is_told && (format == Format::GraphMl || !(reader.is_certain)(self.input())?) {
            foreign::refuse(self)?;
        }
        let read = (reader.read)(self, &mut Watch::default());
        if format == Format::Edges && !is_told { fallback::review(self, read) } else { read }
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
        let found = (source.format().reader().read)(&source, &mut watch).ok()?.pop()?;
        Some(FoundMoves { text: found.text, offsets: watch.offsets()?, labelled: found.graph })
    }
}
