//! What a file shows at its ends and at its other positions, in the form in which the rest of this folder looks at it.

use fixedbitset::FixedBitSet;
use foldhash::fast::RandomState;
use indexmap::IndexSet;

use crate::base::text::{listed, quoted};
use crate::read::game::attributes::{LOOK_KEYS, is_among};
use crate::theory::graph::{Ending, GameGraph, Position};

/// The key that stands for a position's text: its label, else its name.
pub(super) const TEXT: &str = "label";
/// The most values that a message lists as seen. Its advice has them all.
const VALUES_SHOWN: usize = 6;

/// A graph whose play is being read.
pub(super) struct Evidence<'a> {
    pub(super) graph: &'a GameGraph,
    /// The ends that may show how the game is played. Those with a mark of our own are settled, and a position with
    /// no move to or from it is as likely a title as an end.
    pub(super) ends: Vec<Position>,
    /// The name or label of the position where the first player moves, if the graph has no start.
    fallback_start: Option<&'a str>,
}

/// The values that the ends have for one attribute.
pub(super) struct EndValues<'a> {
    pub(super) key: &'a str,
    /// An end occurs once for each value that it is given, and not at all if it has none.
    pub(super) values: Vec<(Position, &'a str)>,
    /// Whether the values stand on the moves that lead to the ends, because no end has one itself.
    pub(super) are_on_moves: bool,
}

/// Whether `value` is what R, pandas or a person writes where there is none.
pub(super) fn is_missing(value: &str) -> bool {
    is_among(value.trim().as_bytes(), &["", "-", "na", "nan", "null", "none"])
}

/// The colour or the shape that Graphviz gives to a node that has none.
pub(super) fn default_look(key: &str) -> &'static str {
    match key {
        "color" => "black",
        "shape" => "ellipse",
        _ => "none",
    }
}

/// Some values, for a message.
pub(super) fn some_values<'a>(values: impl IntoIterator<Item = &'a str>) -> String {
    let distinct: IndexSet<_, RandomState> = values.into_iter().collect();
    listed(distinct.into_iter().map(quoted), VALUES_SHOWN)
}

impl<'a> Evidence<'a> {
    pub(super) fn new(graph: &'a GameGraph, fallback_start: Option<&'a str>, marks: &[(Position, Ending)]) -> Self {
        let marked: FixedBitSet = marks.iter().map(|(end, _)| end.index()).collect();
        let ends = graph.positions().filter(|&at| graph.is_end(at) && !marked.contains(at.index())).collect();
        let evidence = Self { graph, ends, fallback_start };
        // Finding the lone ends takes a pass over the moves, which a graph of names alone is spared.
        if graph.has_labels() || graph.has_attributes() { evidence.without_lone_ends() } else { evidence }
    }

    /// The same graph, without the ends that no move leads to.
    pub(super) fn without_lone_ends(&self) -> Self {
        let roots: FixedBitSet = self.graph.roots().map(Position::index).collect();
        self.with_ends(|end| !roots.contains(end.index()))
    }

    /// The same graph, with every end counted.
    pub(super) fn with_all_ends(&self) -> Self {
        Self { ends: self.graph.positions().filter(|&at| self.graph.is_end(at)).collect(), ..*self }
    }

    /// The same graph, with only the ends that `is_counted`.
    pub(super) fn with_ends(&self, is_counted: impl Fn(&Position) -> bool) -> Self {
        Self { ends: self.ends.iter().copied().filter(is_counted).collect(), ..*self }
    }

    /// Where the first player moves. Finding the start takes a pass over the moves, which an ordinary game is spared.
    pub(super) fn origin(&self) -> Option<Position> {
        self.graph.start().or_else(|| self.graph.find_by_name_or_label(self.fallback_start?).ok())
    }

    /// The positions at which a player has a move.
    pub(super) fn inner(&self) -> impl Iterator<Item = Position> + Clone + use<'a> {
        let graph = self.graph;
        graph.positions().filter(|&at| graph.options(at).len() > 0 && !graph.is_split(at))
    }

    /// The value that `position` has for `key`, unless that is blank.
    pub(super) fn value(&self, position: Position, key: &str) -> Option<&'a str> {
        self.values(position, key).next()
    }

    /// Like [`Self::value`], with every value that the position is given. A table can give it several.
    pub(super) fn values<'k>(&self, position: Position, key: &'k str) -> impl Iterator<Item = &'a str> + use<'a, 'k> {
        let text = key.eq_ignore_ascii_case(TEXT).then(|| self.graph.label(position));
        let list = if text.is_some() { Default::default() } else { self.graph.attribute_list(position) };
        text.into_iter().chain(list.all(key).map(|entry| entry.value)).map(str::trim).filter(|value| !value.is_empty())
    }

    /// The colour or the shape of `position`, which is the [default](default_look) unless it is given one.
    pub(super) fn look(&self, position: Position, key: &str) -> &'a str {
        self.value(position, key).unwrap_or(default_look(key))
    }

    /// Whether the colours and shapes may be the author's own, and not those of a figure that shows the solution.
    pub(super) fn has_own_looks(&self) -> bool {
        let is_letter = |outcome: &str| matches!(outcome, "P" | "N" | "D");
        self.graph.has_attributes() && !self.inner().all(|at| self.value(at, "outcome").is_some_and(is_letter))
    }

    /// What the ends have for `key`; `None` if neither they nor the moves to them have anything.
    pub(super) fn of_ends(&self, key: &'a str) -> Option<EndValues<'a>> {
        let graph = self.graph;
        let mut values = Vec::new();
        let is_given = graph.any_position_has(key);
        if is_given && is_among(key.as_bytes(), LOOK_KEYS) {
            values.extend(self.ends.iter().map(|&end| (end, self.look(end, key))));
        } else if is_given || key.eq_ignore_ascii_case(TEXT) {
            values.extend(self.ends.iter().flat_map(|&end| self.values(end, key).map(move |value| (end, value))));
        }
        let are_on_moves = values.is_empty() && graph.has_move_attributes() && !is_among(key.as_bytes(), LOOK_KEYS);
        if are_on_moves {
            let is_end = |to: &Position| self.ends.binary_search(to).is_ok();
            values.extend(self.on_moves(key).filter(|(_, to, _)| is_end(to)).map(|(_, end, value)| (end, value)));
        }
        (!values.is_empty()).then_some(EndValues { key, values, are_on_moves })
    }

    /// Each move that has a value for `key`, with that value.
    pub(super) fn on_moves(&self, key: &'a str) -> impl Iterator<Item = (Position, Position, &'a str)> + use<'a> {
        let graph = self.graph;
        let sources = if graph.any_move_has(key) { graph.position_count() } else { 0 };
        graph.positions().take(sources).flat_map(move |from| {
            graph.options(from).zip(0..).filter_map(move |(to, option)| {
                let value = graph.option_attributes(from, option).get(key)?.value.trim();
                (!value.is_empty()).then_some((from, to, value))
            })
        })
    }
}

impl<'a> EndValues<'a> {
    /// The different values, in the order of the file.
    pub(super) fn distinct(&self) -> IndexSet<&'a str, RandomState> {
        self.values.iter().map(|&(_, value)| value).collect()
    }

    /// The attribute and some of its values, for a message.
    pub(super) fn described(&self) -> String {
        format!("{} ({})", quoted(self.key), some_values(self.distinct()))
    }
}
