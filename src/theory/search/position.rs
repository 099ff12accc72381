//! A position of a searched game with its type hidden, so that it can stand in a sum beside games of other types.
//!
//! A game may be searched in another form than it is played in. Node Kayles is played on named vertices, but searched on
//! bare shapes, of which there are far fewer.

use std::fmt::Debug;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use foldhash::HashMap;
use foldhash::fast::RandomState;
use indexmap::IndexSet;

use super::{Goal, Search};
use crate::base::error::{Error, ErrorKind, Result};
use crate::theory::graph::{BoardGraph, Budget, DEFAULT_MAX_POSITIONS, GameGraph, Ruleset, Stop, generate};
use crate::theory::solve::SolveOptions;
use crate::theory::value::Nimber;

/// The ascending indices of some moves. They may run on past the last move.
pub(crate) type Indices<'a> = &'a mut dyn Iterator<Item = usize>;

/// A position of a searched game.
pub(crate) trait SearchedPosition: Debug + Send + Sync {
    fn name(&self) -> String;

    /// Its label, if that has several lines.
    fn board(&self) -> Option<String>;

    fn moves(&self) -> Box<dyn Iterator<Item = SearchedMove> + '_>;

    /// The moves with these ascending indices, as far as there are any.
    fn moves_at(&self, indices: &[usize]) -> Result<Vec<SearchedMove>>;

    /// Fails if the rules of its game [have](Ruleset::check_failure).
    fn check_failure(&self) -> Result<()>;

    fn value(&self) -> Result<Nimber>;

    /// The value, if it is known with no more search.
    fn value_so_far(&self) -> Option<Nimber>;

    /// The value that each of these moves leaves.
    fn values_of_options(&self, indices: Indices<'_>) -> Result<Vec<Nimber>>;

    /// The indices of the first `most` of these moves that leave this value.
    fn moves_to(&self, value: Nimber, indices: Indices<'_>, most: usize) -> Result<Vec<usize>>;

    /// For each move, the index of the first one that is known to leave the same value; `None` if the game cannot tell.
    fn classes(&self) -> Option<Vec<usize>>;

    /// The ascending indices of the only moves that could leave this value; `None` if the game cannot tell.
    fn candidates(&self, value: Nimber) -> Option<Vec<usize>>;

    /// The index of the move that takes `count`, in a game that is played on numbers.
    fn move_taking(&self, count: u64) -> Option<usize>;

    /// Fails unless play is sure to end if a player keeps to moves like the `chosen` ones, whose indices ascend.
    fn require_end(&self, chosen: &[usize]) -> Result<()>;

    /// The whole game from here.
    fn graph(&self, cap: usize) -> Result<GameGraph, Stop>;

    /// How it looks on the graph that it is played on, if it is played on one.
    fn view(&self) -> Option<BoardView>;

    /// A number that the positions of one game share, and that no other game has while it exists.
    fn game(&self) -> usize;

    /// The numbers of its independent parts. They hold for all positions of the game.
    fn pieces(&self) -> Result<Vec<u64>>;

    /// For the part with this number, the parts that each move leaves.
    fn options_of_piece(&self, piece: u64) -> Result<Arc<[Vec<u64>]>, Stop>;

    /// The number of moves of the part with this number, counted no further than to `most`.
    fn count_moves_of_piece(&self, piece: u64, most: usize) -> usize;

    fn difficulty_of_piece(&self, piece: u64) -> u64;
}

/// A move from a [`SearchedPosition`].
#[derive(Clone, Debug)]
pub(crate) struct SearchedMove {
    pub(crate) label: Option<String>,
    pub(crate) to: Arc<dyn SearchedPosition>,
}

/// The vertex or the edge of a board at which a move is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum GraphElement {
    Vertex(u32),
    /// An edge between these vertices, whichever way it leads.
    Edge(u32, u32),
    /// An edge that leads from the first vertex to the second.
    Arc(u32, u32),
}

/// A position of a game that is played on a graph.
pub(crate) struct BoardView {
    pub(crate) board: BoardGraph,
    /// The vertex that a token stands on.
    pub(crate) token: Option<u32>,
    /// Where each move is made.
    pub(crate) moves: Vec<GraphElement>,
}

/// A function of a game's rules and one of its positions.
type OfPosition<R, T> = fn(&R, &<R as Ruleset>::Position) -> T;

/// Rules that threads can search, and that a token can keep.
pub(crate) trait Searchable: Ruleset<Position: Send + Sync> + Send + Sync + 'static {}

impl<R: Ruleset<Position: Send + Sync> + Send + Sync + 'static> Searchable for R {}

/// A game that is played by the rules `R`, and searched by the rules `S`.
///
/// Each field that a game may set answers the method of [`SearchedPosition`] that has its name.
pub(crate) struct SearchedGame<R: Ruleset, S: Ruleset> {
    rules: Arc<R>,
    search: Search<S>,
    translate: OfPosition<R, S::Position>,
    pub(crate) view: OfPosition<R, Option<BoardView>>,
    pub(crate) classes: Option<OfPosition<S, Vec<usize>>>,
    pub(crate) candidates: fn(&R::Position, Nimber) -> Option<Vec<usize>>,
    pub(crate) move_taking: fn(&R::Position, u64) -> Option<usize>,
    pieces: Mutex<PieceTable<S::Position>>,
}

/// The parts that have been given numbers.
struct PieceTable<P> {
    parts: IndexSet<P, RandomState>,
    options: HashMap<u64, Arc<[Vec<u64>]>>,
    budget: Budget,
}

impl<R: Searchable> SearchedGame<R, R> {
    /// A game that is searched just as it is played.
    pub(crate) fn new(rules: R, options: &SolveOptions) -> Self {
        Self::of_search(Search::new(rules, options))
    }

