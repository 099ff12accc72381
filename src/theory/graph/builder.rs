//! Builds a game in code, from names or from a petgraph graph.
//!
//! The builder numbers names as they come and logs the moves, just as the readers do, and sorts them once at the end.

use std::fmt::{self, Display};

use petgraph::visit::{EdgeRef, GraphProp, IntoEdgeReferences, IntoNodeReferences, NodeIndexable, NodeRef};

use super::{AttributeList, Blueprint, Describer, Ending, Entry, GameGraph, Position};
use crate::base::error::Result;
use crate::base::store::{EdgeLog, Interner};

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
    endings: Vec<(Position, Ending)>,
    pub(super) describer: Describer,
    /// The values of the attributes `start` and `sum`.
    pub(crate) marks: [Vec<(Position, String)>; 2],
    /// The attributes of the graph itself.
    pub(crate) graph_attributes: Vec<(String, String)>,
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
        let from = self.add_position(from);
        let to = self.add_position(to);
        self.connect(from, to, label, AttributeList::default());
        self
    }

    /// Like [`Self::add_labelled_move`], for positions that [`Self::add_position`] has returned. It looks up no name.
    ///
    /// # Panics
    ///
    /// Panics if the builder has no such position.
    pub fn add_move_between(&mut self, from: Position, to: Position, label: &str) -> &mut Self {
        self.add_move_with_attributes(from, to, label, [])
    }

    /// Like [`Self::add_move_between`], and gives the move [attributes](Self::add_attribute), as keys and values.
    ///
    /// # Panics
    ///
    /// Panics if the builder has no such position.
    pub fn add_move_with_attributes<'a>(
        &mut self,
        from: Position,
        to: Position,
        label: &str,
        attributes: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> &mut Self {
        assert!(from.max(to).index() < self.names.names().len(), "the position belongs to another graph");
        let mut list = Vec::new();
        for (key, value) in attributes {
            Entry::text(key, value).push_to(&mut list);
        }
        self.connect(from, to, label, AttributeList(&list));
        self
    }

    /// The name of a position that has been added.
    pub(crate) fn name(&self, position: Position) -> String {
        String::from_utf8_lossy(self.names.names().get(position.0)).into_owned()
    }

    /// Makes `name` stand for the sum of its targets, repeats counted.
    pub fn set_split(&mut self, name: &str) -> &mut Self {
        let split = self.add_position(name);
        self.splits.push(split.0);
        self
    }

    /// Marks `name`, which must have no moves, with a result or as a Nim heap. A later mark replaces an earlier one.
    pub fn set_ending(&mut self, name: &str, ending: Ending) -> &mut Self {
        let position = self.add_position(name);
        self.endings.push((position, ending));
        self
    }

    /// Sets the text that people know `name` by. It may have several lines, and need not be unique.
    pub fn set_label(&mut self, name: &str, label: &str) -> &mut Self {
        let position = self.add_position(name);
        self.describer.set_label(position, label);
        self
    }

    /// Gives `name` an attribute, which tables can show and exports keep. It has no effect on the game, unless that is made by
    /// [`Game::from_attributes`](crate::Game::from_attributes).
    pub fn add_attribute(&mut self, name: &str, key: &str, value: &str) -> &mut Self {
        let position = self.add_position(name);
        self.describer.add_one(position, Entry::text(key, value), 0);
        if let Some(mark) = ["start", "sum"].iter().position(|mark| *mark == key) {
            self.marks[mark].push((position, value.to_owned()));
        }
        self
    }

    /// Gives the graph itself an attribute, such as `play`. Only [`Game::from_attributes`](crate::Game::from_attributes) reads it.
    pub fn add_graph_attribute(&mut self, key: &str, value: &str) -> &mut Self {
        self.graph_attributes.push((key.to_owned(), value.to_owned()));
        self
    }

    /// Puts the token on `name`.
    pub fn set_start(&mut self, name: &str) -> &mut Self {
        self.start = Some(self.add_position(name).0);
        self
    }

    /// The finished game. Fails if it is too large to index, or if an [`Ending`] is on a position that cannot have it.
    pub fn build(self) -> Result<GameGraph> {
        let Self { names, labels, log, splits, start, endings, describer, .. } = self;
        let plan =
            Blueprint { names: names.into_names(), labels: labels.into_names(), splits, start, ..Blueprint::default() };
        let (graph, _) = describer.describe(plan.build(log)?)?;
        graph.with_endings(endings).map_err(|bad| bad.error)
    }

    /// Adds a move between positions that are already there. An empty label is none.
    pub(crate) fn connect(&mut self, from: Position, to: Position, label: &str, attributes: AttributeList<'_>) {
        self.log.push(from.0, to.0);
        match (label, attributes.0) {
            ("", []) => {}
            (_, []) => self.log.label_last(self.labels.intern(label.as_bytes())),
            (_, list) => self.log.label_last(self.labels.intern(&[label.as_bytes(), list].concat())),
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
    /// let [a, b] = ["a", "b"].map(|name| drawn.add_node(name));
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
            let [from, to] = [edge.source(), edge.target()].map(|node| positions[graph.to_index(node)]);
            builder.connect(from, to, "", AttributeList::default());
        }
        builder.build()
    }
}
