//! Node-link JSON: a list of nodes and a list of edges, as networkx, D3, Cytoscape, petgraph and others write it.

use super::value::{Fields, Json};
use super::walker::{SHAPE, Walker};
use super::{both_columns, keys, keys_seen};
use crate::base::error::{Setting, remedy};
use crate::base::text::quoted;
use crate::read::doubt::Doubt;
use crate::read::formats::headings::find_ends;
use crate::read::formats::listing::{Node, Undeclared};
use crate::read::input::Fault;

/// How the ends of edges refer to nodes.
pub(super) enum Ends {
    ByName,
    /// A number is an index into these nodes. petgraph leaves a hole where a node was removed.
    ByIndex(Vec<Option<Node>>),
}

/// How edges name a node. petgraph always uses its index, whatever identifier it has.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Naming {
    ById,
    ByIndex,
}

/// Whether the fields hold the nodes or the edges of a graph, rather than being positions themselves.
pub(super) fn has_lists(top: &Fields<'_>) -> bool {
    let holds_records = |value: Json<'_>| value.members().next().is_some_and(Json::is_container);
    let is_list = |key: &&str| top.get(key).is_some_and(|value| keys::RESERVED.contains(key) || holds_records(value));
    keys::NODES.iter().chain(keys::LINKS).any(is_list)
}

