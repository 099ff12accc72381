//! Writes a game in a format that reads back as the same game. Each format has a file here.

pub(crate) mod dot;
mod graphml;
mod json;
mod rows;

use std::io::Write;

use crate::error::{Error, ErrorKind, Result};
use crate::graph::GameGraph;
use crate::output::fits_xml;
use crate::text::quoted;

/// A format that [`export`] writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ExportFormat {
    /// Plain DOT.
    Dot,
    /// One move a line, as networkx reads it.
    Edges,
    /// One move a row, under a header.
    Csv,
    /// GraphML.
    GraphMl,
    /// Node-link JSON.
    Json,
}

/// Writes the positions, the moves with their labels, the start and the splits of `graph`.
pub fn export(graph: &GameGraph, format: ExportFormat, out: &mut dyn Write) -> Result<()> {
    let is_unwritable = |name: &str| match format {
        ExportFormat::Dot | ExportFormat::Edges => name.contains('\0'),
        ExportFormat::Csv => name.is_empty() || name.contains('\0'),
        ExportFormat::GraphMl => !name.chars().all(fits_xml),
        ExportFormat::Json => false,
    };
    if let Some(position) = graph.positions().find(|&position| is_unwritable(graph.name(position))) {
        let text = format!("this format cannot hold the name {}", quoted(graph.name(position)));
        return Err(Error::new(ErrorKind::Undefined, text).with_help("export as JSON, or rename the position"));
    }
    Ok(match format {
        ExportFormat::Dot => dot::write(graph, out),
        ExportFormat::Edges => rows::write_edges(graph, out),
        ExportFormat::Csv => rows::write_csv(graph, out),
        ExportFormat::GraphMl => graphml::write(graph, out),
        ExportFormat::Json => json::write(graph, out),
    }?)
}
