//! Shows that play ends, which the winning moves of a game need if its rules do not promise that.
//!
//! A move to the value 0 keeps a win, but round a cycle it may never bring it. And two searches that each pass over half of
//! a cycle both miss it. So it is not enough that the search for the moves has met none.

use super::knowledge::Question;
use super::run::{Run, Tally};
use crate::theory::graph::{Ruleset, Stop};

impl<R: Ruleset<Position: Send + Sync> + Sync> Run<'_, R> {
    /// Fails unless a player who keeps to moves like those from `position` to the `chosen` options is sure to end the game.
    pub(super) fn require_end(
        &self,
        position: &R::Position,
        chosen: impl Iterator<Item = R::Position>,
        threads: usize,
    ) -> Result<(), Stop> {
        // These are all the moves that can be made before the player asks again. A height cannot fall for ever.
        for from in std::iter::once(position.clone()).chain(chosen) {
            // A move in a sum is a move in one of its parts.
            for part in self.parts_of(&from).unwrap_or_else(|| vec![from]) {
                if !self.every_move_descends(&part)? {
                    return self.answer(position.clone(), Question::Value, threads).map(drop).map_err(|it| it.stop);
                }
            }
        }
        Ok(self.rules.check_failure()?)
    }

    fn every_move_descends(&self, position: &R::Position) -> Result<bool, Stop> {
        let height = self.height(position.clone());
        let mut tally = Tally::default();
        for (_, option) in self.rules.moves(position) {
            tally.add_move(self.rules.position_size(position), 0);
            self.report(&mut tally)?;
            if self.height(option) >= height {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The difficulties of the parts that need a search, the greatest first. It falls if a part gives way to easier ones.
    fn height(&self, position: R::Position) -> Vec<u64> {
        let mut height = Vec::new();
        for part in self.parts_of(&position).unwrap_or_else(|| vec![position]) {
            if let Ok(None) = self.value_without_search(&part) {
                height.push(self.rules.difficulty(&self.rules.canonical(part)));
            }
        }
        height.sort_unstable_by(|a, b| b.cmp(a));
        height
    }
}
