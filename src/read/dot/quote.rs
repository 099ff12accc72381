//! Keeps users' text as text when it is written as DOT.
//!
//! DOT has two layers of escapes. Its parser turns an identifier into a value, and Graphviz then expands backslashes and
//! entities in any value that is a label. [`push_id`] undoes the first layer, and [`label`] and [`html`] the second.

use super::attributes::{Attribute, ListBuffer};
use super::lexer::is_keyword;
use crate::base::append::Append;
use crate::base::escape::xml;

/// Graphviz refuses a longer run of bytes in a string.
const LONGEST_RUN: usize = 8000;

/// Whether `name` needs no quotes.
#[inline]
pub(crate) fn is_bare(name: &[u8]) -> bool {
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
pub(crate) fn push_id(out: &mut Vec<u8>, name: &[u8]) {
    if name.len() <= LONGEST_RUN && is_bare(name) { out.extend_from_slice(name) } else { push_string(out, name) }
}

/// Appends `text` in quotes.
///
/// A quoted string cannot hold a backslash before a quote, a line break or its end, and older Graphviz drops
/// some line breaks. An HTML string has no escapes, so those bytes are joined on as one: `"a" + <\> + ""`.
pub(crate) fn push_string(out: &mut Vec<u8>, text: &[u8]) {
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
    text.len() < 12
        && text
            .iter()
            .position(|&byte| byte == b'.')
            .is_some_and(|at| is_digits(&text[..at]) && is_digits(&text[at + 1..]))
}

/// Appends `key=value, key=value`.
pub(crate) fn push_attributes(out: &mut Vec<u8>, list: &ListBuffer) {
    for (index, (key, attribute)) in list.list().entries().enumerate() {
        push_id(out.text(if index == 0 { "" } else { ", " }), key);
        push_value(out.text("="), attribute);
    }
}

/// The value of a label that shows exactly `text`.
pub(crate) fn label(text: &str) -> String {
    let mut label = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\\' => label += "\\\\",
            '\n' => label += "\\n",
            '&' => label += "&amp;",
            _ if c.is_control() => {
                label.extend(c.escape_default().flat_map(|c| [c].repeat(if c == '\\' { 2 } else { 1 })))
            }
            _ => label.push(c),
        }
    }
    label
}

/// Like [`label`], for a move. Reading folds a move's label onto one line and trims it, but leaves entities alone.
pub(crate) fn move_label(text: &str) -> String {
    let inner = text.len() - text.trim_start().len()..text.trim_end().len();
    let escape = |(at, c): (usize, char)| match c {
        _ if (c.is_control() && c != '\0') || !inner.contains(&at) => format!("&#{};", u32::from(c)),
        _ => label(c.encode_utf8(&mut [0; 4])),
    };
    let is_plain = inner.len() == text.len() && !text.contains(char::is_control);
    if is_plain { label(text) } else { text.char_indices().map(escape).collect() }
}

/// Whether Graphviz would show something else for a node that is labelled by its name. A leading `%` makes it anonymous.
#[inline]
pub(crate) fn needs_label(name: &str) -> bool {
    name.starts_with('%') || name.bytes().any(|byte| matches!(byte, b'\\' | b'&' | ..b' '))
}

/// Text for an HTML label, on one line and in ASCII, so that it suits a file in any encoding.
pub(crate) fn html(text: &str) -> String {
    ascii(xml(&text.replace(char::is_control, " ")).replace('\\', "\\\\"))
}

/// The text of a label, with each character outside ASCII as a numbered entity.
pub(crate) fn ascii(text: String) -> String {
    if text.is_ascii() {
        return text;
    }
    text.chars().map(|c| if c.is_ascii() { c.to_string() } else { format!("&#{};", u32::from(c)) }).collect()
}
