//! Makes the SVG from a layout engine safe to open, as a file or inside a page.
//!
//! A drawing can put links and raw markup into its picture, so only known elements and attributes are kept, and those are
//! written afresh. For a page, what the scene sent through the engine is turned into the attributes and classes that the
//! script uses: handles, the outline of each position, and the lines of text that give an answer.

use quick_xml::events::attributes::Attributes;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::dot::marks::ANSWER_SIGN;
use super::scene::Handle;
use crate::base::error::{Error, Result};
use crate::base::escape::{repaired_xml, xml};

/// Where a picture goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Destination {
    /// A file of its own, which also keeps links, tooltips, images, a style sheet, and the identifiers and classes for that.
    File,
    /// A page, which keeps only shapes and text.
    Page,
}

const ELEMENTS: &[&str] = &[
    "svg", "g", "title", "text", "tspan", "path", "polygon", "polyline", "ellipse", "circle", "rect", "line", "defs",
    "linearGradient", "radialGradient", "stop",
];
const ATTRIBUTES: &[&str] = &[
    "viewBox", "transform", "d", "points", "x", "y", "x1", "y1", "x2", "y2", "cx", "cy", "fx", "fy", "r", "rx", "ry",
    "width", "height", "fill", "opacity", "fill-opacity", "stroke", "stroke-width", "stroke-opacity",
    "stroke-dasharray", "text-anchor", "text-decoration", "baseline-shift", "font-family", "font-size", "font-weight",
    "font-style", "offset", "gradientUnits",
];

const FILE_ELEMENTS: &[&str] = &["a", "image", "textPath"];
const FILE_ATTRIBUTES: &[&str] =
    &["id", "class", "xlink:title", "target", "xml:space", "font-stretch", "preserveAspectRatio", "startOffset", "dy"];
/// The schemes that a link may have. Others, such as `javascript` and `data`, can run a script.
const LINK_SCHEMES: &[&str] = &["http", "https", "ftp", "file", "mailto", "tel"];

/// `svg` with nothing in it that runs a script, or that loads anything from another machine.
pub(super) fn sanitized(svg: &[u8], destination: Destination) -> Result<String> {
    let malformed = |cause: &dyn std::fmt::Display| {
        Error::input(format!("the layout is not well-formed SVG: {cause}"))
            .with_help("look for quotes or angle brackets in the drawing's fonts, colours and links")
    };
    let is_file = destination == Destination::File;
    let is_kept = |name: &str| ELEMENTS.contains(&name) || (is_file && FILE_ELEMENTS.contains(&name));
    let text = repaired_xml(svg);
    let mut reader = Reader::from_str(&text);
    reader.config_mut().expand_empty_elements = !is_file;
    let mut sanitizer = Sanitizer { destination, kept: String::new(), awaits_outline: false, text_tag: None };
    loop {
        match reader.read_event().map_err(|error| malformed(&error))? {
            Event::Start(element) if is_kept(element.name().0) => sanitizer.open(&element, ">"),
            Event::Empty(element) if is_kept(element.name().0) => sanitizer.open(&element, "/>"),
            Event::End(element) if is_kept(element.name().0) => sanitizer.close(element.name().0),
            Event::Text(text) if !sanitizer.kept.is_empty() => sanitizer.add_text(&text.xml10_content()),
            Event::GeneralRef(entity) => sanitizer.add_entity(&entity.xml10_content()),
            Event::Decl(_) if is_file && sanitizer.kept.is_empty() => {
                sanitizer.kept += r#"<?xml version="1.0" encoding="UTF-8" standalone="no"?>"#;
            }
            Event::PI(instruction) if is_file && instruction.target() == "xml-stylesheet" => {
                sanitizer.add_style_sheet(instruction.attributes());
            }
            Event::Comment(comment) if is_file => sanitizer.add_comment(&comment.xml10_content()),
            Event::Eof => return Ok(sanitizer.kept),
            _ => {}
        }
    }
}

/// The name and the value of each attribute that can be read.
fn readable<'a>(attributes: Attributes<'a>) -> impl Iterator<Item = (&'a str, String)> {
    attributes.flatten().filter_map(|attribute| {
        let value = attribute.normalized_value(XmlVersion::Implicit1_0).ok()?;
        Some((attribute.key.0, value.into_owned()))
    })
}

/// What stands before the colon of an address; `None` if the address is a path, as in `a/b:c` or `C:\pictures`.
fn scheme(address: &str) -> Option<&str> {
    let (before, _) = address.trim_start().split_once(':')?;
    let is_path = before.len() == 1 || before.contains(['/', '?', '#']);
    if is_path { None } else { Some(before) }
}

