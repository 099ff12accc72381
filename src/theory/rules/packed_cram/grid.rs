//! Sets of squares on a board of at most 64, each in one word, and what a few operations on words tell of their shapes.

use crate::theory::rules::ones;

/// The places for some dominoes, each by its upper or left square.
#[derive(Clone, Copy)]
pub(super) struct Places {
    pub(super) across: u64,
    pub(super) standing: u64,
}

impl Places {
    #[inline]
    pub(super) fn count(self) -> u32 {
        self.across.count_ones() + self.standing.count_ones()
    }

    #[inline]
    pub(super) fn without(self, others: Self) -> Self {
        Self { across: self.across & !others.across, standing: self.standing & !others.standing }
    }
}

/// A set of squares that touches the top row and the first column, with the size of the least rectangle around it.
#[derive(Clone, Copy)]
pub(super) struct CorneredShape {
    pub(super) squares: u64,
    pub(super) rows: u32,
    pub(super) columns: u32,
}

/// The layout of a board. The square in row `r` and column `c` is bit `r * width + c`.
#[derive(Debug)]
pub(super) struct Grid {
    /// The length of a row. It is the board's shorter side, so at most 8.
    pub(super) width: u32,
    /// The squares of the first column.
    pub(super) first_column: u64,
    /// The squares that have another to their right.
    inner: u64,
    /// The row of each bit. Looking it up is faster than dividing.
    row_of: [u8; 64],
}

impl Grid {
    /// `width` must be from 2 to 8.
    pub(super) fn new(width: u32) -> Self {
        let first_column = (0..64).step_by(width as usize).fold(0, |column, bit| column | 1 << bit);
        let row_of = std::array::from_fn(|bit| bit as u8 / width as u8);
        Self { width, first_column, inner: !(first_column << (width - 1)), row_of }
    }

