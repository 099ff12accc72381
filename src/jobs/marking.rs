//! Marks someone's values for a game.

use crate::base::error::{Error, Result};
use crate::read::claims::Labels;
use crate::read::game::Game;
use crate::theory::check::{CheckReport, verify};
use crate::theory::solve::SolveOptions;

/// Compares `labels` with the definitions, under the play that `options` give or the game states.
///
/// ```
/// let game = grundy::Source::from_bytes("homework.dot", "digraph { b -> a; b [grundy=2] }", &Default::default())?.read()?;
/// let report = grundy::check(&game, &grundy::read::claims::Labels::from_attributes(&game)?, &Default::default())?;
/// assert_eq!((report.mistakes[0].right.as_str(), report.unlabelled.len()), ("1", 1));
/// # Ok::<(), grundy::Error>(())
/// ```
pub fn check(game: &Game, labels: &Labels, options: &SolveOptions) -> Result<CheckReport> {
    if labels.claims.len() != game.graph().position_count() {
        return Err(Error::input("the labels are those of another game"));
    }
    verify(game.graph(), &labels.claims, options.misere, options.loopy).map_err(|error| game.locate(error))
}
