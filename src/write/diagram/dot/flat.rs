//! Panels as a DOT graph that is written afresh, with one statement for each node and each edge.

use super::marks::{self, Lettering};
use super::{footer, places};
use crate::base::append::Append;
use crate::base::escape::xml;
use crate::base::text::utf8_or_latin1;
use crate::read::dot::quote::{self, push_attributes, push_id};
use crate::read::dot::{Attribute, ListBuffer};
use crate::read::game::LEGEND;
use crate::write::diagram::body::Body;
use crate::write::diagram::house_style;
use crate::write::diagram::label::label_of;
use crate::write::diagram::placement::Placement;
use crate::write::diagram::scene::{Arrangement, Edge, Footer, Node, Panel, Presence};
use crate::write::diagram::stroke::SANS;
use crate::write::export::dot::recipe_comment;

/// What flat DOT is written for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// A file for the user.
    File,
    /// The same without the marks, which are spliced in afterwards.
    Unmarked,
    /// Finding the places of one panel. Its nodes, edges and groups are named by their indices.
    Layout,
}

/// One graph that is to be written.
pub(crate) struct Flat<'a> {
    pub(crate) panels: &'a [Panel],
    /// The attributes that the graph gets if it has several panels.
    pub(crate) scene_canvas: &'a ListBuffer,
    /// The places of the one panel, if it has been laid out.
    pub(crate) placement: Option<&'a Placement>,
    pub(crate) recipe: Option<&'a str>,
    pub(crate) footer: &'a Footer,
    pub(crate) purpose: Purpose,
}

/// Ends a statement, with the attributes in `list` if there are any.
pub(crate) fn push_list(out: &mut Vec<u8>, list: &ListBuffer) {
    if !list.is_empty() {
        push_attributes(out.text(" ["), list);
        out.text("]");
    }
    out.text(";\n");
}

/// Appends a statement that puts several nodes on one rank.
pub(super) fn push_rank(out: &mut Vec<u8>, indent: &str, names: impl ExactSizeIterator<Item = impl AsRef<[u8]>>) {
    if names.len() > 1 {
        out.text(indent).text("{rank=same;");
        names.for_each(|name| push_id(out.text(" "), name.as_ref()));
        out.text("}\n");
    }
}

/// The attributes of a node with its mark. If it `is_renamed`, its labels spell its name out.
pub(crate) fn node_attributes(node: &Node, is_renamed: bool, lettering: Option<Lettering>) -> ListBuffer {
    let mut own = node.attributes.clone();
    // In an HTML label, Graphviz would not expand the escapes and entities in a name.
    if is_renamed || node.name.contains(['\\', '&', '\n']) {
        let attributes = node.attributes.attributes();
        let is_record = Body::of(own.attributes()).is_record;
        for (key, label) in [("label", Some(label_of(attributes))), ("xlabel", attributes.get("xlabel"))] {
            let Some(label) = label else { continue };
            let name = match () {
                () if label.is_html => xml(&node.name),
                () if is_record && key == "label" => {
                    node.name.chars().flat_map(|c| "{}|<>".contains(c).then_some('\\').into_iter().chain([c])).collect()
                }
                () => node.name.clone(),
            };
            let parts: Vec<_> =
                utf8_or_latin1(label.value).split("\\\\").map(|part| part.replace("\\N", &name)).collect();
            own.push(key.as_bytes(), Attribute { value: parts.join("\\\\").as_bytes(), ..label });
        }
    }
    let mut list = own.clone();
    if let Some((mark, lettering)) = node.mark.as_ref().zip(lettering) {
        marks::node(mark, own.attributes(), &ListBuffer::default(), lettering, |key, value| {
            list.push(key.as_bytes(), value)
        });
    }
    list
}

/// The attributes of an edge with its mark.
pub(crate) fn edge_attributes(edge: &Edge, is_marked: bool) -> ListBuffer {
    let mut list = edge.attributes.clone();
    if matches!(edge.presence, Presence::Withheld | Presence::LeftOut) {
        list.set("style", "invis");
        list.set("game", "true");
    }
    if is_marked {
        marks::edge(edge.mark, |key, value| list.push(key.as_bytes(), value));
    }
    list
}

/// Takes out of `lists` the attributes that set a look and that all of them share, and returns those.
fn take_shared(lists: &mut [ListBuffer], own: &[&ListBuffer]) -> ListBuffer {
    // Each attribute is looked up in every list, which would take quadratic time in a very long one.
    let mut shared = own
        .first()
        .filter(|first| first.list().entries().count() < 100)
        .map_or_else(ListBuffer::default, |&first| first.clone());
    shared.retain(|key, value| {
        let key = utf8_or_latin1(key);
        // What a node or an edge is in the game stays on its own statement.
        let is_meaning = ["start", "sum", "terminal", "nimber", "game", "label", "pos"].contains(&&*key);
        let has_it = own.iter().filter(|list| list.list().get(&key) == Some(value)).count();
        !is_meaning && 2 * has_it > own.len() && lists.iter().all(|list| list.list().get(&key).is_some())
    });
    lists.iter_mut().for_each(|list| list.retain(|key, value| shared.list().get(&utf8_or_latin1(key)) != Some(value)));
    shared
}

