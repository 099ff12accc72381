//! Solves a sum of games.

use grundy::jobs::{Assembly, GameName, Loader};
use grundy::theory::sum::SumSolution;
use grundy::theory::value::Nimber;
use grundy::write::report::{SumFacts, SumFormat};
use grundy::{Diagram, Game, SolveOptions, Sum, Token};
use pyo3::prelude::*;

use crate::calls::{self, catching, raising};
use crate::component::{Component, Given};
use crate::figure::{self, Drawn, FigureKeywords};
use crate::solution::{Solved, exits};
use crate::work;

/// A move: its component, the names of its source and its target, its own name, and on a board the vertices where it is made.
type NamedMove<'a> = (usize, &'a str, &'a str, Option<&'a str>, Option<[u32; 2]>);

/// A sum with its solution, and the games whose drawings its figure uses.
#[pyclass(frozen, module = "grundy._native")]
pub struct SolvedSum {
    sum: Sum,
    answer: SumSolution,
    games: Vec<Game>,
}

/// The sum of `components`, and the games whose drawings its figure uses.
fn assemble(loader: &Loader<'_>, components: &[Component]) -> grundy::Result<(Sum, Vec<Game>)> {
    let mut assembly = Assembly::new(loader);
    for component in components {
        match component {
            Component::Rule(text) => assembly.add(&GameName::parse_rule(text)?)?,
            Component::Solved(name, Solved { game, solution }, at) => {
                let at = at.map_or_else(|| game.graph().require_start(), Ok)?;
                assembly.add_solved(name, game, solution, at);
            }
            Component::Searched(token) => assembly.add_token(token.clone()),
            Component::OnBoard(board, names) => assembly.add_token(board.token(names, &loader.solve)?),
        }
    }
    Ok(assembly.finish())
}

/// Finds the winning moves under normal play in those games of `sum` that are not written in Python.
///
/// Their searches keep what they find. So they need no other threads later, when the calling thread solves the sum.
fn search_ahead(sum: &Sum, components: &[Component], options: &SolveOptions) -> grundy::Result<()> {
    let mut tokens = sum.tokens().to_vec();
    for (token, component) in tokens.iter_mut().zip(components) {
        if matches!(component, Component::Searched(_)) {
            *token = Token::from_rule(&"nim".parse()?, &token.value().to_string(), options)?;
        }
    }
    Sum::new(tokens).solve_with(options).map(drop)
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
        let options = options.max_positions(max_positions).max_order(max_order);
        if !components.iter().any(|component| matches!(component, Component::Searched(_))) {
            return work::load(py, options, move |loader| {
                let (sum, games) = assemble(&loader, &components)?;
                Ok(Self { answer: sum.solve_with(&loader.solve)?, sum, games })
            });
        }
        let (sum, games) = work::load(py, options.clone(), move |loader| {
            let (sum, games) = assemble(&loader, &components)?;
            if !misere {
                search_ahead(&sum, &components, &loader.solve)?;
            }
            Ok((sum, games))
        })?;
        Ok(Self { answer: catching(|| sum.solve_with(&options.progress(calls::signals())))?, sum, games })
    }

    /// The finite value, the exits of an infinite one, the outcome, and whether all winning moves are listed.
    fn verdict(&self) -> (Option<u64>, Option<Vec<u64>>, &'static str, bool) {
        let SumSolution { value, outcome, is_complete, has_moves, .. } = &self.answer;
        (value.finite().map(Nimber::get), exits(value.clone()), outcome.letter(), *is_complete && *has_moves)
    }

    fn winning_moves(&self) -> PyResult<Vec<NamedMove<'_>>> {
        let steps = &self.answer.winning_moves;
        let places = raising(|| self.sum.places_on_boards(steps))?;
        let moves = steps.iter().zip(places);
        Ok(moves.map(|(step, place)| (step.component, &*step.from, &*step.to, step.label.as_deref(), place)).collect())
    }

    fn text(&self) -> PyResult<String> {
        let mut text = Vec::new();
        raising(|| self.sum.write(SumFormat::Text, &self.answer, &SumFacts::default(), &mut text))??;
        Ok(String::from_utf8_lossy(&text).into_owned())
    }

    fn figure(
        &self,
        py: Python<'_>,
        kind: &str,
        keywords: FigureKeywords,
        graphviz: Option<Py<PyAny>>,
    ) -> PyResult<Drawn> {
        let make = |options: &_| Diagram::of_sum(&self.sum, &self.answer, &self.games, options);
        raising(|| figure::draw(py, kind, keywords, graphviz, make))?
    }
}
