//! Lists an author's drawing as a panel: whole, with its subgraphs and its decoration, or for the look of a part.

use foldhash::{HashMap, HashSet};

use super::old_marks;
use super::panel::{Edge, Group, Node, Panel};
use super::survey::is_pinned;
use crate::base::text::utf8_or_latin1;
use crate::read::dot::{Attribute, Attributes, DECLARED, Drawing, ListBuffer};
use crate::read::game::is_cluster;
use crate::theory::graph::Position;
use crate::write::diagram::drawn::Drawn;
use crate::write::diagram::options::DiagramOptions;
use crate::write::diagram::placement::{is_in_points, place_in};

/// Attributes that Graphviz writes to tell of a layout, and that would be wrong for a new one.
const OF_OLD_LAYOUT: &[&[u8]] = &[
    b"bb", b"lp", b"xlp", b"head_lp", b"tail_lp", b"lwidth", b"lheight", b"rects", b"vertices", b"_draw_", b"_ldraw_",
    b"_hdraw_", b"_tdraw_", b"_hldraw_", b"_tldraw_", b"xdotversion",
];

/// The attributes as one list in UTF-8, whatever the drawing's encoding.
fn flattened(attributes: Attributes<'_>) -> ListBuffer {
    let mut list = ListBuffer::default();
    for (key, Attribute { value, is_html }) in attributes.in_force(|key| !OF_OLD_LAYOUT.contains(&key)) {
        list.push_new(&*utf8_or_latin1(key), Attribute { value: utf8_or_latin1(value).as_bytes(), is_html });
    }
    list
}

/// The attributes that a drawing gives to its nodes, its edges and its graph, with those that the options add.
pub(super) struct AuthorsLook<'a> {
    drawn: &'a Drawn,
    drawing: &'a Drawing,
    options: &'a DiagramOptions,
    /// The defaults that subgraphs set, as keys and values, for nodes and for edges. The options do not override those.
    local_defaults: [HashSet<(&'a [u8], &'a [u8])>; 2],
}

impl<'a> AuthorsLook<'a> {
    pub(super) fn new(drawn: &'a Drawn, options: &'a DiagramOptions) -> Self {
        let drawing = &drawn.game.drawing;
        let local = |owner: usize| {
            let lists = drawing.subgraphs[1..].iter().map(|subgraph| drawing.defaults_set_in(subgraph)[owner]);
            lists.flat_map(|list| list.own.entries()).map(|(key, attribute)| (key, attribute.value)).collect()
        };
        Self { drawn, drawing, options, local_defaults: [local(0), local(1)] }
    }

    fn with_options(&self, attributes: Attributes<'_>, owner: usize, added: &[(String, String)]) -> ListBuffer {
        let mut list = flattened(attributes);
        let is_local = |key: &str| {
            let default = attributes.defaults.get(key).map(|default| (key.as_bytes(), default.value));
            self.local_defaults[owner].iter().any(|&local| Some(local) == default)
        };
        for (key, value) in added.iter().filter(|(key, _)| attributes.own.get(key).is_none() && !is_local(key)) {
            list.set(key, value);
        }
        list
    }

    /// The attributes of a node that is a position, without any old marks.
    pub(super) fn position(&self, position: Position) -> ListBuffer {
        let mut list = self.node(self.drawn.node_of(position));
        old_marks::remove(&mut list);
        list
    }

    fn node(&self, node: u32) -> ListBuffer {
        self.with_options(self.drawing.node_attributes(node), 0, &self.options.node_attributes)
    }

    fn edge(&self, edge: usize) -> ListBuffer {
        let mut list = self.with_options(self.drawing.edge_attributes(edge), 1, &self.options.edge_attributes);
        list.retain(|key, _| key != b"key");
        old_marks::remove(&mut list);
        list
    }

    /// The attributes of the graph, without any old caption.
    pub(super) fn canvas(&self) -> ListBuffer {
        let own = self.drawing.graph_attributes();
        let mut canvas = flattened(own);
        let title = old_marks::title(own);
        canvas.push("label", Attribute { value: utf8_or_latin1(title.value).as_bytes(), ..title });
        canvas.retain(|key, attribute| key != b"charset" && !attribute.value.is_empty());
        canvas
    }