    /// The game of a search, which goes on from what that has found.
    pub(crate) fn of_search(search: Search<R>) -> Self {
        Self::with_search(search.rules.clone(), search, |_, position| position.clone())
    }
}

impl<R: Searchable, S: Searchable> SearchedGame<R, S> {
    /// `translate` must turn a position into one that is the same game, also under misère play.
    pub(crate) fn with_search(rules: Arc<R>, search: Search<S>, translate: OfPosition<R, S::Position>) -> Self {
        // Many parts get a number only as the options of others, so they are capped just by their time and memory.
        let budget = Budget::new(search.options.max_positions.max(DEFAULT_MAX_POSITIONS));
        let pieces = Mutex::new(PieceTable { parts: IndexSet::default(), options: HashMap::default(), budget });
        Self {
            rules,
            search,
            translate,
            pieces,
            view: |_, _| None,
            classes: None,
            candidates: |_, _| None,
            move_taking: |_, _| None,
        }
    }

    pub(crate) fn at(self, position: R::Position) -> Arc<dyn SearchedPosition> {
        Arc::new(GamePosition { game: Arc::new(self), position })
    }

    fn table(&self) -> MutexGuard<'_, PieceTable<S::Position>> {
        self.pieces.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The numbers of the parts of `position` that have a move, in order.
    fn number(&self, position: S::Position, table: &mut PieceTable<S::Position>) -> Result<Vec<u64>> {
        let rules = self.search.rules();
        let parts = rules.parts(&position);
        if std::iter::once(&position).chain(parts.iter().flatten()).any(|part| rules.ending(part).is_some()) {
            let error = Error::new(ErrorKind::Undefined, "a searched game with marked endings has no misère sum");
            return Err(error.with_help("search it by itself, or build its graph"));
        }
        let parts = parts.unwrap_or_else(|| vec![position]);
        let unfinished = parts.into_iter().filter(|part| rules.moves(part).next().is_some());
        let mut numbers: Vec<_> =
            unfinished.map(|part| table.parts.insert_full(rules.canonical(part)).0 as u64).collect();
        numbers.sort_unstable();
        rules.check_failure()?;
        Ok(numbers)
    }
}

/// A position with its game.
struct GamePosition<R: Ruleset, S: Ruleset> {
    game: Arc<SearchedGame<R, S>>,
    position: R::Position,
}

impl<R: Searchable, S: Searchable> GamePosition<R, S> {
    fn searched_move(&self, step: &R::Move, position: R::Position) -> SearchedMove {
        let to = Arc::new(Self { game: self.game.clone(), position });
        SearchedMove { label: self.game.rules.move_name(step), to }
    }

    fn translated(&self, position: &R::Position) -> S::Position {
        (self.game.translate)(&self.game.rules, position)
    }

    /// The moves with these ascending indices, as far as there are any.
    fn select(&self, indices: impl Iterator<Item = usize>) -> impl Iterator<Item = (usize, R::Move, R::Position)> {
        let mut moves = self.game.rules.moves(&self.position);
        let mut passed = 0;
        indices.map_while(move |index| {
            let (step, option) = moves.nth(index - passed)?;
            passed = index + 1;
            Some((index, step, option))
        })
    }

