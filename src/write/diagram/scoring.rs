//! What a figure tells of a scored game: the score of each position, the best moves, and one line of best play.

use std::fmt;

use foldhash::HashSet;

use crate::theory::graph::{GameGraph, Player, Position};
use crate::theory::solve::Solution;
use crate::theory::value::Score;

/// The score of a position with best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ShownScore {
    One(Score),
    /// Either player can be to move. These are the scores if the first is, and if the second is.
    ByMover([Score; 2]),
}

impl ShownScore {
    /// `None` unless the game is scored. `mover` is the player to move, if the figure fixes that.
    #[inline]
    pub(crate) fn of(solution: &Solution, position: Position, mover: Option<Player>) -> Option<Self> {
        let score = solution.score(position)?;
        Some(match mover {
            Some(mover) => Self::One(solution.score_with(position, mover)?),
            None if solution.graph().depends_on_mover(position) => {
                Self::ByMover([score, solution.score_with(position, Player::Second)?])
            }
            None => Self::One(score),
        })
    }
}

impl fmt::Display for ShownScore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::One(score) => write!(f, "{score}"),
            Self::ByMover([first, second]) => write!(f, "{first} / {second}"),
        }
    }
}

/// Whether a move of a scored game keeps the score for `mover`, or without one for either player.
pub(crate) fn is_best_move(solution: &Solution, from: Position, to: Position, mover: Option<Player>) -> bool {
    let keeps_score = |mover: Player| solution.score_with(to, mover.opponent()) == solution.score_with(from, mover);
    mover.map_or_else(|| Player::BOTH.into_iter().any(keeps_score), keeps_score)
}

/// What holds for a scored game as a whole. It is empty for any other.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scoring {
    /// The moves of one line of best play.
    pub(crate) best_line: HashSet<(Position, Position)>,
    /// Whether every end has its score in its text. At just some, the same number would be a coincidence.
    texts_have_scores: bool,
}

impl Scoring {
    /// The scoring of a game in which play begins at `start`.
    pub(crate) fn new(solution: &Solution, start: Option<Position>) -> Self {
        let graph = solution.graph();
        if !graph.is_scored() {
            return Self::default();
        }
        let line = start.map(|start| solution.scored_line(start, graph.opener(start))).unwrap_or_default();
        let has_score = |end| graph.end_score(end).is_none_or(|score| has_number(graph.label(end), score));
        Self {
            best_line: line.array_windows().map(|[(from, _), (to, _)]| (*from, *to)).collect(),
            texts_have_scores: graph.positions().all(has_score),
        }
    }

    /// Whether `position` is an end whose own text says its score.
    pub(crate) fn is_in_text(&self, graph: &GameGraph, position: Position) -> bool {
        let is_said = |score| self.texts_have_scores || Score::from_text(graph.label(position)) == Some(score);
        graph.end_score(position).is_some_and(is_said)
    }
}

/// Whether `score` stands in `text` as a number, and not as a part of a name such as `leaf-3`.
fn has_number(text: &str, score: Score) -> bool {
    let is_between = |c: char| !c.is_ascii_alphanumeric() && !"._+-−–".contains(c);
    text.split(is_between).any(|word| Score::from_text(word) == Some(score))
}
