//! What the readers of Mermaid, draw.io and yEd share: a picture, and which of its parts are the game.
//!
//! A picture holds more than a game: titles, legends, links that only steer the layout, and an arrow from nowhere that
//! marks the start. Whether a shape is one of those is known only when the whole picture is, so links wait here until then.

use std::ops::Range;

use foldhash::HashMap;

use super::listing::{Arrows, Context, Edge, Listing, Node};
use crate::base::error::{Note, Setting, remedy};
use crate::base::text::{boolean, counted, listed, quoted};
use crate::read::doubt::Doubt;
use crate::read::game::{Captions, Figure, Grouping, Join, Look, Pointer, Ways, unclear_pointer};
use crate::read::input::{Expansion, Fault};
use crate::read::notation::keys::BESIDE;
use crate::read::notation::text::claim_in;
use crate::theory::graph::Entry;

/// The middle of a text that belongs to a shape is no further than this from it, in points.
const BESIDE_GAP: f32 = 60.0;

/// A node as it is drawn.
#[derive(Default)]
pub(super) struct Shape {
    pub(super) look: Look,
    /// What it shows. `None` stands for its identifier.
    pub(super) text: Option<String>,
    /// Whether it is left out, with all its links.
    pub(super) is_decoration: bool,
    /// What the titles of the groups around it make of it.
    pub(super) grouping: Grouping,
    /// Whether it is left out unless a link ends at it, as a title or a group is.
    pub(super) needs_link: bool,
    /// Whether its author has said that it is a position, however it looks.
    pub(super) is_position: bool,
    pub(super) offset: usize,
    /// Its colours and its shape, by DOT's keys for them. They may show a result or a player.
    looks: Vec<(&'static str, String)>,
    /// How many visible links end at it.
    degree: usize,
}

impl Shape {
    /// Whether it is decoration, whatever it looks like.
    fn is_left_out(&self) -> bool {
        self.is_decoration || self.grouping == Grouping::Legend
    }

    /// Sets a colour or the shape, in place of any that it has for `key`.
    pub(super) fn set_look(&mut self, key: &'static str, value: &str) {
        self.looks.retain(|(known, _)| *known != key);
        self.looks.push((key, value.to_owned()));
    }
}

/// What a link shows, apart from its ends.
#[derive(Clone)]
pub(super) struct Stroke {
    pub(super) label: String,
    /// Its wanted attributes, packed.
    pub(super) attributes: Vec<u8>,
    pub(super) arrows: Arrows,
    pub(super) is_decoration: bool,
    pub(super) offset: usize,
}

impl Stroke {
    /// A plain arrow.
    pub(super) fn at(offset: usize) -> Self {
        Self { label: String::new(), attributes: Vec::new(), arrows: Arrows::FORWARD, is_decoration: false, offset }
    }
}

/// Joins each of some shapes to each of some others. The ranges are of [`Sketch::ends`].
struct Link {
    tails: Range<usize>,
    heads: Range<usize>,
    stroke: Stroke,
}

/// One picture. Names, marks and attributes go straight into its listing.
pub(super) struct Sketch<'a> {
    pub(super) context: Context<'a>,
    pub(super) listing: Listing,
    shapes: Vec<(Node, Shape)>,
    /// The index in `shapes` of each node.
    indices: HashMap<Node, usize>,
    links: Vec<Link>,
    ends: Vec<usize>,
    /// How many edges the links stand for. They are made only once all are known.
    expansion: Expansion,
}

impl<'a> Sketch<'a> {
    pub(super) fn new(context: Context<'a>) -> Self {
        Self {
            context,
            listing: Listing::new(context),
            shapes: Vec::new(),
            indices: HashMap::default(),
            links: Vec::new(),
            ends: Vec::new(),
            expansion: Expansion::new(context.input),
        }
    }

    /// The node with this identifier. If it is new, it gets a plain shape that is written at `offset`.
    pub(super) fn node(&mut self, id: &str, offset: usize) -> Node {
        let node = self.listing.node(id);
        self.indices.entry(node).or_insert_with(|| {
            self.shapes.push((node, Shape { offset, ..Shape::default() }));
            self.shapes.len() - 1
        });
        node
    }

