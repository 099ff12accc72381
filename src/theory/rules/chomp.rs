//! Chomp (Gale, 1974): bite off a square, with all below it and to its right. The top left square is poisoned and stays.

use std::sync::Arc;

use super::Refusal;
use super::packed_chomp::PackedChomp;
use crate::base::store::MAX_NODES;
use crate::base::text::{joined, numbers};
use crate::theory::graph::{Board, GameGraph, OverCap, Ruleset, Square, generate_shared};
use crate::theory::search::{SearchedGame, SearchedPosition};
use crate::theory::solve::SolveOptions;
use crate::theory::value::Nimber;

/// The rules of Chomp.
///
/// A position is the lengths of the rows, from the longest down. A move is the row and the column of the square
/// that is bitten, both from 0.
#[derive(Clone, Copy, Debug, Default)]
pub struct Chomp;

impl Ruleset for Chomp {
    type Position = Vec<u64>;
    type Move = (usize, u64);

    fn moves(&self, rows: &Vec<u64>) -> impl Iterator<Item = ((usize, u64), Vec<u64>)> {
        let bitten = move |row: usize, column: u64| {
            let cut = |(index, &length): (usize, &u64)| if index < row { length } else { length.min(column) };
            rows.iter().enumerate().map(cut).collect()
        };
        rows.iter().enumerate().flat_map(move |(row, &length)| {
            (u64::from(row == 0)..length).map(move |column| ((row, column), bitten(row, column)))
        })
    }

    fn position_name(&self, rows: &Vec<u64>) -> String {
        joined(rows, ",")
    }

    fn move_name(&self, (row, column): &(usize, u64)) -> Option<String> {
        Some(format!("bite {},{}", row + 1, column + 1))
    }

    fn board(&self, rows: &Vec<u64>) -> Option<Board> {
        let mut squares: Vec<_> = rows.iter().map(|&length| vec![Square::Filled; length as usize]).collect();
        *squares.first_mut()?.first_mut()? = Square::Special;
        Some(Board::new(squares))
    }

    fn position_size(&self, rows: &Vec<u64>) -> usize {
        rows.len()
    }

    /// A board is the same game as its transpose. It is laid so that it has the fewer rows, and empty rows are left out.
    fn canonical(&self, mut rows: Vec<u64>) -> Vec<u64> {
        rows.truncate(rows.partition_point(|&length| length > 0));
        let height = rows.len() as u64;
        let width = rows.first().copied().unwrap_or(0);
        if height < width {
            return rows;
        }
        let columns: Vec<_> = (0..width).map(|column| rows.partition_point(|&length| length > column) as u64).collect();
        if height > width { columns } else { columns.min(rows) }
    }

    fn difficulty(&self, rows: &Vec<u64>) -> u64 {
        rows.iter().copied().fold(0, u64::saturating_add)
    }

    /// Once only the first row and the first column are left, they are two heaps of Nim.
    fn known_value(&self, rows: &Vec<u64>) -> Option<Nimber> {
        let across = rows.first()?.checked_sub(1)?;
        let down = rows.partition_point(|&length| length > 0) as u64 - 1;
        rows.get(1).is_none_or(|&second| second <= 1).then_some(Nimber::new(across ^ down))
    }

    fn always_ends(&self) -> bool {
        true
    }
}

/// The height and the width, if `position` is written as a rectangle.
fn rectangle(position: &str) -> Option<[u64; 2]> {
    numbers(position, &['x', 'X', '×'])?.try_into().ok().filter(|sides: &[u64; 2]| !sides.contains(&0))
}

fn rows(position: &str) -> Result<Vec<u64>, Refusal> {
    if let Some([height, width]) = rectangle(position) {
        OverCap::check_bounds(MAX_NODES, u128::from(height) * u128::from(width), 0)?;
        return Ok(vec![width; height as usize]);
    }
    numbers(position, &[',']).filter(|rows| rows[0] > 0 && rows.is_sorted_by(|a, b| a >= b)).ok_or(Refusal::Malformed)
}

/// The game from the position that `position` spells. A rectangle that is over the cap is refused before any work is done.
pub(super) fn graph(position: &str, cap: usize) -> Result<GameGraph, Refusal> {
    if let Some([height, width]) = rectangle(position) {
        OverCap::check_bounds(MAX_NODES, u128::from(height) * u128::from(width), 0)?;
        // A board is given by the staircase path along its bitten edge, so there are C(height + width, height)
        // of them, less the empty one. On average a board has half the squares.
        let paths = (1..=u128::from(height.min(width)))
            .try_fold(1u128, |paths, i| Some(paths.checked_mul(u128::from(height.max(width)) + i)? / i));
        let boards = paths.map_or(u128::MAX, |paths| paths - 1);
        let moves = (boards.saturating_add(1).saturating_mul(u128::from(height * width)) / 2).saturating_sub(boards);
        OverCap::check_size(cap, boards, moves.saturating_mul(1 + u128::from(height) / 16))?;
    }
    let rows = rows(position)?;
    match PackedChomp::of(Chomp, &rows) {
        Some((rules, start)) => Ok(generate_shared(rules, [start], cap)?),
        None => Ok(generate_shared(Chomp, [rows], cap)?),
    }
}

pub(super) fn searched(position: &str, options: &SolveOptions) -> Result<Arc<dyn SearchedPosition>, Refusal> {
    // Each move of a board with very many rows would take long to write down.
    let height = rectangle(position).map_or(0, |[height, _]| u128::from(height));
    OverCap::check_bounds(options.max_positions, 0, height * height)?;
    Ok(SearchedGame::new(Chomp, options).at(rows(position)?))
}
