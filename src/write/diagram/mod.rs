//! Figures of solved games and sums.
//!
//! A [`Diagram`] says what to draw, and [`Diagram::render`] writes it in any format. On the way, `scene` decides the
//! marks, and `dot` writes those down for the user's own file. For a picture, `layout` gives the scene places, `figure`
//! draws it, and `page` can put that into a page.

mod annotate;
mod auto_layout;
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
mod scoring;
mod shape;
mod size;
mod stroke;
mod subject;
mod view;

use std::fmt;

pub use annotate::{annotate, annotate_all, strip};
use component::{Component, ShownGame, SolvedSum};
use geometry::point;
pub use layout::Graphviz;
pub use options::{DiagramOptions, Fill, Layout, Mark, Style, ValuePlace};
use options::{Medium, Request};
pub use render::{DiagramFormat, INSTALL_GRAPHVIZ};
use subject::Subject;

use crate::base::error::{Error, Result};
use crate::read::game::Game;
use crate::theory::compare::Difference;
use crate::theory::solve::{Solution, SolveOptions};
use crate::theory::sum::{Sum, SumSolution};
use crate::write::Length;
use crate::write::report::Marking;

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
    marking: Option<&'a Marking>,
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
        if options.mark == Some(Mark::Outcome) && solution.graph().is_scored() {
            return Err(Error::input("a scored game has scores, and no P or N").with_help("mark its values"));
        }
        for column in &options.show {
            column.require(solution)?;
        }
        let subject = Subject::Game(game, ShownGame::alone(game, solution, options)?);
        Ok(Self { subject, options: options.clone(), top_level: None, difference: None, marking: None })
    }

    /// The diagram of `game`, which must be the new one of `difference`, with what has changed marked on it.
    pub fn of_difference(game: &'a Game, difference: &'a Difference, options: &DiagramOptions) -> Result<Self> {
        if options.blank {
            return Err(Error::input("the changes give the answers away, so they cannot be blank")
                .with_help("annotate the new game"));
        }
        Ok(Self { difference: Some(difference), ..Self::new(game, &difference.new, options)? })
    }

    /// Someone's own drawing of `game`, with the corrections that its `marking` has. Only the options for the whole
    /// figure count, since it shows no solution.
    pub fn of_marking(game: &'a Game, marking: &'a Marking, options: &DiagramOptions) -> Result<Self> {
        if !game.graph().is_same(&marking.graph) {
            return Err(Error::input("the marking is that of another game"));
        }
        let options = DiagramOptions { depth: None, strategy: false, ..options.clone() };
        let solution = game.solve_with(&SolveOptions::new().loopy(true))?;
        let subject = Subject::Game(game, ShownGame::alone(game, &solution, &options)?);
        Ok(Self { subject, options, top_level: None, difference: None, marking: Some(marking) })
    }

    /// The games of `sum` side by side, with its tokens and the moves that win it. The tokens that stand on any of `games`
    /// are put on that game's own drawing.
    ///
    /// # Panics
    ///
    /// It may, if `answer` is that of another sum.
    pub fn of_sum(sum: &'a Sum, answer: &'a SumSolution, games: &[Game], options: &DiagramOptions) -> Result<Self> {
        if options.mark == Some(Mark::Outcome) {
            return Err(
                Error::input("the outcomes of its games do not tell who wins a sum").with_help("mark their values")
            );
        }
        let solved = SolvedSum::new(sum, answer, games)?;
        for game in solved.components(options, Medium::Dot)?.iter().filter_map(Component::game) {
            for column in &options.show {
                column.require(&game.solution)?;
            }
        }
        Ok(Self {
            subject: Subject::Sum(solved),
            options: options.clone(),
            top_level: None,
            difference: None,
            marking: None,
        })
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
        let Self { options, top_level, difference, marking, .. } = self;
        let [width, height] =
            [options.width, options.height].map(|length| length.map_or(f64::INFINITY, Length::points));
        let room = if medium == Medium::Page { point(f64::INFINITY, f64::INFINITY) } else { point(width, height) };
        Request {
            options,
            medium,
            room,
            has_tex_labels: false,
            top_level: *top_level,
            difference: *difference,
            marking: *marking,
        }
    }
}
