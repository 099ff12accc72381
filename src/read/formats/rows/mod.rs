//! The reader of row-by-row formats: edge lists, adjacency lists and the counted format.
//!
//! These have no specification, and people write them in many ways. So reading has three steps:
//!
//! 1. [`layout`] guesses the separator, the header and the columns from the first rows.
//! 2. The rows are read in pieces, on all threads: [`split`] into cells, and given their [`meaning`] as moves.
//! 3. [`doubts`] looks back over the result, and tells the user where another reading would have fitted too.

mod attributes;
mod counted;
mod csv;
mod cursor;
mod doubts;
mod findings;
mod header;
mod integer_pairs;
mod layout;
pub(super) mod matrix;
mod meaning;
mod piece;
mod plain;
mod scanner;
mod separator;
mod signs;
mod split;

use attributes::Described;
pub(crate) use attributes::{Owner, POSITION_COMMENT};
use counted::Counts;
use cursor::RowCursor;
use findings::Findings;
use layout::Layout;
pub(crate) use layout::SIGNATURE;
use meaning::{Interpreter, Sink};
pub(crate) use meaning::{SPLIT_COMMENT, START_COMMENT};
use split::{Row, RowError};

pub(crate) use super::headings::word;
use super::reader::{Found, Watch, opening};
use crate::base::error::{Choice, Error, Note, Result, Setting, remedy};
use crate::base::store::{Arena, EdgeLog, Interner, Part};
use crate::read::format::Format;
use crate::read::game::only_start;
use crate::read::input::{Expansion, Fault, Input, Window, parse_in_pieces};
use crate::read::source::Source;
use crate::theory::graph::Blueprint;

/// Whether the text is an edge list that this crate wrote.
pub(super) fn has_signature(input: &Input) -> Result<bool> {
    Ok(opening(input)?.starts_with(SIGNATURE.as_bytes()))
}

/// Reads `source` in one of the three formats of rows.
pub(super) fn read(source: &Source, format: Format, watch: &mut Watch<'_>) -> Result<Vec<Found>> {
    let mut notes = Vec::new();
    let (text, Collected { plan, parts, described, tokens }) =
        retrying_decoded(source.input(), &mut notes, |input, notes| {
            collect(&source.with_input(input.clone()), format, watch, notes)
        })?;
    text.progress().phase("index", None);
    let graph = plan.build(parts)?;
    let (mut graph, statements) = described.by_position(&graph).describe(graph)?;
    source.require_picked(1)?;
    let tokens: Vec<_> = tokens.iter().filter_map(|name| graph.get(&String::from_utf8_lossy(name))).collect();
    if let [only] = tokens[..] {
        graph = graph.with_start(only);
    }
    Ok(vec![Found { statements, tokens, ..Found::new(graph, notes, text) }])
}

/// What the rows of a file hold.
struct Collected {
    plan: Blueprint,
    parts: Vec<Part>,
    described: Described,
    /// The name of each token's position.
    tokens: Vec<Vec<u8>>,
}

/// Runs `read` on the text, and if that is not UTF-8, again on the decoded text. It also returns the text that was read.
///
/// Checking for UTF-8 first would cost a pass over the file, so rows are checked as they are read.
fn retrying_decoded<T>(
    input: &Input,
    notes: &mut Vec<Note>,
    mut read: impl FnMut(&Input, &mut Vec<Note>) -> Result<T, RowError>,
) -> Result<(Input, T)> {
    let mut input = input.clone();
    let mut result = read(&input, notes);
    if let Err(RowError::NotUtf8) = result {
        notes.clear();
        input = input.to_utf8(notes)?;
        result = read(&input, notes);
    }
    match result {
        Ok(found) => Ok((input, found)),
        Err(RowError::Fault(fault)) => Err(input.error(fault)),
        Err(RowError::Unreadable(error)) => Err(error),
        Err(RowError::NotUtf8) => Err(Error::input("the delimiter splits a character")
            .with_remedy(remedy!["name another with ", Setting::Delimiter])),
    }
}

