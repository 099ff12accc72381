//! The colours, from Paul Tol's colour-blind-safe "light" and "vibrant" schemes. Black text reads on every fill.

use super::options::Style;
use crate::theory::graph::{Player, Square};
use crate::theory::value::{Nimber, Outcome};

/// The fill for each value. The last serves for all larger ones.
pub(crate) const VALUE_FILLS: [&str; 8] =
    ["#eedd88", "#99ddff", "#ffaabb", "#44bb99", "#ee8866", "#77aadd", "#bbcc33", "#dddddd"];
pub(crate) const NO_VALUE_FILL: &str = "#ffffff";
pub(crate) const MONOCHROME_FILL: &str = "#d9d9d9";
/// In black and white, the fill of a position at which either player can be to move.
const PALE_FILL: &str = "#f2f2f2";
/// The fills of a position whose claim is a first mistake, and of one whose claim only follows from another.
pub(crate) const FIRST_MISTAKE_FILL: &str = "#ffd9df";
pub(crate) const FOLLOWING_FILL: &str = "#faf3cf";
pub(crate) const WINNING: &str = "#cc3311";
/// Moves that are not winning, in games that have no drawing of their own.
pub(crate) const QUIET: &str = "#8a8f98";
/// Values, which must not be taken for names.
pub(crate) const VALUE_INK: &str = "#12357a";
pub(crate) const TOKEN: &str = "#222222";
/// The counters of a Nim heap.
pub(crate) const COUNTER: &str = "#c9ccd1";
/// The pen width of the outline of a P-position. A heavier one is a whole number more, by which old marks are recognised.
pub(crate) const HEAVY_OUTLINE: f64 = 2.4;
/// The pen width of a winning move. A heavier one is a whole number more, too.
pub(crate) const HEAVY_LINE: f64 = 2.2;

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

/// The colour of what an edit has changed.
pub(crate) fn change_color(style: Style) -> &'static str {
    if style == Style::Monochrome { "#000000" } else { "#0077bb" }
}

pub(crate) fn value_ink(style: Style) -> &'static str {
    if style == Style::Monochrome { "black" } else { VALUE_INK }
}

pub(crate) fn outcome_fill(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::P => VALUE_FILLS[0],
        Outcome::N => VALUE_FILLS[1],
        Outcome::Draw => NO_VALUE_FILL,
    }
}

/// The fill of a position of a scored game at which `player` is to move; `None` if either can be.
pub(crate) fn player_fill(player: Option<Player>, style: Style) -> &'static str {
    match (player, style) {
        (Some(Player::First), Style::Monochrome) => NO_VALUE_FILL,
        (Some(Player::Second), Style::Monochrome) => MONOCHROME_FILL,
        (None, Style::Monochrome) => PALE_FILL,
        (Some(Player::First), _) => VALUE_FILLS[1],
        (Some(Player::Second), _) => VALUE_FILLS[2],
        (None, _) => VALUE_FILLS[0],
    }
}

/// The name of one of the fills that tell an outcome or a player.
pub(crate) fn fill_name(fill: &str) -> &'static str {
    let names = [
        (VALUE_FILLS[0], "yellow"),
        (VALUE_FILLS[1], "blue"),
        (VALUE_FILLS[2], "pink"),
        (MONOCHROME_FILL, "grey"),
        (FIRST_MISTAKE_FILL, "pink"),
        (FOLLOWING_FILL, "yellow"),
    ];
    names.into_iter().find(|&(known, _)| known == fill).map_or("white", |(_, name)| name)
}

/// Whether `color` is one that annotation fills nodes with.
pub(crate) fn is_our_fill(color: &[u8]) -> bool {
    VALUE_FILLS.iter().chain(&[NO_VALUE_FILL, MONOCHROME_FILL, PALE_FILL]).any(|fill| fill.as_bytes() == color)
}

/// The red, green, blue and opacity of a Graphviz colour, or of the first in a list. Brewer's schemes are not known.
pub(crate) fn channels(color: &str) -> Option<[u8; 4]> {
    let color = color.split([':', ';']).next()?.rsplit('/').next()?.trim().to_lowercase();
    let numbers: Result<Vec<f32>, _> = color.split([',', ' ']).filter(|it| !it.is_empty()).map(str::parse).collect();
    if let Ok(&[hue, saturation, value]) = numbers.as_deref() {
        return Some(csscolorparser::Color::from_hsva(360.0 * hue, saturation, value, 1.0).to_rgba8());
    }
    // The names are those of X11. They are the web's, apart from a few, and apart from shades that end in a number.
    let name = if color.starts_with('#') { &color } else { color.trim_end_matches(|c: char| c.is_ascii_digit()) };
    let shade = color[name.len()..].parse::<f32>().ok();
    let web_name = match (name, shade) {
        ("gray" | "grey", Some(percent)) => {
            let level = (percent * 2.55).round() as u8;
            return Some([level, level, level, 255]);
        }
        ("gray" | "grey", None) => "silver",
        ("green", _) => "lime",
        ("purple", _) => "#a020f0",
        ("maroon", _) => "#b03060",
        ("none" | "invis", _) => "transparent",
        ("navyblue", _) => "navy",
        _ => name,
    };
    let [red, green, blue, opacity] = csscolorparser::parse(web_name).ok()?.to_rgba8();
    let brightness = shade.map_or(1.0, |shade| [1.0, 1.0, 0.93, 0.8, 0.55][(shade as usize).min(4)]);
    let [red, green, blue] = [red, green, blue].map(|channel| (f32::from(channel) * brightness) as u8);
    Some([red, green, blue, opacity])
}

/// Whether a Graphviz colour is known to be dark: as text it reads on our fills, and as a fill it needs light text.
pub(crate) fn is_dark(color: &[u8]) -> bool {
    channels(&String::from_utf8_lossy(color)).is_some_and(|[red, green, blue, opacity]| {
        opacity > 127 && 3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue) < 1000
    })
}

/// Whether a line of this Graphviz colour can hardly be seen on white paper.
pub(crate) fn is_pale(color: &str) -> bool {
    channels(color).is_some_and(|[red, green, blue, opacity]| {
        opacity < 80 || 3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue) > 1900
    })
}
