//! The value of one column at one position, and its forms as text and as JSON.

use std::borrow::Cow;

use serde::ser::{Error as _, SerializeMap};
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;
use unicode_width::UnicodeWidthStr;

use super::column::{Column, TableColumn};
use super::words::Naming;
use crate::base::append::Append;
use crate::base::escape::double_quoted;
use crate::base::text::{printable, quoted_if_blank};
use crate::base::words::Words;
use crate::theory::graph::{GameGraph, Player, Position, Syntax};
use crate::theory::solve::{Move, ResultsAhead, Solution};
use crate::theory::value::{Nimber, Score, Value};
use crate::write::Language;

/// One entry of a table. As JSON it is its plain value, except that an infinite value takes [`ValueFields`].
#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Cell<'a> {
    Missing,
    Number(u64),
    Score(ScoreJson),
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

/// A score as a JSON number, with all its digits.
pub(super) struct ScoreJson(pub(super) Score);

impl Serialize for ScoreJson {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        RawValue::from_string(self.0.to_string()).map_err(S::Error::custom)?.serialize(serializer)
    }
}

impl Cell<'_> {
    pub(super) fn of_nimber(nimber: Option<Nimber>) -> Self {
        nimber.map_or(Self::Missing, |nimber| Self::Number(nimber.get()))
    }

    pub(super) fn of_score(score: Option<Score>) -> Self {
        score.map_or(Self::Missing, |score| Self::Score(ScoreJson(score)))
    }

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
            Self::Score(score) => score.0.to_string().into(),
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
            Self::Name(name) if name.bytes().all(|byte| byte == b' ') => {
                out.text(&quoted_if_blank(name.as_ref().into()))
            }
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

/// Some columns with their cells, as the fields of a JSON object.
pub(super) struct ColumnFields<'a>(pub(super) Vec<(Column, Cell<'a>)>);

impl Serialize for ColumnFields<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        for (column, cell) in &self.0 {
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

/// The name that the game gives to `player`, else `first` or `second`.
pub(super) fn player_cell(graph: &GameGraph, player: Player) -> Cell<'_> {
    graph.player_name(player).map_or(Cell::Word(player.word().into()), |name| Cell::Name(name.into()))
}

/// Like [`GameGraph::shown`], but a blank name is left for the list to quote.
fn shown_in_list(graph: &GameGraph, position: Position) -> Cow<'_, str> {
    if graph.visible_label(position).is_some() { graph.shown(position) } else { graph.name_in_play(position) }
}

/// What `cell` gives for each player to move, as in `3 (first to move), -1 (second)`; just once if they agree.
fn for_each_mover<'a>(graph: &GameGraph, language: Language, cell: impl Fn(Player) -> Cell<'a>) -> Cell<'a> {
    let [one, other] = Player::BOTH.map(cell);
    if one.text() == other.text() {
        return one;
    }
    let [first, second] =
        Player::BOTH.map(|player| graph.player_name(player).unwrap_or(language.phrase(player.word())));
    Cell::Name(language.say("{0} ({1} to move), {2} ({3})", &[&one.text(), &first, &other.text(), &second]).into())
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
            Column::Outcome | Column::WinningMoves if graph.is_scored() => Cell::Missing,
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
            Column::MisereGrundy => Cell::of_nimber(self.misere_value(position)),
            Column::Genus => self.genus(position).map_or(Cell::Missing, |genus| Cell::Word(genus.to_string().into())),
            Column::Quotient => self
                .quotient_elements()
                .map_or(Cell::Missing, |names| Cell::Word(names[position.index()].as_str().into())),
            Column::Tame => self.is_tame(position).map_or(Cell::Missing, Cell::Flag),
            Column::Score => Cell::of_score(self.score(position)),
            Column::BestMoves => self.move_names(position, self.best_moves_in_play(position), GameGraph::name_in_play),
            Column::Player => graph.player(position).map_or(Cell::Missing, |player| player_cell(graph, player)),
            Column::ScoreIfSecondMoves | Column::BestMovesIfSecondMoves if !graph.depends_on_mover(position) => {
                Cell::Missing
            }
            Column::ScoreIfSecondMoves => Cell::of_score(self.score_with(position, Player::Second)),
            Column::BestMovesIfSecondMoves => {
                self.move_names(position, self.best_moves_with(position, Player::Second), GameGraph::name_in_play)
            }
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
        self.shown_cell_in(Language::English, column, position)
    }

    /// Like [`Self::shown_cell`], with our own words in a `language`.
    #[inline]
    pub(super) fn shown_cell_in(&self, language: Language, column: &TableColumn, position: Position) -> Cell<'_> {
        let graph = self.graph();
        let names = |moves| self.move_names(position, moves, shown_in_list);
        match column.known() {
            Some(Column::Score) if graph.depends_on_mover(position) => {
                for_each_mover(graph, language, |mover| Cell::of_score(self.score_with(position, mover)))
            }
            Some(Column::BestMoves) if graph.depends_on_mover(position) => {
                for_each_mover(graph, language, |mover| names(self.best_moves_with(position, mover)))
            }
            Some(Column::Tame) if let Some(is_tame) = self.is_tame(position) => {
                Cell::Word(language.flag(is_tame).into())
            }
            Some(Column::Player)
                if let Some(player) = graph.player(position)
                    && graph.player_name(player).is_none() =>
            {
                Cell::Word(language.phrase(player.word()).into())
            }
            _ if !graph.has_labels() => self.table_cell(column, position),
            Some(Column::Label) => Cell::Name(graph.shown(position)),
            Some(Column::Moves) => Cell::Names(graph.options(position).map(|to| shown_in_list(graph, to)).collect()),
            Some(Column::WinningMoves) if !graph.is_scored() => names(self.winning_moves_in_play(position)),
            Some(Column::BestMoves) => names(self.best_moves_in_play(position)),
            Some(Column::BestMovesIfSecondMoves) if graph.depends_on_mover(position) => {
                names(self.best_moves_with(position, Player::Second))
            }
            _ => self.table_cell(column, position),
        }
    }

    /// Like [`Self::best_moves`], with the moves within marked Nim heaps.
    fn best_moves_in_play(&self, position: Position) -> Vec<Move> {
        if self.graph().is_scored() {
            return self.best_moves(position);
        }
        [self.winning_moves_in_play(position), self.drawing_moves(position)].concat()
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
