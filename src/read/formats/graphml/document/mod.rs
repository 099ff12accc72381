//! What the elements of GraphML mean.
//!
//! They come as a stream of steps, and a stack holds those that are open. Nested graphs are flattened into the outermost
//! one, since yEd nests them only to draw groups.

mod drawn;

use super::arrowheads::EdgeStyles;
use super::graphics::{Graphics, Picture};
use super::keys::{DRAWN_LABEL, Key, Keys};
use crate::base::text::boolean;
use crate::read::formats::listing::{Arrows, Context, Edge, Listing, Node, Pattern, Role, Undeclared};
use crate::read::formats::sketch::Stroke;
use crate::read::formats::xml::{self, Step, Tag};
use crate::read::game::{Grouping, marked_by};
use crate::read::input::Fault;
use crate::theory::graph::{Entry, Syntax};

/// The most bytes that the defaults of keys may add to the nodes and edges of one file.
const MOST_DEFAULTED: usize = 1 << 30;

/// An element that is open, with what its content is for.
enum Element {
    Graph {
        is_directed: bool,
    },
    Item(Item),
    /// Declares the key with this index.
    Key(usize),
    /// Holds the default of the key with this index.
    Default(usize),
    /// Holds the value of the key with this index.
    Value {
        key: usize,
        offset: usize,
        holds_markup: bool,
    },
    Other,
}

/// A node or an edge that is being read.
struct Item {
    content: Content,
    offset: usize,
    /// The keys that it has a value for, and so does not take the default of.
    given: Vec<usize>,
}

enum Content {
    Node {
        node: Node,
        graphics: Graphics,
    },
    /// Its ends are the identifiers in `Document::ends` from `ends[0]` to `ends[1]`, and from there on.
    Edge {
        ends: [usize; 2],
        label: String,
        attributes: Vec<u8>,
        arrows: Arrows,
        is_decoration: bool,
    },
}

/// What has been read so far.
pub(super) struct Document<'a> {
    context: Context<'a>,
    pub(super) graphs: Vec<Listing>,
    keys: Keys,
    /// The keys that have a default, with that.
    defaults: Vec<(usize, String)>,
    defaulted_bytes: usize,
    /// Whether this crate wrote the document, so that its identifiers are names however they look.
    is_export: bool,
    open: Vec<Element>,
    /// How many graphs are open.
    depth: usize,
    /// The text so far of the innermost element that holds a value.
    value: String,
    /// The identifiers of the ends of the edges that are open.
    ends: String,
    /// The nodes of the current graph that hold other nodes.
    groups: Vec<Node>,
    /// The values of `start` and of `sum` in the current graph.
    marks: [Vec<(Node, String)>; 2],
    /// The names that its nodes had before igraph numbered them.
    former_names: Vec<(Node, String)>,
    /// What the current graph draws, if the document has keys for the graphics of yEd or yFiles.
    picture: Option<Picture>,
    edge_styles: EdgeStyles,
}

impl<'a> Document<'a> {
    pub(super) fn new(context: Context<'a>) -> Self {
        Self {
            context,
            graphs: Vec::new(),
            keys: Keys::new(),
            defaults: Vec::new(),
            defaulted_bytes: 0,
            is_export: false,
            open: Vec::new(),
            depth: 0,
            value: String::new(),
            ends: String::new(),
            groups: Vec::new(),
            marks: Default::default(),
            former_names: Vec::new(),
            picture: None,
            edge_styles: EdgeStyles::default(),
        }
    }

    /// Whether it is inside an outermost graph, and between two of its nodes or edges.
    pub(super) fn is_between_items(&self) -> bool {
        self.depth == 1 && matches!(self.open.last(), Some(Element::Graph { .. }))
    }

    /// A document for reading some later items of the graph that this one is [between the items of](Self::is_between_items).
    pub(super) fn branch(&self) -> Self {
        let is_directed = matches!(self.open.last(), Some(Element::Graph { is_directed: true }));
        Self {
            graphs: vec![Listing::new(self.context)],
            keys: self.keys.clone(),
            defaults: self.defaults.clone(),
            is_export: self.is_export,
            open: vec![Element::Graph { is_directed }],
            depth: 1,
            picture: self.picture.is_some().then(Picture::default),
            edge_styles: self.edge_styles.clone(),
            ..Self::new(self.context)
        }
    }

