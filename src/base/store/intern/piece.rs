//! Numbers the names of one piece of a text, while other threads do the pieces beside it.
//!
//! All threads look names up in one [table](SharedNames). A name that it lacks gets a provisional number, and is
//! [added](SharedNames::absorb) when all the pieces before have been. So every name gets the number that a single pass would
//! have given it.
//!
//! Only one thread at a time can add names, so a piece hands on as few as it can. It starts with a small table of its own, which
//! is enough if each name is mentioned several times close together. If it is not, the piece turns to the shared table, and keeps
//! its own only while the names that are missing there come up again.

use super::key::LONGEST;
use super::new_names::{NewNames, provisional};
use super::shared::SharedNames;
use super::{Interner, Mention};
use crate::base::store::MISSING;

/// The number of deferred names that are looked up together.
const BATCH: usize = 256;
/// So many lookups show whether a piece's own table is worth looking in.
const TRIAL: usize = 256;
/// A piece's own table gets room for so many names, if it is the only one that is looked in.
const OWN_NAMES: usize = 1 << 13;
/// A piece whose own table finds less than this percentage of its names turns to the shared table.
const HITS_ALONE: usize = 40;
/// It stops looking in its own table if that then finds less than this percentage of the missing names.
const HITS_AMONG_MISSING: usize = 12;

/// How often a table has been looked in, and how often it had the name.
#[derive(Default)]
struct HitRate {
    lookups: usize,
    hits: usize,
}

impl HitRate {
    /// Whether the trial is over, and has shown a rate below this `percentage`.
    fn is_below(&self, percentage: usize) -> bool {
        self.lookups >= TRIAL && 100 * self.hits < percentage * self.lookups
    }

    fn count(&mut self, lookups: usize, misses: usize) {
        self.lookups += lookups;
        self.hits += lookups - misses;
    }
}

/// Gives the names of a piece their numbers. Two provisional numbers may stand for the same name.
pub(crate) struct PieceNames<'a> {
    shared: &'a SharedNames,
    new: NewNames,
    /// Whether it has turned to the shared table.
    looks_in_shared: bool,
    own_hits: HitRate,
    /// Scratch space for the names of a batch that the shared table lacks, the index in the batch of each, and their numbers.
    missed: Vec<Mention>,
    missed_at: Vec<usize>,
    missed_words: Vec<u32>,
    /// The names in `deferred_text` that wait for a full batch.
    deferred: Vec<Mention>,
    /// For each of those, the index of the word that is to receive its number.
    deferred_words: Vec<usize>,
    deferred_text: Vec<u8>,
}

impl<'a> PieceNames<'a> {
    /// The names of a piece that is read after those whose names are `shared`.
    pub(crate) fn new(shared: &'a SharedNames) -> Self {
        let is_first = !shared.has_begun();
        let table = Interner::for_input(if is_first { shared.input_bytes } else { 0 });
        Self {
            shared,
            new: NewNames::new(table, is_first),
            looks_in_shared: false,
            own_hits: HitRate::default(),
            missed: Vec::new(),
            missed_at: Vec::new(),
            missed_words: Vec::new(),
            deferred: Vec::new(),
            deferred_words: Vec::new(),
            deferred_text: Vec::new(),
        }
    }

    /// About how many names there are, shared and new.
    pub(crate) fn len(&self) -> usize {
        self.shared.len() + self.new.table.names.len()
    }

    /// A number for `name`. One name is not worth the wait for the shared table, so only the piece's own is looked in.
    pub(crate) fn intern(&mut self, name: &[u8]) -> u32 {
        debug_assert!(self.deferred.is_empty());
        let own = self.new.table.intern(name);
        self.new.number(own)
    }

