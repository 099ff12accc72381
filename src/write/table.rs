//! A solution as a table of positions.

use std::borrow::Cow;
use std::fmt;
use std::io::{self, Write};

use rayon::prelude::*;
use unicode_width::UnicodeWidthStr;

use super::chunks::{Append, Weight, write_positions};
use super::escape::{csv_cell, double_quoted, json, push_json};
use super::report;
use crate::text::printable;
use crate::{Error, ErrorKind, Move, Position, Result, Solution};

/// Something that is known of each position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Column {
    /// Its name.
    Name,
    /// Its normal-play value.
    Grundy,
    /// `P`, `N` or `D`.
    Outcome,
    /// The length of the longest play.
    Level,
    /// Its options.
    Moves,
    /// The options that win.
    WinningMoves,
    /// The length of best play.
    Remoteness,
    /// Its misère value.
    MisereGrundy,
    /// Its genus.
    Genus,
    /// Whether it is tame.
    Tame,
}

impl Column {
    /// Every column.
    pub const ALL: &[Self] = &[
        Self::Name,
        Self::Grundy,
        Self::Outcome,
        Self::Level,
        Self::Moves,
        Self::WinningMoves,
        Self::Remoteness,
        Self::MisereGrundy,
        Self::Genus,
        Self::Tame,
    ];

    /// The heading, and the name that `--columns` takes.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Name => "name",
            Self::Grundy => "grundy",
            Self::Outcome => "outcome",
            Self::Level => "level",
            Self::Moves => "moves",
            Self::WinningMoves => "winning_moves",
            Self::Remoteness => "remoteness",
            Self::MisereGrundy => "misere_grundy",
            Self::Genus => "genus",
            Self::Tame => "tame",
        }
    }

    /// Whether a game with splits must be [expanded](crate::SolveOptions::expand_splits) for it.
    pub const fn needs_expansion(self) -> bool {
        matches!(self, Self::Remoteness | Self::MisereGrundy | Self::Genus | Self::Tame)
    }

    /// Fails if the column is not defined, or was not computed, for this solution.
    pub fn require(self, solution: &Solution) -> Result<()> {
        if self.needs_expansion() && self != Self::Remoteness && solution.has_cycle() {
            return Err(Error::new(ErrorKind::Undefined, format!("{self} is not defined in a game with cycles"))
                .with_help("ask for outcome and remoteness, which are"));
        } else if self.needs_expansion() && !solution.is_expanded() {
            return Err(Error::new(ErrorKind::Undefined, format!("{self} needs the game's splits expanded"))
                .with_help("solve it with SolveOptions::expand_splits"));
        }
        Ok(())
    }

    /// The column's value at `position`, as it stands in TSV; empty where there is none.
    pub fn text(self, solution: &Solution, position: Position) -> String {
        solution.cell(self, position).text().into_owned()
    }

    /// The column's value at `position`, as it stands in JSON.
    pub fn json(self, solution: &Solution, position: Position) -> String {
        let mut text = Vec::new();
        solution.cell(self, position).push_json(&mut text);
        String::from_utf8_lossy(&text).into_owned()
    }
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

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

