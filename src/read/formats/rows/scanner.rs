//! Reads the cells of one line, one by one: their quotes, brackets and separators.

use super::signs::{ARROWS, Joint, ListSeparator, Separator};
use crate::read::input::{Fault, line_end};

/// A place in a line. Its offsets are those of the window that the line is in.
#[derive(Clone, Copy)]
pub(super) struct Scanner<'a> {
    pub(super) text: &'a [u8],
    pub(super) at: usize,
    /// The end of the line.
    pub(super) end: usize,
    pub(super) separator: Separator,
    /// Whether `#` and its like start a comment.
    pub(super) has_comments: bool,
    /// Whether brackets, apostrophes and curly quotes hold a name together.
    pub(super) has_groups: bool,
    /// False once a bracket is found unclosed, so that a line is searched to its end only once.
    pub(super) brackets_close: bool,
    /// Whether a separator has been passed. In `a: b c`, the first is the colon, and later ones are those of the list.
    pub(super) is_past_colon: bool,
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
    pub(super) fn skip_blanks(&mut self) {
        while let len @ 1.. = self.blank_len() {
            self.at += len;
        }
    }

    /// Narrows the rest of the line to what is inside its outer brackets, if they are square or of the given kind.
    pub(super) fn enter_brackets(&mut self, kind: u8) {
        self.skip_blanks();
        let row = self.rest().trim_ascii_end();
        if let [b'(', inside @ .., b')'] | [b'[', inside @ .., b']'] = row.strip_suffix(b",").unwrap_or(row)
            && [b'[', kind].contains(&row[0])
        {
            self.end = self.at + 1 + inside.len();
            self.at += 1;
        }
    }

    /// Whether a comment starts here. It is asked at the start of a row (`is_first`), of a cell, and after a blank.
    #[inline]
    pub(super) fn starts_comment(&self, is_first: bool) -> bool {
        let after = match self.rest() {
            _ if !self.has_comments => return false,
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
    pub(super) fn quoted(&mut self, out: &mut Vec<u8>) -> Result<bool, Fault> {
        let (opening, closing): (usize, &[u8]) = match self.rest() {
            [b'"', ..] => return self.double_quoted(out).map(|()| true),
            _ if !self.has_groups => return Ok(false),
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
        let opening = self.at;
        let mut at = self.at + 1;
        loop {
            let Some(quote) = memchr::memchr(b'"', &self.text[at..]).map(|found| at + found) else {
                self.end = self.text.len();
                let remedy = "end the name with \", and double any quote inside it";
                return Err(Fault::at(opening, "this quote is never closed", remedy));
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
        let in_list = match self.separator {
            // A row may end in a semicolon or a comma, as a statement does.
            Separator::Blanks | Separator::Pairs => {
                let is_last = |after: &[u8]| {
                    after.is_empty()
                        || (blank_len(after) > 0 && after.trim_ascii_start().first().is_none_or(|&next| next == b'#'))
                };
                return matches!(rest, [b';' | b',', after @ ..] if is_last(after)).then_some((Joint::Beside, 1));
            }
            Separator::Char(delimiter) => return (rest.first() == Some(&delimiter)).then_some((Joint::Beside, 1)),
            Separator::Arrows(in_list) => {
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
                    _ => in_list,
                }
            }
            Separator::Colon(in_list) if self.is_past_colon => in_list,
            Separator::Colon(_) => return rest.starts_with(b":").then_some((Joint::Forward, 1)),
        };
        match (in_list, rest) {
            (ListSeparator::Comma | ListSeparator::CommaOrBlanks, [b',', ..])
            | (ListSeparator::CommaAndSpace, [b',', b' ', ..]) => Some((Joint::Beside, 1)),
            _ => None,
        }
    }

    /// Whether a blank ends a cell here.
    fn blanks_separate(&self) -> bool {
        match self.separator {
            Separator::Blanks | Separator::Arrows(ListSeparator::Blanks | ListSeparator::CommaOrBlanks) => true,
            Separator::Colon(ListSeparator::Blanks | ListSeparator::CommaOrBlanks) => self.is_past_colon,
            _ => false,
        }
    }

    /// Reads up to the next separator and past it, into `out`. Returns how the next cell is joined, if there is one.
    ///
    /// If a comment ends the cell, its offset goes into `comment`.
    #[inline]
    pub(super) fn rest_of_cell(
        &mut self,
        is_quoted: bool,
        joint: Joint,
        out: &mut Vec<u8>,
        comment: &mut Option<usize>,
    ) -> Result<Option<Joint>, Fault> {
        let start = self.at;
        let mut name_end = self.at;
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
                *comment = Some(self.at);
                break None;
            } else if joint != Joint::Label
                && let Some((joint, len)) = self.separator_here()
            {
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
            let remedy = "quote the whole name, and double any quote inside it";
            return Err(Fault::new(start..name_end, "there is text after the closing quote", remedy));
        }
        out.extend_from_slice(&self.text[start..name_end]);
        Ok(next)
    }

    /// The length of the bracketed group that starts here, in which nothing separates; else 1.
    fn bracketed_len(&mut self) -> usize {
        let may_group = self.has_groups && self.brackets_close && self.separator != Separator::Char(b'\t');
        if !may_group || !matches!(self.rest(), [b'(' | b'[' | b'{', ..]) {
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
