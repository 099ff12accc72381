//! Problems at a byte offset, and the way from an offset to a line and column.

use std::ops::Range;

use crate::text::utf8_or_latin1;
use crate::{ErrorKind, Location};

/// An error or a note whose line is not worked out until it is shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fault(pub(super) Box<FaultData>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct FaultData {
    pub(super) kind: ErrorKind,
    pub(super) span: Range<usize>,
    pub(super) text: String,
    pub(super) help: String,
}

impl Fault {
    #[cold]
    pub(crate) fn new(span: Range<usize>, text: impl Into<String>, help: impl Into<String>) -> Self {
        Self(Box::new(FaultData { kind: ErrorKind::Input, span, text: text.into(), help: help.into() }))
    }

    pub(crate) fn too_large(mut self) -> Self {
        self.0.kind = ErrorKind::TooLarge;
        self
    }

    pub(crate) fn undirected(span: Range<usize>, what: &str) -> Self {
        let help = "say which way an edge is a move: --direction written, reversed or both";
        Self::new(span, format!("{what} is undirected, but a move has a direction"), help)
    }

    pub(crate) fn start(&self) -> usize {
        self.0.span.start
    }
}

/// The number of lines that end in `range`. LF, CRLF and a lone CR each end one.
pub(crate) fn line_ends(text: &[u8], range: Range<usize>) -> usize {
    let lone_returns =
        memchr::memchr_iter(b'\r', &text[range.clone()]).filter(|at| text.get(range.start + at + 1) != Some(&b'\n'));
    memchr::memchr_iter(b'\n', &text[range.clone()]).count() + lone_returns.count()
}

/// Where the line that holds `offset` ends, before its line break.
#[inline]
pub(crate) fn line_end(text: &[u8], offset: usize) -> usize {
    memchr::memchr2(b'\n', b'\r', &text[offset..]).map_or(text.len(), |at| offset + at)
}

/// Where the line after the one that holds `offset` starts.
#[inline]
pub(crate) fn next_line(text: &[u8], offset: usize) -> usize {
    let end = line_end(text, offset);
    if text[end..].starts_with(b"\r\n") { end + 2 } else { text.len().min(end + 1) }
}

/// The line, from 1, of each offset, in one pass over the text.
pub(crate) fn lines_of(text: &[u8], offsets: &[usize]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..offsets.len()).collect();
    order.sort_unstable_by_key(|&index| offsets[index]);
    let (mut lines, mut line, mut counted) = (vec![0; offsets.len()], 1, 0);
    for index in order {
        line += line_ends(text, counted..offsets[index]);
        (lines[index], counted) = (line, offsets[index]);
    }
    lines
}

pub(super) fn locate(text: &[u8], span: Range<usize>) -> Location {
    const CONTEXT: usize = 80;
    let start = span.start.min(text.len());
    let line = memchr::memrchr2(b'\n', b'\r', &text[..start]).map_or(0, |at| at + 1)..line_end(text, start);
    let end = span.end.clamp(start, line.end);
    let starts_character = |at: &usize| text.get(*at).is_none_or(|byte| byte & 0xc0 != 0x80);
    let boundary = |at: usize, limit: usize| (at..limit).take(4).find(starts_character).unwrap_or(at.min(limit));
    let from = boundary(line.start.max(start.saturating_sub(CONTEXT)), start);
    let end = boundary(end.min(start + CONTEXT), line.end);
    let to = boundary(end + CONTEXT, line.end);
    let shown =
        |range: Range<usize>| utf8_or_latin1(&text[range]).replace(|c: char| c.is_control() && c != '\t', "\u{fffd}");
    let mut excerpt = format!("{}{}", if from > line.start { "..." } else { "" }, shown(from..start));
    let highlight_start = excerpt.len();
    excerpt += &shown(start..end);
    let highlight = highlight_start..excerpt.len();
    excerpt += &shown(end..to);
    excerpt += if to < line.end { "..." } else { "" };
    let column = utf8_or_latin1(&text[line.start..start]).chars().count() + 1;
    Location { line: line_ends(text, 0..line.start) + 1, column, excerpt, highlight }
}
