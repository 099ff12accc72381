//! Chooses and orders the rows of a table by what is known of each position.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::str::FromStr;

use rayon::prelude::*;
use regex::Regex;
use strum::{IntoStaticStr, VariantArray};

use super::cell::Cell;
use super::column::{Column, TableColumn};
use crate::base::error::{Error, Result};
use crate::base::text::{boolean, listed, quoted};
use crate::base::words::Words;
use crate::theory::graph::Position;
use crate::theory::solve::Solution;
use crate::theory::value::Score;

/// A graph with fewer positions than this is gone through on one thread.
const FEW_POSITIONS: usize = 1 << 14;

/// Which positions a table has, and in what order. The default is all of them, in the order of first mention.
///
/// ```
/// let solution = grundy::read("graphs/river.dot")?.solve()?;
/// let mut selection = grundy::Selection::default();
/// selection.conditions.push("outcome = N".parse()?);
/// selection.order.extend(["-grundy".parse()?, "name".parse()?]);
/// selection.limit = Some(3);
/// let names = solution.select(&selection)?.into_iter().map(|position| solution.graph().name(position));
/// assert!(names.eq(["mill", "spring", "bridge"]));
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Selection {
    /// What must all be true of a position.
    pub conditions: Vec<Condition>,
    /// What the positions are sorted by, the most important first. Ties stay in the order of first mention.
    pub order: Vec<SortKey>,
    /// The most positions that are kept, after sorting.
    pub limit: Option<usize>,
}

impl Selection {
    /// The columns that it looks at.
    pub fn columns(&self) -> impl Iterator<Item = &TableColumn> {
        self.conditions.iter().filter_map(Condition::column).chain(self.order.iter().map(|key| &key.column))
    }

    pub(super) fn is_everything(&self) -> bool {
        self.conditions.is_empty() && self.order.is_empty() && self.limit.is_none()
    }
}

/// A column to sort by, written as its name, after a `-` for descending order. Empty cells come last either way.
#[derive(Clone, Debug)]
pub struct SortKey {
    column: TableColumn,
    is_descending: bool,
}

impl FromStr for SortKey {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        Ok(Self { column: text.trim_start_matches(['-', '+']).parse()?, is_descending: text.starts_with('-') })
    }
}

/// A test of one column, written as `COLUMN OP VALUE` with one of `= != < <= > >= ~`.
///
/// Numbers compare as numbers, and an infinite value is above them all. `~` looks for a regular expression. A list of moves
/// equals each name in it, and is ordered by its length. An empty cell equals `null`, and has no order.
///
/// In the summary of a batch, the column may also be one of the counts `positions`, `vertices`, `edges` and `warnings`.
#[derive(Clone, Debug)]
pub struct Condition {
    pub(super) subject: Subject,
    test: Test,
}

/// What a condition tests.
#[derive(Clone, Debug)]
pub(super) enum Subject {
    Column(TableColumn),
    Count(Count),
}

/// A number that only the row of a whole graph has, in the summary of a batch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub(super) enum Count {
    Positions,
    Vertices,
    Edges,
    Warnings,
}

#[derive(Clone, Debug)]
enum Test {
    /// Whether the cell is the value must be as the flag says.
    Equal(bool, String),
    /// The cell must compare with the value in one of these ways.
    Order(&'static [Ordering], String),
    Pattern(Regex),
}

impl FromStr for Condition {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let columns = listed(Column::ALL, usize::MAX);
        let form = "write COLUMN OP VALUE, where OP is one of = != < <= > >= ~";
        let refuse =
            |cause| Error::input(cause).with_help(format!("{form}, and the columns are {columns} and attr:NAME"));
        let is_sign = |c: char| "=!<>~".contains(c);
        let start = text.find(is_sign).ok_or_else(|| refuse(format!("{} compares nothing", quoted(text))))?;
        let name = text[..start].trim();
        let subject =
            Count::from_word(name).map_or_else(|| name.parse().map(Subject::Column), |it| Ok(Subject::Count(it)))?;
        let rest = &text[start..];
        let sign = ["==", "!=", "<=", ">=", "=", "<", ">", "~"].into_iter().find(|sign| rest.starts_with(sign));
        let sign = sign.filter(|&sign| sign == "~" || !rest[sign.len()..].starts_with(is_sign));
        let sign = sign.ok_or_else(|| refuse(format!("{} has no known comparison", quoted(text))))?;
        let value = rest[sign.len()..].trim();
        let value =
            ['"', '\''].iter().find_map(|&quote| value.strip_prefix(quote)?.strip_suffix(quote)).unwrap_or(value);
        if sign != "~"
            && let Some(kind) = misfit(&subject, value, sign)
        {
            return Err(refuse(format!("{name} is compared with {kind}, and {} is not", quoted(value))));
        }
        let is_outcome = matches!(subject, Subject::Column(TableColumn::Known(Column::Outcome))) && value.len() == 1;
        let value = if is_outcome { value.to_uppercase() } else { value.to_owned() };
        let test = match sign {
            "<" => Test::Order(&[Ordering::Less], value),
            "<=" => Test::Order(&[Ordering::Less, Ordering::Equal], value),
            ">" => Test::Order(&[Ordering::Greater], value),
            ">=" => Test::Order(&[Ordering::Greater, Ordering::Equal], value),
            "~" => Test::Pattern(Regex::new(&value).map_err(|error| {
                let cause = error.to_string().lines().last().unwrap_or_default().replace("error: ", "");
                refuse(format!("{} is no regular expression: {cause}", quoted(&value)))
            })?),
            _ => Test::Equal(sign != "!=", value),
        };
        Ok(Self { subject, test })
    }
}

