//! Tells how one game differs from another: in its positions and moves, and in what those are worth.
//!
//! A position is the same in both games if it has the same name. Failing that, a label will do for a name, so that a
//! drawing with nodes `n0`, `n1`, … can be compared with a rule.

use foldhash::{HashMap, HashSet};

use crate::theory::graph::{GameGraph, Play, Player, Position};
use crate::theory::solve::Solution;
use crate::theory::value::{Outcome, Score};

/// The positions and moves that an old and a new graph do not share. Finding them takes time about linear in both.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GraphDifference {
    /// The positions that only the new graph has.
    pub added_positions: Vec<Position>,
    /// The positions that only the old graph has.
    pub removed_positions: Vec<Position>,
    /// The moves that only the new graph has, by its positions.
    pub added_moves: Vec<[Position; 2]>,
    /// The moves that only the old graph has, by its positions.
    pub removed_moves: Vec<[Position; 2]>,
    /// The positions of the new graph that are marked otherwise than in the old: as a split, or with an ending.
    pub marked_otherwise: Vec<Position>,
    /// The ends of the new graph that have another score in the old, if both are scored.
    pub scored_otherwise: Vec<Position>,
    /// The positions of the new graph at which another player moves in the old, if either graph names the player there.
    pub moved_otherwise: Vec<Position>,
    pub(crate) old: GameGraph,
    pub(crate) new: GameGraph,
    /// For each position of the old graph, the one that it is in the new.
    pub(crate) in_new: Vec<Option<Position>>,
    pub(crate) in_old: Vec<Option<Position>>,
}

/// The positions that have no match yet by their labels; `None` for a label that several have.
fn unmatched_by_label<'a>(graph: &'a GameGraph, matches: &[Option<Position>]) -> HashMap<&'a str, Option<Position>> {
    let mut by_label = HashMap::default();
    for position in graph.positions().filter(|position| matches[position.index()].is_none()) {
        by_label.entry(graph.label(position)).and_modify(|only| *only = None).or_insert(Some(position));
    }
    by_label.remove("");
    by_label
}

/// The moves of `graph` that `other` lacks. A split may have a part several times, and each counts.
fn moves_only_in(graph: &GameGraph, other: &GameGraph, in_other: &[Option<Position>]) -> Vec<[Position; 2]> {
    let mut moves = Vec::new();
    let mut counts = vec![0u32; other.position_count()];
    for from in graph.positions() {
        let others = in_other[from.index()].map_or(&[][..], |same| other.rows().row(same.0));
        for &to in others {
            counts[to as usize] += 1;
        }
        for to in graph.options(from) {
            match in_other[to.index()].map(|same| &mut counts[same.index()]) {
                Some(count @ 1..) => *count -= 1,
                _ => moves.push([from, to]),
            }
        }
        for &to in others {
            counts[to as usize] = 0;
        }
    }
    moves
}

/// The moves that only `new` has, and those of `old` that some copy of their position lacks there.
fn moves_apart_in_copies(
    old: &GameGraph,
    new: &GameGraph,
    in_old: &[Option<Position>],
    in_new: &[Option<Position>],
) -> [Vec<[Position; 2]>; 2] {
    let mut added = Vec::new();
    let mut removed = Vec::new();
    for from in new.positions() {
        let before = in_old[from.index()];
        let right: HashSet<Position> = before.into_iter().flat_map(|before| old.options(before)).collect();
        let drawn: HashSet<Position> = new.options(from).filter_map(|to| in_old[to.index()]).collect();
        let is_extra = |to: &Position| in_old[to.index()].is_none_or(|to| !right.contains(&to));
        added.extend(new.options(from).filter(is_extra).map(|to| [from, to]));
        removed.extend(before.into_iter().flat_map(|before| right.difference(&drawn).map(move |&to| [before, to])));
    }
    for from in old.positions().filter(|from| in_new[from.index()].is_none()) {
        removed.extend(old.options(from).map(|to| [from, to]));
    }
    removed.sort_unstable();
    removed.dedup();
    [added, removed]
}

