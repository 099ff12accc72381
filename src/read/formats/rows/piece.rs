//! Reads one piece of a table: plain rows on the fast path, and all others by the general grammar.
//!
//! The two take turns. The grammar reads a row, the fast path learns from it and takes as many of the next as it can, and
//! the row that it stops at goes to the grammar again.

use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::findings::Findings;
use super::joined_log::{JoinedLog, Unjoined};
use super::layout::Layout;
use super::meaning::{Interpreter, Sink};
use super::plain::PlainRows;
use super::split::{Row, RowError};
use crate::base::error::Result;
use crate::base::store::{EdgeLog, NewNames, PieceNames, SOURCE, SharedNames};
use crate::read::Source;
use crate::read::input::{Expansion, Piece, ProgressMeter};
use crate::theory::graph::AttributeList;

/// Collects moves by name.
struct Moves<'a> {
    names: PieceNames<'a>,
    labels: PieceNames<'a>,
    log: EdgeLog,
    drops_labels: bool,
    /// The source of the run that the log ends with, so that it need not be logged again. It is `None` after plain rows.
    source: Option<Vec<u8>>,
}

impl Sink for Moves<'_> {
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
        let label = if self.drops_labels && !label.is_empty() { AttributeList::after_label(label).1.0 } else { label };
        if !label.is_empty() {
            self.log.label_last(self.labels.intern(label));
        }
    }
}

/// What all the pieces of a table share.
pub(super) struct Shared {
    pub(super) names: SharedNames,
    pub(super) labels: SharedNames,
    pub(super) log: JoinedLog,
    /// The edges that the groups of the pieces so far stand for.
    expansion: Mutex<Expansion>,
}

impl Shared {
    /// For a table of `input_bytes`, whose groups are counted by `expansion`.
    pub(super) fn new(input_bytes: usize, expansion: Expansion) -> Self {
        Self {
            names: SharedNames::for_input(input_bytes),
            labels: SharedNames::for_input(0),
            log: JoinedLog::default(),
            expansion: Mutex::new(expansion),
        }
    }

    pub(super) fn expansion(&self) -> MutexGuard<'_, Expansion> {
        self.expansion.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// All else that the rows of a table hold, as far as they have been read.
pub(super) struct Table {
    pub(super) findings: Findings,
    /// How the reading has ended.
    pub(super) outcome: Result<(), RowError>,
}

impl Table {
    pub(super) fn new() -> Self {
        Self { findings: Findings::default(), outcome: Ok(()) }
    }

    /// Adds the rows that follow.
    pub(super) fn absorb(&mut self, piece: RowPiece, shared: &Shared) {
        let mut log = piece.log;
        let names = shared.names.absorb(piece.names, &mut log.words);
        let labels = shared.labels.absorb(piece.labels, &mut []);
        shared.log.hand_in(Unjoined { log, names, labels });
        self.findings.absorb(piece.findings);
        shared.expansion().absorb(piece.expansion);
        self.outcome = piece.outcome;
    }
}

/// What one piece of a table holds.
pub(super) struct RowPiece {
    names: NewNames,
    labels: NewNames,
    log: EdgeLog,
    findings: Findings,
    expansion: Expansion,
    /// How the reading ended. An error counts only if the piece turns out to start at a row.
    outcome: Result<(), RowError>,
    span: Range<usize>,
}

impl Piece for RowPiece {
    fn first(&self) -> usize {
        self.span.start
    }

    fn next(&self) -> Option<(usize, usize)> {
        self.outcome.is_ok().then_some((self.span.end, self.span.end))
    }
}

/// Decides when to try the fast path. In many files no row is plain, so each failure makes the next try wait longer.
#[derive(Default)]
struct Backoff {
    failures: u32,
    rows_left: u32,
}

impl Backoff {
    fn is_due(&mut self) -> bool {
        self.rows_left = self.rows_left.saturating_sub(1);
        self.rows_left == 0
    }

    fn note(&mut self, rows_taken: usize) {
        self.failures = if rows_taken > 0 { 0 } else { (self.failures + 1).min(32) };
        self.rows_left = self.failures;
    }
}

/// Reads the rows that start in `range`.
pub(super) fn read(source: &Source, layout: &Layout, shared: &Shared, range: Range<usize>) -> Result<RowPiece> {
    let input = source.input();
    let mut moves = Moves {
        names: PieceNames::new(&shared.names),
        labels: PieceNames::new(&shared.labels),
        log: EdgeLog::default(),
        drops_labels: source.options().drops_move_labels,
        source: None,
    };
    // Memory that is reserved but never written costs nothing, whereas growing a vector stalls the other threads.
    // The log of the first piece becomes that of the table.
    moves.log.words.reserve(if shared.names.has_begun() { range.len() } else { input.len() } / 6);
    let mut interpreter = Interpreter::new(source, layout, shared.expansion().for_piece());
    let mut row = Row::default();
    let mut meter = ProgressMeter::new(input, range.start);
    let mut plain = PlainRows::new(source, layout);
    let mut cursor = layout.cursor(input, range.start)?;
    let mut backoff = Backoff::default();
    let mut outcome = Ok(());
    while cursor.at < range.end {
        meter.reach(cursor.at)?;
        let first_move = moves.log.len;
        let marks_before = interpreter.findings.marks();
        outcome = cursor.read(&mut row).and_then(|_| Ok(interpreter.row(&row, &mut moves)?));
        if outcome.is_err() {
            break;
        }
        let is_one_move = moves.log.len == first_move + 1 && interpreter.findings.marks() == marks_before;
        if let Some(plain) = &mut plain
            && is_one_move
            && backoff.is_due()
        {
            // In a list of options, a further cell is a name, and so is not the same from row to row.
            if layout.columns.is_some() || row.cells.len() == 2 {
                plain.learn(&cursor.window, &row, moves.log.labels.get(first_move));
            }
            let end = range.end.min(cursor.window.end()).min(cursor.at + ProgressMeter::STEP).max(cursor.at);
            let text = cursor.window.get(cursor.at..cursor.window.end());
            cursor.at += plain.read(text, end - cursor.at, &mut moves.names, &mut moves.log);
            let taken = moves.log.len - first_move - 1;
            if taken > 0 {
                moves.source = None;
            }
            interpreter.findings.move_rows += taken;
            backoff.note(taken);
        }
    }
    meter.report(cursor.at);
    moves.names.flush(&mut moves.log.words);
    let Interpreter { findings, expansion, .. } = interpreter;
    let [names, labels] = [moves.names, moves.labels].map(PieceNames::finish);
    Ok(RowPiece { names, labels, log: moves.log, findings, expansion, outcome, span: range.start..cursor.at })
}
