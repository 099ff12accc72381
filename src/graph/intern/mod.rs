//! Numbers names in the order of their first mention.
//!
//! This is where most of the reading time goes, so a lookup costs one cache miss, taken early: short names
//! sit inside the table's slots, small integers index an array, and lookups are batched behind a prefetch.

mod merge;

use std::hash::BuildHasher;

use bytemuck::Zeroable;
use foldhash::fast::RandomState;

use super::Arena;
use crate::memory::prefetch;

const LONGEST_INLINE: usize = 11;
const BATCH: usize = 128;
/// In `Key::tail`, beside the length of a name that is too long to inline.
const LONG: u32 = 1 << 31;
/// A `Key::tail` that says that `head` is the name's value as an integer.
const INTEGER: u32 = 1 << 30;

/// A short name's bytes and length, a long name's place and length, or an integer.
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

/// A name in some text, and the bits that go with its number.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Mention {
    pub(crate) start: usize,
    pub(crate) len: u32,
    pub(crate) tag: u32,
}

/// For a long name, `head` holds its hash above its offset in the arena.
#[derive(Clone, Copy, Zeroable)]
#[repr(C)]
struct Slot {
    head: u64,
    tail: u32,
    /// One more than the name's number, so that 0 is an empty slot.
    entry: u32,
}

pub(crate) struct Interner {
    names: Arena,
    slots: Vec<Slot>,
    occupied: usize,
    /// Entries, as in a slot, for the integers below its length.
    integers: Vec<u32>,
    /// Names in `deferred_text`, each with the index of the word that receives its number.
    deferred: Vec<Mention>,
    deferred_words: Vec<usize>,
    deferred_text: Vec<u8>,
    keys: Vec<Key>,
    hasher: RandomState,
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

    /// Pushes `tag` on `words`; by the next [`Self::flush`], the number of `name` is ORed into it.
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

    pub(crate) fn flush(&mut self, words: &mut [u32]) {
        if self.deferred.is_empty() {
            return;
        }
        let (mut mentions, mut text) = (std::mem::take(&mut self.deferred), std::mem::take(&mut self.deferred_text));
        let mut numbers = [0; BATCH];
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
        self.fetch(
            text,
            mentions.iter().map(|mention| (mention.start, mention.len as usize)),
            &mut keys[..mentions.len()],
        );
        for ((key, mention), word) in keys.iter().zip(mentions).zip(words) {
            *word = mention.tag | self.find(*key, text).unwrap_or_else(|index| self.add(*key, text, index, *mention));
        }
        self.keys = keys;
    }

    /// Takes the batch if all its names are small integers, which need no keys.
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

    /// Fills in the keys of a batch of names, with what their lookups will read on its way into the cache.
    #[inline(always)]
    fn fetch(&self, text: &[u8], spans: impl Iterator<Item = (usize, usize)>, keys: &mut [Key]) {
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
        prefetch(&self.slots, self.home(key.hash));
        // A search that runs on by a slot or two often crosses into the next cache line.
        prefetch(&self.slots, self.home(key.hash) + 2);
        key
    }

    #[inline(always)]
    fn short_hash(&self, head: u64, tail: u32) -> u32 {
        let product = u128::from(head ^ self.seeds[0]) * u128::from(u64::from(tail) ^ self.seeds[1]);
        ((product as u64 ^ (product >> 64) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32
    }

    #[inline(always)]
    fn home(&self, hash: u32) -> usize {
        hash as usize & (self.slots.len() - 1)
    }

    /// Fetches the stored text that a long name will most likely be compared with.
    #[inline]
    fn prefetch_text(&self, key: Key) {
        if key.tail & LONG != 0 {
            let mut run = self.slots[self.home(key.hash)..].iter().take(4);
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
        let mut index = self.home(key.hash);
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
                let mut index =
                    self.home(if is_long { (slot.head >> 32) as u32 } else { self.short_hash(slot.head, slot.tail) });
                while self.slots[index].entry != 0 {
                    index = (index + 1) & (self.slots.len() - 1);
                }
                self.slots[index] = slot;
            }
        }
    }
}

/// Each page is written at once: reading a fresh one first would cost a second fault, which interrupts every thread.
fn empty_slots(count: usize) -> Vec<Slot> {
    let mut slots: Vec<Slot> = bytemuck::zeroed_vec(count);
    slots.iter_mut().step_by(4096 / size_of::<Slot>()).for_each(|slot| slot.entry = std::hint::black_box(0));
    slots
}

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
mod tests {
    use indexmap::IndexSet;

    use super::*;

    fn random_name(random: &mut fastrand::Rng) -> Vec<u8> {
        let (alphabet, longest): (&[u8], _) =
            random.choice([(&b"0123456789"[..], 9), (b"01\0:/", 5), (b"ab", 14)]).unwrap();
        (0..random.usize(..=longest)).map(|_| *random.choice(alphabet).unwrap()).collect()
    }

    #[test]
    fn numbers_names_as_an_ordered_set_does() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut expected = IndexSet::new();
        let mut pieces = Vec::new();
        for _ in 0..3 {
            let (mut interner, mut words, mut numbers) = (Interner::for_input(800_000_000), Vec::new(), Vec::new());
            for _ in 0..20_000 {
                let name = random_name(&mut random);
                let text = [&name[..], &b"7777777777777777"[..random.usize(..=16)]].concat();
                match random.u8(..200) {
                    0..10 => {
                        interner.intern_all(&text, &[Mention { start: 0, len: name.len() as u32, tag: 0 }], &mut words)
                    }
                    _ => interner.defer(&name, 0, &mut words),
                }
                numbers.push(expected.insert_full(name).0 as u32);
            }
            interner.flush(&mut words);
            pieces.push((interner, words, numbers));
        }
        let (first, words, numbers) = pieces.remove(0);
        assert_eq!(words, numbers);
        let (names, maps) = first.merge(pieces.iter().map(|piece| piece.0.names().clone()).collect());
        assert!(names.iter().eq(expected.iter().map(Vec::as_slice)));
        for ((_, words, numbers), map) in pieces.iter().zip(maps) {
            assert!(words.iter().map(|&word| map[word as usize]).eq(numbers.iter().copied()));
        }
    }
}
