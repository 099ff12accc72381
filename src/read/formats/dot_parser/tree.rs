//! A game straight from a syntax tree that the caller got from `dot-parser`, with no attribute looked at.

use std::collections::BTreeSet;

use ::dot_parser::ast::either::Either;
use ::dot_parser::ast::{EdgeStmt, Graph, NodeID, Stmt, StmtList, Subgraph};

use crate::base::error::Result;
use crate::theory::graph::{GameGraph, GraphBuilder, Position};

impl GameGraph {
    /// The game in a syntax tree of the `dot-parser` crate. Every node and edge counts, as written.
    ///
    /// ```
    /// let tree = dot_parser::ast::Graph::try_from("digraph { a -> { b c } }").unwrap();
    /// assert_eq!(grundy::GameGraph::from_dot_parser(&tree)?.move_count(), 2);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn from_dot_parser<A>(tree: &Graph<A>) -> Result<Self> {
        let mut builder = GraphBuilder::new();
        add_statements(&mut builder, &tree.stmts);
        builder.build()
    }
}

/// Adds the nodes and edges of `statements`, and returns the nodes that they mention.
fn add_statements<A>(builder: &mut GraphBuilder, statements: &StmtList<A>) -> BTreeSet<Position> {
    let mut nodes = BTreeSet::new();
    for statement in &statements.stmts {
        match statement {
            Stmt::NodeStmt(statement) => nodes.extend([add_node(builder, &statement.node)]),
            Stmt::EdgeStmt(statement) => nodes.extend(add_edges(builder, statement)),
            Stmt::Subgraph(subgraph) => nodes.extend(add_statements(builder, &subgraph.stmts)),
            Stmt::AttrStmt(_) | Stmt::IDEq(..) => {}
        }
    }
    nodes
}

/// Adds a node. The tree has its name as it was written, with any quotes.
fn add_node(builder: &mut GraphBuilder, node: &NodeID) -> Position {
    let inside = |open, close| node.id.strip_prefix(open)?.strip_suffix(close);
    builder.add_position(
        &inside('"', '"')
            .map_or_else(|| inside('<', '>').unwrap_or(&node.id).to_owned(), |name| name.replace("\\\"", "\"")),
    )
}

/// Adds the edges of a statement, and returns the nodes that it mentions.
fn add_edges<A>(builder: &mut GraphBuilder, statement: &EdgeStmt<A>) -> Vec<Position> {
    let later = std::iter::successors(Some(&statement.next), |link| link.next.as_deref()).map(|link| &link.to);
    let add = |operand: &Either<NodeID, Subgraph<A>>| match operand {
        Either::Left(node) => BTreeSet::from([add_node(builder, node)]),
        Either::Right(subgraph) => add_statements(builder, &subgraph.stmts),
    };
    let groups: Vec<_> = std::iter::once(&statement.from).chain(later).map(add).collect();
    for pair in groups.windows(2) {
        pair[0]
            .iter()
            .for_each(|&tail| pair[1].iter().for_each(|&head| builder.connect(tail, head, "", Default::default())));
    }
    groups.into_iter().flatten().collect()
}
