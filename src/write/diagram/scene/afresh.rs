//! Lists some or all of a game as a panel that is laid out afresh, in its author's look or in our own.

use foldhash::{HashMap, HashSet};

use super::drawing::{Lister, set_all};
use super::panel::{Edge, Node, Panel};
use crate::read::dot::{ListBuffer, quote};
use crate::theory::graph::{GameGraph, Position};
use crate::write::diagram::drawn::Drawn;
use crate::write::diagram::house_style;
use crate::write::diagram::options::{Medium, Request};
use crate::write::diagram::view::View;
use crate::write::export::dot::KEEP_PLACES;

/// Attributes that speak of the whole drawing or of its old layout, and so do not suit a part that is drawn afresh.
const NOT_CARRIED: &[&[u8]] =
    &[b"pos", b"pin", b"dir", b"lhead", b"ltail", b"headport", b"tailport", b"constraint", b"start", b"game", b"layer"];
/// The attributes of a drawing's graph that still make sense for a part of it.
const CARRIED_TO_A_PART: &[&[u8]] =
    &[b"rankdir", b"fontname", b"fontcolor", b"bgcolor", b"nodesep", b"ranksep", b"dpi"];

fn carried(mut list: ListBuffer) -> ListBuffer {
    list.retain(|key, _| !NOT_CARRIED.contains(&key));
    list
}

/// Makes the outline of a node dashed, to say that it has moves which the figure does not reach.
pub(super) fn cut_off(node: &mut Node) {
    if !std::mem::replace(&mut node.is_cut, true) {
        let style = node.attributes.attributes().text("style").map_or_else(String::new, |style| format!("{style},"));
        node.attributes.set("style", &(style + "dashed"));
    }
}

/// The attributes that an author's part of a game gives to its nodes, its edges and its graph.
struct Looks<'a> {
    drawn: &'a Drawn,
    lister: Lister<'a>,
}

impl Looks<'_> {
    /// The attributes of the first edge that stands for each of the `wanted` moves.
    fn of_moves(&self, wanted: &HashSet<(Position, Position)>) -> HashMap<(Position, Position), ListBuffer> {
        let game = &self.drawn.game;
        let mut looks = HashMap::default();
        for (edge, ends) in game.drawing.edges.iter().enumerate() {
            for step in game.moves(edge, ends).filter(|step| wanted.contains(step)) {
                looks.entry(step).or_insert_with(|| carried(self.lister.edge(edge)));
            }
        }
        looks
    }
}

impl Panel {
    /// The part `view` of a game. Nodes and edges keep the look that `drawn` gave them, and any frames if `keeps_frames`.
    pub(super) fn of_view(
        graph: &GameGraph,
        view: &View,
        drawn: Option<&Drawn>,
        keeps_frames: bool,
        request: Request<'_>,
    ) -> Self {
        let options = request.options;
        let looks = drawn.map(|drawn| Looks { drawn, lister: Lister::new(&drawn.game.drawing, options) });
        let indices: HashMap<Position, usize> = view.positions.iter().copied().zip(0..).collect();
        let mut shown_moves = vec![0; view.positions.len()];
        view.moves.iter().for_each(|(from, _)| shown_moves[indices[from]] += 1);
        let node = |(&position, shown): (&Position, usize)| {
            let attributes = looks.as_ref().map(|looks| carried(looks.lister.position(looks.drawn.node_of(position))));
            let attributes = attributes.unwrap_or_else(|| {
                let mut list = house_style::node_defaults();
                set_all(&mut list, &options.node_attributes);
                list.apply(&house_style::node_attributes(graph, position, keeps_frames));
                list
            });
            let name = graph.name(position).to_owned();
            let mut node = Node { id: name.clone(), name, attributes, position: Some(position), ..Node::default() };
            // A strategy leaves out the winner's other moves on purpose.
            if shown < graph.options(position).len() && !(options.strategy && shown > 0) {
                cut_off(&mut node);
            }
            node
        };

        let wanted: HashSet<_> = view.moves.iter().copied().collect();
        let mut own_looks = looks.as_ref().map(|looks| looks.of_moves(&wanted)).unwrap_or_default();
        let labels = move_labels(graph, view, &wanted, request);
        let defaults = edge_defaults(graph, request);
        let edge = |&(from, to): &(Position, Position)| {
            let attributes = own_looks.remove(&(from, to)).unwrap_or_else(|| {
                let mut list = defaults.clone();
                labels.get(&(from, to)).inspect(|label| list.set("label", &quote::move_label(label)));
                list
            });
            Edge { tail: indices[&from], head: indices[&to], attributes, moves: vec![(from, to)], ..Edge::default() }
        };

        let mut canvas = looks.as_ref().map_or_else(house_style::canvas, |looks| looks.lister.canvas());
        if looks.is_some() {
            canvas.retain(|key, _| CARRIED_TO_A_PART.contains(&key));
        } else if keeps_frames && graph.has_frames() {
            canvas.apply(&KEEP_PLACES.into_iter().collect());
        }
        Self {
            canvas,

            nodes: view.positions.iter().zip(shown_moves).map(node).collect(),
            edges: view.moves.iter().map(edge).collect(),
            ..Self::default()
        }
    }
}

/// Whether the names of the moves say no more than those of their ends do, as in every built-in game.
fn hides_move_labels(graph: &GameGraph, request: Request<'_>) -> bool {
    graph.recipe().is_some() && !request.options.all_moves
}

/// The look of an edge that no one drew.
fn edge_defaults(graph: &GameGraph, request: Request<'_>) -> ListBuffer {
    let mut list = house_style::edge_defaults();
    // A DOT file is read as a game too, so it keeps the names of its moves, and only does not show them.
    if hides_move_labels(graph, request) && request.medium == Medium::Dot {
        list.set("fontsize", "1");
        list.set("fontcolor", "transparent");
    }
    set_all(&mut list, &request.options.edge_attributes);
    list
}

/// The name of each of the `wanted` moves that is to have one.
fn move_labels<'a>(
    graph: &'a GameGraph,
    view: &View,
    wanted: &HashSet<(Position, Position)>,
    request: Request<'_>,
) -> HashMap<(Position, Position), &'a str> {
    if request.options.no_move_labels || (hides_move_labels(graph, request) && request.medium != Medium::Dot) {
        return HashMap::default();
    }
    let labelled =
        |&from: &Position| graph.labelled_options(from).filter_map(move |(to, label)| Some(((from, to), label?)));
    view.positions.iter().flat_map(labelled).filter(|(step, _)| wanted.contains(step)).collect()
}
