//! What holds for a drawing as a whole, and so must be known before its first node or edge is marked.
//!
//! All values go to the same place, so that a reader finds them. And a mark must not look like anything of the author's.

use super::marks::TextPlace;
use super::old_marks;
use super::room::{Convention, Room, SmallerFont};
use super::turns::ShownTurns;
use crate::read::dot::{Attributes, COMPASS_POINTS};
use crate::read::game::is_invisible;
use crate::write::diagram::label::{Label, label_of};
use crate::write::diagram::options::{DiagramOptions, Medium, Style};
use crate::write::diagram::palette::{self, HEAVY_LINE, HEAVY_OUTLINE, QUIET};
use crate::write::diagram::shape::pen_width;

/// The most positions that are looked at. No one reads a picture of more.
pub(crate) const MOST_SURVEYED: usize = 5_000;

/// How a drawing looks as a whole.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Survey {
    medium: Medium,
    /// Whether the layout engine keeps the places that the author gives.
    keeps_places: bool,
    /// Whether it keeps even those that are not pinned.
    keeps_all_places: bool,
    /// Whether some node is pinned, so that arrows may run across nodes.
    pub(crate) has_pins: bool,
    /// Whether some position that gets a value is shown as a number.
    pub(super) has_numbers: bool,
    /// Whether its numbers are scores.
    pub(super) is_scored: bool,
    pub(super) turns: ShownTurns,
    /// Whether each node that must keep its size has room for its value under its text.
    has_room: bool,
    /// The type that they need for that, if their own is too large.
    smaller_font: Option<SmallerFont>,
    /// Whether a field of some record has a port.
    has_record_with_port: bool,
    /// Whether some move names the part of a node that it leaves or reaches.
    has_ports: bool,
    /// Whether some node has several outlines, so that a second one cannot be the mark of the start.
    pub(super) has_double_outlines: bool,
    /// Whether the colour of a move already means something.
    pub(crate) colors_moves: bool,
    heaviest_line: f64,
    heaviest_outline: f64,
    pub(crate) has_dark_paper: bool,
    pub(crate) has_start_arrow: bool,
}

/// Whether a node says that it must not be moved.
pub(crate) fn is_pinned(attributes: Attributes<'_>) -> bool {
    attributes.value("pos").is_some_and(|place| place.ends_with(b"!") || attributes.flag("pin") == Some(true))
}

/// A pen width that is plainly heavier than `heaviest`: `usual`, unless that is heavy already.
fn heavier(heaviest: f64, usual: f64) -> f64 {
    if heaviest < 1.5 { usual } else { ((usual + heaviest.min(100.0).ceil()) * 10.0).round() / 10.0 }
}

impl Survey {
    /// The survey of a graph with the attributes `canvas`, before any of its nodes and edges is seen.
    pub(crate) fn new(canvas: Attributes<'_>, medium: Medium) -> Self {
        let engine = canvas.value("layout");
        Self {
            medium,
            keeps_places: engine.is_none_or(|engine| !matches!(engine, b"dot" | b"circo" | b"twopi")),
            keeps_all_places: engine.is_some_and(|engine| engine.starts_with(b"nop")),
            has_pins: false,
            has_numbers: false,
            is_scored: false,
            turns: ShownTurns::default(),
            has_room: true,
            smaller_font: None,
            has_record_with_port: false,
            has_ports: false,
            has_double_outlines: false,
            colors_moves: false,
            heaviest_line: 1.0,
            heaviest_outline: 1.0,
            has_dark_paper: canvas.value("bgcolor").is_some_and(palette::is_dark),
            has_start_arrow: false,
        }
    }

    /// Whether a node has a place that must not change, so that it must not grow either.
    pub(crate) fn holds_in_place(&self, attributes: Attributes<'_>) -> bool {
        self.keeps_places && (is_pinned(attributes) || (self.keeps_all_places && attributes.value("pos").is_some()))
    }

    /// Takes in the node of a position, which has no old marks, and is to show the lines `answer`.
    pub(crate) fn see_node(&mut self, name: &str, attributes: Attributes<'_>, answer: &str) {
        let room = Room::new(attributes, self.holds_in_place(attributes));
        let label = Label::of_node(name, attributes, false);
        let is_number =
            |line: String| line.contains(|c: char| c.is_ascii_digit()) && !line.contains(char::is_alphabetic);
        self.has_pins |= self.holds_in_place(attributes);
        self.has_record_with_port |= room.shape.is_record && label_of(attributes).value.contains(&b'<');
        self.has_double_outlines |= room.shape.rings > 1;
        self.heaviest_outline = self.heaviest_outline.max(pen_width(attributes));
        // An end that says its own score is left as it is.
        if self.is_scored && answer.is_empty() {
            return;
        }
        self.has_numbers |= label.lines().any(is_number);
        if !(self.has_room && room.keeps_size && room.has_text()) || room.fits(&label, answer, self.medium) {
            return;
        }
        // In DOT, arrows would cross a value beside its node, so smaller type is the lesser evil.
        let font = if self.medium == Medium::Dot { room.font_that_fits(name, answer) } else { None };
        match font {
            Some(font) => self.smaller_font = Some(self.smaller_font.map_or(font, |known| known.and(font))),
            None => self.has_room = false,
        }
    }

    /// Takes in the edge of a move.
    pub(crate) fn see_edge(&mut self, attributes: Attributes<'_>) {
        let [has_old_color, has_old_width] = old_marks::on_edge(attributes);
        if is_invisible(attributes) {
            return;
        }
        let is_field = |port: &[u8]| !COMPASS_POINTS.contains(&port);
        self.has_ports |= ["tailport", "headport"].iter().any(|key| attributes.value(key).is_some_and(is_field));
        let is_plain = |color: &[u8]| [QUIET, "black", "#000000"].iter().any(|plain| plain.as_bytes() == color);
        self.colors_moves |= !has_old_color && !attributes.value("color").is_none_or(is_plain);
        self.heaviest_line = self.heaviest_line.max(if has_old_width { 1.0 } else { pen_width(attributes) });
    }

    /// Whether arrows leave or reach the fields of records. They would have to go round a further field.
    fn has_used_ports(&self) -> bool {
        self.has_record_with_port && self.has_ports
    }

    /// Whether for that reason the values of records stand beside them even in DOT.
    pub(crate) fn has_values_beside_records(&self, options: &DiagramOptions) -> bool {
        self.has_used_ports() && !options.values.is_inside() && options.style != Style::Attributes
    }

    /// Where the values go.
    pub(super) fn convention(&self) -> Convention {
        Convention {
            in_kept_size: if self.has_room { TextPlace::Below } else { TextPlace::Beside },
            smaller_font: self.smaller_font,
            has_used_ports: self.has_used_ports(),
        }
    }

    /// The pen width of a winning move.
    pub(crate) fn heavy_line(&self) -> f64 {
        heavier(self.heaviest_line, HEAVY_LINE)
    }

    /// The pen width of the outline of a P-position.
    pub(crate) fn heavy_outline(&self) -> f64 {
        heavier(self.heaviest_outline, HEAVY_OUTLINE)
    }
}
