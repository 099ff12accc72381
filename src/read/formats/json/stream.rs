//! Reads a large list of edges without loading its text, and on all threads.
//!
//! The list is the whole document, or stands in an object beside a list of nodes. The items of those lists go to the same
//! methods as in any document, one at a time. All else is copied into a *skeleton* of the document, in which each list has only
//! its first item. The skeleton is then walked like any document, and that shows whether the lists meant what they were
//! taken to mean. If not, or if anything is wrong with the text, this gives up, and the document is loaded whole.

use std::ops::{ControlFlow, Range};

use serde::Deserialize;
use serde_json::value::RawValue;

use super::links::{Ends, Naming};
use super::value::{Document, Json};
use super::walker::{Walker, without_point};
use super::{MOST_WRAPPERS, keys};
use crate::read::formats::listing::{Context, Listing, ListingPiece, PatternCache, Undeclared};
use crate::read::input::{Block, Fault};

/// A shorter text is simply loaded. No item of a list, and no value in a skeleton, may be longer than this.
const LONG: usize = 1 << 20;
/// An object with more entries is not one that holds a graph's lists.
const MOST_ENTRIES: usize = 64;

/// The graph of a document that can be streamed.
pub(super) fn read(context: Context<'_>) -> Option<Listing> {
    let input = context.input;
    if (input.len() < LONG && !input.has_fixed_pieces()) || context.options.first_index.is_some() {
        return None;
    }
    let mut skeleton = Skeleton::new(context);
    let (sign, start) = skeleton.next_sign(0)?;
    let after_first = (sign == b'{').then(|| skeleton.next_sign(skeleton.value(start)?.1)).flatten();
    let listing = match sign {
        b'[' => match skeleton.next_sign(start + 1)? {
            // Under scored play, lists inside a list may be a tree.
            (b'[', _) if context.options.play.asks_for_scores() => return None,
            (_, first) => skeleton.only_edges(first, ItemList::Edges)?,
        },
        b'{' if matches!(after_first, Some((b'{', _))) => skeleton.only_edges(start, ItemList::Lines)?,
        b'{' => {
            let end = skeleton.object(start, 0)?;
            skeleton.next_sign(end).is_none().then(|| skeleton.walk())??
        }
        _ => return None,
    };
    // An end that is not declared may be an index, or another spelling of a tuple. And `2.0` may be `2`.
    let has_twins = listing.ids().filter_map(without_point).any(|whole| listing.has_id(whole));
    (!listing.is_partly_declared() && !has_twins).then_some(listing)
}

/// What a run of items is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ItemList {
    /// The list of nodes of an object.
    Nodes,
    /// The list of edges of an object.
    Links,
    /// A list that is the whole document.
    Edges,
    /// The values of JSON Lines.
    Lines,
}

/// How some items of a run end.
#[derive(Clone, Copy)]
enum ListEnd {
    /// Another starts at this offset.
    Before(usize),
    /// The run is over at this offset.
    Last(usize),
}

/// The fault that stands for giving up.
fn unusual() -> Fault {
    Fault::new(0..0, "", "")
}

/// The value that `block` has at `at`; `None` if a longer block may have one.
fn value_in<'a>(block: Block<'a>, at: usize) -> Result<Option<&'a str>, Fault> {
    match <&RawValue>::deserialize(&mut serde_json::Deserializer::from_str(&block.text[at..])) {
        Ok(value) if block.is_last || at + value.get().len() < block.text.len() => Ok(Some(value.get())),
        _ if block.is_last || block.text.len() - at > LONG => Err(unusual()),
        _ => Ok(None),
    }
}

/// The first offset of `text` from `at` on that is not blank.
fn after_blanks(text: &str, at: usize) -> usize {
    at + text.as_bytes()[at..].iter().take_while(|byte| matches!(byte, b' ' | b'\n' | b'\r' | b'\t')).count()
}

