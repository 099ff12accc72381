//! The rows of a table of claims, however it is laid out: with separators, in Markdown, or as lines such as `g(3) = 0`.

use crate::base::error::Result;
use crate::read::Source;
use crate::read::formats::mermaid::is_markdown;
use crate::read::formats::rows::{Cells, read_cells};
use crate::read::input::Input;
use crate::read::notation::text::claim_in_label;

/// A larger file is no table that a person has filled in.
pub(super) const MOST_BYTES: usize = 1 << 20;

/// The rows of `source`, and the text that their offsets are in. `is_name` tells the names of positions.
pub(super) fn read(source: &Source, is_name: impl Fn(&str) -> bool) -> Result<(Input, Vec<Cells>)> {
    let input = source.input();
    if input.len() <= MOST_BYTES
        && let Ok(text) = str::from_utf8(&input.slice(0..input.len())?)
    {
        let rows = in_markdown(text);
        if !rows.is_empty() || is_markdown(source.name().as_ref()) {
            return Ok((input.clone(), rows));
        } else if let Some(rows) = in_equations(text) {
            return Ok((input.clone(), rows));
        }
    }
    read_cells(input, is_name)
}

/// Each line that is not blank, with its offset.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let with_offset = |offset: &mut usize, line: &'_ str| Some(std::mem::replace(offset, *offset + line.len()));
    let offsets = text.split_inclusive('\n').scan(0, with_offset);
    offsets.zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty())
}

/// The rows of the first table that has a bar at each side and a rule under its header.
fn in_markdown(text: &str) -> Vec<Cells> {
    let lines: Vec<_> = lines(text).collect();
    let is_rule = |line: &str| line.starts_with('|') && line.contains('-') && line.chars().all(|c| "|-: ".contains(c));
    let Some(header) = lines.iter().skip(1).position(|(_, line)| is_rule(line)) else { return Vec::new() };
    let rows = lines[header..].iter().take_while(|(_, line)| line.starts_with('|')).filter(|(_, line)| !is_rule(line));
    let cells = |line: &str| {
        let inside = line[1..].strip_suffix('|').unwrap_or(&line[1..]);
        inside.split('|').map(|cell| cell.replace("**", "").trim_matches([' ', '`', '$']).to_owned()).collect()
    };
    rows.map(|&(offset, line)| (offset, cells(line))).collect()
}

/// A name and its claims for each line, if all lines are like `g(3) = 0` or `3: 0`.
fn in_equations(text: &str) -> Option<Vec<Cells>> {
    let row = |(offset, line): (usize, &str)| {
        let parts =
            claim_in_label(line, "").filter(|parts| !parts.name.is_empty() && line.contains(['=', ':', '：']))?;
        let cells = [Some(parts.name), parts.value, parts.outcome];
        (!line.contains(['>', '→'])).then(|| (offset, cells.into_iter().flatten().collect()))
    };
    lines(text).filter(|(_, line)| !line.starts_with('#')).map(row).collect()
}
