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

/// Lets the fast path rest for longer after each attempt in vain, since in many files no row is plain.
#[derive(Default)]
struct Rests {
    failures: u32,
    rows_left: u32,
}

impl Rests {
    fn is_due(&mut self) -> bool {
        self.rows_left = self.rows_left.saturating_sub(1);
        self.rows_left == 0
    }

    fn note(&mut self, has_succeeded: bool) {
        self.failures = if has_succeeded { 0 } else { (self.failures + 1).min(32) };
        self.rows_left = self.failures;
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
    let (mut at, mut error, mut rests) = (range.start, None, Rests::default());
    while at < range.end {
        odometer.reach(at);
        let marks = |findings: &Findings| findings.starts.len() + findings.splits.len();
        let (first_move, marks_before) = (moves.log.len, marks(&interpreter.findings));
        match row
            .read(text, at, layout.separator)
            .and_then(|next| Ok(interpreter.row(&row, &mut moves).map(|()| next)?))
        {
            Ok(next) => at = next,
            Err(found) => {
                error = Some(found);
                break;
            }
        }
        let is_one_move = moves.log.len == first_move + 1 && marks(&interpreter.findings) == marks_before;
        if let Some(plain) = plain.as_mut().filter(|_| is_one_move && rests.is_due()) {
            // In a list of options, a further cell is a name.
            if layout.columns.is_some() || row.cells.len() == 2 {
                plain.learn(text, &row, at, moves.log.labels.get(first_move));
            }
            at = plain.read(text, at..range.end.min(at + Odometer::STEP), &mut moves.names, &mut moves.log);
            let taken = moves.log.len - first_move - 1;
            moves.source.take_if(|_| taken > 0);
            interpreter.findings.move_rows += taken;
            rests.note(taken > 0);
        }
    }
    odometer.report(at);
    moves.names.flush(&mut moves.log.words);
    Rows { moves, findings: interpreter.findings, error, span: range.start..at }
}
