//! Chooses how to draw the components of a sum.
//!
//! Tokens on one graph share one picture of it, and Nim heaps are drawn as heaps. A game that is too large shrinks to its
//! tokens' options, or to just the moves that win the sum.

use std::collections::BTreeSet;
use std::sync::Arc;

use foldhash::HashMap;

use super::drawn::Drawn;
use super::options::{DiagramOptions, Layout, Medium};
use super::size;
use super::suited::suited;
use super::view::View;
use crate::base::error::{Error, Result};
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

/// One panel of the figure of a sum.
pub(crate) enum Component {
    Graph(OnGraph),
    /// The component with this index, a heap or a searched game that is too large to build: only its winning moves are drawn.
    LargeHeap(usize),
    /// The component with this index, which is played on a graph: that graph is drawn, with its first moves.
    Board(usize, BoardView, Option<Arc<Drawn>>),
    /// The components with these indices, which are Nim.
    Nim(Vec<usize>),
}

/// A solved graph with the tokens on it.
pub(crate) struct OnGraph {
    pub(crate) solution: Solution,
    pub(crate) drawn: Option<Arc<Drawn>>,
    /// Where the tokens are, each with the number of its component.
    pub(crate) tokens: Vec<(Position, usize)>,
    /// The part that is drawn; `None` for the whole.
    pub(crate) view: Option<View>,
    /// Its moves that win the sum.
    pub(crate) winning: Vec<(Position, Position)>,
}

/// A sum with what is needed to draw it.
pub(crate) struct SolvedSum<'a> {
    pub(crate) sum: &'a Sum,
    pub(crate) answer: &'a SumSolution,
    /// The graphs of those of its games that are drawings.
    pub(crate) drawings: Vec<(GameGraph, Arc<Drawn>)>,
    /// For each component, the moves in it that win the sum.
    pub(crate) winning: Vec<Vec<&'a SumMove>>,
}

