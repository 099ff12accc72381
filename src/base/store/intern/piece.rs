//! Numbers the names of one piece of a text, while other threads do the pieces beside it.
//!
//! All threads read one table, which has the names of the text before their pieces. A name that is not there gets a
//! provisional number, by way of a small table of the piece's own. Those names are [added](Interner::absorb) afterwards,
//! in the order of the pieces, so every name gets the number that a single pass would have given it.
//!
//! The first piece has no names before it, so its own table becomes that of the whole text.

use std::hint::select_unpredictable;

use super::key::LONGEST;
use super::{Interner, Mention};
use crate::base::store::SOURCE;

/// The number of deferred names that are looked up together.
const BATCH: usize = 256;
/// In a chain, nearly every name of a piece is new. So a piece goes on looking among the known names only while it finds
/// one in so many, once it has looked for [`TRIAL`] names.
const FOUND_ONE_IN: usize = 8;
const TRIAL: usize = 2048;
/// A piece that has stopped looking makes room for so many names at once.
const NEW_NAMES: usize = 1 << 14;
/// Stands for the number of a name that a table does not have.
pub(crate) const MISSING: u32 = u32::MAX;

/// What a provisional number stands for. Its top two bits tell the kind, and the others hold a number.
mod arrival {
    /// A name, by its number in the piece's own table.
    pub(super) const NAME: u32 = 0;
    /// The same, for one that is not to be looked for.
    pub(super) const UNSOUGHT: u32 = 1 << 30;
    /// A small integer. It gets a provisional number each time that it is met, since no table could find it faster than
    /// that of the whole text will.
    pub(super) const INTEGER: u32 = 2 << 30;
    /// The bits that tell the kind.
    pub(super) const KIND: u32 = 3 << 30;
}

/// Gives the names of a piece their numbers. Those past the numbers of the known names are provisional.
pub(crate) struct PieceNames<'a> {
    known: &'a Interner,
    new: NewNames,
    /// The provisional number of each name in the piece's own table.
    provisional: Vec<u32>,
    /// How many names have been looked for among the known ones, and how many of those were found.
    sought: usize,
    found: usize,
    /// Scratch space for the names of a batch that are not known, the index in the batch of each, and their numbers.
    missed: Vec<Mention>,
    missed_at: Vec<usize>,
    missed_words: Vec<u32>,
    /// The names in `deferred_text` that wait for a full batch.
    deferred: Vec<Mention>,
    /// For each of those, the index of the word that is to receive its number.
    deferred_words: Vec<usize>,
    deferred_text: Vec<u8>,
}

/// The names of a piece that were not known when it was read.
pub(crate) struct NewNames {
    /// The first provisional number.
    first: u32,
    table: Interner,
    /// The [`arrival`] of each provisional number. The first piece has none, and gives the numbers of its table.
    arrivals: Vec<u32>,
}

/// What the provisional numbers of a piece have become.
pub(crate) struct Renumbering {
    first: u32,
    /// It is empty if all numbers stay.
    numbers: Vec<u32>,
}

impl NewNames {
    /// The next provisional number, which stands for `arrival`.
    #[inline(always)]
    fn arrive(&mut self, arrival: u32) -> u32 {
        self.arrivals.push(arrival);
        self.first + self.arrivals.len() as u32 - 1
    }
}

impl<'a> PieceNames<'a> {
    /// The names of a piece that comes after the `known` ones, in a text of `input_bytes`.
    pub(crate) fn new(known: &'a Interner, input_bytes: usize) -> Self {
        let table = Interner::for_input(if known.is_empty() { input_bytes } else { 0 });
        Self {
            known,
            new: NewNames { first: known.names.len() as u32, table, arrivals: Vec::new() },
            provisional: Vec::new(),
            sought: 0,
            found: 0,
            missed: Vec::new(),
            missed_at: Vec::new(),
            missed_words: Vec::new(),
            deferred: Vec::new(),
            deferred_words: Vec::new(),
            deferred_text: Vec::new(),
        }
    }

    /// About how many names there are, known and new.
    pub(crate) fn len(&self) -> usize {
        self.known.names.len() + self.new.table.names.len()
    }

    /// The provisional number for a number of the piece's own table. One that is new is of this `kind`.
    #[inline(always)]
    fn provisional(&mut self, own: u32, kind: u32) -> u32 {
        if own as usize == self.provisional.len() {
            self.provisional.push(self.new.arrive(kind | own));
        }
        self.provisional[own as usize]
    }

    /// The number of `name`.
    pub(crate) fn intern(&mut self, name: &[u8]) -> u32 {
        debug_assert!(self.deferred.is_empty());
        if self.known.is_empty() {
            return self.new.table.intern(name);
        }
        self.known.get(name).unwrap_or_else(|| {
            let own = self.new.table.intern(name);
            self.provisional(own, arrival::NAME)
        })
    }

