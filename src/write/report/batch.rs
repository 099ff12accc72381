//! The summary of a batch: a row for each graph, which tells its size and who wins from its start or what is scored, or one for each position.

use std::io::Write;

use serde::Serialize;
use strum::{IntoStaticStr, VariantArray};

use super::SCHEMA;
use super::cell::{Cell, ColumnFields};
use super::column::{Column, TableColumn};
use super::selection::{Condition, Count, Subject};
use super::table::{Table, TableOptions};
use super::words::or_empty;
use crate::base::append::Append;
use crate::base::error::{Error, ErrorKind, Message};
use crate::base::escape::{csv_cell, csv_line};
use crate::base::words::Words;
use crate::theory::graph::{BoardGraph, GameGraph};
use crate::theory::solve::Solution;
use crate::theory::value::{Nimber, Outcome};
use crate::write::output::{aligned_line, json_line, padded, push_json, row, width_of};

/// How the summary of a batch is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum BatchFormat {
    /// Aligned for reading.
    #[default]
    Table,
    /// Comma-separated, and safe to open in a spreadsheet.
    Csv,
    /// A JSON object on each line.
    #[strum(serialize = "jsonl")]
    JsonLines,
}

#[derive(Serialize)]
struct RowJson<'a> {
    schema: u8,
    file: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    graph: Option<usize>,
    #[serde(flatten)]
    result: Option<ResultJson<'a>>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    warnings: &'a [String],
}

#[derive(Serialize)]
#[serde(tag = "status", rename_all = "lowercase")]
enum ResultJson<'a> {
    Ok {
        positions: usize,
        moves: usize,
        start: Option<&'a str>,
        #[serde(flatten)]
        of_start: ColumnFields<'a>,
        #[serde(skip_serializing_if = "Option::is_none")]
        score_if_second_moves: Option<Cell<'a>>,
    },
    #[serde(rename = "ok")]
    Played {
        vertices: usize,
        edges: usize,
        start: &'a str,
        grundy: Option<u64>,
        outcome: &'static str,
        score: Cell<'a>,
    },
    Error {
        error: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        help: Option<String>,
        /// The same advice in parts, if it offers a choice.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        help_lines: Vec<String>,
    },
}

/// What has been found out about one graph of a file.
#[derive(Clone)]
pub(crate) enum Answer {
    /// The graph is a game.
    Solved(Solution),
    /// The graph is the board of a game, which has this start, value and outcome.
    Played(BoardGraph, String, Option<Nimber>, Outcome),
}

impl Answer {
    /// The cell of the summary's row that `subject` names. There, `moves` is the number of all the graph's moves.
    fn cell(&self, subject: &Subject, warnings: usize) -> Cell<'_> {
        let count = |count: usize| Cell::Number(count as u64);
        let known = if let Subject::Column(column) = subject { column.known() } else { None };
        match (self, subject, known) {
            (_, Subject::Count(Count::Warnings), _) => count(warnings),
            (Self::Solved(solution), Subject::Count(Count::Positions), _) => count(solution.graph().position_count()),
            (Self::Solved(solution), _, Some(Column::Moves)) => count(solution.graph().move_count()),
            (Self::Solved(solution), Subject::Column(column), _) => {
                solution.graph().start().map_or(Cell::Missing, |start| solution.table_cell(column, start))
            }
            (Self::Played(board, ..), Subject::Count(Count::Vertices), _) => count(board.vertex_count()),
            (Self::Played(board, ..), Subject::Count(Count::Edges), _) => count(board.edge_count()),
            (Self::Played(_, _, Some(value), _), _, Some(Column::Grundy)) => Cell::Number(value.get()),
            (Self::Played(.., outcome), _, Some(Column::Outcome)) => Cell::Word(outcome.letter().into()),
            _ => Cell::Missing,
        }
    }

    /// Whether all the `conditions` hold of the summary's row for this answer, which has so many `warnings`.
    pub(crate) fn meets(&self, conditions: &[Condition], warnings: usize) -> bool {
        conditions.iter().all(|condition| condition.holds(self.cell(&condition.subject, warnings)))
    }
}

