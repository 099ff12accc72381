//! Numbers names in the order of their first mention.
//!
//! Most of the time of reading a large graph goes into looking names up, and most of that into cache misses. The table
//! is a hash table with linear probing, arranged so that a lookup costs one miss, which overlaps with others:
//!
//! - A short name is stored in its slot, so comparing it touches no other memory.
//! - A name that is a small integer skips the hash table, and indexes an array.
//! - Names are looked up in batches. The slots of a whole batch are prefetched before the first is examined.

mod merge;

use std::hash::BuildHasher;

use bytemuck::Zeroable;
use foldhash::fast::RandomState;

use super::arena::Arena;
use crate::memory::prefetch;

/// The longest name that is stored in its slot, in bytes.
const LONGEST_INLINE: usize = 11;
/// The number of names that are prefetched together.
const BATCH: usize = 128;
/// The bit of [`Key::tail`] that says that the name is too long to be stored in its slot.
const LONG: u32 = 1 << 31;
/// A `Key::tail` that says that `head` is the name's value as an integer.
const INTEGER: u32 = 1 << 30;

/// A name, prepared for a lookup.
///
/// | name | `head` | `tail` |
/// |---|---|---|
/// | short | its first 8 bytes | its next 3 bytes, and its length |
/// | long | its offset in the text | [`LONG`], and its length |
/// | integer | its value | [`INTEGER`] |
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Key {
    head: u64,
    tail: u32,
    hash: u32,
}

impl Key {
    #[inline(always)]
    fn long_name(self, text: &[u8]) -> &[u8] {
        &text[self.head as usize..][..(self.tail ^ LONG) as usize]
    }
}

/// A place in some text where a name stands.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Mention {
    pub(crate) start: usize,
    pub(crate) len: u32,
    /// High bits that the caller wants set in the name's number.
    pub(crate) tag: u32,
}

/// A bucket of the hash table.
///
/// `head` and `tail` are those of the name's [`Key`], except that for a long name, `head` holds its hash in the high
/// half and its offset in the arena in the low half.
#[derive(Clone, Copy, Zeroable)]
#[repr(C)]
struct Slot {
    head: u64,
    tail: u32,
    /// One more than the name's number, so that 0 is an empty slot.
    entry: u32,
}

/// Gives each distinct name a number, from 0.
pub(crate) struct Interner {
    names: Arena,
    slots: Vec<Slot>,
    occupied: usize,
    /// For each small integer, the number of the name that spells it, plus one; 0 if it has not been seen.
    integers: Vec<u32>,
    /// The names in `deferred_text` that wait for a full batch.
    deferred: Vec<Mention>,
    /// For each of those, the index of the word that is to receive its number.
    deferred_words: Vec<usize>,
    deferred_text: Vec<u8>,
    /// Scratch space for the keys of a batch.
    keys: Vec<Key>,
    /// Hashes long names.
    hasher: RandomState,
    /// Random numbers for the hash of short names, so that no input can be made to collide on purpose.
    seeds: [u64; 2],
}

impl Default for Interner {
    fn default() -> Self {
        Self::for_input(0)
    }
}

impl Interner {
    /// An interner for names from `input_bytes` of text, which bounds the table of integers.
    pub(crate) fn for_input(input_bytes: usize) -> Self {
        let hasher = RandomState::default();
        Self {
            names: Arena::default(),
            slots: empty_slots((input_bytes / 16).clamp(16, 512).next_power_of_two()),
            occupied: 0,
            integers: vec![0; (input_bytes / 8).min(100_000_000)],
            deferred: Vec::new(),
            deferred_words: Vec::new(),
            deferred_text: Vec::new(),
            keys: Vec::new(),
            seeds: [hasher.hash_one(0u8), hasher.hash_one(1u8)],
            hasher,
        }
    }

    pub(crate) fn names(&self) -> &Arena {
        &self.names
    }

