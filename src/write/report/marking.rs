//! The marking of one file among many, as a row of a table.

use std::fmt::Write;

use indexmap::IndexSet;
use serde::Serialize;

use super::SCHEMA;
use super::batch::{BatchFormat, describe, file_column_width};
use super::cell::Cell;
use super::difference::{OtherwiseJson, named_moves, names};
use super::words::say;
use crate::base::error::Error;
use crate::base::escape::csv_line;
use crate::base::text::{capitalised, counted, listed, one_line, printable, quoted};
use crate::read::claims::Labels;
use crate::theory::check::{CheckReport, Mistake};
use crate::theory::compare::GraphDifference;
use crate::theory::graph::{GameGraph, Position};
use crate::theory::matching::{MOST_POSITIONS, MatchedBy, Matching};
use crate::write::output::{aligned_line, json_line, row};

const REVERSED: &str = "every arrow is turned round";
const NOTHING_CHECKED: &str = "nothing was checked: no position has a value or an outcome";

/// What was found of someone's game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Marking {
    /// Their game.
    pub graph: GameGraph,
    /// What they claim about it.
    pub labels: Labels,
    /// What is wrong with those claims.
    pub report: CheckReport,
    /// How it differs from the right game, if it was compared with one.
    pub against: Option<Matching>,
    /// Whether they gave only values, so that the game is the right one.
    pub lacks_moves: bool,
    /// Whether the place of the claims was found, and not named. Then lists call a position what its label does.
    pub were_claims_found: bool,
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
    values_from: &'a [String],
    remarks: Vec<String>,
}

