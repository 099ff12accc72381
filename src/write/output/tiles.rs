//! Lays out boards side by side, for a terminal.

use unicode_width::UnicodeWidthStr;

use crate::base::text::printable;

/// The most columns that a row of tiles takes, unless one tile is wider.
const LINE_WIDTH: usize = 80;
const INDENT: usize = 2;
const GAP: usize = 4;

/// A board, with lines of text under it.
pub(crate) struct Tile {
    pub(crate) board: String,
    pub(crate) captions: Vec<String>,
}

/// The tiles in rows, all of one width, with a blank line between the rows.
pub(crate) fn tiled(tiles: &[Tile]) -> String {
    let boards: Vec<Vec<_>> = tiles.iter().map(|tile| tile.board.split('\n').map(printable).collect()).collect();
    let captions: Vec<Vec<_>> =
        tiles.iter().map(|tile| tile.captions.iter().map(|line| printable(line)).collect()).collect();
    let width = boards.iter().chain(&captions).flatten().map(|line| line.width()).max().unwrap_or(0) + GAP;
    let per_row = ((LINE_WIDTH + GAP - INDENT) / width).max(1);
    let row = |(boards, captions)| {
        let mut text = String::new();
        // The boards and the captions are lined up apart, since boards may differ in height.
        for parts in [boards, captions] {
            let parts: &[Vec<std::borrow::Cow<'_, str>>] = parts;
            for index in 0..parts.iter().map(Vec::len).max().unwrap_or(0) {
                let cells = parts.iter().map(|lines| lines.get(index).map_or("", |line| line));
                let line: String = cells.map(|cell| format!("{cell}{}", " ".repeat(width - cell.width()))).collect();
                text += format!("{}{line}", " ".repeat(INDENT)).trim_end();
                text.push('\n');
            }
        }
        text
    };
    boards.chunks(per_row).zip(captions.chunks(per_row)).map(row).collect::<Vec<_>>().join("\n")
}

/// One board by itself, indented.
pub(crate) fn indented(board: String) -> String {
    tiled(&[Tile { board, captions: Vec::new() }])
}