impl<'a> SolvedSum<'a> {
    pub(crate) fn new(sum: &'a Sum, answer: &'a SumSolution) -> Self {
        let mut winning = vec![Vec::new(); sum.tokens().len()];
        answer.winning_moves.iter().for_each(|step| winning[step.component].push(step));
        Self { sum, answer, drawings: Vec::new(), winning }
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
            if let Some(view) =
                token.searched().filter(|_| medium != Medium::Page).and_then(|searched| searched.position.view())
            {
                let drawn = self.drawing_of(&view.board.vertices);
                components.push(Component::Board(index, view, drawn));
                continue;
            }
            let Some(added) = self.on_graph(index, &components, medium)? else {
                components.push(Component::LargeHeap(index));
                continue;
            };
            let first = *by_graph.entry(added.solution.graph().identity()).or_insert(components.len());
            match components.get_mut(first) {
                Some(Component::Graph(game)) => {
                    game.tokens.extend(added.tokens);
                    game.winning.extend(added.winning);
                }
                _ => components.push(Component::Graph(added)),
            }
        }
        for component in &mut components {
            if let Component::Graph(game) = component {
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
    fn on_graph(&self, index: usize, earlier: &[Component], medium: Medium) -> Result<Option<OnGraph>> {
        let is_page = medium == Medium::Page;
        let is_misere = self.answer.method.is_misere();
        let too_large = |error: Error| error.with_help("a page holds every position; draw smaller games, or write SVG");
        let options = SolveOptions::new().loopy(true).misere(is_misere);
        let (solution, tokens) = match &self.sum.tokens()[index].place {
            Place::Graph(_, positions) if positions.iter().any(|position| position.loose_size().is_some()) => {
                let error = Error::input("a token is inside a marked Nim heap, and so on no position of the page");
                return if is_page { Err(error.with_help("write SVG instead")) } else { Ok(None) };
            }
            // A game with splits is solved for normal play even in a misère sum, until more is needed of it.
            Place::Graph(solution, positions) if is_page && solution.is_misere() != is_misere => {
                (solution.graph().solve_with(&options)?, positions.clone())
            }
            Place::Graph(solution, positions) => (solution.clone(), positions.clone()),
            // A page plays each heap that a move splits off as a token of its own, on one board for all heaps of the rule.
            Place::Heaps(values, heaps, rule) if is_page && values.rule.splits() => {
                let is_of_rule =
                    |game: &&Solution| game.graph().recipe().is_some_and(|it| it.starts_with(&format!("{rule}@")));
                let earlier =
                    earlier.iter().filter_map(Component::on_graph).map(|game| &game.solution).find(is_of_rule);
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
            Place::Searched(_) => {
                match self.sum.tokens()[index].with_graph(&options.max_positions(MOST_BUILT)).map(|it| it.place) {
                    Ok(Place::Graph(solution, positions)) => (solution, positions),
                    Err(error) if is_page => return Err(too_large(error)),
                    _ => return Ok(None),
                }
            }
        };
        let graph = solution.graph();
        let ends = |step: &SumMove| match step.step {
            Step::Graph { step: Move { from, to, .. }, .. } => Ok((from, to)),
            Step::Heap { .. } | Step::Searched(_) => Ok((tokens[0], graph.find(&step.to)?)),
        };
        // A page finds the winning moves itself, since its tokens move.
        let winning = self.winning[index].iter().copied().filter(|_| !is_page);
        let mut winning: Vec<_> = winning.map(ends).collect::<Result<_>>()?;
        // A move inside a marked heap has no edge to emphasise.
        winning.retain(|(_, to)| to.loose_size().is_none());
        let drawn = self.drawing_of(graph);
        let tokens = tokens.into_iter().map(|position| (position, index + 1)).collect();
        Ok(Some(OnGraph { solution, drawn, tokens, view: None, winning }))
    }
}

impl OnGraph {
    fn choose_view(&self, options: &DiagramOptions, medium: Medium) -> Option<View> {
        let graph = self.solution.graph();
        let tokens = self.tokens.iter().map(|&(at, _)| at).collect::<Vec<_>>();
        let within = |depth| View::new(graph, &tokens, depth, |from| graph.options(from).collect());
        let only_winning = || {
            // In an exercise, the choice of moves would give the answer away.
            let winning = self.winning.iter().filter(|_| !options.blank);
            View::new(graph, &tokens, 1, |from| {
                winning.clone().filter(|step| step.0 == from).map(|step| step.1).take(MOST_OPTIONS).collect()
            })
        };
        let is_small = |view: &View| {
            let is_in_rows = medium != Medium::Dot && suited(graph, view, medium) != Layout::Levels;
            view.moves.len() <= MOST_WHOLE_MOVES || (is_in_rows && view.positions.len() <= MOST_IN_ROWS)
        };
        let has_own_places = self.drawn.is_some() || graph.has_frames();
        match options.depth.filter(|_| medium != Medium::Page) {
            _ if options.strategy && medium != Medium::Page => Some(only_winning()),
            Some(depth) => Some(within(depth)),
            None if has_own_places && size::is_drawable(&self.solution) => None,
            None if medium == Medium::Page || options.layout != Layout::Auto => Some(within(usize::MAX)),
            None => Some(within(usize::MAX))
                .filter(is_small)
                .or_else(|| Some(within(1)).filter(|view| view.moves.len() <= MOST_OPTIONS * tokens.len()))
                .or_else(|| Some(only_winning())),
        }
    }
}

impl Component {
    /// The indices of the components of the sum that it shows.
    pub(crate) fn members(&self) -> Vec<usize> {
        let mut members = match self {
            Self::Graph(game) => game.tokens.iter().map(|&(_, number)| number - 1).collect(),
            Self::LargeHeap(index) | Self::Board(index, ..) => vec![*index],
            Self::Nim(indices) => indices.clone(),
        };
        members.dedup();
        members
    }

    pub(crate) fn on_graph(&self) -> Option<&OnGraph> {
        if let Self::Graph(game) = self { Some(game) } else { None }
    }
}

/// The sizes of the token's heaps, if its game is Nim.
pub(crate) fn nim_heaps(token: &Token) -> Option<&[u64]> {
    let Place::Heaps(_, heaps, rule) = &token.place else { return None };
    rule.heap_rule()?.is_nim().then(|| heaps.sizes())
}

/// The name of a game without its folders, since a picture is passed on to others.
pub(crate) fn short_name(game: &str) -> String {
    let (rule, file) =
        GraphGame::split_off(game).map_or((String::new(), game), |(rule, file)| (format!("{rule}:"), file));
    rule + file.rsplit(['/', '\\']).next().unwrap_or(file)
}
