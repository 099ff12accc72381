//! Finds room for a value in a node, without changing a size that its author has fixed.

use super::marks::TextPlace;
use crate::read::dot::{Attributes, ListBuffer};
use crate::write::diagram::geometry::Point;
use crate::write::diagram::label::{Label, font_of, label_of};
use crate::write::diagram::options::{Medium, ValuePlace};
use crate::write::diagram::shape::NodeShape;
use crate::write::diagram::stroke::Font;

/// The smallest font that is still legible in print.
const SMALLEST_FONT: f64 = 7.0;
/// The smallest font to which an author's text is shrunk.
const SMALLEST_OWN_FONT: u8 = 8;
/// The size of a value that stands beside its node.
const BESIDE_FONT: f64 = 11.0;

/// Where a value goes, and what that takes.
pub(super) struct Fit {
    pub(super) place: TextPlace,
    pub(super) font_size: f64,
    /// The attributes that the node needs for it.
    pub(super) fitting: ListBuffer,
}

/// The type in which small nodes hold their text and their values. Nodes of one size all get it, so that they look alike.
#[derive(Clone, Copy, Debug)]
pub(super) struct SmallerFont {
    size: f64,
    /// The height of the highest node that needs it. A higher one keeps its own type.
    up_to_height: f64,
}

impl SmallerFont {
    /// The type that does for the nodes of both.
    pub(super) fn and(self, other: Self) -> Self {
        Self { size: self.size.min(other.size), up_to_height: self.up_to_height.max(other.up_to_height) }
    }
}

/// What all the nodes of a drawing do alike, so that a reader finds their values.
#[derive(Clone, Copy)]
pub(super) struct Convention {
    /// Where the value goes in a node that has text and must keep its size.
    pub(super) in_kept_size: TextPlace,
    /// The type that such nodes need for that, if their own is too large.
    pub(super) smaller_font: Option<SmallerFont>,
    /// Whether arrows leave or reach the fields of records.
    pub(super) has_used_ports: bool,
}

/// The room in one node.
pub(super) struct Room<'a> {
    attributes: Attributes<'a>,
    pub(super) shape: NodeShape,
    is_held_in_place: bool,
    /// Whether it must not grow.
    pub(super) keeps_size: bool,
}

fn size_of(lines: &str, font: &Font) -> Point {
    lines.lines().map(|line| font.measure(line)).fold(Point::default(), Point::stacked)
}

impl<'a> Room<'a> {
    pub(super) fn new(attributes: Attributes<'a>, is_held_in_place: bool) -> Self {
        let shape = NodeShape::of(attributes);
        Self { attributes, shape, is_held_in_place, keeps_size: shape.is_fixed || is_held_in_place }
    }

    /// Whether the node shows anything inside its outline.
    pub(super) fn has_text(&self) -> bool {
        let has_label = !label_of(self.attributes).value.trim_ascii().is_empty();
        !self.shape.is_point && (has_label || self.attributes.value("image").is_some())
    }

    /// The size of a value that stands under the node's text.
    fn font_size_below(&self, medium: Medium) -> f64 {
        let own = font_of(self.attributes).size;
        if medium == Medium::Dot { own } else { (own * 0.8).round().max(own.min(11.0)) }
    }

    /// Whether the node holds `answer` under its `label`, and can be made to keep its size.
    pub(super) fn fits(&self, label: &Label, answer: &str, medium: Medium) -> bool {
        if label_of(self.attributes).is_html || self.attributes.value("image").is_some() {
            return false;
        }
        let text = label.size();
        let font = Font { size: self.font_size_below(medium), ..font_of(self.attributes) };
        let added = size_of(answer, &font);
        let both = text.stacked(added);
        let fits_by_margin = self.only_needs_less_margin() && self.shape.is_box_as_high_as(both) && added.x <= text.x;
        let is_wide_enough =
            !self.only_needs_less_margin() || added.x + 16.0 <= self.shape.size_around(Point::default()).x;
        fits_by_margin || (is_wide_enough && self.shape.is_at_least_size(text) && self.shape.holds(both))
    }

    /// The largest type, below its own, in which the node called `name` holds its text and `answer` in DOT.
    pub(super) fn font_that_fits(&self, name: &str, answer: &str) -> Option<SmallerFont> {
        let mut own = ListBuffer::copy_of(self.attributes.own);
        let largest = font_of(self.attributes).size.min(24.0) as u8;
        let size = (SMALLEST_OWN_FONT..largest).rev().map(f64::from).find(|size| {
            own.set("fontsize", &size.to_string());
            let attributes = Attributes { own: own.list(), ..self.attributes };
            let label = Label::of_node(name, attributes, false);
            Room::new(attributes, self.is_held_in_place).fits(&label, answer, Medium::Dot)
        })?;
        Some(SmallerFont { size, up_to_height: self.least_height() })
    }

