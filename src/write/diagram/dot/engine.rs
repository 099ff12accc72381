//! What the engine that lays out annotated DOT must be told, so that the marks have room.
//!
//! The file has no coordinates of ours for the author's nodes, so all of this is decided without a layout.

use crate::read::dot::{Attributes, ListBuffer};
use crate::write::diagram::geometry::{Point, Rect, point};
use crate::write::diagram::label::{Label, font_of};
use crate::write::diagram::placement::{coordinates, is_in_points, place_in, units_per_inch};
use crate::write::diagram::scene::is_pinned;
use crate::write::diagram::shape::NodeShape;

/// The room between a drawing and a note under it, in points. A value that stands beside a node fits into it.
const GAP: f64 = 20.0;
/// The room between two records, in inches, at which a value beside one is not taken for the other's.
const BETWEEN_RECORDS: f64 = 0.8;

/// The place that a drawing gives to a node.
#[derive(Clone, Copy)]
pub(super) struct GivenPlace {
    /// It is in the drawing's own unit.
    center: Point,
    /// It is in points.
    size: Point,
    is_pinned: bool,
}

impl GivenPlace {
    /// The place of the node called `name`, if it has one.
    pub(super) fn of(name: &str, attributes: Attributes<'_>) -> Option<Self> {
        let center = place_in(attributes, "pos")?;
        let is_pinned = is_pinned(attributes);
        // A node that is not pinned may grow by a line for its value, and one for the word "start".
        let added = if is_pinned { Point::default() } else { font_of(attributes).measure("0") * 2.0 };
        let text = Label::of_node(name, attributes, false).size().stacked(added);
        Some(Self { center, size: NodeShape::of(attributes).size_around(text), is_pinned })
    }
}

impl From<Rect> for GivenPlace {
    fn from(frame: Rect) -> Self {
        Self { center: frame.center(), size: frame.size(), is_pinned: false }
    }
}

/// The layout engine of one graph.
#[derive(Clone, Copy)]
pub(super) struct Engine<'a> {
    /// `None` if the graph leaves that to whoever draws it.
    name: Option<&'a [u8]>,
    /// The attributes of the graph.
    pub(super) canvas: Attributes<'a>,
    has_clusters: bool,
}

impl<'a> Engine<'a> {
    /// The engine that is `chosen`, or else that of the graph with the attributes `canvas`.
    pub(super) fn of(canvas: Attributes<'a>, chosen: Option<&'a str>) -> Self {
        Self { name: chosen.map(str::as_bytes).or(canvas.value("layout")), canvas, has_clusters: false }
    }

    /// The same for a graph that may have clusters.
    pub(super) fn with_clusters(self, has_clusters: bool) -> Self {
        Self { has_clusters, ..self }
    }

    /// Whether it is dot, which keeps nodes in ranks and ignores their places.
    pub(super) fn has_ranks(self) -> bool {
        matches!(self.name, None | Some(b"dot"))
    }

    /// Whether a note that comes after all the ranks stands beside the drawing, and not under it.
    pub(super) fn is_sideways(self) -> bool {
        self.has_ranks() && matches!(self.canvas.value("rankdir"), Some(b"LR" | b"RL"))
    }

