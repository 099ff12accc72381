//! The pieces that a finished picture is made of: shapes, curves and lines of text, each with its look and its role.

use unicode_width::UnicodeWidthChar;

use super::geometry::{Curve, Point, Rect, point};
use super::shape::Shape;

/// The height of a line of text, as a multiple of the size of its font.
const LINE_HEIGHT: f64 = 1.15;

/// Our own font. Given `Helvetica` alone, Graphviz often falls back on one that is much wider.
pub(crate) const SANS: &str = "Helvetica,Arial,sans-serif";

/// A font, with its colour.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Font {
    /// Its name, as Graphviz takes it.
    pub(crate) family: String,
    pub(crate) size: f64,
    pub(crate) is_bold: bool,
    pub(crate) color: String,
}

impl Font {
    pub(crate) fn sans(size: f64, color: &str) -> Self {
        Self { family: SANS.to_owned(), size, is_bold: false, color: color.to_owned() }
    }

    pub(crate) fn bold(self) -> Self {
        Self { is_bold: true, ..self }
    }

    /// Whether all its characters are equally wide.
    pub(crate) fn is_monospaced(&self) -> bool {
        ["courier", "mono", "consol", "menlo"].iter().any(|name| self.family.to_lowercase().contains(name))
    }

    pub(crate) fn is_serif(&self) -> bool {
        let family = self.family.to_lowercase();
        ["times", "serif", "palatino", "georgia"].iter().any(|name| family.contains(name)) && !family.contains("sans")
    }

    /// The size of one line of text. There are no font metrics here, so it is an estimate from those of Helvetica.
    pub(crate) fn measure(&self, line: &str) -> Point {
        let is_monospaced = self.is_monospaced();
        let scale = if self.is_serif() { 0.92 } else { 1.0 } * if self.is_bold { 1.05 } else { 1.0 };
        let width = |c: char| match c {
            _ if c.width() != Some(1) => c.width().unwrap_or(0) as f64 * 0.5,
            _ if is_monospaced => 0.6,
            'i' | 'j' | 'l' | 'f' | 't' | 'r' | 'I' | ' ' | '.' | ',' | ':' | ';' | '(' | ')' | '/' | '-' => {
                0.29 * scale
            }
            'm' | 'w' | 'M' | 'W' | '@' => 0.86 * scale,
            '₀'..='ₜ' => 0.38 * scale,
            _ if c.is_uppercase() || !(c.is_ascii() || c.is_alphabetic()) => 0.7 * scale,
            _ => 0.55 * scale,
        };
        point(line.chars().map(width).sum(), LINE_HEIGHT) * self.size
    }
}

/// How the line of a shape or a curve is broken up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Dashes {
    #[default]
    Solid,
    Dashed,
    Dotted,
}

/// How a shape or a curve is drawn. Its colours are as Graphviz takes them.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Pen {
    /// `None` if it has no line.
    pub(crate) color: Option<String>,
    pub(crate) width: f64,
    pub(crate) dashes: Dashes,
    pub(crate) fill: Option<String>,
}

impl Pen {
    pub(crate) fn line(color: &str, width: f64) -> Self {
        Self { color: Some(color.to_owned()), width, ..Self::default() }
    }

    /// A pen that only fills.
    pub(crate) fn solid(fill: &str) -> Self {
        Self::default().filled(fill)
    }

    pub(crate) fn filled(self, fill: &str) -> Self {
        Self { fill: Some(fill.to_owned()), ..self }
    }
}

/// The way that a small triangle points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Up,
    Right,
    Down,
    Left,
}

impl Direction {
    pub(crate) fn step(self) -> Point {
        [point(0.0, -1.0), point(1.0, 0.0), point(0.0, 1.0), point(-1.0, 0.0)][self as usize]
    }

    /// The corners of the triangle in the square `frame`, which are where Graphviz puts them.
    pub(crate) fn corners(self, frame: Rect) -> [Point; 3] {
        let center = frame.center();
        let ahead = self.step() * (frame.size().x / 2.0);
        [center + ahead, center - ahead * 0.5 + ahead.turned(), center - ahead * 0.5 - ahead.turned()]
    }
}

/// What is drawn.
#[derive(Clone, Debug)]
pub(crate) enum Form {
    Shape(Shape, Rect, Pen),
    Pointer(Direction, Rect, Pen),
    /// A polygon, by its corners.
    Area(Vec<Point>, Pen),
    Curve(Curve, Pen),
    /// One line of text, centred on `at`, or starting there if `starts_at`.
    Text {
        text: String,
        at: Point,
        starts_at: bool,
        font: Font,
    },
}

/// One piece of a picture.
#[derive(Clone, Debug)]
pub(crate) struct Stroke {
    pub(crate) form: Form,
    /// What it stands for, such as `winning move`. TikZ has a style for each role.
    pub(crate) role: &'static str,
}

impl Stroke {
    pub(crate) fn shape(role: &'static str, shape: Shape, frame: Rect, pen: Pen) -> Self {
        Self { form: Form::Shape(shape, frame, pen), role }
    }

    /// A line of text that is centred on `at`.
    pub(crate) fn text(role: &'static str, text: &str, at: Point, font: &Font) -> Self {
        Self { form: Form::Text { text: text.to_owned(), at, starts_at: false, font: font.clone() }, role }
    }

    /// A line of text that starts at `at`.
    pub(crate) fn text_from(role: &'static str, text: &str, at: Point, font: &Font) -> Self {
        Self { form: Form::Text { text: text.to_owned(), at, starts_at: true, font: font.clone() }, role }
    }

    pub(crate) fn bounds(&self) -> Rect {
        match &self.form {
            Form::Shape(_, frame, _) | Form::Pointer(_, frame, _) => *frame,
            Form::Area(corners, _) => Rect::holding(corners.iter().copied().map(Rect::from)),
            Form::Curve(curve, _) => curve.bounds(),
            Form::Text { text, at, starts_at, font } => {
                let size = font.measure(text);
                Rect::around(*at + point(if *starts_at { size.x / 2.0 } else { 0.0 }, 0.0), size)
            }
        }
    }

    pub(crate) fn shift_all(strokes: &mut [Self], step: Point) {
        for stroke in strokes {
            match &mut stroke.form {
                Form::Shape(_, frame, _) | Form::Pointer(_, frame, _) => *frame = frame.moved(step),
                Form::Area(corners, _) => *corners = corners.iter().map(|&corner| corner + step).collect(),
                Form::Curve(curve, _) => curve.shift(step),
                Form::Text { at, .. } => *at = *at + step,
            }
        }
    }
}
