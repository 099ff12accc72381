//! A solution as a table for a document: in Markdown, in LaTeX, or as a grid of values.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::column::{Column, TableColumn};
use super::document::{DocumentFormat, DocumentOptions};
use super::markup::{LatexFrame, latex_needs, latex_row, markdown, markdown_row, markdown_rule};
use super::table::Table;
use crate::base::append::Append;
use crate::base::error::{Error, Result};
use crate::base::words::Words;
use crate::theory::graph::Position;
use crate::write::language::{Language, latex};
use crate::write::output::{TEX_CHARACTER, write_indexed};

/// Whether a column holds numbers, which are lined up on the right.
fn is_numeric(column: &TableColumn) -> bool {
    column.known().is_some_and(|column| {
        column.is_score()
            || matches!(column, Column::Grundy | Column::Level | Column::Remoteness | Column::MisereGrundy)
    })
}

impl Table<'_> {
    /// A cell as a person reads it, on one line.
    fn cell_for_people(&self, language: Language, column: &TableColumn, position: Position) -> String {
        let mut text = Vec::new();
        self.solution.shown_cell_in(language, column, position).push_shown(&mut text);
        String::from_utf8_lossy(&text).into_owned()
    }

    /// The cells of one row, each as `escape` gives it.
    fn escaped_cells(&self, language: Language, position: Position, escape: impl Fn(&str) -> String) -> Vec<String> {
        self.columns.iter().map(|column| escape(&self.cell_for_people(language, column, position))).collect()
    }

    /// The side on which each column is lined up, as in LaTeX.
    fn sides(&self) -> String {
        self.columns.iter().map(|column| if is_numeric(column) { 'r' } else { 'l' }).collect()
    }

    fn headings_in(&self, language: Language) -> Vec<String> {
        let heading = |column: &TableColumn| match column.known() {
            Some(column) => language.phrase(column.word()).to_owned(),
            None => column.to_string(),
        };
        self.columns.iter().map(heading).collect()
    }

    /// Markdown has no table without headings, so if they are not wanted they are empty.
    pub(super) fn write_markdown(&self, wording: &DocumentOptions, out: &mut dyn Write) -> io::Result<()> {
        let caption = DocumentFormat::Markdown.caption(wording.caption.as_deref().unwrap_or(""), wording.language);
        let heading = |heading: &String| if self.has_header { markdown(heading) } else { String::new() };
        let headings = markdown_row(self.headings_in(wording.language).iter().map(heading));
        write!(out, "{caption}{headings}{}", markdown_rule(&self.sides()))?;
        self.write_rows(out, |position, out| {
            out.text(&markdown_row(self.escaped_cells(wording.language, position, markdown)));
        })
    }

    pub(super) fn write_latex(&self, wording: &DocumentOptions, out: &mut dyn Write) -> io::Result<()> {
        let language = wording.language;
        let escape = |text: &str| latex(text, language);
        let caption = DocumentFormat::Latex.caption(wording.caption.as_deref().unwrap_or(""), language);
        let headings = latex_row(self.headings_in(language).iter().map(|heading| escape(heading)));
        let is_foreign = |row| {
            self.columns.iter().any(|column| !self.cell_for_people(language, column, self.position(row)).is_ascii())
        };
        write!(out, "{}", latex_needs(language))?;
        if !(caption.is_ascii() && headings.is_ascii()) || (0..self.row_count()).any(is_foreign) {
            writeln!(out, "{TEX_CHARACTER}")?;
        }
        if !caption.is_empty() {
            writeln!(out, "\\par{caption}\\smallskip\\noindent")?;
        }
        let head = if self.has_header { headings + "  \\hline\n" } else { String::new() };
        let frame = LatexFrame { sides: &self.sides(), head, row_count: self.row_count(), share_of_page: 0.8 };
        write!(out, "{}", frame.begin())?;
        write_indexed(out, self.row_count(), |row, out| {
            out.text(frame.before_row(row)).text(&latex_row(self.escaped_cells(language, self.position(row), escape)));
        })?;
        writeln!(out, "{}", frame.end())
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
            width = width.max(self.cell_for_people(Language::English, column, position).width());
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
                cells[across] = self.cell_for_people(Language::English, column, position);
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
