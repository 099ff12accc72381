//! A whole game that is written as DOT.
//!
//! It may have a hundred million moves, so its nodes and edges are not listed. The back end asks for each mark as it
//! gets there.

use fixedbitset::FixedBitSet;

use super::footer::Tally;
use super::habits::{Habits, MOST_SURVEYED};
use super::marker::{Marker, Merit, edge_mark};
use super::marks::{EdgeMark, NodeMark};
use super::old_marks;
use crate::read::dot::{Attributes, ListBuffer};
use crate::theory::graph::Position;
use crate::theory::value::Outcome;
use crate::write::diagram::drawn::Drawn;
use crate::write::diagram::house_style;
use crate::write::diagram::options::Medium;
use crate::write::export::dot::KEEP_PLACES;

/// No one lays out a larger graph, so it needs no ranks.
const MOST_RANKED: usize = 20_000;

/// Every position and move of a game, with its author's drawing if it has one.
pub(crate) struct WholeGame<'a> {
    pub(crate) marker: Marker<'a>,
    pub(crate) drawn: Option<&'a Drawn>,
    pub(crate) habits: Habits,
    /// It is asked at the end of every move, so it is a table of its own, small enough for the cache.
    p_positions: FixedBitSet,
    /// What the nodes of a game with no drawing have in common.
    node_defaults: ListBuffer,
}

/// Calls `use_it` with the attributes as they are once `undoing` has been applied.
#[inline]
fn undone<T>(attributes: Attributes<'_>, undoing: &ListBuffer, use_it: impl FnOnce(Attributes<'_>) -> T) -> T {
    if undoing.is_empty() {
        return use_it(attributes);
    }
    let mut own = ListBuffer::default();
    attributes.own.entries().for_each(|(key, attribute)| own.push_new(key, attribute));
    own.apply(undoing);
    use_it(Attributes { own: own.list(), ..attributes })
}

impl<'a> WholeGame<'a> {
    pub(super) fn new(marker: Marker<'a>, drawn: Option<&'a Drawn>) -> Self {
        let solution = marker.solution;
        let graph = marker.solution.graph();
        let mut p_positions = FixedBitSet::with_capacity(graph.position_count());
        graph.positions().for_each(|at| p_positions.set(at.index(), solution.outcome(at) == Outcome::P));
        let frames: ListBuffer = KEEP_PLACES.into_iter().filter(|_| graph.has_frames()).collect();
        let canvas = drawn.map_or(frames.attributes(), |drawn| drawn.game.drawing.graph_attributes());
        let mut habits = Habits::new(canvas, Medium::Dot);
        let mut whole = Self { marker, drawn, habits, p_positions, node_defaults: house_style::node_defaults() };
        for position in graph.positions().take(MOST_SURVEYED) {
            whole.with_attributes(position, |attributes| {
                let see =
                    |own: Attributes<'_>| habits.see_node(graph.name(position), own, &marker.lines_to_fit(position));
                undone(attributes, &old_marks::undoing_node(attributes), see);
            });
        }
        if let Some(Drawn { game, .. }) = drawn {
            habits.has_start_arrow = game.has_start_arrow();
            let drawing = &game.drawing;
            let mut last_lists = None;
            for (edge, ends) in drawing.edges.iter().enumerate().take_while(|_| drawing.has_edge_attributes()) {
                // Neighbouring edges mostly have the same attributes.
                if last_lists != Some(drawing.edge_lists(edge)) && game.moves(edge, ends).next().is_some() {
                    last_lists = Some(drawing.edge_lists(edge));
                    habits.see_edge(drawing.edge_attributes(edge));
                }
            }
        }
        whole.habits = habits;
        whole
    }

    /// Calls `use_it` with the attributes that the node of `position` has without its mark.
    #[inline]
    pub(crate) fn with_attributes<T>(&self, position: Position, use_it: impl FnOnce(Attributes<'_>) -> T) -> T {
        match self.drawn {
            Some(drawn) => use_it(drawn.attributes_of(position)),
            None => {
                let own = house_style::node_attributes(self.marker.solution.graph(), position, true);
                use_it(Attributes { defaults: self.node_defaults.list(), own: own.list() })
            }
        }
    }

    /// Calls `use_it` with the mark of `position`, the attributes that undo any old mark, and those that the node then has.
    pub(crate) fn with_mark<T>(
        &self,
        position: Position,
        attributes: Attributes<'_>,
        use_it: impl FnOnce(&NodeMark, &ListBuffer, Attributes<'_>) -> T,
    ) -> T {
        let undoing = old_marks::undoing_node(attributes);
        undone(attributes, &undoing, |own| use_it(&self.marker.node(position, own, &self.habits), &undoing, own))
    }

    #[inline]
    pub(crate) fn merit(&self, from: Position, to: Position) -> Merit {
        if self.p_positions.contains(to.index()) { self.marker.merit(from, to) } else { Merit::None }
    }

    /// The best merit among the moves that an edge of the drawing stands for; `None` if it is no move.
    #[inline]
    pub(crate) fn merit_of_edge(&self, drawn: &Drawn, edge: usize, ends: (u32, u32)) -> Option<Merit> {
        drawn.game.moves(edge, ends).map(|(from, to)| self.merit(from, to)).max()
    }

    /// The mark of an edge with these attributes.
    pub(crate) fn edge_mark(&self, merit: Merit, attributes: Attributes<'_>) -> EdgeMark {
        edge_mark(merit, attributes, &self.habits, self.marker.request.options.style)
    }

    /// For a game with no drawing, the groups of positions that belong on one line, from the top down.
    /// In a game this small, the layers of the order are the levels.
    pub(crate) fn ranks(&self) -> impl Iterator<Item = &'a [u32]> {
        let graph = self.marker.solution.graph();
        self.marker
            .solution
            .order()
            .layers()
            .rev()
            .take_while(|_| graph.position_count() <= MOST_RANKED && !graph.has_frames())
    }

    pub(super) fn tally(&self) -> Tally {
        let graph = self.marker.solution.graph();
        let mut tally = Tally::default();
        for position in graph.positions().take(MOST_SURVEYED).chain(graph.start()) {
            self.with_attributes(position, |attributes| {
                self.with_mark(position, attributes, |mark, _, _| tally.add_node(mark, &self.marker));
                if graph.is_split(position) && attributes.value("shape") == Some(b"hexagon") {
                    tally.add_hexagon();
                }
            });
        }
        if graph.positions().any(|from| graph.options(from).any(|to| self.merit(from, to) == Merit::Winning)) {
            tally.add_edge(self.edge_mark(Merit::Winning, Attributes::default()));
        }
        tally
    }
}
