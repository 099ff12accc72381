//! A solution as a table with a row for each position: aligned for reading, or as TSV, CSV or JSON.
//!
//! A table can have a hundred million rows, so they are formatted in chunks on all threads, and never held in memory.

use std::io::{self, Write};

use rayon::prelude::*;
use serde::Serialize;

use super::SCHEMA;
use super::cell::{Cell, ColumnFields};
use super::column::Column;
use super::words;
use crate::error::Result;
use crate::graph::Position;
use crate::output::{Append, JsonLayout, Weight, csv_cell, double_quoted, write_positions};
use crate::solve::Solution;

/// How a table is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum TableFormat {
    /// Aligned for reading, and ending with the verdict for the start.
    #[default]
    Table,
    /// Tab-separated.
    Tsv,
    /// Comma-separated, and safe to open in a spreadsheet.
    Csv,
    /// One JSON document.
    Json,
}

/// What [`Solution::write_table`] writes.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TableOptions {
    /// The format.
    pub format: TableFormat,
    /// The columns. If there are none: the first three, or for JSON the first six.
    pub columns: Vec<Column>,
    /// Leave out the row of headings.
    pub no_header: bool,
}

/// A table as JSON.
#[derive(Serialize)]
struct TableJson<'a> {
    schema: u8,
    start: Option<&'a str>,
    /// It is there if remoteness was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    best_play: Option<Vec<String>>,
    /// The rows are written into this list afterwards.
    positions: [RowJson<'a>; 0],
}

#[derive(Serialize)]
struct RowJson<'a> {
    #[serde(flatten)]
    columns: ColumnFields<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    waiting_moves: Option<Cell<'a>>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    sum: bool,
}

impl Solution {
    /// Writes a row for each position, in the order of first mention.
    pub fn write_table(&self, options: &TableOptions, out: &mut dyn Write) -> Result<()> {
        let columns = match (&options.columns[..], options.format) {
            ([], TableFormat::Json) => &Column::ALL[..6],
            ([], _) => &Column::ALL[..3],
            (columns, _) => columns,
        };
        columns.iter().try_for_each(|column| column.require(self))?;
        let weight = if columns.iter().any(|column| matches!(column, Column::Moves | Column::WinningMoves)) {
            Weight::Moves
        } else {
            Weight::Positions
        };
        Ok(match options.format {
            TableFormat::Table => self.write_aligned(columns, weight, !options.no_header, out),
            TableFormat::Tsv => self.write_separated(columns, weight, !options.no_header, '\t', out),
            TableFormat::Csv => self.write_separated(columns, weight, !options.no_header, ',', out),
            TableFormat::Json => self.write_json(columns, weight, out),
        }?)
    }

    fn write_separated(
        &self,
        columns: &[Column],
        weight: Weight,
        header: bool,
        separator: char,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        if header {
            writeln!(
                out,
                "{}",
                columns.iter().map(|column| column.name()).collect::<Vec<_>>().join(&separator.to_string())
            )?;
        }
        let needs_quotes = |text: &str| text.starts_with('"') || text.contains(['\t', '\n', '\r']);
        let names_are_plain = separator == '\t' && !self.graph().any_name_has(|byte| byte < b' ' || byte == b'"');
        write_positions(out, self.graph(), weight, |position, out| {
            for &column in columns {
                // The commonest columns skip the making of a cell.
                match column {
                    Column::Name if names_are_plain => self.graph().push_name(position, out),
                    Column::Grundy if let Some(value) = self.nimber(position) => _ = out.number(value.get()),
                    Column::Outcome => _ = out.text(self.outcome(position).letter()),
                    _ => match self.cell(column, position).text() {
                        text if separator == ',' => _ = out.text(&csv_cell(&text)),
                        text if needs_quotes(&text) => _ = out.text(&double_quoted(&text)),
                        text => _ = out.text(&text),
                    },
                }
                out.push(separator as u8);
            }
            out.pop();
            out.push(b'\n');
        })
    }

    fn write_aligned(&self, columns: &[Column], weight: Weight, header: bool, out: &mut dyn Write) -> io::Result<()> {
        // One long list should not push every row out.
        const WIDEST: usize = 48;
        // The positions whose cells one thread measures at a time.
        const SHARE: usize = 1 << 14;
        let graph = self.graph();
        let width = |column: Column| {
            let widest_in = |share: usize| {
                let (mut text, indices) = (Vec::new(), share * SHARE..graph.position_count().min((share + 1) * SHARE));
                let widths = indices.map(|index| Position(index as u32)).map(|position| {
                    text.clear();
                    self.cell(column, position).push_shown(&mut text)
                });
                widths.filter(|&width| width <= WIDEST).max()
            };
            let shares = graph.position_count().div_ceil(SHARE);
            let widest =
                if shares < 2 { widest_in(0) } else { (0..shares).into_par_iter().filter_map(widest_in).max() };
            widest.max(header.then_some(column.name().len())).unwrap_or(0)
        };
        let widths: Vec<usize> = columns[..columns.len() - 1].iter().map(|&column| width(column)).collect();
        let pad = |out: &mut Vec<u8>, index: usize, used: usize| {
            out.extend(std::iter::repeat_n(b' ', widths.get(index).map_or(0, |width| width.saturating_sub(used) + 2)));
        };
        if header {
            let mut headings = Vec::new();
            for (index, column) in columns.iter().enumerate() {
                pad(headings.text(column.name()), index, column.name().len());
            }
            out.write_all(headings.text("\n"))?;
        }
        write_positions(out, graph, weight, |position, out| {
            for (index, &column) in columns.iter().enumerate() {
                let used = self.cell(column, position).push_shown(out);
                pad(out, index, used);
            }
            out.push(b'\n');
        })?;
        write!(out, "\n{}", words::verdict(self, columns.contains(&Column::Remoteness)))
    }

    fn write_json(&self, columns: &[Column], weight: Weight, out: &mut dyn Write) -> io::Result<()> {
        let (graph, start) = (self.graph(), self.graph().start());
        let table = TableJson {
            schema: SCHEMA,
            start: start.map(|start| graph.name(start)),
            best_play: start
                .filter(|_| columns.contains(&Column::Remoteness))
                .map(|start| words::best_play(self, start)),
            positions: [],
        };
        let may_wait = self.has_cycle() && columns.contains(&Column::WinningMoves);
        let row = |position| {
            let waiting = may_wait.then(|| self.waiting_moves(position)).filter(|moves| !moves.is_empty());
            RowJson {
                columns: ColumnFields { columns, at: Some((self, position)) },
                waiting_moves: waiting.map(|moves| self.move_names(position, moves)),
                sum: graph.is_split(position),
            }
        };
        JsonLayout::default().write_with_items(&table, out, |out| {
            write_positions(out, graph, weight, |at, out| JsonLayout::push_item(out, at.index() == 0, &row(at)))
        })
    }
}