/// Passes the value `text`, which is written at `offset`, to `read`.
fn with_item<T>(text: &str, offset: usize, read: impl FnOnce(Json<'_>) -> T) -> T {
    read(Document::new(text.into(), vec![(0, offset)]).whole())
}

impl ItemList {
    /// What follows the item that ends at `at` in `block`; `None` if that takes a longer block to tell.
    fn after_item(self, block: Block<'_>, at: usize) -> Result<Option<ListEnd>, Fault> {
        let sign = after_blanks(block.text, at);
        let next = match (block.text.as_bytes().get(sign), self) {
            (None, Self::Lines) if block.is_last => return Ok(Some(ListEnd::Last(block.start + sign))),
            (None, _) | (_, Self::Lines) => sign,
            (Some(b','), _) => after_blanks(block.text, sign + 1),
            (Some(b']'), _) => return Ok(Some(ListEnd::Last(block.start + sign + 1))),
            _ => return Err(unusual()),
        };
        match next < block.text.len() {
            false if block.is_last => Err(unusual()),
            is_known => Ok(is_known.then_some(ListEnd::Before(block.start + next))),
        }
    }

    /// Reads one item by the methods that serve for any document.
    fn read_item(self, walker: &mut Walker<'_>, item: Json<'_>) -> Result<(), Fault> {
        match self {
            Self::Nodes => match walker.declare_item(0, item, Naming::ById)? {
                (_, Naming::ById) => Ok(()),
                (_, Naming::ByIndex) => Err(unusual()),
            },
            Self::Links if item.is_null() => Ok(()),
            Self::Links => walker.link(item, &Ends::ByName),
            Self::Edges | Self::Lines => walker.node_or_link(item),
        }
    }

    /// Reads the items that start in `range`, and adds them to `listing`.
    fn read(self, context: Context<'_>, listing: Listing, range: Range<usize>) -> ListingPiece<Option<ListEnd>> {
        let mut walker = Walker::new(context);
        let mut patterns = PatternCache::default();
        walker.listing = listing;
        let end = context.input.scan_blocks(range.start, |block| {
            let mut at = 0;
            loop {
                let offset = block.start + at;
                let plain = patterns.read(&block.text.as_bytes()[at..]);
                let len = if let Some(found) = plain { Some(found.len) } else { value_in(block, at)?.map(str::len) };
                let end = len.map(|len| self.after_item(block, at + len)).transpose()?.flatten();
                let Some((len, end)) = len.zip(end) else { return Ok(ControlFlow::Continue(offset)) };
                match plain {
                    Some(found) => walker.listing.add_plain(found, offset),
                    None => with_item(&block.text[at..at + len], offset, |item| {
                        // An item that has a pattern has the keys of one that has passed this check.
                        item.document.require_distinct_keys()?;
                        patterns.learn(|| {
                            if self == Self::Nodes { walker.node_pattern(item) } else { walker.edge_pattern(item) }
                        });
                        self.read_item(&mut walker, item)
                    })?,
                }
                match end {
                    ListEnd::Before(next) if next < range.end => at = next - block.start,
                    _ => return Ok(ControlFlow::Break(end)),
                }
            }
        });
        let next = if let Ok(ListEnd::Before(next)) = end { Some(next) } else { None };
        ListingPiece { listing: walker.listing, first: range.start, next, found: end.ok() }
    }
}

/// Where an item of a list is likely to start in `text`: at a bracket that follows a closing one of its kind.
fn likely_item(text: &[u8], opening: u8) -> Option<usize> {
    let closing = if opening == b'[' { b"]" } else { b"}" };
    memchr::memchr_iter(opening, text).find(|&at| {
        let before = text[..at].trim_ascii_end();
        before.strip_suffix(b",").unwrap_or(before).trim_ascii_end().ends_with(closing)
    })
}

/// A document without most of its lists, and what those hold.
struct Skeleton<'a> {
    context: Context<'a>,
    text: String,
    /// Where each token starts in `text`, and in the file.
    places: Vec<(usize, usize)>,
    /// The offsets of the list of nodes and of the list of edges.
    lists: [Option<usize>; 2],
    listing: Listing,
}

impl<'a> Skeleton<'a> {
    fn new(context: Context<'a>) -> Self {
        Self { context, text: String::new(), places: Vec::new(), lists: [None; 2], listing: Listing::new(context) }
    }

    /// The first byte from `at` on that is not blank, and its offset. If the text cannot be read, that is a zero.
    fn next_sign(&self, at: usize) -> Option<(u8, usize)> {
        let found = self.context.input.scan_blocks(at, |block| {
            let at = after_blanks(block.text, 0);
            Ok(match block.text.as_bytes().get(at) {
                None if !block.is_last => ControlFlow::Continue(block.start + at),
                sign => ControlFlow::Break(sign.map(|&sign| (sign, block.start + at))),
            })
        });
        found.unwrap_or(Some((0, at)))
    }

