//! Keeps users' text as text when it becomes a label, in which Graphviz would expand backslashes and entities.

use crate::base::escape::xml;
use crate::base::text::utf8_or_latin1;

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

/// `text` as one field of a record, whose braces, bars and angle brackets would otherwise divide it.
pub(crate) fn record_field(text: &str) -> String {
    text.chars().flat_map(|c| "{}|<>".contains(c).then_some('\\').into_iter().chain([c])).collect()
}

/// `label` with `name` in place of an escape such as `\N`. One whose backslash is itself escaped stays.
pub(crate) fn spelled_out(label: &[u8], escape: &str, name: &str) -> String {
    let parts: Vec<_> = utf8_or_latin1(label).split("\\\\").map(|part| part.replace(escape, name)).collect();
    parts.join("\\\\")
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
