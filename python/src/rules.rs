//! Rules that are Python functions, on positions that are Python objects.
//!
//! An exception makes the rules fail. The library then ends its work, and the exception is raised again, unchanged, where the
//! call came in. Python runs nearly all the time here, so the GIL is kept, and all work stays on the calling thread.

use std::cell::RefCell;
use std::hash::{Hash, Hasher};
use std::sync::{Mutex, PoisonError};

use grundy::base::error::ErrorKind;
use grundy::{Ending, Error, GameGraph, Ruleset, SolveOptions};
use pyo3::prelude::*;

use crate::errors::{exception, one_of};
use crate::returned;

/// Signals are looked for at the first move of each position, and then after this many.
const MOVES_BETWEEN_SIGNALS: usize = 4096;

thread_local! {
    /// The exception that has made the rules fail. It is not kept in them, since comparing two positions can raise one too.
    static RAISED: RefCell<Option<PyErr>> = const { RefCell::new(None) };
}

/// Runs Python code from inside the library; `None` if it raises, or if earlier code has.
fn in_python<T>(call: impl FnOnce(Python<'_>) -> PyResult<T>) -> Option<T> {
    if RAISED.with_borrow(Option::is_some) {
        return None;
    }
    Python::attach(call).map_err(|raised| RAISED.set(Some(raised))).ok()
}

/// Runs library code that may call [`in_python`].
fn catching<T>(work: impl FnOnce() -> grundy::Result<T>) -> PyResult<T> {
    // The user's code may call the package again, even from a generator that is closed because of an exception.
    let outer = RAISED.take();
    let result = work();
    match RAISED.replace(outer) {
        Some(raised) => Err(raised),
        None => result.map_err(exception),
    }
}

/// A hashable object. Two are equal if they would be one key of a dictionary.
pub struct Object {
    object: Py<PyAny>,
    hash: isize,
}

impl Object {
    fn new(object: Bound<'_, PyAny>) -> PyResult<Self> {
        Ok(Self { hash: object.hash()?, object: object.unbind() })
    }
}

impl Clone for Object {
    fn clone(&self) -> Self {
        Self { object: Python::attach(|py| self.object.clone_ref(py)), hash: self.hash }
    }
}

impl PartialEq for Object {
    fn eq(&self, other: &Self) -> bool {
        let is_equal = || in_python(|py| self.object.bind(py).eq(&other.object)) == Some(true);
        self.hash == other.hash && (self.object.is(&other.object) || is_equal())
    }
}

impl Eq for Object {}

impl Hash for Object {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_isize(self.hash);
    }
}

/// The user's functions, each of which takes a position.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Functions {
    moves: Py<PyAny>,
    parts: Option<Py<PyAny>>,
    ending: Option<Py<PyAny>>,
    canonical: Option<Py<PyAny>>,
    difficulty: Option<Py<PyAny>>,
    max_positions: usize,
}

