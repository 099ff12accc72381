//! Lengths as people give them for a figure or a table, such as `12cm`.

use std::str::FromStr;

use crate::base::error::Error;

/// Each unit, and the points in one of it. A pixel is that of CSS.
const UNITS: [(&str, f64); 6] =
    [("cm", 72.0 / 2.54), ("mm", 7.2 / 2.54), ("in", 72.0), ("pt", 1.0), ("bp", 1.0), ("px", 0.75)];
/// No figure is legible in less room than this, in points, and no paper is longer than the other.
const USEFUL: std::ops::RangeInclusive<f64> = 10.0..=14_400.0;

/// A length with its unit.
///
/// ```
/// let width: grundy::write::Length = "2in".parse()?;
/// assert_eq!(width.points(), 144.0);
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Length {
    hundredths_of_points: u32,
    is_in_pixels: bool,
}

impl Length {
    /// The length in points, of which an inch has 72.
    pub fn points(self) -> f64 {
        f64::from(self.hundredths_of_points) / 100.0
    }

    /// The same in a bitmap with `dots` to the inch, whose own pixels count.
    pub(super) fn points_at(self, dots: f64) -> f64 {
        if self.is_in_pixels { self.points() * 96.0 / dots } else { self.points() }
    }
}

impl FromStr for Length {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let in_unit =
            |(unit, points): (&str, f64)| Some(text.trim().strip_suffix(unit)?.trim().parse::<f64>().ok()? * points);
        let Some(points) = UNITS.into_iter().find_map(in_unit).filter(|points| USEFUL.contains(points)) else {
            return Err(Error::input("write a length from 4mm to 5m with its unit, such as 12cm, 4in or 600px"));
        };
        Ok(Self { hundredths_of_points: (points * 100.0).round() as u32, is_in_pixels: text.trim().ends_with("px") })
    }
}
