//! Searches one position of a game whose rules are Python functions.

use grundy::{Ruleset, SolveOptions, Token};
use pyo3::prelude::*;

use crate::calls::{catching, raising};
use crate::errors::for_search;
use crate::object::Object;
use crate::rules::Rules;

/// A search from one position.
#[pyclass(frozen, module = "grundy._native")]
pub struct Search {
    search: grundy::Search<Rules>,
    start: Object,
}

impl Search {
    /// The start as a component of a sum, which reports will call `name`.
    pub fn token(&self, name: &str) -> PyResult<Token> {
        catching(|| Token::from_search(name, &self.search, self.start.clone()))
    }
}

fn bound<'py>(py: Python<'py>, objects: impl Iterator<Item = Object>) -> PyResult<Vec<Bound<'py, PyAny>>> {
    objects.map(|object| object.bind(py)).collect()
}

#[pymethods]
impl Search {
    #[new]
    fn new(start: Bound<'_, PyAny>, mut rules: Rules, misere: bool) -> PyResult<Self> {
        let start = Object::new(start);
        // The figure of a sum shows the winning moves from the start, and a split would have none.
        rules.multiplies_out = raising(|| rules.parts(&start).is_some())?;
        let options = SolveOptions::new().misere(misere).max_positions(rules.max_positions);
        Ok(Self { search: grundy::Search::new(rules, &options).on_one_thread(), start })
    }

    fn value(&self) -> PyResult<u64> {
        Ok(catching(|| self.search.value(&self.start))?.get())
    }

    fn outcome(&self) -> PyResult<&'static str> {
        Ok(catching(|| self.search.outcome(&self.start))?.letter())
    }

    fn winning_moves<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let moves = catching(|| self.search.winning_moves(&self.start).map_err(for_search))?;
        bound(py, moves.into_iter().map(|(_, to)| to))
    }

    fn cycle<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        bound(py, self.search.cycle().into_iter().flatten())
    }

    fn positions_stored(&self) -> usize {
        self.search.positions_stored()
    }
}
