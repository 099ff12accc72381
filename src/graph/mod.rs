//! The game graph: positions, and the moves between them.

mod arena;
mod assemble;
mod builder;
mod explore;
mod intern;
mod levels;
mod log;
mod lookup;
mod order;
mod petgraph_traits;
mod reduce;
mod repeats;
mod rows;

use std::fmt;
use std::sync::Arc;

use fixedbitset::FixedBitSet;
use rayon::prelude::*;

pub(crate) use arena::{Arena, Names, append_prefix};
pub(crate) use assemble::Part;
pub use builder::GraphBuilder;
pub use explore::DEFAULT_MAX_POSITIONS;
pub(crate) use explore::{Explored, MOVES_PER_POSITION, OverCap, explore};
pub(crate) use intern::{Interner, Mention};
pub(crate) use log::{Column, MoveLog, SOURCE};
pub(crate) use order::{ENDLESS, Order};
pub use reduce::Reduction;
pub(crate) use rows::{PREFETCH_BATCH, Rows};

use crate::text::quoted;
use crate::{Error, ErrorKind, Result};

/// The most positions that a graph can index.
pub(crate) const MAX_POSITIONS: usize = 500_000_000;
/// The most moves that a graph can index.
pub(crate) const MAX_MOVES: usize = 4_000_000_000;
/// Work on fewer moves than this does not pay for threads.
pub(crate) const PARALLEL_MOVES: usize = 32_000;

/// A position of a [`GameGraph`]. It has no meaning in another graph, where using it may panic.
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
    pub(crate) labels: Arena,
    pub(crate) splits: Vec<u32>,
    pub(crate) start: Option<u32>,
    /// The rule that generated the graph.
    pub(crate) recipe: Option<String>,
    /// For each position, how to draw it, as a Graphviz HTML label; or none at all.
    pub(crate) figures: Arena,
}

impl Blueprint {
    pub(crate) fn build(self, parts: Vec<Part>) -> Result<GameGraph> {
        check_size(self.names.len(), parts.iter().map(|part| part.log.len).sum())?;
        let decode = |arena| {
            Names::decode(arena).ok_or_else(|| Error::new(ErrorKind::TooLarge, "the names take more than 4 GiB"))
        };
        let names = decode(self.names)?;
        let splits: FixedBitSet = self.splits.iter().map(|&split| split as usize).collect();
        let mut rows = Rows::sort(names.len(), parts);
        rows.drop_repeats(&splits);
        Ok(GameGraph {
            data: Arc::new(Data { names, rows, labels: decode(self.labels)?, splits, figures: decode(self.figures)? }),
            start: self.start.map(Position),
            recipe: self.recipe.map(Arc::from),
        })
    }
}

fn name_clash(name: &str) -> Error {
    Error::input(format!("two positions are both called {}", quoted(name)))
        .with_help("give every position a name of its own")
}

pub(crate) fn check_size(positions: usize, moves: usize) -> Result<()> {
    if positions <= MAX_POSITIONS && moves <= MAX_MOVES {
        return Ok(());
    }
    let text = format!("a graph holds at most {MAX_POSITIONS} positions and {MAX_MOVES} moves");
    Err(Error::new(ErrorKind::TooLarge, text)
        .with_help("split the game into independent parts and add them with `sum`"))
}

struct Data {
    names: Names,
    rows: Rows,
    labels: Names,
    splits: FixedBitSet,
    figures: Names,
}

/// An impartial game: named positions, and the moves open to either player from each.
///
/// It is immutable and cheap to clone. A reference to it works with petgraph's traversals.
///
/// ```
/// let graph = grundy::GameGraph::from_moves([("b", "a"), ("c", "b"), ("c", "a")])?;
/// let solution = graph.solve()?;
/// assert_eq!(solution.value(graph.find("c")?), 2);
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone)]
pub struct GameGraph {
    data: Arc<Data>,
    start: Option<Position>,
    recipe: Option<Arc<str>>,
}

impl GameGraph {
    /// The number of positions.
    #[inline]
    pub fn position_count(&self) -> usize {
        self.data.names.len()
    }

    /// The number of moves. Repeated edges are one move, except from a split.
    pub fn move_count(&self) -> usize {
        self.data.rows.targets.len()
    }

    /// Every position, in the order of first mention.
    pub fn positions(&self) -> impl DoubleEndedIterator<Item = Position> + ExactSizeIterator + Clone + use<> {
        (0..self.position_count() as u32).map(Position)
    }

