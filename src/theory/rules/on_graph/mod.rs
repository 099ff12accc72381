//! The games whose board is a graph.

mod corridors;
mod geography;
mod kayles;
mod shape;
mod small;

use std::borrow::Cow;
use std::sync::Arc;

use geography::Used;
pub(super) use shape::{Removal, Shape, Shapes};
use strum::{IntoStaticStr, VariantArray};

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::words::Words;
use crate::theory::graph::BoardGraph;
use crate::theory::search::SearchedPosition;
use crate::theory::solve::SolveOptions;

/// A game that is played on a [`BoardGraph`]. [`Rule::on_graph`](crate::Rule::on_graph) puts the two together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum GraphGame {
    /// A move removes a vertex and its neighbours. The direction of edges is ignored.
    NodeKayles,
    /// A move removes the two ends of an edge.
    ArcKayles,
    /// A token follows an edge to a vertex that it has not been on.
    Geography,
    /// A token follows an edge that it has not used.
    EdgeGeography,
}

impl GraphGame {
    /// The game that `text` starts with the name of, and what follows the colon after that, as in `node-kayles:g.dot`.
    pub fn split_off(text: &str) -> Option<(Self, &str)> {
        Self::ALL.iter().find_map(|&game| Some((game, text.strip_prefix(game.word())?.strip_prefix(':')?)))
    }

    /// Whether a token moves about the board, so that a position names its vertex.
    pub fn has_token(self) -> bool {
        matches!(self, Self::Geography | Self::EdgeGeography)
    }

    /// The game on `board`. `position` is the name or label of the token's vertex, or empty for the board's own start.
    pub(super) fn searched(
        self,
        board: &BoardGraph,
        position: &str,
        options: &SolveOptions,
    ) -> Result<Arc<dyn SearchedPosition>> {
        let start = self.start(board, position)?;
        Ok(match self {
            Self::Geography => geography::start(board, Used::Vertices, start, options),
            Self::EdgeGeography => geography::start(board, Used::Edges, start, options),
            Self::NodeKayles => kayles::start(board, Removal::Vertex, options),
            Self::ArcKayles => kayles::start(board, Removal::Edge, options),
        })
    }

    /// What reports call the position that play starts from.
    pub(crate) fn start_name(self, board: &BoardGraph, position: &str) -> Result<Cow<'static, str>> {
        let start = self.start(board, position)?;
        Ok(if self.has_token() { board.in_name(start).into() } else { kayles::WHOLE_BOARD.into() })
    }

    /// The vertex that the token starts on, or 0 in a game that has none.
    pub(crate) fn start(self, board: &BoardGraph, position: &str) -> Result<u32> {
        if self.has_token() {
            return self.token(board, position).map_err(|error| error.in_file(board.name()));
        } else if !["", kayles::WHOLE_BOARD].contains(&position) {
            let text = format!("{self} has no token, and starts from the whole graph");
            return Err(Error::new(ErrorKind::Position, text).with_help("leave out the position"));
        }
        Ok(0)
    }

    fn token(self, board: &BoardGraph, position: &str) -> Result<u32> {
        if !position.is_empty() {
            return board.find(position);
        }
        let vertices = board.vertices();
        vertices.start().map(|start| start.0).ok_or_else(|| {
            let vertex = vertices.positions().next().map_or("v", |first| vertices.name(first));
            Error::new(ErrorKind::Position, format!("{self} needs the vertex that the token starts on"))
                .with_help(format!("name it, as in {self}:{}@{vertex}, or mark it with start=true", board.name()))
        })
    }
}
