//! Works out what separates the cells, from the first rows of a file.
//!
//! Counting commas is not enough, since names such as `1,2` hold separators too. So the first rows are split under each
//! candidate, and the results are ranked: first by signs that a separator is meant, such as a header, and then by how
//! much the cells look like a graph, in which the same names come up in both columns.

use foldhash::HashSet;

use super::cursor::RowCursor;
use super::header::find_header;
use super::signs::{Joint, ListSeparator, Separator};
use super::split::{Row, RowError};
use crate::base::error::{Result, Setting, remedy};
use crate::read::doubt::{Doubt, Remark};
use crate::read::format::{Format, extension};
use crate::read::input::{Input, Window};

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
    pub(super) fn take(input: &Input, start: usize, separator: Separator) -> Result<Self> {
        let mut sample = Self { separator, rows: Vec::new(), error: None };
        let mut row = Row::default();
        let mut cursor = RowCursor::new(input, start, separator)?;
        while sample.rows.len() < SAMPLE_ROWS {
            match cursor.read(&mut row) {
                Ok(true) if row.cells.is_empty() => {}
                Ok(true) => sample.rows.push(row.clone()),
                Ok(false) => break,
                Err(RowError::Unreadable(error)) => return Err(error),
                Err(error) => return Ok(Self { error: Some(error), ..sample }),
            }
        }
        Ok(sample)
    }

    /// The rows that this separator splits into the ends of a move.
    fn split_rows(&self) -> impl Iterator<Item = &Row> {
        let joins = |row: &&Row| {
            self.separator.has_columns()
                || row.cells[1..].iter().any(|cell| !matches!(cell.joint, Joint::Beside | Joint::Break | Joint::Label))
        };
        self.rows.iter().filter(|row| row.cells.len() > 1).filter(joins)
    }

    /// How much the rows look like a graph: the number of names that are in both columns, and then that of rows with
    /// just two whole names.
    fn coherence(&self) -> (usize, usize) {
        let is_whole =
            |name: &&str| !name.is_empty() && !name.ends_with([',', ';', ':']) && !name.starts_with([',', ';']);
        let column = |index| self.split_rows().map(|row| row.get(index)).filter(is_whole).collect::<HashSet<_>>();
        let pairs = self.split_rows().filter(|row| row.width() == 2 && row.texts().all(|name| is_whole(&name)));
        (column(0).intersection(&column(1)).count(), pairs.count())
    }

    /// The unquoted names in the first column, each up to any bracket.
    fn sources(&self) -> impl Iterator<Item = &str> {
        self.split_rows().filter(|row| !row.cells[0].is_quoted).map(|row| without_brackets(row.get(0)))
    }
}

/// The part of a name before any bracket, since separators inside brackets do not count.
pub(super) fn without_brackets(name: &str) -> &str {
    name.split(['(', '[', '{']).next().unwrap_or(name)
}

/// The first rows under the most likely separator. If another fits as well, a doubt goes into `remarks`.
pub(super) fn choose(input: &Input, start: usize, format: Format, remarks: &mut Vec<Remark>) -> Result<Sample> {
    // Only a separator whose signs occur in the first thousand lines is tried.
    let mut window = Window::open(input, start)?;
    let head_end = (0..1000).try_fold(start, |at, _| window.next_line(at))?;
    let head = window.get(start..head_end);
    let take = |separator| Sample::take(input, start, separator);
    let has_any = |signs: &[u8]| signs.iter().any(|&sign| memchr::memchr(sign, head).is_some());
    let candidates = [
        (Separator::Char(b'\t'), &b"\t"[..]),
        (Separator::Arrows(ListSeparator::Nothing), b"-=<\xe2"),
        (Separator::Char(b';'), b";"),
        (Separator::Char(b'|'), b"|"),
        (Separator::Char(b','), b","),
        (Separator::Colon(ListSeparator::Nothing), b":"),
    ];
    let occurring = candidates.iter().filter(|(_, signs)| has_any(signs));
    let mut samples: Vec<Sample> = occurring.map(|&(separator, _)| take(separator)).collect::<Result<_>>()?;
    let is_table = matches!(extension(input.name().as_ref()).as_deref(), Some("csv" | "tsv" | "tab"));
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
    let blanks = take(Separator::Blanks)?;
    // networkx can write `a:b:{}` and `a:b:1.5`, in which the colon is no sign of a list.
    if has_any(b":") {
        let columns = take(Separator::Char(b':'))?;
        let is_only_colons = samples.len() == 1 && blanks.split_rows().next().is_none();
        let is_edge = |row: &Row| row.dictionary().is_some() || (is_only_colons && row.cells.len() == 3);
        if !columns.rows.is_empty()
            && columns.rows.iter().all(is_edge)
            && columns.sources().all(|name| !name.contains([' ', '\t', ',']))
        {
            return Ok(columns);
        }
    }
    let is_pair = |row: &Row| {
        row.cells.len() == 1
            && !row.cells[0].is_quoted
            && row.get(0).starts_with(['(', '['])
            && row.get(0).contains(',')
    };
    if samples.is_empty() && !blanks.rows.is_empty() && blanks.rows.iter().all(is_pair) {
        if let Some(row) = blanks.rows.iter().find(|row| row.get(0).starts_with("[(")) {
            let remedy = remedy!["for a list of moves, write one a line or pass ", Setting::Format.to("json")];
            remarks.push(
                Doubt::new(
                    row.span.clone(),
                    "this row could be one move between two tuples, or a list of moves",
                    remedy,
                )
                .into(),
            );
        }
        return take(Separator::Pairs);
    } else if samples.is_empty() {
        let is_one_column = is_table && blanks.split_rows().next().is_none();
        return if is_one_column { take(Separator::Char(b',')) } else { Ok(blanks) };
    }
    samples.push(blanks);
    let sample = best_of(samples, is_table, remarks);
    match sample.separator {
        Separator::Arrows(_) => take(Separator::Arrows(list_separator(&sample, format))),
        Separator::Colon(_) => take(Separator::Colon(list_separator(&sample, format))),
        _ => Ok(sample),
    }
}

