//! Verifies the values that someone claims, such as a student's homework or another program's output.
//!
//! The claims are compared with values that are computed afresh, without the solver. One slip makes many labels above it
//! wrong too, so the report tells first mistakes from those that only follow from them.

mod scores;
mod truth;
pub(crate) mod words;

use std::collections::BTreeSet;

use truth::{Truth, for_opponent, least_missing};

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::text::{listed, printable};
use crate::theory::graph::{Cycle, GameGraph, Order, Play, Player, Position, Reduction};
use crate::theory::value::Outcome;

/// What is claimed of one position, as it was written.
#[derive(Clone, Debug, Default)]
pub(crate) struct Claim {
    pub(crate) value: Option<String>,
    pub(crate) outcome: Option<String>,
    /// Only a scored game has any.
    pub(crate) scores: Vec<ScoreClaim>,
    /// The line that makes the claim, or 0 if none is known.
    pub(crate) line: usize,
}

/// A score that is claimed of a position.
#[derive(Clone, Debug)]
pub(crate) struct ScoreClaim {
    /// What a report calls it.
    pub(crate) attribute: &'static str,
    pub(crate) text: String,
    /// Who moves, if the claim tells the movers apart. A score that stands alone is for whoever is to move.
    pub(crate) mover: Option<Player>,
}

impl Claim {
    pub(crate) fn is_empty(&self) -> bool {
        self.value.is_none() && self.outcome.is_none() && self.scores.is_empty()
    }

    fn mistake(&self, at: Position, attribute: &'static str, found: &str, right: String, reason: String) -> Mistake {
        Mistake { position: at, line: self.line, attribute, found: found.to_owned(), right, reason, follows_from: None }
    }
}

/// A wrong label.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// The position that has it.
    pub position: Position,
    /// The line on which it is given; 0 if that is not known.
    pub line: usize,
    /// `grundy` or `outcome`, or for a score `score` or the like.
    pub attribute: &'static str,
    /// What the label says.
    pub found: String,
    /// What it should say.
    pub right: String,
    /// Why.
    pub reason: String,
    /// The position whose wrong label this one merely follows from; `None` for a first mistake.
    pub follows_from: Option<Position>,
}

/// What [`check`](crate::check()) found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CheckReport {
    /// First mistakes, and then those that follow from them, each by line.
    pub mistakes: Vec<Mistake>,
    /// The positions with neither a value nor an outcome. In a scored game, the inner ones with no score.
    pub unlabelled: Vec<Position>,
    /// The number of positions with a value, an outcome or a score.
    pub checked: usize,
}

impl CheckReport {
    /// Counts the positions that `reduction` merges as one, which is labelled if any of them is.
    pub fn merge_unlabelled(&mut self, reduction: &Reduction) {
        let unlabelled: BTreeSet<_> = self.unlabelled.iter().copied().collect();
        let classes = reduction.graph().positions().map(|position| reduction.merged(position));
        self.unlabelled =
            classes.filter(|class| class.iter().all(|it| unlabelled.contains(it))).map(|class| class[0]).collect();
    }
}

/// Compares the `claims`, one for each position, with the definitions. Cycles are an error unless `loopy`.
///
/// The play is misère if the caller or the game says so.
pub(crate) fn verify(graph: &GameGraph, claims: &[Claim], misere: bool, loopy: bool) -> Result<CheckReport> {
    graph.require_known_turns()?;
    let mut mistakes = match graph.play() {
        Play::Scored if misere => {
            let error = Error::new(ErrorKind::Undefined, "a scored game has no misère play");
            return Err(error.with_help("check it by its scores, or read it with the play set to misere"));
        }
        Play::Scored => scores::mistakes(graph, claims)?,
        play => wrong_values_and_outcomes(graph, claims, misere || play == Play::Misere, loopy)?,
    };
    mistakes.sort_by_key(|mistake| (mistake.follows_from.is_some(), mistake.line));
    // The scores of the ends are given, so nobody has to work them out.
    let is_unlabelled = |&at: &Position| claims[at.index()].is_empty() && graph.end_score(at).is_none();
    let unlabelled = graph.positions().filter(is_unlabelled).collect();
    Ok(CheckReport { mistakes, checked: claims.iter().filter(|claim| !claim.is_empty()).count(), unlabelled })
}

