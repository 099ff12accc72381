//! The fast path for attribute lists as programs write them: plain keys and values, with any blanks between those.
//!
//! It gives up on a list that has a comment, an HTML string, an escaped quote or a word outside ASCII. The general
//! grammar then reads that list.

use super::attributes::{Attribute, push_entry};
use super::lexer::is_keyword;
use super::options::{Owner, ParseOptions};
use crate::base::store::Mention;
use crate::read::input::runs::{equal_to, in_word, run_end, within};

/// The number of keys for which it is remembered whether they are kept.
const REMEMBERED_KEYS: usize = 64;

/// The state of the fast path, for one piece.
pub(super) struct PlainLists {
    options: ParseOptions,
    /// Short keys with their owner, each packed into a number, and whether they are kept. A file has only a few.
    keys: [(u128, bool); REMEMBERED_KEYS],
}

impl PlainLists {
    pub(super) fn new(options: ParseOptions) -> Self {
        Self { options, keys: [(0, false); REMEMBERED_KEYS] }
    }

    /// Reads the list that opens at `bracket`, and appends what is kept of it to `packed`. Returns where it ends.
    ///
    /// If the list is not plain, or not whole in `text`, `packed` stays as it was.
    #[inline]
    pub(super) fn read(&mut self, text: &[u8], bracket: usize, owner: Owner, packed: &mut Vec<u8>) -> Option<usize> {
        let len = packed.len();
        let end = self.entries(text, bracket + 1, owner, packed);
        if end.is_none() {
            packed.truncate(len);
        }
        end
    }

    fn entries(&mut self, text: &[u8], start: usize, owner: Owner, packed: &mut Vec<u8>) -> Option<usize> {
        let bytes = |mention: Mention| &text[mention.start..][..mention.len as usize];
        let mut at = after_blanks(text, start);
        while *text.get(at)? != b']' {
            let (key, key_end) = name(text, at)?;
            let sign = after_blanks(text, key_end);
            text.get(sign).filter(|&&byte| byte == b'=')?;
            let (value, end) = value(text, after_blanks(text, sign + 1))?;
            at = after_blanks(text, end);
            match *text.get(at)? {
                b',' | b';' => at = after_blanks(text, at + 1),
                b']' => {}
                // Whatever touches a value may be meant as a part of it.
                _ if at == end => return None,
                _ => {}
            }
            if self.is_kept(text, key, owner) {
                push_entry(packed, bytes(key), Attribute { value: bytes(value), is_html: false });
            }
        }
        Some(at + 1)
    }

    #[inline(always)]
    fn is_kept(&mut self, text: &[u8], key: Mention, owner: Owner) -> bool {
        let len = key.len as usize;
        let look_up = |options: &ParseOptions| options.is_kept(&text[key.start..][..len], owner);
        let (Some(&bytes), 1..15) = (text[key.start..].first_chunk(), len) else { return look_up(&self.options) };
        let packed = u128::from_le_bytes(bytes) << (128 - 8 * len) | (len as u128) << 8 | owner as u128;
        let hash = ((packed >> 64) as u64 ^ packed as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let entry = &mut self.keys[(hash >> (64 - REMEMBERED_KEYS.ilog2())) as usize];
        if entry.0 != packed {
            *entry = (packed, look_up(&self.options));
        }
        entry.1
    }
}

#[inline(always)]
pub(super) fn after_blanks(text: &[u8], mut at: usize) -> usize {
    while matches!(text.get(at), Some(b' ' | b'\t' | b'\r' | b'\n')) {
        at += 1;
    }
    at
}

#[inline(always)]
fn mention(start: usize, end: usize) -> Mention {
    Mention { start, len: (end - start) as u32, tag: 0 }
}

/// Where the string whose text goes on at `start` has its next quote, backslash or line break.
#[inline(always)]
fn string_stop(text: &[u8], start: usize) -> Option<usize> {
    run_end(text, start, |bytes| !(equal_to(bytes, b'"') | equal_to(bytes, b'\\') | equal_to(bytes, b'\n')))
}

#[inline(always)]
fn digits_end(text: &[u8], start: usize) -> Option<usize> {
    run_end(text, start, |bytes| within(bytes, b'0', b'9'))
}

/// An ASCII word that is no keyword, a whole number, or a string with no escapes; and where it ends.
#[inline(always)]
pub(super) fn name(text: &[u8], start: usize) -> Option<(Mention, usize)> {
    match *text.get(start)? {
        b'"' => {
            let end = string_stop(text, start + 1)?;
            (text[end] == b'"').then(|| (mention(start + 1, end), end + 1))
        }
        b'0'..=b'9' => digits_end(text, start).map(|end| (mention(start, end), end)),
        _ => {
            let end = run_end(text, start, in_word)?;
            (end > start && !is_keyword(&text[start..end])).then(|| (mention(start, end), end))
        }
    }
}

/// Like [`name`], but a number may have a sign and a point, and a string such escapes as `\n`, which stay as they are written.
#[inline(always)]
fn value(text: &[u8], start: usize) -> Option<(Mention, usize)> {
    match text.get(start..start + 2)? {
        [b'"', _] => {
            let mut end = string_stop(text, start + 1)?;
            while text[end] == b'\\' && !matches!(text.get(end + 1)?, b'"' | b'\r' | b'\n') {
                end = string_stop(text, end + 2)?;
            }
            (text[end] == b'"').then(|| (mention(start + 1, end), end + 1))
        }
        [b'0'..=b'9', _] | [b'-', b'0'..=b'9'] => {
            let whole = digits_end(text, start + 1)?;
            let end = if text[whole] == b'.' { digits_end(text, whole + 1)? } else { whole };
            Some((mention(start, end), end))
        }
        _ => name(text, start),
    }
}
