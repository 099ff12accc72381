//! Plain words for the mistakes that people make in DOT.
//!
//! Some mistakes are no syntax error: `heap-1` is two names, and a curly quote is a letter. Those are *slips*, which the
//! cursor collects and which become doubts. For real syntax errors, [`unexpected`] looks for the likely cause.

use std::mem::discriminant;
use std::ops::Range;

use super::lexer::{Token, TokenKind, is_keyword};
use crate::base::error::Result;
use crate::base::text::{quoted, utf8_or_latin1};
use crate::read::input::{Fault, Input};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Slip {
    /// A name such as `heap-1` or `1a`, which DOT reads as two.
    SplitName,
    CurlyQuote,
    /// A character such as `→`, typed for `->`.
    ArrowSign(char),
    /// A space or a sign from outside ASCII, which DOT takes for a letter.
    WidePunctuation(char),
}

/// The most bytes on either side of a slip that are taken to belong to the same name.
const LONGEST_NAME: usize = 60;

/// Text that Graphviz accepts but hardly reads as it was meant. Only the first of each kind is kept, with its offset.
#[derive(Clone, Debug, Default)]
pub(super) struct Slips(Vec<(Slip, usize)>);

impl Slips {
    fn add(&mut self, slip: Slip, offset: usize) {
        if self.0.iter().all(|(known, _)| discriminant(known) != discriminant(&slip)) {
            self.0.push((slip, offset));
        }
    }

    /// Adds the slips of the text that follows.
    pub(super) fn absorb(&mut self, later: Self) {
        for (slip, offset) in later.0 {
            self.add(slip, offset);
        }
    }

    /// Looks for slips in a doubtful token. It is the bytes `span` of `text`, and starts at `offset` in the file.
    pub(super) fn inspect(&mut self, text: &[u8], span: Range<usize>, offset: usize) {
        let token = &text[span.clone()];
        let after = &text[span.end..];
        let is_split = match token[0] {
            b'0'..=b'9' | b'-' | b'.' => !matches!(after, [b'-', b'-' | b'>', ..]),
            _ => matches!(after, [b'-' | b'.', b'0'..=b'9', ..]),
        };
        if is_split {
            self.add(Slip::SplitName, offset);
        }
        let token = str::from_utf8(token).unwrap_or("");
        if is_whole_label(&text[..span.start], token, after) {
            return;
        }
        for (index, c) in token.char_indices() {
            let slip = match c {
                '“' | '”' | '„' => Slip::CurlyQuote,
                '‘' if index == 0 => Slip::CurlyQuote,
                '→' | '⟶' | '⇒' | '➔' | '➜' => Slip::ArrowSign(c),
                '\u{a0}' | '\u{200b}' | '\u{3000}' | '\u{feff}' | '；' | '，' | '｛' | '｝' | '–' | '—' => {
                    Slip::WidePunctuation(c)
                }
                _ => continue,
            };
            self.add(slip, offset + index);
        }
    }

    /// The slips that start in `range`, in words. `make` makes a doubt of each, or the fault of a syntax error.
    pub(super) fn described<T>(
        &self,
        input: &Input,
        range: Range<usize>,
        make: fn(Range<usize>, String, String) -> T,
    ) -> Result<Vec<T>> {
        let mut slips = self.0.iter().map(|&(slip, at)| slip.describe(input, at)).collect::<Result<Vec<_>>>()?;
        slips.retain(|(span, ..)| range.contains(&span.start));
        Ok(slips.into_iter().map(|(span, text, advice)| make(span, text, advice)).collect())
    }
}

impl Slip {
    /// The span of the slip at `at`, how DOT reads it, and how to mend it.
    fn describe(self, input: &Input, at: usize) -> Result<(Range<usize>, String, String)> {
        let (character, text, advice) = match self {
            Self::SplitName => {
                let start = at.saturating_sub(LONGEST_NAME);
                let around = input.slice(start..at + LONGEST_NAME + 1)?;
                let span = whole_name(&around, at - start);
                let name = utf8_or_latin1(&around[span.clone()]);
                let text = format!("DOT reads {} as two names", quoted(&name));
                return Ok((start + span.start..start + span.end, text, quote_it(&name)));
            }
            Self::CurlyQuote => {
                let text = "curly quotes are not quotes in DOT: they become part of the name";
                ('“', text.to_owned(), "use straight quotes: \"")
            }
            Self::ArrowSign(c) => (c, format!("`{c}` is not an edge in DOT: it is read as a name"), "write ->"),
            Self::WidePunctuation(c) => {
                let text = format!("DOT reads U+{:04X} as a letter, not as a space or punctuation", u32::from(c));
                (c, text, "retype it in plain ASCII, or put the name in quotes")
            }
        };
        Ok((at..at + character.len_utf8(), text, advice.to_owned()))
    }
}

