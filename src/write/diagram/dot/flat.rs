//! Panels as a DOT graph that is written afresh, with one statement for each node and each edge.

use super::engine::{Engine, GivenPlace};
use super::footer;
use super::marks::{self, Lettering};
use crate::base::append::Append;
use crate::base::escape::xml;
use crate::base::text::utf8_or_latin1;
use crate::read::dot::{Attribute, ListBuffer, quote};
use crate::read::game::{LEGEND, LEGEND_TEXT, MARKS};
use crate::write::diagram::label::label_of;
use crate::write::diagram::placement::{Placement, size_in_inches};
use crate::write::diagram::scene::{Arrangement, Edge, Node, Panel, Presence, Scene, is_pinned};
use crate::write::diagram::shape::NodeShape;
use crate::write::diagram::stroke::SANS;
use crate::write::dot::Statements;
use crate::write::dot::game::recipe_comment;
use crate::write::stored_play::StoredPlay;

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

/// The DOT of `scene`. `placement` has the places of its one panel, if that has been laid out.
pub(crate) fn write(scene: &Scene, placement: Option<&Placement>, purpose: Purpose) -> Vec<u8> {
    let mut out = recipe_comment(scene.recipe.as_deref(), "//").into_bytes();
    let (name, mut canvas) = scene.graph();
    let keyword = if matches!(&scene.panels[..], [only] if only.is_undirected) { "graph" } else { "digraph" };
    let top = Statements::open_graph(&mut out, keyword, Some(name).filter(|name| !name.is_empty()));
    let write_panel = |panel, number, statements: &Statements, out: &mut Vec<u8>| {
        PanelWriter { panel, placement, purpose, number, lists: Vec::new(), children: Vec::new(), out }
            .write(statements);
    };
    if let [only] = &scene.panels[..] {
        write_panel(only, None, &top, &mut out);
    } else {
        canvas.set("newrank", "true");
        for (panel, number) in scene.panels.iter().zip(1..) {
            let inner = top.open_subgraph(&mut out, Some(&format!("cluster_{number}")));
            write_panel(panel, Some(number), &inner, &mut out);
            let mut look =
                ListBuffer::of(&[("style", "rounded"), ("color", "#bbbbbb"), ("fontname", SANS), ("fontsize", "12")]);
            look.set("label", &quote::label(panel.title.as_deref().unwrap_or("")));
            inner.defaults(&mut out, "graph", &look);
            top.close_subgraph(&mut out);
        }
    }
    if placement.is_some() {
        canvas.set("layout", "nop2");
    }
    if purpose == Purpose::File {
        write_footer(scene, placement, &top, &mut canvas, &mut out);
    }
    // The graph's attributes come last, since each cluster has those that it inherits already.
    top.defaults(&mut out, "graph", &canvas);
    out.text("}\n");
    out
}

/// Writes the nodes of the footer, and adds to `canvas` what that and the marks need of the graph.
fn write_footer(
    scene: &Scene,
    placement: Option<&Placement>,
    top: &Statements,
    canvas: &mut ListBuffer,
    out: &mut Vec<u8>,
) {
    let has_clusters = scene.panels.len() > 1 || scene.panels[0].groups.iter().any(|group| group.is_cluster);
    let engine = Engine::of(canvas.attributes(), None).with_clusters(has_clusters);
    let nodes = || scene.panels.iter().flat_map(|panel| &panel.nodes);
    let has_pins = nodes().any(|node| is_pinned(node.attributes.attributes()));
    let mut spacing = ListBuffer::default();
    if !has_pins && nodes().any(|node| node.look().is_some()) {
        spacing.apply(&engine.room_to_grow());
    }
    if scene.panels.iter().any(|panel| panel.has_values_beside_records) {
        spacing.apply(&engine.room_between_records());
    }
    // Among pinned nodes, a further one could cover a position.
    let has_room = !scene.footer.is_withheld && engine.has_ranks();
    if has_room && let Some(table) = &scene.footer.table {
        top.node(out, LEGEND, &footer::table_node(table));
    }
    let title = canvas.get("label").unwrap_or_default();
    let node = scene.panels[0].nodes.first().map(|node| node.attributes.attributes()).unwrap_or_default();
    let places = nodes().enumerate().map(|(index, node)| match placement {
        Some(placement) => Some(placement.nodes[index].frame.into()),
        None => GivenPlace::of(&node.name, node.attributes.attributes()),
    });
    if let Some(list) = footer::node(&scene.footer, title, engine, node, places) {
        top.node(out, LEGEND_TEXT, &list);
        top.start(out).text(MARKS.own_subgraph).text("\n");
    } else {
        canvas.apply(&footer::attributes(&scene.footer, title, canvas.attributes(), node));
    }
    canvas.apply(&spacing);
    canvas.set_if_some("size", scene.panels[0].room.and_then(size_in_inches));
    if canvas.value("layout").is_some() {
        canvas.set_default("outputorder", "nodesfirst");
    }
}

