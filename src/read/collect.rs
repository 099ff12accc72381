//! What the readers of the plainer formats share.

use foldhash::HashMap;

use super::fault::Fault;
use super::options::Ways;
use crate::text::quoted;
use crate::{GameGraph, GraphBuilder, Note, Position, Result, Source};

/// Moves whose places in the file are wanted. Only an error needs them, so the file is read again to find them.
#[derive(Debug, Default)]
pub(super) struct Watch {
    pub(super) moves: Vec<(String, String)>,
    pub(super) offsets: Vec<Option<usize>>,
}

impl Watch {
    pub(super) fn is_active(&self) -> bool {
        !self.moves.is_empty()
    }

    pub(super) fn saw(&mut self, from: &str, to: &str, offset: usize) {
        for (wanted, found) in self.moves.iter().zip(&mut self.offsets) {
            if wanted.0 == from && wanted.1 == to {
                found.get_or_insert(offset);
            }
        }
    }
}

/// A node as a format with identifiers declares it.
#[derive(Default)]
pub(super) struct Node {
    pub(super) id: String,
    pub(super) label: Option<String>,
    pub(super) is_start: bool,
    pub(super) is_split: bool,
    pub(super) offset: usize,
}

pub(super) struct Edge {
    pub(super) tail: String,
    pub(super) head: String,
    pub(super) label: String,
    pub(super) is_directed: bool,
    pub(super) offset: usize,
}

/// A graph whose edges refer to its nodes by identifier.
#[derive(Default)]
pub(super) struct Listing {
    pub(super) nodes: Vec<Node>,
    pub(super) edges: Vec<Edge>,
    /// Whether the identifiers are a tool's own, so that labels make better names.
    pub(super) prefers_labels: bool,
    /// Whether an edge may bring in a node that is not declared.
    pub(super) allows_undeclared: bool,
}

impl Listing {
    pub(super) fn build(&self, source: &Source, watch: &mut Watch, notes: &mut Vec<Note>) -> Result<GameGraph> {
        let names = self.names(source, notes)?;
        let mut builder = GraphBuilder::new();
        let mut nodes = self.nodes.iter().peekable();
        let mut add_nodes = |builder: &mut GraphBuilder, before: usize| {
            while let Some(node) = nodes.next_if(|node| node.offset < before) {
                let name = &names[node.id.as_str()];
                builder.add_position(name);
                if node.is_split {
                    builder.set_split(name);
                }
            }
        };
        for edge in &self.edges {
            add_nodes(&mut builder, edge.offset);
            let at = edge.offset..edge.offset + 1;
            if !edge.is_directed && source.options().direction_is_open() {
                return Err(source.error(Fault::undirected(at, "this edge")));
            }
            let mut end = |id| match names.get(id) {
                Some(name) => Ok((builder.add_position(name), name.as_str())),
                None if self.allows_undeclared => Ok((builder.add_position(id), id)),
                None => Err(source.error(Fault::new(
                    at.clone(),
                    format!("no node has the identifier {}", quoted(id)),
                    "declare the node, or correct this edge",
                ))),
            };
            let (tail, head): ((Position, &str), _) = (end(&edge.tail)?, end(&edge.head)?);
            for (from, to) in
                source.options().ways(if edge.is_directed { Ways::FORWARD } else { Ways::BOTH }).moves(tail, head)
            {
                builder.connect(from.0, to.0, &edge.label);
                watch.saw(from.1, to.1, edge.offset);
            }
        }
        add_nodes(&mut builder, usize::MAX);
        let starts: Vec<_> =
            self.nodes.iter().filter(|node| node.is_start).map(|node| names[node.id.as_str()].as_str()).collect();
        if let Some(start) = only_start(&starts, |name| name.to_string(), notes) {
            builder.set_start(start);
        }
        builder.build()
    }

    /// The name for each identifier. Nodes that share a label stay apart.
    fn names(&self, source: &Source, notes: &mut Vec<Note>) -> Result<HashMap<&str, String>> {
        fn wanted(node: &Node, prefers_labels: bool) -> &str {
            node.label.as_deref().filter(|label| prefers_labels && !label.is_empty()).unwrap_or(&node.id)
        }
        let mut uses = HashMap::<String, usize>::default();
        self.nodes.iter().for_each(|node| *uses.entry(wanted(node, self.prefers_labels).to_owned()).or_default() += 1);
        let (mut names, mut is_noted) = (HashMap::<&str, String>::default(), false);
        for node in &self.nodes {
            let (mut name, at) = (wanted(node, self.prefers_labels).to_owned(), node.offset..node.offset + 1);
            if names.contains_key(node.id.as_str()) {
                return Err(source.error(Fault::new(
                    at,
                    format!("the identifier {} is declared twice", quoted(&node.id)),
                    "give each node its own",
                )));
            }
            if uses[&name] > 1 {
                if !std::mem::replace(&mut is_noted, true) {
                    let text = format!(
                        "several nodes are labelled {}, so their identifiers are added to their names",
                        quoted(&name)
                    );
                    notes.push(source.note(Fault::new(at, text, "")));
                }
                while uses.contains_key(&name) {
                    name = format!("{name} ({})", node.id);
                }
                uses.insert(name.clone(), 1);
            }
            names.insert(&node.id, name);
        }
        Ok(names)
    }
}

/// The one position that is marked as the start. If several are, none counts.
pub(super) fn only_start<T: Copy>(marked: &[T], name: impl Fn(T) -> String, notes: &mut Vec<Note>) -> Option<T> {
    if marked.len() > 1 {
        let names = crate::text::listed(marked.iter().map(|&start| quoted(&name(start))), 5);
        let text = format!("several positions are marked as the start, so no mark counts: {names}");
        notes.push(Note::warning(text).with_help("keep one mark, or name the start as GAME@POSITION"));
    }
    marked.first().copied().filter(|_| marked.len() == 1)
}
