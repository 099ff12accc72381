//! Finds which position of the right game each position of someone's drawing is.
//!
//! Names and labels are trusted first, since a drawing that calls a position `5` is wrong if that has the moves of 4. Only
//! where they do not tell is the shape of the graph asked.

mod shape;
mod texts;

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};
use shape::Shape;
use strum::IntoStaticStr;
pub(crate) use texts::TextIndex;
use texts::sorted_numbers;

use super::compare::GraphDifference;
use super::graph::{GameGraph, GraphBuilder, Position};

/// The most positions that are matched by the shape of the graph.
pub const MOST_POSITIONS: usize = 1000;

/// For each position of a drawing, the one of the right game that it is.
type Matches = Vec<Option<Position>>;

/// What told which position is which.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum MatchedBy {
    /// Their names.
    Name,
    /// Their labels, or the numbers in those.
    Label,
    /// The moves between them.
    Shape,
    /// Nothing did: the drawing has names of its own, and another shape.
    Nothing,
}

/// A drawing beside the right game.
///
/// ```
/// use grundy::GameGraph;
/// use grundy::theory::matching::{MatchedBy, Matching};
///
/// let right = GameGraph::from_moves([("2", "1"), ("2", "0"), ("1", "0")])?;
/// let matching = Matching::new(&right, &GameGraph::from_moves([("a", "b"), ("b", "c"), ("a", "c")])?);
/// assert!(matching.by == MatchedBy::Shape && matching.difference.is_empty());
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Matching {
    /// What told which position is which.
    pub by: MatchedBy,
    /// Whether the drawing is the right game with every move turned round.
    pub is_reversed: bool,
    /// How the drawing differs from the right game, which is the old one there.
    pub difference: GraphDifference,
}

impl Matching {
    /// The matching under which `drawn` differs least from `right`, of those that its names allow.
    ///
    /// If the order of its heaps does not matter in `right`, then `drawn` may have one position for all their orders.
    pub fn new(right: &GameGraph, drawn: &GameGraph) -> Self {
        let whole = Self::of(right, drawn);
        let is_done =
            whole.is_reversed || whole.difference.is_empty() || drawn.position_count() >= right.position_count();
        let merged = if is_done { None } else { without_order_of_heaps(right) };
        let merged = merged.map(|right| Self::of(&right, drawn));
        merged
            .filter(|merged| merged.difference.removed_positions.is_empty() && merged.faults() < whole.faults())
            .unwrap_or(whole)
    }

    /// How many things are wrong under this matching.
    fn faults(&self) -> usize {
        if self.is_reversed { 1 } else { self.difference.len() }
    }

    fn of(right: &GameGraph, drawn: &GameGraph) -> Self {
        let index = TextIndex::new(right);
        let by_text: Matches = drawn.positions().map(|at| index.find(drawn.label(at))).collect();
        let is_shown = |at: Position| by_text[at.index()].is_some() && !is_identifier(drawn.label(at));
        let is_named_throughout = drawn.positions().all(is_shown);
        let has_repeats = by_text.iter().collect::<HashSet<_>>().len() < by_text.len();
        if is_named_throughout && is_turned_round(right, drawn, &by_text) {
            return Self { is_reversed: true, ..Self::by_names(right, drawn, by_text) };
        }
        let mut candidates = Vec::new();
        // A node's name is hidden behind its label, so it counts only where the labels do not tell all.
        if !is_named_throughout || has_repeats {
            candidates.push(Self::by_names(right, drawn, GraphDifference::new(right, drawn).in_old));
        }
        candidates.push(Self::by_names(right, drawn, by_text));
        if !is_named_throughout && candidates.iter().all(|it| it.faults() > 0) && !names_heaps(right, drawn) {
            candidates.extend(Self::by_shape(right, drawn));
        }
        candidates.into_iter().min_by_key(Self::faults).expect("there is one at least")
    }

