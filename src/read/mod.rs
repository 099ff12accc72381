//! From files to games.

mod collect;
mod decode;
mod detect;
pub(crate) mod dot;
#[cfg(feature = "dot-parser")]
mod dot_parser;
mod facts;
mod fault;
mod graphml;
mod json;
mod options;
mod pieces;
pub(crate) mod rows;
mod source;
mod tgf;

use std::path::Path;
use std::sync::Arc;

use collect::Watch;
pub(crate) use fault::{Fault, lines_of};
pub(crate) use options::Ways;
pub use options::{Direction, Format, ReadOptions};
pub use source::Source;

#[cfg(feature = "dot-parser")]
pub use self::dot_parser::{ParserComparison, compare_with_dot_parser};
use crate::graph::Order;
use crate::text::{counted, printable};
use crate::{Error, ErrorKind, GameGraph, Note, Position, Result, Solution, SolveOptions};

/// The most edges that one DOT statement, or one row, may expand to.
const MAX_STATEMENT_EDGES: usize = 100_000_000;

/// Reads the game in a file of any supported format.
pub fn read(path: impl AsRef<Path>) -> Result<Game> {
    Source::open(path, &ReadOptions::default())?.read()
}

/// A game graph together with the file that it came from, which errors point into and annotation keeps.
#[derive(Clone, Debug)]
pub struct Game {
    graph: GameGraph,
    notes: Vec<Note>,
    origin: Option<Origin>,
}

#[derive(Clone, Debug)]
pub(crate) struct Origin {
    pub(crate) source: Source,
    /// Which graph of the file, from 0.
    index: usize,
    /// Where its text starts, if it is DOT.
    pub(crate) dot_start: Option<usize>,
    pub(crate) drawn: Option<Arc<dot::DrawnGame>>,
}

impl Source {
    /// Reads the game. If the file holds several graphs, the options must pick one.
    pub fn read(&self) -> Result<Game> {
        let mut games = self.read_all()?;
        if games.len() > 1 {
            return Err(Error::input(format!("the file holds {} graphs", games.len()))
                .with_help(format!("pick one with --graph N, from 1 to {}", games.len()))
                .in_file(self.name()));
        }
        Ok(games.remove(0))
    }

    /// Reads every graph of the file, or the one that the options pick. There is at least one.
    pub fn read_all(&self) -> Result<Vec<Game>> {
        self.options().progress.phase("read", Some(self.text().len() as u64));
        let mut games = self.read_watching(&mut Watch::default()).map_err(|error| error.in_file(self.name()))?;
        for note in games.iter_mut().flat_map(|game| &mut game.notes) {
            note.message.file.get_or_insert_with(|| self.name().to_owned());
        }
        Ok(games)
    }

    fn read_watching(&self, watch: &mut Watch) -> Result<Vec<Game>> {
        let (format, mut notes) = (self.format(), Vec::new());
        let (source, graphs) = match format {
            Format::Dot => return self.read_dot(),
            Format::Edges | Format::Adjacency | Format::Counted => {
                rows::read(self, format, watch, &mut notes).map(|(source, graph)| (source, vec![graph]))?
            }
            Format::Tgf | Format::Facts | Format::GraphMl | Format::Json => {
                let source = if format == Format::GraphMl { graphml::decoded(self)? } else { self.clone() }
                    .as_utf8(&mut notes)?;
                let listings = match format {
                    Format::Tgf => vec![tgf::read(&source, &mut notes)?],
                    Format::Facts => vec![facts::read(&source, &mut notes)?],
                    Format::GraphMl => graphml::read(&source, &mut notes)?,
                    _ => vec![json::read(&source)?],
                };
                self.require_graph(listings.len())?;
                let picked = listings.iter().enumerate().filter(|&(index, _)| self.picks(index));
                let graphs =
                    picked.map(|(_, listing)| listing.build(&source, watch, &mut notes)).collect::<Result<_>>()?;
                (source, graphs)
            }
        };
        if format != Format::GraphMl {
            self.require_graph(1)?;
        }
        let first = self.options().graph.map_or(0, |number| number - 1);
        let game = |(index, graph)| {
            let origin = Some(Origin { source: source.clone(), index, dot_start: None, drawn: None });
            Game { graph, notes: std::mem::take(&mut notes), origin }
        };
        Ok((first..).zip(graphs).map(game).collect())
    }

