//! The game in a drawing.

use super::decoration::Decoration;
use super::edge_kinds::{EdgeKind, EdgeKinds};
use super::marks::LEGEND;
use super::{Detail, Drawing, Graphs};
use crate::graph::{Blueprint, MoveLog};
use crate::read::collect::only_start;
use crate::read::{Fault, Ways};
use crate::text::{counted, listed, printable, utf8_or_latin1};
use crate::{Error, GameGraph, Note, Position, Result, Source};

/// A drawing, with what each of its nodes and edges is in the game.
#[derive(Debug)]
pub(crate) struct DrawnGame {
    pub(crate) drawing: Drawing,
    /// For each node; empty if every node is the position of the same number.
    positions: Vec<Option<Position>>,
    /// For each edge; empty if every edge is a move as written.
    ways: Vec<Ways>,
}

/// The edges that the user should hear about.
#[derive(Default)]
struct Findings {
    left_out: Vec<(u32, u32)>,
    odd_arrows: Vec<(u32, u32)>,
}

impl DrawnGame {
    /// Reads again the graph whose text starts at `start`.
    pub(crate) fn read(source: &Source, start: usize, detail: Detail) -> Result<Self> {
        let drawing = Graphs::new(source, start, detail).next_drawing()?;
        let drawing =
            drawing.ok_or_else(|| Error::input("the file has changed since it was read").in_file(source.name()))?;
        Ok(Self::interpret(source, drawing, &mut Vec::new())?.0)
    }

    /// The drawing keeps its edges only if the options say so.
    pub(crate) fn build(source: &Source, drawing: Drawing, notes: &mut Vec<Note>) -> Result<(GameGraph, Self)> {
        let (mut game, mut plan, moves) = Self::interpret(source, drawing, notes)?;
        let drawing = &game.drawing;
        plan.names = if game.positions.is_empty() {
            drawing.names.clone()
        } else {
            game.nodes().map(|(node, _)| drawing.names.get(node)).collect()
        };
        let marked = |key| {
            let nodes = drawing.any_list_has(key).then(|| game.nodes()).into_iter().flatten();
            nodes
                .filter(|&(node, _)| drawing.node_attributes(node).flag(key) == Some(true))
                .map(|(_, position)| position.0)
                .collect::<Vec<_>>()
        };
        plan.splits = marked("sum");
        plan.start = only_start(&marked("start"), |start| utf8_or_latin1(plan.names.get(start)).into_owned(), notes);
        source.options().progress.phase("index", None);
        let edges = &mut game.drawing.edges;
        let moves =
            moves.unwrap_or_else(|| if source.options().keep_drawing { edges.clone() } else { std::mem::take(edges) });
        Ok((plan.build(vec![moves.into()])?, game))
    }

    /// Also returns the labels, and the moves unless they are just the edges.
    fn interpret(
        source: &Source,
        mut drawing: Drawing,
        notes: &mut Vec<Note>,
    ) -> Result<(Self, Blueprint, Option<MoveLog>)> {
        let options = source.options();
        if !drawing.header.is_directed && options.direction_is_open() {
            return Err(source.error(Fault::undirected(drawing.header.keyword, "this graph")));
        }
        notes.extend(drawing.slips.drain(..).map(|slip| source.warning(slip)));
        let decoration = Decoration::find(&drawing, options.literal);
        let mut kept = (0..).map(Position);
        let positions =
            decoration.nodes.iter().map(|&is_left_out| if is_left_out { None } else { kept.next() }).collect();
        let mut game = Self { drawing, positions, ways: Vec::new() };
        let edge_kinds = EdgeKinds::new(&game.drawing);
        let usual_arrows = game.drawing.usual_arrows();
        let is_as_written = |kind: &EdgeKind| !kind.is_decoration && kind.drawn == usual_arrows;
        let is_whole = game.positions.is_empty() && decoration.edges.is_empty() && game.drawing.restates.is_blank();
        if is_whole && options.ways(usual_arrows) == Ways::FORWARD && edge_kinds.kinds.iter().all(is_as_written) {
            game.drawing.edges.labels = edge_kinds.label_column(&game.drawing);
            return Ok((game, Blueprint { labels: edge_kinds.labels, ..Blueprint::default() }, None));
        }
        let (moves, findings) = game.find_moves(source, &decoration, &edge_kinds);
        game.report(&findings, options.direction_is_open(), notes);
        Ok((game, Blueprint { labels: edge_kinds.labels, ..Blueprint::default() }, Some(moves)))
    }