/// The sample that looks most like a game. `is_table` says that the file's extension is a spreadsheet's.
fn best_of(mut samples: Vec<Sample>, is_table: bool, remarks: &mut Vec<Remark>) -> Sample {
    let most_split = samples.iter().map(|sample| sample.split_rows().count()).max().unwrap_or(0);
    // How strong the signs are that a separator is meant, before any evidence from the names. A header is the strongest.
    let claim = |sample: &Sample| {
        let splits = sample.split_rows().count();
        let is_common = splits * 2 > most_split;
        let has_arrow_cells = || sample.split_rows().any(|row| row.get(1) == "->");
        let fits_better = |other: &Sample| {
            matches!(other.separator, Separator::Char(_)) && other.coherence().0 > sample.coherence().0
        };
        let has_rival = || is_table && samples.iter().any(fits_better);
        let has_spaced_colons = || sample.split_rows().all(|row| row.cells[1].is_set_off);
        let has_plain_sources = || sample.sources().all(|name| !name.contains(['\t', ';']));
        match sample.separator {
            Separator::Blanks => u8::from(find_header(&sample.rows) == Some(0)),
            _ if sample.separator.has_columns() && find_header(&sample.rows).is_some() => 4,
            Separator::Char(b'\t') if splits == most_split && !has_arrow_cells() => 3,
            Separator::Arrows(_) if is_common && sample.error.is_none() && !has_rival() => 3,
            Separator::Colon(_) if is_common && !is_table && has_spaced_colons() && has_plain_sources() => 2,
            Separator::Char(_) if is_table && is_common => 1,
            _ => 0,
        }
    };
    let rank = |sample: &Sample| {
        let claim = claim(sample);
        let splits = sample.split_rows().count();
        let is_readable = sample.error.is_none() || splits > 0;
        let is_last_resort = matches!(sample.separator, Separator::Colon(_)) && claim == 0;
        (claim, is_readable, splits * 2 > most_split, !is_last_resort, sample.coherence(), splits)
    };
    let ranks: Vec<_> = samples.iter().map(rank).collect();
    let best = (0..samples.len()).rev().max_by_key(|&index| ranks[index]).unwrap_or(0);
    let reads_otherwise =
        |other: &Sample| !other.rows.iter().zip(&samples[best].rows).all(|(a, b)| a.texts().eq(b.texts()));
    let rival = (0..samples.len())
        .find(|&index| ranks[index] == ranks[best] && ranks[best].0 == 0 && reads_otherwise(&samples[index]));
    if let (Some(rival), Some(row)) = (rival, samples[best].split_rows().next()) {
        let [chosen, other] = [best, rival].map(|index| describe(samples[index].separator));
        let text = format!("the cells could be split at {chosen}, or at {other}");
        remarks
            .push(Doubt::new(row.span.clone(), text, remedy!["name the separator with ", Setting::Delimiter]).into());
    }
    samples.swap_remove(best)
}

/// What separates several positions on one side of an arrow or a colon.
///
/// Whatever occurs inside the names on the left cannot be what separates the names on the right.
fn list_separator(sample: &Sample, format: Format) -> ListSeparator {
    let blanks_may_separate = format == Format::Adjacency || matches!(sample.separator, Separator::Colon(_));
    let blanks_separate = blanks_may_separate && !sample.sources().any(|name| name.trim_end().contains(' '));
    let has_tight_commas = sample.sources().any(|name| name.contains(',') && !name.contains(", "));
    let spaced_commas = sample.sources().filter(|name| name.contains(", ")).count();
    let lists_with_commas = sample.split_rows().any(|row| row.get(1).contains(", "));
    match () {
        () if spaced_commas > 1 && spaced_commas == sample.sources().count() => ListSeparator::Nothing,
        () if has_tight_commas && blanks_separate && !lists_with_commas => ListSeparator::Blanks,
        () if has_tight_commas => ListSeparator::CommaAndSpace,
        () if blanks_separate && !lists_with_commas => ListSeparator::CommaOrBlanks,
        () => ListSeparator::Comma,
    }
}

/// A separator, as a message names it.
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
pub(super) fn for_values(input: &Input, is_name: impl Fn(&str) -> bool) -> Result<Separator> {
    let fit = |sample: &Sample| {
        let split = || sample.rows.iter().filter(|row| row.cells.len() > 1 && !["=", ":"].contains(&row.get(1)));
        (split().filter(|row| row.texts().any(&is_name)).count(), split().count())
    };
    let candidates = [Separator::Char(b'\t'), Separator::Blanks].into_iter().chain(b";|=:,".map(Separator::Char));
    let samples = candidates.map(|separator| Sample::take(input, 0, separator)).collect::<Result<Vec<_>>>()?;
    Ok(samples.into_iter().rev().max_by_key(fit).map_or(Separator::Blanks, |sample| sample.separator))
}
