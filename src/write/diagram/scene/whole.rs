//! A whole game that is written as DOT.
//!
//! It may have a hundred million moves, so its nodes and edges are not listed. The back end asks for each mark as it
//! gets there.

use fixedbitset::FixedBitSet;
use foldhash::HashSet;

use super::footer::Footer;
use super::look::edge_mark;
use super::marker::Marker;
use super::marks::{EdgeMark, Merit, NodeMark};
use super::old_marks;
use super::survey::{MOST_SURVEYED, Survey};
use super::turns::TurnSurvey;
use crate::read::dot::{Attributes, ListBuffer};
use crate::theory::graph::Position;
use crate::theory::value::Outcome;
use crate::write::diagram::component::ShownGame;
use crate::write::diagram::drawn::Drawn;
use crate::write::diagram::house_style;
use crate::write::diagram::options::Request;
use crate::write::dot::game::keeping_frames;

/// Every position and move of a game, with its author's drawing if it has one.
pub(crate) struct WholeGame<'a> {
    pub(crate) marker: Marker<'a>,
    pub(crate) drawn: Option<&'a Drawn>,
    pub(crate) survey: Survey,
    /// The positions to which a move may have some merit. In an impartial game, those are the P-positions.
    ///
    /// It is asked at the end of every move, so it is a table of its own, small enough for the cache.
    targets: FixedBitSet,
    /// What the nodes of a game with no drawing have in common.
    node_defaults: ListBuffer,
}

/// Calls `use_it` with the attributes as they are once `undoing` has been applied.
#[inline]
fn undone<T>(attributes: Attributes<'_>, undoing: &ListBuffer, use_it: impl FnOnce(Attributes<'_>) -> T) -> T {
    if undoing.is_empty() {
        return use_it(attributes);
    }
    let mut own = ListBuffer::copy_of(attributes.own);
    own.apply(undoing);
    use_it(Attributes { own: own.list(), ..attributes })
}

impl<'a> WholeGame<'a> {
    pub(crate) fn new(game: &'a ShownGame, drawn: Option<&'a Drawn>, request: Request<'a>) -> Self {
        let marker = Marker::new(game, request);
        let graph = game.solution.graph();
        let mut targets = FixedBitSet::with_capacity(graph.position_count());
        for position in graph.positions() {
            targets.set(position.index(), graph.has_players() || game.solution.outcome(position) == Outcome::P);
        }
        let frames = keeping_frames(graph);
        let canvas = drawn.map_or(frames.attributes(), |drawn| drawn.game.drawing.graph_attributes());
        let mut survey = Survey::new(canvas, request.medium);
        let mut whole = Self { marker, drawn, survey, targets, node_defaults: house_style::node_defaults(&[]) };
        if graph.has_players() {
            let mut turns = TurnSurvey::default();
            whole.see_nodes(|position, own| turns.see(graph, position, own));
            survey.turns = turns.result();
            survey.is_scored = graph.is_scored();
        }
        whole.see_nodes(|position, own| {
            survey.see_node(graph.name(position), own, &marker.lines_to_fit(position, own, &survey));
        });
        if let Some(Drawn { game, .. }) = drawn {
            survey.has_start_arrow = game.has_start_arrow();
            let drawing = &game.drawing;
            let mut seen = HashSet::default();
            let count = if drawing.has_edge_attributes() { drawing.edges.len } else { 0 };
            for (edge, ends) in drawing.edges.iter().enumerate().take(count) {
                // Most edges have the same attributes as an earlier one.
                if game.moves(edge, ends).next().is_some() && seen.insert(drawing.edge_lists(edge)) {
                    survey.see_edge(drawing.edge_attributes(edge));
                }
            }
        }
        whole.survey = survey;
        whole
    }

    /// Calls `see` with each position that a survey looks at, and the attributes that its author gave it.
    fn see_nodes(&self, mut see: impl FnMut(Position, Attributes<'_>)) {
        for position in self.marker.solution.graph().positions().take(MOST_SURVEYED) {
            self.with_attributes(position, |attributes| {
                undone(attributes, &old_marks::undoing_node(attributes), |own| see(position, own));
            });
        }
    }

    /// Calls `use_it` with the attributes that the node of `position` has without its mark.
    #[inline]
    pub(crate) fn with_attributes<T>(&self, position: Position, use_it: impl FnOnce(Attributes<'_>) -> T) -> T {
        match self.drawn {
            Some(drawn) => use_it(drawn.attributes_of(position)),
            None => {
                let own = house_style::framed_node(self.marker.solution.graph(), position);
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
        undone(attributes, &undoing, |own| use_it(&self.marker.node(position, own, &self.survey), &undoing, own))
    }

    #[inline]
    pub(crate) fn merit(&self, from: Position, to: Position) -> Merit {
        if self.targets.contains(to.index()) { self.marker.merit(from, to) } else { Merit::None }
    }

    /// The mark of an edge with these attributes.
    pub(crate) fn edge_mark(&self, merit: Merit, attributes: Attributes<'_>) -> EdgeMark {
        edge_mark(merit, attributes, &self.survey, self.marker.request.options.style)
    }

    pub(crate) fn footer(&self) -> Footer {
        let graph = self.marker.solution.graph();
        let mut footer = Footer::of_game(self.marker.game, self.marker.request);
        for position in graph.positions().take(MOST_SURVEYED).chain(graph.start()) {
            self.with_attributes(position, |attributes| {
                self.with_mark(position, attributes, |mark, _, _| footer.explain_node(position, mark, &self.marker));
                footer.explain_split(position, attributes, &self.marker);
            });
        }
        let merits: &[_] = if graph.is_scored() { &[Merit::BestLine, Merit::Best] } else { &[Merit::Winning] };
        for &merit in merits {
            if graph.positions().any(|from| graph.options(from).any(|to| self.merit(from, to) == merit)) {
                footer.explain_edge(self.edge_mark(merit, Attributes::default()));
            }
        }
        footer.finished(self.marker.request)
    }
}
