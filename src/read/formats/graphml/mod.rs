//! GraphML, as networkx, Gephi, igraph, yEd and yFiles write it.
//!
//! The XML is streamed. Once the first graph has opened, its nodes and edges are read in pieces on all threads. A piece
//! ends before anything that matters beyond one node or edge, and the rest of the text is then read in order.

mod arrowheads;
mod document;
mod graphics;
mod keys;

use std::ops::Range;

use document::Document;

use super::listing::{Context, Listing, ListingPiece, PatternCache};
use super::xml::{self, Step, Steps};
use crate::base::error::{Setting, remedy};
use crate::read::input::Fault;

pub(super) fn parse(context: Context<'_>) -> Result<Vec<Listing>, Fault> {
    let mut document = Document::new(context);
    let mut steps = Steps::from(context.input, 0)?;
    while !document.is_between_items() && steps.advance(|step| document.take(step))? {}
    if document.is_between_items()
        && let Some(mut graph) = document.graphs.pop()
    {
        let mut offset = steps.offset();
        let blank = document.branch();
        let read = |range| items(context, blank.branch(), range);
        context.in_pieces(offset, &mut graph, likely_item, read, |graph, piece| {
            if let Some((branch, end)) = piece.found {
                document.absorb(branch, graph.absorb(piece.listing));
                offset = end;
            }
        })?;
        document.graphs.push(graph);
        steps.skip_to(context.input, offset)?;
    }
    while steps.advance(|step| document.take(step))? {
        document.note_offset(steps.offset());
    }
    if document.graphs.is_empty() {
        let remedy = remedy!["export the graph as GraphML, or name another format with ", Setting::Format];
        return Err(Fault::new(0..0, "this XML file has no <graph> element", remedy));
    }
    Ok(document.graphs)
}

/// Where the first tag of a node or an edge is in `text`.
fn likely_item(text: &[u8]) -> Option<usize> {
    memchr::memchr_iter(b'<', text).find(|&at| [b"<node ", b"<edge "].iter().any(|tag| text[at..].starts_with(*tag)))
}

/// Reads the blanks, and the items of the known pattern, that start in `range`, whose text is `text`. Returns their length.
fn plain_items(text: &[u8], range: Range<usize>, patterns: &PatternCache, listing: &mut Listing) -> usize {
    let mut rest = text.trim_ascii_start();
    loop {
        let done = text.len() - rest.len();
        if range.start + done >= range.end {
            return done;
        }
        let Some(found) = patterns.read(rest) else { return done };
        listing.add_plain(found, range.start + done);
        rest = rest[found.len..].trim_ascii_start();
    }
}

/// Reads the nodes and edges that start in `range`, and finds where they end.
///
/// It finds nothing if it meets a fault, or a key, which would change the meaning of all that follows.
fn items<'a>(
    context: Context<'a>,
    mut branch: Document<'a>,
    range: Range<usize>,
) -> ListingPiece<Option<(Document<'a>, usize)>> {
    let mut is_graph_over = false;
    let mut read = || {
        let mut steps = Steps::from(context.input, range.start).ok()?;
        let mut patterns = PatternCache::default();
        loop {
            if branch.is_between_items() {
                steps.bypass(|text, offset| plain_items(text, offset..range.end, &patterns, &mut branch.graphs[0]));
                if steps.offset() >= range.end {
                    return Some(steps.offset());
                }
            }
            let offset = steps.offset();
            let has_more = steps.advance(|step| match step {
                Step::Close if branch.is_between_items() => {
                    is_graph_over = true;
                    Ok(())
                }
                Step::Open(tag) if tag.name() == "key" => Err(xml::fault(offset, "")),
                Step::Open(tag) if branch.is_between_items() => {
                    patterns.learn(|| branch.pattern(&tag));
                    branch.take(Step::Open(tag))
                }
                step => branch.take(step),
            });
            if !has_more.ok()? || is_graph_over {
                return Some(offset);
            }
        }
    };
    let end = read();
    let listing = branch.graphs.pop().unwrap_or_else(|| Listing::new(context));
    ListingPiece {
        listing,
        first: range.start,
        next: if is_graph_over { None } else { end },
        found: end.map(|end| (branch, end)),
    }
}