fn is_ordinary_link(address: &str) -> bool {
    scheme(address).is_none_or(|scheme| LINK_SCHEMES.contains(&scheme.to_ascii_lowercase().as_str()))
}

/// Whether an address is a path on this machine. Two slashes name another, and browsers skip white space between them.
fn is_local(address: &str) -> bool {
    let slashes = address.chars().filter(|c| !c.is_whitespace()).take_while(|c| matches!(c, '/' | '\\'));
    scheme(address).is_none() && slashes.count() < 2
}

/// The part of a picture that has been kept so far.
struct Sanitizer {
    destination: Destination,
    kept: String,
    /// Whether a position's group has opened, and its first shape has not come yet.
    awaits_outline: bool,
    /// Inside a `<text>` that is not known to be an answer, where a class can be put into its tag.
    text_tag: Option<usize>,
}

impl Sanitizer {
    /// Writes the tag that starts `element`, with `tag_end` after its attributes.
    fn open(&mut self, element: &BytesStart<'_>, tag_end: &str) {
        let name = element.name().0;
        self.kept += &format!("<{name}");
        if name == "text" {
            self.text_tag = Some(self.kept.len());
        } else if ["ellipse", "polygon", "path", "rect"].contains(&name) && std::mem::take(&mut self.awaits_outline) {
            self.kept += r#" class="outline""#;
        }
        for (key, value) in readable(element.attributes()) {
            if self.allows(name, key, &value) {
                self.kept += &format!(" {key}=\"{}\"", xml(&value));
            } else if key == "id"
                && let Some(handle) = Handle::parse(&value)
            {
                self.kept += &handle.svg_attributes();
                self.awaits_outline = matches!(handle, Handle::Position { .. });
            }
        }
        self.kept += tag_end;
    }

    /// Whether the element `name` keeps the attribute `key` with this value.
    fn allows(&self, name: &str, key: &str, value: &str) -> bool {
        match (self.destination, key) {
            (_, "style") => name == "stop" && !value.contains('('),
            // A paint may be a gradient of this picture, but not of another file.
            (_, "fill" | "stroke") => !value.contains('(') || value.starts_with("url(#") || value.starts_with("rgb"),
            // Any other identifier of the drawing's could clash with one of the page's.
            (Destination::Page, "id") => name.ends_with("Gradient"),
            (Destination::Page, "class") => matches!(value, "node" | "edge" | "graph" | "cluster"),
            (Destination::Page, "width" | "height") => name != "svg",
            (Destination::Page, _) => ATTRIBUTES.contains(&key),
            (Destination::File, "xmlns") => value == "http://www.w3.org/2000/svg",
            (Destination::File, "xmlns:xlink") => value == "http://www.w3.org/1999/xlink",
            (Destination::File, "xlink:href" | "href") if name == "a" => is_ordinary_link(value),
            (Destination::File, "xlink:href" | "href") => is_local(value),
            (Destination::File, _) => ATTRIBUTES.contains(&key) || FILE_ATTRIBUTES.contains(&key),
        }
    }

    fn close(&mut self, name: &str) {
        self.kept += &format!("</{name}>");
        match name {
            "g" => self.awaits_outline = false,
            "text" => self.text_tag = None,
            _ => {}
        }
    }

    fn add_text(&mut self, text: &str) {
        let mut escaped = xml(text).replace("&#10;", "\n");
        if self.destination == Destination::Page && text.contains(ANSWER_SIGN) {
            escaped = escaped.replace(ANSWER_SIGN, "");
            if let Some(tag) = self.text_tag.take() {
                self.kept.insert_str(tag, r#" class="value""#);
            }
        }
        self.kept += &escaped;
    }

    fn add_entity(&mut self, name: &str) {
        if name.strip_prefix('#').and_then(|number| number.parse().ok()) == Some(u32::from(ANSWER_SIGN)) {
            self.add_text(&ANSWER_SIGN.to_string());
        } else if name.chars().all(|c| c.is_ascii_alphanumeric() || c == '#') {
            self.kept += &format!("&{name};");
        }
    }

    /// Links a local style sheet, and always as CSS, since one in XSLT could write a script.
    fn add_style_sheet(&mut self, attributes: Attributes<'_>) {
        if let Some((_, address)) = readable(attributes).find(|(key, value)| *key == "href" && is_local(value)) {
            self.kept += &format!(r#"<?xml-stylesheet href="{}" type="text/css"?>"#, xml(&address));
        }
    }

    /// Keeps a comment unless it could end early, which in a notebook's HTML it does more readily than in XML.
    fn add_comment(&mut self, comment: &str) {
        if !comment.contains(['<', '>']) && !comment.contains("--") && !comment.ends_with('-') {
            self.kept += &format!("<!--{comment}-->");
        }
    }
}
