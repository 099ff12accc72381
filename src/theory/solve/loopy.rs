//! Generalised Grundy values, for graphs with cycles (Smith, 1966; Fraenkel and Yesha, 1986).
//!
//! With a cycle, the mex rule alone does not settle the values, and some positions are equal to no Nim heap at all. The
//! finite values are found in rounds, from 0 up. Round `m` gives the value `m` to a position if its options have every
//! value below `m` but not `m`, and each of its unlabelled options is *answered*: it has a move to the value `m`. A
//! position that is never labelled has an infinite value.
//!
//! A round takes time linear in the moves of the positions that can reach a cycle. All others keep their ordinary values.

use super::INFINITE;
use crate::base::store::Rows;
use crate::theory::graph::{GameGraph, Order};

/// The generalised value of each position.
#[derive(Debug)]
pub(super) struct LoopyValues {
    /// The finite values, with [`INFINITE`] for the rest.
    pub(super) values: Vec<u32>,
    /// The order in which the finite values were found. This is Fraenkel and Yesha's counter function: a winner who always
    /// picks the winning move with the least total of ranks cannot be led round a cycle for ever.
    pub(super) ranks: Vec<u32>,
}

/// What the rounds know of a position that has no value yet.
#[derive(Clone, Copy, Default)]
struct State {
    /// The options have every value below this one. The position can be labelled only in the round of this number.
    least_missing: u32,
    /// The last round in which an option got the round's value, plus one so that 0 means never.
    answered_in: u32,
    /// How many options have no value yet.
    unlabelled_options: u32,
    /// How many of the unlabelled options are not yet answered in this round.
    unanswered_options: u32,
}

impl LoopyValues {
    /// `values` holds the ordinary values, and [`INFINITE`] at every position that can reach a cycle.
    pub(super) fn new(graph: &GameGraph, order: &Order, mut values: Vec<u32>) -> Self {
        let mut ranks = vec![INFINITE; values.len()];
        for (rank, &position) in (0..).zip(&order.sorted) {
            ranks[position as usize] = rank;
        }
        let mut next_rank = order.sorted.len() as u32;

        // The candidates are the positions that may still get a finite value.
        let mut predecessors = graph.predecessors_among(|from| values[from.index()] == INFINITE);
        let mut candidates: Vec<u32> =
            (0..).zip(&values).filter(|&(_, &value)| value == INFINITE).map(|(p, _)| p).collect();
        let mut states = vec![State::default(); values.len()];
        for &from in candidates.iter().flat_map(|&position| predecessors.row(position)) {
            states[from as usize].unlabelled_options += 1;
        }
        let mut ordinary = order.sorted.clone();
        ordinary.sort_unstable_by_key(|&position| std::cmp::Reverse(values[position as usize]));

        let mut round = 0;
        let mut last_pruned = candidates.len();
        let mut answered = Vec::new();
        let mut ready = Vec::new();
        let mut waiting = waiting_on(&predecessors, &candidates, values.len());
        while !candidates.is_empty() {
            // Records that `labelled` has this round's value, which answers every unlabelled position that moves to it.
            let answer = |labelled: u32, states: &mut [State], values: &[u32], answered: &mut Vec<u32>| {
                for &from in predecessors.row(labelled) {
                    let state = &mut states[from as usize];
                    if state.answered_in != round + 1 && values[from as usize] == INFINITE {
                        state.answered_in = round + 1;
                        answered.push(from);
                    }
                }
            };
            while let Some(position) = ordinary.pop_if(|&mut position| values[position as usize] == round) {
                answer(position, &mut states, &values, &mut answered);
            }
            for &position in &candidates {
                let state = &mut states[position as usize];
                state.unanswered_options = state.unlabelled_options;
                if state.unanswered_options == 0 {
                    ready.push(position);
                }
            }
            // Labelling a position answers others, and answering a position may make others ready to be labelled.
            loop {
                if let Some(position) = ready.pop() {
                    if states[position as usize].answered_in != round + 1 {
                        values[position as usize] = round;
                        ranks[position as usize] = next_rank;
                        next_rank += 1;
                        for &from in waiting.row(position) {
                            states[from as usize].unlabelled_options -= 1;
                        }
                        answer(position, &mut states, &values, &mut answered);
                    }
                } else if let Some(position) = answered.pop() {
                    for &from in waiting.row(position) {
                        let state = &mut states[from as usize];
                        if state.least_missing == round {
                            state.unanswered_options -= 1;
                            if state.unanswered_options == 0 {
                                ready.push(from);
                            }
                        }
                    }
                } else {
                    break;
                }
            }
            round += 1;
            // A position that neither took this value nor has it among its options stays infinite.
            candidates.retain(|&position| states[position as usize].answered_in == round);
            for &position in &candidates {
                states[position as usize].least_missing = round;
            }
            // Once a quarter of the candidates are gone, their moves are dropped, so that later rounds are shorter.
            if candidates.len() * 4 < last_pruned * 3 {
                last_pruned = candidates.len();
                waiting = waiting_on(&waiting, &candidates, values.len());
                predecessors = keep_targets(&predecessors, |from| values[from as usize] == INFINITE);
            }
        }
        Self { values, ranks }
    }
}

/// For each position, the candidates that move to it.
fn waiting_on(predecessors: &Rows, candidates: &[u32], positions: usize) -> Rows {
    let mut is_candidate = vec![false; positions];
    for &position in candidates {
        is_candidate[position as usize] = true;
    }
    keep_targets(predecessors, |from| is_candidate[from as usize])
}

/// A copy of `rows` with only the targets that `keep` accepts.
fn keep_targets(rows: &Rows, keep: impl Fn(u32) -> bool) -> Rows {
    let mut kept = Rows { first: vec![0], targets: Vec::new(), labels: Vec::new() };
    for position in 0..rows.first.len() as u32 - 1 {
        kept.targets.extend(rows.row(position).iter().filter(|&&target| keep(target)));
        kept.first.push(kept.targets.len() as u32);
    }
    kept
}
