//! One panel with its places, and with what has been put beside its nodes.

use crate::read::dot::{Attribute, ListBuffer, quote};
use crate::write::diagram::geometry::{Point, Rect, point};
use crate::write::diagram::label::Label;
use crate::write::diagram::placement::{EDGE_LABELS, PlacedBox, Placement};
use crate::write::diagram::scene::{Group, Panel, TextPlace};

/// A panel that has been laid out.
pub(super) struct Sheet {
    pub(super) panel: Panel,
    pub(super) placement: Placement,
    /// For each node, the centre of its value if that stands beside it.
    pub(super) values: Vec<Option<Point>>,
}

/// Puts the name of a graph or a cluster in for `\G` in its label, since it is drawn under another name.
fn spell_out_name(list: &mut ListBuffer, name: &str) {
    if let Some(label) = list.get("label") {
        let text = quote::spelled_out(label.value, "\\G", name);
        list.push("label", Attribute { value: text.as_bytes(), is_html: label.is_html });
    }
}

impl Sheet {
    pub(super) fn new(mut panel: Panel, placement: Placement) -> Self {
        for group in &mut panel.groups {
            spell_out_name(&mut group.attributes, &group.name);
        }
        Self { values: vec![None; panel.nodes.len()], panel, placement }
    }

    /// Gives the sheet its own background, if it has one, for when it stands beside others.
    pub(super) fn add_paper(&mut self) {
        if let Some(paper) = self.panel.canvas.attributes().text("bgcolor").map(String::from) {
            let look = ListBuffer::of(&[("style", "filled"), ("fillcolor", &paper), ("peripheries", "0")]);
            self.add_cluster(0, look, self.bounds().grown(6.0).into());
        }
    }

    /// Adds a box to draw. Nothing that draws a sheet asks which group stands in which.
    fn add_cluster(&mut self, index: usize, attributes: ListBuffer, placed: PlacedBox) {
        self.panel.groups.insert(index, Group { attributes, is_cluster: true, ..Group::default() });
        self.placement.groups.insert(index, Some(placed));
    }

    /// Turns the graph's own label into a cluster with no outline, so that it moves with the sheet and clears its values.
    pub(super) fn add_title(&mut self) {
        let mut look = self.panel.canvas.clone();
        look.retain(|key, _| key == b"label" || key == b"texlbl" || key.starts_with(b"font"));
        spell_out_name(&mut look, &self.panel.name);
        look.set("peripheries", "0");
        let label = Label::with_key(look.attributes(), "label", "", "title");
        let given = self.placement.title.take();
        if label.is_empty() && given.is_none() {
            return;
        }
        let bounds = self.bounds();
        let size = given.map_or(label.size(), Rect::size);
        let is_above = self.panel.canvas.value("labelloc").is_some_and(|place| place.starts_with(b"t"));
        let clear = if is_above { bounds.low.y - 4.0 - size.y / 2.0 } else { bounds.high.y + 4.0 + size.y / 2.0 };
        let wanted = given.map_or(point(bounds.center().x, clear), Rect::center);
        let center = point(wanted.x, if is_above { wanted.y.min(clear) } else { wanted.y.max(clear) });
        let placed = PlacedBox { frame: Rect::around(center, size), label: Some(center) };
        self.add_cluster(self.panel.groups.len(), look, placed);
    }

    /// The value of a node, if it stands beside it.
    pub(super) fn value_beside(&self, node: usize) -> Option<Label> {
        let mut label = Label::default();
        self.panel.nodes[node].look().filter(|look| look.place == TextPlace::Beside)?.add_to(&mut label);
        Some(label)
    }

    /// The room of each label that stands outside a node.
    pub(super) fn outer_labels(&self) -> Vec<Rect> {
        let panel = &self.panel;
        let placement = &self.placement;
        let mut frames = Vec::new();
        let mut add = |attributes: &ListBuffer, key, name: &str, center: Option<Point>| {
            if let Some(center) = center {
                frames.push(Rect::around(center, Label::with_key(attributes.attributes(), key, name, "").size()));
            }
        };
        for (node, placed) in panel.nodes.iter().zip(&placement.nodes) {
            add(&node.attributes, "xlabel", &node.name, placed.label);
        }
        for (edge, route) in panel.edges.iter().zip(&placement.routes) {
            for ((key, _), center) in EDGE_LABELS.iter().zip(route.labels) {
                add(&edge.attributes, key, "", center);
            }
        }
        for (group, placed) in panel.groups.iter().zip(&placement.groups) {
            add(&group.attributes, "label", "", placed.and_then(|placed| placed.label));
        }
        frames
    }

    pub(super) fn bounds(&self) -> Rect {
        let Placement { nodes, routes, groups, strokes, .. } = &self.placement;
        let value =
            |(node, center): (usize, &Option<Point>)| Some(Rect::around((*center)?, self.value_beside(node)?.size()));
        let frames = nodes.iter().chain(groups.iter().flatten()).map(|placed| placed.frame);
        let curves = routes.iter().flat_map(|route| &route.curves).map(|curve| curve.bounds());
        let values = self.values.iter().enumerate().filter_map(value);
        let strokes = strokes.iter().map(|stroke| stroke.bounds());
        Rect::holding(frames.chain(curves).chain(values).chain(strokes).chain(self.outer_labels()))
    }

    pub(super) fn shift(&mut self, step: Point) {
        self.placement.shift(step);
        for center in self.values.iter_mut().flatten() {
            *center = *center + step;
        }
    }
}
