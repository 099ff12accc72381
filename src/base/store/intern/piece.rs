//! Numbers the names of one piece of a text, while other threads do the pieces beside it.
//!
//! All threads read one table, which has the names of the text before their pieces. A name that is not there gets a
//! provisional number from a small table of the piece's own. Those names are [added](Interner::absorb) afterwards, in
//! the order of the pieces, so every name gets the number that a single pass would have given it.
//!
//! In a chain, nearly every name of a piece is new. A piece that finds so stops looking among the known names.

use fixedbitset::FixedBitSet;

use super::integers::{leading_integer, spelled};
use super::key::LONGEST;
use super::{Interner, Mention};
use crate::base::store::SOURCE;

/// The number of deferred names that are looked up together.
const BATCH: usize = 256;
/// A piece goes on looking among the known names while it finds one in so many, once it has looked for [`TRIAL`] names.
const FOUND_ONE_IN: usize = 8;
const TRIAL: usize = 2048;
/// The table of a piece whose names are mostly new starts with room for so many, and for so many integers around those.
const NEW_NAMES: usize = 1 << 14;
const NEW_INTEGERS: u32 = 1 << 17;
/// Stands for the number of a name that a table does not have.
pub(crate) const MISSING: u32 = u32::MAX;

/// Gives the names of a piece their numbers. Those past the numbers of the known names are provisional.
pub(crate) struct PieceNames<'a> {
    known: &'a Interner,
    new: Interner,
    /// The new names that are not in its hash table.
    unsought: FixedBitSet,
    /// How many names have been looked for among the known ones, and how many of those were found.
    sought: usize,
    found: usize,
    /// The names of a batch that are not known, and the index in the batch of each.
    missed: Vec<Mention>,
    missed_at: Vec<usize>,
    /// Scratch space for their numbers.
    missed_words: Vec<u32>,
    /// The names in `deferred_text` that wait for a full batch.
    deferred: Vec<Mention>,
    /// For each of those, the index of the word that is to receive its number.
    deferred_words: Vec<usize>,
    deferred_text: Vec<u8>,
}

/// The names of a piece that were not known when it was read.
#[derive(Default)]
pub(crate) struct NewNames {
    /// The first provisional number.
    first: u32,
    table: Interner,
    unsought: FixedBitSet,
}

/// What the provisional numbers of a piece have become.
pub(crate) struct Renumbering {
    first: u32,
    /// It is empty if all numbers stay.
    numbers: Vec<u32>,
}

