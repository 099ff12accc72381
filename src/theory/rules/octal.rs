//! Octal games (Guy and Smith, 1956), such as Kayles, which is 0.77.
//!
//! Digit `i` after the point says what a move that takes `i` counters may leave of the heap. It is the sum of 1 if it may
//! leave nothing, 2 if it may leave one heap, and 4 if it may leave two.

use std::sync::Arc;

use super::entry::{Entry, Kind};
use super::heaps::{Extender, HeapRule, Take};
use super::sparse;

pub(super) const ENTRY: Entry = Entry {
    name: "octal",
    form: "octal:0.77@20, with 0 or 4 before the point and digits from 0 to 7 after it",
    parse: |parameters| Some(Kind::Heaps(rule(parameters?)?)),
};

/// The game with this code, unless it is malformed.
pub(super) fn rule(code: &str) -> Option<Arc<dyn HeapRule>> {
    Some(Arc::new(Octal::parse(code)?))
}

/// The moves of an octal game: one for each digit that is not 0, from the point onwards.
#[derive(Debug)]
struct Octal(Vec<Take>);

impl Octal {
    fn parse(code: &str) -> Option<Self> {
        let (whole, fraction) = code.split_once('.').or((code == "4").then_some((code, "")))?;
        let first = match whole {
            "" | "0" if !fraction.is_empty() => b'0',
            "4" => b'4',
            _ => return None,
        };
        let digits: Vec<u8> = std::iter::once(first)
            .chain(fraction.bytes())
            .map(|digit| digit.checked_sub(b'0').filter(|&digit| digit < 8))
            .collect::<Option<_>>()?;
        Some(Self(
            (0..)
                .zip(digits)
                .filter(|&(_, digit)| digit != 0)
                .map(|(place, digit)| Take::from_digit(place, digit))
                .collect(),
        ))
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
    fn values_to_prove(&self, start: u64, length: u64) -> Option<u64> {
        Some(2 * start.max(1) + 2 * length + self.0.last().map_or(0, |take| take.count))
    }

    fn splits(&self) -> bool {
        self.0.iter().any(|take| take.may_split)
    }
}
