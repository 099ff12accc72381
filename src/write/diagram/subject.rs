//! What a diagram is of, a game or a sum, and the scenes that can be made of it.

use std::collections::BTreeSet;

use super::component::{Component, SolvedSum, short_name};
use super::drawn::Drawn;
use super::options::{DiagramOptions, Layout, Medium, Request};
use super::page::{self, PageGame};
use super::scene::{Arrangement, Node, Panel, Presence, Scene};
use super::size::Load;
use super::view::View;
use crate::base::error::{Error, ErrorKind, Note, Result};
use crate::read::game::Game;
use crate::theory::graph::Position;
use crate::theory::solve::Solution;
use crate::theory::sum::Token;

pub(super) enum Subject<'a> {
    /// A game, or the part `view` of it.
    Game {
        game: &'a Game,
        solution: &'a Solution,
        drawn: Option<Drawn>,
        view: Option<View>,
    },
    Sum(SolvedSum<'a>),
}

impl Subject<'_> {
    /// Calls `use_them` with the game of each panel, and the part of it that is drawn. A panel of heaps has none.
    fn with_games<T>(
        &self,
        options: &DiagramOptions,
        medium: Medium,
        use_them: impl FnOnce(&[Option<(&Solution, Option<&View>)>]) -> Result<T>,
    ) -> Result<T> {
        match self {
            Self::Game { solution, view, .. } => use_them(&[Some((solution, view.as_ref()))]),
            Self::Sum(sum) => {
                let components = sum.components(options, medium)?;
                let games = components.iter().map(Component::on_graph);
                use_them(&games.map(|game| game.map(|game| (&game.solution, game.view.as_ref()))).collect::<Vec<_>>())
            }
        }
    }

    /// The scene with every node and edge listed.
    pub(super) fn scene(&self, request: Request<'_>) -> Result<Scene<'_>> {
        if request.medium == Medium::Page {
            self.require_page(request)?;
        }
        let decide = |request: Request<'_>| match self {
            Self::Game { solution, drawn, view, .. } => {
                Scene::of_game(solution, drawn.as_ref(), view.as_ref(), request)
            }
            Self::Sum(sum) => Scene::of_sum(sum, &sum.components(request.options, request.medium)?, request),
        };
        let mut scene = decide(request)?;
        scene.is_step = request.top_level.is_some();
        if request.top_level.is_some_and(|top| top < u64::MAX) {
            // Every step has the legend of the last, so that nothing moves from one to the next.
            scene.footer = decide(Request { top_level: None, ..request })?.footer;
            scene.footer.is_withheld = true;
        }
        Ok(scene)
    }

    /// The highest level that each step labels. The last labels all, and in a sum it adds only the winning moves.
    pub(super) fn steps(&self, options: &DiagramOptions) -> Result<Vec<u64>> {
        self.with_games(options, Medium::Picture, |games| {
            let mut levels = BTreeSet::new();
            for &(solution, view) in games.iter().flatten() {
                let level = |position: Position| solution.level(position).unwrap_or(u64::MAX);
                match view {
                    Some(view) => levels.extend(view.positions.iter().copied().map(level)),
                    None => levels.extend(solution.graph().positions().map(level)),
                }
            }
            match self {
                Self::Game { .. } => _ = levels.pop_last(),
                Self::Sum(_) if levels.is_empty() => _ = levels.insert(0),
                Self::Sum(_) => {}
            }
            levels.insert(u64::MAX);
            Ok(levels.into_iter().collect())
        })
    }

    pub(super) fn require_drawable(&self, request: Request<'_>) -> Result<()> {
        self.with_games(request.options, request.medium, |games| {
            let mut load = Load::default();
            games.iter().flatten().for_each(|&(solution, view)| load.add_game(solution, view));
            // Each token is drawn, and has a row in the table.
            if let Self::Sum(solved) = self {
                load.positions = load.positions.max(solved.sum.tokens().iter().map(Token::part_count).sum());
                for view in solved.sum.tokens().iter().filter_map(|token| token.searched()?.position.view()) {
                    load.positions += view.board.vertex_count();
                    load.add_ranked_routes(std::iter::repeat_n(1, view.board.edge_count()));
                }
            }
            load.require_drawable()?;
            let scene = self.scene(Request { top_level: None, ..request })?;
            // A tree has more nodes than its game has positions.
            let is_position = |node: &&Node| node.position.is_some();
            load.positions = scene.panels().iter().flat_map(|panel| &panel.nodes).filter(is_position).count();
            for (panel, game) in scene.panels().iter().zip(games) {
                game.inspect(|(solution, _)| add_routes(panel, solution, &mut load));
            }
            load.require_drawable()
        })
    }

    /// Fails if a page cannot show what is asked for.
    fn require_page(&self, request: Request<'_>) -> Result<()> {
        if request.options.blank || request.top_level.is_some() {
            let error = Error::input("a page holds all the answers, so it cannot be blank or a step");
            return Err(error.with_help("write SVG or PDF, or use the page's own quiz"));
        } else if request.options.layout == Layout::Tree {
            return Err(
                Error::input("a page shows each position once, so it cannot be a tree").with_help("write SVG instead")
            );
        }
        if let Self::Game { solution, view: Some(_), .. } = self
            && solution.graph().move_count() > page::MOST_MOVES
        {
            let text = format!("a page holds the whole game, and at most {} moves", page::MOST_MOVES);
            return Err(Error::new(ErrorKind::TooLarge, text).with_help("write SVG instead"));
        }
        Ok(())
    }

    /// The page for `scene`, whose picture is `svg`.
    pub(super) fn page(
        &self,
        scene: &Scene<'_>,
        svg: String,
        request: Request<'_>,
        notes: &mut Vec<Note>,
    ) -> Result<String> {
        let page_game = |name: &str, solution: &Solution, tokens| PageGame {
            name: short_name(name),
            solution: solution.clone(),
            tokens,
        };
        let games: Vec<_> = match self {
            Self::Game { game, solution, .. } => {
                let graph = solution.graph();
                let title = game.file_name().or(graph.recipe()).unwrap_or("Game");
                vec![page_game(title, solution, graph.start().into_iter().collect())]
            }
            Self::Sum(sum) => {
                notes.extend(page::search_warning(sum.sum, sum.answer));
                let components = sum.components(request.options, Medium::Page)?;
                let games = components.iter().filter_map(Component::on_graph).map(|game| {
                    let name = sum.sum.tokens()[game.tokens[0].1 - 1].game();
                    page_game(name, &game.solution, game.tokens.iter().map(|&(at, _)| at).collect())
                });
                games.collect()
            }
        };
        page::html(scene, svg, &games, request.options.style)
    }
}

/// Adds the moves of `panel` that a layout engine must find a way for.
fn add_routes(panel: &Panel, solution: &Solution, load: &mut Load) {
    let drawn = panel.edges.iter().filter(|edge| edge.presence != Presence::LeftOut);
    let moves = drawn.filter_map(|edge| edge.moves.first().copied());
    let level = |position| solution.level(position).unwrap_or(0) as usize;
    match &panel.arrangement {
        Arrangement::Levels(_) => load.add_ranked_routes(moves.map(|(from, to)| level(from).abs_diff(level(to)))),
        // Only dot has ranks.
        Arrangement::Free if panel.canvas.attributes().value("layout").is_some_and(|engine| engine != b"dot") => {
            load.add_ranked_routes(moves.map(|_| 1));
        }
        Arrangement::Free => load.add_routes(solution, moves.collect()),
        _ => {}
    }
}
