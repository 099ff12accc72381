//! The stretch of a text that a parser is looking at.
//!
//! Parsers want a plain slice of bytes, but a large file is not in memory. A [`Window`] holds a block of it, and slides
//! forward as the parser goes. If a row or a token runs over its end, the parser asks it to grow and tries again, so
//! there is no limit on their length. For a text that is in memory, the window is simply all of it.

use std::borrow::Cow;
use std::ops::Range;

use super::Input;
use super::lines::{line_end, next_line};
use crate::base::error::Result;

/// The size of a window that slides. It fits a core's own cache, so the parser finds the bytes that were just read.
pub(super) const BLOCK: usize = 64 << 10;
/// The size of a new window. Many are opened only to look at a line or two.
const FIRST_BLOCK: usize = 4 << 10;

/// Some consecutive bytes of an [`Input`]. All offsets that its methods take and return are those of the whole text.
pub(crate) struct Window<'a> {
    input: &'a Input,
    bytes: Cow<'a, [u8]>,
    start: usize,
    is_last: bool,
    block: usize,
}

impl<'a> Window<'a> {
    /// A window that holds the text from `offset` on, or the first part of that.
    pub(crate) fn open(input: &'a Input, offset: usize) -> Result<Self> {
        // Tiny pieces get tiny windows too, so that tests on small texts cross the end of a window all the time.
        let tiny_block = input.piece_bytes.map(|piece| (piece / 4).clamp(1, BLOCK));
        if let (Some(text), None) = (input.in_memory(), tiny_block) {
            return Ok(Self { input, bytes: text.into(), start: 0, is_last: true, block: 0 });
        }
        let block = tiny_block.unwrap_or(BLOCK);
        let mut window = Self { input, bytes: Vec::new().into(), start: offset, is_last: false, block };
        window.fill(0, block.min(FIRST_BLOCK))?;
        Ok(window)
    }

    /// The bytes from [`Self::start`] to [`Self::end`].
    #[inline(always)]
    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    #[inline(always)]
    pub(crate) fn start(&self) -> usize {
        self.start
    }

    #[inline(always)]
    pub(crate) fn end(&self) -> usize {
        self.start + self.bytes.len()
    }

    /// Whether the window reaches the end of the text.
    #[inline(always)]
    pub(crate) fn is_last(&self) -> bool {
        self.is_last
    }

    /// The bytes of `range`, which must lie in the window.
    #[inline(always)]
    pub(crate) fn get(&self, range: Range<usize>) -> &[u8] {
        &self.bytes[range.start - self.start..range.end - self.start]
    }

    /// Doubles the window, keeping its start. So trying a long item again and again takes linear time in all.
    #[cold]
    pub(crate) fn grow(&mut self) -> Result<()> {
        self.fill(self.bytes.len(), 2 * self.bytes.len().max(1))
    }

    /// Says that nothing before `offset` is needed any more. If little is left after it, the window moves on to it.
    #[inline(always)]
    pub(crate) fn slide_to(&mut self, offset: usize) -> Result<()> {
        if self.is_last || offset + self.block / 32 < self.end() { Ok(()) } else { self.slide(offset) }
    }

    #[cold]
    fn slide(&mut self, offset: usize) -> Result<()> {
        let dropped = offset - self.start;
        let len = self.bytes.len();
        let kept = len.saturating_sub(dropped);
        self.bytes.to_mut().copy_within(len - kept.., 0);
        self.start = offset;
        self.fill(kept, self.block.min(4 * len))
    }

    /// Makes the window `len` bytes long, or as long as the text allows, by reading all but its first `kept` bytes.
    fn fill(&mut self, kept: usize, len: usize) -> Result<()> {
        let bytes = self.bytes.to_mut();
        let left = self.input.len() - self.start;
        bytes.resize(len.min(left), 0);
        self.is_last = len >= left;
        self.input.read_into(self.start + kept, &mut bytes[kept..])
    }

    /// Where the line that holds `offset` ends, before its line break. The window grows to hold that break.
    pub(crate) fn line_end(&mut self, offset: usize) -> Result<usize> {
        loop {
            let end = self.start + line_end(&self.bytes, offset - self.start);
            // A CR at the very end may be the first half of a CRLF.
            if self.is_last || end + 1 < self.end() {
                return Ok(end);
            }
            self.grow()?;
        }
    }

    /// Where the line after the one that holds `offset` starts. The window grows to reach it.
    pub(crate) fn next_line(&mut self, offset: usize) -> Result<usize> {
        let end = self.line_end(offset)?;
        Ok(self.start + next_line(&self.bytes, end - self.start))
    }
}
