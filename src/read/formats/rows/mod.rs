//! The reader of row-by-row formats: edge lists, adjacency lists and the counted format.
//!
//! These have no specification, and people write them in many ways. So reading has three steps:
//!
//! 1. [`layout`] guesses the separator, the header and the columns from the first rows.
//! 2. The rows are read in pieces, on all threads: [`split`] into cells, and given their [`meaning`] as moves.
//!    If some [`cells`] turn out to stand for other names than they spell, the rows are read again.
//! 3. [`doubts`] looks back over the result, and reports where another reading would have fitted too.

mod attributes;
mod cells;
mod counted;
mod csv;
mod cursor;
mod doubts;
mod findings;
mod gaps;
mod header;
mod integer_pairs;
mod joined_log;
mod layout;
mod lists;
mod long_rows;
pub(super) mod matrix;
mod meaning;
mod piece;
mod plain;
mod scanner;
mod separator;
mod signs;
mod split;
mod stated;
mod survey;

use attributes::Described;
pub(crate) use attributes::Owner;
use cells::CellReading;
pub(crate) use cells::{mix_floats, possible_items, whole_part};
use counted::Counts;
pub(super) use counted::no_such_position;
use cursor::RowCursor;
use findings::Findings;
pub(crate) use gaps::spells_gap;
use header::Columns;
use layout::Layout;
pub(crate) use layout::SIGNATURE;
use meaning::{Interpreter, Sink};
pub(crate) use meaning::{SPLIT_COMMENT, START_COMMENT};
use piece::{Shared, Table};
use split::{Row, RowError};
use survey::ScannedNames;

use super::reader::{MoveWatch, ParsedGraph, opening};
use crate::base::error::{Error, Note, Result, Setting, remedy};
use crate::base::store::{Arena, EdgeLog};
use crate::read::doubt::Remark;
use crate::read::format::Format;
use crate::read::game::{Clauses, only_start};
use crate::read::input::{Expansion, Fault, Input, Window, parse_in_pieces};
use crate::read::source::Source;
use crate::theory::graph::Blueprint;

/// Whether the text is an edge list that this crate wrote.
pub(in crate::read) fn has_signature(input: &Input) -> Result<bool> {
    Ok(opening(input)?.starts_with(SIGNATURE.as_bytes()))
}

/// Reads `source` in one of the three formats of rows.
pub(super) fn read(source: &Source, format: Format, watch: &mut MoveWatch<'_>) -> Result<ParsedGraph> {
    let (text, mut remarks, collected) =
        retrying_decoded(source.input(), |input| collect(&source.with_input(input.clone()), format, watch))?;
    let Collected { plan, log, described, tokens, stated, .. } = collected;
    remarks.extend(collected.remarks);
    text.progress().phase("index", None);
    let graph = plan.build(log)?;
    let (mut graph, statements) = described.by_position(&graph).describe(graph)?;
    source.require_picked(1)?;
    let tokens: Vec<_> = tokens.iter().filter_map(|name| graph.get(&String::from_utf8_lossy(name))).collect();
    if let [only] = tokens[..] {
        graph = graph.with_start(only);
    }
    Ok(ParsedGraph { statements, tokens, stated, ..ParsedGraph::new(graph, remarks, text) })
}

/// What the rows of a file hold.
struct Collected {
    plan: Blueprint,
    log: EdgeLog,
    described: Described,
    /// The name of each token's position.
    tokens: Vec<Vec<u8>>,
    stated: Clauses,
    remarks: Vec<Remark>,
}

/// Runs `read` on the text, and if that is not UTF-8, again on the decoded text. It also returns the text that was read,
/// and any remark on decoding it.
///
/// Checking for UTF-8 first would cost a pass over the file, so rows are checked as they are read.
fn retrying_decoded<T>(
    input: &Input,
    mut read: impl FnMut(&Input) -> Result<T, RowError>,
) -> Result<(Input, Vec<Remark>, T)> {
    let mut input = input.clone();
    let mut notes = Vec::new();
    let mut result = read(&input);
    if let Err(RowError::NotUtf8) = result {
        input = input.to_utf8(&mut notes)?;
        result = read(&input);
    }
    match result {
        Ok(found) => Ok((input, notes.into_iter().map(Remark::from).collect(), found)),
        Err(RowError::Fault(fault)) => Err(input.error(fault)),
        Err(RowError::Unreadable(error)) => Err(error),
        Err(RowError::NotUtf8) => Err(Error::input("the delimiter splits a character")
            .with_remedy(remedy!["name another with ", Setting::Delimiter])),
    }
}

