//! The fast path for the statements that large files are made of: one edge between two plain names.
//!
//! It finds the end of a name 16 bytes at a time, looks names up in batches, and stops at the first statement of any other
//! form, which the general grammar then reads. It keeps no attribute by itself. It passes over a list of which nothing
//! is wanted, and takes any other only if the grammar has already read the very same bytes.

use std::ops::Range;

use foldhash::HashMap;

use super::lexer::is_keyword;
use super::options::{Detail, Owner, ParseOptions};
use super::tape::{RunEnd, Tape};
use crate::base::store::{Mention, SOURCE};
use crate::read::input::runs::{equal_to, in_word, run_end, within};
use crate::read::input::{Stretch, Window};

/// The number of names that are looked up together.
const BATCH: usize = 512;
const MOST_KNOWN_LISTS: usize = 4096;

/// The number of each attribute list that the grammar has read, by its text.
type KnownLists = HashMap<Box<[u8]>, u32>;

/// The state of the fast path, for one piece.
pub(super) struct PlainEdges {
    options: ParseOptions,
    known_lists: KnownLists,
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
    pub(super) fn new(options: ParseOptions) -> Self {
        Self { options, known_lists: HashMap::default(), mentions: Vec::new() }
    }

    /// Remembers that the grammar read the text at `span` as the attribute list with the number `list`.
    ///
    /// A list is not remembered if it may hold a comment or follow one, since that could be the tag of a mark. Nor is
    /// one with text outside ASCII, in which the grammar looks for slips.
    pub(super) fn learn(&mut self, window: &Window<'_>, span: Range<usize>, list: u32) {
        let text = window.bytes();
        let span = span.start - window.start()..span.end - window.start();
        let may_be_marked = |list: &[u8]| list.contains(&b'*') || !list.is_ascii();
        if self.known_lists.len() < MOST_KNOWN_LISTS
            && span.len() < 200
            && !may_be_marked(&text[span.clone()])
            && text[span.start - 1] != b'/'
        {
            self.known_lists.entry(text[span].into()).or_insert(list);
        }
    }

    /// Reads the statements that start in `range` until one is not plain, or not whole in the window.
    /// Returns the end of the last, if any.
    #[inline(never)]
    pub(super) fn read(&mut self, window: &Window<'_>, range: Range<usize>, tape: &mut Tape) -> Option<usize> {
        let text = window.bytes();
        let stop = range.end - window.start();
        let mut at = range.start - window.start();
        let mut count = 0;
        let mut edges = tape.plain.edges.len;
        // The lead is all that stands before the head: the tail and the arrow.
        let mut lead = Stretch::NONE;
        let mut trailer = Trailer { text: Stretch::NONE, list: 0, own_len: 0, closed_len: 0 };
        self.mentions.resize(BATCH, Mention::default());
        let known_lists = &self.known_lists;
        let mentions = &mut self.mentions[..BATCH];
        while at < stop {
            if count + 2 > BATCH {
                look_up(text, &mentions[..std::mem::take(&mut count)], tape);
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
                let Some(new_trailer) = Trailer::read(text, end, known_lists, &self.options) else { break };
                trailer = new_trailer;
            }
            mentions[head_index] = head;
            if trailer.list != 0 {
                tape.plain.lists.set(edges, trailer.list);
            }
            if self.options.detail >= Detail::Look {
                tape.plain.ends.push(window.start() + end + trailer.own_len);
            }
            at = end + trailer.text.len();
            count = head_index + 1;
            edges += 1;
        }
        if edges == tape.plain.edges.len {
            return None;
        }
        look_up(text, &mentions[..count], tape);
        tape.plain.edges.len = edges;
        tape.plain.runs.push(RunEnd { tape_words: tape.words.len(), edge_words: tape.plain.edges.words.len(), edges });
        Some(window.start() + at - trailer.text.len() + trailer.closed_len)
    }
}

impl<'a> Trailer<'a> {
    /// What follows a head that ends at `start`, if the statement is plain and cannot go on.
    #[inline(never)]
    fn read(text: &'a [u8], start: usize, known_lists: &KnownLists, options: &ParseOptions) -> Option<Self> {
        let bracket = after_space(text, start);
        let (list, end) = if text.get(bracket) != Some(&b'[') {
            (0, start)
        } else if let Some(end) = unwanted_list(text, bracket, options) {
            (0, end)
        } else {
            let end = bracket + memchr::memchr(b']', &text[bracket..])? + 1;
            (*known_lists.get(&text[bracket..end])?, end)
        };
        let (closed, next) = match after_blanks(text, end) {
            next if text.get(next) == Some(&b';') => (next + 1, after_blanks(text, next + 1)),
            next if next > end && starts_statement(text, next) => (end, next),
            _ => return None,
        };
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

/// Where the list at `bracket` ends, if all its keys and values are plain names, and none is to be kept.
#[inline]
fn unwanted_list(text: &[u8], bracket: usize, options: &ParseOptions) -> Option<usize> {
    let mut at = bracket + 1;
    loop {
        let (key, end) = name(text, at)?;
        let is_kept = options.is_kept(&text[key.start..][..key.len as usize], Owner::Edge);
        text.get(end).filter(|&&sign| sign == b'=' && !is_kept)?;
        let (_, end) = name(text, end + 1)?;
        match text.get(end)? {
            b']' => return Some(end + 1),
            b',' | b' ' => at = after_space(text, end + 1),
            _ => return None,
        }
    }
}

/// Looks up a batch of names, and adds them to the tape's plain edges.
fn look_up(text: &[u8], mentions: &[Mention], tape: &mut Tape) {
    tape.names.flush(&mut tape.words);
    tape.names.intern_all(text, mentions, &mut tape.plain.edges.words);
}

#[inline(always)]
fn after_space(text: &[u8], at: usize) -> usize {
    at + usize::from(text.get(at) == Some(&b' '))
}

#[inline(always)]
fn after_blanks(text: &[u8], mut at: usize) -> usize {
    while matches!(text.get(at), Some(b' ' | b'\t' | b'\r' | b'\n')) {
        at += 1;
    }
    at
}

/// An ASCII word that is no keyword, a whole number, or a string with no escapes; and where it ends.
#[inline(always)]
fn name(text: &[u8], start: usize) -> Option<(Mention, usize)> {
    let mention = |start: usize, end: usize| Mention { start, len: (end - start) as u32, tag: 0 };
    match *text.get(start)? {
        b'"' => {
            let end = run_end(text, start + 1, |bytes| {
                !(equal_to(bytes, b'"') | equal_to(bytes, b'\\') | equal_to(bytes, b'\n'))
            })?;
            (text[end] == b'"').then(|| (mention(start + 1, end), end + 1))
        }
        b'0'..=b'9' => {
            let end = run_end(text, start, |bytes| within(bytes, b'0', b'9'))?;
            Some((mention(start, end), end))
        }
        _ => {
            let end = run_end(text, start, in_word)?;
            (end > start && !is_keyword(&text[start..end])).then(|| (mention(start, end), end))
        }
    }
}
