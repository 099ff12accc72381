//! A whole game in a figure.
//!
//! It may have a hundred million moves, so its nodes and edges are not listed. A back end that can stream asks for
//! each mark as it gets there, and any other asks for a [`Panel`].

use fixedbitset::FixedBitSet;

use super::footer::Tally;
use super::marker::{Marker, Merit, edge_mark};
use super::marks::EdgeMark;
use super::panel::{Edge, Node, Panel, flattened};
use crate::diagram::drawn::Drawn;
use crate::diagram::view::View;
use crate::dot::{Attributes, Drawing};
use crate::graph::Position;
use crate::text::utf8_or_latin1;
use crate::value::Outcome;

/// No one lays out a larger graph, so it needs no ranks.
const MOST_RANKED: usize = 20_000;

/// Every position and move of a game, with its author's drawing if it has one.
pub(crate) struct WholeGame<'a> {
    pub(crate) marker: Marker<'a>,
    pub(crate) drawn: Option<&'a Drawn>,
    /// It is asked at the end of every move, so it is a table of its own, small enough for the cache.
    p_positions: FixedBitSet,
}

impl<'a> WholeGame<'a> {
    pub(super) fn new(marker: Marker<'a>, drawn: Option<&'a Drawn>) -> Self {
        let solution = marker.solution;
        let mut p_positions = FixedBitSet::with_capacity(solution.graph().position_count());
        solution.graph().positions().for_each(|at| p_positions.set(at.index(), solution.outcome(at) == Outcome::P));
        Self { marker, drawn, p_positions }
    }

    /// The attributes that the author gave the node of `position`; none if the game has no drawing.
    #[inline]
    pub(crate) fn authored(&self, position: Position) -> Attributes<'a> {
        self.drawn.map(|drawn| drawn.attributes_of(position)).unwrap_or_default()
    }

    #[inline]
    pub(crate) fn merit(&self, from: Position, to: Position) -> Merit {
        if self.p_positions.contains(to.index()) { self.marker.merit_of_move_to_p(from, to) } else { Merit::None }
    }

    /// The best merit among the moves that an edge of the drawing stands for; `None` if it is no move.
    #[inline]
    pub(crate) fn merit_of_edge(&self, drawn: &Drawn, edge: usize, ends: (u32, u32)) -> Option<Merit> {
        drawn.game.moves(edge, ends).map(|(from, to)| self.merit(from, to)).max()
    }

    /// The mark of an edge of the drawing.
    pub(crate) fn mark_of_edge(&self, drawn: &Drawn, edge: usize, ends: (u32, u32)) -> EdgeMark {
        let (merit, authored) = (self.merit_of_edge(drawn, edge, ends), drawn.game.drawing.edge_attributes(edge));
        let mark = merit.map(|merit| edge_mark(merit, authored, self.marker.options.style));
        let handle = drawn.game.moves(edge, ends).next().and_then(|(from, to)| self.marker.move_handle(from, to));
        EdgeMark { handle, ..mark.unwrap_or_default() }
    }

    /// For a game with no drawing, the groups of positions that belong on one line, from the top down.
    pub(crate) fn ranks(&self) -> impl Iterator<Item = &'a [u32]> {
        let solution = self.marker.solution;
        solution.order().by_level().rev().take_while(|_| solution.graph().position_count() <= MOST_RANKED)
    }

    pub(super) fn tally(&self) -> Tally {
        let (graph, mut tally) = (self.marker.solution.graph(), Tally::default());
        // Neighbouring nodes mostly have the same attributes, so the answer for the last is kept.
        let (mut last_lists, mut may_fill) = (None, true);
        for position in graph.positions() {
            let authored = self.authored(position);
            let lists = Some((authored.defaults.identity(), authored.own.identity()));
            if std::mem::replace(&mut last_lists, lists) != lists {
                may_fill = self.marker.may_fill(authored);
            }
            if may_fill {
                tally.add_fill(self.marker.fill_of(position));
            }
            tally.has_hexagons |=
                graph.is_split(position) && (self.drawn.is_none() || authored.value("shape") == Some(b"hexagon"));
        }
        tally
    }

    /// All the nodes and edges, listed. Those of a drawing include its decoration.
    pub(super) fn to_panel(&self) -> Panel {
        let Some(drawn) = self.drawn else {
            let view = View::whole(self.marker.solution.graph());
            return Panel::of_view(&view, &self.marker, None, |from, to| self.merit(from, to));
        };
        let mut panel = Panel::of_drawing(&drawn.game.drawing, |edge, ends| self.mark_of_edge(drawn, edge, ends));
        for (node, position) in drawn.game.nodes() {
            panel.nodes[node as usize].mark = Some(self.marker.node(position, self.authored(position)));
        }
        panel
    }
}

impl Panel {
    /// A drawing as its author made it. `mark` gives the mark of an edge from its number and its ends.
    pub(super) fn of_drawing(drawing: &Drawing, mark: impl Fn(usize, (u32, u32)) -> EdgeMark) -> Self {
        let node = |node| Node {
            name: utf8_or_latin1(drawing.names.get(node)).into_owned(),
            authored: Some(flattened(drawing.node_attributes(node), &[])),
            ..Node::default()
        };
        let edge = |(edge, (tail, head)): (usize, (u32, u32))| Edge {
            tail: tail as usize,
            head: head as usize,
            authored: Some(flattened(drawing.edge_attributes(edge), &[])),
            label: None,
            mark: mark(edge, (tail, head)),
        };
        Self {
            nodes: (0..drawing.names.len() as u32).map(node).collect(),
            edges: drawing
                .edges
                .iter()
                .enumerate()
                .filter(|&(edge, _)| !drawing.is_restatement(edge))
                .map(edge)
                .collect(),
            ..Self::default()
        }
    }
}
