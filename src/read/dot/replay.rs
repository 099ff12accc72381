//! Gives the parser's tapes their meaning: scopes, defaults, and the edges between groups of nodes.
//!
//! The replay runs the operations in the order of the text, with a stack of the subgraphs that are open. It follows
//! Graphviz: a node or an edge gets the defaults that are in force when it first appears, and a subgraph at the end of an
//! arrow stands for all the nodes that it has so far. The time is linear in the tapes and in the edges that they make.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use super::attributes::{Attribute, push_entry};
use super::drawing::{Body, DECLARED, Drawing, EdgeStatement, Subgraph};
use super::options::{Detail, MAX_DEPTH, ParseOptions};
use super::parser::too_deep;
use super::tape::{PlainRuns, RunEnd, Tape, op};
use crate::base::store::SOURCE;
use crate::read::input::{Expansion, Fault};

/// An open pair of braces.
#[derive(Default)]
struct Frame {
    subgraph: usize,
    /// `None` for the graph itself.
    body: Option<usize>,
    brace: usize,
    node_defaults: u32,
    edge_defaults: u32,
    /// Where the statement now being read starts in `operands` and in `nodes`.
    first_operand: usize,
    first_node: usize,
}

/// What stands on one side of an arrow.
enum Operand {
    /// A range of `Replay::nodes`.
    Nodes(Range<usize>),
    /// A subgraph, by the index of its pair of braces.
    Body(usize),
}

/// The nodes of a named subgraph, which grow each time that it is opened again.
#[derive(Default)]
struct Members {
    sorted: Vec<u32>,
    known: HashSet<u32>,
    /// The bodies whose nodes have yet to be added. That waits until the subgraph is the end of an edge.
    unread_bodies: Vec<usize>,
}

pub(super) struct Replay<'a> {
    drawing: &'a mut Drawing,
    detail: Detail,
    placing_keys: &'static [&'static str],
    /// The innermost pair of braces that is open.
    frame: Frame,
    /// The open pairs around it, from the outermost in.
    outer: Vec<Frame>,
    /// The operands of the statements that have not ended yet, each with its offset if offsets are kept.
    operands: Vec<(Operand, usize)>,
    /// The nodes of those operands.
    nodes: Vec<u32>,
    /// The ports of those nodes that have one: the index in `nodes`, and the number of the port's name.
    ports: Vec<(usize, u32)>,
    /// How many different nodes have been mentioned so far.
    node_count: u32,
    /// Subgraphs by their parent and name.
    named: HashMap<(usize, u32), usize>,
    /// The nodes of each named subgraph that has been closed.
    members: HashMap<usize, Members>,
    /// The lists of node statements whose node had a list already. Merging each at once would take quadratic time.
    later_lists: Vec<(u32, u32)>,
    expansion: Expansion,
}

impl<'a> Replay<'a> {
    pub(super) fn new(drawing: &'a mut Drawing, options: &ParseOptions, expansion: Expansion) -> Self {
        drawing.subgraphs.push(Subgraph::default());
        drawing.mentioned_outside = vec![false; drawing.names.len()];
        let frame = Frame { brace: drawing.header.brace, ..Frame::default() };
        Self {
            drawing,
            detail: options.detail,
            placing_keys: options.placing_keys,
            frame,
            outer: Vec::new(),
            operands: Vec::new(),
            nodes: Vec::new(),
            ports: Vec::new(),
            node_count: 0,
            named: HashMap::default(),
            members: HashMap::default(),
            later_lists: Vec::new(),
            expansion,
        }
    }

    /// Completes the nodes' attributes. Returns the offset of the innermost brace that is still open, and the count of edges.
    pub(super) fn finish(mut self) -> (usize, Expansion) {
        self.later_lists.sort_by_key(|&(node, _)| node);
        for lists in self.later_lists.chunk_by(|a, b| a.0 == b.0) {
            let node = lists[0].0 as usize;
            let Drawing { node_own, lists: all, .. } = &mut *self.drawing;
            let later = lists.iter().map(|&(_, list)| list);
            node_own.set(node, all.merge_all(std::iter::once(node_own.get(node)).chain(later)));
        }
        (self.frame.brace, self.expansion)
    }

    /// Returns the offset of the graph's closing brace, if the tape reaches it.
    pub(super) fn run(&mut self, tape: &Tape) -> Result<Option<usize>, Fault> {
        let mut offsets = tape.offsets.iter().copied();
        let mut done = RunEnd::default();
        for &end in &tape.plain.runs {
            if let Some(brace) = self.run_words(&tape.words[done.tape_words..end.tape_words], &mut offsets)? {
                return Ok(Some(brace));
            }
            self.add_plain_edges(&tape.plain, done, end);
            done = end;
        }
        self.run_words(&tape.words[done.tape_words..], &mut offsets)
    }

