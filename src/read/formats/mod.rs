//! The formats that are read.
//!
//! Each format is a module with a [`Reader`], which says whether it recognises a file and reads it. The table below
//! lists them, and both [`Format`] and detection are made from that table.

mod built;
mod degrees;
pub(super) mod dot;
#[cfg(feature = "dot-parser")]
pub(super) mod dot_parser;
mod drawio;
mod facts;
pub(super) mod fallback;
pub(super) mod foreign;
mod graphml;
mod json;
mod listing;
pub(crate) mod mermaid;
pub(super) mod reader;
pub(crate) mod rows;
mod sketch;
mod tgf;
mod xml;

use std::path::Path;

use reader::Reader;
use strum::{IntoStaticStr, VariantArray};

use super::source;
use crate::base::words::Words;

/// Declares [`Format`], with a variant for each reader.
macro_rules! formats {
    ($($variant:ident: $reader:path, $doc:literal;)*) => {
        /// A file format.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, IntoStaticStr, VariantArray)]
        #[strum(serialize_all = "lowercase")]
        #[non_exhaustive]
        pub enum Format {
            $(#[doc = $doc] $variant,)*
        }

        impl Format {
            pub(super) const fn reader(self) -> &'static Reader {
                match self {
                    $(Self::$variant => &$reader,)*
                }
            }
        }
    };
}

// If a file suits two formats equally, the later one is taken. New formats go at the end.
formats! {
    Dot: dot::READER, "Graphviz's language.";
    Edges: rows::EDGES, "One move a row, with any usual separator or an arrow.";
    Adjacency: rows::ADJACENCY, "A position and then all its options, on one row.";
    Counted: rows::COUNTED, "A first line `N M`, then `M` moves between positions numbered up to `N`.";
    Tgf: tgf::READER, "Trivial Graph Format.";
    Facts: facts::READER, "Facts such as `move(a, b).`";
    GraphMl: graphml::READER, "GraphML.";
    Json: json::READER, "JSON in any usual shape, or a literal of Python.";
    Mermaid: mermaid::READER, "A flowchart or a state diagram in Mermaid, bare or inside Markdown.";
    DrawIo: drawio::READER, "A file of draw.io, with a graph on each page.";
    Matrix: rows::matrix::READER, "An adjacency matrix, with or without names.";
    Degrees: degrees::READER, "The number of positions, then a row `d v1 … vd` with the options of each.";
}

impl Format {
    /// The format that the extension of `path` suggests, looking through `.gz`.
    pub fn from_path(path: impl AsRef<Path>) -> Option<Self> {
        let extension = source::extension(path.as_ref())?;
        Self::ALL.iter().copied().find(|format| format.reader().extensions.contains(&extension.as_str()))
    }
}
