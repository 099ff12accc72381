//! Defines a game and searches it: `cargo run --release --example queens`.
//!
//! In Non-attacking Queens, a move puts a queen on a square that no other attacks.

use grundy::{Ruleset, Search, SolveOptions};

/// A position has a bit for each square that is still free, on a board with this many squares to a side.
struct Queens(u32);

impl Queens {
    fn squares(&self, set: u128) -> impl Iterator<Item = (u32, u32)> {
        (0..self.0 * self.0).filter(move |bit| set >> bit & 1 == 1).map(|bit| (bit / self.0, bit % self.0))
    }

    fn set_of(&self, squares: impl Iterator<Item = (u32, u32)>) -> u128 {
        squares.map(|(row, column)| 1 << (row * self.0 + column)).sum()
    }
}

impl Ruleset for Queens {
    type Position = u128;
    type Move = (u32, u32);

    fn moves(&self, &free: &u128) -> impl Iterator<Item = ((u32, u32), u128)> {
        self.squares(free).map(move |(row, column)| {
            let is_safe = |&(r, c): &(u32, u32)| r != row && c != column && r.abs_diff(row) != c.abs_diff(column);
            ((row, column), self.set_of(self.squares(free).filter(is_safe)))
        })
    }

    fn position_name(&self, free: &u128) -> String {
        format!("{free:b}")
    }

    /// A board is the same game as its mirror image in the diagonal. This hook and those below only save time.
    fn canonical(&self, free: u128) -> u128 {
        free.min(self.set_of(self.squares(free).map(|(row, column)| (column, row))))
    }

    fn difficulty(&self, free: &u128) -> u64 {
        free.count_ones().into()
    }

    fn always_ends(&self) -> bool {
        true
    }
}

fn main() -> grundy::Result<()> {
    for side in 1..=8 {
        let search = Search::new(Queens(side), &SolveOptions::new());
        let start = (1 << (side * side)) - 1;
        let value = search.value(&start)?;
        let winning = search.winning_moves(&start)?;
        println!("{side}x{side} has value {value}, and {} winning moves", winning.len());
    }
    Ok(())
}
