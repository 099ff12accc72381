//! A sequence of heap values as text, JSON, an OEIS b-file or a plot.

use std::io::{self, BufWriter, Write};

use super::plot;
use crate::text::listed;
use crate::{Nimber, Sequence};

/// How a [`Sequence`] is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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

impl Sequence {
    /// Writes the sequence.
    pub fn write(&self, format: SequenceFormat, out: &mut dyn Write) -> io::Result<()> {
        let mut out = BufWriter::with_capacity(1 << 16, out);
        match format {
            SequenceFormat::Text => self.write_text(&mut out),
            SequenceFormat::Json => self.write_json(&mut out),
            SequenceFormat::BFile => self
                .values()
                .enumerate()
                .try_for_each(|(heap, value)| write_joined(&mut out, [heap as u64, value.get()], " ", "\n")),
            SequenceFormat::Svg => out.write_all(plot::svg(self).as_bytes()),
        }?;
        out.flush()
    }

    fn lost_heaps(&self) -> impl Iterator<Item = u64> {
        (0..).zip(self.values()).filter(|&(_, value)| value == Nimber::ZERO).map(|(heap, _)| heap)
    }

    pub(super) fn period_in_words(&self) -> String {
        match self.period() {
            Some(period) => format!(
                "Period {} from heap {}, {}.",
                period.length,
                period.start,
                if period.is_proved { "proved" } else { "only observed" }
            ),
            None => "No period is seen.".to_owned(),
        }
    }

    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        let last = self.values().len() - 1;
        let per_row = self
            .period()
            .map(|period| period.length as usize)
            .filter(|length| (2..=34).contains(length))
            .map_or(20, |length| length * (20 / length).max(1));
        let width = self.values().max().unwrap_or_default().to_string().len() + 1;
        writeln!(out, "Values of {} for heaps 0 to {last}:", self.rule())?;
        let (mut digits, blanks) = (itoa::Buffer::new(), [b' '; 24]);
        for (heap, value) in self.values().enumerate() {
            if heap % per_row == 0 {
                write!(
                    out,
                    "{}{heap:>heap_width$}:",
                    if heap == 0 { "" } else { "\n" },
                    heap_width = last.max(1).ilog10() as usize + 1
                )?;
            }
            let text = digits.format(value.get());
            out.write_all(&blanks[..width - text.len()])?;
            out.write_all(text.as_bytes())?;
        }
        writeln!(out, "\n\nP-positions: {}\n{}", listed(self.lost_heaps(), 100), self.period_in_words())
    }

    fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        write!(out, "{{\"schema\": 1, \"values\": [")?;
        write_joined(out, self.values().map(Nimber::get), ", ", "], \"p_positions\": [")?;
        write_joined(out, self.lost_heaps(), ", ", "], \"period\": ")?;
        match self.period() {
            Some(period) => writeln!(
                out,
                "{{\"length\": {}, \"start\": {}, \"proved\": {}}}}}",
                period.length, period.start, period.is_proved
            ),
            None => writeln!(out, "null}}"),
        }
    }
}

fn write_joined(
    out: &mut impl Write,
    numbers: impl IntoIterator<Item = u64>,
    separator: &str,
    ending: &str,
) -> io::Result<()> {
    for (index, number) in numbers.into_iter().enumerate() {
        out.write_all(if index == 0 { b"" } else { separator.as_bytes() })?;
        out.write_all(itoa::Buffer::new().format(number).as_bytes())?;
    }
    out.write_all(ending.as_bytes())
}
