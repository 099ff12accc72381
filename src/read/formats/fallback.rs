//! A second look at a file that was read as a list of moves only because no other format claimed it.

use super::degrees;
use super::graph6::{Likeness, likeness};
use super::mermaid::is_markdown;
use super::reader::{FORMAT_SETTINGS, ParsedGraph};
use crate::base::error::{Result, Setting, remedy};
use crate::read::doubt::{Doubt, Readings};
use crate::read::input::filled_lines;
use crate::read::settle::settle;
use crate::read::source::Source;

/// Contests give files of at most about this size.
const LARGEST_CONTEST_FILE: usize = 32 << 20;

/// Takes the result of reading `source` as a list of moves, and says so where the file is likelier to be something else.
pub(super) fn review(source: &Source, mut read: Result<ParsedGraph>) -> Result<ParsedGraph> {
    let options = source.options();
    let refuse = |doubt: Doubt| settle([doubt.settled_by(FORMAT_SETTINGS).undecided()], Some(source.input()), options);
    let notes_on = |found: &ParsedGraph| settle(found.remarks.clone(), None, options);
    let is_sure = |found| notes_on(found).is_ok_and(|notes| !notes.iter().any(|note| note.is_warning));
    if is_markdown(source.name().as_ref()) && !read.as_ref().is_ok_and(|found| is_no_prose(found) && is_sure(found)) {
        let edges = Setting::Format.to("edges");
        let remedy = remedy!["put a flowchart in a ```mermaid block, or pass ", edges, " for rows of moves"];
        refuse(Doubt::of_game("this Markdown file holds no flowchart or state diagram", remedy))?;
    }
    let other_reading = match contest_format(source)? {
        Some(format) => Some((format, "count the positions, as in the input of a contest")),
        None => (likeness(source)? == Likeness::Partial).then_some(("graph6", "start a file of graphs in graph6")),
    };
    if let Some((format, reading)) = other_reading {
        let text = format!("this line could {reading}, or be a row like the others");
        let doubt = Doubt::at(0, text, Readings::formats([format, "edges"])).settled_by(FORMAT_SETTINGS);
        match &mut read {
            Ok(found) if notes_on(found).is_ok() => found.remarks.insert(0, doubt.into()),
            _ => _ = refuse(doubt)?,
        }
    }
    read
}

/// Whether the rows hold more than lines of prose would.
fn is_no_prose(found: &ParsedGraph) -> bool {
    let shares_a_position = found.graph.position_count() < 2 * found.graph.move_count();
    shares_a_position || found.text.slice(0..3).is_ok_and(|start| *start == *b"```")
}

/// The name of the format of contests that the text fits. The counted format without tokens is found among the rows.
fn contest_format(source: &Source) -> Result<Option<&'static str>> {
    let input = source.input();
    let options = source.options();
    let head = input.slice(0..4096)?;
    let numbers = |line: &[u8]| crate::base::text::numbers(&String::from_utf8_lossy(line), &[' ', '\t']);
    let mut lines = filled_lines(&head).map(|(_, line)| numbers(line));
    let Some(first) = lines.next().flatten() else { return Ok(None) };
    let Some(second) = lines.next().flatten() else { return Ok(None) };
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