    /// The node with this identifier, if it has a shape.
    pub(super) fn find(&mut self, id: &str) -> Option<Node> {
        Some(self.listing.node(id)).filter(|node| self.indices.contains_key(node))
    }

    /// The shape of a node that [`Self::node`] has given.
    pub(super) fn shape(&mut self, node: Node) -> &mut Shape {
        &mut self.shapes[self.indices[&node]].1
    }

    /// The text of each shape that has one.
    pub(super) fn texts(&mut self) -> impl Iterator<Item = &mut String> {
        self.shapes.iter_mut().filter_map(|(_, shape)| shape.text.as_mut())
    }

    /// Joins each of `tails` to each of `heads`.
    pub(super) fn link(&mut self, tails: &[Node], heads: &[Node], stroke: Stroke) {
        self.expansion.admits(tails.len().saturating_mul(heads.len()), stroke.offset);
        let [tails, heads] = [tails, heads].map(|nodes| {
            self.ends.extend(nodes.iter().map(|node| self.indices[node]));
            self.ends.len() - nodes.len()..self.ends.len()
        });
        self.links.push(Link { tails, heads, stroke });
    }

    /// Gives each link between two single shapes the label that `labels` has for them, if it has one.
    pub(super) fn relabel(&mut self, mut labels: HashMap<[Node; 2], String>) {
        for Link { tails, heads, stroke } in
            self.links.iter_mut().filter(|link| link.tails.len() * link.heads.len() == 1)
        {
            if let Some(label) = labels.remove(&[tails.start, heads.start].map(|end| self.shapes[self.ends[end]].0)) {
                stroke.label = label;
            }
        }
    }

    /// The game in the picture.
    pub(super) fn finish(mut self) -> Listing {
        let links = std::mem::take(&mut self.links);
        if let Err(fault) = self.expansion.needs_second_reading() {
            self.listing.refuse(fault);
            return self.listing;
        }
        let is_literal = self.context.options.literal;
        for link in links.iter().filter(|link| !link.stroke.is_decoration) {
            for (own, other) in [(&link.tails, &link.heads), (&link.heads, &link.tails)] {
                for &end in &self.ends[own.clone()] {
                    self.shapes[end].1.degree += other.len();
                }
            }
        }
        let is_kept = |(_, shape): &(Node, Shape)| {
            let is_hidden = shape.is_left_out() || shape.look == Look::Invisible;
            is_literal || shape.is_position || !(is_hidden || (shape.needs_link && shape.degree == 0))
        };
        let mut kept: Vec<bool> = self.shapes.iter().map(is_kept).collect();
        let mut is_start_tail = vec![false; kept.len()];
        if !is_literal {
            let captions = self.captions(&links, &kept);
            for &caption in &captions.nodes {
                kept[caption] = false;
            }
            self.take_pointers(&links, &captions, &mut kept, &mut is_start_tail);
        }
        for ((node, shape), &is_kept) in self.shapes.iter().zip(&kept) {
            if !is_kept {
                self.listing.drop_if_lone(*node);
                continue;
            }
            self.listing.mention(*node, shape.offset);
            if let Some(text) = shape.text.as_deref().filter(|text| *text != self.listing.id(*node)) {
                self.listing.set_label(*node, text);
            }
            for (key, value) in &shape.looks {
                self.listing.add_look(*node, (key, value), shape.offset, self.context.wanted());
            }
        }
        if self.context.options.has_claims {
            self.attach_texts(&kept, &mut is_start_tail);
        }
        let left_out_links = links.iter().map(|link| self.add_edges(link, &kept, &is_start_tail)).sum();
        let left_out: Vec<_> = (0..kept.len()).filter(|&index| !kept[index] && !is_start_tail[index]).collect();
        self.report(&left_out, left_out_links);
        self.listing
    }

    fn text(&self, index: usize) -> &str {
        let (node, shape) = &self.shapes[index];
        shape.text.as_deref().unwrap_or_else(|| self.listing.id(*node))
    }

