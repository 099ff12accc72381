//! The outline of a node, and how much text it holds, as its DOT attributes give them.
//!
//! The sums follow Graphviz's, so that we can tell beforehand whether more text would make a node grow.

use std::f64::consts::SQRT_2;

use super::geometry::{Point, Rect, point};
use crate::read::dot::Attributes;
use crate::read::game::has_no_outline;

/// An outline that is stretched to fill a box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Shape {
    Box,
    RoundedBox,
    Ellipse,
    /// A polygon, by its name in Graphviz and its corners in the square from -1 to 1.
    Polygon(&'static str, &'static [(f64, f64)]),
}

const POLYGONS: &[(&str, &[(f64, f64)])] = &[
    ("diamond", &[(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)]),
    ("triangle", &[(0.0, -1.0), (1.0, 0.5), (-1.0, 0.5)]),
    ("invtriangle", &[(0.0, 1.0), (1.0, -0.5), (-1.0, -0.5)]),
    ("trapezium", &[(-0.6, -1.0), (0.6, -1.0), (1.0, 1.0), (-1.0, 1.0)]),
    ("invtrapezium", &[(-1.0, -1.0), (1.0, -1.0), (0.6, 1.0), (-0.6, 1.0)]),
    ("parallelogram", &[(-0.6, -1.0), (1.0, -1.0), (0.6, 1.0), (-1.0, 1.0)]),
    ("house", &[(0.0, -1.0), (1.0, -0.3), (1.0, 0.8), (-1.0, 0.8), (-1.0, -0.3)]),
    ("invhouse", &[(0.0, 1.0), (1.0, 0.3), (1.0, -0.8), (-1.0, -0.8), (-1.0, 0.3)]),
    ("pentagon", &[(0.0, -1.0), (1.0, -0.3), (0.62, 0.8), (-0.62, 0.8), (-1.0, -0.3)]),
    ("hexagon", &[(-1.0, 0.0), (-0.5, -1.0), (0.5, -1.0), (1.0, 0.0), (0.5, 1.0), (-0.5, 1.0)]),
    (
        "octagon",
        &[
            (-1.0, -0.41),
            (-0.41, -1.0),
            (0.41, -1.0),
            (1.0, -0.41),
            (1.0, 0.41),
            (0.41, 1.0),
            (-0.41, 1.0),
            (-1.0, 0.41),
        ],
    ),
];

impl Shape {
    /// The polygon that Graphviz has under this name, if it is a common one.
    fn polygon(name: &str) -> Option<Self> {
        POLYGONS.iter().find(|(known, _)| *known == name).map(|&(name, corners)| Self::Polygon(name, corners))
    }

    pub(crate) fn hexagon() -> Self {
        Self::polygon("hexagon").unwrap_or(Self::Box)
    }

    /// The corners of a polygon in `frame`; none for any other shape.
    pub(crate) fn corners(self, frame: Rect) -> impl Iterator<Item = Point> {
        let corners = if let Self::Polygon(_, corners) = self { corners } else { &[] };
        let half = frame.size() * 0.5;
        corners.iter().map(move |&(x, y)| frame.center() + point(x * half.x, y * half.y))
    }

    /// The radius of the corners of a box in `frame`.
    pub(crate) fn corner_radius(self, frame: Rect) -> f64 {
        if self == Self::RoundedBox { (frame.size().x.min(frame.size().y) / 3.0).min(8.0) } else { 0.0 }
    }

    /// How far from the centre of `frame` the outline is in the direction `step`. A polygon counts as round.
    pub(crate) fn reach(self, frame: Rect, step: Point) -> f64 {
        let half = frame.size().max(point(0.1, 0.1)) * 0.5;
        let step = step.with_length(1.0);
        let across = (step.x / half.x).abs();
        let down = (step.y / half.y).abs();
        let share = match self {
            Self::Box | Self::RoundedBox => across.max(down),
            Self::Polygon("diamond", _) => across + down,
            Self::Ellipse | Self::Polygon(..) => across.hypot(down),
        };
        1.0 / share.max(1e-9)
    }

    /// The length of the gap between the outline in `frame` and the box `other`. It is negative if they overlap.
    pub(crate) fn gap_to(self, frame: Rect, other: Rect) -> f64 {
        if matches!(self, Self::Box | Self::RoundedBox) {
            let apart = (other.low - frame.high).max(frame.low - other.high);
            return if apart.x < 0.0 && apart.y < 0.0 { apart.x.max(apart.y) } else { frame.gap_to(other) };
        }
        let step = other.nearest_to(frame.center()) - frame.center();
        step.length() - self.reach(frame, if step.length() == 0.0 { point(1.0, 0.0) } else { step })
    }
}

/// What decides the outline and the size of a node.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NodeShape {
    pub(crate) outline: Shape,
    /// Whether it is a dot, which shows no label.
    pub(crate) is_point: bool,
    pub(crate) is_record: bool,
    /// Whether its size does not depend on its label.
    pub(crate) is_fixed: bool,
    /// The number of its outlines.
    pub(crate) rings: u8,
    /// Whether the shape is one of those that [`Shape`] describes exactly, or at least a box.
    is_known: bool,
    /// Whether it is as wide as it is high.
    is_regular: bool,
    /// Its size when its label is small.
    least: Point,
    /// The room around its label, on both sides together.
    padding: Point,
}

impl NodeShape {
    /// The distance between two outlines of one node.
    pub(crate) const RING: f64 = 4.0;

