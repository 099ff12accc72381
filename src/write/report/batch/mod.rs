//! The summary of a batch: a row for each graph, which tells its size and who wins from its start or what is scored, or one for each position.

mod answer;
mod counts;
mod json;

use std::io::Write;

pub(crate) use answer::{Answer, Verdict};
pub(crate) use counts::BatchCounts;
use json::{GraphJson, RowJson};
use strum::{IntoStaticStr, VariantArray};

use super::SCHEMA;
use super::cell::Cell;
use super::column::{Column, TableColumn};
use super::table::{Table, TableOptions};
use super::words::or_empty;
use crate::base::append::Append;
use crate::base::error::{Error, ErrorKind, Message};
use crate::base::escape::{csv_cell, csv_line};
use crate::base::words::Words;
use crate::theory::solve::Solution;
use crate::write::output::{aligned_line, padded, padding, push_json, row, width_of};

/// An aligned table leaves out a line of graph6 that is longer than this.
const LONGEST_SHOWN_GRAPH6: usize = 60;
/// The room that an aligned table keeps after the name of a family, for the number of each graph.
const NUMBER_WIDTH: usize = " #1000000".len();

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

/// A field of a row of CSV. Its word is its heading.
#[derive(Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
enum CsvField {
    Schema,
    File,
    Status,
    /// This stands for all the columns that tell of the graph, or of a position.
    Facts,
    Error,
    Graph,
    Score,
    ScoreIfSecondMoves,
    Warnings,
    Graph6,
}

