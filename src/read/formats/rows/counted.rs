//! The contest format: a line `N M`, then `M` moves between positions numbered from 0 or from 1.
//! After a line `N M K`, the moves are followed by the positions of `K` tokens.
//!
//! The moves are read as an ordinary edge list. This file checks them against the counts, and adds the positions that no
//! move mentions.

use std::ops::Range;

use super::split::{Row, RowError};
use crate::base::error::{Choice, Setting, remedy};
use crate::base::store::{Arena, MAX_EDGES, MAX_NODES};
use crate::base::text::{counted, quoted};
use crate::read::input::{Fault, Input, filled_lines};

/// Positions that no move mentions cost memory but no input, so a count may promise only this many.
const MOST_UNMENTIONED: u64 = 10_000_000;

/// What the first line promises.
pub(super) struct Counts {
    positions: u64,
    moves: u64,
    tokens: u64,
    /// Where the line is, without its line break.
    span: Range<usize>,
}

/// A number in its shortest spelling, since `05` and `5` would be two names.
fn number(text: &[u8]) -> Option<u64> {
    let is_canonical = text.iter().all(u8::is_ascii_digit) && !matches!(text, [b'0', _, ..]);
    if is_canonical { str::from_utf8(text).ok()?.parse().ok() } else { None }
}

impl Counts {
    /// The counts that `row` gives, if it is two or three numbers.
    pub(super) fn of(row: &Row) -> Option<Self> {
        let tokens = match row.cells.len() {
            2 => 0,
            3 => number(row.bytes(2))?,
            _ => return None,
        };
        Some(Self { positions: number(row.bytes(0))?, moves: number(row.bytes(1))?, tokens, span: row.span.clone() })
    }

    /// The text without the tokens at its end, and the name of each token's position.
    pub(super) fn split_off_tokens(&self, input: &Input) -> Result<(Input, Vec<Vec<u8>>), RowError> {
        if self.tokens == 0 {
            return Ok((input.clone(), Vec::new()));
        }
        let text = input.all()?;
        let mut tokens = Vec::new();
        let mut end = input.len();
        let rows: Vec<_> =
            filled_lines(&text).filter(|&(at, row)| at > self.span.end && !row.starts_with(b"#")).collect();
        for &(at, row) in rows.iter().skip(self.moves as usize) {
            end = end.min(at);
            tokens.extend(row.split(|byte| b" \t,".contains(byte)).filter(|word| !word.is_empty()).map(<[u8]>::to_vec));
        }
        if tokens.len() as u64 != self.tokens {
            let moves = counted(self.moves as usize, "move");
            let promised = counted(self.tokens as usize, "token");
            let text = format!("this line promises {promised} after {moves}, but the file has {}", tokens.len());
            return Err(Fault::new(self.span.clone(), text, "write one move a line, and then the tokens").into());
        }
        Ok((input.with_text(text[..end].to_vec()), tokens))
    }

    /// The counts of a first line, if a file of `bytes` could live up to them.
    pub(super) fn checked(row: Option<&Row>, bytes: usize) -> Result<Self, Fault> {
        let edges = Setting::Format.to("edges");
        let Some(counts) = row.and_then(Self::of) else {
            let text = "expected the numbers of positions and moves, as in `4 3`";
            let span = row.map_or(0..0, |row| row.span.clone());
            return Err(Fault::new(span, text, remedy!["add that line, or pass ", edges]));
        };
        let most_moves = (bytes as u64 / 4 + 1).min(MAX_EDGES as u64);
        let most_positions = (2 * counts.moves.min(most_moves) + MOST_UNMENTIONED).min(MAX_NODES as u64);
        let excess = if counts.positions > most_positions {
            format!("{} positions, but the limit for this file is {most_positions}", counts.positions)
        } else if counts.moves > most_moves {
            format!("{} moves, far more than the file holds", counts.moves)
        } else {
            return Ok(counts);
        };
        let remedy = remedy!["correct the count, or pass ", edges, " if the line is a move"];
        Err(Fault::new(counts.span, format!("this line claims {excess}"), remedy).too_large())
    }

    /// Whether a plain edge list that starts with these counts could be in this format.
    pub(super) fn fit(&self, names: &Arena, move_rows: usize) -> bool {
        let is_in_range = |name| number(name).is_some_and(|id| id <= self.positions || id == self.moves);
        self.moves > 0 && self.moves + 1 == move_rows as u64 && names.iter().all(is_in_range)
    }

    /// Adds the positions that no move mentions. Returns the words for a note, if it had to guess where numbers start.
    ///
    /// `first_mention` finds where a name is written, for an error.
    pub(super) fn complete(
        self,
        names: &mut Arena,
        move_rows: usize,
        tokens: &[Vec<u8>],
        first_index: Option<u64>,
        first_mention: impl Fn(&[u8]) -> Option<usize>,
    ) -> Result<Option<Fault>, Fault> {
        let remedy = remedy!["correct the file, or pass ", Setting::Format.to("edges"), " if its first line is a move"];
        if move_rows as u64 != self.moves {
            let text =
                format!("this line promises {}, but the file has {move_rows}", counted(self.moves as usize, "move"));
            return Err(Fault::new(self.span, text, remedy));
        }
        let mentioned = || names.iter().chain(tokens.iter().map(Vec::as_slice));
        let has = |id| mentioned().any(|name| number(name) == Some(id));
        let known = first_index.or_else(|| if has(0) { Some(0) } else { has(self.positions).then_some(1) });
        let first = known.unwrap_or(1).min(1);
        let mut is_mentioned = vec![false; self.positions as usize];
        for (index, name) in mentioned().enumerate() {
            let Some(slot) = number(name).and_then(|id| is_mentioned.get_mut(id.checked_sub(first)? as usize)) else {
                let text = no_such_position(&String::from_utf8_lossy(name), first, self.positions);
                return Err(Fault::new(first_mention(name).map_or(self.span, |at| at..at + 1), text, remedy));
            };
            *slot |= index < names.len();
        }
        for (id, _) in (first..).zip(is_mentioned).filter(|(_, is_mentioned)| !is_mentioned) {
            names.push(itoa::Buffer::new().format(id).as_bytes());
        }
        let text = "positions are taken to be numbered from 1, though from 0 would fit too";
        let [zero, one] = [0, 1].map(|first| Setting::FirstIndex.to(Choice::Number(first)));
        let remedy = remedy!["settle it with ", zero, " or ", one];
        Ok((known.is_none() && self.positions > 0).then(|| Fault::new(self.span, text, remedy)))
    }
}

/// The words for a `name` that is not among `count` numbers from `first` on.
pub(in crate::read) fn no_such_position(name: &str, first: u64, count: u64) -> String {
    format!("{} is not a position: they are numbered from {first}, and there are {count}", quoted(name))
}
