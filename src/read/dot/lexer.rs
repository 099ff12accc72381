//! The tokens of DOT, split exactly as Graphviz splits them.

use std::borrow::Cow;
use std::ops::Range;

use super::marks::Marks;
use super::slips::Slips;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A name or a number with no quotes.
    Bare,
    Quoted,
    /// A quoted string with a backslash or a line break to resolve.
    Escaped,
    Html,
    Strict,
    Graph,
    Digraph,
    Subgraph,
    Node,
    Edge,
    Arrow,
    Dashes,
    OpenBrace,
    CloseBrace,
    OpenBracket,
    CloseBracket,
    Semicolon,
    Comma,
    Colon,
    Equals,
    Plus,
    /// A string, HTML string or comment that never ends.
    Unclosed,
    Stray,
    End,
}

impl Kind {
    #[inline]
    pub(super) fn is_id(self) -> bool {
        matches!(self, Self::Bare | Self::Quoted | Self::Escaped | Self::Html)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub(super) kind: Kind,
    pub(super) start: usize,
    pub(super) end: usize,
}

impl Token {
    pub(super) fn span(self) -> Range<usize> {
        self.start..self.end
    }

    /// The text that an identifier stands for.
    pub(super) fn value(self, text: &[u8]) -> Cow<'_, [u8]> {
        match self.kind {
            Kind::Quoted | Kind::Html => Cow::Borrowed(&text[self.start + 1..self.end - 1]),
            Kind::Escaped => Cow::Owned(unescape(&text[self.start + 1..self.end - 1])),
            _ => Cow::Borrowed(&text[self.span()]),
        }
    }
}

/// Only `\"` and a backslash before a line break are escapes; `\\` stays as it is, but hides a following quote.
fn unescape(mut rest: &[u8]) -> Vec<u8> {
    let mut value = Vec::with_capacity(rest.len());
    loop {
        let (run, escape) = rest.split_at(memchr::memchr(b'\\', rest).unwrap_or(rest.len()));
        // Graphviz 2.43 drops a line break that has a quote or an escape on both sides.
        if run != b"\n" {
            value.extend_from_slice(run);
        }
        let (kept, after): (&[u8], _) = match escape {
            [] => return value,
            [_, b'"', after @ ..] => (b"\"", after),
            [_, b'\\', after @ ..] => (b"\\\\", after),
            [_, b'\n', after @ ..] | [_, b'\r', b'\n', after @ ..] => (b"", after),
            [_, after @ ..] => (b"\\", after),
        };
        value.extend_from_slice(kept);
        rest = after;
    }
}

const LETTER: u8 = 1;
const DIGIT: u8 = 2;
const NON_ASCII: u8 = 4;
const BLANK: u8 = 8;
const CLASSES: [u8; 256] = {
    let (mut classes, mut byte) = ([0; 256], 0);
    while byte < 256 {
        classes[byte] = match byte as u8 {
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => LETTER,
            b'0'..=b'9' => DIGIT,
            0x80.. => LETTER | NON_ASCII,
            b' ' | b'\t' | b'\r' | b'\n' => BLANK,
            _ => 0,
        };
        byte += 1;
    }
    classes
};

#[inline(always)]
pub(crate) fn is_keyword(word: &[u8]) -> bool {
    matches!(word.first().map(|first| first | 0x20), Some(b'n' | b'e' | b'g' | b'd' | b's'))
        && word_kind(word) != Kind::Bare
}

#[inline]
fn word_kind(word: &[u8]) -> Kind {
    let is = |keyword: &[u8]| word.eq_ignore_ascii_case(keyword);
    match word.first().map_or(0, |first| first | 0x20) {
        b'n' if is(b"node") => Kind::Node,
        b'e' if is(b"edge") => Kind::Edge,
        b'g' if is(b"graph") => Kind::Graph,
        b'd' if is(b"digraph") => Kind::Digraph,
        b's' if is(b"strict") => Kind::Strict,
        b's' if is(b"subgraph") => Kind::Subgraph,
        _ => Kind::Bare,
    }
}

pub(super) struct Lexer<'a> {
    text: &'a [u8],
    at: usize,
    pub(super) slips: Slips,
    /// `None` if the marks of annotation are read like any other text.
    pub(super) marks: Option<Marks>,
}

impl<'a> Lexer<'a> {
    pub(super) fn new(text: &'a [u8], at: usize, skips_marks: bool) -> Self {
        Self { text, at, slips: Slips::default(), marks: skips_marks.then(Marks::default) }
    }

    /// Goes on from `at`, the end of a token.
    pub(super) fn skip_to(&mut self, at: usize) {
        self.at = at;
    }

    #[inline(always)]
    fn byte(&self, at: usize) -> u8 {
        self.text.get(at).copied().unwrap_or(0)
    }