    /// The attributes that keep a further node of this `size` clear of all others, which have these `places`.
    ///
    /// It is `None` if none can. Where only some nodes are pinned, for example, the others could go anywhere.
    pub(super) fn place_note(
        self,
        size: Point,
        places: impl Iterator<Item = Option<GivenPlace>>,
    ) -> Option<ListBuffer> {
        let mut given = Vec::new();
        let mut are_all_placed = true;
        for place in places {
            are_all_placed &= place.is_some();
            given.extend(place);
        }
        are_all_placed &= !given.is_empty();
        let has_pins = given.iter().any(|place| place.is_pinned);
        let are_all_pinned = are_all_placed && given.iter().all(|place| place.is_pinned);
        let is_transformed = ["scale", "normalize"].iter().any(|key| self.canvas.value(key).is_some());
        let at = |place: Point, pin: &str| Some(ListBuffer::of(&[("pos", &(coordinates(place) + pin))]));
        match self.name {
            Some(b"dot" | b"circo" | b"twopi" | b"sfdp") => Some(ListBuffer::default()),
            Some(b"nop" | b"nop1" | b"nop2") if are_all_placed && !is_transformed => {
                at(self.under_layout(&given, size), "")
            }
            // A graph that names no engine may be meant for neato, or for `neato -n`, so there too the note needs a place.
            None | Some(b"neato" | b"fdp") if are_all_pinned && !is_transformed => {
                at(self.under_pins(&given, size), "!")
            }
            None if are_all_placed && !has_pins => at(self.under_layout(&given, size), ""),
            // In Graphviz 2.43, a further node makes those within clusters overlap in about one run of six.
            Some(b"fdp") if self.has_clusters => None,
            None | Some(b"neato" | b"fdp") if !has_pins => Some(ListBuffer::default()),
            _ => None,
        }
    }

    /// The centre of a note of this `size` under nodes that have been laid out, and so have their places in points.
    fn under_layout(self, places: &[GivenPlace], size: Point) -> Point {
        let mut frame = frame_in_points(places, 1.0);
        // The graph says where its lower left corner is, below any curves and any title.
        if let Some(corner) = place_in(self.canvas, "bb") {
            frame.high.y = frame.high.y.max(corner.y);
        }
        under(frame, size)
    }

    /// The same under pinned nodes, in their own unit.
    fn under_pins(self, places: &[GivenPlace], size: Point) -> Point {
        let points_per_unit = match units_per_inch(self.canvas) {
            Some(units) => 72.0 / units,
            None if self.name.is_none() && places.iter().any(|place| is_in_points(place.center)) => 1.0,
            None => 72.0,
        };
        under(frame_in_points(places, points_per_unit), size) * points_per_unit.recip()
    }

    /// The attributes of the graph that keep its records so far apart that values can stand beside them.
    pub(super) fn room_between_records(self) -> ListBuffer {
        let keys: &[_] = if self.is_sideways() { &["nodesep", "ranksep"] } else { &["nodesep"] };
        let mut list = ListBuffer::default();
        for key in keys {
            // A value that is no plain number, such as `1.2 equally`, stays.
            let is_less =
                self.canvas.value(key).is_none() || self.canvas.number(key).is_some_and(|it| it < BETWEEN_RECORDS);
            if is_less && self.has_ranks() {
                list.set(key, &BETWEEN_RECORDS.to_string());
            }
        }
        list
    }

    /// The attributes of a graph with no pins that keep its nodes apart once they have grown.
    pub(super) fn room_to_grow(self) -> ListBuffer {
        let wanted: &[_] = match self.name {
            // Of the ways to remove overlaps, this one moves the nodes least.
            Some(b"neato" | b"sfdp") => &[("overlap", "vpsc"), ("sep", "+10")],
            // This one keeps the rings round.
            Some(b"twopi") => &[("overlap", "scale"), ("sep", "+10")],
            // It removes overlaps by itself.
            Some(b"fdp") => &[("sep", "+10")],
            _ => &[],
        };
        let mut list = ListBuffer::default();
        for (key, value) in wanted.iter().filter(|(key, _)| self.canvas.value(key).is_none()) {
            list.set(key, value);
        }
        list
    }
}

/// The room that the nodes at these `places` take.
fn frame_in_points(places: &[GivenPlace], points_per_unit: f64) -> Rect {
    Rect::holding(places.iter().map(|place| Rect::around(place.center * points_per_unit, place.size)))
}

/// The centre of a note of this `size` under `frame`.
fn under(frame: Rect, size: Point) -> Point {
    point(frame.center().x, frame.high.y + GAP + size.y / 2.0)
}
