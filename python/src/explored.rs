//! Builds the graph of rules that are Python functions, and keeps the object of each position.

use grundy::GameGraph;
use grundy::theory::graph::{Numbered, Position};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;

use crate::calls::{catching, in_python, raising};
use crate::object::Object;
use crate::returned::Moves;
use crate::rules::Rules;

/// The positions of a graph that has no names, as a sequence of the user's objects.
#[pyclass(frozen, sequence, module = "grundy._native")]
pub struct Explored(Numbered<Object>);

/// The graph that is reached from `starts`, and its positions.
pub fn explore(starts: &Bound<'_, PyAny>, rules: &Rules) -> PyResult<(GameGraph, Explored)> {
    let mut starts = Moves::unnamed(starts)?;
    let starts = std::iter::from_fn(|| in_python(|py| Ok(starts.next(py)?.map(|(_, start)| Object::new(start))))?);
    let (graph, positions) = catching(|| GameGraph::from_starts(rules, starts, rules.max_positions))?;
    Ok((graph, Explored(positions)))
}

#[pymethods]
impl Explored {
    fn __len__(&self) -> usize {
        self.0.iter().len()
    }

    fn __getitem__<'py>(&self, py: Python<'py>, index: usize) -> PyResult<Bound<'py, PyAny>> {
        self.0.get(index).ok_or_else(|| PyIndexError::new_err(index))?.bind(py)
    }

    fn start_count(&self) -> usize {
        self.0.start_count()
    }

    /// All positions, as a new list.
    fn copy<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        self.0.iter().map(|position| position.bind(py)).collect()
    }

    /// The index of `position`, if the graph has it.
    fn find(&self, position: Bound<'_, PyAny>) -> PyResult<Option<usize>> {
        let position = Object::to_keep(&position)?;
        raising(|| self.0.find(&position).map(Position::index))
    }
}