fn wrong_values_and_outcomes(graph: &GameGraph, claims: &[Claim], misere: bool, loopy: bool) -> Result<Vec<Mistake>> {
    if misere && graph.has_splits() && claims.iter().any(|claim| claim.outcome.is_some()) {
        let error = Error::new(ErrorKind::Undefined, "misère outcomes cannot be checked through splits");
        return Err(error.with_help("check the game with its splits written out as positions"));
    }
    let checker = Checker { graph, claims, truth: Truth::new(graph, misere), misere };
    if checker.truth.has_cycle
        && (!loopy || graph.has_splits())
        && let Some(cycle) = Cycle::find(graph, &Order::new(graph))
    {
        return Err(cycle.error(graph));
    }
    let wrong_values = graph.positions().filter_map(|position| checker.wrong_value(position)).collect();
    let wrong_outcomes = graph.positions().filter_map(|position| checker.wrong_outcome(position)).collect();
    Ok([wrong_values, wrong_outcomes].map(|suspects| trace(suspects, &checker.truth.predecessors)).concat())
}

struct Checker<'a> {
    graph: &'a GameGraph,
    claims: &'a [Claim],
    truth: Truth,
    misere: bool,
}

/// A mistake, and whether the label would be right if the labels of its options were.
type Suspect = (Mistake, bool);

/// A finite value, written as `2`, `*2` or, by a spreadsheet, `2.0`.
fn finite(text: &str) -> Option<u64> {
    let number = if text == "*" { 1.0 } else { text.trim_start_matches('*').parse::<f64>().ok()? };
    (number >= 0.0 && number.fract() == 0.0).then_some(number as u64)
}

/// Whether `text` says that there is no such value.
fn says_none(text: &str) -> bool {
    ["none", "null", "-", "na", "nan"].contains(&text.to_lowercase().as_str())
}

/// Whether `text` is `inf` or `∞`, with the right exits if it gives any.
fn is_infinity(text: &str, exits: &BTreeSet<u64>) -> bool {
    let text = text.to_lowercase();
    let Some(rest) = ["infinity", "inf", "∞", "null"].iter().find_map(|word| text.strip_prefix(word)) else {
        return false;
    };
    let items = rest.split(['(', ')', '{', '}', ',', ' ']).filter(|item| !item.is_empty());
    let given: Option<BTreeSet<u64>> = items.map(|item| item.parse().ok()).collect();
    rest.is_empty() || given.as_ref() == Some(exits)
}

