//! Values of games that split heaps, by the sparse-space method (Berlekamp, Conway and Guy, *Winning Ways*, ch. 4).
//!
//! Call a value rare if it has an even number of bits under some mask, and common otherwise. A split reaches a
//! common value only if one of its heaps is rare. So the few rare heaps give the least common value not reached,
//! and other splits are searched only until every rare value below that one has turned up. The result is exact
//! for any mask. With a good mask, `n` heaps take time about `n` times the number of rare heaps, and never more than
//! the plain method's `n` squared.

use super::heaps::{Extender, Take};

/// What is carried over from one heap to the next.
struct Sparse<'a> {
    takes: &'a [Take],
    mask: u32,
    /// The heaps with rare values, and those values.
    rare: Vec<(u32, u32)>,
    /// Which values the moves from the current heap reach.
    ///
    /// Its length is twice a power of two that exceeds every value so far. No XOR of two values reaches the upper half, so a
    /// common value that is not reached can always be found.
    reached: Vec<bool>,
    /// The heap at which the mask is chosen again. It doubles each time.
    next_review: usize,
}

/// Computes the values of the game whose moves are `takes`.
pub(super) fn extender(takes: &[Take]) -> Extender<'_> {
    let mut state = Sparse { takes, mask: 1, rare: Vec::new(), reached: vec![false; 4], next_review: 16 };
    Box::new(move |values, count| (values.len()..count).map(|_| state.push_next(values)).sum())
}

impl Sparse<'_> {
    fn is_rare(&self, value: u32) -> bool {
        (value & self.mask).count_ones().is_multiple_of(2)
    }

    /// Appends the value of the next heap, and returns the number of splits that it looked at.
    fn push_next(&mut self, values: &mut Vec<u32>) -> u64 {
        let heap = values.len();
        if heap == self.next_review {
            self.choose_mask(values);
        }
        self.reached.fill(false);
        let mut steps = 0;
        // First come the moves that do not split, and the splits with a rare heap. They reach every common value that
        // any move reaches.
        for take in self.takes {
            if let Some(step) = take.without_split(heap as u64) {
                self.reached[values[step.left[1] as usize] as usize] = true;
            }
            if take.largest_half(heap as u64) > 0 {
                let rest = heap - take.count as usize;
                let reached = &mut self.reached[..];
                let values = &values[..rest];
                for &(part, value) in self.rare.iter().take_while(|&&(part, _)| (part as usize) < rest) {
                    if !take.must_be_unequal || 2 * part as usize != rest {
                        reached[(value ^ values[rest - part as usize]) as usize] = true;
                    }
                }
                steps += self.rare.len();
            }
        }
        let common = (0..).find(|&value| !self.reached[value as usize] && !self.is_rare(value)).unwrap_or(0) as usize;
        // The value is `common` unless a rare value below it is never reached, so only those are still looked for.
        self.reached[common..].fill(true);
        let mut missing = self.reached.iter().filter(|&&is_reached| !is_reached).count();
        for take in self.takes {
            let half = take.largest_half(heap as u64) as usize;
            if missing > 0 && half > 0 {
                let rest = heap - take.count as usize;
                let splits = values[1..=half].iter().zip(values[rest - half..rest].iter().rev());
                steps += search(splits.map(|(a, b)| a ^ b), &mut self.reached, &mut missing);
            }
        }
        let least_missing = || self.reached.iter().position(|&is_reached| !is_reached).unwrap_or(common);
        let value = if missing == 0 { common } else { least_missing() };
        if 2 * value >= self.reached.len() {
            self.reached.resize(2 * (value + 1).next_power_of_two(), false);
        }
        if heap > 0 && self.is_rare(value as u32) {
            self.rare.push((heap as u32, value as u32));
        }
        values.push(value as u32);
        steps as u64
    }

    /// Picks the mask with the fewest rare heaps, by a Walsh-Hadamard transform of the counts of the values.
    fn choose_mask(&mut self, values: &[u32]) {
        let mut surplus = vec![0i64; self.reached.len() / 2];
        for &value in values {
            surplus[value as usize] += 1;
        }
        for width in (0..surplus.len().ilog2()).map(|bit| 1 << bit) {
            for block in surplus.chunks_mut(2 * width) {
                let (low, high) = block.split_at_mut(width);
                for (a, b) in low.iter_mut().zip(high) {
                    let difference = *a - *b;
                    *a += *b;
                    *b = difference;
                }
            }
        }
        self.mask = (1..surplus.len()).min_by_key(|&mask| surplus[mask]).unwrap_or(1) as u32;
        self.rare = (0..).zip(values.iter().copied()).skip(1).filter(|&(_, value)| self.is_rare(value)).collect();
        self.next_review *= 2;
    }
}

/// Marks `options` as reached until no value is `missing`, and returns how many of them it looked at.
#[inline(never)]
fn search(options: impl Iterator<Item = u32>, reached: &mut [bool], missing: &mut usize) -> usize {
    let mut steps = 0;
    let mut left = *missing;
    for option in options {
        steps += 1;
        // The count is kept by arithmetic, because the processor could not predict a branch on the value.
        left -= usize::from(!std::mem::replace(&mut reached[option as usize], true));
        if left == 0 {
            break;
        }
    }
    *missing = left;
    steps
}
