//! Parses a text in pieces, on all threads, with the result of parsing it in one.
//!
//! Where a row or a statement starts is not known until all before it has been parsed, since a line break may lie
//! inside a string or a comment. So each piece but the first starts at a guess. A guess counts only if the piece
//! before it stopped exactly there; otherwise that piece is parsed again from the right place. Guesses are nearly
//! always right, and at worst the text is parsed twice.

use std::ops::Range;

use rayon::prelude::*;

use super::Input;
use crate::base::error::Result;
use crate::base::progress::Reporter;

/// Smaller pieces do not pay for a thread and a name table.
const SMALLEST_PIECE: usize = 256 << 10;

/// The parsed items (rows or statements) that start within some range of the text.
pub(crate) trait Piece: Send {
    /// Where its first item starts.
    fn first(&self) -> usize;

    /// Where the item after its last starts, and an offset at or before that from which to parse it.
    /// `None` if nothing can follow, as after an error.
    fn next(&self) -> Option<(usize, usize)>;
}

/// Parses the text from `start`. `guess` moves an offset forward to where an item is likely to start.
///
/// `parse` fails only if the file cannot be read. A fault in the text belongs in the piece, which may be a wrong guess.
pub(crate) fn parse_in_pieces<P: Piece>(
    input: &Input,
    start: usize,
    guess: impl Fn(usize) -> Result<usize>,
    parse: impl Fn(Range<usize>) -> Result<P> + Sync,
) -> Result<Vec<P>> {
    let end = input.len();
    let size = match input.piece_bytes {
        Some(size) => size.max(1),
        None if end - start < 2 * SMALLEST_PIECE => return Ok(vec![parse(start..end)?]),
        None => (end - start).div_ceil(rayon::current_num_threads()).max(SMALLEST_PIECE),
    };
    let mut ranges = Vec::new();
    let mut from = start;
    while from < end || ranges.is_empty() {
        let to = if size < end - from { guess(from + size)? } else { end };
        ranges.push(from..to);
        from = to;
    }
    let guessed: Vec<P> = ranges.par_iter().cloned().map(&parse).collect::<Result<_>>()?;
    let mut pieces: Vec<P> = Vec::new();
    for (piece, range) in guessed.into_iter().zip(ranges) {
        match pieces.last().map(P::next) {
            None => pieces.push(piece),
            Some(None) => break,
            Some(Some((next, _))) if next == piece.first() => pieces.push(piece),
            Some(Some((next, resume))) if next < range.end => pieces.push(parse(resume..range.end)?),
            // The last item of the piece before runs over the whole of this range.
            Some(Some(_)) => {}
        }
    }
    Ok(pieces)
}

/// Reports how far a parser has got through its piece, every few megabytes.
pub(crate) struct ProgressMeter<'a> {
    progress: &'a Reporter,
    reported: usize,
}

impl<'a> ProgressMeter<'a> {
    /// The bytes between two reports.
    pub(crate) const STEP: usize = 4 << 20;

    pub(crate) fn new(input: &'a Input, start: usize) -> Self {
        Self { progress: input.progress(), reported: start }
    }

    /// Reports that the parser is at `offset`, if it is time to. It then fails if the work is cancelled.
    #[inline]
    pub(crate) fn reach(&mut self, offset: usize) -> Result<()> {
        if offset < self.reported + Self::STEP {
            return Ok(());
        }
        self.report(offset);
        self.progress.check()
    }

    pub(crate) fn report(&mut self, offset: usize) {
        self.progress.advance(offset - self.reported);
        self.reported = offset;
    }
}
