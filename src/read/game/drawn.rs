//! The game in a drawing.
//!
//! Once decoration is left out and arrows are followed, nodes are no longer numbered like positions, and an edge may be no
//! move, one or two. A [`DrawnGame`] remembers which is which, so that annotation can put each value on the right node.

use std::ops::Range;

use super::attributes::{Wanted, parse_options};
use super::conventions::{Conventions, Ways, marked_by, only_start};
use super::decoration::Decoration;
use super::drawn_captions;
use super::edge_styles::{EdgeStyle, EdgeStyles, usual_arrows};
use super::lines::Lines;
use super::marks::LEGEND;
use super::node_text::{self, NodeTexts};
use super::start_arrows::{self, Pointers, StartArrow, unclear_pointer};
use crate::base::error::{Error, Note, Result, Setting, remedy};
use crate::base::store::EdgeLog;
use crate::base::text::{counted, listed, printable, quoted, utf8_or_latin1};
use crate::read::dot::{Detail, Drawing, Graphs};
use crate::read::doubt::Remark;
use crate::read::input::Input;
use crate::theory::graph::{Blueprint, GameGraph, Position};

/// A drawing, with what each of its nodes and edges is in the game.
#[derive(Debug)]
pub(crate) struct DrawnGame {
    pub(crate) drawing: Drawing,
    /// The position that each node is. It is empty if every node is the position of the same number.
    positions: Vec<Option<Position>>,
    /// The ways in which each edge is a move. It is empty if every edge is a move as written.
    ways: Vec<Ways>,
    start_arrows: Vec<StartArrow>,
    /// The first edge that may be a move or only a remark.
    unclear: Option<StartArrow>,
    /// The moves whose edges have no arrowhead. The first is given by the number of its edge.
    lines: Lines,
    /// Whether the edge of some move has an arrowhead.
    pub(crate) has_arrowheads: bool,
}

impl DrawnGame {
    /// Whether telling the game in `drawing` from its decoration needs the labels of its nodes.
    pub(crate) fn needs_labels(drawing: &Drawing, conventions: Conventions) -> bool {
        start_arrows::needs_labels(drawing, conventions) || drawn_captions::are_possible(drawing, conventions)
    }

    /// Reads the graph whose text starts at `start` with all its attributes, and without any marks.
    pub(crate) fn read_look(input: &Input, start: usize, conventions: Conventions) -> Result<Self> {
        let drawing = Graphs::new(input, start, parse_options(Detail::Look)).next_drawing()?;
        let drawing = drawing.ok_or_else(|| Error::input("the file holds no graph").in_file(input.name()))?;
        Ok(Self::interpret(drawing, conventions, Wanted::NOTHING, &mut Vec::new()).0)
    }

    /// The game that `drawing` stands for. Read for its structure alone, the drawing gives its edges up to the graph.
    pub(crate) fn build(
        input: &Input,
        drawing: Drawing,
        conventions: Conventions,
        wanted: Wanted<'_>,
        detail: Detail,
        remarks: &mut Vec<Remark>,
    ) -> Result<(GameGraph, Self)> {
        let (mut game, mut plan, moves) = Self::interpret(drawing, conventions, wanted, remarks);
        let drawing = &game.drawing;
        if let Some(arrow) = game.unclear {
            let texts = NodeTexts::new(drawing);
            let span = game.span_of(input, arrow.edge);
            remarks.push(unclear_pointer(span, &texts.shown(arrow.tail), &texts.shown(arrow.head)).into());
        }
        let first_line = game.lines.first.filter(|_| conventions.direction_is_open());
        if let Some(edge) = first_line
            && game.has_arrowheads
        {
            remarks.push(game.lines.among_arrows(game.span_of(input, edge)).into());
        }
        plan.names = if game.positions.is_empty() {
            drawing.names.clone()
        } else {
            game.nodes().map(|(node, _)| drawing.names.get(node)).collect()
        };
        let marked = |key| {
            let value =
                |(node, position): (u32, Position)| Some((position.0, drawing.node_attributes(node).value(key)?));
            if drawing.any_list_has(key) { marked_by(game.nodes().filter_map(value)) } else { Vec::new() }
        };
        plan.splits = marked("sum");
        plan.keeps_repeats = conventions.is_board;
        let starts = game.starts(marked("start"), remarks);
        plan.start = only_start(&starts, |start| utf8_or_latin1(plan.names.get(start)).into_owned(), remarks);
        let describer = node_text::describe(drawing, game.nodes(), wanted);
        input.progress().phase("index", None);
        let edges = &mut game.drawing.edges;
        let moves =
            moves.unwrap_or_else(|| if detail > Detail::Structure { edges.clone() } else { std::mem::take(edges) });
        let (graph, _) = describer.describe(plan.build(moves)?)?;
        if first_line.is_some() && !game.has_arrowheads {
            remarks.push(game.lines.alone(&graph, game.drawing.header.keyword.clone()));
        }
        Ok((graph, game))
    }

