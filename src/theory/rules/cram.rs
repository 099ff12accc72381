//! Cram: place a domino on two free squares that are side by side.
//!
//! It is Arc Kayles on a grid. A board of up to 64 squares is searched [in one word](super::packed_cram), and a larger one
//! as [a graph](super::on_graph).

use std::sync::Arc;

use super::Refusal;
use super::on_graph::{Removal, Shape, Shapes};
use super::packed_cram::PackedCram;
use crate::base::error::{Error, ErrorKind};
use crate::base::text::numbers;
use crate::theory::graph::{Board, Ruleset, Square};
use crate::theory::search::{Search, SearchedGame, SearchedPosition};
use crate::theory::solve::SolveOptions;

/// Every move copies the board, so it must not be huge.
const MOST_SQUARES: u64 = 2_500;

/// A position tells for each square, row by row, whether it is free. A move is the indices of its two squares.
struct Cram {
    rows: usize,
    columns: usize,
}

impl Cram {
    fn dominoes(&self, free: &[bool]) -> impl Iterator<Item = (usize, usize)> {
        let from = move |at: usize| {
            [(at, at + 1), (at, at + self.columns)].into_iter().skip(usize::from((at + 1).is_multiple_of(self.columns)))
        };
        (0..free.len()).flat_map(from).filter(|&(first, second)| free[first] && free.get(second) == Some(&true))
    }

    fn picture(&self, free: &[bool], between_rows: &str) -> String {
        let row = |row: &[bool]| row.iter().map(|&is_free| if is_free { '.' } else { '#' }).collect::<String>();
        free.chunks(self.columns).map(row).collect::<Vec<_>>().join(between_rows)
    }

    /// The free squares as the bits of a board that stands on its shorter side.
    fn packed(&self, free: &[bool]) -> u64 {
        let bit =
            |at: usize| if self.columns <= self.rows { at } else { at % self.columns * self.rows + at / self.columns };
        (0..free.len()).filter(|&at| free[at]).fold(0, |set, at| set | 1 << bit(at))
    }
}

impl Ruleset for Cram {
    type Position = Vec<bool>;
    type Move = (usize, usize);

    fn moves(&self, free: &Vec<bool>) -> impl Iterator<Item = ((usize, usize), Vec<bool>)> {
        self.dominoes(free).map(|(first, second)| {
            let mut left = free.clone();
            left[first] = false;
            left[second] = false;
            ((first, second), left)
        })
    }

    fn position_name(&self, free: &Vec<bool>) -> String {
        if free.contains(&false) { self.picture(free, "/") } else { format!("{}x{}", self.rows, self.columns) }
    }

    fn move_name(&self, &(first, second): &(usize, usize)) -> Option<String> {
        Some([first, second].map(|at| format!("{},{}", at / self.columns + 1, at % self.columns + 1)).join("-"))
    }

    fn position_label(&self, free: &Vec<bool>) -> Option<String> {
        Some(self.picture(free, "\n"))
    }

    fn board(&self, free: &Vec<bool>) -> Option<Board> {
        let square = |&is_free: &bool| if is_free { Square::Filled } else { Square::Special };
        Some(Board::new(free.chunks(self.columns).map(|row| row.iter().map(square).collect()).collect()))
    }

    fn position_size(&self, free: &Vec<bool>) -> usize {
        free.len().div_ceil(8)
    }

    fn always_ends(&self) -> bool {
        true
    }
}

pub(super) fn searched(position: &str, options: &SolveOptions) -> Result<Arc<dyn SearchedPosition>, Refusal> {
    let lines: Vec<_> = position.split('/').collect();
    let is_picture =
        lines.iter().all(|line| line.len() == lines[0].len() && line.bytes().all(|byte| b".#".contains(&byte)));
    let (rows, columns) = match numbers(position, &['x', 'X', '×']).as_deref() {
        Some(&[rows, columns]) => (rows, columns),
        _ if is_picture => (lines.len() as u64, lines[0].len() as u64),
        _ => return Err(Refusal::Malformed),
    };
    let squares = match rows.saturating_mul(columns) {
        0 => return Err(Refusal::Malformed),
        squares @ ..=MOST_SQUARES => squares as usize,
        _ => {
            let error = Error::new(ErrorKind::TooLarge, format!("a board of Cram has at most {MOST_SQUARES} squares"));
            return Err(error.with_help("take a smaller board; a single row is octal:0.07").into());
        }
    };
    let free = if is_picture { lines.concat().bytes().map(|byte| byte == b'.').collect() } else { vec![true; squares] };
    let rules = Arc::new(Cram { rows: rows as usize, columns: columns as usize });
    let width = rows.min(columns) as u32;
    if squares <= 64 && width > 1 {
        let search = Search::new(PackedCram::new(width), options);
        return Ok(SearchedGame::with_search(rules, search, |cram, free| cram.packed(free)).at(free));
    }
    let shape =
        |cram: &Cram, free: &Vec<bool>| Shape::new(free.len(), cram.dominoes(free).map(|(a, b)| (a as u32, b as u32)));
    Ok(SearchedGame::with_search(rules, Search::new(Shapes::new(Removal::Edge), options), shape).at(free))
}