    fn translated_options(&self, indices: impl Iterator<Item = usize>) -> impl Iterator<Item = (usize, S::Position)> {
        self.select(indices).map(|(index, _, option)| (index, self.translated(&option)))
    }
}

impl<R: Ruleset, S: Ruleset> Debug for GamePosition<R, S> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.game.rules.position_name(&self.position))
    }
}

impl<R: Searchable, S: Searchable> SearchedPosition for GamePosition<R, S> {
    fn name(&self) -> String {
        self.game.rules.position_name(&self.position)
    }

    fn board(&self) -> Option<String> {
        self.game.rules.position_label(&self.position).filter(|label| label.contains('\n'))
    }

    fn moves(&self) -> Box<dyn Iterator<Item = SearchedMove> + '_> {
        Box::new(self.game.rules.moves(&self.position).map(|(step, option)| self.searched_move(&step, option)))
    }

    fn moves_at(&self, indices: &[usize]) -> Result<Vec<SearchedMove>> {
        let moves = self.select(indices.iter().copied()).map(|(_, step, to)| self.searched_move(&step, to)).collect();
        self.check_failure()?;
        Ok(moves)
    }

    fn check_failure(&self) -> Result<()> {
        self.game.rules.check_failure()
    }

    fn value(&self) -> Result<Nimber> {
        self.game.search.value(&self.translated(&self.position))
    }

    fn value_so_far(&self) -> Option<Nimber> {
        self.game.search.value_so_far(self.translated(&self.position))
    }

    fn values_of_options(&self, indices: Indices<'_>) -> Result<Vec<Nimber>> {
        self.game.search.values(self.translated_options(indices).map(|(_, option)| option))
    }

    fn moves_to(&self, value: Nimber, indices: Indices<'_>, most: usize) -> Result<Vec<usize>> {
        self.game.search.having(self.translated_options(indices), value.get(), Goal::Values, most)
    }

    fn classes(&self) -> Option<Vec<usize>> {
        Some(self.game.classes?(self.game.search.rules(), &self.translated(&self.position)))
    }

    fn candidates(&self, value: Nimber) -> Option<Vec<usize>> {
        (self.game.candidates)(&self.position, value)
    }

    fn move_taking(&self, count: u64) -> Option<usize> {
        (self.game.move_taking)(&self.position, count)
    }

    fn require_end(&self, chosen: &[usize]) -> Result<()> {
        if self.game.rules.always_ends() {
            return Ok(());
        }
        let options = self.translated_options(chosen.iter().copied()).map(|(_, option)| option);
        self.game.search.require_end(&self.translated(&self.position), options)
    }

    fn graph(&self, cap: usize) -> Result<GameGraph, Stop> {
        generate(&*self.game.rules, self.position.clone(), cap)
    }

    fn view(&self) -> Option<BoardView> {
        (self.game.view)(&self.game.rules, &self.position)
    }

    fn game(&self) -> usize {
        Arc::as_ptr(&self.game).addr()
    }

    fn pieces(&self) -> Result<Vec<u64>> {
        self.game.number(self.translated(&self.position), &mut self.game.table())
    }

    fn options_of_piece(&self, piece: u64) -> Result<Arc<[Vec<u64>]>, Stop> {
        let rules = self.game.search.rules();
        let mut table = self.game.table();
        if let Some(known) = table.options.get(&piece) {
            return Ok(known.clone());
        }
        let part = table.parts[piece as usize].clone();
        let mut options = IndexSet::<_, RandomState>::default();
        let size = rules.position_size(&part);
        for (_, option) in rules.moves(&part) {
            let before = table.parts.len();
            options.insert(self.game.number(option, &mut table)?);
            let count = table.parts.len();
            table.budget.spend(1 + size / 16)?;
            table.budget.store(0, 64 + (count - before) * 8 * size)?;
        }
        rules.check_failure()?;
        Ok(table.options.entry(piece).or_insert(options.into_iter().collect()).clone())
    }

    fn count_moves_of_piece(&self, piece: u64, most: usize) -> usize {
        self.game.search.rules().moves(&self.game.table().parts[piece as usize]).take(most).count()
    }

    fn difficulty_of_piece(&self, piece: u64) -> u64 {
        self.game.search.rules().difficulty(&self.game.table().parts[piece as usize])
    }
}
