//! Euclid, in Grossman's form: take a multiple of the smaller number from the larger, which must stay positive.

use std::sync::Arc;

use super::entry::{Entry, Kind, Refusal};
use crate::graph::Ruleset;
use crate::search::{Playing, Spot};
use crate::solve::SolveOptions;
use crate::text::{joined, numbers};
use crate::value::Nimber;

pub(super) const ENTRY: Entry = Entry {
    name: "euclid",
    form: "euclid@12,34, with two numbers above 0",
    parse: |parameters| parameters.is_none().then_some(Kind::Searched(start)),
};

/// A position is the two numbers, and a move is what it takes.
struct Euclid;

impl Ruleset for Euclid {
    type Position = [u64; 2];
    type Move = u64;

    /// The largest multiple comes first, since a winning move is one of the two largest.
    fn moves(&self, &[a, b]: &[u64; 2]) -> impl Iterator<Item = (u64, [u64; 2])> {
        let taken = (1..=(a.max(b) - 1) / a.min(b)).rev().map(move |times| times * a.min(b));
        taken.map(move |taken| (taken, if a > b { [a - taken, b] } else { [a, b - taken] }))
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
    Ok(Playing::new(Euclid, options).at(pair.ok_or(Refusal::Malformed)?))
}
