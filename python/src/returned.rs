//! Loops over what one of the user's functions has returned.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyIterator, PyList, PyRange, PySet, PyTuple};

/// Signals are looked for at the first move of each position, and then after this many.
const MOVES_BETWEEN_SIGNALS: usize = 4096;

/// So many options are taken from a generator at a time. They stay in the processor's cache until they have been looked up.
const OPTIONS_AT_ONCE: usize = 256;

/// Whether the items of `returned` are surely what was meant. Such types skip a call into Python for every position.
fn is_usual(returned: &Bound<'_, PyAny>) -> bool {
    returned.is_instance_of::<PyList>()
        || returned.is_instance_of::<PyTuple>()
        || returned.is_instance_of::<PyIterator>()
        || returned.is_instance_of::<PyRange>()
        || returned.is_instance_of::<PySet>()
}

/// The positions that `parts` has returned. It fails on a string or the like, whose items are not what was meant.
pub fn parts<'py>(returned: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyIterator>> {
    static REQUIRE_COLLECTION: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    if !is_usual(returned) {
        let require_collection =
            REQUIRE_COLLECTION.import(returned.py(), "grundy._collections", "require_collection")?;
        require_collection.call1((returned, "the result of `parts`"))?;
    }
    returned.try_iter()
}

/// A move's name if it has one, and the position that it reaches.
type Move<'py> = (Option<Bound<'py, PyAny>>, Bound<'py, PyAny>);

/// The moves that `moves` has returned.
pub struct Moves {
    /// It gives positions, or if the moves have names, pairs of a name and a position.
    items: Py<PyIterator>,
    has_names: bool,
    count: usize,
}

impl Moves {
    /// Fails as [`parts`] does, but takes a dictionary from the names of moves to positions.
    ///
    /// `names_moves` tells which it is, from what was `returned` and the `position` that was asked about.
    pub fn new(returned: &Bound<'_, PyAny>, position: &Bound<'_, PyAny>, names_moves: &Py<PyAny>) -> PyResult<Self> {
        if !is_usual(returned) && names_moves.bind(returned.py()).call1((returned, position))?.is_truthy()? {
            return Self::named(&returned.call_method0("items")?);
        }
        Self::unnamed(returned)
    }

    /// The moves to these positions.
    pub fn unnamed(options: &Bound<'_, PyAny>) -> PyResult<Self> {
        Ok(Self { items: options.try_iter()?.unbind(), has_names: false, count: 0 })
    }

    /// The moves of these pairs, each of a name or `None`, and a position.
    pub fn named(pairs: &Bound<'_, PyAny>) -> PyResult<Self> {
        Ok(Self { has_names: true, ..Self::unnamed(pairs)? })
    }

    /// The positions that the next few moves reach. It is empty once there are no more.
    pub fn next_options<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        static ISLICE: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        py.check_signals()?;
        let items = ISLICE.import(py, "itertools", "islice")?.call1((&self.items, OPTIONS_AT_ONCE))?;
        if self.has_names {
            let options = items.try_iter()?.map(|pair| pair?.get_item(1));
            return PyList::new(py, options.collect::<PyResult<Vec<_>>>()?);
        }
        Ok(py.get_type::<PyList>().call1((items,))?.cast_into()?)
    }

    #[inline]
    pub fn next<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Move<'py>>> {
        if self.count.is_multiple_of(MOVES_BETWEEN_SIGNALS) {
            py.check_signals()?;
        }
        self.count += 1;
        let Some(item) = self.items.bind(py).into_iter().next().transpose()? else { return Ok(None) };
        Ok(Some(if self.has_names { item.extract()? } else { (None, item) }))
    }
}
