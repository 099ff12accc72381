//! Asks who wants a high score, where the file suggests that it is not the player who begins.

use super::evidence::{Evidence, TEXT};
use super::movers::Movers;
use super::options::PlayOptions;
use super::question::Question;
use super::results::is_same_name;
use super::scores::EndScores;
use super::words::{Winner, verdict};
use crate::base::text::quoted;
use crate::theory::value::Score;

/// What suggests it, the attribute that shows the players, and their names with the one who begins first.
type Hint<'a> = (String, &'a str, [&'a str; 2]);

/// Fails if nothing says who wants a high score, and the file hints at the player who does not begin.
pub(super) fn require_clear<'a>(
    evidence: &Evidence<'a>,
    movers: &Movers<'a>,
    found: &EndScores<'_>,
    options: &PlayOptions,
) -> Result<(), Question> {
    if movers.is_order_given || options.players.is_some() {
        return Ok(());
    }
    let hint = by_winners(evidence, movers, found)
        .or_else(|| by_pairs(movers, found))
        .or_else(|| by_triangles(evidence, options));
    let Some(((seen, key, [opener, other]), start)) = hint.zip(evidence.origin()) else { return Ok(()) };
    let with_players = |names: [&str; 2]| PlayOptions {
        player_from: Some(key.to_owned()),
        players: Some(names.map(str::to_owned)),
        ..options.clone()
    };
    Err(Question::about(seen)
        .at(start, key)
        .or("the player who begins wants a low score", with_players([other, opener]))
        .or("the player who begins wants a high score", with_players([opener, other])))
}

/// An end that names its winner has a score whose sign is against that player.
fn by_winners<'a>(evidence: &Evidence<'a>, movers: &Movers<'a>, found: &EndScores<'_>) -> Option<Hint<'a>> {
    let [opener, other] = movers.names;
    if opener.is_empty() {
        return None;
    }
    let winner_at = |end| match verdict(evidence.value(end, TEXT).unwrap_or_default()).map(|verdict| verdict.winner) {
        Some(Winner::Named { name, has_won: true }) => Some(name),
        _ => evidence.value(end, "winner").filter(|value| verdict(value).is_none()),
    };
    found.scores.iter().find_map(|&(end, score)| {
        let winner = winner_at(end)?;
        let is_opener = is_same_name(opener, winner);
        let is_other = !is_opener && (other.is_empty() || is_same_name(other, winner));
        let is_against = (is_opener && score < Score::default()) || (is_other && score > Score::default());
        let seen =
            || format!("{} begins, but {} wins at an end whose score is {score}", quoted(opener), quoted(winner));
        is_against.then(|| (seen(), movers.key, [opener, if is_other { winner } else { other }]))
    })
}

/// The players have numbers, and the one who begins has the higher, so that the first payoff of a pair is the other's.
fn by_pairs<'a>(movers: &Movers<'a>, found: &EndScores<'_>) -> Option<Hint<'a>> {
    let [opener, other] = movers.names;
    let seen = || format!("player {opener} begins, but the first payoff of a pair is usually player {other}'s");
    (found.are_pairs && Score::from_text(opener)? > Score::from_text(other)?)
        .then(|| (seen(), movers.key, movers.names))
}

/// Textbooks draw MAX as a triangle that points up, and MIN as one that points down.
fn by_triangles<'a>(evidence: &Evidence<'a>, options: &PlayOptions) -> Option<Hint<'a>> {
    let is_shaped = |at, shape| evidence.look(at, "shape") == shape;
    let may_show_players = options.player_from.as_deref().is_none_or(|key| key == "shape");
    let begins_with_min =
        is_shaped(evidence.origin()?, "invtriangle") && evidence.inner().any(|at| is_shaped(at, "triangle"));
    let seen = "the start is a triangle that points down, which usually stands for MIN";
    (may_show_players && begins_with_min).then(|| (seen.to_owned(), "shape", ["invtriangle", "triangle"]))
}
