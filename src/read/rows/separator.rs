//! Works out what separates the cells, from the first rows of a file.

use foldhash::HashSet;

use super::header::find_header;
use super::split::{Joint, Listing, Row, RowError, Separator};
use crate::Format;
use crate::read::Fault;

const SAMPLE_ROWS: usize = 60;

/// The first rows that hold anything, as one separator splits them.
#[derive(Clone)]
pub(super) struct Sample {
    pub(super) separator: Separator,
    pub(super) rows: Vec<Row>,
    /// Whether the sample ended at a row that is malformed under this separator.
    pub(super) error: Option<RowError>,
}

impl Sample {
    pub(super) fn take(text: &[u8], mut at: usize, separator: Separator) -> Self {
        let (mut sample, mut row) = (Self { separator, rows: Vec::new(), error: None }, Row::default());
        while at < text.len() && sample.rows.len() < SAMPLE_ROWS {
            match row.read(text, at, separator) {
                Ok(next) => at = next,
                Err(error) => return Self { error: Some(error), ..sample },
            }
            if !row.cells.is_empty() {
                sample.rows.push(row.clone());
            }
        }
        sample
    }

    fn split_rows(&self) -> impl Iterator<Item = &Row> {
        let joins = |row: &&Row| {
            self.separator.has_columns()
                || row.cells[1..].iter().any(|cell| !matches!(cell.joint, Joint::Beside | Joint::Break | Joint::Label))
        };
        self.rows.iter().filter(|row| row.cells.len() > 1).filter(joins)
    }

    /// How much the rows look like a graph: in one, names come up again, and in both columns.
    fn coherence(&self) -> (usize, usize) {
        let is_whole =
            |name: &&str| !name.is_empty() && !name.ends_with([',', ';', ':']) && !name.starts_with([',', ';']);
        let column = |index| self.split_rows().map(|row| row.get(index)).filter(is_whole).collect::<HashSet<_>>();
        let pairs = self.split_rows().filter(|row| row.width() == 2 && row.texts().all(|name| is_whole(&name)));
        (column(0).intersection(&column(1)).count(), pairs.count())
    }

    fn sources(&self) -> impl Iterator<Item = &str> {
        self.split_rows().filter(|row| !row.cells[0].is_quoted).map(|row| without_brackets(row.get(0)))
    }
}

/// The part of a name before any bracket, since separators inside brackets do not count.
fn without_brackets(name: &str) -> &str {
    name.split(['(', '[', '{']).next().unwrap_or(name)
}

