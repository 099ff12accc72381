//! Finds the comments that state a game's play, in the formats whose parsers pass over comments unseen.
//!
//! A long text is searched only at its two ends, since a further pass over it would slow every reading.

use std::ops::Range;

use memchr::memmem;

use crate::base::error::Result;
use crate::read::format::Format;
use crate::read::game::Clauses;
use crate::read::input::{Input, line_end};

/// How much of each end of a text is searched.
const SEARCHED: usize = 256 << 10;

/// How comments are written, and what may hold the signs of one without being one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum CommentSyntax {
    Dot,
    Xml,
    /// That of Python, JavaScript and Prolog together, which serves for rows of numbers too.
    Program,
}

impl CommentSyntax {
    /// That of `format`; `None` if it has no comments, or its parser sees them itself.
    pub(super) fn of(format: Format) -> Option<Self> {
        match format {
            Format::Dot => Some(Self::Dot),
            Format::GraphMl | Format::DrawIo => Some(Self::Xml),
            Format::Json | Format::Facts | Format::Matrix | Format::Degrees => Some(Self::Program),
            _ => None,
        }
    }

    /// The length of what `rest` starts with, and where in that the text of a comment is.
    fn token(self, rest: &[u8]) -> (usize, Option<Range<usize>>) {
        let between = |opening: usize, closing: &[u8]| {
            let end = memmem::find(&rest[opening..], closing).map_or(rest.len(), |at| opening + at);
            (rest.len().min(end + closing.len()), Some(opening..end))
        };
        let line = || (line_end(rest, 0), Some(0..line_end(rest, 0)));
        match (self, rest) {
            (Self::Xml, [b'<', b'!', b'-', b'-', ..]) => between(4, b"-->"),
            (Self::Xml, [b'<', b'!', b'[', ..]) => (between(3, b"]]>").0, None),
            (Self::Xml, _) => (1, None),
            (_, [b'/', b'*', ..]) => between(2, b"*/"),
            (_, [b'#', ..] | [b'/', b'/', ..]) | (Self::Program, [b'%', ..]) => line(),
            (Self::Dot, [b'"', ..]) => (string_len(rest, b""), None),
            (Self::Dot, [b'<', ..]) => (html_len(rest), None),
            (Self::Program, [b'"' | b'\'', ..]) => (string_len(rest, b"\r\n"), None),
            _ => (1, None),
        }
    }
}

/// The length of the quoted string that `text` starts with. Any of `breaks` ends one that is never closed.
fn string_len(text: &[u8], breaks: &[u8]) -> usize {
    let mut at = 1;
    while let Some(byte) = text.get(at).filter(|&byte| *byte != text[0] && !breaks.contains(byte)) {
        at += if *byte == b'\\' { 2 } else { 1 };
    }
    text.len().min(at + 1)
}

/// The length of the HTML string of DOT that `text` starts with.
fn html_len(text: &[u8]) -> usize {
    let mut depth = 0;
    for at in memchr::memchr2_iter(b'<', b'>', text) {
        depth += if text[at] == b'<' { 1 } else { -1 };
        if depth == 0 {
            return at + 1;
        }
    }
    text.len()
}

/// Whether `text` has the words that a statement starts with, in a comment or not.
fn may_state(text: &[u8]) -> bool {
    let has_key = |rest: &[u8]| {
        let word = rest.trim_ascii_start().get(..4).unwrap_or_default();
        [b"play", b"scor", b"resu", b"firs"].iter().any(|start| word.eq_ignore_ascii_case(*start))
    };
    let has_name = |name: &&str| memmem::find_iter(text, name).any(|at| has_key(&text[at + name.len()..]));
    ["grundy ", "Grundy ", "GRUNDY "].iter().any(has_name)
}

/// What the comments in `range` state. The range must not start inside a string or a comment.
pub(super) fn clauses_in(input: &Input, range: Range<usize>, syntax: CommentSyntax) -> Result<Clauses> {
    let mut clauses = Clauses::default();
    let mut text = input.slice(range.start..range.end.min(range.start + SEARCHED))?;
    let mut is_whole = range.len() <= SEARCHED;
    // Only all that comes before a line tells whether that is inside a string.
    if !is_whole && may_state(&input.slice(range.end - SEARCHED..range.end)?) {
        text = input.slice(range.clone())?;
        is_whole = true;
    } else if !may_state(&text) {
        return Ok(clauses);
    }
    let mut at = 0;
    while at < text.len() {
        let (len, comment) = syntax.token(&text[at..]);
        if let Some(comment) = comment.filter(|_| is_whole || at + len < text.len()) {
            clauses.add_comment(&text[at..][comment.clone()], range.start + at + comment.start);
        }
        at += len;
    }
    Ok(clauses)
}
