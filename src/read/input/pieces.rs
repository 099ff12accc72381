//! Parses a text in pieces, on all threads, with the result of parsing it in one.
//!
//! The pieces are parsed in *waves* of a few megabytes, and then added in order to the *whole*, which is what the text before
//! them has given. So a further thread costs only the memory of one piece. Unless the pieces need to read the whole, one wave
//! is parsed while the last is added.
//!
//! Where a row or a statement starts is not known until all before it has been parsed, since a line break may lie
//! inside a string or a comment. So each piece but the first starts at a guess. A guess counts only if the piece
//! before it stopped exactly there; otherwise that piece is parsed again from the right place. Guesses are nearly
//! always right. No new wave starts inside an item that is known to go on, such as a huge comment.

use std::ops::Range;

use rayon::prelude::*;

use super::Input;
use crate::base::error::Result;
use crate::base::progress::Reporter;

/// Smaller pieces do not pay for a thread.
const SMALLEST_PIECE: usize = 256 << 10;
/// The first piece is parsed while the other threads wait, so it is small.
const FIRST_PIECE: usize = 64 << 10;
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

/// What the pieces of a text add up to.
pub(crate) trait Whole: Send + Sync + Sized {
    /// What the next pieces can be given in its place, if they need not read all that it holds.
    fn stand_in(&self) -> Option<Self> {
        None
    }
}

/// Parses the text from `start` into `whole`. `guess` moves an offset forward to where an item is likely to start.
///
/// `parse` fails only if the file cannot be read. A fault in the text belongs in the piece, which may be a wrong guess.
/// `absorb` is given the pieces that count, in order.
pub(crate) fn parse_in_pieces<W: Whole, P: Piece>(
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
    let usual_size = ((end - start).min(WAVE) / (4 * threads)).max(SMALLEST_PIECE);
    let size = input.piece_bytes.map_or(usual_size, |size| size.max(1));
    let range_from =
        |from: usize, size| Result::<_>::Ok(from..if size < end - from { guess(from + size)? } else { end });

    // The first piece is parsed alone, since it may be all, and since it shows how the others are best read.
    let first = range_from(start, size.min(FIRST_PIECE))?;
    let mut from = first.end;
    let piece = parse(whole, first)?;
    let mut next = piece.next();
    let mut next_item = next.map(|(item, _)| item);
    absorb(whole, piece);

    // This adds a wave, and returns where the item after it starts, if one may follow.
    let mut add = |whole: &mut W, wave: Vec<(P, Range<usize>)>| {
        for (piece, range) in wave {
            let piece = match next {
                None => break,
                Some((item, _)) if item == piece.first() => piece,
                Some((item, resume)) if item < range.end => parse(whole, resume..range.end)?,
                // The last item of the piece before runs over the whole of this range.
                Some(_) => continue,
            };
            next = piece.next();
            absorb(whole, piece);
        }
        input.progress.check().map(|()| next.map(|(item, _)| item))
    };
    // One of rayon's threads leads the waves, so that they are not handed to and fro.
    rayon::scope(|_| {
        let mut wave = Vec::new();
        while let Some(item) = next_item.filter(|&item| item.max(from) < end) {
            from = from.max(item);
            let mut ranges = Vec::new();
            while from < end && ranges.len() < threads.max(WAVE / usual_size) {
                from = ranges.push_mut(range_from(from, size)?).end;
            }
            let parse_all = |earlier: &W| {
                let with_range = |range: Range<usize>| Ok((parse(earlier, range.clone())?, range));
                ranges.into_par_iter().with_max_len(1).map(with_range).collect::<Result<Vec<_>>>()
            };
            if let Some(stand_in) = whole.stand_in() {
                let (added, parsed) = rayon::join(|| add(whole, wave), || parse_all(&stand_in));
                next_item = added?;
                wave = parsed?;
            } else {
                next_item = add(whole, wave)?;
                wave = if next_item.is_some() { parse_all(whole)? } else { Vec::new() };
            }
        }
        add(whole, wave).map(drop)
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
