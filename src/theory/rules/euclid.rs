//! Euclid, in Grossman's form: take a multiple of the smaller number from the larger, which must stay positive.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::entry::{Entry, Kind, Refusal};
use crate::base::text::{joined, numbers};
use crate::theory::graph::Ruleset;
use crate::theory::search::{Formulas, Playing, Spot};
use crate::theory::solve::SolveOptions;
use crate::theory::value::Nimber;

pub(super) const ENTRY: Entry = Entry {
    name: "euclid",
    form: "euclid@12,34, with two numbers above 0",
    parse: |parameters| parameters.is_none().then_some(Kind::Searched(start)),
};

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
fn candidates(_: &[u64; 2], value: Nimber) -> Vec<usize> {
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

fn start(position: &str, options: &SolveOptions) -> Result<Arc<dyn Spot>, Refusal> {
    let pair =
        numbers(position, &[',']).and_then(|pair| pair.try_into().ok()).filter(|pair: &[u64; 2]| !pair.contains(&0));
    let formulas = Formulas { candidates, move_taking };
    Ok(Playing::new(Euclid, options).with_formulas(formulas).at(pair.ok_or(Refusal::Malformed)?))
}
