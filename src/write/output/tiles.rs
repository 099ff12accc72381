//! Lays out boards side by side, for a terminal.

use super::aligned::{aligned_line, padding, width_of};

/// The most columns that a row of tiles takes, unless one tile is wider.
const LINE_WIDTH: usize = 80;
const INDENT: &str = "  ";
/// Boards stand this much further apart than the columns of a table.
const MARGIN: usize = 2;

/// A board, with lines of text under it.
pub(crate) struct Tile {
    pub(crate) board: String,
    pub(crate) captions: Vec<String>,
}

impl Tile {
    fn board_lines(&self) -> Vec<String> {
        self.board.split('\n').map(str::to_owned).collect()
    }
}

/// The tiles in rows, all of one width, with a blank line between the rows.
pub(crate) fn tiled(tiles: &[Tile]) -> String {
    let lines = tiles.iter().flat_map(|tile| [tile.board_lines(), tile.captions.clone()].concat());
    let widest = lines.map(|line| width_of(&line)).max().unwrap_or(0);
    let gap = padding(MARGIN, 0);
    let per_row = ((LINE_WIDTH + gap - INDENT.len()) / (widest + gap)).max(1);
    let widths = vec![widest + MARGIN; per_row];
    // The boards and the captions are lined up apart, since boards may differ in height.
    let row = |tiles: &[Tile]| {
        side_by_side(tiles.iter().map(Tile::board_lines).collect(), &widths)
            + &side_by_side(tiles.iter().map(|tile| tile.captions.clone()).collect(), &widths)
    };
    tiles.chunks(per_row).map(row).collect::<Vec<_>>().join("\n")
}

fn side_by_side(columns: Vec<Vec<String>>, widths: &[usize]) -> String {
    let height = columns.iter().map(Vec::len).max().unwrap_or(0);
    let cells =
        |index: usize| columns.iter().map(|lines| lines.get(index).cloned().unwrap_or_default()).collect::<Vec<_>>();
    (0..height).map(|index| aligned_line(INDENT, &cells(index), widths)).collect()
}

/// One board by itself, indented.
pub(crate) fn indented(board: String) -> String {
    tiled(&[Tile { board, captions: Vec::new() }])
}