    /// Gives each text that is left out to the position that it stands beside, and marks it as `used`.
    fn attach_texts(&mut self, kept: &[bool], is_used: &mut [bool]) {
        let framed = self.listing.frames.iter().filter_map(|(node, frame)| Some((*self.indices.get(node)?, *frame)));
        let (positions, others): (Vec<_>, Vec<_>) = framed.partition(|&(index, _)| kept[index]);
        let mut attached = Vec::new();
        for (index, frame) in others {
            let shape = &self.shapes[index].1;
            let is_text = shape.look == Look::Bare
                && shape.degree == 0
                && !shape.is_left_out()
                && shape.grouping == Grouping::Plain;
            let gaps = positions.iter().map(|&(position, own)| (own.gap_to_centre_of(frame), position));
            let nearest = gaps.min_by(|one, other| one.0.total_cmp(&other.0));
            if let Some((gap, position)) = nearest.filter(|&(gap, _)| is_text && gap <= BESIDE_GAP) {
                attached.push((gap, position, index));
            } else if is_text
                && claim_in(self.text(index), "").is_some_and(|parts| !parts.is_unmarked && parts.name.is_empty())
            {
                let text = format!("{} could be a claim, but stands beside no position", quoted(self.text(index)));
                let doubt = Doubt::at(shape.offset, text, "move it next to its shape, or remove it");
                self.listing.report(doubt);
            }
        }
        attached.sort_by(|one, other| one.0.total_cmp(&other.0));
        for (_, position, index) in attached {
            let text = self.text(index).to_owned();
            // Attributes are listed by their offsets, so equal ones keep the nearest text first.
            let (node, shape) = &self.shapes[position];
            self.listing.add_attribute(*node, Entry::text(BESIDE, &text), shape.offset);
            is_used[index] = true;
        }
    }

    /// The shapes that only explain the picture, of those that are so far `kept`.
    fn captions(&self, links: &[Link], kept: &[bool]) -> Captions {
        let conventions = self.context.options.conventions();
        let figure = |((_, shape), &is_kept): (&(Node, Shape), &bool)| Figure {
            look: shape.look,
            is_left_out: !is_kept,
            is_position: shape.is_position,
            is_in_key: shape.grouping == Grouping::Key,
            is_beside_rank: false,
        };
        let figures: Vec<Figure> = self.shapes.iter().zip(kept).map(figure).collect();
        if conventions.is_board || figures.iter().all(|it| it.look == Look::Outlined && !it.is_in_key) {
            return Captions::default();
        }
        let joins = links.iter().filter(|link| !link.stroke.is_decoration).flat_map(|link| {
            let drawn = link.stroke.arrows.heads();
            self.pairs(link).map(move |ends| {
                let (tail, head) = conventions.pointing(drawn, ends);
                Join { edge: link.stroke.offset, tail, head, has_arrowhead: drawn != Ways::NEITHER }
            })
        });
        Captions::find(&figures, joins, |index| self.text(index).to_owned())
    }

    /// The tail and the head of each edge that `link` stands for.
    fn pairs(&self, link: &Link) -> impl Iterator<Item = (usize, usize)> {
        let heads = &self.ends[link.heads.clone()];
        self.ends[link.tails.clone()].iter().flat_map(move |&tail| heads.iter().map(move |&head| (tail, head)))
    }

