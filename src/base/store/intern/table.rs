//! The hash table of names, arranged so that nearly every lookup reads one cache line and takes no surprising branch.
//!
//! A bucket is one cache line with four slots, which are all compared at once. A slot holds a name's number and three
//! words that stand for the name. Only when a bucket is full does a search go on to another.

use bytemuck::Zeroable;
use wide::u32x4;

use crate::base::memory::prefetch;

/// The words that stand for a name. The last is never 0, since that marks an empty slot.
pub(super) type Words = [u32; 3];

const SLOTS: usize = 4;

/// Four slots, with the like words of all of them side by side.
#[derive(Clone, Copy, Zeroable)]
#[repr(align(64))]
pub(super) struct Bucket {
    words: [[u32; SLOTS]; 3],
    numbers: [u32; SLOTS],
}

impl Bucket {
    /// A bit for each slot that has those of `words` whose indexes are in `compared`.
    #[inline(always)]
    pub(super) fn slots_with<const N: usize>(&self, words: Words, compared: [usize; N]) -> u32 {
        let same = |index: usize| u32x4::from_array(self.words[index]).simd_eq(u32x4::splat(words[index]));
        compared.into_iter().fold(u32x4::MAX, |all, index| all & same(index)).to_bitmask()
    }

    /// The words in the first of the slots that have a bit in `slots`.
    #[inline(always)]
    pub(super) fn words(&self, slots: u32) -> Words {
        self.words.each_ref().map(|words| words[first(slots)])
    }

    #[inline(always)]
    fn fill(&mut self, slot: usize, words: Words, number: u32) {
        for (column, word) in self.words.iter_mut().zip(words) {
            column[slot] = word;
        }
        self.numbers[slot] = number;
    }

    /// The number of slots in use. They are always the first ones.
    #[inline(always)]
    fn len(&self) -> usize {
        (self.empty_slots() | 1 << SLOTS).trailing_zeros() as usize
    }

    /// A bit for each slot that is empty.
    #[inline(always)]
    fn empty_slots(&self) -> u32 {
        self.slots_with([0; 3], [2])
    }
}

/// The index of the first slot that has a bit in `slots`.
#[inline(always)]
fn first(slots: u32) -> usize {
    slots.trailing_zeros() as usize % SLOTS
}

/// Numbers, which are found by a hash and some words.
pub(super) struct Table {
    /// Their count is a power of two.
    buckets: Vec<Bucket>,
    len: usize,
}

impl Table {
    /// An empty table with at least this many slots.
    pub(super) fn new(slots: usize) -> Self {
        Self { buckets: bytemuck::zeroed_vec(slots.div_ceil(SLOTS).next_power_of_two()), len: 0 }
    }

    /// The bucket at which the search for `hash` begins.
    #[inline(always)]
    pub(super) fn home(&self, hash: u32) -> &Bucket {
        &self.buckets[self.index(hash, 0)]
    }

    /// Fetches the first bucket of the search for `hash`. A search for a name that `may_be_new` often needs the second too.
    #[inline(always)]
    pub(super) fn prefetch(&self, hash: u32, may_be_new: bool) {
        let home = self.index(hash, 0);
        prefetch(&self.buckets, home);
        if may_be_new {
            prefetch(&self.buckets, home ^ 1);
        }
    }

    /// The bucket that the search for `hash` tries at this step. The steps reach every bucket, the nearest first.
    #[inline(always)]
    fn index(&self, hash: u32, step: usize) -> usize {
        (hash as usize ^ step) & (self.buckets.len() - 1)
    }

    /// The number in the slot that `matching` picks from a bucket, or else the bucket in which to add it.
    #[inline(always)]
    pub(super) fn find(&self, hash: u32, matching: impl Fn(&Bucket) -> u32) -> Result<u32, usize> {
        let mut step = 0;
        loop {
            let index = self.index(hash, step);
            let bucket = &self.buckets[index];
            match matching(bucket) {
                0 if bucket.empty_slots() == 0 => step += 1,
                0 => return Err(index),
                slots => return Ok(bucket.numbers[first(slots)]),
            }
        }
    }

    /// Fills a slot of the bucket that [`Self::find`] gave.
    #[inline(always)]
    pub(super) fn add(&mut self, bucket: usize, words: Words, number: u32) {
        let bucket = &mut self.buckets[bucket];
        bucket.fill(first(bucket.empty_slots()), words, number);
        self.len += 1;
    }

    /// Keeps the table at most five eighths full after `more` additions. `hash` gives the hash for a slot's words.
    #[inline]
    pub(super) fn reserve(&mut self, more: usize, hash: impl Fn(Words) -> u32) {
        let slots = ((self.len + more) * 8).div_ceil(5);
        if slots > self.buckets.len() * SLOTS {
            self.grow(slots, hash);
        }
    }

    /// Moves all to a table with at least this many slots.
    #[inline(never)]
    fn grow(&mut self, slots: usize, hash: impl Fn(Words) -> u32) {
        let old = std::mem::replace(self, Self::new(slots));
        // The slots in use are counted apart. Reading them off a bucket would have to wait for the last write to it.
        let mut lens = vec![0u8; self.buckets.len()];
        for bucket in &old.buckets {
            for slot in 0..bucket.len() {
                let words = bucket.words(1 << slot);
                let hash = hash(words);
                let mut step = 0;
                while usize::from(lens[self.index(hash, step)]) == SLOTS {
                    step += 1;
                }
                let index = self.index(hash, step);
                self.buckets[index].fill(lens[index].into(), words, bucket.numbers[slot]);
                lens[index] += 1;
            }
        }
        self.len = old.len;
    }
}
