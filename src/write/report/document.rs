//! A solution as a table for a document: in Markdown, in LaTeX, or as a grid of values.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::column::{Column, TableColumn};
use super::table::Table;
use crate::base::append::Append;
use crate::base::error::{Error, Result};
use crate::base::text::printable;
use crate::theory::graph::Position;
use crate::write::output::{TEX_CHARACTER, tex};

/// `text` with a backslash before each sign that Markdown could take for markup.
fn markdown(text: &str) -> String {
    let needs_backslash = |c: char| "\\`*_[]<>|~&$:@#!".contains(c);
    text.chars().flat_map(|c| needs_backslash(c).then_some('\\').into_iter().chain([c])).collect()
}

/// Whether a column holds numbers, which are lined up on the right.
fn is_numeric(column: &TableColumn) -> bool {
    column.known().is_some_and(|column| {
        column.is_score()
            || matches!(column, Column::Grundy | Column::Level | Column::Remoteness | Column::MisereGrundy)
    })
}

impl Table<'_> {
    /// A cell as a person reads it, on one line.
    fn cell_for_people(&self, column: &TableColumn, position: Position) -> String {
        let mut text = Vec::new();
        self.solution.shown_cell(column, position).push_shown(&mut text);
        String::from_utf8_lossy(&text).into_owned()
    }

    /// Writes each row as `row` makes it of its cells.
    fn write_cells(&self, out: &mut dyn Write, row: impl Fn(Vec<String>) -> String + Sync) -> io::Result<()> {
        self.write_rows(out, |position, out| {
            out.text(&row(self.columns.iter().map(|column| self.cell_for_people(column, position)).collect()));
        })
    }

    /// Markdown has no table without headings, so if they are not wanted they are empty.
    pub(super) fn write_markdown(&self, out: &mut dyn Write) -> io::Result<()> {
        let row = |cells: Vec<String>| {
            format!("| {} |\n", cells.iter().map(|it| markdown(it)).collect::<Vec<_>>().join(" | "))
        };
        let heading = |heading: &String| if self.has_header { printable(heading).into_owned() } else { String::new() };
        let rules: String =
            self.columns.iter().map(|column| if is_numeric(column) { "--:|" } else { "---|" }).collect();
        writeln!(out, "{}|{rules}", row(self.headings.iter().map(heading).collect()))?;
        self.write_cells(out, row)
    }

    pub(super) fn write_latex(&self, out: &mut dyn Write) -> io::Result<()> {
        let row =
            |cells: Vec<String>| format!("  {} \\\\\n", cells.iter().map(|it| tex(it)).collect::<Vec<_>>().join(" & "));
        let is_foreign =
            |row| self.columns.iter().any(|column| !self.cell_for_people(column, self.position(row)).is_ascii());
        if self.headings.iter().any(|heading| !heading.is_ascii()) || (0..self.row_count()).any(is_foreign) {
            writeln!(out, "{TEX_CHARACTER}")?;
        }
        let sides: String = self.columns.iter().map(|column| if is_numeric(column) { 'r' } else { 'l' }).collect();
        writeln!(out, "\\begin{{tabular}}{{{sides}}}\n  \\hline")?;
        if self.has_header {
            writeln!(out, "{}  \\hline", row(self.headings.clone()))?;
        }
        self.write_cells(out, row)?;
        writeln!(out, "  \\hline\n\\end{{tabular}}")
    }

    pub(super) fn write_grid(&self, out: &mut dyn Write) -> Result<()> {
        let [column] = &self.columns[..] else {
            return Err(Error::input("a grid shows one column").with_help("name just one, such as outcome"));
        };
        let graph = self.solution.graph();
        let header = self.has_header;
        let mut width = 1;
        let grid = graph.grid(graph.positions())?;
        let [sides, tops] =
            grid.headings.each_ref().map(|numbers| numbers.iter().map(u64::to_string).collect::<Vec<_>>());
        let mut rows = vec![Vec::new(); sides.len()];
        for position in (0..self.row_count()).map(|row| self.position(row)) {
            let [row, across] = grid.cells[position.index()];
            width = width.max(self.cell_for_people(column, position).width());
            rows[row].push((across, position));
        }
        let [side_width, top_width] = [&sides, &tops].map(|headings| headings.last().map_or(0, String::len));
        let width = if header { width.max(top_width) } else { width };
        let line =
            |cells: &[String]| cells.iter().map(|it| " ".repeat(width + 1 - it.width()) + it).collect::<String>();
        if header {
            writeln!(out, "{:side_width$} |{}", "", line(&tops))?;
            writeln!(out, "{}+{}", "-".repeat(side_width + 1), "-".repeat((width + 1) * tops.len()))?;
        }
        for (side, row) in sides.iter().zip(rows) {
            // A dot stands where the game has no position, or none that is selected.
            let mut cells = vec![".".to_owned(); tops.len()];
            for (across, position) in row {
                cells[across] = self.cell_for_people(column, position);
            }
            if header {
                writeln!(out, "{side:>side_width$} |{}", line(&cells))?;
            } else {
                writeln!(out, "{}", &line(&cells)[1..])?;
            }
        }
        Ok(())
    }
}
