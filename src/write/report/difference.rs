//! How two games differ, in words and as JSON.

use std::io::{self, Write};

use serde::Serialize;

use super::SCHEMA;
use super::cell::Cell;
use super::column::Column;
use super::words::headline;
use crate::base::text::{counted, listed, move_text, printable};
use crate::base::words::Words;
use crate::theory::compare::{Difference, GraphDifference};
use crate::theory::graph::{GameGraph, Play, Position};
use crate::theory::solve::Solution;
use crate::theory::value::{Outcome, Value};
use crate::write::output::{JsonLayout, aligned, row};

const LAYOUT: JsonLayout =
    JsonLayout { on_new_line: &["added_moves", "removed_moves", "changed", "start"], listed: &["changed"] };

/// Each pair is for the old game and for the new.
#[derive(Serialize)]
struct DifferenceJson<'a> {
    schema: u8,
    added_positions: Vec<&'a str>,
    removed_positions: Vec<&'a str>,
    added_moves: Vec<[&'a str; 2]>,
    removed_moves: Vec<[&'a str; 2]>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    marked_otherwise: Vec<&'a str>,
    #[serde(flatten)]
    scores_and_players: OtherwiseJson<'a>,
    changed: Vec<ChangeJson<'a>>,
    start: [Option<&'a str>; 2],
    outcome: [Option<&'static str>; 2],
    winner_changed: Option<bool>,
    /// It is there if the play has changed, or is scored.
    #[serde(skip_serializing_if = "Option::is_none")]
    play: Option<[&'static str; 2]>,
    /// It is there if either game is scored.
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<[Cell<'a>; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score_changed: Option<bool>,
}

/// The ends that have another score, and the positions at which another player moves.
#[derive(Default, Serialize)]
pub(super) struct OtherwiseJson<'a> {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    scored_otherwise: Vec<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    moved_otherwise: Vec<&'a str>,
}

impl<'a> From<&'a GraphDifference> for OtherwiseJson<'a> {
    fn from(difference: &'a GraphDifference) -> Self {
        Self {
            scored_otherwise: names(&difference.new, &difference.scored_otherwise),
            moved_otherwise: names(&difference.new, &difference.moved_otherwise),
        }
    }
}

#[derive(Serialize)]
struct ChangeJson<'a> {
    name: &'a str,
    grundy: [Option<u64>; 2],
    /// It is there if either value is infinite.
    #[serde(skip_serializing_if = "Option::is_none")]
    exits: Option<[Option<Vec<u64>>; 2]>,
    outcome: [Cell<'a>; 2],
    /// It is there if either game is scored.
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<[Cell<'a>; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score_if_second_moves: Option<[Cell<'a>; 2]>,
}

pub(super) fn names<'a>(graph: &'a GameGraph, positions: &[Position]) -> Vec<&'a str> {
    positions.iter().map(|&position| graph.name(position)).collect()
}

pub(super) fn named_moves<'a>(graph: &'a GameGraph, moves: &[[Position; 2]]) -> Vec<[&'a str; 2]> {
    moves.iter().map(|ends| ends.map(|end| graph.name(end))).collect()
}

impl GraphDifference {
    /// A line for each kind of difference, with at most `most` items. The words are for what is only old, and only new.
    pub(super) fn in_words(&self, [only_old, only_new]: [&str; 2], most: usize) -> Vec<String> {
        let positions = |graph: &GameGraph, list: &[Position]| -> Vec<_> {
            list.iter().map(|&position| printable(&graph.shown(position)).into_owned()).collect()
        };
        let moves = |graph: &GameGraph, list: &[[Position; 2]]| -> Vec<_> {
            list.iter().map(|&[from, to]| move_text(&graph.shown(from), &graph.shown(to), None)).collect()
        };
        let kinds = [
            ("position", only_new, positions(&self.new, &self.added_positions)),
            ("position", only_old, positions(&self.old, &self.removed_positions)),
            ("move", only_new, moves(&self.new, &self.added_moves)),
            ("move", only_old, moves(&self.old, &self.removed_moves)),
            ("position", "marked otherwise, as a split or an ending", positions(&self.new, &self.marked_otherwise)),
            ("end", "with another score", positions(&self.new, &self.scored_otherwise)),
            ("position", "with another player to move", positions(&self.new, &self.moved_otherwise)),
        ];
        let line = |(noun, word, items): (&str, &str, Vec<String>)| {
            (!items.is_empty()).then(|| format!("{} {word}: {}", counted(items.len(), noun), listed(items, most)))
        };
        kinds.into_iter().filter_map(line).collect()
    }
}

impl Difference {
    /// The two solutions, each with its own of a pair of positions.
    fn sides(&self, [before, now]: [Position; 2]) -> [(&Solution, Position); 2] {
        [(&self.old, before), (&self.new, now)]
    }

