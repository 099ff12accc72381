//! Reads claims from a table that has a row for each position, and no moves.

use super::Labels;
use super::place::{claim_under, is_left_open};
use super::rows::{self, MOST_BYTES};
use super::scores::{SCORE_COLUMNS, score_claims};
use crate::base::error::Result;
use crate::base::text::{looks_like_formula, word};
use crate::read::formats::mermaid::is_markdown;
use crate::read::formats::rows::Cells;
use crate::read::input::{Fault, Input};
use crate::read::notation::keys::Holds;
use crate::read::notation::text::claim_in;
use crate::read::{Format, Source};
use crate::theory::check::Claim;
use crate::theory::check::words::claimed_by;
use crate::theory::graph::GameGraph;
use crate::theory::matching::TextIndex;

/// A header is looked for among this many rows, under any titles.
const SEARCHED_ROWS: usize = 12;
/// The headings of a column that has neither claims nor all the moves.
const REMARK_WORDS: &[&str] = &[
    "note", "notes", "comment", "comments", "remark", "reason", "why", "备注", "備註", "player", "bestmoves",
    "bestmovesifsecondmoves", "winningmoves", "level", "remoteness", "label",
];

/// Which column of a table of values holds what.
#[derive(Clone, Copy, Default)]
struct Header {
    name: usize,
    value: Option<usize>,
    outcome: Option<usize>,
    /// What the heading of the outcomes says of them.
    outcome_holds: Option<Holds>,
    /// The columns of [`SCORE_COLUMNS`].
    scores: [Option<usize>; 2],
}

impl Header {
    /// The columns that `cells` name, if they are a header.
    fn of(cells: &[String], is_scored: bool) -> Option<Self> {
        let find = |words: &[&str]| cells.iter().position(|cell| words.contains(&cell.to_lowercase().as_str()));
        let holding =
            |is_wanted: fn(Holds) -> bool| cells.iter().position(|cell| Holds::of(cell).is_some_and(is_wanted));
        let mut value = holding(|holds| holds == Holds::Values).or_else(|| holding(|holds| holds == Holds::Anything));
        let outcome = holding(|holds| matches!(holds, Holds::Outcomes | Holds::YesFor(_)));
        let mut scores = [None; 2];
        if is_scored {
            value = find(&["grundy"]);
            let score =
                find(&[SCORE_COLUMNS[0]]).or_else(|| find(&["grundy_score", "minimax", "value", "utility", "payoff"]));
            scores = [score, find(&[SCORE_COLUMNS[1]])];
        }
        let first = value.or(outcome).or(scores[0])?;
        let name = find(&["name", "position", "node", "state", "heap", "n", "位置"])
            .or_else(|| find(&["label"]))
            .or((first > 0).then_some(0))?;
        Some(Self { name, value, outcome, outcome_holds: None, scores })
    }

    /// The columns of a row of `cells` in a table that has no header.
    fn guess(cells: &[String], is_scored: bool) -> Self {
        let is_outcome = |column: &usize| cells.get(*column).is_some_and(|cell| claimed_by(cell).is_some());
        if is_scored {
            return Self { scores: [Some(1), None], ..Self::default() };
        }
        Self { value: (1..3).find(|at| !is_outcome(at)), outcome: (1..3).find(is_outcome), ..Self::default() }
    }

    fn uses(self, column: usize) -> bool {
        [Some(self.name), self.value, self.outcome, self.scores[0], self.scores[1]].contains(&Some(column))
    }

    /// What a row of `cells` on this line claims.
    fn claim(self, cells: &[String], line: usize) -> Claim {
        let cell = |column: Option<usize>| {
            cells.get(column?).filter(|cell| !cell.is_empty() && (*cell == "-" || !is_left_open(cell))).cloned()
        };
        let mut claim = Claim { scores: score_claims(SCORE_COLUMNS, self.scores.map(cell)), line, ..Claim::default() };
        if let Some(text) = cell(self.value) {
            (claim.value, claim.outcome) = claim_in(&text, "").map_or((Some(text), None), |it| (it.value, it.outcome));
        }
        if let Some(text) = cell(self.outcome) {
            claim.outcome = claim_under(self.outcome_holds, &text, "").and_then(|parts| parts.outcome).or(Some(text));
        }
        claim
    }
}

