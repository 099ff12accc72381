//! Builds the graph of a game from its rules.
//!
//! Rules that are only borrowed must name all positions and moves at once. Rules that the graph may keep are asked for names
//! when those are wanted, and are expanded [on all threads](super::rounds). All else is the same for both.

use std::cell::RefCell;
use std::fmt::Display;
use std::hash::Hash;
use std::sync::Arc;

use foldhash::HashMap;

use super::board::Board;
use super::cap::{Budget, Stop};
use super::descriptions::Describer;
use super::explore::Explored;
use super::lazy_names::RuleNames;
use super::ruleset::{Ruleset, SharedRuleset};
use super::{Blueprint, GameGraph, Position};
use crate::base::error::Result;

/// Boards are kept only for a game that is small enough to draw: this many positions, of this many squares.
const MOST_BOARDS: usize = 5_000;
const MOST_SQUARES: usize = 200;

pub(super) const TOO_LARGE: &str = "the game is too large to build";

impl GameGraph {
    /// The game that `rules` gives from `start`. Time and memory are linear in its moves.
    ///
    /// Fails past `max_positions` positions or 100 moves for each of them, if two positions have the same name, if one has both
    /// an ending and moves, and if the rules [fail](Ruleset::check_failure). [`Self::from_shared_ruleset`] is faster, for rules
    /// that threads can share.
    pub fn from_ruleset<R: Ruleset>(rules: &R, start: R::Position, max_positions: usize) -> Result<Self> {
        generate(rules, start, max_positions).map_err(|stop| stop.error(TOO_LARGE, max_positions))
    }

    /// Like [`Self::from_ruleset`], but on all threads, and the graph keeps the rules and asks them for the names of positions and
    /// moves only when those are wanted. So it cannot check that the names of positions differ, nor report a failure to give one.
    ///
    /// ```
    /// let graph = grundy::GameGraph::from_shared_ruleset(grundy::Wythoff, [3, 5], 1000)?;
    /// assert_eq!(graph.move_label(graph.find("3,5")?, graph.find("1,3")?), Some("take 2 from both"));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn from_shared_ruleset<R: SharedRuleset>(rules: R, start: R::Position, max_positions: usize) -> Result<Self> {
        generate_shared(rules, [start], max_positions).map_err(|stop| stop.error(TOO_LARGE, max_positions))
    }

    /// The game reachable from `start`, where `options` gives the positions that one move reaches.
    ///
    /// Positions are named by [`Display`], and must have different names. Fails past `max_positions`.
    /// To name the moves too, or to split positions into parts, implement [`Ruleset`].
    ///
    /// ```
    /// // Halve an even number, or take one away.
    /// let options = |&n: &u32| (n > 0).then(|| n - 1).into_iter().chain((n > 0 && n % 2 == 0).then_some(n / 2));
    /// let graph = grundy::GameGraph::from_rules(4, options, 1000)?;
    /// assert_eq!(graph.solve()?.value(graph.find("4")?), 2);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn from_rules<P, I>(start: P, mut options: impl FnMut(&P) -> I, max_positions: usize) -> Result<Self>
    where
        P: Hash + Eq + Clone + Display,
        I: IntoIterator<Item = P>,
    {
        Self::from_ruleset(&OptionsFunction(RefCell::new(&mut options)), start, max_positions)
    }
}

/// The rules that a function from a position to its options gives.
struct OptionsFunction<'a, P, I>(RefCell<&'a mut dyn FnMut(&P) -> I>);

impl<P: Hash + Eq + Clone + Display, I: IntoIterator<Item = P>> Ruleset for OptionsFunction<'_, P, I> {
    type Position = P;
    type Move = ();

    fn moves(&self, position: &P) -> impl Iterator<Item = ((), P)> {
        self.0.borrow_mut()(position).into_iter().map(|option| ((), option))
    }

    fn position_name(&self, position: &P) -> String {
        position.to_string()
    }
}

/// [`GameGraph::from_ruleset`], for a caller that has words of its own for passing the cap.
pub(crate) fn generate<R: Ruleset>(rules: &R, start: R::Position, cap: usize) -> Result<GameGraph, Stop> {
    let mut explored = Explored::new([start], Budget::for_building(cap));
    let mut labels = HashMap::default();
    while explored.waiting() > 0 {
        explored.expand_next_with_labels(rules, &mut labels)?;
    }
    finish(rules, explored, |explored, plan| explored.build(plan, |position| rules.position_name(position)))
}

/// The same for [`GameGraph::from_shared_ruleset`]. The token is on the first of the `starts`.
pub(crate) fn generate_shared<R: SharedRuleset>(
    rules: R,
    starts: impl IntoIterator<Item = R::Position>,
    cap: usize,
) -> Result<GameGraph, Stop> {
    let rules = Arc::new(rules);
    let mut explored = Explored::new(starts, Budget::for_building(cap));
    explored.expand_in_rounds(&*rules)?;
    finish(&*rules, explored, |explored, plan| {
        let names = RuleNames::new(rules.clone(), explored.states.into_values());
        plan.with_rows(explored.rows, Some(Box::new(names)))
    })
}

/// The graph that `build` makes, with all that the rules say of each position.
pub(super) fn finish<R: Ruleset>(
    rules: &R,
    mut explored: Explored<R::Position>,
    build: impl FnOnce(Explored<R::Position>, Blueprint) -> Result<GameGraph>,
) -> Result<GameGraph, Stop> {
    let boards = boards(rules, &explored).unwrap_or_default();
    let splits = std::mem::take(&mut explored.splits);
    let mut describer = Describer::default();
    let mut endings = Vec::new();
    for (position, state) in (0..).map(Position).zip(explored.states.iter()) {
        if let Some(label) = rules.position_label(state) {
            describer.set_label(position, &label);
        }
        endings.extend(rules.ending(state).map(|ending| (position, ending)));
    }
    let built = build(explored, Blueprint { boards, splits, start: Some(0), ..Blueprint::default() });
    // Rules that have failed may give one name twice, so their own error comes first.
    rules.check_failure()?;
    Ok(describer.describe(built?)?.0.with_endings(endings).map_err(|bad| bad.error)?)
}

/// The board of every position, all of one size; `None` if some position has none, or the game is too large to draw.
fn boards<R: Ruleset>(rules: &R, explored: &Explored<R::Position>) -> Option<Vec<Board>> {
    if explored.states.len() > MOST_BOARDS {
        return None;
    }
    let mut boards = Vec::new();
    let mut size = (0, 0);
    for position in explored.states.iter() {
        let board = rules.board(position)?;
        size = (board.size().0.max(size.0), board.size().1.max(size.1));
        if size.0 * size.1 > MOST_SQUARES {
            return None;
        }
        boards.push(board);
    }
    Some(boards.into_iter().map(|board| board.padded(size)).collect())
}
