//! The games on a graph, on a board so small that a set of its vertices or edges is one word.
//!
//! This is the mex from its definition, with a table of the positions that are done. Setting up a [search](crate::Search)
//! takes far longer than that does on ten vertices, and a family has millions of such boards. But it prunes nothing, so
//! it gives up on a board that has many positions.

use foldhash::{HashMap, HashMapExt};

use super::GraphGame;
use crate::theory::graph::{BoardGraph, Link};
use crate::theory::rules::ones;
use crate::theory::value::Nimber;

/// The most vertices, and in Edge Geography the most edges. No play is longer, so no value is larger either.
const WIDEST: usize = 63;
/// A board with more positions than this is left to the search.
const MOST_POSITIONS: usize = 1 << 14;
/// The table starts with room for the positions of most boards of ten vertices.
const USUAL_POSITIONS: usize = 100;

/// A set of vertices, or in Edge Geography of edges, with a bit for each.
type Set = u64;

/// What is not used up yet, and the vertex of the token. In a game with no token, that is 0.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    free: Set,
    token: u32,
}

/// One board, and the values that have been found on it.
struct Solver<'a> {
    game: GraphGame,
    links: &'a [Link],
    /// For each vertex, the vertices that an edge leads to. In Edge Geography, it is those edges.
    exits: [Set; WIDEST],
    is_misere: bool,
    known: HashMap<State, u8>,
    most_positions: usize,
}

impl GraphGame {
    /// The normal or the misère value on `board`; `None` if that is not small, or has more positions than `cap`.
    pub(crate) fn value_if_small(self, board: &BoardGraph, token: u32, is_misere: bool, cap: usize) -> Option<Nimber> {
        let count = if self == Self::EdgeGeography { board.edge_count() } else { board.vertex_count() };
        if count.max(board.vertex_count()) > WIDEST {
            return None;
        }
        let mut solver = Solver {
            game: self,
            links: &board.links,
            exits: exits(self, &board.links),
            is_misere,
            known: HashMap::with_capacity(USUAL_POSITIONS),
            most_positions: cap.min(MOST_POSITIONS),
        };
        let all = (1 << count) - 1;
        let value = if self.has_token() { solver.with_token_on(token, all) } else { solver.of_vertices(all) };
        value.map(|value| Nimber::new(value.into()))
    }
}

fn exits(game: GraphGame, links: &[Link]) -> [Set; WIDEST] {
    let mut exits = [0; WIDEST];
    for (index, link) in (0..).zip(links) {
        let exit_to = |vertex: u32| 1 << if game == GraphGame::EdgeGeography { index } else { vertex };
        exits[link.tail as usize] |= exit_to(link.head);
        if !link.is_directed || !game.has_token() {
            exits[link.head as usize] |= exit_to(link.tail);
        }
    }
    exits
}

impl Solver<'_> {
    /// The value of a position, from the table or else from its options.
    fn value(&mut self, state: State) -> Option<u8> {
        if let Some(&value) = self.known.get(&state) {
            return Some(value);
        }
        let seen = self.values_of_options(state)?;
        let value = if seen == 0 && self.is_misere { 1 } else { seen.trailing_ones() as u8 };
        self.known.insert(state, value);
        (self.known.len() <= self.most_positions).then_some(value)
    }

    /// The set of the values that the moves from a position leave.
    fn values_of_options(&mut self, State { free, token }: State) -> Option<u64> {
        let mut seen = 0;
        match self.game {
            GraphGame::NodeKayles => {
                for vertex in ones(free) {
                    seen |= 1 << self.of_vertices(free & !(1 << vertex) & !self.exits[vertex as usize])?;
                }
            }
            GraphGame::ArcKayles => {
                for vertex in ones(free) {
                    // Each edge is taken from its lower end.
                    for other in ones(self.exits[vertex as usize] & free & (Set::MAX << vertex)) {
                        seen |= 1 << self.of_vertices(free & !(1 << vertex) & !(1 << other))?;
                    }
                }
            }
            GraphGame::Geography => {
                for vertex in ones(self.exits[token as usize] & free) {
                    seen |= 1 << self.with_token_on(vertex, free)?;
                }
            }
            GraphGame::EdgeGeography => {
                for edge in ones(self.exits[token as usize] & free) {
                    let Link { tail, head, .. } = self.links[edge as usize];
                    let other_end = if tail == token { head } else { tail };
                    seen |= 1 << self.with_token_on(other_end, free & !(1 << edge))?;
                }
            }
        }
        Some(seen)
    }

    /// The value of one of the Kayles games on these vertices. Under normal play it is the XOR of their components.
    fn of_vertices(&mut self, mut free: Set) -> Option<u8> {
        if self.is_misere {
            return self.value(State { free, token: 0 });
        }
        let mut total = 0;
        while free != 0 {
            let component = self.reached_from(free.trailing_zeros(), free);
            total ^= self.value(State { free: component, token: 0 })?;
            free &= !component;
        }
        Some(total)
    }

    /// The value of Geography with the token on this vertex. What it cannot reach is dropped, which merges many positions.
    fn with_token_on(&mut self, token: u32, free: Set) -> Option<u8> {
        let free = match self.game {
            GraphGame::EdgeGeography => self.edges_reached_from(token, free),
            _ => self.reached_from(token, free) & !(1 << token),
        };
        self.value(State { free, token })
    }

    /// `start`, and the `free` vertices that can be reached from it.
    fn reached_from(&self, start: u32, free: Set) -> Set {
        let mut reached = 1 << start;
        let mut pending: Set = reached;
        while pending != 0 {
            let new = self.exits[pending.trailing_zeros() as usize] & free & !reached;
            pending = (pending & (pending - 1)) | new;
            reached |= new;
        }
        reached
    }

    /// The `free` edges that a token on `start` could come to use.
    fn edges_reached_from(&self, start: u32, free: Set) -> Set {
        let mut reached = self.exits[start as usize] & free;
        let mut pending = reached;
        while pending != 0 {
            let Link { tail, head, .. } = self.links[pending.trailing_zeros() as usize];
            let new = (self.exits[tail as usize] | self.exits[head as usize]) & free & !reached;
            pending = (pending & (pending - 1)) | new;
            reached |= new;
        }
        reached
    }
}
