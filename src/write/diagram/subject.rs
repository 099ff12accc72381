//! What a diagram is of, a game or a sum, and the scenes that can be made of it.

use std::collections::BTreeSet;

use super::component::{Component, ShownGame, SolvedSum};
use super::options::{DiagramOptions, Layout, Medium, Request};
use super::page;
use super::scene::{Arrangement, Panel, Scene};
use super::size::LayoutCost;
use crate::base::error::{Error, ErrorKind, Result};
use crate::read::game::Game;
use crate::theory::graph::Position;
use crate::theory::solve::Solution;
use crate::theory::sum::Token;

pub(super) enum Subject<'a> {
    Game(&'a Game, ShownGame),
    Sum(SolvedSum<'a>),
}

impl Subject<'_> {
    /// What each panel shows.
    pub(super) fn components(&self, options: &DiagramOptions, medium: Medium) -> Result<Vec<Component>> {
        match self {
            Self::Game(_, game) => Ok(vec![Component::Game(game.clone())]),
            Self::Sum(sum) => sum.components(options, medium),
        }
    }

    /// The scene with every node and edge listed.
    pub(super) fn scene(&self, request: Request<'_>) -> Result<Scene> {
        if request.medium == Medium::Page {
            self.require_page(request)?;
        }
        let decide = |request: Request<'_>| match self {
            Self::Game(_, game) if let Some(marking) = request.marking => Ok(Scene::of_marking(game, marking, request)),
            Self::Game(_, game) => Scene::of_game(game, request),
            Self::Sum(sum) => Scene::of_sum(sum, request),
        };
        let mut scene = decide(request)?;
        if request.is_early_step() {
            // Every step has the legend of the last, so that nothing moves from one to the next.
            scene.footer = decide(Request { top_level: None, ..request })?.footer;
            scene.footer.is_withheld = true;
        }
        Ok(scene)
    }

    /// The highest level that each step labels. The last labels all, and in a sum it adds only the winning moves.
    pub(super) fn steps(&self, options: &DiagramOptions) -> Result<Vec<u64>> {
        let mut levels = BTreeSet::new();
        for game in self.components(options, Medium::Picture)?.iter().filter_map(Component::game) {
            let level = |position: Position| game.solution.level(position).unwrap_or(u64::MAX);
            match &game.view {
                Some(view) => levels.extend(view.positions.iter().copied().map(level)),
                None => levels.extend(game.solution.graph().positions().map(level)),
            }
        }
        if let Self::Game(..) = self {
            levels.pop_last();
        } else if levels.is_empty() {
            levels.insert(0);
        }
        levels.insert(u64::MAX);
        Ok(levels.into_iter().collect())
    }

    /// Fails, with advice, if the layout would take too long.
    pub(super) fn require_drawable(&self, request: Request<'_>) -> Result<()> {
        let components = self.components(request.options, request.medium)?;
        let mut cost = LayoutCost::default();
        for game in components.iter().filter_map(Component::game) {
            cost.add_game(&game.solution, game.view.as_ref());
        }
        // Each token is drawn, and has a row in the table.
        if let Self::Sum(solved) = self {
            cost.positions = cost.positions.max(solved.sum.tokens().iter().map(Token::part_count).sum());
            for view in solved.sum.tokens().iter().filter_map(|token| token.searched()?.position.view()) {
                cost.positions += view.board.vertex_count();
                cost.add_ranked_routes(std::iter::repeat_n(1, view.board.edge_count()));
            }
        }
        cost.require_drawable()?;
        let scene = self.scene(Request { top_level: None, ..request })?;
        // A tree has more nodes than its game has positions.
        cost.positions = scene.panels.iter().flat_map(Panel::positions).count();
        for (panel, component) in scene.panels.iter().zip(&components) {
            if let Component::Game(game) = component {
                add_routes(panel, &game.solution, &mut cost);
            }
        }
        cost.require_drawable()
    }

    /// Fails if a page cannot show what is asked for.
    fn require_page(&self, request: Request<'_>) -> Result<()> {
        if request.options.blank || request.top_level.is_some() {
            let error = Error::input("a page holds all the answers, so it cannot be blank or a step");
            return Err(error.with_help("write SVG or PDF, or use the page's own quiz"));
        } else if request.marking.is_some() {
            return Err(Error::input("a page does not show corrections").with_help("write SVG instead"));
        } else if request.options.layout == Layout::Tree {
            return Err(
                Error::input("a page shows each position once, so it cannot be a tree").with_help("write SVG instead")
            );
        }
        if let Self::Game(_, ShownGame { solution, view: Some(_), .. }) = self
            && solution.graph().move_count() > page::MOST_MOVES
        {
            let text = format!("a page holds the whole game, and at most {} moves", page::MOST_MOVES);
            return Err(Error::new(ErrorKind::TooLarge, text).with_help("write SVG instead"));
        }
        Ok(())
    }
}

/// Adds the moves of `panel` that a layout engine must find a way for.
fn add_routes(panel: &Panel, solution: &Solution, cost: &mut LayoutCost) {
    let moves = panel.laid_out_edges().filter_map(|(_, edge)| edge.moves.first().copied());
    let level = |position| solution.level(position).unwrap_or(0) as usize;
    match &panel.arrangement {
        Arrangement::Levels(_) => cost.add_ranked_routes(moves.map(|(from, to)| level(from).abs_diff(level(to)))),
        // Only dot has ranks.
        Arrangement::Free if panel.canvas.value("layout").is_some_and(|engine| engine != b"dot") => {
            cost.add_ranked_routes(moves.map(|_| 1));
        }
        Arrangement::Free => cost.add_routes(solution, moves.collect()),
        _ => {}
    }
}
