//! Nodes and edges that are listed one by one. Every figure is made of these, but for the DOT of a whole game.

use super::look::edge_mark;
use super::marker::Marker;
use super::marks::{EdgeMark, Handle, Merit, NodeLook, NodeMark, TextPlace};
use super::survey::Survey;
use super::turns::TurnSurvey;
use crate::read::dot::ListBuffer;
use crate::theory::graph::{Grid, Player, Position};
use crate::write::Language;
use crate::write::diagram::geometry::Point;
use crate::write::diagram::label::Label;
use crate::write::diagram::shape::NodeShape;

/// One game in a figure.
#[derive(Clone, Debug, Default)]
pub(crate) struct Panel {
    /// The heading of a game in a sum.
    pub(crate) title: Option<String>,
    /// The name that its author gave the graph.
    pub(crate) name: String,
    /// The attributes of the graph itself.
    pub(crate) canvas: ListBuffer,
    /// Whether its edges have no arrows unless they say so.
    pub(crate) is_undirected: bool,
    pub(crate) has_start_arrow: bool,
    /// Whether its author colours moves. It is known once the panel is marked.
    pub(crate) colors_moves: bool,
    /// Whether its records have their values beside them even in DOT.
    pub(crate) has_values_beside_records: bool,
    pub(crate) nodes: Vec<Node>,
    pub(crate) edges: Vec<Edge>,
    /// Its subgraphs. Each comes after the one that it stands in.
    pub(crate) groups: Vec<Group>,
    pub(crate) arrangement: Arrangement,
    /// The size that its arrangement should fit, if it can.
    pub(crate) room: Option<Point>,
}

/// What is known of the places of a panel's nodes.
#[derive(Clone, Debug, Default)]
pub(crate) enum Arrangement {
    /// A layout engine places them, as their attributes say.
    #[default]
    Free,
    /// A layout engine places them in these rows, from the top down.
    Levels(Vec<Vec<usize>>),
    /// They stand along a line, each at the index that is given for it.
    Line(Vec<usize>),
    Grid(Grid),
    /// The edges make trees, and each node comes after its parent.
    Tree,
    /// There are no nodes, but Nim heaps.
    Heaps(Vec<Heap>),
}

/// A heap of counters.
#[derive(Clone, Debug)]
pub(crate) struct Heap {
    /// What it is called, as in the table of binary digits; `None` if the title of its panel says that.
    pub(crate) name: Option<String>,
    pub(crate) size: u64,
    /// The counters that a winning move takes; 0 if there is none.
    pub(crate) taken: u64,
    /// The colour of those counters.
    pub(crate) color: &'static str,
    /// Whether that move only takes its room, since a later step shows it.
    pub(crate) is_withheld: bool,
    pub(crate) language: Language,
}

/// A subgraph, which may be a cluster.
#[derive(Clone, Debug, Default)]
pub(crate) struct Group {
    pub(crate) name: String,
    pub(crate) attributes: ListBuffer,
    pub(crate) is_cluster: bool,
    /// The index of the group that it stands in.
    pub(crate) parent: Option<usize>,
    /// The nodes that stand in it, or in a group inside it.
    pub(crate) nodes: Vec<usize>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Node {
    pub(crate) name: String,
    /// What it is called in DOT. That differs from its name where several nodes of a figure have the same.
    pub(crate) id: String,
    /// Its look without the mark, as DOT attributes in UTF-8.
    pub(crate) attributes: ListBuffer,
    /// `None` for decoration.
    pub(crate) position: Option<Position>,
    /// Who is to move at it, if a tree or a strategy of a scored game fixes that.
    pub(crate) mover: Option<Player>,
    /// Whether it has moves that the figure does not reach.
    pub(crate) is_cut: bool,
    pub(crate) mark: Option<NodeMark>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Edge {
    /// The index of the node that it leaves.
    pub(crate) tail: usize,
    pub(crate) head: usize,
    pub(crate) attributes: ListBuffer,
    /// The moves that it stands for: none for decoration, and two if it has two arrows.
    pub(crate) moves: Vec<(Position, Position)>,
    /// Whether it is a winning move or keeps the score, even if only a later step shows that.
    pub(crate) wins: bool,
    pub(crate) presence: Presence,
    pub(crate) mark: EdgeMark,
}

/// How much of an edge is in a picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Presence {
    #[default]
    Drawn,
    /// It takes its room, but only a later step shows it.
    Withheld,
    /// It is drawn on a page, whose script shows it when it matters.
    Spare,
    /// It is not there, since there are too many.
    LeftOut,
}

impl Node {
    pub(super) fn new(name: &str, attributes: ListBuffer, position: Option<Position>) -> Self {
        Self { id: name.to_owned(), name: name.to_owned(), attributes, position, ..Self::default() }
    }

