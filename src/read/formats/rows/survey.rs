//! Looks through a table again, once its names have shown that some cells may not mean what they spell.

use std::ops::Range;

use foldhash::HashSet;
use rayon::prelude::*;

use super::header::Columns;
use super::layout::Layout;
use super::split::{Row, RowError};
use crate::base::store::{Arena, Interner};
use crate::read::source::Source;

/// The names of a table, ready to be searched for many signs and words. A large table has hardly any of them.
pub(super) struct ScannedNames<'a> {
    pub(super) names: &'a Arena,
    /// Whether each byte occurs in them.
    has_byte: [bool; 256],
}

impl<'a> ScannedNames<'a> {
    pub(super) fn new(names: &'a Arena) -> Self {
        let either = |ours: [bool; 256], theirs: [bool; 256]| std::array::from_fn(|byte| ours[byte] | theirs[byte]);
        let has_byte = names.bytes().par_chunks(1 << 20).map(bytes_among).reduce(|| [false; 256], either);
        Self { names, has_byte }
    }

    /// Whether `text` occurs in the names, as they stand end to end.
    pub(super) fn contain(&self, text: &str) -> bool {
        let has_bytes = text.bytes().all(|byte| self.has_byte[usize::from(byte)]);
        has_bytes && memchr::memmem::find(self.names.bytes(), text.as_bytes()).is_some()
    }
}

/// Whether each byte occurs in `text`.
fn bytes_among(text: &[u8]) -> [bool; 256] {
    let mut has_byte = [false; 256];
    let (groups, rest) = text.as_chunks::<16>();
    for group in groups {
        // Hardly any byte is new, and testing a whole group for that takes only one branch.
        if !group.iter().fold(true, |are_known, &byte| are_known & has_byte[usize::from(byte)]) {
            group.iter().for_each(|&byte| has_byte[usize::from(byte)] = true);
        }
    }
    rest.iter().for_each(|&byte| has_byte[usize::from(byte)] = true);
    has_byte
}

/// Those of the `wanted` texts that are among `names`, found in one pass.
pub(super) fn names_among<'a>(names: &Arena, wanted: impl IntoIterator<Item = &'a str>) -> HashSet<&'a str> {
    let wanted: foldhash::HashMap<&[u8], &str> = wanted.into_iter().map(|text| (text.as_bytes(), text)).collect();
    if wanted.is_empty() {
        return HashSet::default();
    }
    names.iter().filter_map(|name| wanted.get(name).copied()).collect()
}

/// What a survey has seen of each name.
#[derive(Default)]
pub(super) struct Tally<T> {
    names: Interner,
    pub(super) entries: Vec<T>,
}

impl<T: Default> Tally<T> {
    pub(super) fn entry(&mut self, name: &[u8]) -> &mut T {
        let number = self.names.intern(name) as usize;
        if number == self.entries.len() {
            self.entries.push(T::default());
        }
        &mut self.entries[number]
    }

    pub(super) fn get(&self, name: &str) -> Option<&T> {
        self.names.get(name.as_bytes()).map(|number| &self.entries[number as usize])
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (&str, &T)> {
        self.names.names().iter().map(|name| str::from_utf8(name).unwrap_or_default()).zip(&self.entries)
    }
}

/// Passes each row of data to `visit`, with the columns of its source and its target.
pub(super) fn survey(source: &Source, layout: &Layout, mut visit: impl FnMut(&Row, Columns)) -> Result<(), RowError> {
    let columns = layout.columns.unwrap_or(Columns::FIRST_TWO);
    let mut row = Row::default();
    let mut cursor = layout.cursor(source.input(), layout.data_start)?;
    while cursor.read(&mut row)? {
        if !row.cells.is_empty() {
            visit(&row, columns);
        }
    }
    Ok(())
}

/// Where a cell of `row` is in the file.
pub(super) fn span_of(row: &Row, column: usize) -> Range<usize> {
    let cell = &row.cells[column];
    cell.offset..row.span.end.min(cell.offset + row.bytes(column).len() + 2 * usize::from(cell.is_quoted))
}