    fn least_height(&self) -> f64 {
        self.shape.size_around(Point::default()).y
    }

    /// Whether the node is a box in which a further line can take the place of the margins above and below its text.
    /// That keeps its size without our knowing how wide the text is.
    fn only_needs_less_margin(&self) -> bool {
        !self.shape.is_fixed
            && self.attributes.get("margin").is_none()
            && self.shape.is_box_as_high_as(Point::default())
    }

    /// Where `answer` goes, in a drawing with this `convention`.
    pub(super) fn fit(&self, answer: &str, wish: ValuePlace, convention: Convention, medium: Medium) -> Fit {
        let kept = convention.in_kept_size;
        let fit = |place, fitting: &[(&str, &str)]| Fit {
            place,
            font_size: if place == TextPlace::Beside { BESIDE_FONT } else { self.font_size_below(medium) },
            fitting: ListBuffer::of(fitting),
        };
        let is_wished_inside = wish.is_inside();
        // Graphviz lets arrows run through an outer label. So in DOT, a dot that is free to move opens up for its value.
        let is_free_dot = !self.is_held_in_place && self.attributes.value("fixedsize").is_none();
        let opens_dot = is_wished_inside || (medium == Medium::Dot && is_free_dot);
        // A further field could be taken for one of the author's, and cannot have a font of its own.
        // But in DOT, arrows may cross an outer label, so there it is only for records whose ports are used.
        let keeps_fields =
            self.shape.is_record && !is_wished_inside && (medium != Medium::Dot || convention.has_used_ports);
        if answer.is_empty() {
            fit(TextPlace::Nowhere, &[])
        } else if wish == ValuePlace::Beside || (self.shape.is_point && !opens_dot) || keeps_fields {
            fit(TextPlace::Beside, &[])
        } else if self.shape.is_point {
            let look =
                [("shape", "circle"), ("width", "0.26"), ("height", "0.26"), ("margin", "0"), ("fontsize", "11")];
            fit(TextPlace::Alone, &look)
        } else if wish == ValuePlace::Only || !self.has_text() {
            match self.alone(answer, medium) {
                Some(alone) => alone,
                None if is_wished_inside => fit(TextPlace::Alone, &[("fixedsize", "false")]),
                None => fit(TextPlace::Beside, &[]),
            }
        } else if !self.keeps_size || (kept == TextPlace::Beside && is_wished_inside) {
            let freed: &[_] = if self.shape.is_fixed { &[("fixedsize", "false")] } else { &[] };
            fit(if self.shape.is_record { TextPlace::Field } else { TextPlace::Below }, freed)
        } else if kept == TextPlace::Beside {
            fit(kept, &[])
        } else {
            Fit { fitting: self.holding_size(convention.smaller_font), ..fit(kept, &[]) }
        }
    }

    /// The attributes that keep the node from growing by a further line, with any `smaller_font` that this takes.
    fn holding_size(&self, smaller_font: Option<SmallerFont>) -> ListBuffer {
        let mut list = ListBuffer::default();
        if self.only_needs_less_margin() {
            list.set("margin", "0.1111,0");
        } else if !self.shape.is_fixed {
            list.set("fixedsize", "true");
        }
        if let Some(SmallerFont { size, up_to_height }) = smaller_font
            && size < font_of(self.attributes).size
            && self.least_height() <= up_to_height
        {
            list.set("fontsize", &size.to_string());
        }
        list
    }

    /// How `answer` stands alone in the node; `None` if the node is too small for it.
    fn alone(&self, answer: &str, medium: Medium) -> Option<Fit> {
        let own = font_of(self.attributes);
        let mut fitting = ListBuffer::default();
        // A plain label is as large as its font, which an author has no reason to set for a node with no text.
        let mut sizes = std::iter::successors(Some(own.size.max(SMALLEST_FONT)), |size| Some(size - 1.0));
        let holds = |size: &f64| self.shape.holds(size_of(answer, &Font { size: *size, ..own.clone().bold() }));
        let fitted = sizes.find(|size| *size < SMALLEST_FONT || holds(size)).filter(|size| *size >= SMALLEST_FONT);
        // An empty node that is free to grow still keeps its size if it can, since its author chose that.
        let Some(font_size) = fitted.filter(|&size| self.keeps_size || size >= own.size.min(10.0)) else {
            return (!self.keeps_size).then_some(Fit { place: TextPlace::Alone, font_size: own.size, fitting });
        };
        if !self.shape.is_fixed {
            fitting.set("fixedsize", "true");
        }
        if font_size != own.size && medium == Medium::Dot {
            fitting.set("fontsize", &font_size.to_string());
        }
        Some(Fit { place: TextPlace::Alone, font_size, fitting })
    }
}
