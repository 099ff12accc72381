//! The names that a piece of a text hands on to the shared table, in the order in which it has met them.

use std::ops::Range;

use super::Interner;

/// The first provisional number. They count down from it, so that they do not meet the final ones, which count up from 0.
pub(super) const FIRST_PROVISIONAL: u32 = (1 << 29) - 1;

/// The provisional number of the name with this number in a piece's own table.
#[inline(always)]
pub(super) fn provisional(own: u32) -> u32 {
    FIRST_PROVISIONAL.saturating_sub(own)
}

/// Some consecutive arrivals of one kind, which are still to be added to the shared table.
pub(super) enum Run {
    /// Names, by their numbers in the piece's own table.
    Names(Range<u32>),
    /// The same, for names that are not to be looked for.
    Unsought(Range<u32>),
    /// Small integers, which stand in place of their numbers at these indices of the piece's words. No table could find
    /// them faster than the shared one will.
    Integers(Range<usize>),
}

/// The names of a piece that have no final numbers yet.
pub(crate) struct NewNames {
    /// Whether this is the first piece. Its table becomes the shared one, so its numbers are final.
    pub(super) is_first: bool,
    pub(super) table: Interner,
    /// What has arrived, in order.
    pub(super) runs: Vec<Run>,
    /// How many of the table's names are in the runs.
    in_runs: u32,
}

impl NewNames {
    /// None yet. `table` must be empty.
    pub(super) fn new(table: Interner, is_first: bool) -> Self {
        Self { is_first, table, runs: Vec::new(), in_runs: 0 }
    }

    /// The number that the piece gives to the name with this number in its own table.
    #[inline(always)]
    pub(super) fn number(&self, own: u32) -> u32 {
        if self.is_first { own } else { provisional(own) }
    }

    /// Makes a run of the names that are in none.
    pub(super) fn end_run(&mut self) {
        let end = self.table.names.len() as u32;
        if self.in_runs < end {
            self.runs.push(Run::Names(self.in_runs..end));
            self.in_runs = end;
        }
    }

    /// Adds `name` without looking for it, and returns its number.
    pub(super) fn add_unsought(&mut self, name: &[u8]) -> u32 {
        self.end_run();
        let own = self.table.names.push(name);
        self.in_runs += 1;
        match self.runs.last_mut() {
            Some(Run::Unsought(run)) => run.end += 1,
            _ => self.runs.push(Run::Unsought(own..own + 1)),
        }
        self.number(own)
    }

    /// Notes that the piece's words at these `indices` hold integers.
    pub(super) fn add_integers(&mut self, indices: Range<usize>) {
        self.end_run();
        match self.runs.last_mut() {
            Some(Run::Integers(run)) if run.end == indices.start => run.end = indices.end,
            _ => self.runs.push(Run::Integers(indices)),
        }
    }
}
