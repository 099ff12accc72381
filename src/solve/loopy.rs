//! Generalised Grundy values, for graphs with cycles (Smith 1966; Fraenkel and Yesha 1986).
//!
//! Round `m` gives the value `m` to each position whose options have all the values below `m` but not `m`, and
//! whose unlabelled options can each be answered by a move to value `m`. A round is linear in the moves of the
//! positions that can reach a cycle; all others keep their ordinary values.

use super::INFINITE;
use crate::graph::{GameGraph, Order};
use crate::store::Rows;

#[derive(Debug)]
pub(super) struct LoopyValues {
    pub(super) values: Vec<u32>,
    /// When each finite value was found. A winner who keeps the total of these least cannot be led in circles.
    pub(super) ranks: Vec<u32>,
}

#[derive(Clone, Copy, Default)]
struct State {
    /// The number of rounds, from the first, in each of which an option got the round's value.
    streak: u32,
    /// One more than the last round in which an option got the round's value.
    answered_in: u32,
    unlabelled_options: u32,
    /// The unlabelled options that have no answer yet in this round.
    unanswered_options: u32,
}

impl LoopyValues {
    /// `values` holds the ordinary values, and [`INFINITE`] at every position that can reach a cycle.
    pub(super) fn new(graph: &GameGraph, order: &Order, mut values: Vec<u32>) -> Self {
        let mut ranks = vec![INFINITE; values.len()];
        (0..).zip(&order.sorted).for_each(|(rank, &position)| ranks[position as usize] = rank);
        let mut next_rank = order.sorted.len() as u32;

        let mut predecessors = graph.predecessors_among(|from| values[from.index()] == INFINITE);
        let mut candidates: Vec<u32> =
            (0..).zip(&values).filter(|&(_, &value)| value == INFINITE).map(|(p, _)| p).collect();
        let mut states = vec![State::default(); values.len()];
        for &from in candidates.iter().flat_map(|&position| predecessors.row(position)) {
            states[from as usize].unlabelled_options += 1;
        }
        let mut ordinary = order.sorted.clone();
        ordinary.sort_unstable_by_key(|&position| std::cmp::Reverse(values[position as usize]));

        let (mut round, mut last_pruned) = (0, candidates.len());
        let (mut answered, mut ready) = (Vec::new(), Vec::new());
        let mut waiting = waiting_on(&predecessors, &candidates, values.len());
        while !candidates.is_empty() {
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
            loop {
                if let Some(position) = ready.pop() {
                    if states[position as usize].answered_in != round + 1 {
                        (values[position as usize], ranks[position as usize]) = (round, next_rank);
                        next_rank += 1;
                        waiting.row(position).iter().for_each(|&from| states[from as usize].unlabelled_options -= 1);
                        answer(position, &mut states, &values, &mut answered);
                    }
                } else if let Some(position) = answered.pop() {
                    for &from in waiting.row(position) {
                        let state = &mut states[from as usize];
                        if state.streak == round {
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
            candidates.iter().for_each(|&position| states[position as usize].streak = round);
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
    candidates.iter().for_each(|&position| is_candidate[position as usize] = true);
    keep_targets(predecessors, |from| is_candidate[from as usize])
}

fn keep_targets(rows: &Rows, keep: impl Fn(u32) -> bool) -> Rows {
    let mut kept = Rows { first: vec![0], targets: Vec::new(), labels: Vec::new() };
    for position in 0..rows.first.len() as u32 - 1 {
        kept.targets.extend(rows.row(position).iter().filter(|&&target| keep(target)));
        kept.first.push(kept.targets.len() as u32);
    }
    kept
}
