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
/// Moving fewer buckets than this does not pay for a thread.
const LEAST_PART: usize = 1 << 14;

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

    /// Fetches the first bucket of the search for `hash`, and the second too if `with_second`.
    #[inline(always)]
    pub(super) fn prefetch(&self, hash: u32, with_second: bool) {
        let home = self.index(hash, 0);
        prefetch(&self.buckets, home);
        if with_second {
            prefetch(&self.buckets, home ^ 1);
        }
    }

    /// The bucket that the search for `hash` tries at this step. The steps reach every bucket, the nearest first.
    #[inline(always)]
    fn index(&self, hash: u32, step: usize) -> usize {
        home_index(hash, self.buckets.len()) ^ step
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
    pub(super) fn reserve(&mut self, more: usize, hash: impl Fn(Words) -> u32 + Sync) {
        let slots = ((self.len + more) * 8).div_ceil(5);
        if slots > self.buckets.len() * SLOTS {
            self.grow(slots, hash);
        }
    }

    /// Moves all to a table with at least this many slots.
    ///
    /// Both tables are in the order of the hashes, so they can be cut into parts that are moved side by side. Those get threads
    /// of their own, since rayon's may all be waiting for the table.
    #[inline(never)]
    fn grow(&mut self, slots: usize, hash: impl Fn(Words) -> u32 + Sync) {
        let old = std::mem::replace(self, Self::new(slots));
        let most_parts = old.buckets.len() / LEAST_PART;
        let parts = if most_parts < 2 { 1 } else { 1 << most_parts.min(rayon::current_num_threads()).ilog2() };
        let len = self.buckets.len();
        let home_of = |words| home_index(hash(words), len);
        let old_parts = old.buckets.chunks(old.buckets.len() / parts);
        let strays = std::thread::scope(|scope| {
            let mut tasks = (old_parts.zip(self.buckets.chunks_mut(len / parts)).enumerate())
                .map(|(part, (old, new))| move || move_part(old, new, part * new.len(), home_of));
            let own = tasks.next();
            let others: Vec<_> = tasks.map(|task| scope.spawn(task)).collect();
            let mut strays = own.map_or(Vec::new(), |mut task| task());
            for other in others {
                strays.extend(other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            }
            strays
        });
        for (words, number) in strays {
            if let Err(free) = self.find(hash(words), |_| 0) {
                self.add(free, words, number);
            }
        }
        self.len = old.len;
    }
}

/// The index of the bucket at which the search for `hash` begins, in a table of `len` buckets.
#[inline(always)]
fn home_index(hash: u32, len: usize) -> usize {
    ((u64::from(hash) * len as u64) >> 32) as usize
}

/// Moves what `old` holds to `new`, the part of a table that starts at the bucket `first`.
///
/// It returns what belongs in another part, or finds no room in this one.
fn move_part(old: &[Bucket], new: &mut [Bucket], first: usize, home_of: impl Fn(Words) -> usize) -> Vec<(Words, u32)> {
    // The slots in use are counted apart. Reading them off a bucket would have to wait for the last write to it.
    let mut lens = vec![0u8; new.len()];
    let mut strays = Vec::new();
    for bucket in old {
        for slot in 0..bucket.len() {
            let words = bucket.words(1 << slot);
            let home = home_of(words).wrapping_sub(first);
            let mut steps = 0..if home < new.len() { new.len() } else { 0 };
            if let Some(step) = steps.find(|step| usize::from(lens[home ^ step]) < SLOTS) {
                new[home ^ step].fill(lens[home ^ step].into(), words, bucket.numbers[slot]);
                lens[home ^ step] += 1;
            } else {
                strays.push((words, bucket.numbers[slot]));
            }
        }
    }
    strays
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Some hashes crowd at the middle of the table, where two parts meet.
    #[test]
    fn every_number_is_found_after_growing_on_several_threads() {
        let hash = |words: Words| match words[0] {
            crowded @ ..300 => (1 << 31) - crowded % 2,
            other => other.wrapping_mul(0x9e37_79b9),
        };
        let find = |table: &Table, words| table.find(hash(words), |bucket| bucket.slots_with(words, [0, 1, 2]));
        let mut table = Table::new(4);
        rayon::ThreadPoolBuilder::new().num_threads(5).build().unwrap().install(|| {
            for number in 0..400_000 {
                table.reserve(1, hash);
                table.add(find(&table, [number, 0, 1]).unwrap_err(), [number, 0, 1], number);
            }
        });
        assert!((0..400_000).all(|number| find(&table, [number, 0, 1]) == Ok(number)));
    }

    #[test]
    fn what_does_not_belong_in_a_part_or_does_not_fit_it_is_handed_back() {
        let mut old = [Bucket::zeroed(); 2];
        for number in 0..6 {
            old[number as usize / SLOTS].fill(number as usize % SLOTS, [number, 0, 1], number);
        }
        let mut new = [Bucket::zeroed()];
        let strays = move_part(&old, &mut new, 7, |words| if words[0] == 1 { 6 } else { 7 });
        assert_eq!((new[0].numbers, strays), ([0, 2, 3, 4], vec![([1, 0, 1], 1), ([5, 0, 1], 5)]));
    }
}
