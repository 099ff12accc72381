//! Calls the user's Python code from inside the library.
//!
//! An exception makes the rules fail. The library then ends its work, and the exception is raised again, unchanged, where the
//! call came in. Python runs nearly all the time here, so the GIL is kept, and only the calling thread may call it.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use grundy::Error;
use grundy::base::error::ErrorKind;
use grundy::base::progress::{Progress, Reporter};
use pyo3::prelude::*;

use crate::errors::exception;
use crate::work;

thread_local! {
    /// The exception that has made the rules fail. It is not kept in them, since comparing two positions can raise one too.
    static RAISED: RefCell<Option<PyErr>> = const { RefCell::new(None) };
    /// Whether there is one. This is asked for every move, and is quicker to read.
    static HAS_RAISED: Cell<bool> = const { Cell::new(false) };
}

fn replace_raised(raised: Option<PyErr>) -> Option<PyErr> {
    HAS_RAISED.set(raised.is_some());
    RAISED.replace(raised)
}

/// Runs Python code from inside the library; `None` if it raises, or if earlier code has.
#[inline]
pub fn in_python<T>(call: impl FnOnce(Python<'_>) -> PyResult<T>) -> Option<T> {
    if has_raised() {
        return None;
    }
    Python::attach(call).map_err(|raised| replace_raised(Some(raised))).ok()
}

/// Whether code that [`in_python`] ran has raised an exception.
#[inline]
pub fn has_raised() -> bool {
    HAS_RAISED.get()
}

/// Fails if it has.
pub fn check_failure() -> grundy::Result<()> {
    if has_raised() {
        return Err(Error::new(ErrorKind::Cancelled, "Python has raised an exception"));
    }
    Ok(())
}

/// Runs library code that may call [`in_python`].
pub fn catching<T>(run: impl FnOnce() -> grundy::Result<T>) -> PyResult<T> {
    raising(run)?.map_err(exception)
}

/// Like [`catching`], for work that has its own way to fail.
pub fn raising<T>(run: impl FnOnce() -> T) -> PyResult<T> {
    work::avoid_lost_threads();
    // The user's code may call the package again, even from a generator that is closed because of an exception.
    let outer = replace_raised(None);
    let result = run();
    replace_raised(outer).map_or(Ok(result), Err)
}

struct Signals;

impl Progress for Signals {
    fn phase(&self, _name: &'static str, _bytes: Option<u64>) {}

    fn advance(&self, _bytes: u64) {}

    fn is_cancelled(&self) -> bool {
        in_python(|py| py.check_signals()).is_none()
    }
}

/// The reporter by which Ctrl-C ends work that stays on the calling thread.
pub fn signals() -> Reporter {
    Reporter::new(Arc::new(Signals))
}
