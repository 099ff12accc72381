//! What the user can say about a batch.

use std::io::Read;

use super::outputs::BatchOutputs;
use crate::base::error::Suggestion;
use crate::base::progress::Reporter;
use crate::read::ReadOptions;
use crate::theory::rules::GraphGame;
use crate::theory::solve::SolveOptions;
use crate::write::report::{BatchFormat, Column, Condition, TableOptions};

/// What a [`Batch`](super::Batch) does with each file.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct BatchOptions {
    /// How each file is read.
    pub read: ReadOptions,
    /// By which rules each game is solved.
    pub solve: SolveOptions,
    /// Whether the heaps of a rule are built as splits.
    pub splits: bool,
    /// Whether each game is reduced first.
    pub reduce: bool,
    /// How the summary is written.
    pub format: BatchFormat,
    /// Whether the summary counts the values of the games, in place of a row for each.
    pub counts_values: bool,
    /// Further columns of the summary.
    pub show: Vec<Column>,
    /// What must all be true of a graph's row, and so of its start, for the summary to have it. Errors always have a row.
    /// With `positions`, the table's own selection counts instead.
    pub conditions: Vec<Condition>,
    /// If it is set, the summary has this table's rows for each graph, led by the file. The table's format is ignored.
    pub positions: Option<TableOptions>,
    /// If it is set, each graph is the board of this game, which starts from the position with this text. The summary then
    /// has only its usual columns, and there are no outputs.
    pub game: Option<(GraphGame, String)>,
    /// `(i, n)` does only the `i`th of `n` parts, from 1. A file's part is fixed by its path below the one that is named.
    pub shard: Option<(u64, u64)>,
    /// Opens standard input. With this, the name `-` stands for the graphs that are there.
    pub standard_input: Option<fn() -> Box<dyn Read>>,
    /// Where outputs go, if there are any.
    pub outputs: Option<BatchOutputs>,
    /// How the rows of the summary spell the suggestions in a remedy, if not as in Rust.
    pub wording: Option<fn(Suggestion) -> String>,
    /// Who is told of each file that is done, as an advance of 1.
    pub progress: Reporter,
}
