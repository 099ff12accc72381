//! Node Kayles and Arc Kayles in the form in which they are searched: on small graphs whose vertices have no names.
//!
//! The vertices of a part are numbered afresh, in an order that depends as far as is cheap on its shape alone. So a shape
//! that arises in many places of the board is searched once. Two equal shapes that are numbered differently cost only time.

use std::sync::Arc;

use foldhash::HashMap;
use foldhash::fast::RandomState;
use indexmap::IndexSet;

use crate::theory::graph::{DEFAULT_MAX_POSITIONS, Ruleset};
use crate::theory::rules::octal::Octal;
use crate::theory::rules::sequence::HeapValues;
use crate::theory::value::Nimber;

/// Stands for a vertex that has no new number.
const GONE: u32 = u32::MAX;
/// How often each vertex's colour takes in those of its neighbours, before the vertices are ordered by colour.
const ROUNDS: usize = 4;

/// What a move takes away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::theory::rules) enum Removal {
    /// A vertex and its neighbours.
    Vertex,
    /// The two ends of an edge.
    Edge,
}

/// An undirected graph in one block: where each vertex's neighbours start, where the last one's end, and then all of them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(in crate::theory::rules) struct Shape(Vec<u32>);

impl Shape {
    /// The graph with `count` vertices and these edges, each taken once.
    pub(in crate::theory::rules) fn new(count: usize, edges: impl Iterator<Item = (u32, u32)>) -> Self {
        let mut arcs: Vec<_> = edges.flat_map(|(a, b)| [(a, b), (b, a)]).collect();
        arcs.sort_unstable();
        arcs.dedup();
        let starts = (0..=count as u32).map(|vertex| (count + 1 + arcs.partition_point(|arc| arc.0 < vertex)) as u32);
        Self(starts.chain(arcs.iter().map(|arc| arc.1)).collect())
    }

    pub(super) fn vertex_count(&self) -> usize {
        self.0[0] as usize - 1
    }

    /// The number of edges twice over, where a loop counts once.
    fn arc_count(&self) -> usize {
        self.0.len() - self.0[0] as usize
    }

    #[inline]
    pub(super) fn neighbours(&self, vertex: u32) -> &[u32] {
        &self.0[self.0[vertex as usize] as usize..self.0[vertex as usize + 1] as usize]
    }

    fn vertices(&self) -> std::ops::Range<u32> {
        0..self.vertex_count() as u32
    }

    /// The graph of the vertices in `kept`, in that order. `numbers` has the index there of each, and [`GONE`] for the others.
    fn among(&self, kept: &[u32], numbers: &[u32]) -> Self {
        let arcs: usize = kept.iter().map(|&old| self.neighbours(old).len()).sum();
        let mut block = Vec::with_capacity(kept.len() + 1 + arcs);
        block.resize(kept.len() + 1, kept.len() as u32 + 1);
        for (new, &old) in kept.iter().enumerate() {
            let renumbered = self.neighbours(old).iter().map(|&other| numbers[other as usize]);
            block.extend(renumbered.filter(|&other| other != GONE));
            block[new + 1] = block.len() as u32;
        }
        Self(block)
    }

    /// The graph without the `removed` vertices.
    pub(super) fn without(&self, removed: impl IntoIterator<Item = u32>) -> Self {
        let mut numbers = vec![0; self.vertex_count()];
        for vertex in removed {
            numbers[vertex as usize] = GONE;
        }
        let mut kept = Vec::with_capacity(numbers.len());
        for (old, number) in (0..).zip(&mut numbers).filter(|(_, number)| **number != GONE) {
            *number = kept.len() as u32;
            kept.push(old);
        }
        self.among(&kept, &numbers)
    }

    /// Appends all that is connected to `start` to `order`, breadth first, and gives each its number from 0.
    /// `arrange` orders the vertices that one vertex is the first to reach.
    fn walk(&self, start: u32, order: &mut Vec<u32>, numbers: &mut [u32], arrange: impl Fn(&mut [u32])) {
        let first = order.len();
        let mut next = order.len();
        numbers[start as usize] = 0;
        order.push(start);
        while let Some(&vertex) = order.get(next) {
            let known = order.len();
            order.extend(self.neighbours(vertex).iter().filter(|&&other| numbers[other as usize] == GONE));
            arrange(&mut order[known..]);
            for index in known..order.len() {
                numbers[order[index] as usize] = (index - first) as u32;
            }
            next += 1;
        }
    }