    /// Gives `name` a new number without looking for it, and so that it is not found later. That suits a text that is
    /// seldom repeated, and whose repeats may have numbers of their own.
    pub(crate) fn add_unsought(&mut self, name: &[u8]) -> u32 {
        let own = self.new.table.names.push(name);
        if self.known.is_empty() { own } else { self.provisional(own, arrival::UNSOUGHT) }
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

    /// The table that says which integers are small.
    #[inline(always)]
    pub(crate) fn table_of_integers(&self) -> &Interner {
        if self.known.is_empty() { &self.new.table } else { self.known }
    }

    /// Like [`Self::intern_all`], for names that are given as the small integers that they spell. Each may be tagged as a [`SOURCE`].
    pub(crate) fn intern_integers(&mut self, values: &[u32], words: &mut Vec<u32>) {
        self.flush(words);
        if self.known.is_empty() {
            return self.new.table.intern_integers(values, words);
        }
        let NewNames { first, arrivals, .. } = &mut self.new;
        let mut count = arrivals.len();
        arrivals.resize(count + values.len(), 0);
        let slots = &mut arrivals[..];
        let integers = &self.known.integers;
        let first = *first;
        // Whether a name is known is too random to branch on. So each arrives, and is written over unless it is new.
        words.extend(values.iter().map(|&tagged| {
            let known = integers.get(tagged & !SOURCE);
            let number = select_unpredictable(known == MISSING, first + count as u32, known);
            slots[count] = arrival::INTEGER | tagged & !SOURCE;
            count += usize::from(known == MISSING);
            tagged & SOURCE | number
        }));
        arrivals.truncate(count);
    }

    fn intern_batch(&mut self, text: &[u8], mentions: &[Mention], words: &mut [u32]) {
        if self.known.is_empty() {
            return self.new.table.intern_batch(text, mentions, words);
        } else if self.sought >= TRIAL && self.found * FOUND_ONE_IN < self.sought {
            self.new.table.reserve(NEW_NAMES.saturating_sub(self.provisional.len()));
            return self.intern_new(text, mentions, words);
        }
        self.known.find_batch(text, mentions, words);
        let mut count = 0;
        self.missed_at.resize(words.len(), 0);
        for (index, &word) in words.iter().enumerate() {
            self.missed_at[count] = index;
            count += usize::from(word == MISSING);
        }
        self.sought += words.len();
        self.found += words.len() - count;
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

    /// Writes into `words` the provisional number of each name, ORed with its tag.
    fn intern_new(&mut self, text: &[u8], mentions: &[Mention], words: &mut [u32]) {
        self.new.table.intern_batch(text, mentions, words);
        for own in self.provisional.len()..self.new.table.names.len() {
            self.provisional(own as u32, arrival::NAME);
        }
        for (mention, word) in mentions.iter().zip(words) {
            *word = mention.tag | self.provisional[(*word ^ mention.tag) as usize];
        }
    }

    /// The new names. Any deferred ones must have been [flushed](Self::flush).
    pub(crate) fn finish(self) -> NewNames {
        debug_assert!(self.deferred.is_empty());
        self.new
    }
}

impl Interner {
    /// Adds the new names of the piece that comes next in the text.
    pub(crate) fn absorb(&mut self, NewNames { first, table, mut arrivals }: NewNames) -> Renumbering {
        if self.is_empty() {
            *self = table;
            return Renumbering { first, numbers: Vec::new() };
        } else if first == 0 {
            return Renumbering { first, numbers: self.add_all(&table.names) };
        }
        self.names.note_overflow_of(&table.names);
        for run in arrivals.chunk_by_mut(|a, b| a & arrival::KIND == b & arrival::KIND) {
            let own = run[0] & !arrival::KIND;
            match run[0] & arrival::KIND {
                arrival::NAME => self.add_from(&table.names, own, run),
                arrival::UNSOUGHT => {
                    for (number, own) in run.iter_mut().zip(own..) {
                        *number = self.names.push(table.names.get(own));
                    }
                }
                _ => {
                    for number in run {
                        *number = self.integers.intern(*number ^ arrival::INTEGER, &mut self.names);
                    }
                }
            }
        }
        Renumbering { first, numbers: arrivals }
    }
}

impl Renumbering {
    /// The number of the whole text for one that the piece has given.
    #[inline(always)]
    pub(crate) fn of(&self, number: u32) -> u32 {
        let index = number.wrapping_sub(self.first) as usize;
        let Some(last) = self.numbers.len().checked_sub(1) else { return number };
        select_unpredictable(index <= last, self.numbers[index.min(last)], number)
    }

    /// Like [`Self::of`], for a word of a log of edges.
    #[inline(always)]
    pub(crate) fn of_word(&self, word: u32) -> u32 {
        word & SOURCE | self.of(word & !SOURCE)
    }
}
