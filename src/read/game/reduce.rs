//! Reduces a game, and tells the user which positions were merged.

use super::Game;
use crate::base::error::{Note, Result};
use crate::base::text::{counted, listed, printable};
use crate::theory::graph::{GameGraph, Position, Reduction};

/// The most groups of merged positions that the note lists, and the most positions of each.
const CLASSES_SHOWN: usize = 200;
const POSITIONS_SHOWN: usize = 30;

impl Game {
    /// The game with its equivalent positions [merged](crate::GameGraph::reduce), and a note that says which.
    ///
    /// The result is a new graph, and so no longer a drawing.
    pub fn reduced(&self) -> Result<(Self, Note)> {
        let reduction = self.graph().reduce()?;
        Ok((reduction.graph().clone().into(), reduction.note(self.graph())))
    }
}

impl Reduction {
    /// A note that says which positions of the `original` game were merged.
    ///
    /// # Panics
    ///
    /// It may, if this is the reduction of another game.
    pub fn note(&self, original: &GameGraph) -> Note {
        let reduced = self.graph();
        let before = counted(original.position_count(), "position");
        let mut note = Note::new(format!("{} of {before} remain", reduced.position_count()));
        let mut classes = reduced.positions().map(|position| self.merged(position)).filter(|class| class.len() > 1);
        let name = |&position: &Position| printable(&original.shown(position)).into_owned();
        let describe = |class: &[Position]| {
            format!("merged into {}: {}", name(&class[0]), listed(class[1..].iter().map(name), POSITIONS_SHOWN))
        };
        note.message.details = classes.by_ref().take(CLASSES_SHOWN).map(describe).collect();
        if let rest @ 1.. = classes.count() {
            note.message.details.push(format!("and {rest} more"));
        }
        note
    }
}
