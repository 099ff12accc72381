//! Plain words for the mistakes that people make in DOT.

use std::ops::Range;

use super::lexer::{Kind, Token, is_keyword};
use crate::read::Fault;
use crate::text::{quoted, utf8_or_latin1};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Slip {
    SplitName,
    CurlyQuote,
    ArrowSign,
    WidePunctuation,
}

/// Text that Graphviz accepts but hardly reads as it was meant. Only the first of each kind is kept.
#[derive(Clone, Debug, Default)]
pub(super) struct Slips(Vec<(Slip, Range<usize>)>);

impl Slips {
    fn add(&mut self, slip: Slip, span: impl FnOnce() -> Range<usize>) {
        if self.0.iter().all(|(known, _)| *known != slip) {
            self.0.push((slip, span()));
        }
    }

    pub(super) fn absorb(&mut self, later: Self) {
        later.0.into_iter().for_each(|(slip, span)| self.add(slip, || span));
    }

    #[cold]
    pub(super) fn inspect_word(&mut self, text: &[u8], word: Range<usize>) {
        if matches!(text[word.end..], [b'-' | b'.', b'0'..=b'9', ..]) {
            self.add(Slip::SplitName, || whole_name(text, word.start));
        }
        for (index, c) in str::from_utf8(&text[word.clone()]).unwrap_or("").char_indices() {
            let slip = match c {
                '“' | '”' | '„' => Slip::CurlyQuote,
                '‘' if index == 0 => Slip::CurlyQuote,
                '→' | '⟶' | '⇒' | '➔' | '➜' => Slip::ArrowSign,
                '\u{a0}' | '\u{200b}' | '\u{3000}' | '\u{feff}' | '；' | '，' | '｛' | '｝' | '–' | '—'
                    if word.len() > 3 || c != '\u{feff}' =>
                {
                    Slip::WidePunctuation
                }
                _ => continue,
            };
            self.add(slip, || word.start + index..word.start + index + c.len_utf8());
        }
    }

    #[cold]
    pub(super) fn inspect_number(&mut self, text: &[u8], number: Range<usize>) {
        if !matches!(text[number.end..], [b'-', b'-' | b'>', ..]) {
            self.add(Slip::SplitName, || whole_name(text, number.start));
        }
    }

    /// The slips that lie in `range`.
    pub(super) fn faults(&self, text: &[u8], range: Range<usize>) -> Vec<Fault> {
        let fault = |(slip, span): &(Slip, Range<usize>)| {
            let (span, found) = (span.clone(), utf8_or_latin1(&text[span.clone()]));
            match slip {
                Slip::SplitName => {
                    Fault::new(span, format!("DOT reads {} as two names", quoted(&found)), quote_it(&found))
                }
                Slip::CurlyQuote => Fault::new(
                    span,
                    "curly quotes are not quotes in DOT: they become part of the name",
                    "use straight quotes: \"",
                ),
                Slip::ArrowSign => {
                    Fault::new(span, format!("`{found}` is not an edge in DOT: it is read as a name"), "write ->")
                }
                Slip::WidePunctuation => {
                    let text = format!(
                        "DOT reads U+{:04X} as a letter, not as a space or punctuation",
                        found.chars().next().map_or(0, u32::from)
                    );
                    Fault::new(span, text, "retype it in plain ASCII, or put the name in quotes")
                }
            }
        };
        self.0.iter().filter(|(_, span)| range.contains(&span.start)).map(fault).collect()
    }
}

fn quote_it(name: &str) -> String {
    format!("put the name in quotes: \"{}\"", crate::text::printable(name))
}

/// The run of text around `at` that was probably meant as one name.
fn whole_name(text: &[u8], at: usize) -> Range<usize> {
    let belongs =
        |at: &usize| !b" \t\r\n\0;,=[]{}<>\"".contains(&text[*at]) && !matches!(text[*at..], [b'-', b'>' | b'-', ..]);
    let start = (0..at).rev().take(60).take_while(belongs).last().unwrap_or(at);
    start..(at..text.len()).take(60).take_while(belongs).last().map_or(at + 1, |last| last + 1)
}

/// The error for finding `token` where `expected` should be.
pub(super) fn unexpected(text: &[u8], token: Token, expected: &str) -> Fault {
    let (span, opening) = (token.span(), token.start..token.start + 1);
    let found = utf8_or_latin1(&text[token.start..token.end.min(token.start + 240)]);
    let mismatch = format!("expected {expected}, but found {}", quoted(&found));
    // A quote that was left out makes a string run on to the next one, so the error shows up just after that.
    if let Some(start) = runaway_string(text, token) {
        return Fault::new(
            start..start + 1,
            "this string seems to lack its closing quote",
            "end it with \" on the same line",
        );
    }
    match (token.kind, text.get(token.start)) {
        (Kind::Unclosed, Some(b'"')) => Fault::new(
            opening,
            "this string is never closed",
            "end it with \"; a backslash just before a quote hides the quote",
        ),
        (Kind::Unclosed, Some(b'<')) => {
            Fault::new(opening, "this HTML string is never closed", "every < in it needs a >; an edge is written ->")
        }
        (Kind::Unclosed, _) => Fault::new(opening, "this comment is never closed", "end it with */"),
        (Kind::End, _) => {
            let last = text.trim_ascii_end().len();
            Fault::new(last..last, format!("expected {expected}, but the file ends"), "the file may be cut short")
        }
        (Kind::Stray, Some(b'>')) => Fault::new(span, mismatch, "an edge is written ->, with no space in it"),
        (Kind::Stray, Some(b'\'')) => Fault::new(span, "DOT has no single quotes", "use double quotes: \""),
        (Kind::Stray, _) => match whole_name(text, token.start) {
            name if name.len() > 1 => {
                let whole = utf8_or_latin1(&text[name.clone()]);
                Fault::new(
                    name,
                    format!("{} cannot be part of a name that has no quotes", quoted(&found)),
                    quote_it(&whole),
                )
            }
            _ => Fault::new(span, mismatch, "an edge is written ->, and a name with such a sign needs quotes"),
        },
        _ if is_keyword(found.as_bytes()) => Fault::new(
            span,
            format!("{mismatch}, which is a keyword"),
            format!("if it is a name, {}", quote_it(&found)),
        ),
        (Kind::Semicolon, _) if expected.contains("statement") => Fault::new(span, mismatch, "remove the extra `;`"),
        _ if expected == "`=`" => {
            Fault::new(span, mismatch, "attributes are written name=value, and a value with spaces needs quotes")
        }
        _ => Fault::new(span, mismatch, "look for something missing or left over just before this"),
    }
}

/// The opening quote of a string that spans lines and ends shortly before `token`, on its line, against a word.
fn runaway_string(text: &[u8], token: Token) -> Option<usize> {
    let line = memchr::memrchr(b'\n', &text[..token.start])? + 1;
    let closing = line + memchr::memchr(b'"', &text[line..token.start])?;
    let opening = memchr::memrchr(b'"', &text[..line])?;
    let opening_line = memchr::memrchr(b'\n', &text[..opening]).map_or(0, |at| at + 1);
    let is_odd = memchr::memchr_iter(b'"', &text[opening_line..=opening]).count() % 2 == 1;
    (is_odd && text.get(closing + 1)?.is_ascii_alphanumeric()).then_some(opening)
}