    /// A number for each vertex that depends only on the shape around it.
    fn colours(&self) -> Vec<u32> {
        let mixed = |number: u32| (number ^ number >> 15).wrapping_add(1).wrapping_mul(0x9E37_79B1);
        let mut colours: Vec<_> = self.vertices().map(|vertex| mixed(self.neighbours(vertex).len() as u32)).collect();
        let mut next = colours.clone();
        for _ in 0..ROUNDS {
            for (vertex, colour) in (0..).zip(&mut next) {
                let own = colours[vertex as usize].rotate_left(7);
                let around = self.neighbours(vertex).iter().map(|&other| colours[other as usize]);
                *colour = mixed(around.fold(own, u32::wrapping_add));
            }
            std::mem::swap(&mut colours, &mut next);
        }
        colours
    }

    fn is_path(&self) -> bool {
        self.arc_count() + 2 == 2 * self.vertex_count() && self.is_path_or_ring()
    }

    fn is_ring(&self) -> bool {
        self.arc_count() == 2 * self.vertex_count() && self.vertex_count() > 0 && self.is_path_or_ring()
    }

    fn is_path_or_ring(&self) -> bool {
        let is_link =
            |vertex| matches!(self.neighbours(vertex), beside if beside.len() <= 2 && !beside.contains(&vertex));
        let is_connected = || {
            let mut order = Vec::new();
            self.walk(0, &mut order, &mut vec![GONE; self.vertex_count()], |_| ());
            order.len() == self.vertex_count()
        };
        self.vertices().all(is_link) && is_connected()
    }

    /// Whether the move with these ends is the same as an earlier one, since one has the neighbours of the vertex before it.
    fn repeats_a_move(&self, (vertex, other): (u32, u32)) -> bool {
        let is_twin = |end: u32| end > 0 && self.neighbours(end) == self.neighbours(end - 1);
        is_twin(vertex) || (other > vertex + 1 && is_twin(other))
    }

    /// For each vertex, the first one that has the same neighbours.
    fn first_twins(&self) -> Vec<u32> {
        let mut first = HashMap::default();
        self.vertices().map(|vertex| *first.entry(self.neighbours(vertex)).or_insert(vertex)).collect()
    }

    /// The distinct shapes of its parts, and for each vertex the index of its part's shape and its own number there.
    /// A path is numbered from one end.
    fn distinct_parts(&self) -> (IndexSet<Self, RandomState>, Vec<(usize, u32)>) {
        let mut starts: Vec<_> = self.vertices().collect();
        starts.sort_by_key(|&vertex| self.neighbours(vertex).len());
        let mut numbers = vec![GONE; starts.len()];
        let mut places = vec![(0, 0); starts.len()];
        let mut parts = IndexSet::default();
        for start in starts {
            if numbers[start as usize] == GONE {
                let mut order = Vec::new();
                self.walk(start, &mut order, &mut numbers, |_| ());
                let (part, _) = parts.insert_full(self.among(&order, &numbers));
                for vertex in order {
                    places[vertex as usize] = (part, numbers[vertex as usize]);
                }
            }
        }
        (parts, places)
    }

    /// The ends of each move: a vertex, which is given twice, or the two ends of an edge.
    pub(super) fn moves(&self, removal: Removal) -> impl Iterator<Item = (u32, u32)> {
        self.vertices().flat_map(move |vertex| {
            let others = if removal == Removal::Edge { self.neighbours(vertex) } else { &[] };
            let own = (removal == Removal::Vertex).then_some(vertex);
            others.iter().copied().filter(move |&other| other >= vertex).chain(own).map(move |other| (vertex, other))
        })
    }

    /// The vertices that the move with these ends takes away.
    pub(super) fn removed_by(&self, removal: Removal, (vertex, other): (u32, u32)) -> impl Iterator<Item = u32> {
        let beside = if removal == Removal::Vertex { self.neighbours(vertex) } else { &[] };
        beside.iter().copied().chain([vertex, other])
    }
}

/// What tells which moves in a connected shape leave the same value.
enum Symmetry {
    /// A move leaves two paths, whose values are known.
    Path,
    /// All moves are alike.
    Ring,
    /// Moves are alike if their ends have the same [first twins](Shape::first_twins).
    Other(Vec<u32>),
}

impl Symmetry {
    fn of(part: &Shape) -> Self {
        if part.is_path() {
            Self::Path
        } else if part.is_ring() {
            Self::Ring
        } else {
            Self::Other(part.first_twins())
        }
    }
}

/// The rules of Node Kayles or Arc Kayles on any [`Shape`].
pub(in crate::theory::rules) struct Shapes {
    removal: Removal,
    /// The values of paths, by their number of vertices. On those, the games are Dawson's chess and Dawson's Kayles.
    paths: HeapValues,
}