    /// Takes the tails of start arrows out of the game, and doubts the first arrow from any other text.
    fn take_pointers(&mut self, links: &[Link], captions: &Captions, kept: &mut [bool], is_start_tail: &mut [bool]) {
        let conventions = self.context.options.conventions();
        let mut unclear = captions.unclear.map(|joined| {
            unclear_pointer(Some(joined.edge..joined.edge + 1), self.text(joined.note), self.text(joined.position))
        });
        for link in links.iter().filter(|link| !link.stroke.is_decoration) {
            let [tail] = self.ends[link.tails.clone()] else { continue };
            let [head] = self.ends[link.heads.clone()] else { continue };
            let (tail, head) = conventions.pointing(link.stroke.arrows.heads(), (tail, head));
            let shape = &self.shapes[tail].1;
            if shape.degree != 1 || shape.is_position || shape.is_left_out() || !kept[head] {
                continue;
            }
            let [from, to] = [tail, head].map(|end| (self.shapes[end].1.look, self.text(end)));
            let offset = link.stroke.offset;
            match Pointer::between(from, to, conventions) {
                Pointer::Move => {}
                Pointer::Unclear if captions.has_bare_positions && from.0 == Look::Bare => {}
                Pointer::Unclear => {
                    unclear.get_or_insert_with(|| unclear_pointer(Some(offset..offset + 1), from.1, to.1));
                }
                Pointer::Start => {
                    kept[tail] = false;
                    is_start_tail[tail] = true;
                    self.mark_start(Some(tail), head, offset);
                }
            }
        }
        if let Some(doubt) = unclear {
            self.listing.report(doubt);
        }
    }

    /// Takes an arrow at `offset` that comes from no shape, and marks `node` as the start.
    pub(super) fn point_from_nowhere(&mut self, node: Node, offset: usize) {
        self.mark_start(None, self.indices[&node], offset);
    }

    fn mark_start(&mut self, tail: Option<usize>, head: usize, offset: usize) {
        self.listing.pointed_at.push(self.shapes[head].0);
        let from =
            tail.map(|tail| self.text(tail)).filter(|text| !text.is_empty()).map_or("nowhere".to_owned(), quoted);
        let text = format!("the arrow from {from} marks {} as the start, and is no move", quoted(self.text(head)));
        let note = Fault::at(offset, text, remedy!["to keep a position there, pass ", Setting::Literal]);
        // Each note costs a search for its line.
        if self.listing.remarks.len() < 5 {
            self.listing.report(self.context.input.note(note));
        }
    }

    /// Lists the edges of `link` that join two positions, and returns how many others are decoration.
    fn add_edges(&mut self, link: &Link, kept: &[bool], is_start_tail: &[bool]) -> usize {
        let Stroke { label, attributes, arrows, is_decoration, offset } = &link.stroke;
        let edge = Edge { label, attributes, arrows: *arrows, offset: *offset };
        let mut left_out = 0;
        for &tail in &self.ends[link.tails.clone()] {
            for &head in &self.ends[link.heads.clone()] {
                if kept[tail] && kept[head] && (!is_decoration || self.context.options.literal) {
                    self.listing.add_edge(self.shapes[tail].0, self.shapes[head].0, edge);
                } else if !is_start_tail[tail] && !is_start_tail[head] {
                    left_out += 1;
                }
            }
        }
        left_out
    }

    /// Tells of the shapes and links that are left out. A shape without text, such as a frame, is not worth a word.
    fn report(&mut self, shapes: &[usize], links: usize) {
        let texts: Vec<_> = shapes.iter().map(|&index| self.text(index)).filter(|text| !text.is_empty()).collect();
        let mut parts = Vec::new();
        if !texts.is_empty() {
            parts.push(listed(texts.into_iter().map(quoted), 5));
        }
        if links > 0 {
            parts.push(counted(links, "link"));
        }
        if !parts.is_empty() {
            let note = Note::new(format!("left out as decoration: {}", parts.join(", and ")));
            self.listing.report(note.with_remedy(remedy![Setting::Literal, " keeps everything"]));
        }
    }

    /// Gives `node` an attribute, which may be one of the marks that every format has.
    pub(super) fn set_attribute(&mut self, node: Node, key: &str, value: &str, offset: usize) {
        let flag = boolean(value.as_bytes());
        let is_true = flag == Some(true) && value.trim().parse::<i64>().is_err();
        match key {
            "start" if is_true => self.listing.starts.push(node),
            "sum" if is_true => self.listing.splits.push(node),
            "game" if flag == Some(false) => self.shape(node).is_decoration = true,
            _ => {}
        }
        self.shape(node).is_position |= is_true && matches!(key, "start" | "sum" | "game");
        if !value.is_empty() && self.context.wanted().of_position(key.as_bytes()) {
            self.listing.add_attribute(node, Entry::text(key, value), offset);
        }
    }
}
