//! A graph that is the board of a game, as in Node Kayles or Geography, rather than the game itself.
//!
//! Its edges may have no direction, may be repeated and may form cycles.

use std::collections::BTreeMap;
use std::iter::repeat_n;
use std::sync::Arc;

use super::{GameGraph, Position};

/// An edge of a board, between two vertices by their numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Link {
    pub(crate) tail: u32,
    pub(crate) head: u32,
    pub(crate) is_directed: bool,
}

/// Vertices and edges to play a [`GraphGame`](crate::GraphGame) on. It is cheap to clone.
///
/// [`Source::read_board`](crate::Source::read_board) reads one from a file.
#[derive(Clone, Debug)]
pub struct BoardGraph {
    name: Arc<str>,
    /// Its positions are the vertices, with their names and labels.
    pub(crate) vertices: GameGraph,
    /// Equal edges stand together.
    pub(crate) links: Arc<[Link]>,
}

impl BoardGraph {
    /// The board whose vertices are the positions of `graph`, with a directed edge for each move. Reports call it `name`.
    pub fn directed(name: &str, graph: &GameGraph) -> Self {
        Self::of_readings(name, graph, graph)
    }

    /// Like [`Self::directed`], with one undirected edge wherever there is a move either way.
    pub fn undirected(name: &str, graph: &GameGraph) -> Self {
        let links = arcs(graph).into_keys().map(|(tail, head)| Link { tail, head, is_directed: false }).collect();
        Self { name: name.into(), vertices: graph.clone(), links }
    }

    /// The board of a file that has been read twice, with its repeated edges. In `written` each edge is one move, and in
    /// `followed` it is one for each way that it leads. So the difference between them is the undirected edges.
    pub(crate) fn of_readings(name: &str, written: &GameGraph, followed: &GameGraph) -> Self {
        let mut links = Vec::new();
        let written = arcs(written);
        for ((low, high), [up, down]) in arcs(followed) {
            let edges = written.get(&(low, high)).map_or(up + down, |[up, down]| up + down);
            let both = (up + down).saturating_sub(edges).min(if low == high { up / 2 } else { up.min(down) });
            let one_way = if low == high { [up - 2 * both, 0] } else { [up - both, down - both] };
            links.extend(repeat_n(Link { tail: low, head: high, is_directed: false }, both));
            links.extend(repeat_n(Link { tail: low, head: high, is_directed: true }, one_way[0]));
            links.extend(repeat_n(Link { tail: high, head: low, is_directed: true }, one_way[1]));
        }
        Self { name: name.into(), vertices: followed.clone(), links: links.into() }
    }

    /// What reports call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The number of vertices.
    pub fn vertex_count(&self) -> usize {
        self.vertices.position_count()
    }

    /// The number of edges, repeats included.
    pub fn edge_count(&self) -> usize {
        self.links.len()
    }

    /// A vertex as it is shown to a person.
    pub(crate) fn shown(&self, vertex: u32) -> String {
        self.vertices.shown(Position(vertex)).into_owned()
    }

    /// The name of a vertex as part of the name of a position: in quotes, unless it is one plain word.
    pub(crate) fn in_name(&self, vertex: u32) -> String {
        let name = self.vertices.name(Position(vertex));
        let is_plain = !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "_.".contains(c));
        if is_plain { name.to_owned() } else { format!("{name:?}") }
    }
}

/// For each pair of positions with a move between them, the number of moves from the lower to the higher, and back.
fn arcs(graph: &GameGraph) -> BTreeMap<(u32, u32), [usize; 2]> {
    let mut arcs = BTreeMap::<_, [usize; 2]>::new();
    for from in graph.positions() {
        for to in graph.options(from) {
            arcs.entry((from.0.min(to.0), from.0.max(to.0))).or_default()[usize::from(from > to)] += 1;
        }
    }
    arcs
}