/// What `convert` makes of the result of `function`; `None` if there is no function, or it raises or returns `None`.
fn call<T>(
    function: &Option<Py<PyAny>>,
    position: &Object,
    convert: impl FnOnce(Bound<'_, PyAny>) -> PyResult<T>,
) -> Option<T> {
    let function = function.as_ref()?;
    in_python(|py| {
        Some(function.bind(py).call1((&position.object,))?).filter(|it| !it.is_none()).map(convert).transpose()
    })?
}

struct Rules {
    functions: Functions,
    /// If this is set, positions are named by their indices in it. Asking Python for every name would take longer than solving.
    numbered: Option<Mutex<Vec<Object>>>,
    always_ends: bool,
}

impl Ruleset for Rules {
    type Position = Object;
    type Move = ();

    fn moves(&self, position: &Object) -> impl Iterator<Item = ((), Object)> {
        let start = |py: Python<'_>| {
            let options = self.functions.moves.bind(py).call1((&position.object,))?;
            Ok(returned::positions(&options, "moves")?.unbind())
        };
        let options = if self.ending(position).is_none() { in_python(start) } else { None };
        (0..).map_while(move |count: usize| {
            let options = options.as_ref()?;
            in_python(|py| {
                if count.is_multiple_of(MOVES_BETWEEN_SIGNALS) {
                    py.check_signals()?;
                }
                options.bind(py).clone().next().map(|option| Ok(((), Object::new(option?)?))).transpose()
            })?
        })
    }

    fn position_name(&self, position: &Object) -> String {
        let Some(numbered) = &self.numbered else {
            let name = in_python(|py| Ok(position.object.bind(py).str()?.to_string_lossy().into_owned()));
            return name.unwrap_or_default();
        };
        let mut numbered = numbered.lock().unwrap_or_else(PoisonError::into_inner);
        numbered.push(position.clone());
        (numbered.len() - 1).to_string()
    }

    fn ending(&self, position: &Object) -> Option<Ending> {
        let words = [("win", Ending::Win), ("loss", Ending::Loss), ("draw", Ending::Draw)];
        call(&self.functions.ending, position, |word| {
            one_of("ending", &word.str()?.to_string_lossy(), words).map_err(exception)
        })
    }

    fn parts(&self, position: &Object) -> Option<Vec<Object>> {
        let most = self.functions.max_positions;
        let parts = call(&self.functions.parts, position, |parts| {
            let parts: Vec<_> = returned::positions(&parts, "parts")?
                .take(most.saturating_add(1))
                .map(|part| Object::new(part?))
                .collect::<PyResult<_>>()?;
            let too_many =
                || Error::new(ErrorKind::TooLarge, format!("a position has more parts than max_positions={most}"));
            if parts.len() > most { Err(exception(too_many())) } else { Ok(parts) }
        });
        // A position that is its own only part does not fall apart.
        parts.filter(|parts| !matches!(&parts[..], [only] if only == position))
    }

    fn builds_splits(&self) -> bool {
        true
    }

    fn canonical(&self, position: Object) -> Object {
        call(&self.functions.canonical, &position, Object::new).unwrap_or(position)
    }

    fn difficulty(&self, position: &Object) -> u64 {
        call(&self.functions.difficulty, position, |number| number.extract::<f64>()).unwrap_or(0.0) as u64
    }

    fn always_ends(&self) -> bool {
        self.always_ends
    }

    fn check_failure(&self) -> grundy::Result<()> {
        if RAISED.with_borrow(Option::is_some) {
            return Err(Error::new(ErrorKind::Cancelled, "Python has raised an exception"));
        }
        Ok(())
    }
}

/// The graph that is reached from `start`, named by indices, and the object of each position.
pub fn explore(start: Bound<'_, PyAny>, functions: Functions) -> PyResult<(GameGraph, Vec<Py<PyAny>>)> {
    let start = Object::new(start)?;
    let cap = functions.max_positions;
    let rules = Rules { functions, numbered: Some(Mutex::default()), always_ends: false };
    let graph = catching(|| GameGraph::from_ruleset(&rules, start, cap))?;
    let numbered = rules.numbered.and_then(|numbered| numbered.into_inner().ok()).unwrap_or_default();
    Ok((graph, numbered.into_iter().map(|position| position.object).collect()))
}

/// A search from one position.
#[pyclass(frozen, module = "grundy._native")]
pub struct Search {
    search: grundy::Search<Rules>,
    start: Object,
}

#[pymethods]
impl Search {
    #[new]
    fn new(start: Bound<'_, PyAny>, functions: Functions, misere: bool, always_ends: bool) -> PyResult<Self> {
        let options = SolveOptions::new().misere(misere).max_positions(functions.max_positions);
        let search = grundy::Search::new(Rules { functions, numbered: None, always_ends }, &options).on_one_thread();
        Ok(Self { search, start: Object::new(start)? })
    }

    fn value(&self) -> PyResult<u64> {
        Ok(catching(|| self.search.value(&self.start))?.get())
    }

    fn outcome(&self) -> PyResult<&'static str> {
        Ok(catching(|| self.search.outcome(&self.start))?.letter())
    }

    fn winning_moves(&self) -> PyResult<Vec<Py<PyAny>>> {
        Ok(catching(|| self.search.winning_moves(&self.start))?.into_iter().map(|((), to)| to.object).collect())
    }

    fn cycle(&self) -> Vec<Py<PyAny>> {
        self.search.cycle().into_iter().flatten().map(|position| position.object).collect()
    }

    fn positions_stored(&self) -> usize {
        self.search.positions_stored()
    }
}
