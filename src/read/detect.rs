//! Tells the format from a file's content and extension.

use std::path::Path;

use super::{dot, facts, rows, tgf};
use crate::{Format, Source};

const EXTENSIONS: &[(Format, &[&str])] = &[
    (Format::Dot, &["dot", "gv"]),
    (Format::Edges, &["txt", "csv", "tsv", "tab", "edges", "edgelist", "el", "ncol"]),
    (Format::Adjacency, &["adjlist", "adj"]),
    (Format::Tgf, &["tgf"]),
    (Format::Facts, &["lp", "pl", "asp", "facts"]),
    (Format::GraphMl, &["graphml"]),
    (Format::Json, &["json"]),
];

/// The extension in lower case, looking through `.gz`.
pub(super) fn extension(path: &Path) -> Option<String> {
    let last = path.extension()?.to_str()?.to_ascii_lowercase();
    if last == "gz" { extension(Path::new(path.file_stem()?)) } else { Some(last) }
}

impl Format {
    /// The format that the extension of `path` suggests, looking through `.gz`.
    pub fn from_path(path: impl AsRef<Path>) -> Option<Self> {
        let extension = extension(path.as_ref())?;
        EXTENSIONS.iter().find(|(_, known)| known.contains(&extension.as_str())).map(|&(format, _)| format)
    }
}

impl Source {
    /// The format by which the source is read: the one in its options, else the one detected.
    pub fn format(&self) -> Format {
        let text = self.text().trim_ascii_start();
        match (self.options().format, Format::from_path(self.name())) {
            (Some(format), _) => format,
            _ if text.starts_with(rows::SIGNATURE.as_bytes()) => Format::Edges,
            _ if dot::has_header(text) => Format::Dot,
            _ if [&b"<?xml"[..], b"<graphml", b"<!--", b"<!DOCTYPE"].iter().any(|start| text.starts_with(start)) => {
                Format::GraphMl
            }
            (_, Some(format)) if format != Format::Edges => format,
            _ if starts_like_json(text) => Format::Json,
            _ if facts::starts_with_fact(text) => Format::Facts,
            _ if tgf::fits(text) => Format::Tgf,
            _ => Format::Edges,
        }
    }
}

/// Names in an edge list may be bracketed too, as in `[1, 2] [0, 2]`.
fn starts_like_json(text: &[u8]) -> bool {
    match text {
        [b'{', rest @ ..] => rest.trim_ascii_start().strip_prefix(b"\"").is_some_and(|key| {
            memchr::memchr(b'"', key).is_some_and(|end| key[end + 1..].trim_ascii_start().starts_with(b":"))
        }),
        [b'[', rest @ ..] if matches!(rest.trim_ascii_start().first(), Some(b'[' | b'{')) => {
            serde_json::from_slice::<&serde_json::value::RawValue>(text).is_ok()
        }
        _ => false,
    }
}