    /// Where an edge is written. Only a doubt needs that, so the text is parsed again.
    fn span_of(&self, input: &Input, edge: usize) -> Option<Range<usize>> {
        let mut graphs = Graphs::new(input, self.drawing.text.start, parse_options(Detail::Places));
        let placed = graphs.next_drawing().ok()??;
        // Another parser may have numbered the edges otherwise.
        let is_same = placed.edges.iter().nth(edge) == self.drawing.edges.iter().nth(edge);
        let &offset = placed.edge_offsets.get(edge)?;
        is_same.then_some(offset..offset + 1)
    }

    /// The positions that are marked as the start: those in `marked`, else the heads of the start arrows.
    fn starts(&self, marked: Vec<u32>, remarks: &mut Vec<Remark>) -> Vec<u32> {
        let mut heads: Vec<u32> =
            self.start_arrows.iter().filter_map(|arrow| Some(self.position(arrow.head)?.0)).collect();
        heads.sort_unstable();
        heads.dedup();
        let Some(first) = self.start_arrows.first() else { return marked };
        let name = |node| match self.drawing.names.get(node) {
            [] => "`\"\"`".to_owned(),
            name => quoted(&utf8_or_latin1(name)),
        };
        let text = match (self.start_arrows.len(), marked.is_empty()) {
            (1, true) => {
                format!("the arrow from {} marks {} as the start, and is no move", name(first.tail), name(first.head))
            }
            (1, false) => {
                format!("the arrow from {} is a start arrow and no move, but start=true wins over it", name(first.tail))
            }
            _ => {
                let tails = listed(self.start_arrows.iter().map(|arrow| name(arrow.tail)), 5);
                format!("the arrows from {tails} are start arrows, and are no moves")
            }
        };
        let remedy = remedy!["to keep a position, give it game=true or pass ", Setting::Literal];
        remarks.push(Note::new(text).with_remedy(remedy).into());
        if marked.is_empty() { heads } else { marked }
    }

    /// Whether some edge of the drawing is a start arrow.
    pub(crate) fn has_start_arrow(&self) -> bool {
        !self.start_arrows.is_empty()
    }

    /// Works out which nodes are positions and which edges are moves.
    ///
    /// It also returns a blueprint with the labels of the moves, and the moves themselves unless they are just the edges.
    fn interpret(
        mut drawing: Drawing,
        conventions: Conventions,
        wanted: Wanted<'_>,
        remarks: &mut Vec<Remark>,
    ) -> (Self, Blueprint, Option<EdgeLog>) {
        let missing_port = drawing.missing_port();
        remarks.extend(drawing.slips.drain(..).chain(missing_port).map(Remark::from));
        // Other repeated edges are dropped later, but a split or a board would count them.
        if drawing.header.is_strict && (conventions.is_board || drawing.any_list_has("sum")) {
            drawing.merge_restated_edges();
        }
        let mut decoration = Decoration::find(&drawing, conventions);
        let captions = drawn_captions::find(&drawing, conventions, &decoration);
        for &node in &captions.nodes {
            decoration.add_node(node as u32, drawing.names.len());
        }
        let Pointers { starts: start_arrows, unclear } =
            start_arrows::find(&drawing, conventions, &decoration, &captions);
        for arrow in &start_arrows {
            decoration.add_node(arrow.tail, drawing.names.len());
        }
        let mut kept = (0..).map(Position);
        let positions =
            decoration.nodes.iter().map(|&is_left_out| if is_left_out { None } else { kept.next() }).collect();
        let lines = Lines { are_undirected: !drawing.header.is_directed, ..Lines::default() };
        let mut game =
            Self { drawing, positions, ways: Vec::new(), start_arrows, unclear, lines, has_arrowheads: false };
        let edge_styles = EdgeStyles::new(&game.drawing, wanted);
        let usual_arrows = usual_arrows(&game.drawing);
        let is_as_written = |style: &EdgeStyle| !style.is_decoration && style.drawn == usual_arrows;
        let is_whole = game.positions.is_empty() && decoration.edges.is_empty() && !game.drawing.has_restatements();
        if is_whole && conventions.ways(usual_arrows) == Ways::FORWARD && edge_styles.styles.iter().all(is_as_written) {
            game.drawing.edges.labels = edge_styles.label_column(&game.drawing);
            game.has_arrowheads = !lines.are_undirected;
            if lines.are_undirected && game.drawing.edges.len > 0 {
                game.lines = Lines { count: game.drawing.edges.len, first: Some(0), ..lines };
            }
            return (game, Blueprint { labels: edge_styles.labels, ..Blueprint::default() }, None);
        }
        let (moves, left_out) = game.find_moves(conventions, &decoration, &edge_styles);
        game.report(&left_out, remarks);
        (game, Blueprint { labels: edge_styles.labels, ..Blueprint::default() }, Some(moves))
    }

