//! The one place that decides what becomes of a doubt, whether the game is from a file or from memory.

use super::doubt::{Doubt, Remark};
use super::game::{Question, read_play};
use super::input::Input;
use super::options::ReadOptions;
use crate::base::error::{Error, ErrorKind, Note, Result};
use crate::theory::graph::{GameGraph, Position};

/// What the user is told of `remarks`, whose places are in `input`.
///
/// A doubt that the options settle comes to nothing. Any other is an error if it is undecided, and else a warning.
pub(super) fn settle(
    remarks: impl IntoIterator<Item = impl Into<Remark>>,
    input: Option<&Input>,
    options: &ReadOptions,
) -> Result<Vec<Note>> {
    let mut notes = Vec::new();
    for remark in remarks {
        match remark.into() {
            Remark::Note(note) => notes.push(note),
            Remark::Doubt(doubt) if doubt.settings().any(|setting| options.is_set(setting)) => {}
            Remark::Doubt(doubt) if doubt.is_undecided => {
                return Err(Error::with_message(ErrorKind::Input, doubt.message(input)));
            }
            Remark::Doubt(doubt) => notes.push(Note { is_warning: true, message: doubt.message(input) }),
        }
    }
    Ok(notes)
}

/// Finds the offset at which a position is given an attribute.
type Place<'a> = &'a dyn Fn(Position, &str) -> Option<usize>;

/// `graph` as it is played, and what the user is told of that. `text` is the one that it was read from, if any.
pub(super) fn settle_play(
    graph: &GameGraph,
    text: Option<(&Input, Place<'_>)>,
    options: &ReadOptions,
) -> Result<(GameGraph, Vec<Note>)> {
    let question: Question = match read_play(graph, &options.play, options.fallback_start.as_deref()) {
        Ok(played) => return Ok((played.graph, played.notes)),
        Err(question) => question,
    };
    let (input, place) = text.unzip();
    let offset = place.zip(question.cause.as_ref()).and_then(|(place, (position, key))| place(*position, key));
    if !question.is_doubt() {
        let location = input.zip(offset).and_then(|(input, offset)| input.locate(offset..offset + 1).ok());
        return Err(location.into_iter().fold(question.error, Error::at));
    }
    let doubt = Doubt::of_message(question.error.message().clone(), offset).undecided();
    Ok((graph.clone(), settle([doubt], input, options)?))
}
