//! The back end that writes a scene as DOT, for Graphviz to lay out or for the user to keep.

mod footer;
mod house_style;
mod marks;
mod panels;
mod whole;

use std::io::Write;

pub(super) use marks::ANSWER_SIGN;

use super::scene::{Content, Scene};
use crate::error::{Note, Result};

/// Writes one graph. The author's text is kept if the scene is the whole of a drawing.
pub(super) fn write(scene: &Scene<'_>, out: &mut dyn Write, notes: &mut Vec<Note>) -> Result<()> {
    match &scene.content {
        Content::Whole(game) => match game.drawn {
            Some(drawn) => whole::write_spliced(scene, game, drawn, out, notes)?,
            None => whole::write_generated(scene, game, out)?,
        },
        Content::Part(panel) => out.write_all(&panels::part(scene, panel))?,
        Content::Sum(components) => out.write_all(&panels::sum(scene, components))?,
    }
    Ok(())
}