    /// Writes the difference for reading. Long lists of positions and moves are cut short, but every changed value is there.
    pub fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        if self.is_empty() {
            return writeln!(out, "The games are the same.");
        }
        let plays = self.plays();
        if plays[0] != plays[1] {
            let [before, now] = plays.map(|play| if play == Play::Misere { "misère" } else { play.word() });
            writeln!(out, "The play changed from {before} to {now}.")?;
        }
        for line in self.graph.in_words(["removed", "added"], 100) {
            writeln!(out, "{line}")?;
        }
        let mut columns = if plays == [Play::Scored; 2] { Vec::new() } else { vec![Column::Grundy, Column::Outcome] };
        if plays.contains(&Play::Scored) {
            columns.push(Column::Score);
        }
        let row = |&pair: &[Position; 2]| {
            let change = |&column: &Column| {
                let [before, now] =
                    self.sides(pair).map(|(solution, at)| match solution.shown_cell(&column.into(), at) {
                        Cell::Missing => "none".to_owned(),
                        cell => cell.text().into_owned(),
                    });
                if before == now { now } else { format!("{before} -> {now}") }
            };
            [row![self.new.graph().shown(pair[1])], columns.iter().map(change).collect()].concat()
        };
        if self.changed.is_empty() {
            let what = if plays == [Play::Scored; 2] { "its score" } else { "its value or its outcome" };
            writeln!(out, "No position that both games have changed {what}.")?;
        } else {
            let mut rows = vec![[row!["name"], columns.iter().map(Column::to_string).collect()].concat()];
            rows.extend(self.changed.iter().map(row));
            write!(out, "{} changed:\n{}", counted(self.changed.len(), "position"), aligned("  ", &rows))?;
        }
        writeln!(out, "\n{}", self.winner_in_words())?;
        for (when, solution) in [("Before:", &self.old), ("Now:   ", &self.new)] {
            if let Some(start) = solution.graph().start() {
                writeln!(out, "{when} {}", headline(solution, start))?;
            }
        }
        Ok(())
    }

    pub(crate) fn winner_in_words(&self) -> &'static str {
        match (self.has_other_winner(), self.has_other_score(), self.plays()) {
            (Some(true), ..) => "The winner changed.",
            (Some(false), ..) => "The winner is the same.",
            (_, Some(true), _) => "The score changed.",
            (_, Some(false), _) => "The score is the same.",
            (.., [Play::Scored, Play::Scored]) => "The scores cannot be compared without a start for each game.",
            (.., [Play::Scored, _] | [_, Play::Scored]) => "Only one of the games is played for a score.",
            _ => "The winners cannot be compared without a start for each game.",
        }
    }

    /// Writes the difference as one JSON document.
    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let old = self.old.graph();
        let new = self.new.graph();
        let plays = self.plays();
        let has_scores = plays.contains(&Play::Scored);
        let change = |&pair: &[Position; 2]| {
            let cells = |column| self.sides(pair).map(|(solution, position)| solution.cell(column, position));
            let has_two_movers = self.sides(pair).iter().any(|&(solution, at)| solution.graph().depends_on_mover(at));
            let values = self.sides(pair).map(|(solution, position)| solution.value(position));
            let exits = values.each_ref().map(|value| match value {
                Value::Infinite(exits) => Some(exits.iter().map(|exit| exit.get()).collect()),
                _ => None,
            });
            ChangeJson {
                name: new.name(pair[1]),
                grundy: values.each_ref().map(|value| Some(value.finite()?.get())),
                exits: exits.iter().any(Option::is_some).then_some(exits),
                outcome: cells(Column::Outcome),
                score: has_scores.then(|| cells(Column::Score)),
                score_if_second_moves: has_two_movers.then(|| cells(Column::ScoreIfSecondMoves)),
            }
        };
        let document = DifferenceJson {
            schema: SCHEMA,
            added_positions: names(new, &self.graph.added_positions),
            removed_positions: names(old, &self.graph.removed_positions),
            added_moves: named_moves(new, &self.graph.added_moves),
            removed_moves: named_moves(old, &self.graph.removed_moves),
            marked_otherwise: names(new, &self.graph.marked_otherwise),
            scores_and_players: (&self.graph).into(),
            changed: self.changed.iter().map(change).collect(),
            start: [old, new].map(|graph| Some(graph.name(graph.start()?))),
            outcome: self.outcomes().map(|outcome| outcome.map(Outcome::letter)),
            winner_changed: self.has_other_winner(),
            play: (has_scores || plays[0] != plays[1]).then(|| plays.map(Play::word)),
            score: has_scores.then(|| self.scores().map(Cell::of_score)),
            score_changed: self.has_other_score(),
        };
        LAYOUT.write(&document, out)
    }
}
