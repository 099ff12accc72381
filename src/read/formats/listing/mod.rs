//! What the readers of all formats but DOT and rows share.
//!
//! These formats declare nodes, and edges that refer to the nodes by identifier. Each reader only parses its own syntax,
//! and tells a [`Listing`] what it meets. Choosing names, checking the identifiers and following directions is done
//! here, once. Identifiers become numbers as they come, so an edge takes no more memory than it will in the graph.

mod build;
mod edges;
mod merge;
mod pattern;
mod reading;

use edges::Waiting;
use fixedbitset::FixedBitSet;
pub(super) use merge::ListingPiece;
pub(super) use pattern::{Pattern, PatternCache, Role, ValueSyntax};
pub(super) use reading::{Context, read};

use crate::base::store::{Arena, EdgeLog, Interner, SparseColumn};
use crate::base::text::quoted;
use crate::read::doubt::Remark;
use crate::read::game::{Clauses, Conventions, Lines, Wanted, Ways};
use crate::read::input::Fault;
use crate::theory::graph::{Entry, Frame, Syntax};

/// A node of a [`Listing`], by the number of its identifier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Node(u32);

/// What a file says of the direction of an edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Arrows {
    /// It runs from its tail to its head, and its arrowheads point in these ways.
    Drawn(Ways),
    /// It is drawn as a plain line, whose ends are written in an order that may mean nothing.
    Line,
    /// It has no direction, so the user must say what it means.
    Undirected,
}

impl Arrows {
    pub(super) const FORWARD: Self = Self::Drawn(Ways::FORWARD);

    /// The ways in which its arrowheads point.
    pub(super) fn heads(self) -> Ways {
        match self {
            Self::Drawn(ways) => ways,
            Self::Line | Self::Undirected => Ways::NEITHER,
        }
    }

    pub(super) fn forward_if(is_directed: bool) -> Self {
        if is_directed { Self::FORWARD } else { Self::Undirected }
    }
}

/// All that there is to say of an edge, apart from its ends.
#[derive(Clone, Copy)]
pub(super) struct Edge<'a> {
    /// An empty label is none.
    pub(super) label: &'a str,
    /// Its wanted attributes, packed.
    pub(super) attributes: &'a [u8],
    pub(super) arrows: Arrows,
    pub(super) offset: usize,
}

impl Edge<'_> {
    /// A directed edge with no label.
    pub(super) fn at(offset: usize) -> Self {
        Self { label: "", attributes: &[], arrows: Arrows::FORWARD, offset }
    }
}

/// What becomes of an edge whose end is not declared.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Undeclared {
    #[default]
    Allowed,
    /// The end becomes a position, with a doubt, since it may be a misspelling.
    Doubted,
    Refused,
}

/// What is known of a node, beside its texts.
#[derive(Clone, Copy)]
struct NodeStatus {
    /// Twice the offset of its first mention, plus one if that is as the head of an edge. Positions are sorted by it.
    rank: usize,
    is_declared: bool,
}

impl NodeStatus {
    const NONE: Self = Self { rank: UNMENTIONED, is_declared: false };
}

/// The rank of a node that is no position.
const UNMENTIONED: usize = usize::MAX;

/// An optional text for each node.
#[derive(Default)]
struct Texts {
    texts: Arena,
    /// The number of each node's text plus one, so that 0 means none.
    numbers: SparseColumn,
}

impl Texts {
    fn set(&mut self, node: Node, text: &str) {
        self.numbers.set(node.0 as usize, self.texts.push(text.as_bytes()) + 1);
    }

    fn get(&self, node: Node) -> Option<&str> {
        str::from_utf8(self.texts.get(self.numbers.get(node.0 as usize).checked_sub(1)?)).ok()
    }
}

/// A graph whose edges refer to its nodes by identifier.
#[derive(Default)]
pub(super) struct Listing {
    /// Whether the identifiers are a tool's own, so that labels make better names.
    pub(super) prefers_labels: bool,
    pub(super) undeclared: Undeclared,
    /// What the user is to be told if this graph is read.
    pub(super) remarks: Vec<Remark>,
    /// What the graph states about how it is played.
    pub(super) stated: Clauses,
    /// Where its text ends, if another graph with comments of its own may follow.
    pub(super) end: Option<usize>,
    conventions: Conventions,
    ids: Interner,
    statuses: Vec<NodeStatus>,
    /// The nodes that some edge ends at.
    with_edges: FixedBitSet,
    names: Texts,
    labels: Texts,
    pub(super) frames: Vec<(Node, Frame)>,
    /// Each place that gives a node some attributes: the node, the number of the packed list in `lists`, and the offset.
    attributes: Vec<(Node, u32, usize)>,
    lists: Interner,
    pub(super) starts: Vec<Node>,
    /// The heads of start arrows, which count unless a node is marked as the start.
    pub(super) pointed_at: Vec<Node>,
    pub(super) splits: Vec<Node>,
    /// The moves, and after them those that wait.
    moves: EdgeLog,
    waiting: Waiting,
    drops_move_labels: bool,
    /// The distinct labels of moves, each followed by its packed attributes.
    move_labels: Interner,
    /// Where each move is written, if that is wanted.
    offsets: Option<Vec<usize>>,
    /// The edges that have no arrowhead. The first is given by its offset.
    lines: Lines,
    /// The first thing that makes this graph unreadable. It counts only if the graph is picked.
    fault: Option<Fault>,
}

