//! Numbers names in the order of their first mention.
//!
//! Most of the time of reading a large graph goes into looking names up, and most of that into cache misses. So a
//! lookup is arranged to cost one miss, which overlaps with others:
//!
//! - A short name is stored in its slot of the hash table, so comparing it touches no other memory.
//! - A name that is a small integer skips the hash table, and indexes an array.
//! - Names are looked up in batches. While one is examined, the buckets of those a little later are on their way.

mod integers;
mod key;
mod new_names;
mod piece;
mod shared;
mod table;

pub(crate) use integers::leading_integer;
use integers::{IntegerTable, whole_integer};
use key::{Key, KeyMaker};
pub(crate) use new_names::NewNames;
pub(crate) use piece::PieceNames;
pub(crate) use shared::{Renumbering, SharedNames};
use table::{Bucket, Table};

use super::MISSING;
use super::arena::{Arena, starts_with};
use super::edge_log::SOURCE;
use crate::base::memory::prefetch;

/// The number of an arena's names that are looked up together.
const BATCH: usize = 1024;
/// How many names before its lookup a name's bucket is prefetched.
const AHEAD: usize = 32;

/// A place in some text where a name stands.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Mention {
    pub(crate) start: usize,
    pub(crate) len: u32,
    /// High bits that the caller wants set in the name's number.
    pub(crate) tag: u32,
}

/// Gives each distinct name a number, from 0.
pub(crate) struct Interner {
    names: Arena,
    keys: KeyMaker,
    table: Table,
    integers: IntegerTable,
}

/// The least integer that is not looked up in an array, in a text of `input_bytes`.
fn integer_limit(input_bytes: usize) -> usize {
    (input_bytes / 8).min(100_000_000)
}

impl Default for Interner {
    fn default() -> Self {
        Self::for_input(0)
    }
}

impl Interner {
    /// An interner for names from `input_bytes` of text, which bounds the table of integers.
    pub(crate) fn for_input(input_bytes: usize) -> Self {
        let integer_limit = integer_limit(input_bytes);
        Self {
            names: Arena::default(),
            keys: KeyMaker::new(integer_limit),
            table: Table::new((input_bytes / 16).clamp(16, 512)),
            integers: IntegerTable::new(integer_limit),
        }
    }

    pub(crate) fn names(&self) -> &Arena {
        &self.names
    }

    pub(crate) fn into_names(self) -> Arena {
        self.names
    }

    /// The number of `name`, which is added if it is new.
    pub(crate) fn intern(&mut self, name: &[u8]) -> u32 {
        self.reserve(1);
        self.find_or_add(
            self.keys.key(name, 0, name.len()),
            name,
            &Mention { start: 0, len: name.len() as u32, tag: 0 },
        )
    }

    pub(crate) fn get(&self, name: &[u8]) -> Option<u32> {
        self.find(self.keys.key(name, 0, name.len()), name, 0).ok()
    }

    /// The number of each of `names`. Those that are new are added.
    pub(crate) fn add_all(&mut self, names: &Arena) -> Vec<u32> {
        self.names.note_overflow_of(names);
        let mut numbers = vec![0; names.len()];
        self.add_from(names, 0, &mut numbers);
        numbers
    }

    /// Like [`Self::add_all`], for as many of `names` from the `first` on as there are `numbers` to be written.
    fn add_from(&mut self, names: &Arena, first: u32, numbers: &mut [u32]) {
        let mut mentions = Vec::with_capacity(BATCH.min(numbers.len()));
        for (first, numbers) in (first..).step_by(BATCH).zip(numbers.chunks_mut(BATCH)) {
            let spans = (first..first + numbers.len() as u32).map(|id| names.span(id));
            mentions.clear();
            mentions.extend(spans.map(|span| Mention { start: span.start, len: span.len() as u32, tag: 0 }));
            self.intern_batch(names.bytes(), &mentions, numbers);
        }
    }

    /// Writes into `words` the number of each name, ORed with its tag, or [`MISSING`].
    #[inline(never)]
    pub(crate) fn find_batch(&self, text: &[u8], mentions: &[Mention], words: &mut [u32]) {
        if self.read_integers(text, mentions, words) {
            for (mention, word) in mentions.iter().zip(words) {
                *word = self.integers.get(*word) | mention.tag;
            }
            return;
        }
        let mut queue = Queue::<false>::new(self, text, mentions);
        for (index, (mention, word)) in mentions.iter().zip(words).enumerate() {
            *word = self.find(queue.key(index), text, mention.start).unwrap_or(MISSING) | mention.tag;
            queue.pass(index, self, text, mentions);
        }
    }

    /// Replaces each of `words`, a small integer that may be tagged as a [`SOURCE`], by the number of the name that it spells.
    ///
    /// `PREFETCHES` is whether their entries have yet to be fetched.
    fn number_integers<const PREFETCHES: bool>(&mut self, words: &mut [u32]) {
        for index in 0..words.len() {
            if PREFETCHES && let Some(later) = words.get(index + AHEAD) {
                self.integers.prepare(later & !SOURCE);
            }
            words[index] = words[index] & SOURCE | self.integers.intern(words[index] & !SOURCE, &mut self.names);
        }
    }

    /// Writes into `words` the number of each name, ORed with its tag. Those that are new are added.
    pub(crate) fn intern_batch(&mut self, text: &[u8], mentions: &[Mention], words: &mut [u32]) {
        if !self.read_integers(text, mentions, words) {
            return self.intern_any(text, mentions, words);
        }
        for (mention, word) in mentions.iter().zip(words) {
            *word = mention.tag | self.integers.intern(*word, &mut self.names);
        }
    }

