//! Where an author has put a position, in a drawing that is not DOT.
//!
//! draw.io and yEd store a place and a size for each node. Figures keep those, so that the author knows the picture again.

/// The shape of a node, as near as every kind of figure can draw it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outline {
    Box,
    RoundedBox,
    Ellipse,
    Diamond,
}

/// The box that a node fills. It is measured in points, and `y` grows downwards.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Frame {
    /// The centre.
    pub(crate) x: f32,
    pub(crate) y: f32,
    pub(crate) width: f32,
    pub(crate) height: f32,
    pub(crate) outline: Outline,
}

impl Frame {
    /// The frame with this top left corner and size; `None` if those are no numbers that a page could hold.
    pub(crate) fn from_corner([left, top, width, height]: [f32; 4], outline: Outline) -> Option<Self> {
        let is_sane = [left, top, width, height].iter().all(|number| number.abs() < 1e7) && width > 0.0 && height > 0.0;
        is_sane.then_some(Self { x: left + width / 2.0, y: top + height / 2.0, width, height, outline })
    }

    /// How far the centre of `other` is from this box.
    pub(crate) fn gap_to_centre_of(self, other: Self) -> f32 {
        let across = ((other.x - self.x).abs() - self.width / 2.0).max(0.0);
        let down = ((other.y - self.y).abs() - self.height / 2.0).max(0.0);
        across.hypot(down)
    }
}
