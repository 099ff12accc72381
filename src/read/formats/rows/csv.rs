//! Decides how the lines under the header of a CSV file are split.
//!
//! There the cells follow RFC 4180, in which only the separator and the double quote mean anything. But people add
//! comments to such files, and programs print tuples into them without quotes. The header's width tells most of those
//! from rows: they have too few cells, or too many.

use crate::read::input::filled_lines;

/// What starts a comment in a table without a header.
const COMMENT_SIGNS: [&[u8]; 4] = [b"#", b"//", b"%", b"```"];

/// What is known of the rows under a header.
#[derive(Clone, Copy, Debug)]
pub(super) struct Csv {
    delimiter: u8,
    /// The number of headings.
    pub(super) width: usize,
    /// Whether some names start as comments do, so that a line that does is a row like any other.
    pub(super) has_signed_names: bool,
    /// Whether the rows fit under the header only if brackets and apostrophes hold a name together.
    pub(super) has_grouped_names: bool,
}

/// What a line is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Line {
    Row,
    Comment,
    /// It is read as a row, but starts as a comment does: `#a,b`.
    DoubtfulRow,
    /// It is read as a comment, but has the cells of a row: `# a, b`.
    DoubtfulComment,
}

/// The text after the sign of a comment, if `text` starts with one.
pub(super) fn after_comment_sign(text: &[u8]) -> Option<&[u8]> {
    COMMENT_SIGNS.iter().find_map(|sign| text.strip_prefix(*sign))
}

impl Csv {
    /// Looks at the first lines under a header, which are in `head`.
    pub(super) fn survey(head: &[u8], delimiter: u8, width: usize) -> Self {
        let mut csv = Self { delimiter, width, has_signed_names: false, has_grouped_names: false };
        for (_, line) in filled_lines(head) {
            let cells: Vec<&[u8]> = csv.cells(line).collect();
            let is_signed = |cell: &&[u8]| after_comment_sign(cell.strip_prefix(b"\"").unwrap_or(cell)).is_some();
            if cells.len() <= width {
                // A later column may hold a colour, such as #ff0000.
                csv.has_signed_names |= cells.get(1).is_some_and(is_signed);
            } else {
                csv.has_grouped_names |= matches!(line, [b'(' | b'[' | b'{' | b'\'', ..]) && delimiter != b'\t';
            }
        }
        csv
    }

    /// The cells of a line, with any quotes.
    fn cells(self, line: &[u8]) -> impl Iterator<Item = &[u8]> {
        let mut is_quoted = false;
        line.split(move |&byte| {
            is_quoted ^= byte == b'"';
            byte == self.delimiter && !is_quoted
        })
    }

    #[inline]
    pub(super) fn classify(self, line: &[u8]) -> Line {
        let Some(after) = after_comment_sign(line.trim_ascii_start()) else { return Line::Row };
        let filled = self.cells(line).filter(|cell| !cell.trim_ascii().is_empty()).count();
        let is_tight = after.first().is_some_and(|next| !next.is_ascii_whitespace());
        match filled {
            _ if line.starts_with(b"# grundy ") || filled > self.width => Line::Comment,
            // A position without moves is its name and then empty cells.
            1 if is_tight && self.has_signed_names && !line.contains(&b' ') => Line::Row,
            1 => Line::Comment,
            _ if self.has_signed_names && (is_tight || !line.windows(2).any(|pair| pair == [self.delimiter, b' '])) => {
                Line::Row
            }
            _ if is_tight => Line::DoubtfulRow,
            _ => Line::DoubtfulComment,
        }
    }
}
