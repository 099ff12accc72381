//! A second look at a file that was read as a list of moves only because no other format claimed it.

use super::degrees;
use super::mermaid::is_markdown;
use super::reader::Found;
use crate::base::error::{Error, Result, Setting, remedy};
use crate::read::input::{Fault, filled_lines};
use crate::read::source::Source;

/// Contests give files of at most about this size.
const LARGEST_CONTEST_FILE: usize = 32 << 20;

/// Takes the result of reading `source` as a list of moves, and says so where the file is likelier to be something else.
pub(super) fn review(source: &Source, mut read: Result<Vec<Found>>) -> Result<Vec<Found>> {
    if is_markdown(source.name().as_ref()) && !read.as_ref().is_ok_and(|found| found.iter().all(is_plainly_moves)) {
        let remedy = remedy![
            "put a flowchart in a ```mermaid block, or pass ",
            Setting::Format.to("edges"),
            " for rows of moves"
        ];
        return Err(Error::input("this Markdown file holds no flowchart or state diagram").with_remedy(remedy));
    }
    let Some(format) = contest_format(source)? else { return read };
    let [contest, edges] = [format, "edges"].map(|format| Setting::Format.to(format));
    let text = "this line could count the positions, as in the input of a contest";
    let fault = Fault::new(0..1, text, remedy!["settle it with ", contest, " or ", edges]);
    match &mut read {
        Ok(found) => found.iter_mut().for_each(|found| found.notes.insert(0, source.input().warning(fault.clone()))),
        Err(error) => *error = source.input().error(fault),
    }
    read
}

/// Whether the rows were read without any doubt, and hold more than a line of prose would.
fn is_plainly_moves(found: &Found) -> bool {
    let shares_a_position = found.graph.position_count() < 2 * found.graph.move_count();
    let is_fenced = found.text.slice(0..3).is_ok_and(|start| *start == *b"```");
    (shares_a_position || is_fenced) && !found.notes.iter().any(|note| note.is_warning)
}

/// The name of the format of contests that the text fits. The counted format without tokens is found among the rows.
fn contest_format(source: &Source) -> Result<Option<&'static str>> {
    let input = source.input();
    let options = source.options();
    let head = input.slice(0..4096)?;
    let numbers = |line: &[u8]| crate::base::text::numbers(&String::from_utf8_lossy(line), &[' ', '\t']);
    let mut lines = filled_lines(&head).map(|(_, line)| numbers(line));
    let (Some(Some(first)), Some(Some(second))) = (lines.next(), lines.next()) else { return Ok(None) };
    Ok(match first[..] {
        _ if input.len() > LARGEST_CONTEST_FILE || options.skip_lines > 0 || options.header.is_some() => None,
        [_] => degrees::fits(&input.all()?).then_some("degrees"),
        [_, moves, tokens] if second.len() == 2 => {
            let words = input.all()?.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).count();
            (moves.saturating_mul(2).saturating_add(tokens) == words as u64 - 3).then_some("counted")
        }
        _ => None,
    })
}
