//! Outcomes and remoteness: how long a game lasts when the winner hurries and the loser delays (Smith, 1966).
//!
//! Both are found backwards from the ends of the game, in time linear in the moves. A position is won if some option is
//! lost, lost if every option is won, and otherwise drawn. That needs no Grundy values, so it also decides games with
//! cycles and games with marked results. After a move that keeps the turn, an option counts as it stands: a position is
//! won if the same player moves again and wins.

use super::ends;
use crate::theory::graph::{GameGraph, Order, Position};
use crate::theory::value::Outcome;

/// What the move from `from` to `to` is worth to the player who makes it, given the `outcome` of `to`.
#[inline]
pub(super) fn for_mover(graph: &GameGraph, from: Position, to: Position, outcome: Outcome) -> Outcome {
    if graph.keeps_turn(from, to) { outcome } else { outcome.opposite() }
}

/// The outcome of each position, and the length of best play from those that are not drawn.
#[derive(Debug)]
pub(super) struct Remoteness {
    outcomes: Vec<Outcome>,
    lengths: Vec<u32>,
}

impl Remoteness {
    /// `values` are the normal-play values. They give the outcome of a split, whose length is then meaningless.
    pub(super) fn new(graph: &GameGraph, order: &Order, values: &[u32], misere: bool) -> Self {
        let mut table = Self { outcomes: vec![Outcome::Draw; values.len()], lengths: vec![0; values.len()] };
        if order.has_cycle() {
            table.search_backwards(graph, misere);
            return table;
        }
        for position in order.sorted.iter().copied().map(Position) {
            let index = position.index();
            (table.outcomes[index], table.lengths[index]) = match graph.options(position).len() {
                _ if graph.is_split(position) => (Outcome::lost_if(values[index] == 0), 0),
                0 => ends::outcome(graph.ending(position), misere),
                _ => table.by_options(graph, position),
            };
        }
        table
    }

    /// The entry of a position that has moves, once all its options have theirs.
    fn by_options(&self, graph: &GameGraph, position: Position) -> (Outcome, u32) {
        let mut fastest_win = u32::MAX;
        let mut longest_defence = 0;
        let mut can_draw = false;
        for to in graph.options(position) {
            match for_mover(graph, position, to, self.outcomes[to.index()]) {
                Outcome::N => fastest_win = fastest_win.min(self.lengths[to.index()]),
                Outcome::P => longest_defence = longest_defence.max(self.lengths[to.index()]),
                Outcome::Draw => can_draw = true,
            }
        }
        match fastest_win {
            u32::MAX if can_draw => (Outcome::Draw, 0),
            u32::MAX => (Outcome::P, longest_defence + 1),
            _ => (Outcome::N, fastest_win + 1),
        }
    }

    /// With cycles, positions are settled by a breadth-first search from the ends, along the moves in reverse.
    ///
    /// The search meets short games first. So a win is settled by its nearest losing option, and a loss by the last of
    /// its options to be settled, which is the farthest. Whatever is never settled stays a draw.
    fn search_backwards(&mut self, graph: &GameGraph, misere: bool) {
        let predecessors = graph.predecessors();
        let mut open_options: Vec<u32> = graph.positions().map(|p| graph.options(p).len() as u32).collect();
        // The settled positions, by length. A marked heap lasts up to two moves, so it joins the search late.
        let mut waiting: [Vec<u32>; 3] = Default::default();
        for end in graph.positions().filter(|end| open_options[end.index()] == 0) {
            let (outcome, length) = ends::outcome(graph.ending(end), misere);
            self.outcomes[end.index()] = outcome;
            self.lengths[end.index()] = length;
            waiting[length as usize].extend((outcome != Outcome::Draw).then_some(end.0));
        }
        while waiting.iter().any(|positions| !positions.is_empty()) {
            let [current, next, _] = &mut waiting;
            for position in current.drain(..) {
                let outcome = self.outcomes[position as usize];
                let length = self.lengths[position as usize];
                for &from in predecessors.row(position) {
                    let index = from as usize;
                    open_options[index] -= 1;
                    let outcome = for_mover(graph, Position(from), Position(position), outcome);
                    if self.outcomes[index] == Outcome::Draw && (outcome == Outcome::N || open_options[index] == 0) {
                        self.outcomes[index] = outcome;
                        self.lengths[index] = length + 1;
                        next.push(from);
                    }
                }
            }
            waiting.rotate_left(1);
        }
    }

    pub(super) fn get(&self, position: usize) -> Option<u32> {
        (self.outcomes[position] != Outcome::Draw).then(|| self.lengths[position])
    }

    #[inline]
    pub(super) fn outcome(&self, position: usize) -> Outcome {
        self.outcomes[position]
    }
}
