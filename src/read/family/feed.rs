//! The text of a file or a pipe that has been read, but not used yet.

use std::io::{self, Read};

use crate::base::error::{Error, Result};
use crate::read::input::Input;

/// So many bytes are asked for at a time.
const BLOCK: usize = 128 << 10;
/// Once so many bytes have not been enough for one graph, the next attempt waits for twice as many. That keeps the time linear.
const LONG_GRAPH: usize = 16 << 10;

/// Reads some bytes into a buffer, and returns their number. It is 0 only at the end of the text.
type ReadSome = Box<dyn FnMut(&mut [u8]) -> Result<usize>>;

pub(super) struct Feed {
    read_some: ReadSome,
    buffer: Vec<u8>,
    /// Where the pending text starts in the buffer.
    start: usize,
    is_over: bool,
}

impl Feed {
    fn new(read_some: ReadSome) -> Self {
        Self { read_some, buffer: Vec::new(), start: 0, is_over: false }
    }

    /// The bytes of a stream. `describe` words a failure to read it.
    pub(super) fn of_reader(mut reader: impl Read + 'static, describe: fn(io::Error) -> Error) -> Self {
        Self::new(Box::new(move |buffer| {
            loop {
                match reader.read(buffer) {
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                    result => return result.map_err(describe),
                }
            }
        }))
    }

    /// The text of a file that is open already.
    pub(super) fn of_input(input: Input) -> Self {
        let mut offset = 0;
        Self::new(Box::new(move |buffer| {
            let text = input.slice(offset..offset + buffer.len())?;
            buffer[..text.len()].copy_from_slice(&text);
            offset += text.len();
            Ok(text.len())
        }))
    }

    /// The text that has not been taken yet.
    pub(super) fn pending(&self) -> &[u8] {
        &self.buffer[self.start..]
    }

    /// Whether nothing follows the pending text.
    pub(super) fn is_over(&self) -> bool {
        self.is_over
    }

    /// Takes the first `len` pending bytes.
    pub(super) fn take(&mut self, len: usize) -> &[u8] {
        self.start += len;
        &self.buffer[self.start - len..self.start]
    }

    /// Adds to the pending text. From a pipe that is what has come so far, so a slow writer's graphs are not held back.
    pub(super) fn read_more(&mut self) -> Result<()> {
        self.buffer.drain(..std::mem::take(&mut self.start));
        let mut len = self.buffer.len();
        let wanted = if len < LONG_GRAPH { len + 1 } else { 2 * len };
        self.buffer.resize(wanted + BLOCK, 0);
        let mut result = Ok(());
        while len < wanted && !self.is_over && result.is_ok() {
            result = (self.read_some)(&mut self.buffer[len..]).map(|count| {
                len += count;
                self.is_over = count == 0;
            });
        }
        self.buffer.truncate(len);
        result
    }

    /// All the text that is left.
    pub(super) fn into_rest(mut self) -> Result<Vec<u8>> {
        while !self.is_over {
            self.read_more()?;
        }
        self.buffer.drain(..self.start);
        Ok(self.buffer)
    }
}
