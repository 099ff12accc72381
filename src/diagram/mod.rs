//! Figures of solved games and sums.
//!
//! A [`Diagram`] says what to draw. From it a [`Scene`] is decided, and a back end writes that down: [`dot`] for
//! Graphviz or for the user's own file, [`svg`] for when Graphviz is missing, and [`page`] for a browser.

mod annotate;
mod component;
mod dot;
mod drawn;
mod options;
mod page;
mod palette;
mod scene;
mod size;
mod svg;
mod view;

use std::fmt;
use std::io::Write;

pub use annotate::{annotate, annotate_all, strip};
use component::Component;
use drawn::Drawn;
pub use options::{DiagramOptions, Fill, Style};
use page::PageGame;
use scene::Scene;
use view::View;

use crate::dot::{Graphs, ParseOptions};
use crate::error::{Error, ErrorKind, Note, Result};
use crate::game::Game;
use crate::read::{ReadOptions, Source};
use crate::solve::Solution;
use crate::sum::{Sum, SumSolution};

/// What a diagram is of.
enum Subject<'a> {
    /// A game, or the part `view` of it.
    Game {
        game: &'a Game,
        solution: &'a Solution,
        drawn: Option<Drawn>,
        view: Option<View>,
    },
    Sum {
        sum: &'a Sum,
        answer: &'a SumSolution,
        components: Vec<Component>,
    },
}

/// A solved game or sum, ready to be written as DOT, as SVG or as a page.
pub struct Diagram<'a> {
    subject: Subject<'a>,
    options: DiagramOptions,
}

impl fmt::Debug for Diagram<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Diagram").field("options", &self.options).finish_non_exhaustive()
    }
}

impl<'a> Diagram<'a> {
    /// The diagram of `game`, of which `solution` must be the solution.
    pub fn new(game: &'a Game, solution: &'a Solution, options: &DiagramOptions) -> Result<Self> {
        if !game.graph().is_same(solution.graph()) {
            return Err(Error::input("the solution is that of another game"));
        }
        options.show.iter().try_for_each(|column| column.require(solution))?;
        let drawn = Drawn::of(game)?;
        let is_partial = options.depth.is_some() || options.strategy;
        let view = is_partial
            .then(|| View::of_game(solution, options.depth, options.strategy))
            .transpose()
            .map_err(|error| game.locate(error))?;
        Ok(Self { subject: Subject::Game { game, solution, drawn, view }, options: options.clone() })
    }

    /// The components of `sum` side by side, with the moves that win it.
    ///
    /// # Panics
    ///
    /// It may, if `answer` is that of another sum.
    pub fn of_sum(sum: &'a Sum, answer: &'a SumSolution, options: &DiagramOptions) -> Result<Self> {
        let components = Component::all(sum, answer, options, false)?;
        for (solution, _) in components.iter().filter_map(Component::view) {
            options.show.iter().try_for_each(|column| column.require(solution))?;
        }
        Ok(Self { subject: Subject::Sum { sum, answer, components }, options: options.clone() })
    }

    /// Fails, with advice, if laying out the picture or the page would take too long.
    pub fn require_drawable(&self, as_page: bool) -> Result<()> {
        let require = |components: &[Component]| {
            let views = components.iter().filter_map(Component::view).map(|(solution, view)| (solution, Some(view)));
            size::require_drawable(&views.collect::<Vec<_>>())
        };
        match &self.subject {
            Subject::Game { solution, view, .. } => size::require_drawable(&[(solution, view.as_ref())]),
            Subject::Sum { sum, answer, .. } if as_page => require(&Component::all(sum, answer, &self.options, true)?),
            Subject::Sum { components, .. } => require(components),
        }
    }

    /// This one graph as DOT for a layout engine: in UTF-8, unless the drawing declares Latin-1.
    pub fn to_dot(&self, notes: &mut Vec<Note>) -> Result<Vec<u8>> {
        let mut dot = Vec::new();
        self.write_dot(&mut dot, notes)?;
        Ok(dot)
    }

