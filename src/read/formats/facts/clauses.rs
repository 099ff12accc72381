//! Cuts the text of a logic program into clauses at its full stops, minding brackets, quotes and comments.

use std::ops::Range;

use crate::read::input::{Fault, line_end};

/// A fact such as `move(a, b).`
pub(super) struct Fact<'a> {
    pub(super) name: &'a str,
    /// The number of its arguments.
    pub(super) arity: usize,
    /// The spans of the first three, which are all that a fact about a game has.
    pub(super) arguments: [Range<usize>; 3],
    pub(super) span: Range<usize>,
}

/// A fact, or the span of a rule or directive.
pub(super) type Clause<'a> = Result<Fact<'a>, Range<usize>>;

/// The clauses of a text, from an offset on.
pub(super) struct Clauses<'a> {
    text: &'a str,
    at: usize,
    /// Whether the end of some comment was looked for in vain.
    has_open_comment: bool,
}

impl<'a> Clauses<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, at: 0, has_open_comment: false }
    }

    /// The text of a clause, without its comments.
    pub(super) fn without_comments(clause: &'a str) -> String {
        let mut clauses = Self::new(clause);
        let mut text = Vec::new();
        while let Some(&byte) = clause.as_bytes().get(clauses.at) {
            let comment_len = clauses.comment_len(clauses.at);
            text.push(if comment_len.is_some() { b' ' } else { byte });
            clauses.at += comment_len.unwrap_or(1);
        }
        String::from_utf8_lossy(&text).into_owned()
    }

    /// Skips ahead to the offset `at`, which must be between two clauses.
    pub(super) fn skip_to(&mut self, at: usize) {
        self.at = at;
    }

    /// Whether the last clause might have been another, if the text went on.
    pub(super) fn is_cut_short(&self) -> bool {
        self.has_open_comment || self.at >= self.text.len()
    }

    /// The length of the comment at `at`, if one starts there.
    #[inline]
    fn comment_len(&mut self, at: usize) -> Option<usize> {
        let rest = &self.text.as_bytes()[at..];
        match rest {
            [b'/', b'*', ..] => Some(self.block_comment_len(rest, b"*/").unwrap_or(rest.len())),
            // With no `*%` after it, `%*` is Prolog's comment of one line. So is every later one, which needs no search.
            [b'%', b'*', ..] if !self.has_open_comment => {
                Some(self.block_comment_len(rest, b"*%").unwrap_or_else(|| line_end(rest, 0)))
            }
            [b'%', ..] | [b'/', b'/', ..] | [b'#', b' ', ..] => Some(line_end(rest, 0)),
            _ => None,
        }
    }

    /// The length of the comment that `rest` starts with, if `end` closes it.
    fn block_comment_len(&mut self, rest: &[u8], end: &[u8; 2]) -> Option<usize> {
        let len = memchr::memmem::find(&rest[2..], end).map(|found| found + 4);
        self.has_open_comment |= len.is_none();
        len
    }

    /// The next clause; `None` at the end of the text.
    pub(super) fn next(&mut self) -> Result<Option<Clause<'a>>, Fault> {
        let text = self.text.as_bytes();
        while let Some(len) =
            if text.get(self.at).is_some_and(u8::is_ascii_whitespace) { Some(1) } else { self.comment_len(self.at) }
        {
            self.at += len;
        }
        let start = self.at;
        let name = &self.text[start..start + word_len(&text[start..])];
        let mut fact = Fact { name, arity: 0, arguments: [0..0, 0..0, 0..0], span: start..start };
        let mut argument_start = start;
        let mut depth = 0usize;
        let mut closed_at = None;
        let mut is_rule = false;
        self.at += name.len();
        while let Some(&byte) = text.get(self.at) {
            if depth == 0
                && let Some(len) = self.comment_len(self.at)
            {
                self.at += len;
                continue;
            }
            match byte {
                b'"' | b'\'' if !text[self.at.saturating_sub(1)].is_ascii_alphanumeric() => {
                    let closing = quote_end(text, self.at);
                    self.at = closing.clone().unwrap_or(text.len());
                    closing?;
                }
                b'(' | b'[' | b'{' => {
                    argument_start = if depth == 0 { self.at + 1 } else { argument_start };
                    depth += 1;
                }
                b',' | b')' | b']' | b'}' if depth == 1 => {
                    let span = std::mem::replace(&mut argument_start, self.at + 1)..self.at;
                    if let Some(argument) = fact.arguments.get_mut(fact.arity) {
                        *argument = span;
                    }
                    fact.arity += 1;
                    if byte != b',' {
                        depth = 0;
                        closed_at.get_or_insert(self.at + 1);
                    }
                }
                b')' | b']' | b'}' => depth = depth.saturating_sub(1),
                b':' if depth == 0 => is_rule = true,
                // Two full stops are an interval.
                b'.' if text.get(self.at + 1) == Some(&b'.') => self.at += 1,
                b'.' if depth == 0 => {
                    self.at += 1;
                    let span = start..self.at;
                    return match closed_at {
                        _ if is_rule || name.is_empty() => Ok(Some(Err(span))),
                        Some(end) if !text[end..self.at - 1].trim_ascii().is_empty() => {
                            Err(Fault::new(end - 1..end, "this fact has no full stop", "end every fact with `.`"))
                        }
                        _ => Ok(Some(Ok(Fact { span, ..fact }))),
                    };
                }
                _ => {}
            }
            self.at += 1;
        }
        if start == text.len() {
            return Ok(None);
        }
        Err(Fault::new(start..line_end(text, start), "this fact never ends", "close its brackets, and end it with `.`"))
    }
}

/// How many letters, digits and underscores `text` starts with.
#[inline]
fn word_len(text: &[u8]) -> usize {
    text.iter().take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'_').count()
}

/// The offset of the quote that closes the one at `start`.
pub(super) fn quote_end(text: &[u8], start: usize) -> Result<usize, Fault> {
    let mut at = start + 1;
    while let Some(&byte) = text.get(at) {
        if byte == text[start] {
            return Ok(at);
        }
        at += if byte == b'\\' { 2 } else { 1 };
    }
    Err(Fault::at(start, "this quote is never closed", "end the name with the same quote"))
}
