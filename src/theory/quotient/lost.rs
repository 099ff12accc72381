//! Works out the set of all lost sums of some pieces, exactly.
//!
//! Take the sums with k copies of the last piece. A move in one of those copies wins wherever it leads into the lost sums
//! with k − 1. All that is left to decide is play in the earlier pieces, with some sums won outright: the same problem, with
//! one piece less. So the sets for k = 0, 1, 2, … follow one from another, and once one comes again they repeat for ever.

use foldhash::HashMap;

use super::limits::{Allowance, Halt};
use super::sets::{ALL, EMPTY, Set, Sets};

/// A sum, as the numbers of its pieces.
pub(crate) type Word = Vec<u32>;

/// The most pieces. The work recurses once for each, and the cap on work usually ends it long before.
const MOST_PIECES: usize = 1_500;

#[derive(Debug, Default)]
pub(super) struct LostSums {
    pub(super) sets: Sets,
    pieces: Vec<Piece>,
}

#[derive(Debug)]
struct Piece {
    /// Its options, as sums of earlier pieces. There is one at least.
    options: Vec<Word>,
    /// The set that holds only the sum of no pieces, among the sums of the pieces up to this one.
    only_nothing: Set,
    /// The answers of [`LostSums::lost`] for the pieces up to this one, by the sums that are won outright.
    lost: HashMap<Set, Set>,
    /// The answers of [`LostSums::reaching`].
    reaching: HashMap<Set, Set>,
}

impl LostSums {
    pub(super) fn push(&mut self, options: Vec<Word>) -> Result<(), Halt> {
        let only_nothing = self.sets.of_layers(self.pieces.len() as u32, vec![self.only_nothing(), EMPTY], 1);
        self.pieces.push(Piece { options, only_nothing, lost: HashMap::default(), reaching: HashMap::default() });
        if self.pieces.len() > MOST_PIECES { Err(Halt::Work) } else { Ok(()) }
    }

    /// Forgets all but the first `count` pieces.
    pub(super) fn truncate(&mut self, count: usize) {
        self.pieces.truncate(count);
    }

    fn only_nothing(&self) -> Set {
        self.pieces.last().map_or(ALL, |piece| piece.only_nothing)
    }

    /// The sums that are lost under misère play, where the player who has nothing to move in has won.
    pub(super) fn all(&mut self, allowance: &mut Allowance) -> Result<Set, Halt> {
        self.lost(self.pieces.len(), self.only_nothing(), allowance)
    }

    /// The lost sums of the first `count` pieces, if those in `won` are won outright.
    fn lost(&mut self, count: usize, won: Set, allowance: &mut Allowance) -> Result<Set, Halt> {
        if won == ALL {
            return Ok(EMPTY);
        }
        let Some(last) = count.checked_sub(1) else { return Ok(ALL) };
        if let Some(&known) = self.pieces[last].lost.get(&won) {
            return Ok(known);
        }
        // A stage is the place in the layers of `won`, and the sums that a move in the last piece wins.
        let mut stages = Vec::new();
        let mut layers = Vec::new();
        let mut stage = (0, EMPTY);
        let again = loop {
            if let Some(again) = stages.iter().position(|&earlier| earlier == stage) {
                break again;
            }
            stages.push(stage);
            allowance.spend(1 + stages.len() / 256)?;
            allowance.admit(stages.len() / 2)?;
            let (outright, next_place) = self.sets.layer(won, last as u32, stage.0);
            let won_here = self.sets.union(outright, stage.1, allowance)?;
            let layer = self.lost(last, won_here, allowance)?;
            layers.push(layer);
            stage = (next_place, self.reaching(last, layer, allowance)?);
        };
        let lost = self.sets.of_layers(last as u32, layers, again);
        self.pieces[last].lost.insert(won, lost);
        Ok(lost)
    }

    /// The sums beside which a move in `piece` leads into `target`.
    fn reaching(&mut self, piece: usize, target: Set, allowance: &mut Allowance) -> Result<Set, Halt> {
        if let Some(&known) = self.pieces[piece].reaching.get(&target) {
            return Ok(known);
        }
        let options = &self.pieces[piece].options;
        allowance.spend(options.len() / 4)?;
        let before =
            |option: &Word| option.iter().try_fold(target, |set, &part| self.sets.before_adding(set, part, allowance));
        let mut sets = options.iter().map(before).collect::<Result<Vec<_>, _>>()?;
        sets.sort_unstable();
        sets.dedup();
        let union = sets.into_iter().try_fold(EMPTY, |all, set| self.sets.union(all, set, allowance))?;
        self.pieces[piece].reaching.insert(target, union);
        Ok(union)
    }
}
