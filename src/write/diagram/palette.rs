//! The colours, from Paul Tol's colour-blind-safe "light" and "vibrant" schemes. Black text reads on every fill.

use crate::Outcome;

/// By value; the last serves for all larger ones.
pub(crate) const VALUE_FILLS: [&str; 8] =
    ["#eedd88", "#99ddff", "#ffaabb", "#44bb99", "#ee8866", "#77aadd", "#bbcc33", "#dddddd"];
pub(crate) const NO_VALUE_FILL: &str = "#ffffff";
pub(crate) const MONOCHROME_FILL: &str = "#d9d9d9";
pub(crate) const WINNING: &str = "#cc3311";
/// Moves that are not winning, in games that have no drawing of their own.
pub(crate) const QUIET: &str = "#8a8f98";
pub(crate) const HEAVY_OUTLINE: &str = "3";
pub(crate) const HEAVY_LINE: &str = "2.2";

pub(crate) fn outcome_fill(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::P => VALUE_FILLS[0],
        Outcome::N => VALUE_FILLS[1],
        Outcome::Draw => NO_VALUE_FILL,
    }
}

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
