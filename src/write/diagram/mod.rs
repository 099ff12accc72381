//! Figures of solved games and sums.
//!
//! A [`Diagram`] says what to draw, and from it a [`Scene`] is decided. [`dot`] writes that down for the user's own file.
//! For a picture, [`layout`] gives it places, which makes a [`figure`], and [`page`] can put that into a page.

mod annotate;
mod body;
mod component;
mod dot;
mod drawn;
mod figure;
mod geometry;
mod house_style;
mod label;
mod layout;
mod options;
mod page;
mod palette;
mod placement;
mod render;
mod sanitize;
mod scene;
mod size;
mod stroke;
mod subject;
mod suited;
mod view;

use std::fmt;
use std::io::Write;
use std::sync::Arc;

pub use annotate::{annotate, annotate_all, strip};
use component::SolvedSum;
use dot::{Flat, Purpose};
use drawn::Drawn;
pub use layout::Graphviz;
pub use options::{DiagramOptions, Fill, Layout, Style, ValuePlace};
use options::{Medium, Request};
pub use render::{DiagramFormat, INSTALL_GRAPHVIZ};
use scene::{Content, Scene};
use subject::Subject;
use view::View;

use crate::base::error::{Error, Note, Result};
use crate::read::game::Game;
use crate::read::input::Input;
use crate::read::{Format, ReadOptions, Source};
use crate::theory::compare::Difference;
use crate::theory::solve::Solution;
use crate::theory::sum::{Sum, SumSolution};

/// A solved game or sum, ready to be written as DOT, as a picture or as a page.
///
/// ```
/// use grundy::{Diagram, Game, Rule};
/// use grundy::write::diagram::{DiagramFormat, DiagramOptions};
///
/// let game = Game::from("wythoff".parse::<Rule>()?.graph("3,3", 100)?);
/// let solution = game.solve()?;
/// let mut tikz = Vec::new();
/// Diagram::new(&game, &solution, &DiagramOptions::default())?.render(DiagramFormat::Tikz, None, &mut tikz)?;
/// assert!(String::from_utf8_lossy(&tikz).contains("grundy lost position"));
/// # Ok::<(), grundy::Error>(())
/// ```
pub struct Diagram<'a> {
    subject: Subject<'a>,
    options: DiagramOptions,
    /// In one of a series of steps, the highest level that shows its values.
    top_level: Option<u64>,
    difference: Option<&'a Difference>,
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
        } else if options.blank && options.strategy {
            return Err(Error::input("a strategy gives the answers away, so it cannot be blank")
                .with_help("draw the whole game"));
        }
        options.show.iter().try_for_each(|column| column.require(solution))?;
        let drawn = Drawn::of(game)?;
        let is_partial = options.depth.is_some() || options.strategy;
        let view = is_partial
            .then(|| View::of_game(solution, options.depth, options.strategy))
            .transpose()
            .map_err(|error| game.locate(error))?;
        Ok(Self {
            subject: Subject::Game { game, solution, drawn, view },
            options: options.clone(),
            top_level: None,
            difference: None,
        })
    }

    /// The diagram of `game`, which must be the new one of `difference`, with what has changed marked on it.
    pub fn of_difference(game: &'a Game, difference: &'a Difference, options: &DiagramOptions) -> Result<Self> {
        if options.blank {
            return Err(Error::input("the changes give the answers away, so they cannot be blank")
                .with_help("annotate the new game"));
        }
        Ok(Self { difference: Some(difference), ..Self::new(game, &difference.new, options)? })
    }

    /// The games of `sum` side by side, with its tokens and the moves that win it. The tokens that stand on any of `games`
    /// are put on that game's own drawing.
    ///
    /// # Panics
    ///
    /// It may, if `answer` is that of another sum.
    pub fn of_sum(sum: &'a Sum, answer: &'a SumSolution, games: &[Game], options: &DiagramOptions) -> Result<Self> {
        let mut solved = SolvedSum::new(sum, answer);
        for game in games {
            solved.drawings.extend(Drawn::of(game)?.map(|drawn| (game.graph().clone(), Arc::new(drawn))));
        }
        for game in solved.components(options, Medium::Dot)?.iter().filter_map(|component| component.on_graph()) {
            options.show.iter().try_for_each(|column| column.require(&game.solution))?;
        }
        Ok(Self { subject: Subject::Sum(solved), options: options.clone(), top_level: None, difference: None })
    }

    /// The number of figures in a series that labels one more level in each, from the ends of the game up.
    pub fn step_count(&self) -> Result<usize> {
        Ok(self.subject.steps(&self.options)?.len())
    }

    /// Makes this the figure of that series with the index `step`, from 0. All of them have the same layout and size.
    pub fn set_step(&mut self, step: usize) -> Result<()> {
        self.top_level = Some(self.subject.steps(&self.options)?.get(step).copied().unwrap_or(u64::MAX));
        Ok(())
    }

    fn request(&self, medium: Medium) -> Request<'_> {
        Request { options: &self.options, medium, top_level: self.top_level, difference: self.difference }
    }

    /// The game, if its DOT is its author's text or its plain DOT with marks added, and is not written afresh.
    fn marked_in_place(&self) -> Option<(&Game, &Solution, Option<&Drawn>)> {
        let Subject::Game { game, solution, drawn, view: None } = &self.subject else { return None };
        let DiagramOptions { flat, blank, layout, .. } = self.options;
        (!flat && !blank && layout == Layout::Auto && self.top_level.is_none() && self.difference.is_none())
            .then_some((game, solution, drawn.as_ref()))
    }

    fn write_dot(&self, out: &mut dyn Write) -> Result<Vec<Note>> {
        let request = self.request(Medium::Dot);
        let Some((_, solution, drawn)) = self.marked_in_place() else {
            out.write_all(&flat(&self.subject.scene(request)?, Purpose::File))?;
            return Ok(Vec::new());
        };
        let graph = solution.graph();
        // A built-in game that is small enough for a picture gets the layout that suits it. It is drawn first and then
        // annotated, so that it can be edited and annotated again like any other drawing.
        let is_small = graph.position_count() <= size::MOST_POSITIONS && graph.move_count() <= size::MOST_MOVES;
        let figure = (graph.recipe().is_some() && is_small).then(|| self.subject.scene(request)).transpose()?;
        let generated =
            figure.as_ref().map(|scene| Drawn::of_text(&source_of(flat(scene, Purpose::Unmarked))?)).transpose()?;
        let mut scene = Scene::of_whole_game(solution, generated.as_ref().or(drawn), request);
        figure.into_iter().for_each(|figure| scene.footer = figure.footer);
        match &scene.content {
            Content::Whole(whole) => dot::write_whole(&scene, whole, out),
            Content::Panels(_) => Ok(Vec::new()),
        }
    }
}

/// A scene as DOT that is written afresh. If it is one game whose arrangement gives its places, it has those.
fn flat(scene: &Scene<'_>, purpose: Purpose) -> Vec<u8> {
    let placement = if let [only] = scene.panels() { layout::by_arrangement(only) } else { None };
    Flat {
        scene_canvas: &scene.canvas,
        panels: scene.panels(),
        placement: placement.as_ref(),
        recipe: scene.recipe,
        footer: &scene.footer,
        purpose,
    }
    .to_bytes()
}

fn source_of(dot: Vec<u8>) -> Result<Input> {
    let options = ReadOptions { format: Some(Format::Dot), ..ReadOptions::default() };
    Ok(Source::from_bytes("diagram", dot, &options)?.input().clone())
}