/// The cells of a table.
struct Table {
    input: Input,
    /// The headings and what they mean, if there are any.
    header: Option<(Vec<String>, Header)>,
    rows: Vec<Cells>,
}

impl Table {
    /// Reads a table about the positions of `graph`.
    fn read(source: &Source, graph: &GameGraph) -> Result<Self> {
        let (input, mut rows) = rows::read(source, |cell| is_known(graph, cell))?;
        if let Some(turned) = turned(&rows, graph.is_scored()) {
            rows = turned;
        }
        let header_at = |(index, (_, cells)): (usize, &Cells)| Some((index, Header::of(cells, graph.is_scored())?));
        let Some((index, mut header)) = rows.iter().take(SEARCHED_ROWS).enumerate().find_map(header_at) else {
            return Ok(Self { input, header: None, rows });
        };
        let data = rows.split_off(index + 1);
        let mut headings = rows.pop().map(|(_, headings)| headings).unwrap_or_default();
        let filled =
            |column: usize| data.iter().filter_map(move |(_, cells)| cells.get(column)).filter(|cell| !cell.is_empty());
        // Outcomes can be told by their cells, whatever their heading, and if they have none.
        let has_outcomes = |&column: &usize| {
            !header.uses(column)
                && filled(column).next().is_some()
                && filled(column).all(|cell| claimed_by(cell).is_some())
        };
        if !graph.is_scored() {
            header.outcome = header.outcome.or_else(|| (0..=headings.len()).find(has_outcomes));
            headings.extend((header.outcome == Some(headings.len())).then(String::new));
        }
        header.outcome_holds =
            header.outcome.and_then(|column| Holds::of_cells(&headings[column], filled(column).map(String::as_str)));
        Ok(Self { input, header: Some((headings, header)), rows: data })
    }

    /// Whether it has claims about the positions of `graph`, and no column that could hold moves.
    fn has_only_claims(&self, graph: &GameGraph) -> bool {
        let is_claim = |cell: &String| cell.is_empty() || claim_in(cell, "").is_some();
        let Some((headings, header)) = &self.header else {
            // No list of moves gives an end a target, or has nothing but outcomes for targets.
            let is_about_end = |(_, cells): &Cells| graph.get(&cells[0]).is_some_and(|at| graph.is_end(at));
            let has_outcome = |(_, cells): &Cells| claimed_by(&cells[cells.len() - 1]).is_some();
            let is_filled = |(_, cells): &Cells| {
                (2..=3).contains(&cells.len()) && !cells[1].is_empty() && cells[1..].iter().all(is_claim)
            };
            let mut named = foldhash::HashSet::default();
            return !self.rows.is_empty()
                && self.rows.iter().all(|row| is_filled(row) && is_known(graph, &row.1[0]) && named.insert(&row.1[0]))
                && (self.rows.iter().any(is_about_end) || self.rows.iter().all(has_outcome));
        };
        let is_harmless = |(column, heading): (usize, &String)| {
            let is_blank = || self.rows.iter().all(|(_, cells)| cells.get(column).is_none_or(String::is_empty));
            header.uses(column)
                || is_blank()
                || (column == 0 && heading.is_empty())
                || REMARK_WORDS.contains(&&*word(heading))
        };
        // Under `position,result`, the second cell may well be where a move leads.
        let holds_targets = |column: usize| {
            word(&headings[column]) == "result"
                && !self.rows.iter().filter_map(|(_, cells)| cells.get(column)).any(|cell| claimed_by(cell).is_some())
        };
        headings.iter().enumerate().all(is_harmless) && !header.value.is_some_and(holds_targets)
    }

