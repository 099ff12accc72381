//! Finds the scores of a game's ends.

use foldhash::HashMap;

use super::evidence::{EndValues, Evidence, TEXT, is_missing};
use super::numbers::{Number, all_in, score_in};
use super::options::PlayOptions;
use super::question::Question;
use crate::base::error::{Error, Setting, remedy};
use crate::base::text::quoted;
use crate::read::game::attributes::{RESULT_KEYS, SCORE_KEYS, VALUE_KEYS};
use crate::theory::graph::{GameGraph, Play, Position};
use crate::theory::value::Score;

/// How far apart two sums of payoffs may be, for their size, and still be one. Programs round their payoffs to floats.
const SUM_TOLERANCE: f64 = 1e-6;

/// The score of every end.
pub(super) struct EndScores<'a> {
    /// The attribute that they are from.
    pub(super) key: &'a str,
    pub(super) scores: Vec<(Position, Score)>,
    /// Whether each is the first of a pair of payoffs.
    pub(super) are_pairs: bool,
}

/// The number that `value` gives as the attribute `key`. Only a text may have words around it.
pub(super) fn number_of<'a>(key: &str, value: &'a str) -> Option<Number<'a>> {
    if key.eq_ignore_ascii_case(TEXT) {
        return score_in(value);
    }
    let has_words = value.contains(|c: char| c.is_alphabetic() && !matches!(c, 'e' | 'E'));
    <[_; 1]>::try_from(all_in(value)).ok().and_then(|[number]| (!has_words).then_some(number))
}

/// What the ends have for `key`, if that is a number at any.
pub(super) fn numeric<'a>(evidence: &Evidence<'a>, key: &'a str) -> Option<EndValues<'a>> {
    evidence.of_ends(key).filter(|ends| ends.values.iter().any(|(_, value)| number_of(key, value).is_some()))
}

/// The scores that the options ask for: those in the attribute that they name, else in the likeliest place.
pub(super) fn as_asked<'a>(evidence: &Evidence<'a>, options: &'a PlayOptions) -> Result<EndScores<'a>, Question> {
    let evidence = evidence.with_all_ends();
    if let Some(key) = &options.score_from {
        let ends = evidence.of_ends(key).ok_or_else(|| {
            Error::input(format!("no end of the game has the attribute {}", quoted(key)))
                .with_remedy(remedy!["check the spelling of the name after ", Setting::ScoreFrom])
        })?;
        return read(&evidence, &ends);
    }
    if let Some(scores) = in_usual_attribute(&evidence, options)? {
        return Ok(scores);
    }
    let mut others = VALUE_KEYS.iter().chain(RESULT_KEYS).chain([&TEXT]);
    let no_numbers = EndValues { key: TEXT, values: Vec::new(), are_on_moves: false };
    read(&evidence, &others.find_map(|key| numeric(&evidence, key)).unwrap_or(no_numbers))
}

/// The scores in an attribute whose name says that it has them. It is a question if two such attributes disagree.
pub(super) fn in_usual_attribute<'a>(
    evidence: &Evidence<'a>,
    options: &PlayOptions,
) -> Result<Option<EndScores<'a>>, Question> {
    let found: Vec<_> = SCORE_KEYS.iter().filter_map(|key| numeric(evidence, key)).collect();
    let Some(first) = found.first() else { return Ok(None) };
    let all = evidence.with_all_ends();
    let read_all = |ends: &EndValues<'a>| read(&all, &all.of_ends(ends.key).expect("some end has it"));
    let scores = read_all(first);
    let agrees = |other| read_all(other).ok().map(|it| it.scores).as_ref() == scores.as_ref().ok().map(|it| &it.scores);
    if let Some(other) = found[1..].iter().find(|&other| !agrees(other)) {
        let seen = format!("the scores could be in {} or in {}", first.described(), other.described());
        let ask = |question: Question, ends: &EndValues<'_>| {
            question.or(format!("they are in {}", quoted(ends.key)), from_attribute(ends.key, options))
        };
        return Err(found.iter().fold(Question::about(seen).at(other.values[0].0, other.key), ask));
    }
    scores.map(Some)
}

/// The options that read the game as scored by the attribute `key`.
pub(super) fn from_attribute(key: &str, options: &PlayOptions) -> PlayOptions {
    let PlayOptions { player_from, players, .. } = options.clone();
    PlayOptions { score_from: Some(key.to_owned()), player_from, players, ..PlayOptions::of(Play::Scored) }
}