    pub(crate) fn into_names(self) -> Arena {
        debug_assert!(self.deferred.is_empty());
        self.names
    }

    /// The number of `name`, which is added if it is new.
    pub(crate) fn intern(&mut self, name: &[u8]) -> u32 {
        debug_assert!(self.deferred.is_empty());
        let key = self.key(name, 0, name.len());
        self.reserve(1);
        self.find(key, name)
            .unwrap_or_else(|index| self.add(key, name, index, Mention { start: 0, len: name.len() as u32, tag: 0 }))
    }

    pub(crate) fn get(&self, name: &[u8]) -> Option<u32> {
        self.find(self.key(name, 0, name.len()), name).ok()
    }

    /// Pushes on `words` the number of each name, ORed with its tag.
    pub(crate) fn intern_all(&mut self, text: &[u8], mentions: &[Mention], words: &mut Vec<u32>) {
        self.flush(words);
        let start = words.len();
        words.resize(start + mentions.len(), 0);
        for (mentions, words) in mentions.chunks(BATCH).zip(words[start..].chunks_mut(BATCH)) {
            self.intern_batch(text, mentions, words);
        }
    }

    /// Like [`Self::intern_all`] for one name, but the lookup waits until there is a batch of them.
    ///
    /// A word is pushed at once, and holds the name's number only after the next [`Self::flush`].
    #[inline]
    pub(crate) fn defer(&mut self, name: &[u8], tag: u32, words: &mut Vec<u32>) {
        let len = name.len().min(LONG as usize - 1) as u32;
        self.deferred.push(Mention { start: self.deferred_text.len(), len, tag });
        self.deferred_text.extend_from_slice(name);
        self.deferred_words.push(words.len());
        words.push(tag);
        if self.deferred.len() == BATCH {
            self.flush(words);
        }
    }

    /// Looks up the deferred names, and writes their numbers into `words`.
    pub(crate) fn flush(&mut self, words: &mut [u32]) {
        if self.deferred.is_empty() {
            return;
        }
        let (mut mentions, mut text) = (std::mem::take(&mut self.deferred), std::mem::take(&mut self.deferred_text));
        let mut numbers = [0; BATCH];
        // Short names are read 16 bytes at a time, so the last one needs something after it.
        text.extend([0; 16]);
        self.intern_batch(&text, &mentions, &mut numbers);
        self.deferred_words.drain(..).zip(numbers).for_each(|(word, number)| words[word] = number);
        mentions.clear();
        text.clear();
        (self.deferred, self.deferred_text) = (mentions, text);
    }

    #[inline(never)]
    fn intern_batch(&mut self, text: &[u8], mentions: &[Mention], words: &mut [u32]) {
        if self.intern_integers(text, mentions, words) {
            return;
        }
        self.reserve(mentions.len());
        let mut keys = std::mem::take(&mut self.keys);
        keys.resize(keys.len().max(mentions.len()), Key::default());
        self.prepare_keys(
            text,
            mentions.iter().map(|mention| (mention.start, mention.len as usize)),
            &mut keys[..mentions.len()],
        );
        for ((key, mention), word) in keys.iter().zip(mentions).zip(words) {
            *word = mention.tag | self.find(*key, text).unwrap_or_else(|index| self.add(*key, text, index, *mention));
        }
        self.keys = keys;
    }

    /// Numbers the batch if all its names are small integers, which need no hashing. Returns whether they were.
    #[inline(always)]
    fn intern_integers(&mut self, text: &[u8], mentions: &[Mention], words: &mut [u32]) -> bool {
        let limit = self.integers.len() as u64;
        for (mention, word) in mentions.iter().zip(&mut *words) {
            let bytes = text.get(mention.start..mention.start + 8).and_then(|bytes| bytes.try_into().ok());
            match bytes.and_then(|bytes| integer(u64::from_le_bytes(bytes), mention.len as usize)) {
                Some(value) if value < limit => *word = value as u32,
                _ => return false,
            }
            prefetch(&self.integers, *word as usize);
        }
        for (mention, word) in mentions.iter().zip(words) {
            let (key, index) = (Key { head: (*word).into(), tail: INTEGER, hash: 0 }, *word as usize);
            *word = mention.tag
                | self.integers[index].checked_sub(1).unwrap_or_else(|| self.add(key, text, index, *mention));
        }
        true
    }

