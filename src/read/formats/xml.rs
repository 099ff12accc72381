//! What the readers of GraphML and draw.io share: XML as a stream of tags and text, each with its offset.

use std::borrow::Cow;
use std::io::BufRead;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::listing::{Pattern, Role, ValueSyntax};
use super::reader::opening;
use crate::base::error::Result;
use crate::read::dot::MAX_DEPTH;
use crate::read::input::{Fault, Input, Storage, Stream};

/// The name of the root element, if the text starts like XML.
///
/// A name in angle brackets does not tell by itself, since an edge list may have such names, as in `<a> <b>`.
pub(super) fn root_name(input: &Input) -> Result<Option<String>> {
    let text = opening(input)?;
    let has_prologue = [&b"<?xml"[..], b"<!--", b"<!DOCTYPE", b"<!doctype"].iter().any(|start| text.starts_with(start));
    let has_markup =
        || [&b"</"[..], b"/>", b"=\"", b"='"].iter().any(|sign| memchr::memmem::find(&text, sign).is_some());
    let is_xml = has_prologue || (matches!(text[..], [b'<', b'a'..=b'z' | b'A'..=b'Z', ..]) && has_markup());
    if !is_xml {
        return Ok(None);
    }
    let text = String::from_utf8_lossy(&text);
    let mut reader = Reader::from_str(&text);
    loop {
        match reader.read_event() {
            Ok(Event::Start(tag) | Event::Empty(tag)) => return Ok(Some(tag.local_name().into_inner().to_owned())),
            Ok(Event::Eof) | Err(_) => return Ok(Some(String::new())),
            Ok(_) => {}
        }
    }
}

/// The text in UTF-8, if its XML declaration names another encoding.
pub(super) fn decoded(input: &Input) -> Result<Input> {
    let head = String::from_utf8_lossy(&input.slice(0..200)?).into_owned();
    let declaration = head.split("?>").next().unwrap_or_default();
    let label = declaration.split_once("encoding=").and_then(|(_, rest)| rest.split(['"', '\'']).nth(1));
    let is_plain = input.storage().is_utf8() && input.storage().mark_len == 0;
    match Storage::detect(b"", label) {
        Ok(storage) if is_plain && !storage.is_utf8() && !storage.is_utf16() => {
            Ok(input.with_text(storage.decode(&input.all()?)?))
        }
        _ => Ok(input.clone()),
    }
}

/// The fault of XML that is malformed, or that its format does not allow.
pub(super) fn fault(offset: usize, text: impl Into<String>) -> Fault {
    Fault::at(offset, text, "correct the file, or export it again")
}

/// An opening tag.
pub(super) struct Tag<'a> {
    element: BytesStart<'a>,
    pub(super) offset: usize,
    /// Whether it closes itself.
    is_empty: bool,
}

impl Tag<'_> {
    /// The name of the element, without any prefix.
    pub(super) fn name(&self) -> &str {
        self.element.local_name().into_inner()
    }

    /// The name and the value of each attribute.
    pub(super) fn attributes(&self) -> impl Iterator<Item = Result<(&str, Cow<'_, str>), Fault>> {
        let mut attributes = self.element.attributes();
        attributes.with_checks(false);
        attributes.map(|found| {
            let found = found.map_err(|error| fault(self.offset, error.to_string()))?;
            let value = found.normalized_value(XmlVersion::Implicit1_0);
            Ok((found.key.into_inner(), value.map_err(|error| fault(self.offset, error.to_string()))?))
        })
    }

    pub(super) fn get(&self, name: &str) -> Result<Option<Cow<'_, str>>, Fault> {
        let found = self.element.try_get_attribute(name).map_err(|error| fault(self.offset, error.to_string()))?;
        let value = found.map(|found| found.normalized_value(XmlVersion::Implicit1_0)).transpose();
        value.map_err(|error| fault(self.offset, error.to_string()))
    }

    /// Like [`Self::get`] for several attributes, in one pass over the tag. It puts each in its place in `values`.
    #[inline]
    pub(super) fn get_all<'t, const N: usize>(
        &'t self,
        names: [&str; N],
        values: &mut [Option<Cow<'t, str>>; N],
    ) -> Result<(), Fault> {
        for found in self.element.attributes().with_checks(false) {
            let found = found.map_err(|error| fault(self.offset, error.to_string()))?;
            if let Some(index) = names.iter().position(|name| *name == found.key.into_inner()) {
                let value = found.normalized_value(XmlVersion::Implicit1_0);
                values[index].get_or_insert(value.map_err(|error| fault(self.offset, error.to_string()))?);
            }
        }
        Ok(())
    }

    /// Its pattern, if it closes itself and `role` gives each of its attributes one.
    pub(super) fn pattern(&self, role: impl Fn(&str) -> Option<Role>) -> Option<Pattern> {
        if !self.is_empty {
            return None;
        }
        let mut values = Vec::new();
        for found in self.element.attributes() {
            let found = found.ok()?;
            let Cow::Borrowed(value) = found.value else { return None };
            values.push((value, ValueSyntax::Quoted, role(found.key.into_inner())?));
        }
        Some(Pattern::new(&self.element, values)?.enclosed("<", "/>"))
    }

    /// The fault of a tag that lacks the attribute `name`.
    pub(super) fn lacks(&self, name: &str) -> Fault {
        fault(self.offset, format!("<{}> needs the attribute `{name}`", self.name()))
    }

    pub(super) fn require(&self, name: &str) -> Result<Cow<'_, str>, Fault> {
        self.get(name)?.ok_or_else(|| self.lacks(name))
    }

    /// The attributes `x`, `y`, `width` and `height`. One that is missing, or no number, is 0.
    pub(super) fn bounds(&self) -> [f32; 4] {
        ["x", "y", "width", "height"]
            .map(|name| self.get(name).ok().flatten().and_then(|it| it.parse().ok()).unwrap_or(0.0))
    }
}

