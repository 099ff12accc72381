//! The reader of row-by-row formats: edge lists, adjacency lists and the counted format.

mod counted;
mod doubts;
mod header;
mod layout;
mod meaning;
mod piece;
mod plain;
mod separator;
mod split;

use counted::Counts;
use layout::Layout;
pub(crate) use layout::SIGNATURE;
use meaning::{Findings, Interpreter, Sink};
pub(crate) use meaning::{SPLIT_COMMENT, START_COMMENT};
use split::{Row, RowError};

use super::Fault;
use super::collect::{Watch, only_start};
use super::fault::next_line;
use super::pieces::parse_in_pieces;
use crate::graph::{Arena, Blueprint, Interner, Part};
use crate::{Error, Format, GameGraph, Note, Result, Source};

/// Also returns the source as it was decoded, which is what offsets refer to.
pub(super) fn read(
    source: &Source,
    format: Format,
    watch: &mut Watch,
    notes: &mut Vec<Note>,
) -> Result<(Source, GameGraph)> {
    let (source, (plan, parts)) =
        retrying_decoded(source, notes, |source, notes| collect(source, format, watch, notes))?;
    source.options().progress.phase("index", None);
    Ok((source, plan.build(parts)?))
}

/// Checking for UTF-8 first would cost a pass over the file, so rows are checked as they are read.
fn retrying_decoded<T>(
    source: &Source,
    notes: &mut Vec<Note>,
    mut read: impl FnMut(&Source, &mut Vec<Note>) -> Result<T, RowError>,
) -> Result<(Source, T)> {
    let mut source = source.clone();
    let mut result = read(&source, notes);
    if let Err(RowError::NotUtf8) = result {
        notes.clear();
        source = source.as_utf8(notes)?;
        result = read(&source, notes);
    }
    match result {
        Ok(found) => Ok((source, found)),
        Err(RowError::Fault(fault)) => Err(source.error(fault)),
        Err(RowError::NotUtf8) => {
            Err(Error::input("the delimiter splits a character").with_help("name another with --delimiter"))
        }
    }
}

fn collect(
    source: &Source,
    format: Format,
    watch: &mut Watch,
    notes: &mut Vec<Note>,
) -> Result<(Blueprint, Vec<Part>), RowError> {
    let text = source.text();
    let layout = Layout::detect(source, format, notes)?;
    let counts =
        (format == Format::Counted).then(|| Counts::checked(layout.counts.as_ref(), text.len())).transpose()?;
    if watch.is_active() {
        replay(source, &layout, watch)?;
    }
    let pieces = parse_in_pieces(
        source,
        layout.data_start,
        |from| next_line(text, from),
        |range| piece::read(source, &layout, range),
    );
    let (mut findings, mut logs, mut tables) = (Findings::default(), Vec::new(), (Vec::new(), Vec::new()));
    for piece in pieces {
        piece.error.map_or(Ok(()), Err)?;
        findings.absorb(piece.findings);
        logs.push(piece.moves.log);
        tables.0.push(piece.moves.names);
        tables.1.push(piece.moves.labels);
    }
    let ((mut names, name_numbers), (labels, label_numbers)) =
        (Interner::merge_all(tables.0), Interner::merge_all(tables.1));
    let part = |((mut log, numbers), labels): ((crate::graph::MoveLog, _), Option<Vec<u32>>)| {
        labels.into_iter().for_each(|labels| {
            log.labels.renumber(|entry| entry.checked_sub(1).map_or(0, |label| labels[label as usize] + 1))
        });
        Part { log, numbers }
    };
    let parts: Vec<Part> = logs.into_iter().zip(name_numbers).zip(label_numbers).map(part).collect();

    doubts::Reading { source, layout: &layout, findings: &findings, names: &names, parts: &parts }.review(notes)?;
    if let (Some(counts), Some(line)) = (counts, &layout.counts) {
        let remark =
            counts.complete(&mut names, findings.move_rows, source.options().first_index).map_err(|mismatch| {
                let mut search = FirstMention { name: mismatch.name, offset: None };
                let span = replay(source, &layout, &mut search)
                    .ok()
                    .and(search.offset)
                    .map_or(line.span.clone(), |at| at..at + 1);
                Fault::new(span, mismatch.text, "correct the file, or pass --from edges if its first line is a move")
            })?;
        notes.extend(
            remark.map(|remark| {
                source.note(Fault::new(line.span.clone(), remark, "settle it with --first-index 0 or 1"))
            }),
        );
    } else if names.len() == 0 {
        return Err(Fault::new(0..0, "the file holds no positions", "write one move a line, such as `a b`").into());
    }
    let (starts, splits) = (numbers_of(&findings.starts, &names), numbers_of(&findings.splits, &names));
    let start = only_start(&starts, |start| String::from_utf8_lossy(names.get(start)).into_owned(), notes);
    Ok((Blueprint { names, labels, splits, start, ..Blueprint::default() }, parts))
}

fn numbers_of(wanted: &[Vec<u8>], names: &Arena) -> Vec<u32> {
    let wanted: foldhash::HashSet<&[u8]> = wanted.iter().map(Vec::as_slice).collect();
    let candidates = if wanted.is_empty() { 0 } else { names.len() as u32 };
    (0..candidates).filter(|&id| wanted.contains(names.get(id))).collect()
}

/// Reads the rows again, one by one, for an error that needs a place.
fn replay(source: &Source, layout: &Layout, sink: &mut impl Sink) -> Result<(), RowError> {
    let (mut interpreter, mut row, mut at) = (Interpreter::new(source, layout), Row::default(), layout.data_start);
    while at < source.text().len() {
        at = row.read(source.text(), at, layout.separator)?;
        interpreter.row(&row, sink)?;
    }
    Ok(())
}

impl Sink for Watch {
    fn position(&mut self, _name: &[u8]) {}

    fn add_move(&mut self, from: &[u8], to: &[u8], _label: &[u8], offset: usize) {
        self.saw(&String::from_utf8_lossy(from), &String::from_utf8_lossy(to), offset);
    }
}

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

/// The rows of a table that is about the given names, and the source as it was decoded.
pub(crate) fn read_cells(source: &Source, is_name: impl Fn(&str) -> bool) -> Result<(Source, Vec<Cells>)> {
    retrying_decoded(source, &mut Vec::new(), |source, _| {
        let (text, mut rows, mut row, mut at) = (source.text(), Vec::new(), Row::default(), 0);
        let separator = separator::for_values(text, &is_name);
        while at < text.len() {
            at = row.read(text, at, separator)?;
            rows.extend((!row.cells.is_empty()).then(|| (row.span.start, row.texts().map(str::to_owned).collect())));
        }
        Ok(rows)
    })
}