/// Whether `token` is all of a label, given the text around it. There any sign is only text.
fn is_whole_label(before: &[u8], token: &str, after: &[u8]) -> bool {
    let key = before.trim_ascii_end().strip_suffix(b"=").unwrap_or_default().trim_ascii_end();
    let is_closed = token.matches(['“', '”', '„']).count().is_multiple_of(2) && !token.starts_with('‘');
    key.ends_with(b"label") && is_closed && !after.starts_with(b"=")
}

fn quote_it(name: &str) -> String {
    format!("put the name in quotes: \"{}\"", crate::base::text::printable(name))
}

/// The run of text around `at` that was probably meant as one name.
fn whole_name(text: &[u8], at: usize) -> Range<usize> {
    let belongs =
        |at: &usize| !b" \t\r\n\0;,=[]{}<>\"".contains(&text[*at]) && !matches!(text[*at..], [b'-', b'>' | b'-', ..]);
    let start = (0..at).rev().take(LONGEST_NAME).take_while(belongs).last().unwrap_or(at);
    start..(at..text.len()).take(LONGEST_NAME).take_while(belongs).last().map_or(at + 1, |last| last + 1)
}

/// The error for finding `token` where `expected` should be.
pub(super) fn unexpected(text: &[u8], token: Token, expected: &str) -> Fault {
    let span = token.span();
    let found = utf8_or_latin1(&text[token.start..token.end.min(token.start + 240)]);
    let mismatch = format!("expected {expected}, but found {}", quoted(&found));
    // A quote that was left out makes a string run on to the next one, so the error shows up just after that.
    if let Some(start) = runaway_string(text, token) {
        return Fault::at(start, "this string seems to lack its closing quote", "end it with \" on the same line");
    }
    match (token.kind, text.get(token.start)) {
        (TokenKind::Unclosed, Some(b'"')) => {
            let remedy = "end it with \"; a backslash just before a quote hides the quote";
            Fault::at(token.start, "this string is never closed", remedy)
        }
        (TokenKind::Unclosed, Some(b'<')) => {
            Fault::at(token.start, "this HTML string is never closed", "every < in it needs a >; an edge is written ->")
        }
        (TokenKind::Unclosed, _) => Fault::at(token.start, "this comment is never closed", "end it with */"),
        (TokenKind::End, _) => {
            let last = text.trim_ascii_end().len();
            Fault::new(last..last, format!("expected {expected}, but the file ends"), "the file may be cut short")
        }
        (TokenKind::Stray, Some(b'>')) => Fault::new(span, mismatch, "an edge is written ->, with no space in it"),
        (TokenKind::Stray, Some(b'\'')) => Fault::new(span, "DOT has no single quotes", "use double quotes: \""),
        (TokenKind::Stray, _) => match whole_name(text, token.start) {
            name if name.len() > 1 => {
                let remedy = quote_it(&utf8_or_latin1(&text[name.clone()]));
                Fault::new(name, format!("{} cannot be part of a name that has no quotes", quoted(&found)), remedy)
            }
            _ => Fault::new(span, mismatch, "an edge is written ->, and a name with such a sign needs quotes"),
        },
        _ if is_keyword(found.as_bytes()) => {
            let remedy = format!("if it is a name, {}", quote_it(&found));
            Fault::new(span, format!("{mismatch}, which is a keyword"), remedy)
        }
        (TokenKind::Semicolon, _) if expected.contains("statement") => {
            Fault::new(span, mismatch, "remove the extra `;`")
        }
        _ if expected == "`=`" => {
            Fault::new(span, mismatch, "attributes are written name=value, and a value with spaces needs quotes")
        }
        _ => Fault::new(span, mismatch, "look for something missing or left over just before this"),
    }
}

/// Where a string opens that seems to lack its closing quote.
///
/// Such a string runs on to the opening quote of the next one. So the sign is a string that starts on an earlier line,
/// and ends on the line of `token` with a letter or a digit right after it.
fn runaway_string(text: &[u8], token: Token) -> Option<usize> {
    let line = memchr::memrchr(b'\n', &text[..token.start])? + 1;
    let closing = line + memchr::memchr(b'"', &text[line..token.start])?;
    let opening = memchr::memrchr(b'"', &text[..line])?;
    let opening_line = memchr::memrchr(b'\n', &text[..opening]).map_or(0, |at| at + 1);
    let is_odd = memchr::memchr_iter(b'"', &text[opening_line..=opening]).count() % 2 == 1;
    (is_odd && text.get(closing + 1)?.is_ascii_alphanumeric()).then_some(opening)
}
