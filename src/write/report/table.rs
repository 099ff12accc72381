//! A solution as a table with a row for each position: aligned for reading, or as TSV, CSV or JSON.
//! The forms for documents are in [`super::document_table`].
//!
//! A table can have a hundred million rows, so they are formatted in chunks on all threads, and never held in memory.

use std::io::{self, Write};

use rayon::prelude::*;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use strum::{IntoStaticStr, VariantArray};

use super::SCHEMA;
use super::cell::Cell;
use super::column::{Column, TableColumn};
use super::document::DocumentOptions;
use super::selection::Selection;
use super::words;
use crate::base::append::Append;
use crate::base::error::Result;
use crate::base::escape::{csv_cell, double_quoted};
use crate::base::words::Words;
use crate::read::game::Keep;
use crate::theory::graph::{Ending, GameGraph, Player, Position};
use crate::theory::solve::Solution;
use crate::write::output::{JsonLayout, Weight, aligned_line, padding, width_of, write_indexed, write_positions};

/// How a table is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum TableFormat {
    /// Aligned for reading, and ending with the verdict for the start.
    #[default]
    Table,
    /// Tab-separated, with every name as it is, for programs to read.
    Tsv,
    /// Comma-separated, and safe to open in a spreadsheet.
    Csv,
    /// One JSON document.
    Json,
    /// A table in GitHub's Markdown.
    Markdown,
    /// A LaTeX `tabular`, which needs no package. One that is too tall for its page is set in pieces.
    Latex,
    /// For positions named by two numbers: one column's cells, by default the values, with the first number down the side.
    Grid,
}

impl TableFormat {
    /// Whether people read it, and so see positions by their labels.
    fn is_for_people(self) -> bool {
        matches!(self, Self::Table | Self::Markdown | Self::Latex | Self::Grid)
    }
}

/// What [`Solution::write_table`] writes.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TableOptions {
    /// The format.
    pub format: TableFormat,
    /// The columns. If there are none: the first three, or for JSON the first six. An aligned table then shows labels in
    /// place of names, and JSON adds the label wherever it is not the name. A scored game shows scores and best moves, and a
    /// game with players shows who is to move. Under misère play, a table for people leaves out the normal-play value.
    pub columns: Vec<TableColumn>,
    /// Leave out the row of headings.
    pub no_header: bool,
    /// Give TSV the cells of CSV, which are safe to open in a spreadsheet.
    pub for_spreadsheet: bool,
    /// Which positions have a row, and in what order.
    pub selection: Selection,
    /// The language of the headings in LaTeX and Markdown, and a caption for them. There is none by default.
    pub wording: DocumentOptions,
}

impl TableOptions {
    /// What a reader must keep for this table.
    pub fn needs(&self) -> Keep {
        let has_labels = self.format.is_for_people() || (self.format == TableFormat::Json && self.columns.is_empty());
        let all = self.columns.iter().chain(self.selection.columns());
        all.map(TableColumn::needs).fold(if has_labels { Keep::Labels } else { Keep::Nothing }, Keep::max)
    }

    /// The fixed columns that it shows or selects by, apart from the usual ones. A game must be solved for those.
    pub fn known_columns(&self) -> Vec<Column> {
        self.columns.iter().chain(self.selection.columns()).filter_map(TableColumn::known).collect()
    }
}

/// A table as JSON.
#[derive(Serialize)]
struct TableJson<'a> {
    schema: u8,
    start: Option<&'a str>,
    play: &'static str,
    /// The names of the first player and the second, if either has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    players: Option<[&'a str; 2]>,
    /// It is there if remoteness was asked for, or the best moves of a scored game.
    #[serde(skip_serializing_if = "Option::is_none")]
    best_play: Option<Vec<String>>,
    /// The rows are written into this list afterwards.
    positions: [RowJson<'a>; 0],
}

#[derive(Serialize)]
pub(super) struct RowJson<'a> {
    #[serde(flatten)]
    columns: RowFields<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score_if_second_moves: Option<Cell<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    best_moves_if_second_moves: Option<Cell<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    waiting_moves: Option<Cell<'a>>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    sum: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    terminal: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    nimber: Option<u32>,
}