/// One graph of a file, and what became of it.
#[derive(Clone, Copy)]
pub(crate) struct GraphRow<'a> {
    pub(crate) file: &'a str,
    /// Its number, in a file that holds several.
    pub(crate) graph: Option<usize>,
    pub(crate) result: Result<&'a Answer, &'a Error>,
    /// The warnings on reading it, each on one line.
    pub(crate) warnings: &'a [String],
}

/// Words the rows of a batch's summary, one at a time, so that they can be streamed.
#[derive(Clone, Debug)]
pub(crate) struct BatchSummary {
    format: BatchFormat,
    /// What is told of the start.
    columns: Vec<Column>,
    /// The rows are streamed, so only the files' column can be fitted to its content.
    file_width: usize,
    /// If there is a row for each position rather than for each graph, the table that those are of.
    positions: Option<TableOptions>,
    /// Whether CSV has the score after all the other columns, where it moves none of those.
    ends_with_score: bool,
    /// The headings of the two columns that tell a graph's size.
    sizes: [&'static str; 2],
}

impl BatchSummary {
    /// A summary with the `extra` columns beside the usual ones, wide enough for the names of `files`.
    pub(crate) fn new(format: BatchFormat, extra: &[Column], files: impl Iterator<Item = String>) -> Self {
        let mut columns = [&[Column::Grundy, Column::Outcome], extra].concat();
        let adds_score = !extra.contains(&Column::Score);
        let ends_with_score = adds_score && format == BatchFormat::Csv;
        if adds_score && !ends_with_score {
            columns.push(Column::Score);
        }
        let file_width = file_column_width(format, files);
        Self { format, columns, file_width, positions: None, ends_with_score, sizes: ["positions", "moves"] }
    }

    /// The same summary for graphs that are boards.
    pub(crate) fn of_boards(self) -> Self {
        Self { sizes: ["vertices", "edges"], ..self }
    }

    /// The same summary with a row for each position of a `table`, whose own format is ignored.
    pub(crate) fn by_position(self, table: &TableOptions) -> Self {
        let mut table = table.clone();
        // Every file must have the same columns, whether or not it has labels.
        let ends_with_score = table.columns.is_empty() && self.format == BatchFormat::Csv;
        if table.columns.is_empty() {
            let first = if self.format == BatchFormat::Table { Column::Label } else { Column::Name };
            table.columns = [first, Column::Grundy, Column::Outcome].map(TableColumn::Known).to_vec();
            if !ends_with_score {
                table.columns.push(Column::Score.into());
            }
        }
        Self { positions: Some(table), ends_with_score, ..self }
    }

    /// The widths of the columns of an aligned `table`. They cannot be fitted to rows that have not been seen.
    fn widths(table: &TableOptions) -> Vec<usize> {
        let width = |column: &TableColumn| match column.known() {
            Some(column) if column.lists_moves() || matches!(column, Column::Name | Column::Label) => 14,
            _ => width_of(&column.to_string()),
        };
        table.columns.iter().rev().skip(1).rev().map(width).collect()
    }

    /// Writes the rows for one graph.
    pub(crate) fn write_rows(&self, row: GraphRow<'_>, out: &mut dyn Write) -> Result<(), Error> {
        let GraphRow { file, graph, result, .. } = row;
        let (Some(options), Ok(Answer::Solved(solution))) = (&self.positions, result) else {
            let row = match self.format {
                BatchFormat::Table => self.aligned_row(row),
                BatchFormat::Csv => self.csv_row(row),
                BatchFormat::JsonLines => self.json_row(row),
            };
            return Ok(out.write_all(row.as_bytes())?);
        };
        let table = Table::new(solution, options)?;
        Ok(match self.format {
            BatchFormat::Table => {
                let first_cell = padded(&numbered(file, graph), self.file_width);
                table.write_aligned_rows(&first_cell, &Self::widths(options), out)
            }
            BatchFormat::Csv => {
                let before = format!("{},", csv_cell(file));
                let graph = format!(",,{}", or_empty(graph));
                let after = |position, out: &mut Vec<u8>| {
                    out.text(&graph);
                    if self.ends_with_score {
                        for column in [Column::Score, Column::ScoreIfSecondMoves] {
                            out.text(",").text(&solution.cell(column, position).text());
                        }
                    }
                    out.push(b'\n');
                };
                table.write_separated_rows(',', &before, after, out)
            }
            BatchFormat::JsonLines => {
                // The fields that all rows share are formatted once, and each row's own object is joined on to them.
                let mut shared = Vec::new();
                push_json(&mut shared, &RowJson { schema: SCHEMA, file, graph, result: None, warnings: &[] });
                shared.pop();
                table.write_rows(out, |position, out| {
                    out.extend_from_slice(&shared);
                    let brace = out.text(",").len();
                    push_json(out, &table.json_row(position));
                    out[brace] = b' ';
                    out.push(b'\n');
                })
            }
        }?)
    }

