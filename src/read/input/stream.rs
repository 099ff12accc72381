//! Reads a text from front to back without loading it: as blocks of UTF-8, or as a stream of bytes.

use std::io::{self, BufRead, Read};
use std::ops::ControlFlow;

use super::window::BLOCK;
use super::{Fault, Input, Window};
use crate::base::error::Error;

/// Some consecutive text of an [`Input`]. It may end in the middle of an item.
#[derive(Clone, Copy)]
pub(crate) struct Block<'a> {
    pub(crate) text: &'a str,
    /// Its offset in the whole text.
    pub(crate) start: usize,
    /// Whether it reaches the end of that.
    pub(crate) is_last: bool,
}

impl Fault {
    /// Stands for a failure to read the file. Reading it once more gives the error itself.
    pub(crate) fn unreadable(error: Error) -> Self {
        Self::new(0..0, error.to_string(), "")
    }
}

impl Input {
    /// Passes the text from `start` on to `take`, a block at a time, until that breaks off. It must do so at the last.
    ///
    /// `take` reads the items that are whole, and says where the next block is to start. If that is where this one did,
    /// the next is twice as long, so an item may have any length.
    pub(crate) fn scan_blocks<T>(
        &self,
        mut start: usize,
        mut take: impl FnMut(Block<'_>) -> Result<ControlFlow<T, usize>, Fault>,
    ) -> Result<T, Fault> {
        let usual = self.piece_bytes.map_or(BLOCK, |piece| (piece / 4).clamp(1, BLOCK));
        let mut size = usual;
        loop {
            let bytes = self.slice(start..start + size).map_err(Fault::unreadable)?;
            let is_last = start + size >= self.len();
            let text = match str::from_utf8(&bytes) {
                Ok(text) => text,
                // The block ends inside a character.
                Err(cut) if cut.error_len().is_none() && !is_last => {
                    str::from_utf8(&bytes[..cut.valid_up_to()]).unwrap_or_default()
                }
                Err(_) => return Err(Fault::new(start..start, "this is not valid UTF-8", "")),
            };
            match take(Block { text, start, is_last })? {
                ControlFlow::Break(result) => return Ok(result),
                ControlFlow::Continue(next) if next == start => size *= 2,
                ControlFlow::Continue(next) => {
                    self.progress.advance(next - start);
                    self.progress.check().map_err(Fault::unreadable)?;
                    start = next;
                    size = usual;
                }
            }
        }
    }
}

/// The bytes of an [`Input`] from some offset on, for a parser that takes a [`BufRead`].
pub(crate) struct Stream<'a> {
    input: &'a Input,
    window: Window<'a>,
    at: usize,
}

impl<'a> Stream<'a> {
    pub(crate) fn new(input: &'a Input, at: usize) -> Result<Self, Fault> {
        Ok(Self { input, window: Window::open(input, at).map_err(Fault::unreadable)?, at })
    }
}

impl BufRead for Stream<'_> {
    #[inline]
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.at == self.window.end() && !self.window.is_last() {
            self.input.progress.advance(self.window.bytes().len());
            self.input.progress.check().map_err(io::Error::other)?;
            self.window.slide_to(self.at).map_err(io::Error::other)?;
        }
        Ok(self.window.get(self.at..self.window.end()))
    }

    #[inline]
    fn consume(&mut self, len: usize) {
        self.at += len;
    }
}

impl Read for Stream<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.fill_buf()?.read(buffer)?;
        self.consume(len);
        Ok(len)
    }
}
