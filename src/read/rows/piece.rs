//! Reads a run of rows: plain ones at speed, and all others by the general grammar.

use std::ops::Range;

use super::layout::Layout;
use super::meaning::{Findings, Interpreter, Sink};
use super::plain::PlainRows;
use super::split::{Row, RowError};
use crate::Source;
use crate::graph::{Interner, MoveLog, SOURCE};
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
            self.names.defer(name, SOURCE, &mut self.log.words);
            name.clone_into(self.source.get_or_insert_default());
        }
    }

    fn add_move(&mut self, from: &[u8], to: &[u8], label: &[u8], _offset: usize) {
        self.position(from);
        self.names.defer(to, 0, &mut self.log.words);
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
    // Room that is never written costs nothing, whereas growing stalls the other threads.
    moves.log.words.reserve(range.len() / 6);
    let (mut interpreter, mut row) = (Interpreter::new(source, layout), Row::default());
    let (mut odometer, mut plain) = (Odometer::new(source, range.start), PlainRows::new(source, layout));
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
        if let Some(plain) = plain.as_mut().filter(|_| error.is_none() && row.cells.len() == 2) {
            let before = moves.log.len;
            at = plain.read(text, at..range.end.min(at + Odometer::STEP), &mut moves.names, &mut moves.log);
            moves.source.take_if(|_| moves.log.len > before);
            interpreter.findings.move_rows += moves.log.len - before;
        }
    }
    odometer.report(at);
    moves.names.flush(&mut moves.log.words);
    Rows { moves, findings: interpreter.findings, error, span: range.start..at }
}
