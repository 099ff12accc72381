//! A hash map that many threads read without writing anything, and from which nothing is ever removed.
//!
//! Its entries stand end to end and never move. An *index* of four bytes a slot finds them. So an entry of two words takes
//! about 31 bytes, where a general concurrent map, which allocates each entry by itself, takes twice that.

use std::cell::RefCell;
use std::hash::{BuildHasher, Hash};
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicUsize};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use foldhash::fast::FixedState;

/// Adding an entry locks one shard of so many, so that threads seldom wait for each other.
const SHARDS: usize = 16;

/// The slots of one shard, whose number is a power of two. An empty slot is 0.
///
/// The low bits of a slot are the number of an entry plus one. The others are bits of its hash, so that nearly every entry
/// that is fetched is the one that was sought.
type Index = Arc<[AtomicU32]>;

/// The entries whose hashes start alike. Each shard has cache lines of its own.
#[repr(align(128))]
struct Shard<K, V> {
    entries: boxcar::Vec<(K, V)>,
    /// It is replaced by a larger one when it is three quarters full.
    index: Mutex<Index>,
}

pub(crate) struct GrowingMap<K, V> {
    shards: Box<[Shard<K, V>]>,
    /// The size of each shard's index. These seldom change, so they stand apart from what every addition changes.
    sizes: [AtomicUsize; SHARDS],
}

/// One thread's access to a [`GrowingMap`].
pub(crate) struct MapReader<'a, K, V> {
    map: &'a GrowingMap<K, V>,
    /// The index of each shard, as this thread has last seen it.
    indexes: [RefCell<Index>; SHARDS],
}

fn hash(key: &impl Hash) -> u64 {
    FixedState::with_seed(1).hash_one(key)
}

fn shard_of(hash: u64) -> usize {
    (hash >> (64 - SHARDS.ilog2())) as usize
}

/// The bits of a slot that come from the `hash` of its entry, in an index whose slots are numbered by `mask`.
fn tag(hash: u64, mask: usize) -> u32 {
    let below_shard_bits = (hash >> (32 - SHARDS.ilog2())) as u32;
    below_shard_bits & !(mask as u32)
}

/// Enters the entry with this `hash` and `number` into `index`, which is not full.
fn enter(index: &[AtomicU32], hash: u64, number: usize) {
    let mask = index.len() - 1;
    let mut slot = hash as usize & mask;
    while index[slot].load(Relaxed) != 0 {
        slot = (slot + 1) & mask;
    }
    index[slot].store(tag(hash, mask) | (number as u32 + 1), Release);
}

impl<K: Eq + Hash, V> Shard<K, V> {
    fn lock(&self) -> MutexGuard<'_, Index> {
        self.index.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline]
    fn find(&self, index: &[AtomicU32], hash: u64, key: &K) -> Option<&V> {
        let mask = index.len().checked_sub(1)?;
        let mut slot = hash as usize & mask;
        loop {
            let word = index[slot].load(Acquire);
            let number = (word as usize & mask).checked_sub(1)?;
            if word & !(mask as u32) == tag(hash, mask)
                && let Some((found, value)) = self.entries.get(number)
                && found == key
            {
                return Some(value);
            }
            slot = (slot + 1) & mask;
        }
    }

    /// An index of all the entries, with so many slots.
    fn new_index(&self, slots: usize) -> Index {
        let index: Index = (0..slots).map(|_| AtomicU32::new(0)).collect();
        for (number, (key, _)) in &self.entries {
            enter(&index, hash(key), number);
        }
        index
    }
}

impl<K: Clone + Eq + Hash, V> GrowingMap<K, V> {
    pub(crate) fn new() -> Self {
        let shard = |_| Shard { entries: boxcar::Vec::new(), index: Mutex::default() };
        Self { shards: (0..SHARDS).map(shard).collect(), sizes: Default::default() }
    }

    pub(crate) fn len(&self) -> usize {
        self.shards.iter().map(|shard| shard.entries.count()).sum()
    }

    pub(crate) fn reader(&self) -> MapReader<'_, K, V> {
        MapReader { map: self, indexes: Default::default() }
    }
}

impl<'a, K: Clone + Eq + Hash, V> MapReader<'a, K, V> {
    /// The value of `key`. One that another thread is adding just now may not be found yet.
    #[inline(always)]
    pub(crate) fn get(&self, key: &K) -> Option<&'a V> {
        let hash = hash(key);
        let number = shard_of(hash);
        let shard = &self.map.shards[number];
        let index = &self.indexes[number];
        if index.borrow().len() != self.map.sizes[number].load(Acquire) {
            index.replace(shard.lock().clone());
        }
        shard.find(&index.borrow(), hash, key)
    }

    /// The value of `key`, which `make` makes if there is none, and whether it has.
    pub(crate) fn get_or_insert(&self, key: &K, make: impl FnOnce() -> V) -> (&'a V, bool) {
        let hash = hash(key);
        let shard = &self.map.shards[shard_of(hash)];
        let mut index = shard.lock();
        if let Some(value) = shard.find(&index, hash, key) {
            return (value, false);
        }
        if 4 * shard.entries.count() >= 3 * index.len() {
            *index = shard.new_index((2 * index.len()).max(8));
            self.map.sizes[shard_of(hash)].store(index.len(), Release);
        }
        let number = shard.entries.push((key.clone(), make()));
        enter(&index, hash, number);
        (&shard.entries[number].1, true)
    }
}

#[test]
fn threads_that_add_the_same_keys_add_each_once_and_find_them_all() {
    let map = GrowingMap::new();
    let add_all = || {
        let reader = map.reader();
        let is_added = |&key: &u64| {
            let (&value, is_new) = reader.get_or_insert(&key, || 2 * key);
            assert_eq!((value, reader.get(&key), reader.get(&!key)), (2 * key, Some(&value), None));
            is_new
        };
        (0..50_000).filter(is_added).count()
    };
    let added: usize =
        std::thread::scope(|scope| [0; 4].map(|_| scope.spawn(add_all)).map(|it| it.join().unwrap()).iter().sum());
    assert_eq!((added, map.len()), (50_000, 50_000));
    assert!((0..50_000).all(|key| map.reader().get(&key) == Some(&(2 * key))));
}
