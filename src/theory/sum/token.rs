//! One component of a sum: a token on a solved graph, some heaps under a rule, or a position that is searched.
//!
//! Heaps can be far too large for a graph, so they carry only a table of heap values. A [`Token`] hides the difference: it
//! gives the value and the moves of any kind, and the token that a move leaves.

use std::borrow::Cow;
use std::sync::Arc;

use super::searched::Searched;
use crate::base::error::Result;
use crate::theory::graph::{DEFAULT_MAX_POSITIONS, Ending, GameGraph, Player, Position, Stop};
use crate::theory::rules::{HeapMove, HeapStep, HeapValues, Heaps, Rule};
use crate::theory::solve::{Move, ResultsAhead, Solution, replaced};
use crate::theory::value::{Nimber, Temper, Value};

/// A game in a given position, as a component of a [`Sum`](crate::Sum).
#[derive(Clone, Debug)]
pub struct Token {
    pub(super) game: Arc<str>,
    /// Whether it was made for misère play.
    pub(super) is_misere: bool,
    /// In a game with players, who is to move, where the position or the moves that led there tell that.
    pub(crate) mover: Option<Player>,
    pub(crate) place: Place,
}

/// Where a token stands.
#[derive(Clone, Debug)]
pub(crate) enum Place {
    /// On one position of a graph, or on several after a move in one part of a split.
    Graph(Solution, Vec<Position>),
    /// On some heaps of a heap game.
    Heaps(Arc<HeapValues>, Heaps, Rule),
    /// On a position of a game that is searched.
    Searched(Arc<Searched>),
}

/// A move of one token.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Step {
    /// The move is from the position in `slot`, or from a part of it.
    Graph { slot: usize, step: Move },
    /// The move is in the heap whose index is `slot`.
    Heap { slot: usize, step: HeapMove },
    /// The move has this index among those of a searched position.
    Searched(usize),
}

/// The steps for the `moves` that each of the `heaps` has. Of heaps that cannot be told apart, only one moves.
pub(super) fn in_each_heap<I: IntoIterator<Item = HeapMove>>(
    heaps: &Heaps,
    moves: impl Fn(u64) -> I,
) -> impl Iterator<Item = Step> {
    heaps
        .distinct()
        .flat_map(move |slot| moves(heaps.sizes[slot]).into_iter().map(move |step| Step::Heap { slot, step }))
}

impl Token {
    /// The name of the game.
    pub fn game(&self) -> &str {
        &self.game
    }

    /// The token of the same game at another place.
    fn at(&self, place: Place) -> Self {
        Self { game: self.game.clone(), is_misere: self.is_misere, mover: self.mover, place }
    }

    /// The graph that the token stands on, if its game has one.
    pub(crate) fn graph(&self) -> Option<&GameGraph> {
        if let Place::Graph(solution, _) = &self.place { Some(solution.graph()) } else { None }
    }

    /// Who makes the next move, in a game with players. Where either could, it is the first.
    pub(crate) fn opener(&self) -> Option<Player> {
        self.graph()?.has_players().then(|| self.mover.unwrap_or(Player::First))
    }

    /// Who is to move after `step`, in a game with players.
    fn mover_after(&self, step: Step) -> Option<Player> {
        let Step::Graph { step, .. } = step else { return None };
        let graph = self.graph()?;
        let mover = self.opener()?;
        // The turn passes with every move in a split, whatever its parts say.
        Some(if graph.has_splits() { mover.opponent() } else { graph.player_after(mover, step.to) })
    }

    /// The name of the position.
    pub fn position(&self) -> String {
        self.spelled(GameGraph::name_in_play)
    }

    /// The position as it is [shown](crate::GameGraph::shown) to a person.
    pub fn shown(&self) -> String {
        self.spelled(GameGraph::shown)
    }

    /// The position in words, where `name` gives those for a position of a graph.
    fn spelled(&self, name: fn(&GameGraph, Position) -> Cow<'_, str>) -> String {
        match &self.place {
            Place::Graph(solution, parts) => {
                parts.iter().map(|&at| name(solution.graph(), at)).collect::<Vec<_>>().join("+")
            }
            Place::Heaps(_, heaps, _) => heaps.to_string(),
            Place::Searched(searched) => searched.position.name(),
        }
    }

    /// The position as a board, if its label has several lines.
    pub(crate) fn board(&self) -> Option<String> {
        let on_graph = self.on_graph().and_then(|(solution, position)| solution.graph().shown_as_board(position));
        on_graph.or_else(|| self.searched()?.position.board())
    }