    /// Takes in what a [branch](Self::branch) has read. `here` tells what each of its nodes is in the whole graph.
    pub(super) fn absorb(&mut self, branch: Self, here: impl Fn(Node) -> Node) {
        self.groups.extend(branch.groups.into_iter().map(&here));
        for (marks, later) in self.marks.iter_mut().zip(branch.marks) {
            marks.extend(later.into_iter().map(|(node, value)| (here(node), value)));
        }
        self.former_names.extend(branch.former_names.into_iter().map(|(node, name)| (here(node), name)));
        if let Some((picture, later)) = self.picture.as_mut().zip(branch.picture) {
            picture.nodes.extend(later.nodes.into_iter().map(|(node, graphics, at)| (here(node), graphics, at)));
            picture.edges.extend(later.edges);
        }
        self.defaulted_bytes += branch.defaulted_bytes;
    }

    /// Takes `offset` for the end of the last graph, if that has just closed.
    pub(super) fn note_offset(&mut self, offset: usize) {
        if let (0, Some(graph)) = (self.depth, self.graphs.last_mut()) {
            graph.end.get_or_insert(offset);
        }
    }

    /// The pattern of `tag`, if it is a whole node or edge that comes [between items](Self::is_between_items).
    pub(super) fn pattern(&self, tag: &Tag<'_>) -> Option<Pattern> {
        let is_directed = matches!(self.open.last(), Some(Element::Graph { is_directed: true }));
        let is_edge = tag.name() == "edge" && is_directed && tag.get("target").ok()?.is_some();
        let role = |key: &str| match (key, is_edge) {
            ("directed" | "isDirect" | "mainText", _) => None,
            ("id", false) | ("source", true) => Some(Role::Name),
            ("target", true) => Some(Role::Target),
            ("label", true) => Some(Role::Label),
            _ => Some(Role::Ignored),
        };
        (self.defaults.is_empty() && self.picture.is_none() && (is_edge || tag.name() == "node"))
            .then(|| tag.pattern(role))?
    }

    #[inline]
    pub(super) fn take(&mut self, step: Step<'_>) -> Result<(), Fault> {
        match step {
            Step::Open(tag) => self.open(&tag),
            Step::Close => self.close(),
            Step::Text(text) => {
                self.value.push_str(&text);
                Ok(())
            }
        }
    }

    /// Takes an opening tag.
    fn open(&mut self, tag: &Tag<'_>) -> Result<(), Fault> {
        let offset = tag.offset;
        let item = |content| Element::Item(Item { content, offset, given: Vec::new() });
        let opened = match (tag.name(), self.open.last(), self.graphs.last_mut()) {
            ("graph", parent, _) => {
                match parent {
                    Some(&Element::Item(Item { content: Content::Node { node, .. }, .. })) => self.groups.push(node),
                    _ if self.depth > 0 => {}
                    _ => self.graphs.push(Listing::new(self.context)),
                }
                self.depth += 1;
                let is_directed = tag.get("edgedefault")?.as_deref() != Some("undirected");
                Element::Graph { is_directed: is_directed && flag(tag, "directed")? != Some(false) }
            }
            ("node", Some(Element::Graph { .. }), Some(graph)) => {
                let node = graph.declare(&tag.require("id")?, offset);
                graph.set_label(node, &tag.get("mainText")?.unwrap_or_default());
                let mut graphics = Graphics::default();
                if let [.., Element::Item(Item { content: Content::Node { node, graphics: around }, .. }), _] =
                    &self.open[..]
                {
                    graphics.grouping = around.grouping.max(Grouping::titled(graph.label(*node).unwrap_or_default()));
                }
                item(Content::Node { node, graphics })
            }
            ("edge", Some(&Element::Graph { is_directed }), Some(_)) => {
                let mut values = [const { None }; 5];
                tag.get_all(["source", "target", "label", "directed", "isDirect"], &mut values)?;
                let [source, target, label, directed, is_direct] = values.each_ref().map(Option::as_deref);
                let source = source.ok_or_else(|| tag.lacks("source"))?;
                let target = target.ok_or_else(|| tag.lacks("target"))?;
                let label = label.unwrap_or_default();
                let stated = [directed, is_direct].into_iter().find_map(|word| boolean(word?.as_bytes()));
                let arrows = Arrows::forward_if(stated.unwrap_or(is_directed));
                let ends = [self.ends.len(), self.ends.len() + source.len()];
                self.ends.extend([source, target]);
                item(Content::Edge {
                    ends,
                    label: label.to_owned(),
                    attributes: Vec::new(),
                    arrows,
                    is_decoration: false,
                })
            }
            ("hyperedge", ..) => return Err(xml::fault(offset, "a hyperedge is not a move")),
            ("gexf" | "nodes", None | Some(Element::Graph { .. }), _) => {
                return Err(xml::fault(offset, "this is GEXF, not GraphML"));
            }
            ("key", ..) => Element::Key(self.declare_key(tag)?),
            ("default", Some(&Element::Key(key)), _) => Element::Default(key),
            ("data", ..) => {
                Element::Value { key: self.keys.index_of(&tag.require("key")?), offset, holds_markup: false }
            }
            ("NodeLabel" | "EdgeLabel" | "Label.Text", ..) => {
                Element::Value { key: DRAWN_LABEL, offset, holds_markup: false }
            }
            _ => {
                self.take_graphics(tag)?;
                Element::Other
            }
        };
        match self.open.last_mut() {
            Some(Element::Value { holds_markup, .. }) => *holds_markup = true,
            Some(default @ Element::Default(_)) => *default = Element::Other,
            _ => {}
        }
        if matches!(opened, Element::Value { .. } | Element::Default(_) | Element::Item(_)) {
            self.value.clear();
        }
        self.open.push(opened);
        Ok(())
    }

