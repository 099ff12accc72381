//! The game graph: positions, and the moves between them.
//!
//! Every solver, reader and writer works on one concrete type, [`GameGraph`]. It is immutable and shared, so that a
//! solution or a token can own its graph and no lifetime reaches the user. The files beside this one build a graph,
//! order it, look things up in it and reduce it.

mod attributes;
mod board;
mod board_graph;
mod builder;
mod cap;
mod cycle;
mod descriptions;
mod endings;
mod explore;
mod frame;
mod generate;
mod grid;
mod lazy_names;
mod lookup;
mod numbered;
mod order;
mod peel;
mod petgraph_traits;
mod players;
mod reach;
mod reduce;
mod rounds;
mod ruleset;
mod scores;

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::{Arc, OnceLock};

use fixedbitset::FixedBitSet;
use rayon::prelude::*;

pub(crate) use attributes::{AttributeList, Entry, Syntax};
pub use board::{Board, Square};
pub use board_graph::BoardGraph;
pub(crate) use board_graph::Link;
pub use builder::GraphBuilder;
pub use cap::DEFAULT_MAX_POSITIONS;
pub(crate) use cap::{Budget, OverCap, Stop};
pub(crate) use cycle::Cycle;
use descriptions::Descriptions;
pub(crate) use descriptions::{Describer, Statement};
pub(crate) use endings::BadMark;
pub use endings::Ending;
use endings::Endings;
pub(crate) use explore::{Explored, explore};
pub(crate) use frame::{Frame, Outline};
pub(crate) use generate::{generate, generate_shared};
pub(crate) use grid::Grid;
use lazy_names::LazyNames;
use lookup::Lookups;
pub use numbered::Numbered;
pub(crate) use order::{ENDLESS, Order};
pub use players::Player;
use players::Players;
pub use reduce::Reduction;
pub use ruleset::{Ruleset, SharedRuleset};
pub use scores::Play;
pub(crate) use scores::Scores;

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::store::{Arena, EdgeLog, Names, PARALLEL_EDGES, Rows, check_size};
use crate::base::text::quoted;

/// A position of a [`GameGraph`].
///
/// It is only a number, and has no meaning in another graph. A method that is given a position of another graph
/// answers for its own position of that number, and panics if it has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position(pub(crate) u32);

impl Position {
    /// The position's number, from 0, in the order of first mention.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// What a reader or generator hands over to become a [`GameGraph`].
#[derive(Debug, Default)]
pub(crate) struct Blueprint {
    pub(crate) names: Arena,
    /// What the logs of moves refer to by number. Each is a move's label, and then any packed attributes.
    pub(crate) labels: Arena,
    pub(crate) splits: Vec<u32>,
    pub(crate) start: Option<u32>,
    /// How each position looks; empty if positions are shown by name.
    pub(crate) boards: Vec<Board>,
    /// Whether repeated edges all stay, because the graph is a [board](BoardGraph) and no game.
    pub(crate) keeps_repeats: bool,
}

impl Blueprint {
    /// Makes the graph whose moves are in `log`, and drops repeated moves. It takes linear time.
    pub(crate) fn build(self, log: EdgeLog) -> Result<GameGraph> {
        check_size(self.names.len(), log.len)?;
        let rows = Rows::from_log(self.names.len(), log);
        self.with_rows(rows, None)
    }

