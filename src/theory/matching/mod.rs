//! Finds which position of the right game each position of someone's drawing is.
//!
//! Names and labels are trusted first, since a drawing that calls a position `5` is wrong if that has the moves of 4. Only
//! where they do not tell is the [`shape`] of the graph asked.

mod shape;
mod texts;

use foldhash::HashSet;
use shape::Shape;
use strum::IntoStaticStr;
pub(crate) use texts::TextIndex;

use super::compare::GraphDifference;
use super::graph::{GameGraph, Position};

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
    pub fn new(right: &GameGraph, drawn: &GameGraph) -> Self {
        let matching = |by, matches| Self {
            by,
            is_reversed: false,
            difference: GraphDifference::of_matches(right, drawn, matches),
        };
        let difference = GraphDifference::new(right, drawn);
        let has_same_names = drawn.positions().all(|at| right.get(drawn.name(at)) == difference.in_old[at.index()]);
        let by = if has_same_names { MatchedBy::Name } else { MatchedBy::Label };
        let by_name = Self { by, is_reversed: false, difference };
        if by_name.difference.is_empty() {
            return by_name;
        }
        let index = TextIndex::new(right);
        let by_text = |position| index.find(drawn.label(position));
        let shown: Matches =
            drawn.positions().map(|at| by_text(at).filter(|_| !is_identifier(drawn.label(at)))).collect();
        let identifiers = drawn.positions().map(by_text).collect();
        let mut candidates =
            vec![by_name, matching(MatchedBy::Label, shown.clone()), matching(MatchedBy::Label, identifiers)];
        let is_named_throughout = shown.iter().all(Option::is_some);
        let is_any_right = candidates.iter().any(|it| it.difference.is_empty());
        if !is_any_right && is_turned_round(right, drawn, &shown) {
            let by = if candidates[0].difference.in_old == shown { by } else { MatchedBy::Label };
            return Self { is_reversed: true, ..matching(by, shown) };
        }
        if !is_any_right && !is_named_throughout && right.position_count().max(drawn.position_count()) <= MOST_POSITIONS
        {
            let [right_shape, drawn_shape] = [right, drawn].map(Shape::of);
            if let Some(matches) = drawn_shape.matches_in(&right_shape) {
                return matching(MatchedBy::Shape, matches);
            } else if let Some(turned) = Self::of_turned_shape(right, drawn) {
                return turned;
            }
            candidates
                .extend(drawn_shape.matches_but_for_one_move(&right_shape).map(|it| matching(MatchedBy::Shape, it)));
        }
        let best = candidates.into_iter().min_by_key(|it| it.difference.len()).expect("there are three at least");
        let has_no_match = best.difference.in_old.iter().all(Option::is_none);
        Self { by: if has_no_match { MatchedBy::Nothing } else { best.by }, ..best }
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
