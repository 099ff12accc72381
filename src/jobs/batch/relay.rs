//! Reports the rows of a large file as they are written, so that they are never all in memory.

use std::io::{self, Write};

use super::worker::FileReport;
use crate::base::error::{Error, Result};

/// So many bytes of rows are reported together.
const PORTION: usize = 1 << 16;

/// A writer that passes whole rows on to `report`.
pub(super) struct Relay<F> {
    rows: Vec<u8>,
    report: F,
    /// The error of `report`, which a writer has no way to return.
    failure: Option<Error>,
}

impl<F> Relay<F> {
    pub(super) fn new(report: F) -> Self {
        Self { rows: Vec::new(), report, failure: None }
    }

    /// The file's last report: that of the work which is `done`, with the rows that are left.
    pub(super) fn finish(self, done: Result<FileReport>) -> Result<FileReport> {
        match self.failure {
            Some(error) => Err(error),
            None => Ok(done?.with_rows(self.rows)),
        }
    }
}

impl<F: FnMut(&[FileReport]) -> Result<()>> Write for Relay<F> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.rows.extend_from_slice(bytes);
        if self.rows.len() >= PORTION && self.rows.ends_with(b"\n") {
            let portion = FileReport::default().with_rows(std::mem::take(&mut self.rows));
            self.failure = (self.report)(&[portion]).err();
        }
        if self.failure.is_some() { Err(io::ErrorKind::Other.into()) } else { Ok(bytes.len()) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
