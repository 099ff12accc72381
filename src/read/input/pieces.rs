//! Parses a text in pieces, on all threads, with the result of parsing it in one.
//!
//! The pieces are parsed in *waves* of a few megabytes. During a wave, all threads read what the text before it has given, such
//! as its table of names. After it, the pieces are added to that in order. So neither work nor memory grows with the threads.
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

/// Smaller pieces do not pay for a thread.
const SMALLEST_PIECE: usize = 256 << 10;
/// The text of a wave, unless there are more threads than that has pieces for.
const WAVE: usize = 4 << 20;

/// The parsed items (rows or statements) that start within some range of the text.
pub(crate) trait Piece: Send {
    /// Where its first item starts.
    fn first(&self) -> usize;

    /// Where the item after its last starts, and an offset at or before that from which to parse it.
    /// `None` if nothing can follow, as after an error.
    fn next(&self) -> Option<(usize, usize)>;
}

/// Parses the text from `start` into `whole`. `guess` moves an offset forward to where an item is likely to start.
///
/// `parse` fails only if the file cannot be read. A fault in the text belongs in the piece, which may be a wrong guess.
/// `absorb` is given the pieces that count, in order.
pub(crate) fn parse_in_pieces<W: Send + Sync, P: Piece>(
    input: &Input,
    start: usize,
    whole: &mut W,
    guess: impl Fn(usize) -> Result<usize> + Sync,
    parse: impl Fn(&W, Range<usize>) -> Result<P> + Sync,
    mut absorb: impl FnMut(&mut W, P) + Send,
) -> Result<()> {
    let end = input.len();
    let is_one_piece = || end - start < 2 * SMALLEST_PIECE || rayon::current_num_threads() == 1;
    if input.piece_bytes.is_none() && is_one_piece() {
        let piece = parse(whole, start..end)?;
        absorb(whole, piece);
        return Ok(());
    }
    let threads = rayon::current_num_threads();
    let usual_size = ((end - start).min(WAVE) / (2 * threads)).max(SMALLEST_PIECE);
    let size = input.piece_bytes.map_or(usual_size, |size| size.max(1));
    let range_from =
        |from: usize, size| Result::<_>::Ok(from..if size < end - from { guess(from + size)? } else { end });
    // The first piece is parsed alone, since there is nothing to share yet.
    let mut ranges = vec![range_from(start, size.min(SMALLEST_PIECE))?];
    let mut expected = None;
    // One of rayon's threads leads the waves, so that they are not handed to and fro.
    rayon::scope(|_| {
        while let Some(last) = ranges.last() {
            let parsed = ranges.par_iter().with_max_len(1).map(|range| parse(whole, range.clone()));
            for (piece, range) in parsed.collect::<Result<Vec<P>>>()?.into_iter().zip(&ranges) {
                let piece = match expected {
                    Some((next, _)) if next == piece.first() => piece,
                    Some((next, resume)) if next < range.end => parse(whole, resume..range.end)?,
                    // The last item of the piece before runs over the whole of this range.
                    Some(_) => continue,
                    None => piece,
                };
                expected = piece.next();
                absorb(whole, piece);
                if expected.is_none() {
                    return Ok(());
                }
            }
            input.progress.check()?;
            let mut from = last.end.max(expected.map_or(0, |(_, resume)| resume));
            ranges.clear();
            while from < end && ranges.len() < threads.max(WAVE / usual_size) {
                from = ranges.push_mut(range_from(from, size)?).end;
            }
        }
        Ok(())
    })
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
