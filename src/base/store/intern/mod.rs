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
mod merge;
mod table;

pub(crate) use integers::leading_integer;
use integers::{spelled, whole_integer};
use key::{Key, KeyMaker, LONGEST};
use table::{Bucket, Table};

use super::arena::Arena;
use super::edge_log::SOURCE;
use crate::base::memory::prefetch;

/// The number of deferred names that are looked up together.
const BATCH: usize = 256;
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
    /// For each small integer, the number of the name that spells it, plus one; 0 if it has not been seen.
    integers: Vec<u32>,
    /// The names in `deferred_text` that wait for a full batch.
    deferred: Vec<Mention>,
    /// For each of those, the index of the word that is to receive its number.
    deferred_words: Vec<usize>,
    deferred_text: Vec<u8>,
}

impl Default for Interner {
    fn default() -> Self {
        Self::for_input(0)
    }
}

impl Interner {
    /// An interner for names from `input_bytes` of text, which bounds the table of integers.
    pub(crate) fn for_input(input_bytes: usize) -> Self {
        let integer_limit = (input_bytes / 8).min(100_000_000);
        Self {
            names: Arena::default(),
            keys: KeyMaker::new(integer_limit),
            table: Table::new((input_bytes / 16).clamp(16, 512)),
            integers: vec![0; integer_limit],
            deferred: Vec::new(),
            deferred_words: Vec::new(),
            deferred_text: Vec::new(),
        }
    }

    pub(crate) fn names(&self) -> &Arena {
        &self.names
    }

    pub(crate) fn into_names(self) -> Arena {
        debug_assert!(self.deferred.is_empty());
        self.names
    }

    /// Gives `name` a new number without looking for it, and so that it is not found later. That suits a text that is
    /// seldom repeated, and whose repeats may have numbers of their own.
    pub(crate) fn add_unsought(&mut self, name: &[u8]) -> u32 {
        self.names.push(name)
    }

