//! The summary of a batch: a row for each graph, which tells its size and who wins from its start, or one for each position.

use std::io::Write;

use serde::Serialize;
use strum::{IntoStaticStr, VariantArray};
use unicode_width::UnicodeWidthStr;

use super::SCHEMA;
use super::cell::ColumnFields;
use super::column::{Column, TableColumn};
use super::table::{Table, TableOptions, aligned_headings};
use crate::base::append::Append;
use crate::base::error::{Error, ErrorKind};
use crate::base::escape::csv_cell;
use crate::base::text::printable;
use crate::base::words::Words;
use crate::theory::graph::{BoardGraph, GameGraph};
use crate::theory::solve::Solution;
use crate::theory::value::{Nimber, Outcome};
use crate::write::output::push_json;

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
    },
    #[serde(rename = "ok")]
    Played { vertices: usize, edges: usize, start: &'a str, grundy: Option<u64>, outcome: &'static str },
    Error {
        error: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        help: Option<&'a str>,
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
    /// The headings of the two columns that tell a graph's size.
    sizes: [&'static str; 2],
}

impl BatchSummary {
    /// A summary with the `extra` columns beside the usual ones, wide enough for the names of `files`.
    pub(crate) fn new(format: BatchFormat, extra: &[Column], files: impl Iterator<Item = String>) -> Self {
        let file_width = files
            .filter(|_| format == BatchFormat::Table)
            .map(|file| printable(&file).width())
            .max()
            .unwrap_or(0)
            .clamp(4, 70);
        Self {
            format,
            columns: [&[Column::Grundy, Column::Outcome], extra].concat(),
            file_width,
            positions: None,
            sizes: ["positions", "moves"],
        }
    }

    /// The same summary for graphs that are boards.
    pub(crate) fn of_boards(self) -> Self {
        Self { sizes: ["vertices", "edges"], ..self }
    }

    /// The same summary with a row for each position of a `table`, whose own format is ignored.
    pub(crate) fn by_position(self, table: &TableOptions) -> Self {
        let mut table = table.clone();
        // Every file must have the same columns, whether or not it has labels.
        if table.chosen().is_empty() {
            let first = if self.format == BatchFormat::Table { Column::Label } else { Column::Name };
            table.columns = vec![first, Column::Grundy, Column::Outcome];
        }
        Self { positions: Some(table), ..self }
    }

    /// The widths of the columns of an aligned `table`. They cannot be fitted to rows that have not been seen.
    fn widths(table: &TableOptions) -> Vec<usize> {
        let width = |column: &TableColumn| match column.known() {
            Some(Column::Name | Column::Label | Column::Moves | Column::WinningMoves) => 14,
            _ => column.to_string().width(),
        };
        table.chosen().iter().rev().skip(1).rev().map(width).collect()
    }

    /// The first cell of a row of an aligned table, with its padding.
    fn file_cell(&self, file: &str, graph: Option<usize>) -> String {
        let text = printable(file).into_owned() + &graph.map(|graph| format!(" #{graph}")).unwrap_or_default();
        format!("{text}{}", " ".repeat(self.file_width.saturating_sub(text.width()) + 2))
    }

    /// Writes the rows for one graph. `graph` is its number, in a file that holds several.
    pub(crate) fn write_rows(
        &self,
        file: &str,
        graph: Option<usize>,
        result: Result<&Answer, &Error>,
        out: &mut dyn Write,
    ) -> Result<(), Error> {
        let number = graph.map(|graph| graph.to_string()).unwrap_or_default();
        let (options, solution) = match (&self.positions, result) {
            (Some(options), Ok(Answer::Solved(solution))) => (options, solution),
            (Some(options), Err(error)) if self.format == BatchFormat::Csv => {
                let empty_cells = ",".repeat(options.chosen().len());
                return Ok(writeln!(out, "{},{empty_cells}{},{number}", csv_cell(file), csv_cell(&describe(error)))?);
            }
            _ => return Ok(out.write_all(self.row(file, graph, result).as_bytes())?),
        };
        let table = Table::new(solution, options)?;
        Ok(match self.format {
            BatchFormat::Table => table.write_aligned_rows(&self.file_cell(file, graph), &Self::widths(options), out),
            BatchFormat::Csv => {
                table.write_separated_rows(',', [&format!("{},", csv_cell(file)), &format!(",,{number}\n")], out)
            }
            BatchFormat::JsonLines => {
                // The fields that all rows share are formatted once, and each row's own object is joined on to them.
                let mut shared = Vec::new();
                push_json(&mut shared, &RowJson { schema: SCHEMA, file, graph, result: None });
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
        if let Some(table) = self.positions.as_ref().filter(|_| self.format != BatchFormat::JsonLines) {
            let headings: Vec<_> = table.chosen().iter().map(TableColumn::to_string).collect();
            return if self.format == BatchFormat::Table {
                self.file_cell("file", None)
                    + &String::from_utf8_lossy(&aligned_headings(&headings, &Self::widths(table)))
            } else {
                format!("file,{},error,graph\n", headings.iter().map(|it| csv_cell(it)).collect::<Vec<_>>().join(","))
            };
        }
        let facts: Vec<String> = [self.sizes[0], self.sizes[1], "start"]
            .into_iter()
            .chain(self.columns.iter().map(|column| column.word()))
            .map(str::to_owned)
            .collect();
        match self.format {
            BatchFormat::Table => self.aligned("file", &facts),
            BatchFormat::Csv => format!("schema,file,status,{},error,graph\n", facts.join(",")),
            BatchFormat::JsonLines => String::new(),
        }
    }

    fn aligned(&self, file: &str, cells: &[String]) -> String {
        let padded = |text: &str, width: usize| {
            format!("{}{}", printable(text), " ".repeat(width.saturating_sub(printable(text).width()) + 2))
        };
        let widths = [9, 9, 12].into_iter().chain(self.columns.iter().map(|column| column.word().len()));
        let cells: String = cells
            .iter()
            .zip(widths)
            .map(|(cell, width)| padded(if cell.is_empty() { "-" } else { cell }, width))
            .collect();
        format!("{}{}\n", padded(file, self.file_width), cells.trim_end())
    }

    /// The one row for a graph, with its line break.
    fn row(&self, file: &str, graph: Option<usize>, result: Result<&Answer, &Error>) -> String {
        if self.format == BatchFormat::JsonLines {
            return self.json_row(file, graph, result);
        }
        let facts = |answer: &Answer| {
            let solution = match answer {
                Answer::Solved(solution) => solution,
                Answer::Played(board, start, value, outcome) => {
                    let [vertices, edges] = [board.vertex_count(), board.edge_count()].map(|count| count.to_string());
                    return vec![
                        vertices,
                        edges,
                        start.clone(),
                        value.map(|it| it.to_string()).unwrap_or_default(),
                        outcome.to_string(),
                    ];
                }
            };
            let graph = solution.graph();
            let start = solution.graph().start();
            let naming = if self.format == BatchFormat::Table { GameGraph::shown } else { GameGraph::name_in_play };
            let name = start.map(|start| naming(graph, start).into_owned()).unwrap_or_default();
            let facts =
                self.columns.iter().map(|column| start.map(|start| column.text(solution, start)).unwrap_or_default());
            let of_start = std::iter::once(name).chain(facts);
            [graph.position_count(), graph.move_count()]
                .map(|count| count.to_string())
                .into_iter()
                .chain(of_start)
                .collect::<Vec<_>>()
        };
        if self.format == BatchFormat::Table {
            let file = graph.map_or_else(|| file.to_owned(), |graph| format!("{file} #{graph}"));
            let with_help = |error: &Error| {
                format!(
                    "error: {}{}",
                    describe(error),
                    error.message().help.as_ref().map_or_else(String::new, |help| format!(" ({help})"))
                )
            };
            return self.aligned(&file, &result.map_or_else(|error| vec![with_help(error)], facts));
        }
        let (status, facts, error) = match result {
            Ok(answer) => ("ok", facts(answer), String::new()),
            Err(error) => ("error", vec![String::new(); 3 + self.columns.len()], describe(error)),
        };
        let cells = [&SCHEMA.to_string(), file, status]
            .map(str::to_owned)
            .into_iter()
            .chain(facts)
            .chain([error, graph.map(|graph| graph.to_string()).unwrap_or_default()]);
        cells.map(|cell| csv_cell(&cell).into_owned()).collect::<Vec<_>>().join(",") + "\n"
    }

    fn json_row(&self, file: &str, graph: Option<usize>, result: Result<&Answer, &Error>) -> String {
        let result = match result {
            Ok(Answer::Played(board, start, value, outcome)) => ResultJson::Played {
                vertices: board.vertex_count(),
                edges: board.edge_count(),
                start,
                grundy: value.map(Nimber::get),
                outcome: outcome.letter(),
            },
            Ok(Answer::Solved(solution)) => {
                let graph = solution.graph();
                let start = solution.graph().start();
                ResultJson::Ok {
                    positions: graph.position_count(),
                    moves: graph.move_count(),
                    start: start.map(|start| graph.name(start)),
                    of_start: ColumnFields { columns: &self.columns, at: start.map(|start| (solution, start)) },
                }
            }
            Err(error) => ResultJson::Error { error: describe(error), help: error.message().help.as_deref() },
        };
        let mut line = Vec::new();
        push_json(&mut line, &RowJson { schema: SCHEMA, file, graph, result: Some(result) });
        String::from_utf8_lossy(line.text("\n")).into_owned()
    }
}

/// The error on one line. A cycle is on several lines of the file, so it names none.
pub(super) fn describe(error: &Error) -> String {
    let message = error.message();
    match (&message.location, error.kind()) {
        (_, ErrorKind::Cycle) => message.text.clone(),
        (Some(at), _) => format!("line {}: {}", at.line, message.text),
        (None, _) => {
            std::iter::once(&message.text).chain(&message.details).map(String::as_str).collect::<Vec<_>>().join(": ")
        }
    }
}
