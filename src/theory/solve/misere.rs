//! Tameness and genus, which tell how a position behaves in misère sums (*Winning Ways*, chapter 13).
//!
//! Both depend only on a position's options, so one pass up the levels finds them. The graph must have no cycles or splits.

use foldhash::fast::RandomState;
use indexmap::IndexSet;

use crate::theory::graph::{GameGraph, Order, Position};
use crate::theory::value::{Genus, MexSet, Temper};

/// The temper of each position, in time linear in the moves.
///
/// A position is wild if its own pair of values is no Nim position's pair, or if any position below it is wild.
pub(super) fn tempers(graph: &GameGraph, order: &Order, normal: &[u32], misere: &[u32]) -> Vec<Temper> {
    let mut tempers = vec![Temper::Wild; graph.position_count()];
    for &position in &order.sorted {
        if graph.rows().row(position).iter().all(|&to| tempers[to as usize] != Temper::Wild) {
            let index = position as usize;
            tempers[index] = Temper::of(normal[index].into(), misere[index].into());
        }
    }
    tempers
}

/// The genus of each position. A game has few different genera, so each is stored once.
#[derive(Debug)]
pub(super) struct Genera {
    distinct: IndexSet<Genus, RandomState>,
    /// For each position, the index of its genus in `distinct`.
    numbers: Vec<u32>,
}

impl Genera {
    pub(super) fn new(graph: &GameGraph, order: &Order) -> Self {
        let mut genera = Self { distinct: IndexSet::default(), numbers: vec![0; graph.position_count()] };
        let mut set = MexSet::default();
        for &position in &order.sorted {
            let options: Vec<_> = graph.rows().row(position).iter().map(|&to| genera.get(to as usize)).collect();
            let genus = match graph.heap_size(Position(position)) {
                Some(size) => Genus::of_nim_heap(size),
                None => Genus::from_options(&options, &mut set),
            };
            genera.numbers[position as usize] = genera.distinct.insert_full(genus).0 as u32;
        }
        genera
    }

    pub(super) fn get(&self, position: usize) -> &Genus {
        &self.distinct[self.numbers[position] as usize]
    }
}
