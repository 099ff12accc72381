//! Lists the values of a heap game, whose rule is built in or is a Python function.

use grundy::base::error::ErrorKind;
use grundy::theory::rules::{HeapOptions, Sequence};
use grundy::theory::value::Nimber;
use grundy::{Error, Rule, SolveOptions};
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList, PyTuple};

use crate::calls::{self, catching, in_python};
use crate::errors::exception;
use crate::returned::Moves;
use crate::work;

/// The values, and of any period its length, its first heap, and whether it is proved.
type Listed = (Vec<u64>, Option<(u64, u64, bool)>);

fn listed(sequence: &Sequence) -> Listed {
    let period = sequence.period().map(|period| (period.length, period.start, period.is_proved));
    (sequence.values().map(Nimber::get).collect(), period)
}

#[pyfunction]
pub fn sequence_of_rule(
    py: Python<'_>,
    rule: String,
    up_to: u64,
    misere: bool,
    max_positions: usize,
) -> PyResult<Listed> {
    let values = if misere { Rule::misere_sequence } else { Rule::sequence };
    work::run(py, move |_| Ok(listed(&values(&rule.parse()?, up_to, max_positions)?)))
}

#[pyfunction]
pub fn sequence_of_moves(
    moves: Py<PyAny>,
    names_moves: Py<PyAny>,
    up_to: u64,
    misere: bool,
    max_positions: usize,
) -> PyResult<Listed> {
    let options = SolveOptions::new().misere(misere).max_positions(max_positions);
    let add = |heap, found: &mut HeapOptions| {
        in_python(|py| add_moves(moves.bind(py), &names_moves, heap, found));
        calls::check_failure()
    };
    catching(|| Ok(listed(&Sequence::of_moves("moves", up_to, &options, add)?)))
}

/// Adds the moves that the function `moves` gives for `heap`.
fn add_moves(moves: &Bound<'_, PyAny>, names_moves: &Py<PyAny>, heap: u64, found: &mut HeapOptions) -> PyResult<()> {
    let position = PyInt::new(moves.py(), heap);
    let mut returned = Moves::new(&moves.call1((&position,))?, &position, names_moves)?;
    let mut left = Vec::new();
    while let Some((_, option)) = returned.next(moves.py())? {
        if read_heaps(&option, &mut left).is_err() {
            let text = format!("a move from the heap {heap} leaves {}, which is not a heap", option.repr()?);
            let help = "return a whole number from 0 for each move, or a tuple of those for one that splits the heap";
            return Err(exception(Error::new(ErrorKind::Input, text).with_help(help)));
        }
        found.add(&left).map_err(exception)?;
    }
    Ok(())
}

/// Replaces `heaps` by those of `option`, which is one number, or a tuple or a list of them.
fn read_heaps(option: &Bound<'_, PyAny>, heaps: &mut Vec<u64>) -> PyResult<()> {
    heaps.clear();
    if let Ok(tuple) = option.cast::<PyTuple>() {
        for heap in tuple.iter_borrowed() {
            heaps.push(heap.extract()?);
        }
    } else if option.is_instance_of::<PyList>() {
        *heaps = option.extract()?;
    } else {
        heaps.push(option.extract()?);
    }
    Ok(())
}
