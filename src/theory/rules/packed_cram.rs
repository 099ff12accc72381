//! Cram on a board of at most 64 squares, in the form in which it is searched: each position is one word.
//!
//! A position is a set of free squares, pushed into the top left corner and turned or mirrored into its least form. So
//! the same shape is one position wherever it arises.

use super::ones;
use crate::theory::graph::Ruleset;
use crate::theory::value::Nimber;

/// The rules of Cram on sets of squares. The square in row `r` and column `c` is bit `r * width + c`.
#[derive(Debug)]
pub(super) struct PackedCram {
    /// The length of a row. It is the board's shorter side, so at most 8.
    width: u32,
    /// The squares of the first column.
    first_column: u64,
    /// The squares that have another to their right.
    inner: u64,
    /// The row of each bit. Looking it up is faster than dividing.
    row_of: [u8; 64],
}

impl PackedCram {
    /// `width` must be from 2 to 8.
    pub(super) fn new(width: u32) -> Self {
        let first_column = (0..64).step_by(width as usize).fold(0, |column, bit| column | 1 << bit);
        let row_of = std::array::from_fn(|bit| bit as u8 / width as u8);
        Self { width, first_column, inner: !(first_column << (width - 1)), row_of }
    }

    #[inline]
    fn row(&self, bit: u32) -> u32 {
        self.row_of[bit as usize].into()
    }

    /// The squares to the left of, to the right of, above and below those of `set`.
    #[inline]
    fn sides(&self, set: u64) -> [u64; 4] {
        [(set >> 1) & self.inner, (set & self.inner) << 1, set >> self.width, set << self.width]
    }

    #[inline]
    fn around(&self, set: u64) -> u64 {
        self.sides(set).into_iter().fold(0, |all, side| all | side)
    }

    /// The upper or left square of each place for a domino: first of those that lie across, then of those that stand.
    #[inline]
    fn places(&self, free: u64) -> [u64; 2] {
        let [left, _, above, _] = self.sides(free);
        [free & left, free & above]
    }

    /// `free` without the squares that make no difference: those with no neighbour, and all but one of the dead ends
    /// that hang on the same square.
    #[inline]
    fn trimmed(&self, free: u64) -> u64 {
        let [a, b, c, d] = self.sides(free);
        let dead_ends = free & (a ^ b ^ c ^ d) & !((a & b) | (c & d));
        let [left, right, above, below] = self.sides(dead_ends).map(|side| side & free);
        // Each line takes the squares that already have a dead end, and finds their further one in the next direction.
        let spare = (right & left) >> 1
            | (above & (left | right)) << self.width
            | (below & (left | right | above)) >> self.width;
        free & (a | b | c | d) & !spare
    }

    /// The connected part of `free` that holds its first square.
    #[inline]
    fn first_part(&self, free: u64) -> u64 {
        let mut part = free & free.wrapping_neg();
        loop {
            // Several steps between two tests spare most of the branches that cannot be foreseen.
            let grown = (0..3).fold(part, |part, _| part | (self.around(part) & free));
            if grown == part || grown == free {
                return grown;
            }
            part = grown;
        }
    }

    /// `free`, which is not empty, pushed into the corner. Also returns the number of its rows and of its columns.
    #[inline]
    fn in_corner(&self, free: u64) -> (u64, u32, u32) {
        let has_column = |&column: &u32| free & (self.first_column << column) != 0;
        let left = (0..self.width).find(has_column).unwrap_or(0);
        let right = (0..self.width).rfind(has_column).unwrap_or(0);
        let top = self.row(free.trailing_zeros());
        let bottom = self.row(free.ilog2());
        (free >> (top * self.width + left), bottom - top + 1, right - left + 1)
    }

    /// A shape in the corner, turned by half a circle.
    #[inline]
    fn turned(&self, shape: u64, rows: u32, columns: u32) -> u64 {
        shape.reverse_bits() >> (64 - ((rows - 1) * self.width + columns))
    }

