//! The back end that writes a self-contained HTML page: the picture, the solved game as data, and a script.
//!
//! The script learns nothing from the look of the picture. Every value, move and colour is in the data, and each node
//! and edge of the picture carries the [handle](super::scene::Handle) of what it stands for.

mod data;

use super::component::Component;
use super::options::Style;
use super::scene::Scene;
use crate::base::error::{Note, Result};
use crate::base::escape::xml;
use crate::theory::solve::SolveOptions;
use crate::theory::sum::{Method, Sum, SumSolution, Token};

/// The most moves of a game that a page holds.
pub(super) const MOST_MOVES: usize = 500_000;

/// The steps that the script may take to decide a misère sum. They take about a second.
const SEARCH_STEPS: usize = 1_200_000;

/// A warning if the script may not be able to decide `sum`.
///
/// The script searches as the library does, so the library is tried under a cap that allows a little less work.
pub(super) fn search_warning(sum: &Sum, answer: &SumSolution) -> Option<Note> {
    // With cycles, the script counts several steps for each move.
    let steps_for_each = if sum.tokens().iter().any(Token::has_cycle) { 400 } else { 60 };
    let trial = SolveOptions::new().misere(true).max_positions(SEARCH_STEPS / steps_for_each);
    let is_too_large = match answer.method {
        // The script knows no quotients, and one is used only where a search has failed.
        Method::Quotient { .. } => true,
        Method::Search { .. } => {
            !sum.solve_with(&trial).is_ok_and(|found| matches!(found.method, Method::Search { .. }))
        }
        _ => false,
    };
    let warning = Note::warning("this misère sum may be too large for the page to decide and to play");
    is_too_large.then(|| warning.with_help("take a token away, or start from smaller positions"))
}

/// The page for `scene`. `svg` is its picture, and must be safe to put into a page.
pub(super) fn html(scene: &Scene, svg: String, components: &[Component], style: Style) -> Result<String> {
    let games: Vec<_> = components.iter().filter_map(Component::game).collect();
    let title = &games.iter().map(|game| game.name.as_str()).collect::<Vec<_>>().join(" + ");
    // A `<` could end the script element.
    let data = data::json(scene, &games, style)?.replace('<', "\\u003c");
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

/// The files share one scope. Each may use, when it is loaded, what those before it define.
const SCRIPT: &str = concat!(
    include_str!("game.js"),
    include_str!("players.js"),
    include_str!("misere.js"),
    include_str!("verdict.js"),
    include_str!("state.js"),
    include_str!("words.js"),
    include_str!("viewport.js"),
    include_str!("picture.js"),
    include_str!("quiz.js"),
    include_str!("position.js"),
    include_str!("play.js"),
    include_str!("page.js"),
);