    /// Makes the keys of a batch of names, and prefetches what their lookups will read.
    #[inline(always)]
    fn prepare_keys(&self, text: &[u8], spans: impl Iterator<Item = (usize, usize)>, keys: &mut [Key]) {
        let mut tails = 0;
        for (key, (start, len)) in keys.iter_mut().zip(spans) {
            *key = self.key(text, start, len);
            tails |= key.tail;
        }
        if tails & LONG != 0 {
            keys.iter().for_each(|&key| self.prefetch_text(key));
        }
    }

    /// The key of the `len` bytes of `text` from `start`. Its slot is prefetched.
    #[inline(always)]
    fn key(&self, text: &[u8], start: usize, len: usize) -> Key {
        let key = if len > LONGEST_INLINE {
            let hash = self.hasher.hash_one(&text[start..start + len]) as u32;
            Key { head: start as u64, tail: LONG | len.min(LONG as usize - 1) as u32, hash }
        } else {
            let bytes = text[start..].first_chunk::<16>().copied().unwrap_or_else(|| padded(&text[start..][..len]));
            let name = u128::from_le_bytes(bytes) & PREFIX_MASKS[len];
            let head = name as u64;
            if let Some(value) = integer(head, len).filter(|&value| value < self.integers.len() as u64) {
                prefetch(&self.integers, value as usize);
                return Key { head: value, tail: INTEGER, hash: 0 };
            }
            let tail = (name >> 64) as u32 | (len as u32) << 24;
            Key { head, tail, hash: self.short_hash(head, tail) }
        };
        prefetch(&self.slots, self.first_slot(key.hash));
        // A search that runs on by a slot or two often crosses into the next cache line.
        prefetch(&self.slots, self.first_slot(key.hash) + 2);
        key
    }