    /// The text of the value at `start`, and where it ends.
    fn value(&self, start: usize) -> Option<(String, usize)> {
        let found = self.context.input.scan_blocks(start, |block| {
            Ok(value_in(block, 0)?.map_or(ControlFlow::Continue(start), |value| ControlFlow::Break(value.to_owned())))
        });
        let value = found.ok()?;
        let end = start + value.len();
        Some((value, end))
    }

    /// Adds the text that is written at `offset` to the skeleton.
    fn push(&mut self, text: &str, offset: usize) {
        self.places.push((self.text.len(), offset));
        self.text.push_str(text);
    }

    /// Copies the value at `start` into the skeleton, and returns where it ends.
    fn copy(&mut self, start: usize) -> Option<usize> {
        let (value, end) = self.value(start)?;
        self.push(&value, start);
        Some(end)
    }

    /// Reads a run of items from `first` on, and returns where it ends.
    fn run(&mut self, first: usize, run: ItemList) -> Option<usize> {
        let context = self.context;
        let (opening, _) = self.next_sign(first)?;
        let read = |range| run.read(context, Listing::new(context), range);
        let mut end = None;
        let absorb = |listing: &mut Listing, piece: ListingPiece<_>| {
            end = piece.found;
            _ = listing.absorb(piece.listing);
        };
        context.in_pieces(first, &mut self.listing, |text| likely_item(text, opening), read, absorb).ok()?;
        if let ListEnd::Last(end) = end? { Some(end) } else { None }
    }

    /// Reads a document that is just a run of edges, the first of which is at `first`.
    fn only_edges(mut self, first: usize, run: ItemList) -> Option<Listing> {
        if !with_item(&self.value(first)?.0, first, |item| Walker::new(self.context).is_edge(item)) {
            return None;
        }
        let end = self.run(first, run)?;
        self.next_sign(end).is_none().then_some(self.listing)
    }

    /// Reads the object at `start`, which is inside `depth` others, and returns where it ends.
    fn object(&mut self, start: usize, depth: usize) -> Option<usize> {
        let mut sign = b'{';
        let mut at = start;
        for _ in 0..MOST_ENTRIES {
            self.push(if sign == b'{' { "{" } else { "," }, at);
            let (_, key_start) = self.next_sign(at + 1).filter(|&(quote, _)| quote == b'"')?;
            let key_end = self.copy(key_start)?;
            let key = self.text[self.text.len() - (key_end - key_start)..].trim_matches('"').to_owned();
            let (_, colon) = self.next_sign(key_end).filter(|&(sign, _)| sign == b':')?;
            self.text.push(':');
            let (opening, value) = self.next_sign(colon + 1)?;
            let inside = self.next_sign(value + 1)?;
            let list = [keys::NODES, keys::LINKS].iter().position(|keys| keys.contains(&&*key));
            let end = match (opening, inside.0, list) {
                (b'[', first, Some(list)) if first != b']' => self.list(value, inside.1, list)?,
                (b'{', b'"', _) if depth < MOST_WRAPPERS && keys::WRAPPERS.contains(&&*key) => {
                    self.object(value, depth + 1)?
                }
                _ => self.copy(value)?,
            };
            (sign, at) = self.next_sign(end).filter(|(sign, _)| b",}".contains(sign))?;
            if sign == b'}' {
                self.text.push('}');
                return Some(at + 1);
            }
        }
        None
    }

    /// Reads the list at `start`, whose first item is at `first`. `index` is its place in [`Self::lists`].
    fn list(&mut self, start: usize, first: usize, index: usize) -> Option<usize> {
        if self.lists[index].replace(start).is_some() {
            return None;
        }
        self.push("[", start);
        self.copy(first)?;
        self.text.push(']');
        self.run(first, [ItemList::Nodes, ItemList::Links][index])
    }

    /// Walks through the skeleton, and returns the graph if the lists have turned out to be its nodes and its edges.
    fn walk(mut self) -> Option<Listing> {
        self.lists[1]?;
        if self.lists[0].is_some() {
            self.listing.undeclared = Undeclared::Doubted;
        }
        let mut walker = Walker::new(self.context);
        let document = Document::new(self.text.into(), self.places);
        document.require_distinct_keys().ok()?;
        walker.streamed = Some((self.lists, self.listing));
        walker.graph(document.whole(), 0).ok()?;
        walker.streamed.is_none().then_some(walker.listing)
    }
}
