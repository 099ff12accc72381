//! The contest format: a line `N M`, then `M` moves between positions numbered from 0 or from 1.
//! After a line `N M K`, the moves are followed by the positions of `K` tokens.
//!
//! The moves are read as an ordinary edge list. This file checks them against the counts, and adds the positions that no
//! move mentions.

use super::split::{Row, RowError};
use crate::base::error::{Setting, remedy};
use crate::base::store::{Arena, MAX_EDGES, MAX_NODES};
use crate::base::text::{counted, quoted};
use crate::read::input::{Fault, Input, filled_lines};

/// Positions that no move mentions cost memory but no input, so a count may promise only this many.
const MOST_UNMENTIONED: u64 = 10_000_000;

/// What the first line promises.
#[derive(Clone, Copy, Debug)]
pub(super) struct Counts {
    pub(super) positions: u64,
    pub(super) moves: u64,
    pub(super) tokens: u64,
}

/// A number in its shortest spelling, since `05` and `5` would be two names.
fn number(text: &[u8]) -> Option<u64> {
    let is_canonical = text.iter().all(u8::is_ascii_digit) && !matches!(text, [b'0', _, ..]);
    is_canonical.then(|| str::from_utf8(text).ok()?.parse().ok()).flatten()
}

impl Counts {
    /// The counts that `row` gives, if it is two or three numbers.
    pub(super) fn of(row: &Row) -> Option<Self> {
        let tokens = if row.cells.len() == 2 { 0 } else { number(row.bytes(2)).filter(|_| row.cells.len() == 3)? };
        Some(Self { positions: number(row.bytes(0))?, moves: number(row.bytes(1))?, tokens })
    }

    /// The text without the tokens at its end, and the name of each token's position. `line` is the line of counts.
    pub(super) fn split_off_tokens(self, input: &Input, line: &Row) -> Result<(Input, Vec<Vec<u8>>), RowError> {
        if self.tokens == 0 {
            return Ok((input.clone(), Vec::new()));
        }
        let text = input.all()?;
        let mut tokens = Vec::new();
        let mut end = input.len();
        let rows: Vec<_> = filled_lines(&text).filter(|&(at, row)| at >= line.next && !row.starts_with(b"#")).collect();
        for &(at, row) in rows.iter().skip(self.moves as usize) {
            end = end.min(at);
            tokens.extend(row.split(|byte| b" \t,".contains(byte)).filter(|word| !word.is_empty()).map(<[u8]>::to_vec));
        }
        if tokens.len() as u64 != self.tokens {
            let [moves, promised] =
                [(self.moves, "move"), (self.tokens, "token")].map(|(count, noun)| counted(count as usize, noun));
            let text = format!("this line promises {promised} after {moves}, but the file has {}", tokens.len());
            return Err(Fault::new(line.span.clone(), text, "write one move a line, and then the tokens").into());
        }
        Ok((input.with_text(text[..end].to_vec()), tokens))
    }

    /// The counts of a first line, if a file of `bytes` could live up to them.
    pub(super) fn checked(row: Option<&Row>, bytes: usize) -> Result<Self, Fault> {
        let span = row.map_or(0..0, |row| row.span.clone());
        let counts = row.and_then(Self::of).ok_or_else(|| {
            Fault::new(
                span.clone(),
                "expected the numbers of positions and moves, as in `4 3`",
                remedy!["add that line, or pass ", Setting::Format.to("edges")],
            )
        })?;
        let most_moves = (bytes as u64 / 4 + 1).min(MAX_EDGES as u64);
        let most_positions = (2 * counts.moves.min(most_moves) + MOST_UNMENTIONED).min(MAX_NODES as u64);
        let excess = if counts.positions > most_positions {
            format!("{} positions, but the limit for this file is {most_positions}", counts.positions)
        } else if counts.moves > most_moves {
            format!("{} moves, far more than the file holds", counts.moves)
        } else {
            return Ok(counts);
        };
        Err(Fault::new(
            span,
            format!("this line claims {excess}"),
            remedy!["correct the count, or pass ", Setting::Format.to("edges"), " if the line is a move"],
        )
        .too_large())
    }

    /// Whether a plain edge list that starts with these counts could be in this format.
    pub(super) fn fit(self, names: &Arena, move_rows: usize) -> bool {
        let is_in_range = |name| number(name).is_some_and(|id| id <= self.positions || id == self.moves);
        self.moves > 0 && self.moves + 1 == move_rows as u64 && names.iter().all(is_in_range)
    }

    /// Adds the positions that no move mentions. Returns a remark if it had to guess where numbers start.
    pub(super) fn complete(
        self,
        names: &mut Arena,
        move_rows: usize,
        tokens: &[Vec<u8>],
        first_index: Option<u64>,
    ) -> Result<Option<&'static str>, Mismatch> {
        if move_rows as u64 != self.moves {
            return Err(Mismatch {
                name: None,
                text: format!(
                    "this line promises {}, but the file has {move_rows}",
                    counted(self.moves as usize, "move")
                ),
            });
        }
        let mentioned = || names.iter().chain(tokens.iter().map(Vec::as_slice));
        let has = |id| mentioned().any(|name| number(name) == Some(id));
        let known = first_index.or_else(|| if has(0) { Some(0) } else { has(self.positions).then_some(1) });
        let first = known.unwrap_or(1).min(1);
        let mut is_mentioned = vec![false; self.positions as usize];
        for (index, name) in mentioned().enumerate() {
            let Some(slot) = number(name).and_then(|id| is_mentioned.get_mut(id.checked_sub(first)? as usize)) else {
                let text = format!(
                    "{} is not a position: they are numbered from {first}, and there are {}",
                    quoted(&String::from_utf8_lossy(name)),
                    self.positions
                );
                return Err(Mismatch { name: Some(name.to_vec()), text });
            };
            *slot |= index < names.len();
        }
        for (id, _) in (first..).zip(is_mentioned).filter(|(_, is_mentioned)| !is_mentioned) {
            names.push(itoa::Buffer::new().format(id).as_bytes());
        }
        Ok((known.is_none() && self.positions > 0)
            .then_some("positions are taken to be numbered from 1, though from 0 would fit too"))
    }
}

/// How a file departs from its counts.
pub(super) struct Mismatch {
    /// The name that is out of range, if that is the trouble.
    pub(super) name: Option<Vec<u8>>,
    pub(super) text: String,
}
