//! A game in a few numbers: its size, and how often each outcome and each value, or each score, occurs.

use std::collections::BTreeMap;
use std::io::Write;

use indexmap::IndexMap;
use serde::Serialize;

use super::SCHEMA;
use super::table::{TableFormat, TableOptions};
use super::words::{or_empty, verdict};
use crate::base::error::{Error, Result};
use crate::theory::solve::{ResultsAhead, Solution};
use crate::theory::value::Outcome;
use crate::write::output::{JsonLayout, aligned, row};

#[derive(Default, Serialize)]
struct Summary {
    schema: u8,
    positions: usize,
    moves: usize,
    /// A scored game has none.
    p_positions: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    draws: Option<usize>,
    /// The largest finite value.
    largest_value: Option<u64>,
    /// How many positions have each value, the infinite ones last as `inf`. Those with no value are left out.
    values: IndexMap<String, usize>,
    /// In a scored game, how many positions have each score, from the lowest up.
    #[serde(skip_serializing_if = "Option::is_none")]
    scores: Option<IndexMap<String, usize>>,
}

impl Solution {
    /// Writes the counts of the positions that `options` selects, of their moves and of their values or scores, in place of a table.
    pub fn write_summary(&self, options: &TableOptions, out: &mut dyn Write) -> Result<()> {
        let mut summary = Summary { schema: SCHEMA, ..Summary::default() };
        let mut finite = BTreeMap::new();
        let mut infinite = 0;
        let mut p_positions = 0;
        let mut scores = BTreeMap::new();
        for position in self.select(&options.selection)? {
            summary.positions += 1;
            summary.moves += self.graph().options(position).len();
            if let Some(score) = self.score(position) {
                *scores.entry(score).or_insert(0) += 1;
                continue;
            }
            match self.outcome(position) {
                Outcome::P => p_positions += 1,
                Outcome::Draw => *summary.draws.get_or_insert(0) += 1,
                Outcome::N => {}
            }
            match self.nimber(position) {
                Some(value) => *finite.entry(value.get()).or_insert(0) += 1,
                None => infinite += usize::from(self.results_ahead(position) != ResultsAhead::WinsOrDraws),
            }
        }
        if self.graph().is_scored() {
            summary.scores = Some(scores.into_iter().map(|(score, count)| (score.to_string(), count)).collect());
        } else {
            summary.p_positions = Some(p_positions);
        }
        summary.largest_value = finite.keys().next_back().copied();
        summary.values.extend(finite.into_iter().map(|(value, count)| (value.to_string(), count)));
        if infinite > 0 {
            summary.values.insert("inf".to_owned(), infinite);
        }

        match options.format {
            TableFormat::Json => JsonLayout::default().write(&summary, out)?,
            TableFormat::Csv => write!(out, "{}", summary.csv(options))?,
            TableFormat::Tsv => write!(out, "{}", summary.csv(options).replace(',', "\t"))?,
            TableFormat::Table => write!(out, "{}{}", summary.tables(), verdict(self))?,
            _ => {
                let error = Error::input("a summary is written only as a table, CSV, TSV or JSON");
                return Err(error.with_help("choose one of those"));
            }
        }
        Ok(())
    }
}

impl Summary {
    fn csv(&self, options: &TableOptions) -> String {
        let mut header = "positions,moves,p_positions,largest_value".to_owned();
        let p_positions = or_empty(self.p_positions);
        let mut cells = format!("{},{},{p_positions},{}", self.positions, self.moves, or_empty(self.largest_value));
        if let Some(scores) = &self.scores {
            header += ",lowest_score,highest_score";
            cells += &format!(",{},{}", or_empty(scores.keys().next()), or_empty(scores.keys().next_back()));
        }
        if options.no_header { format!("{cells}\n") } else { format!("{header}\n{cells}\n") }
    }

    /// A table of the totals and one of the values or scores, each with a blank line after it.
    fn tables(&self) -> String {
        let mut totals = vec![row!["positions", self.positions], row!["moves", self.moves]];
        totals.extend(self.p_positions.map(|count| row!["P-positions", count]));
        totals.extend(self.draws.map(|draws| row!["draws", draws]));
        totals.extend(self.largest_value.map(|largest| row!["largest value", largest]));
        let mut text = aligned("", &totals) + "\n";
        let (heading, counts) = self.scores.as_ref().map_or(("value", &self.values), |scores| ("score", scores));
        if !counts.is_empty() {
            let mut values = vec![row![heading, "positions"]];
            values.extend(counts.iter().map(|(value, count)| row![value, count]));
            text += &(aligned("", &values) + "\n");
        }
        text
    }
}
