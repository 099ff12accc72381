//! Someone's own drawing as it is handed back: each wrong claim is struck out with the right one beside it, and the moves
//! that are missing or extra say so. No mark is only a colour, so each reads in print too.

use foldhash::{HashMap, HashSet};

use super::footer::{Footer, Symbol};
use super::panel::{Edge, Node, Panel};
use super::{Scene, given_canvas};
use crate::base::escape::xml;
use crate::base::text::{capitalised, counted, printable, utf8_or_latin1};
use crate::read::dot::{ListBuffer, quote};
use crate::theory::check::Mistake;
use crate::theory::compare::GraphDifference;
use crate::theory::graph::Position;
use crate::write::diagram::component::ShownGame;
use crate::write::diagram::house_style;
use crate::write::diagram::options::Request;
use crate::write::diagram::palette::{
    FIRST_MISTAKE_FILL, FOLLOWING_FILL, HEAVY_OUTLINE, NO_VALUE_FILL, VALUE_INK, WINNING,
};
use crate::write::diagram::shape::NodeShape;
use crate::write::diagram::view::View;
use crate::write::report::Marking;

/// The colour of all that the marker adds, as of a red pen.
const RED_INK: &str = WINNING;

impl Scene {
    /// The drawing of `game` with the corrections of `marking`.
    pub(in crate::write::diagram) fn of_marking(game: &ShownGame, marking: &Marking, request: Request<'_>) -> Self {
        let graph = &marking.graph;
        let mut panel = match game.drawn.as_deref() {
            Some(drawn) => Panel::of_drawn(drawn, request.options),
            None => Panel::of_view(graph, &View::whole(graph), None, request),
        };
        panel.canvas.apply(&given_canvas(request.options));
        let mut footer = Footer { verdict: verdict(marking), ..Footer::new(request.options) };
        let mut mistakes = HashMap::<Position, Vec<&Mistake>>::default();
        for mistake in &marking.report.mistakes {
            mistakes.entry(mistake.position).or_default().push(mistake);
        }
        for node in &mut panel.nodes {
            let Some(position) = node.position else { continue };
            let own = mistakes.get(&position).map_or(&[][..], Vec::as_slice);
            if game.drawn.is_none() {
                node.attributes.set_default("fillcolor", NO_VALUE_FILL);
            }
            node.show_claims(marking, position, own);
            if own.iter().any(|mistake| mistake.follows_from.is_none()) {
                node.highlight(FIRST_MISTAKE_FILL, HEAVY_OUTLINE);
                footer.explain(Symbol::Node(FIRST_MISTAKE_FILL, Some(HEAVY_OUTLINE)), "a first mistake");
            } else if !own.is_empty() {
                node.highlight(FOLLOWING_FILL, 1.0);
                footer.explain(Symbol::Node(FOLLOWING_FILL, None), "follows from an earlier mistake");
            }
        }
        if let Some(difference) = marking.difference() {
            panel.show_extra(difference);
            panel.add_missing(difference);
        }
        Self {
            panels: vec![panel],
            canvas: given_canvas(request.options),
            recipe: None,
            footer: footer.finished(request),
        }
    }
}

/// The lines under the picture.
fn verdict(marking: &Marking) -> Vec<String> {
    let mut lines: Vec<String> = marking.remarks().iter().map(|remark| capitalised(remark) + ".").collect();
    if marking.is_empty() {
        lines.insert(0, "No value or outcome was found.".to_owned());
    } else if !marking.is_wrong() {
        let unlabelled = marking.report.unlabelled.len();
        let rest = if unlabelled == 0 {
            String::new()
        } else {
            format!(", but no value at {}", counted(unlabelled, "position"))
        };
        lines.insert(0, format!("No mistake{rest}."));
    }
    lines
}