/// The columns of one row, as the fields of a JSON object.
struct RowFields<'a> {
    table: &'a Table<'a>,
    position: Position,
}

impl Serialize for RowFields<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Table { solution, columns, headings, adds_label, .. } = self.table;
        let mut fields = serializer.serialize_map(None)?;
        for (index, (column, key)) in columns.iter().zip(headings).enumerate() {
            solution.table_cell(column, self.position).serialize_as(key, &mut fields)?;
            if *adds_label
                && index == 0
                && let Some(label) = solution.graph().own_label(self.position)
            {
                fields.serialize_entry("label", label)?;
            }
        }
        fields.end()
    }
}

fn has(columns: &[TableColumn], column: Column) -> bool {
    columns.contains(&TableColumn::Known(column))
}

/// The columns of a table for which none are asked.
fn usual_columns(solution: &Solution, format: TableFormat) -> Vec<Column> {
    let graph = solution.graph();
    let is_scored = graph.is_scored();
    let mut columns = Vec::new();
    match format {
        TableFormat::Grid if solution.is_misere() => columns.push(Column::Outcome),
        TableFormat::Grid => columns.push(if is_scored { Column::Score } else { Column::Grundy }),
        TableFormat::Json => {
            columns.extend(&Column::ALL[..6]);
            if is_scored {
                columns.extend([Column::Score, Column::BestMoves]);
            }
            if graph.has_players() {
                columns.push(Column::Player);
            }
        }
        _ => {
            let is_for_people = format.is_for_people();
            columns.push(if is_for_people && graph.has_labels() { Column::Label } else { Column::Name });
            if (is_scored || is_for_people) && (graph.names_movers() || player_names(graph).is_some()) {
                columns.push(Column::Player);
            }
            if is_scored {
                columns.extend([Column::Score, Column::BestMoves]);
            } else if is_for_people && solution.is_misere() {
                // Beside the outcome, a normal-play value would seem to be its reason.
                columns.push(Column::Outcome);
            } else {
                columns.extend([Column::Grundy, Column::Outcome]);
            }
            // People see the scores for both movers in one cell.
            if is_scored && !is_for_people && graph.positions().any(|at| graph.depends_on_mover(at)) {
                columns.extend([Column::ScoreIfSecondMoves, Column::BestMovesIfSecondMoves]);
            }
        }
    }
    columns
}

/// The names of the two players, if either has one.
fn player_names(graph: &GameGraph) -> Option<[&str; 2]> {
    Some(Player::BOTH.map(|player| graph.player_name(player).unwrap_or(""))).filter(|names| names != &[""; 2])
}

/// The rows and the columns of one table.
pub(super) struct Table<'a> {
    pub(super) solution: &'a Solution,
    pub(super) columns: Vec<TableColumn>,
    /// The heading of each column, which is also its key in JSON.
    headings: Vec<String>,
    pub(super) has_header: bool,
    /// The position of each row; `None` if all have one, in their own order.
    rows: Option<Vec<Position>>,
    /// Whether JSON adds the label wherever it is not the name.
    adds_label: bool,
    /// Whether separated cells are made safe for a spreadsheet, as they are in all but plain TSV.
    guards_formulas: bool,
}

impl Solution {
    /// Writes a row for each position that the options select; by default for all, in the order of first mention.
    pub fn write_table(&self, options: &TableOptions, out: &mut dyn Write) -> Result<()> {
        let table = Table::new(self, options)?;
        Ok(match options.format {
            TableFormat::Table => table.write_aligned(out),
            TableFormat::Tsv => table.write_separated('\t', out),
            TableFormat::Csv => table.write_separated(',', out),
            TableFormat::Json => table.write_json(out),
            TableFormat::Markdown => table.write_markdown(&options.wording, out),
            TableFormat::Latex => table.write_latex(&options.wording, out),
            TableFormat::Grid => return table.write_grid(out),
        }?)
    }
}

fn push_cell(text: &str, guards_formulas: bool, out: &mut Vec<u8>) {
    if guards_formulas {
        out.text(&csv_cell(text));
    } else if text.starts_with('"') || text.contains(['\t', '\n', '\r']) {
        out.text(&double_quoted(text));
    } else {
        out.text(text);
    }
}

