//! Loops over the positions that one of the user's functions has returned.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyIterator, PyList, PyRange, PySet, PyTuple};

/// The positions in `returned`. It fails on a string or the like, whose items are not the positions that were meant.
///
/// `function` is the keyword that the function was given for.
pub fn positions<'py>(returned: &Bound<'py, PyAny>, function: &str) -> PyResult<Bound<'py, PyIterator>> {
    static REQUIRE_COLLECTION: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    // This runs for every position, so the usual types skip the call into Python.
    let is_usual = returned.is_instance_of::<PyList>()
        || returned.is_instance_of::<PyIterator>()
        || returned.is_instance_of::<PyTuple>()
        || returned.is_instance_of::<PyRange>()
        || returned.is_instance_of::<PySet>();
    if !is_usual {
        let require_collection =
            REQUIRE_COLLECTION.import(returned.py(), "grundy._collections", "require_collection")?;
        require_collection.call1((returned, format!("the result of `{function}`")))?;
    }
    returned.try_iter()
}
