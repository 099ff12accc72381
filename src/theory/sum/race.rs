//! Runs two methods side by side, where it cannot be foreseen which is the faster.
//!
//! The winner is the one that needs less work, and not the one that happens to end first, so the answer is the same in every
//! run. A method's work is the number of times that it asks whether it is cancelled.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::base::error::{Error, Result};
use crate::base::progress::{Progress, Reporter};
use crate::theory::solve::SolveOptions;

/// The first method runs alone for so much work. Most sums need no more, and so start no thread.
const HEAD_START: u64 = 16;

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
    limit: Arc<AtomicU64>,
    caller: Reporter,
}

impl Progress for Meter {
    fn phase(&self, _name: &'static str, _bytes: Option<u64>) {}

    fn advance(&self, _bytes: u64) {}

    fn is_cancelled(&self) -> bool {
        self.work.fetch_add(1, Relaxed) >= self.limit.load(Relaxed) || self.caller.is_cancelled()
    }
}

/// Runs `method` under the `limit` on work, which it lowers to its own work if it succeeds. It starts with `work` counted.
fn metered<T>(
    options: &SolveOptions,
    work: u64,
    limit: &Arc<AtomicU64>,
    method: impl FnOnce(&SolveOptions) -> Result<T>,
) -> Result<(T, u64)> {
    let meter = Arc::new(Meter { work: work.into(), limit: limit.clone(), caller: options.progress.clone() });
    let found = method(&options.clone().progress(Reporter::new(meter.clone())))?;
    let work = meter.work.load(Relaxed);
    limit.fetch_min(work, Relaxed);
    Ok((found, work))
}

/// The result of the method that succeeds with less work. Each must report to the progress in the options that it is given.
pub(super) fn race<A, B: Send>(
    options: &SolveOptions,
    first: impl Fn(&SolveOptions) -> Result<A>,
    second: impl FnOnce(&SolveOptions) -> Result<B> + Send,
) -> Winner<A, B> {
    if let Ok((found, _)) = metered(options, 0, &Arc::new(HEAD_START.into()), &first) {
        return Winner::First(found);
    }
    let limit = Arc::new(AtomicU64::new(u64::MAX));
    let results = std::thread::scope(|scope| {
        let other = scope.spawn(|| metered(options, HEAD_START, &limit, second));
        let own = metered(options, 0, &limit, first);
        (own, other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    });
    match results {
        (Ok((_, work)), Ok((found, less))) if less < work => Winner::Second(found),
        (Ok((found, _)), _) => Winner::First(found),
        (Err(_), Ok((found, _))) => Winner::Second(found),
        (Err(first), Err(second)) => Winner::Neither(first, second),
    }
}
