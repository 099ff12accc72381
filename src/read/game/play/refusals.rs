//! Recognises the game trees that backward induction would get wrong: those with chance, and the dumps of a search.

use super::evidence::{Evidence, TEXT};
use super::question::Question;
use super::words::has_phrase;
use crate::base::text::{probability, quoted};
use crate::read::game::attributes::{KIND_KEYS, POSITION_COMMENT, PROBABILITY_KEYS, TURN_KEYS, VISIT_KEYS, is_among};
use crate::theory::graph::Position;
use crate::theory::value::Score;

/// How far from 1 the probabilities of a position's moves may add up to, since people round them.
const ROUNDING: f64 = 0.021;
/// How many positions are looked at for a count of visits. A search writes one on all.
const SAMPLE: usize = 1000;

/// Refuses a game in which chance makes some move.
pub(super) fn require_no_chance(evidence: &Evidence<'_>) -> Result<(), Question> {
    match called_chance(evidence).or_else(|| with_probabilities(evidence)) {
        Some((position, key)) => Err(chance_at(evidence, position).at(position, key)),
        None => Ok(()),
    }
}

/// The refusal of a game in which chance moves at `position`.
pub(super) fn chance_at(evidence: &Evidence<'_>, position: Position) -> Question {
    let name = quoted(&evidence.graph.shown(position));
    Question::about(format!("chance moves at {name}, and a game with chance is not solved here"))
        .with_help("Gambit and OpenSpiel solve games with chance and hidden information")
}

/// A position whose text or whose player is chance, with the attribute that says so.
fn called_chance(evidence: &Evidence<'_>) -> Option<(Position, &'static str)> {
    let graph = evidence.graph;
    let says_chance = |text: &str| {
        let word = text.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
        is_among(word.as_bytes(), &["chance", "机会节点", "機會節點", "随机节点", "隨機節點"])
    };
    let has_choice = |&at: &Position| graph.options(at).len() > 1;
    // A game of numbers alone is the commonest large one, and is passed over at once.
    if graph.any_text_has(|byte| byte | 0x20 == b'h' || !byte.is_ascii()) {
        let found = evidence.inner().filter(has_choice).find(|&at| says_chance(graph.label(at)));
        if let Some(position) = found {
            return Some((position, TEXT));
        }
    }
    TURN_KEYS.iter().chain(KIND_KEYS).find_map(|&key| {
        let is_chance = |value: &str| says_chance(value) || value.eq_ignore_ascii_case("nature");
        let on_move = evidence.on_moves(key).find(|(.., value)| is_chance(value)).map(|(from, ..)| from);
        let on_position = || evidence.inner().find(|&at| evidence.value(at, key).is_some_and(is_chance));
        Some((on_move.or_else(|| graph.any_position_has(key).then(on_position)?)?, key))
    })
}

/// A position whose moves have probabilities, in an attribute or as labels that add up to 1.
fn with_probabilities(evidence: &Evidence<'_>) -> Option<(Position, &'static str)> {
    let graph = evidence.graph;
    for key in PROBABILITY_KEYS {
        if let Some((from, ..)) = evidence.on_moves(key).find(|(.., value)| probability(value).is_some()) {
            return Some((from, key));
        }
    }
    if !graph.any_move_label(|label| probability(label).is_some()) {
        return None;
    }
    let total = |at| graph.labelled_options(at).map(|(_, label)| probability(label?)).sum::<Option<f64>>();
    let totals: Vec<_> =
        evidence.inner().filter(|&at| graph.options(at).len() > 1).filter_map(|at| Some((at, total(at)?))).collect();
    // Where some do not add up, the fractions are parts of a heap.
    totals.iter().all(|(_, total)| (total - 1.0).abs() < ROUNDING).then_some((totals.first()?.0, TEXT))
}

/// Refuses the tree that a search has visited. Its leaves are where the search stopped, and no ends of the game.
pub(super) fn require_no_search(evidence: &Evidence<'_>) -> Result<(), Question> {
    let graph = evidence.graph;
    let has_count =
        |text: &str| has_phrase(&text.to_lowercase(), "visits") && text.contains(|c: char| c.is_ascii_digit());
    let key_at = |at| {
        let in_attribute = VISIT_KEYS.iter().copied().find(|key| evidence.value(at, key).is_some());
        Some((at, in_attribute.or_else(|| has_count(graph.label(at)).then_some(TEXT))?))
    };
    let Some((position, key)) = graph.positions().take(SAMPLE).find_map(key_at) else { return Ok(()) };
    let name = quoted(&graph.shown(position));
    let seen =
        format!("{name} counts its visits, so this is the dump of a search, whose leaves are not the ends of the game");
    Err(Question::about(seen).with_help("write out the whole game instead, down to its ends").at(position, key))
}

/// Refuses a line such as `p=6` that is meant to give the end `p` its score, and has become a position of its own.
pub(super) fn require_no_stray_scores(evidence: &Evidence<'_>) -> Result<(), Question> {
    let graph = evidence.graph;
    if !graph.any_name_has(|byte| byte == b'=') {
        return Ok(());
    }
    let stray = |at| {
        let (name, number) = graph.name(at).split_once('=')?;
        let score = Score::from_text(number)?;
        graph.get(name.trim()).is_some_and(|end| graph.is_end(end)).then_some((at, name.trim(), score))
    };
    let Some((position, name, score)) = graph.roots().filter(|&at| graph.is_end(at)).find_map(stray) else {
        return Ok(());
    };
    let seen =
        format!("{} looks like the score of {}, but is read as a position", quoted(graph.name(position)), quoted(name));
    let comment = format!("{POSITION_COMMENT}[{}, {{\"score\": {score}}}]", serde_json::Value::from(name));
    Err(Question::about(seen).with_help(format!("write each such line as {comment}")).at(position, TEXT))
}
