//! The attributes that a table gives to its positions and moves.
//!
//! A row is a move, so a further column is normally an attribute of that move. A heading such as `source_label` or
//! `to_player` speaks of one of its ends instead, and so does every column of a row that has no target. networkx writes
//! the attributes of a move as a Python dictionary after it, and our own edge lists give those of a position in a comment.

use std::borrow::Cow;

use super::header::Columns;
use super::split::Row;
use crate::base::store::Arena;
use crate::read::formats::json::take_string;
use crate::read::game::{ENDING_KEYS, TURN_KEYS, Wanted, is_among};
use crate::read::notation::keys::{is_about_target, is_column_of_claims};
use crate::theory::graph::{AttributeList, Describer, Entry, GameGraph, Syntax};

/// What a column speaks of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Owner {
    Source,
    Target,
    /// The move, or the position of a row that has no target.
    Row,
}

impl Owner {
    /// What the column with this heading speaks of, and the key of its attribute. `ends` are the headings of the source
    /// and the target column.
    pub(crate) fn of<'a>(heading: &'a str, ends: [&str; 2]) -> (Self, &'a str) {
        let after = |prefix: &str| {
            let (start, rest) = heading.split_at_checked(prefix.len())?;
            let is_camel_case = rest.starts_with(char::is_uppercase) && start.ends_with(char::is_lowercase);
            let key = rest.strip_prefix(['_', ' ', '.', '-']).or(is_camel_case.then_some(rest))?;
            (start.eq_ignore_ascii_case(prefix) && !prefix.is_empty() && !key.is_empty()).then_some(key)
        };
        let is_of_positions = [ENDING_KEYS, TURN_KEYS, &["grundy", "grundy_score", "grundy_score_second"]]
            .iter()
            .any(|keys| is_among(heading.as_bytes(), keys));
        if is_of_positions {
            (Self::Source, heading)
        } else if let Some(key) = [ends[1], "target", "to", "dst"].into_iter().find_map(after) {
            (Self::Target, key)
        } else if let Some(key) = [ends[0], "source", "from", "src", "node", "position"].into_iter().find_map(after) {
            (Self::Source, key)
        } else {
            (Self::Row, heading)
        }
    }
}

/// A column that holds a wanted attribute.
#[derive(Clone, Debug)]
pub(super) struct AttributeColumn {
    pub(super) column: usize,
    pub(super) owner: Owner,
    pub(super) key: String,
}

/// The columns under `header` that are wanted and have no other use. `shift` is how far the cells stand right of it.
///
/// If the table `is_about_targets`, as one of positions and their parents is, they all speak of the target.
pub(super) fn columns_under(
    header: &Row,
    shift: usize,
    columns: Columns,
    is_about_targets: bool,
    wanted: Wanted<'_>,
) -> Vec<AttributeColumn> {
    let Columns { source, target, label, edge_type, start, split } = columns;
    let is_used = |column| [Some(source), Some(target), label, start, split].contains(&Some(column));
    let ends = [source, target].map(|column| column.checked_sub(shift).map_or("", |column| header.get(column)));
    // Beside Grundy values, an outcome is that of the source. By itself it may well be the result of the move.
    let has_values = header.texts().any(|heading| heading == "grundy");
    let column = |(heading, column): (&str, usize)| {
        let (owner, key) = match Owner::of(heading.trim(), ends) {
            (_, _) if is_about_targets => (Owner::Target, heading.trim()),
            (Owner::Row, "outcome") if has_values => (Owner::Source, "outcome"),
            found => found,
        };
        let is_label = owner != Owner::Row && is_among(key.as_bytes(), &["label"]) && wanted.labels();
        // The user may name the whole heading as the attribute of the results, the scores or the players.
        let key = if wanted.is_named(heading.trim().as_bytes()) { heading.trim() } else { key };
        let is_wanted = is_label || wanted.of_position(key.as_bytes());
        let is_direction = edge_type == Some(column) && !wanted.is_named(key.as_bytes());
        let is_kept = is_wanted && !key.is_empty() && !is_used(column) && !is_direction;
        is_kept.then(|| AttributeColumn { column, owner, key: key.to_owned() })
    };
    header.texts().zip(shift..).filter_map(column).collect()
}