    /// What its rows claim about the positions of `graph`. An `index` lets them spell those in their own way.
    fn labels(&self, graph: &GameGraph, index: Option<&TextIndex<'_>>) -> Result<Labels> {
        let mut labels = Labels::none(graph);
        if let Some((headings, header)) = &self.header {
            let columns = (0..headings.len()).filter(|&column| column != header.name && header.uses(column));
            labels.places.extend(columns.map(|column| headings[column].clone()));
        } else {
            labels.places.push("table".to_owned());
        }
        let offsets: Vec<usize> = self.rows.iter().map(|&(offset, _)| offset).collect();
        // A table with a bare formula in it has no guards, so there `'=a` is first of all that very name.
        let is_bare_formula =
            |cell: &String| looks_like_formula(cell) && !cell.starts_with('\'') && is_known(graph, cell);
        let has_guards = !self.rows.iter().flat_map(|(_, cells)| cells).any(is_bare_formula);
        for ((offset, cells), line) in self.rows.iter().zip(self.input.lines_of(&offsets)?) {
            let header = self.header.as_ref().map_or_else(|| Header::guess(cells, graph.is_scored()), |it| it.1);
            let name = cells.get(header.name).map_or("", String::as_str);
            // Output for a spreadsheet puts an apostrophe before a name or a label that would be taken for a formula.
            let is_guarded = name.starts_with('\'') && looks_like_formula(name) && is_known(graph, &name[1..]);
            let name = if is_guarded && (has_guards || !is_known(graph, name)) { &name[1..] } else { name };
            let fail = |text: &str, help: &str| self.input.error(Fault::new(*offset..offset + 1, text, help));
            let position =
                graph.get(name).or_else(|| index?.find(name)).map_or_else(|| graph.find_by_name_or_label(name), Ok);
            let position =
                position.map_err(|error| fail(&error.message().text, &error.message().remedy.to_string()))?;
            let claim = &mut labels.claims[position.index()];
            if claim.line != 0 {
                let cause = format!("this position already has a row, on line {}", claim.line);
                return Err(fail(&cause, "keep one of the two"));
            }
            *claim = header.claim(cells, line);
        }
        Ok(labels)
    }
}

fn is_known(graph: &GameGraph, cell: &str) -> bool {
    graph.get(cell).is_some() || !graph.labelled(cell).is_empty()
}

/// The columns of a table that runs from left to right, as in a textbook, if `rows` are one.
fn turned(rows: &[Cells], is_scored: bool) -> Option<Vec<Cells>> {
    let [(_, names), (offset, _), ..] = rows else { return None };
    let column = |index: usize| rows.iter().map(|(_, cells)| cells.get(index).cloned().unwrap_or_default()).collect();
    let headings: Vec<String> = column(0);
    let is_turned = rows.len() <= 4
        && names.len() > 2
        && Header::of(names, is_scored).is_none()
        && Header::of(&headings, is_scored).is_some_and(|header| (0..rows.len()).all(|row| header.uses(row)));
    let filled = (0..names.len()).filter(|&index| index == 0 || !names[index].is_empty());
    is_turned.then(|| filled.map(|index| (*offset, column(index))).collect())
}

impl Labels {
    /// A table with a name or a label and then a value, an outcome or both in each row, or for a scored game a score.
    /// A header may put them in any order, and the table may run from left to right.
    pub fn from_table(graph: &GameGraph, table: &Source) -> Result<Self> {
        Table::read(table, graph)?.labels(graph, None)
    }

    /// Like [`Self::from_table`], if `source` is such a table and no list of moves.
    pub(crate) fn from_table_without_moves(graph: &GameGraph, source: &Source) -> Option<Result<Self>> {
        let is_plain = source.options().source_column.is_none() && source.options().target_column.is_none();
        if source.format() != Format::Edges || source.input().len() > MOST_BYTES || !is_plain {
            return None;
        }
        let table = Table::read(source, graph).ok()?;
        table.has_only_claims(graph).then(|| table.labels(graph, Some(&TextIndex::new(graph))))
    }

    /// The claims in a table that stands beside the diagram of `graph`, if `source` is Markdown that has one.
    pub(crate) fn from_table_beside_diagram(graph: &GameGraph, source: &Source) -> Result<Option<Self>> {
        if !is_markdown(source.name().as_ref()) || source.input().len() > MOST_BYTES {
            return Ok(None);
        }
        let table = Table::read(source, graph)?;
        table.header.is_some().then(|| table.labels(graph, Some(&TextIndex::new(graph)))).transpose()
    }
}
