//! The rows of a batch's summary.

use clap::ValueEnum;
use grundy::{Column, Error, ErrorKind, Solution, csv_cell, printable};
use serde_json::Value as Json;
use unicode_width::UnicodeWidthStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Table,
    Csv,
    Jsonl,
}

pub struct Summary {
    format: Format,
    /// What is told of the start.
    columns: Vec<Column>,
    /// The rows are streamed, so only the files' column can be fitted to its content.
    file_width: usize,
}

impl Summary {
    pub fn new(format: Format, extra: &[Column], files: impl Iterator<Item = String>) -> Self {
        let file_width = files
            .filter(|_| format == Format::Table)
            .map(|file| printable(&file).width())
            .max()
            .unwrap_or(0)
            .clamp(4, 70);
        Self { format, columns: [&[Column::Grundy, Column::Outcome], extra].concat(), file_width }
    }

    pub fn header(&self) -> String {
        let facts: Vec<String> = ["positions", "moves", "start"]
            .into_iter()
            .chain(self.columns.iter().map(|column| column.name()))
            .map(str::to_owned)
            .collect();
        match self.format {
            Format::Table => self.aligned("file", &facts),
            Format::Csv => format!("schema,file,status,{},error,graph\n", facts.join(",")),
            Format::Jsonl => String::new(),
        }
    }

    fn aligned(&self, file: &str, cells: &[String]) -> String {
        let padded = |text: &str, width: usize| {
            format!("{}{}", printable(text), " ".repeat(width.saturating_sub(printable(text).width()) + 2))
        };
        let widths = [9, 9, 12].into_iter().chain(self.columns.iter().map(|column| column.name().len()));
        let cells: String = cells
            .iter()
            .zip(widths)
            .map(|(cell, width)| padded(if cell.is_empty() { "-" } else { cell }, width))
            .collect();
        format!("{}{}\n", padded(file, self.file_width), cells.trim_end())
    }

    /// `graph` is the number of the graph, in a file that holds several.
    pub fn row(&self, file: &str, graph: Option<usize>, result: Result<&Solution, &Error>) -> String {
        if self.format == Format::Jsonl {
            return self.json_row(file, graph, result);
        }
        let facts = |solution: &Solution| {
            let (graph, start) = (solution.graph(), solution.graph().start());
            let of_start = [Column::Name]
                .iter()
                .chain(&self.columns)
                .map(|column| start.map(|start| column.text(solution, start)).unwrap_or_default());
            [graph.position_count(), graph.move_count()]
                .map(|count| count.to_string())
                .into_iter()
                .chain(of_start)
                .collect::<Vec<_>>()
        };
        if self.format == Format::Table {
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
            Ok(solution) => ("ok", facts(solution), String::new()),
            Err(error) => ("error", vec![String::new(); 3 + self.columns.len()], describe(error)),
        };
        let cells = ["1", file, status]
            .map(str::to_owned)
            .into_iter()
            .chain(facts)
            .chain([error, graph.map(|graph| graph.to_string()).unwrap_or_default()]);
        cells.map(|cell| csv_cell(&cell).into_owned()).collect::<Vec<_>>().join(",") + "\n"
    }

    fn json_row(&self, file: &str, graph: Option<usize>, result: Result<&Solution, &Error>) -> String {
        let mut fields = vec![("schema", "1".to_owned()), ("file", Json::from(file).to_string())];
        fields.extend(graph.map(|graph| ("graph", graph.to_string())));
        match result {
            Ok(solution) => {
                let (graph, start) = (solution.graph(), solution.graph().start());
                let of_start =
                    |column: Column| start.map_or_else(|| "null".to_owned(), |start| column.json(solution, start));
                fields.extend([
                    ("status", "\"ok\"".to_owned()),
                    ("positions", graph.position_count().to_string()),
                    ("moves", graph.move_count().to_string()),
                    ("start", of_start(Column::Name)),
                ]);
                fields.extend(self.columns.iter().map(|&column| (column.name(), of_start(column))));
            }
            Err(error) => {
                fields.extend([("status", "\"error\"".to_owned()), ("error", Json::from(describe(error)).to_string())]);
                fields.extend(error.message().help.as_deref().map(|help| ("help", Json::from(help).to_string())));
            }
        }
        format!(
            "{{{}}}\n",
            fields.iter().map(|(key, value)| format!("\"{key}\": {value}")).collect::<Vec<_>>().join(", ")
        )
    }
}

/// The error on one line. A cycle is on several lines of the file, so it names none.
fn describe(error: &Error) -> String {
    let message = error.message();
    match (&message.location, error.kind()) {
        (_, ErrorKind::Cycle) => message.text.clone(),
        (Some(at), _) => format!("line {}: {}", at.line, message.text),
        (None, _) => {
            std::iter::once(&message.text).chain(&message.details).map(String::as_str).collect::<Vec<_>>().join(": ")
        }
    }
}
