//! Many strings in one allocation.
//!
//! A `String` for each of millions of short names would take several times their size. Here the strings stand end to
//! end in one buffer, and a string costs only four more bytes, for the offset at which it ends.

use std::ops::Range;

use crate::base::memory::prefetch;
use crate::base::text::utf8_or_latin1;

/// Byte strings, numbered from 0.
#[derive(Clone, Debug, Default)]
pub(crate) struct Arena {
    bytes: Vec<u8>,
    ends: Vec<u32>,
    overflowed: bool,
}

/// Where string `id` lies, given the offset at which each string ends.
#[inline]
fn span(ends: &[u32], id: u32) -> Range<usize> {
    let id = id as usize;
    ends.get(id.wrapping_sub(1)).map_or(0, |&start| start as usize)..ends[id] as usize
}

/// Appends the first `len` bytes of `text`.
///
/// For a short prefix, 16 bytes are copied and the surplus is cut off again. A copy of a fixed size is one
/// instruction, whereas any other is a call to `memcpy`.
#[inline(always)]
pub(crate) fn append_prefix(out: &mut Vec<u8>, text: &[u8], len: usize) {
    match text.first_chunk::<16>() {
        Some(word) if len <= 16 => {
            let end = out.len() + len;
            out.extend_from_slice(word);
            out.truncate(end);
        }
        _ => out.extend_from_slice(&text[..len]),
    }
}

/// Whether `text` starts with `name`. From 16 to 32 bytes are compared as two halves that may overlap, which spares a call.
#[inline(always)]
pub(crate) fn starts_with(text: &[u8], name: &[u8]) -> bool {
    text.get(..name.len()).is_some_and(|start| match name.len() {
        16..=32 => (start.first_chunk::<16>() == name.first_chunk()) & (start.last_chunk::<16>() == name.last_chunk()),
        _ => start == name,
    })
}

impl Arena {
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.ends.len()
    }

    #[inline]
    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Whether a string was dropped because the total passed 4 GiB.
    pub(crate) fn overflowed(&self) -> bool {
        self.overflowed
    }

    #[inline]
    pub(crate) fn push(&mut self, text: &[u8]) -> u32 {
        self.push_from(text, text.len())
    }

    /// Adds the first `len` bytes of `text`.
    #[inline(always)]
    pub(crate) fn push_from(&mut self, text: &[u8], len: usize) -> u32 {
        if self.bytes.len() + len > u32::MAX as usize {
            self.overflowed = true;
        } else {
            append_prefix(&mut self.bytes, text, len);
        }
        self.ends.push(self.bytes.len() as u32);
        (self.ends.len() - 1) as u32
    }

    #[inline]
    pub(crate) fn get(&self, id: u32) -> &[u8] {
        &self.bytes[span(&self.ends, id)]
    }

    /// Where string `id` is in [`Self::bytes`].
    #[inline]
    pub(crate) fn span(&self, id: u32) -> Range<usize> {
        span(&self.ends, id)
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = &[u8]> + Clone {
        (0..self.len() as u32).map(|id| self.get(id))
    }

    /// Records that there are more strings than can be numbered.
    pub(crate) fn note_overflow(&mut self) {
        self.overflowed = true;
    }

    /// Passes on the fact that `other`, whose strings were copied here, had dropped some.
    pub(crate) fn note_overflow_of(&mut self, other: &Self) {
        self.overflowed |= other.overflowed;
    }
}

impl<T: AsRef<[u8]>> FromIterator<T> for Arena {
    fn from_iter<I: IntoIterator<Item = T>>(texts: I) -> Self {
        let mut arena = Self::default();
        for text in texts {
            arena.push(text.as_ref());
        }
        arena
    }
}

/// An [`Arena`] known to hold text.
#[derive(Clone, Debug, Default)]
pub(crate) struct Names {
    text: String,
    ends: Vec<u32>,
}

impl Names {
    /// Strings that are not UTF-8 are read as Latin-1. `None` if the text does not fit.
    pub(crate) fn decode(mut arena: Arena) -> Option<Self> {
        if !arena.bytes.is_ascii() && !arena.iter().all(|name| str::from_utf8(name).is_ok()) {
            let mut decoded: Arena = arena.iter().map(|name| utf8_or_latin1(name).into_owned()).collect();
            decoded.note_overflow_of(&arena);
            arena = decoded;
        }
        let text = String::from_utf8(arena.bytes).ok().filter(|_| !arena.overflowed)?;
        Some(Self { text, ends: arena.ends })
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.ends.len()
    }

    #[inline]
    pub(crate) fn get(&self, id: u32) -> &str {
        &self.text[span(&self.ends, id)]
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        self.text.as_bytes()
    }

    /// Appends name `id` to `out`.
    #[inline(always)]
    pub(crate) fn push_to(&self, id: u32, out: &mut Vec<u8>) {
        let span = span(&self.ends, id);
        append_prefix(out, &self.bytes()[span.start..], span.len());
    }

    /// Asks the processor to fetch the text of the names in `soon`, and the offsets of those in `later`.
    /// A name should come up in `later` first, so that its offset is at hand when it comes up in `soon`.
    #[inline]
    pub(crate) fn prefetch(&self, soon: &[u32], later: &[u32]) {
        later.iter().for_each(|&id| prefetch(&self.ends, id as usize));
        soon.iter().for_each(|&id| prefetch(self.bytes(), (self.ends[id as usize] as usize).wrapping_sub(1)));
    }
}
