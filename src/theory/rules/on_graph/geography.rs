//! Geography (Schaefer, 1978): a token follows an edge, but never to a vertex, or along an edge, that has been used.
//!
//! A position remembers only those used vertices or edges that the token could still run into. That merges most lines of
//! play, and on a board without cycles it leaves nothing but the token's place.

use std::sync::Arc;

use foldhash::HashSet;
use foldhash::fast::RandomState;
use petgraph::algo::{bridges, kosaraju_scc};
use petgraph::graph::{DiGraph, UnGraph};
use petgraph::visit::EdgeRef;

use super::corridors::{Corridors, Exit};
use crate::theory::graph::{BoardGraph, Link, Ruleset};
use crate::theory::search::{BoardView, GraphElement, SearchedGame, SearchedPosition};
use crate::theory::solve::SolveOptions;

/// The walk after a move starts with room for this many vertices, so that on a small board it seldom needs more.
const USUAL_WALK: usize = 28;

/// What a move uses up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Used {
    Vertices,
    Edges,
}

impl Used {
    /// What an exit needs to be free.
    fn needed(self, exit: Exit) -> u32 {
        if self == Self::Vertices { exit.to } else { exit.link }
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Tour {
    token: u32,
    /// The vertices or edges that are barred, in ascending order.
    barred: Vec<u32>,
}

struct Geography {
    board: BoardGraph,
    used: Used,
    /// The exits of each vertex, ordered by where they lead.
    exits: Vec<Vec<Exit>>,
    /// The region of each vertex. A token that has left a region can never come back to it.
    regions: Vec<u32>,
    corridors: Corridors,
}

/// The regions of a board: its strong components, once the undirected edges that are bridges are taken out.
fn regions(board: &BoardGraph, exits: &[Vec<Exit>]) -> Vec<u32> {
    let plain = UnGraph::<(), ()>::from_edges(board.links.iter().map(|link| (link.tail, link.head)));
    let ends = |a: u32, b: u32| (a.min(b), a.max(b));
    let mut cut: HashSet<_> =
        bridges(&plain).map(|edge| ends(edge.source().index() as u32, edge.target().index() as u32)).collect();
    // petgraph takes two edges between the same vertices for one.
    for repeats in board.links.chunk_by(|a, b| ends(a.tail, a.head) == ends(b.tail, b.head)) {
        if let [link, _, ..] = repeats {
            cut.remove(&ends(link.tail, link.head));
        }
    }
    let uncut = exits.iter().flatten().filter(|exit| !cut.contains(&ends(exit.from, exit.to)));
    let arcs = DiGraph::<(), ()>::from_edges(uncut.map(|exit| (exit.from, exit.to)));
    // A region is known by one of its vertices.
    let mut regions: Vec<u32> = (0..exits.len() as u32).collect();
    for members in kosaraju_scc(&arcs) {
        for vertex in &members {
            regions[vertex.index()] = members[0].index() as u32;
        }
    }
    regions
}

impl Geography {
    /// The exits that can be taken. Of several that make the same move, it is the first.
    fn open_exits(&self, tour: &Tour) -> impl Iterator<Item = Exit> {
        let is_alike = |a: &Exit, b: &Exit| match self.used {
            Used::Vertices => a.to == b.to,
            Used::Edges => self.board.links[a.link as usize] == self.board.links[b.link as usize],
        };
        let is_open = |exit: &Exit| tour.barred.binary_search(&self.used.needed(*exit)).is_err();
        self.exits[tour.token as usize].chunk_by(is_alike).filter_map(move |alike| alike.iter().copied().find(is_open))
    }

    /// The position after `exit`, without what the token can no longer run into.
    fn after(&self, tour: &Tour, exit: Exit) -> Tour {
        let mut barred = tour.barred.clone();
        let newly = if self.used == Used::Vertices { exit.from } else { exit.link };
        barred.insert(barred.partition_point(|&other| other < newly), newly);
        let mut is_met = vec![false; barred.len()];
        let mut unmet = barred.len();
        let mut pending = vec![exit.to];
        let mut seen = HashSet::with_capacity_and_hasher(USUAL_WALK, RandomState::default());
        seen.insert(exit.to);
        while unmet > 0
            && let Some(vertex) = pending.pop()
        {
            for &next in &self.exits[vertex as usize] {
                match barred.binary_search(&self.used.needed(next)) {
                    Ok(index) => unmet -= usize::from(!std::mem::replace(&mut is_met[index], true)),
                    Err(_) if self.regions[next.to as usize] == self.regions[vertex as usize] => {
                        let reached = self.corridors.follow(next, &barred);
                        if seen.insert(reached) {
                            pending.push(reached);
                        }
                    }
                    Err(_) => {}
                }
            }
        }
        let mut is_met = is_met.into_iter();
        barred.retain(|_| is_met.next() == Some(true));
        Tour { token: exit.to, barred }
    }

    fn arrow(&self, link: u32) -> &'static str {
        if self.board.links[link as usize].is_directed { "->" } else { "--" }
    }

    fn view(&self, tour: &Tour) -> BoardView {
        let element = |exit: Exit| match self.used {
            Used::Vertices => GraphElement::Vertex(exit.to),
            Used::Edges => GraphElement::Arc(exit.from, exit.to),
        };
        let moves = self.open_exits(tour).map(element).collect();
        BoardView { board: self.board.clone(), token: Some(tour.token), moves }
    }
}

impl Ruleset for Geography {
    type Position = Tour;
    type Move = Exit;

