//! The marking of one file among many, as a row of a table.

use indexmap::IndexSet;
use serde::Serialize;

use super::SCHEMA;
use super::batch::{BatchFormat, describe, file_column_width};
use super::cell::Cell;
use super::difference::{OtherwiseJson, named_moves, names};
use crate::base::error::Error;
use crate::base::escape::csv_line;
use crate::base::text::{counted, listed};
use crate::theory::check::{CheckReport, Mistake};
use crate::theory::compare::GraphDifference;
use crate::theory::graph::{GameGraph, Position};
use crate::write::output::{aligned_line, json_line, row};

const NOTHING_CHECKED: &str = "nothing was checked: no position has a value or an outcome";

/// What was found of someone's game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Marking {
    /// Their game.
    pub graph: GameGraph,
    /// What is wrong with its labels.
    pub report: CheckReport,
    /// How it differs from the right game, which is the old one there, if it was compared with one.
    pub against: Option<GraphDifference>,
    /// Whether a position with no label is a mistake.
    pub requires_all: bool,
}

#[derive(Default, Serialize)]
struct RowJson<'a> {
    schema: u8,
    file: &'a str,
    status: &'static str,
    checked: usize,
    unlabelled: usize,
    wrong: Vec<&'a str>,
    first_mistakes: Vec<&'a str>,
    #[serde(flatten)]
    against: Option<AgainstJson<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

