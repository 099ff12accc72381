//! The grammar of a row: cells, separators, quotes, brackets and comments.
//!
//! One grammar covers CSV, columns of blanks, arrows and lists of options, because real files mix their features: a CSV
//! with comments, or an arrow list with quoted names. That is why the csv crate is not used. A row is split in one pass.

use std::ops::Range;

use crate::error::Error;
use crate::input::{Fault, Window, line_end, next_line};

/// What stands between the cells of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Separator {
    Blanks,
    Char(u8),
    /// `(a, b)`, as Python prints an edge.
    Pairs,
    /// `a -> b -> c, d`
    Arrows(Listing),
    /// `a: b c`
    Colon(Listing),
}

/// What separates several positions on one side of an arrow or a colon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Listing {
    Nothing,
    Comma,
    CommaAndSpace,
    Blanks,
    CommaOrBlanks,
}

impl Separator {
    /// Whether cells get their meaning from their column, rather than from the signs between them.
    pub(super) fn has_columns(self) -> bool {
        matches!(self, Self::Blanks | Self::Char(_) | Self::Pairs)
    }
}

/// How a cell is joined to the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Joint {
    Beside,
    Forward,
    Backward,
    Undirected,
    /// The cell starts afresh: `a -> b; c -> d`.
    Break,
    /// The cell names the row's moves: `a -> b: take 1`.
    Label,
}

const ARROWS: &[(&str, Joint)] = &[
    ("<->", Joint::Undirected),
    ("↔", Joint::Undirected),
    ("-->", Joint::Forward),
    ("->", Joint::Forward),
    ("==>", Joint::Forward),
    ("=>", Joint::Forward),
    ("→", Joint::Forward),
    ("⟶", Joint::Forward),
    ("⇒", Joint::Forward),
    ("↦", Joint::Forward),
    ("➔", Joint::Forward),
    ("–>", Joint::Forward),
    ("—>", Joint::Forward),
    ("<--", Joint::Backward),
    ("<-", Joint::Backward),
    ("←", Joint::Backward),
];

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
        let is_dictionary =
            |cell: &[u8]| cell == b"{}" || (cell.starts_with(b"{'") && cell.ends_with(b"}") && cell.contains(&b':'));
        (self.cells.len() == 3
            && !self.cells[2].is_quoted
            && is_dictionary(self.bytes(2))
            && (self.cells[0].is_quoted || !self.bytes(0).starts_with(b"{")))
        .then(|| self.get(2))
    }

    /// Reads the row at `start`, as far as `window` shows it. Empty cells at its end are dropped.
    ///
    /// Even if that fails, [`Self::span`] tells how far the row was seen to go.
    pub(super) fn read(&mut self, window: &Window<'_>, start: usize, separator: Separator) -> Result<(), RowError> {
        let (text, base) = (window.bytes(), window.start());
        self.text.clear();
        self.cells.clear();
        self.comment = None;
        let (at, line_end) = (start - base, line_end(text, start - base));
        let mut scanner = Scanner { text, at, end: line_end, separator, brackets_close: true, is_past_colon: false };
        let split = self.split(&mut scanner, base);
        let end = line_end.max(scanner.end);
        (self.span, self.next) = (start..base + end, base + next_line(text, end));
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
        let (text, separator) = (scanner.text, scanner.separator);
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
            let (at, text_start) = (scanner.at, self.text.len());
            let is_quoted = scanner.quoted(&mut self.text)?;
            joint = scanner.rest_of_cell(is_quoted, before, self)?;
            // `a: [b, c]`, as YAML writes a list.
            if matches!(separator, Separator::Colon(_)) && joint == Some(Joint::Forward) && text[at] != b'[' {
                scanner.enter_brackets(b'[');
            }
            let is_set_off = matches!(text[..at].last(), Some(b' ' | b'\t' | b'['));
            self.cells.push(Cell {
                text: text_start..self.text.len(),
                offset: base + at,
                is_set_off,
                is_quoted,
                joint: before,
            });
        }
        // Spreadsheets write an empty cell as "" too; elsewhere that is an empty name.
        let quotes_count = !matches!(separator, Separator::Char(_));
        while self.cells.pop_if(|cell| cell.text.is_empty() && !(cell.is_quoted && quotes_count)).is_some() {}
        Ok(())
    }
}

/// A place in a line. Its offsets are those of the window that the line is in.
struct Scanner<'a> {
    text: &'a [u8],
    at: usize,
    /// The end of the line.
    end: usize,
    separator: Separator,
    /// False once a bracket is found unclosed, so that a line is searched to its end only once.
    brackets_close: bool,
    /// Whether a separator has been passed. In `a: b c`, the first is the colon, and later ones are those of the list.
    is_past_colon: bool,
}