    /// Writes into `words` the values of a batch whose names are all small integers, which need no hashing. Returns whether they are.
    #[inline(never)]
    fn read_integers(&self, text: &[u8], mentions: &[Mention], words: &mut [u32]) -> bool {
        for (mention, word) in mentions.iter().zip(words) {
            let Some(bytes) = text.get(mention.start..mention.start + 8) else { return false };
            match whole_integer(u64::from_le(bytemuck::pod_read_unaligned(bytes)), mention.len as usize) {
                Some(value) if self.integers.prepare(value) => *word = value,
                _ => return false,
            }
        }
        true
    }

    #[inline(never)]
    fn intern_any(&mut self, text: &[u8], mentions: &[Mention], words: &mut [u32]) {
        self.reserve(mentions.len());
        let mut queue = Queue::<true>::new(self, text, mentions);
        for (index, (mention, word)) in mentions.iter().zip(words).enumerate() {
            *word = self.find_or_add(queue.key(index), text, mention) | mention.tag;
            queue.pass(index, self, text, mentions);
        }
    }

    /// Makes the key of a name, and prefetches what its lookup will read first.
    #[inline(always)]
    fn prepare(&self, text: &[u8], name: Mention, may_be_added: bool) -> Key {
        let key = self.keys.key(text, name.start, name.len as usize);
        if key.is_short() || key.is_long() {
            // A search for a new name often needs the second bucket too. For a long name that is rare, but costs two misses.
            self.table.prefetch(key.hash, may_be_added || key.is_long());
        } else {
            self.integers.prepare(key.words[0]);
        }
        key
    }

    /// Fetches the stored text that a long name will most likely be compared with.
    #[inline(always)]
    fn prefetch_text(&self, key: Key) {
        let bucket = self.table.home(key.hash);
        let offset = bucket.words(bucket.slots_with(key.words, [0]))[1] as usize;
        prefetch(self.names.bytes(), offset);
        prefetch(self.names.bytes(), offset + key.long_len() - 1);
    }

    /// The number of the name that stands in `text` from `start`, or the bucket in which to add it.
    #[inline(always)]
    fn find(&self, key: Key, text: &[u8], start: usize) -> Result<u32, usize> {
        if key.is_short() {
            self.table.find(key.hash, |bucket| bucket.slots_with(key.words, [0, 1, 2]))
        } else if key.is_long() {
            let name = &text[start..][..key.long_len()];
            self.table.find(key.hash, |bucket| self.slots_with_long_name(bucket, key, name))
        } else {
            Some(self.integers.get(key.words[0])).filter(|&number| number != MISSING).ok_or(0)
        }
    }

    /// Bits for slots of `bucket`, of which the first holds `name`; 0 if none does.
    #[inline(always)]
    fn slots_with_long_name(&self, bucket: &Bucket, key: Key, name: &[u8]) -> u32 {
        let mut slots = bucket.slots_with(key.words, [0, 2]);
        while slots != 0 && !starts_with(&self.names.bytes()[bucket.words(slots)[1] as usize..], name) {
            slots &= slots - 1;
        }
        slots
    }

    #[inline(always)]
    fn find_or_add(&mut self, mut key: Key, text: &[u8], name: &Mention) -> u32 {
        let index = match self.find(key, text, name.start) {
            Ok(number) => return number,
            Err(index) => index,
        };
        if key.is_long() {
            key.words[1] = self.names.bytes().len() as u32;
        } else if !key.is_short() {
            return self.integers.intern(key.words[0], &mut self.names);
        }
        self.table.add(index, key.words, self.names.len() as u32);
        self.names.push_from(&text[name.start..], name.len as usize)
    }

    /// Makes room for `more` new names.
    fn reserve(&mut self, more: usize) {
        self.table.reserve(more, |words| self.keys.hash_again(words));
    }
}

/// The keys of the next few names of a batch, whose buckets are being fetched.
///
/// `ADDS` is whether names that are new will be added.
struct Queue<const ADDS: bool>([Key; AHEAD]);

impl<const ADDS: bool> Queue<ADDS> {
    #[inline(always)]
    fn new(interner: &Interner, text: &[u8], mentions: &[Mention]) -> Self {
        let mut keys = [Key::default(); AHEAD];
        for (key, &name) in keys.iter_mut().zip(mentions) {
            *key = interner.prepare(text, name, ADDS);
        }
        // These are already past the place in the queue at which the text of a long name is fetched.
        for &key in keys[..AHEAD / 2].iter().filter(|key| key.is_long()) {
            interner.prefetch_text(key);
        }
        Self(keys)
    }

    /// The key of the name with this index, which must be the next.
    #[inline(always)]
    fn key(&self, index: usize) -> Key {
        self.0[index % AHEAD]
    }

    /// Lets a later name take the place of the one with this index.
    #[inline(always)]
    fn pass(&mut self, index: usize, interner: &Interner, text: &[u8], mentions: &[Mention]) {
        // Halfway through the queue, a name's bucket has arrived and tells where its text is.
        if self.key(index).is_long() && self.key(index + AHEAD / 2).is_long() {
            interner.prefetch_text(self.key(index + AHEAD / 2));
        }
        if let Some(&later) = mentions.get(index + AHEAD) {
            self.0[index % AHEAD] = interner.prepare(text, later, ADDS);
        }
    }
}

#[cfg(test)]
mod tests;
