//! The marking of one file among many, as a row of a table.

use indexmap::IndexSet;
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::SCHEMA;
use super::batch::{BatchFormat, describe};
use super::cell::Cell;
use super::difference::{named_moves, names};
use super::table::aligned_headings;
use crate::base::append::Append;
use crate::base::error::Error;
use crate::base::escape::csv_cell;
use crate::base::text::{counted, listed, printable};
use crate::theory::check::CheckReport;
use crate::theory::compare::GraphDifference;
use crate::theory::graph::{GameGraph, Position};
use crate::write::output::push_json;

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

#[derive(Serialize)]
struct AgainstJson<'a> {
    missing_positions: Vec<&'a str>,
    extra_positions: Vec<&'a str>,
    missing_moves: Vec<[&'a str; 2]>,
    extra_moves: Vec<[&'a str; 2]>,
    marked_otherwise: Vec<&'a str>,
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

    /// The positions with a wrong label, each once; only those with a first mistake if `only_first`.
    fn wrong(&self, only_first: bool) -> Vec<Position> {
        let mistakes = self.report.mistakes.iter().filter(|mistake| !only_first || mistake.follows_from.is_none());
        mistakes.map(|mistake| mistake.position).collect::<IndexSet<_>>().into_iter().collect()
    }

    fn json_row<'a>(&'a self, file: &'a str) -> RowJson<'a> {
        let against = self.against.as_ref().map(|it| AgainstJson {
            missing_positions: names(&it.old, &it.removed_positions),
            extra_positions: names(&it.new, &it.added_positions),
            missing_moves: named_moves(&it.old, &it.removed_moves),
            extra_moves: named_moves(&it.new, &it.added_moves),
            marked_otherwise: names(&it.new, &it.marked_otherwise),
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
            wrong: names(&self.graph, &self.wrong(false)),
            first_mistakes: names(&self.graph, &self.wrong(true)),
            against,
            error: self.is_empty().then(|| NOTHING_CHECKED.to_owned()),
        }
    }

    /// The mistakes in a few words.
    fn remarks(&self) -> Vec<String> {
        let first = self.wrong(true).into_iter().map(|position| printable(&self.graph.shown(position)).into_owned());
        let first =
            (first.len() > 0).then(|| format!("{}: {}", counted(first.len(), "first mistake"), listed(first, 5)));
        first.into_iter().chain(self.against.iter().flat_map(|it| it.in_words(["missing", "extra"], 3))).collect()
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
    /// A table that is wide enough for the names of `files`. `is_against` says whether they are compared with a right game.
    pub fn new<'a>(format: BatchFormat, is_against: bool, files: impl IntoIterator<Item = &'a str>) -> Self {
        let widest = files.into_iter().map(|file| printable(file).width()).max();
        Self { format, is_against, file_width: widest.unwrap_or(0).clamp(4, 70) }
    }

    fn aligned(&self, cells: &[String]) -> String {
        let line = aligned_headings(cells, &[self.file_width, 6, 7, 10, 5]);
        String::from_utf8_lossy(&line).trim_end().to_owned() + "\n"
    }

    /// The row of headings, with its line break; empty for JSON Lines.
    pub fn header(&self) -> String {
        let against = if self.is_against { ",missing_positions,extra_positions,missing_moves,extra_moves" } else { "" };
        match self.format {
            BatchFormat::Table => {
                self.aligned(&["file", "status", "checked", "unlabelled", "wrong", "remarks"].map(str::to_owned))
            }
            BatchFormat::Csv => format!("schema,file,status,checked,unlabelled,wrong,first_mistakes{against},error\n"),
            BatchFormat::JsonLines => String::new(),
        }
    }

    /// The row for one file, with its line break.
    pub fn row(&self, file: &str, result: Result<&Marking, &Error>) -> String {
        let failed = |error| RowJson {
            schema: SCHEMA,
            file,
            status: "error",
            error: Some(describe(error)),
            ..RowJson::default()
        };
        let row = result.map_or_else(failed, |marking| marking.json_row(file));
        let counts = [row.checked, row.unlabelled].map(|count| count.to_string());
        match self.format {
            BatchFormat::JsonLines => {
                let mut line = Vec::new();
                push_json(&mut line, &row);
                String::from_utf8_lossy(line.text("\n")).into_owned()
            }
            BatchFormat::Table => {
                let remarks: Vec<_> =
                    row.error.into_iter().chain(result.into_iter().flat_map(Marking::remarks)).collect();
                let [checked, unlabelled] = counts;
                self.aligned(&[
                    file.to_owned(),
                    row.status.to_owned(),
                    checked,
                    unlabelled,
                    row.wrong.len().to_string(),
                    remarks.join("; "),
                ])
            }
            BatchFormat::Csv => {
                let list =
                    |names: &[&str]| Cell::Names(names.iter().map(|&name| name.into()).collect()).text().into_owned();
                let moves = |moves: &[[&str; 2]]| {
                    moves.iter().map(|ends| ends.map(|end| list(&[end])).join("->")).collect::<Vec<_>>().join(" ")
                };
                let against = row.against.as_ref().map(|it| {
                    [
                        list(&it.missing_positions),
                        list(&it.extra_positions),
                        moves(&it.missing_moves),
                        moves(&it.extra_moves),
                    ]
                });
                let mut cells = vec![SCHEMA.to_string(), file.to_owned(), row.status.to_owned()];
                cells.extend(counts.into_iter().chain([list(&row.wrong), list(&row.first_mistakes)]));
                cells.extend(against.unwrap_or_default().into_iter().filter(|_| self.is_against));
                cells.push(row.error.unwrap_or_default());
                cells.iter().map(|cell| csv_cell(cell)).collect::<Vec<_>>().join(",") + "\n"
            }
        }
    }
}