    /// Goes through the edges one by one, for a drawing in which they are not all moves as written.
    ///
    /// It returns the moves, and the ends of the edges that are left out.
    fn find_moves(
        &mut self,
        conventions: Conventions,
        decoration: &Decoration,
        styles: &EdgeStyles,
    ) -> (EdgeLog, Vec<(u32, u32)>) {
        let drawing = &self.drawing;
        let mut moves = EdgeLog::default();
        let mut left_out = Vec::new();
        let mut ways = vec![Ways::NEITHER; drawing.edges.len];
        for (edge, ends) in drawing.edges.iter().enumerate().filter(|&(edge, _)| !drawing.is_restatement(edge)) {
            let style = styles.of(drawing, edge);
            let is_decoration = (style.is_decoration && !conventions.literal) || decoration.has_edge(edge);
            let (Some(tail), Some(head), false) = (self.position(ends.0), self.position(ends.1), is_decoration) else {
                if self.start_arrows.binary_search_by_key(&edge, |arrow| arrow.edge).is_err() {
                    left_out.push(ends);
                }
                continue;
            };
            if style.drawn == Ways::NEITHER {
                self.lines.add(edge);
            } else {
                self.has_arrowheads = true;
            }
            ways[edge] = conventions.ways(style.drawn);
            for (from, to) in ways[edge].moves(tail, head) {
                moves.push(from.0, to.0);
                if let Some(label) = style.label {
                    moves.label_last(label);
                }
            }
        }
        self.ways = ways;
        (moves, left_out)
    }

    /// Tells the user which nodes were left out, and that `edges` were.
    fn report(&self, edges: &[(u32, u32)], remarks: &mut Vec<Remark>) {
        let names = &self.drawing.names;
        let name = |node| printable(&utf8_or_latin1(names.get(node))).into_owned();
        let some_edges = |edges: &[(u32, u32)]| {
            let shown = listed(edges.iter().map(|&(tail, head)| format!("{} -> {}", name(tail), name(head))), 3);
            format!("{} ({shown})", counted(edges.len(), "edge"))
        };
        // The start arrows have a note of their own.
        let tails: foldhash::HashSet<u32> = self.start_arrows.iter().map(|arrow| arrow.tail).collect();
        let is_users_decoration = |&node: &u32| {
            self.position(node).is_none() && !names.get(node).starts_with(LEGEND.as_bytes()) && !tails.contains(&node)
        };
        let nodes: Vec<u32> = (0..self.positions.len() as u32).filter(is_users_decoration).collect();
        let mut left_out = Vec::new();
        if !nodes.is_empty() {
            left_out.push(format!("{} ({})", counted(nodes.len(), "node"), listed(nodes.into_iter().map(name), 5)));
        }
        if !edges.is_empty() {
            left_out.push(some_edges(edges));
        }
        if !left_out.is_empty() {
            let text = format!("left out as decoration: {}", left_out.join(" and "));
            remarks.push(
                Note::new(text)
                    .with_remedy(remedy!["game=true keeps a part, and ", Setting::Literal, " keeps everything"])
                    .into(),
            );
        }
    }

    /// The position that a node is, unless it is decoration.
    #[inline]
    pub(crate) fn position(&self, node: u32) -> Option<Position> {
        self.positions.get(node as usize).copied().unwrap_or(Some(Position(node)))
    }

    /// The nodes that are positions, in order.
    pub(crate) fn nodes(&self) -> impl Iterator<Item = (u32, Position)> {
        (0..self.drawing.names.len() as u32).filter_map(|node| Some((node, self.position(node)?)))
    }

    /// The moves that an edge with the given ends stands for. An edge that restates another has none.
    #[inline]
    pub(crate) fn moves(
        &self,
        edge: usize,
        (tail, head): (u32, u32),
    ) -> impl Iterator<Item = (Position, Position)> + use<> {
        match (self.position(tail), self.position(head)) {
            (Some(tail), Some(head)) => self.ways.get(edge).copied().unwrap_or(Ways::FORWARD).moves(tail, head),
            _ => Ways::NEITHER.moves(Position(tail), Position(head)),
        }
    }
}
