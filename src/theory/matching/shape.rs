//! Matches two graphs by their moves alone, with petgraph's search for an isomorphism (Cordella and others, 2004).
//!
//! That search can take exponential time. So positions are first told apart by their surroundings (Weisfeiler and Leman,
//! 1968), which leaves it little to try, and it gives up after a fixed number of steps.

use std::hash::BuildHasher;

use foldhash::HashSet;
use foldhash::fast::FixedState;
use petgraph::algo::subgraph_isomorphisms_iter;
use petgraph::graph::DiGraph;

use super::Matches;
use crate::theory::graph::{GameGraph, Position};

/// The most pairs of positions that one search tries.
const MOST_STEPS: usize = 5_000_000;
/// The most moves of which each is left out in turn.
const MOST_MOVES_TRIED: usize = 200;

/// A graph without its names.
#[derive(Clone)]
pub(super) struct Shape {
    /// For each position, a hash of its marks and its score.
    marks: Vec<u64>,
    moves: Vec<(u32, u32)>,
}

impl Shape {
    pub(super) fn of(graph: &GameGraph) -> Self {
        let marks = |at| FixedState::default().hash_one((graph.is_split(at), graph.ending(at), graph.end_score(at)));
        let mut moves: Vec<_> =
            graph.positions().flat_map(|from| graph.options(from).map(move |to| (from.0, to.0))).collect();
        // petgraph's search takes no repeated edge, which a split may have.
        moves.sort_unstable();
        moves.dedup();
        Self { marks: graph.positions().map(marks).collect(), moves }
    }

    pub(super) fn reversed(&self) -> Self {
        Self { marks: self.marks.clone(), moves: self.moves.iter().map(|&(from, to)| (to, from)).collect() }
    }

    /// For each position, the one of `other` that it is, if the two are the same graph.
    pub(super) fn matches_in(&self, other: &Self) -> Option<Matches> {
        if (self.marks.len(), self.moves.len()) != (other.marks.len(), other.moves.len()) {
            return None;
        }
        let [own, others] = [self, other].map(Self::coloured);
        let sorted_colours = |graph: &DiGraph<u64, ()>| {
            let mut colours: Vec<u64> = graph.node_weights().copied().collect();
            colours.sort_unstable();
            colours
        };
        if sorted_colours(&own) != sorted_colours(&others) {
            return None;
        }
        let mut steps = 0;
        let mut have_one_colour = |one: &u64, other: &u64| {
            steps += 1;
            steps <= MOST_STEPS && one == other
        };
        let indices = subgraph_isomorphisms_iter(&&own, &&others, &mut have_one_colour, &mut |(), ()| true)?.next()?;
        Some(indices.into_iter().map(|index| Some(Position(index as u32))).collect())
    }

    /// Like [`Self::matches_in`], if one of the two has a single move more than the other.
    pub(super) fn matches_but_for_one_move(&self, other: &Self) -> Option<Matches> {
        let most = self.moves.len().max(other.moves.len());
        if self.moves.len().abs_diff(other.moves.len()) != 1 || most > MOST_MOVES_TRIED {
            return None;
        }
        (0..most).find_map(|index| {
            if self.moves.len() == most {
                self.without(index).matches_in(other)
            } else {
                self.matches_in(&other.without(index))
            }
        })
    }

    fn without(&self, index: usize) -> Self {
        let mut shape = self.clone();
        shape.moves.remove(index);
        shape
    }

    /// The graph with a colour for each position, which any position that it could be has too.
    fn coloured(&self) -> DiGraph<u64, ()> {
        let hasher = FixedState::default();
        let mut colours = self.marks.clone();
        let mut count = 0;
        loop {
            // A sum does not depend on the order of the neighbours.
            let mut around = vec![[0u64; 2]; colours.len()];
            for &(from, to) in &self.moves {
                for (side, (own, other)) in [(from, to), (to, from)].into_iter().enumerate() {
                    let sum = &mut around[own as usize][side];
                    *sum = sum.wrapping_add(hasher.hash_one(colours[other as usize]));
                }
            }
            colours = colours.iter().zip(around).map(|surroundings| hasher.hash_one(surroundings)).collect();
            let distinct = colours.iter().collect::<HashSet<_>>().len();
            if std::mem::replace(&mut count, distinct) >= distinct {
                break;
            }
        }
        let mut graph = DiGraph::new();
        for colour in colours {
            graph.add_node(colour);
        }
        graph.extend_with_edges(&self.moves);
        graph
    }
}