    fn declare_key(&mut self, tag: &Tag<'_>) -> Result<usize, Fault> {
        let id = tag.require("id")?;
        let domain = tag.get("for")?.unwrap_or("all".into()).into_owned();
        self.is_export |= id == "rule" && domain == "graph";
        let name = tag.get("attr.name")?.filter(|name| !name.is_empty());
        let is_for_graphics = tag.get("yfiles.type")?.is_some_and(|it| it == "nodegraphics")
            || name.as_deref().is_some_and(|name| matches!(name, "NodeStyle" | "NodeLabels"));
        if is_for_graphics && self.depth == 0 {
            self.picture.get_or_insert_default();
        }
        let is_literal = tag.get("attr.type")?.is_some_and(|name| name != "string");
        let key = Key { is_literal, domain, ..Key::called(name.as_deref().unwrap_or(&id)) };
        Ok(self.keys.declare(&id, key))
    }

    fn close(&mut self) -> Result<(), Fault> {
        if !self.defaults.is_empty() && matches!(self.open.last(), Some(Element::Item(_))) {
            self.apply_defaults()?;
        }
        match self.open.pop() {
            Some(Element::Value { key, offset, holds_markup }) => {
                let value = std::mem::take(&mut self.value);
                // Markup is a tool's own, such as yEd's graphics, whose only text of interest is a label.
                if !holds_markup || self.keys[key].lower_case_name == "label" {
                    self.assign(key, &value, offset);
                }
            }
            Some(Element::Default(key)) => self.defaults.push((key, std::mem::take(&mut self.value))),
            Some(Element::Item(item)) => self.finish_item(item),
            Some(Element::Graph { .. }) => {
                self.depth -= 1;
                if self.depth == 0 {
                    self.finish_graph();
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Gives the node or edge that is about to end the default of each key that it has no value for.
    fn apply_defaults(&mut self) -> Result<(), Fault> {
        let Some(item) = innermost_item(&mut self.open) else { return Ok(()) };
        let offset = item.offset;
        let mut given = std::mem::take(&mut item.given);
        let domain = if matches!(item.content, Content::Node { .. }) { "node" } else { "edge" };
        given.sort_unstable();
        let defaults = std::mem::take(&mut self.defaults);
        for (key, value) in &defaults {
            self.defaulted_bytes += self.keys[*key].name.len() + value.len() + 8;
            if [domain, "all"].contains(&&*self.keys[*key].domain) && given.binary_search(key).is_err() {
                self.assign(*key, value, offset);
            }
        }
        self.defaults = defaults;
        if self.defaulted_bytes > MOST_DEFAULTED {
            let text = "the defaults of the keys add more than 1 GiB to the nodes and edges";
            return Err(Fault::at(offset, text, "remove the defaults that the game does not need").too_large());
        }
        Ok(())
    }

    /// Gives the innermost node or edge, or else the outermost graph, this value for a key.
    fn assign(&mut self, index: usize, written: &str, offset: usize) {
        let Some(graph) = self.graphs.last_mut() else { return };
        let key = &self.keys[index];
        let Some(item) = innermost_item(&mut self.open) else {
            if self.depth == 1 {
                graph.stated.add_attribute(&key.name, written, Some(offset));
            }
            return;
        };
        let value = written.trim();
        let wanted = self.context.wanted();
        if !self.defaults.is_empty() {
            item.given.push(index);
        }
        // Other tools indent their values, but ours are written as they are.
        let exact = if self.is_export { written } else { value };
        let name = key.lower_case_name.as_str();
        let entry = || {
            let is_json = key.is_literal && serde_json::from_str::<serde::de::IgnoredAny>(value).is_ok();
            Entry { key: &key.name, value: exact, syntax: if is_json { Syntax::Json } else { Syntax::Text } }
        };
        match &mut item.content {
            Content::Edge { label, .. } if matches!(name, "label" | "edge label") && !exact.is_empty() => {
                exact.clone_into(label)
            }
            _ if value.is_empty() => {}
            Content::Edge { is_decoration, .. } if name == "game" && self.picture.is_some() => {
                *is_decoration = boolean(value.as_bytes()) == Some(false);
            }
            Content::Node { node, graphics } => {
                match name {
                    "game" => graphics.is_game = boolean(value.as_bytes()),
                    "id" | "_nx_name" => self.former_names.push((*node, value.to_owned())),
                    "label" | "name" => graph.set_label(*node, exact),
                    "start" | "sum" => self.marks[usize::from(name == "sum")].push((*node, value.to_owned())),
                    _ => {}
                }
                if name != "label" && wanted.of_position(name.as_bytes()) {
                    graph.add_attribute(*node, entry(), offset);
                }
            }
            Content::Edge { attributes, .. } if wanted.of_move(name.as_bytes()) => entry().push_to(attributes),
            Content::Edge { .. } => {}
        }
    }

    fn finish_item(&mut self, Item { content, offset, .. }: Item) {
        let Some(graph) = self.graphs.last_mut() else { return };
        match content {
            Content::Node { node, graphics } => {
                graph.frames.extend(graphics.frame().map(|frame| (node, frame)));
                if let Some(picture) = &mut self.picture {
                    picture.nodes.push((node, graphics, offset));
                }
            }
            Content::Edge { ends: [tail, head], label, attributes, arrows, is_decoration } => {
                let (source, target) = self.ends[tail..].split_at(head - tail);
                if let Some(picture) = &mut self.picture {
                    let stroke = Stroke { label, attributes, arrows, is_decoration, offset };
                    picture.edges.push(([source, target].map(str::to_owned), stroke));
                } else {
                    let edge = Edge { label: &label, attributes: &attributes, arrows, offset };
                    graph.add_edge_between(source.as_bytes(), target.as_bytes(), edge);
                }
                self.ends.truncate(tail);
            }
        }
    }

    /// Drops the groups that no edge ends at, and decides whether labels or identifiers name the positions.
    fn finish_graph(&mut self) {
        let Some(graph) = self.graphs.last_mut() else { return };
        let [starts, splits] = std::mem::take(&mut self.marks).map(marked_by);
        for (key, value) in self.defaults.iter().map(|(index, value)| (&self.keys[*index], value)) {
            if key.domain == "graph" && graph.stated.attribute_keys().all(|given| given != key.name) {
                graph.stated.add_attribute(&key.name, value, None);
            }
        }
        graph.starts.extend(starts);
        graph.splits.extend(splits);
        if let Some(picture) = &mut self.picture {
            *graph = std::mem::take(picture).finish(self.context, std::mem::take(graph));
        }
        if let Some(at) = self.groups.drain(..).filter_map(|group| graph.drop_if_lone(group)).min() {
            let text = "groups such as this one are not positions, unless an edge ends at them";
            graph.report(self.context.input.note(Fault::at(at, text, "")));
        }
        // yEd and igraph number nodes as `n0`, or `n0::n1` inside a group.
        let is_generated = |id: &str| {
            id.split("::").all(|part| part.strip_prefix('n').is_some_and(|number| number.parse::<u64>().is_ok()))
        };
        graph.prefers_labels = !self.is_export && graph.declarations().all(|node| is_generated(graph.id(node)));
        for (node, name) in self.former_names.drain(..) {
            if graph.prefers_labels {
                graph.set_label(node, &name);
            }
        }
        if graph.declarations().next().is_some() {
            graph.undeclared = if graph.prefers_labels { Undeclared::Refused } else { Undeclared::Doubted };
        }
    }
}

/// The node or edge that the innermost elements belong to. There is none if they belong to a graph.
fn innermost_item(open: &mut [Element]) -> Option<&mut Item> {
    match open.iter_mut().rfind(|open| matches!(open, Element::Item(_) | Element::Graph { .. }))? {
        Element::Item(item) => Some(item),
        _ => None,
    }
}

fn flag(tag: &Tag<'_>, name: &str) -> Result<Option<bool>, Fault> {
    Ok(tag.get(name)?.and_then(|value| boolean(value.as_bytes())))
}
