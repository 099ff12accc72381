//! Estimates the work of searching a shape, which decides the order in which moves are tried.
//!
//! The work grows with the squares and the moves. Some *gains* are taken off it, chiefly for being easily cut in two, since each
//! part is then searched by itself. The weights were fitted on random shapes of about 30 squares. Many choices do about equally
//! well there, and of those, this one was the quickest on the boards 4×9 and 3×13 together.

use super::grid::Grid;

const PER_SQUARE: u32 = 32;
const PER_MOVE: u32 = 16;
/// A shape with fewer squares is searched so quickly that a close look at its cuts would not pay.
const FEW_SQUARES: u32 = 22;
/// The gain from each neck of a shape with few squares.
const PER_NECK: u32 = 16;
/// The gain from each square that the best straight line cuts off.
const PER_SQUARE_BEYOND_LINE: u32 = 20;
/// What that gain is lowered by, for a line that 0, 1, 2 or 3 dominoes could cross. Other lines gain nothing.
const PRICE_OF_CROSSINGS: [u32; 4] = [0, 80, 140, 440];
/// The gain from being symmetric, which leaves only half as many different moves.
const FOR_SYMMETRY: u32 = 48;

/// How hard the shape `free` is to search.
pub(super) fn difficulty(grid: &Grid, free: u64) -> u32 {
    let squares = free.count_ones();
    let gain = if squares < FEW_SQUARES {
        PER_NECK * grid.necks(free).count()
    } else {
        let for_symmetry = if is_symmetric(grid, free) { FOR_SYMMETRY } else { 0 };
        cut_off_at_necks(grid, free) + gain_of_best_line(grid, free) + for_symmetry
    };
    (PER_SQUARE * squares + PER_MOVE * grid.places(free).count()).saturating_sub(gain)
}

/// The squares that a domino on a neck would cut off, summed over all necks. Of three parts, two are taken for one.
fn cut_off_at_necks(grid: &Grid, free: u64) -> u32 {
    // On a board two squares wide, every row is a neck. The sum would outweigh the best line, which is the better guide there.
    if grid.width == 2 {
        return 0;
    }
    let remaining = free.count_ones() - 2;
    let one_side = |domino: u64| grid.first_part(free & !domino).count_ones();
    grid.dominoes(grid.necks(free)).map(one_side).map(|side| side.min(remaining - side)).sum()
}

/// The most that is gained by cutting between two rows or two columns. That also finds cuts that take several moves.
fn gain_of_best_line(grid: &Grid, free: u64) -> u32 {
    let places = grid.places(free);
    let squares = free.count_ones();
    let gain = |before: u64, crossings: u64| {
        let price = PRICE_OF_CROSSINGS.get(crossings.count_ones() as usize).copied().unwrap_or(u32::MAX);
        let cut_off = before.count_ones().min(squares - before.count_ones());
        (PER_SQUARE_BEYOND_LINE * cut_off).saturating_sub(price)
    };
    let mut best = 0;
    for start in (0..grid.row(free.ilog2())).map(|row| row * grid.width) {
        let through_row = (1 << (start + grid.width)) - 1;
        best = best.max(gain(free & through_row, (places.standing & through_row) >> start));
    }
    let mut through_column = 0;
    for column in (0..grid.width - 1).map(|column| grid.first_column << column) {
        through_column |= column;
        best = best.max(gain(free & through_column, places.across & column));
    }
    best
}

/// Whether a mirror, upright or level, shows the shape as it is.
fn is_symmetric(grid: &Grid, free: u64) -> bool {
    let shape = grid.in_corner(free);
    let mirrored = grid.mirrored(shape);
    shape.squares == mirrored.squares || shape.squares == grid.turned(mirrored).squares
}
