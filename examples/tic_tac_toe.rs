//! Writes tic-tac-toe as a DOT file, up to symmetry: `cargo run --example tic_tac_toe > graphs/tic-tac-toe.dot`.
//!
//! The players place different marks, yet the game fits a graph, because the board tells whose turn it is. What it needs
//! beyond that is marked endings, since a full board is a draw.

use std::io::{self, Write};

use grundy::{DEFAULT_MAX_POSITIONS, Ending, GameGraph, Ruleset};

/// The squares, row by row. Each is `X`, `O` or a dot.
pub type Squares = [char; 9];

const LINES: [[usize; 3]; 8] = [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];
/// For each square, the one that takes its place when the board is turned by a right angle, and when it is mirrored.
const TURNED: [usize; 9] = [6, 3, 0, 7, 4, 1, 8, 5, 2];
const MIRRORED: [usize; 9] = [2, 1, 0, 5, 4, 3, 8, 7, 6];

/// The rules. X moves first.
pub struct TicTacToe {
    /// Whether boards that differ only by turning or mirroring are one position.
    pub up_to_symmetry: bool,
}

impl TicTacToe {
    /// The whole game.
    pub fn graph(&self) -> grundy::Result<GameGraph> {
        GameGraph::from_ruleset(self, ['.'; 9], DEFAULT_MAX_POSITIONS)
    }

    /// The board that stands for `board` and for all its images.
    fn representative(&self, board: Squares) -> Squares {
        if !self.up_to_symmetry {
            return board;
        }
        let turns = std::iter::successors(Some(board), |board| Some(TURNED.map(|square| board[square]))).take(4);
        let images = turns.flat_map(|board| [board, MIRRORED.map(|square| board[square])]);
        images.max().unwrap_or(board)
    }
}

impl Ruleset for TicTacToe {
    type Position = Squares;
    type Move = ();

    fn moves(&self, board: &Squares) -> impl Iterator<Item = ((), Squares)> {
        let is_over = self.ending(board).is_some();
        let empty = (0..9).filter(move |&square| !is_over && board[square] == '.');
        let mark = if empty.clone().count() % 2 == 1 { 'X' } else { 'O' };
        empty.map(move |square| {
            let mut next = *board;
            next[square] = mark;
            ((), self.representative(next))
        })
    }

    fn position_name(&self, board: &Squares) -> String {
        board.iter().collect()
    }

    fn position_label(&self, board: &Squares) -> Option<String> {
        Some(board.chunks(3).map(String::from_iter).collect::<Vec<_>>().join("\n"))
    }

    /// A line of three was made by the player who has just moved, so the player to move has lost.
    fn ending(&self, board: &Squares) -> Option<Ending> {
        let has_line = LINES.iter().any(|&[a, b, c]| board[a] != '.' && board[a] == board[b] && board[b] == board[c]);
        if has_line { Some(Ending::Loss) } else { (!board.contains(&'.')).then_some(Ending::Draw) }
    }
}

/// Writes the game as a typical program would, with numbers for names and the boards in the labels.
pub fn write_dot(graph: &GameGraph, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "// Tic-tac-toe up to symmetry, written by examples/tic_tac_toe.rs.")?;
    writeln!(out, "digraph {{\n  node [shape=box, fontname=Courier]")?;
    for position in graph.positions() {
        let number = position.index();
        let label = graph.label(position).replace('\n', "\\n");
        let ending = graph.ending(position).map(|ending| format!(", {ending}")).unwrap_or_default();
        writeln!(out, "  n{number} [label=\"{label}\"{ending}]")?;
    }
    for from in graph.positions().filter(|&from| graph.options(from).len() > 0) {
        let options: Vec<_> = graph.options(from).map(|to| format!("n{}", to.index())).collect();
        writeln!(out, "  n{} -> {{{}}}", from.index(), options.join(" "))?;
    }
    writeln!(out, "}}")
}

fn main() -> grundy::Result<()> {
    Ok(write_dot(&TicTacToe { up_to_symmetry: true }.graph()?, &mut io::stdout().lock())?)
}