    /// The number of `name`, which is added if it is new.
    pub(crate) fn intern(&mut self, name: &[u8]) -> u32 {
        debug_assert!(self.deferred.is_empty());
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

    /// Pushes on `words` the number of each name, ORed with its tag.
    pub(crate) fn intern_all(&mut self, text: &[u8], mentions: &[Mention], words: &mut Vec<u32>) {
        self.flush(words);
        let start = words.len();
        words.resize(start + mentions.len(), 0);
        self.intern_batch(text, mentions, &mut words[start..]);
    }

    /// Like [`Self::intern_all`] for one name, but the lookup waits until there is a batch of them.
    ///
    /// A word is pushed at once, and holds the name's number only after the next [`Self::flush`].
    #[inline]
    pub(crate) fn defer(&mut self, name: &[u8], tag: u32, words: &mut Vec<u32>) {
        let len = name.len().min(LONGEST) as u32;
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
        let mut mentions = std::mem::take(&mut self.deferred);
        let mut text = std::mem::take(&mut self.deferred_text);
        let mut numbers = [0; BATCH];
        // Short names are read 16 bytes at a time, so the last one needs something after it.
        text.extend([0; 16]);
        self.intern_batch(&text, &mentions, &mut numbers);
        self.deferred_words.drain(..).zip(numbers).for_each(|(word, number)| words[word] = number);
        mentions.clear();
        text.clear();
        (self.deferred, self.deferred_text) = (mentions, text);
    }

    /// Whether `value` is small enough for [`Self::intern_integers`]. Its entry is prefetched.
    #[inline(always)]
    pub(crate) fn prepare_integer(&self, value: u32) -> bool {
        prefetch(&self.integers, value as usize);
        (value as usize) < self.integers.len()
    }

    /// Like [`Self::intern_all`], for names that are given as the integers that they spell. Each may be tagged as a [`SOURCE`].
    pub(crate) fn intern_integers(&mut self, values: &[u32], words: &mut Vec<u32>) {
        self.flush(words);
        let integers = &mut self.integers[..];
        let names = &mut self.names;
        words.extend(
            values.iter().map(move |&value| value & SOURCE | number_of_integer(integers, names, value & !SOURCE)),
        );
    }

    fn intern_batch(&mut self, text: &[u8], mentions: &[Mention], words: &mut [u32]) {
        if !self.intern_if_integers(text, mentions, words) {
            self.intern_any(text, mentions, words);
        }
    }

    /// Numbers the batch if all its names are small integers, which need no hashing. Returns whether they were.
    #[inline(never)]
    fn intern_if_integers(&mut self, text: &[u8], mentions: &[Mention], words: &mut [u32]) -> bool {
        for (mention, word) in mentions.iter().zip(&mut *words) {
            let Some(bytes) = text.get(mention.start..mention.start + 8) else { return false };
            match whole_integer(u64::from_le(bytemuck::pod_read_unaligned(bytes)), mention.len as usize) {
                Some(value) if self.prepare_integer(value) => *word = value,
                _ => return false,
            }
        }
        for (mention, word) in mentions.iter().zip(words) {
            *word = mention.tag | number_of_integer(&mut self.integers, &mut self.names, *word);
        }
        true
    }

    #[inline(never)]
    fn intern_any(&mut self, text: &[u8], mentions: &[Mention], words: &mut [u32]) {
        self.reserve(mentions.len());
        let mut queue = Queue::new(self, text, mentions);
        for (index, (mention, word)) in mentions.iter().zip(words).enumerate() {
            *word = self.find_or_add(queue.key(index), text, mention) | mention.tag;
            queue.pass(index, self, text, mentions);
        }
    }

    /// Makes the key of a name, and prefetches what its lookup will read first.
    #[inline(always)]
    fn prepare(&self, text: &[u8], name: Mention) -> Key {
        let key = self.keys.key(text, name.start, name.len as usize);
        if key.is_short() || key.is_long() {
            self.table.prefetch(key.hash);
        } else {
            prefetch(&self.integers, key.words[0] as usize);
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

    /// The number of the name that stands in `text` from `start`, or the index at which to add it.
    #[inline(always)]
    fn find(&self, key: Key, text: &[u8], start: usize) -> Result<u32, usize> {
        if key.is_short() {
            self.table.find(key.hash, |bucket| bucket.slots_with(key.words, [0, 1, 2]))
        } else if key.is_long() {
            let name = &text[start..][..key.long_len()];
            self.table.find(key.hash, |bucket| self.slots_with_long_name(bucket, key, name))
        } else {
            self.integers[key.words[0] as usize].checked_sub(1).ok_or(key.words[0] as usize)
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
        let number = self.names.len() as u32;
        if key.is_long() {
            key.words[1] = self.names.bytes().len() as u32;
        }
        if key.is_short() || key.is_long() {
            self.table.add(index, key.words, number);
        } else {
            self.integers[index] = number + 1;
        }
        self.names.push_from(&text[name.start..], name.len as usize)
    }

    /// Makes room for `more` new names.
    fn reserve(&mut self, more: usize) {
        self.table.reserve(more, |words| self.keys.hash_again(words));
    }
}

/// Whether `text` starts with `name`. Up to 32 bytes are compared as two halves that may overlap, which spares a call.
#[inline(always)]
fn starts_with(text: &[u8], name: &[u8]) -> bool {
    text.get(..name.len()).is_some_and(|start| match name.len() {
        16..=32 => (start.first_chunk::<16>() == name.first_chunk()) & (start.last_chunk::<16>() == name.last_chunk()),
        _ => start == name,
    })
}

/// The number of the name that spells `value`, which is added to `names` and `integers` if it is new.
#[inline(always)]
fn number_of_integer(integers: &mut [u32], names: &mut Arena, value: u32) -> u32 {
    let entry = &mut integers[value as usize];
    if *entry == 0 {
        let (text, len) = spelled(value);
        *entry = names.push_from(&u128::from(text).to_le_bytes(), len) + 1;
    }
    *entry - 1
}

/// The keys of the next few names of a batch, whose buckets are being fetched.
struct Queue([Key; AHEAD]);

impl Queue {
    #[inline(always)]
    fn new(interner: &Interner, text: &[u8], mentions: &[Mention]) -> Self {
        let mut keys = [Key::default(); AHEAD];
        for (key, &name) in keys.iter_mut().zip(mentions) {
            *key = interner.prepare(text, name);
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
            self.0[index % AHEAD] = interner.prepare(text, later);
        }
    }
}

#[cfg(test)]
mod tests;
