//! Turns a listing into a game: orders its nodes, names them, and checks what its edges refer to.

use foldhash::{HashMap, HashSet};

use super::{Context, Listing, Node, UNMENTIONED, Undeclared};
use crate::base::error::{Note, Remedy, Result};
use crate::base::store::{Arena, Part};
use crate::base::text::{counted, quoted};
use crate::read::formats::reader::Watch;
use crate::read::game::{Wanted, confirm_arrows, only_start};
use crate::read::input::{Fault, Input};
use crate::theory::graph::{AttributeList, Blueprint, Describer, GameGraph, Position};

impl Listing {
    /// The game. Its positions are in the order of their first mention, in a declaration or in an edge.
    pub(super) fn build(
        mut self,
        context: Context<'_>,
        watch: &mut Watch<'_>,
        notes: &mut Vec<Note>,
    ) -> Result<(GameGraph, Describer)> {
        let input = context.input;
        let mut parts = self.take_moves();
        self.fault.take().map_or(Ok(()), |fault| Err(input.error(fault)))?;
        let is_position = |&node: &Node| self.standing(node).rank != UNMENTIONED;
        let mut nodes: Vec<Node> = (0..self.standings.len() as u32).map(Node).filter(is_position).collect();
        nodes.sort_by_key(|&node| self.standing(node).rank);
        notes.append(&mut self.notes);
        self.review_edges(&nodes, input, notes)?;
        let names = self.names(&nodes, input, notes);

        let mut numbers = vec![u32::MAX; self.standings.len()];
        nodes.iter().zip(0..).for_each(|(node, number)| numbers[node.0 as usize] = number);
        let number = |node: &Node| Some(numbers[node.0 as usize]).filter(|&number| number != u32::MAX);
        let name = |number| String::from_utf8_lossy(names.get(number));
        for part in &mut parts {
            let by_own = part.numbers.take().map(|nodes| nodes.iter().map(|&node| numbers[node as usize]).collect());
            part.numbers = Some(by_own.unwrap_or_else(|| numbers.clone()));
        }
        for (&offset, (from, to)) in self.offsets.iter().flatten().zip(parts.iter().flat_map(Part::edges)) {
            watch.saw(&name(from), &name(to), offset);
        }
        let marked = if self.starts.is_empty() { &self.pointed_at } else { &self.starts };
        let mut starts: Vec<u32> = marked.iter().filter_map(number).collect();
        starts.sort_unstable();
        starts.dedup();
        let start = only_start(&starts, |start| name(start).into_owned(), notes);
        let describer = self.describer(&nodes, |node| number(&node).map(Position), context.wanted());
        let labels = self.move_labels.into_names();
        let splits = self.splits.iter().filter_map(number).collect();
        let plan =
            Blueprint { names, labels, splits, start, keeps_repeats: context.options.is_board, ..Blueprint::default() };
        drop((self.ids, self.standings));
        input.progress().phase("index", None);
        Ok((plan.build(parts)?, describer))
    }

    /// Tells of the edges that end at an undeclared node, and of those whose arrowheads say otherwise than they are read.
    fn review_edges(&self, nodes: &[Node], input: &Input, notes: &mut Vec<Note>) -> Result<()> {
        let mut undeclared = nodes.iter().filter(|&&node| !self.standing(node).is_declared);
        if let Some(&first) = undeclared.next().filter(|_| self.undeclared != Undeclared::Allowed) {
            let at = self.standing(first).rank / 2;
            let id = quoted(self.id(first));
            let fault = |text: String| Fault::new(at..at + 1, text, "declare the node, or correct this edge");
            let others = match undeclared.count() {
                _ if self.undeclared == Undeclared::Refused => {
                    return Err(input.error(fault(format!("no node has the identifier {id}"))));
                }
                0 => String::new(),
                more => format!(", like {}", counted(more, "other")),
            };
            notes
                .push(input.warning(fault(format!("{id} is not declared, and becomes a position of its own{others}"))));
        }
        if let (count @ 1.., at) = self.odd_arrows {
            let text = format!(
                "the arrowheads of {} do not point from source to target, but moves are read that way",
                counted(count, "edge")
            );
            notes.push(input.warning(Fault::new(at..at + 1, text, confirm_arrows())));
        }
        Ok(())
    }

    /// The labels, attributes and frames of the nodes. `position` gives the position of each node that has one.
    fn describer(&self, nodes: &[Node], position: impl Fn(Node) -> Option<Position>, wanted: Wanted<'_>) -> Describer {
        let mut describer = Describer::default();
        for &(node, list, offset) in &self.attributes {
            let list = AttributeList(self.lists.names().get(list));
            position(node).inspect(|&position| describer.add_with_label(position, list, offset));
        }
        if wanted.labels() {
            for (&node, number) in nodes.iter().zip(0..) {
                self.labels.get(node).inspect(|label| describer.set_label(Position(number), label));
            }
            for &(node, frame) in &self.frames {
                position(node).inspect(|&position| describer.set_frame(position, frame));
            }
        }
        describer
    }

    /// The name of each of `nodes`. Those that would share a name stay apart, by getting their identifiers added to it.
    fn names(&self, nodes: &[Node], input: &Input, notes: &mut Vec<Note>) -> Arena {
        if self.names.numbers.is_blank() && (!self.prefers_labels || self.labels.numbers.is_blank()) {
            let mut names: Arena = nodes.iter().map(|node| self.ids.names().get(node.0)).collect();
            names.note_overflow_of(self.ids.names());
            return names;
        }
        let wanted = |node| {
            let label = || self.labels.get(node).filter(|_| self.prefers_labels);
            self.names.get(node).or_else(label).unwrap_or_else(|| self.id(node))
        };
        let mut uses = HashMap::<&str, usize>::default();
        nodes.iter().for_each(|&node| *uses.entry(wanted(node)).or_default() += 1);
        let mut names = Arena::default();
        let mut made = HashSet::<String>::default();
        for &node in nodes {
            let mut name = wanted(node).to_owned();
            if uses[&*name] > 1 {
                if made.is_empty() {
                    let at = self.standing(node).rank / 2;
                    let name = quoted(&name);
                    let text =
                        format!("several nodes are labelled {name}, so their identifiers are added to their names");
                    notes.push(input.note(Fault::new(at..at + 1, text, Remedy::default())));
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
