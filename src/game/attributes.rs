//! The DOT attributes that mean something to a game, and those that annotation writes.
//!
//! The parser knows no attribute by name, so it is told here which to keep and which are marks.

use crate::dot::{Detail, MarkStyle, ParseOptions};

/// The name of the node that holds a legend.
pub(crate) const LEGEND: &str = "grundy_legend";

/// The marks of annotation. Files that any release annotated must go on being recognised, so no key may ever be removed.
pub(crate) const MARKS: MarkStyle = MarkStyle {
    tag: "/*grundy*/",
    remark: "/*grundy: ",
    node_keys: &[
        "grundy",
        "outcome",
        "remoteness",
        "misere_grundy",
        "genus",
        "label",
        "xlabel",
        "style",
        "fillcolor",
        "fontcolor",
        "penwidth",
        "peripheries",
    ],
    edge_keys: &["winning", "key", "color", "penwidth"],
    own_node: LEGEND,
};

/// Whether an attribute can change the game. A label names a move, and can make a cluster a legend.
fn decides_game(key: &[u8], is_for_nodes: bool) -> bool {
    matches!(key, b"style" | b"game" | b"dir" | b"key" | b"start" | b"sum" | b"cluster")
        || (key == b"label" && !is_for_nodes)
}

/// How to parse a drawing of a game. The marks of annotation are passed over unless `reads_marks`.
pub(crate) fn parse_options(detail: Detail, reads_marks: bool) -> ParseOptions {
    let marks = (!reads_marks).then_some(&MARKS);
    ParseOptions { detail, marks, keeps: decides_game, placing_keys: &["grundy", "outcome"] }
}
