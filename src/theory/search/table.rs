//! The transposition table: what all threads of a search have found out, by position.
//!
//! Looking a position up writes nothing, not even a lock: with locks, a second thread gained nothing on Cram. The table
//! also tells which threads are inside a position now. That lets the others look elsewhere first, and shows a thread that
//! it has come round a cycle.

use std::hash::{BuildHasher, Hash};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::{Mutex, PoisonError};

use foldhash::fast::FixedState;

use super::knowledge::Knowledge;

/// A set of threads, with a bit for each.
pub(super) type Threads = u64;

/// What the table holds for one position.
#[derive(Clone, Copy)]
pub(super) struct Record {
    pub(super) knowledge: Knowledge,
    /// The threads that are searching it now.
    pub(super) inside: Threads,
}

/// A [`Record`] that any thread may add to.
pub(super) struct Entry {
    /// The values that are still possible. It is empty once `value` has been set.
    possible: AtomicU64,
    value: AtomicU64,
    inside: AtomicU64,
}

impl Entry {
    fn knowledge(&self) -> Knowledge {
        match self.possible.load(Acquire) {
            0 => Knowledge::Exactly(self.value.load(Relaxed)),
            possible => Knowledge::NOTHING.and(Knowledge::Among(possible)),
        }
    }

    /// Adds to what is known, and returns it all.
    pub(super) fn learn(&self, news: Knowledge) -> Knowledge {
        let known = self.knowledge();
        match known.and(news) {
            all if all == known => return known,
            Knowledge::Among(possible) => _ = self.possible.fetch_and(possible, Release),
            Knowledge::Exactly(value) => {
                self.value.store(value, Relaxed);
                self.possible.store(0, Release);
            }
        }
        self.knowledge()
    }

    pub(super) fn enter(&self, thread: Threads) {
        self.inside.fetch_or(thread, Relaxed);
    }

    pub(super) fn leave(&self, thread: Threads) {
        self.inside.fetch_and(!thread, Relaxed);
    }
}

/// The hashes are the same in every run, since they also break ties in the order of the search.
pub(super) struct Table<P> {
    entries: papaya::HashMap<P, Entry, FixedState>,
    /// The bits that threads are using now.
    taken: AtomicU64,
    /// The last cycle that a search has met.
    cycle: Mutex<Vec<P>>,
}

/// One thread's access to a [`Table`].
pub(super) struct View<'a, P>(papaya::HashMapRef<'a, P, Entry, FixedState, papaya::OwnedGuard<'a>>);

impl<P: Clone + Eq + Hash> Table<P> {
    pub(super) fn note_cycle(&self, cycle: Vec<P>) {
        *self.cycle.lock().unwrap_or_else(PoisonError::into_inner) = cycle;
    }

    pub(super) fn cycle(&self) -> Vec<P> {
        self.cycle.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub(super) fn new() -> Self {
        let entries =
            papaya::HashMap::builder().hasher(FixedState::default()).resize_mode(papaya::ResizeMode::Blocking);
        Self { entries: entries.build(), taken: AtomicU64::new(0), cycle: Mutex::default() }
    }

    pub(super) fn view(&self) -> View<'_, P> {
        View(self.entries.pin_owned())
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
    pub(super) fn get(&self, position: &P) -> Record {
        let record = |entry: &Entry| Record { knowledge: entry.knowledge(), inside: entry.inside.load(Relaxed) };
        self.0.get(position).map_or(Record { knowledge: Knowledge::NOTHING, inside: 0 }, record)
    }

    /// The entry of a position, and whether it has just been made.
    pub(super) fn entry(&self, position: &P) -> (&Entry, bool) {
        if let Some(entry) = self.0.get(position) {
            return (entry, false);
        }
        let [possible, value, inside] = [u64::MAX, 0, 0].map(AtomicU64::new);
        match self.0.try_insert(position.clone(), Entry { possible, value, inside }) {
            Ok(entry) => (entry, true),
            Err(taken) => (taken.current, false),
        }
    }
}

pub(super) fn hash(position: &impl Hash) -> u64 {
    FixedState::default().hash_one(position)
}