/// Whether another player is to move at a position of `new` than at one of `old`; `None` if a game does not tell who is.
///
/// Players are known by their names, but in scored games by whether they want a high score.
fn has_other_mover((old, before): (&GameGraph, Position), (new, now): (&GameGraph, Position)) -> Option<bool> {
    let mover_before = old.player(before)?;
    let mover_now = new.player(now)?;
    let is_on_other_side = mover_before != mover_now;
    Some(match old.player_name(mover_before).zip(new.player_name(mover_now)) {
        Some((one, other)) if !(old.is_scored() && new.is_scored()) => one != other,
        _ => is_on_other_side,
    })
}

impl GraphDifference {
    /// What has changed from `old` to `new`.
    pub fn new(old: &GameGraph, new: &GameGraph) -> Self {
        let mut in_new: Vec<_> = old.positions().map(|position| new.get(old.name(position))).collect();
        let mut in_old: Vec<_> = new.positions().map(|position| old.get(new.name(position))).collect();
        let new_labels = unmatched_by_label(new, &in_old);
        for (label, before) in unmatched_by_label(old, &in_new) {
            if let (Some(before), Some(&Some(now))) = (before, new_labels.get(label)) {
                in_new[before.index()] = Some(now);
                in_old[now.index()] = Some(before);
            }
        }
        Self::of_matches(old, new, in_old)
    }

    /// The difference if each position of `new` is the one of `old` that `in_old` gives. In a tree, several may be the same.
    pub(super) fn of_matches(old: &GameGraph, new: &GameGraph, in_old: Vec<Option<Position>>) -> Self {
        let mut in_new = vec![None; old.position_count()];
        for (now, before) in new.positions().zip(&in_old).rev() {
            if let Some(before) = before {
                in_new[before.index()] = Some(now);
            }
        }
        let has_copies = in_old.iter().flatten().count() > in_new.iter().flatten().count();
        let [added_moves, removed_moves] = if has_copies {
            moves_apart_in_copies(old, new, &in_old, &in_new)
        } else {
            [moves_only_in(new, old, &in_old), moves_only_in(old, new, &in_new)]
        };
        let marks = |graph: &GameGraph, position| (graph.is_split(position), graph.ending(position));
        let is_marked_otherwise =
            |&now: &Position| in_old[now.index()].is_some_and(|it| marks(old, it) != marks(new, now));
        let has_other_score = |&now: &Position| {
            let scores = in_old[now.index()].and_then(|before| old.end_score(before)).zip(new.end_score(now));
            scores.is_some_and(|(before, now)| before != now)
        };
        let has_other_player = |&now: &Position| {
            let Some(before) = in_old[now.index()] else { return false };
            let is_named = old.named_player(before).or(new.named_player(now)).is_some();
            is_named && has_other_mover((old, before), (new, now)) == Some(true)
        };
        Self {
            added_positions: new.positions().filter(|position| in_old[position.index()].is_none()).collect(),
            removed_positions: old.positions().filter(|position| in_new[position.index()].is_none()).collect(),
            added_moves,
            removed_moves,
            marked_otherwise: new.positions().filter(is_marked_otherwise).collect(),
            scored_otherwise: new.positions().filter(has_other_score).collect(),
            moved_otherwise: new.positions().filter(has_other_player).collect(),
            old: old.clone(),
            new: new.clone(),
            in_new,
            in_old,
        }
    }

    /// Whether both graphs have the same positions, moves, marks, scores and players.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The number of positions, moves, marks, scores and players that differ.
    pub fn len(&self) -> usize {
        let positions = [
            &self.added_positions, &self.removed_positions, &self.marked_otherwise, &self.scored_otherwise,
            &self.moved_otherwise,
        ];
        positions.map(Vec::len).iter().sum::<usize>() + self.added_moves.len() + self.removed_moves.len()
    }
}

