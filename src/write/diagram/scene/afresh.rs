//! Lists some or all of a game as a panel that is laid out afresh, in its author's look or in our own.

use foldhash::{HashMap, HashSet};

use super::drawing::AuthorsLook;
use super::panel::{Edge, Node, Panel};
use crate::read::dot::{ListBuffer, quote};
use crate::read::game::Tip;
use crate::theory::graph::{GameGraph, Position};
use crate::write::diagram::drawn::Drawn;
use crate::write::diagram::house_style;
use crate::write::diagram::options::{Layout, Medium, Request};
use crate::write::diagram::view::View;
use crate::write::dot::game::keeping_frames;

/// Attributes that speak of the whole drawing or of its old layout, and so do not suit a part that is drawn afresh.
const NOT_CARRIED: &[&[u8]] =
    &[b"pos", b"pin", b"dir", b"lhead", b"ltail", b"headport", b"tailport", b"constraint", b"start", b"layer"];
/// The attributes of a drawing's graph that still make sense for a part of it.
const CARRIED_TO_A_PART: &[&[u8]] =
    &[b"rankdir", b"fontname", b"fontcolor", b"bgcolor", b"nodesep", b"ranksep", b"dpi"];

fn carried(mut list: ListBuffer) -> ListBuffer {
    // A part has only positions and moves, and must be read back with all of them.
    let is_game = list.attributes().flag("game") == Some(true);
    list.retain(|key, _| !NOT_CARRIED.contains(&key) && (key != b"game" || is_game));
    list
}

impl Panel {
    /// The part `view` of a game. Nodes and edges keep the look that `drawn` gave them.
    pub(super) fn of_view(graph: &GameGraph, view: &View, drawn: Option<&Drawn>, request: Request<'_>) -> Self {
        let options = request.options;
        let keeps_frames = options.layout == Layout::Auto;
        let author = drawn.map(|drawn| AuthorsLook::new(drawn, options));
        let mut panel = Self { canvas: house_style::canvas(), ..Self::default() };
        if let Some(author) = &author {
            panel.canvas = author.canvas();
            panel.canvas.retain(|key, _| CARRIED_TO_A_PART.contains(&key));
        } else if keeps_frames {
            panel.canvas.apply(&keeping_frames(graph));
        }

        let indices: HashMap<Position, usize> = view.positions.iter().copied().zip(0..).collect();
        let mut shown_moves = vec![0; view.positions.len()];
        let wanted: HashSet<_> = view.moves.iter().copied().collect();
        let mut own_looks = author.as_ref().map(|author| author.moves(&wanted)).unwrap_or_default();
        let (defaults, labels) = house_moves(graph, view, &wanted, request);
        for &(from, to) in &view.moves {
            let mut attributes = own_looks.remove(&(from, to)).map(carried).unwrap_or_else(|| {
                let mut list = defaults.clone();
                list.set_if_some("label", labels.get(&(from, to)).map(|label| quote::move_label(label)));
                list
            });
            // Each edge now runs the way of its move, so among arrows it needs a head there.
            if drawn.is_some_and(|drawn| drawn.game.has_arrowheads) {
                attributes.retain(|key, shape| key != b"arrowhead" || Tip::named(shape.value) != Tip::Absent);
            }
            let tail = indices[&from];
            panel.edges.push(Edge { tail, head: indices[&to], attributes, moves: vec![(from, to)], ..Edge::default() });
            shown_moves[tail] += 1;
        }

        for (&position, shown) in view.positions.iter().zip(shown_moves) {
            let mut attributes = house_style::node_defaults(&options.node_attributes);
            match &author {
                Some(author) => attributes = carried(author.position(position)),
                None if keeps_frames => attributes.apply(&house_style::framed_node(graph, position)),
                None => attributes.apply(&house_style::node(graph, position)),
            }
            let mut node = Node::new(graph.name(position), attributes, Some(position));
            // A strategy leaves out the winner's other moves on purpose.
            if shown < graph.options(position).len() && !(options.strategy && shown > 0) {
                node.cut_off();
            }
            panel.nodes.push(node);
        }
        panel
    }
}

/// The look of an edge that no one drew, and the name of each of the `wanted` moves that is to have one.
fn house_moves(
    graph: &GameGraph,
    view: &View,
    wanted: &HashSet<(Position, Position)>,
    Request { options, medium, .. }: Request<'_>,
) -> (ListBuffer, HashMap<(Position, Position), String>) {
    // In a built-in game, the names of the moves say no more than those of their ends do.
    let hides_labels = graph.recipe().is_some() && !options.all_moves;
    let mut look = house_style::edge_defaults(&[]);
    // A DOT file is read as a game too, so it keeps the names of its moves, and only does not show them.
    if hides_labels && medium == Medium::Dot {
        look.set_all(&[("fontsize", "1"), ("fontcolor", "transparent")]);
    }
    look.set_all(&options.edge_attributes);
    if options.no_move_labels || (hides_labels && medium != Medium::Dot) {
        return (look, HashMap::default());
    }
    let labelled =
        |&from: &Position| graph.labelled_options(from).filter_map(move |(to, label)| Some(((from, to), label?)));
    let labels = view.positions.iter().flat_map(labelled).filter(|(step, _)| wanted.contains(step));
    (look, labels.map(|(step, label)| (step, options.language.move_name_in(graph.recipe(), label))).collect())
}
