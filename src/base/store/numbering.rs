//! Numbers values of any type, such as the positions of a game, in the order in which they are first met.
//!
//! The values stand in a vector, and a hash table holds only their numbers. Beside the values, that takes a third of the memory of
//! an `IndexSet`. It also lets many values be looked up together, which takes a third less time in Wythoff's game.

use std::hash::{BuildHasher, Hash};
use std::ops::Deref;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use super::MISSING;

/// Distinct values. It dereferences to a slice of them, in which each one's index is its number.
#[derive(Debug)]
pub(crate) struct Numbering<T> {
    values: Vec<T>,
    table: HashTable<u32>,
    hasher: RandomState,
}

impl<T: Hash + Eq> Numbering<T> {
    /// The number of `value`, if it has one.
    #[inline]
    pub(crate) fn find(&self, value: &T) -> Option<u32> {
        self.table.find(self.hasher.hash_one(value), |&number| self.values[number as usize] == *value).copied()
    }

    /// Pushes on `numbers` the number of each of `values`, or [`MISSING`].
    ///
    /// A lookup misses the cache twice: for a number, and then for that number's value. In two short loops, many misses of each
    /// kind overlap. The first loop takes any number whose hash is alike, which is nearly always the right one.
    #[inline]
    pub(crate) fn find_all(&self, values: &[T], numbers: &mut Vec<u32>) {
        let first = numbers.len();
        let guess = |value| self.table.find(self.hasher.hash_one(value), |_| true).copied().unwrap_or(MISSING);
        numbers.extend(values.iter().map(guess));
        for (number, value) in numbers[first..].iter_mut().zip(values) {
            if self.values.get(*number as usize).is_some_and(|guessed| guessed != value) {
                *number = self.find(value).unwrap_or(MISSING);
            }
        }
    }

    /// The number of `value`, and whether it is new. A new one is added.
    #[inline]
    pub(crate) fn add(&mut self, value: T) -> (u32, bool) {
        let hash = self.hasher.hash_one(&value);
        if let Some(&number) = self.table.find(hash, |&number| self.values[number as usize] == value) {
            return (number, false);
        }
        if self.table.len() == self.table.capacity() {
            self.grow();
        }
        self.values.push(value);
        (self.enter_next(hash), true)
    }

    /// Enters in the table the first value that is not there, which has this `hash`, and returns its number.
    #[inline]
    fn enter_next(&mut self, hash: u64) -> u32 {
        let number = self.table.len() as u32;
        self.table.insert_unique(hash, number, |&number| self.hasher.hash_one(&self.values[number as usize]));
        number
    }

    /// Makes room for one more value, which doubles the table. It could grow by itself, but would then read the values in no order, which is slower.
    #[cold]
    fn grow(&mut self) {
        self.table = HashTable::with_capacity(self.values.len() + 1);
        for number in 0..self.values.len() {
            self.enter_next(self.hasher.hash_one(&self.values[number]));
        }
    }
}

impl<T> Numbering<T> {
    pub(crate) fn into_values(self) -> Vec<T> {
        self.values
    }
}

impl<T> Default for Numbering<T> {
    fn default() -> Self {
        Self { values: Vec::new(), table: HashTable::new(), hasher: RandomState::default() }
    }
}

impl<T> Deref for Numbering<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.values
    }
}

impl<T: Hash + Eq> FromIterator<T> for Numbering<T> {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        let mut numbering = Self::default();
        for value in values {
            numbering.add(value);
        }
        numbering
    }
}

#[cfg(test)]
mod tests {
    use std::hash::Hasher;

    use indexmap::IndexSet;
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    /// Four values share each hash, so that most guesses are wrong.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    struct Colliding(u32);

    impl Hash for Colliding {
        fn hash<H: Hasher>(&self, state: &mut H) {
            state.write_u32(self.0 / 4);
        }
    }

    proptest! {
        #![proptest_config(crate::seeded(200))]

        #[test]
        fn values_get_the_numbers_that_an_ordered_set_gives_them(added in vec((0..300u32).prop_map(Colliding), 0..400)) {
            let mut numbering = Numbering::default();
            let mut expected = IndexSet::<_>::default();
            for value in added {
                let (index, is_new) = expected.insert_full(value);
                prop_assert_eq!(numbering.add(value), (index as u32, is_new));
            }
            let sought: Vec<_> = (0..320).map(Colliding).collect();
            let mut numbers = vec![7];
            numbering.find_all(&sought, &mut numbers);
            let expected_numbers = sought.iter().map(|value| expected.get_index_of(value).map_or(MISSING, |it| it as u32));
            prop_assert_eq!(numbers, [7].into_iter().chain(expected_numbers).collect::<Vec<_>>());
            prop_assert!(numbering.iter().eq(&expected));
        }
    }
}
