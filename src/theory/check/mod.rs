//! Verifies the values that someone claims, such as a student's homework or another program's output.
//!
//! The claims are compared with values that are computed afresh, without the solver. One slip makes many labels above it
//! wrong too, so the report tells first mistakes from those that only follow from them.

mod truth;

use std::collections::BTreeSet;

use truth::{Truth, least_missing};

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::text::{listed, printable};
use crate::theory::graph::{Cycle, GameGraph, Order, Position, Reduction};
use crate::theory::value::Outcome;

/// What is claimed of one position, as it was written.
#[derive(Clone, Debug, Default)]
pub(crate) struct Claim {
    pub(crate) value: Option<String>,
    pub(crate) outcome: Option<String>,
    /// The line that makes the claim, or 0 if none is known.
    pub(crate) line: usize,
}

impl Claim {
    pub(crate) fn is_empty(&self) -> bool {
        self.value.is_none() && self.outcome.is_none()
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
    /// `grundy` or `outcome`.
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
    /// The positions with neither a value nor an outcome.
    pub unlabelled: Vec<Position>,
    /// The number of positions with a value or an outcome.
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
pub(crate) fn verify(graph: &GameGraph, claims: &[Claim], misere: bool, loopy: bool) -> Result<CheckReport> {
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
    let mut mistakes = checker.trace(graph.positions().filter_map(|position| checker.wrong_value(position)).collect());
    mistakes.extend(checker.trace(graph.positions().filter_map(|position| checker.wrong_outcome(position)).collect()));
    mistakes.sort_by_key(|mistake| (mistake.follows_from.is_some(), mistake.line));
    let unlabelled: Vec<_> = graph.positions().filter(|position| claims[position.index()].is_empty()).collect();
    Ok(CheckReport { mistakes, checked: graph.position_count() - unlabelled.len(), unlabelled })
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

    fn mistake(&self, at: Position, attribute: &'static str, found: &str, right: String, reason: String) -> Mistake {
        let line = self.claims[at.index()].line;
        Mistake { position: at, line, attribute, found: found.to_owned(), right, reason, follows_from: None }
    }

    /// The mistake in the claimed value of `position`, if there is one.
    fn wrong_value(&self, position: Position) -> Option<Suspect> {
        let graph = self.graph;
        let found = self.claims[position.index()].value.as_deref()?;
        if self.truth.lacks_value[position.index()] {
            let reason = "it can reach a marked win or draw, so it has no Grundy value".to_owned();
            let says_so = ["none", "null", "-", "na", "nan"].contains(&found.to_lowercase().as_str());
            return (!says_so).then(|| (self.mistake(position, "grundy", found, "none".to_owned(), reason), false));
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
        Some((self.mistake(position, "grundy", found, right, reason), finite(found) == Some(implied)))
    }

    fn claimed_outcome(&self, position: Position) -> Option<Outcome> {
        let text = self.claims[position.index()].outcome.as_deref()?;
        [Outcome::P, Outcome::N, Outcome::Draw].into_iter().find(|outcome| text.eq_ignore_ascii_case(outcome.letter()))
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
        let reason = match (right, graph.options(position).find(|to| self.truth.outcomes[to.index()] == Outcome::P)) {
            _ if graph.is_split(position) => {
                format!("the XOR of its parts is {}", self.truth.values[position.index()].unwrap_or(0))
            }
            _ if let Some(ending) = graph.ending(position) => format!("it is marked {ending}"),
            _ if is_end && self.misere => "it has no moves, which wins under misère play".to_owned(),
            _ if is_end => "it has no moves, which loses under normal play".to_owned(),
            (Outcome::N, Some(to)) => format!("it has a move to {}, a P-position", self.name(to)),
            (Outcome::Draw, _) => "no move leads to a P-position, but one leads to a draw".to_owned(),
            _ => "every move leads to an N-position".to_owned(),
        };
        let believed = |to: Position| self.claimed_outcome(to).unwrap_or(self.truth.outcomes[to.index()]);
        let reaches = |outcome| graph.options(position).any(|to| believed(to) == outcome);
        let without_win = if reaches(Outcome::Draw) { Outcome::Draw } else { Outcome::P };
        let implied = if reaches(Outcome::P) || (is_end && self.misere) { Outcome::N } else { without_win };
        let mut mistake = self.mistake(position, "outcome", found, right.to_string(), reason);
        let by_own_value = claim.value.as_deref().and_then(finite).map(|value| Outcome::lost_if(value == 0));
        mistake.follows_from = (!self.misere && claimed.is_some() && by_own_value == claimed).then_some(position);
        Some((mistake, claimed == Some(implied) && !graph.is_split(position)))
    }

    /// Finds the wrong label that each mistake follows from, working up the graph from the first mistakes.
    ///
    /// Wrong labels round a cycle may agree with each other and follow from nothing else. They all count as first mistakes.
    fn trace(&self, mut suspects: Vec<Suspect>) -> Vec<Mistake> {
        let index_of: foldhash::HashMap<Position, usize> =
            suspects.iter().enumerate().map(|(index, (mistake, _))| (mistake.position, index)).collect();
        let is_cause = |(mistake, is_consistent): &&Suspect| !is_consistent || mistake.follows_from.is_some();
        let mut blamed: Vec<_> = suspects.iter().filter(is_cause).map(|(mistake, _)| mistake.position).collect();
        while let Some(cause) = blamed.pop() {
            for index in self.truth.predecessors[cause.index()].iter().filter_map(|from| index_of.get(from)) {
                if let (mistake @ Mistake { follows_from: None, .. }, true) = &mut suspects[*index] {
                    mistake.follows_from = Some(cause);
                    blamed.push(mistake.position);
                }
            }
        }
        suspects.into_iter().map(|(mistake, _)| mistake).collect()
    }
}
