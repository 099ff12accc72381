//! Finds the arrows from nowhere that mark the start of a drawing.
//!
//! DOT has no edge without a tail, so people hang such an arrow on a node that shows nothing. Taken for a position, that
//! node would add a move to the game and turn its verdict round. So a visible edge is a *start arrow* if its tail has no
//! other edge and shows nothing, or only a word such as "start", and its head is drawn differently.
//! The last condition spares a game whose positions are all drawn as points. Any other bare text is a doubt.

use std::ops::Range;

use super::captions::{Captions, JoinedNote};
use super::conventions::Conventions;
use super::decoration::{Decoration, is_decoration};
use super::edge_styles::arrows;
use super::look::{Look, is_invisible, is_marked_as_position, is_said_to_be_position, may_have_text};
use super::node_text::NodeTexts;
use crate::base::text::{one_line, quoted};
use crate::read::dot::Drawing;
use crate::read::doubt::Doubt;

/// What people write at the tail of a start arrow, in lower case and with only its letters.
const START_WORDS: &[&str] = &[
    "start", "starthere", "startstate", "startposition", "startingposition", "begin", "beginhere", "init", "initial",
    "initialstate", "initialposition", "entry", "开始", "開始", "起点", "起點", "起始", "初始", "初始状态", "初始狀態",
    "初始局面", "从这里开始", "從這裡開始",
];

/// An edge that marks the start, with the nodes that it leaves and reaches.
#[derive(Clone, Copy, Debug)]
pub(super) struct StartArrow {
    pub(super) edge: usize,
    pub(super) tail: u32,
    pub(super) head: u32,
}

/// What an edge is, if its tail has no other.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pointer {
    Move,
    Start,
    /// Its tail is text, which may be a position or a remark.
    Unclear,
}

impl Pointer {
    /// What the edge is, given the look and the text of each of its ends.
    pub(crate) fn between(
        (tail, tail_text): (Look, &str),
        (head, head_text): (Look, &str),
        conventions: Conventions,
    ) -> Self {
        let tail_text = tail_text.trim();
        let start_if = |is_start| if is_start { Self::Start } else { Self::Move };
        match (tail, head) {
            (Look::Outlined, _) | (Look::Note, Look::Note) => Self::Move,
            // Among nodes that are only text, one that says "start" is a position like the others.
            (Look::Bare, Look::Bare) => start_if(tail_text.is_empty() && !head_text.trim().is_empty()),
            (Look::Bare, _) if tail_text.is_empty() || tail_text.eq_ignore_ascii_case("start") => Self::Start,
            (Look::Bare | Look::Note, _) if conventions.is_board => Self::Move,
            (Look::Bare | Look::Note, _) if says_start(tail_text) => Self::Start,
            (Look::Bare | Look::Note, _) => Self::Unclear,
            _ => start_if(tail != head),
        }
    }
}

/// Whether `text` does no more than point out the start.
fn says_start(text: &str) -> bool {
    let letters: String = text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect();
    START_WORDS.contains(&&*letters)
}

/// The doubt about an edge at `span`, which joins what may be a `remark` to a `position`. Both are given by their texts.
pub(crate) fn unclear_pointer(span: Option<Range<usize>>, remark: &str, position: &str) -> Doubt {
    let [remark, position] = [remark, position].map(|text| quoted(&one_line(text)));
    let text = format!("{remark} is drawn as text, and may be a position or only a remark on {position}");
    Doubt::somewhere(span, text, "give it game=true if it is a position, or game=false if it is not")
}

/// The edges from nodes that have no other, and that are not plainly moves.
#[derive(Default)]
pub(super) struct Pointers {
    /// The start arrows, in the order of the text.
    pub(super) starts: Vec<StartArrow>,
    /// The first edge that is [unclear](Pointer::Unclear).
    pub(super) unclear: Option<StartArrow>,
}

/// The visible edges whose tail has no other edge and no outline. Only the text of their ends is yet to be looked at.
fn candidates(drawing: &Drawing, conventions: Conventions) -> Vec<StartArrow> {
    let may_show_nothing = || may_have_text(drawing) || drawing.any_list_mentions("point");
    if conventions.literal || !drawing.has_node_attributes() || !may_show_nothing() {
        return Vec::new();
    }
    // An edge that only steers the layout, as from a title, does not make its end a position.
    let skips_unseen = !conventions.is_board && drawing.has_edge_attributes() && drawing.any_list_mentions("invis");
    let counts =
        |edge| !(drawing.is_restatement(edge) || (skips_unseen && is_decoration(drawing.edge_attributes(edge))));
    let edges = || drawing.edges.iter().enumerate().filter(|&(edge, _)| counts(edge));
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
        let (tail, head) = conventions.pointing(arrows(drawing, own), (tail, head));
        let attributes = drawing.node_attributes(tail);
        let is_position = || is_marked_as_position(attributes) || own.flag("game") == Some(true);
        let is_loose = degrees[tail as usize].0 == 1 && Look::of(attributes) != Look::Outlined;
        (is_loose && !is_invisible(own) && !is_position()).then_some(StartArrow { edge, tail, head })
    };
    edges().filter_map(arrow).collect()
}

/// Whether finding the start arrows needs the labels of the nodes, which the fastest reading leaves out.
pub(super) fn needs_labels(drawing: &Drawing, conventions: Conventions) -> bool {
    let has_text =
        |arrow: &StartArrow| matches!(Look::of(drawing.node_attributes(arrow.tail)), Look::Bare | Look::Note);
    candidates(drawing, conventions).iter().any(has_text)
}

/// Finds the pointers of a drawing, in linear time.
pub(super) fn find(
    drawing: &Drawing,
    conventions: Conventions,
    decoration: &Decoration,
    captions: &Captions,
) -> Pointers {
    let texts = NodeTexts::new(drawing);
    let mut found = Pointers::default();
    if let Some(JoinedNote { edge, note, position }) = captions.unclear {
        found.unclear = Some(StartArrow { edge, tail: note as u32, head: position as u32 });
    }
    for arrow in candidates(drawing, conventions) {
        if decoration.has_node(arrow.head) || decoration.has_edge(arrow.edge) {
            continue;
        }
        let [tail, head] = [arrow.tail, arrow.head].map(|node| drawing.node_attributes(node));
        let [tail_text, head_text] = [arrow.tail, arrow.head].map(|node| texts.shown(node));
        let is_settled = decoration.has_node(arrow.tail)
            || is_decoration(drawing.edge_attributes(arrow.edge))
            || is_said_to_be_position(tail)
            || (captions.has_bare_positions && Look::of(tail) == Look::Bare);
        match Pointer::between((Look::of(tail), &tail_text), (Look::of(head), &head_text), conventions) {
            Pointer::Start => found.starts.push(arrow),
            Pointer::Unclear if !is_settled => _ = found.unclear.get_or_insert(arrow),
            _ => {}
        }
    }
    found
}