    /// Makes its outline dashed, to say that it has moves which the figure does not reach.
    pub(super) fn cut_off(&mut self) {
        if !self.is_cut {
            let style =
                self.attributes.attributes().text("style").map_or_else(String::new, |style| format!("{style},"));
            self.attributes.set("style", &(style + "dashed"));
            self.is_cut = true;
        }
    }

    pub(crate) fn look(&self) -> Option<&NodeLook> {
        self.mark.as_ref()?.look.as_ref()
    }

    /// Its attributes, with those that the mark needs for its room.
    pub(crate) fn fitted(&self) -> ListBuffer {
        let mut attributes = self.attributes.clone();
        if let Some(look) = self.look() {
            attributes.apply(&look.fitting);
        }
        attributes
    }

    /// All that it shows inside its outline.
    pub(crate) fn label(&self, is_sideways: bool) -> Label {
        let mut attributes = self.attributes.clone();
        attributes.set_if_some("fontcolor", self.look().and_then(|look| look.text_color));
        let mut label = match self.look() {
            Some(look) if look.place == TextPlace::Alone => Label::default(),
            _ => Label::of_node(&self.name, attributes.attributes(), is_sideways),
        };
        if let Some(look) = self.look().filter(|look| look.place != TextPlace::Beside) {
            look.add_to(&mut label);
        }
        label
    }

    /// The size that it needs, as far as that can be told without Graphviz.
    pub(crate) fn size(&self, is_sideways: bool) -> Point {
        NodeShape::of(self.fitted().attributes()).size_around(self.label(is_sideways).size())
    }
}

impl Panel {
    pub(crate) fn positions(&self) -> impl Iterator<Item = Position> {
        self.nodes.iter().filter_map(|node| node.position)
    }

    /// The edges that a layout must find a way for, each with its index.
    pub(crate) fn laid_out_edges(&self) -> impl Iterator<Item = (usize, &Edge)> {
        self.edges.iter().enumerate().filter(|(_, edge)| edge.presence != Presence::LeftOut)
    }

    /// Whether its ranks follow each other from side to side.
    pub(crate) fn is_sideways(&self) -> bool {
        matches!(self.canvas.value("rankdir"), Some(b"LR" | b"RL"))
    }

    /// Gives every position and move its mark.
    pub(super) fn mark(&mut self, marker: &Marker<'_>) {
        let mut survey = Survey::new(self.canvas.attributes(), marker.request.medium);
        survey.has_start_arrow = self.has_start_arrow;
        let graph = marker.solution.graph();
        let positions = || self.nodes.iter().filter_map(|node| Some((node, node.position?)));
        let mut turns = TurnSurvey::default();
        for (node, position) in positions() {
            turns.see(graph, position, node.attributes.attributes());
        }
        survey.turns = turns.result();
        survey.is_scored = graph.is_scored();
        for (node, position) in positions() {
            let attributes = node.attributes.attributes();
            survey.see_node(
                &node.name,
                attributes,
                &marker.with_mover(node.mover).lines_to_fit(position, attributes, &survey),
            );
        }
        for edge in self.edges.iter().filter(|edge| !edge.moves.is_empty()) {
            survey.see_edge(edge.attributes.attributes());
        }
        self.colors_moves = survey.colors_moves;
        self.has_values_beside_records = survey.has_values_beside_records(marker.request.options);
        for node in &mut self.nodes {
            node.mark = node
                .position
                .map(|position| marker.with_mover(node.mover).node(position, node.attributes.attributes(), &survey));
        }
        // The moves that win a sum depend on all its components.
        let is_withheld = marker.is_in_sum && marker.request.is_early_step();
        // A tree repeats its positions, and the best line passes through only one of the copies.
        let mut is_off_line = vec![false; self.nodes.len()];
        for edge in &mut self.edges {
            let marker = marker.with_mover(self.nodes[edge.tail].mover);
            let revealed = edge.moves.iter().filter(|&&(from, _)| marker.reveals(from) && !is_withheld);
            let mut merit = revealed.map(|&(from, to)| marker.merit(from, to)).max().unwrap_or(Merit::None);
            if let Arrangement::Tree = self.arrangement {
                if is_off_line[edge.tail] {
                    merit = merit.min(Merit::Best);
                }
                is_off_line[edge.head] = merit != Merit::BestLine;
            }
            edge.wins = edge.moves.iter().any(|&(from, to)| marker.merit(from, to) >= Merit::Winning);
            edge.mark = edge_mark(merit, edge.attributes.attributes(), &survey, marker.request.options.style);
            if let Some((game, (from, to))) = marker.page_game.zip(edge.moves.first()) {
                edge.mark.handle = Some(Handle::Move { game, from: from.index(), to: to.index() });
            }
        }
    }
}