enum Cell<'a> {
    Missing,
    Number(u64),
    Flag(bool),
    Word(Cow<'a, str>),
    /// Text from the user.
    Name(&'a str),
    Names(Vec<Cow<'a, str>>),
    Infinite(crate::Value),
}

impl Cell<'_> {
    fn text(&self) -> Cow<'_, str> {
        let in_list = |name: &Cow<'_, str>| {
            if name.is_empty() || name.contains(|c: char| c.is_whitespace() || c == '"') {
                double_quoted(name)
            } else {
                name.to_string()
            }
        };
        match self {
            Self::Missing => "".into(),
            Self::Number(number) => number.to_string().into(),
            Self::Flag(flag) => flag.to_string().into(),
            Self::Word(word) => word.as_ref().into(),
            Self::Name(name) => (*name).into(),
            Self::Names(names) => names.iter().map(in_list).collect::<Vec<_>>().join(" ").into(),
            Self::Infinite(value) => value.to_string().into(),
        }
    }

    /// Appends the cell as an aligned table shows it, and returns its width.
    #[inline]
    fn push_shown(&self, out: &mut Vec<u8>) -> usize {
        let start = out.len();
        match self {
            Self::Number(number) => out.number(*number),
            Self::Name("") => out.text("\"\""),
            _ => match self.text() {
                text if text.is_empty() => out.text("-"),
                text if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) => out.text(&text),
                text => {
                    let text = printable(&text);
                    out.text(&text);
                    return text.width();
                }
            },
        };
        out.len() - start
    }

    fn push_json(&self, out: &mut Vec<u8>) {
        match self {
            Self::Missing => _ = out.text("null"),
            Self::Number(number) => _ = out.number(*number),
            Self::Flag(_) => _ = out.text(&self.text()),
            Self::Word(_) | Self::Name(_) => push_json(out, &self.text()),
            Self::Names(names) => {
                out.text("[");
                names
                    .iter()
                    .enumerate()
                    .for_each(|(index, name)| push_json(out.text(if index == 0 { "" } else { ", " }), name));
                out.text("]");
            }
            Self::Infinite(value) => _ = out.text(&report::json_value(value)),
        }
    }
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

    fn cell(&self, column: Column, position: Position) -> Cell<'_> {
        let graph = self.graph();
        let number = |number: Option<u64>| number.map_or(Cell::Missing, Cell::Number);
        match column {
            Column::Name => Cell::Name(graph.name(position)),
            Column::Grundy => self
                .nimber(position)
                .map_or_else(|| Cell::Infinite(self.value(position)), |nimber| Cell::Number(nimber.get())),
            Column::Outcome => Cell::Word(self.outcome(position).letter().into()),
            Column::Level => number(self.level(position)),
            Column::Moves => {
                graph.prefetch_option_names(position);
                Cell::Names(graph.options(position).map(|to| graph.name(to).into()).collect())
            }
            Column::WinningMoves => self.move_names(position, self.winning_moves(position)),
            Column::Remoteness => number(self.remoteness(position).map(u64::from)),
            Column::MisereGrundy => number(self.misere_value(position).map(|value| value.get())),
            Column::Genus => self.genus(position).map_or(Cell::Missing, |genus| Cell::Word(genus.to_string().into())),
            Column::Tame => self.is_tame(position).map_or(Cell::Missing, Cell::Flag),
        }
    }

    /// A move from a split also says which part moves.
    fn move_names(&self, position: Position, moves: Vec<Move>) -> Cell<'_> {
        let name = |position| self.graph().name(position);
        let named = |step: Move| {
            if step.from == position {
                name(step.to).into()
            } else {
                format!("{} -> {}", name(step.from), name(step.to)).into()
            }
        };
        Cell::Names(moves.into_iter().map(named).collect())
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
        write!(out, "\n{}", report::verdict(self, columns.contains(&Column::Remoteness)))
    }

    fn write_json(&self, columns: &[Column], weight: Weight, out: &mut dyn Write) -> io::Result<()> {
        let (graph, start) = (self.graph(), self.graph().start());
        write!(
            out,
            "{{\"schema\": 1, \"start\": {}, ",
            start.map_or_else(|| "null".to_owned(), |start| json(graph.name(start)))
        )?;
        if let Some(start) = start.filter(|_| columns.contains(&Column::Remoteness)) {
            let line: Vec<_> = report::best_play(self, start).iter().map(|name| json(name)).collect();
            write!(out, "\"best_play\": [{}], ", line.join(", "))?;
        }
        write!(out, "\"positions\": [")?;
        write_positions(out, graph, weight, |position, out| {
            out.text(if position.index() == 0 { "\n  {" } else { ",\n  {" });
            for (index, &column) in columns.iter().enumerate() {
                self.cell(column, position)
                    .push_json(out.text(if index == 0 { "\"" } else { ", \"" }).text(column.name()).text("\": "));
            }
            let waiting =
                (self.has_cycle() && columns.contains(&Column::WinningMoves)).then(|| self.waiting_moves(position));
            if let Some(waiting) = waiting.filter(|moves| !moves.is_empty()) {
                self.move_names(position, waiting).push_json(out.text(", \"waiting_moves\": "));
            }
            out.text(if graph.is_split(position) { ", \"sum\": true}" } else { "}" });
        })?;
        writeln!(out, "]}}")
    }
}
