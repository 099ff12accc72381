//! A graph that is the board of a game, as in Node Kayles or Geography, rather than the game itself.
//!
//! Its edges may have no direction, may be repeated and may form cycles.

use std::collections::BTreeMap;
use std::iter::repeat_n;
use std::sync::{Arc, OnceLock};

use super::{GameGraph, GraphBuilder, Position};
use crate::base::error::{Error, Result};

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
    vertices: Vertices,
    /// The edges between two vertices stand together, and among those the equal ones do.
    pub(crate) links: Arc<[Link]>,
}

/// What the vertices of a board are called.
#[derive(Clone, Debug)]
enum Vertices {
    /// They are the positions of this graph, with their names and labels.
    Named(GameGraph),
    /// There are so many, and each is named by its number. Most such boards never need those names as a graph.
    Numbered(usize, OnceLock<GameGraph>),
}

impl BoardGraph {
    /// The board with these `edges` between vertices that are named by their numbers, from 0. Reports call it `name`.
    ///
    /// # Panics
    ///
    /// Panics if an edge ends at a vertex that the board does not have.
    pub fn numbered(
        name: &str,
        vertex_count: usize,
        edges: impl IntoIterator<Item = (u32, u32)>,
        is_directed: bool,
    ) -> Self {
        let link = |(a, b): (u32, u32)| {
            assert!((a.max(b) as usize) < vertex_count, "an edge ends outside the board");
            let (tail, head) = if is_directed { (a, b) } else { (a.min(b), a.max(b)) };
            Link { tail, head, is_directed }
        };
        let mut links: Vec<_> = edges.into_iter().map(link).collect();
        links.sort_unstable_by_key(|link| (link.tail.max(link.head), link.tail.min(link.head), link.tail));
        Self { name: name.into(), vertices: Vertices::Numbered(vertex_count, OnceLock::new()), links: links.into() }
    }

    /// The board whose vertices are the positions of `graph`, with a directed edge for each move. Reports call it `name`.
    pub fn directed(name: &str, graph: &GameGraph) -> Self {
        Self::of_readings(name, graph, graph)
    }

    /// Like [`Self::directed`], with one undirected edge wherever there is a move either way.
    pub fn undirected(name: &str, graph: &GameGraph) -> Self {
        let links = arcs(graph).into_keys().map(|(tail, head)| Link { tail, head, is_directed: false }).collect();
        Self { name: name.into(), vertices: Vertices::Named(graph.clone()), links }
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
        Self { name: name.into(), vertices: Vertices::Named(followed.clone()), links: links.into() }
    }

    /// The same board with other `names` for its vertices, in order. Fails unless each has one of its own.
    pub fn with_vertex_names(&self, names: &[impl AsRef<str>]) -> Result<Self> {
        if names.len() != self.vertex_count() {
            let text = format!("the board has {} vertices, but there are {} names", self.vertex_count(), names.len());
            return Err(Error::input(text).with_help("give each vertex one name"));
        }
        let mut builder = GraphBuilder::new();
        for name in names {
            builder.add_distinct(name.as_ref())?;
        }
        Ok(Self { vertices: Vertices::Named(with_links(builder, &self.links)), ..self.clone() })
    }

    /// What reports call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The number of vertices.
    pub fn vertex_count(&self) -> usize {
        match &self.vertices {
            Vertices::Named(graph) => graph.position_count(),
            Vertices::Numbered(count, _) => *count,
        }
    }

    /// The number of edges, repeats included.
    pub fn edge_count(&self) -> usize {
        self.links.len()
    }

    /// The graph whose positions are the vertices, and which has a move for each way that an edge leads.
    pub(crate) fn vertices(&self) -> &GameGraph {
        match &self.vertices {
            Vertices::Named(graph) => graph,
            Vertices::Numbered(count, graph) => graph.get_or_init(|| numbered_graph(*count, &self.links)),
        }
    }

    /// The vertex with this name or label.
    pub(crate) fn find(&self, text: &str) -> Result<u32> {
        if let Vertices::Numbered(count, _) = self.vertices
            && let Ok(vertex) = text.parse::<u32>()
            && (vertex as usize) < count
        {
            return Ok(vertex);
        }
        Ok(self.vertices().find_by_name_or_label(text)?.0)
    }

    /// A vertex as it is shown to a person.
    pub(crate) fn shown(&self, vertex: u32) -> String {
        self.vertices().shown(Position(vertex)).into_owned()
    }

    /// The name of a vertex as part of the name of a position: in quotes, unless it is one plain word.
    pub(crate) fn in_name(&self, vertex: u32) -> String {
        let Vertices::Named(graph) = &self.vertices else { return vertex.to_string() };
        let name = graph.name(Position(vertex));
        let is_plain = !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "_.".contains(c));
        if is_plain { name.to_owned() } else { format!("{name:?}") }
    }
}

fn numbered_graph(count: usize, links: &[Link]) -> GameGraph {
    let mut builder = GraphBuilder::new();
    for vertex in 0..count {
        builder.add_position(&vertex.to_string());
    }
    with_links(builder, links)
}

/// The graph of the vertices in `builder`, with a move for each way that one of the `links` leads.
fn with_links(mut builder: GraphBuilder, links: &[Link]) -> GameGraph {
    for link in links {
        builder.add_move_between(Position(link.tail), Position(link.head), "");
        if !link.is_directed {
            builder.add_move_between(Position(link.head), Position(link.tail), "");
        }
    }
    builder.build().expect("a board is within the size of a graph")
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
