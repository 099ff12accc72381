//! The names of the formats that are read, and the extensions that suggest them.

use std::path::Path;

use strum::{IntoStaticStr, VariantArray};

/// A file format.
// If a file suits two formats equally, the later one is taken. New formats go at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Format {
    /// Graphviz's language.
    Dot,
    /// One move a row, with any usual separator or an arrow.
    Edges,
    /// A position and then all its options, on one row.
    Adjacency,
    /// A first line `N M`, then `M` moves between positions numbered up to `N`.
    Counted,
    /// Trivial Graph Format.
    Tgf,
    /// Facts such as `move(a, b).`
    Facts,
    /// GraphML.
    GraphMl,
    /// JSON in any usual shape, or a literal of Python.
    Json,
    /// A flowchart or a state diagram in Mermaid, bare or inside Markdown.
    Mermaid,
    /// A file of draw.io, with a graph on each page.
    DrawIo,
    /// An adjacency matrix, with or without names.
    Matrix,
    /// The number of positions, then a row `d v1 … vd` with the options of each.
    Degrees,
    /// graph6, sparse6 or digraph6, with a graph on each line.
    Graph6,
}

impl Format {
    /// The format that the extension of `path` suggests, looking through `.gz`.
    pub fn from_path(path: impl AsRef<Path>) -> Option<Self> {
        Some(match &*extension(path.as_ref())? {
            "dot" | "gv" => Self::Dot,
            "txt" | "csv" | "tsv" | "tab" | "edges" | "edgelist" | "el" | "ncol" => Self::Edges,
            "adjlist" | "adj" => Self::Adjacency,
            "tgf" => Self::Tgf,
            "lp" | "pl" | "asp" | "facts" | "apx" => Self::Facts,
            "graphml" => Self::GraphMl,
            "json" => Self::Json,
            "mmd" | "mermaid" => Self::Mermaid,
            "drawio" | "dio" => Self::DrawIo,
            "g6" | "s6" | "d6" | "graph6" | "sparse6" | "digraph6" => Self::Graph6,
            _ => return None,
        })
    }
}

/// The extension of `path` in lower case, looking through `.gz`.
pub(super) fn extension(path: &Path) -> Option<String> {
    let last = path.extension()?.to_str()?.to_ascii_lowercase();
    if last == "gz" { extension(Path::new(path.file_stem()?)) } else { Some(last) }
}
