//! The value of one column at one position, and its forms as text and as JSON.

use std::borrow::Cow;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;
use unicode_width::UnicodeWidthStr;

use super::column::{Column, TableColumn};
use super::words::Naming;
use crate::base::append::Append;
use crate::base::escape::double_quoted;
use crate::base::text::printable;
use crate::base::words::Words;
use crate::theory::graph::{GameGraph, Position, Syntax};
use crate::theory::solve::{Move, ResultsAhead, Solution};
use crate::theory::value::Value;

/// One entry of a table. As JSON it is its plain value, except that an infinite value takes [`ValueFields`].
#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Cell<'a> {
    Missing,
    Number(u64),
    Flag(bool),
    /// Text of our own.
    Word(Cow<'a, str>),
    /// Text from the user.
    Name(Cow<'a, str>),
    /// An attribute whose value was JSON in its file.
    Json(&'a RawValue),
    Names(Vec<Cow<'a, str>>),
    #[serde(skip)]
    Infinite(Value),
}

impl Cell<'_> {
    /// The cell as it stands in TSV, before any quoting.
    pub(super) fn text(&self) -> Cow<'_, str> {
        let in_list = |name: &Cow<'_, str>| {
            if name.is_empty() || name.contains(|c: char| c.is_whitespace() || c == '"') {
                double_quoted(name)
            } else {
                name.to_string()
            }
        };
        match self {
            Self::Missing => "".into(),
            Self::Number(number) => number.to_string().into(),
            Self::Flag(flag) => flag.to_string().into(),
            Self::Word(word) => word.as_ref().into(),
            Self::Name(name) => name.as_ref().into(),
            Self::Json(value) => value.get().into(),
            Self::Names(names) => names.iter().map(in_list).collect::<Vec<_>>().join(" ").into(),
            Self::Infinite(value) => value.to_string().into(),
        }
    }

    /// Writes the cell as the field `key` of a JSON object. An infinite value takes the field `exits` too.
    #[inline]
    pub(super) fn serialize_as<M: SerializeMap>(&self, key: &str, fields: &mut M) -> Result<(), M::Error> {
        let Self::Infinite(value) = self else { return fields.serialize_entry(key, self) };
        let ValueFields { grundy, exits } = value.into();
        fields.serialize_entry(key, &grundy)?;
        fields.serialize_entry("exits", &exits)
    }

    /// Appends the cell as an aligned table shows it, and returns its width.
    #[inline]
    pub(super) fn push_shown(&self, out: &mut Vec<u8>) -> usize {
        let start = out.len();
        match self {
            Self::Number(number) => out.number(*number),
            Self::Name(name) if name.is_empty() => out.text("\"\""),
            _ => match self.text() {
                text if text.is_empty() => out.text("-"),
                text if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) => out.text(&text),
                text => {
                    let text = printable(&text);
                    out.text(&text);
                    return text.width();
                }
            },
        };
        out.len() - start
    }
}

/// A normal-play value in JSON: `"grundy": 2`, or if it is infinite, `"grundy": null, "exits": [0, 2]`.
#[derive(Serialize)]
pub(super) struct ValueFields {
    grundy: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    exits: Option<Vec<u64>>,
}

impl From<&Value> for ValueFields {
    fn from(value: &Value) -> Self {
        match value {
            Value::Finite(nimber) => Self { grundy: Some(nimber.get()), exits: None },
            Value::Undefined(_) => Self { grundy: None, exits: None },
            Value::Infinite(exits) => Self { grundy: None, exits: Some(exits.iter().map(|exit| exit.get()).collect()) },
        }
    }
}

/// Some columns of one position, as the fields of a JSON object. If there is no position, they are all null.
pub(super) struct ColumnFields<'a> {
    pub(super) columns: &'a [Column],
    pub(super) at: Option<(&'a Solution, Position)>,
}

