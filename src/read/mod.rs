//! From files to games.
//!
//! A [`Source`] is a file with the [`ReadOptions`] by which it is read. Its [`Format`] parses it, and [`game`] decides what the result means.
//! Where a file could mean two things, they report a doubt, and one function makes that an error, a warning or nothing.

pub mod claims;
pub(crate) mod dot;
mod doubt;
pub(crate) mod family;
mod format;
pub(crate) mod formats;
pub mod game;
mod homework;
pub(crate) mod input;
mod lookalikes;
pub(crate) mod named;
mod notation;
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
use settle::{play_to_follow, settle, settle_play, settle_reading};
pub use source::Source;

use crate::base::error::{Choice, Error, Remedy, Result, Setting, Suggestion, remedy};
use crate::read::game::{
    Direction, FoundMoves, Game, Keep, MoveFinder, Origin, PlayOptions, PlayReading, PlayStatement, Wanted,
};
use crate::theory::graph::{BoardGraph, Play, Position};

/// How much of each end of a file is searched for probabilities. A game with chance has them all through its moves.
const SAMPLED_BYTES: usize = 256 << 10;

/// Reads the game in a file of any supported format.
pub fn read(path: impl AsRef<Path>) -> Result<Game> {
    Source::open(path, &ReadOptions::default())?.read()
}

impl Source {
    /// Reads the game. If the file holds several graphs, the options must pick one.
    pub fn read(&self) -> Result<Game> {
        self.only(Self::read_all)
    }

    /// Reads the file as the board of a [`GraphGame`](crate::GraphGame). The game that comes with it has the notes and the
    /// drawing, and is not for solving.
    ///
    /// Edges lead the way that they are drawn, unless the options give a direction.
    pub fn read_board(&self) -> Result<(BoardGraph, Game)> {
        self.with_options(ReadOptions { is_board: true, ..self.options().clone() }).only(Self::read_boards)
    }

    /// Like [`Self::read_board`], for every graph of the file or the one that the options pick.
    pub fn read_boards(&self) -> Result<Vec<(BoardGraph, Game)>> {
        let mut options = self.options().clone();
        options.is_board = true;
        options.play = PlayOptions::of(Play::Normal);
        options.keep = options.keep.max(Keep::Labels);
        options.direction.get_or_insert(Direction::Drawn);
        let followed = self.with_options(options.clone()).read_all()?;
        let written = self.with_options(options.direction(Direction::Written)).read_all()?;
        let board = |(written, game): (&Game, Game)| {
            (BoardGraph::of_readings(self.name(), written.graph(), game.graph()), game)
        };
        Ok(written.iter().zip(followed).map(board).collect())
    }

    /// The only graph of the file, of all that `read` gives.
    fn only<T>(&self, read: fn(&Self) -> Result<Vec<T>>) -> Result<T> {
        // A file of graph6 may have millions, which are counted rather than built.
        if self.options().graph.is_none() && self.format() == Format::Graph6 {
            self.require_one(formats::graph6::count(self)?)?;
        }
        let mut graphs = read(self)?;
        self.require_one(graphs.len())?;
        Ok(graphs.remove(0))
    }

    fn require_one(&self, count: usize) -> Result<()> {
        if count <= 1 {
            return Ok(());
        }
        let range = format!(", from 1 to {count}, or for all of them use ");
        let game = if self.options().is_board { remedy![" with ", Setting::Game] } else { Remedy::default() };
        Err(Error::input(format!("the file holds {count} graphs"))
            .with_remedy(remedy![
                "pick one with ",
                Setting::Graph.to(Choice::AnyNumber),
                range,
                Suggestion::Batch,
                game
            ])
            .in_file(self.name()))
    }

    /// Reads every graph of the file, or the one that the options pick. There is at least one.
    pub fn read_all(&self) -> Result<Vec<Game>> {
        self.options().progress.phase("read", Some(self.input().len() as u64));
        let graphs = self.graphs().map_err(|error| error.in_file(self.name()))?;
        let numbers = self.options().graph.unwrap_or(1)..;
        let games = graphs.into_iter().zip(numbers).map(|((found, play), number)| self.game(found, play, number));
        games.collect::<Result<_>>().map_err(|error| error.in_file(self.name()))
    }