/// The first rows under the most likely separator, and a warning if another fits as well.
pub(super) fn choose(text: &[u8], start: usize, format: Format, extension: Option<&str>) -> (Sample, Option<Fault>) {
    let ends = |at| crate::read::fault::next_line(text, at);
    let head =
        &text[start..std::iter::successors(Some(start), |&at| Some(ends(at))).take(1000).last().map_or(start, ends)];
    let has_any = |signs: &[u8]| signs.iter().any(|&sign| memchr::memchr(sign, head).is_some());
    let candidates = [
        (Separator::Char(b'\t'), &b"\t"[..]),
        (Separator::Arrows(Listing::Nothing), b"-=<\xe2"),
        (Separator::Char(b';'), b";"),
        (Separator::Char(b'|'), b"|"),
        (Separator::Char(b','), b","),
        (Separator::Colon(Listing::Nothing), b":"),
    ];
    let mut samples: Vec<Sample> = candidates
        .iter()
        .filter(|(_, signs)| has_any(signs))
        .map(|&(separator, _)| Sample::take(text, start, separator))
        .collect();
    let is_table = matches!(extension, Some("csv" | "tsv" | "tab"));
    samples.retain(|sample| sample.split_rows().next().is_some() || matches!(sample.error, Some(RowError::NotUtf8)));
    // Runs of tabs that only line the columns up are blanks.
    let is_lined_up = |sample: &Sample| {
        let has_gap = |row: &Row| row.cells.len() > 2 && !row.get(0).is_empty() && row.get(1).is_empty();
        let has_two_words = |row: &Row| {
            row.texts().filter(|cell| !cell.is_empty()).count() <= 2 && !row.texts().any(|cell| cell.contains(' '))
        };
        sample.separator == Separator::Char(b'\t')
            && sample.rows.iter().any(has_gap)
            && sample.rows.iter().all(has_two_words)
    };
    samples.retain(|sample| !is_lined_up(sample));
    let blanks = Sample::take(text, start, Separator::Blanks);
    let is_pair = |row: &Row| {
        row.cells.len() == 1
            && !row.cells[0].is_quoted
            && row.get(0).starts_with(['(', '['])
            && row.get(0).contains(',')
    };
    if samples.is_empty() && !blanks.rows.is_empty() && blanks.rows.iter().all(is_pair) {
        let list = blanks.rows.iter().find(|row| row.get(0).starts_with("[("));
        let warning = list.map(|row| {
            Fault::new(
                row.span.clone(),
                "this row is read as one move between two tuples",
                "if it is a list of moves, write one a line",
            )
        });
        return (Sample::take(text, start, Separator::Pairs), warning);
    } else if samples.is_empty() {
        return (
            if is_table && blanks.split_rows().next().is_none() {
                Sample::take(text, start, Separator::Char(b','))
            } else {
                blanks
            },
            None,
        );
    }
    let most_split = samples.iter().chain([&blanks]).map(|sample| sample.split_rows().count()).max().unwrap_or(0);
    samples.push(blanks);
    // How sure a separator is of itself, before any evidence from the names.
    let claim = |sample: &Sample| {
        let is_common = sample.split_rows().count() * 2 > most_split;
        let spaced_colons =
            || sample.split_rows().all(|row| matches!(text[row.cells[1].offset - 1], b' ' | b'\t' | b'['));
        match sample.separator {
            Separator::Blanks => u8::from(find_header(&sample.rows).is_some_and(|index| index == 0)),
            _ if sample.separator.has_columns() && find_header(&sample.rows).is_some() => 4,
            Separator::Char(b'\t')
                if sample.split_rows().count() == most_split && !sample.split_rows().any(|row| row.get(1) == "->") =>
            {
                3
            }
            Separator::Arrows(_)
                if is_common
                    && sample.error.is_none()
                    && (!is_table
                        || samples.iter().all(|other| {
                            !matches!(other.separator, Separator::Char(_))
                                || other.coherence().0 <= sample.coherence().0
                        })) =>
            {
                3
            }
            Separator::Colon(_)
                if is_common
                    && !is_table
                    && spaced_colons()
                    && sample.sources().all(|name| !name.contains(['\t', ';'])) =>
            {
                2
            }
            Separator::Char(_) if is_table && is_common => 1,
            _ => 0,
        }
    };
    let rank = |sample: &Sample| {
        let is_last_resort = matches!(sample.separator, Separator::Colon(_)) && claim(sample) == 0;
        let splits = sample.split_rows().count();
        (
            claim(sample),
            sample.error.is_none() || splits > 0,
            splits * 2 > most_split,
            !is_last_resort,
            sample.coherence(),
            splits,
        )
    };
    let ranks: Vec<_> = samples.iter().map(rank).collect();
    let best = (0..samples.len()).rev().max_by_key(|&index| ranks[index]).unwrap_or(0);
    let reads_otherwise =
        |other: &Sample| !other.rows.iter().zip(&samples[best].rows).all(|(a, b)| a.texts().eq(b.texts()));
    let rival = (0..samples.len())
        .find(|&index| ranks[index] == ranks[best] && ranks[best].0 == 0 && reads_otherwise(&samples[index]));
    let warning = rival.zip(samples[best].split_rows().next()).map(|(rival, row)| {
        let text = format!(
            "cells are split at {}, but {} would fit as well",
            describe(samples[best].separator),
            describe(samples[rival].separator)
        );
        Fault::new(row.span.clone(), text, "name the separator with --delimiter")
    });
    let sample = samples.swap_remove(best);
    let separator = match sample.separator {
        Separator::Arrows(_) => Separator::Arrows(listing(&sample, format == Format::Adjacency)),
        Separator::Colon(_) => Separator::Colon(listing(&sample, true)),
        _ => return (sample, warning),
    };
    (Sample::take(text, start, separator), warning)
}

/// Whatever occurs in the names on the left cannot separate the names on the right.
fn listing(sample: &Sample, blanks_may_separate: bool) -> Listing {
    let blanks_separate = blanks_may_separate && !sample.sources().any(|name| name.trim_end().contains(' '));
    let has_tight_commas = sample.sources().any(|name| name.contains(',') && !name.contains(", "));
    let spaced_commas = sample.sources().filter(|name| name.contains(", ")).count();
    let lists_with_commas = sample.split_rows().any(|row| row.get(1).contains(", "));
    match () {
        () if spaced_commas > 1 && spaced_commas == sample.sources().count() => Listing::Nothing,
        () if has_tight_commas && blanks_separate && !lists_with_commas => Listing::Blanks,
        () if has_tight_commas => Listing::CommaAndSpace,
        () if blanks_separate && !lists_with_commas => Listing::CommaOrBlanks,
        () => Listing::Comma,
    }
}

fn describe(separator: Separator) -> String {
    match separator {
        Separator::Blanks => "spaces".to_owned(),
        Separator::Char(b'\t') => "tabs".to_owned(),
        Separator::Char(delimiter) => format!("`{}`", char::from(delimiter)),
        Separator::Pairs => "`,`".to_owned(),
        Separator::Arrows(_) => "arrows".to_owned(),
        Separator::Colon(_) => "`:`".to_owned(),
    }
}

/// The separator of a table of names and values: the one under which most rows hold a name and something else.
pub(super) fn for_values(text: &[u8], is_name: impl Fn(&str) -> bool) -> Separator {
    let fit = |separator| {
        let rows = Sample::take(text, 0, separator).rows;
        let split = || rows.iter().filter(|row| row.cells.len() > 1 && !["=", ":"].contains(&row.get(1)));
        (split().filter(|row| row.texts().any(&is_name)).count(), split().count())
    };
    let candidates = [Separator::Char(b'\t'), Separator::Blanks].into_iter().chain(b";|=:,".map(Separator::Char));
    candidates.rev().max_by_key(|&separator| fit(separator)).unwrap_or(Separator::Blanks)
}
