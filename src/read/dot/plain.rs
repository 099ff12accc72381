//! The fast path for the statements that large files are made of: one edge between two plain names.
//!
//! It finds the end of a name 16 bytes at a time, looks names up in batches, and stops at the first statement of any other
//! form, which the general grammar then reads. The edge may have a [plain list](super::plain_list) of attributes.

use std::ops::Range;

use super::options::{Detail, Owner};
use super::plain_list::{PlainLists, after_blanks, name};
use super::tape::{Recording, RunEnd};
use crate::base::store::{Mention, PieceNames, SOURCE};
use crate::read::input::{Stretch, Window};

/// The number of names that are looked up together.
const BATCH: usize = 512;

/// The state of the fast path, for one piece.
pub(super) struct PlainEdges {
    detail: Detail,
    /// Scratch space for an attribute list.
    packed: Vec<u8>,
    /// Scratch space for a batch of names. A tail that repeats the one before is left out.
    mentions: Vec<Mention>,
}

/// What follows the head of an edge, up to the next statement.
#[derive(Clone, Copy)]
struct Trailer<'a> {
    text: Stretch<'a>,
    /// The number of the attribute list.
    list: u32,
    /// How many of the bytes belong to the statement, without its semicolon.
    own_len: usize,
    /// The same, with its semicolon.
    closed_len: usize,
}

impl PlainEdges {
    pub(super) fn new(detail: Detail) -> Self {
        Self { detail, packed: Vec::new(), mentions: Vec::new() }
    }

    /// Reads the statements that start in `range` until one is not plain, or not whole in the window.
    /// Returns the end of the last, if any.
    #[inline(never)]
    pub(super) fn read(
        &mut self,
        window: &Window<'_>,
        range: Range<usize>,
        lists: &mut PlainLists,
        out: &mut Recording<'_>,
    ) -> Option<usize> {
        let text = window.bytes();
        let stop = range.end - window.start();
        let mut at = range.start - window.start();
        let mut count = 0;
        let mut edges = out.tape.plain.edges.len;
        // The lead is all that stands before the head: the tail and the arrow.
        let mut lead = Stretch::NONE;
        let mut trailer = Trailer { text: Stretch::NONE, list: 0, own_len: 0, closed_len: 0 };
        self.mentions.resize(BATCH, Mention::default());
        let mentions = &mut self.mentions[..BATCH];
        while at < stop {
            if count + 2 > BATCH {
                look_up(text, &mentions[..std::mem::take(&mut count)], out);
            }
            let mut head_index = count;
            if !lead.stands_at(text, at) {
                let Some((tail, new_lead)) = tail_and_lead(text, at) else { break };
                mentions[count] = Mention { tag: SOURCE, ..tail };
                lead = new_lead;
                head_index += 1;
            }
            let Some((head, end)) = name(text, at + lead.len()) else { break };
            if !(trailer.text.stands_at(text, end) && starts_statement(text, end + trailer.text.len())) {
                let Some(new_trailer) = Trailer::read(text, end, lists, &mut self.packed, &mut out.lists) else {
                    break;
                };
                trailer = new_trailer;
            }
            mentions[head_index] = head;
            if trailer.list != 0 {
                out.tape.plain.lists.set(edges, trailer.list);
            }
            if self.detail >= Detail::Look {
                out.tape.plain.ends.push(window.start() + end + trailer.own_len);
            }
            at = end + trailer.text.len();
            count = head_index + 1;
            edges += 1;
        }
        if edges == out.tape.plain.edges.len {
            return None;
        }
        look_up(text, &mentions[..count], out);
        out.tape.plain.edges.len = edges;
        out.tape.plain.runs.push(RunEnd {
            tape_words: out.tape.words.len(),
            edge_words: out.tape.plain.edges.words.len(),
            edges,
        });
        Some(window.start() + at - trailer.text.len() + trailer.closed_len)
    }
}

impl<'a> Trailer<'a> {
    /// What follows a head that ends at `start`, if the statement is plain and cannot go on.
    #[inline(never)]
    fn read(
        text: &'a [u8],
        start: usize,
        lists: &mut PlainLists,
        packed: &mut Vec<u8>,
        numbers: &mut PieceNames<'_>,
    ) -> Option<Self> {
        let bracket = after_blanks(text, start);
        packed.clear();
        let end =
            if text.get(bracket) == Some(&b'[') { lists.read(text, bracket, Owner::Edge, packed)? } else { start };
        let (closed, next) = match after_blanks(text, end) {
            next if text.get(next) == Some(&b';') => (next + 1, after_blanks(text, next + 1)),
            next if next > end && starts_statement(text, next) => (end, next),
            _ => return None,
        };
        let list = if packed.is_empty() { 0 } else { numbers.intern(packed) };
        Some(Self { text: Stretch::new(text, start..next)?, list, own_len: end - start, closed_len: closed - start })
    }
}

/// The tail of the edge at `start`, and all that stands before its head.
#[inline(always)]
fn tail_and_lead(text: &[u8], start: usize) -> Option<(Mention, Stretch<'_>)> {
    let (tail, end) = name(text, start)?;
    let arrow = after_space(text, end);
    text.get(arrow..arrow + 2).filter(|&sign| sign == b"->")?;
    Some((tail, Stretch::new(text, start..after_space(text, arrow + 2))?))
}

/// Whether what stands at `at` starts in a way that cannot continue the statement before it.
#[inline(always)]
fn starts_statement(text: &[u8], at: usize) -> bool {
    text.get(at).is_some_and(|&byte| byte.is_ascii_alphabetic() || matches!(byte, b'0'..=b'9' | b'"' | b'}'))
}

/// Looks up a batch of names, and adds them to the tape's plain edges.
fn look_up(text: &[u8], mentions: &[Mention], out: &mut Recording<'_>) {
    out.names.flush(&mut out.tape.words);
    out.names.intern_all(text, mentions, &mut out.tape.plain.edges.words);
}

#[inline(always)]
fn after_space(text: &[u8], at: usize) -> usize {
    at + usize::from(text.get(at) == Some(&b' '))
}
