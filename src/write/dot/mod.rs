//! The one writer of DOT statements, for exports, diagrams and marks alike.
//!
//! DOT has two layers of escapes. Its parser turns an identifier into a value, and Graphviz then expands backslashes and
//! entities in any value that is a label. [`push_id`] undoes the first layer, and [`crate::read::dot::quote`] the second.

pub(crate) mod game;
pub(crate) mod splice;

use crate::base::append::Append;
use crate::read::dot::{Attribute, ListBuffer, is_keyword};

/// Appends the statements of one graph or subgraph, each on a line of its own.
#[derive(Clone)]
pub(crate) struct Statements {
    /// What each line starts with: its indent, and the tag if it is a mark.
    lead: String,
    line_break: &'static str,
}

impl Statements {
    /// Appends the header of a graph, with any name. Returns the writer of its statements.
    pub(crate) fn open_graph(out: &mut Vec<u8>, keyword: &str, name: Option<&str>) -> Self {
        out.text(keyword).text(" ");
        Self { lead: String::new(), line_break: "\n" }.open_body(out, name)
    }

    /// The same for a subgraph, which [`Self::close_subgraph`] ends.
    pub(crate) fn open_subgraph(&self, out: &mut Vec<u8>, name: Option<&str>) -> Self {
        self.start(out).text(if name.is_some() { "subgraph " } else { "" });
        self.open_body(out, name)
    }

    fn open_body(&self, out: &mut Vec<u8>, name: Option<&str>) -> Self {
        if let Some(name) = name {
            push_id(out, name.as_bytes());
            out.text(" ");
        }
        out.text("{").text(self.line_break);
        Self { lead: format!("{}  ", self.lead), ..*self }
    }

    pub(crate) fn close_subgraph(&self, out: &mut Vec<u8>) {
        self.start(out).text("}").text(self.line_break);
    }

    /// Starts a statement.
    #[inline]
    pub(crate) fn start<'o>(&self, out: &'o mut Vec<u8>) -> &'o mut Vec<u8> {
        out.text(&self.lead)
    }

    /// Ends a statement, with the attributes in `list` if there are any.
    #[inline]
    pub(crate) fn end(&self, out: &mut Vec<u8>, list: &ListBuffer) {
        if !list.is_empty() {
            push_attributes(out.text(" ["), list);
            out.text("]");
        }
        out.text(";").text(self.line_break);
    }

    #[inline]
    pub(crate) fn node(&self, out: &mut Vec<u8>, name: &str, list: &ListBuffer) {
        push_id(self.start(out), name.as_bytes());
        self.end(out, list);
    }

    /// `sign` is `->` or `--`.
    #[inline]
    pub(crate) fn edge(&self, out: &mut Vec<u8>, tail: &str, sign: &str, head: &str, list: &ListBuffer) {
        push_id(self.start(out), tail.as_bytes());
        push_id(out.text(" ").text(sign).text(" "), head.as_bytes());
        self.end(out, list);
    }

    /// A statement such as `node [shape=box]`, unless `list` is empty.
    pub(crate) fn defaults(&self, out: &mut Vec<u8>, keyword: &str, list: &ListBuffer) {
        if !list.is_empty() {
            self.end(self.start(out).text(keyword), list);
        }
    }

    /// A subgraph that puts nodes on one rank, if there are several.
    pub(crate) fn rank(&self, out: &mut Vec<u8>, names: impl ExactSizeIterator<Item = impl AsRef<[u8]>>) {
        if names.len() > 1 {
            self.start(out).text("{rank=same;");
            for name in names {
                push_id(out.text(" "), name.as_ref());
            }
            out.text("}").text(self.line_break);
        }
    }
}

/// Appends `key=value, key=value`.
pub(crate) fn push_attributes(out: &mut Vec<u8>, list: &ListBuffer) {
    for (index, (key, attribute)) in list.list().entries().enumerate() {
        push_id(out.text(if index == 0 { "" } else { ", " }), key);
        push_value(out.text("="), attribute);
    }
}

/// Graphviz refuses a longer run of bytes in a string.
const LONGEST_RUN: usize = 8000;

/// Whether `name` needs no quotes.
#[inline]
fn is_bare(name: &[u8]) -> bool {
    match name.first() {
        Some(b'0'..=b'9') => name.iter().all(u8::is_ascii_digit),
        Some(_) => {
            name.iter().fold(true, |is_plain, &byte| is_plain & (byte.is_ascii_alphanumeric() | (byte == b'_')))
                && !is_keyword(name)
        }
        None => false,
    }
}

/// Appends an identifier that Graphviz reads as exactly `name`.
#[inline]
fn push_id(out: &mut Vec<u8>, name: &[u8]) {
    if name.len() <= LONGEST_RUN && is_bare(name) { out.extend_from_slice(name) } else { push_string(out, name) }
}

/// Appends `text` in quotes.
///
/// A quoted string cannot hold a backslash before a quote, a line break or its end, and older Graphviz drops
/// some line breaks. An HTML string has no escapes, so those bytes are joined on as one: `"a" + <\> + ""`.
fn push_string(out: &mut Vec<u8>, text: &[u8]) {
    let mut rest = text;
    let mut run = 0;
    out.push(b'"');
    loop {
        let (written, taken): (&[u8], _) = match rest {
            [] => return out.push(b'"'),
            [b'"', ..] => (b"\\\"", 1),
            [b'\\', b'\\', ..] => (b"\\\\", 2),
            [b'\\'] | [b'\\', b'"' | b'\n' | b'\r', ..] => (b"\" + <\\> + \"", 1),
            [b'\n'] | [b'\n', b'"' | b'\\', ..] if run == 0 => (b"\" + <\n> + \"", 1),
            [byte, ..] => {
                if run >= LONGEST_RUN && byte & 0xc0 != 0x80 && out.last() != Some(&b'\\') && *byte != b'\n' {
                    out.text("\" + \"");
                    run = 0;
                }
                (std::slice::from_ref(byte), 1)
            }
        };
        run = if written.len() == 1 { run + 1 } else { 0 };
        out.extend_from_slice(written);
        rest = &rest[taken..];
    }
}

/// Appends the value of an attribute, as an HTML string if it is one.
#[inline]
pub(crate) fn push_value(out: &mut Vec<u8>, attribute: Attribute<'_>) {
    if attribute.is_html {
        out.push(b'<');
        out.extend_from_slice(attribute.value);
        out.push(b'>');
    } else if is_decimal(attribute.value) {
        out.extend_from_slice(attribute.value);
    } else {
        push_id(out, attribute.value);
    }
}

/// Whether `text` is a short number such as `2.5`, which needs no quotes.
#[inline]
fn is_decimal(text: &[u8]) -> bool {
    let is_digits = |part: &[u8]| !part.is_empty() && part.iter().all(u8::is_ascii_digit);
    let point = text.iter().position(|&byte| byte == b'.');
    text.len() < 12 && point.is_some_and(|at| is_digits(&text[..at]) && is_digits(&text[at + 1..]))
}