    fn moves(&self, tour: &Tour) -> impl Iterator<Item = (Exit, Tour)> {
        self.open_exits(tour).map(|exit| (exit, self.after(tour, exit)))
    }

    fn position_name(&self, Tour { token, barred }: &Tour) -> String {
        let name = |&barred: &u32| match self.used {
            Used::Vertices => self.board.in_name(barred),
            Used::Edges => {
                let link = self.board.links[barred as usize];
                [link.tail, link.head].map(|end| self.board.in_name(end)).join(self.arrow(barred))
            }
        };
        let token = self.board.in_name(*token);
        let barred = barred.iter().map(name).collect::<Vec<_>>();
        if barred.is_empty() { token } else { format!("{token} without {{{}}}", barred.join(",")) }
    }

    fn move_name(&self, exit: &Exit) -> Option<String> {
        let [from, to] = [exit.from, exit.to].map(|end| self.board.shown(end));
        Some(if self.used == Used::Vertices { to } else { format!("{from} {} {to}", self.arrow(exit.link)) })
    }

    fn position_size(&self, tour: &Tour) -> usize {
        1 + tour.barred.len() / 2
    }

    /// A token with few ways out is soon decided.
    fn difficulty(&self, tour: &Tour) -> u64 {
        self.open_exits(tour).count() as u64
    }

    fn always_ends(&self) -> bool {
        true
    }
}

/// The game on `board` with the token on this vertex.
pub(super) fn start(board: &BoardGraph, used: Used, token: u32, options: &SolveOptions) -> Arc<dyn SearchedPosition> {
    let mut exits = vec![Vec::new(); board.vertex_count()];
    // A loop leads to a vertex that has been used.
    let is_usable = |edge: &Link| edge.tail != edge.head || used == Used::Edges;
    for (link, edge) in (0..).zip(board.links.iter()).filter(|(_, edge)| is_usable(edge)) {
        exits[edge.tail as usize].push(Exit { from: edge.tail, to: edge.head, link });
        if !edge.is_directed && edge.tail != edge.head {
            exits[edge.head as usize].push(Exit { from: edge.head, to: edge.tail, link });
        }
    }
    for exits in &mut exits {
        exits.sort_by_key(|exit| exit.to);
    }
    let regions = regions(board, &exits);
    let corridors = Corridors::new(&exits, &regions, |exit| used.needed(exit));
    let rules = Geography { board: board.clone(), used, exits, regions, corridors };
    let mut game = SearchedGame::new(rules, options);
    game.view = |rules, tour| Some(rules.view(tour));
    game.at(Tour { token, barred: Vec::new() })
}