    /// Runs some consecutive words. `offsets` yields the offsets of those that have one.
    fn run_words(
        &mut self,
        mut words: &[u32],
        offsets: &mut impl Iterator<Item = usize>,
    ) -> Result<Option<usize>, Fault> {
        let detail = self.detail;
        let mut offset_from = |needed: Detail| if detail >= needed { offsets.next().unwrap_or(0) } else { 0 };
        loop {
            // Nearly every statement of a large file is one edge, or one node of a group.
            while self.operands.len() == self.frame.first_operand && detail < Detail::Places {
                match *words {
                    [tail @ ..op::ALSO, head @ ..op::ALSO, end @ op::END..op::OPEN, ref rest @ ..] => {
                        self.mention(tail, 0);
                        self.mention(head, 0);
                        self.add_edge(tail, head, end & !op::MASK);
                        self.add_statement(offset_from(Detail::Look));
                        words = rest;
                    }
                    [node @ ..op::ALSO, op::END, ref rest @ ..] => {
                        self.mention(node, 0);
                        self.mark_as_declared(1);
                        offset_from(Detail::Look);
                        words = rest;
                    }
                    _ => break,
                }
            }
            let Some(&word) = words.split_off_first() else { return Ok(None) };
            let number = word & !op::MASK;
            match word & op::MASK {
                op::NODE | op::ALSO => self.node(number, word & op::MASK == op::ALSO, offset_from(Detail::Places)),
                op::END => self.end_statement(number, offset_from(Detail::Look)),
                op::OPEN if self.drawing.lists.packed.get(number).starts_with(b":") => {
                    self.ports.push((self.nodes.len() - 1, number));
                }
                op::OPEN => self.open(number, offset_from(Detail::Structure))?,
                op::CLOSE => {
                    let brace = offset_from(Detail::Structure);
                    if !self.close() {
                        return Ok(Some(brace));
                    }
                }
                op => self.set_defaults(op, number),
            }
        }
    }

    /// Adds a run of statements at once, since the same scope holds for them all.
    fn add_plain_edges(&mut self, plain: &PlainRuns, start: RunEnd, end: RunEnd) {
        let drawing = &mut *self.drawing;
        let frame = &self.frame;
        let words = &plain.edges.words[start.edge_words..end.edge_words];
        let edges = start.edges..end.edges;
        let nodes = words.iter().map(|word| word & !SOURCE);
        let known = self.node_count as usize;
        self.node_count = nodes.clone().fold(self.node_count, |count, node| count.max(node + 1));
        drawing.node_defaults.fill(known..self.node_count as usize, frame.node_defaults);
        if frame.body.is_some() {
            drawing.mentions.extend(nodes);
        } else {
            for node in nodes {
                drawing.mentioned_outside[node as usize] = true;
            }
        }
        let first = drawing.edges.len;
        drawing.edges.append(words, edges.len());
        drawing.edge_own.append(first, plain.lists.slice(edges.clone()));
        drawing.edge_defaults.fill(first..drawing.edges.len, frame.edge_defaults);
        if self.detail >= Detail::Look {
            let statement = |(&end, edges_end)| EdgeStatement { end, edges_end };
            drawing.statements.extend(plain.ends[edges].iter().zip(first as u32 + 1..).map(statement));
        }
    }

    /// Records that `node` appears here, and gives it the current defaults if it is new.
    #[inline(always)]
    fn mention(&mut self, node: u32, offset: usize) {
        // Names are numbered by first mention, so a new node has the next number.
        if node == self.node_count {
            self.node_count += 1;
            self.drawing.node_defaults.set(node as usize, self.frame.node_defaults);
            if self.detail >= Detail::Places {
                self.drawing.node_offsets.push(offset);
            }
        }
        match self.frame.body {
            Some(_) => self.drawing.mentions.push(node),
            None => self.drawing.mentioned_outside[node as usize] = true,
        }
    }

    fn node(&mut self, node: u32, continues_list: bool, offset: usize) {
        self.mention(node, offset);
        self.nodes.push(node);
        match self.operands.last_mut() {
            Some((Operand::Nodes(range), _)) if continues_list => range.end += 1,
            _ => self.operands.push((Operand::Nodes(self.nodes.len() - 1..self.nodes.len()), offset)),
        }
    }

