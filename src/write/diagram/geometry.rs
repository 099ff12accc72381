//! Points, boxes and curves. They are measured in points, and `y` grows downwards.

use std::ops::{Add, Mul, Sub};

/// The length of an arrowhead.
pub(crate) const ARROW: f64 = 7.0;

/// A place, a step from one place to another, or a width and a height.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Point {
    pub(crate) x: f64,
    pub(crate) y: f64,
}

pub(crate) const fn point(x: f64, y: f64) -> Point {
    Point { x, y }
}

impl Point {
    /// How much something of this size must shrink to fit `room`.
    pub(crate) fn scale_to_fit(self, room: Self) -> f64 {
        (room.x / self.x).min(room.y / self.y).min(1.0)
    }

    pub(crate) fn length(self) -> f64 {
        self.x.hypot(self.y)
    }

    /// The step in the same direction that has this length.
    pub(crate) fn with_length(self, length: f64) -> Self {
        self * (length / self.length().max(1e-9))
    }

    /// The step of the same length, turned by a right angle.
    pub(crate) fn turned(self) -> Self {
        point(self.y, -self.x)
    }

    pub(crate) fn max(self, other: Self) -> Self {
        point(self.x.max(other.x), self.y.max(other.y))
    }

    pub(crate) fn min(self, other: Self) -> Self {
        point(self.x.min(other.x), self.y.min(other.y))
    }

    /// The size of a box of this size with one of the size `below` under it.
    pub(crate) fn stacked(self, below: Self) -> Self {
        point(self.x.max(below.x), self.y + below.y)
    }

    /// The point that lies the fraction `share` of the way to `other`.
    pub(crate) fn towards(self, other: Self, share: f64) -> Self {
        self + (other - self) * share
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        point(self.x * factor, self.y * factor)
    }
}

/// An upright box, by its top left and its bottom right corner.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Rect {
    pub(crate) low: Point,
    pub(crate) high: Point,
}

impl Rect {
    pub(crate) fn around(center: Point, size: Point) -> Self {
        Self { low: center - size * 0.5, high: center + size * 0.5 }
    }

    /// The smallest box that holds all of `boxes`; an empty one if there are none.
    pub(crate) fn holding(boxes: impl IntoIterator<Item = Self>) -> Self {
        boxes.into_iter().reduce(|a, b| Self { low: a.low.min(b.low), high: a.high.max(b.high) }).unwrap_or_default()
    }

    /// Its corners, clockwise from the top left.
    pub(crate) fn corners(self) -> [Point; 4] {
        [self.low, point(self.high.x, self.low.y), self.high, point(self.low.x, self.high.y)]
    }

    pub(crate) fn center(self) -> Point {
        self.low.towards(self.high, 0.5)
    }

    pub(crate) fn size(self) -> Point {
        self.high - self.low
    }

    /// The box with `margin` added on every side.
    pub(crate) fn grown(self, margin: f64) -> Self {
        Self { low: self.low - point(margin, margin), high: self.high + point(margin, margin) }
    }

    pub(crate) fn moved(self, step: Point) -> Self {
        Self { low: self.low + step, high: self.high + step }
    }

    /// The point of the box that is nearest to `other`.
    pub(crate) fn nearest_to(self, other: Point) -> Point {
        other.max(self.low).min(self.high)
    }

    /// The length of the gap between two boxes; 0 if they touch or overlap.
    pub(crate) fn gap_to(self, other: Self) -> f64 {
        (other.low - self.high).max(self.low - other.high).max(Point::default()).length()
    }
}

impl From<Point> for Rect {
    fn from(place: Point) -> Self {
        Self { low: place, high: place }
    }
}

/// The four control points of a cubic Bézier curve.
pub(crate) type Cubic = [Point; 4];

/// The blossom of a cubic. With three equal parameters it is a point on the curve, and others give control points.
fn blossom([a, b, c, d]: Cubic, [first, second, third]: [f64; 3]) -> Point {
    let quadratic = |a: Point, b: Point, c| a.towards(b, first).towards(b.towards(c, first), second);
    quadratic(a, b, c).towards(quadratic(b, c, d), third)
}