/// One graph of a file, and what became of it.
#[derive(Clone, Copy)]
pub(crate) struct GraphRow<'a> {
    pub(crate) file: &'a str,
    /// Its number, in a file that holds several.
    pub(crate) graph: Option<usize>,
    /// Its line, if the file is in graph6.
    pub(crate) graph6: Option<&'a str>,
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
    /// Whether a table or CSV ends with the line of each graph that is in graph6.
    has_graph6: bool,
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
        let sizes = ["positions", "moves"];
        Self { format, columns, file_width, positions: None, ends_with_score, sizes, has_graph6: false }
    }

    /// The same summary for a batch that has files in graph6.
    pub(crate) fn with_graph6(self) -> Self {
        Self { file_width: self.file_width + NUMBER_WIDTH, has_graph6: self.positions.is_none(), ..self }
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

    /// Appends the one row of a graph that has failed, or whose positions have no rows of their own.
    pub(crate) fn push_row(&self, row: GraphRow<'_>, out: &mut Vec<u8>) {
        match self.format {
            BatchFormat::Table => self.push_aligned_row(row, out),
            BatchFormat::Csv => self.push_csv_row(row, out),
            BatchFormat::JsonLines => {
                push_json(out, &RowJson(self, row));
                out.push(b'\n');
            }
        }
    }

    /// Writes a row for each position of a graph, if the summary is by position.
    pub(crate) fn write_positions(
        &self,
        GraphRow { file, graph, .. }: GraphRow<'_>,
        solution: &Solution,
        out: &mut dyn Write,
    ) -> Result<(), Error> {
        let Some(options) = &self.positions else { return Ok(()) };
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
                push_json(&mut shared, &GraphJson { schema: SCHEMA, file, graph });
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
            (BatchFormat::Table, None) => {
                headings.extend(self.has_graph6.then(|| "graph6".to_owned()));
                self.aligned("file", &headings)
            }
            (BatchFormat::Table, Some(table)) => {
                aligned_line(&padded("file", self.file_width), &headings, &Self::widths(table))
            }
            (BatchFormat::Csv, _) => {
                let heading =
                    |field: &CsvField| if *field == CsvField::Facts { headings.clone() } else { row![field.word()] };
                csv_line(&self.csv_fields().flat_map(|field| heading(&field)).collect::<Vec<_>>())
            }
        }
    }

    /// The widths of the columns after the file, where each graph has one row.
    fn row_widths(&self) -> impl Iterator<Item = usize> {
        [9, 9, 12].into_iter().chain(self.columns.iter().map(|column| column.word().len()))
    }

    fn aligned(&self, file: &str, cells: &[String]) -> String {
        aligned_line(&padded(file, self.file_width), cells, &self.row_widths().collect::<Vec<_>>())
    }

    /// The fields of a row of CSV, in order. New ones have gone to the end, where they move none of the others.
    fn csv_fields(&self) -> impl Iterator<Item = CsvField> {
        let is_by_graph = self.positions.is_none();
        CsvField::ALL.iter().copied().filter(move |field| match field {
            CsvField::Schema | CsvField::Status | CsvField::Warnings => is_by_graph,
            CsvField::Score => self.ends_with_score,
            CsvField::ScoreIfSecondMoves => self.ends_with_score && !is_by_graph,
            CsvField::Graph6 => self.has_graph6,
            CsvField::File | CsvField::Facts | CsvField::Error | CsvField::Graph => true,
        })
    }

    /// The size of a graph, its start, and what is told of that. A table has labels in place of names.
    fn facts<'a>(&self, answer: &'a Answer) -> impl Iterator<Item = Cell<'a>> {
        let shown = match answer {
            Answer::Solved(solution) if self.format == BatchFormat::Table => {
                Some(solution).zip(solution.graph().start())
            }
            _ => None,
        };
        let start = shown.map_or_else(|| answer.start(), |(solution, at)| Cell::Name(solution.graph().shown(at)));
        let cell = move |&column: &Column| match shown {
            Some((solution, at)) if column == Column::Score => solution.shown_cell(&column.into(), at),
            _ => answer.cell(column),
        };
        answer.sizes().into_iter().chain([start]).chain(self.columns.iter().map(cell))
    }

    /// The row for people. Advice that offers a choice, and each warning, has a line of its own below it.
    fn push_aligned_row(&self, GraphRow { file, graph, graph6, result, warnings }: GraphRow<'_>, out: &mut Vec<u8>) {
        let mut remarks: Vec<_> = warnings.iter().map(|warning| format!("warning: {warning}")).collect();
        match result {
            Ok(answer) => {
                let mut used = Cell::Word(file.into()).push_shown(out);
                if let Some(graph) = graph {
                    let start = out.len();
                    used += out.text(" #").number(graph as u64).len() - start;
                }
                let line = graph6.filter(|line| self.has_graph6 && line.len() <= LONGEST_SHOWN_GRAPH6);
                let cells = self.facts(answer).chain(line.map(|line| Cell::Word(line.into())));
                // Each cell comes after the blanks that fill the column before it.
                for (cell, width_before) in cells.zip([self.file_width].into_iter().chain(self.row_widths())) {
                    out.resize(out.len() + padding(width_before, used), b' ');
                    used = cell.push_shown(out);
                }
                out.push(b'\n');
            }
            Err(error) => {
                let lines = alternatives(error);
                let help = if lines.is_empty() { error.message().help() } else { None };
                remarks.extend(lines.iter().map(|line| format!("help: {line}")));
                let text = format!("error: {}{}", describe(error), or_empty(help.map(|help| format!(" ({help})"))));
                out.text(&self.aligned(&numbered(file, graph), &[text]));
            }
        }
        for remark in remarks {
            out.text(&self.aligned("", &[remark]));
        }
    }

    fn push_csv_row(&self, GraphRow { file, graph, graph6, result, warnings }: GraphRow<'_>, out: &mut Vec<u8>) {
        let mut push = |cell: Cell<'_>| match cell {
            Cell::Number(number) => _ = out.number(number).text(","),
            _ => _ = out.text(&csv_cell(&cell.text())).text(","),
        };
        for field in self.csv_fields() {
            match (field, result) {
                (CsvField::Schema, _) => push(Cell::Number(SCHEMA.into())),
                (CsvField::File, _) => push(Cell::Name(file.into())),
                (CsvField::Status, _) => push(Cell::Word(if result.is_ok() { "ok" } else { "error" }.into())),
                (CsvField::Facts, Ok(answer)) => self.facts(answer).for_each(&mut push),
                (CsvField::Facts, Err(_)) => {
                    let count = self.positions.as_ref().map_or(3 + self.columns.len(), |table| table.columns.len());
                    (0..count).for_each(|_| push(Cell::Missing));
                }
                (CsvField::Error, Err(error)) => push(Cell::Name(describe(error).into())),
                (CsvField::Graph, _) => push(graph.map_or(Cell::Missing, |graph| Cell::Number(graph as u64))),
                (CsvField::Score, Ok(answer)) => push(answer.cell(Column::Score)),
                (CsvField::Warnings, _) => push(Cell::Name(warnings.join("; ").into())),
                (CsvField::Graph6, _) => push(Cell::Name(graph6.unwrap_or_default().into())),
                (CsvField::Error | CsvField::Score | CsvField::ScoreIfSecondMoves, _) => push(Cell::Missing),
            }
        }
        out.pop();
        out.push(b'\n');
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