    #[inline(always)]
    fn add_edge(&mut self, tail: u32, head: u32, list: u32) {
        let edge = self.drawing.edges.len;
        self.drawing.edges.push(tail, head);
        if list | self.frame.edge_defaults != 0 {
            self.drawing.edge_own.set(edge, list);
            self.drawing.edge_defaults.set(edge, self.frame.edge_defaults);
        }
    }

    #[inline(always)]
    fn add_statement(&mut self, end: usize) {
        if self.detail >= Detail::Look {
            self.drawing.statements.push(EdgeStatement { end, edges_end: self.drawing.edges.len as u32 });
        }
    }

    fn end_statement(&mut self, list: u32, end: usize) {
        match &self.operands[self.frame.first_operand..] {
            [(Operand::Nodes(range), offset)] => self.declare(range.clone(), list, *offset),
            [_, _, ..] => self.connect_operands(list, end),
            _ => {}
        }
        self.operands.truncate(self.frame.first_operand);
        self.nodes.truncate(self.frame.first_node);
        while self.ports.pop_if(|&mut (node, _)| node >= self.frame.first_node).is_some() {}
    }

    /// Says of the last `count` mentions that they are those of a node statement.
    #[inline(always)]
    fn mark_as_declared(&mut self, count: usize) {
        if self.frame.body.is_some() {
            for mention in self.drawing.mentions.iter_mut().rev().take(count) {
                *mention |= DECLARED;
            }
        }
    }

    /// Applies a node statement to the nodes in the range `nodes` of [`Self::nodes`].
    fn declare(&mut self, nodes: Range<usize>, list: u32, offset: usize) {
        self.mark_as_declared(nodes.len());
        let drawing = &mut *self.drawing;
        let is_placed_here = self.detail >= Detail::Places
            && self.placing_keys.iter().any(|key| drawing.lists.get(list).get(key).is_some());
        for &node in &self.nodes[nodes] {
            match drawing.node_own.get(node as usize) {
                _ if list == 0 => {}
                0 => drawing.node_own.set(node as usize, list),
                _ => self.later_lists.push((node, list)),
            }
            if is_placed_here {
                drawing.node_offsets[node as usize] = offset;
            }
        }
    }

    /// Adds an edge from each node of each operand to each node of the next, unless those are only to be counted.
    fn connect_operands(&mut self, list: u32, end: usize) {
        let operands = self.frame.first_operand..self.operands.len();
        let mut groups = Vec::<Range<usize>>::with_capacity(operands.len());
        let mut count = 0usize;
        let offset = self.operands[operands.start].1;
        let written_nodes = self.nodes.len();
        let mut is_admitted = true;
        for operand in operands.clone() {
            if self.expansion.is_hopeless() {
                return;
            }
            // A subgraph's nodes are listed only if a neighbour has any. Otherwise a file could name a large
            // subgraph again and again, make no edges, and still take quadratic time.
            let neighbours = [operand.wrapping_sub(1), operand + 1];
            let is_used =
                neighbours.iter().any(|&next| operands.contains(&next) && self.has_nodes(&self.operands[next].0));
            let group = match self.operands[operand].0 {
                Operand::Nodes(ref range) => range.clone(),
                Operand::Body(body) if is_used => self.list_members(body),
                Operand::Body(_) => 0..0,
            };
            let edges = groups.last().map_or(0, |last| last.len().saturating_mul(group.len()));
            count = count.saturating_add(edges);
            is_admitted = self.expansion.admits(edges, offset);
            groups.push(group);
            if !is_admitted {
                self.nodes.truncate(written_nodes);
            }
        }
        if !is_admitted {
            return;
        }
        for (pair, head_operand) in groups.windows(2).zip(operands.start + 1..) {
            for tail in pair[0].clone() {
                let list = self.with_port("tailport", tail, list);
                for head in pair[1].clone() {
                    let list = self.with_port("headport", head, list);
                    self.add_edge(self.nodes[tail], self.nodes[head], list);
                }
            }
            if self.detail >= Detail::Places {
                self.drawing.edge_offsets.resize(self.drawing.edges.len, self.operands[head_operand].1);
            }
        }
        if count > 0 {
            self.add_statement(end);
        }
    }

    /// `list`, with the port of the node at this index of [`Self::nodes`] as the attribute `key`, if it has a port.
    #[inline]
    fn with_port(&mut self, key: &str, node: usize, list: u32) -> u32 {
        let Ok(found) = self.ports.binary_search_by_key(&node, |&(node, _)| node) else { return list };
        let lists = &mut self.drawing.lists;
        let mut entry = Vec::new();
        let port = Attribute { value: &lists.packed.get(self.ports[found].1)[1..], is_html: false };
        push_entry(&mut entry, key.as_bytes(), port);
        let port = lists.packed.push(&entry);
        lists.merge(port, list)
    }

