//! The value and the outcome of a game on one board, with no moves. Small boards get them with no search.

use super::{Sum, Token};
use crate::base::error::Result;
use crate::theory::graph::BoardGraph;
use crate::theory::rules::{GraphGame, Rule};
use crate::theory::solve::SolveOptions;
use crate::theory::value::{Nimber, Outcome};

impl GraphGame {
    /// The Grundy value of the game on `board`. It is that of normal play, whatever the options say.
    ///
    /// `position` is the name or label of the token's vertex. It is empty in a game with no token, and for the board's own
    /// start. This takes microseconds on a board of ten vertices, and searches one that is not small.
    ///
    /// ```
    /// use grundy::theory::graph::BoardGraph;
    /// use grundy::{GraphGame, SolveOptions};
    ///
    /// let path = BoardGraph::numbered("path", 3, [(0, 1), (1, 2)], false);
    /// assert_eq!(GraphGame::NodeKayles.value(&path, "", &SolveOptions::new())?.get(), 2);
    /// # Ok::<(), grundy::Error>(())
    /// ```
    #[expect(clippy::missing_panics_doc, reason = "every game on a graph is searched")]
    pub fn value(self, board: &BoardGraph, position: &str, options: &SolveOptions) -> Result<Nimber> {
        if let Some(value) = self.value_if_small(board, self.start(board, position)?, false, options.max_positions) {
            return Ok(value);
        }
        let token = Token::from_rule(&Rule::on_graph(self, board), position, options)?;
        Ok(token.searched().expect("a game on a graph is searched").value)
    }

    /// Who wins the game on `board`, under the play that the options give. `position` is as for [`Self::value`].
    pub fn outcome(self, board: &BoardGraph, position: &str, options: &SolveOptions) -> Result<Outcome> {
        let start = self.start(board, position)?;
        if let Some(value) = self.value_if_small(board, start, options.misere, options.max_positions) {
            return Ok(Outcome::lost_if(value == Nimber::ZERO));
        }
        let token = Token::from_rule(&Rule::on_graph(self, board), position, options)?;
        Ok(Sum::new([token]).solve_with(&options.clone().value_only(true))?.outcome)
    }
}
