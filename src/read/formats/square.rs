//! A bare square of numbers, which could be an adjacency matrix or a list of moves, in a table or in JSON.

use std::ops::Range;

use crate::base::error::{Setting, remedy};
use crate::read::input::Fault;

pub(super) fn are_bits(row: &[f64]) -> bool {
    row.iter().all(|&cell| cell == 0.0 || cell == 1.0)
}

/// Whether the rows are a square that is likelier to be a matrix than a list of moves.
pub(super) fn is_bare_square(rows: &[Vec<f64>]) -> bool {
    let is_square = rows.len() > 1 && rows.iter().all(|row| row.len() == rows.len());
    // As a move, a row of zeros would be a loop. In a matrix it is a position that ends the game.
    let has_end = || rows.iter().any(|row| row.iter().all(|&cell| cell == 0.0));
    let has_no_loop = || rows.iter().enumerate().all(|(index, row)| row[index] == 0.0);
    is_square && ((rows.len() > 2 && rows.iter().all(|row| are_bits(row))) || (has_end() && has_no_loop()))
}

/// The fault of a bare square at `span`.
pub(super) fn bare_square(span: Range<usize>) -> Fault {
    let [matrix, edges] = ["matrix", "edges"].map(|format| Setting::Format.to(format));
    let remedy = remedy!["pass ", matrix, " if the file is just that matrix, or ", edges, " if each row is one move"];
    Fault::new(span, "this square of numbers could be an adjacency matrix, or a list of moves", remedy)
}
