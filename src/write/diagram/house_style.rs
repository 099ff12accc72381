//! How a graph, its nodes and its edges look when no author has drawn them, as DOT attributes.

use super::palette::{QUIET, square_fill};
use super::stroke::SANS;
use crate::base::text::is_board;
use crate::read::dot::ListBuffer;
use crate::theory::graph::{Board, GameGraph, Position, Square};
use crate::write::export::dot::{NodeMeaning, add_frame};

pub(super) fn canvas() -> ListBuffer {
    [("fontname", SANS), ("nodesep", "0.3"), ("ranksep", "0.35"), ("pad", "0.15")].into_iter().collect()
}

pub(super) fn node_defaults() -> ListBuffer {
    let defaults = [
        ("shape", "box"),
        ("style", "rounded,filled"),
        ("fontname", SANS),
        ("fontsize", "12"),
        ("margin", "0.08,0.06"),
        ("width", "0.45"),
        ("height", "0.4"),
    ];
    defaults.into_iter().collect()
}

pub(super) fn edge_defaults() -> ListBuffer {
    [("color", QUIET), ("fontname", SANS), ("fontsize", "10"), ("arrowsize", "0.7")].into_iter().collect()
}

/// The attributes that the node of `position` has beyond the defaults: those that say what it is in the game, and how
/// that is shown. If it `keeps_frame`, it has any place and size that its author gave it.
#[inline]
pub(super) fn node_attributes(graph: &GameGraph, position: Position, keeps_frame: bool) -> ListBuffer {
    let meaning = NodeMeaning::of(graph, position);
    let board = graph.board(position);
    let mut list = ListBuffer::default();
    if let Some(board) = board {
        list.set_html("label", &board_table(board));
    }
    let label = meaning.label.filter(|_| board.is_none());
    NodeMeaning { label, ..meaning }.add_to(&mut list);
    if label.is_some_and(is_board) {
        list.set("fontname", "Courier");
    }
    if meaning.is_split {
        list.set("shape", "hexagon");
        list.set("style", "solid");
    }
    graph.frame(position).filter(|_| keeps_frame).inspect(|&frame| add_frame(frame, &mut list));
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
