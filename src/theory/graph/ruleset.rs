//! Games given by their rules: the trait that states them, and the way from it to a graph.
//!
//! The built-in games implement [`Ruleset`] just as a user's game does, so whatever works on one works on the other.

use std::hash::Hash;

use foldhash::HashMap;

use super::board::Board;
use super::cap::{Budget, OverCap};
use super::descriptions::Describer;
use super::endings::Ending;
use super::explore::{Explored, explore};
use super::{Blueprint, GameGraph, Position};
use crate::base::error::Result;
use crate::theory::value::Nimber;

/// Boards are kept only for a game that is small enough to draw: this many positions, of this many squares.
const MOST_BOARDS: usize = 5_000;
const MOST_SQUARES: usize = 200;

/// The rules of an impartial game.
///
/// Only [`moves`](Self::moves) and [`position_name`](Self::position_name) are required. A game can be built as a
/// [graph](GameGraph::from_ruleset), or [searched](crate::Search) if it is too large for that.
///
/// ```
/// use grundy::{GameGraph, Ruleset};
///
/// /// A move subtracts a divisor of the number, other than the number itself.
/// struct Divisors;
///
/// impl Ruleset for Divisors {
///     type Position = u32;
///     type Move = u32;
///
///     fn moves(&self, &number: &u32) -> impl Iterator<Item = (u32, u32)> {
///         (1..number).filter(move |divisor| number % divisor == 0).map(move |divisor| (divisor, number - divisor))
///     }
///
///     fn position_name(&self, number: &u32) -> String {
///         number.to_string()
///     }
///
///     fn move_name(&self, divisor: &u32) -> Option<String> {
///         Some(format!("subtract {divisor}"))
///     }
/// }
///
/// let graph = GameGraph::from_ruleset(&Divisors, 24, 1000)?;
/// let (solution, start) = (graph.solve()?, graph.require_start()?);
/// assert_eq!(solution.value(start), 3);
/// assert_eq!(graph.move_label(start, graph.find("21")?), Some("subtract 3"));
/// # Ok::<(), grundy::Error>(())
/// ```
pub trait Ruleset {
    /// A position. Equal values are one position.
    type Position: Clone + Eq + Hash;

    /// What a player does in a move, such as the number of counters taken. Use `()` if moves have no names.
    type Move: Eq + Hash;

    /// Every move from `position`, with the position that it reaches. Moves that reach the same position count as one.
    fn moves(&self, position: &Self::Position) -> impl Iterator<Item = (Self::Move, Self::Position)>;

    /// What reports call `position`. Different positions must have different names.
    fn position_name(&self, position: &Self::Position) -> String;

    /// What reports call a move. It is asked once for each distinct move, however many positions have it.
    fn move_name(&self, _step: &Self::Move) -> Option<String> {
        None
    }

    /// The text that people know `position` by, if that is not its name. It may have several lines.
    fn position_label(&self, _position: &Self::Position) -> Option<String> {
        None
    }

    /// How the game ends at `position`, which then has no moves; `None` if it goes on, or is an ordinary end.
    fn ending(&self, _position: &Self::Position) -> Option<Ending> {
        None
    }

    /// The independent games that `position` is the sum of; `None` if it does not fall apart.
    ///
    /// Playing the parts side by side must be the same game as playing `position` by [`moves`](Self::moves).
    fn parts(&self, _position: &Self::Position) -> Option<Vec<Self::Position>> {
        None
    }

    /// How `position` looks, if figures should show it as a board rather than by its name.
    fn board(&self, _position: &Self::Position) -> Option<Board> {
        None
    }

    /// About how many 64-bit numbers `position` holds. Long positions use up the cap sooner, so that it bounds memory.
    fn position_size(&self, _position: &Self::Position) -> usize {
        1
    }

    /// A position that is the same game as `position`, and that as many others as possible are turned into.
    ///
    /// A search stores only these. The least of a board's mirror images is one; so is a board without its useless squares.
    fn canonical(&self, position: Self::Position) -> Self::Position {
        position
    }

    /// A guess at how hard `position` is to solve, such as its size. It sets the order of moves in a search, which tries the
    /// easiest options first, and it changes no result. If every move lowers it, that also shows a search that play ends.
    fn difficulty(&self, _position: &Self::Position) -> u64 {
        0
    }

