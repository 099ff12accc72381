//! What every reader is given and returns.

use crate::base::error::{Result, Setting};
use crate::read::doubt::Remark;
use crate::read::game::{Clauses, DotOrigin};
use crate::read::input::{Input, Window};
use crate::theory::graph::{GameGraph, Position, Statement};

/// The settings by which the user says how to read a file, so that no other format need be thought of.
pub(super) const FORMAT_SETTINGS: &[Setting] = &[Setting::Format, Setting::SourceColumn, Setting::TargetColumn];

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
#[derive(Clone)]
pub(in crate::read) struct ParsedGraph {
    pub(in crate::read) graph: GameGraph,
    pub(in crate::read) remarks: Vec<Remark>,
    /// The text as the reader decoded it, which is what its offsets refer to.
    pub(in crate::read) text: Input,
    /// Where the attributes of its positions are written. DOT is parsed again for that instead.
    pub(in crate::read) statements: Vec<Statement>,
    pub(in crate::read) dot: Option<DotOrigin>,
    /// The positions on which the file puts the tokens of a sum.
    pub(in crate::read) tokens: Vec<Position>,
    /// What its author states about how it is played.
    pub(in crate::read) stated: Clauses,
    /// What a mark of annotation states instead.
    pub(in crate::read) marked: Clauses,
}

impl ParsedGraph {
    pub(in crate::read) fn new(graph: GameGraph, remarks: Vec<Remark>, text: Input) -> Self {
        Self {
            graph,
            remarks,
            text,
            statements: Vec::new(),
            dot: None,
            tokens: Vec::new(),
            stated: Clauses::default(),
            marked: Clauses::default(),
        }
    }
}

/// Moves whose places in the file are wanted. An ordinary reading watches none.
#[derive(Debug, Default)]
pub(in crate::read) struct MoveWatch<'a> {
    /// The names of each move's ends.
    moves: &'a [(&'a str, &'a str)],
    offsets: Vec<Option<usize>>,
}

impl<'a> MoveWatch<'a> {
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
