//! Octal games (Guy and Smith, 1956), such as Kayles, which is 0.77.
//!
//! Digit `i` after the point says what a move that takes `i` counters may leave of the heap. It is the sum of 1 if it may
//! leave nothing, 2 if it may leave one heap, and 4 if it may leave two.
//!
//! Grundy's game, in which a heap is split into two of different sizes, differs from 4.0 only in that condition.

use super::heaps::{Extender, HeapRule, Take};
use super::sparse;

/// The moves of an octal game: one for each digit that is not 0, from the point onwards.
#[derive(Debug)]
pub(super) struct Octal(Vec<Take>);

impl Octal {
    /// Grundy's game.
    pub(super) fn unequal_split() -> Self {
        Self(vec![Take { must_be_unequal: true, ..Take::from_digit(0, 4) }])
    }

    /// The game with this code, unless it is malformed.
    pub(super) fn parse(code: &str) -> Option<Self> {
        let (whole, fraction) = code.split_once('.').or((code == "4").then_some((code, "")))?;
        let mut takes = match whole {
            "" | "0" if !fraction.is_empty() => Vec::new(),
            "4" => vec![Take::from_digit(0, 4)],
            _ => return None,
        };
        for (place, digit) in (1..).zip(fraction.chars()) {
            if digit != '0' {
                takes.push(Take::from_digit(place, digit.to_digit(8)? as u8));
            }
        }
        Some(Self(takes))
    }
}

impl HeapRule for Octal {
    fn takes(&self, heap: u64) -> Box<dyn Iterator<Item = Take> + '_> {
        Box::new(self.0.iter().copied().filter(move |take| take.count <= heap))
    }

    fn extender(&self) -> Extender<'_> {
        sparse::extender(&self.0)
    }

    /// Guy and Smith's theorem. It needs a start of at least 1: from 0 it would certify 0.4, 0.04 and 0.004 falsely.
    /// It does not hold of Grundy's game, and nobody knows whether that one's values ever become periodic.
    fn values_to_prove(&self, start: u64, length: u64) -> Option<u64> {
        let needed = 2 * start.max(1) + 2 * length + self.0.last().map_or(0, |take| take.count);
        self.0.first().is_none_or(|take| !take.must_be_unequal).then_some(needed)
    }

    fn splits(&self) -> bool {
        self.0.iter().any(|take| take.may_split)
    }
}
