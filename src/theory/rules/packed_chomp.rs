//! Chomp on a board that fits in one number, so that a move needs no memory and takes a few instructions.
//!
//! A board is given by the staircase path along its bitten edge, from the bottom left to the top right. The number has a bit for
//! each step, from the lowest: 0 for a step to the right, and 1 for a step up. So each row is a 1, and its length is the number
//! of 0s below it. A square is a 0 and a 1 above it, and biting it moves all the 1s between them down to where the 0 was.

use super::ones;
use crate::theory::graph::{Board, Ruleset};

/// The same game as the rules `R`, whose positions are the lengths of the rows, with its moves in the same order.
pub(super) struct PackedChomp<R> {
    /// Those rules, which name and draw the positions.
    plain: R,
}

impl<R> PackedChomp<R> {
    /// The rules and the position for the board with these `rows`; `None` if its path is too long.
    pub(super) fn of(plain: R, rows: &[u64]) -> Option<(Self, u64)> {
        let steps = rows.first()?.checked_add(rows.len() as u64)?;
        let path = || rows.iter().rev().zip(0..).fold(0, |path, (length, below)| path | 1 << (length + below));
        (steps < 64).then(|| (Self { plain }, path()))
    }
}

/// The lengths of the rows, from the top.
fn rows(path: u64) -> Vec<u64> {
    let mut rows = Vec::with_capacity(path.count_ones() as usize);
    rows.extend(ones(path).zip(0..).map(|(step, below)| u64::from(step - below)));
    rows.reverse();
    rows
}

/// The number whose lowest `count` bits are set.
fn low_bits(count: u32) -> u64 {
    (1 << count) - 1
}

impl<R: Ruleset<Position = Vec<u64>, Move = (usize, u64)>> Ruleset for PackedChomp<R> {
    type Position = u64;
    type Move = (usize, u64);

    fn moves(&self, &path: &u64) -> impl Iterator<Item = (Self::Move, u64)> {
        let height = path.count_ones();
        ones(path.reverse_bits()).zip(0..).flat_map(move |(from_top, row)| {
            let up = 63 - from_top;
            let squares = ones(!path & low_bits(up)).zip(0..).skip(usize::from(row == 0));
            squares.map(move |(right, column)| {
                let shortened_rows = (height - row) - (right - column);
                let kept = path & (low_bits(right) | !low_bits(up + 1));
                ((row as usize, column.into()), kept | low_bits(shortened_rows) << right)
            })
        })
    }

    fn position_name(&self, &path: &u64) -> String {
        self.plain.position_name(&rows(path))
    }

    fn move_name(&self, square: &Self::Move) -> Option<String> {
        self.plain.move_name(square)
    }

    fn board(&self, &path: &u64) -> Option<Board> {
        self.plain.board(&rows(path))
    }
}