/// The attributes of a node that is written as `id`, with its mark unless there is no `lettering` for one.
pub(crate) fn node_attributes(node: &Node, id: &str, lettering: Option<Lettering>) -> ListBuffer {
    let mut list = node.attributes.clone();
    // The labels spell the name out if `\N` would show another. In HTML, Graphviz would not expand its escapes and entities.
    if id != node.name || node.name.contains(['\\', '&', '\n']) {
        let attributes = node.attributes.attributes();
        for (key, label) in [("label", Some(label_of(attributes))), ("xlabel", attributes.get("xlabel"))] {
            let Some(label) = label else { continue };
            let name = match key {
                _ if label.is_html => xml(&node.name),
                "label" if NodeShape::of(attributes).is_record => quote::record_field(&node.name),
                _ => node.name.clone(),
            };
            list.push(key, Attribute { value: quote::spelled_out(label.value, "\\N", &name).as_bytes(), ..label });
        }
    }
    if let Some((mark, lettering)) = node.mark.as_ref().zip(lettering) {
        list.apply(&marks::node(mark, list.attributes(), &ListBuffer::default(), lettering));
    }
    list
}

/// Takes out of `lists` the attributes that set a look and that all of them share, and returns those.
fn take_shared(lists: &mut [ListBuffer], own: &[&ListBuffer]) -> ListBuffer {
    // Each attribute is looked up in every list, which would take quadratic time in a very long one.
    let mut shared = match own.first() {
        Some(&first) if first.list().entries().count() < 100 => first.clone(),
        _ => return ListBuffer::default(),
    };
    shared.retain(|key, value| {
        let key = utf8_or_latin1(key);
        // What a node or an edge is in the game stays on its own statement.
        let is_meaning = ["start", "sum", "terminal", "nimber", "score", "player", "game", "label", "pos"]
            .contains(&&*key)
            || StoredPlay::is_own_key(&key);
        let has_it = own.iter().filter(|list| list.get(&key) == Some(value)).count();
        !is_meaning && 2 * has_it > own.len() && lists.iter().all(|list| list.get(&key).is_some())
    });
    for list in lists {
        list.retain(|key, value| shared.get(&utf8_or_latin1(key)) != Some(value));
    }
    shared
}

/// Writes the statements of one panel.
struct PanelWriter<'a> {
    panel: &'a Panel,
    placement: Option<&'a Placement>,
    purpose: Purpose,
    /// Its number, if it is one of several in a digraph.
    number: Option<usize>,
    /// The attributes of each node. They are taken out when its first statement is written.
    lists: Vec<ListBuffer>,
    /// The groups that stand in each group.
    children: Vec<Vec<usize>>,
    out: &'a mut Vec<u8>,
}

