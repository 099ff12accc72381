//! What an export says of each position and each move, beside its name, whatever the format.
//!
//! An attribute that decides the game, such as `start` or `dir`, has already done so, and the export states its effect
//! afresh. So those are not copied, and all others are.

use std::borrow::Cow;

use foldhash::fast::RandomState;
use indexmap::IndexMap;
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use crate::read::game::is_among;
use crate::theory::graph::{AttributeList, Ending, Entry, GameGraph, Position, Syntax};
use crate::theory::solve::Solution;
use crate::theory::value::{Outcome, Value};

const NOT_COPIED_OF_POSITIONS: &[&str] = &["label", "start", "sum", "game", "nimber"];
/// The last two name clusters, which an export does not have.
const NOT_COPIED_OF_MOVES: &[&str] = &["label", "dir", "key", "game", "lhead", "ltail"];

/// The value of an attribute that is written.
#[derive(Clone)]
pub(super) struct Field<'a> {
    pub(super) text: Cow<'a, str>,
    pub(super) syntax: Syntax,
}

impl<'a> Field<'a> {
    fn text(text: impl Into<Cow<'a, str>>) -> Self {
        Self { text: text.into(), syntax: Syntax::Text }
    }

    fn json(value: impl ToString) -> Self {
        Self { text: value.to_string().into(), syntax: Syntax::Json }
    }

    /// Whether it says that there is no value, which only JSON can.
    pub(super) fn is_null(&self) -> bool {
        self.syntax == Syntax::Json && self.text == "null"
    }

    fn field_type(&self) -> FieldType {
        match &*self.text {
            _ if self.syntax != Syntax::Json => FieldType::String,
            "true" | "false" => FieldType::Boolean,
            number if number.parse::<i64>().is_ok() => FieldType::Long,
            number if number.parse::<f64>().is_ok() => FieldType::Double,
            _ => FieldType::String,
        }
    }
}

impl Serialize for Field<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match (self.syntax == Syntax::Json).then(|| serde_json::from_str::<&RawValue>(&self.text)) {
            Some(Ok(value)) => value.serialize(serializer),
            _ => self.text.serialize(serializer),
        }
    }
}

/// The attributes of one position or move, by their keys.
pub(super) type Fields<'a> = IndexMap<&'a str, Field<'a>, RandomState>;

/// What all the values of one attribute are, under GraphML's names.
#[derive(Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(super) enum FieldType {
    Boolean,
    Long,
    Double,
    String,
}

/// The keys that occur, in the order in which they first do, for a format that must declare them.
pub(super) type Keys<'a> = IndexMap<&'a str, FieldType, RandomState>;

/// A game to export, with its solution if the values are to be written too.
#[derive(Clone, Copy)]
pub(super) struct Content<'a> {
    pub(super) graph: &'a GameGraph,
    pub(super) solution: Option<&'a Solution>,
}

impl<'a> Content<'a> {
    /// Whether any position may have a field.
    #[inline]
    pub(super) fn describes_positions(self) -> bool {
        self.solution.is_some() || self.graph.has_labels() || self.graph.has_attributes() || self.graph.has_endings()
    }

    /// Whether any move may have a field.
    #[inline]
    pub(super) fn describes_moves(self) -> bool {
        self.solution.is_some() || self.graph.has_move_attributes()
    }

    /// The label of `position`, its ending, its other attributes, and its value and outcome.
    pub(super) fn of_position(self, position: Position) -> Fields<'a> {
        let graph = self.graph;
        let mut fields = Fields::default();
        fields.extend(graph.own_label(position).map(|label| ("label", Field::text(label))));
        fields.extend(graph.ending(position).map(|ending| match ending {
            Ending::Nimber(size) => ("nimber", Field::json(size)),
            _ => ("terminal", Field::text(ending.word())),
        }));
        let is_mark = |entry: &Entry<'_>| {
            is_among(entry.key.as_bytes(), &["terminal"])
                && (graph.ending(position).is_some() || Ending::from_word(entry.value).is_some())
        };
        let is_copied = |entry: &Entry<'_>| {
            !is_among(entry.key.as_bytes(), NOT_COPIED_OF_POSITIONS) && !is_mark(entry) && entry.syntax != Syntax::Look
        };
        copy(graph.attribute_list(position), is_copied, &mut fields);
        if let Some(solution) = self.solution {
            let value = match solution.value(position) {
                Value::Finite(nimber) => Field::json(nimber),
                Value::Undefined(_) => Field::json("null"),
                infinite => Field::text(infinite.to_string()),
            };
            fields.extend([("grundy", value), ("outcome", Field::text(solution.outcome(position).letter()))]);
        }
        fields
    }

    /// The moves from `from`, each with its target, its label and its fields.
    #[inline]
    pub(super) fn moves(self, from: Position) -> impl Iterator<Item = (Position, Option<&'a str>, Option<Fields<'a>>)> {
        let described =
            move |((to, label), option)| (to, label, self.describes_moves().then(|| self.of_move(from, option, to)));
        self.graph.labelled_options(from).zip(0..).map(described)
    }

    fn of_move(self, from: Position, option: u32, to: Position) -> Fields<'a> {
        let mut fields = Fields::default();
        let is_copied = |entry: &Entry<'_>| !is_among(entry.key.as_bytes(), NOT_COPIED_OF_MOVES);
        copy(self.graph.option_attributes(from, option), is_copied, &mut fields);
        let wins = |solution: &Solution| solution.outcome(to) == Outcome::P && !self.graph.is_split(from);
        fields.extend(self.solution.map(|solution| ("winning", Field::json(wins(solution)))));
        fields
    }

    /// The keys of the positions that are wanted.
    pub(super) fn position_keys(self, is_wanted: impl Fn(Position) -> bool) -> Keys<'a> {
        if !self.describes_positions() {
            return Keys::default();
        }
        keys(self.graph.positions().filter(|&at| is_wanted(at)).map(|at| self.of_position(at)))
    }

    pub(super) fn move_keys(self) -> Keys<'a> {
        if !self.describes_moves() {
            return Keys::default();
        }
        keys(self.graph.positions().flat_map(|from| self.moves(from)).filter_map(|(.., fields)| fields))
    }
}

/// Adds the attributes that are to be copied to `fields`. Of two with one key, the first counts.
fn copy<'a>(list: AttributeList<'a>, is_copied: impl Fn(&Entry<'_>) -> bool, fields: &mut Fields<'a>) {
    for Entry { key, value, syntax } in list.entries().filter(is_copied) {
        fields.entry(key).or_insert(Field { text: value.into(), syntax });
    }
}

fn keys<'a>(all: impl Iterator<Item = Fields<'a>>) -> Keys<'a> {
    let mut keys = IndexMap::<_, Option<FieldType>, RandomState>::default();
    for (key, field) in all.flatten() {
        let known = keys.entry(key).or_default();
        *known = match (*known, field.field_type()) {
            _ if field.is_null() => *known,
            (None, found) => Some(found),
            (Some(known), found) if known == found => Some(found),
            (Some(FieldType::Long | FieldType::Double), FieldType::Long | FieldType::Double) => Some(FieldType::Double),
            _ => Some(FieldType::String),
        };
    }
    keys.into_iter().map(|(key, known)| (key, known.unwrap_or(FieldType::String))).collect()
}
