//! The drawing that a game came from, made ready to be marked.
//!
//! A file that was annotated before is first stripped of its marks and parsed again. So the new marks depend only on
//! the author's own text, and annotating twice gives the same bytes as annotating once.

use std::ops::Range;
use std::sync::Arc;

use crate::base::error::{Error, Result};
use crate::read::dot::Attributes;
use crate::read::game::{Conventions, DrawnGame, Game};
use crate::read::input::Input;
use crate::read::{Format, ReadOptions, Source};
use crate::theory::graph::Position;
use crate::write::dot::splice::{copy, line_break_of};

/// One graph of a DOT file, with any earlier marks removed.
pub(crate) struct Drawn {
    /// The text that `game` was read from. It is the whole file, unless marks had to be removed.
    pub(crate) input: Input,
    pub(crate) game: Arc<DrawnGame>,
    /// Where the graph is in the file.
    pub(crate) place: Range<usize>,
    pub(crate) line_break: &'static str,
    /// The node of each position.
    nodes: Vec<u32>,
}

impl Drawn {
    /// `None` if the game is not a drawing.
    pub(super) fn of(game: &Game) -> Result<Option<Arc<Self>>> {
        let origin = if game.is_drawing() { game.dot_origin() } else { None };
        let Some((file, origin)) = origin else { return Ok(None) };
        let read = |input, start| DrawnGame::read_look(input, start, origin.conventions).map(Arc::new);
        let mut drawn = origin.kept.clone().map_or_else(|| read(file, origin.start), Ok)?;
        let mut input = file.clone();
        let place = drawn.drawing.text.clone();
        if !drawn.drawing.marks.is_empty() {
            let mut unmarked = Vec::new();
            copy(file, place.clone(), &drawn.drawing.marks, &mut unmarked)?;
            input = file.with_text(unmarked);
            drawn = read(&input, 0)?;
        }
        let nodes: Vec<u32> = drawn.nodes().map(|(node, _)| node).collect();
        if nodes.len() != game.graph().position_count() {
            return Err(Error::input("the marks in this file name nodes that it no longer has")
                .with_help("strip them first")
                .in_file(file.name()));
        }
        Ok(Some(Arc::new(Self { input, game: drawn, place, line_break: line_break_of(file)?, nodes })))
    }

    /// A drawing that we wrote ourselves, in which each node is the position of the same number.
    pub(super) fn of_text(dot: Vec<u8>) -> Result<Self> {
        let input = dot_input("diagram", dot)?;
        let game = DrawnGame::read_look(&input, 0, Conventions { direction: None, literal: true, is_board: false })?;
        let place = game.drawing.text.clone();
        let nodes = game.nodes().map(|(node, _)| node).collect();
        Ok(Self { input, game: Arc::new(game), place, line_break: "\n", nodes })
    }

    /// The node that `position` is drawn as.
    #[inline]
    pub(crate) fn node_of(&self, position: Position) -> u32 {
        self.nodes[position.index()]
    }

    /// The attributes of that node.
    #[inline]
    pub(crate) fn attributes_of(&self, position: Position) -> Attributes<'_> {
        self.game.drawing.node_attributes(self.node_of(position))
    }
}

/// DOT that we or Graphviz wrote, ready to be parsed. An error calls it by `name`.
pub(crate) fn dot_input(name: &str, dot: Vec<u8>) -> Result<Input> {
    let options = ReadOptions { format: Some(Format::Dot), ..ReadOptions::default() };
    Ok(Source::from_bytes(name, dot, &options)?.input().clone())
}