    /// Gives `name` a new number without looking for it, and so that it is not found later. That suits a text that is
    /// seldom repeated, and whose repeats may have numbers of their own.
    pub(crate) fn add_unsought(&mut self, name: &[u8]) -> u32 {
        self.new.add_unsought(name)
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
        self.intern_batch(&text, &mentions, &mut numbers[..mentions.len()]);
        for (word, number) in self.deferred_words.drain(..).zip(numbers) {
            words[word] = number;
        }
        mentions.clear();
        text.clear();
        self.deferred = mentions;
        self.deferred_text = text;
    }

    /// Whether `value` is small enough for [`Self::intern_integers`]. In the first piece, its entry is prefetched.
    #[inline(always)]
    pub(crate) fn prepare_integer(&self, value: u32) -> bool {
        if self.new.is_first {
            return self.new.table.integers.prepare(value);
        }
        (value as usize) < self.shared.integer_limit
    }

    /// Like [`Self::intern_all`], for names that are given as the small integers that they spell. Each may be tagged as a source.
    ///
    /// The words may hold those integers until they are given to [`SharedNames::absorb`].
    pub(crate) fn intern_integers(&mut self, values: &[u32], words: &mut Vec<u32>) {
        self.flush(words);
        let start = words.len();
        words.extend_from_slice(values);
        if self.new.is_first {
            return self.new.table.number_integers::<false>(&mut words[start..]);
        }
        self.new.add_integers(start..words.len());
    }

    /// Writes into `words` the number of each name, ORed with its tag.
    fn intern_batch(&mut self, text: &[u8], mentions: &[Mention], words: &mut [u32]) {
        if self.new.is_first {
            return self.new.table.intern_batch(text, mentions, words);
        } else if self.looks_in_shared {
            return self.find_shared(text, mentions, words);
        }
        self.intern_new(text, mentions, words);
        if self.own_hits.is_below(HITS_ALONE) {
            self.looks_in_shared = true;
            self.own_hits = HitRate::default();
        } else if self.own_hits.lookups >= TRIAL {
            self.new.table.reserve(OWN_NAMES.saturating_sub(self.new.table.names.len()));
        }
    }

    /// Like [`Self::intern_batch`], by way of the shared table.
    fn find_shared(&mut self, text: &[u8], mentions: &[Mention], words: &mut [u32]) {
        self.shared.read().find_batch(text, mentions, words);
        // The misses are listed without a branch, since the processor could not foresee which they are.
        let mut count = 0;
        self.missed_at.resize(words.len(), 0);
        for (index, &word) in words.iter().enumerate() {
            self.missed_at[count] = index;
            count += usize::from(word == MISSING);
        }
        let mut missed = std::mem::take(&mut self.missed);
        let mut missed_words = std::mem::take(&mut self.missed_words);
        missed.clear();
        missed.extend(self.missed_at[..count].iter().map(|&index| mentions[index]));
        missed_words.resize(count, 0);
        self.intern_new(text, &missed, &mut missed_words);
        for (&index, &word) in self.missed_at.iter().zip(&missed_words) {
            words[index] = word;
        }
        self.missed = missed;
        self.missed_words = missed_words;
    }

    /// Writes into `words` a provisional number for each name, ORed with its tag.
    fn intern_new(&mut self, text: &[u8], mentions: &[Mention], words: &mut [u32]) {
        let table = &mut self.new.table;
        if self.own_hits.is_below(HITS_AMONG_MISSING) {
            for (mention, word) in mentions.iter().zip(words) {
                *word = mention.tag | provisional(table.names.push_from(&text[mention.start..], mention.len as usize));
            }
            return;
        }
        let before = table.names.len();
        table.intern_batch(text, mentions, words);
        self.own_hits.count(mentions.len(), table.names.len() - before);
        for (mention, word) in mentions.iter().zip(words) {
            *word = mention.tag | provisional(*word ^ mention.tag);
        }
    }

    /// The new names. Any deferred ones must have been [flushed](Self::flush).
    pub(crate) fn finish(mut self) -> NewNames {
        debug_assert!(self.deferred.is_empty());
        self.new.end_run();
        self.new
    }
}