    /// Where the run of bytes in `classes` from `at` ends, and all the classes in it.
    #[inline(always)]
    fn run(&self, mut at: usize, classes: u8) -> (usize, u8) {
        let mut seen = 0;
        while let Some(class) =
            self.text.get(at).map(|&byte| CLASSES[byte as usize]).filter(|class| class & classes != 0)
        {
            seen |= class;
            at += 1;
        }
        (at, seen)
    }

    #[inline(always)]
    pub(super) fn next(&mut self) -> Token {
        let start = self.run(self.at, BLANK).0;
        let (kind, end) = match self.byte(start) {
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => self.word(start),
            b'-' if self.byte(start + 1) == b'>' => (Kind::Arrow, start + 2),
            b';' => (Kind::Semicolon, start + 1),
            _ => return self.next_rare(start),
        };
        self.at = end;
        Token { kind, start, end }
    }

    #[inline(never)]
    fn next_rare(&mut self, mut start: usize) -> Token {
        loop {
            start = self.run(start, BLANK).0;
            let single = |kind| (kind, start + 1);
            let (kind, end) = match (self.byte(start), self.byte(start + 1)) {
                _ if start == self.text.len() => (Kind::End, start),
                (b'"', _) => self.quoted(start),
                (b'-', b'>') => (Kind::Arrow, start + 2),
                (b'-', b'-') => (Kind::Dashes, start + 2),
                (b'0'..=b'9' | b'-' | b'.', _) => self.number(start),
                (b'<', _) => self.html(start),
                (b'{', _) => single(Kind::OpenBrace),
                (b'}', _) => single(Kind::CloseBrace),
                (b'[', _) => single(Kind::OpenBracket),
                (b']', _) => single(Kind::CloseBracket),
                (b';', _) => single(Kind::Semicolon),
                (b',', _) => single(Kind::Comma),
                (b':', _) => single(Kind::Colon),
                (b'=', _) => single(Kind::Equals),
                (b'+', _) => single(Kind::Plus),
                (b'#', _) | (b'/', b'/') => {
                    start = memchr::memchr(b'\n', &self.text[start..]).map_or(self.text.len(), |at| start + at);
                    continue;
                }
                (b'/', b'*') => match memchr::memmem::find(&self.text[start + 2..], b"*/") {
                    Some(at) => {
                        let comment = start..start + at + 4;
                        start = self.marks.as_mut().map_or(comment.end, |marks| marks.skip(self.text, comment));
                        continue;
                    }
                    None => (Kind::Unclosed, self.text.len()),
                },
                (byte, _) if CLASSES[byte as usize] & LETTER == 0 => single(Kind::Stray),
                _ => match self.word(start) {
                    (_, end) if &self.text[start..end] == "\u{feff}".as_bytes() => {
                        start = end;
                        continue;
                    }
                    word => word,
                },
            };
            self.at = end;
            return Token { kind, start, end };
        }
    }

    #[inline(always)]
    fn word(&mut self, start: usize) -> (Kind, usize) {
        let (end, classes) = self.run(start, LETTER | DIGIT);
        if classes & NON_ASCII != 0 || matches!(self.byte(end), b'-' | b'.') {
            self.slips.inspect_word(self.text, start..end);
        }
        (word_kind(&self.text[start..end]), end)
    }

    fn number(&mut self, start: usize) -> (Kind, usize) {
        let digits = start + usize::from(self.byte(start) == b'-');
        let whole = self.run(digits, DIGIT).0;
        let has_point = self.byte(whole) == b'.';
        let end = if has_point { self.run(whole + 1, DIGIT).0 } else { whole };
        if end - digits == usize::from(has_point) {
            return (Kind::Stray, start + 1);
        }
        if CLASSES[self.byte(end) as usize] & LETTER != 0 || matches!(self.byte(end), b'-' | b'.') {
            self.slips.inspect_number(self.text, start..end);
        }
        (Kind::Bare, end)
    }

    fn quoted(&self, start: usize) -> (Kind, usize) {
        let (mut at, mut kind) = (start + 1, if self.byte(start + 1) == b'\n' { Kind::Escaped } else { Kind::Quoted });
        while let Some(found) = self.text.get(at..).and_then(|rest| memchr::memchr2(b'"', b'\\', rest)) {
            if self.text[at + found] == b'"' {
                return (kind, at + found + 1);
            }
            (at, kind) = (at + found + 2, Kind::Escaped);
        }
        (Kind::Unclosed, self.text.len())
    }

    fn html(&self, start: usize) -> (Kind, usize) {
        let mut depth = 0usize;
        for at in memchr::memchr2_iter(b'<', b'>', &self.text[start..]) {
            depth = if self.text[start + at] == b'<' { depth + 1 } else { depth - 1 };
            if depth == 0 {
                return (Kind::Html, start + at + 1);
            }
        }
        (Kind::Unclosed, self.text.len())
    }
}