    /// The attributes of the first edge that stands for each of the `wanted` moves.
    pub(super) fn moves(&self, wanted: &HashSet<(Position, Position)>) -> HashMap<(Position, Position), ListBuffer> {
        let mut looks = HashMap::default();
        for (edge, ends) in self.drawing.edges.iter().enumerate() {
            for step in self.drawn.game.moves(edge, ends).filter(|step| wanted.contains(step)) {
                looks.entry(step).or_insert_with(|| self.edge(edge));
            }
        }
        looks
    }

    /// The subgraphs that change the picture: clusters, and those that set an attribute such as `rank`.
    fn groups(&self) -> Vec<Group> {
        let drawing = self.drawing;
        let mut groups = Vec::<Group>::new();
        // For each subgraph, its own group, or else that of the nearest subgraph around it that has one.
        let mut nearest = vec![None];
        let mut is_listed = vec![false];
        for subgraph in &drawing.subgraphs[1..] {
            let is_cluster = is_cluster(drawing, subgraph);
            let parent = nearest[subgraph.parent];
            let look = drawing.subgraph_look(subgraph);
            let counts = is_cluster || look.value("rank").or(look.value("ordering")).is_some();
            if counts {
                let name = utf8_or_latin1(drawing.subgraph_name(subgraph)).into_owned();
                let mut attributes = flattened(look);
                attributes.retain(|key, _| {
                    !matches!(key, b"charset" | b"layout") && (is_cluster || matches!(key, b"rank" | b"ordering"))
                });
                groups.push(Group { name, attributes, is_cluster, parent, nodes: Vec::new() });
            }
            nearest.push(if counts { Some(groups.len() - 1) } else { parent });
            is_listed.push(counts);
        }
        for body in drawing.bodies.iter().filter(|body| is_listed[body.subgraph]) {
            let nodes = drawing.mentions[body.mentions.clone()].iter().map(|mention| (mention & !DECLARED) as usize);
            if let Some(group) = nearest[body.subgraph] {
                groups[group].nodes.extend(nodes);
            }
        }
        for group in &mut groups {
            group.nodes.sort_unstable();
            group.nodes.dedup();
        }
        groups
    }
}

impl Panel {
    /// The whole of the drawing that a game came from.
    pub(super) fn of_drawn(drawn: &Drawn, options: &DiagramOptions) -> Self {
        let game = &drawn.game;
        let drawing = &game.drawing;
        let author = AuthorsLook::new(drawn, options);
        let mut panel = Self {
            name: utf8_or_latin1(&drawing.header.name).into_owned(),
            canvas: author.canvas(),
            is_undirected: !drawing.header.is_directed,
            has_start_arrow: game.has_start_arrow(),
            groups: author.groups(),
            ..Self::default()
        };
        for node in 0..drawing.names.len() as u32 {
            let name = drawing.names.get(node);
            let attributes = match game.position(node) {
                Some(position) => author.position(position),
                None if old_marks::is_legend(name, drawing.node_attributes(node)) => {
                    ListBuffer::of(&[("game", "false"), ("style", "invis"), ("shape", "point")])
                }
                None => author.node(node),
            };
            panel.nodes.push(Node::new(&utf8_or_latin1(name), attributes, game.position(node)));
        }
        // The repeats in a strict graph are not marked as such unless they have attributes.
        let may_repeat = drawing.header.is_strict && !drawing.has_edge_attributes();
        let mut seen = HashSet::default();
        for (edge, ends) in drawing.edges.iter().enumerate() {
            let is_repeat = may_repeat && !seen.insert(drawing.header.ordered(ends));
            if !is_repeat && !drawing.is_restatement(edge) {
                let tail = ends.0 as usize;
                let head = ends.1 as usize;
                let moves = game.moves(edge, ends).collect();
                panel.edges.push(Edge { tail, head, attributes: author.edge(edge), moves, ..Edge::default() });
            }
        }
        panel.choose_engine_for_pins();
        panel
    }

    /// Has neato lay out a drawing whose positions are all pinned, if it names no engine. dot would ignore the pins.
    fn choose_engine_for_pins(&mut self) {
        let positions =
            || self.nodes.iter().filter(|node| node.position.is_some()).map(|node| node.attributes.attributes());
        if self.canvas.value("layout").is_some() || positions().count() < 2 || !positions().all(is_pinned) {
            return;
        }
        if positions().filter_map(|node| place_in(node, "pos")).any(is_in_points) {
            self.canvas.set_default("inputscale", "72");
        }
        self.canvas.set("layout", "neato");
    }
}
