//! What every reader is given and returns.

use crate::base::error::{Note, Result};
use crate::read::game::DotOrigin;
use crate::read::input::{Input, Window};
use crate::theory::graph::{GameGraph, Position, Statement};

/// The text from its first byte that is not blank: 4 KiB of it, or all that there is.
pub(in crate::read) fn opening(input: &Input) -> Result<Vec<u8>> {
    opening_from(input, 0)
}

/// Like [`opening`], for the text from `start` on.
pub(in crate::read) fn opening_from(input: &Input, start: usize) -> Result<Vec<u8>> {
    const LEN: usize = 4096;
    let mut window = Window::open(input, start)?;
    while !window.is_last() && window.get(start..window.end()).trim_ascii_start().len() < LEN {
        window.grow()?;
    }
    let text = window.get(start..window.end()).trim_ascii_start();
    Ok(text[..text.len().min(LEN)].to_vec())
}

/// One graph that a reader found.
pub(in crate::read) struct Found {
    pub(in crate::read) graph: GameGraph,
    pub(in crate::read) notes: Vec<Note>,
    /// The text as the reader decoded it, which is what its offsets refer to.
    pub(in crate::read) text: Input,
    /// Where the attributes of its positions are written. DOT is parsed again for that instead.
    pub(in crate::read) statements: Vec<Statement>,
    pub(in crate::read) dot: Option<DotOrigin>,
    /// The positions on which the file puts the tokens of a sum.
    pub(in crate::read) tokens: Vec<Position>,
}

impl Found {
    pub(in crate::read) fn new(graph: GameGraph, notes: Vec<Note>, text: Input) -> Self {
        Self { graph, notes, text, statements: Vec::new(), dot: None, tokens: Vec::new() }
    }
}

/// Moves whose places in the file are wanted. An ordinary reading watches none.
#[derive(Debug, Default)]
pub(in crate::read) struct Watch<'a> {
    /// The names of each move's ends.
    moves: &'a [(&'a str, &'a str)],
    offsets: Vec<Option<usize>>,
}

impl<'a> Watch<'a> {
    pub(in crate::read) fn new(moves: &'a [(&'a str, &'a str)]) -> Self {
        Self { moves, offsets: vec![None; moves.len()] }
    }

    pub(in crate::read) fn is_active(&self) -> bool {
        !self.moves.is_empty()
    }

    /// Says that a move is written at `offset`.
    pub(in crate::read) fn saw(&mut self, from: &str, to: &str, offset: usize) {
        for (&wanted, found) in self.moves.iter().zip(&mut self.offsets) {
            if wanted == (from, to) {
                found.get_or_insert(offset);
            }
        }
    }

    /// Where each move was first seen; `None` if one was not.
    pub(in crate::read) fn offsets(self) -> Option<Vec<usize>> {
        self.offsets.into_iter().collect()
    }
}