    /// The picture as SVG, made without Graphviz.
    ///
    /// It is simplified: it has no clusters, ranks or ports, every node is a box or an ellipse, and record and HTML
    /// labels become rows of text.
    pub fn to_svg(&self) -> Result<String> {
        svg::write(&self.scene())
    }

    /// A self-contained HTML page on which to explore and play the game. `layout` turns DOT into SVG, as Graphviz does.
    pub fn to_page(&self, layout: impl FnOnce(&[u8]) -> Result<Vec<u8>>) -> Result<String> {
        self.page(|scene| {
            let mut dot = Vec::new();
            dot::write(scene, &mut dot, &mut Vec::new())?;
            page::sanitized(&layout(&dot)?)
        })
    }

    /// Like [`Self::to_page`], with the simplified picture of [`Self::to_svg`].
    pub fn to_simple_page(&self) -> Result<String> {
        self.page(svg::write)
    }

    fn scene(&self) -> Scene<'_> {
        match &self.subject {
            Subject::Game { solution, drawn, view, .. } => {
                Scene::of_game(solution, drawn.as_ref(), view.as_ref(), &self.options, false)
            }
            Subject::Sum { sum, answer, components } => Scene::of_sum(sum, answer, components, &self.options, false),
        }
    }

    fn write_dot(&self, out: &mut dyn Write, notes: &mut Vec<Note>) -> Result<()> {
        dot::write(&self.scene(), out, notes)
    }

    /// The page, with the SVG that `draw` makes of its scene.
    fn page(&self, draw: impl FnOnce(&Scene<'_>) -> Result<String>) -> Result<String> {
        let page_game = |name: &str, solution: &Solution, tokens| PageGame {
            name: component::short_name(name),
            solution: solution.clone(),
            tokens,
        };
        let (scene, games, is_misere) = match &self.subject {
            Subject::Game { game, solution, drawn, view } => {
                let graph = solution.graph();
                if view.is_some() && graph.move_count() > page::MOST_MOVES {
                    let text = format!("a page holds the whole game, and at most {} moves", page::MOST_MOVES);
                    return Err(Error::new(ErrorKind::TooLarge, text).with_help("write SVG instead"));
                }
                let title = game.file_name().or(graph.recipe()).unwrap_or("Game");
                let scene = Scene::of_game(solution, drawn.as_ref(), view.as_ref(), &self.options, true);
                (scene, vec![page_game(title, solution, graph.start().into_iter().collect())], solution.is_misere())
            }
            Subject::Sum { sum, answer, .. } => {
                let components = Component::all(sum, answer, &self.options, true)?;
                let games = sum.tokens().iter().zip(&components).filter_map(|(token, component)| match component {
                    Component::Graph { solution, tokens, .. } => {
                        Some(page_game(token.game(), solution, tokens.clone()))
                    }
                    Component::Heap => None,
                });
                (
                    Scene::of_sum(sum, answer, &components, &self.options, true),
                    games.collect(),
                    answer.method.is_misere(),
                )
            }
        };
        page::html(&scene, draw(&scene)?, &games, is_misere)
    }
}

/// Lays out the first graph of any DOT text as SVG, without Graphviz, and simplified as by [`Diagram::to_svg`].
///
/// For a diagram, that method is better, since it needs no DOT.
pub fn layout_svg(dot: &[u8]) -> Result<Vec<u8>> {
    let source = Source::from_bytes("diagram", dot, &ReadOptions::default())?;
    let drawing = Graphs::new(source.input(), 0, ParseOptions::WHOLE).next_drawing()?;
    let drawing = drawing.ok_or_else(|| Error::input("there is no graph to draw"))?;
    svg::write(&Scene::of_drawing(&drawing)).map(String::into_bytes)
}