    pub(crate) fn of(attributes: Attributes<'_>) -> Self {
        let name = attributes.text("shape").unwrap_or("ellipse".into()).to_lowercase();
        let base = name.trim_start_matches("double").trim_start_matches("triple").trim_start_matches('m');
        let is_point = base == "point";
        let is_record = base == "record";
        let is_box = matches!(base, "box" | "rect" | "rectangle" | "square") || has_no_outline(base.as_bytes());
        let outline = match Shape::polygon(base) {
            Some(polygon) => polygon,
            None if matches!(base, "ellipse" | "oval" | "circle" | "point" | "egg" | "star") => Shape::Ellipse,
            None if attributes.has_style("rounded") || name == "mrecord" => Shape::RoundedBox,
            None => Shape::Box,
        };
        let is_regular = matches!(base, "circle" | "square" | "point") || attributes.flag("regular") == Some(true);
        let [width, height] =
            ["width", "height"].map(|key| attributes.number(key).map(|it| 72.0 * it.clamp(0.01, 100.0)));
        let side =
            |usual: f64, pick: fn(f64, f64) -> f64| width.into_iter().chain(height).reduce(pick).unwrap_or(usual);
        let least = match base {
            "point" => point(1.0, 1.0) * side(3.6, f64::min),
            "plain" => Point::default(),
            _ if is_regular => point(1.0, 1.0) * side(36.0, f64::max),
            _ => point(width.unwrap_or(54.0), height.unwrap_or(36.0)),
        };
        let margins = attributes.text("margin").unwrap_or_default();
        let mut margins = margins.split(',').filter_map(|margin| margin.trim().parse::<f64>().ok());
        let padding = match (margins.next(), margins.next()) {
            _ if base == "plain" => Point::default(),
            (Some(across), down) => {
                (point(across, down.unwrap_or(across)) * 144.0).max(Point::default()).min(point(1e3, 1e3))
            }
            (None, _) => point(16.0, 8.0),
        };
        let usual_rings = if name.starts_with("double") { 2.0 } else { 1.0 };
        let usual_rings = if has_no_outline(base.as_bytes()) { 0.0 } else { usual_rings };
        let has_fixed_size =
            attributes.flag("fixedsize") == Some(true) || attributes.value("fixedsize") == Some(b"shape");
        Self {
            outline,
            is_point,
            is_record,
            is_fixed: is_point || has_fixed_size,
            rings: attributes.number("peripheries").unwrap_or(usual_rings).clamp(0.0, 9.0) as u8,
            is_known: is_box || matches!(base, "ellipse" | "oval" | "circle"),
            is_regular,
            least,
            padding,
        }
    }

    /// The size of the innermost outline around a label of the size `text`.
    fn inner_size(&self, text: Point) -> Point {
        if self.is_fixed || text == Point::default() {
            return self.least.max(point(1.0, 1.0));
        }
        let padded = text + self.padding;
        let needed = match self.outline {
            Shape::Box | Shape::RoundedBox => padded,
            Shape::Ellipse if self.least.y > padded.y * SQRT_2 => {
                point(padded.x / (1.0 - (padded.y / self.least.y).powi(2)).sqrt(), padded.y)
            }
            Shape::Ellipse => padded * SQRT_2,
            Shape::Polygon(_, corners) => padded * if corners.len() > 4 { SQRT_2 } else { 1.9 },
        };
        let size = needed.max(self.least);
        if self.is_regular { point(1.0, 1.0) * size.x.max(size.y) } else { size }
    }

    /// The size of the node around a label of the size `text`.
    pub(crate) fn size_around(&self, text: Point) -> Point {
        self.inner_size(text) + point(2.0, 2.0) * (Self::RING * f64::from(self.rings.saturating_sub(1)))
    }

    /// Whether a label of the size `text` leaves the node at its least size, even in a font that is wider than we expect.
    pub(crate) fn is_at_least_size(&self, text: Point) -> bool {
        self.is_fixed
            || (text == Point::default() && !self.is_record)
            || (self.is_known && self.inner_size(point(text.x * 1.3, text.y)) == self.least)
    }

    /// Whether text of this size can be read inside the node at its least size.
    pub(crate) fn holds(&self, text: Point) -> bool {
        // The lines of a text are higher than its letters.
        let across = text.x / self.least.x;
        let down = (text.y - 4.0) / self.least.y;
        let is_inside = match self.outline {
            Shape::Box | Shape::RoundedBox => across.max(down) <= 0.9,
            Shape::Ellipse => across.hypot(down) <= 0.92,
            Shape::Polygon(_, corners) if corners.len() > 4 => across.hypot(down) <= 0.85,
            Shape::Polygon(_, corners) => across + down <= if corners.len() == 4 { 1.0 } else { 0.7 },
        };
        is_inside && text.y <= self.least.y && !self.is_point && !self.is_record
    }

    /// Whether the node is a box that is high enough for `text`, so that only its width depends on its label.
    pub(crate) fn is_box_as_high_as(&self, text: Point) -> bool {
        self.is_known && self.outline != Shape::Ellipse && !self.is_regular && text.y + 2.0 <= self.least.y
    }
}

/// Whether the style of a node or a cluster has it filled in any way.
pub(crate) fn is_filled(attributes: Attributes<'_>) -> bool {
    ["filled", "radial", "wedged", "striped"].iter().any(|style| attributes.has_style(style))
}

/// The width of the line of a node, an edge or a cluster.
pub(crate) fn pen_width(attributes: Attributes<'_>) -> f64 {
    attributes.number("penwidth").unwrap_or(if attributes.has_style("bold") { 2.0 } else { 1.0 })
}
