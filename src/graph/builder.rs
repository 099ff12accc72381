//! Builds a game in code, from names or from a petgraph graph.
//!
//! The builder numbers names as they come and logs the moves, just as the readers do, and sorts them once at the end.

use std::fmt::{self, Display};

use petgraph::visit::{EdgeRef, GraphProp, IntoEdgeReferences, IntoNodeReferences, NodeIndexable, NodeRef};

use super::{Blueprint, GameGraph, Position};
use crate::error::Result;
use crate::store::{EdgeLog, Interner};

/// Collects positions and moves by name.
///
/// ```
/// let mut builder = grundy::GraphBuilder::new();
/// builder.add_labelled_move("2", "1", "take 1").add_labelled_move("2", "0", "take 2").add_move("1", "0");
/// let graph = builder.build()?;
/// assert_eq!((graph.position_count(), graph.move_count()), (3, 3));
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Default)]
pub struct GraphBuilder {
    names: Interner,
    labels: Interner,
    log: EdgeLog,
    splits: Vec<u32>,
    start: Option<u32>,
}

impl GraphBuilder {
    /// A game with no positions.
    pub fn new() -> Self {
        Self::default()
    }

    /// The position called `name`, which is added if it is new.
    pub fn add_position(&mut self, name: &str) -> Position {
        Position(self.names.intern(name.as_bytes()))
    }

    /// Adds a move, and its two positions if they are new.
    pub fn add_move(&mut self, from: &str, to: &str) -> &mut Self {
        self.add_labelled_move(from, to, "")
    }

    /// Adds a move that reports will call `label`.
    pub fn add_labelled_move(&mut self, from: &str, to: &str, label: &str) -> &mut Self {
        let (from, to) = (self.add_position(from), self.add_position(to));
        self.connect(from, to, label);
        self
    }

    /// Makes `name` stand for the sum of its targets, repeats counted.
    pub fn set_split(&mut self, name: &str) -> &mut Self {
        let split = self.add_position(name);
        self.splits.push(split.0);
        self
    }

    /// Puts the token on `name`.
    pub fn set_start(&mut self, name: &str) -> &mut Self {
        self.start = Some(self.add_position(name).0);
        self
    }

    /// The finished game. Fails only if it is too large to index.
    pub fn build(self) -> Result<GameGraph> {
        let Self { names, labels, log, splits, start } = self;
        Blueprint { names: names.into_names(), labels: labels.into_names(), splits, start, ..Blueprint::default() }
            .build(vec![log.into()])
    }

    /// Adds a move between positions that are already there. An empty label is none.
    pub(crate) fn connect(&mut self, from: Position, to: Position, label: &str) {
        self.log.push(from.0, to.0);
        if !label.is_empty() {
            self.log.label_last(self.labels.intern(label.as_bytes()));
        }
    }

    /// Adds a position whose name must be new, since merging two would change the game.
    pub(crate) fn add_distinct(&mut self, name: &str) -> Result<Position> {
        if self.names.get(name.as_bytes()).is_some() {
            return Err(super::name_clash(name));
        }
        Ok(self.add_position(name))
    }
}

impl fmt::Debug for GraphBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "GraphBuilder({} positions, {} moves)", self.names.names().len(), self.log.len)
    }
}

impl GameGraph {
    /// A game from `(from, to)` pairs of names.
    pub fn from_moves<S: AsRef<str>>(moves: impl IntoIterator<Item = (S, S)>) -> Result<Self> {
        let mut builder = GraphBuilder::new();
        for (from, to) in moves {
            builder.add_move(from.as_ref(), to.as_ref());
        }
        builder.build()
    }

    /// A game from a directed petgraph graph. Its node weights, which must differ, become the names.
    ///
    /// ```
    /// let mut drawn = petgraph::graph::DiGraph::<&str, ()>::new();
    /// let (a, b) = (drawn.add_node("a"), drawn.add_node("b"));
    /// drawn.add_edge(a, b, ());
    /// let graph = grundy::GameGraph::from_petgraph(&drawn)?;
    /// assert_eq!(graph.solve()?.value(graph.find("a")?), 1);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn from_petgraph<G>(graph: G) -> Result<Self>
    where
        G: IntoNodeReferences + IntoEdgeReferences + NodeIndexable + GraphProp<EdgeType = petgraph::Directed>,
        G::NodeWeight: Display,
    {
        let mut builder = GraphBuilder::new();
        let mut positions = vec![Position(0); graph.node_bound()];
        for node in graph.node_references() {
            positions[graph.to_index(node.id())] = builder.add_distinct(&node.weight().to_string())?;
        }
        for edge in graph.edge_references() {
            builder.connect(positions[graph.to_index(edge.source())], positions[graph.to_index(edge.target())], "");
        }
        builder.build()
    }
}