/// What an edit has done to a game.
///
/// ```
/// use grundy::{Difference, GameGraph};
///
/// let old = GameGraph::from_moves([("a", "b"), ("b", "c")])?.solve()?;
/// let new = GameGraph::from_moves([("a", "b"), ("b", "c"), ("a", "c")])?.solve()?;
/// let difference = Difference::new(&old, &new);
/// assert_eq!((difference.graph.added_moves.len(), difference.changed.len()), (1, 1));
/// assert_eq!(difference.has_other_winner(), Some(true));
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Difference {
    /// How the two graphs differ.
    pub graph: GraphDifference,
    /// Each position whose value, outcome or score has changed, as it is in the old game and in the new.
    pub changed: Vec<[Position; 2]>,
    pub(crate) old: Solution,
    pub(crate) new: Solution,
}

/// Whether `player` of the `old` game plays in the `new` one too, and has not just been renamed.
fn is_in_both(old: &GameGraph, new: &GameGraph, player: Player) -> bool {
    let names = Player::BOTH.map(|player| new.player_name(player));
    old.player_name(player).is_none() || names.contains(&None) || names.contains(&old.player_name(player))
}

/// The score of `position` if the first player is to move there and if the second is, as far as each can be.
fn scores_of(solution: &Solution, position: Position) -> [Option<Score>; 2] {
    Player::BOTH.map(|mover| solution.score_with(position, solution.graph().player(position).unwrap_or(mover)))
}

impl Difference {
    /// What has changed from `old` to `new`.
    pub fn new(old: &Solution, new: &Solution) -> Self {
        let graph = GraphDifference::new(old.graph(), new.graph());
        let shared = new.graph().positions().filter_map(|now| Some([graph.in_old[now.index()]?, now]));
        let has_changed = |&[before, now]: &[Position; 2]| {
            if old.graph().is_scored() || new.graph().is_scored() {
                return scores_of(old, before) != scores_of(new, now);
            }
            old.outcome(before) != new.outcome(now) || old.value(before) != new.value(now)
        };
        Self { changed: shared.filter(has_changed).collect(), graph, old: old.clone(), new: new.clone() }
    }

    /// The play of the old game and of the new.
    pub fn plays(&self) -> [Play; 2] {
        [self.old.play(), self.new.play()]
    }

    /// The outcome at the start of the old game and of the new, where each has a start and is not scored.
    pub fn outcomes(&self) -> [Option<Outcome>; 2] {
        [&self.old, &self.new].map(|solution| {
            let start = solution.graph().start()?;
            (!solution.graph().is_scored()).then(|| solution.outcome(start))
        })
    }

    /// The score at the start of the old game and of the new, where each has a start and is scored.
    pub fn scores(&self) -> [Option<Score>; 2] {
        [&self.old, &self.new].map(|solution| solution.score(solution.graph().start()?))
    }

    /// Whether the games have different results from their starts; `None` if one has no start, or is scored.
    ///
    /// If both tell who moves there, the winner is that player or the other. If not, it is the first to move or the second.
    pub fn has_other_winner(&self) -> Option<bool> {
        let [before, now] = self.outcomes();
        let [old, new] = [self.old.graph(), self.new.graph()];
        let has_changed_sides = has_other_mover((old, old.start()?), (new, new.start()?)) == Some(true)
            && Player::BOTH.iter().all(|&player| is_in_both(old, new, player));
        Some(before? != if has_changed_sides { now?.opposite() } else { now? })
    }

    /// Whether the games have different scores from their starts; `None` if one has no start, or is not scored.
    pub fn has_other_score(&self) -> Option<bool> {
        let [before, now] = self.scores();
        Some(before? != now?)
    }

    /// Whether both games have a start, and those are different positions.
    pub(crate) fn has_other_start(&self) -> bool {
        let starts = self.old.graph().start().zip(self.new.graph().start());
        starts.is_some_and(|(before, now)| self.graph.in_new[before.index()] != Some(now))
    }

    /// Whether the two are the same game.
    pub fn is_empty(&self) -> bool {
        self.graph.is_empty()
            && self.changed.is_empty()
            && !self.has_other_start()
            && self.old.play() == self.new.play()
    }
}
