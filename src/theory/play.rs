//! A match against a perfect opponent.
//!
//! [`Match`] keeps the position and makes the opponent's moves, and [`MoveMenu`](crate::write::menu::MoveMenu) turns what a person types into a move.
//! Neither reads or prints anything, so any front end can be put on them.

use crate::base::error::Result;
use crate::theory::graph::{GameGraph, Player};
use crate::theory::solve::{ResultsAhead, SolveOptions};
use crate::theory::sum::{Sum, SumMove, Token};
use crate::theory::value::{Outcome, Score};

/// A game in progress between a player and the computer.
///
/// The computer wins whenever it can, and keeps a draw if it cannot. When it is lost, it defends longest in a single
/// graph, and in a sum of up to 20,000 positions. In a scored game it plays for the best score.
///
/// In a game with extra turns, either side may move several times running, so ask [whose turn it is](Self::is_players_turn).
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
    is_players_turn: bool,
    /// The sum before each of the player's moves.
    history: Vec<Sum>,
}

impl Match {
    /// A match that starts from `sum`. One that is too large to decide is refused now, not in the middle of the game.
    pub fn new(sum: Sum, options: SolveOptions) -> Result<Self> {
        let options = sum.under_stated_play(&options)?.into_owned();
        sum.solve_with(&options)?;
        Ok(Self { sum, options, is_players_turn: true, history: Vec::new() })
    }

    /// Sets whether the next move is the computer's. Otherwise the player begins.
    #[must_use]
    pub fn computer_begins(self, computer_begins: bool) -> Self {
        Self { is_players_turn: !computer_begins, ..self }
    }

    /// Whether the next move is the player's, by [`Self::play`], and not the computer's, by [`Self::reply`].
    ///
    /// Either can be called all the same, and then takes over the side that is to move.
    pub fn is_players_turn(&self) -> bool {
        self.is_players_turn
    }

    /// The player's side, in a game with players.
    pub fn side(&self) -> Option<Player> {
        self.sum.mover().map(|mover| if self.is_players_turn { mover } else { mover.opponent() })
    }

    /// The graph of a game with players, which has their names.
    pub fn graph_with_players(&self) -> Option<&GameGraph> {
        self.sum.mover().and(self.sum.tokens().first()?.graph())
    }

    /// In a scored game, the first player's score with best play from here. Once there is no move, it is the result.
    pub fn score(&self) -> Option<Score> {
        let (solution, position, mover) = self.sum.scored()?;
        solution.score_with(position, mover)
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
        let has_marks = |token: &&Token| token.graph().is_some_and(GameGraph::has_results);
        self.sum.tokens().iter().filter(has_marks).any(|token| token.results_ahead() != ResultsAhead::None)
    }

    /// The outcome for whoever is to move. Once there is no move, it is the result of the match.
    ///
    /// A scored game has a [score](Self::score) instead.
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
        self.is_players_turn = self.keeps_turn(&next);
        self.history.push(std::mem::replace(&mut self.sum, next));
        Ok(())
    }

    /// Makes the computer's move and returns it; `None` if it has no move, and the game is over.
    pub fn reply(&mut self) -> Result<Option<SumMove>> {
        let Some(step) = self.sum.best_move(&self.options)? else { return Ok(None) };
        let next = self.sum.after(&step)?;
        self.is_players_turn = !self.keeps_turn(&next);
        self.sum = next;
        Ok(Some(step))
    }

    /// Whether the side that moves to `next` is to move again there.
    fn keeps_turn(&self, next: &Sum) -> bool {
        next.mover().is_some() && next.mover() == self.sum.mover()
    }

    /// Takes back the player's last move, and any replies to it. Returns false if the player has not moved.
    pub fn undo(&mut self) -> bool {
        let Some(earlier) = self.history.pop() else { return false };
        self.sum = earlier;
        self.is_players_turn = true;
        true
    }

    /// The outcome for whoever is to move, and their best move if they have any.
    pub fn hint(&self) -> Result<(Outcome, Option<SumMove>)> {
        Ok((self.outcome()?, self.sum.best_move(&self.options)?))
    }
}
