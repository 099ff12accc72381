//! Node Kayles and Arc Kayles (Schaefer, 1978) as they are played, on the named vertices of a board.

use std::sync::Arc;

use super::shape::{Removal, Shape, Shapes};
use crate::theory::graph::{BoardGraph, Ruleset};
use crate::theory::search::{BoardView, GraphElement, Search, SearchedGame, SearchedPosition};
use crate::theory::solve::SolveOptions;

/// The name of the position in which no vertex is gone.
pub(super) const WHOLE_BOARD: &str = "all";

/// A position is the vertices that are gone, in ascending order. A move is its [ends](Shape::moves).
struct Kayles {
    board: BoardGraph,
    whole: Shape,
    removal: Removal,
}

impl Kayles {
    fn open_moves(&self, gone: &[u32]) -> impl Iterator<Item = (u32, u32)> {
        self.whole.moves(self.removal).filter(|(a, b)| gone.binary_search(a).is_err() && gone.binary_search(b).is_err())
    }

    fn view(&self, gone: &[u32]) -> BoardView {
        let element = |(a, b)| match self.removal {
            Removal::Vertex => GraphElement::Vertex(a),
            Removal::Edge => GraphElement::Edge(a, b),
        };
        BoardView { board: self.board.clone(), token: None, moves: self.open_moves(gone).map(element).collect() }
    }
}

impl Ruleset for Kayles {
    type Position = Vec<u32>;
    type Move = (u32, u32);

    fn moves(&self, gone: &Vec<u32>) -> impl Iterator<Item = ((u32, u32), Vec<u32>)> {
        self.open_moves(gone).map(|ends| {
            let mut all: Vec<_> = gone.iter().copied().chain(self.whole.removed_by(self.removal, ends)).collect();
            all.sort_unstable();
            all.dedup();
            (ends, all)
        })
    }

    /// A position is named by the vertices that are left, or by those that are gone if they are far fewer.
    fn position_name(&self, gone: &Vec<u32>) -> String {
        let set = |vertices: &mut dyn Iterator<Item = u32>| {
            vertices.map(|vertex| self.board.in_name(vertex)).collect::<Vec<_>>().join(",")
        };
        let count = self.board.vertex_count();
        match gone.len() {
            0 => WHOLE_BOARD.to_owned(),
            few if 2 * few + 4 < count => format!("all but {{{}}}", set(&mut gone.iter().copied())),
            _ => format!("{{{}}}", set(&mut (0..count as u32).filter(|vertex| gone.binary_search(vertex).is_err()))),
        }
    }

    fn move_name(&self, &(a, b): &(u32, u32)) -> Option<String> {
        Some(match self.removal {
            Removal::Vertex => self.board.shown(a),
            Removal::Edge => format!("{} -- {}", self.board.shown(a), self.board.shown(b)),
        })
    }

    fn position_size(&self, gone: &Vec<u32>) -> usize {
        gone.len().div_ceil(2)
    }

    fn always_ends(&self) -> bool {
        true
    }
}

/// The game on the whole of `board`.
pub(super) fn start(board: &BoardGraph, removal: Removal, options: &SolveOptions) -> Arc<dyn SearchedPosition> {
    // A loop is an edge whose two ends are one vertex. In Node Kayles it changes nothing.
    let edges =
        board.links.iter().map(|link| (link.tail, link.head)).filter(|(a, b)| a != b || removal == Removal::Edge);
    let rules = Arc::new(Kayles { board: board.clone(), whole: Shape::new(board.vertex_count(), edges), removal });
    let search = Search::new(Shapes::new(removal), options);
    let mut game = SearchedGame::with_search(rules, search, |rules, gone| rules.whole.without(gone.iter().copied()));
    game.view = |rules, gone| Some(rules.view(gone));
    game.classes = Some(Shapes::classes);
    game.at(Vec::new())
}