/// The length of the blank at the start of `text`: a space of any kind, a tab, or a stray byte order mark.
#[inline]
fn blank_len(text: &[u8]) -> usize {
    match text {
        [b' ' | b'\t' | 0x0b | 0x0c | 0x1a, ..] => 1,
        [0xc2, 0xa0, ..] => 2,
        [0xe2, 0x80, 0x80..=0x8b | 0xaf, ..] | [0xe3, 0x80, 0x80, ..] | [0xef, 0xbb, 0xbf, ..] => 3,
        _ => 0,
    }
}

impl Scanner<'_> {
    #[inline]
    fn rest(&self) -> &[u8] {
        &self.text[self.at..self.end]
    }

    #[inline]
    fn blank_len(&self) -> usize {
        match (self.rest(), self.separator) {
            ([first, ..], Separator::Char(delimiter)) if *first == delimiter => 0,
            (rest, _) => blank_len(rest),
        }
    }

    #[inline]
    fn skip_blanks(&mut self) {
        while let len @ 1.. = self.blank_len() {
            self.at += len;
        }
    }

    /// Narrows the rest of the line to what is inside its outer brackets, if they are square or of the given kind.
    fn enter_brackets(&mut self, kind: u8) {
        self.skip_blanks();
        let row = self.rest().trim_ascii_end();
        if let [b'(', inside @ .., b')'] | [b'[', inside @ .., b']'] = row.strip_suffix(b",").unwrap_or(row)
            && [b'[', kind].contains(&row[0])
        {
            (self.at, self.end) = (self.at + 1, self.at + 1 + inside.len());
        }
    }

    /// Whether a comment starts here. It is asked at the start of a row (`is_first`), of a cell, and after a blank.
    #[inline]
    fn starts_comment(&self, is_first: bool) -> bool {
        let after = match self.rest() {
            // Text copied from a chat or a wiki comes in a Markdown fence.
            [b'%', ..] | [b'`', b'`', b'`', ..] => return is_first,
            [b'#', after @ ..] | [b'/', b'/', after @ ..] => after,
            _ => return false,
        };
        let stands_alone = after.first().is_none_or(u8::is_ascii_whitespace);
        is_first
            || match self.separator {
                Separator::Blanks => true,
                Separator::Char(delimiter) => {
                    stands_alone && self.text[self.at - 1].is_ascii_whitespace() && self.text[self.at - 1] != delimiter
                }
                _ => stands_alone,
            }
    }

    /// Reads a quoted name into `out`, if one starts here.
    #[inline]
    fn quoted(&mut self, out: &mut Vec<u8>) -> Result<bool, Fault> {
        let (opening, closing): (usize, &[u8]) = match self.rest() {
            [b'"', ..] => return self.double_quoted(out).map(|()| true),
            [b'\'', ..] => (1, b"'"),
            [0xe2, 0x80, 0x9c, ..] => (3, "”".as_bytes()),
            _ => return Ok(false),
        };
        // These may be apostrophes, so they are quotes only if they enclose the whole cell.
        let inside = self.at + opening;
        let close = memchr::memmem::find(&self.text[inside..self.end], closing).map(|at| inside + at);
        let Some(close) = close.filter(|close| {
            self.ends_cell(close + closing.len()) && !matches!(self.text[inside], b'=' | b'+' | b'-' | b'@')
        }) else {
            return Ok(false);
        };
        out.extend_from_slice(&self.text[inside..close]);
        self.at = close + closing.len();
        Ok(true)
    }

    /// Reads a name in double quotes into `out`. It may hold line breaks, and the row then goes on to the line where it ends.
    fn double_quoted(&mut self, out: &mut Vec<u8>) -> Result<(), Fault> {
        let (opening, mut at) = (self.at, self.at + 1);
        loop {
            let Some(quote) = memchr::memchr(b'"', &self.text[at..]).map(|found| at + found) else {
                self.end = self.text.len();
                return Err(Fault::new(
                    opening..opening + 1,
                    "this quote is never closed",
                    "end the name with \", and double any quote inside it",
                ));
            };
            out.extend_from_slice(&self.text[at..quote]);
            if quote > self.end {
                self.end = line_end(self.text, quote);
            }
            let quotes = self.text[quote..].iter().take(3).take_while(|&&byte| byte == b'"').count();
            // R writes a quote inside a name as \" rather than "".
            let is_escaped = self.text[quote - 1] == b'\\' && quotes == 1 && !self.ends_cell(quote + 1);
            if is_escaped {
                out.pop();
            } else if quotes == 1 {
                self.at = quote + 1;
                return Ok(());
            }
            out.push(b'"');
            at = quote + if is_escaped { 1 } else { 2 };
        }
    }

    /// Whether a cell could end at `at`.
    fn ends_cell(&self, at: usize) -> bool {
        let mut ahead = Scanner { at, ..*self };
        ahead.skip_blanks();
        ahead.at > at || ahead.rest().is_empty() || ahead.separator_here().is_some()
    }

    /// The separator that starts here, other than blanks, and its length.
    #[inline]
    fn separator_here(&self) -> Option<(Joint, usize)> {
        let rest = self.rest();
        let listing = match self.separator {
            // A row may end in a semicolon or a comma, as a statement does.
            Separator::Blanks | Separator::Pairs => {
                let is_last = |after: &[u8]| {
                    after.is_empty()
                        || (blank_len(after) > 0 && after.trim_ascii_start().first().is_none_or(|&next| next == b'#'))
                };
                return matches!(rest, [b';' | b',', after @ ..] if is_last(after)).then_some((Joint::Beside, 1));
            }
            Separator::Char(delimiter) => return (rest.first() == Some(&delimiter)).then_some((Joint::Beside, 1)),
            Separator::Arrows(listing) => {
                if matches!(rest.first(), Some(b'-' | b'=' | b'<' | 0xe2))
                    && let Some((arrow, joint)) = ARROWS.iter().find(|(arrow, _)| rest.starts_with(arrow.as_bytes()))
                {
                    return Some((*joint, arrow.len()));
                }
                match rest {
                    [b'-', b'-', b' ', ..] if self.text[..self.at].ends_with(b" ") => {
                        return Some((Joint::Undirected, 2));
                    }
                    [b':', b' ', ..] => return Some((Joint::Label, 1)),
                    [b';', ..] => return Some((Joint::Break, 1)),
                    _ => listing,
                }
            }
            Separator::Colon(listing) if self.is_past_colon => listing,
            Separator::Colon(_) => return rest.starts_with(b":").then_some((Joint::Forward, 1)),
        };
        match (listing, rest) {
            (Listing::Comma | Listing::CommaOrBlanks, [b',', ..]) | (Listing::CommaAndSpace, [b',', b' ', ..]) => {
                Some((Joint::Beside, 1))
            }
            _ => None,
        }
    }

    /// Whether a blank ends a cell here.
    fn blanks_separate(&self) -> bool {
        match self.separator {
            Separator::Blanks | Separator::Arrows(Listing::Blanks | Listing::CommaOrBlanks) => true,
            Separator::Colon(Listing::Blanks | Listing::CommaOrBlanks) => self.is_past_colon,
            _ => false,
        }
    }

    /// Reads up to the next separator and past it. Returns how the next cell is joined, if there is one.
    #[inline]
    fn rest_of_cell(&mut self, is_quoted: bool, joint: Joint, row: &mut Row) -> Result<Option<Joint>, Fault> {
        let (start, mut name_end) = (self.at, self.at);
        let next = loop {
            let plain = self.rest().iter().take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'_').count();
            if plain > 0
                && !matches!(self.separator, Separator::Char(delimiter) if delimiter.is_ascii_alphanumeric() || delimiter == b'_')
            {
                self.at += plain;
                name_end = self.at;
            }
            self.skip_blanks();
            let follows_blank = self.at > name_end;
            if self.at == self.end {
                break None;
            } else if follows_blank && self.starts_comment(false) {
                row.comment = Some(self.at);
                break None;
            } else if let Some((joint, len)) = self.separator_here().filter(|_| joint != Joint::Label) {
                self.at += len;
                self.is_past_colon = true;
                break Some(joint);
            } else if follows_blank && self.blanks_separate() && joint != Joint::Label {
                break Some(Joint::Beside);
            }
            self.at += self.bracketed_len();
            name_end = self.at;
        };
        if is_quoted && name_end > start {
            return Err(Fault::new(
                start..name_end,
                "there is text after the closing quote",
                "quote the whole name, and double any quote inside it",
            ));
        }
        row.text.extend_from_slice(&self.text[start..name_end]);
        Ok(next)
    }

    /// The length of the bracketed group that starts here, in which nothing separates; else 1.
    fn bracketed_len(&mut self) -> usize {
        if !matches!(self.rest(), [b'(' | b'[' | b'{', ..])
            || !self.brackets_close
            || self.separator == Separator::Char(b'\t')
        {
            return 1;
        }
        let mut depth = 0usize;
        let close = self.rest().iter().position(|byte| {
            match byte {
                b'(' | b'[' | b'{' => depth += 1,
                b')' | b']' | b'}' => depth -= 1,
                _ => {}
            }
            depth == 0
        });
        self.brackets_close = close.is_some();
        close.map_or(1, |close| close + 1)
    }
}