    #[inline]
    pub(super) fn row(&self, bit: u32) -> u32 {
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

    /// Every place for a domino among the `free` squares.
    #[inline]
    pub(super) fn places(&self, free: u64) -> Places {
        let [left, _, above, _] = self.sides(free);
        Places { across: free & left, standing: free & above }
    }

    /// The two squares of each of the `places`.
    #[inline]
    pub(super) fn dominoes(&self, places: Places) -> impl Iterator<Item = u64> + use<> {
        let upright = 1 | 1 << self.width;
        ones(places.across).map(|at| 0b11 << at).chain(ones(places.standing).map(move |at| upright << at))
    }

    /// The `free` squares that have just one neighbour.
    #[inline]
    fn dead_ends(&self, free: u64) -> u64 {
        let [a, b, c, d] = self.sides(free);
        free & (a ^ b ^ c ^ d) & !((a & b) | (c & d))
    }

    /// The places where a domino would close a *neck*: the free squares beside it are not all joined by those around it.
    /// Dead ends do not count among them.
    ///
    /// Such a move cuts the shape in two, unless the neck is part of a ring.
    #[inline]
    pub(super) fn necks(&self, free: u64) -> Places {
        let body = free & !self.dead_ends(free);
        // `east_in(set)` gives the squares whose eastern neighbour is in `set`, and likewise for the others.
        let neighbour_in = |side: usize| move |set| self.sides(set)[side];
        let [east_in, west_in, south_in, north_in] = [0, 1, 2, 3].map(neighbour_in);
        let places = self.places(free);
        Places {
            across: places.across & between_runs(body, [east_in, west_in], [south_in, north_in]),
            standing: places.standing & between_runs(body, [south_in, north_in], [east_in, west_in]),
        }
    }

    /// `free` without the squares that make no difference: those with no neighbour, and all but one of the dead ends
    /// that hang on the same square.
    #[inline]
    pub(super) fn trimmed(&self, free: u64) -> u64 {
        let [left, right, above, below] = self.sides(self.dead_ends(free)).map(|side| side & free);
        // Each line takes the squares that already have a dead end, and finds their further one in the next direction.
        let spare = (right & left) >> 1
            | (above & (left | right)) << self.width
            | (below & (left | right | above)) >> self.width;
        free & self.around(free) & !spare
    }

    /// The connected part of `free` that holds its first square.
    #[inline]
    pub(super) fn first_part(&self, free: u64) -> u64 {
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

    /// `free`, which is not empty, pushed into the corner.
    #[inline]
    pub(super) fn in_corner(&self, free: u64) -> CorneredShape {
        // All rows are laid over the first, by halves, which takes no branch.
        let overlaid = (0..5).fold(free, |set, step| set | set.unbounded_shr(self.width << step));
        let used_columns = overlaid & ((1 << self.width) - 1);
        let left = used_columns.trailing_zeros();
        let right = used_columns.ilog2();
        let top = self.row(free.trailing_zeros());
        let bottom = self.row(free.ilog2());
        CorneredShape { squares: free >> (top * self.width + left), rows: bottom - top + 1, columns: right - left + 1 }
    }

    /// `shape` turned by half a circle.
    #[inline]
    pub(super) fn turned(&self, shape: CorneredShape) -> CorneredShape {
        let unused = 64 - ((shape.rows - 1) * self.width + shape.columns);
        CorneredShape { squares: shape.squares.reverse_bits() >> unused, ..shape }
    }

    /// `shape` with left and right exchanged.
    #[inline]
    pub(super) fn mirrored(&self, shape: CorneredShape) -> CorneredShape {
        // Mirroring the whole board makes the loop equally long every time, so that the processor foresees its end.
        let moved = |column: u32| ((shape.squares >> column) & self.first_column) << (self.width - 1 - column);
        let at_right_edge = (0..self.width).fold(0, |all, column| all | moved(column));
        CorneredShape { squares: at_right_edge >> (self.width - shape.columns), ..shape }
    }

    /// `shape` with rows and columns exchanged. It must have no more rows than the board has columns.
    #[inline]
    pub(super) fn transposed(&self, shape: CorneredShape) -> CorneredShape {
        let moved = |at: u32| 1 << ((at - self.row(at) * self.width) * self.width + self.row(at));
        let squares = ones(shape.squares).fold(0, |all, at| all | moved(at));
        CorneredShape { squares, rows: shape.columns, columns: shape.rows }
    }
}

/// The squares from which a domino has two or more separate runs of `body` around it. The domino reaches one step `ahead`.
///
/// ```text
/// corner  rear_left   front_left   corner
/// rear    [square     ahead]       front
/// corner  rear_right  front_right  corner
/// ```
///
/// It goes once round the six named squares. A run starts at each one in `body` that `body` does not join to the one before.
#[inline(always)]
fn between_runs<S: Fn(u64) -> u64>(body: u64, [ahead, back]: [S; 2], [right, left]: [S; 2]) -> u64 {
    let rear = back(body);
    let rear_left = left(body);
    let front_left = ahead(rear_left);
    let front = ahead(ahead(body));
    let rear_right = right(body);
    let front_right = ahead(rear_right);
    let starts = [
        rear_left & !(rear & left(rear)),
        front_left & !rear_left,
        front & !(front_left & left(front)),
        front_right & !(front & right(front)),
        rear_right & !front_right,
        rear & !(rear_right & right(rear)),
    ];
    let mut once = 0;
    let mut twice = 0;
    for start in starts {
        twice |= once & start;
        once |= start;
    }
    twice
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Random sets of squares on boards of every width, as large as a word allows.
    fn random_boards() -> impl Iterator<Item = (Grid, u64)> {
        let mut random = fastrand::Rng::with_seed(1);
        (2..=8).flat_map(|width| [width; 300]).map(move |width: u32| {
            let board = u64::MAX >> (64 % width);
            (Grid::new(width), (random.u64(..) | random.u64(..)) & board >> random.u32(0..40))
        })
    }

    fn coordinates(grid: &Grid, squares: u64) -> Vec<(i32, i32)> {
        ones(squares).map(|at| ((at / grid.width) as i32, (at % grid.width) as i32)).collect()
    }

    fn touch(a: (i32, i32), b: (i32, i32)) -> bool {
        (a.0 - b.0).abs() + (a.1 - b.1).abs() == 1
    }

    #[test]
    fn a_neck_is_a_place_whose_neighbours_are_not_joined_around_it() {
        for (grid, free) in random_boards() {
            let all = coordinates(&grid, free);
            let is_dead_end = |square| all.iter().filter(|&&other| touch(square, other)).count() == 1;
            let is_neck = |&domino: &u64| {
                let own = coordinates(&grid, domino);
                let is_near = |a: (i32, i32)| own.iter().any(|b| (a.0 - b.0).abs().max((a.1 - b.1).abs()) == 1);
                let mut around = all.clone();
                around.retain(|&square| is_near(square) && !own.contains(&square) && !is_dead_end(square));
                let is_beside = |square| own.iter().any(|&half| touch(square, half));
                let mut reached: Vec<_> = around.iter().copied().filter(|&square| is_beside(square)).take(1).collect();
                while let Some(square) = reached.pop() {
                    around.retain(|&other| other != square);
                    reached.extend(around.iter().filter(|&&other| touch(square, other)));
                }
                around.into_iter().any(is_beside)
            };
            let expected: Vec<_> = grid.dominoes(grid.places(free)).filter(is_neck).collect();
            assert_eq!(grid.dominoes(grid.necks(free)).collect::<Vec<_>>(), expected, "{free:b} in {grid:?}");
        }
    }

    #[test]
    fn a_shape_is_pushed_into_the_corner_and_mirrored_square_by_square() {
        for (grid, free) in random_boards() {
            // Without the first row and a column, the shape has some way to go.
            let free = free & !grid.first_column & !((1 << grid.width) - 1) | 2 << grid.width;
            let all = coordinates(&grid, free);
            let [top, bottom] = [all[0].0, all[all.len() - 1].0];
            let columns = all.iter().map(|square| square.1);
            let [left, right] = [columns.clone().min(), columns.max()].map(Option::unwrap);
            let moved = |to: &dyn Fn(i32, i32) -> (i32, i32)| {
                let bit = |(row, column)| 1u64 << (row * grid.width as i32 + column);
                all.iter().map(|&(row, column)| bit(to(row, column))).sum::<u64>()
            };
            let shape = grid.in_corner(free);
            assert_eq!(shape.squares, moved(&|row, column| (row - top, column - left)));
            assert_eq!(grid.mirrored(shape).squares, moved(&|row, column| (row - top, right - column)));
            assert_eq!(grid.turned(shape).squares, moved(&|row, column| (bottom - row, right - column)));
        }
    }
}
