//! A sequence of heap values as text, JSON, an OEIS b-file or a plot.

use std::io::{self, BufWriter, Write};

use serde::Serialize;
use strum::{IntoStaticStr, VariantArray};

use super::{SCHEMA, plot};
use crate::base::append::Append;
use crate::base::text::{listed, printable};
use crate::theory::rules::{Period, Sequence};
use crate::theory::value::Nimber;
use crate::write::output::{JsonLayout, JsonList};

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
    let Some(Period { length, start, is_proved }) = period else { return "No period is seen.".to_owned() };
    format!("Period {length} from heap {start}, {}.", if is_proved { "proved" } else { "only observed" })
}

impl Sequence {
    /// Writes the sequence.
    pub fn write(&self, format: SequenceFormat, out: &mut dyn Write) -> io::Result<()> {
        let mut out = BufWriter::with_capacity(1 << 16, out);
        match format {
            SequenceFormat::Text => self.write_text(&mut out),
            SequenceFormat::Json => self.write_json(&mut out),
            SequenceFormat::BFile => self.write_b_file(&mut out),
            SequenceFormat::Svg => out.write_all(plot::svg(self, &period_in_words(self.period())).as_bytes()),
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