impl Listing {
    pub(super) fn new(context: Context<'_>) -> Self {
        Self {
            conventions: context.options.conventions(),
            drops_move_labels: context.options.drops_move_labels,
            offsets: context.is_watched.then(Vec::new),
            ..Self::default()
        }
    }

    /// Keeps a note or a doubt, for when this graph is read.
    pub(super) fn report(&mut self, remark: impl Into<Remark>) {
        self.remarks.push(remark.into());
    }

    /// The node with this identifier. It is no position until it is mentioned, declared, or the end of an edge.
    pub(super) fn node(&mut self, id: &str) -> Node {
        self.flush();
        let node = Node(self.ids.intern(id.as_bytes()));
        self.admit_new_nodes();
        node
    }

    /// Makes room for the nodes whose identifiers have just been given numbers.
    fn admit_new_nodes(&mut self) {
        let count = self.ids.names().len();
        self.statuses.resize(count, NodeStatus::NONE);
        if self.with_edges.len() < count {
            self.with_edges.grow(2 * count);
        }
    }

    /// The node with this identifier, if it is a position.
    pub(super) fn find(&self, id: &str) -> Option<Node> {
        self.ids.get(id.as_bytes()).map(Node).filter(|&node| self.status(node).rank != UNMENTIONED)
    }

    /// Whether any node has this identifier, be it a position or not.
    pub(super) fn has_id(&self, id: &str) -> bool {
        self.ids.get(id.as_bytes()).is_some()
    }

    /// The identifiers of all nodes.
    pub(super) fn ids(&self) -> impl Iterator<Item = &str> {
        (0..self.statuses.len() as u32).map(|number| self.id(Node(number)))
    }

    /// The node with this identifier, if it is declared.
    pub(super) fn declared(&self, id: &str) -> Option<Node> {
        self.find(id).filter(|&node| self.status(node).is_declared)
    }

    pub(super) fn id(&self, node: Node) -> &str {
        str::from_utf8(self.ids.names().get(node.0)).unwrap_or_default()
    }

    pub(super) fn label(&self, node: Node) -> Option<&str> {
        self.labels.get(node)
    }

    /// The declared nodes.
    pub(super) fn declarations(&self) -> impl Iterator<Item = Node> {
        (0..self.statuses.len() as u32).map(Node).filter(|&node| self.status(node).is_declared)
    }

    /// Whether some positions are declared, and others are not.
    pub(super) fn is_partly_declared(&self) -> bool {
        let mut positions = self.statuses.iter().filter(|status| status.rank != UNMENTIONED);
        positions.next().is_some_and(|first| positions.any(|other| other.is_declared != first.is_declared))
    }

    fn status(&self, node: Node) -> NodeStatus {
        self.statuses[node.0 as usize]
    }

    /// Makes `node` a position, which is written at `offset`.
    pub(super) fn mention(&mut self, node: Node, offset: usize) {
        let rank = &mut self.statuses[node.0 as usize].rank;
        *rank = (2 * offset).min(*rank);
    }

    /// Adds the node `id`, which must not be declared anywhere else.
    pub(super) fn declare(&mut self, id: &str, offset: usize) -> Node {
        let node = self.node(id);
        self.mention(node, offset);
        self.note_declaration(node, offset);
        node
    }

    fn note_declaration(&mut self, node: Node, offset: usize) {
        if std::mem::replace(&mut self.statuses[node.0 as usize].is_declared, true) {
            let text = format!("the identifier {} is declared twice", quoted(self.id(node)));
            self.refuse(Fault::at(offset, text, "give each node its own"));
        }
    }

    /// Takes `node` out of the game, unless an edge ends at it. If it does so, it returns where the node is written.
    pub(super) fn drop_if_lone(&mut self, node: Node) -> Option<usize> {
        self.flush();
        let status = &mut self.statuses[node.0 as usize];
        if status.rank == UNMENTIONED || self.with_edges[node.0 as usize] {
            return None;
        }
        Some(std::mem::replace(status, NodeStatus::NONE).rank / 2)
    }

    /// Makes the graph unreadable for this reason, unless it is already.
    pub(super) fn refuse(&mut self, fault: Fault) {
        self.fault.get_or_insert(fault);
    }

    /// Names the position of `node` by `name` rather than by its identifier.
    pub(super) fn set_name(&mut self, node: Node, name: &str) {
        self.names.set(node, name);
    }

    /// Gives `node` a label, unless it has one or this is empty.
    pub(super) fn set_label(&mut self, node: Node, label: &str) {
        if !label.is_empty() && self.labels.get(node).is_none() {
            self.labels.set(node, label);
        }
    }

    /// Like [`Self::describe`], for one attribute.
    pub(super) fn add_attribute(&mut self, node: Node, entry: Entry<'_>, offset: usize) {
        let mut list = Vec::new();
        entry.push_to(&mut list);
        self.describe(node, &list, offset);
    }

    /// Gives `node` a colour or a shape, under the key that DOT has for it, if those are `wanted`.
    pub(super) fn add_look(&mut self, node: Node, (key, value): (&str, &str), offset: usize, wanted: Wanted<'_>) {
        if wanted.of_position(key.as_bytes()) {
            self.add_attribute(node, Entry { key, value, syntax: Syntax::Look }, offset);
        }
    }

    /// Gives `node` the packed attributes that are written at `offset`. One called `label` serves if it has no other.
    pub(super) fn describe(&mut self, node: Node, list: &[u8], offset: usize) {
        if !list.is_empty() {
            self.attributes.push((node, self.lists.intern(list), offset));
        }
    }
}
