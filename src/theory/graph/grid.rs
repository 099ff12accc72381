//! Finds the rows and columns of a game whose positions are named by two numbers, such as `3,5`.

use super::{GameGraph, Position};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::text::{numbers, quoted};

/// The most cells that a grid may have for each position, so that a long diagonal does not become a huge, empty table.
const MOST_CELLS_EACH: usize = 200;

/// Positions in rows and columns.
#[derive(Clone, Debug)]
pub(crate) struct Grid {
    /// The first numbers that occur, which head the rows, and the second ones, which head the columns. Both ascend.
    pub(crate) headings: [Vec<u64>; 2],
    /// The row and the column of each position, in the order in which they were given.
    pub(crate) cells: Vec<[usize; 2]>,
}

/// The two numbers in a text such as `3,5`, `(3, 5)`, `3x5` or `p3_5`.
fn pair(text: &str) -> Option<[u64; 2]> {
    let inner = text.trim_start_matches(|c: char| c.is_alphabetic() || "([_".contains(c)).trim_end_matches([')', ']']);
    let separators: &[char] = if inner.contains([',', ';']) { &[',', ';'] } else { &['x', '×', '_', '-', ' '] };
    numbers(inner, separators)?.try_into().ok()
}

impl GameGraph {
    /// Puts `positions` into a grid, by their labels or else by their names.
    pub(crate) fn grid(&self, positions: impl Iterator<Item = Position>) -> Result<Grid> {
        let refuse = |text: String| {
            Error::new(ErrorKind::Undefined, text)
                .with_help("a grid is for positions named by two numbers, such as 3,5")
        };
        let pair_of = |at: Position| {
            let pair = pair(self.label(at)).or_else(|| pair(self.name(at)));
            pair.ok_or_else(|| refuse(format!("the position {} has no place in a grid", quoted(&self.shown(at)))))
        };
        let pairs: Vec<_> = positions.map(pair_of).collect::<Result<_>>()?;
        let headings = [0, 1].map(|axis| {
            let mut numbers: Vec<u64> = pairs.iter().map(|pair| pair[axis]).collect();
            numbers.sort_unstable();
            numbers.dedup();
            numbers
        });
        let [rows, columns] = [headings[0].len(), headings[1].len()];
        if rows * columns > MOST_CELLS_EACH * pairs.len() {
            return Err(refuse(format!("a grid of {rows} by {columns} cells would be nearly empty")));
        }
        let mut seen = foldhash::HashSet::default();
        if let Some([row, column]) = pairs.iter().find(|&pair| !seen.insert(pair)) {
            return Err(refuse(format!("two positions belong in the cell {row},{column}")));
        }
        let cell = |pair: &[u64; 2]| [0, 1].map(|axis| headings[axis].partition_point(|&number| number < pair[axis]));
        Ok(Grid { cells: pairs.iter().map(cell).collect(), headings })
    }
}