impl Checker<'_> {
    fn name(&self, position: Position) -> String {
        printable(&self.graph.shown(position)).into_owned()
    }

    /// The mistake in the claimed value of `position`, if there is one.
    fn wrong_value(&self, position: Position) -> Option<Suspect> {
        let graph = self.graph;
        let claim = &self.claims[position.index()];
        let found = claim.value.as_deref()?;
        if self.truth.lacks_value[position.index()] {
            let cause = if graph.has_extra_turns() {
                "a player can move twice running"
            } else {
                "it can reach a marked win or draw"
            };
            let reason = format!("{cause}, so it has no Grundy value");
            return (!says_none(found))
                .then(|| (claim.mistake(position, "grundy", found, "none".to_owned(), reason), false));
        }
        let right = self.truth.values[position.index()];
        let values = self.truth.option_values(graph, position);
        if right.map_or_else(|| is_infinity(found, &values), |right| finite(found) == Some(right)) {
            return None;
        }
        let set = listed(&values, 20);
        let parts = graph.options(position).filter_map(|part| self.truth.values[part.index()]);
        let reason = match right {
            Some(right) if graph.is_split(position) => {
                format!("it is the sum of parts with the values {}, whose XOR is {right}", listed(parts, 20))
            }
            Some(_) if let Some(ending) = graph.ending(position) => format!("it is marked {ending}"),
            Some(_) if graph.options(position).len() == 0 => "it has no moves".to_owned(),
            Some(right) => format!("its options have the values {{{set}}}, whose mex is {right}"),
            None => format!(
                "an option with no finite value has no move to {}, the mex of {{{set}}}, so play can go round for ever",
                least_missing(&values)
            ),
        };
        let believed =
            |to: Position| self.claims[to.index()].value.as_deref().map_or(self.truth.values[to.index()], finite);
        let believed = graph.options(position).filter_map(believed);
        let implied = if graph.is_split(position) {
            believed.fold(0, |sum, value| sum ^ value)
        } else {
            least_missing(&believed.collect())
        };
        let infinite = || format!("inf({})", values.iter().map(u64::to_string).collect::<Vec<_>>().join(","));
        let right = right.map_or_else(infinite, |right| right.to_string());
        Some((claim.mistake(position, "grundy", found, right, reason), finite(found) == Some(implied)))
    }

    fn claimed_outcome(&self, position: Position) -> Option<Outcome> {
        words::claimed_by(self.claims[position.index()].outcome.as_deref()?)
    }

    /// The mistake in the claimed outcome of `position`, if there is one.
    fn wrong_outcome(&self, position: Position) -> Option<Suspect> {
        let graph = self.graph;
        let claim = &self.claims[position.index()];
        let found = claim.outcome.as_deref()?;
        let claimed = self.claimed_outcome(position);
        let right = self.truth.outcomes[position.index()];
        if claimed == Some(right) {
            return None;
        }
        let is_end = graph.options(position).len() == 0;
        let wins = |&to: &Position| for_opponent(graph, position, to, self.truth.outcomes[to.index()]) == Outcome::P;
        let has_extra_turn = graph.options(position).any(|to| graph.keeps_turn(position, to));
        let reason = match (right, graph.options(position).find(wins)) {
            _ if graph.is_split(position) => {
                format!("the XOR of its parts is {}", self.truth.values[position.index()].unwrap_or(0))
            }
            _ if let Some(ending) = graph.ending(position) => format!("it is marked {ending}"),
            _ if is_end && self.misere => "it has no moves, which wins under misère play".to_owned(),
            _ if is_end => "it has no moves, which loses under normal play".to_owned(),
            (Outcome::N, Some(to)) if graph.keeps_turn(position, to) => {
                format!("it has a move to {}, an N-position at which the same player moves again", self.name(to))
            }
            (Outcome::N, Some(to)) => format!("it has a move to {}, a P-position", self.name(to)),
            (Outcome::Draw, _) if has_extra_turn => "no move wins, but one leads to a draw".to_owned(),
            _ if has_extra_turn => {
                "every move leaves the opponent an N-position, or the same player a P-position".to_owned()
            }
            (Outcome::Draw, _) => "no move leads to a P-position, but one leads to a draw".to_owned(),
            _ => "every move leads to an N-position".to_owned(),
        };
        let believed = |to: Position| self.claimed_outcome(to).unwrap_or(self.truth.outcomes[to.index()]);
        let reaches =
            |outcome| graph.options(position).any(|to| for_opponent(graph, position, to, believed(to)) == outcome);
        let without_win = if reaches(Outcome::Draw) { Outcome::Draw } else { Outcome::P };
        let implied = if reaches(Outcome::P) || (is_end && self.misere) { Outcome::N } else { without_win };
        let mut mistake = claim.mistake(position, "outcome", found, words::in_manner_of(found, right), reason);
        let by_own_value = claim.value.as_deref().and_then(finite).map(|value| Outcome::lost_if(value == 0));
        mistake.follows_from = (!self.misere && claimed.is_some() && by_own_value == claimed).then_some(position);
        Some((mistake, claimed == Some(implied) && !graph.is_split(position)))
    }
}

/// Finds the wrong label that each mistake follows from, working up the graph from the first mistakes.
///
/// Wrong labels round a cycle may agree with each other and follow from nothing else. They all count as first mistakes.
fn trace(mut suspects: Vec<Suspect>, predecessors: &[Vec<Position>]) -> Vec<Mistake> {
    let index_of: foldhash::HashMap<Position, usize> =
        suspects.iter().enumerate().map(|(index, (mistake, _))| (mistake.position, index)).collect();
    let is_cause = |(mistake, is_consistent): &&Suspect| !is_consistent || mistake.follows_from.is_some();
    let mut blamed: Vec<_> = suspects.iter().filter(is_cause).map(|(mistake, _)| mistake.position).collect();
    while let Some(cause) = blamed.pop() {
        for index in predecessors[cause.index()].iter().filter_map(|from| index_of.get(from)) {
            if let (mistake @ Mistake { follows_from: None, .. }, true) = &mut suspects[*index] {
                mistake.follows_from = Some(cause);
                blamed.push(mistake.position);
            }
        }
    }
    suspects.into_iter().map(|(mistake, _)| mistake).collect()
}