/// A cell of an HTML label that shows `text` in red ink, between the tags for `style`.
fn in_red(text: &str, style: &str) -> String {
    format!(r#"<td><font color="{RED_INK}"><{style}>{}</{style}></font></td>"#, xml(&printable(text)))
}

impl Node {
    /// Writes what is claimed of `position` under its name, with the right answer beside each of its `mistakes`.
    fn show_claims(&mut self, marking: &Marking, position: Position, mistakes: &[&Mistake]) {
        let claim = &marking.labels.claims[position.index()];
        let answers = [("grundy", claim.value.as_ref()), ("outcome", claim.outcome.as_ref())];
        let scores = claim.scores.iter().map(|score| (score.attribute, Some(&score.text)));
        let mut cells = Vec::new();
        for (attribute, text) in answers.into_iter().chain(scores) {
            let Some(text) = text else { continue };
            let text = xml(&printable(text));
            let sign = if attribute == "grundy" { "g = " } else { "" };
            let in_ink = |text: &str| format!(r#"<td><font color="{VALUE_INK}">{text}</font></td>"#);
            match mistakes.iter().find(|mistake| mistake.attribute == attribute) {
                // The line reaches past the text, or it would vanish in the bar of a 4.
                Some(mistake) => {
                    cells.extend([in_ink(&format!("<s>&#160;{sign}{text}&#160;</s>")), in_red(&mistake.right, "b")]);
                }
                None => cells.push(in_ink(&format!("{sign}{text}"))),
            }
        }
        let is_unreadable = marking.labels.unreadable().contains(&position);
        if is_unreadable || (marking.requires_all && marking.report.unlabelled.contains(&position)) {
            cells.push(in_red("?", "b"));
        }
        if cells.is_empty() {
            return;
        }
        let span = cells.len();
        let name = self.name_as_html(marking, position);
        let rows = format!(r#"<tr><td colspan="{span}">{name}</td></tr><tr>{}</tr>"#, cells.concat());
        self.attributes
            .set_html("label", &format!(r#"<table border="0" cellspacing="0" cellpadding="2">{rows}</table>"#));
        // The claims now stand in the label alone, and the picture is not read as a game with them.
        let has_claims =
            |key: &[u8]| key != b"label" && marking.labels.places().iter().any(|place| place.as_bytes() == key);
        self.attributes.retain(|key, _| key != b"fixedsize" && !has_claims(key));
        let shape = NodeShape::of(self.attributes.attributes());
        if shape.is_record || shape.is_point {
            self.attributes.set("shape", "box");
        }
        self.attributes.set_default("margin", "0.03");
    }

    /// What the node shows apart from any claim, for a cell of an HTML label.
    fn name_as_html(&self, marking: &Marking, position: Position) -> String {
        match self.attributes.get("label") {
            Some(label) if label.is_html && !marking.labels.is_in_label(position) => {
                utf8_or_latin1(label.value).into_owned()
            }
            _ => {
                let lines: Vec<_> = marking.graph.label(position).lines().map(|line| xml(&printable(line))).collect();
                lines.join("<br/>")
            }
        }
    }

    fn highlight(&mut self, fill: &str, outline: f64) {
        let style = if self.attributes.attributes().has_style("rounded") { "rounded,filled" } else { "filled" };
        self.attributes.set_all(&[("style", style), ("fillcolor", fill), ("color", "black"), ("fontcolor", "black")]);
        self.attributes.set("penwidth", &outline.to_string());
    }
}

/// Gives a node or an edge the look of a remark, and `word` under this key for its label.
fn remark(attributes: &mut ListBuffer, key: &str, word: &str) {
    attributes.set_all(&[(key, word), ("color", RED_INK), ("fontcolor", RED_INK)]);
}

impl Panel {
    /// Marks the positions and moves that the right game does not have, and the ends that have another score there.
    fn show_extra(&mut self, difference: &GraphDifference) {
        let moves: HashSet<_> = difference.added_moves.iter().map(|&ends| <(_, _)>::from(ends)).collect();
        for edge in self.edges.iter_mut().filter(|edge| edge.moves.iter().any(|step| moves.contains(step))) {
            remark(&mut edge.attributes, "label", "extra");
            edge.attributes.set_all(&[("fontsize", "10"), ("penwidth", "1.6")]);
        }
        for node in &mut self.nodes {
            if node.position.is_some_and(|position| difference.in_old[position.index()].is_none()) {
                node.attributes.set_all(&[("xlabel", "extra"), ("color", RED_INK)]);
            } else if let Some(end) = node.position.filter(|position| difference.scored_otherwise.contains(position)) {
                let right = difference.in_old[end.index()].and_then(|end| difference.old.end_score(end));
                node.attributes.set_if_some("xlabel", right.map(|score| format!("should be {score}")));
                node.attributes.set("color", RED_INK);
            }
        }
    }

    /// Adds the positions and moves that only the right game has, with dashed lines.
    fn add_missing(&mut self, difference: &GraphDifference) {
        let drawn: HashMap<_, _> =
            self.nodes.iter().zip(0..).filter_map(|(node, index)| Some((node.position?, index))).collect();
        let mut nodes: Vec<Option<usize>> = difference.in_new.iter().map(|now| drawn.get(&(*now)?).copied()).collect();
        let mut names: HashSet<String> = self.nodes.iter().map(|node| node.id.clone()).collect();
        for &position in &difference.removed_positions {
            let mut name = format!("missing {}", difference.old.name(position));
            while !names.insert(name.clone()) {
                name.push('\'');
            }
            let mut attributes = house_style::node_defaults(&[]);
            remark(&mut attributes, "label", &quote::label(&format!("{}\nmissing", difference.old.label(position))));
            attributes.set_all(&[("style", "rounded,dashed"), ("game", "false")]);
            nodes[position.index()] = Some(self.nodes.len());
            self.nodes.push(Node::new(&name, attributes, None));
        }
        for ends in &difference.removed_moves {
            let [Some(tail), Some(head)] = ends.map(|end| nodes[end.index()]) else { continue };
            let mut attributes = house_style::edge_defaults(&[]);
            remark(&mut attributes, "label", "missing");
            attributes.set_all(&[("style", "dashed"), ("dir", "forward"), ("game", "false")]);
            self.edges.push(Edge { tail, head, attributes, ..Edge::default() });
        }
    }
}
