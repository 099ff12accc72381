//! Games from the syntax tree of the `dot-parser` crate, and a comparison of its reading with ours.

use std::collections::BTreeSet;

use ::dot_parser::ast::either::Either;
use ::dot_parser::ast::{EdgeStmt, Graph, Graphs, NodeID, Stmt, StmtList, Subgraph};

use super::dot;
use crate::text::{listed, printable};
use crate::{Error, Format, GameGraph, GraphBuilder, Position, Result, Source};

/// dot-parser takes time exponential in the nesting, about 900 bytes an edge, and stack for each link of a chain.
const DEEPEST: usize = 10;
const LARGEST: usize = 2 << 20;
const STACK: usize = 1 << 30;
const LONGEST_CHAIN: usize = 5_000;
const MOST_EDGES: usize = 1_000_000;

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

/// Returns the nodes that the statements mention.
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

/// The tree keeps a name's quotes.
fn add_node(builder: &mut GraphBuilder, node: &NodeID) -> Position {
    let inside = |open, close| node.id.strip_prefix(open)?.strip_suffix(close);
    builder.add_position(
        &inside('"', '"')
            .map_or_else(|| inside('<', '>').unwrap_or(&node.id).to_owned(), |name| name.replace("\\\"", "\"")),
    )
}

fn add_edges<A>(builder: &mut GraphBuilder, statement: &EdgeStmt<A>) -> Vec<Position> {
    let later = std::iter::successors(Some(&statement.next), |link| link.next.as_deref()).map(|link| &link.to);
    let add = |operand: &Either<NodeID, Subgraph<A>>| match operand {
        Either::Left(node) => BTreeSet::from([add_node(builder, node)]),
        Either::Right(subgraph) => add_statements(builder, &subgraph.stmts),
    };
    let groups: Vec<_> = std::iter::once(&statement.from).chain(later).map(add).collect();
    for pair in groups.windows(2) {
        pair[0].iter().for_each(|&tail| pair[1].iter().for_each(|&head| builder.connect(tail, head, "")));
    }
    groups.into_iter().flatten().collect()
}

/// Whether a pipeline built on `dot-parser` would see the graph that Graphviz sees.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ParserComparison {
    /// The nodes and edges are the same.
    Same,
    /// They are not, or `dot-parser` rejects the file; each line says how.
    Different(Vec<String>),
    /// The file was not given to `dot-parser`, for this reason.
    Skipped(String),
}

/// Reads a DOT file with both parsers, counting every node and edge as written.
pub fn compare_with_dot_parser(source: &Source) -> Result<ParserComparison> {
    if source.format() != Format::Dot {
        return Err(Error::input("dot-parser reads only DOT files")
            .with_help("convert the file with `grundy export`")
            .in_file(source.name()));
    }
    let mut ours = Vec::new();
    let mut graphs = dot::Graphs::new(source, 0, dot::Detail::Marks);
    while let Some(drawing) = graphs.next_drawing()? {
        ours.push(drawing);
    }
    let ((depth, chain), bytes) = (dot::nesting_and_longest_chain(source.text()), source.text().len());
    let edges: usize = ours.iter().map(|drawing| drawing.edges.len).sum();
    let limits = [
        (bytes, LARGEST, "bytes"),
        (depth, DEEPEST, "levels of nesting"),
        (chain, LONGEST_CHAIN, "links or attributes in one statement"),
        (edges, MOST_EDGES, "edges"),
    ];
    if let Some((found, limit, what)) = limits.into_iter().find(|(found, limit, _)| found > limit) {
        return Ok(ParserComparison::Skipped(format!(
            "the file has {found} {what}, and dot-parser is tried with at most {limit}"
        )));
    }
    let is_plain = source.storage().is_utf8() && source.storage().mark_len == 0;
    let Some(text) = str::from_utf8(source.text()).ok().filter(|_| is_plain) else {
        return Ok(ParserComparison::Different(vec![
            "dot-parser rejects the file: it reads only UTF-8 with no byte order mark".to_owned(),
        ]));
    };
    let parse = || match Graphs::try_from(text) {
        Ok(trees) => trees
            .graphs
            .iter()
            .map(GameGraph::from_dot_parser)
            .collect::<Result<Vec<_>>>()
            .map_err(|error| error.to_string()),
        Err(error) => Err(error.to_string()),
    };
    let theirs = std::thread::scope(|scope| {
        Ok::<_, Error>(std::thread::Builder::new().stack_size(STACK).spawn_scoped(scope, parse)?.join())
    })?;
    let differences = match theirs.unwrap_or_else(|_| Err("it panics".to_owned())) {
        Err(error) => vec![format!("dot-parser rejects the file:\n{error}")],
        Ok(theirs) if theirs.len() != ours.len() => {
            vec![format!("dot-parser sees {} graphs, not {}", theirs.len(), ours.len())]
        }
        Ok(theirs) => ours.iter().zip(&theirs).flat_map(|(ours, theirs)| differences(ours, theirs)).collect(),
    };
    Ok(if differences.is_empty() { ParserComparison::Same } else { ParserComparison::Different(differences) })
}

fn differences(ours: &dot::Drawing, theirs: &GameGraph) -> Vec<String> {
    let edge = |tail: &str, head: &str| format!("{tail} -> {head}");
    let name = |node| String::from_utf8_lossy(ours.names.get(node)).into_owned();
    let our_nodes: BTreeSet<_> = (0..ours.names.len() as u32).map(name).collect();
    let our_edges = ours.edges.iter().map(|(tail, head)| edge(&name(tail), &name(head))).collect();
    let their_nodes = theirs.positions().map(|node| theirs.name(node).to_owned()).collect();
    let their_edges = theirs
        .positions()
        .flat_map(|tail| theirs.options(tail).map(move |head| edge(theirs.name(tail), theirs.name(head))))
        .collect();
    let cases = [
        ("misses the nodes", &our_nodes, &their_nodes),
        ("adds the nodes", &their_nodes, &our_nodes),
        ("misses the edges", &our_edges, &their_edges),
        ("adds the edges", &their_edges, &our_edges),
    ];
    let describe = |(what, has, lacks): (&str, &BTreeSet<String>, &BTreeSet<String>)| {
        (!has.is_subset(lacks))
            .then(|| format!("dot-parser {what} {}", listed(has.difference(lacks).map(|item| printable(item)), 8)))
    };
    cases.into_iter().filter_map(describe).collect()
}