    /// What `step` reaches as a board, if its label has several lines.
    pub(crate) fn board_after(&self, step: Step) -> Option<String> {
        match (&self.place, step) {
            (Place::Graph(solution, _), Step::Graph { step, .. }) => solution.graph().shown_as_board(step.to),
            (Place::Searched(searched), Step::Searched(index)) => searched.move_at(index).ok()?.to.board(),
            _ => None,
        }
    }

    /// The names of the positions in the token's game that have `text` as their label.
    pub(crate) fn names_labelled(&self, text: &str) -> Vec<&str> {
        let Place::Graph(solution, _) = &self.place else { return Vec::new() };
        solution.graph().labelled(text).into_iter().map(|position| solution.graph().name(position)).collect()
    }

    /// How the position is marked to end, if it is.
    pub(crate) fn ending(&self) -> Option<Ending> {
        self.on_graph().and_then(|(solution, position)| solution.graph().ending(position))
    }

    /// The marked results that the token can reach.
    pub(crate) fn results_ahead(&self) -> ResultsAhead {
        let Place::Graph(solution, positions) = &self.place else { return ResultsAhead::None };
        positions.iter().map(|&position| solution.results_ahead(position)).max().unwrap_or(ResultsAhead::None)
    }

    /// Whether the token's marked results keep it out of any sum under these rules.
    pub(crate) fn must_play_alone(&self, is_misere: bool) -> bool {
        self.results_ahead().rules_out_sums(is_misere)
    }

    /// The normal-play value.
    pub fn value(&self) -> Value {
        match &self.place {
            Place::Graph(solution, positions) => Value::total(positions.iter().map(|&at| solution.value(at))),
            Place::Heaps(values, heaps, _) => Value::total(heaps.sizes.iter().map(|&it| Value::Finite(values.get(it)))),
            Place::Searched(searched) => Value::Finite(searched.value),
        }
    }

    /// The normal-play value, if it is finite. Unlike [`Self::value`], it never looks at the options.
    pub(crate) fn nimber(&self) -> Option<Nimber> {
        let Place::Graph(solution, positions) = &self.place else { return self.value().finite() };
        positions.iter().try_fold(Nimber::ZERO, |sum, &position| Some(sum ^ solution.nimber(position)?))
    }

    /// The solution and the position, if the token stands on one position of a graph.
    pub(crate) fn on_graph(&self) -> Option<(&Solution, Position)> {
        match &self.place {
            Place::Graph(solution, positions) if positions.len() == 1 => Some((solution, positions[0])),
            _ => None,
        }
    }

    pub(crate) fn searched(&self) -> Option<&Searched> {
        if let Place::Searched(searched) = &self.place { Some(searched) } else { None }
    }

    /// The misère value, where it is known without a search.
    pub(crate) fn misere_value(&self) -> Option<Nimber> {
        let by_tame_rule = || Some(Nimber::new(self.temper()?.misere_value(self.value().finite()?.get())?));
        self.on_graph().and_then(|(solution, position)| solution.misere_value(position)).or_else(by_tame_rule)
    }

    /// Whether the token is one ordinary position or one heap, rather than a sum.
    pub(crate) fn is_one_piece(&self) -> bool {
        let is_split = self.on_graph().is_some_and(|(solution, position)| solution.graph().is_split(position));
        self.part_count() <= 1 && !is_split
    }

    /// The number of positions or heaps that it stands on.
    pub(crate) fn part_count(&self) -> usize {
        match &self.place {
            Place::Graph(_, positions) => positions.len(),
            Place::Heaps(_, heaps, _) => heaps.sizes.len(),
            Place::Searched(_) => 1,
        }
    }

    /// A token for each heap, or for each target of a split.
    pub(crate) fn parts(&self) -> Vec<Self> {
        match &self.place {
            Place::Graph(solution, positions) => {
                let parts = match positions[..] {
                    [split] => solution.graph().options(split).collect(),
                    _ => positions.clone(),
                };
                parts.into_iter().map(|part| self.at(Place::Graph(solution.clone(), vec![part]))).collect()
            }
            Place::Heaps(values, heaps, rule) => {
                let alone =
                    |&size: &u64| Place::Heaps(values.clone(), Heaps { sizes: vec![size], ..*heaps }, rule.clone());
                heaps.sizes.iter().map(|size| self.at(alone(size))).collect()
            }
            Place::Searched(_) => vec![self.clone()],
        }
    }

    pub(crate) fn has_cycle(&self) -> bool {
        matches!(&self.place, Place::Graph(solution, _) if solution.has_cycle())
    }

