//! Lets petgraph's algorithms run on a [`GameGraph`] in place, by implementing its visit traits.
//!
//! Nodes are [`Position`]s and edges are pairs of them. Neither has a weight. An algorithm that follows moves backwards,
//! as `toposort` does, makes the graph build and keep a table of them, which is as large as that of the moves.

use std::iter::Map;
use std::ops::Range;
use std::slice;

use fixedbitset::FixedBitSet;
use petgraph::visit::{
    Data, EdgeCount, GraphBase, GraphProp, IntoEdgeReferences, IntoEdges, IntoNeighbors, IntoNeighborsDirected,
    IntoNodeIdentifiers, IntoNodeReferences, NodeCompactIndexable, NodeCount, NodeIndexable, VisitMap, Visitable,
};
use petgraph::{Directed, Direction};

use super::{GameGraph, Position};

impl GraphBase for GameGraph {
    type NodeId = Position;
    type EdgeId = (Position, Position);
}

impl GraphProp for GameGraph {
    type EdgeType = Directed;
}

impl Data for GameGraph {
    type NodeWeight = ();
    type EdgeWeight = ();
}

/// The positions that a traversal has seen.
impl VisitMap<Position> for FixedBitSet {
    #[inline]
    fn visit(&mut self, position: Position) -> bool {
        !self.put(position.index())
    }

    #[inline]
    fn is_visited(&self, position: &Position) -> bool {
        self.contains(position.index())
    }

    fn unvisit(&mut self, position: Position) -> bool {
        let was_visited = self.is_visited(&position);
        self.remove(position.index());
        was_visited
    }
}

impl Visitable for GameGraph {
    type Map = FixedBitSet;

    fn visit_map(&self) -> FixedBitSet {
        FixedBitSet::with_capacity(self.position_count())
    }

    fn reset_map(&self, map: &mut FixedBitSet) {
        *map = self.visit_map();
    }
}

/// The options of a position, or the positions that move to it.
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

impl<'a> IntoNeighborsDirected for &'a GameGraph {
    type NeighborsDirected = Neighbors<'a>;

    fn neighbors_directed(self, position: Position, direction: Direction) -> Neighbors<'a> {
        match direction {
            Direction::Outgoing => self.neighbors(position),
            Direction::Incoming => Neighbors(self.predecessors().row(position.0).iter()),
        }
    }
}

impl<'a> IntoEdgeReferences for &'a GameGraph {
    type EdgeRef = (Position, Position, &'a ());
    type EdgeReferences = Box<dyn Iterator<Item = Self::EdgeRef> + 'a>;

    fn edge_references(self) -> Self::EdgeReferences {
        Box::new(self.positions().flat_map(move |from| self.options(from).map(move |to| (from, to, &()))))
    }
}

impl IntoEdges for &GameGraph {
    type Edges = Self::EdgeReferences;

    fn edges(self, from: Position) -> Self::Edges {
        Box::new(self.options(from).map(move |to| (from, to, &())))
    }
}

impl IntoNodeReferences for &GameGraph {
    type NodeRef = (Position, ());
    type NodeReferences = Map<Range<u32>, fn(u32) -> (Position, ())>;

    fn node_references(self) -> Self::NodeReferences {
        (0..self.position_count() as u32).map(|index| (Position(index), ()))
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

impl EdgeCount for GameGraph {
    fn edge_count(&self) -> usize {
        self.move_count()
    }
}

impl NodeCompactIndexable for GameGraph {}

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
