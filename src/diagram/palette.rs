//! The colours, from Paul Tol's colour-blind-safe "light" and "vibrant" schemes. Black text reads on every fill.

use super::options::Style;
use crate::graph::Square;
use crate::value::{Nimber, Outcome};

/// The fill for each value. The last serves for all larger ones.
pub(crate) const VALUE_FILLS: [&str; 8] =
    ["#eedd88", "#99ddff", "#ffaabb", "#44bb99", "#ee8866", "#77aadd", "#bbcc33", "#dddddd"];
pub(crate) const NO_VALUE_FILL: &str = "#ffffff";
pub(crate) const MONOCHROME_FILL: &str = "#d9d9d9";
pub(crate) const WINNING: &str = "#cc3311";
/// Moves that are not winning, in games that have no drawing of their own.
pub(crate) const QUIET: &str = "#8a8f98";
/// The pen width of the outline of a P-position.
pub(crate) const HEAVY_OUTLINE: f32 = 3.0;
/// The pen width of a winning move.
pub(crate) const HEAVY_LINE: f32 = 2.2;

/// The fill for a value; `None` is an infinite one.
#[inline]
pub(crate) fn value_fill(value: Option<Nimber>) -> &'static str {
    value.map_or(NO_VALUE_FILL, |value| VALUE_FILLS[value.get().min(VALUE_FILLS.len() as u64 - 1) as usize])
}

/// The colour of a square of a board; `None` for one that is not there.
pub(crate) fn square_fill(square: Square) -> Option<&'static str> {
    match square {
        Square::Special => Some("#222222"),
        Square::Filled => Some("#b08968"),
        Square::Empty => None,
    }
}

pub(crate) fn winning_color(style: Style) -> &'static str {
    if style == Style::Monochrome { "#000000" } else { WINNING }
}

pub(crate) fn outcome_fill(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::P => VALUE_FILLS[0],
        Outcome::N => VALUE_FILLS[1],
        Outcome::Draw => NO_VALUE_FILL,
    }
}

/// Whether `color` is one that annotation fills nodes with.
pub(crate) fn is_our_fill(color: &[u8]) -> bool {
    VALUE_FILLS.iter().chain(&[NO_VALUE_FILL, MONOCHROME_FILL]).any(|fill| fill.as_bytes() == color)
}

/// Whether text in a Graphviz colour is known to read on our fills.
pub(crate) fn is_dark(color: &[u8]) -> bool {
    let color = String::from_utf8_lossy(color).to_lowercase();
    let channel = |index: usize| u32::from_str_radix(color.strip_prefix('#')?.get(2 * index..2 * index + 2)?, 16).ok();
    match (channel(0), channel(1), channel(2)) {
        (Some(red), Some(green), Some(blue)) => 3 * red + 6 * green + blue < 900,
        _ => {
            ["black", "blue", "navy", "maroon", "indigo", "purple", "brown", "red"].contains(&color.as_str())
                || color.starts_with("dark")
        }
    }
}