    /// The temper, where it is known without a search.
    pub(crate) fn temper(&self) -> Option<Temper> {
        let tempers: Option<Vec<_>> = match &self.place {
            Place::Graph(solution, positions) => positions.iter().map(|&position| solution.temper(position)).collect(),
            Place::Heaps(values, heaps, _) => {
                let temper = |&heap: &u64| values.rule.is_tame().then(|| Temper::of_nim_heap(values.get(heap).get()));
                heaps.sizes.iter().map(temper).collect()
            }
            Place::Searched(_) => None,
        };
        tempers.map(Temper::total)
    }

    /// Every move. A huge heap has too many to take them all.
    pub(crate) fn steps(&self) -> Box<dyn Iterator<Item = Step> + '_> {
        match &self.place {
            Place::Graph(solution, positions) => {
                let mut seen = foldhash::HashSet::default();
                let from = |(slot, &position)| solution.moves_in_play(position).map(move |step| (slot, step));
                let all = positions.iter().enumerate().flat_map(from);
                let distinct = all.filter(move |&(_, step)| positions.len() == 1 || seen.insert(step));
                Box::new(distinct.map(|(slot, step)| Step::Graph { slot, step }))
            }
            Place::Heaps(values, heaps, _) => Box::new(in_each_heap(heaps, |heap| values.rule.moves(heap))),
            Place::Searched(searched) => Box::new(searched.indices().map(Step::Searched)),
        }
    }

    /// The moves after which the token has the value `wanted`. Of a searched game, it gives only those that are known.
    pub(super) fn steps_to(&self, wanted: Nimber) -> Box<dyn Iterator<Item = Step> + '_> {
        let value = self.nimber();
        match (&self.place, value) {
            (Place::Heaps(values, heaps, _), Some(value)) => {
                Box::new(in_each_heap(heaps, move |heap| values.moves_to(heap, wanted ^ value ^ values.get(heap))))
            }
            // A marked heap may be huge, so the one move in it that fits is worked out.
            (Place::Graph(solution, positions), _) if solution.graph().largest_heap().is_some() => {
                let edges = |(slot, &at)| solution.moves(at).into_iter().map(move |step| Step::Graph { slot, step });
                let left = move |size: u32| u32::try_from((wanted ^ value? ^ size.into()).get()).ok();
                let steps = positions.iter().enumerate().flat_map(edges).chain(self.steps_in_marked_heaps(left));
                let mut seen = foldhash::HashSet::default();
                let is_new = move |step: &Step| matches!(*step, Step::Graph { step, .. } if seen.insert(step));
                Box::new(steps.filter(move |&step| self.nimber_after(value, step) == Some(wanted)).filter(is_new))
            }
            _ => Box::new(self.steps().filter(move |&step| self.nimber_after(value, step) == Some(wanted))),
        }
    }

    /// For each marked or loose heap of the token, the move to the size that `left` gives for its own, if that is smaller.
    fn steps_in_marked_heaps(&self, left: impl Fn(u32) -> Option<u32>) -> Vec<Step> {
        let Place::Graph(solution, positions) = &self.place else { return Vec::new() };
        let mut heaps = indexmap::IndexMap::<_, _, foldhash::fast::RandomState>::default();
        for (slot, &position) in positions.iter().enumerate() {
            for heap in solution.heaps_in(position) {
                heaps.entry(heap).or_insert(slot);
            }
        }
        let step = |((heap, size), slot)| {
            Some(Step::Graph { slot, step: Move::in_heap(heap, size, left(size).filter(|&left| left < size)?) })
        };
        heaps.into_iter().filter_map(step).collect()
    }

    /// The value after `step`, if it is finite, and in a searched game known. `before` is the value now.
    pub(super) fn nimber_after(&self, before: Option<Nimber>, step: Step) -> Option<Nimber> {
        match (&self.place, step) {
            // A token is several positions only in a game with splits, where every value is finite.
            (Place::Graph(solution, _), Step::Graph { step: Move { from, to, .. }, .. }) => Some(
                solution.nimber(to)? ^ before.zip(solution.nimber(from)).map_or(Nimber::ZERO, |(all, part)| all ^ part),
            ),
            (Place::Heaps(values, heaps, _), Step::Heap { slot, step }) => {
                Some(before? ^ values.get(heaps.sizes[slot]) ^ values.after(step))
            }
            (Place::Searched(searched), Step::Searched(index)) => searched.value_after(index),
            _ => None,
        }
    }

    /// The names of what moves and of what it becomes, and the name of the move.
    pub(super) fn describe(&self, step: Step) -> (String, String, Option<String>) {
        match (&self.place, step) {
            (Place::Graph(solution, _), Step::Graph { step, .. }) => {
                let [from, to] = [step.from, step.to].map(|end| solution.graph().name_in_play(end).into());
                (from, to, step.label(solution.graph()).map(Into::into))
            }
            (Place::Heaps(_, heaps, _), Step::Heap { slot, step }) => {
                let label = HeapStep::new(heaps, slot, step).to_string();
                (heaps.to_string(), heaps.after(slot, step).to_string(), Some(label))
            }
            (Place::Searched(searched), Step::Searched(index)) => {
                // If the rules fail, the sum reports that in place of its moves.
                let Ok(step) = searched.move_at(index) else { return Default::default() };
                (searched.position.name(), step.to.name(), step.label)
            }
            _ => panic!("the move belongs to another sum"),
        }
    }

    /// The two ends of `step` as they are shown to a person, if that is not by their names.
    pub(super) fn shown_ends(&self, step: Step) -> Option<[String; 2]> {
        let (Place::Graph(solution, _), Step::Graph { step, .. }) = (&self.place, step) else { return None };
        let graph = solution.graph();
        let ends = [step.from, step.to];
        let differs = graph.has_labels() || ends.iter().any(|&end| graph.name_in_play(end).trim().is_empty());
        differs.then(|| ends.map(|end| graph.shown(end).into()))
    }

    /// The token after `step`. Fails if a split has too many parts to list, or if a search passes its cap.
    pub(super) fn after(&self, step: Step) -> Result<Self> {
        if let (Place::Searched(searched), Step::Searched(index)) = (&self.place, step) {
            return Ok(self.at(Place::Searched(Searched::new(searched.move_at(index)?.to, searched.rule.clone())?)));
        }
        let too_many = |stop: Stop| stop.error("the split has too many parts to play", DEFAULT_MAX_POSITIONS);
        self.after_without_search(step).map_err(|stop| too_many(stop).with_help("play a smaller game"))
    }

    /// Like [`Self::after`], for a token on a graph or on heaps.
    pub(super) fn after_without_search(&self, step: Step) -> Result<Self, Stop> {
        let place = match (&self.place, step) {
            (Place::Graph(solution, positions), Step::Graph { slot, step: Move { from, to, .. } }) => {
                let mut parts = Vec::new();
                if positions[slot] != from {
                    solution.graph().push_parts(positions[slot], &mut parts, DEFAULT_MAX_POSITIONS)?;
                    let moved = parts.iter().position(|&part| part == from.0);
                    parts.remove(moved.expect("a part that moves is in the split"));
                }
                let parts: Vec<_> = parts.into_iter().map(Position).chain([to]).collect();
                let mut positions = replaced(positions, slot, &parts);
                positions.retain(|&position| solution.graph().successors(position).next().is_some());
                Place::Graph(solution.clone(), if positions.is_empty() { vec![to] } else { positions })
            }
            (Place::Heaps(values, heaps, rule), Step::Heap { slot, step }) => {
                Place::Heaps(values.clone(), heaps.after(slot, step), rule.clone())
            }
            _ => panic!("the move belongs to another sum"),
        };
        Ok(Self { mover: self.mover_after(step), ..self.at(place) })
    }

    /// The move that takes `count` counters from a heap or a number, however large that is, and does not split it.
    pub(crate) fn steps_taking(&self, count: u64) -> Vec<Step> {
        match &self.place {
            Place::Graph(..) => self.steps_in_marked_heaps(|size| size.checked_sub(count.try_into().ok()?)),
            Place::Heaps(values, heaps, _) => {
                in_each_heap(heaps, |heap| values.rule.move_taking(heap, count)).collect()
            }
            Place::Searched(searched) => searched.position.move_taking(count).map(Step::Searched).into_iter().collect(),
        }
    }

    /// The moves that take `count` counters from a heap and split the rest, of which the smaller part is `smaller`.
    pub(crate) fn steps_splitting(&self, count: u64, smaller: u64) -> Vec<Step> {
        let Place::Heaps(values, heaps, _) = &self.place else { return Vec::new() };
        in_each_heap(heaps, |heap| values.rule.move_splitting(heap, count, smaller)).collect()
    }

    /// The moves after the `first` ones that can still be gone through: all of a graph's, and of a searched game's as many as
    /// the default cap allows and those that have been found to win.
    pub(crate) fn steps_after(&self, first: usize) -> Box<dyn Iterator<Item = Step> + '_> {
        match &self.place {
            Place::Graph(solution, _) => Box::new(self.steps().skip(first).take(solution.graph().move_count())),
            Place::Heaps(..) => Box::new(std::iter::empty()),
            Place::Searched(searched) => {
                let winning = searched.winning_from(DEFAULT_MAX_POSITIONS).into_iter().map(Step::Searched);
                Box::new(self.steps().take(DEFAULT_MAX_POSITIONS).skip(first).chain(winning))
            }
        }
    }
}
