//! Trivial Graph Format: `id label` lines, a line `#`, then `from to label` lines.

use super::collect::{Edge, Listing, Node};
use super::fault::{Fault, line_end, next_line};
use crate::{Format, Note, Result, Source};

/// The lines that are not blank, trimmed, with their offsets.
fn lines(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let starts = std::iter::successors(Some(0), |&at| Some(next_line(text, at))).take_while(|&at| at < text.len());
    starts.map(|at| (at, text[at..line_end(text, at)].trim_ascii())).filter(|(_, line)| !line.is_empty())
}

fn first_word(line: &[u8]) -> (&[u8], &[u8]) {
    let (word, rest) = line.split_at(line.iter().position(u8::is_ascii_whitespace).unwrap_or(line.len()));
    (word, rest.trim_ascii_start())
}

/// Whether the text declares each node once, and then has edges between those nodes only.
pub(super) fn fits(text: &[u8]) -> bool {
    // An edge list with no repeated source would otherwise be read to its end for nothing.
    if memchr::memchr(b'#', &text[..text.len().min(1 << 20)]).is_none() {
        return false;
    }
    let (mut lines, mut ids) = (lines(text).map(|(_, line)| line), foldhash::HashSet::default());
    let declares = lines
        .by_ref()
        .take_while(|line| *line != b"#")
        .all(|line| !line.starts_with(b"#") && ids.insert(first_word(line).0));
    let mut edges = lines.map(first_word).peekable();
    declares
        && edges.peek().is_some()
        && edges.all(|(tail, rest)| ids.contains(tail) && ids.contains(first_word(rest).0))
}

pub(super) fn read(source: &Source, notes: &mut Vec<Note>) -> Result<Listing> {
    let string = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let (mut listing, mut lines) = (Listing { prefers_labels: true, ..Listing::default() }, lines(source.text()));
    let mut divider = None;
    for (offset, line) in lines.by_ref() {
        if line == b"#" {
            divider = Some(offset);
            break;
        }
        let (id, label) = first_word(line);
        listing.nodes.push(Node { id: string(id), label: Some(string(label)), offset, ..Node::default() });
    }
    let Some(divider) = divider else {
        return Err(source.error(Fault::new(
            0..0,
            "there is no line `#` between the nodes and the edges",
            "add it, or pass --from edges",
        )));
    };
    for (offset, line) in lines {
        let (tail, rest) = first_word(line);
        let (head, label) = first_word(rest);
        if head.is_empty() {
            return Err(source.error(Fault::new(
                offset..offset + line.len(),
                "an edge needs two nodes",
                "write `from to`, and then any label",
            )));
        }
        listing.edges.push(Edge {
            tail: string(tail),
            head: string(head),
            label: string(label),
            is_directed: true,
            offset,
        });
    }
    let is_guessed = source.options().format.is_none() && Format::from_path(source.name()) != Some(Format::Tgf);
    if is_guessed && listing.nodes.iter().all(|node| node.label.as_ref().is_none_or(|label| !label.contains(' '))) {
        let text = "this line is read as TGF's divider between nodes and edges, but it could be a comment";
        notes.push(source.warning(Fault::new(divider..divider + 1, text, "settle it with --from tgf or --from edges")));
    }
    Ok(listing)
}
