//! Keeps only shapes and text of an SVG picture, since a drawing can put links and raw markup into one.

use quick_xml::events::Event;
use quick_xml::{Reader, XmlVersion};

use crate::write::escape::xml;
use crate::{Error, Result};

const ELEMENTS: &[&str] = &[
    "svg",
    "g",
    "title",
    "text",
    "tspan",
    "path",
    "polygon",
    "polyline",
    "ellipse",
    "circle",
    "rect",
    "line",
    "defs",
    "linearGradient",
    "radialGradient",
    "stop",
];
const ATTRIBUTES: &[&str] = &[
    "viewBox",
    "transform",
    "d",
    "points",
    "x",
    "y",
    "x1",
    "y1",
    "x2",
    "y2",
    "cx",
    "cy",
    "fx",
    "fy",
    "r",
    "rx",
    "ry",
    "width",
    "height",
    "fill",
    "opacity",
    "fill-opacity",
    "stroke",
    "stroke-width",
    "stroke-opacity",
    "stroke-dasharray",
    "text-anchor",
    "text-decoration",
    "baseline-shift",
    "font-family",
    "font-size",
    "font-weight",
    "font-style",
    "offset",
    "gradientUnits",
];

pub(super) fn svg(svg: &[u8]) -> Result<String> {
    let malformed = |cause: &dyn std::fmt::Display| {
        Error::input(format!("the layout is not well-formed SVG: {cause}"))
            .with_help("look for quotes or angle brackets in the drawing's fonts, colours and links")
    };
    let text = String::from_utf8_lossy(svg);
    let (mut reader, mut kept) = (Reader::from_str(&text), String::new());
    reader.config_mut().expand_empty_elements = true;
    reader.config_mut().allow_dangling_amp = true;
    loop {
        match reader.read_event().map_err(|error| malformed(&error))? {
            Event::Start(element) if ELEMENTS.contains(&element.name().0) => {
                let name = element.name().0;
                kept += &format!("<{name}");
                for attribute in element.attributes().flatten() {
                    let (key, Ok(value)) = (attribute.key.0, attribute.normalized_value(XmlVersion::Implicit1_0))
                    else {
                        continue;
                    };
                    let is_allowed = match key {
                        "id" => is_position_id(&value) || name.ends_with("Gradient"),
                        "class" => matches!(&*value, "node" | "edge" | "graph" | "cluster"),
                        "style" => name == "stop" && !value.contains('('),
                        "width" | "height" => name != "svg",
                        _ => ATTRIBUTES.contains(&key),
                    };
                    kept += &if is_allowed { format!(" {key}=\"{}\"", xml(&value)) } else { String::new() };
                }
                kept.push('>');
            }
            Event::End(element) if ELEMENTS.contains(&element.name().0) => kept += &format!("</{}>", element.name().0),
            Event::Text(text) if !kept.is_empty() => kept += &xml(&text.xml10_content()).replace("&#10;", "\n"),
            Event::GeneralRef(entity)
                if entity.xml10_content().chars().all(|c| c.is_ascii_alphanumeric() || c == '#') =>
            {
                kept += &format!("&{};", entity.xml10_content())
            }
            Event::Eof => return Ok(kept),
            _ => {}
        }
    }
}

/// Whether `id` is like `g0p12`. A drawing's own could clash with the page's.
fn is_position_id(id: &str) -> bool {
    id.strip_prefix('g')
        .and_then(|rest| rest.split_once('p'))
        .is_some_and(|(board, position)| board.parse::<u32>().is_ok() && position.parse::<u32>().is_ok())
}
