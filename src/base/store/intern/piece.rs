//! Numbers the names of one piece of a text, while other threads do the pieces beside it.
//!
//! A piece gives provisional numbers to names, by way of a small table of its own. Those names are [added](Interner::absorb)
//! to the table of the whole text afterwards, in the order of the pieces. So every name gets the number that a single pass
//! would have given it.
//!
//! That is little work if a piece mentions each of its names several times. If names are [scattered](Interner::is_scattered)
//! over the text, a piece first looks them up in the table of the text before it, which all threads can read at once.

use std::hint::select_unpredictable;

use super::key::LONGEST;
use super::table::Table;
use super::{AHEAD, Interner, Mention, integer_limit};
use crate::base::store::SOURCE;

/// The number of deferred names that are looked up together.
const BATCH: usize = 256;
/// So many mentions show whether the names of a text are scattered.
const TRIAL: usize = 2048;
/// The table of a piece that looks nothing up starts with room for so many names.
const OWN_NAMES: usize = 1 << 13;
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
    /// The names before the piece, if they are to be looked among.
    known: Option<&'a Interner>,
    new: NewNames,
    /// Integers from this one up are names like any other.
    integer_limit: usize,
    /// The provisional number of each name in the piece's own table.
    provisional: Vec<u32>,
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
    /// Whether this is the first piece. Its table becomes that of the whole text, so its numbers are final.
    is_first: bool,
    /// The [`arrival`] of each provisional number.
    arrivals: Vec<u32>,
    /// How often names have been looked up in its table.
    mentions: usize,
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
    /// The names of a piece of a text that has `input_bytes`. `known` are those before it, or `None` for the first piece.
    pub(crate) fn new(known: Option<&'a Interner>, input_bytes: usize) -> Self {
        let is_first = known.is_none();
        let known = known.filter(|known| !known.is_empty());
        let first = known.map_or(0, |known| known.names.len() as u32);
        let mut table = Interner::for_input(if is_first { input_bytes } else { 0 });
        if !is_first && known.is_none() && input_bytes > 0 {
            table.table = Table::new(2 * OWN_NAMES);
        }
        Self {
            known,
            new: NewNames { first, table, is_first, arrivals: Vec::new(), mentions: 0 },
            integer_limit: integer_limit(input_bytes),
            provisional: Vec::new(),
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
        self.new.first as usize + self.new.table.names.len()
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
        if self.new.is_first {
            return self.new.table.intern(name);
        }
        self.known.and_then(|known| known.get(name)).unwrap_or_else(|| {
            let own = self.new.table.intern(name);
            self.provisional(own, arrival::NAME)
        })
    }

    /// Gives `name` a new number without looking for it, and so that it is not found later. That suits a text that is
    /// seldom repeated, and whose repeats may have numbers of their own.
    pub(crate) fn add_unsought(&mut self, name: &[u8]) -> u32 {
        let own = self.new.table.names.push(name);
        if self.new.is_first { own } else { self.provisional(own, arrival::UNSOUGHT) }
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
            self.new.table.integers.prepare(value);
        }
        (value as usize) < self.integer_limit
    }

    /// Like [`Self::intern_all`], for names that are given as the small integers that they spell. Each may be tagged as a [`SOURCE`].
    pub(crate) fn intern_integers(&mut self, values: &[u32], words: &mut Vec<u32>) {
        self.flush(words);
        let NewNames { first, table, is_first, arrivals, .. } = &mut self.new;
        if *is_first {
            return table.intern_integers(values, words);
        }
        let next = *first + arrivals.len() as u32;
        words
            .extend(values.iter().zip(next..next + values.len() as u32).map(|(value, number)| value & SOURCE | number));
        arrivals.extend(values.iter().map(|value| arrival::INTEGER | value & !SOURCE));
    }

    fn intern_batch(&mut self, text: &[u8], mentions: &[Mention], words: &mut [u32]) {
        let Some(known) = self.known else { return self.intern_new(text, mentions, words) };
        known.find_batch(text, mentions, words);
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

    /// Writes into `words` the provisional number of each name, ORed with its tag.
    fn intern_new(&mut self, text: &[u8], mentions: &[Mention], words: &mut [u32]) {
        self.new.table.intern_batch(text, mentions, words);
        self.new.mentions += mentions.len();
        if self.new.is_first {
            return;
        }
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
    /// Whether some piece has mentioned most of its names just once. The next pieces should then be given this table.
    pub(crate) fn is_scattered(&self) -> bool {
        self.is_scattered
    }

    /// Adds the new names of the piece that comes next in the text.
    pub(crate) fn absorb(
        &mut self,
        NewNames { first, table, is_first, mut arrivals, mentions }: NewNames,
    ) -> Renumbering {
        let is_scattered = self.is_scattered || (mentions >= TRIAL && 2 * table.names.len() > mentions);
        if is_first {
            *self = Self { is_scattered, ..table };
            return Renumbering { first, numbers: Vec::new() };
        }
        self.is_scattered = is_scattered;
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
                    for index in 0..run.len() {
                        if let Some(later) = run.get(index + AHEAD) {
                            self.integers.prepare(later ^ arrival::INTEGER);
                        }
                        run[index] = self.integers.intern(run[index] ^ arrival::INTEGER, &mut self.names);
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
