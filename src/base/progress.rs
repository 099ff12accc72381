//! How long work reports on itself.
//!
//! The library never prints, so a caller that wants a progress bar or timings passes a [`Reporter`] in its options.

use std::fmt;
use std::sync::Arc;

use super::error::{Error, Result};

/// Receives reports while a game is read and solved.
pub trait Progress: Send + Sync {
    /// A phase begins, and the one before it has ended. `bytes` is its size, where that is known.
    fn phase(&self, name: &'static str, bytes: Option<u64>);

    /// More bytes of the current phase are done. Any thread may call this.
    fn advance(&self, bytes: u64);

    /// Says how far a phase of unknown size has come, as in `4096 positions`. Any thread may call this.
    fn status(&self, _words: &str) {}

    /// Whether the reading of a long text, a search or the work on a quotient should end with an error. It is asked often.
    fn is_cancelled(&self) -> bool {
        false
    }
}

/// An optional [`Progress`]; the default reports to nobody.
#[derive(Clone, Default)]
pub struct Reporter(Option<Arc<dyn Progress>>);

impl Reporter {
    /// Reports to `progress`.
    pub fn new(progress: Arc<dyn Progress>) -> Self {
        Self(Some(progress))
    }

    pub(crate) fn phase(&self, name: &'static str, bytes: Option<u64>) {
        if let Some(progress) = &self.0 {
            progress.phase(name, bytes);
        }
    }

    pub(crate) fn status(&self, words: impl FnOnce() -> String) {
        if let Some(progress) = &self.0 {
            progress.status(&words());
        }
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.0.as_ref().is_some_and(|progress| progress.is_cancelled())
    }

    /// Fails if the work is cancelled.
    pub(crate) fn check(&self) -> Result<()> {
        if self.is_cancelled() { Err(Error::cancelled()) } else { Ok(()) }
    }

    pub(crate) fn advance(&self, bytes: usize) {
        if let Some(progress) = &self.0 {
            progress.advance(bytes as u64);
        }
    }
}

impl fmt::Debug for Reporter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Reporter").field(&self.0.is_some()).finish()
    }
}

/// Counts steps of work, and asks at a steady pace whether that is cancelled. The race between two methods of a misère sum
/// measures their work by those questions.
#[derive(Debug)]
pub(crate) struct Pacer {
    pub(crate) progress: Reporter,
    /// The steps since it has last asked.
    unchecked_steps: usize,
}

impl Pacer {
    const STEPS_BETWEEN_CHECKS: usize = 4096;

    pub(crate) fn new(progress: &Reporter) -> Self {
        Self { progress: progress.clone(), unchecked_steps: 0 }
    }

    /// Counts so many steps. Fails if it is time to ask, and the work is cancelled.
    #[inline]
    pub(crate) fn count(&mut self, steps: usize) -> Result<()> {
        self.unchecked_steps += steps;
        while self.unchecked_steps >= Self::STEPS_BETWEEN_CHECKS {
            self.unchecked_steps -= Self::STEPS_BETWEEN_CHECKS;
            self.progress.check()?;
        }
        Ok(())
    }
}