impl PanelWriter<'_> {
    fn id(&self, node: usize) -> String {
        if self.purpose == Purpose::Layout { format!("n{node}") } else { self.panel.nodes[node].id.clone() }
    }

    fn write(mut self, statements: &Statements) {
        self.write_nodes(statements);
        self.write_edges(statements);
        let (Arrangement::Levels(levels), None) = (&self.panel.arrangement, self.placement) else { return };
        for level in levels {
            let ids: Vec<_> = level.iter().map(|&node| self.id(node)).collect();
            statements.rank(self.out, ids.iter());
        }
        // Where moves are left out, something else must keep the levels in order.
        if self.purpose == Purpose::Layout && self.panel.laid_out_edges().count() < self.panel.edges.len() {
            for pair in levels.windows(2) {
                let [above, below] = [&pair[0], &pair[1]].map(|level| self.id(level[level.len() / 2]));
                statements.edge(self.out, &above, "->", &below, &ListBuffer::of(&[("style", "invis")]));
            }
        }
    }

    fn write_nodes(&mut self, statements: &Statements) {
        let panel = self.panel;
        let lettering = match self.purpose {
            Purpose::File => Some(Lettering::Plain),
            Purpose::Unmarked => None,
            Purpose::Layout => Some(Lettering::Rich),
        };
        for (index, node) in panel.nodes.iter().enumerate() {
            let mut list = node_attributes(node, &self.id(index), lettering);
            if let Some(placement) = self.placement {
                placement.nodes[index].add_place_and_size(&mut list);
            }
            self.lists.push(list);
        }
        let own: Vec<_> = panel.nodes.iter().map(|node| &node.attributes).collect();
        statements.defaults(self.out, "node", &take_shared(&mut self.lists, &own));
        // A layout depends on the order of the nodes, so they all come first. In a file, each stands in its subgraph.
        let mut comes_first = vec![true; panel.nodes.len()];
        self.children = vec![Vec::new(); panel.groups.len()];
        let mut outermost = Vec::new();
        for (index, group) in panel.groups.iter().enumerate() {
            group.parent.map_or(&mut outermost, |parent| &mut self.children[parent]).push(index);
            for &node in &group.nodes {
                comes_first[node] = self.purpose != Purpose::File;
            }
        }
        for node in (0..panel.nodes.len()).filter(|&node| comes_first[node]) {
            self.write_node(node, statements);
        }
        for group in outermost {
            self.write_group(group, statements);
        }
    }

    fn write_node(&mut self, node: usize, statements: &Statements) {
        let id = self.id(node);
        statements.node(self.out, &id, &std::mem::take(&mut self.lists[node]));
    }

    fn write_group(&mut self, index: usize, outer: &Statements) {
        let groups = &self.panel.groups;
        let group = &groups[index];
        // The groups of different panels must not run together.
        let name = self.number.map_or_else(|| group.name.clone(), |number| format!("{}_of_{number}", group.name));
        let inner = outer.open_subgraph(self.out, (!group.name.is_empty()).then_some(&name));
        let children = std::mem::take(&mut self.children[index]);
        for &child in &children {
            self.write_group(child, &inner);
        }
        for node in &group.nodes {
            if children.iter().all(|&child| groups[child].nodes.binary_search(node).is_err()) {
                self.write_node(*node, &inner);
            }
        }
        let mut attributes = group.attributes.clone();
        if self.purpose == Purpose::Layout {
            attributes.set("id", &format!("g{index}"));
        }
        inner.defaults(self.out, "graph", &attributes);
        outer.close_subgraph(self.out);
    }

    fn write_edges(&mut self, statements: &Statements) {
        let panel = self.panel;
        let is_layout = self.purpose == Purpose::Layout;
        let edges: Vec<(usize, &Edge)> =
            if is_layout { panel.laid_out_edges().collect() } else { panel.edges.iter().enumerate().collect() };
        let mut lists = Vec::new();
        for &(index, edge) in &edges {
            let mut list = edge.attributes.clone();
            if is_layout {
                list.set("id", &format!("e{index}"));
            } else if matches!(edge.presence, Presence::Withheld | Presence::LeftOut) {
                list.set_all(&[("style", "invis"), ("game", "true")]);
            }
            if self.purpose == Purpose::File {
                list.apply(&marks::edge(edge.mark));
            }
            if panel.is_undirected && self.number.is_some() {
                list.set_default("dir", "none");
            }
            if let Some(placement) = self.placement {
                placement.routes[index].add_to(&mut list);
            }
            lists.push(list);
        }
        let own: Vec<_> = edges.iter().map(|(_, edge)| &edge.attributes).collect();
        statements.defaults(self.out, "edge", &take_shared(&mut lists, &own));
        let sign = if panel.is_undirected && self.number.is_none() { "--" } else { "->" };
        for ((_, edge), list) in edges.iter().zip(&lists) {
            let [tail, head] = [edge.tail, edge.head].map(|node| self.id(node));
            statements.edge(self.out, &tail, sign, &head, list);
        }
    }
}
