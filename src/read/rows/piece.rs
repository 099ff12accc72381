//! Reads a run of rows: plain ones at speed, and all others by the general grammar.

use std::ops::Range;

use wide::u8x16;

use super::layout::Layout;
use super::meaning::{Findings, Interpreter, Sink};
use super::split::{Row, RowError, Separator};
use crate::Source;
use crate::graph::{Interner, MoveLog, SOURCE};
use crate::read::Ways;
use crate::read::pieces::{Odometer, Piece};

/// Collects moves by name.
#[derive(Default)]
pub(super) struct Moves {
    pub(super) names: Interner,
    pub(super) labels: Interner,
    pub(super) log: MoveLog,
    /// The source that was last logged, unless a plain row has come since.
    source: Option<Vec<u8>>,
}

impl Sink for Moves {
    fn position(&mut self, name: &[u8]) {
        if self.source.as_deref() != Some(name) {
            self.names.defer(name, name.len(), SOURCE, &mut self.log.words);
            name.clone_into(self.source.get_or_insert_default());
        }
    }

    fn add_move(&mut self, from: &[u8], to: &[u8], label: &[u8], _offset: usize) {
        self.position(from);
        self.names.defer(to, to.len(), 0, &mut self.log.words);
        self.log.len += 1;
        if !label.is_empty() {
            self.log.label_last(self.labels.intern(label));
        }
    }
}

pub(super) struct Rows {
    pub(super) moves: Moves,
    pub(super) findings: Findings,
    pub(super) error: Option<RowError>,
    span: Range<usize>,
}

impl Piece for Rows {
    fn first(&self) -> usize {
        self.span.start
    }

    fn next(&self) -> Option<(usize, usize)> {
        self.error.is_none().then_some((self.span.end, self.span.end))
    }
}

/// Reads the rows that start in `range`.
pub(super) fn read(source: &Source, layout: &Layout, range: Range<usize>) -> Rows {
    let text = source.text();
    let mut moves = Moves { names: Interner::for_input(text.len()), ..Moves::default() };
    let (mut interpreter, mut row) = (Interpreter::new(source, layout), Row::default());
    let (mut odometer, plain) = (Odometer::new(source, range.start), PlainRows::new(source, layout));
    let (mut at, mut error) = (range.start, None);
    while at < range.end && error.is_none() {
        odometer.reach(at);
        // The general grammar takes one row between runs, and so notes the width that the plain ones share.
        match row
            .read(text, at, layout.separator)
            .and_then(|next| Ok(interpreter.row(&row, &mut moves).map(|()| next)?))
        {
            Ok(next) => at = next,
            Err(found) => error = Some(found),
        }
        if let Some(plain) = plain.as_ref().filter(|_| error.is_none() && row.cells.len() == 2) {
            let before = moves.log.len;
            at = plain.read(text, at..range.end.min(at + Odometer::STEP), &mut moves);
            interpreter.findings.move_rows += moves.log.len - before;
        }
    }
    odometer.report(at);
    moves.names.flush(&mut moves.log.words);
    Rows { moves, findings: interpreter.findings, error, span: range.start..at }
}

/// Rows of two names and one delimiter, where no byte of either name means anything in the general grammar.
struct PlainRows {
    delimiter: u8,
    /// A row that repeats the header is the general grammar's to judge.
    heading: Option<Vec<u8>>,
}

impl PlainRows {
    fn new(source: &Source, layout: &Layout) -> Option<Self> {
        let delimiter = match layout.separator {
            Separator::Blanks => b' ',
            Separator::Char(delimiter @ (b',' | b'\t' | b';' | b'|')) => delimiter,
            _ => return None,
        };
        let is_simple = layout.columns.is_none_or(|columns| (columns.source, columns.target) == (0, 1));
        let heading = layout.header.as_ref().map(|header| header.bytes(0).to_vec());
        (is_simple && source.options().ways(Ways::FORWARD) == Ways::FORWARD).then_some(Self { delimiter, heading })
    }

    /// Reads rows until one is not plain, and returns where that one starts.
    #[inline(never)]
    fn read(&self, text: &[u8], range: Range<usize>, moves: &mut Moves) -> usize {
        let (mut at, mut source) = (range.start, &text[..0]);
        while at < range.end {
            let line = &text[at..];
            let Some((gap, end)) = first_two_stops(line) else { break };
            let line_break = match line[end..] {
                [b'\n', ..] => 1,
                [b'\r', b'\n', ..] => 2,
                _ => break,
            };
            if line[gap] != self.delimiter || gap == 0 || end == gap + 1 {
                break;
            }
            if !starts_with(line, source) {
                if self.heading.as_deref() == Some(&line[..gap]) {
                    break;
                }
                moves.names.defer(line, gap, SOURCE, &mut moves.log.words);
                source = &line[..=gap];
            }
            moves.names.defer(&line[gap + 1..], end - gap - 1, 0, &mut moves.log.words);
            moves.log.len += 1;
            at += end + line_break;
        }
        if at > range.start {
            moves.source = None;
        }
        at
    }
}

/// Whether `line` starts with `prefix`, which is not empty. Short prefixes are compared without a call.
#[inline(always)]
fn starts_with(line: &[u8], prefix: &[u8]) -> bool {
    let (len, word) = (prefix.len(), |text: &[u8], at: usize| text[at..].first_chunk::<4>().copied());
    match len {
        0 => false,
        4..=12 if line.len() >= len => {
            let same = |at| word(line, at) == word(prefix, at);
            same(0) & same(len / 2 - 2) & same(len - 4)
        }
        _ => line.starts_with(prefix),
    }
}

/// The offsets of the first two bytes that are not letters, digits, `_`, `.` or `-`.
#[inline(always)]
fn first_two_stops(line: &[u8]) -> Option<(usize, usize)> {
    let mut first = None;
    for (block, bytes) in line.as_chunks::<32>().0.iter().enumerate() {
        let (low, high) = (bytes.first_chunk::<16>()?, bytes.last_chunk::<16>()?);
        let mut stops = stop_bits(*low) | stop_bits(*high) << 16;
        let offset = |stops: u32| block * 32 + stops.trailing_zeros() as usize;
        if first.is_none() && stops != 0 {
            first = Some(offset(stops));
            stops &= stops - 1;
        }
        if stops != 0 {
            return Some((first?, offset(stops)));
        }
    }
    None
}

#[inline(always)]
fn stop_bits(bytes: [u8; 16]) -> u32 {
    let bytes = u8x16::from_array(bytes);
    let within = |bytes: u8x16, first: u8, last: u8| {
        let offset = bytes - u8x16::splat(first);
        offset.min(u8x16::splat(last - first)).simd_eq(offset)
    };
    let is_letter = within(bytes | u8x16::splat(0x20), b'a', b'z');
    let is_plain =
        is_letter | within(bytes, b'0', b'9') | within(bytes, b'-', b'.') | bytes.simd_eq(u8x16::splat(b'_'));
    !is_plain.to_bitmask() & 0xffff
}