/// One step through a document. An empty element opens and closes like any other.
pub(super) enum Step<'a> {
    Open(Tag<'a>),
    Close,
    /// Some text, with its entities resolved. One run of text may come in several steps.
    Text(Cow<'a, str>),
}

/// Walks through a document, or through a part of one.
pub(super) struct Steps<R> {
    reader: Reader<R>,
    /// Scratch space for one event.
    buffer: Vec<u8>,
    /// The bytes of the text before the reader's place that it has not read.
    skipped: usize,
    /// How many elements are open.
    depth: usize,
}

impl<'a> Steps<Stream<'a>> {
    /// Starts at `offset`, which must be between two steps. It may close elements that were opened before that.
    pub(super) fn from(input: &'a Input, offset: usize) -> Result<Self, Fault> {
        let mut steps = Self { skipped: offset, ..Self::new(Stream::new(input, offset)?) };
        steps.reader.config_mut().allow_unmatched_ends = offset > 0;
        Ok(steps)
    }

    /// Goes on at `offset`, where the same elements must be open.
    pub(super) fn skip_to(&mut self, input: &'a Input, offset: usize) -> Result<(), Fault> {
        self.skipped += offset - self.offset();
        *self.reader.get_mut() = Stream::new(input, offset)?;
        Ok(())
    }
}

impl<R: BufRead> Steps<R> {
    fn new(text: R) -> Self {
        Self { reader: Reader::from_reader(text), buffer: Vec::new(), skipped: 0, depth: 0 }
    }

    /// Where the next step starts.
    pub(super) fn offset(&self) -> usize {
        self.skipped + self.reader.buffer_position() as usize
    }

    /// Lets `take` read some of the text that is at hand, between two steps. It returns how many bytes it has read.
    #[inline]
    pub(super) fn bypass(&mut self, take: impl FnOnce(&[u8], usize) -> usize) {
        let offset = self.offset();
        let text = self.reader.get_mut();
        let len = text.fill_buf().map_or(0, |bytes| take(bytes, offset));
        text.consume(len);
        self.skipped += len;
    }

    /// Passes on the steps of the next tag or text. Returns false at the end of the document.
    #[inline]
    pub(super) fn advance(&mut self, mut visit: impl FnMut(Step<'_>) -> Result<(), Fault>) -> Result<bool, Fault> {
        let offset = self.offset();
        self.buffer.clear();
        let event = self.reader.read_event_into(&mut self.buffer);
        match event.map_err(|error| fault(offset, format!("this is not well-formed XML: {error}")))? {
            // Each level of graphs takes up to three levels of elements.
            Event::Start(_) | Event::Empty(_) if self.depth > 3 * MAX_DEPTH => {
                return Err(fault(offset, format!("graphs are nested more than {MAX_DEPTH} levels deep")));
            }
            Event::Start(element) => {
                self.depth += 1;
                visit(Step::Open(Tag { element, offset, is_empty: false }))?;
            }
            Event::Empty(element) => {
                visit(Step::Open(Tag { element, offset, is_empty: true }))?;
                visit(Step::Close)?;
            }
            Event::End(_) => {
                self.depth = self.depth.saturating_sub(1);
                visit(Step::Close)?;
            }
            Event::Text(text) => visit(Step::Text(text.xml10_content()))?,
            Event::CData(text) => visit(Step::Text(text.xml10_content()))?,
            Event::GeneralRef(entity) => {
                let reference = format!("&{};", entity.xml10_content());
                let text = quick_xml::escape::unescape(&reference).map_err(|error| fault(offset, error.to_string()))?;
                visit(Step::Text(text))?;
            }
            Event::Eof if self.depth == 0 => return Ok(false),
            Event::Eof => return Err(fault(offset, "the file ends before its elements are closed")),
            _ => {}
        }
        Ok(true)
    }
}

/// Passes each step of a document to `visit`.
pub(super) fn walk(text: &str, mut visit: impl FnMut(Step<'_>) -> Result<(), Fault>) -> Result<(), Fault> {
    let mut steps = Steps::new(text.as_bytes());
    while steps.advance(&mut visit)? {}
    Ok(())
}