impl Walker<'_> {
    /// The keys of the source and the target, if the fields are those of an edge.
    pub(super) fn end_keys<'f>(&self, fields: &'f Fields<'_>) -> Option<[&'f str; 2]> {
        let options = self.context.options;
        let usual = keys_of_ends(fields);
        let named = |wanted: &String| {
            let by_number = || fields.keys().nth(wanted.parse::<usize>().ok()?.checked_sub(1)?);
            fields.keys().find(|key| key == wanted).or_else(by_number)
        };
        let beside = |other: &str| usual?.into_iter().find(|key| *key != other);
        let ends = match [&options.source_column, &options.target_column].map(|wanted| wanted.as_ref().map(named)) {
            [None, None] => return usual,
            [Some(source), Some(target)] => [source?, target?],
            [Some(source), None] => {
                [source?, usual.map(|[_, target]| target).filter(|it| Some(*it) != source).or(beside(source?))?]
            }
            [None, Some(target)] => [beside(target?)?, target?],
        };
        // A list beside a plain name is a position's options, and no one target.
        let is_list = |key| fields.get(key).is_some_and(Json::is_list);
        Some(ends).filter(|&[source, target]| is_list(source) || !is_list(target) || usual == Some(ends))
    }

    /// Whether `item` is an object with a source and a target.
    pub(super) fn is_edge(&self, item: Json<'_>) -> bool {
        self.end_keys(&item.fields().flattened()).is_some()
    }

    /// Reads an object that has a list of nodes, of edges, or both.
    pub(super) fn nodes_and_links(&mut self, value: Json<'_>, top: &Fields<'_>) -> Result<(), Fault> {
        let [nodes, links] = [keys::NODES, keys::LINKS].map(|keys| top.first(keys).map(|(_, value)| value));
        if let Some(hyperedges) = top.get("hyperedges") {
            return Err(hyperedges.fault("a hyperedge is not a move", "write an edge for each move"));
        } else if let Some(odd) = [nodes, links].into_iter().flatten().find(|value| !value.is_container()) {
            return Err(super::no_graph(odd, top));
        }
        let has_links = links.is_some_and(|links| links.members().next().is_some());
        let lists_options = |node: Json<'_>| node.is_list() || node.fields().flattened().first(keys::OPTIONS).is_some();
        if let Some(nodes) = nodes
            && !has_links
        {
            let is_record = |node: Json<'_>| node.is_container() && (lists_options(node) || links.is_none());
            // With no other list of moves, they can only be under a key of the author's own. A report has none.
            let has_no_moves = links.is_none() && top.first(&["adjacency", "schema"]).is_none();
            let has_own_list = |node: Json<'_>| has_no_moves && node.members().any(|it| it.items().next().is_some());
            if nodes.is_object() && nodes.members().any(is_record) {
                return self.keyed_records(nodes, &nodes.fields());
            } else if nodes.items().any(|node| node.is_object() && (lists_options(node) || has_own_list(node))) {
                return self.listed_records(nodes.items());
            }
        }
        let is_petgraph = top.written("edge_property").is_some();
        let lists_moves = |nodes: &Json<'_>| nodes.items().next().is_some_and(|it| it.fields().get("moves").is_some());
        let nodes_with_moves = nodes.filter(lists_moves);
        let is_usual = self.is_directed && !is_petgraph && top.get("adjacency").is_none() && nodes_with_moves.is_none();
        let lists = [nodes, links].map(|list| list.map(Json::offset));
        if let Some((_, mut listing)) = self.streamed.take_if(|(offsets, _)| is_usual && *offsets == lists) {
            listing.stated = std::mem::take(&mut self.listing.stated);
            self.listing = listing;
            return Ok(());
        }
        let naming = if is_petgraph { Naming::ByIndex } else { Naming::ById };
        let (declared, naming) = nodes.map_or(Ok((Vec::new(), naming)), |nodes| self.declare_all(nodes, naming))?;
        if !declared.is_empty() {
            self.listing.undeclared = Undeclared::Doubted;
        }
        if let Some(lists) = top.get("adjacency") {
            self.add_options(declared.iter().copied().zip(lists.items()))?;
        } else if links.is_none() && top.get("positions").is_none() {
            let text =
                format!("there are nodes, but no list called `links` or `edges`: the keys are {}", keys_seen(top));
            return Err(value.fault(text, SHAPE));
        }
        if let Some(nodes) = nodes_with_moves {
            let moves = nodes.items().map(|item| item.fields().get("moves").filter(|it| it.is_container()));
            self.add_options(declared.iter().zip(moves).filter_map(|(&node, moves)| Some((node, moves?))))?;
        }
        let Some(links) = links else { return Ok(()) };
        self.doubt_other_links(top);
        if links.is_object() && links.members().any(|link| self.end_keys(&link.fields().flattened()).is_none()) {
            return self.links_by_source(links);
        }
        let is_by_index =
            naming == Naming::ByIndex || self.context.options.first_index.is_some() || self.only_indices_fit(links);
        let ends =
            if is_by_index && !declared.is_empty() { Ends::ByIndex(with_holes(declared, top)) } else { Ends::ByName };
        links.members().filter(|link| !link.is_null()).try_for_each(|link| self.link(link, &ends))
    }

    /// Reports a second list of edges beside the one that is read.
    fn doubt_other_links(&mut self, top: &Fields<'_>) {
        let mut lists = keys::LINKS.iter().filter_map(|&key| Some((key, top.get(key)?)));
        let Some((first, taken)) = lists.next() else { return };
        let has_edges = |list: Json<'_>| list.items().next().is_some_and(|item| item.is_list() || self.is_edge(item));
        if let Some((key, list)) = lists.find(|&(_, list)| has_edges(list) && list.text() != taken.text()) {
            let text = format!("the moves could be those under {}, or these under {}", quoted(first), quoted(key));
            let remedy = "join the two lists, or remove the one that holds no moves";
            self.listing.report(Doubt::at(list.offset(), text, remedy));
        }
    }

    /// Reads edges that are given as each position's options, beside a list of nodes or without one.
    fn links_by_source(&mut self, links: Json<'_>) -> Result<(), Fault> {
        if self.listing.declarations().next().is_none() {
            return self.keyed_records(links, &links.fields());
        }
        let sources =
            links.entries().map(|(key, options)| Ok((self.node(key)?, options))).collect::<Result<Vec<_>, Fault>>()?;
        self.add_options(sources.into_iter())
    }

    /// Declares the nodes, in order. Edges name them by index if any has no identifier, as in D3's older form.
    fn declare_all(&mut self, nodes: Json<'_>, naming: Naming) -> Result<(Vec<Node>, Naming), Fault> {
        let mut declared = Vec::new();
        for (key, value) in nodes.entries() {
            let node = self.listing.declare(&self.name(key)?, key.offset());
            self.describe(node, &value.fields().flattened(), &[], key.offset());
            self.listing.set_label(node, &value.string().unwrap_or_default());
            declared.push(node);
        }
        let mut overall = naming;
        for (index, item) in nodes.items().enumerate() {
            let (node, own) = self.declare_item(index, item, naming)?;
            overall = overall.max(own);
            declared.push(node);
        }
        Ok((declared, overall))
    }

    /// Declares the node that has this index in its list. Also returns how edges name it.
    pub(super) fn declare_item(
        &mut self,
        index: usize,
        item: Json<'_>,
        naming: Naming,
    ) -> Result<(Node, Naming), Fault> {
        let fields = item.fields().flattened();
        let id = fields.first(keys::IDS).or_else(|| fields.first(&["v"]));
        let (key, name) = id.or_else(|| fields.first(keys::NAMES)).unwrap_or(("", item));
        let is_by_index = naming == Naming::ByIndex || (item.is_object() && id.is_none());
        // Edges tell such nodes apart by index, so they need no name, and two may have the same.
        let node = match name.name() {
            Some(name) if !is_by_index || self.listing.find(&name).is_none() => {
                self.listing.declare(&name, item.offset())
            }
            None if !is_by_index => return Err(name.fault("expected the name of a position here", SHAPE)),
            name => self.declare_by_index(index, name.as_deref(), item.offset()),
        };
        self.describe(node, &fields, &[key, "moves"], item.offset());
        Ok((node, if is_by_index { Naming::ByIndex } else { Naming::ById }))
    }

    /// Declares a node that has no name, or the name of an earlier one.
    fn declare_by_index(&mut self, index: usize, name: Option<&str>, offset: usize) -> Node {
        let mut id = name.map_or_else(|| index.to_string(), |name| format!("{name} ({index})"));
        while self.listing.find(&id).is_some() {
            id = format!("{id} ({index})");
        }
        self.listing.declare(&id, offset)
    }

    /// Whether the ends of all links are numbers, and none is the identifier of a node.
    fn only_indices_fit(&mut self, links: Json<'_>) -> bool {
        links.members().all(|link| {
            let fields = link.fields().flattened();
            let ends: Vec<_> = match self.end_keys(&fields) {
                Some(keys) => keys.into_iter().filter_map(|key| fields.get(key)).collect(),
                None => link.items().take(2).collect(),
            };
            ends.into_iter().all(|end| end.text().parse::<usize>().is_ok() && self.declared(end).is_none())
        })
    }

    /// Reads an item of a list of edges, in which Cytoscape has its nodes too.
    pub(super) fn node_or_link(&mut self, item: Json<'_>) -> Result<(), Fault> {
        let fields = item.fields().flattened();
        let is_node = || fields.first(&["source", "target"]).is_none() && self.end_keys(&fields).is_none();
        match fields.first(keys::IDS) {
            Some((key, id)) if is_node() && item.fields().get("data").is_some() => {
                let node = self.listing.declare(&self.name(id)?, item.offset());
                self.describe(node, &fields, &[key], item.offset());
                self.listing.undeclared = Undeclared::Doubted;
                Ok(())
            }
            _ if item.is_object() => self.link_with(item, &fields, &Ends::ByName),
            _ => self.link(item, &Ends::ByName),
        }
    }

    /// Adds an edge, which is an object, or a list of its two ends and perhaps its label or attributes.
    pub(super) fn link(&mut self, link: Json<'_>, ends: &Ends) -> Result<(), Fault> {
        let options = self.context.options;
        if !link.is_list() {
            return self.link_with(link, &link.fields().flattened(), ends);
        } else if options.source_column.is_some() && options.target_column.is_some() {
            let numbered = link.items().zip(1..).map(|(cell, number): (_, usize)| (number.to_string().into(), cell));
            return self.link_with(link, &Fields(numbered.collect()), ends);
        }
        let mut cells = link.items();
        let [Some(tail), Some(head), extra, None] = std::array::from_fn(|_| cells.next()) else {
            let remedy = remedy!["write [source, target], or number its ends with ", both_columns()];
            return Err(link.fault("an edge needs a source, a target, and at most a label", remedy));
        };
        let (label, fields) =
            extra.map(|extra| (extra.string().unwrap_or_default(), extra.fields())).unwrap_or_default();
        let ends = [self.end(tail, ends)?, self.end(head, ends)?];
        self.add_edge(ends, &label, &fields, &[], link.offset());
        Ok(())
    }

    /// Adds the edge that has these fields. If one of its ends is null, the other is a lone position.
    pub(super) fn link_with(&mut self, place: Json<'_>, fields: &Fields<'_>, ends: &Ends) -> Result<(), Fault> {
        let keys = self.end_keys(fields).ok_or_else(|| {
            let text = format!("an edge needs a `source` and a `target`, but the keys here are {}", keys_seen(fields));
            let remedy = remedy!["name the two keys with ", both_columns()];
            if fields.0.is_empty() { place.fault("expected an edge here", SHAPE) } else { place.fault(text, remedy) }
        })?;
        match keys.map(|key| fields.get(key)) {
            [Some(tail), Some(head)] => {
                let ends = [self.end(tail, ends)?, self.end(head, ends)?];
                self.add_edge(ends, "", fields, &keys, place.offset());
            }
            [Some(only), None] | [None, Some(only)] => {
                let node = self.end(only, ends)?;
                self.listing.mention(node, place.offset());
            }
            [None, None] => {}
        }
        Ok(())
    }

    /// The node at one end of an edge. Once D3 has laid a graph out, the end is the whole node.
    fn end(&mut self, end: Json<'_>, ends: &Ends) -> Result<Node, Fault> {
        match (ends, end.text().parse::<usize>()) {
            (Ends::ByIndex(nodes), Ok(number)) => {
                let first = self.context.options.first_index.unwrap_or(0) as usize;
                number.checked_sub(first).and_then(|index| *nodes.get(index)?).ok_or_else(|| {
                    let remedy =
                        remedy!["correct it, or say whether they count from 0 or 1 with ", Setting::FirstIndex];
                    end.fault("there is no node with this index", remedy)
                })
            }
            _ => self.node(end.fields().first(&["id", "name"]).map_or(end, |(_, id)| id)),
        }
    }
}