/// The part of a cubic between two of its parameters.
pub(crate) fn part_of(cubic: Cubic, from: f64, to: f64) -> Cubic {
    [[from; 3], [from, from, to], [from, to, to], [to; 3]].map(|parameters| blossom(cubic, parameters))
}

pub(crate) fn straight(from: Point, to: Point) -> Cubic {
    [from, from.towards(to, 1.0 / 3.0), from.towards(to, 2.0 / 3.0), to]
}

/// A line made of cubics, with an arrowhead at either end or at none.
#[derive(Clone, Debug, Default)]
pub(crate) struct Curve {
    /// The start, and then three control points for each cubic.
    pub(crate) points: Vec<Point>,
    /// The tips of the arrowheads, at the start and at the end. The line stops short of each.
    pub(crate) tips: [Option<Point>; 2],
}

impl Curve {
    /// The line along `cubics`, shortened to make room for an arrowhead at each end that has one.
    pub(crate) fn new(cubics: &[Cubic], has_arrow: [bool; 2]) -> Self {
        let points =
            cubics.iter().take(1).map(|cubic| cubic[0]).chain(cubics.iter().flat_map(|cubic| cubic[1..].to_vec()));
        let mut curve = Self { points: points.collect(), tips: [None; 2] };
        // Turning the points round twice brings each end to the back once.
        for end in [0, 1] {
            curve.points.reverse();
            if has_arrow[end]
                && let Some(last) = curve.points.last_chunk_mut::<4>()
            {
                let is_clear = |&share: &f64| (blossom(*last, [share; 3]) - last[3]).length() >= ARROW;
                let share = (1..200).rev().map(|step| f64::from(step) / 200.0).find(is_clear).unwrap_or(0.01);
                let tip = last[3];
                let shorter = part_of(*last, 0.0, share);
                *last = shorter;
                // On a long line, the steps of that search are too coarse to give every arrowhead the same length.
                last[3] = tip + (shorter[3] - tip).with_length(ARROW.min((shorter[3] - tip).length()));
                curve.tips[end] = Some(tip);
            }
        }
        curve
    }

    pub(crate) fn cubics(&self) -> impl Iterator<Item = Cubic> {
        self.points.windows(4).step_by(3).map(|points| [points[0], points[1], points[2], points[3]])
    }

    /// Each arrowhead as a triangle, with its tip first.
    pub(crate) fn arrowheads(&self) -> impl Iterator<Item = [Point; 3]> {
        self.tips.into_iter().zip([self.points.first(), self.points.last()]).filter_map(|(tip, base)| {
            let tip = tip?;
            let base = *base?;
            let side = (tip - base).turned() * 0.35;
            Some([tip, base + side, base - side])
        })
    }

    /// Points along the line and at the corners of its arrowheads, about `spacing` apart unless the line is very long.
    pub(crate) fn samples(&self, spacing: f64) -> impl Iterator<Item = Point> {
        let along = move |cubic: Cubic| {
            let length: f64 = cubic.windows(2).map(|pair| (pair[1] - pair[0]).length()).sum();
            let steps = (length / spacing).clamp(2.0, 1000.0) as u32;
            (0..=steps).map(move |step| blossom(cubic, [f64::from(step) / f64::from(steps); 3]))
        };
        let in_head =
            |[tip, left, right]: [Point; 3]| [tip, left, right, tip.towards(left, 0.5), tip.towards(right, 0.5)];
        self.cubics().flat_map(along).chain(self.arrowheads().flat_map(in_head))
    }

    pub(crate) fn bounds(&self) -> Rect {
        Rect::holding(self.samples(8.0).map(Rect::from))
    }

    pub(crate) fn shift(&mut self, step: Point) {
        for place in self.points.iter_mut().chain(self.tips.iter_mut().flatten()) {
            *place = *place + step;
        }
    }
}

/// A length with two decimals at most, as all back ends write it.
pub(crate) fn rounded(length: f64) -> f64 {
    // Adding zero turns a negative zero into a plain one.
    (length * 100.0).round() / 100.0 + 0.0
}
