//! Tells numbers that may be the scores of the ends from those that only name positions.
//!
//! Most numbers in a game are heaps, coordinates or counts, and then the inner positions have them too. Scores stand
//! on the ends alone, or else every inner position has the score of one of its options.

use super::evidence::{EndValues, Evidence, TEXT};
use super::numbers::{Number, all_in};
use super::scores::number_of;
use crate::read::game::attributes::VALUE_KEYS;
use crate::theory::graph::Position;
use crate::theory::value::Score;

/// How many ends are looked at to tell whether they have numbers. A scored game has one on every end.
const SAMPLE: usize = 1000;
/// How many of their numbers each inner position is compared with.
const KINDS: usize = 8;

/// The places where a file may have numbers that are scores, although nothing calls them so.
pub(super) fn keys<'a>(evidence: &Evidence<'a>) -> impl Iterator<Item = &'static str> + use<'a> {
    let graph = evidence.graph;
    // A table may have them on the rows of the last moves. On other moves too, they are weights.
    let is_on_last_moves =
        move |key| graph.any_move_has(key) && evidence.on_moves(key).all(|(_, to, _)| graph.is_end(to));
    let keys: Vec<_> =
        VALUE_KEYS.iter().copied().filter(|key| graph.any_position_has(key) || is_on_last_moves(key)).collect();
    keys.into_iter().chain([TEXT])
}

/// The numbers that the first ends have for `key`, and the number of those ends.
pub(super) fn sample<'a>(evidence: &Evidence<'a>, key: &'a str) -> (Vec<Number<'a>>, usize) {
    let ends = &evidence.ends[..evidence.ends.len().min(SAMPLE)];
    if key == TEXT {
        return (ends.iter().filter_map(|&end| number_at(evidence, end, key)).collect(), ends.len());
    }
    let values = evidence.of_ends(key).map(|found| found.values).unwrap_or_default();
    (values.into_iter().take(SAMPLE).filter_map(|(_, value)| number_of(key, value)).collect(), ends.len())
}

fn number_at<'a>(evidence: &Evidence<'a>, position: Position, key: &str) -> Option<Number<'a>> {
    number_of(key, evidence.value(position, key)?)
}

/// What the ends have for `key`, if they differ in a number there that could be their score.
pub(super) fn possible_scores<'a>(evidence: &Evidence<'a>, key: &'a str) -> Option<EndValues<'a>> {
    let (sample, _) = sample(evidence, key);
    let is_called_so = sample.first()?.is_called_a_score();
    if !is_called_so
        && names_inner_positions(evidence, key, &sample)
        && !are_gains_and_losses(evidence, key, &sample)
        && !holds_minimax(evidence, key)
    {
        return None;
    }
    let evidence = evidence.without_lone_ends();
    let ends = evidence.of_ends(key)?;
    let numbers: Vec<_> = ends.values.iter().filter_map(|(_, value)| number_of(key, value)).collect();
    let first = numbers.first()?;
    let is_on_most = 2 * numbers.len() >= evidence.ends.len();
    // Three or more numbers are heaps or a board.
    let are_alike = first.values.len() <= 2 && numbers.iter().all(|number| number.values.len() == first.values.len());
    let differ = numbers.iter().any(|number| number.values != first.values);
    (is_on_most && are_alike && differ && !counts_the_ends(&numbers)).then_some(ends)
}

/// Whether the ends have numbers for `key` that are not plainly the heaps that are left there.
pub(super) fn has_numbers<'a>(evidence: &Evidence<'a>, key: &'a str) -> bool {
    let (sample, _) = sample(evidence, key);
    let are_lists = sample.iter().any(|number| number.values.len() > 1);
    let score = |at| Some(number_at(evidence, at, key)?.score());
    let falls =
        |from| evidence.graph.options(from).all(|to| score(to).zip(score(from)).is_some_and(|(to, from)| to < from));
    let are_heaps = || (are_lists && names_inner_positions(evidence, key, &sample)) || evidence.inner().all(falls);
    !sample.is_empty() && sample.iter().all(|number| number.values.len() <= 2) && !are_heaps()
}

/// Whether the numbers of the ends lie on both sides of 0, as no heaps do. On a line, inner positions have signs too.
fn are_gains_and_losses(evidence: &Evidence<'_>, key: &str, of_ends: &[Number<'_>]) -> bool {
    let has = |is_wanted: fn(&Score, &Score) -> bool| {
        of_ends.iter().any(|number| number.values.len() == 1 && is_wanted(&number.score(), &Score::default()))
    };
    let has_sign = |at| number_at(evidence, at, key).is_some_and(|number| number.has_sign());
    has(Score::gt)
        && has(Score::lt)
        && (key != TEXT || of_ends[0].is_called_a_value() || !evidence.inner().any(has_sign))
}

/// Whether some inner position has a number that is written like one of these, as heaps and coordinates are.
fn names_inner_positions(evidence: &Evidence<'_>, key: &str, of_ends: &[Number<'_>]) -> bool {
    let is_alike = |number: &Number<'_>| of_ends.iter().take(KINDS).any(|kind| kind.is_like(number));
    let graph = evidence.graph;
    // Where ends such as `4 [label=12]` hide one number behind another, names are only identifiers.
    let hides_name = |&end: &Position| {
        let named = Score::from_text(graph.name(end));
        named.is_some() && number_at(evidence, end, TEXT).is_some_and(|number| Some(number.score()) != named)
    };
    let are_identifiers = key == TEXT && evidence.ends.iter().take(KINDS).any(hides_name);
    let shows_text = |at| !are_identifiers || graph.own_label(at).is_some();
    let inner = graph.positions().filter(|&at| !graph.is_end(at) && shows_text(at));
    let mut alike = inner.filter_map(|at| evidence.value(at, key)).filter(|value| all_in(value).iter().any(is_alike));
    // One number on several inner positions, and no other, only holds the place of a score.
    let Some(first) = alike.next() else { return false };
    let mut others = alike.peekable();
    others.peek().is_none() || others.any(|value| value != first)
}

/// Whether the number of every inner position is the greatest or the least of its options' numbers. That is a solved
/// minimax tree, since no heap moves to itself.
fn holds_minimax(evidence: &Evidence<'_>, key: &str) -> bool {
    let graph = evidence.graph;
    let is_score = |number: &Number<'_>| number.values.len() == 1 || number.is_decimal;
    let score = |at| Some(number_at(evidence, at, key).filter(is_score)?.score());
    let is_extreme = |at| {
        let Some(own) = score(at) else { return false };
        let options: Vec<_> = graph.options(at).filter_map(score).collect();
        options.iter().max() == Some(&own) || options.iter().min() == Some(&own)
    };
    // No two positions have one name, so names alone are never such a tree.
    (key != TEXT || graph.has_labels()) && evidence.inner().all(is_extreme)
}

/// Whether the numbers just count the ends, as in `end 1`, `end 2` and `end 3`.
fn counts_the_ends(numbers: &[Number<'_>]) -> bool {
    let noun = numbers[0].before;
    let is_noun = noun.len() > 2 && !numbers[0].is_called_a_score() && !noun.eq_ignore_ascii_case("value");
    let mut sorted: Vec<_> = numbers.iter().map(Number::score).collect();
    sorted.sort_unstable();
    let are_counted = sorted.into_iter().zip(1..).all(|(number, count)| number == count.into());
    is_noun && are_counted && numbers.iter().all(|number| number.before == noun)
}
