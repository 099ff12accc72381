//! Trivial Graph Format: `id label` lines, a line `#`, then `from to label` lines.

use std::ops::{ControlFlow, Range};

use foldhash::HashSet;

use super::listing::{Context, Edge, Listing, ListingPiece, Undeclared};
use crate::base::error::{Result, Setting, remedy};
use crate::read::doubt::{Doubt, Readings};
use crate::read::format::Format;
use crate::read::input::{Fault, Input, filled_lines, next_line};

/// The first word of a line, and the rest.
fn first_word(line: &[u8]) -> (&[u8], &[u8]) {
    let (word, rest) = line.split_at(line.iter().position(u8::is_ascii_whitespace).unwrap_or(line.len()));
    (word, rest.trim_ascii_start())
}

/// Whether the text declares each node once, and then has edges between those nodes only.
pub(super) fn is_likely(input: &Input) -> Result<bool> {
    // A large edge list is ruled out by its head, without being loaded.
    let head = input.slice(0..1 << 20)?;
    let whole_lines = &head[..memchr::memrchr2(b'\n', b'\r', &head).unwrap_or(0)];
    if !head.contains(&b'#') || declared_ids(filled_lines(whole_lines).map(|(_, line)| line)).is_none() {
        return Ok(false);
    }
    let text = input.all()?;
    let mut lines = filled_lines(&text).map(|(_, line)| line);
    let Some(ids) = declared_ids(&mut lines) else { return Ok(false) };
    let mut edges = lines.map(first_word).peekable();
    Ok(edges.peek().is_some() && edges.all(|(tail, rest)| ids.contains(tail) && ids.contains(first_word(rest).0)))
}

/// The first words of the lines up to the divider; `None` if one repeats, or is a comment.
fn declared_ids<'a>(lines: impl Iterator<Item = &'a [u8]>) -> Option<HashSet<&'a [u8]>> {
    let mut ids = HashSet::default();
    let mut declarations = lines.take_while(|line| *line != b"#");
    declarations.all(|line| !line.starts_with(b"#") && ids.insert(first_word(line).0)).then_some(ids)
}

/// Passes the filled lines that start in `range` to `take`, until it breaks off. Returns where the next line starts.
fn for_lines(
    input: &Input,
    range: Range<usize>,
    mut take: impl FnMut(usize, &str) -> Result<ControlFlow<()>, Fault>,
) -> Result<usize, Fault> {
    input.scan_blocks(range.start, |block| {
        let mut at = 0;
        while block.start + at < range.end {
            let next = next_line(block.text.as_bytes(), at);
            if next == block.text.len() && !block.is_last {
                return Ok(ControlFlow::Continue(block.start + at));
            }
            let offset = block.start + at;
            let line = block.text[at..next].trim_ascii();
            at = next;
            if !line.is_empty() && take(offset, line)?.is_break() {
                break;
            }
        }
        Ok(ControlFlow::Break(block.start + at))
    })
}

/// Like [`first_word`], for a string.
fn split_word(line: &str) -> (&str, &str) {
    let (word, rest) = first_word(line.as_bytes());
    (&line[..word.len()], &line[line.len() - rest.len()..])
}

/// Reads the edges that start in `range`.
fn edges(context: Context<'_>, range: Range<usize>) -> ListingPiece<Result<usize, Fault>> {
    let mut listing = Listing::new(context);
    let first = range.start;
    let next = for_lines(context.input, range, |offset, line| {
        let (tail, rest) = split_word(line);
        let (head, label) = split_word(rest);
        if head.is_empty() {
            let remedy = "write `from to`, and then any label";
            return Err(Fault::new(offset..offset + line.len(), "an edge needs two nodes", remedy));
        }
        listing.add_edge_between(tail.as_bytes(), head.as_bytes(), Edge { label, ..Edge::at(offset) });
        Ok(ControlFlow::Continue(()))
    });
    ListingPiece { listing, first, next: next.clone().ok(), found: next }
}

pub(super) fn parse(context: Context<'_>) -> Result<Vec<Listing>, Fault> {
    let mut listing = Listing::new(context);
    listing.prefers_labels = true;
    listing.undeclared = Undeclared::Refused;
    let mut divider = None;
    let mut has_spaced_label = false;
    let is_guessed = context.options.format.is_none() && Format::from_path(context.input.name()) != Some(Format::Tgf);
    let mut labels = HashSet::default();
    let mut has_worded_id = false;
    let first_edge = for_lines(context.input, 0..context.input.len(), |offset, line| {
        if line == "#" {
            divider = Some(offset);
            return Ok(ControlFlow::Break(()));
        }
        let (id, label) = split_word(line);
        let node = listing.declare(id, offset);
        listing.set_label(node, label);
        has_spaced_label |= label.contains(' ');
        has_worded_id |= id.parse::<u64>().is_err();
        if is_guessed && !label.is_empty() {
            labels.insert(label.to_owned());
        }
        Ok(ControlFlow::Continue(()))
    })?;
    let Some(divider) = divider else {
        let remedy = remedy!["add it, or pass ", Setting::Format.to("edges")];
        return Err(Fault::new(0..0, "there is no line `#` between the nodes and the edges", remedy));
    };
    let mut outcome = Ok(first_edge);
    let absorb = |listing: &mut Listing, piece: ListingPiece<_>| {
        outcome = piece.found;
        _ = listing.absorb(piece.listing);
    };
    context.in_pieces(
        first_edge,
        &mut listing,
        |text| Some(next_line(text, 0)),
        |range| edges(context, range),
        absorb,
    )?;
    outcome?;
    // As moves, numbered nodes with labels that are no nodes would each lead to an end of their own.
    let could_be_moves = labels.iter().any(|label| has_worded_id || listing.declared(label).is_some());
    if could_be_moves && !has_spaced_label {
        let text = "this line could be TGF's divider between nodes and edges, or a comment among moves";
        listing.report(Doubt::at(divider, text, Readings::formats(["tgf", "edges"])));
    }
    Ok(vec![listing])
}
