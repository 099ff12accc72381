//! The tokens of DOT, split exactly as Graphviz splits them.
//!
//! [`token_at`] has no state, so it can start anywhere in a text. The commonest tokens are tried first and inline.

use std::borrow::Cow;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TokenKind {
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
    /// A comment between `/*` and `*/`, which may be the tag of a mark. Line comments are skipped like blanks.
    Comment,
    /// A string, HTML string or comment that never ends.
    Unclosed,
    /// A byte that starts no token.
    Stray,
    End,
}

impl TokenKind {
    #[inline]
    pub(super) fn is_id(self) -> bool {
        matches!(self, Self::Bare | Self::Quoted | Self::Escaped | Self::Html)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub(super) kind: TokenKind,
    /// Whether it is a word or a number that may not mean what it seems to, such as the `heap` of `heap-1`.
    pub(super) is_doubtful: bool,
    pub(super) start: usize,
    pub(super) end: usize,
}

impl Token {
    pub(super) fn span(self) -> Range<usize> {
        self.start..self.end
    }

    /// The text that an identifier stands for, given the bytes that it is written as.
    #[inline(always)]
    pub(super) fn value(self, written: &[u8]) -> Cow<'_, [u8]> {
        match self.kind {
            TokenKind::Quoted | TokenKind::Html => Cow::Borrowed(&written[1..written.len() - 1]),
            TokenKind::Escaped => Cow::Owned(unescape(&written[1..written.len() - 1])),
            _ => Cow::Borrowed(written),
        }
    }
}

/// The text of a quoted string.
///
/// Only `\"` and a backslash before a line break are escapes; `\\` stays as it is, but hides a following quote.
pub(super) fn unescape(mut rest: &[u8]) -> Vec<u8> {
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
/// The class of each byte, as a set of the bits above.
const CLASSES: [u8; 256] = {
    let mut classes = [0; 256];
    let mut byte = 0;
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

/// Whether `word` is one of the six keywords, in any case.
#[inline(always)]
pub(crate) fn is_keyword(word: &[u8]) -> bool {
    matches!(word.first().map(|first| first | 0x20), Some(b'n' | b'e' | b'g' | b'd' | b's'))
        && word_kind(word) != TokenKind::Bare
}

#[inline]
fn word_kind(word: &[u8]) -> TokenKind {
    let spells = |keyword: &[u8]| word.eq_ignore_ascii_case(keyword);
    match word.first().map_or(0, |first| first | 0x20) {
        b'n' if spells(b"node") => TokenKind::Node,
        b'e' if spells(b"edge") => TokenKind::Edge,
        b'g' if spells(b"graph") => TokenKind::Graph,
        b'd' if spells(b"digraph") => TokenKind::Digraph,
        b's' if spells(b"strict") => TokenKind::Strict,
        b's' if spells(b"subgraph") => TokenKind::Subgraph,
        _ => TokenKind::Bare,
    }
}

/// The first token of `text` at or after `at`.
#[inline(always)]
pub(super) fn token_at(text: &[u8], at: usize) -> Token {
    let start = run_end(text, at, BLANK).0;
    match byte(text, start) {
        b'a'..=b'z' | b'A'..=b'Z' | b'_' => word(text, start),
        b'-' if byte(text, start + 1) == b'>' => token(TokenKind::Arrow, start..start + 2),
        b';' => token(TokenKind::Semicolon, start..start + 1),
        _ => rarer_token_at(text, start),
    }
}

/// Takes the tokens of a text one by one, and skips all comments.
pub(super) struct Tokens<'a> {
    pub(super) text: &'a [u8],
    /// The end of the last token that was taken.
    pub(super) at: usize,
}

impl Tokens<'_> {
    /// The next token; [`TokenKind::End`] once there is none.
    pub(super) fn take(&mut self) -> Token {
        loop {
            let token = token_at(self.text, self.at);
            self.at = token.end;
            if token.kind != TokenKind::Comment {
                return token;
            }
        }
    }
}

#[inline(always)]
fn token(kind: TokenKind, span: Range<usize>) -> Token {
    Token { kind, is_doubtful: false, start: span.start, end: span.end }
}

/// The byte at `at`, or 0 past the end.
#[inline(always)]
fn byte(text: &[u8], at: usize) -> u8 {
    text.get(at).copied().unwrap_or(0)
}

