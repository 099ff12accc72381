//! Chooses how to draw the components of a sum.
//!
//! Tokens on one graph share one picture of it, and Nim heaps are drawn as heaps. A game that is too large shrinks to its
//! tokens' options, or to just the moves that win the sum.

use std::collections::BTreeSet;
use std::sync::Arc;

use foldhash::HashMap;

use super::auto_layout::auto_layout;
use super::drawn::Drawn;
use super::options::{DiagramOptions, Layout, Medium};
use super::scoring::Scoring;
use super::size;
use super::view::View;
use crate::base::error::{Error, Result};
use crate::read::game::Game;
use crate::theory::graph::{GameGraph, Position};
use crate::theory::rules::{GraphGame, Rule};
use crate::theory::search::BoardView;
use crate::theory::solve::{Move, Solution, SolveOptions};
use crate::theory::sum::{Place, Step, Sum, SumMove, SumSolution, Token};

/// A game with no drawing that has more moves than this is drawn only near its tokens.
const MOST_WHOLE_MOVES: usize = 40;
/// Along a line or in a grid, it is the positions that take the room, and a game with more than this is drawn so too.
const MOST_IN_ROWS: usize = 150;
/// The most options that are drawn of a token whose game is not.
pub(super) const MOST_OPTIONS: usize = 6;
/// The most positions of a heap game that are built for a drawing.
const MOST_BUILT: usize = 5_000;

/// One panel of a figure.
pub(crate) enum Component {
    Game(ShownGame),
    /// The component with this index, a heap or a searched game that is too large to build.
    /// Only its winning moves are drawn.
    LargeHeap(usize),
    /// The component with this index, which is played on a graph: that graph is drawn, with its first moves.
    Board(usize, BoardView, Option<Arc<Drawn>>),
    /// The components with these indices, which are Nim.
    Nim(Vec<usize>),
}

/// A solved graph with the tokens on it.
#[derive(Clone)]
pub(crate) struct ShownGame {
    /// What a page calls it.
    pub(crate) name: String,
    pub(crate) solution: Solution,
    pub(crate) drawn: Option<Arc<Drawn>>,
    /// Where the tokens are, each with the number of its component. A game by itself has one on its start.
    pub(crate) tokens: Vec<(Position, usize)>,
    /// The part that is drawn; `None` for the whole.
    pub(crate) view: Option<View>,
    /// Its moves that win the sum.
    pub(crate) winning: Vec<(Position, Position)>,
    pub(crate) scoring: Scoring,
}

/// A sum with what is needed to draw it.
pub(crate) struct SolvedSum<'a> {
    pub(crate) sum: &'a Sum,
    pub(crate) answer: &'a SumSolution,
    /// The graphs of those of its games that are drawings.
    drawings: Vec<(GameGraph, Arc<Drawn>)>,
    /// For each component, the moves in it that win the sum.
    pub(crate) winning: Vec<Vec<&'a SumMove>>,
}

impl<'a> SolvedSum<'a> {
    pub(crate) fn new(sum: &'a Sum, answer: &'a SumSolution, games: &[Game]) -> Result<Self> {
        let mut winning = vec![Vec::new(); sum.tokens().len()];
        for step in &answer.winning_moves {
            winning[step.component].push(step);
        }
        let mut drawings = Vec::new();
        for game in games {
            drawings.extend(Drawn::of(game)?.map(|drawn| (game.graph().clone(), drawn)));
        }
        Ok(Self { sum, answer, drawings, winning })
    }

    /// The panels of the sum's figure. A page gets everything that can be reached.
    pub(crate) fn components(&self, options: &DiagramOptions, medium: Medium) -> Result<Vec<Component>> {
        let draws_heaps = medium == Medium::Picture && options.layout == Layout::Auto && options.depth.is_none();
        let mut components = Vec::new();
        let mut nim = Vec::new();
        let mut by_graph = HashMap::default();
        for (index, token) in self.sum.tokens().iter().enumerate() {
            if draws_heaps && nim_heaps(token).is_some() {
                nim.push(index);
                continue;
            }
            if medium != Medium::Page
                && let Some(view) = token.searched().and_then(|searched| searched.position.view())
            {
                let drawn = self.drawing_of(view.board.vertices());
                components.push(Component::Board(index, view, drawn));
                continue;
            }
            let Some(added) = self.shown_game(index, &components, medium)? else {
                components.push(Component::LargeHeap(index));
                continue;
            };
            let first = *by_graph.entry(added.solution.graph().identity()).or_insert(components.len());
            match components.get_mut(first) {
                Some(Component::Game(game)) => {
                    game.tokens.extend(added.tokens);
                    game.winning.extend(added.winning);
                }
                _ => components.push(Component::Game(added)),
            }
        }
        for component in &mut components {
            if let Component::Game(game) = component {
                game.view = game.choose_view(options, medium);
            }
        }
        // The heaps come last, so that the binary table stands beside them.
        components.extend((!nim.is_empty()).then_some(Component::Nim(nim)));
        Ok(components)
    }