impl<'a> PieceNames<'a> {
    /// The names of a piece that comes after the `known` ones. If there are none, its table becomes that of the whole
    /// text, which has `input_bytes`.
    pub(crate) fn new(known: &'a Interner, input_bytes: usize) -> Self {
        Self {
            known,
            new: Interner::for_input(if known.is_empty() { input_bytes } else { 0 }),
            unsought: FixedBitSet::new(),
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

    /// How many names there are, known and new.
    pub(crate) fn len(&self) -> usize {
        self.known.names().len() + self.new.names().len()
    }

    fn first_provisional(&self) -> u32 {
        self.known.names().len() as u32
    }

    /// The number of `name`.
    pub(crate) fn intern(&mut self, name: &[u8]) -> u32 {
        debug_assert!(self.deferred.is_empty());
        self.known.get(name).unwrap_or_else(|| self.first_provisional() + self.new.intern(name))
    }

    /// Gives `name` a new number without looking for it, and so that it is not found later. That suits a text that is
    /// seldom repeated, and whose repeats may have numbers of their own.
    pub(crate) fn add_unsought(&mut self, name: &[u8]) -> u32 {
        let own = self.new.names.push(name);
        self.unsought.grow_and_insert(own as usize);
        self.first_provisional() + own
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

    /// The table that has an array for small integers.
    #[inline(always)]
    pub(crate) fn table_of_integers(&self) -> &Interner {
        if self.known.is_empty() { &self.new } else { self.known }
    }

    /// Like [`Self::intern_all`], for names that are given as the small integers that they spell. Each may be tagged as a [`SOURCE`].
    pub(crate) fn intern_integers(&mut self, values: &[u32], words: &mut Vec<u32>) {
        self.flush(words);
        let start = words.len();
        if self.seeks_known() {
            words.extend(values.iter().map(|&value| self.known.integers.get(value & !SOURCE) | value & SOURCE));
            // Those that are missing are counted when they are looked for again.
            let found = words[start..].iter().filter(|&&word| word != MISSING).count();
            self.sought += found;
            self.found += found;
        } else if self.known.is_empty() || values.iter().all(|&value| self.new.prepare_integer(value & !SOURCE)) {
            self.new.intern_integers(values, words);
            return self.make_provisional(&mut words[start..]);
        } else {
            words.resize(start + values.len(), MISSING);
        }
        for (index, &value) in (start..).zip(values) {
            if words[index] == MISSING {
                let (text, len) = spelled(value & !SOURCE);
                self.deferred.push(Mention { start: self.deferred_text.len(), len: len as u32, tag: value & SOURCE });
                self.deferred_text.extend(text.to_le_bytes());
                self.deferred_words.push(index);
                if self.deferred.len() == BATCH {
                    self.flush(words);
                }
            }
        }
    }

    fn intern_batch(&mut self, text: &[u8], mentions: &[Mention], words: &mut [u32]) {
        if !self.seeks_known() {
            self.new.intern_batch(text, mentions, words);
            return self.make_provisional(words);
        }
        self.known.find_batch(text, mentions, words);
        self.missed_at.clear();
        self.missed_at.extend((0..words.len()).filter(|&index| words[index] == MISSING));
        self.missed.clear();
        self.missed.extend(self.missed_at.iter().map(|&index| mentions[index]));
        self.missed_words.resize(self.missed.len(), 0);
        self.new.intern_batch(text, &self.missed, &mut self.missed_words);
        let first = self.first_provisional();
        for (&index, &word) in self.missed_at.iter().zip(&self.missed_words) {
            words[index] = first + word;
        }
        self.sought += mentions.len();
        self.found += mentions.len() - self.missed.len();
        if !self.seeks_known() {
            self.make_room();
        }
    }

    fn seeks_known(&self) -> bool {
        !self.known.is_empty() && (self.sought < TRIAL || self.found * FOUND_ONE_IN >= self.sought)
    }

    /// Turns numbers of the piece's own table into provisional ones.
    fn make_provisional(&self, words: &mut [u32]) {
        let first = self.first_provisional();
        for word in words {
            *word += first;
        }
    }

    /// Moves the new names to a table that suits many more, and the integers near the last of them.
    fn make_room(&mut self) {
        let last = self.new.names.iter().last().unwrap_or_default();
        let word = u64::from_le_bytes(std::array::from_fn(|at| last.get(at).copied().unwrap_or(b' ')));
        let first = leading_integer(word).map(|(value, _)| value.saturating_sub(NEW_INTEGERS / 2));
        let mut table =
            first.map_or_else(|| Interner::new(0..0, NEW_NAMES), |first| Interner::new(first..first + NEW_INTEGERS, 0));
        table.add_all(&self.new.names);
        self.new = table;
    }

    /// The new names. Any deferred ones must have been [flushed](Self::flush).
    pub(crate) fn finish(self) -> NewNames {
        debug_assert!(self.deferred.is_empty());
        NewNames { first: self.first_provisional(), table: self.new, unsought: self.unsought }
    }
}

impl Interner {
    /// Adds the new names of the piece that comes next in the text.
    pub(crate) fn absorb(&mut self, NewNames { first, table, unsought }: NewNames) -> Renumbering {
        if self.is_empty() {
            *self = table;
            return Renumbering { first, numbers: Vec::new() };
        }
        if unsought.is_clear() {
            return Renumbering { first, numbers: self.add_all(table.names()) };
        }
        self.names.note_overflow_of(table.names());
        let add = |(index, name)| if unsought.contains(index) { self.names.push(name) } else { self.intern(name) };
        Renumbering { first, numbers: table.names().iter().enumerate().map(add).collect() }
    }
}

impl Renumbering {
    /// The number of the whole text for one that the piece has given.
    #[inline(always)]
    pub(crate) fn of(&self, number: u32) -> u32 {
        self.numbers.get(number.wrapping_sub(self.first) as usize).copied().unwrap_or(number)
    }

    /// Renumbers some words, of which the bits in `tags` stay.
    pub(crate) fn apply(&self, words: &mut [u32], tags: u32) {
        if !self.numbers.is_empty() {
            for word in words {
                *word = *word & tags | self.of(*word & !tags);
            }
        }
    }
}
