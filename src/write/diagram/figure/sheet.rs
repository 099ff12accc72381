//! One panel with its places, and with what has been put beside its nodes.

use crate::base::text::utf8_or_latin1;
use crate::read::dot::label::Surroundings;
use crate::read::dot::{Attribute, Attributes, ListBuffer};
use crate::write::diagram::geometry::{Point, Rect, point};
use crate::write::diagram::label::{Label, font_of};
use crate::write::diagram::placement::{EDGE_LABELS, Placement, Spot};
use crate::write::diagram::scene::{Group, Panel, TextPlace, add_answer};

/// A panel that has been laid out.
pub(super) struct Sheet {
    pub(super) panel: Panel,
    pub(super) placement: Placement,
    /// For each node, the centre of its value if that stands beside it.
    pub(super) values: Vec<Option<Point>>,
}

/// The label with this key, of a node called `name` or of something else.
pub(super) fn label_in(attributes: Attributes<'_>, key: &str, name: &str, role: &'static str) -> Label {
    let around = Surroundings { node_name: name, ..Surroundings::default() };
    attributes.get(key).map(|label| Label::new(label, around, &font_of(attributes), role)).unwrap_or_default()
}

/// Puts the name of a graph or a cluster in for `\G` in its label, since it is drawn under another name.
fn spell_out_name(list: &mut ListBuffer, name: &str) {
    if let Some(label) = list.list().get("label") {
        let parts: Vec<_> = utf8_or_latin1(label.value).split("\\\\").map(|part| part.replace("\\G", name)).collect();
        let is_html = label.is_html;
        list.push(b"label", Attribute { value: parts.join("\\\\").as_bytes(), is_html });
    }
}

impl Sheet {
    pub(super) fn new(mut panel: Panel, placement: Placement) -> Self {
        panel.groups.iter_mut().for_each(|group| spell_out_name(&mut group.attributes, &group.name));
        Self { values: vec![None; panel.nodes.len()], panel, placement }
    }

    /// Gives the sheet its own background, if it has one, for when it stands beside others.
    pub(super) fn add_paper(&mut self) {
        if let Some(paper) = self.panel.canvas.attributes().text("bgcolor").map(String::from) {
            let look = [("style", "filled"), ("fillcolor", &*paper), ("peripheries", "0")];
            self.add_cluster(0, look.into_iter().collect(), self.bounds().grown(6.0).into());
        }
    }

    /// Adds a box to draw. Nothing that draws a sheet asks which group stands in which.
    fn add_cluster(&mut self, index: usize, attributes: ListBuffer, spot: Spot) {
        self.panel.groups.insert(index, Group { attributes, is_cluster: true, ..Group::default() });
        self.placement.groups.insert(index, Some(spot));
    }

    /// Turns the graph's own label into a cluster with no outline, so that it moves with the sheet and clears its values.
    pub(super) fn add_title(&mut self) {
        let mut look = self.panel.canvas.clone();
        look.retain(|key, _| key == b"label" || key.starts_with(b"font"));
        spell_out_name(&mut look, &self.panel.name);
        look.set("peripheries", "0");
        let label = label_in(look.attributes(), "label", "", "title");
        let given = self.placement.title.take();
        if label.is_empty() && given.is_none() {
            return;
        }
        let bounds = self.bounds();
        let size = given.map_or(label.size(), Rect::size);
        let is_above = self.panel.canvas.attributes().value("labelloc").is_some_and(|place| place.starts_with(b"t"));
        let clear = if is_above { bounds.low.y - 4.0 - size.y / 2.0 } else { bounds.high.y + 4.0 + size.y / 2.0 };
        let wanted = given.map_or(point(bounds.center().x, clear), Rect::center);
        let center = point(wanted.x, if is_above { wanted.y.min(clear) } else { wanted.y.max(clear) });
        self.add_cluster(
            self.panel.groups.len(),
            look,
            Spot { frame: Rect::around(center, size), label: Some(center) },
        );
    }

    /// The value of a node, if it stands beside it.
    pub(super) fn value_beside(&self, node: usize) -> Option<Label> {
        let mut label = Label::default();
        add_answer(self.panel.nodes[node].look().filter(|look| look.place == TextPlace::Beside)?, &mut label);
        Some(label)
    }

    /// The room of each label that stands outside a node.
    pub(super) fn outer_labels(&self) -> Vec<Rect> {
        let panel = &self.panel;
        let placement = &self.placement;
        let mut frames = Vec::new();
        let mut add = |attributes: &ListBuffer, key, name: &str, center: Option<Point>| {
            frames.extend(
                center.map(|center| Rect::around(center, label_in(attributes.attributes(), key, name, "").size())),
            );
        };
        for (node, spot) in panel.nodes.iter().zip(&placement.nodes) {
            add(&node.attributes, "xlabel", &node.name, spot.label);
        }
        for (edge, route) in panel.edges.iter().zip(&placement.routes) {
            EDGE_LABELS.iter().zip(route.labels).for_each(|((key, _), center)| add(&edge.attributes, key, "", center));
        }
        for (group, spot) in panel.groups.iter().zip(&placement.groups) {
            add(&group.attributes, "label", "", spot.and_then(|spot| spot.label));
        }
        frames
    }

    pub(super) fn bounds(&self) -> Rect {
        let Placement { nodes, routes, groups, strokes, .. } = &self.placement;
        let value =
            |(node, center): (usize, &Option<Point>)| Some(Rect::around((*center)?, self.value_beside(node)?.size()));
        let frames = nodes.iter().chain(groups.iter().flatten()).map(|spot| spot.frame);
        let curves = routes.iter().flat_map(|route| &route.curves).map(|curve| curve.bounds());
        let values = self.values.iter().enumerate().filter_map(value);
        Rect::holding(
            frames.chain(curves).chain(values).chain(strokes.iter().map(|it| it.bounds())).chain(self.outer_labels()),
        )
    }

    pub(super) fn shift(&mut self, step: Point) {
        self.placement.shift(step);
        self.values.iter_mut().flatten().for_each(|center| *center = *center + step);
    }
}
