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
use crate::theory::graph::BoardGraph;
use crate::theory::search::Spot;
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
    pub(super) fn start(self, board: &BoardGraph, position: &str, options: &SolveOptions) -> Result<Arc<dyn Spot>> {
        let whole = |removal| match position {
            "" | "all" => Ok(kayles::start(board, removal, options)),
            _ => Err(Error::new(ErrorKind::Position, format!("{self} has no token, and starts from the whole graph"))
                .with_help("leave out the position")),
        };
        let tour = |used| {
            let no_start = || {
                let example = format!(
                    "{self}:{}@{}",
                    board.name(),
                    board.vertices.positions().next().map_or("v", |it| board.vertices.name(it))
                );
                Error::new(ErrorKind::Position, format!("{self} needs the vertex that the token starts on"))
                    .with_help(format!("name it, as in {example}, or mark it with start=true"))
            };
            let token = match position {
                "" => board.vertices.start().ok_or_else(no_start),
                _ => board.vertices.find_by_name_or_label(position),
            };
            Ok(geography::start(board, used, token.map_err(|error| error.in_file(board.name()))?.0, options))
        };
        match self {
            Self::NodeKayles => whole(Removal::Vertex),
            Self::ArcKayles => whole(Removal::Edge),
            Self::Geography => tour(Used::Vertices),
            Self::EdgeGeography => tour(Used::Edges),
        }
    }
}
