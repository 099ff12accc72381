//! How a game is won: by the last move, by avoiding it, or by the score of the end that play reaches.

use std::sync::Arc;

use foldhash::fast::RandomState;
use indexmap::IndexSet;
use strum::{IntoStaticStr, VariantArray};

use super::{GameGraph, Position};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::store::SparseColumn;
use crate::base::text::{counted, quoted};
use crate::theory::value::Score;

/// How a game is won.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Play {
    /// The player who cannot move loses.
    #[default]
    Normal,
    /// The player who cannot move wins.
    Misere,
    /// Each end has a score, which the first player maximises and the second minimises.
    Scored,
}

/// The scores of a game's ends.
///
/// Minimax only compares scores. So each end holds the *rank* of its score among the different ones, which takes far
/// less room in the cache.
pub(crate) struct Scores {
    /// The different scores, in ascending order.
    pub(crate) distinct: Vec<Score>,
    /// For each position, the index of its score in `distinct`. It is 0 where there are moves.
    pub(crate) ranks: SparseColumn,
}

impl GameGraph {
    /// How the game is won. It is normal play unless the game says otherwise.
    pub fn play(&self) -> Play {
        self.stated_play.unwrap_or_default()
    }

    /// How the game is won, if its file or its maker has said so. A game with scores has.
    pub fn stated_play(&self) -> Option<Play> {
        self.stated_play
    }

    /// Whether the ends have scores.
    #[inline]
    pub fn is_scored(&self) -> bool {
        self.scores.is_some()
    }

    /// The same game under another play. Fails for scored play if the ends have no [scores](Self::with_scores).
    pub fn with_play(self, play: Play) -> Result<Self> {
        match play {
            Play::Scored if self.is_scored() => Ok(self),
            Play::Scored => self.with_scores([]),
            _ => Ok(Self { stated_play: Some(play), scores: None, ..self }),
        }
    }

    /// The same graph with the play, the scores and the players of `other`, which has its moves under other names.
    ///
    /// # Panics
    ///
    /// Panics if the two differ in their moves.
    #[must_use]
    pub fn with_play_of(self, other: &Self) -> Self {
        let is_alike = |at| self.options(at).eq(other.options(at));
        assert!(self.position_count() == other.position_count() && self.positions().all(is_alike), "the moves differ");
        Self { stated_play: other.stated_play, scores: other.scores.clone(), players: other.players.clone(), ..self }
    }

    /// The same graph as a scored game, in place of any marked endings. The first player moves at the start, unless
    /// the game has [players](Self::with_players).
    ///
    /// Fails if an end has no score, if a position with moves has one, or if the game has splits.
    ///
    /// ```
    /// use grundy::{GameGraph, Score};
    ///
    /// let graph = GameGraph::from_moves([("root", "safe"), ("root", "risk"), ("risk", "good"), ("risk", "bad")])?;
    /// let scores = [(graph.find("safe")?, 1), (graph.find("good")?, 5), (graph.find("bad")?, -2)];
    /// let graph = graph.with_scores(scores.map(|(end, score)| (end, Score::from(score))))?;
    /// assert_eq!(graph.solve()?.score(graph.find("root")?), Some(Score::from(1)));
    /// # Ok::<(), grundy::Error>(())
    /// ```
    pub fn with_scores(self, scores: impl IntoIterator<Item = (Position, Score)>) -> Result<Self> {
        if self.has_splits() {
            let error = Error::new(ErrorKind::Undefined, "a scored game has no sums, and so cannot have splits");
            return Err(error.with_help("draw the game without sum=true"));
        }
        // Each end first holds the number of its score in the order of arrival, plus one.
        let mut arrived = IndexSet::<Score, RandomState>::default();
        let mut ranks = SparseColumn::default();
        for (position, score) in scores {
            if !self.is_end(position) {
                let text = format!("{} is given a score, but it has moves", quoted(&self.shown(position)));
                return Err(Error::input(text).with_help("give scores only to the ends"));
            }
            ranks.set(position.index(), arrived.insert_full(score).0 as u32 + 1);
        }
        let mut lacking = self.positions().filter(|&at| self.is_end(at) && ranks.get(at.index()) == 0);
        if let Some(end) = lacking.next() {
            return Err(self.no_score(end, lacking.count()).with_help("give every end a number"));
        }
        let mut distinct: Vec<Score> = arrived.iter().copied().collect();
        distinct.sort_unstable();
        let sorted: Vec<u32> = arrived.iter().map(|score| distinct.partition_point(|it| it < score) as u32).collect();
        ranks.renumber(|number| number.checked_sub(1).map_or(0, |index| sorted[index as usize]));
        let scores = Some(Arc::new(Scores { distinct, ranks }));
        let graph = Self { stated_play: Some(Play::Scored), scores, endings: None, ..self };
        Ok(if graph.players.is_some() { graph } else { graph.with_players(["", ""], []) })
    }

    /// The error for an `end` that has no score, like so many `others`.
    pub(crate) fn no_score(&self, end: Position, others: usize) -> Error {
        let text = format!("the end {} has no score", quoted(&self.shown(end)));
        Error::input(if others == 0 { text } else { format!("{text}, like {}", counted(others, "other")) })
    }

    /// The score of `position`, if it is an end of a scored game.
    pub fn end_score(&self, position: Position) -> Option<Score> {
        let scores = self.scores.as_ref()?;
        self.is_end(position).then(|| scores.distinct[scores.ranks.get(position.index()) as usize])
    }

    pub(crate) fn scores(&self) -> Option<&Scores> {
        self.scores.as_deref()
    }
}
