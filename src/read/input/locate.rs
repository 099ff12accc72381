//! Turns byte offsets into lines and columns, for messages.
//!
//! The text is scanned block by block up to the offset, so a message about a large file costs time but no memory.

use std::ops::Range;

use super::Input;
use super::lines::line_end;
use crate::base::error::{Location, Result};
use crate::base::text::utf8_or_latin1;

/// The most bytes of a line that are shown before a fault, of the fault itself, and after it.
const CONTEXT: usize = 80;
const BLOCK: usize = 1 << 20;

/// A place in a text that moves forward, and knows its line.
struct LineCounter<'a> {
    input: &'a Input,
    offset: usize,
    /// The number of the line, from 1.
    line: usize,
    line_start: usize,
}

impl<'a> LineCounter<'a> {
    fn new(input: &'a Input) -> Self {
        Self { input, offset: 0, line: 1 + input.lines_before, line_start: 0 }
    }

    fn move_to(&mut self, offset: usize) -> Result<()> {
        while self.offset < offset {
            let len = BLOCK.min(offset - self.offset);
            // One more byte is read, to see whether a CR at the end stands alone.
            let bytes = self.input.slice(self.offset..self.offset + len + 1)?;
            let block = &bytes[..len];
            let lone_returns = memchr::memchr_iter(b'\r', block).filter(|at| bytes.get(at + 1) != Some(&b'\n'));
            self.line += memchr::memchr_iter(b'\n', block).count() + lone_returns.count();
            self.line_start = memchr::memrchr2(b'\n', b'\r', block).map_or(self.line_start, |at| self.offset + at + 1);
            self.offset += len;
        }
        Ok(())
    }
}

impl Input {
    /// The line, from 1, of each offset, in one pass over the text.
    pub(crate) fn lines_of(&self, offsets: &[usize]) -> Result<Vec<usize>> {
        let mut order: Vec<usize> = (0..offsets.len()).collect();
        order.sort_unstable_by_key(|&index| offsets[index]);
        let mut lines = vec![0; offsets.len()];
        let mut counter = LineCounter::new(self);
        for index in order {
            counter.move_to(offsets[index])?;
            lines[index] = counter.line;
        }
        Ok(lines)
    }

    /// The line and column at which `span` starts, with the part of that line around it.
    pub(crate) fn locate(&self, span: Range<usize>) -> Result<Location> {
        let start = span.start.min(self.len());
        let mut counter = LineCounter::new(self);
        counter.move_to(start)?;
        let text = self.slice(counter.line_start..start + 3 * CONTEXT)?;
        let start = start - counter.line_start;
        let line = &text[..line_end(&text, start)];
        let (excerpt, highlight) = excerpt(line, start..(start + span.len()).min(line.len()));
        let column = utf8_or_latin1(&line[..start]).chars().count() + 1;
        Ok(Location { line: counter.line, column, excerpt, highlight })
    }
}

/// The part of `line` around `span` as printable text, and where `span` is in that text.
fn excerpt(line: &[u8], span: Range<usize>) -> (String, Range<usize>) {
    let starts_character = |at: &usize| line.get(*at).is_none_or(|byte| byte & 0xc0 != 0x80);
    let boundary = |at: usize, limit: usize| (at..limit).take(4).find(starts_character).unwrap_or(at.min(limit));
    let from = boundary(span.start.saturating_sub(CONTEXT), span.start);
    let end = boundary(span.end.min(span.start + CONTEXT), line.len());
    let to = boundary(end + CONTEXT, line.len());
    let shown =
        |range: Range<usize>| utf8_or_latin1(&line[range]).replace(|c: char| c.is_control() && c != '\t', "\u{fffd}");
    let mut excerpt = format!("{}{}", if from > 0 { "..." } else { "" }, shown(from..span.start));
    let highlight_start = excerpt.len();
    excerpt += &shown(span.start..end);
    let highlight = highlight_start..excerpt.len();
    excerpt += &shown(end..to);
    excerpt += if to < line.len() { "..." } else { "" };
    (excerpt, highlight)
}