#[derive(Default, Serialize)]
struct AgainstJson<'a> {
    missing_positions: Vec<&'a str>,
    extra_positions: Vec<&'a str>,
    missing_moves: Vec<[&'a str; 2]>,
    extra_moves: Vec<[&'a str; 2]>,
    marked_otherwise: Vec<&'a str>,
    #[serde(flatten)]
    scores_and_players: OtherwiseJson<'a>,
}

impl Marking {
    /// The marking of `graph` by its labels alone.
    pub fn new(graph: &GameGraph, report: CheckReport) -> Self {
        Self { graph: graph.clone(), report, against: None, requires_all: false }
    }

    /// Whether anything is wrong.
    pub fn is_wrong(&self) -> bool {
        !self.report.mistakes.is_empty()
            || (self.requires_all && !self.report.unlabelled.is_empty())
            || self.against.as_ref().is_some_and(|against| !against.is_empty())
    }

    /// Whether nothing is wrong only because there was no value to check. That is an error, even if the graph is right.
    pub fn is_empty(&self) -> bool {
        self.report.checked == 0 && !self.is_wrong()
    }

    /// All that was found, for reading. Each line about a mistake is led by `file`.
    pub fn describe(&self, file: &str) -> String {
        let mut text = self.report.describe(&self.graph, file);
        if self.requires_all && !self.report.unlabelled.is_empty() {
            text += "Every position must have a label.\n";
        }
        match &self.against {
            Some(against) if against.is_empty() => text + "The positions and moves are those of the right game.\n",
            Some(against) => text + &against.in_words(["missing", "extra"], 100).join("\n") + "\n",
            None => text,
        }
    }

    /// The positions that have a mistake of which `counts` is true, each once.
    fn wrong(&self, counts: fn(&&Mistake) -> bool) -> Vec<Position> {
        let positions: IndexSet<_> = self.report.mistakes.iter().filter(counts).map(|it| it.position).collect();
        positions.into_iter().collect()
    }

    fn first_mistakes(&self) -> Vec<Position> {
        self.wrong(|mistake| mistake.follows_from.is_none())
    }

    fn json_row<'a>(&'a self, file: &'a str) -> RowJson<'a> {
        let against = self.against.as_ref().map(|it| AgainstJson {
            missing_positions: names(&it.old, &it.removed_positions),
            extra_positions: names(&it.new, &it.added_positions),
            missing_moves: named_moves(&it.old, &it.removed_moves),
            extra_moves: named_moves(&it.new, &it.added_moves),
            marked_otherwise: names(&it.new, &it.marked_otherwise),
            scores_and_players: it.into(),
        });
        RowJson {
            schema: SCHEMA,
            file,
            status: if self.is_empty() {
                "error"
            } else if self.is_wrong() {
                "wrong"
            } else {
                "ok"
            },
            checked: self.report.checked,
            unlabelled: self.report.unlabelled.len(),
            wrong: names(&self.graph, &self.wrong(|_| true)),
            first_mistakes: names(&self.graph, &self.first_mistakes()),
            against,
            error: self.is_empty().then(|| NOTHING_CHECKED.to_owned()),
        }
    }

    /// The mistakes in a few words.
    fn remarks(&self) -> Vec<String> {
        let mut remarks = Vec::new();
        let first = self.first_mistakes();
        if !first.is_empty() {
            let names = listed(first.iter().map(|&position| self.graph.shown(position)), 5);
            remarks.push(format!("{}: {names}", counted(first.len(), "first mistake")));
        }
        if let Some(against) = &self.against {
            remarks.extend(against.in_words(["missing", "extra"], 3));
        }
        remarks
    }
}

/// Words the rows of a table of [`Marking`]s, one at a time, so that they can be streamed.
#[derive(Clone, Debug)]
pub struct MarkingTable {
    format: BatchFormat,
    /// Whether the games are compared with a right one, which takes further columns.
    is_against: bool,
    file_width: usize,
}

impl MarkingTable {
    /// A table that is wide enough for the names of `files`. They are compared with the `right` game, if there is one.
    pub fn new(format: BatchFormat, right: Option<&GameGraph>, files: &[impl AsRef<str>]) -> Self {
        Self { format, is_against: right.is_some(), file_width: file_column_width(format, files.iter()) }
    }

    fn aligned(&self, cells: &[String]) -> String {
        aligned_line("", cells, &[self.file_width, 6, 7, 10, 5])
    }

    /// The row of headings, with its line break; empty for JSON Lines.
    pub fn header(&self) -> String {
        let against = if self.is_against { ",missing_positions,extra_positions,missing_moves,extra_moves" } else { "" };
        match self.format {
            BatchFormat::Table => self.aligned(&row!["file", "status", "checked", "unlabelled", "wrong", "remarks"]),
            BatchFormat::Csv => format!("schema,file,status,checked,unlabelled,wrong,first_mistakes{against},error\n"),
            BatchFormat::JsonLines => String::new(),
        }
    }

    /// The row for one file, with its line break.
    pub fn row(&self, file: &str, result: Result<&Marking, &Error>) -> String {
        let row = match result {
            Ok(marking) => marking.json_row(file),
            Err(error) => {
                RowJson { schema: SCHEMA, file, status: "error", error: Some(describe(error)), ..RowJson::default() }
            }
        };
        match self.format {
            BatchFormat::JsonLines => json_line(&row),
            BatchFormat::Csv => self.csv_row(row),
            BatchFormat::Table => {
                let mut remarks = Vec::from_iter(row.error);
                remarks.extend(result.map(Marking::remarks).unwrap_or_default());
                self.aligned(&row![file, row.status, row.checked, row.unlabelled, row.wrong.len(), remarks.join("; ")])
            }
        }
    }

    fn csv_row(&self, row: RowJson<'_>) -> String {
        let list = |names: &[&str]| Cell::Names(names.iter().map(|&name| name.into()).collect()).text().into_owned();
        let one_move = |&[from, to]: &[&str; 2]| format!("{}->{}", list(&[from]), list(&[to]));
        let moves = |moves: &[[&str; 2]]| moves.iter().map(one_move).collect::<Vec<_>>().join(" ");
        let mut cells = row![SCHEMA, row.file, row.status, row.checked, row.unlabelled];
        cells.extend([list(&row.wrong), list(&row.first_mistakes)]);
        if self.is_against {
            let against = row.against.unwrap_or_default();
            cells.extend([list(&against.missing_positions), list(&against.extra_positions)]);
            cells.extend([moves(&against.missing_moves), moves(&against.extra_moves)]);
        }
        cells.push(row.error.unwrap_or_default());
        csv_line(&cells)
    }
}