    /// The name of `position`.
    #[inline]
    pub fn name(&self, position: Position) -> &str {
        self.data.names.get(position.0)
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

    #[inline]
    pub(crate) fn option_label(&self, from: Position, option: u32) -> Option<&str> {
        let Data { rows, labels, .. } = &*self.data;
        Some(labels.get(rows.labels.get((rows.first[from.index()] + option) as usize)?.checked_sub(1)?))
    }

    /// The name of the move from `from` to `to`, if it has one.
    pub fn move_label(&self, from: Position, to: Position) -> Option<&str> {
        self.labelled_options(from).find(|&(option, _)| option == to)?.1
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
    #[must_use]
    pub fn with_start(&self, start: Position) -> Self {
        assert!(start.index() < self.position_count(), "the position belongs to another graph");
        Self { start: Some(start), ..self.clone() }
    }

    /// The rule that generated this graph, such as `chomp@3x4`.
    pub fn recipe(&self) -> Option<&str> {
        self.recipe.as_deref()
    }

    pub(crate) fn marked_start(&self) -> Option<Position> {
        self.start
    }

    pub(crate) fn figure(&self, position: Position) -> Option<&str> {
        (position.index() < self.data.figures.len()).then(|| self.data.figures.get(position.0))
    }

    #[inline(always)]
    pub(crate) fn push_name(&self, position: Position, out: &mut Vec<u8>) {
        self.data.names.push_to(position.0, out);
    }

    /// Readies the names of the options of the next few positions, for writing them in order.
    #[inline]
    pub(crate) fn prefetch_option_names(&self, position: Position) {
        if position.index() + 4 < self.position_count() {
            self.data.names.prefetch(self.rows().row(position.0 + 2), self.rows().row(position.0 + 4));
        }
    }

    pub(crate) fn all_names(&self, holds: impl Fn(&str) -> bool + Sync) -> bool {
        let (count, holds) = (self.position_count() as u32, |id| holds(self.data.names.get(id)));
        if self.position_count() < PARALLEL_MOVES {
            (0..count).all(holds)
        } else {
            (0..count).into_par_iter().all(holds)
        }
    }

    pub(crate) fn any_name_has(&self, is_wanted: impl Fn(u8) -> bool) -> bool {
        self.data
            .names
            .bytes()
            .chunks(4096)
            .any(|chunk| chunk.iter().fold(false, |found, &byte| found | is_wanted(byte)))
    }

    pub(crate) fn has_labels(&self) -> bool {
        !self.data.rows.labels.is_empty()
    }

    #[inline]
    pub(crate) fn rows(&self) -> &Rows {
        &self.data.rows
    }

    /// Whether both are clones of one graph.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.data, &other.data)
    }

    /// The positions within `depth` moves of `starts`, nearest first, following the moves that `follow` gives.
    pub(crate) fn reach<I: IntoIterator<Item = Position>>(
        &self,
        starts: impl IntoIterator<Item = Position>,
        depth: usize,
        mut follow: impl FnMut(Position) -> I,
    ) -> Vec<(Position, usize)> {
        let mut seen = FixedBitSet::with_capacity(self.position_count());
        let mut found = Vec::new();
        let mut queue: std::collections::VecDeque<_> = starts.into_iter().map(|start| (start, 0)).collect();
        while let Some((position, distance)) = queue.pop_front() {
            if seen.put(position.index()) {
                continue;
            }
            found.push((position, distance));
            // Going from a split to its parts is no move.
            if self.is_split(position) {
                self.options(position).for_each(|part| queue.push_front((part, distance)));
            } else if distance < depth {
                queue.extend(follow(position).into_iter().filter(|to| !seen[to.index()]).map(|to| (to, distance + 1)));
            }
        }
        found
    }

    /// The ordinary positions that `position` is a sum of, each once: itself, unless it is a split.
    pub(crate) fn distinct_parts(&self, position: Position) -> Vec<Position> {
        let mut found = indexmap::IndexSet::<_, foldhash::fast::RandomState>::from_iter([position]);
        let mut next = 0;
        while let Some(&part) = found.get_index(next) {
            if self.is_split(part) {
                found.extend(self.options(part));
            }
            next += 1;
        }
        found.into_iter().filter(|&part| !self.is_split(part)).collect()
    }

    /// Appends the ordinary positions that `position` is a sum of, repeats included, leaving out finished games.
    pub(crate) fn push_parts(&self, position: Position, parts: &mut Vec<u32>, cap: usize) -> Result<(), OverCap> {
        let (mut pending, mut steps) = (vec![position], 0);
        while let Some(part) = pending.pop() {
            if self.is_split(part) {
                pending.extend(self.options(part));
                // Nested splits can stand for exponentially many parts.
                steps += self.options(part).len();
                if steps > cap {
                    return Err(OverCap);
                }
            } else if self.options(part).len() > 0 {
                parts.push(part.0);
            }
        }
        Ok(())
    }
}

impl fmt::Debug for GameGraph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "GameGraph({} positions, {} moves)", self.position_count(), self.move_count())
    }
}
