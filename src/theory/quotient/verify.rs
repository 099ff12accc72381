//! Proves that a table is the misère quotient of some games, for all their sums. It shares no code with the search.
//!
//! By induction on play, the table gives every sum its true outcome if no lost sum has a move to a lost one, and every won
//! sum that has a move has one to a lost sum. It is the quotient if also every element is some sum, and no two elements
//! can be exchanged in every product.

use std::collections::{HashMap, HashSet};

/// What is claimed of some games.
pub(super) struct Claim<'a> {
    /// Gives one row of the multiplication table. The identity is 0.
    pub(super) row: &'a dyn Fn(u32) -> Vec<u32>,
    pub(super) is_lost: &'a [bool],
    /// The element of each piece.
    pub(super) elements: &'a [u32],
    /// The options of each piece, each a list of earlier pieces.
    pub(super) options: &'a [Vec<Vec<u32>>],
}

/// A set of elements, 64 to a word.
type Set = Vec<u64>;

/// A piece that no earlier one stands in for.
struct Representative {
    piece: usize,
    element: usize,
    /// The elements beside which it is won, but not by a move of its own.
    stuck: Set,
}

fn set_of(count: usize, holds: impl Fn(usize) -> bool) -> Set {
    let word =
        |first: usize| (first..count.min(first + 64)).fold(0, |word, at| word | u64::from(holds(at)) << (at % 64));
    (0..count).step_by(64).map(word).collect()
}

fn has(set: &[u64], element: usize) -> bool {
    set[element / 64] >> (element % 64) & 1 == 1
}

fn includes(set: &[u64], part: &[u64]) -> bool {
    set.iter().zip(part).all(|(set, part)| part & !set == 0)
}

