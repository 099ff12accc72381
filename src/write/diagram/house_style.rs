//! How a graph, its nodes and its edges look when no author has drawn them, as DOT attributes.

use super::palette::{QUIET, square_fill};
use super::stroke::SANS;
use crate::base::text::is_board;
use crate::read::dot::{ListBuffer, quote};
use crate::theory::graph::{Board, GameGraph, Position, Square};
use crate::write::dot::game::{add_frame, add_meaning, needed_label};

pub(super) fn canvas() -> ListBuffer {
    ListBuffer::of(&[("fontname", SANS), ("nodesep", "0.3"), ("ranksep", "0.35"), ("pad", "0.15")])
}

/// The look of every node, with the attributes that the user has `given`.
pub(super) fn node_defaults(given: &[(String, String)]) -> ListBuffer {
    let mut list = ListBuffer::of(&[("shape", "box"), ("style", "rounded,filled"), ("fontname", SANS)]);
    list.set_all(&[("fontsize", "12"), ("margin", "0.08,0.06"), ("width", "0.45"), ("height", "0.4")]);
    list.set_all(given);
    list
}

/// The same for edges.
pub(super) fn edge_defaults(given: &[(String, String)]) -> ListBuffer {
    let mut list = ListBuffer::of(&[("color", QUIET), ("fontname", SANS), ("fontsize", "10"), ("arrowsize", "0.7")]);
    list.set_all(given);
    list
}

/// The attributes that the node of `position` has beyond the defaults: those that say what it is in the game, and how
/// that is shown.
#[inline]
pub(super) fn node(graph: &GameGraph, position: Position) -> ListBuffer {
    let mut list = ListBuffer::default();
    let mut needs_monospace = false;
    if let Some(board) = graph.board(position) {
        list.set_html("label", &board_table(board));
    } else if let Some(label) = needed_label(graph, position) {
        list.set("label", &quote::label(label));
        needs_monospace = is_board(label);
    }
    add_meaning(graph, position, &mut list);
    if needs_monospace {
        list.set("fontname", "Courier");
    }
    if graph.is_split(position) {
        list.set_all(&[("shape", "hexagon"), ("style", "solid")]);
    }
    list
}

/// Like [`node`], with any place and size that its author gave it.
#[inline]
pub(super) fn framed_node(graph: &GameGraph, position: Position) -> ListBuffer {
    let mut list = node(graph, position);
    add_frame(graph, position, &mut list);
    list
}

/// A board as a Graphviz HTML table.
fn board_table(board: &Board) -> String {
    let cell = |&square: &Square| {
        let fill = square_fill(square).map_or_else(String::new, |fill| format!(r#" bgcolor="{fill}""#));
        format!(r#"<td width="8" height="8"{fill}></td>"#)
    };
    let rows: String =
        board.rows().iter().map(|row| format!("<tr>{}</tr>", row.iter().map(cell).collect::<String>())).collect();
    format!(r#"<table border="0" cellspacing="1" cellpadding="0">{rows}</table>"#)
}
