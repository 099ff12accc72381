//! The genus of a position, which summarises its misère play (*Winning Ways*, chapter 13).
//!
//! A genus has infinitely many exponents, but from some point on they alternate between two numbers. So only those up to
//! that point are stored.

use std::fmt;

use super::{MexSet, Nimber};

/// A normal-play value together with the misère values of the game plus 0, 1, 2, ... Nim heaps of 2.
///
/// Displayed as `0^120` or `4^146`, with commas between the exponents if one exceeds 9.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Genus {
    base: u32,
    /// There are at least two exponents, and the last two alternate for ever.
    exponents: Vec<u32>,
}

impl Genus {
    /// The normal-play value.
    pub fn base(&self) -> Nimber {
        self.base.into()
    }

    /// The misère value of the game plus `twos` Nim heaps of 2.
    pub fn exponent(&self, twos: usize) -> Nimber {
        self.raw_exponent(twos).into()
    }

    fn raw_exponent(&self, twos: usize) -> u32 {
        let cycle = self.exponents.len() - 2;
        self.exponents[if twos < cycle { twos } else { cycle + (twos - cycle) % 2 }]
    }

    /// The genus of a Nim heap.
    pub(crate) fn of_nim_heap(size: u32) -> Self {
        let exponents = match size {
            0 => vec![1, 2, 0],
            1 => vec![0, 3, 1],
            _ => vec![size, size ^ 2],
        };
        Self { base: size, exponents }
    }

    /// The genus of a position whose options have the given genera.
    ///
    /// Each exponent is the mex of the options' exponents in the same place, and of the two values that a move in a heap of 2
    /// can leave: the exponent before it, and that one XOR 1.
    pub(crate) fn from_options(options: &[&Self], set: &mut MexSet) -> Self {
        let base = set.mex(options.iter().map(|option| option.base));
        let first = if options.is_empty() { 1 } else { set.mex(options.iter().map(|option| option.exponents[0])) };
        let options_settle = options.iter().map(|option| option.exponents.len()).max().unwrap_or(0).max(2);
        let mut exponents = vec![first];
        loop {
            let twos = exponents.len();
            let last = exponents[exponents.len() - 1];
            let reached = |i: usize| options.get(i).map_or(last ^ (i & 1) as u32, |option| option.raw_exponent(twos));
            let next = set.mex((0..options.len() + 2).map(reached));
            if twos >= options_settle && next == exponents[twos - 2] {
                break;
            }
            exponents.push(next);
        }
        while matches!(exponents[..], [.., a, _, c] if a == c) {
            exponents.pop();
        }
        Self { base, exponents }
    }
}

impl fmt::Display for Genus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let separator = if self.exponents.iter().any(|&exponent| exponent > 9) { "," } else { "" };
        let exponents: Vec<_> = self.exponents.iter().map(u32::to_string).collect();
        write!(f, "{}^{}", self.base, exponents.join(separator))
    }
}