    fn read_dot(&self) -> Result<Vec<Game>> {
        let keep = self.options().keep_drawing;
        let (mut games, mut count) = (Vec::new(), 0);
        let mut graphs = dot::Graphs::new(self, 0, if keep { dot::Detail::Look } else { dot::Detail::Game });
        while let Some(drawing) = graphs.next_drawing()? {
            if self.picks(count) {
                let (dot_start, mut notes) = (Some(drawing.text.start), Vec::new());
                let (graph, drawn) = dot::DrawnGame::build(self, drawing, &mut notes)?;
                let origin = Some(Origin {
                    source: self.clone(),
                    index: count,
                    dot_start,
                    drawn: keep.then(|| Arc::new(drawn)),
                });
                games.push(Game { graph, notes, origin });
            }
            count += 1;
        }
        self.require_graph(count)?;
        Ok(games)
    }

    fn picks(&self, index: usize) -> bool {
        self.options().graph.is_none_or(|number| number == index + 1)
    }

    fn require_graph(&self, count: usize) -> Result<()> {
        match self.options().graph {
            _ if count == 0 && self.text().contains(&b'\r') && !self.text().contains(&b'\n') => {
                Err(Error::input("the whole file is one comment, since a lone CR ends no line in DOT")
                    .with_help("save it with LF or CRLF line ends"))
            }
            _ if count == 0 => {
                Err(Error::input("the file holds no graph").with_help("write one, such as `digraph { a -> b }`"))
            }
            Some(number) if number == 0 || number > count => {
                Err(Error::input(format!("there is no graph {number}: the file holds {}", counted(count, "graph")))
                    .with_help("--graph counts from 1"))
            }
            _ => Ok(()),
        }
    }
}

impl Game {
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
        self.origin.as_ref().is_some_and(|origin| origin.dot_start.is_some())
    }

    /// The same game with the token on `start`.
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

    pub(crate) fn origin(&self) -> Option<&Origin> {
        self.origin.as_ref()
    }

    /// Adds the file's name to `error`, and for a cycle the lines of its moves.
    pub(crate) fn locate(&self, error: Error) -> Error {
        let Some(origin) = &self.origin else { return error };
        let error = error.in_file(origin.source.name());
        let Some(cycle) =
            (error.kind() == ErrorKind::Cycle).then(|| Order::new(&self.graph).cycle(&self.graph)).flatten()
        else {
            return error;
        };
        let moves = cycle.shown_moves();
        let Some(offsets) = origin.offsets_of(&self.graph, &moves) else { return error };
        let (text, name) = (origin.source.text(), |position| printable(self.graph.name(position)));
        let line = |(&(from, to), line)| format!("line {line}: {} -> {}", name(from), name(to));
        let closing = offsets.iter().copied().max().unwrap_or(0);
        error
            .with_details(moves.iter().zip(lines_of(text, &offsets)).map(line))
            .at(fault::locate(text, closing..closing + 1))
    }
}

impl Origin {
    fn offsets_of(&self, graph: &GameGraph, moves: &[(Position, Position)]) -> Option<Vec<usize>> {
        if let Some(start) = self.dot_start {
            return dot::DrawnGame::read(&self.source, start, dot::Detail::Places).ok()?.offsets_of(moves);
        }
        let names = moves.iter().map(|&(from, to)| (graph.name(from).to_owned(), graph.name(to).to_owned())).collect();
        let mut watch = Watch { moves: names, offsets: vec![None; moves.len()] };
        self.source.with_options(|options| options.graph = Some(self.index + 1)).read_watching(&mut watch).ok()?;
        watch.offsets.into_iter().collect()
    }
}

impl From<GameGraph> for Game {
    fn from(graph: GameGraph) -> Self {
        Self { graph, notes: Vec::new(), origin: None }
    }
}