impl<'a> Table<'a> {
    pub(super) fn new(solution: &'a Solution, options: &TableOptions) -> Result<Self> {
        let mut columns = options.columns.clone();
        let selection = &options.selection;
        let adds_label = columns.is_empty();
        if columns.is_empty() {
            columns.extend(usual_columns(solution, options.format).into_iter().map(TableColumn::Known));
        }
        solution.require_columns(columns.iter().filter_map(TableColumn::known))?;
        let rows = if selection.is_everything() { None } else { Some(solution.select(selection)?) };
        let headings = columns.iter().map(TableColumn::to_string).collect();
        let guards_formulas = options.format != TableFormat::Tsv || options.for_spreadsheet;
        Ok(Self { solution, columns, headings, has_header: !options.no_header, rows, adds_label, guards_formulas })
    }

    pub(super) fn row_count(&self) -> usize {
        self.rows.as_ref().map_or(self.solution.graph().position_count(), Vec::len)
    }

    /// The position of the row with this index.
    pub(super) fn position(&self, row: usize) -> Position {
        self.rows.as_ref().map_or(Position(row as u32), |rows| rows[row])
    }

    /// Writes what `format` appends for the position of each row.
    pub(super) fn write_rows(
        &self,
        out: &mut dyn Write,
        format: impl Fn(Position, &mut Vec<u8>) + Sync,
    ) -> io::Result<()> {
        let has_moves = self.columns.iter().filter_map(TableColumn::known).any(Column::lists_moves);
        let weight = if has_moves { Weight::Moves } else { Weight::Positions };
        match &self.rows {
            Some(rows) => write_indexed(out, rows.len(), |row, out| format(rows[row], out)),
            None => write_positions(out, self.solution.graph(), weight, format),
        }
    }

    fn write_separated(&self, separator: char, out: &mut dyn Write) -> io::Result<()> {
        if self.has_header {
            let mut line = Vec::new();
            for heading in &self.headings {
                push_cell(heading, self.guards_formulas, &mut line);
                line.push(separator as u8);
            }
            line.pop();
            out.write_all(line.text("\n"))?;
        }
        self.write_separated_rows(separator, "", |_, out| out.push(b'\n'), out)
    }

    /// Writes the cells of each row between the text `before` them and what `after` appends for its position.
    pub(super) fn write_separated_rows(
        &self,
        separator: char,
        before: &str,
        after: impl Fn(Position, &mut Vec<u8>) + Sync,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let solution = self.solution;
        let graph = self.solution.graph();
        let is_scored = graph.is_scored();
        let is_special = |byte: u8| byte < b' ' || byte == b'"';
        let names_are_plain = if self.guards_formulas {
            !graph.any_name_has(|byte| is_special(byte) || b",;=+-@".contains(&byte))
        } else {
            !graph.any_name_has(is_special)
        };
        self.write_rows(
            out,
            #[inline(always)]
            |position, out| {
                // This text is mostly empty, which is not worth a call to copy it.
                for byte in before.bytes() {
                    out.push(byte);
                }
                for column in &self.columns {
                    // The commonest columns skip the making of a cell.
                    match column.known() {
                        Some(Column::Name) if names_are_plain => graph.push_name(position, out),
                        Some(Column::Grundy) if let Some(value) = solution.nimber(position) => {
                            _ = out.number(value.get())
                        }
                        Some(Column::Outcome) if !is_scored => _ = out.text(solution.outcome(position).letter()),
                        // A negative score is no formula, even with an exponent.
                        Some(column) if column.is_score() => _ = out.text(&solution.cell(column, position).text()),
                        _ => push_cell(&solution.table_cell(column, position).text(), self.guards_formulas, out),
                    }
                    out.push(separator as u8);
                }
                out.pop();
                after(position, out);
            },
        )
    }