/// Where the run of bytes in `classes` from `at` ends, and all the classes in it.
#[inline(always)]
fn run_end(text: &[u8], mut at: usize, classes: u8) -> (usize, u8) {
    let mut seen = 0;
    while let Some(class) = text.get(at).map(|&byte| CLASSES[byte as usize]).filter(|class| class & classes != 0) {
        seen |= class;
        at += 1;
    }
    (at, seen)
}

#[inline(never)]
fn rarer_token_at(text: &[u8], mut start: usize) -> Token {
    loop {
        start = run_end(text, start, BLANK).0;
        let single = |kind| token(kind, start..start + 1);
        return match (byte(text, start), byte(text, start + 1)) {
            _ if start == text.len() => token(TokenKind::End, start..start),
            (b'"', _) => quoted_string(text, start),
            (b'-', b'>') => token(TokenKind::Arrow, start..start + 2),
            (b'-', b'-') => token(TokenKind::Dashes, start..start + 2),
            (b'0'..=b'9' | b'-' | b'.', _) => number(text, start),
            (b'<', _) => html_string(text, start),
            (b'{', _) => single(TokenKind::OpenBrace),
            (b'}', _) => single(TokenKind::CloseBrace),
            (b'[', _) => single(TokenKind::OpenBracket),
            (b']', _) => single(TokenKind::CloseBracket),
            (b';', _) => single(TokenKind::Semicolon),
            (b',', _) => single(TokenKind::Comma),
            (b':', _) => single(TokenKind::Colon),
            (b'=', _) => single(TokenKind::Equals),
            (b'+', _) => single(TokenKind::Plus),
            (b'#', _) | (b'/', b'/') => {
                start = memchr::memchr(b'\n', &text[start..]).map_or(text.len(), |at| start + at);
                continue;
            }
            (b'/', b'*') => match memchr::memmem::find(&text[start + 2..], b"*/") {
                Some(at) => token(TokenKind::Comment, start..start + at + 4),
                None => token(TokenKind::Unclosed, start..text.len()),
            },
            (byte, _) if CLASSES[byte as usize] & LETTER == 0 => single(TokenKind::Stray),
            _ => match word(text, start) {
                // Joining files leaves byte order marks in the middle of the text.
                word if &text[word.span()] == "\u{feff}".as_bytes() => {
                    start = word.end;
                    continue;
                }
                word => word,
            },
        };
    }
}

#[inline(always)]
fn word(text: &[u8], start: usize) -> Token {
    let (end, classes) = run_end(text, start, LETTER | DIGIT);
    let is_doubtful = classes & NON_ASCII != 0 || matches!(byte(text, end), b'-' | b'.');
    Token { kind: word_kind(&text[start..end]), is_doubtful, start, end }
}

fn number(text: &[u8], start: usize) -> Token {
    let digits = start + usize::from(byte(text, start) == b'-');
    let whole = run_end(text, digits, DIGIT).0;
    let has_point = byte(text, whole) == b'.';
    let end = if has_point { run_end(text, whole + 1, DIGIT).0 } else { whole };
    if end - digits == usize::from(has_point) {
        return token(TokenKind::Stray, start..start + 1);
    }
    let is_doubtful = CLASSES[byte(text, end) as usize] & LETTER != 0 || matches!(byte(text, end), b'-' | b'.');
    Token { kind: TokenKind::Bare, is_doubtful, start, end }
}

fn quoted_string(text: &[u8], start: usize) -> Token {
    let mut at = start + 1;
    let mut kind = if byte(text, start + 1) == b'\n' { TokenKind::Escaped } else { TokenKind::Quoted };
    while let Some(found) = text.get(at..).and_then(|rest| memchr::memchr2(b'"', b'\\', rest)) {
        if text[at + found] == b'"' {
            return token(kind, start..at + found + 1);
        }
        at += found + 2;
        kind = TokenKind::Escaped;
    }
    token(TokenKind::Unclosed, start..text.len())
}

fn html_string(text: &[u8], start: usize) -> Token {
    let mut depth = 0usize;
    for at in memchr::memchr2_iter(b'<', b'>', &text[start..]) {
        depth = if text[start + at] == b'<' { depth + 1 } else { depth - 1 };
        if depth == 0 {
            return token(TokenKind::Html, start..start + at + 1);
        }
    }
    token(TokenKind::Unclosed, start..text.len())
}
