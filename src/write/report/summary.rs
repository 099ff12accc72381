//! A game in a few numbers: its size, and how often each outcome and each value occurs.

use std::collections::BTreeMap;
use std::io::Write;

use indexmap::IndexMap;
use serde::Serialize;

use super::SCHEMA;
use super::table::{TableFormat, TableOptions};
use super::words::{aligned, verdict};
use crate::base::error::{Error, Result};
use crate::theory::solve::{ResultsAhead, Solution};
use crate::theory::value::Outcome;
use crate::write::output::JsonLayout;

#[derive(Default, Serialize)]
struct Summary {
    schema: u8,
    positions: usize,
    moves: usize,
    p_positions: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    draws: Option<usize>,
    /// The largest finite value.
    largest_value: Option<u64>,
    /// How many positions have each value, the infinite ones last as `inf`. Those with no value are left out.
    values: IndexMap<String, usize>,
}

impl Solution {
    /// Writes the counts of the positions that `options` selects, of their moves and of their values, in place of a table.
    pub fn write_summary(&self, options: &TableOptions, out: &mut dyn Write) -> Result<()> {
        let mut summary = Summary { schema: SCHEMA, ..Summary::default() };
        let mut finite = BTreeMap::new();
        let mut infinite = 0;
        for position in self.select(&options.selection)? {
            summary.positions += 1;
            summary.moves += self.graph().options(position).len();
            match self.outcome(position) {
                Outcome::P => summary.p_positions += 1,
                Outcome::Draw => *summary.draws.get_or_insert(0) += 1,
                Outcome::N => {}
            }
            match self.nimber(position) {
                Some(value) => *finite.entry(value.get()).or_insert(0) += 1,
                None => infinite += usize::from(self.results_ahead(position) != ResultsAhead::WinsOrDraws),
            }
        }
        summary.largest_value = finite.keys().next_back().copied();
        summary.values.extend(finite.into_iter().map(|(value, count)| (value.to_string(), count)));
        summary.values.extend((infinite > 0).then(|| ("inf".to_owned(), infinite)));

        let largest = summary.largest_value.map(|value| value.to_string());
        let counts = [summary.positions, summary.moves, summary.p_positions].map(|count| count.to_string());
        Ok(match options.format {
            TableFormat::Json => JsonLayout::default().write(&summary, out),
            TableFormat::Csv | TableFormat::Tsv | TableFormat::SpreadsheetTsv => {
                let header = if options.no_header { "" } else { "positions,moves,p_positions,largest_value\n" };
                let text = format!("{header}{},{}\n", counts.join(","), largest.unwrap_or_default());
                out.write_all(text.replace(',', if options.format == TableFormat::Csv { "," } else { "\t" }).as_bytes())
            }
            TableFormat::Table => {
                let row = |name: &str, cell: String| vec![name.to_owned(), cell];
                let mut totals: Vec<_> = ["positions", "moves", "P-positions"]
                    .into_iter()
                    .zip(counts)
                    .map(|(name, it)| row(name, it))
                    .collect();
                totals.extend(summary.draws.map(|draws| row("draws", draws.to_string())));
                totals.extend(largest.map(|largest| row("largest value", largest)));
                writeln!(out, "{}", aligned(&totals, ""))?;
                if !summary.values.is_empty() {
                    let values = summary.values.iter().map(|(value, count)| row(value, count.to_string()));
                    let rows: Vec<_> = std::iter::once(row("value", "positions".to_owned())).chain(values).collect();
                    writeln!(out, "{}", aligned(&rows, ""))?;
                }
                out.write_all(verdict(self, false).as_bytes())
            }
            _ => {
                return Err(Error::input("a summary is written only as a table, CSV, TSV or JSON")
                    .with_help("choose one of those"));
            }
        }?)
    }
}