    fn write_aligned(&self, out: &mut dyn Write) -> io::Result<()> {
        // One long list should not push every row out.
        const WIDEST: usize = 48;
        // The positions whose cells one thread measures at a time.
        const SHARE: usize = 1 << 14;
        let width = |(column, heading): (&TableColumn, &String)| {
            let widest_in = |share: usize| {
                let mut text = Vec::new();
                let rows = share * SHARE..self.row_count().min((share + 1) * SHARE);
                let widths = rows.map(|row| {
                    text.clear();
                    self.solution.shown_cell(column, self.position(row)).push_shown(&mut text)
                });
                widths.filter(|&width| width <= WIDEST).max()
            };
            let shares = self.row_count().div_ceil(SHARE);
            let widest =
                if shares < 2 { widest_in(0) } else { (0..shares).into_par_iter().filter_map(widest_in).max() };
            widest.unwrap_or(0).max(if self.has_header { width_of(heading) } else { 0 })
        };
        let widths: Vec<usize> = self.columns[..self.columns.len() - 1].iter().zip(&self.headings).map(width).collect();
        if self.has_header {
            out.write_all(aligned_line("", &self.headings, &widths).as_bytes())?;
        }
        self.write_aligned_rows("", &widths, out)?;
        write!(out, "\n{}", words::verdict(self.solution))?;
        // The verdict on a scored game has the line already.
        if let Some(start) = self.start_of_best_play()
            && !self.solution.graph().is_scored()
        {
            write!(out, "{}", words::best_play_line(self.solution, start))?;
        }
        Ok(())
    }

    /// Where the line of best play starts. A table has one if it shows remoteness, or the best moves of a scored game.
    fn start_of_best_play(&self) -> Option<Position> {
        let graph = self.solution.graph();
        let column = if graph.is_scored() { Column::BestMoves } else { Column::Remoteness };
        if has(&self.columns, column) { graph.start() } else { None }
    }

    /// Writes each row after the text `before`. `widths` are those of all columns but the last.
    pub(super) fn write_aligned_rows(&self, before: &str, widths: &[usize], out: &mut dyn Write) -> io::Result<()> {
        self.write_rows(out, |position, out| {
            out.text(before);
            for (index, column) in self.columns.iter().enumerate() {
                let used = self.solution.shown_cell(column, position).push_shown(out);
                if let Some(&width) = widths.get(index) {
                    out.extend(std::iter::repeat_n(b' ', padding(width, used)));
                }
            }
            out.push(b'\n');
        })
    }

    fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let graph = self.solution.graph();
        let best_play = |start| words::best_play(self.solution, start, GameGraph::name_in_play);
        let table = TableJson {
            schema: SCHEMA,
            start: graph.start().map(|start| graph.name(start)),
            play: self.solution.play().word(),
            players: player_names(graph),
            best_play: self.start_of_best_play().map(best_play),
            positions: [],
        };
        let first = (self.row_count() > 0).then(|| self.position(0));
        JsonLayout::default().write_with_items(&table, out, |out| {
            self.write_rows(out, |at, out| JsonLayout::push_item(out, Some(at) == first, &self.json_row(at)))
        })
    }

    pub(super) fn json_row(&self, position: Position) -> RowJson<'_> {
        let solution = self.solution;
        let graph = self.solution.graph();
        let may_wait = solution.has_cycle() && has(&self.columns, Column::WinningMoves);
        let waiting = may_wait.then(|| solution.waiting_moves(position)).filter(|moves| !moves.is_empty());
        let has_two_movers = graph.depends_on_mover(position);
        let beside = |shown, further| {
            let is_added = has_two_movers && has(&self.columns, shown) && !has(&self.columns, further);
            is_added.then(|| solution.cell(further, position))
        };
        RowJson {
            columns: RowFields { table: self, position },
            score_if_second_moves: beside(Column::Score, Column::ScoreIfSecondMoves),
            best_moves_if_second_moves: beside(Column::BestMoves, Column::BestMovesIfSecondMoves),
            waiting_moves: waiting.map(|moves| solution.move_names(position, moves, GameGraph::name_in_play)),
            sum: graph.is_split(position),
            terminal: graph.ending(position).filter(|ending| !matches!(ending, Ending::Nimber(_))).map(Ending::word),
            nimber: graph.heap_size(position),
        }
    }
}