    /// Like [`Self::build`], for moves that are in rows already. `lazy_names` take the place of its names and labels.
    fn with_rows(self, mut rows: Rows, lazy_names: Option<Box<dyn LazyNames>>) -> Result<GameGraph> {
        let decode = |arena| {
            Names::decode(arena).ok_or_else(|| Error::new(ErrorKind::TooLarge, "the names take more than 4 GiB"))
        };
        let names = decode(self.names)?;
        let mut labels = self.labels;
        let mut move_attributes = Arena::default();
        if AttributeList::any_in(labels.bytes()) && !labels.overflowed() {
            move_attributes = labels.iter().map(|record| AttributeList::after_label(record).1.0).collect();
            labels = labels.iter().map(|record| AttributeList::after_label(record).0).collect();
        }
        let splits: FixedBitSet = self.splits.iter().map(|&split| split as usize).collect();
        if !self.keeps_repeats {
            rows.drop_repeats(&splits);
        }
        Ok(GameGraph {
            data: Arc::new(Data {
                names,
                rows,
                labels: decode(labels)?,
                lazy_names: AssertUnwindSafe(lazy_names),
                move_attributes,
                splits,
                boards: self.boards,
                predecessors: OnceLock::new(),
                lookups: Lookups::default(),
            }),
            start: self.start.map(Position),
            recipe: None,
            endings: None,
            stated_play: None,
            scores: None,
            players: None,
            descriptions: None,
        })
    }
}

/// Whether any of `bytes` is wanted. A chunk is scanned without stopping early, so that the loop is vectorised.
fn any_byte(bytes: &[u8], is_wanted: impl Fn(u8) -> bool) -> bool {
    bytes.chunks(4096).any(|chunk| chunk.iter().fold(false, |found, &byte| found | is_wanted(byte)))
}

fn name_clash(name: &str) -> Error {
    Error::input(format!("two positions are both called {}", quoted(name)))
        .with_help("give every position a name of its own")
}

/// What the clones of a graph share.
struct Data {
    names: Names,
    rows: Rows,
    /// The distinct names of moves, which `rows` refers to by number.
    labels: Names,
    /// What makes the names of positions and moves, if they are not stored. A panic leaves it as it was.
    lazy_names: AssertUnwindSafe<Option<Box<dyn LazyNames>>>,
    /// The packed attributes that go with each of those. It is empty if no move has any.
    move_attributes: Arena,
    splits: FixedBitSet,
    boards: Vec<Board>,
    /// The moves turned round. Most games never need them.
    predecessors: OnceLock<Rows>,
    lookups: Lookups,
}

/// A game: named positions, and the moves from each. It is impartial, unless it has scores or players.
///
/// It is immutable and cheap to clone. A reference to it works with petgraph's algorithms.
///
/// ```
/// let graph = grundy::GameGraph::from_moves([("b", "a"), ("c", "b"), ("c", "a")])?;
/// let solution = graph.solve()?;
/// assert_eq!(solution.value(graph.find("c")?), 2);
///
/// let sorted = petgraph::algo::toposort(&graph, None).expect("there is no cycle");
/// assert!(sorted.into_iter().map(|position| graph.name(position)).eq(["c", "b", "a"]));
/// # Ok::<(), grundy::Error>(())
/// ```
///
/// petgraph's `toposort`, `kosaraju_scc`, `Dfs` and `DfsPostOrder` suit a graph of any depth. Its `is_cyclic_directed`,
/// `tarjan_scc` and `depth_first_search` recurse, and overflow the stack on a long chain of moves.
///
/// # Panics
///
/// A method that takes a [`Position`] may panic if it is one of another graph.
#[derive(Clone)]
pub struct GameGraph {
    data: Arc<Data>,
    start: Option<Position>,
    recipe: Option<Arc<str>>,
    endings: Option<Arc<Endings>>,
    stated_play: Option<Play>,
    scores: Option<Arc<Scores>>,
    players: Option<Arc<Players>>,
    descriptions: Option<Arc<Descriptions>>,
}

impl GameGraph {
    /// The number of positions.
    #[inline]
    pub fn position_count(&self) -> usize {
        self.data.rows.first.len() - 1
    }

    /// The number of moves. Repeated edges are one move, except from a split.
    pub fn move_count(&self) -> usize {
        self.data.rows.targets.len()
    }

    /// Every position, in the order of first mention.
    pub fn positions(&self) -> impl DoubleEndedIterator<Item = Position> + ExactSizeIterator + Clone + use<> {
        (0..self.position_count() as u32).map(Position)
    }

