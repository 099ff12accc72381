//! Rules that are Python functions, on positions that are Python objects.

use std::ops::ControlFlow;

use grundy::base::error::ErrorKind;
use grundy::{Ending, Error, Ruleset};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PyTuple};

use crate::calls::{self, in_python};
use crate::errors::{exception, one_of};
use crate::object::Object;
use crate::returned::{self, Moves};
use crate::tables::ENDINGS;

/// The user's functions, each of which takes a position.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Rules {
    moves: Py<PyAny>,
    parts: Option<Py<PyAny>>,
    ending: Option<Py<PyAny>>,
    canonical: Option<Py<PyAny>>,
    difficulty: Option<Py<PyAny>>,
    /// Gives a text that no other position has.
    position_name: Py<PyAny>,
    /// Gives the text of a move's name.
    move_name: Py<PyAny>,
    /// Tells whether what `moves` has returned for a position is a dictionary of named moves.
    names_moves: Py<PyAny>,
    /// They are there if `parts` is the type `tuple`, which says that tuples are the only sums. That needs no call.
    tuple_sums: Option<TupleSums>,
    always_ends: bool,
    pub max_positions: usize,
    /// Whether a graph has the moves of a sum, in place of its parts.
    #[pyo3(default)]
    pub multiplies_out: bool,
}

/// The functions that take a tuple in place of the user's own, which know only its items.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct TupleSums {
    /// Gives a pair for each move: its name or `None`, and its position.
    moves: Py<PyAny>,
    canonical: Option<Py<PyAny>>,
    difficulty: Option<Py<PyAny>>,
}

