//! A part of a game, drawn afresh. Its nodes and edges keep the look that a drawing gave them.

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use super::generate::{HouseStyle, push_rank};
use super::legend::Contents;
use super::look::{Look, Merit};
use crate::read::dot::{Attribute, Attributes, DrawnGame, ListBuffer};
use crate::text::utf8_or_latin1;
use crate::write::chunks::Append;
use crate::write::dot_text::{self, push_id};
use crate::write::plain_dot::{self, push_attributes};
use crate::{Error, ErrorKind, GameGraph, Outcome, Position, Result, Solution};

/// Attributes that speak of the whole drawing or of its old layout.
const NOT_CARRIED: &[&[u8]] =
    &[b"pos", b"lp", b"xlp", b"rects", b"key", b"dir", b"lhead", b"ltail", b"constraint", b"start", b"game", b"layer"];

#[derive(Debug, Default)]
pub(super) struct View {
    pub(super) positions: Vec<Position>,
    pub(super) moves: Vec<(Position, Position)>,
}

impl View {
    /// What lies within `depth` moves of `starts`, along the moves that `follow` gives.
    pub(super) fn new(
        graph: &GameGraph,
        starts: &[Position],
        depth: usize,
        follow: impl Fn(Position) -> Vec<Position>,
    ) -> Self {
        let (found, mut moves) = (graph.reach(starts.iter().copied(), depth, &follow), Vec::new());
        for &(from, distance) in &found {
            let options = if graph.is_split(from) {
                graph.options(from).collect()
            } else if distance < depth {
                follow(from)
            } else {
                Vec::new()
            };
            moves.extend(options.into_iter().map(|to| (from, to)));
        }
        Self { positions: found.into_iter().map(|(position, _)| position).collect(), moves }
    }

    pub(super) fn of_game(solution: &Solution, depth: Option<usize>, is_strategy: bool) -> Result<Self> {
        let graph = solution.graph();
        let follow = |from| match solution.outcome(from) {
            Outcome::N | Outcome::Draw if is_strategy => {
                solution.best_move(from).map(|step| step.to).into_iter().collect()
            }
            _ => graph.options(from).collect(),
        };
        let view = Self::new(graph, &[graph.require_start()?], depth.unwrap_or(usize::MAX), follow);
        if is_strategy && view.positions.iter().any(|&position| graph.is_split(position)) {
            return Err(Error::new(
                ErrorKind::Undefined,
                "a strategy cannot be drawn through a split, where the right move depends on the other parts",
            )
            .with_help("use --depth, or draw the game without splits"));
        }
        Ok(view)
    }
}

/// Writes a [`View`] as statements.
pub(super) struct Painter<'a> {
    pub(super) look: &'a Look<'a>,
    pub(super) drawn: Option<&'a DrawnGame>,
    /// Keeps the nodes of a sum's components apart.
    pub(super) prefix: &'a str,
    pub(super) indent: &'a str,
    pub(super) merit: &'a dyn Fn(Position, Position) -> Merit,
}

/// Attributes in UTF-8, whatever the drawing's encoding.
fn carried(theirs: Attributes<'_>) -> ListBuffer {
    let mut list = ListBuffer::default();
    for (key, Attribute { value, is_html }) in
        theirs.defaults.entries().chain(theirs.own.entries()).filter(|(key, _)| !NOT_CARRIED.contains(key))
    {
        list.push(key, Attribute { value: utf8_or_latin1(value).as_bytes(), is_html });
    }
    list
}