impl Serialize for ColumnFields<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        for &column in self.columns {
            let cell = self.at.map_or(Cell::Missing, |(solution, position)| solution.cell(column, position));
            cell.serialize_as(column.word(), &mut fields)?;
        }
        fields.end()
    }
}

impl Column {
    /// The column's value at `position`, as it stands in TSV; empty where there is none.
    ///
    /// # Panics
    ///
    /// Panics if the game has no such position.
    pub fn text(self, solution: &Solution, position: Position) -> String {
        solution.cell(self, position).text().into_owned()
    }
}

impl Solution {
    #[inline]
    pub(super) fn cell(&self, column: Column, position: Position) -> Cell<'_> {
        let graph = self.graph();
        let number = |number: Option<u64>| number.map_or(Cell::Missing, Cell::Number);
        match column {
            Column::Name => Cell::Name(graph.name(position).into()),
            Column::Label => Cell::Name(graph.label(position).into()),
            Column::Grundy => match self.nimber(position) {
                Some(nimber) => Cell::Number(nimber.get()),
                None if self.results_ahead(position) == ResultsAhead::WinsOrDraws => Cell::Missing,
                None => Cell::Infinite(self.value(position)),
            },
            Column::Outcome => Cell::Word(self.outcome(position).letter().into()),
            Column::Level => number(self.level(position)),
            Column::Moves => {
                graph.prefetch_option_names(position);
                Cell::Names(graph.options(position).map(|to| graph.name(to).into()).collect())
            }
            Column::WinningMoves => {
                self.move_names(position, self.winning_moves_in_play(position), GameGraph::name_in_play)
            }
            Column::Remoteness => number(self.remoteness(position).map(u64::from)),
            Column::MisereGrundy => number(self.misere_value(position).map(|value| value.get())),
            Column::Genus => self.genus(position).map_or(Cell::Missing, |genus| Cell::Word(genus.to_string().into())),
            Column::Quotient => self
                .quotient_elements()
                .map_or(Cell::Missing, |names| Cell::Word(names[position.index()].as_str().into())),
            Column::Tame => self.is_tame(position).map_or(Cell::Missing, Cell::Flag),
        }
    }

    /// The cell of any column of a table, as programs read it.
    #[inline]
    pub(super) fn table_cell(&self, column: &TableColumn, position: Position) -> Cell<'_> {
        let key = match column {
            TableColumn::Known(column) => return self.cell(*column, position),
            TableColumn::Attribute(key) => key,
        };
        let json = self.graph().attribute_list(position).get(key).filter(|entry| entry.syntax == Syntax::Json);
        match json.and_then(|entry| serde_json::from_str(entry.value).ok()) {
            Some(value) => Cell::Json(value),
            None => self.graph().attribute(position, key).map_or(Cell::Missing, |value| Cell::Name(value.into())),
        }
    }

    /// Like [`Self::table_cell`], but as people read it: with labels wherever it tells of positions.
    #[inline]
    pub(super) fn shown_cell(&self, column: &TableColumn, position: Position) -> Cell<'_> {
        let graph = self.graph();
        match column.known() {
            _ if !graph.has_labels() => self.table_cell(column, position),
            Some(Column::Label) => Cell::Name(graph.shown(position)),
            Some(Column::Moves) => Cell::Names(graph.options(position).map(|to| graph.shown(to)).collect()),
            Some(Column::WinningMoves) => {
                self.move_names(position, self.winning_moves_in_play(position), GameGraph::shown)
            }
            _ => self.table_cell(column, position),
        }
    }

    /// Some moves from `position`, by their targets. A move from a split also says which part moves.
    pub(super) fn move_names(&self, position: Position, moves: Vec<Move>, naming: Naming) -> Cell<'_> {
        let name = |position| naming(self.graph(), position);
        let named = |step: Move| {
            if step.from == position {
                name(step.to)
            } else {
                format!("{} -> {}", name(step.from), name(step.to)).into()
            }
        };
        Cell::Names(moves.into_iter().map(named).collect())
    }
}
