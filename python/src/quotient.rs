//! Finds a misère quotient, and tells what is in it.

use grundy::base::error::ErrorKind;
use grundy::jobs::GameName;
use grundy::theory::quotient::QuotientGame;
use grundy::{Error, SolveOptions};
use pyo3::prelude::*;

use crate::component::{Component, Given};
use crate::work;

/// A misère quotient, whose elements are known by their numbers.
#[pyclass(frozen, module = "grundy._native")]
pub struct Quotient(grundy::Quotient);

#[pymethods]
impl Quotient {
    #[new]
    fn new(
        py: Python<'_>,
        games: Vec<Given<'_>>,
        up_to: Option<u64>,
        max_positions: usize,
        max_order: usize,
    ) -> PyResult<Self> {
        let games: Vec<_> = games.into_iter().map(Given::detached).collect::<PyResult<_>>()?;
        let options = SolveOptions::new().max_positions(max_positions).max_order(max_order);
        work::load(py, options, move |loader| {
            let game = |component| match component {
                Component::Rule(text) => loader.quotient_game(&GameName::parse_rule(&text)?, up_to),
                Component::Solved(name, solved, _) => QuotientGame::graph(&name, &solved.solution),
                Component::Searched(_) | Component::OnBoard(..) => {
                    let error = Error::new(ErrorKind::Input, "a search has no quotient, since it builds no graph");
                    Err(error.with_help("make the game with grundy.explore"))
                }
            };
            let games: Vec<_> = games.into_iter().map(game).collect::<Result<_, _>>()?;
            grundy::Quotient::new(&games, &loader.solve).map(Self)
        })
    }

    fn elements(&self) -> Vec<&str> {
        (0..self.0.order()).map(|element| self.0.element_name(element)).collect()
    }

    fn generators(&self) -> Vec<usize> {
        self.0.generators().collect()
    }

    fn relations(&self) -> Vec<String> {
        self.0.relations()
    }

    fn p_portion(&self) -> Vec<usize> {
        self.0.p_portion().collect()
    }

    fn product(&self, elements: Vec<usize>) -> usize {
        self.0.product(elements)
    }

    fn outcome(&self, elements: Vec<usize>) -> &'static str {
        self.0.outcome(elements).letter()
    }

    fn positions(&self) -> Vec<(&str, usize)> {
        self.0.positions().collect()
    }

    fn element_of_heap(&self, heap: u64) -> Option<usize> {
        self.0.element_of_heap(heap)
    }

    /// The length of the period, its first heap, and whether it is proved.
    fn period(&self) -> Option<(u64, u64, bool)> {
        self.0.period().map(|period| (period.length, period.start, period.is_proved))
    }

    fn text(&self) -> PyResult<String> {
        let mut text = Vec::new();
        self.0.write_text(&mut text)?;
        Ok(String::from_utf8_lossy(&text).into_owned())
    }
}