    /// The row of headings, with its line break; empty for JSON Lines.
    pub(crate) fn header(&self) -> String {
        let mut headings = row![self.sizes[0], self.sizes[1], "start"];
        headings.extend(self.columns.iter().map(Column::to_string));
        if let Some(table) = &self.positions {
            headings = table.columns.iter().map(TableColumn::to_string).collect();
        }
        match (self.format, &self.positions) {
            (BatchFormat::JsonLines, _) => String::new(),
            (BatchFormat::Table, None) => self.aligned("file", &headings),
            (BatchFormat::Table, Some(table)) => {
                aligned_line(&padded("file", self.file_width), &headings, &Self::widths(table))
            }
            (BatchFormat::Csv, _) => {
                let last = if self.positions.is_some() { Column::ScoreIfSecondMoves.word() } else { "warnings" };
                self.csv(row!["schema", "file", "status"], headings, row!["error", "graph", "score", last])
            }
        }
    }

    fn aligned(&self, file: &str, cells: &[String]) -> String {
        let mut widths = vec![9, 9, 12];
        widths.extend(self.columns.iter().map(|column| column.word().len()));
        aligned_line(&padded(file, self.file_width), cells, &widths)
    }

    /// A row of CSV. `after` has the error, the graph, the score and the warnings.
    ///
    /// A summary by position has only the file of the three cells `before` the facts. In place of the warnings, it has
    /// the score if the second player moves.
    fn csv(&self, before: Vec<String>, facts: Vec<String>, mut after: Vec<String>) -> String {
        let before = if self.positions.is_some() { &before[1..2] } else { &before[..] };
        if !self.ends_with_score {
            after.remove(2);
            if self.positions.is_some() {
                after.pop();
            }
        }
        csv_line(&[before, &facts, &after].concat())
    }

    /// The size of a graph, its start, and what is told of that. What is not known is empty.
    fn facts(&self, answer: &Answer) -> Vec<String> {
        let solution = match answer {
            Answer::Solved(solution) => solution,
            Answer::Played(board, start, value, outcome) => {
                let mut facts = row![board.vertex_count(), board.edge_count(), start, or_empty(*value), outcome];
                facts.resize(3 + self.columns.len(), String::new());
                return facts;
            }
        };
        let graph = solution.graph();
        let start = graph.start();
        let naming = if self.format == BatchFormat::Table { GameGraph::shown } else { GameGraph::name_in_play };
        let mut facts = row![graph.position_count(), graph.move_count(), or_empty(start.map(|at| naming(graph, at)))];
        let text = |column: Column, at| match column {
            Column::Score if self.format == BatchFormat::Table => {
                solution.shown_cell(&column.into(), at).text().into_owned()
            }
            _ => column.text(solution, at),
        };
        facts.extend(self.columns.iter().map(|&column| or_empty(start.map(|at| text(column, at)))));
        facts
    }

