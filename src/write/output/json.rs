//! Lays JSON out as the documented outputs have it: on one line, except that long lists have a line for each item.
//!
//! That keeps a document short enough to read, and lets `grep` and `diff` work on it. serde_json's own formatters give
//! either no line breaks or one for every value, so this is a third.

use std::io::{self, BufWriter, Write};

use serde::{Serialize, Serializer};
use serde_json::ser::{CharEscape, CompactFormatter, Formatter};

/// What stands before each item of a list that has a line for each.
const ITEM_INDENT: &[u8] = b"\n  ";

/// Where a JSON document has line breaks. Both lists name fields of its outermost object.
#[derive(Clone, Copy, Default)]
pub(crate) struct JsonLayout {
    /// The fields that start a new line.
    pub(crate) on_new_line: &'static [&'static str],
    /// The fields whose list has a line for each item.
    pub(crate) listed: &'static [&'static str],
}

impl JsonLayout {
    /// Writes `document`, and a line break after it.
    pub(crate) fn write(self, document: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
        let mut out = BufWriter::with_capacity(1 << 16, out);
        self.serialize(document, &mut out)?;
        out.write_all(b"\n")?;
        out.flush()
    }

    /// Like [`Self::write`], for a document whose last field is a list too long to be formatted on one thread.
    ///
    /// That list must be empty in `document`. `write_items` writes its items instead, each by [`Self::push_item`].
    pub(crate) fn write_with_items(
        self,
        document: &impl Serialize,
        out: &mut dyn Write,
        write_items: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut text = Vec::new();
        self.serialize(document, &mut text)?;
        out.write_all(text.strip_suffix(b"]}").expect("the document ends with a list"))?;
        write_items(out)?;
        out.write_all(b"]}\n")
    }

    /// Appends one item of a list that has a line for each.
    #[inline]
    pub(crate) fn push_item(out: &mut Vec<u8>, is_first: bool, item: &impl Serialize) {
        if !is_first {
            out.push(b',');
        }
        out.extend_from_slice(ITEM_INDENT);
        push_json(out, item);
    }

    fn serialize(self, document: &impl Serialize, out: impl Write) -> io::Result<()> {
        let formatter = LineBreaker { layout: self, depth: 0, key: None, is_listing: false };
        Ok(document.serialize(&mut serde_json::Serializer::with_formatter(out, formatter))?)
    }
}

/// Appends `value` on one line, with a space after each comma and colon.
#[inline]
pub(crate) fn push_json(out: &mut Vec<u8>, value: &impl Serialize) {
    value.serialize(&mut serde_json::Serializer::with_formatter(out, Spaced)).expect("writing to memory cannot fail");
}

/// `value` as a line of JSON Lines, with its line break.
pub(crate) fn json_line(value: &impl Serialize) -> String {
    let mut line = Vec::new();
    push_json(&mut line, value);
    String::from_utf8(line).expect("JSON is text") + "\n"
}

/// A JSON list of what the function's iterator yields, so that the items need not be collected first.
pub(crate) struct JsonList<F>(pub(crate) F);

impl<F: Fn() -> I, I: IntoIterator<Item: Serialize>> Serialize for JsonList<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

/// Writes a value on one line.
struct Spaced;

impl Formatter for Spaced {
    #[inline]
    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, is_first: bool) -> io::Result<()> {
        if is_first { Ok(()) } else { out.write_all(b", ") }
    }

    #[inline]
    fn begin_object_key<W: Write + ?Sized>(&mut self, out: &mut W, is_first: bool) -> io::Result<()> {
        self.begin_array_value(out, is_first)
    }

    #[inline]
    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b": ")
    }
}

/// Like [`Spaced`], but with the line breaks of a layout.
///
/// What goes before a key of the outermost object depends on the key, so such a key is held back until it is whole.
struct LineBreaker {
    layout: JsonLayout,
    /// The number of objects that are open.
    depth: usize,
    /// The key that is being held back, and whether it is the first.
    key: Option<(Vec<u8>, bool)>,
    /// Whether the current field of the outermost object has a line for each item.
    is_listing: bool,
}

impl Formatter for LineBreaker {
    fn begin_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.depth += 1;
        out.write_all(b"{")
    }

    fn end_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.depth -= 1;
        out.write_all(b"}")
    }

    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, is_first: bool) -> io::Result<()> {
        if self.depth > 1 || !self.is_listing {
            return Spaced.begin_array_value(out, is_first);
        }
        out.write_all(if is_first { b"" } else { b"," })?;
        out.write_all(ITEM_INDENT)
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, out: &mut W, is_first: bool) -> io::Result<()> {
        if self.depth > 1 {
            return Spaced.begin_object_key(out, is_first);
        }
        self.key = Some((Vec::new(), is_first));
        Ok(())
    }

    fn begin_string<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.write_string_fragment(out, "\"")
    }

    fn end_string<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.write_string_fragment(out, "\"")
    }

    fn write_string_fragment<W: Write + ?Sized>(&mut self, out: &mut W, fragment: &str) -> io::Result<()> {
        match &mut self.key {
            Some((key, _)) => key.write_all(fragment.as_bytes()),
            None => out.write_all(fragment.as_bytes()),
        }
    }

    fn write_char_escape<W: Write + ?Sized>(&mut self, out: &mut W, escape: CharEscape) -> io::Result<()> {
        match &mut self.key {
            Some((key, _)) => CompactFormatter.write_char_escape(key, escape),
            None => CompactFormatter.write_char_escape(out, escape),
        }
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        if let Some((key, is_first)) = self.key.take() {
            let is_among = |fields: &[&str]| fields.iter().any(|field| *field.as_bytes() == key[1..key.len() - 1]);
            self.is_listing = is_among(self.layout.listed);
            if is_among(self.layout.on_new_line) {
                out.write_all(b",\n ")?;
            } else {
                Spaced.begin_object_key(out, is_first)?;
            }
            out.write_all(&key)?;
        }
        Spaced.begin_object_value(out)
    }
}
