//! The formats that are read.
//!
//! Each format is a module, which says whether it recognises a file and reads it. This file picks the one to ask.

mod built;
mod comments;
mod degrees;
pub(super) mod dot;
#[cfg(feature = "dot-parser")]
pub(super) mod dot_parser;
mod drawio;
mod facts;
mod fallback;
mod foreign;
pub(super) mod graph6;
mod graphml;
mod headings;
mod json;
pub(super) mod likeness;
mod listing;
pub(crate) mod mermaid;
mod outline;
pub(super) mod reader;
pub(crate) mod rows;
mod sketch;
mod square;
mod tgf;
mod xml;

use reader::{MoveWatch, ParsedGraph};

use super::dot::has_header;
use super::format::Format;
use super::input::Input;
use super::settle::settle;
use super::source::Source;
use crate::base::error::Result;
use crate::base::words::Words;

/// Whether the text can only be in this format, whatever the file's extension says.
fn is_certain(format: Format, input: &Input) -> Result<bool> {
    match format {
        Format::Dot => has_header(input),
        Format::Edges => rows::has_signature(input),
        Format::GraphMl => Ok(xml::root_name(input)?.is_some()),
        Format::Mermaid => mermaid::is_certain(input),
        Format::DrawIo => drawio::is_certain(input),
        Format::Matrix => rows::matrix::is_certain(input),
        Format::Graph6 => graph6::is_certain(input),
        _ => Ok(false),
    }
}

/// Whether the text looks like this format.
fn is_likely(format: Format, input: &Input) -> Result<bool> {
    match format {
        Format::Tgf => tgf::is_likely(input),
        Format::Facts => facts::is_likely(input),
        Format::Json => json::is_likely(input),
        Format::Mermaid => mermaid::is_likely(input),
        _ => Ok(false),
    }
}

impl Source {
    /// The format by which the source is read: the one in its options, else the one detected.
    ///
    /// Content that can only be one format counts most, then the extension, and then content that is merely likely.
    pub fn format(&self) -> Format {
        // A file that cannot be read matches nothing here, and gets its error from the reader.
        let last_that = |test: fn(Format, &Input) -> Result<bool>| {
            Format::ALL.iter().copied().rfind(|&format| test(format, self.input()).unwrap_or(false))
        };
        // The extensions of edge lists, such as `.txt`, are given to files of every kind.
        let by_extension = || Format::from_path(self.name()).filter(|&format| format != Format::Edges);
        (self.options().format)
            .or_else(|| last_that(is_certain))
            .or_else(by_extension)
            .or_else(|| matches!(graph6::likeness(self), Ok(graph6::Likeness::Full)).then_some(Format::Graph6))
            .or_else(|| last_that(is_likely))
            .unwrap_or(Format::Edges)
    }
}

/// Reads the graphs that `source` [picks](Source::picks), and tells `watch` where their moves are written.
///
/// If the format is only a guess, other formats that would fit are named.
pub(super) fn read(source: &Source, watch: &mut MoveWatch<'_>) -> Result<Vec<ParsedGraph>> {
    let format = source.format();
    let options = source.options();
    // Any XML is given to the reader of GraphML, so there the content is no proof.
    // graph6 can spell any word, and is strict enough to refuse other formats by itself.
    if format == Format::GraphMl || (format != Format::Graph6 && !is_certain(format, source.input())?) {
        settle(foreign::doubt(source, format)?, Some(source.input()), options)?;
    }
    match format {
        Format::Dot => dot::read(source, watch),
        Format::Edges if options.format.is_none() => {
            Ok(vec![fallback::review(source, rows::read(source, format, watch))?])
        }
        Format::Edges | Format::Adjacency | Format::Counted => Ok(vec![rows::read(source, format, watch)?]),
        Format::Tgf => listing::read(source, format, watch, tgf::parse),
        Format::Facts => listing::read(source, format, watch, facts::parse),
        Format::GraphMl => {
            listing::read(&source.with_input(xml::decoded(source.input())?), format, watch, graphml::parse)
        }
        Format::Json => listing::read(source, format, watch, json::parse),
        Format::Mermaid => listing::read(source, format, watch, mermaid::parse),
        Format::DrawIo => listing::read(source, format, watch, drawio::parse),
        Format::Matrix => listing::read(source, format, watch, rows::matrix::parse),
        Format::Degrees => listing::read(source, format, watch, degrees::parse),
        Format::Graph6 => graph6::read(source, watch),
    }
}