    fn drawing_of(&self, graph: &GameGraph) -> Option<Arc<Drawn>> {
        self.drawings.iter().find(|(known, _)| known.is_same(graph)).map(|(_, drawn)| drawn.clone())
    }

    /// The graph with splits that holds the heaps of every token of `rule`.
    fn graph_of_all_heaps(&self, rule: &Rule) -> Result<GameGraph> {
        let mut sizes = BTreeSet::new();
        for token in self.sum.tokens().iter().filter(|token| token.game() == rule.to_string()) {
            if let Place::Heaps(_, heaps, _) = &token.place {
                sizes.extend(heaps.sizes());
            }
        }
        rule.graph_of_heaps(sizes.into_iter().rev().chain([0]), MOST_BUILT)
    }

    /// The graph of the component with this index; `None` if it has none that can be drawn.
    fn shown_game(&self, index: usize, earlier: &[Component], medium: Medium) -> Result<Option<ShownGame>> {
        let is_page = medium == Medium::Page;
        let is_misere = self.answer.method.is_misere();
        let too_large = |error: Error| error.with_help("a page holds every position; draw smaller games, or write SVG");
        let options = SolveOptions::new().loopy(true).misere(is_misere);
        let token = &self.sum.tokens()[index];
        let (solution, tokens) = match &token.place {
            Place::Graph(_, positions) if positions.iter().any(|position| position.loose_size().is_some()) => {
                let error = Error::input("a token is inside a marked Nim heap, and so on no position of the page");
                return if is_page { Err(error.with_help("write SVG instead")) } else { Ok(None) };
            }
            // A game with splits is solved for normal play even in a misère sum, until more is needed of it.
            Place::Graph(solution, positions)
                if solution.is_misere() != is_misere && (is_page || !solution.graph().has_splits()) =>
            {
                (solution.graph().solve_with(&options)?, positions.clone())
            }
            Place::Graph(solution, positions) => (solution.clone(), positions.clone()),
            // A page plays each heap that a move splits off as a token of its own, on one board for all heaps of the rule.
            Place::Heaps(values, heaps, rule) if is_page && values.rule.splits() => {
                let is_of_rule =
                    |game: &&Solution| game.graph().recipe().is_some_and(|it| it.starts_with(&format!("{rule}@")));
                let earlier = earlier.iter().filter_map(Component::game).map(|game| &game.solution).find(is_of_rule);
                let solution = match earlier {
                    Some(solution) => solution.clone(),
                    None => self.graph_of_all_heaps(rule).map_err(too_large)?.solve_with(&options)?,
                };
                let sizes = if heaps.sizes().is_empty() { &[0] } else { heaps.sizes() };
                let tokens =
                    sizes.iter().map(|size| solution.graph().find(&size.to_string())).collect::<Result<_>>()?;
                (solution, tokens)
            }
            Place::Heaps(_, heaps, rule) => match rule.graph(&heaps.to_string(), MOST_BUILT) {
                Ok(graph) => (graph.solve_with(&options)?, vec![graph.require_start()?]),
                Err(error) if is_page => return Err(too_large(error)),
                Err(_) => return Ok(None),
            },
            Place::Searched(_) => match token.with_graph(&options.max_positions(MOST_BUILT)).map(|it| it.place) {
                Ok(Place::Graph(solution, positions)) => (solution, positions),
                Err(error) if is_page => return Err(too_large(error)),
                _ => return Ok(None),
            },
        };
        let graph = solution.graph();
        let ends = |step: &SumMove| match step.step {
            Step::Graph { step: Move { from, to, .. }, .. } => Ok((from, to)),
            Step::Heap { .. } | Step::Searched(_) => Ok((tokens[0], graph.find(&step.to)?)),
        };
        // A page finds the winning moves itself, since its tokens move.
        let steps = if is_page { &[] } else { &self.winning[index][..] };
        let mut winning: Vec<_> = steps.iter().copied().map(ends).collect::<Result<_>>()?;
        // A move inside a marked heap has no edge to emphasise.
        winning.retain(|(_, to)| to.loose_size().is_none());
        let drawn = self.drawing_of(graph);
        let scoring = Scoring::new(&solution, tokens.first().copied());
        let tokens = tokens.into_iter().map(|position| (position, index + 1)).collect();
        Ok(Some(ShownGame { name: short_name(token.game()), solution, drawn, tokens, view: None, winning, scoring }))
    }
}

