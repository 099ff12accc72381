//! Writes a game in a format that reads back as the same game. Each format has a file here.

mod content;
mod dot;
mod graphml;
mod json;
mod mermaid;
mod rows;

use std::io::Write;

use content::Content;
use strum::{IntoStaticStr, VariantArray};

use crate::base::error::{Error, ErrorKind, Note, Result, Setting, remedy};
use crate::base::escape::fits_xml;
use crate::base::text::quoted;
use crate::theory::graph::GameGraph;
use crate::theory::solve::Solution;
use crate::write::stored_play::StoredPlay;

/// The default of Mermaid's setting `maxEdges`.
const MOST_MERMAID_EDGES: usize = 500;

/// A format that [`export`] writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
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
    /// A Mermaid flowchart. It holds labels, marks, endings, scores and players, but no other attributes.
    Mermaid,
}

impl ExportFormat {
    /// What other programs will not make of `graph` in this format, although this crate reads it back.
    pub fn warnings(self, graph: &GameGraph) -> Vec<Note> {
        match self {
            Self::Edges => rows::edge_list_warnings(graph),
            Self::Mermaid if graph.move_count() > MOST_MERMAID_EDGES => {
                let text = format!("Mermaid draws at most {MOST_MERMAID_EDGES} edges, unless its site allows more");
                let remedy = remedy!["try ", Setting::Reduce, ", or annotate it for a picture"];
                vec![Note::warning(text).with_remedy(remedy)]
            }
            _ => Vec::new(),
        }
    }
}

/// Writes the positions and the moves of `graph`, with the start, the splits, the endings, the play, the scores, the
/// players, and any labels and attributes.
///
/// A file's attributes are there only if it was read with [`Keep::Attributes`](crate::read::game::Keep::Attributes).
pub fn export(graph: &GameGraph, format: ExportFormat, out: &mut dyn Write) -> Result<()> {
    write(Content { graph, solution: None, play: &StoredPlay::new(graph, graph.play()) }, format, out)
}

/// Like [`export`], and gives each position `grundy` and `outcome`, and each move `winning`. In a scored
/// game they are `grundy_score` and `grundy_best` instead.
pub fn export_with_values(solution: &Solution, format: ExportFormat, out: &mut dyn Write) -> Result<()> {
    let graph = solution.graph();
    write(Content { graph, solution: Some(solution), play: &StoredPlay::new(graph, solution.play()) }, format, out)
}

fn write(content: Content<'_>, format: ExportFormat, out: &mut dyn Write) -> Result<()> {
    let graph = content.graph;
    let is_unwritable = |name: &str| match format {
        ExportFormat::Dot | ExportFormat::Edges => name.contains('\0'),
        ExportFormat::Csv => name.is_empty() || name.contains('\0'),
        ExportFormat::GraphMl => !name.chars().all(fits_xml),
        ExportFormat::Json | ExportFormat::Mermaid => false,
    };
    if let Some(position) = graph.positions().find(|&position| is_unwritable(graph.name(position))) {
        let text = format!("this format cannot hold the name {}", quoted(graph.name(position)));
        return Err(Error::new(ErrorKind::Undefined, text).with_help("export as JSON, or rename the position"));
    }
    let labels_at = |at| graph.labelled_options(at).filter_map(|(_, label)| label).chain(graph.own_label(at));
    if matches!(format, ExportFormat::GraphMl | ExportFormat::Dot | ExportFormat::Csv)
        && let Some(label) =
            graph.positions().flat_map(labels_at).find(|label| !label.is_empty() && is_unwritable(label))
    {
        let text = format!("this format cannot hold the label {}", quoted(label));
        return Err(Error::new(ErrorKind::Undefined, text).with_help("export as JSON, or change the label"));
    }
    Ok(match format {
        ExportFormat::Dot => dot::write(content, out),
        ExportFormat::Edges => rows::write_edges(content, out),
        ExportFormat::Csv => rows::write_csv(content, out),
        ExportFormat::GraphMl => graphml::write(content, out),
        ExportFormat::Json => json::write(content, out),
        ExportFormat::Mermaid => mermaid::write(content, out),
    }?)
}