/// What `convert` makes of the result of `function`; `None` if there is no function, or it raises or returns `None`.
#[inline]
fn call<T>(
    function: Option<&Py<PyAny>>,
    argument: &Object,
    convert: impl FnOnce(Bound<'_, PyAny>) -> PyResult<T>,
) -> Option<T> {
    let function = function?;
    in_python(|py| {
        let result = function.bind(py).call1((argument.bind(py)?,))?;
        if result.is_none() { Ok(None) } else { convert(result).map(Some) }
    })?
}

impl Rules {
    /// Appends the parts of `position` to `parts`, which must be empty, and tells whether it has any to give.
    #[inline]
    fn push_parts(&self, position: &Bound<'_, PyAny>, parts: &mut Vec<Object>) -> PyResult<bool> {
        let Some(function) = &self.parts else { return Ok(false) };
        if self.tuple_sums.is_some() {
            let is_sum = position.is_exact_instance_of::<PyTuple>() || position.is_instance_of::<PyTuple>();
            return if is_sum { self.push_returned(position, parts) } else { Ok(false) };
        }
        self.push_returned(&function.bind(position.py()).call1((position,))?, parts)
    }

    /// Like [`Self::push_parts`], for what the function has `returned`.
    #[inline(always)]
    fn push_returned(&self, returned: &Bound<'_, PyAny>, parts: &mut Vec<Object>) -> PyResult<bool> {
        let most = self.max_positions;
        if let Ok(tuple) = returned.cast_exact::<PyTuple>() {
            for part in tuple.iter_borrowed() {
                Object::push(&part, parts)?;
            }
        } else if returned.is_none() {
            return Ok(false);
        } else {
            for part in returned::parts(returned)?.take(most.saturating_add(1)) {
                Object::push(&part?, parts)?;
            }
        }
        if parts.len() > most {
            let text = format!("a position has more parts than max_positions={most}");
            return Err(exception(Error::new(ErrorKind::TooLarge, text)));
        }
        Ok(true)
    }

    /// Passes `visit` the parts of each of `options`, until it breaks.
    fn visit_parts<B>(
        &self,
        options: &Bound<'_, PyList>,
        visit: &mut impl FnMut(&[Object]) -> ControlFlow<B>,
    ) -> PyResult<ControlFlow<B>> {
        static MAP: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        // Python's `map` calls a function faster than the stable interface lets this code do.
        let mut returned = match &self.parts {
            Some(function) if self.tuple_sums.is_none() => {
                Some(MAP.import(options.py(), "builtins", "map")?.call1((function, options))?.try_iter()?)
            }
            _ => None,
        };
        let mut parts = Vec::new();
        for index in 0..options.len() {
            let option = || options.get_item(index);
            parts.clear();
            // A function that raises `StopIteration` ends `map`, and is called again so that the exception comes through.
            let has_parts = match returned.as_mut().and_then(Iterator::next) {
                Some(returned) => self.push_returned(&returned?, &mut parts)?,
                None => self.push_parts(&option()?, &mut parts)?,
            };
            if !has_parts || (self.ending.is_some() && self.ending(&Object::new(option()?)).is_some()) {
                parts.clear();
                Object::push(&option()?, &mut parts)?;
            }
            let flow = visit(&parts);
            // Looking a part up may raise an exception too, and no call may follow that.
            if flow.is_break() || calls::has_raised() {
                return Ok(flow);
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// The functions for `position`, if it is a tuple that stands for a sum.
    #[inline]
    fn as_sum(&self, position: &Object) -> Option<&TupleSums> {
        self.tuple_sums.as_ref().filter(|_| position.is_tuple())
    }

    /// The moves from a position that has no ending.
    fn call_moves(&self, py: Python<'_>, position: &Object) -> PyResult<Moves> {
        let object = position.bind(py)?;
        match self.as_sum(position) {
            Some(sums) => Moves::named(&sums.moves.bind(py).call1((object,))?),
            None => Moves::new(&self.moves.bind(py).call1((&object,))?, &object, &self.names_moves),
        }
    }
}

impl Ruleset for Rules {
    type Position = Object;
    /// The name of a move. Most have none, and a box keeps that small.
    type Move = Option<Box<Object>>;

    fn moves(&self, position: &Object) -> impl Iterator<Item = (Self::Move, Object)> {
        let mut moves =
            if self.ending(position).is_none() { in_python(|py| self.call_moves(py, position)) } else { None };
        // An option is looked up as it is, unless it may fall apart or have another form.
        let is_kept = self.parts.is_none() && self.canonical.is_none();
        std::iter::from_fn(move || {
            let moves = moves.as_mut()?;
            in_python(|py| {
                let Some((name, option)) = moves.next(py)? else { return Ok(None) };
                let option = if is_kept { Object::to_keep(&option)? } else { Object::new(option) };
                Ok(Some((name.map(|name| Box::new(Object::new(name))), option)))
            })?
        })
    }

    fn position_name(&self, position: &Object) -> String {
        call(Some(&self.position_name), position, |name| name.extract()).unwrap_or_default()
    }

    fn move_name(&self, name: &Self::Move) -> Option<String> {
        call(Some(&self.move_name), name.as_deref()?, |name| name.extract())
    }

    #[inline]
    fn ending(&self, position: &Object) -> Option<Ending> {
        call(self.ending.as_ref(), position, |word| {
            one_of("ending", &word.str()?.to_string_lossy(), ENDINGS).map_err(exception)
        })
    }

    #[inline]
    fn parts(&self, position: &Object) -> Option<Vec<Object>> {
        self.parts.as_ref()?;
        let mut parts = Vec::new();
        let has_parts = in_python(|py| self.push_parts(&position.bind(py)?, &mut parts))?;
        // A position that is its own only part does not fall apart.
        (has_parts && !matches!(&parts[..], [only] if only == position)).then_some(parts)
    }

    fn visit_parts_of_options<B>(
        &self,
        position: &Object,
        mut visit: impl FnMut(&[Object]) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let visit_all = |py: Python<'_>| {
            let mut moves = if self.as_sum(position).is_some() {
                self.call_moves(py, position)?
            } else {
                let object = position.bind(py)?;
                let returned = self.moves.bind(py).call1((&object,))?;
                if let Ok(options) = returned.cast_exact::<PyList>() {
                    py.check_signals()?;
                    return self.visit_parts(options, &mut visit);
                }
                Moves::new(&returned, &object, &self.names_moves)?
            };
            loop {
                let options = moves.next_options(py)?;
                let flow = self.visit_parts(&options, &mut visit)?;
                if flow.is_break() || options.is_empty() || calls::has_raised() {
                    return Ok(flow);
                }
            }
        };
        let flow = if self.ending(position).is_none() { in_python(visit_all) } else { None };
        flow.unwrap_or(ControlFlow::Continue(()))
    }

    fn builds_splits(&self) -> bool {
        self.parts.is_some() && !self.multiplies_out
    }

    #[inline]
    fn canonical(&self, position: Object) -> Object {
        let function = self.as_sum(&position).map_or(&self.canonical, |sums| &sums.canonical);
        call(function.as_ref(), &position, |form| Ok(Object::new(form))).unwrap_or(position).for_keeping()
    }

    fn difficulty(&self, position: &Object) -> u64 {
        let function = self.as_sum(position).map_or(&self.difficulty, |sums| &sums.difficulty);
        call(function.as_ref(), position, |number| number.extract::<f64>()).unwrap_or(0.0) as u64
    }

    fn always_ends(&self) -> bool {
        self.always_ends
    }

    fn check_failure(&self) -> grundy::Result<()> {
        calls::check_failure()
    }
}