    /// The Grundy value of `position`, if a theorem gives it. A search then looks no further there, so play from there must
    /// always end.
    fn known_value(&self, _position: &Self::Position) -> Option<Nimber> {
        None
    }

    /// A promise that play never comes back to a position, never goes on for ever, and reaches no ending that is marked as a draw.
    ///
    /// A search then prunes more, and need not show that play ends before it gives winning moves. If the promise is false,
    /// its answers may be wrong.
    fn always_ends(&self) -> bool {
        false
    }
}

impl GameGraph {
    /// The game that `rules` gives from `start`. Time and memory are linear in its moves.
    ///
    /// Fails past `max_positions` positions or 100 moves for each of them, if two positions have the same name,
    /// and if one has both an ending and moves. [`Self::from_shared_ruleset`] is faster, for rules that threads can share.
    pub fn from_ruleset<R: Ruleset>(rules: &R, start: R::Position, max_positions: usize) -> Result<Self> {
        build_ruleset(rules, vec![start], max_positions, false)
            .unwrap_or_else(|over| Err(over.error("the game is too large to build", max_positions)))
    }

    /// Like [`Self::from_ruleset`], but a position that has [parts](Ruleset::parts) becomes a split of them. Sums of
    /// parts are then never multiplied out, which makes the graph far smaller.
    pub fn from_ruleset_with_splits<R: Ruleset>(rules: &R, start: R::Position, max_positions: usize) -> Result<Self> {
        build_ruleset(rules, vec![start], max_positions, true)
            .unwrap_or_else(|over| Err(over.error("the game is too large to build", max_positions)))
    }
}

/// Builds the graph of `rules`. Passing the cap is kept apart from other errors, since callers word it differently.
pub(crate) fn build_ruleset<R: Ruleset>(
    rules: &R,
    starts: Vec<R::Position>,
    cap: usize,
    with_splits: bool,
) -> Result<Result<GameGraph>, OverCap> {
    let mut labels = HashMap::default();
    let mut splits = Vec::new();
    let mut numbers = 0..;
    let explored = explore(starts, Budget::for_building(cap), |position, found| {
        let number = numbers.next();
        if let Some(parts) = with_splits.then(|| rules.parts(position)).flatten() {
            splits.extend(number);
            return parts.into_iter().try_for_each(|part| found.add(part, ""));
        }
        let size = rules.position_size(position);
        rules.moves(position).try_for_each(|(step, to)| {
            let label = *labels.entry(step).or_insert_with_key(|step| found.number_label(&rules.move_name(step)?));
            found.charge(8 * size)?;
            found.add_numbered(to, label)
        })
    })?;
    let plan = Blueprint { splits, ..Blueprint::default() };
    Ok(described(rules, explored, plan, |explored, plan| {
        explored.build(plan, |position| rules.position_name(position))
    }))
}

/// The graph that `build` makes, with all that the rules say of each position.
pub(super) fn described<R: Ruleset>(
    rules: &R,
    explored: Explored<R::Position>,
    plan: Blueprint,
    build: impl FnOnce(Explored<R::Position>, Blueprint) -> Result<GameGraph>,
) -> Result<GameGraph> {
    let plan = Blueprint { boards: boards(rules, &explored).unwrap_or_default(), ..plan };
    let mut describer = Describer::default();
    let mut endings = Vec::new();
    for (position, state) in (0..).map(Position).zip(&explored.states) {
        rules.position_label(state).inspect(|label| describer.set_label(position, label));
        endings.extend(rules.ending(state).map(|ending| (position, ending)));
    }
    describer.describe(build(explored, plan)?)?.0.with_endings(endings).map_err(|bad| bad.error)
}

/// The board of every position, all of one size; `None` if some position has none, or the game is too large to draw.
fn boards<R: Ruleset>(rules: &R, explored: &Explored<R::Position>) -> Option<Vec<Board>> {
    if explored.states.len() > MOST_BOARDS {
        return None;
    }
    let mut boards = Vec::new();
    let mut size = (0, 0);
    for position in &explored.states {
        let board = rules.board(position)?;
        size = (board.size().0.max(size.0), board.size().1.max(size.1));
        if size.0 * size.1 > MOST_SQUARES {
            return None;
        }
        boards.push(board);
    }
    boards.iter_mut().for_each(|board| board.pad(size));
    Some(boards)
}