impl Painter<'_> {
    fn id(&self, position: Position) -> String {
        format!("{}{}", self.prefix, self.look.solution.graph().name(position))
    }

    pub(super) fn paint(&self, view: &View, contents: &mut Contents, out: &mut Vec<u8>) {
        let (graph, style) = (self.look.solution.graph(), HouseStyle::new());
        let nodes: Vec<u32> = self.drawn.into_iter().flat_map(DrawnGame::nodes).map(|(node, _)| node).collect();
        let mut drawn_moves = HashMap::<Position, usize>::default();
        view.moves.iter().for_each(|&(from, _)| *drawn_moves.entry(from).or_default() += 1);
        for &position in &view.positions {
            let mut own = match self.drawn {
                Some(drawn) => carried(drawn.drawing.node_attributes(nodes[position.index()])),
                None => plain_dot::node_attributes(graph, position, true),
            };
            let defaults = if self.drawn.is_some() { Default::default() } else { style.node.list() };
            if !self.prefix.is_empty() && own.list().get("label").is_none() {
                own.set("label", &dot_text::label(graph.name(position)));
            }
            let drawn_count = drawn_moves.get(&position).copied().unwrap_or(0);
            if drawn_count < graph.options(position).len() && !(self.look.options.strategy && drawn_count > 0) {
                let style = Attributes { defaults, own: own.list() }
                    .value("style")
                    .map_or_else(String::new, |style| format!("{},", utf8_or_latin1(style)));
                own.set("style", &(style + "dashed"));
                contents.has_cut = true;
            }
            contents.has_splits |= graph.is_split(position) && self.drawn.is_none();
            let theirs = Attributes { defaults, own: own.list() };
            contents.add_fill(self.look.fill(position, theirs));
            push_id(out.text(self.indent), self.id(position).as_bytes());
            push_attributes(out.text(" ["), &own);
            self.look.push_node(position, theirs, out.text(if own.is_empty() { "" } else { ", " }));
            out.text("];\n");
        }
        self.paint_moves(view, &style, out);
        self.paint_ranks(view, out);
    }

    fn paint_moves(&self, view: &View, style: &HouseStyle, out: &mut Vec<u8>) {
        let (wanted, mut lists) = (view.moves.iter().copied().collect::<HashSet<_>>(), HashMap::default());
        if let Some(drawn) = self.drawn {
            for (edge, ends) in drawn.drawing.edges.iter().enumerate() {
                for step in drawn.moves(edge, ends).filter(|step| wanted.contains(step)) {
                    lists.entry(step).or_insert_with(|| carried(drawn.drawing.edge_attributes(edge)));
                }
            }
        }
        let labelled = |&from: &Position| {
            self.look.solution.graph().labelled_options(from).filter_map(move |(to, label)| Some(((from, to), label?)))
        };
        let labels: HashMap<_, _> = view
            .positions
            .iter()
            .flat_map(labelled)
            .filter(|(step, _)| wanted.contains(step) && !self.look.options.no_move_labels)
            .collect();
        for &(from, to) in &view.moves {
            let label = labels.get(&(from, to)).copied().map(dot_text::label);
            let own = lists
                .remove(&(from, to))
                .unwrap_or_else(|| label.iter().map(|label| ("label", label.as_str())).collect());
            let defaults = if self.drawn.is_some() { Default::default() } else { style.edge.list() };
            let (mut attributes, mut marks) = (Vec::new(), Vec::new());
            push_attributes(&mut attributes, &own);
            self.look.push_edge((self.merit)(from, to), Attributes { defaults, own: own.list() }, &mut marks);
            push_id(out.text(self.indent), self.id(from).as_bytes());
            push_id(out.text(" -> "), self.id(to).as_bytes());
            let parts: Vec<_> = [attributes, marks].into_iter().filter(|part| !part.is_empty()).collect();
            if !parts.is_empty() {
                out.text(" [").extend(parts.join(&b", "[..]));
                out.text("]");
            }
            out.text(";\n");
        }
    }

    /// Levels are those of the whole game, so they give ranks only if all of it below the start is drawn.
    fn paint_ranks(&self, view: &View, out: &mut Vec<u8>) {
        let solution = self.look.solution;
        let all_moves: usize = view.positions.iter().map(|&position| solution.graph().options(position).len()).sum();
        if self.drawn.is_some() || solution.has_cycle() || all_moves > view.moves.len() {
            return;
        }
        let mut levels = BTreeMap::<_, Vec<_>>::new();
        view.positions.iter().for_each(|&position| {
            levels.entry(solution.order().levels[position.index()]).or_default().push(self.id(position))
        });
        levels.values().rev().for_each(|names| push_rank(out, self.indent, names.iter()));
    }
}

/// Appends the defaults for a view: ours, or the graph attributes of a drawing that still make sense.
pub(super) fn push_defaults(drawn: Option<&DrawnGame>, out: &mut Vec<u8>) {
    let Some(drawn) = drawn else { return HouseStyle::new().push_defaults(out) };
    let theirs = drawn.drawing.graph_attributes();
    let kept = ["rankdir", "fontname", "fontcolor", "bgcolor", "nodesep", "ranksep"]
        .map(|key| Some((key, utf8_or_latin1(theirs.value(key)?))));
    let list: ListBuffer =
        kept.iter().flatten().map(|(key, value)| (*key, &**value)).chain([("pad", "0.15")]).collect();
    push_attributes(out.text("  graph ["), &list);
    out.text("];\n");
}
