//! Parses a text in pieces, on all threads, with the result of parsing it in one.
//!
//! Each thread takes the next piece of the text and parses it. One thread at a time adds the pieces, [in order](super::backlog), to
//! what the text before them has given. So the memory is that of one piece for each thread, and of a few that wait.
//!
//! Where a row or a statement starts is not known until all before it has been parsed, since a line break may lie
//! inside a string or a comment. So each piece but the first starts at a guess. A guess counts only if the piece
//! before it stopped exactly there; otherwise that piece is parsed again from the right place. Guesses are nearly
//! always right. No new piece starts inside an item that is known to go on, such as a huge comment.

use std::ops::Range;

use rayon::prelude::*;

use super::Input;
use super::backlog::Backlog;
use crate::base::error::Result;
use crate::base::progress::Reporter;

/// Smaller pieces do not pay for a thread.
const SMALLEST_PIECE: usize = 256 << 10;
/// The first piece is parsed while the other threads wait, so it is small.
const FIRST_PIECE: usize = 64 << 10;
/// The text that all threads together parse at one time, unless that would make the pieces too small.
const IN_HAND: usize = 1 << 20;
/// So many pieces may wait to be added, beside one for each thread. Where fresh memory is slow to come, that makes solving a large
/// edge list a tenth faster, and more pieces gain no more.
const SPARE_PIECES: usize = 6;

/// The parsed items (rows or statements) that start within some range of the text.
pub(crate) trait Piece: Send {
    /// Where its first item starts.
    fn first(&self) -> usize;

    /// Where the item after its last starts, and an offset at or before that from which to parse it.
    /// `None` if nothing can follow, as after an error.
    fn next(&self) -> Option<(usize, usize)>;
}

/// The right to add a piece, which one thread has at a time.
struct Turn<A> {
    absorb: A,
    /// The [`Piece::next`] of the last piece that was added.
    next: (usize, usize),
}