/// The score that `ends` gives to each end of the evidence. Fails if one has none, or two.
pub(super) fn read<'a>(evidence: &Evidence<'a>, ends: &EndValues<'a>) -> Result<EndScores<'a>, Question> {
    let graph = evidence.graph;
    let key = ends.key;
    // Most ends share a few values, so each is parsed once.
    let mut parsed = HashMap::default();
    let mut scores = Vec::with_capacity(ends.values.len());
    let mut first: Option<(Position, Number<'_>)> = None;
    for &(end, value) in ends.values.iter().filter(|(_, value)| !is_missing(value)) {
        if !parsed.contains_key(value) {
            let number = number_of(key, value);
            if let Some(number) = &number {
                let (first_end, first_number) = first.get_or_insert_with(|| (end, number.clone()));
                require_one_sum(graph, (*first_end, first_number), (end, number)).map_err(|it| it.at(end, key))?;
            }
            parsed.insert(value, number.map(|number| number.score()));
        }
        scores.extend(parsed[value].map(|score| (end, score)));
    }
    scores.sort_by_key(|&(end, _)| end);
    scores.dedup();
    if let Some(&[(end, one), (_, other)]) = scores.array_windows().find(|[one, other]| one.0 == other.0) {
        let text = format!("{} is given two scores in {}: {one} and {other}", quoted(&graph.shown(end)), quoted(key));
        return Err(Question::about(text).with_help("give each score an end of its own").at(end, key));
    }
    let mut lacking = evidence.ends.iter().filter(|end| scores.binary_search_by_key(end, |(at, _)| at).is_err());
    if let Some(&end) = lacking.next() {
        let place = if key == TEXT { "as its label".to_owned() } else { format!("in {}", quoted(key)) };
        let help = remedy![
            format!("give every end a number {place}, or name the attribute that has them with "),
            Setting::ScoreFrom
        ];
        let is_lone = graph.roots().any(|root| root == end);
        let help = if is_lone { remedy![help, "; if it is a caption, give it game=false"] } else { help };
        let mut question = Question::about("").at(end, key);
        question.error = graph.no_score(end, lacking.count()).with_remedy(help);
        return Err(question);
    }
    Ok(EndScores { key, scores, are_pairs: first.is_some_and(|(_, number)| number.values.len() == 2) })
}

/// Asks what the scores in `key` mean, if an inner position of the scored `game` has one that best play does not give.
pub(super) fn require_agreement<'a>(evidence: &Evidence<'a>, game: &GameGraph, key: &'a str) -> Result<(), Question> {
    let score_at = |at| Some((at, number_of(key, evidence.value(at, key)?)?.score()));
    let written: Vec<_> = evidence.inner().filter_map(score_at).collect();
    let Some(solution) = (!written.is_empty()).then(|| game.solve().ok()).flatten() else { return Ok(()) };
    let is_wrong = |&(at, score): &(Position, Score)| solution.score(at) != Some(score);
    let Some((position, score)) = written.into_iter().find(is_wrong) else { return Ok(()) };
    let ours = solution.score(position).unwrap_or_default();
    let differs =
        format!("{} is {score} at {}, where minimax gives {ours}", quoted(key), quoted(&game.shown(position)));
    Err(Question::about(format!("{differs}, so the scores may count for the player to move")).at(position, key))
}

/// Refuses payoffs unless what one player gains, the other loses. Only then is the first of each pair a score.
fn require_one_sum(
    graph: &GameGraph,
    (first_end, first): (Position, &Number<'_>),
    (end, number): (Position, &Number<'_>),
) -> Result<(), Question> {
    let sum = |number: &Number<'_>| number.values.iter().map(|value| value.to_f64()).sum::<f64>();
    let size = |number: &Number<'_>| number.values.iter().map(|value| value.to_f64().abs()).sum::<f64>();
    let name = |end| quoted(&graph.shown(end));
    let seen = match [first.values.len(), number.values.len()] {
        [_, count] if count > 2 => format!("{} has payoffs for {count} players, but a game here has two", name(end)),
        [1, 1] => return Ok(()),
        [2, 2] if (sum(first) - sum(number)).abs() <= SUM_TOLERANCE * size(first).max(size(number)) => return Ok(()),
        [2, 2] => {
            let sums =
                format!("{} at {} and to {} at {}", sum(first) as f32, name(first_end), sum(number) as f32, name(end));
            format!("the payoffs add up to {sums}, so one player's gain is not the other's loss")
        }
        _ => {
            format!("of {} and {}, one has a pair of payoffs and the other a single score", name(first_end), name(end))
        }
    };
    Err(Question::about(seen).with_help("Gambit finds the equilibria of games with any payoffs"))
}