    /// The graphs that are picked, each with how it is to be played.
    ///
    /// If a file states that its scores, results or players are in an attribute that was not kept, it is read again.
    fn graphs(&self) -> Result<Vec<(ParsedGraph, PlayStatement)>> {
        let source = self.keeping_probabilities()?;
        let options = source.options();
        let mut graphs = Vec::new();
        for found in formats::read(&source, &mut MoveWatch::default())? {
            let stated = if found.marked.is_empty() { &found.stated } else { &found.marked };
            let play = play_to_follow(stated, Some(&found.text), options)?;
            graphs.push((found, play));
        }
        let kept = Wanted { keep: Keep::Nothing, ..options.wanted() };
        let is_kept = |key: &str| matches!(key, "label" | "none") || kept.of_move(key.as_bytes());
        let mut readings = Vec::<PlayOptions>::new();
        for (_, PlayStatement { options: play, .. }) in &graphs {
            if !play.keys().into_iter().flatten().all(is_kept) && readings.iter().all(|it| it.keys() != play.keys()) {
                readings.push(play.clone());
            }
        }
        for play in readings {
            let again = source.with_options(ReadOptions { play: play.clone(), ..options.clone() });
            for ((found, followed), fuller) in graphs.iter_mut().zip(formats::read(&again, &mut MoveWatch::default())?)
            {
                if followed.options.keys() == play.keys() {
                    *found = fuller;
                }
            }
        }
        Ok(graphs)
    }

    /// The game of the file's graph with this number, from 1.
    fn game(&self, mut found: ParsedGraph, mut followed: PlayStatement, number: usize) -> Result<Game> {
        let options = self.options();
        let mut notes = settle_reading(&found.graph, std::mem::take(&mut found.remarks), Some(&found.text), options)?;
        let labelled = self.with_options(options.clone().graph(number).keep(Keep::Labels).keep_move_labels(true));
        let place = |position, key: &str| labelled.place_of(&found, position, key);
        if !formats::rows::has_signature(&found.text)? {
            let doubt = lookalikes::doubt(&found.graph, |position| place(position, ""));
            notes.extend(settle(doubt, Some(&found.text), options)?);
        }
        let (graph, play_notes) = settle_play(&found.graph, &mut followed, Some((&found.text, &place)), options)?;
        notes.extend(play_notes);
        let notes = notes.into_iter().map(|note| note.in_file(self.name())).collect();
        let move_finder = Arc::new(labelled);
        let play = PlayReading { followed, authors: found.stated };
        let origin = Origin { input: self.input().clone(), dot: found.dot, move_finder, play };
        Ok(Game::from_file(graph, notes, found.tokens, origin))
    }

    /// The positions and moves of a graph that was `found`, with no regard to its doubts or to how it is played.
    fn unplayed_game(&self, found: &ParsedGraph) -> Game {
        let play = PlayReading { followed: PlayStatement::default(), authors: found.stated.clone() };
        let origin =
            Origin { input: self.input().clone(), dot: found.dot.clone(), move_finder: Arc::new(self.clone()), play };
        Game::from_file(found.graph.clone(), Vec::new(), Vec::new(), origin)
    }

    /// The same source, but one that keeps the labels of moves if they may be probabilities, which show that chance moves.
    fn keeping_probabilities(&self) -> Result<Self> {
        let options = self.options();
        let is_fraction =
            |three: &[u8]| matches!(three, [b'0'..=b'9', b'/' | b'.', b'0'..=b'9'] | [_, b'0'..=b'9', b'%']);
        let mut must_keep = false;
        if options.drops_move_labels && !options.play.is_impartial() {
            let len = self.input().len();
            for part in [0..len.min(SAMPLED_BYTES), len.saturating_sub(SAMPLED_BYTES).max(len.min(SAMPLED_BYTES))..len]
            {
                must_keep |= self.input().slice(part)?.windows(3).any(is_fraction);
            }
        }
        Ok(if must_keep { self.with_options(options.clone().keep_move_labels(true)) } else { self.clone() })
    }

    /// The offset at which `position` is given the attribute `key`, or else that of a move from or to it.
    fn place_of(&self, found: &ParsedGraph, position: Position, key: &str) -> Option<usize> {
        let graph = &found.graph;
        if let Some(origin) = &found.dot {
            return formats::dot::place_of(&found.text, origin, graph.name(position), key);
        }
        graph.place_of(&found.statements, position, key).or_else(|| {
            let onward = graph.options(position).next().map(|to| (position, to));
            let arriving = || graph.positions().find(|&from| graph.options(from).any(|to| to == position));
            let (from, to) = onward.or_else(|| Some((arriving()?, position)))?;
            self.find(&[(graph.name(from), graph.name(to))])?.offsets.pop()
        })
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
