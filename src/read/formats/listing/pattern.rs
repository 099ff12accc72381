//! The fast path for nodes and edges that are spelled just like one that a parser has read.
//!
//! Programs write the items of a large file alike, apart from a few values. A [`Pattern`] is one such item with a gap for each
//! of those. It takes another item only if all its other bytes are the same, and its values are so plain that no format could
//! read them differently. So it needs no grammar of its own, and at any other item the parser goes on.

use super::{Edge, Listing};
use crate::read::input::Stretch;
use crate::read::input::runs::{equal_to, in_word, run_end, within};

/// What a value is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::read) enum Role {
    /// The identifier of a node, or the source of an edge.
    Name,
    Target,
    Label,
    Ignored,
}

/// What a value may be made of.
#[derive(Clone, Copy)]
pub(in crate::read) enum ValueSyntax {
    /// Printable ASCII between quotes, with no quote, escape or markup in it.
    Quoted,
    /// A decimal number with no needless zero before it.
    Number,
    /// Letters, digits and underscores that start with a small letter or a digit.
    Atom,
}

impl ValueSyntax {
    /// The length of the value that `text` starts with, if there is one.
    #[inline(always)]
    fn len(self, text: &[u8]) -> Option<usize> {
        let digits_end = |from| run_end(text, from, |bytes| within(bytes, b'0', b'9')).filter(|&end| end > from);
        match self {
            Self::Quoted => run_end(text, 0, |bytes| {
                let is_special = equal_to(bytes, b'"')
                    | equal_to(bytes, b'\'')
                    | equal_to(bytes, b'\\')
                    | equal_to(bytes, b'&')
                    | equal_to(bytes, b'<');
                within(bytes, b' ', b'~') & !is_special
            }),
            Self::Number => {
                let sign = usize::from(text.first() == Some(&b'-'));
                let whole = digits_end(sign).filter(|&end| end == sign + 1 || text[sign] != b'0')?;
                if text[whole] == b'.' { digits_end(whole + 1) } else { Some(whole) }
            }
            Self::Atom => {
                text.first().filter(|first| first.is_ascii_lowercase() || first.is_ascii_digit())?;
                run_end(text, 0, in_word)
            }
        }
    }
}

/// The spelling of a node that says nothing but its identifier, or of a directed edge that says only its ends and its label.
pub(in crate::read) struct Pattern {
    /// Each gap, after the text that leads up to it.
    gaps: Vec<(Literal, ValueSyntax, Role)>,
    end: Literal,
}

/// Some text that every item of a [`Pattern`] has.
struct Literal {
    /// Its bytes and 16 more, so that it can be compared as a [`Stretch`].
    padded: Vec<u8>,
    len: usize,
}

impl Literal {
    fn new(parts: &[&[u8]]) -> Self {
        let mut padded = parts.concat();
        let len = padded.len();
        padded.extend([0; 16]);
        Self { padded, len }
    }

    fn bytes(&self) -> &[u8] {
        &self.padded[..self.len]
    }

    /// What follows it in `text`, if that starts with it and is not near its end.
    #[inline(always)]
    fn strip_from<'a>(&self, text: &'a [u8]) -> Option<&'a [u8]> {
        let stands_first = Stretch::new(&self.padded, 0..self.len)?.stands_at(text, 0);
        stands_first.then(|| &text[self.len..])
    }
}

/// An item that has a [`Pattern`].
#[derive(Clone, Copy, Default)]
pub(in crate::read) struct PlainItem<'a> {
    name: &'a [u8],
    target: Option<&'a [u8]>,
    label: &'a [u8],
    pub(in crate::read) len: usize,
}

impl Pattern {
    /// The pattern of `item`, whose `values` are parts of that very string, in order.
    ///
    /// `None` unless one is a name, and no two are the same thing.
    pub(in crate::read) fn new<'a>(
        item: &'a str,
        values: impl IntoIterator<Item = (&'a str, ValueSyntax, Role)>,
    ) -> Option<Self> {
        let mut gaps = Vec::new();
        let mut done = 0;
        for (value, gap, role) in values {
            let start = value.as_ptr().addr().checked_sub(item.as_ptr().addr())?;
            gaps.push((Literal::new(&[item.get(done..start)?.as_bytes()]), gap, role));
            done = start + value.len();
        }
        let count = |role| gaps.iter().filter(|gap| gap.2 == role).count();
        let is_whole = count(Role::Name) == 1 && count(Role::Target) <= 1 && count(Role::Label) <= 1;
        is_whole.then_some(Self { end: Literal::new(&[item.get(done..)?.as_bytes()]), gaps })
    }

    /// The same pattern, between `opening` and `closing`.
    pub(in crate::read) fn enclosed(mut self, opening: &str, closing: &str) -> Self {
        self.gaps[0].0 = Literal::new(&[opening.as_bytes(), self.gaps[0].0.bytes()]);
        self.end = Literal::new(&[self.end.bytes(), closing.as_bytes()]);
        self
    }

    /// The item that `text` starts with, if it has this pattern.
    #[inline]
    pub(in crate::read) fn read<'a>(&self, text: &'a [u8]) -> Option<PlainItem<'a>> {
        let mut found = PlainItem::default();
        let mut rest = text;
        for (before, gap, role) in &self.gaps {
            rest = before.strip_from(rest)?;
            let value = rest.split_off(..gap.len(rest)?)?;
            match role {
                Role::Name => found.name = value,
                Role::Target => found.target = Some(value),
                Role::Label => found.label = value,
                Role::Ignored => {}
            }
        }
        Some(PlainItem { len: text.len() - self.end.strip_from(rest)?.len(), ..found })
    }
}

/// The pattern that a parser has found last.
#[derive(Default)]
pub(in crate::read) struct PatternCache {
    pattern: Option<Pattern>,
    misses: usize,
}

impl PatternCache {
    /// Like [`Pattern::read`], if there is a pattern.
    #[inline]
    pub(in crate::read) fn read<'a>(&self, text: &'a [u8]) -> Option<PlainItem<'a>> {
        self.pattern.as_ref()?.read(text)
    }

    /// Tells of an item that the parser has had to read. In many files no two are alike, so `pattern` is asked only now and then.
    pub(in crate::read) fn learn(&mut self, pattern: impl FnOnce() -> Option<Pattern>) {
        self.misses += 1;
        if self.misses < 8 || self.misses.is_multiple_of(32) {
            self.pattern = pattern().or(self.pattern.take());
        }
    }
}

impl Listing {
    /// Declares the node, or adds the edge, that is written at `offset`.
    #[inline]
    pub(in crate::read) fn add_plain(&mut self, found: PlainItem<'_>, offset: usize) {
        let text = |ascii| str::from_utf8(ascii).unwrap_or_default();
        match found.target {
            Some(target) => {
                self.add_edge_between(found.name, target, Edge { label: text(found.label), ..Edge::at(offset) })
            }
            None => _ = self.declare(text(found.name), offset),
        }
    }
}
