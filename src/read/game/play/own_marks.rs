//! The marks `terminal` and `nimber`, which mean the same in every file.

use super::evidence::{Evidence, is_missing};
use super::options::{Meaning, PlayOptions};
use super::question::Question;
use crate::base::error::Error;
use crate::base::text::{boolean, quoted};
use crate::theory::graph::{Ending, GameGraph, Position};

/// The attribute that marks a result.
pub(super) const TERMINAL: &str = "terminal";

/// The ending of each position that has one of the marks. `terminal` is left to the options if they give it a meaning.
pub(super) fn find(graph: &GameGraph, options: &PlayOptions) -> Result<Vec<(Position, Ending)>, Question> {
    let mut marks = Vec::new();
    if graph.has_attributes() {
        let reads_terminal = !options.keys().into_iter().flatten().any(|key| key.eq_ignore_ascii_case(TERMINAL));
        for position in graph.positions() {
            marks.extend(own_mark(graph, position, reads_terminal)?.map(|ending| (position, ending)));
        }
    }
    Ok(marks)
}

fn own_mark(graph: &GameGraph, position: Position, reads_terminal: bool) -> Result<Option<Ending>, Question> {
    let list = graph.attribute_list(position);
    let name = || quoted(&graph.shown(position));
    let mut marks = Vec::new();
    if reads_terminal {
        marks.extend(list.all(TERMINAL).filter_map(|entry| Ending::from_word(entry.value)));
    }
    for entry in list.all("nimber").filter(|entry| !is_missing(entry.value)) {
        let size = entry.value.trim().trim_start_matches('*').parse::<f64>().ok();
        let Some(size) = size.filter(|size| *size >= 0.0 && size.fract() == 0.0) else {
            let text = format!("the nimber of {} is {}, which is no whole number", name(), quoted(entry.value));
            let error = Error::input(text).with_help("give the size of a Nim heap, or rename the attribute");
            return Err(Question::from(error).at(position, "nimber"));
        };
        marks.push(Ending::Nimber(size as u64));
    }
    match marks.iter().find(|&other| *other != marks[0]) {
        Some(other) => {
            let error = Error::input(format!("{} is marked both {} and {other}", name(), marks[0]));
            Err(Question::from(error.with_help("keep one of the marks")).at(position, other.attribute().0))
        }
        None => Ok(marks.first().copied()),
    }
}

/// Refuses a value of `terminal` that is neither one of ours nor a flag, since it may well be a result.
pub(super) fn require_known_terminals(evidence: &Evidence<'_>, options: &PlayOptions) -> Result<(), Question> {
    if !evidence.graph.has_attributes() {
        return Ok(());
    }
    let is_flag = |value: &str| match value.parse::<f64>() {
        Ok(number) => number == 0.0 || number == 1.0,
        Err(_) => boolean(value.as_bytes()).is_some(),
    };
    let is_unknown = |value: &&str| Ending::from_word(value).is_none() && !is_flag(value) && !is_missing(value);
    let unknown_at = |at| Some((at, evidence.values(at, TERMINAL).find(is_unknown)?));
    let Some((position, value)) = evidence.graph.positions().find_map(unknown_at) else { return Ok(()) };
    let name = quoted(&evidence.graph.shown(position));
    let seen = format!("`terminal` is {} at {name}, which is none of win, loss and draw", quoted(value));
    let mut question = Question::about(seen).at(position, TERMINAL);
    let all = evidence.with_all_ends();
    let values = all.of_ends(TERMINAL).map(|ends| ends.distinct()).unwrap_or_default();
    let as_scores = PlayOptions { score_from: Some(TERMINAL.into()), ..options.clone() };
    question = question.or("the values are the first player's scores", as_scores);
    for (when, guess) in [
        ("nobody has won", Meaning::Draw),
        ("the player to move has lost", Meaning::Loss),
        ("the player to move has won", Meaning::Win),
    ] {
        let results = values.iter().map(|&value| (value.to_owned(), Meaning::from_text(value).unwrap_or(guess)));
        let options = PlayOptions { result_from: Some(TERMINAL.into()), results: results.collect(), ..options.clone() };
        question = question.or(format!("{} means that {when}", quoted(value)), options);
    }
    Err(question)
}
