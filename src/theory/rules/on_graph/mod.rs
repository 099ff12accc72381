//! The games whose board is a graph.

mod corridors;
mod geography;
mod kayles;
mod shape;

use std::sync::Arc;

use geography::Used;
pub(super) use shape::{Removal, Shape, Shapes};
use strum::{IntoStaticStr, VariantArray};

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::words::Words;
use crate::theory::graph::{BoardGraph, Position};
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

    /// The game on `board`. `position` is the name or label of the token's vertex, or empty for the board's own start.
    pub(super) fn searched(
        self,
        board: &BoardGraph,
        position: &str,
        options: &SolveOptions,
    ) -> Result<Arc<dyn SearchedPosition>> {
        let token = || self.token(board, position).map_err(|error| error.in_file(board.name()));
        match self {
            Self::Geography => Ok(geography::start(board, Used::Vertices, token()?.0, options)),
            Self::EdgeGeography => Ok(geography::start(board, Used::Edges, token()?.0, options)),
            _ if !["", "all"].contains(&position) => {
                let text = format!("{self} has no token, and starts from the whole graph");
                Err(Error::new(ErrorKind::Position, text).with_help("leave out the position"))
            }
            Self::NodeKayles => Ok(kayles::start(board, Removal::Vertex, options)),
            Self::ArcKayles => Ok(kayles::start(board, Removal::Edge, options)),
        }
    }

    /// The vertex that the token starts on.
    fn token(self, board: &BoardGraph, position: &str) -> Result<Position> {
        if !position.is_empty() {
            return board.vertices.find_by_name_or_label(position);
        }
        board.vertices.start().ok_or_else(|| {
            let vertex = board.vertices.positions().next().map_or("v", |first| board.vertices.name(first));
            Error::new(ErrorKind::Position, format!("{self} needs the vertex that the token starts on"))
                .with_help(format!("name it, as in {self}:{}@{vertex}, or mark it with start=true", board.name()))
        })
    }
}
