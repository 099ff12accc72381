//! A component of a sum or a quotient, as Python gives it and as other threads can have it.

use grundy::Token;
use grundy::theory::graph::Position;
use pyo3::prelude::*;

use crate::board::NumberedBoard;
use crate::game::position;
use crate::search::Search;
use crate::solution::Solved;

/// A component as Python gives it.
#[derive(FromPyObject)]
pub enum Given<'py> {
    /// A rule with its position.
    Rule(String),
    /// A game's name, its solution and the index of a position.
    Solved(String, Bound<'py, Solved>, Option<usize>),
    /// A game's name, and the search from its position.
    Searched(String, Bound<'py, Search>),
    /// A game on a board, and the names of the vertices.
    OnBoard(Bound<'py, NumberedBoard>, Vec<String>),
}

/// The same without Python, so that other threads can have it.
pub enum Component {
    Rule(String),
    Solved(String, Solved, Option<Position>),
    /// Anything but its value may call Python, which only the calling thread may do.
    Searched(Token),
    OnBoard(NumberedBoard, Vec<String>),
}

impl Given<'_> {
    pub fn detached(self) -> PyResult<Component> {
        Ok(match self {
            Self::Rule(text) => Component::Rule(text),
            Self::Solved(name, solved, index) => {
                let at = index.map(|index| position(&solved.get().game, index)).transpose()?;
                Component::Solved(name, solved.get().clone(), at)
            }
            Self::Searched(name, search) => Component::Searched(search.get().token(&name)?),
            Self::OnBoard(board, names) => Component::OnBoard(board.get().clone(), names),
        })
    }
}
