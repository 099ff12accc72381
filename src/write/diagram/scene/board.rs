//! The panel of a game that is played on a graph: the user's own graph, with the value that each first move leaves.

use foldhash::{HashMap, HashSet};

use super::footer::{Footer, Symbol};
use super::look::{edge_mark, plain_look};
use super::marker::ROOM_TO_WRITE;
use super::marks::{Merit, NodeLook, NodeMark, TextPlace};
use super::panel::{Edge, Node, Panel};
use super::survey::Survey;
use crate::base::error::Result;
use crate::base::escape::xml;
use crate::read::dot::ListBuffer;
use crate::read::game::TABLE_AROUND;
use crate::theory::graph::{BoardGraph, Position};
use crate::theory::search::{BoardView, GraphElement};
use crate::theory::sum::Step;
use crate::theory::value::Nimber;
use crate::write::diagram::component::SolvedSum;
use crate::write::diagram::drawn::Drawn;
use crate::write::diagram::options::{Request, Style};
use crate::write::diagram::stroke::SANS;
use crate::write::diagram::{house_style, palette};

/// What a first move does.
#[derive(Clone, Copy)]
struct Effect {
    leaves: Nimber,
    wins: bool,
}

/// A board that no one has drawn.
fn plain_panel(board: &BoardGraph, request: Request<'_>) -> Panel {
    let graph = board.vertices();
    let is_undirected = board.links.iter().all(|link| !link.is_directed);
    let node = |position| {
        let mut attributes = house_style::node_defaults(&request.options.node_attributes);
        attributes.apply(&house_style::node(graph, position));
        Node::new(graph.name(position), attributes, Some(position))
    };
    let mut edges = Vec::new();
    for link in board.links.iter() {
        let mut attributes = house_style::edge_defaults(&request.options.edge_attributes);
        let from = Position(link.tail);
        let to = Position(link.head);
        let moves = std::iter::once((from, to)).chain((!link.is_directed).then_some((to, from))).collect();
        if !link.is_directed && !is_undirected {
            attributes.set("dir", "none");
        }
        edges.push(Edge { tail: from.index(), head: to.index(), attributes, moves, ..Edge::default() });
    }
    let nodes = graph.positions().map(node).collect();
    Panel { nodes, edges, is_undirected, canvas: house_style::canvas(), ..Panel::default() }
}

/// Adds `text` to the label of an edge, as a line of its own. It is bold, unless that would change the author's text.
fn add_to_label(edge: &mut Edge, text: &str, color: &str) {
    let own = edge.attributes.get("label").unwrap_or_default();
    let own_text = String::from_utf8_lossy(own.value).into_owned();
    let line = format!(r#"<font face="{SANS}" point-size="12" color="{color}"><b>{text}</b></font>"#);
    if own_text.is_empty() {
        edge.attributes.set_html("label", &line);
    } else if !own.is_html && own_text.contains(['\\', '&', '\n']) {
        edge.attributes.set("label", &format!("{own_text}\\n{text}"));
    } else {
        let own = if own.is_html { own_text } else { xml(&own_text) };
        let [before, between, after] = TABLE_AROUND;
        edge.attributes.set_html("label", &[before, &own, between, &line, after].concat());
    }
}

/// The panel of the component with this index.
pub(super) fn board_panel(
    solved: &SolvedSum<'_>,
    index: usize,
    view: &BoardView,
    drawn: Option<&Drawn>,
    request: Request<'_>,
    footer: &mut Footer,
) -> Result<Panel> {
    let options = request.options;
    let ink = palette::value_ink(request.options.style);
    let values = solved.sum.tokens()[index].searched().map(|searched| searched.values_of_options()).transpose()?;
    let is_open = !options.blank && !request.is_early_step();
    let winning: HashSet<_> = solved.winning[index].iter().map(|step| step.step).collect();
    let effect = |(step, leaves)| Effect { leaves, wins: is_open && winning.contains(&Step::Searched(step)) };
    let effects: HashMap<GraphElement, Effect> =
        view.moves.iter().copied().zip(values.into_iter().flatten().enumerate().map(effect)).collect();
    let answer = |effect: &Effect| if options.blank { ROOM_TO_WRITE.to_owned() } else { effect.leaves.to_string() };

    let mut panel = drawn.map_or_else(|| plain_panel(&view.board, request), |drawn| Panel::of_drawn(drawn, options));
    panel.canvas.apply(&super::given_canvas(options));
    // dot's ranks suit a graph with directions. One without is better drawn by springs, unless its author has used ranks.
    if panel.is_undirected
        && panel.groups.is_empty()
        && ["layout", "rankdir"].iter().all(|key| panel.canvas.value(key).is_none())
    {
        let gap = if matches!(view.moves.first(), Some(GraphElement::Vertex(_))) { "+12" } else { "+24" };
        panel.canvas.set_all(&[("layout", "neato"), ("overlap", "scale"), ("splines", "true"), ("sep", gap)]);
    }
    let mut survey = Survey::new(panel.canvas.attributes(), request.medium);
    let at_node = |node: &Node| effects.get(&GraphElement::Vertex(node.position?.0));
    for node in panel.nodes.iter().filter(|node| node.position.is_some()) {
        survey.see_node(&node.name, node.attributes.attributes(), &at_node(node).map(answer).unwrap_or_default());
    }
    for edge in &panel.edges {
        survey.see_edge(edge.attributes.attributes());
    }
    let mut numerals = None;
    for node in panel.nodes.iter_mut().filter(|node| node.position.is_some()) {
        let effect = at_node(node).copied();
        let has_token = node.position.map(|it| it.0) == view.token;
        let wins = effect.is_some_and(|effect| effect.wins);
        let fill = match options.style {
            _ if !wins => palette::NO_VALUE_FILL,
            Style::Monochrome => palette::MONOCHROME_FILL,
            _ => palette::value_fill(Some(Nimber::ZERO)),
        };
        let text = effect.as_ref().map(answer).unwrap_or_default();
        let mut look = plain_look(&text, Some(fill), node.attributes.attributes(), &survey, request);
        match effect {
            Some(_) => numerals = numerals.or(Some(look.place)),
            None => look = NodeLook { place: TextPlace::Beside, fitting: ListBuffer::default(), ..look },
        }
        if wins {
            look.outline = Some(survey.heavy_outline());
            footer.explain(Symbol::Node(look.fill.unwrap_or(palette::NO_VALUE_FILL), look.outline), "winning move");
        } else if has_token {
            look.tokens = vec![index + 1];
            footer.explain(Symbol::Token, "token");
        }
        node.mark = Some(NodeMark { look: Some(look), ..NodeMark::default() });
        // It is no position of a solved graph.
        node.position = None;
    }
    for edge in &mut panel.edges {
        let moves = std::mem::take(&mut edge.moves);
        let elements = moves.iter().flat_map(|&(from, to)| {
            [GraphElement::Arc(from.0, to.0), GraphElement::Edge(from.0.min(to.0), from.0.max(to.0))]
        });
        let Some(effect) = elements.filter_map(|element| effects.get(&element)).next() else { continue };
        add_to_label(edge, &answer(effect), ink);
        edge.wins = effect.wins;
        let merit = if effect.wins { Merit::Winning } else { Merit::None };
        edge.mark = edge_mark(merit, edge.attributes.attributes(), &survey, options.style);
        footer.explain_edge(edge.mark);
        numerals = Some(TextPlace::Alone);
    }
    if !options.blank
        && let Some(place) = numerals
    {
        footer.explain(Symbol::Numerals(place, ink), "the value that a move there leaves");
    }
    Ok(panel)
}
