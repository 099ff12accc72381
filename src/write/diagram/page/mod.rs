//! The back end that writes a self-contained HTML page: the picture, the solved game as data, and a script.
//!
//! The script learns nothing from the look of the picture. Every value, move and colour is in the data, and each node
//! and edge of the picture carries the [handle](super::scene::Handle) of what it stands for. A game that is too
//! large to lay out has no picture, and the script draws the part that is being looked at.

mod data;

use super::component::Component;
use super::options::{Layout, Request};
use super::scene::{Marker, Scene};
use crate::base::error::{Error, ErrorKind, Note, Result};
use crate::base::escape::xml;
use crate::theory::solve::SolveOptions;
use crate::theory::sum::{Method, Sum, SumSolution, Token};

/// The most moves of a game that a page holds.
const MOST_MOVES: usize = 500_000;

/// The steps that the script may take to decide a misère sum. They take about a second.
const SEARCH_STEPS: usize = 1_200_000;

/// What stands in for the picture of a game that is too large to lay out.
const EMPTY_SVG: &str = r#"<svg viewBox="0 0 1 1"></svg>"#;

/// The games of a page, laid out.
pub(super) struct Picture {
    pub(super) scene: Scene,
    /// It must be safe to put into a page.
    pub(super) svg: String,
}

/// Fails if a page cannot show what is asked for, or cannot hold one of the games.
pub(super) fn require_possible(components: &[Component], request: Request<'_>) -> Result<()> {
    if request.options.blank || request.top_level.is_some() {
        let error = Error::input("a page holds all the answers, so it cannot be blank or a step");
        return Err(error.with_help("write SVG or PDF, or use the page's own quiz"));
    }
    if request.marking.is_some() {
        return Err(Error::input("a page does not show corrections").with_help("write SVG instead"));
    }
    if request.options.layout == Layout::Tree {
        let error = Error::input("a page shows each position once, so it cannot be a tree");
        return Err(error.with_help("write SVG instead"));
    }
    let mut graphs = components.iter().filter_map(Component::game).map(|game| game.solution.graph());
    if graphs.any(|graph| graph.move_count() > MOST_MOVES) {
        let text = format!("a page holds the whole game, and at most {MOST_MOVES} moves");
        return Err(Error::new(ErrorKind::TooLarge, text).with_help("draw a part of it as SVG instead"));
    }
    Ok(())
}

/// A warning if the script may not be able to decide `sum`.
///
/// The script searches as the library does, so the library is tried under a cap that allows a little less work.
pub(super) fn search_warning(sum: &Sum, answer: &SumSolution) -> Option<Note> {
    // With cycles, the script counts several steps for each move.
    let steps_for_each = if sum.tokens().iter().any(Token::has_cycle) { 400 } else { 60 };
    let trial = SolveOptions::new().misere(true).max_positions(SEARCH_STEPS / steps_for_each);
    // The script knows no quotients, so it searches a sum that the library has decided by one.
    let is_searched = matches!(answer.method, Method::Search { .. } | Method::Quotient { .. });
    let is_too_large = is_searched && !sum.can_be_searched(&trial);
    let warning = Note::warning("this misère sum may be too large for the page to decide and to play");
    is_too_large.then(|| warning.with_help("take a token away, or start from smaller positions"))
}

/// The page for a game, or for the games of the sum whose answer is `sum`.
pub(super) fn html(
    components: &[Component],
    sum: Option<&SumSolution>,
    picture: Option<&Picture>,
    request: Request<'_>,
) -> Result<String> {
    let games: Vec<_> = components.iter().filter_map(Component::game).collect();
    let title = &games.iter().map(|game| game.name.as_str()).collect::<Vec<_>>().join(" + ");
    let marker = |game| match sum {
        Some(answer) => Marker::in_sum(game, answer, request),
        None => Marker::new(game, request),
    };
    let marked: Vec<_> = games.iter().map(|&game| (game, marker(game))).collect();
    // A `<` could end the script element.
    let data = data::json(&marked, picture.map(|picture| &picture.scene), request.options)?.replace('<', "\\u003c");
    let fields = [
        ("title", xml(title)),
        ("style", include_str!("page.css").to_owned()),
        ("svg", picture.map_or(EMPTY_SVG, |picture| &picture.svg).to_owned()),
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
    include_str!("shapes.js"),
    include_str!("boards.js"),
    include_str!("words.js"),
    include_str!("reasons.js"),
    include_str!("hints.js"),
    include_str!("viewport.js"),
    include_str!("surroundings.js"),
    include_str!("tokens.js"),
    include_str!("picture.js"),
    include_str!("arrows.js"),
    include_str!("quiz.js"),
    include_str!("search.js"),
    include_str!("position.js"),
    include_str!("status.js"),
    include_str!("play.js"),
    include_str!("focus.js"),
    include_str!("page.js"),
);
