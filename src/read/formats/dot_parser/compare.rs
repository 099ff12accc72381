//! Tells whether a pipeline built on `dot-parser` would see the graph that Graphviz sees.

use std::collections::BTreeSet;

use ::dot_parser::ast::either::Either;
use ::dot_parser::ast::{NodeID, Stmt, StmtList};

use super::{NOT_PLAIN, plain_text, too_much};
use crate::base::error::{Error, Result, Suggestion, remedy};
use crate::base::text::{listed, printable};
use crate::read::dot::second_parser::{convert_trees, excess};
use crate::read::dot::{Drawing, Graphs, ParseOptions};
use crate::read::{Format, Source};
use crate::theory::graph::GameGraph;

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
            .with_remedy(remedy!["convert the file with ", Suggestion::Export])
            .in_file(source.name()));
    }
    let input = source.input();
    let mut ours = Vec::new();
    let mut graphs = Graphs::new(input, 0, ParseOptions::WHOLE);
    while let Some(drawing) = graphs.next_drawing()? {
        ours.push(drawing);
    }
    if let Some(excess) = excess(input, ours.iter().map(|drawing| drawing.edges.len).sum())? {
        return Ok(ParserComparison::Skipped(too_much(&excess)));
    }
    let Some(text) = plain_text(input)? else { return Ok(ParserComparison::Different(vec![NOT_PLAIN.to_owned()])) };
    let contents = convert_trees(&text, |tree| {
        let mut contents = Contents::default();
        contents.add_statements(&tree.stmts);
        Ok(contents)
    })?;
    let differences = match contents {
        Err(error) => vec![format!("dot-parser rejects the file:\n{error}")],
        Ok(theirs) if theirs.len() != ours.len() => {
            vec![format!("dot-parser sees {} graphs, not {}", theirs.len(), ours.len())]
        }
        Ok(theirs) => {
            let compare = |(ours, theirs)| Contents::of_drawing(ours).differences(theirs);
            ours.iter().zip(&theirs).flat_map(compare).collect()
        }
    };
    Ok(if differences.is_empty() { ParserComparison::Same } else { ParserComparison::Different(differences) })
}

/// The nodes and the edges of a graph, by name.
#[derive(Default)]
pub(super) struct Contents {
    nodes: BTreeSet<String>,
    edges: BTreeSet<String>,
}

impl Contents {
    fn of_drawing(drawing: &Drawing) -> Self {
        let name = |node| String::from_utf8_lossy(drawing.names.get(node)).into_owned();
        Self {
            nodes: (0..drawing.names.len() as u32).map(name).collect(),
            edges: drawing.edges.iter().map(|(tail, head)| format!("{} -> {}", name(tail), name(head))).collect(),
        }
    }

    pub(super) fn of_graph(graph: &GameGraph) -> Self {
        let edges_from =
            |tail| graph.options(tail).map(move |head| format!("{} -> {}", graph.name(tail), graph.name(head)));
        Self {
            nodes: graph.positions().map(|node| graph.name(node).to_owned()).collect(),
            edges: graph.positions().flat_map(edges_from).collect(),
        }
    }

    /// Adds the nodes and edges of some statements of `dot-parser`'s tree, and returns the nodes that they mention.
    fn add_statements<A>(&mut self, statements: &StmtList<A>) -> BTreeSet<String> {
        let mut mentioned = BTreeSet::new();
        for statement in &statements.stmts {
            match statement {
                Stmt::NodeStmt(statement) => mentioned.extend([name_of(&statement.node)]),
                Stmt::Subgraph(subgraph) => mentioned.extend(self.add_statements(&subgraph.stmts)),
                Stmt::EdgeStmt(statement) => {
                    let links = std::iter::successors(Some(&statement.next), |link| link.next.as_deref());
                    let mut tails = BTreeSet::new();
                    for operand in std::iter::once(&statement.from).chain(links.map(|link| &link.to)) {
                        let heads = match operand {
                            Either::Left(node) => BTreeSet::from([name_of(node)]),
                            Either::Right(subgraph) => self.add_statements(&subgraph.stmts),
                        };
                        for tail in &tails {
                            self.edges.extend(heads.iter().map(|head| format!("{tail} -> {head}")));
                        }
                        mentioned.extend(heads.iter().cloned());
                        tails = heads;
                    }
                }
                Stmt::AttrStmt(_) | Stmt::IDEq(..) => {}
            }
        }
        self.nodes.extend(mentioned.iter().cloned());
        mentioned
    }

    /// A line for each way in which `theirs`, which `dot-parser` read, departs from this.
    pub(super) fn differences(&self, theirs: &Self) -> Vec<String> {
        let cases = [
            ("misses the nodes", &self.nodes, &theirs.nodes),
            ("adds the nodes", &theirs.nodes, &self.nodes),
            ("misses the edges", &self.edges, &theirs.edges),
            ("adds the edges", &theirs.edges, &self.edges),
        ];
        let describe = |(what, has, lacks): (&str, &BTreeSet<String>, &BTreeSet<String>)| {
            (!has.is_subset(lacks))
                .then(|| format!("dot-parser {what} {}", listed(has.difference(lacks).map(|item| printable(item)), 8)))
        };
        cases.into_iter().filter_map(describe).collect()
    }
}

/// The name of a node. The tree has it as it was written, with any quotes.
fn name_of(node: &NodeID) -> String {
    let inside = |open, close| node.id.strip_prefix(open)?.strip_suffix(close);
    inside('"', '"').map_or_else(|| inside('<', '>').unwrap_or(&node.id).to_owned(), |name| name.replace("\\\"", "\""))
}