impl ShownGame {
    /// A game by itself, or the part of it that `options` ask for.
    pub(crate) fn alone(game: &Game, solution: &Solution, options: &DiagramOptions) -> Result<Self> {
        let graph = solution.graph();
        let drawn = Drawn::of(game)?;
        let mut view = None;
        if options.depth.is_some() || options.strategy {
            view = Some(View::of_game(solution, options.depth, options.strategy).map_err(|error| game.locate(error))?);
        }
        let name = short_name(game.file_name().or(graph.recipe()).unwrap_or("Game"));
        let tokens = graph.start().map(|start| (start, 1)).into_iter().collect();
        let scoring = Scoring::new(solution, graph.start());
        Ok(Self { name, solution: solution.clone(), drawn, tokens, view, winning: Vec::new(), scoring })
    }

    /// The positions from which play starts.
    pub(crate) fn starts(&self) -> Vec<Position> {
        self.tokens.iter().map(|&(at, _)| at).collect()
    }

    fn choose_view(&self, options: &DiagramOptions, medium: Medium) -> Option<View> {
        let graph = self.solution.graph();
        let tokens = self.starts();
        let within = |depth| View::new(graph, &tokens, depth, |from| graph.options(from).collect());
        let only_winning = || {
            // In an exercise, the choice of moves would give the answer away.
            let winning = if options.blank { &[] } else { &self.winning[..] };
            View::new(graph, &tokens, 1, |from| {
                winning.iter().filter(|step| step.0 == from).map(|step| step.1).take(MOST_OPTIONS).collect()
            })
        };
        let is_small = |view: &View| {
            let is_in_rows = medium != Medium::Dot && auto_layout(graph, view, medium) != Layout::Levels;
            view.moves.len() <= MOST_WHOLE_MOVES || (is_in_rows && view.positions.len() <= MOST_IN_ROWS)
        };
        let has_own_places = self.drawn.is_some() || graph.has_frames();
        match (medium, options.depth) {
            (Medium::Dot | Medium::Picture, depth) if options.strategy && graph.is_scored() => {
                Some(View::of_scored_strategy(&self.solution, tokens[0], depth.unwrap_or(usize::MAX)))
            }
            (Medium::Dot | Medium::Picture, _) if options.strategy => Some(only_winning()),
            (Medium::Dot | Medium::Picture, Some(depth)) => Some(within(depth)),
            _ if has_own_places && size::is_drawable(&self.solution) => None,
            _ if medium == Medium::Page || options.layout != Layout::Auto => Some(within(usize::MAX)),
            _ => Some(within(usize::MAX))
                .filter(is_small)
                .or_else(|| {
                    Some(within(1)).filter(|view| graph.is_scored() || view.moves.len() <= MOST_OPTIONS * tokens.len())
                })
                .or_else(|| Some(only_winning())),
        }
    }
}

impl Component {
    /// The indices of the components of the sum that it shows.
    pub(crate) fn members(&self) -> Vec<usize> {
        let mut members = match self {
            Self::Game(game) => game.tokens.iter().map(|&(_, number)| number - 1).collect(),
            Self::LargeHeap(index) | Self::Board(index, ..) => vec![*index],
            Self::Nim(indices) => indices.clone(),
        };
        members.dedup();
        members
    }

    pub(crate) fn game(&self) -> Option<&ShownGame> {
        if let Self::Game(game) = self { Some(game) } else { None }
    }
}

/// The sizes of the token's heaps, if its game is Nim.
pub(crate) fn nim_heaps(token: &Token) -> Option<&[u64]> {
    let Place::Heaps(_, heaps, rule) = &token.place else { return None };
    rule.heap_rule()?.is_nim().then(|| heaps.sizes())
}

/// The name of a game without its folders, since a picture is passed on to others.
pub(crate) fn short_name(game: &str) -> String {
    let last_part = |path: &str| path.rsplit(['/', '\\']).next().unwrap_or(path).to_owned();
    GraphGame::split_off(game).map_or_else(|| last_part(game), |(rule, file)| format!("{rule}:{}", last_part(file)))
}