    fn has_nodes(&self, operand: &Operand) -> bool {
        let Operand::Body(body) = operand else { return true };
        let body = &self.drawing.bodies[*body];
        self.members.get(&body.subgraph).map_or(!body.mentions.is_empty(), |members| {
            !members.sorted.is_empty() || !members.unread_bodies.is_empty()
        })
    }

    /// Appends the nodes of a body's subgraph to `nodes`, each once and oldest first, as Graphviz lists them.
    fn list_members(&mut self, body: usize) -> Range<usize> {
        let Drawing { bodies, mentions, .. } = &*self.drawing;
        let mentioned = |body: usize| mentions[bodies[body].mentions.clone()].iter().map(|mention| mention & !DECLARED);
        let start = self.nodes.len();
        if let Some(Members { sorted, known, unread_bodies }) = self.members.get_mut(&bodies[body].subgraph) {
            sorted.extend(unread_bodies.drain(..).flat_map(mentioned).filter(|&node| known.insert(node)));
            sorted.sort();
            self.nodes.extend_from_slice(sorted);
        } else {
            let mut nodes: Vec<u32> = mentioned(body).collect();
            nodes.sort_unstable();
            nodes.dedup();
            self.nodes.append(&mut nodes);
        }
        start..self.nodes.len()
    }

    /// Enters a subgraph. A name that its parent has used before means the same subgraph again.
    fn open(&mut self, name: u32, brace: usize) -> Result<(), Fault> {
        if self.outer.len() == MAX_DEPTH {
            return Err(too_deep(brace));
        }
        let drawing = &mut *self.drawing;
        let fresh = drawing.subgraphs.len();
        let subgraph = if name == 0 { fresh } else { *self.named.entry((self.frame.subgraph, name)).or_insert(fresh) };
        if subgraph == fresh {
            let parent = self.frame.subgraph;
            let around = &drawing.subgraphs[self.frame.subgraph];
            let inherited =
                if self.detail >= Detail::Look { drawing.lists.merge(around.inherited, around.attributes) } else { 0 };
            drawing.subgraphs.push(Subgraph { name, parent, inherited, ..Subgraph::default() });
        }
        let mentions = drawing.mentions.len();
        let edges = drawing.edges.len;
        let body = drawing.bodies.len();
        drawing.bodies.push(Body { subgraph, mentions: mentions..mentions, edges: edges..edges });
        self.operands.push((Operand::Body(body), brace));
        let frame = Frame {
            subgraph,
            body: Some(body),
            brace,
            node_defaults: drawing.lists.merge(self.frame.node_defaults, drawing.subgraphs[subgraph].node_defaults),
            edge_defaults: drawing.lists.merge(self.frame.edge_defaults, drawing.subgraphs[subgraph].edge_defaults),
            first_operand: self.operands.len(),
            first_node: self.nodes.len(),
        };
        self.outer.push(std::mem::replace(&mut self.frame, frame));
        Ok(())
    }

    /// Returns false if it is the graph itself that closes.
    fn close(&mut self) -> bool {
        let (Some(index), Some(outer)) = (self.frame.body, self.outer.pop()) else { return false };
        let body = &mut self.drawing.bodies[index];
        body.mentions.end = self.drawing.mentions.len();
        body.edges.end = self.drawing.edges.len;
        if self.drawing.subgraphs[body.subgraph].name != 0 {
            let members = self.members.entry(body.subgraph).or_default();
            members.unread_bodies.extend((!body.mentions.is_empty()).then_some(index));
        }
        self.frame = outer;
        true
    }

    /// Applies a `graph`, `node` or `edge` statement to the current subgraph.
    fn set_defaults(&mut self, op: u32, list: u32) {
        let Drawing { subgraphs, lists, .. } = &mut *self.drawing;
        let subgraph = &mut subgraphs[self.frame.subgraph];
        let (own, in_force) = match op {
            op::NODE_DEFAULTS => (&mut subgraph.node_defaults, Some(&mut self.frame.node_defaults)),
            op::EDGE_DEFAULTS => (&mut subgraph.edge_defaults, Some(&mut self.frame.edge_defaults)),
            _ => (&mut subgraph.attributes, None),
        };
        for target in std::iter::once(own).chain(in_force) {
            *target = lists.merge(*target, list);
        }
    }
}
