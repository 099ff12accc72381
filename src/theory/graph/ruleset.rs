//! Games given by their rules.
//!
//! The built-in games implement [`Ruleset`] just as a user's game does, so whatever works on one works on the other.

use std::hash::Hash;
use std::ops::ControlFlow;

use super::board::Board;
use super::endings::Ending;
use crate::base::error::Result;
use crate::theory::value::Nimber;

/// The rules of an impartial game.
///
/// Only [`moves`](Self::moves) and [`position_name`](Self::position_name) are required. A game can be built as a
/// [graph](crate::GameGraph::from_ruleset), or [searched](crate::Search) if it is too large for that.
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
/// let solution = graph.solve()?;
/// let start = graph.require_start()?;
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

    /// Passes `visit` the [parts](Self::parts) of each option of `position`, until it breaks. An option that does not fall apart,
    /// or has an [ending](Self::ending), is its own only part.
    ///
    /// A search of a game that splits heaps spends nearly all its time here, so rules may have a faster way to do the same.
    fn visit_parts_of_options<B>(
        &self,
        position: &Self::Position,
        mut visit: impl FnMut(&[Self::Position]) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.moves(position).try_for_each(|(_, option)| match self.parts(&option) {
            Some(parts) if self.ending(&option).is_none() => visit(&parts),
            _ => visit(&[option]),
        })
    }

    /// Whether a graph has a split for each position with [parts](Self::parts). Sums of parts are then never multiplied out,
    /// which makes the graph far smaller. A search takes positions apart either way.
    fn builds_splits(&self) -> bool {
        false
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

    /// Returns the error of rules that could not answer, for instance because they read a file or call another program.
    ///
    /// A method that fails keeps its error, and returns anything at all, such as no more moves. This is asked before such answers
    /// are relied on, so building, searching or solving a sum ends with the error. It must be returned until then. Rules may
    /// clear it afterwards, and a search then goes on from what it had found before the failure.
    fn check_failure(&self) -> Result<()> {
        Ok(())
    }
}

/// A [`Ruleset`] that threads can share and a graph can keep. Any whose types allow that is one.
pub trait SharedRuleset: Ruleset<Position: Send + Sync, Move: Send> + Send + Sync + 'static {}

impl<R: Ruleset<Position: Send + Sync, Move: Send> + Send + Sync + 'static> SharedRuleset for R {}