/// Parses the text from `start`. `guess` moves an offset forward to where an item is likely to start.
///
/// `parse` fails only if the file cannot be read. A fault in the text belongs in the piece, which may be a wrong guess.
/// `absorb` is given the pieces that count, in order. The first is absorbed before any other is parsed.
///
/// Neither may hand work to rayon, since a thread that waits for that work could start on later pieces, and wait for its own.
pub(crate) fn parse_in_pieces<P: Piece>(
    input: &Input,
    start: usize,
    guess: impl Fn(usize) -> Result<usize> + Sync,
    parse: impl Fn(Range<usize>) -> Result<P> + Sync,
    mut absorb: impl FnMut(P) + Send,
) -> Result<()> {
    let end = input.len();
    let is_one_piece = || end - start < 2 * SMALLEST_PIECE || rayon::current_num_threads() == 1;
    if input.piece_bytes.is_none() && is_one_piece() {
        absorb(parse(start..end)?);
        return Ok(());
    }
    let threads = rayon::current_num_threads();
    let usual_size = (((end - start) / 4).min(IN_HAND) / threads).max(SMALLEST_PIECE);
    let size = input.piece_bytes.map_or(usual_size, |size| size.max(1));
    let range_from =
        |from: usize, size| Result::<_>::Ok(from..if size < end - from { guess(from + size)? } else { end });

    // The first piece is parsed alone, since it may be all.
    let first = range_from(start, size.min(FIRST_PIECE))?;
    let piece = parse(first.clone())?;
    let next = piece.next();
    absorb(piece);
    let Some(next) = next else { return Ok(()) };
    let backlog = Backlog::new(first.end.max(next.0)..end, Turn { absorb, next }, threads + SPARE_PIECES);

    let work = |_| {
        let _guard = backlog.closing_guard();
        while let Some(range) = backlog.claim(|from| range_from(from, size))? {
            backlog.hand_in(&range, parse(range.clone())?);
            while let Some((mut turn, range, guessed)) = backlog.take_turn() {
                let piece = match turn.next {
                    (item, _) if item == guessed.first() => Some(guessed),
                    (item, resume) if item < range.end => Some(parse(resume..range.end)?),
                    // The last item of the piece before runs over the whole of this range.
                    _ => None,
                };
                if let Some(piece) = piece {
                    let next = piece.next();
                    (turn.absorb)(piece);
                    // The turn is not given back, so no later piece is added.
                    let Some(next) = next else { return Ok(()) };
                    turn.next = next;
                }
                input.progress.check()?;
                let (next_item, _) = turn.next;
                backlog.end_turn(turn, next_item);
            }
        }
        Ok(())
    };
    (0..threads).into_par_iter().with_max_len(1).try_for_each(work)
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

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
    use std::time::{Duration, Instant};

    use super::*;
    use crate::base::error::{Error, ErrorKind};
    use crate::read::{ReadOptions, Source};

    /// The starts of the items in a range and of the one after them, and whether that one may follow.
    struct Starts(Vec<usize>, bool);

    impl Piece for Starts {
        fn first(&self) -> usize {
            self.0[0]
        }

        fn next(&self) -> Option<(usize, usize)> {
            self.0.last().filter(|_| self.1).map(|&next| (next, next))
        }
    }

    const LEN: usize = 10_000;
    const THREADS: usize = 4;

    /// Parses a text whose items start at `starts`, in pieces of 10 bytes on several threads. Returns the items that were absorbed.
    ///
    /// `on_parse` tells whether anything may follow a range.
    fn absorbed(starts: &[usize], on_parse: impl Fn(&Range<usize>) -> Result<bool> + Sync) -> Result<Vec<usize>> {
        let source = Source::from_bytes("text", vec![b'a'; LEN], &ReadOptions::new())?;
        let input = Input { piece_bytes: Some(10), ..source.input().clone() };
        let parse = |range: Range<usize>| {
            let goes_on = on_parse(&range)?;
            // A piece that starts inside an item takes the rest of that for one.
            let mut found = vec![range.start];
            found.extend(starts.iter().filter(|&&start| range.start < start && start < range.end));
            found.push(starts.iter().copied().find(|&start| start >= range.end).unwrap_or(LEN));
            Ok(Starts(found, goes_on))
        };
        let mut all = Vec::new();
        let absorb = |Starts(found, _): Starts| all.extend(&found[..found.len() - 1]);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(THREADS).build().unwrap();
        pool.install(|| parse_in_pieces(&input, 0, Ok, parse, absorb))?;
        Ok(all)
    }

    #[test]
    fn every_item_is_absorbed_once_and_in_order() {
        let mut random = fastrand::Rng::with_seed(1);
        for longest in [2, 9, 40, 700] {
            let starts = std::iter::successors(Some(0), |start| Some(start + random.usize(1..=longest)));
            let starts: Vec<_> = starts.take_while(|&start| start < LEN).collect();
            assert_eq!(absorbed(&starts, |_| Ok(true)).unwrap(), starts);
        }
    }

    /// Each piece inside such an item could be parsed to its end, which would take quadratic time.
    #[test]
    fn few_pieces_start_inside_a_huge_item() {
        let starts = [0, 5, 10, 20, 9_990];
        let parsed = AtomicUsize::new(0);
        let count = |_: &_| {
            parsed.fetch_add(1, Relaxed);
            Ok(true)
        };
        assert_eq!(absorbed(&starts, count).unwrap(), starts);
        // Four pieces have items, and the backlog may be full of others when the end of the huge one is found.
        assert!(parsed.load(Relaxed) <= 4 + THREADS + SPARE_PIECES);
    }

    #[test]
    fn other_threads_go_past_a_slow_piece_until_the_backlog_is_full_and_end_if_it_is_the_last() {
        let starts: Vec<_> = (0..LEN).step_by(5).collect();
        // The slow piece starts at 10, and the backlog has room for those up to this one.
        let last_with_room = 10 * (THREADS + SPARE_PIECES);
        let latest = AtomicUsize::new(0);
        let on_parse = |range: &Range<usize>| {
            latest.fetch_max(range.start, Relaxed);
            if range.start == 10 {
                let deadline = Instant::now() + Duration::from_secs(60);
                while latest.load(Relaxed) < last_with_room && Instant::now() < deadline {
                    std::thread::yield_now();
                }
                std::thread::sleep(Duration::from_millis(20));
                assert_eq!(latest.load(Relaxed), last_with_room);
            }
            Ok(range.start != 10)
        };
        assert_eq!(absorbed(&starts, on_parse).unwrap(), [0, 5, 10, 15]);
    }

    #[test]
    fn an_error_or_a_panic_in_one_piece_ends_all_threads() {
        let starts: Vec<_> = (0..LEN).step_by(5).collect();
        let fails = |range: &Range<usize>| if range.contains(&5_000) { Err(Error::cancelled()) } else { Ok(true) };
        assert_eq!(absorbed(&starts, fails).unwrap_err().kind(), ErrorKind::Cancelled);
        let panics = |range: &_| fails(range).map_err(|_| panic!("the parser has a fault"));
        assert!(std::panic::catch_unwind(|| absorbed(&starts, panics)).is_err());
    }
}