/// The same `columns`, where those that hold claims in the rows of `data` speak of each row's source, or of its target.
pub(super) fn with_claims(
    mut columns: Vec<AttributeColumn>,
    header: &Row,
    shift: usize,
    target: usize,
    data: &[Row],
) -> Vec<AttributeColumn> {
    for AttributeColumn { column, owner, .. } in columns.iter_mut().filter(|it| it.owner == Owner::Row) {
        let heading = header.get(*column - shift);
        if is_column_of_claims(heading, data.iter().map(|row| row.get(*column))) {
            let is_of_target = is_about_target(heading, header.get(target.saturating_sub(shift)));
            *owner = if is_of_target { Owner::Target } else { Owner::Source };
        }
    }
    columns
}

/// The attributes that rows have given to positions, by name, since positions are not numbered until all rows are read.
#[derive(Debug, Default)]
pub(super) struct Described {
    names: Arena,
    lists: Arena,
    offsets: Vec<usize>,
    /// How many times any were given, repeats included.
    pub(super) count: usize,
}

impl Described {
    /// Records a packed list. The rows of one position follow each other and say the same, so a repeat is left out.
    pub(super) fn add(&mut self, name: &[u8], list: &[u8], offset: usize) {
        self.count += usize::from(!list.is_empty());
        let is_repeat = |index: usize| self.names.get(index as u32) == name && self.lists.get(index as u32) == list;
        if !list.is_empty() && !(0..self.offsets.len()).rev().take(2).any(is_repeat) {
            self.names.push(name);
            self.lists.push(list);
            self.offsets.push(offset);
        }
    }

    /// Adds what later rows have given.
    pub(super) fn absorb(&mut self, later: Self) {
        for ((name, list), offset) in later.names.iter().zip(later.lists.iter()).zip(later.offsets) {
            self.add(name, list, offset);
        }
    }

    /// The same attributes, by the positions of `graph`.
    pub(super) fn by_position(&self, graph: &GameGraph) -> Describer {
        let mut describer = Describer::default();
        for ((name, list), &offset) in self.names.iter().zip(self.lists.iter()).zip(&self.offsets) {
            if let Some(position) = graph.get(&String::from_utf8_lossy(name)) {
                describer.add_with_label(position, AttributeList(list), offset);
            }
        }
        describer
    }
}

/// What is stored for a move whose row ends in a Python dictionary: its label, and then its wanted attributes.
pub(super) fn record_of_dictionary(dictionary: &str, wanted: Wanted<'_>) -> Vec<u8> {
    let mut rest = &dictionary[1..];
    let mut label = Cow::from("");
    let mut list = Vec::new();
    while let Some(key) = take_string(&mut rest) {
        rest = rest.trim_start_matches([':', ' ']);
        let (value, syntax) = match take_string(&mut rest).ok_or_else(|| take_literal(&mut rest)) {
            Ok(text) => (text, Syntax::Text),
            Err("True") => ("true".into(), Syntax::Json),
            Err("False") => ("false".into(), Syntax::Json),
            Err("None") => ("".into(), Syntax::Text),
            Err(literal) => (literal.into(), Syntax::Json),
        };
        if key == "label" && syntax == Syntax::Text {
            label = value;
        } else if wanted.of_move(key.as_bytes()) && !value.is_empty() {
            let is_json = syntax == Syntax::Json && serde_json::from_str::<serde::de::IgnoredAny>(&value).is_ok();
            Entry { key: &key, value: &value, syntax: if is_json { syntax } else { Syntax::Text } }.push_to(&mut list);
        }
        rest = rest.trim_start_matches([',', ' ']);
    }
    [label.as_bytes(), &list].concat()
}

/// Takes any other value off the front of `rest`: all up to the next comma or brace that is outside its own brackets.
fn take_literal<'a>(rest: &mut &'a str) -> &'a str {
    let all = *rest;
    let mut depth = 0;
    while let Some(c) = rest.chars().next().filter(|c| depth > 0 || !matches!(c, ',' | '}')) {
        if take_string(rest).is_none() {
            depth += i32::from("([{".contains(c)) - i32::from(")]}".contains(c));
            *rest = &rest[c.len_utf8()..];
        }
    }
    all[..all.len() - rest.len()].trim()
}
