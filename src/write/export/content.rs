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
use crate::theory::graph::{AttributeList, Ending, Entry, GameGraph, Player, Position, Syntax};
use crate::theory::solve::Solution;
use crate::theory::value::{Outcome, Score, Value};
use crate::write::stored_play::StoredPlay;

const NOT_COPIED_OF_POSITIONS: &[&str] = &["label", "start", "sum", "game", "nimber"];
/// The last two name clusters, which an export does not have.
const NOT_COPIED_OF_MOVES: &[&str] = &["label", "dir", "key", "game", "lhead", "ltail"];
/// The keys for a position's score, and for whether a move keeps it. The second of each is for where either player can move.
const SCORE_KEYS: [&str; 2] = ["grundy_score", "grundy_score_second"];
const BEST_KEYS: [&str; 2] = ["grundy_best", "grundy_best_second"];

/// The value of an attribute that is written.
#[derive(Clone)]
pub(super) struct Field<'a> {
    pub(super) text: Cow<'a, str>,
    pub(super) syntax: Syntax,
}

impl<'a> Field<'a> {
    pub(super) fn text(text: impl Into<Cow<'a, str>>) -> Self {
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
    pub(super) play: &'a StoredPlay,
}

impl<'a> Content<'a> {
    /// Whether any position may have a field.
    #[inline]
    pub(super) fn describes_positions(self) -> bool {
        let graph = self.graph;
        self.solution.is_some()
            || graph.has_labels()
            || graph.has_attributes()
            || graph.has_endings()
            || graph.has_players()
    }

    /// Whether any move may have a field.
    #[inline]
    pub(super) fn describes_moves(self) -> bool {
        self.solution.is_some() || self.graph.has_move_attributes()
    }

    /// The label of `position`, its ending or its score, its player, its other attributes, and its values.
    pub(super) fn of_position(self, position: Position) -> Fields<'a> {
        let graph = self.graph;
        let mut fields = Fields::default();
        fields.extend(graph.own_label(position).map(|label| ("label", Field::text(label))));
        fields.extend(graph.ending(position).map(|ending| match ending {
            Ending::Nimber(size) => ("nimber", Field::json(size)),
            _ => ("terminal", Field::text(ending.word())),
        }));
        fields.extend(self.of_play(position));
        let is_mark = |entry: &Entry<'_>| {
            is_among(entry.key.as_bytes(), &["terminal"])
                && (graph.ending(position).is_some() || Ending::from_word(entry.value).is_some())
        };
        let is_copied = |entry: &Entry<'_>| {
            !is_among(entry.key.as_bytes(), NOT_COPIED_OF_POSITIONS)
                && !is_mark(entry)
                && entry.syntax != Syntax::Look
                && !self.is_outdated(*entry)
        };
        copy(graph.attribute_list(position), is_copied, &mut fields);
        if self.solution.is_some() && graph.is_scored() {
            for (key, mover) in SCORE_KEYS.into_iter().zip(self.movers(position)) {
                fields.extend(self.score_with(position, mover).map(|score| (key, Field::json(score))));
            }
        } else if let Some(solution) = self.solution {
            let value = match solution.value(position) {
                Value::Finite(nimber) => Field::json(nimber),
                Value::Undefined(_) => Field::json("null"),
                infinite => Field::text(infinite.to_string()),
            };
            fields.extend([("grundy", value), ("outcome", Field::text(solution.outcome(position).letter()))]);
        }
        fields
    }

    /// The statement of the play as comments, each of which starts with `marker`.
    pub(super) fn play_comments(self, marker: &str) -> String {
        self.play.of_graph().iter().map(|(key, value)| format!("{marker} grundy {key}: {value}\n")).collect()
    }

    /// The score of `position` if it is an end, and the player whom it names.
    pub(super) fn of_play(self, position: Position) -> impl Iterator<Item = (&'a str, Field<'a>)> {
        let score = self.play.score(position).map(|(key, score)| (key, Field::json(score)));
        score.into_iter().chain(self.play.player(position).map(|(key, name)| (key, Field::text(name))))
    }

    /// Whether `entry` is what an earlier export stored or computed, and would contradict this one.
    fn is_outdated(self, Entry { key, value, .. }: Entry<'_>) -> bool {
        let is_of_scores = SCORE_KEYS.contains(&key) || BEST_KEYS.contains(&key);
        let is_of_wins = matches!((key, value), ("grundy" | "winning", _) | ("outcome", "P" | "N" | "D"));
        match self.solution {
            Some(_) if is_of_scores || (is_of_wins && self.graph.is_scored()) => true,
            _ => StoredPlay::is_own_key(key),
        }
    }

    /// Who is to move at `position`: one player, or the first and the second where the score depends on that.
    pub(super) fn movers(self, position: Position) -> impl Iterator<Item = Player> {
        let second = self.graph.depends_on_mover(position).then_some(Player::Second);
        std::iter::once(self.graph.opener(position)).chain(second)
    }

    /// The score of `position` with `mover` to move, if values are written and the game has scores.
    pub(super) fn score_with(self, position: Position, mover: Player) -> Option<Score> {
        self.solution?.score_with(position, mover)
    }

    /// Whether `mover` keeps the score by this move.
    fn keeps_score(self, from: Position, to: Position, mover: Player) -> bool {
        self.score_with(to, self.graph.player_after(mover, to)) == self.score_with(from, mover)
    }

    /// Whether values are written, and this move wins or keeps the score.
    pub(super) fn is_good(self, from: Position, to: Position) -> bool {
        match self.solution {
            None => false,
            Some(_) if self.graph.is_scored() => self.keeps_score(from, to, self.graph.opener(from)),
            Some(solution) => solution.outcome_of_move(from, to) == Outcome::N && !self.graph.is_split(from),
        }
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
        let is_copied =
            |entry: &Entry<'_>| !is_among(entry.key.as_bytes(), NOT_COPIED_OF_MOVES) && !self.is_outdated(*entry);
        copy(self.graph.option_attributes(from, option), is_copied, &mut fields);
        if self.solution.is_some() && self.graph.is_scored() {
            for (key, mover) in BEST_KEYS.into_iter().zip(self.movers(from)) {
                fields.insert(key, Field::json(self.keeps_score(from, to, mover)));
            }
        } else if self.solution.is_some() {
            fields.insert("winning", Field::json(self.is_good(from, to)));
        }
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
