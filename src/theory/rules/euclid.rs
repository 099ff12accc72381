//! Euclid, in Grossman's form: take a multiple of the smaller number from the larger, which must stay positive.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::Refusal;
use crate::base::text::{joined, numbers};
use crate::theory::graph::Ruleset;
use crate::theory::search::{SearchedGame, SearchedPosition};
use crate::theory::solve::SolveOptions;
use crate::theory::value::Nimber;

/// A position is the two numbers, and a move is what it takes.
struct Euclid;

/// The moves of a position. The largest multiple comes first, since a winning move is one of the two largest.
struct Moves {
    numbers: [u64; 2],
    multiples: RangeInclusive<u64>,
}

impl Iterator for Moves {
    type Item = (u64, [u64; 2]);

    fn next(&mut self) -> Option<Self::Item> {
        self.nth(0)
    }

    /// It takes one step, however many moves it skips.
    fn nth(&mut self, skipped: usize) -> Option<Self::Item> {
        let [a, b] = self.numbers;
        let taken = self.multiples.nth_back(skipped)? * a.min(b);
        Some((taken, if a > b { [a - taken, b] } else { [a, b - taken] }))
    }
}

/// How many times the smaller number can be taken from the larger.
fn most_multiples(&[a, b]: &[u64; 2]) -> u64 {
    (a.max(b) - 1) / a.min(b)
}

/// The move with index `i` leaves a ratio between `i` and `i + 1`, and so the value `i - 1` or `i`. Only the first can leave any.
fn candidates(value: Nimber) -> Vec<usize> {
    let indices = [0, value.get(), value.get().saturating_add(1)];
    let mut indices: Vec<_> = indices.into_iter().filter_map(|index| index.try_into().ok()).collect();
    indices.dedup();
    indices
}

fn move_taking(numbers: &[u64; 2], count: u64) -> Option<usize> {
    let smaller = numbers[0].min(numbers[1]);
    if count == 0 || !count.is_multiple_of(smaller) {
        return None;
    }
    most_multiples(numbers).checked_sub(count / smaller)?.try_into().ok()
}

impl Ruleset for Euclid {
    type Position = [u64; 2];
    type Move = u64;

    fn moves(&self, &numbers: &[u64; 2]) -> impl Iterator<Item = (u64, [u64; 2])> {
        Moves { numbers, multiples: 1..=most_multiples(&numbers) }
    }

    fn position_name(&self, numbers: &[u64; 2]) -> String {
        joined(numbers, ",")
    }

    fn move_name(&self, taken: &u64) -> Option<String> {
        Some(format!("take {taken}"))
    }

    /// The value is the floor of |b/a − a/b| (Nivasch, "The Sprague-Grundy function of the game Euclid", 2006).
    fn known_value(&self, numbers: &[u64; 2]) -> Option<Nimber> {
        let [a, b] = numbers.map(u128::from);
        Some(Nimber::new(((a * a).abs_diff(b * b) / (a * b)) as u64))
    }

    fn always_ends(&self) -> bool {
        true
    }
}

pub(super) fn searched(position: &str, options: &SolveOptions) -> Result<Arc<dyn SearchedPosition>, Refusal> {
    let numbers = numbers(position, &[',']).unwrap_or_default();
    let [a @ 1..=u64::MAX, b @ 1..=u64::MAX] = numbers[..] else { return Err(Refusal::Malformed) };
    let mut game = SearchedGame::new(Euclid, options);
    game.candidates = |_, value| Some(candidates(value));
    game.move_taking = move_taking;
    Ok(game.at([a, b]))
}
