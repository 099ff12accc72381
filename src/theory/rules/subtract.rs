//! Subtraction games: take a number of counters that is in a given set.
//!
//! A heap's value is the mex of one earlier value for each member of the set. A finite set always gives a periodic sequence.

use super::heaps::{Extender, HeapRule, Take};
use crate::base::text::numbers;
use crate::theory::value::MexSet;

const MOST_MEMBERS: usize = 1_000_000;

#[derive(Debug)]
pub(super) enum Subtraction {
    /// Every number. A heap's value is then its size (Bouton, 1901), so no table is needed however large it is.
    Nim,
    /// The members, in ascending order. There is at least one.
    Finite(Vec<u64>),
    Squares,
    Triangles,
    Fibonacci,
    Primes,
}

impl Subtraction {
    /// The game with this set, unless it is malformed.
    pub(super) fn parse(text: &str) -> Option<Self> {
        match text {
            "squares" => return Some(Self::Squares),
            "triangles" => return Some(Self::Triangles),
            "fibonacci" => return Some(Self::Fibonacci),
            "primes" => return Some(Self::Primes),
            _ => {}
        }
        let mut set = Vec::new();
        for item in text.split(',') {
            let ends = numbers(&item.replace("..", "-"), &['-', '–'])?;
            let ([first @ last] | [first, last]) = ends[..] else { return None };
            if first == 0 || last.checked_sub(first)? >= (MOST_MEMBERS - set.len()) as u64 {
                return None;
            }
            set.extend(first..=last);
        }
        set.sort_unstable();
        set.dedup();
        Some(Self::Finite(set))
    }

    fn members(&self) -> Box<dyn Iterator<Item = u64> + '_> {
        match self {
            Self::Nim => Box::new(1..=u64::MAX),
            Self::Finite(set) => Box::new(set.iter().copied()),
            Self::Squares => Box::new((1u64..).map_while(|k| k.checked_mul(k))),
            Self::Triangles => Box::new((1u64..).map_while(|k| Some(k.checked_mul(k + 1)? / 2))),
            Self::Fibonacci => Box::new(
                std::iter::successors(Some((1u64, 2u64)), |&(a, b)| Some((b, a.checked_add(b)?))).map(|(a, _)| a),
            ),
            Self::Primes => Box::new((2u64..).filter(|&n| (2..=n.isqrt()).all(|divisor| n % divisor != 0))),
        }
    }
}

impl HeapRule for Subtraction {
    fn takes(&self, heap: u64) -> Box<dyn Iterator<Item = Take> + '_> {
        let take = |count| Take::from_digit(count, 3);
        match self {
            Self::Nim => Box::new((1..=heap).map(take)),
            _ => Box::new(self.members().take_while(move |&count| count <= heap).map(take)),
        }
    }

    fn extender(&self) -> Extender<'_> {
        if self.is_nim() {
            return Box::new(|values, count| {
                values.extend(values.len() as u32..count as u32);
                0
            });
        } else if matches!(self, Self::Primes) {
            return Box::new(|values, count| extend_by_bits(self.members(), values, count));
        }
        let mut set = MexSet::default();
        let mut usable = Vec::new();
        let mut members = self.members().peekable();
        Box::new(move |values, count| {
            let mut steps = 0;
            for heap in values.len()..count {
                usable.extend(members.next_if(|&member| member == heap as u64).map(|member| member as usize));
                values.push(set.mex(usable.iter().map(|taken| values[heap - taken])));
                steps += usable.len() as u64;
            }
            steps
        })
    }

    /// A value depends only on the `m` values before it, where `m` is the largest member. So once `m` values in a row have
    /// repeated, all later ones do.
    fn values_to_prove(&self, start: u64, length: u64) -> Option<u64> {
        let Self::Finite(set) = self else { return None };
        (start + length).checked_add(*set.last()?)
    }

    /// By Ferguson's pairing (1974), every position of value 0 that has a move has one to value 1.
    /// So misère play only swaps the values 0 and 1.
    fn is_tame(&self) -> bool {
        true
    }

    fn is_nim(&self) -> bool {
        matches!(self, Self::Nim)
    }
}

/// Extends `values` to `count` heaps for a set with many members, and returns the steps that it took.
///
/// For each value, a bit set holds the heaps that have it. Another holds the members in reverse, so that shifting it to a
/// heap gives that heap's options. The heap reaches a value if the two sets meet, and one word tests 64 moves.
fn extend_by_bits(members: impl Iterator<Item = u64>, values: &mut Vec<u32>, count: usize) -> u64 {
    let words = count / 64 + 2;
    // The reversed set is stored at each of the 64 shifts within a word, so that every heap finds a copy that lines up
    // with whole words. In copy `shift`, a member is bit `count - member - shift`.
    let mut backwards = vec![vec![0u64; words]; 64];
    for place in members.take_while(|&member| member < count as u64).map(|member| count - member as usize) {
        for (shift, copy) in backwards.iter_mut().enumerate().take(place + 1) {
            copy[(place - shift) / 64] |= 1 << ((place - shift) % 64);
        }
    }
    let mut heaps_of = Vec::<Vec<u64>>::new();
    let mut steps = 0;
    for heap in 0..count {
        if heap == values.len() {
            let targets = &backwards[(count - heap) % 64][(count - heap) / 64..][..heap.div_ceil(64)];
            let meets = |(heaps, targets): (&[u64], &[u64])| {
                heaps.iter().zip(targets).fold(0, |common, (a, b)| common | a & b) != 0
            };
            let reached = heaps_of.iter().take_while(|heaps| heaps.chunks(32).zip(targets.chunks(32)).any(meets));
            values.push(reached.count() as u32);
            steps += targets.len() as u64 / 2;
        }
        let value = values[heap] as usize;
        heaps_of.resize_with(heaps_of.len().max(value + 1), || vec![0; words]);
        heaps_of[value][heap / 64] |= 1 << (heap % 64);
    }
    steps
}
