//! A game whose positions are known by their numbers, for a caller that has its own way to show them.
//!
//! Naming every position can take longer than solving the game. So the graph here has no names, and the positions themselves
//! are kept beside it.

use std::fmt;
use std::hash::Hash;

use foldhash::HashMap;

use super::cap::{Budget, OverCap, Stop};
use super::endings::Ending;
use super::explore::Explored;
use super::generate::{TOO_LARGE, finish};
use super::ruleset::Ruleset;
use super::{Blueprint, GameGraph, Position};
use crate::base::error::Result;
use crate::base::store::Numbering;

/// With its splits, a graph may have this many times as many positions as the cap. Most moves of a game that splits heaps
/// lead to a split of their own, so those grow as the moves do.
const WITH_SPLITS: usize = 4;

/// The positions of a ruleset, in the order in which a graph has them. Made by [`GameGraph::from_starts`].
pub struct Numbered<P> {
    positions: Numbering<P>,
    start_count: usize,
}

impl<P: Hash + Eq> Numbered<P> {
    /// The ruleset's position with this [index](Position::index), if there is one.
    pub fn get(&self, index: usize) -> Option<&P> {
        self.positions.get(index)
    }

    /// The graph's position for one of the ruleset, which must be in its [canonical](Ruleset::canonical) form.
    pub fn find(&self, position: &P) -> Option<Position> {
        self.positions.find(position).map(Position)
    }

    /// Every position, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &P> {
        self.positions.iter()
    }

    /// The number of different starts, which are the first positions.
    pub fn start_count(&self) -> usize {
        self.start_count
    }
}

impl<P> fmt::Debug for Numbered<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Numbered({} positions)", self.positions.len())
    }
}

impl GameGraph {
    /// The game that `rules` gives from all of `starts`, with one position for each [canonical](Ruleset::canonical) form.
    ///
    /// Its moves have names, but its positions have none: they are returned beside it, with the starts first. A start is
    /// marked only if there is just one. It fails as [`Self::from_ruleset`] does, but splits do not count against
    /// `max_positions` until the graph has four times as many positions in all.
    ///
    /// ```
    /// let (graph, positions) = grundy::GameGraph::from_starts(&grundy::Wythoff, [[3, 5], [6, 0]], 1000)?;
    /// let second = positions.find(&[6, 0]).expect("it is a start");
    /// assert_eq!(graph.solve()?.value(second), 6);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn from_starts<R: Ruleset>(
        rules: &R,
        starts: impl IntoIterator<Item = R::Position>,
        max_positions: usize,
    ) -> Result<(Self, Numbered<R::Position>)> {
        from_starts(&Canonical(rules), starts, max_positions).map_err(|stop| stop.error(TOO_LARGE, max_positions))
    }
}

fn from_starts<R: Ruleset>(
    rules: &Canonical<'_, R>,
    starts: impl IntoIterator<Item = R::Position>,
    cap: usize,
) -> Result<(GameGraph, Numbered<R::Position>), Stop> {
    let in_all = if rules.builds_splits() { cap.saturating_mul(WITH_SPLITS) } else { cap };
    let mut explored = Explored::new([], Budget::for_building(cap).with_positions(in_all));
    for start in starts {
        explored.budget.spend(1)?;
        explored.number(rules.0.canonical(start), 0)?;
        rules.check_failure()?;
    }
    let start_count = explored.states.len();
    let start = (start_count == 1).then_some(0);
    let mut labels = HashMap::default();
    while explored.waiting() > 0 {
        explored.expand_next_with_labels(rules, &mut labels)?;
        if explored.expanded() - explored.splits.len() > cap {
            return Err(OverCap::POSITIONS.into());
        }
    }
    let mut positions = Numbering::default();
    let graph = finish(rules, explored, |mut explored, plan| {
        let graph = explored.unnamed_with(Blueprint { start, ..plan });
        positions = explored.states;
        graph
    })?;
    Ok((graph, Numbered { positions, start_count }))
}

/// The same rules, whose options and parts are all in their canonical forms.
struct Canonical<'a, R>(&'a R);

impl<R: Ruleset> Ruleset for Canonical<'_, R> {
    type Position = R::Position;
    type Move = R::Move;

    fn moves(&self, position: &R::Position) -> impl Iterator<Item = (R::Move, R::Position)> {
        self.0.moves(position).map(|(step, option)| (step, self.0.canonical(option)))
    }

    fn position_name(&self, position: &R::Position) -> String {
        self.0.position_name(position)
    }

    fn move_name(&self, step: &R::Move) -> Option<String> {
        self.0.move_name(step)
    }

    fn ending(&self, position: &R::Position) -> Option<Ending> {
        self.0.ending(position)
    }

    fn parts(&self, position: &R::Position) -> Option<Vec<R::Position>> {
        let parts: Vec<_> = self.0.parts(position)?.into_iter().map(|part| self.0.canonical(part)).collect();
        // A position whose only part is another form of itself does not fall apart, and nor does a game that has ended.
        let is_whole = matches!(&parts[..], [only] if only == position) || self.0.ending(position).is_some();
        (!is_whole).then_some(parts)
    }

    fn builds_splits(&self) -> bool {
        self.0.builds_splits()
    }

    fn position_size(&self, position: &R::Position) -> usize {
        self.0.position_size(position)
    }

    fn check_failure(&self) -> Result<()> {
        self.0.check_failure()
    }
}
