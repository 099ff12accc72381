//! A sequence of heap values as text, JSON, an OEIS b-file, a plot, or a table for a document.

use std::io::{self, BufWriter, Write};

use serde::Serialize;
use strum::{IntoStaticStr, VariantArray};

use super::document::{Document, DocumentFormat, DocumentOptions, Tabular, tell, title_with_play, words};
use super::words::period_in;
use super::{SCHEMA, plot};
use crate::base::append::Append;
use crate::base::text::{listed, printable};
use crate::theory::rules::{Period, Sequence};
use crate::theory::value::Nimber;
use crate::write::Length;
use crate::write::language::Language;
use crate::write::output::{JsonLayout, JsonList};

/// The most heaps in one line of a horizontal table, unless a width is asked for.
const MOST_HEAPS_IN_BAND: usize = 20;
/// The line of a Beamer frame in small type, in tenths of an em.
const LINE_OF_FRAME: usize = 307;
/// The room that the headings of a line take, in tenths of an em.
const HEADINGS: usize = 47;
/// The em of small type in a document of 12 points, which is the largest that is usual.
const POINTS_PER_EM: f64 = 11.0;

/// How a [`Sequence`] is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum SequenceFormat {
    /// The values, the P-positions and the period, for reading.
    #[default]
    Text,
    /// One JSON document.
    Json,
    /// A line `n value` for each heap, as the OEIS takes them.
    BFile,
    /// A plot.
    Svg,
    /// A horizontal table of heaps, outcomes and values in LaTeX, wrapped to fit an article or a Beamer frame.
    Latex,
    /// The same table in GitHub's Markdown.
    Markdown,
}

/// A sequence as JSON. Its two lists may be very long, so they are streamed.
#[derive(Serialize)]
struct SequenceJson<Values, Heaps> {
    schema: u8,
    /// The heap of each value. It is left out if that is its index.
    #[serde(skip_serializing_if = "Option::is_none")]
    heaps: Option<Vec<u64>>,
    values: Values,
    p_positions: Heaps,
    period: Option<PeriodJson>,
}

#[derive(Serialize)]
pub(super) struct PeriodJson {
    length: u64,
    start: u64,
    proved: bool,
}

impl From<Period> for PeriodJson {
    fn from(Period { length, start, is_proved }: Period) -> Self {
        Self { length, start, proved: is_proved }
    }
}

pub(super) fn period_in_words(period: Option<Period>) -> String {
    period_in(Language::English, period)
}

impl Sequence {
    /// Writes the sequence.
    pub fn write(&self, format: SequenceFormat, out: &mut dyn Write) -> io::Result<()> {
        self.write_with(format, &DocumentOptions::default(), out)
    }

    /// Like [`Self::write`], with the language, the caption and the width for LaTeX, Markdown and the plot.
    pub fn write_with(&self, format: SequenceFormat, wording: &DocumentOptions, out: &mut dyn Write) -> io::Result<()> {
        let mut out = BufWriter::with_capacity(1 << 16, out);
        match format {
            SequenceFormat::Text => self.write_text(&mut out),
            SequenceFormat::Json => self.write_json(&mut out),
            SequenceFormat::BFile => self.write_b_file(&mut out),
            SequenceFormat::Svg => out.write_all(plot::svg(self, wording).as_bytes()),
            SequenceFormat::Latex => out.write_all(self.document(DocumentFormat::Latex, wording).as_bytes()),
            SequenceFormat::Markdown => out.write_all(self.document(DocumentFormat::Markdown, wording).as_bytes()),
        }?;
        out.flush()
    }

    /// The smallest heap and the largest.
    pub(super) fn range(&self) -> [u64; 2] {
        [self.heaps().next(), self.heaps().next_back()].map(Option::unwrap_or_default)
    }

    fn has_gaps(&self) -> bool {
        self.range()[1] != self.values().len() as u64 - 1
    }

