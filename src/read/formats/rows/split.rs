//! The grammar of a row: cells, separators, quotes, brackets and comments.
//!
//! One grammar covers CSV, columns of blanks, arrows and lists of options, because real files mix their features: a CSV
//! with comments, or an arrow list with quoted names. That is why the csv crate is not used. A row is split in one pass.

use std::ops::Range;

use super::csv::{Csv, Line};
use super::scanner::Scanner;
use super::signs::{Joint, Separator};
use crate::base::error::Error;
use crate::read::input::{Fault, Window, line_end, next_line};

/// One cell of a [`Row`].
#[derive(Clone, Debug)]
pub(super) struct Cell {
    /// Where its text is in the row's buffer, without any quotes.
    text: Range<usize>,
    /// Where it starts in the file.
    pub(super) offset: usize,
    /// Whether a blank or a `[` stands just before it.
    pub(super) is_set_off: bool,
    pub(super) is_quoted: bool,
    pub(super) joint: Joint,
}

/// Why a row could not be read.
#[derive(Clone, Debug)]
pub(super) enum RowError {
    NotUtf8,
    /// The row is malformed.
    Fault(Fault),
    /// The file could not be read.
    Unreadable(Error),
}

impl From<Error> for RowError {
    fn from(error: Error) -> Self {
        Self::Unreadable(error)
    }
}

impl From<Fault> for RowError {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

/// One row, in buffers that are used again for the next.
#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    /// The texts of the cells, end to end, and then that of any comment.
    text: Vec<u8>,
    pub(super) cells: Vec<Cell>,
    /// Where the row is in the file, without its line break.
    pub(super) span: Range<usize>,
    /// Where the next row starts.
    pub(super) next: usize,
    /// Where a comment starts, if the row is one or ends in one.
    pub(super) comment: Option<usize>,
    /// Under a header, whether the line could be a comment as well as a row.
    pub(super) is_doubtful: bool,
    /// Whether empty cells were dropped from its end.
    pub(super) is_padded: bool,
}

impl Row {
    /// The text of a cell; empty if there is no such cell.
    #[inline]
    pub(super) fn bytes(&self, index: usize) -> &[u8] {
        self.cells.get(index).map_or(&[], |cell| &self.text[cell.text.clone()])
    }

    /// Whether there is a name in a cell.
    pub(super) fn is_filled(&self, index: usize, separator: Separator) -> bool {
        self.cells
            .get(index)
            .is_some_and(|cell| !cell.text.is_empty() || (cell.is_quoted && !matches!(separator, Separator::Char(_))))
    }

    /// Where the row's comment is in the file, and its text.
    pub(super) fn comment_text(&self) -> Option<(Range<usize>, &[u8])> {
        self.comment.map(|start| (start..self.span.end, &self.text[self.text.len() - (self.span.end - start)..]))
    }

    /// Like [`Self::bytes`], as a string.
    pub(super) fn get(&self, index: usize) -> &str {
        str::from_utf8(self.bytes(index)).unwrap_or_default()
    }

    pub(super) fn texts(&self) -> impl Iterator<Item = &str> {
        (0..self.cells.len()).map(|index| self.get(index))
    }

    /// The number of cells, not counting the dictionary that networkx writes after an edge.
    pub(super) fn width(&self) -> usize {
        self.cells.len() - usize::from(self.dictionary().is_some())
    }

    /// The third and last cell, if it is a Python dictionary.
    pub(super) fn dictionary(&self) -> Option<&str> {
        let [source, _, third] = &self.cells[..] else { return None };
        let cell = self.bytes(2);
        let is_dictionary = cell == b"{}" || (cell.starts_with(b"{'") && cell.ends_with(b"}") && cell.contains(&b':'));
        (is_dictionary && !third.is_quoted && (source.is_quoted || !self.bytes(0).starts_with(b"{")))
            .then(|| self.get(2))
    }

    /// Reads the row at `start`, as far as `window` shows it. Empty cells at its end are dropped.
    ///
    /// Even if that fails, [`Self::span`] tells how far the row was seen to go.
    pub(super) fn read(
        &mut self,
        window: &Window<'_>,
        start: usize,
        separator: Separator,
        csv: Option<Csv>,
    ) -> Result<(), RowError> {
        let text = window.bytes();
        let base = window.start();
        let at = start - base;
        let line_end = line_end(text, start - base);
        let line = csv.map(|csv| csv.classify(&text[at..line_end]));
        self.is_doubtful = matches!(line, Some(Line::DoubtfulRow | Line::DoubtfulComment));
        let has_comments = !matches!(line, Some(Line::Row | Line::DoubtfulRow));
        let has_groups = csv.is_none_or(|csv| csv.has_grouped_names);
        let fresh = Scanner {
            text,
            at,
            end: line_end,
            separator,
            has_comments,
            has_groups,
            brackets_close: true,
            is_past_colon: false,
        };
        let mut scanner = fresh;
        let mut split = self.split(&mut scanner, base);
        // A row that is too wide for its header may fit with its tuples whole, or without a comment at its end.
        if let Some(csv) = csv.filter(|csv| self.cells.len() > csv.width || split.is_err()) {
            scanner = Scanner { has_comments: line == Some(Line::Row), has_groups: true, ..fresh };
            split = self.split(&mut scanner, base);
            if self.cells.len() > csv.width || self.cells.is_empty() {
                scanner = fresh;
                split = self.split(&mut scanner, base);
            }
        }
        let end = line_end.max(scanner.end);
        self.span = start..base + end;
        self.next = base + next_line(text, end);
        split.map_err(|fault| fault.shifted(base))?;
        if let Some(comment) = &mut self.comment {
            self.text.extend_from_slice(&text[*comment..end]);
            *comment += base;
        }
        str::from_utf8(&text[at..end]).map_err(|_| RowError::NotUtf8)?;
        Ok(())
    }

    /// Fills in the cells. The scanner's text starts at the offset `base` of the file.
    #[inline]
    fn split(&mut self, scanner: &mut Scanner<'_>, base: usize) -> Result<(), Fault> {
        let text = scanner.text;
        let separator = scanner.separator;
        self.text.clear();
        self.cells.clear();
        self.comment = None;
        if separator == Separator::Pairs {
            scanner.enter_brackets(b'(');
            scanner.separator = Separator::Char(b',');
        }
        let mut joint = Some(Joint::Beside);
        while let Some(before) = joint {
            scanner.skip_blanks();
            if scanner.starts_comment(self.cells.is_empty()) {
                self.comment = Some(scanner.at);
                break;
            }
            let at = scanner.at;
            let text_start = self.text.len();
            let is_quoted = scanner.quoted(&mut self.text)?;
            joint = scanner.rest_of_cell(is_quoted, before, &mut self.text, &mut self.comment)?;
            // `a: [b, c]`, as YAML writes a list.
            if matches!(separator, Separator::Colon(_)) && joint == Some(Joint::Forward) && text[at] != b'[' {
                scanner.enter_brackets(b'[');
            }
            let is_set_off = matches!(text[..at].last(), Some(b' ' | b'\t' | b'['));
            let written = text_start..self.text.len();
            self.cells.push(Cell { text: written, offset: base + at, is_set_off, is_quoted, joint: before });
        }
        // Spreadsheets write an empty cell as "" too; elsewhere that is an empty name.
        let quotes_count = !matches!(separator, Separator::Char(_));
        let written = self.cells.len();
        while self.cells.pop_if(|cell| cell.text.is_empty() && !(cell.is_quoted && quotes_count)).is_some() {}
        self.is_padded = !quotes_count && self.cells.len() < written;
        Ok(())
    }
}
