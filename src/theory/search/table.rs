//! The transposition table: what all threads of a search have found out, by position.
//!
//! Looking a position up writes nothing, not even a lock: with locks, a second thread gained nothing on Cram. The table
//! also tells which threads are inside a position now. That lets the others look elsewhere first, and shows a thread that
//! it has come round a cycle.

use std::hash::{BuildHasher, Hash};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::sync::{Mutex, PoisonError};

use foldhash::fast::FixedState;

use super::knowledge::{Knowledge, LARGE};
use crate::base::store::{GrowingMap, MapReader};

/// A set of threads, with a bit for each.
pub(super) type Threads = u64;

/// The bit of an entry that says that its value is known. The bits below it are that value, or else the possible ones.
const EXACT: u64 = 1 << (LARGE + 1);
/// The bits of an entry that hold its knowledge.
const KNOWLEDGE: u64 = 2 * EXACT - 1;
/// The number of threads that the other bits have room for.
pub(super) const MOST_THREADS: usize = KNOWLEDGE.leading_zeros() as usize;

/// What the table holds for one position.
#[derive(Clone, Copy)]
pub(super) struct Record {
    pub(super) knowledge: Knowledge,
    /// The threads that are searching it now.
    pub(super) inside: Threads,
}

/// A [`Record`] in one word, which any thread may add to.
pub(super) struct Entry(AtomicU64);

fn packed(knowledge: Knowledge) -> u64 {
    match knowledge {
        // A stored value is a mex, and no position has so many moves that it would not fit.
        Knowledge::Exactly(value) => EXACT | value,
        Knowledge::Among(possible) => possible,
    }
}

fn unpacked(word: u64) -> Record {
    let low = word & (EXACT - 1);
    let knowledge = if word & EXACT == 0 { Knowledge::Among(low) } else { Knowledge::Exactly(low) };
    Record { knowledge, inside: word & !KNOWLEDGE }
}

impl Entry {
    /// Adds to what is known, and returns it all.
    pub(super) fn learn(&self, news: Knowledge) -> Knowledge {
        let with_news = |word| unpacked(word).knowledge.and(news);
        let update = |word| Some(word & !KNOWLEDGE | packed(with_news(word))).filter(|&new| new != word);
        let (Ok(before) | Err(before)) = self.0.try_update(AcqRel, Acquire, update);
        with_news(before)
    }

    pub(super) fn enter(&self, thread: Threads) {
        self.0.fetch_or(thread, Relaxed);
    }

    pub(super) fn leave(&self, thread: Threads) {
        self.0.fetch_and(!thread, Relaxed);
    }
}

pub(super) struct Table<P> {
    entries: GrowingMap<P, Entry>,
    /// The bits that threads are using now, and those that are no thread's.
    taken: AtomicU64,
    /// The last cycle that a search has met.
    cycle: Mutex<Vec<P>>,
}

/// One thread's access to a [`Table`].
pub(super) struct View<'a, P>(MapReader<'a, P, Entry>);

impl<P: Clone + Eq + Hash> Table<P> {
    pub(super) fn note_cycle(&self, cycle: Vec<P>) {
        *self.cycle.lock().unwrap_or_else(PoisonError::into_inner) = cycle;
    }

    pub(super) fn cycle(&self) -> Vec<P> {
        self.cycle.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub(super) fn new() -> Self {
        Self { entries: GrowingMap::new(), taken: AtomicU64::new(KNOWLEDGE), cycle: Mutex::default() }
    }

    pub(super) fn view(&self) -> View<'_, P> {
        View(self.entries.reader())
    }

    /// The number of positions.
    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    /// A bit that no other thread has. Several searches may share a table, so it may have to wait for one.
    pub(super) fn take_bit(&self) -> Threads {
        loop {
            match self.taken.try_update(Acquire, Relaxed, |taken| Some(taken | taken.checked_add(1)?)) {
                Ok(taken) => return 1 << taken.trailing_ones(),
                Err(_) => std::thread::yield_now(),
            }
        }
    }

    pub(super) fn give_back(&self, bit: Threads) {
        self.taken.fetch_and(!bit, Release);
    }
}

impl<P: Clone + Eq + Hash> View<'_, P> {
    #[inline]
    pub(super) fn get(&self, position: &P) -> Record {
        let record = |entry: &Entry| unpacked(entry.0.load(Acquire));
        self.0.get(position).map_or(Record { knowledge: Knowledge::NOTHING, inside: 0 }, record)
    }

    /// The entry of a position, and whether it has just been made.
    pub(super) fn entry(&self, position: &P) -> (&Entry, bool) {
        self.0.get_or_insert(position, || Entry(AtomicU64::new(packed(Knowledge::NOTHING))))
    }
}

/// A hash that is the same in every run, since it breaks ties in the order of the search.
pub(super) fn hash(position: &impl Hash) -> u64 {
    FixedState::default().hash_one(position)
}
