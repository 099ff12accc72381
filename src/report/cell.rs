//! The value of one column at one position, and its forms as text and as JSON.

use std::borrow::Cow;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use unicode_width::UnicodeWidthStr;

use super::column::Column;
use crate::graph::Position;
use crate::output::{Append, double_quoted, push_json};
use crate::solve::{Move, Solution};
use crate::text::printable;
use crate::value::Value;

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
    Name(&'a str),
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
            Self::Name(name) => (*name).into(),
            Self::Names(names) => names.iter().map(in_list).collect::<Vec<_>>().join(" ").into(),
            Self::Infinite(value) => value.to_string().into(),
        }
    }

    /// Appends the cell as an aligned table shows it, and returns its width.
    #[inline]
    pub(super) fn push_shown(&self, out: &mut Vec<u8>) -> usize {
        let start = out.len();
        match self {
            Self::Number(number) => out.number(*number),
            Self::Name("") => out.text("\"\""),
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
            match self.at.map_or(Cell::Missing, |(solution, position)| solution.cell(column, position)) {
                Cell::Infinite(value) => {
                    let ValueFields { grundy, exits } = (&value).into();
                    fields.serialize_entry(column.name(), &grundy)?;
                    fields.serialize_entry("exits", &exits)?;
                }
                cell => fields.serialize_entry(column.name(), &cell)?,
            }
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

    /// What follows the column's key in JSON. For an infinite value that is more than one JSON value.
    #[doc(hidden)]
    pub fn json(self, solution: &Solution, position: Position) -> String {
        let mut object = Vec::new();
        push_json(&mut object, &ColumnFields { columns: &[self], at: Some((solution, position)) });
        let key_len = format!("{{\"{self}\": ").len();
        String::from_utf8_lossy(&object[key_len..object.len() - 1]).into_owned()
    }
}

impl Solution {
    #[inline]
    pub(super) fn cell(&self, column: Column, position: Position) -> Cell<'_> {
        let graph = self.graph();
        let number = |number: Option<u64>| number.map_or(Cell::Missing, Cell::Number);
        match column {
            Column::Name => Cell::Name(graph.name(position)),
            Column::Grundy => self
                .nimber(position)
                .map_or_else(|| Cell::Infinite(self.value(position)), |nimber| Cell::Number(nimber.get())),
            Column::Outcome => Cell::Word(self.outcome(position).letter().into()),
            Column::Level => number(self.level(position)),
            Column::Moves => {
                graph.prefetch_option_names(position);
                Cell::Names(graph.options(position).map(|to| graph.name(to).into()).collect())
            }
            Column::WinningMoves => self.move_names(position, self.winning_moves(position)),
            Column::Remoteness => number(self.remoteness(position).map(u64::from)),
            Column::MisereGrundy => number(self.misere_value(position).map(|value| value.get())),
            Column::Genus => self.genus(position).map_or(Cell::Missing, |genus| Cell::Word(genus.to_string().into())),
            Column::Tame => self.is_tame(position).map_or(Cell::Missing, Cell::Flag),
        }
    }

    /// Some moves from `position`, by their targets. A move from a split also says which part moves.
    pub(super) fn move_names(&self, position: Position, moves: Vec<Move>) -> Cell<'_> {
        let name = |position| self.graph().name(position);
        let named = |step: Move| {
            if step.from == position {
                name(step.to).into()
            } else {
                format!("{} -> {}", name(step.from), name(step.to)).into()
            }
        };
        Cell::Names(moves.into_iter().map(named).collect())
    }
}
