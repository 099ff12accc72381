//! The one table of names that all the pieces of a text share.
//!
//! Any number of threads look names up in it at once. They wait only while the new names of a piece are added.

use std::hint::select_unpredictable;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{PoisonError, RwLock, RwLockReadGuard};

use super::new_names::{FIRST_PROVISIONAL, NewNames, Run};
use super::{Interner, integer_limit};
use crate::base::store::{Arena, SOURCE};

/// The names of the pieces that have been absorbed so far.
pub(crate) struct SharedNames {
    interner: RwLock<Interner>,
    pub(super) input_bytes: usize,
    /// Integers from this one up are names like any other.
    pub(super) integer_limit: usize,
    /// The number of names. This and the flag can be read without waiting for the lock.
    len: AtomicUsize,
    has_begun: AtomicBool,
}

impl SharedNames {
    /// An empty table, for the names of a text that has about `input_bytes`.
    pub(crate) fn for_input(input_bytes: usize) -> Self {
        Self {
            interner: RwLock::default(),
            input_bytes,
            integer_limit: integer_limit(input_bytes),
            len: AtomicUsize::new(0),
            has_begun: AtomicBool::new(false),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.len.load(Relaxed)
    }

    /// Whether the first piece has been absorbed.
    pub(crate) fn has_begun(&self) -> bool {
        self.has_begun.load(Relaxed)
    }

    pub(super) fn read(&self) -> RwLockReadGuard<'_, Interner> {
        self.interner.read().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn into_names(self) -> Arena {
        self.interner.into_inner().unwrap_or_else(PoisonError::into_inner).into_names()
    }

    /// Adds the new names of the piece that comes next in the text.
    ///
    /// The integers that the piece has pushed on `words` are replaced by their numbers. Its provisional numbers stay, there and
    /// elsewhere, until the result is applied to them.
    pub(crate) fn absorb(&self, new: NewNames, words: &mut [u32]) -> Renumbering {
        let mut numbers = Vec::new();
        let mut all = self.interner.write().unwrap_or_else(PoisonError::into_inner);
        if new.is_first {
            *all = new.table;
            self.has_begun.store(true, Relaxed);
        } else {
            numbers = all.add_runs(&new.table.names, &new.runs, words);
        }
        self.len.store(all.names.len(), Relaxed);
        Renumbering { numbers }
    }
}

impl Interner {
    /// Adds the `runs` of a piece, numbers the integers among its `words`, and returns the number of each of its `names`.
    fn add_runs(&mut self, names: &Arena, runs: &[Run], words: &mut [u32]) -> Vec<u32> {
        self.names.note_overflow_of(names);
        if self.names.len() + names.len() > FIRST_PROVISIONAL as usize {
            self.names.note_overflow();
        }
        let mut numbers = vec![0; names.len()];
        for run in runs {
            match run {
                Run::Names(own) => self.add_from(names, own.start, &mut numbers[own.start as usize..own.end as usize]),
                Run::Unsought(own) => {
                    for own in own.clone() {
                        numbers[own as usize] = self.names.push(names.get(own));
                    }
                }
                Run::Integers(indices) => self.number_integers::<true>(&mut words[indices.clone()]),
            }
        }
        numbers
    }
}

/// What the provisional numbers of a piece have become.
pub(crate) struct Renumbering {
    numbers: Vec<u32>,
}

impl Renumbering {
    /// The final number for one that the piece has given.
    #[inline(always)]
    pub(crate) fn of(&self, number: u32) -> u32 {
        let index = FIRST_PROVISIONAL.wrapping_sub(number) as usize;
        let Some(last) = self.numbers.len().checked_sub(1) else { return number };
        select_unpredictable(index <= last, self.numbers[index.min(last)], number)
    }

    /// Makes the numbers final in the `words` of a log of edges.
    pub(crate) fn apply(&self, words: &mut [u32]) {
        let greatest_final = FIRST_PROVISIONAL.saturating_sub(self.numbers.len() as u32);
        // In most texts few numbers are provisional, and many words can be tested for those at once.
        for words in words.chunks_mut(32) {
            if words.iter().fold(false, |any, word| any | (word & !SOURCE > greatest_final)) {
                for word in words {
                    *word = *word & SOURCE | self.of(*word & !SOURCE);
                }
            }
        }
    }
}
