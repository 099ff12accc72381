//! Turns a listing into a game: orders its nodes, names them, and checks what its edges refer to.

use foldhash::{HashMap, HashSet};

use super::{Context, Listing, Node, UNMENTIONED, Undeclared};
use crate::base::error::Result;
use crate::base::store::Arena;
use crate::base::text::{counted, quoted};
use crate::read::doubt::{Doubt, Remark};
use crate::read::formats::reader::{MoveWatch, ParsedGraph};
use crate::read::game::{Wanted, only_start};
use crate::read::input::{Fault, Input};
use crate::theory::graph::{AttributeList, Blueprint, Describer, Position};

impl Listing {
    /// The game. Its positions are in the order of their first mention, in a declaration or in an edge.
    pub(in crate::read) fn build(mut self, context: Context<'_>, watch: &mut MoveWatch<'_>) -> Result<ParsedGraph> {
        let input = context.input;
        self.flush();
        let mut moves = std::mem::take(&mut self.moves);
        if let Some(fault) = self.fault {
            return Err(input.error(fault));
        }
        let is_position = |&node: &Node| self.status(node).rank != UNMENTIONED;
        let mut nodes: Vec<Node> = (0..self.statuses.len() as u32).map(Node).filter(is_position).collect();
        nodes.sort_by_key(|&node| self.status(node).rank);
        let mut remarks = std::mem::take(&mut self.remarks);
        self.review_edges(&nodes, input, &mut remarks)?;
        let first_line = self.lines.first.filter(|_| self.conventions.direction_is_open()).map(|at| at..at + 1);
        let move_count = moves.len;
        let names = self.names(&nodes, input, &mut remarks);

        let mut numbers = vec![u32::MAX; self.statuses.len()];
        for (node, number) in nodes.iter().zip(0..) {
            numbers[node.0 as usize] = number;
        }
        let number = |node: &Node| Some(numbers[node.0 as usize]).filter(|&number| number != u32::MAX);
        let name = |number| String::from_utf8_lossy(names.get(number));
        moves.renumber(&numbers);
        for (&offset, (from, to)) in self.offsets.iter().flatten().zip(moves.iter()) {
            watch.saw(&name(from), &name(to), offset);
        }
        let marked = if self.starts.is_empty() { &self.pointed_at } else { &self.starts };
        let mut starts: Vec<u32> = marked.iter().filter_map(number).collect();
        starts.sort_unstable();
        starts.dedup();
        let start = only_start(&starts, |start| name(start).into_owned(), &mut remarks);
        let describer = self.describer(&nodes, |node| number(&node).map(Position), context.wanted());
        let labels = self.move_labels.into_names();
        let splits = self.splits.iter().filter_map(number).collect();
        let plan =
            Blueprint { names, labels, splits, start, keeps_repeats: context.options.is_board, ..Blueprint::default() };
        drop((self.ids, self.statuses));
        input.progress().phase("index", None);
        let (graph, statements) = describer.describe(plan.build(moves)?)?;
        match first_line {
            None => {}
            Some(_) if self.lines.are_among_arrows(move_count) => {
                remarks.push(self.lines.among_arrows(first_line).into())
            }
            Some(span) => remarks.push(self.lines.alone(&graph, span)),
        }
        Ok(ParsedGraph { statements, stated: self.stated, ..ParsedGraph::new(graph, remarks, input.clone()) })
    }

    /// Tells of the edges that end at an undeclared node.
    fn review_edges(&self, nodes: &[Node], input: &Input, remarks: &mut Vec<Remark>) -> Result<()> {
        let mut undeclared = nodes.iter().filter(|&&node| !self.status(node).is_declared);
        if self.undeclared != Undeclared::Allowed
            && let Some(&first) = undeclared.next()
        {
            let at = self.status(first).rank / 2;
            let id = quoted(self.id(first));
            let remedy = "declare the node, or correct this edge";
            if self.undeclared == Undeclared::Refused {
                return Err(input.error(Fault::at(at, format!("no node has the identifier {id}"), remedy)));
            }
            let mut text = format!("{id} is not declared, and may be a misspelling or a position of its own");
            if let more @ 1.. = undeclared.count() {
                text += &format!(", like {}", counted(more, "other"));
            }
            remarks.push(Doubt::at(at, text, remedy).into());
        }
        Ok(())
    }

    /// The labels, attributes and frames of the nodes. `position` gives the position of each node that has one.
    fn describer(&self, nodes: &[Node], position: impl Fn(Node) -> Option<Position>, wanted: Wanted<'_>) -> Describer {
        let mut describer = Describer::default();
        for &(node, list, offset) in &self.attributes {
            if let Some(position) = position(node) {
                describer.add_with_label(position, AttributeList(self.lists.names().get(list)), offset);
            }
        }
        if wanted.labels() {
            for (&node, number) in nodes.iter().zip(0..) {
                if let Some(label) = self.labels.get(node) {
                    describer.set_label(Position(number), label);
                }
            }
            for &(node, frame) in &self.frames {
                if let Some(position) = position(node) {
                    describer.set_frame(position, frame);
                }
            }
        }
        describer
    }

    /// The name of each of `nodes`. Those that would share a name stay apart, by getting their identifiers added to it.
    fn names(&self, nodes: &[Node], input: &Input, remarks: &mut Vec<Remark>) -> Arena {
        if self.names.numbers.is_blank() && (!self.prefers_labels || self.labels.numbers.is_blank()) {
            let mut names: Arena = nodes.iter().map(|node| self.ids.names().get(node.0)).collect();
            names.note_overflow_of(self.ids.names());
            return names;
        }
        let wanted = |node| {
            let label = || if self.prefers_labels { self.labels.get(node) } else { None };
            self.names.get(node).or_else(label).unwrap_or_else(|| self.id(node))
        };
        let mut uses = HashMap::<&str, usize>::default();
        for &node in nodes {
            *uses.entry(wanted(node)).or_default() += 1;
        }
        let mut names = Arena::default();
        let mut made = HashSet::<String>::default();
        for &node in nodes {
            let mut name = wanted(node).to_owned();
            if uses[&*name] > 1 {
                if made.is_empty() {
                    let name = quoted(&name);
                    let text =
                        format!("several nodes are labelled {name}, so their identifiers are added to their names");
                    remarks.push(input.note(Fault::at(self.status(node).rank / 2, text, "")).into());
                }
                while uses.contains_key(&*name) || made.contains(&name) {
                    name = format!("{name} ({})", self.id(node));
                }
                made.insert(name.clone());
            }
            names.push(name.as_bytes());
        }
        names
    }
}
