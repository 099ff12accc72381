//! Counts the edges that a file's groups stand for, so that a small file cannot take all memory.
//!
//! A statement such as `{a b c} -> {d e f}` makes as many edges as the product of its sides. A reader makes them as it
//! goes, while they are few. Past that it only counts them, to the end of the file. Then the file is either refused, with
//! no memory taken, or read once more with leave to make them all.

use super::{Fault, Input};
use crate::base::error::{Choice, Setting, remedy};
use crate::base::store::MAX_EDGES;

/// The default for the most edges that the groups of one file may stand for. A longer file may have one for each byte.
pub(crate) const DEFAULT_MAX_EXPANDED: u64 = 100_000_000;

/// So many edges are made before it is known how many there are in all.
const MADE_ON_TRUST: u64 = 1 << 20;

/// The edges that the groups of a text have stood for so far.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Expansion {
    edges: u64,
    /// How many of them may be made.
    allowed: u64,
    /// How many the text may have at all.
    limit: u64,
    has_left_any_out: bool,
    /// The edges of the largest statement, and its offset.
    largest: (u64, usize),
}

impl Expansion {
    /// The count for a first reading of `input`. A text that spells its edges out is never over the limit.
    pub(crate) fn new(input: &Input) -> Self {
        let spelled = input.len() as u64;
        let limit = input.max_expanded.max(spelled).min(MAX_EDGES as u64);
        Self { allowed: (MADE_ON_TRUST + spelled).min(limit), limit, ..Self::default() }
    }

    /// The count for a reading that may make all its edges.
    pub(crate) fn unlimited() -> Self {
        Self::limited_to(u64::MAX)
    }

    /// The count for a reading that cannot be repeated, and so makes edges right up to the `limit`.
    pub(crate) fn limited_to(limit: u64) -> Self {
        Self { allowed: limit, limit, ..Self::default() }
    }

    /// Counts the `edges` of the statement at `offset`, and tells whether to make them.
    #[inline]
    pub(crate) fn admits(&mut self, edges: usize, offset: usize) -> bool {
        self.edges = self.edges.saturating_add(edges as u64);
        if edges as u64 > self.largest.0 {
            self.largest = (edges as u64, offset);
        }
        self.has_left_any_out |= self.edges > self.allowed;
        !self.has_left_any_out
    }

    /// Whether there are so many edges that even counting on would take too long.
    pub(crate) fn is_hopeless(&self) -> bool {
        self.edges / 10 > self.limit.max(DEFAULT_MAX_EXPANDED)
    }

    /// The count for a piece of the text that follows. It may make only the edges that are still allowed.
    pub(crate) fn for_piece(&self) -> Self {
        Self { edges: 0, allowed: self.allowed.saturating_sub(self.edges), ..*self }
    }

    /// Adds the count of a later piece of the same text.
    pub(crate) fn absorb(&mut self, later: Self) {
        self.edges = self.edges.saturating_add(later.edges);
        self.has_left_any_out |= later.has_left_any_out;
        if later.largest.0 > self.largest.0 {
            self.largest = later.largest;
        }
    }

    /// Whether the text must be read again, because some edges were only counted. It fails if there are too many.
    pub(crate) fn needs_second_reading(&self) -> Result<bool, Fault> {
        let edges = self.edges;
        let (_, at) = self.largest;
        if edges <= self.limit {
            return Ok(self.has_left_any_out);
        }
        let (at_least, enough) =
            if self.is_hopeless() { ("at least ", Choice::AnyNumber) } else { ("", Choice::Number(edges)) };
        let text = format!("groups such as this one make {at_least}{edges} edges in all, which is over the limit");
        let remedy = if edges > MAX_EDGES as u64 {
            format!("make the groups smaller; a graph holds at most {MAX_EDGES} moves").into()
        } else {
            remedy!["if so many moves are meant, pass ", Setting::MaxExpanded.to(enough)]
        };
        Err(Fault::new(at..at + 1, text, remedy).too_large())
    }
}
