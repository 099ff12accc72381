//! Lets petgraph's traversals walk a [`GameGraph`] in place.

use std::iter::Map;
use std::ops::Range;
use std::slice;

use fixedbitset::FixedBitSet;
use petgraph::visit::{GraphBase, IntoNeighbors, IntoNodeIdentifiers, NodeCount, NodeIndexable, VisitMap, Visitable};

use super::{GameGraph, Position};

impl GraphBase for GameGraph {
    type NodeId = Position;
    type EdgeId = (Position, Position);
}

/// The positions that a traversal has seen.
#[derive(Clone, Debug)]
pub struct Visited(FixedBitSet);

impl VisitMap<Position> for Visited {
    #[inline]
    fn visit(&mut self, position: Position) -> bool {
        !self.0.put(position.index())
    }

    #[inline]
    fn is_visited(&self, position: &Position) -> bool {
        self.0.contains(position.index())
    }

    fn unvisit(&mut self, position: Position) -> bool {
        let was_visited = self.is_visited(&position);
        self.0.remove(position.index());
        was_visited
    }
}

impl Visitable for GameGraph {
    type Map = Visited;

    fn visit_map(&self) -> Visited {
        Visited(FixedBitSet::with_capacity(self.position_count()))
    }

    fn reset_map(&self, map: &mut Visited) {
        *map = self.visit_map();
    }
}

/// The options of a position.
#[derive(Clone, Debug)]
pub struct Neighbors<'a>(slice::Iter<'a, u32>);

impl Iterator for Neighbors<'_> {
    type Item = Position;

    #[inline]
    fn next(&mut self) -> Option<Position> {
        self.0.next().copied().map(Position)
    }
}

impl<'a> IntoNeighbors for &'a GameGraph {
    type Neighbors = Neighbors<'a>;

    #[inline]
    fn neighbors(self, position: Position) -> Neighbors<'a> {
        Neighbors(self.rows().row(position.0).iter())
    }
}

impl IntoNodeIdentifiers for &GameGraph {
    type NodeIdentifiers = Map<Range<u32>, fn(u32) -> Position>;

    fn node_identifiers(self) -> Self::NodeIdentifiers {
        (0..self.position_count() as u32).map(Position)
    }
}

impl NodeCount for GameGraph {
    fn node_count(&self) -> usize {
        self.position_count()
    }
}

impl NodeIndexable for GameGraph {
    fn node_bound(&self) -> usize {
        self.position_count()
    }

    fn to_index(&self, position: Position) -> usize {
        position.index()
    }

    fn from_index(&self, index: usize) -> Position {
        Position(index as u32)
    }
}