impl Shapes {
    pub(in crate::theory::rules) fn new(removal: Removal) -> Self {
        let code = if removal == Removal::Vertex { "0.137" } else { "0.07" };
        let rule = Octal::parse(code).expect("the code is well formed");
        let paths = HeapValues::new(Arc::new(rule), u64::MAX, DEFAULT_MAX_POSITIONS).expect("it has a proved period");
        Self { removal, paths }
    }

    /// For each move, the index of the first one that is known to leave the same value.
    ///
    /// Writing down what a move leaves takes as long as the board is large, so that is done for only one of each class.
    pub(super) fn classes(&self, shape: &Shape) -> Vec<usize> {
        let (parts, places) = shape.distinct_parts();
        let symmetries: Vec<_> = parts.iter().map(Symmetry::of).collect();
        // A move in Node Kayles also takes one vertex on each side of its own.
        let reach = u32::from(self.removal == Removal::Vertex);
        let mut firsts = HashMap::default();
        let mut classes = Vec::new();
        for (vertex, other) in shape.moves(self.removal) {
            let (part, a) = places[vertex as usize];
            let (_, b) = places[other as usize];
            let effect = match &symmetries[part] {
                Symmetry::Path => {
                    let sides = [a.min(b), parts[part].vertex_count() as u32 - 1 - a.max(b)];
                    let [before, after] = sides.map(|side| self.paths.get(side.saturating_sub(reach).into()));
                    [(before ^ after).get(), 0]
                }
                Symmetry::Ring => [0, 0],
                Symmetry::Other(twins) => [a, b].map(|end| twins[end as usize].into()),
            };
            let first = *firsts.entry((part, effect, a == b)).or_insert(classes.len());
            classes.push(first);
        }
        classes
    }
}

impl Ruleset for Shapes {
    type Position = Shape;
    type Move = ();

    fn moves(&self, shape: &Shape) -> impl Iterator<Item = ((), Shape)> {
        let moves = shape.moves(self.removal).filter(|&ends| !shape.repeats_a_move(ends));
        moves.map(|ends| ((), shape.without(shape.removed_by(self.removal, ends))))
    }

    fn position_name(&self, shape: &Shape) -> String {
        format!("{shape:?}")
    }

    fn parts(&self, shape: &Shape) -> Option<Vec<Shape>> {
        let count = shape.vertex_count();
        let mut order = Vec::with_capacity(count);
        let mut numbers = vec![GONE; count];
        let mut parts = Vec::new();
        for start in shape.vertices() {
            if numbers[start as usize] == GONE {
                order.clear();
                shape.walk(start, &mut order, &mut numbers, |_| ());
                if order.len() == count {
                    return None;
                }
                parts.push(shape.among(&order, &numbers));
            }
        }
        Some(parts)
    }

    fn position_size(&self, shape: &Shape) -> usize {
        shape.0.len().div_ceil(2)
    }

    /// The vertices are numbered breadth first, from one of least degree, with colours to break the ties.
    fn canonical(&self, shape: Shape) -> Shape {
        let colours = shape.colours();
        let count = shape.vertex_count();
        let rank = |&vertex: &u32| (shape.neighbours(vertex).len(), colours[vertex as usize]);
        let Some(start) = shape.vertices().min_by_key(rank) else { return shape };
        let mut order = Vec::with_capacity(count);
        let mut numbers = vec![GONE; count];
        shape.walk(start, &mut order, &mut numbers, |new| new.sort_unstable_by_key(|&vertex| colours[vertex as usize]));
        if order.len() < count {
            return shape;
        }
        let Shape(mut block) = shape.among(&order, &numbers);
        for vertex in 0..count {
            let neighbours = block[vertex] as usize..block[vertex + 1] as usize;
            block[neighbours].sort_unstable();
        }
        Shape(block)
    }

    fn difficulty(&self, shape: &Shape) -> u64 {
        shape.0.len() as u64
    }

    fn known_value(&self, shape: &Shape) -> Option<Nimber> {
        let count = shape.vertex_count() as u64;
        if shape.is_path() {
            Some(self.paths.get(count))
        } else if shape.is_ring() {
            // Every move leaves the same path.
            let removed = if self.removal == Removal::Vertex { 3 } else { 2 };
            Some(Nimber::new(u64::from(self.paths.get(count - removed) == Nimber::ZERO)))
        } else {
            None
        }
    }

    fn always_ends(&self) -> bool {
        true
    }
}
