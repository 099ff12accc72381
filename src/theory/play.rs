//! A match against a perfect opponent.
//!
//! [`Match`] keeps the position and makes the opponent's moves, and [`MoveMenu`](crate::write::menu::MoveMenu) turns what a person types into a move.
//! Neither reads or prints anything, so any front end can be put on them.

use crate::base::error::Result;
use crate::theory::solve::{ResultsAhead, SolveOptions};
use crate::theory::sum::{Sum, SumMove};
use crate::theory::value::Outcome;

/// A game in progress between a player and the computer.
///
/// The computer wins whenever it can, and keeps a draw if it cannot. When it is lost, it defends longest in a single
/// graph, and in a sum of up to 20,000 positions.
///
/// ```
/// use grundy::{Match, Rule, SolveOptions, Sum, Token};
///
/// let options = SolveOptions::new();
/// let heaps = Token::from_rule(&"nim".parse::<Rule>()?, "2,2", &options)?;
/// let mut game = Match::new(Sum::new([heaps]), options)?;
/// let step = game.menu().find("1,2").expect("it is a move");
/// game.play(&step)?;
/// assert_eq!(game.reply()?.map(|reply| reply.to), Some("1,1".to_owned()));
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Match {
    sum: Sum,
    options: SolveOptions,
    /// The sum before each of the player's moves.
    history: Vec<Sum>,
}

impl Match {
    /// A match that starts from `sum`. One that is too large to decide is refused now, not in the middle of the game.
    pub fn new(sum: Sum, options: SolveOptions) -> Result<Self> {
        sum.solve_with(&options)?;
        Ok(Self { sum, options, history: Vec::new() })
    }

    /// Where the tokens stand now.
    pub fn sum(&self) -> &Sum {
        &self.sum
    }

    /// Whether the player who cannot move wins.
    pub fn is_misere(&self) -> bool {
        self.options.misere
    }

    /// Whether play can still reach an [ending](crate::Ending) that is marked with a result.
    pub fn has_marked_results(&self) -> bool {
        self.sum.tokens().iter().any(|token| token.results_ahead() != ResultsAhead::None)
    }

    /// The outcome for whoever is to move. Once there is no move, it is the result of the match.
    pub fn outcome(&self) -> Result<Outcome> {
        Ok(self.sum.solve_with(&self.options.clone().value_only(true))?.outcome)
    }

    /// Makes the player's move.
    ///
    /// # Panics
    ///
    /// It may, if `step` is not one of the moves that can be made now.
    pub fn play(&mut self, step: &SumMove) -> Result<()> {
        let next = self.sum.after(step)?;
        self.history.push(std::mem::replace(&mut self.sum, next));
        Ok(())
    }

    /// Makes the computer's move and returns it; `None` if it has no move, and the game is over.
    pub fn reply(&mut self) -> Result<Option<SumMove>> {
        let Some(step) = self.sum.best_move(&self.options)? else { return Ok(None) };
        self.sum = self.sum.after(&step)?;
        Ok(Some(step))
    }

    /// Takes back the player's last move, and any reply to it. Returns false if the player has not moved.
    pub fn undo(&mut self) -> bool {
        let Some(earlier) = self.history.pop() else { return false };
        self.sum = earlier;
        true
    }

    /// The outcome for whoever is to move, and their best move if they have any.
    pub fn hint(&self) -> Result<(Outcome, Option<SumMove>)> {
        Ok((self.outcome()?, self.sum.best_move(&self.options)?))
    }
}