impl Flat<'_> {
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let first = &self.panels[0];
        let mut out = Vec::new();
        let only = Some(first).filter(|_| self.panels.len() == 1);
        out.text(&recipe_comment(self.recipe, "//")).text(if only.is_some_and(|it| it.is_undirected) {
            "graph "
        } else {
            "digraph "
        });
        if let Some(panel) = only.filter(|panel| !panel.name.is_empty()) {
            push_id(&mut out, panel.name.as_bytes());
            out.text(" ");
        }
        out.text("{\n");
        let mut canvas = match only {
            Some(panel) => {
                self.push_panel(panel, "", "  ", &mut out);
                panel.canvas.clone()
            }
            None => {
                self.panels.iter().zip(1..).for_each(|(panel, number)| self.push_cluster(panel, number, &mut out));
                let mut canvas = house_style::canvas();
                canvas.apply(self.scene_canvas);
                canvas.set("newrank", "true");
                canvas
            }
        };
        if self.placement.is_some() {
            canvas.set("layout", "nop2");
        }
        if self.purpose == Purpose::File {
            self.add_footer(&mut canvas, &mut out);
        }
        // The graph's attributes come last, since each cluster has those that it inherits already.
        if !canvas.is_empty() {
            push_list(out.text("  graph"), &canvas);
        }
        out.text("}\n");
        out
    }

    fn add_footer(&self, canvas: &mut ListBuffer, out: &mut Vec<u8>) {
        if let Some(table) = self.footer.table.as_ref().filter(|_| !self.footer.is_withheld) {
            // Among pinned nodes, a further one could cover a position.
            if self.placement.is_none() && canvas.attributes().value("layout").is_none_or(|engine| engine == b"dot") {
                push_list(out.text("  ").text(LEGEND), &footer::table_node(table));
            }
        }
        let title = canvas.list().get("label").unwrap_or(Attribute { value: b"", is_html: false });
        let node = self.panels[0].nodes.first().map(|node| node.attributes.attributes()).unwrap_or_default();
        let added = footer::attributes(self.footer, title, canvas.attributes(), node);
        canvas.apply(&added);
        if canvas.attributes().value("layout").is_some() && canvas.attributes().value("outputorder").is_none() {
            canvas.set("outputorder", "nodesfirst");
        }
    }

    /// Writes one game of a sum.
    fn push_cluster(&self, panel: &Panel, number: u64, out: &mut Vec<u8>) {
        out.text("  subgraph cluster_").number(number).text(" {\n");
        self.push_panel(panel, &format!("_of_{number}"), "    ", out);
        let title = quote::label(panel.title.as_deref().unwrap_or(""));
        let look =
            [("style", "rounded"), ("color", "#bbbbbb"), ("fontname", SANS), ("fontsize", "12"), ("label", &title)];
        push_list(out.text("    graph"), &look.into_iter().collect());
        out.text("  }\n");
    }

    fn id(&self, panel: &Panel, node: usize) -> String {
        if self.purpose == Purpose::Layout { format!("n{node}") } else { panel.nodes[node].id.clone() }
    }

    /// Writes the statements of one panel. `suffix` keeps the names of its groups apart from those of others.
    fn push_panel(&self, panel: &Panel, suffix: &str, indent: &str, out: &mut Vec<u8>) {
        let lettering = match self.purpose {
            Purpose::File => Some(Lettering::Plain),
            Purpose::Unmarked => None,
            Purpose::Layout => Some(Lettering::Rich),
        };
        let node = |(index, node): (usize, &Node)| {
            let mut list = node_attributes(node, self.id(panel, index) != node.name, lettering);
            self.placement.inspect(|placement| places::add_spot(placement.nodes[index], false, &mut list));
            list
        };
        let mut lists: Vec<_> = panel.nodes.iter().enumerate().map(node).collect();
        let shared = take_shared(&mut lists, &panel.nodes.iter().map(|node| &node.attributes).collect::<Vec<_>>());
        if !shared.is_empty() {
            push_list(out.text(indent).text("node"), &shared);
        }
        let mut groups = Groups { flat: self, panel, suffix, lists: lists.into_iter().map(Some).collect(), out };
        groups.push_all(indent);
        self.push_edges(panel, indent, out);
        if let (Arrangement::Levels(levels), None) = (&panel.arrangement, self.placement) {
            levels.iter().for_each(|level| push_rank(out, indent, level.iter().map(|&node| self.id(panel, node))));
            // Where moves are left out, something else must keep the levels in order.
            let is_thinned =
                self.purpose == Purpose::Layout && panel.edges.iter().any(|it| it.presence == Presence::LeftOut);
            for pair in levels.windows(2).filter(|_| is_thinned) {
                let [above, below] = [&pair[0], &pair[1]].map(|level| self.id(panel, level[level.len() / 2]));
                out.text(indent).text(&above).text(" -> ").text(&below).text(" [style=invis];\n");
            }
        }
    }

    fn push_edges(&self, panel: &Panel, indent: &str, out: &mut Vec<u8>) {
        let is_layout = self.purpose == Purpose::Layout;
        let edges: Vec<_> =
            panel.edges.iter().enumerate().filter(|(_, it)| !is_layout || it.presence != Presence::LeftOut).collect();
        let is_directed = !panel.is_undirected || self.panels.len() > 1;
        let edge = |&(index, edge): &(usize, &Edge)| {
            let mut list = if is_layout {
                edge.attributes.clone()
            } else {
                edge_attributes(edge, self.purpose != Purpose::Unmarked)
            };
            is_layout.then(|| list.set("id", &format!("e{index}")));
            if panel.is_undirected && is_directed && list.attributes().value("dir").is_none() {
                list.set("dir", "none");
            }
            self.placement.inspect(|placement| places::add_route(&placement.routes[index], &mut list));
            list
        };
        let mut lists: Vec<_> = edges.iter().map(edge).collect();
        let shared = take_shared(&mut lists, &edges.iter().map(|(_, edge)| &edge.attributes).collect::<Vec<_>>());
        if !shared.is_empty() {
            push_list(out.text(indent).text("edge"), &shared);
        }
        for ((_, edge), list) in edges.iter().zip(&lists) {
            push_id(out.text(indent), self.id(panel, edge.tail).as_bytes());
            push_id(out.text(if is_directed { " -> " } else { " -- " }), self.id(panel, edge.head).as_bytes());
            push_list(out, list);
        }
    }
}

