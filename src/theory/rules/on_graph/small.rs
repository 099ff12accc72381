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
/// If there can be at most this many positions, each has a place of its own in the table. That is faster than hashing.
const MOST_PLACES: usize = 1 << 15;
/// Marks the place of a position whose value is not known.
const UNKNOWN: u8 = u8::MAX;

/// A set of vertices, or in Edge Geography of edges, with a bit for each.
type Set = u64;

/// What is not used up yet, and the vertex of the token. In a game with no token, that is 0.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    free: Set,
    token: u32,
}

impl State {
    fn place(self, bits: usize) -> usize {
        (self.token as usize) << bits | self.free as usize
    }
}

/// The values that are known.
enum Table {
    /// A place for each set and each vertex of the token. A set has so many bits.
    Direct(Vec<u8>, usize),
    Hashed(HashMap<State, u8>),
}

impl Table {
    fn new(bits: usize, token_places: usize) -> Self {
        match (token_places as u128) << bits {
            places if places <= MOST_PLACES as u128 => Self::Direct(vec![UNKNOWN; places as usize], bits),
            _ => Self::Hashed(HashMap::with_capacity(1 << 8)),
        }
    }

    #[inline(always)]
    fn get(&self, state: State) -> Option<u8> {
        match self {
            Self::Direct(values, bits) => Some(values[state.place(*bits)]).filter(|&value| value != UNKNOWN),
            Self::Hashed(values) => values.get(&state).copied(),
        }
    }

    fn insert(&mut self, state: State, value: u8) {
        match self {
            Self::Direct(values, bits) => values[state.place(*bits)] = value,
            Self::Hashed(values) => _ = values.insert(state, value),
        }
    }
}

/// One board, and the values that have been found on it.
struct Solver<'a> {
    game: GraphGame,
    links: &'a [Link],
    /// For each vertex, the vertices that an edge leads to. In Edge Geography, it is those edges.
    exits: [Set; WIDEST],
    is_misere: bool,
    known: Table,
    /// How many more positions may have their moves gone through.
    positions_left: usize,
}

impl GraphGame {
    /// The normal or the misère value on `board`; `None` if that is not small, or has more positions than `cap`.
    ///
    /// It takes a few milliseconds at most, and no other thread. `token` is the number of the token's vertex, if there is one.
    ///
    /// # Panics
    ///
    /// May panic if the board has no such vertex.
    pub fn value_if_small(self, board: &BoardGraph, token: u32, is_misere: bool, cap: usize) -> Option<Nimber> {
        let count = if self == Self::EdgeGeography { board.edge_count() } else { board.vertex_count() };
        if count.max(board.vertex_count()) > WIDEST {
            return None;
        }
        let mut solver = Solver {
            game: self,
            links: &board.links,
            exits: exits(self, &board.links),
            is_misere,
            known: Table::new(count, if self.has_token() { board.vertex_count() } else { 1 }),
            positions_left: cap.min(MOST_POSITIONS),
        };
        solver.value((1 << count) - 1, token).map(|value| Nimber::new(value.into()))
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
    /// The value of a position.
    #[inline(always)]
    fn value(&mut self, free: Set, token: u32) -> Option<u8> {
        let state = State { free, token };
        self.known.get(state).or_else(|| self.new_value(state))
    }

    /// The value of a position that is not in the table yet.
    fn new_value(&mut self, state: State) -> Option<u8> {
        let State { free, token } = state;
        let part = self.first_part(state);
        let value = if part == free {
            self.positions_left = self.positions_left.checked_sub(1)?;
            let seen = self.values_of_options(state)?;
            if seen == 0 && self.is_misere { 1 } else { seen.trailing_ones() as u8 }
        } else if self.game.has_token() {
            self.value(part, token)?
        } else {
            self.value(part, 0)? ^ self.value(free & !part, 0)?
        };
        self.known.insert(state, value);
        Some(value)
    }

    /// What can be played by itself. In Geography that is all that the token can reach, and the rest is of no account.
    /// In the Kayles games it is a component, but under misère play components do not add.
    fn first_part(&self, State { free, token }: State) -> Set {
        match self.game {
            GraphGame::Geography => self.reached_from(token, free) & !(1 << token),
            GraphGame::EdgeGeography => self.edges_reached_from(token, free),
            _ if self.is_misere || free == 0 => free,
            _ => self.reached_from(free.trailing_zeros(), free),
        }
    }

    /// The set of the values that the moves from a position leave.
    fn values_of_options(&mut self, State { free, token }: State) -> Option<u64> {
        let mut seen = 0;
        match self.game {
            GraphGame::NodeKayles => {
                for vertex in ones(free) {
                    seen |= 1 << self.value(free & !(1 << vertex) & !self.exits[vertex as usize], 0)?;
                }
            }
            GraphGame::ArcKayles => {
                for vertex in ones(free) {
                    // Each edge is taken from its lower end.
                    for other in ones(self.exits[vertex as usize] & free & (Set::MAX << vertex)) {
                        seen |= 1 << self.value(free & !(1 << vertex) & !(1 << other), 0)?;
                    }
                }
            }
            GraphGame::Geography => {
                for vertex in ones(self.exits[token as usize] & free) {
                    seen |= 1 << self.value(free & !(1 << vertex), vertex)?;
                }
            }
            GraphGame::EdgeGeography => {
                for edge in ones(self.exits[token as usize] & free) {
                    let Link { tail, head, .. } = self.links[edge as usize];
                    let other_end = if tail == token { head } else { tail };
                    seen |= 1 << self.value(free & !(1 << edge), other_end)?;
                }
            }
        }
        Some(seen)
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
