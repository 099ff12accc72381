//! How a position looks, in a game that is played on a grid of squares.
//!
//! A rule knows what its positions look like, but not how figures are drawn. So it describes them as a [`Board`], and
//! each kind of figure draws that in its own way.

/// What is on one square of a [`Board`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Square {
    /// Nothing: the square is gone, or was never there.
    Empty,
    /// A square that is still in play.
    Filled,
    /// A square with a special role, such as the poisoned one in Chomp.
    Special,
}

/// A position as rows of squares, from the top left.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    rows: Vec<Vec<Square>>,
}

impl Board {
    /// A board with the given rows. They may differ in length.
    pub fn new(rows: Vec<Vec<Square>>) -> Self {
        Self { rows }
    }

    /// The rows, from the top.
    pub fn rows(&self) -> &[Vec<Square>] {
        &self.rows
    }

    /// The number of rows, and the length of the longest.
    pub(crate) fn size(&self) -> (usize, usize) {
        (self.rows.len(), self.rows.iter().map(Vec::len).max().unwrap_or(0))
    }

    /// The board with empty squares added until it has the given number of rows, all of the given length.
    pub(super) fn padded(mut self, (height, width): (usize, usize)) -> Self {
        self.rows.resize(height, Vec::new());
        for row in &mut self.rows {
            row.resize(width, Square::Empty);
        }
        self
    }
}
