//! How many games of a batch have each value, outcome or score. These counts stand in place of its rows.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde::Serialize;

use super::BatchFormat;
use super::answer::Answer;
use crate::base::error::Error;
use crate::base::escape::csv_line;
use crate::theory::value::Score;
use crate::write::output::{aligned, json_line, row};
use crate::write::report::SCHEMA;
use crate::write::report::cell::Cell;
use crate::write::report::column::Column;

/// What a game is counted under. Each counts under every fact that it has.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Fact {
    Answered,
    Failed,
    /// It has no start, and so none of the facts below.
    NoStart,
    Outcome(char),
    Value(u64),
    InfiniteValue,
    Score(Score),
}

/// The counts of some games.
#[derive(Clone, Debug, Default)]
pub(crate) struct BatchCounts(BTreeMap<Fact, usize>);

#[derive(Default, Serialize)]
struct CountsJson {
    schema: u8,
    graphs: usize,
    errors: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    without_start: Option<usize>,
    outcomes: IndexMap<String, usize>,
    /// From the lowest up, and the infinite ones last as `inf`.
    values: IndexMap<String, usize>,
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    scores: IndexMap<String, usize>,
}

impl BatchCounts {
    /// Counts one more game.
    pub(crate) fn add(&mut self, result: Result<&Answer, &Error>) {
        let mut count = |fact| *self.0.entry(fact).or_default() += 1;
        let Ok(answer) = result else { return count(Fact::Failed) };
        count(Fact::Answered);
        if matches!(answer.start(), Cell::Missing) {
            count(Fact::NoStart);
        }
        for column in [Column::Grundy, Column::Outcome, Column::Score] {
            match answer.cell(column) {
                Cell::Number(value) => count(Fact::Value(value)),
                Cell::Infinite(_) => count(Fact::InfiniteValue),
                Cell::Word(letter) => letter.chars().for_each(|letter| count(Fact::Outcome(letter))),
                Cell::Score(score) => count(Fact::Score(score.0)),
                _ => {}
            }
        }
    }

    /// Adds the counts of some other games.
    pub(crate) fn absorb(&mut self, other: Self) {
        for (fact, count) in other.0 {
            *self.0.entry(fact).or_default() += count;
        }
    }

    /// The counts as text. CSV has a row for each value, or for each score if no game has a value.
    pub(crate) fn text(&self, format: BatchFormat) -> String {
        let counts = self.grouped();
        let table = |heading: &str, counts: &IndexMap<String, usize>| {
            let rows = counts.iter().map(|(fact, count)| row![fact, count]);
            std::iter::once(row![heading, "graphs"]).chain(rows).collect::<Vec<_>>()
        };
        match format {
            BatchFormat::JsonLines => json_line(&counts),
            BatchFormat::Csv => {
                let is_scored = counts.values.is_empty() && !counts.scores.is_empty();
                let rows = if is_scored { table("score", &counts.scores) } else { table("value", &counts.values) };
                rows.iter().map(|row| csv_line(row)).collect()
            }
            BatchFormat::Table => {
                let mut totals = vec![row!["graphs", counts.graphs]];
                totals.extend((counts.errors > 0).then(|| row!["errors", counts.errors]));
                totals.extend(counts.without_start.map(|count| row!["without a start", count]));
                totals.extend(counts.outcomes.iter().map(|(letter, count)| row![format!("outcome {letter}"), count]));
                let mut text = aligned("", &totals);
                for (heading, counts) in [("value", &counts.values), ("score", &counts.scores)] {
                    if !counts.is_empty() {
                        text += &format!("\n{}", aligned("", &table(heading, counts)));
                    }
                }
                text
            }
        }
    }

    fn grouped(&self) -> CountsJson {
        let mut json = CountsJson { schema: SCHEMA, ..CountsJson::default() };
        for (fact, &count) in &self.0 {
            match fact {
                Fact::Answered => json.graphs = count,
                Fact::NoStart => json.without_start = Some(count),
                Fact::Failed => json.errors = count,
                Fact::Outcome(letter) => _ = json.outcomes.insert(letter.to_string(), count),
                Fact::Value(value) => _ = json.values.insert(value.to_string(), count),
                Fact::InfiniteValue => _ = json.values.insert("inf".to_owned(), count),
                Fact::Score(score) => _ = json.scores.insert(score.to_string(), count),
            }
        }
        json
    }
}
