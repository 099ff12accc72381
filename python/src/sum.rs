//! Solves a sum of games.

use grundy::jobs::{Assembly, GameName};
use grundy::theory::graph::Position;
use grundy::theory::sum::SumSolution;
use grundy::theory::value::Nimber;
use grundy::write::report::{SumFacts, SumFormat};
use grundy::{Diagram, Game, SolveOptions, Sum};
use pyo3::prelude::*;

use crate::figure::{self, Drawn, FigureKeywords};
use crate::game::position;
use crate::solution::{Solved, exits};
use crate::work;

/// A component as Python gives it: a rule with its position, or a game's name, its solution and the index of a position.
#[derive(FromPyObject)]
pub enum Given<'py> {
    Rule(String),
    Solved(String, Bound<'py, Solved>, Option<usize>),
}

/// The same without Python, so that other threads can have it.
pub enum Component {
    Rule(String),
    Solved(String, Solved, Option<Position>),
}

impl Given<'_> {
    pub fn detached(self) -> PyResult<Component> {
        Ok(match self {
            Self::Rule(text) => Component::Rule(text),
            Self::Solved(name, solved, index) => {
                let at = index.map(|index| position(&solved.get().game, index)).transpose()?;
                Component::Solved(name, solved.get().clone(), at)
            }
        })
    }
}

/// A sum with its solution, and the games whose drawings its figure uses.
#[pyclass(frozen, module = "grundy._native")]
pub struct SolvedSum {
    sum: Sum,
    answer: SumSolution,
    games: Vec<Game>,
}

#[pymethods]
impl SolvedSum {
    #[new]
    fn new(
        py: Python<'_>,
        components: Vec<Given<'_>>,
        misere: bool,
        value_only: bool,
        max_positions: usize,
        max_order: usize,
    ) -> PyResult<Self> {
        let components: Vec<_> = components.into_iter().map(Given::detached).collect::<PyResult<_>>()?;
        let options = SolveOptions::new().misere(misere).loopy(true).value_only(value_only);
        work::load(py, options.max_positions(max_positions).max_order(max_order), move |loader| {
            let mut assembly = Assembly::new(&loader);
            for component in components {
                match component {
                    Component::Rule(text) => assembly.add(&GameName::parse_rule(&text)?)?,
                    Component::Solved(name, Solved { game, solution }, at) => {
                        let at = at.map_or_else(|| game.graph().require_start(), Ok)?;
                        assembly.add_solved(&name, &game, &solution, at);
                    }
                }
            }
            let (sum, games) = assembly.finish();
            Ok(Self { answer: sum.solve_with(&loader.solve)?, sum, games })
        })
    }

    /// The finite value, the exits of an infinite one, the outcome, and whether all winning moves are listed.
    fn verdict(&self) -> (Option<u64>, Option<Vec<u64>>, &'static str, bool) {
        let SumSolution { value, outcome, is_complete, has_moves, .. } = &self.answer;
        (value.finite().map(Nimber::get), exits(value.clone()), outcome.letter(), *is_complete && *has_moves)
    }

    /// The component of each, the names of its source and its target, and its own name.
    fn winning_moves(&self) -> Vec<(usize, &str, &str, Option<&str>)> {
        self.answer
            .winning_moves
            .iter()
            .map(|step| (step.component, &*step.from, &*step.to, step.label.as_deref()))
            .collect()
    }

    fn text(&self) -> PyResult<String> {
        let mut text = Vec::new();
        self.sum.write(SumFormat::Text, &self.answer, &SumFacts::default(), &mut text)?;
        Ok(String::from_utf8_lossy(&text).into_owned())
    }

    fn figure(
        &self,
        py: Python<'_>,
        kind: &str,
        keywords: FigureKeywords,
        graphviz: Option<Py<PyAny>>,
    ) -> PyResult<Drawn> {
        figure::draw(py, kind, keywords, graphviz, |options| {
            Diagram::of_sum(&self.sum, &self.answer, &self.games, options)
        })
    }
}
