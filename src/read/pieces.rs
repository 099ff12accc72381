//! Parses a text in pieces, on all threads, with the result of parsing it in one.
//!
//! Each piece but the first starts at a guess. A guess counts only if the piece before it stopped exactly there;
//! otherwise, as when it fell inside a string or a comment, that piece is parsed again from the right place.

use std::ops::Range;

use rayon::prelude::*;
use wide::i8x16;

use crate::Source;

/// Smaller pieces do not pay for a thread and a name table.
const SMALLEST_PIECE: usize = 256 << 10;

/// The parsed items (rows or statements) that start within some range of the text.
pub(super) trait Piece: Send {
    /// Where its first item starts.
    fn first(&self) -> usize;

    /// Where the item after its last starts, and an offset at or before that from which to parse it.
    /// `None` if nothing can follow, as after an error.
    fn next(&self) -> Option<(usize, usize)>;
}

/// Parses the text from `start`. `guess` moves an offset forward to where an item is likely to start.
pub(super) fn parse_in_pieces<P: Piece>(
    source: &Source,
    start: usize,
    guess: impl Fn(usize) -> usize,
    parse: impl Fn(Range<usize>) -> P + Sync,
) -> Vec<P> {
    let end = source.text().len();
    let size = match source.options().piece_bytes {
        Some(size) => size.max(1),
        None if end - start < 2 * SMALLEST_PIECE => return vec![parse(start..end)],
        None => (end - start).div_ceil(rayon::current_num_threads()).max(SMALLEST_PIECE),
    };
    let (mut ranges, mut from) = (Vec::new(), start);
    while from < end || ranges.is_empty() {
        let to = if size < end - from { guess(from + size) } else { end };
        ranges.push(from..to);
        from = to;
    }
    let guessed: Vec<P> = ranges.par_iter().cloned().map(&parse).collect();
    let mut pieces: Vec<P> = Vec::new();
    for (piece, range) in guessed.into_iter().zip(ranges) {
        match pieces.last().map(P::next) {
            None => pieces.push(piece),
            Some(None) => break,
            Some(Some((next, _))) if next == piece.first() => pieces.push(piece),
            Some(Some((next, resume))) if next < range.end => pieces.push(parse(resume..range.end)),
            Some(Some(_)) => {}
        }
    }
    pieces
}

/// Reports progress through a piece, and gives back the memory behind it.
pub(super) struct Odometer<'a> {
    source: &'a Source,
    reported: usize,
}

impl<'a> Odometer<'a> {
    pub(super) const STEP: usize = 4 << 20;

    pub(super) fn new(source: &'a Source, start: usize) -> Self {
        Self { source, reported: start }
    }

    #[inline]
    pub(super) fn reach(&mut self, offset: usize) {
        if offset >= self.reported + Self::STEP {
            self.report(offset);
        }
    }

    pub(super) fn report(&mut self, offset: usize) {
        self.source.release(self.reported..offset);
        self.source.options().progress.advance(offset - self.reported);
        self.reported = offset;
    }
}

/// Whether the `len` bytes from `later` are those from `earlier`. The fast paths skip a repeated source.
#[inline(always)]
pub(super) fn is_repeat(text: &[u8], earlier: usize, later: usize, len: usize) -> bool {
    match (text[earlier..].first_chunk::<16>(), text[later..].first_chunk::<16>()) {
        (Some(&a), Some(&b)) if len <= 16 => {
            let same = bytemuck::cast::<_, i8x16>(a).simd_eq(bytemuck::cast::<_, i8x16>(b)).to_bitmask();
            !same & ((1 << len) - 1) == 0
        }
        _ => text[earlier..][..len] == text[later..][..len],
    }
}
