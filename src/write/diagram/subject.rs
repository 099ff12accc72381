//! What a diagram is of, a game or a sum, and the scenes that can be made of it.

use std::collections::BTreeSet;

use super::component::{Component, ShownGame, SolvedSum};
use super::options::{DiagramOptions, Medium, Request};
use super::scene::{Arrangement, Panel, Scene};
use super::size::LayoutCost;
use crate::base::error::Result;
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
