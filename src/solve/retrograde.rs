//! Remoteness: how long a game lasts when the winner hurries and the loser delays (Smith, 1966).
//!
//! It is found backwards from the end of the game, in time linear in the moves. Whether it is even or odd tells who wins, and
//! a position that never gets one is a draw, so this also gives the outcomes of a game with cycles.

use crate::graph::{GameGraph, Order};
use crate::value::Outcome;

/// Stands for the remoteness of a drawn position.
const DRAW: u32 = u32::MAX;

/// The length of best play from each position. Its parity tells the winner.
#[derive(Debug)]
pub(super) struct Remoteness {
    lengths: Vec<u32>,
    /// The parity of a P-position's length: even in normal play, odd in misère play.
    losing_parity: u32,
}

impl Remoteness {
    pub(super) fn new(graph: &GameGraph, order: &Order, misere: bool) -> Self {
        let mut table = Self { lengths: vec![DRAW; graph.position_count()], losing_parity: misere.into() };
        if order.has_cycle() {
            table.search_backwards(graph);
        } else {
            table.pass_in_order(graph, order);
        }
        table
    }

    /// Without cycles, one pass in order sees every position after all of its options.
    fn pass_in_order(&mut self, graph: &GameGraph, order: &Order) {
        for &position in &order.sorted {
            let lengths = graph.rows().row(position).iter().map(|&to| self.lengths[to as usize]);
            let fastest_win = lengths.clone().filter(|length| length % 2 == self.losing_parity).min();
            self.lengths[position as usize] = fastest_win.or_else(|| lengths.max()).map_or(0, |length| length + 1);
        }
    }

    /// With cycles, positions are settled by a breadth-first search from the ends, along the moves in reverse.
    ///
    /// The search meets short games first. So a win is settled by its nearest losing option, and a loss by the last of its
    /// options to be settled, which is the farthest.
    fn search_backwards(&mut self, graph: &GameGraph) {
        let predecessors = graph.predecessors();
        let mut open_options: Vec<u32> = graph.positions().map(|p| graph.options(p).len() as u32).collect();
        let mut settled: Vec<u32> = (0..).zip(&open_options).filter(|&(_, &open)| open == 0).map(|(p, _)| p).collect();
        settled.iter().for_each(|&position| self.lengths[position as usize] = 0);
        let mut next = 0;
        while let Some(&position) = settled.get(next) {
            let length = self.lengths[position as usize];
            for &from in predecessors.row(position) {
                let from_index = from as usize;
                open_options[from_index] -= 1;
                if self.lengths[from_index] == DRAW
                    && (length % 2 == self.losing_parity || open_options[from_index] == 0)
                {
                    self.lengths[from_index] = length + 1;
                    settled.push(from);
                }
            }
            next += 1;
        }
    }

    pub(super) fn get(&self, position: usize) -> Option<u32> {
        Some(self.lengths[position]).filter(|&length| length != DRAW)
    }

    pub(super) fn outcome(&self, position: usize) -> Outcome {
        self.get(position).map_or(Outcome::Draw, |length| Outcome::lost_if(length % 2 == self.losing_parity))
    }
}