impl Claim<'_> {
    fn order(&self) -> usize {
        self.is_lost.len()
    }

    fn row(&self, element: usize) -> Vec<usize> {
        (self.row)(element as u32).into_iter().map(|product| product as usize).collect()
    }

    /// Says what is wrong with the claim, if anything is. It gives up, with no fault, once `is_cancelled` is true.
    ///
    /// The table is a commutative monoid if the generators' rows commute as maps, and every other row is made of those.
    pub(super) fn fault(&self, is_cancelled: &mut dyn FnMut() -> bool) -> Option<&'static str> {
        // The elements that the first k pieces generate are the first `reach[k]` of `found`.
        let mut found = vec![0];
        let mut is_found = vec![false; self.order()];
        let mut reach = vec![1];
        let mut generators = Vec::<Vec<usize>>::new();
        let mut outcomes = vec![Set::new(); self.order()];
        let mut is_monoid = self.row(0).into_iter().eq(0..self.order());
        is_found[0] = true;
        outcomes[0] = set_of(self.order(), |other| self.is_lost[other]);
        for element in self.elements.iter().map(|&element| element as usize) {
            if !is_found[element] {
                let own = self.row(element);
                let mut next = 0;
                is_monoid &= own[0] == element
                    && generators.iter().all(|other| (0..self.order()).all(|at| own[other[at]] == other[own[at]]));
                while let Some(&known) = found.get(next) {
                    if !std::mem::replace(&mut is_found[own[known]], true) {
                        let row = self.row(own[known]);
                        is_monoid &=
                            row[0] == own[known] && self.row(known).iter().map(|&product| &own[product]).eq(&row);
                        outcomes[own[known]] = set_of(self.order(), |other| self.is_lost[row[other]]);
                        found.push(own[known]);
                    }
                    next += 1;
                }
                generators.push(own);
            }
            reach.push(found.len());
        }
        if !is_monoid {
            Some("the table is no commutative monoid")
        } else if found.len() < self.order() {
            Some("some element is no sum")
        } else if outcomes.iter().collect::<HashSet<_>>().len() < self.order() {
            Some("two elements cannot be told apart")
        } else if self.is_lost[0] {
            Some("the finished game is taken for lost")
        } else {
            self.representatives(&outcomes)
                .map_or_else(Some, |representatives| self.fault_in_sums(representatives, &found, &reach, is_cancelled))
        }
    }

    /// Checks that no move leads from a lost sum to a lost sum, and lists the pieces that the other check must look at.
    /// `outcomes` has for each element those that make it lost.
    fn representatives(&self, outcomes: &[Set]) -> Result<Vec<Representative>, &'static str> {
        let mut rows = HashMap::new();
        let mut representatives = Vec::<Representative>::new();
        let everything = set_of(self.order(), |_| true);
        for (piece, (&element, options)) in self.elements.iter().zip(self.options).enumerate() {
            let element = element as usize;
            let mut wins = vec![0; everything.len()];
            for option in options {
                let parts = option.iter().map(|&part| self.elements[part as usize] as usize);
                let reached = parts.fold(0, |all, part| rows.entry(part).or_insert_with(|| self.row(part))[all]);
                for (wins, more) in wins.iter_mut().zip(&outcomes[reached]) {
                    *wins |= more;
                }
            }
            if wins.iter().zip(&outcomes[element]).any(|(wins, lost)| wins & lost != 0) {
                return Err("a lost sum has a move to a lost sum");
            }
            let stuck: Set =
                (0..wins.len()).map(|word| everything[word] & !wins[word] & !outcomes[element][word]).collect();
            // An earlier piece that is the same element, and stuck wherever this one is, stands in for it.
            if !representatives.iter().any(|other| other.element == element && includes(&other.stuck, &stuck)) {
                representatives.push(Representative { piece, element, stuck });
            }
        }
        Ok(representatives)
    }

    /// Checks that every won sum with a move has one to a lost sum.
    ///
    /// Sums are built from the last piece to the first. For each element, it keeps how *stuck* its sums can be: the sets of
    /// elements that the remaining pieces could add so that the whole is won, but not by a move in this sum.
    fn fault_in_sums(
        &self,
        representatives: Vec<Representative>,
        found: &[usize],
        reach: &[usize],
        is_cancelled: &mut dyn FnMut() -> bool,
    ) -> Option<&'static str> {
        let mut place = vec![0; self.order()];
        for (index, &element) in found.iter().enumerate() {
            place[element] = index;
        }
        let mut worst: Vec<Vec<Set>> = vec![Vec::new(); self.order()];
        for Representative { piece, element, stuck } in representatives.into_iter().rev() {
            // From here on, only the pieces up to this one can be added, and sets are indexed as `found` is.
            let rests = &found[..reach[piece + 1]];
            let mut pending = vec![(element, set_of(rests.len(), |index| has(&stuck, rests[index])))];
            for (sum, sets) in worst.iter_mut().enumerate() {
                pending.extend(sets.drain(..).map(|set| (sum, set_of(rests.len(), |index| has(&set, index)))));
            }
            let own = self.row(element);
            let shifted: Vec<usize> = rests.iter().map(|&rest| place[own[rest]]).collect();
            while let Some((sum, set)) = pending.pop() {
                if has(&set, 0) {
                    return Some("a won sum has no move to a lost sum");
                } else if set.iter().all(|&word| word == 0) || worst[sum].iter().any(|known| includes(known, &set)) {
                    continue;
                } else if is_cancelled() {
                    return None;
                }
                let row = self.row(sum);
                let stays_stuck = |index: usize| has(&set, shifted[index]) && has(&stuck, row[rests[index]]);
                pending.push((own[sum], set_of(rests.len(), stays_stuck)));
                worst[sum].retain(|known| !includes(&set, known));
                worst[sum].push(set);
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::Claim;

    /// The quotient of misère Nim up to heap 3, whose elements are 1, a, b, ab, b² and ab².
    fn nim() -> (Vec<u32>, Vec<bool>) {
        let times = |x: u32, y: u32| (x ^ y) % 2 + 2 * [0, 1, 2, 1, 2][(x / 2 + y / 2) as usize];
        ((0..36).map(|at| times(at / 6, at % 6)).collect(), vec![false, true, false, false, true, false])
    }

    fn fault(products: &[u32], is_lost: &[bool], elements: &[u32]) -> Option<&'static str> {
        let heap = |size: u32| (0..size).map(|left| left.checked_sub(1).into_iter().collect()).collect();
        let options: Vec<_> = (1..=elements.len() as u32).map(heap).collect();
        Claim { row: &|at| products[at as usize * 6..][..6].to_vec(), is_lost, elements, options: &options }
            .fault(&mut || false)
    }

    #[test]
    fn every_single_change_to_a_true_quotient_is_found() {
        let (products, is_lost) = nim();
        assert_eq!(fault(&products, &is_lost, &[1, 2, 3]), None);
        for at in 0..36 {
            let mut wrong = products.clone();
            wrong[at] = (wrong[at] + 1) % 6;
            assert!(fault(&wrong, &is_lost, &[1, 2, 3]).is_some());
        }
        for element in 0..6 {
            let mut wrong = is_lost.clone();
            wrong[element] ^= true;
            assert!(fault(&products, &wrong, &[1, 2, 3]).is_some());
            assert_eq!(fault(&products, &is_lost, &[1, 2, element as u32]).is_some(), element != 3);
        }
    }

    /// A position whose only option is a heap of 1 is the identity. It has too few moves to be a heap of 2.
    #[test]
    fn a_won_sum_without_a_winning_move_is_found() {
        let (products, is_lost) = nim();
        let options = [vec![vec![]], vec![vec![], vec![0]], vec![vec![0]]];
        let row = &|at| products[at as usize * 6..][..6].to_vec();
        let claim =
            |last| Claim { row, is_lost: &is_lost, elements: &[1, 2, last], options: &options }.fault(&mut || false);
        assert_eq!([claim(0), claim(2)], [None, Some("a won sum has no move to a lost sum")]);
    }
}
