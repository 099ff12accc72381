//! What a batch has found, on its way to the user: rows, messages and counts, all in order.

use std::io::Write;

use crate::base::error::{Error, Note, Result};
use crate::write::report::{BatchCounts, BatchFormat};

/// Something that a [`Batch`](super::Batch) has to say beside its rows.
#[derive(Clone, Debug)]
pub enum BatchMessage {
    /// What the user should know of an input.
    Note(Note),
    /// Why a game has failed, in a batch that counts values and so has no row for that.
    Error(Error),
}

/// What has become of one input.
#[derive(Clone, Copy, Default)]
pub(super) struct Status {
    /// Whether any of its games has failed.
    pub(super) has_failed: bool,
    /// Whether its outputs were up to date, and so were not written.
    pub(super) was_kept: bool,
}

/// What some games have given, while it waits for its turn to be reported.
#[derive(Default)]
pub(super) struct Findings {
    pub(super) messages: Vec<BatchMessage>,
    pub(super) rows: Vec<u8>,
    pub(super) counts: BatchCounts,
    pub(super) status: Status,
}

impl Findings {
    /// All that `work` reports.
    pub(super) fn of(work: impl FnOnce(&mut Report<'_>) -> Result<()>) -> Result<Self> {
        let mut messages = Vec::new();
        let mut rows = Vec::new();
        let mut tell = |message: &BatchMessage| messages.push(message.clone());
        let mut report = Report::new(&mut rows, &mut tell);
        work(&mut report)?;
        let Report { counts, status, .. } = report;
        Ok(Self { messages, rows, counts, status })
    }

    /// Keeps some notes on the input `file`.
    pub(super) fn note(&mut self, file: &str, notes: impl IntoIterator<Item = Note>) {
        self.messages.extend(notes.into_iter().map(|note| BatchMessage::Note(note.in_file(file))));
    }
}

/// Where findings go when it is their turn.
pub(super) struct Report<'a> {
    pub(super) rows: &'a mut dyn Write,
    tell: &'a mut dyn FnMut(&BatchMessage),
    counts: BatchCounts,
    /// That of the input that is being reported.
    status: Status,
}

impl<'a> Report<'a> {
    pub(super) fn new(rows: &'a mut dyn Write, tell: &'a mut dyn FnMut(&BatchMessage)) -> Self {
        Self { rows, tell, counts: BatchCounts::default(), status: Status::default() }
    }

    /// Reports some findings. Their messages come after all earlier rows, and before their own.
    pub(super) fn take(&mut self, findings: Findings) -> Result<()> {
        if !findings.messages.is_empty() {
            self.flush()?;
        }
        for message in &findings.messages {
            (self.tell)(message);
        }
        self.counts.absorb(findings.counts);
        self.status.has_failed |= findings.status.has_failed;
        self.status.was_kept |= findings.status.was_kept;
        Ok(self.rows.write_all(&findings.rows)?)
    }

    /// Shows the rows so far.
    pub(super) fn flush(&mut self) -> Result<()> {
        Ok(self.rows.flush()?)
    }

    /// Says that an input is done, and returns what has become of it.
    pub(super) fn end_input(&mut self) -> Status {
        std::mem::take(&mut self.status)
    }

    /// Shows the counts of all that has been reported.
    pub(super) fn write_counts(&mut self, format: BatchFormat) -> Result<()> {
        self.rows.write_all(self.counts.text(format).as_bytes())?;
        self.flush()
    }
}
