//! Cram on a board of at most 64 squares, in the form in which it is searched: each position is one word.
//!
//! A position is a set of free squares, pushed into the top left corner and turned or mirrored into its least form. So
//! the same shape is one position wherever it arises.

mod difficulty;
mod grid;

use grid::{CorneredShape, Grid};

use crate::theory::graph::Ruleset;
use crate::theory::value::Nimber;

/// The rules of Cram on sets of squares. The square in row `r` and column `c` is bit `r * width + c`.
#[derive(Debug)]
pub(super) struct PackedCram {
    grid: Grid,
}

impl PackedCram {
    /// `width` must be from 2 to 8.
    pub(super) fn new(width: u32) -> Self {
        Self { grid: Grid::new(width) }
    }

    /// The least of `shape` and its three mirror images.
    #[inline]
    fn least_mirrored(&self, shape: CorneredShape) -> u64 {
        let least_turned = |shape: CorneredShape| shape.squares.min(self.grid.turned(shape).squares);
        least_turned(shape).min(least_turned(self.grid.mirrored(shape)))
    }
}

impl Ruleset for PackedCram {
    type Position = u64;
    type Move = ();

    /// Moves on necks come first. They leave small parts, whose values are the likeliest to be known and to end a test.
    #[inline]
    fn moves(&self, &free: &u64) -> impl Iterator<Item = ((), u64)> {
        let necks = self.grid.necks(free);
        let others = self.grid.places(free).without(necks);
        let dominoes = self.grid.dominoes(necks).chain(self.grid.dominoes(others));
        dominoes.map(move |domino| ((), self.grid.trimmed(free & !domino)))
    }

    fn position_name(&self, free: &u64) -> String {
        format!("{free:b}")
    }

    #[inline]
    fn parts(&self, &free: &u64) -> Option<Vec<u64>> {
        let first = self.grid.first_part(free);
        if first == free {
            return None;
        }
        let mut parts = Vec::with_capacity(4);
        let mut rest = free ^ first;
        parts.push(first);
        while rest != 0 {
            parts.push(self.grid.first_part(rest));
            rest ^= parts[parts.len() - 1];
        }
        Some(parts)
    }

    #[inline]
    fn canonical(&self, free: u64) -> u64 {
        if free == 0 {
            return 0;
        }
        let shape = self.grid.in_corner(free);
        // A shape is stood on its shorter side. Only a square one can stand both ways.
        let upright = if shape.rows >= shape.columns { self.least_mirrored(shape) } else { u64::MAX };
        if shape.rows > shape.columns { upright } else { upright.min(self.least_mirrored(self.grid.transposed(shape))) }
    }

    fn difficulty(&self, &free: &u64) -> u64 {
        difficulty::difficulty(&self.grid, free).into()
    }

    /// A shape that looks the same after half a turn is lost, since the opponent answers each domino with its image. That
    /// fails only if a domino can overlap its own image, at the centre.
    #[inline]
    fn known_value(&self, &free: &u64) -> Option<Nimber> {
        if free.count_ones() < 4 {
            let places = self.grid.places(free);
            return Some(Nimber::new(u64::from(places.across | places.standing != 0)));
        }
        // This quick test passes every such shape, and few others.
        if free.reverse_bits() >> free.leading_zeros() != free >> free.trailing_zeros() {
            return None;
        }
        let shape @ CorneredShape { squares, rows, columns } = self.grid.in_corner(free);
        let is_centre_safe =
            (rows % 2 == 0 && columns % 2 == 0) || squares >> (rows / 2 * self.grid.width + columns / 2) & 1 == 0;
        (is_centre_safe && squares == self.grid.turned(shape).squares).then_some(Nimber::ZERO)
    }

    fn always_ends(&self) -> bool {
        true
    }
}
