//! Finds the arrows from nowhere that mark the start of a drawing.
//!
//! DOT has no edge without a tail, so people hang such an arrow on a node that shows nothing. Taken for a position, that
//! node would add a move to the game and turn its verdict round. So a visible edge is a *start arrow* if its tail has no
//! other edge and shows nothing, and its head is drawn differently. The last condition spares a game whose positions
//! are all drawn as points.

use super::conventions::{Conventions, Direction, Ways};
use super::decoration::{Decoration, is_invisible};
use super::edge_styles::arrows;
use super::node_text::NodeTexts;
use crate::base::text::utf8_or_latin1;
use crate::read::dot::{Attributes, Drawing};

/// An edge that marks the start, with the nodes that it leaves and reaches.
#[derive(Clone, Copy, Debug)]
pub(super) struct StartArrow {
    pub(super) edge: usize,
    pub(super) tail: u32,
    pub(super) head: u32,
}

/// How a node is drawn, as far as telling it from a start arrow's tail needs.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Look {
    Invisible,
    Point,
    /// It has no outline, and shows at most its text.
    Bare,
    #[default]
    Outlined,
}

/// Whether a node with this shape draws nothing around its text.
pub(crate) fn has_no_outline(shape: &[u8]) -> bool {
    matches!(shape, b"none" | b"plain" | b"plaintext")
}

impl Look {
    fn of(attributes: Attributes<'_>) -> Self {
        match attributes.value("shape").unwrap_or_default() {
            _ if is_invisible(attributes) => Self::Invisible,
            b"point" => Self::Point,
            shape if has_no_outline(shape) && attributes.value("image").is_none() => Self::Bare,
            _ => Self::Outlined,
        }
    }
}

/// Whether the only edge of a tail marks the start, given the look and the text of each of its ends.
pub(crate) fn is_start_arrow((tail, tail_text): (Look, &str), (head, head_text): (Look, &str)) -> bool {
    let tail_text = tail_text.trim();
    match (tail, head) {
        (Look::Outlined, _) => false,
        // Among nodes that are only text, one that says "start" is a position like the others.
        (Look::Bare, Look::Bare) => tail_text.is_empty() && !head_text.trim().is_empty(),
        (Look::Bare, _) => tail_text.is_empty() || tail_text.eq_ignore_ascii_case("start"),
        _ => tail != head,
    }
}

/// The visible edges whose tail has no other edge and no outline. Only the text of their ends is yet to be looked at.
fn candidates(drawing: &Drawing, conventions: Conventions) -> Vec<StartArrow> {
    let may_show_nothing = ["invis", "point", "none", "plain"].iter().any(|word| drawing.any_list_mentions(word));
    if conventions.literal || !drawing.has_node_attributes() || !may_show_nothing {
        return Vec::new();
    }
    let edges = || drawing.edges.iter().enumerate().filter(|&(edge, _)| !drawing.is_restatement(edge));
    // For each node, its number of edges up to 2, and the other end of the last. A strict graph merges repeated edges.
    let mut degrees = vec![(0u8, u32::MAX); drawing.names.len()];
    for (_, (tail, head)) in edges() {
        for (node, other) in [(tail, head), (head, tail | 1 << 31)] {
            let (count, last) = degrees[node as usize];
            degrees[node as usize] = ((count + u8::from(!drawing.header.is_strict || last != other)).min(2), other);
        }
    }
    let arrow = |(edge, (tail, head)): (usize, (u32, u32))| {
        if degrees[tail as usize].0 != 1 && degrees[head as usize].0 != 1 {
            return None;
        }
        let own = drawing.edge_attributes(edge);
        let is_turned = conventions.direction == Some(Direction::Drawn) && arrows(drawing, own) == Ways::BACKWARD;
        let (tail, head) = if is_turned { (head, tail) } else { (tail, head) };
        let attributes = drawing.node_attributes(tail);
        let is_position = || {
            ["game", "start", "sum"].iter().any(|key| attributes.flag(key) == Some(true))
                || own.flag("game") == Some(true)
        };
        let is_loose = degrees[tail as usize].0 == 1 && Look::of(attributes) != Look::Outlined;
        (is_loose && !is_invisible(own) && !is_position()).then_some(StartArrow { edge, tail, head })
    };
    edges().filter_map(arrow).collect()
}

/// Whether finding the start arrows needs the labels of the nodes, which the fastest reading leaves out.
pub(crate) fn needs_labels(drawing: &Drawing, conventions: Conventions) -> bool {
    ["none", "plain"].iter().any(|word| drawing.any_list_mentions(word))
        && candidates(drawing, conventions)
            .iter()
            .any(|arrow| Look::of(drawing.node_attributes(arrow.tail)) == Look::Bare)
}

/// Every start arrow, in the order of the text. It takes linear time.
pub(super) fn find(drawing: &Drawing, conventions: Conventions, decoration: &Decoration) -> Vec<StartArrow> {
    let texts = NodeTexts::new(drawing);
    let text = |node| {
        let label = texts.of(node).map_or_else(|| drawing.names.get(node).to_vec(), String::into_bytes);
        let beside = drawing.node_attributes(node).value("xlabel").unwrap_or_default();
        utf8_or_latin1(&[&label, beside].concat()).into_owned()
    };
    let is_drawn_so = |arrow: &StartArrow| {
        let look = |node| Look::of(drawing.node_attributes(node));
        is_start_arrow((look(arrow.tail), &text(arrow.tail)), (look(arrow.head), &text(arrow.head)))
    };
    let mut arrows = candidates(drawing, conventions);
    arrows.retain(|arrow| !decoration.has_node(arrow.head) && !decoration.has_edge(arrow.edge) && is_drawn_so(arrow));
    arrows
}
