//! Describes a DOT drawing to the search for its [captions](super::captions).

use super::captions::{Captions, Figure, Grouping, Join};
use super::conventions::{Conventions, Ways};
use super::decoration::{Decoration, grouping, is_decoration};
use super::edge_styles::arrows;
use super::look::{Look, is_said_to_be_position, may_have_text};
use super::node_text::NodeTexts;
use crate::read::dot::{Body, DECLARED, Drawing};

/// Whether a drawing may have captions. If so, finding them needs the labels of its nodes.
pub(super) fn are_possible(drawing: &Drawing, conventions: Conventions) -> bool {
    if conventions.literal || conventions.is_board {
        return false;
    }
    let has_mixed_looks = || {
        let mut looks = (0..drawing.names.len() as u32).map(|node| Look::of(drawing.node_attributes(node)));
        let first = looks.clone().find(|look| matches!(look, Look::Bare | Look::Note));
        first.is_some_and(|first| looks.any(|look| look != first))
    };
    drawing.subgraphs[1..].iter().any(|subgraph| grouping(drawing, subgraph) == Grouping::Key)
        || (may_have_text(drawing) && has_mixed_looks())
}

/// The captions, of the nodes that are not yet `decoration`.
pub(super) fn find(drawing: &Drawing, conventions: Conventions, decoration: &Decoration) -> Captions {
    if !are_possible(drawing, conventions) {
        return Captions::default();
    }
    let join = |(edge, ends): (usize, (u32, u32))| {
        let attributes = drawing.edge_attributes(edge);
        let drawn = arrows(drawing, attributes);
        let (tail, head) = conventions.pointing(drawn, ends);
        let is_visible = !drawing.is_restatement(edge) && !decoration.has_edge(edge) && !is_decoration(attributes);
        let has_arrowhead = drawn != Ways::NEITHER;
        is_visible.then_some(Join { edge, tail: tail as usize, head: head as usize, has_arrowhead })
    };
    let texts = NodeTexts::new(drawing);
    let joins = drawing.edges.iter().enumerate().filter_map(join);
    Captions::find(&figures(drawing, decoration), joins, |node| texts.shown(node as u32))
}

fn figures(drawing: &Drawing, decoration: &Decoration) -> Vec<Figure> {
    let figure = |node| {
        let attributes = drawing.node_attributes(node);
        Figure {
            look: Look::of(attributes),
            is_left_out: decoration.has_node(node),
            is_position: is_said_to_be_position(attributes),
            ..Figure::default()
        }
    };
    let mut figures: Vec<Figure> = (0..drawing.names.len() as u32).map(figure).collect();
    let members = |body: &Body| drawing.mentions[body.mentions.clone()].iter().map(|it| (it & !DECLARED) as usize);
    let groupings: Vec<Grouping> = drawing.subgraphs.iter().map(|subgraph| grouping(drawing, subgraph)).collect();
    for body in drawing.bodies.iter().filter(|body| body.subgraph != 0) {
        let is_key = groupings[body.subgraph] == Grouping::Key;
        let is_rank = drawing.subgraph_attributes(&drawing.subgraphs[body.subgraph]).value("rank").is_some();
        let is_beside_rank = is_rank && members(body).any(|node| figures[node].look != Look::Bare);
        if is_key || is_beside_rank {
            for node in members(body) {
                figures[node].is_in_key |= is_key;
                figures[node].is_beside_rank |= is_beside_rank;
            }
        }
    }
    figures
}