    fn lost_heaps(&self) -> impl Iterator<Item = u64> {
        self.heaps().zip(self.values()).filter(|&(_, value)| value == Nimber::ZERO).map(|(heap, _)| heap)
    }

    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        let [first, last] = self.range();
        // A row is a whole number of periods, so that the pattern shows in the columns.
        let period = self.period().map_or(0, |period| period.length as usize);
        let per_row = if (2..=34).contains(&period) { period * (20 / period).max(1) } else { 20 };
        let heap_width = last.to_string().len();
        let width = self.values().max().unwrap_or_default().to_string().len() + 1;
        let kind = if self.is_misere() { "Misère values" } else { "Values" };
        writeln!(out, "{kind} of {} for heaps {first} to {last}:", printable(self.rule()))?;
        let mut digits = itoa::Buffer::new();
        let blanks = [b' '; 24];
        let mut row_start = first;
        let mut next = first;
        for (heap, value) in self.heaps().zip(self.values()) {
            // A dot stands for each missing heap before the next one of its row.
            if heap == first || heap - row_start >= per_row as u64 {
                row_start = heap - (heap - first) % per_row as u64;
                next = row_start;
                let line_break = if heap == first { "" } else { "\n" };
                write!(out, "{line_break}{row_start:>heap_width$}:")?;
            }
            for _ in next..heap {
                write!(out, "{:>width$}", ".")?;
            }
            next = heap.saturating_add(1);
            let text = digits.format(value.get());
            out.write_all(&blanks[..width - text.len()])?;
            out.write_all(text.as_bytes())?;
        }
        writeln!(out, "\n\nP-positions: {}\n{}", listed(self.lost_heaps(), 100), period_in_words(self.period()))
    }

    /// The number of `columns`, each a heap and its value, that go into one line of a horizontal table.
    fn heaps_in_band(&self, columns: &[[String; 2]], line: Option<Length>) -> usize {
        // A digit is half an em wide, and a column has room for at least two, and for a gap.
        // On a wide line, the gap is wider.
        let gap = if line.is_some() { 6 } else { 4 };
        let width = |cells: &[String; 2]| 5 * cells[0].len().max(cells[1].len()).max(2) + gap;
        // "misère value" is the longest heading.
        let headings = if self.is_misere() { HEADINGS + 15 } else { HEADINGS };
        let room =
            line.map_or(LINE_OF_FRAME, |line| (10.0 * line.points() / POINTS_PER_EM) as usize).saturating_sub(headings);
        let fits = |&count: &usize| columns.chunks(count).all(|band| band.iter().map(width).sum::<usize>() <= room);
        let most = (1..=if line.is_some() { room } else { MOST_HEAPS_IN_BAND }).rev().find(fits).unwrap_or(1);
        // A line is a whole number of periods, so that the pattern shows in the columns.
        let period = self.period().map_or(1, |period| period.length as usize);
        if period <= most && columns.len() > most { most - most % period } else { most }
    }

    fn document(&self, format: DocumentFormat, wording: &DocumentOptions) -> String {
        let title = |language: Language| title_with_play(language.title(self.rule()), self.is_misere(), language);
        let mut document = Document::new(format, wording, title);
        let columns: Vec<_> =
            self.heaps().zip(self.values()).map(|(heap, value)| [heap.to_string(), value.to_string()]).collect();
        let band = |columns: &[[String; 2]]| {
            let row = |heading: &'static str, cell: fn(&[String; 2]) -> &str| -> Vec<String> {
                [words!(document, heading)].into_iter().chain(columns.iter().map(|it| cell(it).to_owned())).collect()
            };
            let outcomes = row("outcome", |[_, value]| if value == "0" { "P" } else { "N" });
            let values = row(if self.is_misere() { "misère value" } else { "value" }, |[_, value]| value);
            Tabular {
                sides: format!("l|{}", "c".repeat(columns.len())),
                headings: row("heap", |[heap, _]| heap),
                rows: vec![outcomes, values],
                is_band: true,
                ..Tabular::default()
            }
        };
        let bands: Vec<_> = columns.chunks(self.heaps_in_band(&columns, wording.width)).map(band).collect();
        document.tables(&bands);
        tell!(document, "The player to move loses at P, and wins at N.");
        document.line(&period_in(document.language, self.period()));
        document.finish(true)
    }

    fn write_b_file(&self, out: &mut impl Write) -> io::Result<()> {
        let mut line = Vec::new();
        for (heap, value) in self.heaps().zip(self.values()) {
            line.clear();
            out.write_all(line.number(heap).text(" ").number(value.get()).text("\n"))?;
        }
        Ok(())
    }

    fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        let document = SequenceJson {
            schema: SCHEMA,
            heaps: self.has_gaps().then(|| self.heaps().collect()),
            values: JsonList(|| self.values().map(Nimber::get)),
            p_positions: JsonList(|| self.lost_heaps()),
            period: self.period().map(Into::into),
        };
        JsonLayout::default().write(&document, out)
    }
}