/// `nodes` by their indices, given the indices that petgraph says are unused.
fn with_holes(nodes: Vec<Node>, top: &Fields<'_>) -> Vec<Option<Node>> {
    let holes = top.get("node_holes").into_iter().flat_map(Json::items);
    let holes: foldhash::HashSet<usize> = holes.filter_map(|hole| hole.text().parse().ok()).collect();
    let count = nodes.len() + holes.len();
    let mut nodes = nodes.into_iter();
    (0..count).map(|index| if holes.contains(&index) { None } else { nodes.next() }).collect()
}

/// The keys that an edge with these fields has for its source and its target.
fn keys_of_ends<'f>(fields: &'f Fields<'_>) -> Option<[&'f str; 2]> {
    let exactly = |keys: &[&'static str]| keys.iter().copied().find(|key| fields.written(key).is_some());
    let usual = exactly(&["source", "from", "src"]).zip(exactly(&["target", "to", "dst"]));
    // graphlib calls them `v` and `w`.
    usual.or_else(|| exactly(&["v"]).zip(exactly(&["w"]))).map(<[_; 2]>::from).or_else(|| {
        let (source, target, _) = find_ends(fields.keys())?;
        let ends = [source, target].map(|index| &fields.0[index]);
        // In `{"position": "a", "moves": ["b"]}`, the second is a list of options, and no one target.
        let lists_options = ends[1].1.is_container() && (!ends[0].1.is_list() || ends[1].0.ends_with('s'));
        (!lists_options).then(|| ends.map(|(key, _)| &**key))
    })
}
