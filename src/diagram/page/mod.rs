//! The back end that writes a self-contained HTML page: the picture, the solved game as data, and a script.
//!
//! The script learns nothing from the look of the picture. Every value, move and colour is in the data, and each node
//! and edge of the picture carries the [handle](super::scene::Handle) of what it stands for.

mod data;
mod sanitize;

pub(super) use data::PageGame;
pub(super) use sanitize::sanitized;

use super::scene::Scene;
use crate::error::Result;
use crate::output::xml;

/// The most moves of a game that a page holds.
pub(super) const MOST_MOVES: usize = 500_000;

/// The page for `scene`. `svg` is its picture, and must be safe to put into a page.
pub(super) fn html(scene: &Scene<'_>, svg: String, games: &[PageGame], is_misere: bool) -> Result<String> {
    let title = &games.iter().map(|game| game.name.as_str()).collect::<Vec<_>>().join(" + ");
    // A `<` could end the script element.
    let data = data::json(scene, games, is_misere)?.replace('<', "\\u003c");
    let fields = [
        ("title", xml(title)),
        ("style", include_str!("page.css").to_owned()),
        ("svg", svg),
        ("data", data),
        ("script", SCRIPT.to_owned()),
    ];
    // One pass, so that a name which looks like a field is never filled in.
    let fill = |(index, piece): (usize, &'static str)| {
        fields.iter().find(|(name, _)| index % 2 == 1 && *name == piece).map_or(piece, |(_, text)| text)
    };
    Ok(include_str!("page.html").split("%%").enumerate().map(fill).collect())
}

const SCRIPT: &str = concat!(include_str!("game.js"), include_str!("viewport.js"), include_str!("page.js"));
