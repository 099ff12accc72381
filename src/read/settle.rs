//! The one place that decides what becomes of a doubt, whether the game is from a file or from memory.

use super::doubt::Remark;
use super::input::Input;
use super::options::ReadOptions;
use crate::base::error::{Error, ErrorKind, Note, Result};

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