    /// The matching with `matches` that names or labels have given.
    fn by_names(right: &GameGraph, drawn: &GameGraph, matches: Matches) -> Self {
        let by = if matches.iter().all(Option::is_none) {
            MatchedBy::Nothing
        } else if drawn.positions().all(|at| right.get(drawn.name(at)) == matches[at.index()]) {
            MatchedBy::Name
        } else {
            MatchedBy::Label
        };
        Self { by, is_reversed: false, difference: GraphDifference::of_matches(right, drawn, matches) }
    }

    /// The matching of a drawing that has the shape of `right`: as it is, turned round, or but for one move.
    fn by_shape(right: &GameGraph, drawn: &GameGraph) -> Option<Self> {
        if right.position_count().max(drawn.position_count()) > MOST_POSITIONS {
            return None;
        }
        let [right_shape, drawn_shape] = [right, drawn].map(Shape::of);
        let matching = |matches| Self {
            by: MatchedBy::Shape,
            is_reversed: false,
            difference: GraphDifference::of_matches(right, drawn, matches),
        };
        let same = drawn_shape.matches_in(&right_shape).map(matching);
        same.or_else(|| Self::of_turned_shape(right, drawn))
            .or_else(|| drawn_shape.matches_but_for_one_move(&right_shape).map(matching))
    }

    /// The matching of a drawing that has the shape of `right` once its arrows are turned round.
    pub(crate) fn of_turned_shape(right: &GameGraph, drawn: &GameGraph) -> Option<Self> {
        let matches = Shape::of(drawn).reversed().matches_in(&Shape::of(right))?;
        Some(Self {
            by: MatchedBy::Shape,
            is_reversed: true,
            difference: GraphDifference::of_matches(right, drawn, matches),
        })
    }
}

/// Whether the labels of `drawn` name heaps as those of `right` do, so that a wrong one is a mistake and no free choice.
fn names_heaps(right: &GameGraph, drawn: &GameGraph) -> bool {
    let is_heap = |text: &str| text.trim_start_matches(['(', '[']).starts_with(|c: char| c.is_ascii_digit());
    let has_own_heap = |at| drawn.label(at) != drawn.name(at) && is_heap(drawn.label(at));
    !right.is_scored() && right.positions().all(|at| is_heap(right.label(at))) && drawn.positions().any(has_own_heap)
}

/// `game` with one position for all those that have the same heaps, if they all have the same options too.
fn without_order_of_heaps(game: &GameGraph) -> Option<GameGraph> {
    if game.is_scored() || game.has_endings() || game.has_splits() || game.has_players() {
        return None;
    }
    let mut first_with_heaps = HashMap::default();
    let first: Vec<Position> =
        game.positions().map(|at| *first_with_heaps.entry(sorted_numbers(game.label(at))).or_insert(at)).collect();
    let options = |from: Position| game.options(from).map(|to| first[to.index()]).collect::<BTreeSet<_>>();
    if first_with_heaps.len() == first.len() || game.positions().any(|at| options(at) != options(first[at.index()])) {
        return None;
    }
    let mut builder = GraphBuilder::new();
    for from in game.positions().filter(|&at| first[at.index()] == at) {
        builder.set_label(game.name(from), game.label(from));
        for to in options(from) {
            builder.add_move(game.name(from), game.name(to));
        }
    }
    builder.build().ok()?.with_play(game.play()).ok()
}

/// Whether `text` is like `n3` or `q0`, whose number may only count the nodes.
fn is_identifier(text: &str) -> bool {
    let number = text.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    (1..=2).contains(&(text.len() - number.len())) && number.parse::<u64>().is_ok()
}

/// Whether `drawn` has all the moves of `right` and no others, but each the other way round.
fn is_turned_round(right: &GameGraph, drawn: &GameGraph, matches: &Matches) -> bool {
    let moves = |graph: &GameGraph| -> Vec<(Position, Position)> {
        graph.positions().flat_map(|from| graph.options(from).map(move |to| (from, to))).collect()
    };
    let turned = |(from, to): (Position, Position)| matches[to.index()].zip(matches[from.index()]);
    let turned: Option<HashSet<_>> = moves(drawn).into_iter().map(turned).collect();
    matches.iter().all(Option::is_some)
        && turned.is_some_and(|turned| !turned.is_empty() && turned == moves(right).into_iter().collect())
}