    fn find_moves(&mut self, source: &Source, decoration: &Decoration, kinds: &EdgeKinds) -> (MoveLog, Findings) {
        let (drawing, options) = (&self.drawing, source.options());
        let (mut moves, mut findings) = (MoveLog::default(), Findings::default());
        let mut ways = vec![Ways::NEITHER; drawing.edges.len];
        let mut decorated = decoration.edges.iter().peekable();
        for (edge, ends) in drawing.edges.iter().enumerate().filter(|&(edge, _)| !drawing.is_restatement(edge)) {
            let kind = kinds.of(drawing, edge);
            while decorated.next_if(|range| range.end <= edge).is_some() {}
            let is_decoration =
                (kind.is_decoration && !options.literal) || decorated.peek().is_some_and(|range| range.contains(&edge));
            let (Some(tail), Some(head), false) = (self.position(ends.0), self.position(ends.1), is_decoration) else {
                findings.left_out.push(ends);
                continue;
            };
            if kind.drawn != drawing.usual_arrows() {
                findings.odd_arrows.push(ends);
            }
            ways[edge] = options.ways(kind.drawn);
            for (from, to) in ways[edge].moves(tail, head) {
                moves.push(from.0, to.0);
                kind.label.into_iter().for_each(|label| moves.label_last(label));
            }
        }
        self.ways = ways;
        (moves, findings)
    }

    fn report(&self, findings: &Findings, direction_is_open: bool, notes: &mut Vec<Note>) {
        let names = &self.drawing.names;
        let name = |node| printable(&utf8_or_latin1(names.get(node))).into_owned();
        let some_edges = |edges: &[(u32, u32)]| {
            format!(
                "{} ({})",
                counted(edges.len(), "edge"),
                listed(edges.iter().map(|&(tail, head)| format!("{} -> {}", name(tail), name(head))), 3)
            )
        };
        let is_users_decoration =
            |&node: &u32| self.position(node).is_none() && !names.get(node).starts_with(LEGEND.as_bytes());
        let nodes: Vec<u32> = (0..self.positions.len() as u32).filter(is_users_decoration).collect();
        let mut left_out = Vec::new();
        left_out.extend((!nodes.is_empty()).then(|| {
            format!("{} ({})", counted(nodes.len(), "node"), listed(nodes.iter().map(|&node| name(node)), 5))
        }));
        left_out.extend((!findings.left_out.is_empty()).then(|| some_edges(&findings.left_out)));
        if !left_out.is_empty() {
            let text = format!("left out as invisible, legend or game=false: {}", left_out.join(" and "));
            notes.push(Note::new(text).with_help("--literal keeps everything"));
        }
        if direction_is_open && !findings.odd_arrows.is_empty() {
            let text = format!(
                "dir= changes the arrows of {}, but moves are read as written",
                some_edges(&findings.odd_arrows)
            );
            notes.push(
                Note::warning(text)
                    .with_help("pass --direction drawn to follow the arrows, or --direction written to confirm"),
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
        let ways = self.ways.get(edge).copied().unwrap_or(Ways::FORWARD);
        self.position(tail).zip(self.position(head)).into_iter().flat_map(move |(tail, head)| ways.moves(tail, head))
    }

    /// Where each of `moves` is first written. Needs [`Detail::Places`].
    pub(crate) fn offsets_of(&self, moves: &[(Position, Position)]) -> Option<Vec<usize>> {
        let first_edge = |wanted| {
            self.drawing
                .edges
                .iter()
                .enumerate()
                .position(|(edge, ends)| self.moves(edge, ends).any(|found| found == wanted))
        };
        moves.iter().map(|&wanted| Some(self.drawing.edge_offsets[first_edge(wanted)?])).collect()
    }
}
