//! Runs two methods side by side, where it cannot be foreseen which is the faster.
//!
//! The winner is the one that needs less work, and not the one that happens to end first, so the answer is the same in every
//! run. Work is estimated in microseconds, from the number of times that a method asks whether it is cancelled.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::progress::{Progress, Reporter};
use crate::theory::solve::SolveOptions;

/// The work of a [brief](briefly) run, in microseconds. Most sums need no more, and so start no thread.
const BRIEF: u64 = 600;
/// The first method wins even with this many more microseconds of work than the second.
const HEAD_START: u64 = 2_000;
/// While the calling thread waits for the second method, it asks this often whether all is cancelled.
const BETWEEN_POLLS: Duration = Duration::from_millis(10);

/// A method in a race.
#[derive(Clone, Copy)]
pub(super) struct Runner<F> {
    /// The microseconds that usually pass between two times that it asks whether it is cancelled.
    pub(super) stride: u64,
    /// It must ask that of the progress in the options that it is given.
    pub(super) run: F,
}

/// What has come of a race.
pub(super) enum Winner<A, B> {
    First(A),
    Second(B),
    /// Both have failed.
    Neither(Error, Error),
}

/// Counts the work of one method, and cancels it once that is more than its limit.
struct Meter {
    work: AtomicU64,
    stride: u64,
    limit: Arc<AtomicU64>,
    caller: Reporter,
}

impl Progress for Meter {
    fn phase(&self, _name: &'static str, _bytes: Option<u64>) {}

    fn advance(&self, _bytes: u64) {}

    fn is_cancelled(&self) -> bool {
        self.work.fetch_add(self.stride, Relaxed) >= self.limit.load(Relaxed) || self.caller.is_cancelled()
    }
}

/// Runs a method under the `limit` on work, which it lowers to its own work if it succeeds. It starts with `work` counted.
fn metered<T>(
    options: &SolveOptions,
    work: u64,
    limit: &Arc<AtomicU64>,
    Runner { stride, run }: Runner<impl FnOnce(&SolveOptions) -> Result<T>>,
) -> Result<(T, u64)> {
    let meter = Arc::new(Meter { work: work.into(), stride, limit: limit.clone(), caller: options.progress.clone() });
    let found = run(&options.clone().progress(Reporter::new(meter.clone())))?;
    let work = meter.work.load(Relaxed);
    limit.fetch_min(work, Relaxed);
    Ok((found, work))
}

/// The result of a method, if it succeeds with very little work.
pub(super) fn briefly<T>(options: &SolveOptions, runner: Runner<impl FnOnce(&SolveOptions) -> Result<T>>) -> Option<T> {
    metered(options, 0, &Arc::new(BRIEF.into()), runner).ok().map(|(found, _)| found)
}

/// The result of the method that succeeds with less work.
///
/// The first runs on the calling thread, and only that thread asks the caller whether to go on. A caller may hold a lock
/// that its answer needs, as Python does.
pub(super) fn race<A, B: Send>(
    options: &SolveOptions,
    first: Runner<impl FnOnce(&SolveOptions) -> Result<A>>,
    second: Runner<impl FnOnce(&SolveOptions) -> Result<B> + Send>,
) -> Winner<A, B> {
    let limit = Arc::new(AtomicU64::new(u64::MAX));
    let without_caller = options.clone().progress(Reporter::default());
    let (running, ended) = channel::<()>();
    let results = std::thread::scope(|scope| {
        let other = scope.spawn(|| {
            // Dropping this tells the calling thread that the second method has ended.
            let _running = running;
            metered(&without_caller, HEAD_START, &limit, second)
        });
        let own = metered(options, 0, &limit, first);
        while ended.recv_timeout(BETWEEN_POLLS) == Err(RecvTimeoutError::Timeout) {
            if options.progress.is_cancelled() {
                limit.store(0, Relaxed);
            }
        }
        (own, other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    });
    match results {
        (Err(first), _) if options.progress.is_cancelled() => Winner::Neither(first, Error::cancelled()),
        (Ok((_, work)), Ok((found, less))) if less < work => Winner::Second(found),
        (Ok((found, _)), _) => Winner::First(found),
        (Err(_), Ok((found, _))) => Winner::Second(found),
        (Err(first), Err(second)) => Winner::Neither(first, second),
    }
}

/// The result of the `first` method, or else of the `second`, which starts only once the first has failed.
pub(super) fn in_turn<A, B>(
    options: &SolveOptions,
    first: impl FnOnce(&SolveOptions) -> Result<A>,
    second: impl FnOnce(&SolveOptions) -> Result<B>,
) -> Winner<A, B> {
    match first(options) {
        Ok(found) => Winner::First(found),
        Err(first) if first.kind() == ErrorKind::Cancelled => Winner::Neither(first, Error::cancelled()),
        Err(first) => second(options).map_or_else(|second| Winner::Neither(first, second), Winner::Second),
    }
}