    #[inline(always)]
    fn short_hash(&self, head: u64, tail: u32) -> u32 {
        let product = u128::from(head ^ self.seeds[0]) * u128::from(u64::from(tail) ^ self.seeds[1]);
        ((product as u64 ^ (product >> 64) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32
    }

    /// The slot at which the search for a name with this hash begins.
    #[inline(always)]
    fn first_slot(&self, hash: u32) -> usize {
        hash as usize & (self.slots.len() - 1)
    }

    /// Fetches the stored text that a long name will most likely be compared with.
    #[inline]
    fn prefetch_text(&self, key: Key) {
        if key.tail & LONG != 0 {
            let mut run = self.slots[self.first_slot(key.hash)..].iter().take(4);
            if let Some(slot) = run.find(|slot| (slot.head >> 32) as u32 == key.hash) {
                let offset = slot.head as u32 as usize;
                prefetch(self.names.bytes(), offset);
                prefetch(self.names.bytes(), offset + (key.tail ^ LONG) as usize - 1);
            }
        }
    }

    /// The name's number, or the index at which to add it. `text` is what the key was made from.
    #[inline(always)]
    fn find(&self, key: Key, text: &[u8]) -> Result<u32, usize> {
        if key.tail == INTEGER {
            return self.integers[key.head as usize].checked_sub(1).ok_or(key.head as usize);
        }
        let mut index = self.first_slot(key.hash);
        loop {
            let slot = self.slots[index];
            if slot.entry == 0 {
                return Err(index);
            }
            let is_same = if key.tail & LONG == 0 {
                (slot.head == key.head) & (slot.tail == key.tail)
            } else {
                slot.tail == key.tail
                    && (slot.head >> 32) as u32 == key.hash
                    && self.names.bytes()[slot.head as u32 as usize..].starts_with(key.long_name(text))
            };
            if is_same {
                return Ok(slot.entry - 1);
            }
            index = (index + 1) & (self.slots.len() - 1);
        }
    }

    /// Stores a new name at the `index` that [`Self::find`] gave, and returns its number.
    #[inline(never)]
    fn add(&mut self, key: Key, text: &[u8], index: usize, name: Mention) -> u32 {
        let entry = self.names.len() as u32 + 1;
        if key.tail == INTEGER {
            self.integers[index] = entry;
        } else {
            let head = if key.tail & LONG == 0 {
                key.head
            } else {
                u64::from(key.hash) << 32 | self.names.bytes().len() as u64
            };
            self.slots[index] = Slot { head, tail: key.tail, entry };
            self.occupied += 1;
        }
        self.names.push_from(&text[name.start..], name.len as usize)
    }

    /// Keeps the table at most five eighths full after `more` new names.
    fn reserve(&mut self, more: usize) {
        while (self.occupied + more) * 8 > self.slots.len() * 5 {
            let grown = empty_slots(self.slots.len() * if self.slots.len() < 1 << 17 { 4 } else { 2 });
            for slot in std::mem::replace(&mut self.slots, grown).into_iter().filter(|slot| slot.entry != 0) {
                let is_long = slot.tail & LONG != 0;
                let mut index = self.first_slot(if is_long {
                    (slot.head >> 32) as u32
                } else {
                    self.short_hash(slot.head, slot.tail)
                });
                while self.slots[index].entry != 0 {
                    index = (index + 1) & (self.slots.len() - 1);
                }
                self.slots[index] = slot;
            }
        }
    }
}

/// A table of empty slots, each memory page of which has been written to.
///
/// The system maps fresh memory lazily. If a page were first read and later written, it would fault twice, and the
/// second fault interrupts every thread.
fn empty_slots(count: usize) -> Vec<Slot> {
    let mut slots: Vec<Slot> = bytemuck::zeroed_vec(count);
    slots.iter_mut().step_by(4096 / size_of::<Slot>()).for_each(|slot| slot.entry = std::hint::black_box(0));
    slots
}

/// A short name near the end of its text, filled up with zeros.
#[cold]
fn padded(name: &[u8]) -> [u8; 16] {
    let mut padded = [0; 16];
    padded[..name.len()].copy_from_slice(name);
    padded
}

/// Entry `n` keeps the first `n` bytes of a little-endian word.
const PREFIX_MASKS: [u128; LONGEST_INLINE + 1] = {
    let mut masks = [0; LONGEST_INLINE + 1];
    let mut len = 0;
    while len <= LONGEST_INLINE {
        masks[len] = (1 << (8 * len)) - 1;
        len += 1;
    }
    masks
};

/// The value of the first `len` bytes of `text`, if they are at most 8 digits with no needless leading zero.
///
/// All eight bytes are checked and converted at once, as one little-endian word: digits are joined into pairs, pairs
/// into fours, and fours into the number.
#[inline(always)]
fn integer(text: u64, len: usize) -> Option<u64> {
    const EACH: u64 = 0x0101_0101_0101_0101;
    let first = text as u8;
    if !(1..=8).contains(&len) || !first.is_ascii_digit() || (first == b'0' && len > 1) {
        return None;
    }
    let digits = (text ^ (EACH * 0x30)) << (64 - 8 * len);
    if (digits | digits.wrapping_add(EACH * 0x76)) & (EACH * 0x80) != 0 {
        return None;
    }
    let pairs = (digits * 10 + (digits >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
    Some(fours.wrapping_mul(10_000).wrapping_add(fours >> 32) & 0xffff_ffff)
}

#[cfg(test)]
mod tests;