    /// The least of a shape in the corner and its three mirror images.
    #[inline]
    fn least_mirrored(&self, shape: u64, rows: u32, columns: u32) -> u64 {
        let moved = |column: u32| ((shape >> column) & self.first_column) << (columns - 1 - column);
        let mirrored = (0..columns).fold(0, |all, column| all | moved(column));
        shape.min(mirrored).min(self.turned(shape, rows, columns)).min(self.turned(mirrored, rows, columns))
    }
}

impl Ruleset for PackedCram {
    type Position = u64;
    type Move = ();

    fn moves(&self, &free: &u64) -> impl Iterator<Item = ((), u64)> {
        let [across, standing] = self.places(free);
        let dominoes = ones(across).map(|at| 3 << at).chain(ones(standing).map(|at| (1 | 1 << self.width) << at));
        dominoes.map(move |domino: u64| ((), self.trimmed(free & !domino)))
    }

    fn position_name(&self, free: &u64) -> String {
        format!("{free:b}")
    }

    fn parts(&self, &free: &u64) -> Option<Vec<u64>> {
        let first = self.first_part(free);
        if first == free {
            return None;
        }
        let mut parts = Vec::with_capacity(4);
        let mut rest = free ^ first;
        parts.push(first);
        while rest != 0 {
            parts.push(self.first_part(rest));
            rest ^= parts[parts.len() - 1];
        }
        Some(parts)
    }

    fn canonical(&self, free: u64) -> u64 {
        if free == 0 {
            return 0;
        }
        let (shape, rows, columns) = self.in_corner(free);
        // A shape is stood on its shorter side. Only a square one can stand both ways.
        let transposed =
            || ones(shape).fold(0, |all, at| all | 1 << ((at - self.row(at) * self.width) * self.width + self.row(at)));
        let upright = if rows >= columns { self.least_mirrored(shape, rows, columns) } else { u64::MAX };
        if rows > columns { upright } else { upright.min(self.least_mirrored(transposed(), columns, rows)) }
    }

    /// A shape is easier if it is small, and if a domino or two would cut off much of it. The weights were fitted to the
    /// number of moves that are tried on boards from 4×7 to 4×9.
    fn difficulty(&self, &free: &u64) -> u64 {
        let [across, standing] = self.places(free);
        let squares = free.count_ones();
        // What a straight cut gains: the squares on its smaller side, less a price for the dominoes that could cross it.
        let gain = |before: u64, crossing: u64| {
            let price = [0, 14, 40, 88].get(crossing.count_ones() as usize).copied().unwrap_or(u32::MAX);
            (4 * before.count_ones().min(squares - before.count_ones())).saturating_sub(price)
        };
        let mut best = 0;
        let mut left = 0;
        for start in (0..self.row(free.max(1).ilog2())).map(|row| row * self.width) {
            let through_row = (1 << (start + self.width)) - 1;
            best = best.max(gain(free & through_row, (standing & through_row) >> start));
        }
        for column in (0..self.width - 1).map(|column| self.first_column << column) {
            left |= free & column;
            best = best.max(gain(left, across & column));
        }
        let moves = across.count_ones() + standing.count_ones();
        let blocks = (across & across >> self.width).count_ones();
        let enclosed = self.sides(free).into_iter().fold(free, |all, side| all & side).count_ones();
        (16 * squares + 4 * (moves + squares % 2) + enclosed - blocks - 2 * best).into()
    }

    /// A shape that looks the same after half a turn is lost, since the opponent answers each domino with its image. That
    /// fails only if a domino can overlap its own image, at the centre.
    fn known_value(&self, &free: &u64) -> Option<Nimber> {
        if free.count_ones() < 4 {
            let [across, standing] = self.places(free);
            return Some(Nimber::new(u64::from(across | standing != 0)));
        }
        // This quick test passes every such shape, and few others.
        if free.reverse_bits() >> free.leading_zeros() != free >> free.trailing_zeros() {
            return None;
        }
        let (shape, rows, columns) = self.in_corner(free);
        let is_centre_safe =
            (rows % 2 == 0 && columns % 2 == 0) || shape >> (rows / 2 * self.width + columns / 2) & 1 == 0;
        (is_centre_safe && shape == self.turned(shape, rows, columns)).then_some(Nimber::ZERO)
    }

    fn always_ends(&self) -> bool {
        true
    }
}