/// Writes the nodes of a panel, and the subgraphs that they stand in.
struct Groups<'a> {
    flat: &'a Flat<'a>,
    panel: &'a Panel,
    suffix: &'a str,
    /// The attributes of each node whose statement has not been written yet.
    lists: Vec<Option<ListBuffer>>,
    out: &'a mut Vec<u8>,
}

impl Groups<'_> {
    fn push_node(&mut self, node: usize, indent: &str) {
        push_id(self.out.text(indent), self.flat.id(self.panel, node).as_bytes());
        push_list(self.out, &self.lists[node].take().unwrap_or_default());
    }

    fn push_all(&mut self, indent: &str) {
        let panel = self.panel;
        let is_file = self.flat.purpose == Purpose::File;
        let mut inner = vec![Vec::new(); panel.groups.len() + 1];
        panel
            .groups
            .iter()
            .enumerate()
            .for_each(|(index, group)| inner[group.parent.map_or(0, |it| it + 1)].push(index));
        // A layout depends on the order of the nodes, so they all come first. In a file, each stands in its subgraph.
        let mut is_in_group = vec![false; panel.nodes.len()];
        panel
            .groups
            .iter()
            .filter(|_| is_file)
            .flat_map(|group| &group.nodes)
            .for_each(|&node| is_in_group[node] = true);
        (0..panel.nodes.len()).filter(|&node| !is_in_group[node]).for_each(|node| self.push_node(node, indent));
        inner[0].iter().for_each(|&group| self.push_group(group, &inner, indent));
    }

    /// Writes a group. `inner` lists the groups in the panel itself, and then those in each group.
    fn push_group(&mut self, index: usize, inner: &[Vec<usize>], indent: &str) {
        let group = &self.panel.groups[index];
        let deeper = format!("{indent}  ");
        self.out.text(indent);
        if !group.name.is_empty() {
            push_id(self.out.text("subgraph "), format!("{}{}", group.name, self.suffix).as_bytes());
            self.out.text(" ");
        }
        self.out.text("{\n");
        inner[index + 1].iter().for_each(|&group| self.push_group(group, inner, &deeper));
        let is_deeper =
            |node: &usize| inner[index + 1].iter().any(|&it| self.panel.groups[it].nodes.binary_search(node).is_ok());
        let own: Vec<_> = group.nodes.iter().copied().filter(|node| !is_deeper(node)).collect();
        own.into_iter().for_each(|node| self.push_node(node, &deeper));
        let mut attributes = group.attributes.clone();
        (self.flat.purpose == Purpose::Layout).then(|| attributes.set("id", &format!("g{index}")));
        if !attributes.is_empty() {
            push_list(self.out.text(&deeper).text("graph"), &attributes);
        }
        self.out.text(indent).text("}\n");
    }
}