/// What `subject` takes, if `value` is not that. Such a condition would hold nowhere, and is surely a slip.
fn misfit(subject: &Subject, value: &str, sign: &str) -> Option<&'static str> {
    let Subject::Column(column) = subject else { return number(value).is_none().then_some("a number") };
    let is_equality = matches!(sign, "=" | "==" | "!=");
    let (kind, fits) = match column.known()? {
        _ if is_equality && is_null(value) => return None,
        Column::Grundy => ("a number or inf", number(value).is_some() || value.starts_with("inf(")),
        Column::Level | Column::Remoteness | Column::MisereGrundy => ("a number", number(value).is_some()),
        column if column.is_score() => ("a number", Score::from_text(value).is_some()),
        column if column.lists_moves() && !is_equality => ("a number of moves", number(value).is_some()),
        Column::Outcome => ("P, N or D", ["P", "N", "D"].contains(&&*value.to_uppercase())),
        Column::Tame => ("true or false", boolean(value.as_bytes()).is_some()),
        _ => return None,
    };
    (!fits).then_some(kind)
}

fn is_null(value: &str) -> bool {
    matches!(value, "" | "null")
}

fn number(text: &str) -> Option<f64> {
    if text == "∞" { Some(f64::INFINITY) } else { text.parse().ok().filter(|number: &f64| !number.is_nan()) }
}

/// What a cell is ordered by. Numbers come before text.
#[derive(PartialEq, PartialOrd)]
enum Rank<'a> {
    /// One number, or those of a name such as `3,10`.
    Numbers(f64, Vec<f64>),
    /// Scores may differ by less than floats can. The box keeps the other ranks small.
    Score(Box<Score>),
    Text(Cow<'a, str>),
}

impl<'a> Rank<'a> {
    fn of_text(text: Cow<'a, str>) -> Self {
        let mut numbers = text.split([',', '+']).map(|part| number(part.trim()).filter(|number| number.is_finite()));
        match numbers.next().flatten().and_then(|first| Some((first, numbers.collect::<Option<_>>()?))) {
            Some((first, rest)) => Self::Numbers(first, rest),
            None => Self::Text(text),
        }
    }

    fn of_cell(cell: Cell<'a>) -> Option<Self> {
        let of_number = |number| Self::Numbers(number, Vec::new());
        Some(match cell {
            Cell::Missing => return None,
            Cell::Number(number) => of_number(number as f64),
            Cell::Score(score) => Self::Score(score.0.into()),
            Cell::Infinite(_) => of_number(f64::INFINITY),
            Cell::Names(names) => of_number(names.len() as f64),
            Cell::Name(text) | Cell::Word(text) => Self::of_text(text),
            other => Self::of_text(other.text().into_owned().into()),
        })
    }
}

impl Condition {
    /// The column of a position that it tests, unless it tests a count of the whole graph.
    pub fn column(&self) -> Option<&TableColumn> {
        if let Subject::Column(column) = &self.subject { Some(column) } else { None }
    }

    /// Whether it tests the number of warnings.
    pub(crate) fn tests_warnings(&self) -> bool {
        matches!(self.subject, Subject::Count(Count::Warnings))
    }

    /// The column that it tests. Fails if it tests a count, which no position has.
    pub(crate) fn require_column(&self) -> Result<&TableColumn> {
        match &self.subject {
            Subject::Column(column) => Ok(column),
            Subject::Count(count) => Err(Error::input(format!("a position has no column `{}`", count.word()))
                .with_help("that is a count in the summary of a batch, which has a row for each graph")),
        }
    }