    /// The position with this [index](Position::index), if there is one.
    pub fn position(&self, index: usize) -> Option<Position> {
        (index < self.position_count()).then_some(Position(index as u32))
    }

    /// The name of `position`.
    #[inline]
    pub fn name(&self, position: Position) -> &str {
        self.data.lazy_names.as_ref().map_or_else(|| self.data.names.get(position.0), |names| names.name(position.0))
    }

    /// The positions that one move from `position` reaches, or the parts of a split.
    #[inline]
    pub fn options(&self, position: Position) -> impl ExactSizeIterator<Item = Position> + Clone + use<'_> {
        self.data.rows.row(position.0).iter().copied().map(Position)
    }

    /// The options of `position`, each with the name of the move if it has one.
    #[inline]
    pub fn labelled_options(&self, position: Position) -> impl Iterator<Item = (Position, Option<&str>)> + use<'_> {
        self.options(position).zip(0..).map(move |(to, option)| (to, self.option_label(position, option)))
    }

    /// The name of the move to the option of `from` that has this index.
    #[inline]
    pub(crate) fn option_label(&self, from: Position, option: u32) -> Option<&str> {
        if let Some(lazy_names) = &*self.data.lazy_names {
            return if self.is_split(from) { None } else { lazy_names.label(from.0, option, self.options(from).len()) };
        }
        Some(self.data.labels.get(self.record_number(from, option)?)).filter(|label| !label.is_empty())
    }

    /// The attributes of the move to the option of `from` that has this index.
    pub(crate) fn option_attributes(&self, from: Position, option: u32) -> AttributeList<'_> {
        match self.record_number(from, option) {
            Some(number) if self.has_move_attributes() => AttributeList(self.data.move_attributes.get(number)),
            _ => AttributeList::default(),
        }
    }

    /// The number of a move's label and attributes, if it has either.
    #[inline]
    fn record_number(&self, from: Position, option: u32) -> Option<u32> {
        let rows = self.rows();
        rows.labels.get((rows.first[from.index()] + option) as usize)?.checked_sub(1)
    }

    /// The name of the move from `from` to `to`, if it has one.
    pub fn move_label(&self, from: Position, to: Position) -> Option<&str> {
        self.labelled_options(from).find(|&(option, _)| option == to)?.1
    }

    /// Whether `position` has no moves and is no split.
    #[inline]
    pub(crate) fn is_end(&self, position: Position) -> bool {
        self.options(position).len() == 0 && !self.is_split(position)
    }

    /// Whether `position` stands for the sum of its targets, rather than a choice among them.
    #[inline]
    pub fn is_split(&self, position: Position) -> bool {
        self.data.splits.contains(position.index())
    }

    /// Whether any position is a split.
    #[inline]
    pub fn has_splits(&self) -> bool {
        !self.data.splits.is_empty()
    }

    /// The same game with the token on `start`.
    ///
    /// # Panics
    ///
    /// Panics if the game has no such position.
    #[must_use]
    pub fn with_start(&self, start: Position) -> Self {
        assert!(start.index() < self.position_count(), "the position belongs to another graph");
        Self { start: Some(start), ..self.clone() }
    }

    /// The rule that generated this graph, such as `chomp@3x4`.
    pub fn recipe(&self) -> Option<&str> {
        self.recipe.as_deref()
    }

    /// The same graph, as one that the rule `recipe` generated.
    pub(crate) fn with_recipe(self, recipe: &str) -> Self {
        Self { recipe: Some(recipe.into()), ..self }
    }

    /// The start, if one was chosen rather than implied by the moves.
    pub(crate) fn marked_start(&self) -> Option<Position> {
        self.start
    }

    /// How `position` looks, in a small game that is played on a board.
    pub(crate) fn board(&self, position: Position) -> Option<&Board> {
        self.data.boards.get(position.index())
    }

    /// Appends the name of `position` to `out`.
    #[inline(always)]
    pub(crate) fn push_name(&self, position: Position, out: &mut Vec<u8>) {
        match &*self.data.lazy_names {
            None => self.data.names.push_to(position.0, out),
            Some(lazy_names) => out.extend_from_slice(lazy_names.name(position.0).as_bytes()),
        }
    }

    /// Prefetches the names of the options of the positions just after this one. Writers that list each position's
    /// options call it, since those names lie scattered in memory.
    #[inline]
    pub(crate) fn prefetch_option_names(&self, position: Position) {
        if position.index() + 4 < self.data.names.len() {
            self.data.names.prefetch(self.rows().row(position.0 + 2), self.rows().row(position.0 + 4));
        }
    }

    /// Whether `holds` is true of every name. A large graph is checked on all threads.
    pub(crate) fn all_names(&self, holds: impl Fn(&str) -> bool + Sync) -> bool {
        let count = self.position_count() as u32;
        let holds = |id| holds(self.name(Position(id)));
        if self.position_count() < PARALLEL_EDGES {
            (0..count).all(holds)
        } else {
            (0..count).into_par_iter().all(holds)
        }
    }

    /// Whether any name has a wanted byte.
    pub(crate) fn any_name_has(&self, is_wanted: impl Fn(u8) -> bool + Sync) -> bool {
        if self.data.lazy_names.is_some() {
            return !self.all_names(|name| !name.bytes().any(&is_wanted));
        }
        // One pass rules out all later questions about letters in a game whose names are numbers.
        let bytes = self.data.names.bytes();
        let widen = |(least, greatest): (u8, u8), &byte: &u8| (least.min(byte), greatest.max(byte));
        let &(least, greatest) = self.data.lookups.byte_range.get_or_init(|| bytes.iter().fold((u8::MAX, 0), widen));
        (least..=greatest).any(&is_wanted) && any_byte(bytes, is_wanted)
    }

    /// Whether any move has a name.
    pub(crate) fn has_move_labels(&self) -> bool {
        if let Some(lazy_names) = &*self.data.lazy_names {
            return self.positions().any(|from| !self.is_split(from) && lazy_names.has_labels(from.0));
        }
        !self.data.rows.labels.is_empty() && !self.data.labels.bytes().is_empty()
    }

    /// Whether `holds` is true of the name of some move that a file gave.
    pub(crate) fn any_move_label(&self, holds: impl Fn(&str) -> bool) -> bool {
        (0..self.data.labels.len() as u32).any(|number| holds(self.data.labels.get(number)))
    }

    /// Whether any move has the attribute `key`.
    pub(crate) fn any_move_has(&self, key: &str) -> bool {
        self.data.move_attributes.iter().any(|list| AttributeList(list).get(key).is_some())
    }

    /// Whether any move has an attribute.
    #[inline]
    pub(crate) fn has_move_attributes(&self) -> bool {
        self.data.move_attributes.len() > 0
    }

    #[inline]
    pub(crate) fn rows(&self) -> &Rows {
        &self.data.rows
    }

    /// For each position, the positions that move to it. They are found on first use, without other threads.
    pub(crate) fn predecessors(&self) -> &Rows {
        self.data.predecessors.get_or_init(|| self.predecessors_among(|_| true))
    }

    /// For each position, those of the positions that move to it for which `keep` is true. It uses no other threads.
    pub(crate) fn predecessors_among(&self, mut keep: impl FnMut(Position) -> bool) -> Rows {
        let mut log = EdgeLog::default();
        for from in self.positions().filter(|&from| keep(from)) {
            for to in self.options(from) {
                log.push(to.0, from.0);
            }
        }
        Rows::from_log_on_this_thread(self.position_count(), log)
    }

    /// A number that its clones share, and that no other graph has while it exists.
    pub(crate) fn identity(&self) -> usize {
        Arc::as_ptr(&self.data).addr()
    }

    /// Whether both are clones of one graph.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.data, &other.data)
    }
}

impl fmt::Debug for GameGraph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "GameGraph({} positions, {} moves)", self.position_count(), self.move_count())
    }
}
