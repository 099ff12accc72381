//! The files that `dot-parser` is not given, and the words for why.

use crate::base::error::Result;
use crate::read::dot::second_parser::Excess;
use crate::read::input::Input;

pub(super) const NOT_PLAIN: &str = "dot-parser rejects the file: it reads only UTF-8 with no byte order mark";

/// The text, if the file is UTF-8 with no byte order mark.
pub(super) fn plain_text(input: &Input) -> Result<Option<String>> {
    let is_plain = input.storage().is_utf8() && input.storage().mark_len == 0;
    Ok(String::from_utf8(input.all()?.into_owned()).ok().filter(|_| is_plain))
}

pub(super) fn too_much(Excess { found, limit, what }: &Excess) -> String {
    format!("the file has {found} {what}, and dot-parser is tried with at most {limit}")
}