#[derive(Default, Serialize)]
struct AgainstJson<'a> {
    matched_by: Option<&'static str>,
    reversed: bool,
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
    pub fn new(graph: &GameGraph, labels: Labels, report: CheckReport) -> Self {
        Self {
            graph: graph.clone(),
            labels,
            report,
            against: None,
            lacks_moves: false,
            were_claims_found: false,
            requires_all: false,
        }
    }

    /// Whether anything is wrong.
    pub fn is_wrong(&self) -> bool {
        !self.report.mistakes.is_empty()
            || (self.requires_all && !self.report.unlabelled.is_empty())
            || self.against.as_ref().is_some_and(|against| !against.difference.is_empty())
    }

    /// Whether every arrow is turned round. Then that is all that is said, since every other mistake may follow from it.
    pub fn is_reversed(&self) -> bool {
        self.against.as_ref().is_some_and(|against| against.is_reversed)
    }

    /// The positions and moves that are missing or extra, if single ones can be told.
    pub(crate) fn difference(&self) -> Option<&GraphDifference> {
        let against = self.against.as_ref()?;
        (!against.is_reversed && against.by != MatchedBy::Nothing).then_some(&against.difference)
    }

    /// Whether nothing is wrong only because there was no value to check. That is an error, even if the graph is right.
    pub fn is_empty(&self) -> bool {
        self.report.checked == 0 && !self.is_wrong()
    }

    /// All that was found, for reading. Each line about a mistake is led by `file`.
    pub fn describe(&self, file: &str) -> String {
        if self.is_reversed() {
            return format!("{}.\n", capitalised(REVERSED));
        }
        let mut text = self.report.describe(&self.graph, file);
        let is_usual = |place: &String| place.starts_with("grundy") || matches!(&**place, "outcome" | "score");
        if self.were_claims_found && !self.labels.places().iter().all(is_usual) {
            say!(
                text,
                "The claims are read from {}.",
                listed(self.labels.places().iter().map(|place| quoted(place)), 5)
            );
        }
        if self.requires_all && !self.report.unlabelled.is_empty() {
            text += "Every position must have a label.\n";
        }
        if let Some(remark) = self.remark_on_matching() {
            say!(text, "{}.", capitalised(&remark));
        }
        match self.difference() {
            Some(difference) if difference.is_empty() => {
                text + "The positions and moves are those of the right game.\n"
            }
            Some(difference) => text + &difference.in_words(["missing", "extra"], 100).join("\n") + "\n",
            None => text,
        }
    }

    /// How the positions were told, unless that was by their names or labels.
    fn remark_on_matching(&self) -> Option<String> {
        let Some(Matching { by, difference, .. }) = &self.against else {
            return self
                .lacks_moves
                .then(|| "it has no moves, so its values are checked against the right game".to_owned());
        };
        let size = |graph: &GameGraph| {
            format!("{} and {}", counted(graph.position_count(), "position"), counted(graph.move_count(), "move"))
        };
        let [right, drawn] = [&difference.old, &difference.new];
        match by {
            MatchedBy::Shape => Some("the positions were matched by the shape of the graph".to_owned()),
            MatchedBy::Nothing if right.position_count().max(drawn.position_count()) > MOST_POSITIONS => Some(
                "its names are not those of the right game, and it is too large to be matched by its shape".to_owned(),
            ),
            MatchedBy::Nothing => Some(format!(
                "neither its names nor its shape match: it has {}, and the right game {}",
                size(drawn),
                size(right)
            )),
            _ => None,
        }
    }

    /// What a list for programs calls `position`.
    fn name(&self, position: Position) -> &str {
        let label = self.graph.label(position);
        let is_named_by_label =
            self.were_claims_found && self.labels.is_in_label(position) && self.graph.labelled(label).len() <= 1;
        if is_named_by_label { label } else { self.graph.name(position) }
    }

    /// The positions that have a mistake of which `counts` is true, each once.
    fn wrong(&self, counts: fn(&&Mistake) -> bool) -> Vec<Position> {
        let positions: IndexSet<_> = self.report.mistakes.iter().filter(counts).map(|it| it.position).collect();
        positions.into_iter().collect()
    }

    /// They are listed from the ends up, in the order in which their values are worked out.
    fn first_mistakes(&self) -> Vec<Position> {
        let mut first = self.wrong(|mistake| mistake.follows_from.is_none());
        if first.len() > 1
            && let Ok(solution) = self.graph.solve()
        {
            first.sort_by_key(|&position| solution.level(position));
        }
        first
    }

    fn json_row<'a>(&'a self, file: &'a str) -> RowJson<'a> {
        let own_names = |positions: &[Position]| positions.iter().map(|&position| self.name(position)).collect();
        let listing = |it: &'a GraphDifference| AgainstJson {
            missing_positions: names(&it.old, &it.removed_positions),
            extra_positions: own_names(&it.added_positions),
            missing_moves: named_moves(&it.old, &it.removed_moves),
            extra_moves: it.added_moves.iter().map(|ends| ends.map(|end| self.name(end))).collect(),
            marked_otherwise: own_names(&it.marked_otherwise),
            scores_and_players: it.into(),
            ..AgainstJson::default()
        };
        let against = self.against.as_ref().map(|it| AgainstJson {
            matched_by: Some(it.by.into()),
            reversed: it.is_reversed,
            ..if it.is_reversed { AgainstJson::default() } else { listing(&it.difference) }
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
            wrong: own_names(&self.wrong(|_| true)),
            first_mistakes: own_names(&self.first_mistakes()),
            against: against.or_else(|| self.lacks_moves.then(AgainstJson::default)),
            values_from: self.labels.places(),
            remarks: self.remarks(),
            error: self.is_empty().then(|| NOTHING_CHECKED.to_owned()),
        }
    }

    /// The mistakes in a few words, and anything unusual about how they were found.
    pub(crate) fn remarks(&self) -> Vec<String> {
        if self.is_reversed() {
            return vec![REVERSED.to_owned()];
        }
        let mut remarks = Vec::new();
        let shown = |position: Position| match self.name(position) {
            name if name == self.graph.name(position) => printable(&self.graph.shown(position)).into_owned(),
            label => printable(&one_line(label)).into_owned(),
        };
        let mut list = |positions: &[Position], what: String| {
            if !positions.is_empty() {
                remarks.push(format!("{what}: {}", listed(positions.iter().copied().map(shown), 5)));
            }
        };
        let first = self.first_mistakes();
        list(&first, counted(first.len(), "first mistake"));
        list(self.labels.unreadable(), "cannot be read".to_owned());
        if self.requires_all {
            list(&self.report.unlabelled, "no value".to_owned());
        }
        remarks.extend(self.difference().into_iter().flat_map(|it| it.in_words(["missing", "extra"], 3)));
        remarks.extend(self.remark_on_matching());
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
        aligned_line("", cells, &[self.file_width, 6, 7, 10, 5, 11])
    }

    /// The row of headings, with its line break; empty for JSON Lines.
    pub fn header(&self) -> String {
        let against = if self.is_against { ",missing_positions,extra_positions,missing_moves,extra_moves" } else { "" };
        match self.format {
            BatchFormat::Table => {
                self.aligned(&row!["file", "status", "checked", "unlabelled", "wrong", "values from", "remarks"])
            }
            BatchFormat::Csv => format!(
                "schema,file,status,checked,unlabelled,wrong,first_mistakes{against},error,values_from,remarks\n"
            ),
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
                let remarks = [Vec::from_iter(row.error), row.remarks].concat().join("; ");
                let places = row.values_from.join(", ");
                self.aligned(&row![file, row.status, row.checked, row.unlabelled, row.wrong.len(), places, remarks])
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
        cells.extend([row.error.unwrap_or_default(), row.values_from.join(", "), row.remarks.join("; ")]);
        csv_line(&cells)
    }
}