    /// The row for people. Advice that offers a choice, and each warning, has a line of its own below it.
    fn aligned_row(&self, GraphRow { file, graph, result, warnings }: GraphRow<'_>) -> String {
        let or_dash = |cell: String| if cell.is_empty() { "-".to_owned() } else { cell };
        let mut remarks: Vec<_> = warnings.iter().map(|warning| format!("warning: {warning}")).collect();
        let cells = match result {
            Ok(answer) => self.facts(answer).into_iter().map(or_dash).collect(),
            Err(error) => {
                let lines = alternatives(error);
                let help = if lines.is_empty() { error.message().help() } else { None };
                remarks.extend(lines.iter().map(|line| format!("help: {line}")));
                vec![format!("error: {}{}", describe(error), or_empty(help.map(|help| format!(" ({help})"))))]
            }
        };
        let mut text = self.aligned(&numbered(file, graph), &cells);
        for remark in remarks {
            text += &self.aligned("", &[remark]);
        }
        text
    }

    fn csv_row(&self, GraphRow { file, graph, result, warnings }: GraphRow<'_>) -> String {
        let warnings = if self.positions.is_some() { String::new() } else { warnings.join("; ") };
        match result {
            Ok(answer) => {
                let score = answer.cell(&Subject::Column(Column::Score.into()), 0);
                self.csv(
                    row![SCHEMA, file, "ok"],
                    self.facts(answer),
                    row!["", or_empty(graph), score.text(), warnings],
                )
            }
            Err(error) => {
                let count = self.positions.as_ref().map_or(3 + self.columns.len(), |table| table.columns.len());
                let no_facts = vec![String::new(); count];
                self.csv(row![SCHEMA, file, "error"], no_facts, row![describe(error), or_empty(graph), "", warnings])
            }
        }
    }

    fn json_row(&self, GraphRow { file, graph, result, warnings }: GraphRow<'_>) -> String {
        let result = match result {
            Ok(Answer::Played(board, start, value, outcome)) => ResultJson::Played {
                vertices: board.vertex_count(),
                edges: board.edge_count(),
                start,
                grundy: value.map(Nimber::get),
                outcome: outcome.letter(),
                score: Cell::Missing,
            },
            Ok(Answer::Solved(solution)) => {
                let graph = solution.graph();
                let start = solution.graph().start();
                ResultJson::Ok {
                    positions: graph.position_count(),
                    moves: graph.move_count(),
                    start: start.map(|start| graph.name(start)),
                    of_start: ColumnFields { columns: &self.columns, at: start.map(|start| (solution, start)) },
                    score_if_second_moves: start
                        .filter(|&at| graph.depends_on_mover(at))
                        .map(|at| solution.cell(Column::ScoreIfSecondMoves, at)),
                }
            }
            Err(error) => ResultJson::Error {
                error: describe(error),
                help: error.message().help(),
                help_lines: alternatives(error),
            },
        };
        json_line(&RowJson { schema: SCHEMA, file, graph, result: Some(result), warnings })
    }
}

/// The width of the column that names the `files`. One very long path does not push every row out.
pub(super) fn file_column_width(format: BatchFormat, files: impl Iterator<Item: AsRef<str>>) -> usize {
    if format != BatchFormat::Table {
        return 0;
    }
    files.map(|file| width_of(file.as_ref())).max().unwrap_or(0).clamp(4, 70)
}

/// The name of a file, followed by the number of the graph if it holds several.
fn numbered(file: &str, graph: Option<usize>) -> String {
    graph.map_or_else(|| file.to_owned(), |graph| format!("{file} #{graph}"))
}

/// The lines of the advice on `error`, if it has several.
fn alternatives(error: &Error) -> Vec<String> {
    let lines = error.message().remedy.lines(|suggestion| suggestion.to_string());
    if lines.len() > 1 { lines } else { Vec::new() }
}

/// The error on one line. A cycle is on several lines of the file, so it names none.
pub(super) fn describe(error: &Error) -> String {
    if error.kind() == ErrorKind::Cycle { error.message().text.clone() } else { on_one_line(error.message()) }
}

/// The text of `message`, with its line in the file or else its details.
pub(crate) fn on_one_line(message: &Message) -> String {
    match &message.location {
        Some(at) => format!("line {}: {}", at.line, message.text),
        None => {
            std::iter::once(&message.text).chain(&message.details).map(String::as_str).collect::<Vec<_>>().join(": ")
        }
    }
}