/// Reads all rows.
fn collect(
    source: &Source,
    format: Format,
    watch: &mut Watch<'_>,
    notes: &mut Vec<Note>,
) -> Result<Collected, RowError> {
    let layout = Layout::detect(source, format, notes)?;
    let counts = (format == Format::Counted)
        .then(|| Counts::checked(layout.counts.as_ref(), source.input().len()))
        .transpose()?;
    let (input, tokens) = match counts.zip(layout.counts.as_ref()) {
        Some((counts, line)) => counts.split_off_tokens(source.input(), line)?,
        None => (source.input().clone(), Vec::new()),
    };
    let source = &source.with_input(input.clone());
    let input = &input;
    if watch.is_active() {
        replay(source, &layout, watch)?;
    }
    let read_pieces = |expansion| {
        let next_row = |from| Window::open(input, from)?.next_line(from);
        parse_in_pieces(input, layout.data_start, next_row, |range| piece::read(source, &layout, range, expansion))
    };
    let mut pieces = read_pieces(Expansion::new(input))?;
    let mut expansion = Expansion::new(input);
    pieces.iter().for_each(|piece| expansion.absorb(piece.expansion));
    if expansion.needs_second_reading()? {
        pieces = read_pieces(Expansion::unlimited())?;
    }
    let mut findings = Findings::default();
    let mut logs = Vec::new();
    let mut tables = (Vec::new(), Vec::new());
    for piece in pieces {
        piece.error.map_or(Ok(()), Err)?;
        findings.absorb(piece.findings);
        logs.push(piece.moves.log);
        tables.0.push(piece.moves.names);
        tables.1.push(piece.moves.labels);
    }
    let (mut names, name_numbers) = Interner::merge_all(tables.0);
    let (labels, label_numbers) = Interner::merge_all(tables.1);
    let part = |((mut log, numbers), labels): ((EdgeLog, _), Option<Vec<u32>>)| {
        labels.into_iter().for_each(|labels| {
            log.labels.renumber(|entry| entry.checked_sub(1).map_or(0, |label| labels[label as usize] + 1))
        });
        Part { log, numbers }
    };
    let parts: Vec<Part> = logs.into_iter().zip(name_numbers).zip(label_numbers).map(part).collect();

    doubts::Reading { source, layout: &layout, findings: &findings, names: &names, parts: &parts }.review(notes)?;
    if let (Some(counts), Some(line)) = (counts, &layout.counts) {
        let remark = counts.complete(&mut names, findings.move_rows, &tokens, source.options().first_index).map_err(
            |mismatch| {
                let mut search = FirstMention { name: mismatch.name, offset: None };
                let span = replay(source, &layout, &mut search)
                    .ok()
                    .and(search.offset)
                    .map_or(line.span.clone(), |at| at..at + 1);
                Fault::new(
                    span,
                    mismatch.text,
                    remedy!["correct the file, or pass ", Setting::Format.to("edges"), " if its first line is a move"],
                )
            },
        )?;
        notes.extend(remark.map(|remark| {
            input.note(Fault::new(
                line.span.clone(),
                remark,
                remedy!["settle it with ", Setting::FirstIndex.to(Choice::Number(0)), " or 1"],
            ))
        }));
    } else if names.len() == 0 {
        return Err(Fault::new(0..0, "the file holds no positions", "write one move a line, such as `a b`").into());
    }
    let starts = numbers_of(&findings.starts, &names);
    let splits = numbers_of(&findings.splits, &names);
    let start = only_start(&starts, |start| String::from_utf8_lossy(names.get(start)).into_owned(), notes);
    let plan =
        Blueprint { names, labels, splits, start, keeps_repeats: source.options().is_board, ..Blueprint::default() };
    Ok(Collected { plan, parts, described: findings.described, tokens })
}

/// The numbers of those of the `wanted` names that are among `names`.
fn numbers_of(wanted: &[Vec<u8>], names: &Arena) -> Vec<u32> {
    let wanted: foldhash::HashSet<&[u8]> = wanted.iter().map(Vec::as_slice).collect();
    let candidates = if wanted.is_empty() { 0 } else { names.len() as u32 };
    (0..candidates).filter(|&id| wanted.contains(names.get(id))).collect()
}

/// Reads the rows again, one by one, for an error that needs a place.
fn replay(source: &Source, layout: &Layout, sink: &mut impl Sink) -> Result<(), RowError> {
    let mut interpreter = Interpreter::new(source, layout, Expansion::unlimited());
    let mut row = Row::default();
    let mut cursor = layout.cursor(source.input(), layout.data_start)?;
    while cursor.read(&mut row)? {
        interpreter.row(&row, sink)?;
    }
    Ok(())
}

impl Sink for Watch<'_> {
    fn position(&mut self, _name: &[u8]) {}

    fn add_move(&mut self, from: &[u8], to: &[u8], _label: &[u8], offset: usize) {
        self.saw(&String::from_utf8_lossy(from), &String::from_utf8_lossy(to), offset);
    }
}

/// Finds the first move that has `name` at one of its ends.
struct FirstMention {
    name: Option<Vec<u8>>,
    offset: Option<usize>,
}

impl Sink for FirstMention {
    fn position(&mut self, _name: &[u8]) {}

    fn add_move(&mut self, from: &[u8], to: &[u8], _label: &[u8], offset: usize) {
        if self.name.as_deref().is_some_and(|name| name == from || name == to) {
            self.offset.get_or_insert(offset);
        }
    }
}

/// The offset of a row, and its cells.
type Cells = (usize, Vec<String>);

/// The rows of a table that is about the given names, and the text as it was decoded.
pub(crate) fn read_cells(input: &Input, is_name: impl Fn(&str) -> bool) -> Result<(Input, Vec<Cells>)> {
    retrying_decoded(input, &mut Vec::new(), |input, _| {
        let mut rows = Vec::new();
        let mut row = Row::default();
        let mut cursor = RowCursor::new(input, 0, separator::for_values(input, &is_name)?)?;
        while cursor.read(&mut row)? {
            rows.extend((!row.cells.is_empty()).then(|| (row.span.start, row.texts().map(str::to_owned).collect())));
        }
        Ok(rows)
    })
}
