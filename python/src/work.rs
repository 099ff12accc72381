//! Runs long work without the GIL, in such a way that Ctrl-C ends the wait at once.
//!
//! Python handles signals only on its main thread. So the work runs on a pool of other threads, and the caller looks for
//! signals while it waits. Work that is interrupted is told to stop. Reading, searching and quotients do so at once, and
//! anything else goes on unseen to the end of its phase.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::time::Duration;

use grundy::SolveOptions;
use grundy::base::progress::{Progress, Reporter};
use grundy::jobs::Loader;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::errors::{exception, worded_notes};

/// How long a signal may wait.
const LOOK_FOR_SIGNALS: Duration = Duration::from_millis(50);

/// The pool, and the process that it belongs to. A forked process has none of its threads, and needs a pool of its own.
static POOL: Mutex<Option<(u32, Arc<ThreadPool>)>> = Mutex::new(None);

fn pool() -> PyResult<Arc<ThreadPool>> {
    let mut known = POOL.lock().unwrap_or_else(PoisonError::into_inner);
    let process = std::process::id();
    if let Some((_, pool)) = known.as_ref().filter(|(owner, _)| *owner == process) {
        return Ok(pool.clone());
    }
    let pool = Arc::new(ThreadPoolBuilder::new().build().map_err(|error| PyRuntimeError::new_err(error.to_string()))?);
    // Dropping the pool of another process would try to wake its threads.
    std::mem::forget(known.replace((process, pool.clone())));
    Ok(pool)
}

/// Whether this process has been forked from one that had imported the package.
static IS_FORKED: AtomicBool = AtomicBool::new(false);

/// Python calls this in a process that has just been forked.
#[pyfunction]
pub fn after_fork() {
    IS_FORKED.store(true, Relaxed);
    avoid_lost_threads();
}

/// In a forked process, makes the calling thread do by itself what the library would share with rayon's global pool.
///
/// The threads of that pool may have been left behind in the parent, and waiting for them would never end.
pub fn avoid_lost_threads() {
    if IS_FORKED.load(Relaxed) && rayon::current_thread_index().is_none() {
        // The thread belongs to this pool for as long as it lives.
        std::mem::forget(ThreadPoolBuilder::new().num_threads(1).use_current_thread().build());
    }
}

/// Whether the caller has stopped waiting.
#[derive(Default)]
struct Interruption(AtomicBool);

impl Progress for Interruption {
    fn phase(&self, _name: &'static str, _bytes: Option<u64>) {}

    fn advance(&self, _bytes: u64) {}

    fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// Runs `work`, which must put the reporter that it is given into its options.
pub fn run<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(Reporter) -> grundy::Result<T> + Send + 'static,
) -> PyResult<T> {
    let interruption = Arc::new(Interruption::default());
    let (sender, mut receiver) = mpsc::channel();
    let reporter = Reporter::new(interruption.clone());
    // Only a fault of the library panics. That must reach the caller, since in the pool it would abort the process.
    pool()?.spawn(move || _ = sender.send(catch_unwind(AssertUnwindSafe(|| work(reporter)))));
    loop {
        let result;
        (result, receiver) = py.detach(move || (receiver.recv_timeout(LOOK_FOR_SIGNALS), receiver));
        if let Ok(result) = result {
            return result.unwrap_or_else(|panic| resume_unwind(panic)).map_err(exception);
        } else if let Err(signal) = py.check_signals() {
            interruption.0.store(true, Relaxed);
            // The next work gets a new pool, so that it need not wait for this.
            POOL.lock().unwrap_or_else(PoisonError::into_inner).take();
            return Err(signal);
        }
    }
}

/// Like [`run`], for work that loads games by their names. The notes on them become Python's warnings.
pub fn load<T: Send + 'static>(
    py: Python<'_>,
    options: SolveOptions,
    work: impl FnOnce(Loader<'_>) -> grundy::Result<T> + Send + 'static,
) -> PyResult<T> {
    let (result, notes) = run(py, move |progress| {
        let notes = RefCell::new(Vec::new());
        let mut loader = Loader::new(|note| notes.borrow_mut().push(note.clone()));
        loader.read = loader.read.progress(progress.clone());
        loader.solve = options.progress(progress);
        Ok((work(loader)?, notes.take()))
    })?;
    py.import("grundy._errors")?.call_method1("warn_of", (worded_notes(&notes),))?;
    Ok(result)
}
