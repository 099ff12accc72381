//! What the engine that lays out annotated DOT must be told, so that the marks have room.
//!
//! The file has no coordinates of ours for the author's nodes, so all of this is decided without a layout.

use crate::read::dot::{Attributes, ListBuffer};
use crate::write::diagram::geometry::{Point, Rect, point};
use crate::write::diagram::label::Label;
use crate::write::diagram::placement::{coordinates, is_in_points, place_in};
use crate::write::diagram::scene::{MOST_SURVEYED, is_pinned};
use crate::write::diagram::shape::NodeShape;

/// The room between a drawing and a note under it, in points. A value that stands beside a node fits into it.
const GAP: f64 = 20.0;
/// The room between two records, in inches, at which a value beside one is not taken for the other's.
const BETWEEN_RECORDS: f64 = 0.8;

/// The layout engine of one graph.
#[derive(Clone, Copy)]
pub(super) struct Engine<'a> {
    /// `None` if the graph leaves that to whoever draws it.
    name: Option<&'a [u8]>,
    /// The attributes of the graph.
    pub(super) canvas: Attributes<'a>,
}

impl<'a> Engine<'a> {
    /// The engine that is `chosen`, or else that of the graph with the attributes `canvas`.
    pub(super) fn of(canvas: Attributes<'a>, chosen: Option<&'a str>) -> Self {
        Self { name: chosen.map(str::as_bytes).or(canvas.value("layout")), canvas }
    }

    /// Whether it is dot, which keeps nodes in ranks and ignores their places.
    pub(super) fn has_ranks(self) -> bool {
        matches!(self.name, None | Some(b"dot"))
    }

    /// Whether a note that comes after all the ranks stands beside the drawing, and not under it.
    pub(super) fn is_sideways(self) -> bool {
        self.has_ranks() && matches!(self.canvas.value("rankdir"), Some(b"LR" | b"RL"))
    }

    /// The attributes that keep a further node of this `size` clear of the `nodes`, each with its name.
    ///
    /// It is `None` if none can: where only some nodes are pinned, the others could go anywhere.
    pub(super) fn place_note<'b>(
        self,
        size: Point,
        nodes: impl Iterator<Item = (impl AsRef<str>, Attributes<'b>)>,
    ) -> Option<ListBuffer> {
        let mut placed = Vec::new();
        let mut are_all_placed = true;
        let mut has_pins = false;
        for (name, attributes) in nodes.take(MOST_SURVEYED) {
            has_pins |= is_pinned(attributes);
            let Some(center) = place_in(attributes, "pos") else {
                are_all_placed = false;
                continue;
            };
            let text = Label::of_node(name.as_ref(), attributes, false).size();
            placed.push((center, NodeShape::of(attributes).size_around(text)));
        }
        // A graph that names no engine may be meant for neato, so there too the note needs a place.
        if are_all_placed && !placed.is_empty() {
            let pin = if has_pins { "!" } else { "" };
            return Some(ListBuffer::of(&[("pos", &(coordinates(self.under(&placed, size)) + pin))]));
        }
        let is_clear = match self.name {
            None | Some(b"dot" | b"circo" | b"twopi" | b"sfdp") => true,
            Some(b"neato" | b"fdp") => !has_pins,
            Some(_) => false,
        };
        is_clear.then(ListBuffer::default)
    }

    /// The centre of a note of this `size` under the `nodes`, each a centre and a size.
    ///
    /// Sizes are in points, and centres are in the drawing's own unit.
    fn under(self, nodes: &[(Point, Point)], size: Point) -> Point {
        let per_inch = self.canvas.number("inputscale").filter(|&scale| scale > 0.001);
        let corner = place_in(self.canvas, "bb");
        let is_laid_out = corner.is_some() || nodes.iter().any(|&(center, _)| is_in_points(center));
        let unit = match self.name {
            Some(name) if name.starts_with(b"nop") => 1.0,
            None if per_inch.is_none() && is_laid_out => 1.0,
            _ => 72.0 / per_inch.unwrap_or(1.0),
        };
        let frame = Rect::holding(nodes.iter().map(|&(center, size)| Rect::around(center * unit, size)));
        // A graph that has been laid out says where it ends, with its curves and its title.
        let bottom = corner.filter(|_| unit == 1.0).map_or(frame.high.y, |corner| corner.y.max(frame.high.y));
        point(frame.center().x, bottom + GAP + size.y / 2.0) * unit.recip()
    }

    /// The attributes of the graph that keep its nodes apart once they have their values.
    pub(super) fn spacing(self, has_pins: bool, has_values_beside_records: bool) -> ListBuffer {
        let mut list = ListBuffer::default();
        if self.has_ranks() && has_values_beside_records {
            let keys: &[_] = if self.is_sideways() { &["nodesep", "ranksep"] } else { &["nodesep"] };
            for key in keys {
                // A value that is no plain number, such as `1.2 equally`, stays.
                if self.canvas.value(key).is_none() || self.canvas.number(key).is_some_and(|it| it < BETWEEN_RECORDS) {
                    list.set(key, &BETWEEN_RECORDS.to_string());
                }
            }
        }
        // These engines place the centres of the nodes, whatever their sizes.
        if matches!(self.name, Some(b"neato" | b"twopi" | b"fdp" | b"sfdp")) && !has_pins {
            let overlap = if self.name == Some(b"twopi") { "scale" } else { "false" };
            for (key, value) in [("overlap", overlap), ("sep", "+10")] {
                list.set_if_some(key, self.canvas.value(key).is_none().then_some(value));
            }
        }
        list
    }
}