/// Reads all rows.
fn collect(source: &Source, format: Format, watch: &mut MoveWatch<'_>) -> Result<Collected, RowError> {
    let mut remarks = Vec::new();
    let mut layout = Layout::detect(source, format, &mut remarks)?;
    let mut counts = None;
    let mut input = source.input().clone();
    let mut tokens = Vec::new();
    if format == Format::Counted {
        let checked = Counts::checked(layout.counts.as_ref(), input.len())?;
        (input, tokens) = checked.split_off_tokens(&input)?;
        counts = Some(checked);
    }
    let source = &source.with_input(input.clone());
    let input = &input;
    let mut contents = read_rows(source, &layout)?;
    if counts.is_none() && !layout.is_signed && !source.options().literal {
        layout.cells = cell_reading(source, &layout, &contents.names, &mut remarks)?;
    }
    if layout.cells.lists.is_some() {
        layout.columns.get_or_insert(Columns::FIRST_TWO);
    }
    if layout.cells != CellReading::default() {
        drop(contents);
        contents = read_rows(source, &layout)?;
    }
    let Contents { findings, mut names, labels, log } = contents;
    if watch.is_active() {
        replay(source, &layout, |from, to, offset| {
            watch.saw(&String::from_utf8_lossy(from), &String::from_utf8_lossy(to), offset)
        })?;
    }
    let table = doubts::Table { source, layout: &layout, findings: &findings, names: &names, log: &log };
    if !layout.is_signed {
        remarks.extend(table.remarks()?);
    }
    if let Some(counts) = counts {
        let first_mention = |name: &[u8]| {
            let mut first = None;
            replay(source, &layout, |from, to, offset| first = first.or([from, to].contains(&name).then_some(offset)))
                .ok()?;
            first
        };
        let guess =
            counts.complete(&mut names, findings.move_rows, &tokens, source.options().first_index, first_mention)?;
        remarks.extend(guess.map(|guess| input.note(guess).into()));
    } else if names.len() == 0 {
        return Err(Fault::new(0..0, "the file holds no positions", "write one move a line, such as `a b`").into());
    }
    let starts = numbers_of(&findings.starts, &names);
    let splits = numbers_of(&findings.splits, &names);
    let start = only_start(&starts, |start| String::from_utf8_lossy(names.get(start)).into_owned(), &mut remarks);
    let plan =
        Blueprint { names, labels, splits, start, keeps_repeats: source.options().is_board, ..Blueprint::default() };
    let mut stated = layout.stated;
    stated.absorb(findings.stated);
    Ok(Collected { plan, log, described: findings.described, tokens, stated, remarks })
}

/// How to read the cells of a table that has these `names` as it is spelled.
fn cell_reading(
    source: &Source,
    layout: &Layout,
    names: &Arena,
    remarks: &mut Vec<Remark>,
) -> Result<CellReading, RowError> {
    let scanned = ScannedNames::new(names);
    let has_gaps = gaps::are_meant(source, layout, &scanned, remarks)?;
    let lists = lists::syntax(source, layout, &scanned, has_gaps, remarks)?;
    let filled = names.iter().filter(|name| !(has_gaps && gaps::is_gap(name, layout)));
    let has_floats = layout.columns.is_some() && scanned.contain(".") && mix_floats(filled);
    if has_floats {
        remarks.push(Note::new("whole numbers are read without their `.0`, so `2.0` is the position `2`").into());
    }
    Ok(CellReading { has_floats, has_gaps, lists })
}

/// The rows of a table, as one layout reads them.
struct Contents {
    findings: Findings,
    names: Arena,
    labels: Arena,
    log: EdgeLog,
}

/// Reads the rows in pieces, and joins those.
fn read_rows(source: &Source, layout: &Layout) -> Result<Contents, RowError> {
    let input = source.input();
    let read_table = |expansion| {
        let shared = Shared::new(input.len(), expansion);
        let mut table = Table::new();
        let next_row = |from| Window::open(input, from)?.next_line(from);
        let read = |range| {
            // Few logs can be waiting: while a thread joins them, its own piece holds up those that follow.
            shared.log.join_waiting();
            piece::read(source, layout, &shared, range)
        };
        parse_in_pieces(input, layout.data_start, next_row, read, |piece| table.absorb(piece, &shared))?;
        Result::<_>::Ok((shared, table))
    };
    let (mut shared, mut table) = read_table(Expansion::new(input))?;
    if shared.expansion().needs_second_reading()? {
        (shared, table) = read_table(Expansion::unlimited())?;
    }
    let Table { findings, outcome } = table;
    outcome?;
    let log = shared.log.finish();
    Ok(Contents { findings, names: shared.names.into_names(), labels: shared.labels.into_names(), log })
}

/// The numbers of those of the `wanted` names that are among `names`.
fn numbers_of(wanted: &[Vec<u8>], names: &Arena) -> Vec<u32> {
    let wanted: foldhash::HashSet<&[u8]> = wanted.iter().map(Vec::as_slice).collect();
    let candidates = if wanted.is_empty() { 0 } else { names.len() as u32 };
    (0..candidates).filter(|&id| wanted.contains(names.get(id))).collect()
}

/// Reads the rows again, one by one, for an error that needs a place. `visit` gets the ends and the offset of
/// each move.
fn replay(source: &Source, layout: &Layout, mut visit: impl FnMut(&[u8], &[u8], usize)) -> Result<(), RowError> {
    let mut interpreter = Interpreter::new(source, layout, Expansion::unlimited());
    let mut row = Row::default();
    let mut cursor = layout.cursor(source.input(), layout.data_start)?;
    while cursor.read(&mut row)? {
        interpreter.row(&row, &mut visit)?;
    }
    Ok(())
}

impl<F: FnMut(&[u8], &[u8], usize)> Sink for F {
    fn add_move(&mut self, from: &[u8], to: &[u8], _label: &[u8], offset: usize) {
        self(from, to, offset);
    }
}

/// The offset of a row, and its cells.
pub(crate) type Cells = (usize, Vec<String>);

/// The rows of a table that is about the given names, and the text as it was decoded.
pub(crate) fn read_cells(input: &Input, is_name: impl Fn(&str) -> bool) -> Result<(Input, Vec<Cells>)> {
    let (text, _, rows) = retrying_decoded(input, |input| {
        let mut rows = Vec::new();
        let mut row = Row::default();
        let mut cursor = RowCursor::new(input, 0, separator::for_values(input, &is_name)?)?;
        while cursor.read(&mut row)? {
            if !row.cells.is_empty() {
                rows.push((row.span.start, row.texts().map(str::to_owned).collect()));
            }
        }
        Ok(rows)
    })?;
    Ok((text, rows))
}