    /// Fails if it tests what no row in the summary of a batch has. `of_boards` is whether a game is played on the graphs.
    pub(crate) fn require_in_summary(&self, of_boards: bool) -> Result<()> {
        let known = self.column().and_then(TableColumn::known);
        let name = match &self.subject {
            Subject::Column(column) => column.to_string(),
            Subject::Count(count) => count.word().to_owned(),
        };
        let is_of_boards = matches!(self.subject, Subject::Count(Count::Vertices | Count::Edges));
        let is_of_both =
            self.tests_warnings() || matches!(known, Some(Column::Grundy | Column::Outcome | Column::Score));
        if is_of_boards && !of_boards {
            return Err(Error::input(format!(
                "only the board of a game that is played on a graph has {}",
                quoted(&name)
            ))
            .with_help("the size of a game is in `positions` and `moves`"));
        } else if of_boards && !is_of_boards && !is_of_both {
            return Err(Error::input(format!("the row of a board has no column {}", quoted(&name)))
                .with_help("test vertices, edges, grundy, outcome or warnings"));
        }
        match &self.test {
            Test::Equal(_, value) if known == Some(Column::Moves) && number(value).is_none() => {
                let text = format!("in a summary, moves is compared with a number, and {} is not", quoted(value));
                Err(Error::input(text).with_help("to test where the moves lead, ask for a row for each position"))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn holds(&self, cell: Cell<'_>) -> bool {
        match (&self.test, cell) {
            (Test::Pattern(pattern), Cell::Names(names)) => names.iter().any(|name| pattern.is_match(name)),
            (Test::Pattern(pattern), cell) => pattern.is_match(&cell.text()),
            (Test::Equal(is_wanted, value), cell) => self.equals(&cell, value) == *is_wanted,
            (Test::Order(ways, value), Cell::Score(own)) => {
                Score::from_text(value).is_some_and(|wanted| ways.contains(&own.0.cmp(&wanted)))
            }
            (Test::Order(ways, value), cell) => {
                let wanted =
                    number(value).map_or_else(|| Rank::of_text(value.into()), |it| Rank::Numbers(it, Vec::new()));
                let is_alike = |rank: &Rank<'_>| std::mem::discriminant(rank) == std::mem::discriminant(&wanted);
                let way = Rank::of_cell(cell).filter(is_alike).and_then(|rank| rank.partial_cmp(&wanted));
                way.is_some_and(|way| ways.contains(&way))
            }
        }
    }

    fn equals(&self, cell: &Cell<'_>, value: &str) -> bool {
        match cell {
            Cell::Missing => is_null(value),
            Cell::Number(own) => number(value) == Some(*own as f64),
            Cell::Score(own) => Score::from_text(value) == Some(own.0),
            Cell::Flag(own) => boolean(value.as_bytes()) == Some(*own),
            Cell::Names(names) => names.iter().any(|name| name == value) || (names.is_empty() && is_null(value)),
            Cell::Infinite(_) => number(value) == Some(f64::INFINITY) || cell.text() == value,
            // An attribute of 2.0 is 2, but a position called 02 is not the one called 2.
            _ => {
                cell.text() == value
                    || (matches!(self.column(), Some(TableColumn::Attribute(_)))
                        && number(value).is_some_and(|it| number(&cell.text()) == Some(it)))
            }
        }
    }
}

impl Solution {
    /// The positions that `selection` chooses, in its order. Fails if a column that it needs is not defined here.
    pub fn select(&self, selection: &Selection) -> Result<Vec<Position>> {
        self.require_columns(selection.columns().filter_map(TableColumn::known))?;
        let columns: Vec<_> = selection.conditions.iter().map(Condition::require_column).collect::<Result<_>>()?;
        let is_chosen = |&position: &Position| {
            let mut tests = selection.conditions.iter().zip(&columns);
            tests.all(|(condition, column)| condition.holds(self.table_cell(column, position)))
        };
        let all = (0..self.graph().position_count() as u32).into_par_iter().with_min_len(FEW_POSITIONS);
        let mut chosen: Vec<_> = all.map(Position).filter(is_chosen).collect();
        // The sort is stable, so sorting by the least important key first leaves its order among the ties of the next.
        for key in selection.order.iter().rev() {
            let ranked = |position| (Rank::of_cell(self.table_cell(&key.column, position)), position);
            let mut ranks: Vec<_> = chosen.into_par_iter().with_min_len(FEW_POSITIONS).map(ranked).collect();
            ranks.par_sort_by(|(a, _), (b, _)| match (a, b) {
                (Some(a), Some(b)) if key.is_descending => b.partial_cmp(a).unwrap_or(Ordering::Equal),
                (Some(a), Some(b)) => a.partial_cmp(b).unwrap_or(Ordering::Equal),
                _ => a.is_none().cmp(&b.is_none()),
            });
            chosen = ranks.into_iter().map(|(_, position)| position).collect();
        }
        chosen.truncate(selection.limit.unwrap_or(usize::MAX));
        Ok(chosen)
    }
}
