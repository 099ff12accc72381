//! How two games differ, in words and as JSON.

use std::io::{self, Write};

use serde::Serialize;

use super::SCHEMA;
use super::words::headline;
use crate::base::text::{counted, listed, move_text, printable};
use crate::theory::compare::{Difference, GraphDifference};
use crate::theory::graph::{GameGraph, Position};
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
    changed: Vec<ChangeJson<'a>>,
    start: [Option<&'a str>; 2],
    outcome: [Option<&'static str>; 2],
    winner_changed: Option<bool>,
}

#[derive(Serialize)]
struct ChangeJson<'a> {
    name: &'a str,
    grundy: [Option<u64>; 2],
    /// It is there if either value is infinite.
    #[serde(skip_serializing_if = "Option::is_none")]
    exits: Option<[Option<Vec<u64>>; 2]>,
    outcome: [&'static str; 2],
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
        for line in self.graph.in_words(["removed", "added"], 100) {
            writeln!(out, "{line}")?;
        }
        let row = |&pair: &[Position; 2]| {
            let change = |[before, now]: [String; 2]| if before == now { now } else { format!("{before} -> {now}") };
            let value = |(solution, position): (&Solution, Position)| match solution.value(position) {
                Value::Undefined(_) => "none".to_owned(),
                value => value.to_string(),
            };
            let outcome = |(solution, position): (&Solution, Position)| solution.outcome(position).to_string();
            let sides = self.sides(pair);
            row![self.new.graph().shown(pair[1]), change(sides.map(value)), change(sides.map(outcome))]
        };
        if self.changed.is_empty() {
            writeln!(out, "No position that both games have changed its value or its outcome.")?;
        } else {
            let mut rows = vec![row!["name", "grundy", "outcome"]];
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
        match self.has_other_winner() {
            Some(true) => "The winner changed.",
            Some(false) => "The winner is the same.",
            None => "The winners cannot be compared without a start for each game.",
        }
    }

    /// Writes the difference as one JSON document.
    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        let old = self.old.graph();
        let new = self.new.graph();
        let change = |&pair: &[Position; 2]| {
            let values = self.sides(pair).map(|(solution, position)| solution.value(position));
            let exits = values.each_ref().map(|value| match value {
                Value::Infinite(exits) => Some(exits.iter().map(|exit| exit.get()).collect()),
                _ => None,
            });
            ChangeJson {
                name: new.name(pair[1]),
                grundy: values.each_ref().map(|value| Some(value.finite()?.get())),
                exits: exits.iter().any(Option::is_some).then_some(exits),
                outcome: self.sides(pair).map(|(solution, position)| solution.outcome(position).letter()),
            }
        };
        let document = DifferenceJson {
            schema: SCHEMA,
            added_positions: names(new, &self.graph.added_positions),
            removed_positions: names(old, &self.graph.removed_positions),
            added_moves: named_moves(new, &self.graph.added_moves),
            removed_moves: named_moves(old, &self.graph.removed_moves),
            marked_otherwise: names(new, &self.graph.marked_otherwise),
            changed: self.changed.iter().map(change).collect(),
            start: [old, new].map(|graph| Some(graph.name(graph.start()?))),
            outcome: self.outcomes().map(|outcome| outcome.map(Outcome::letter)),
            winner_changed: self.has_other_winner(),
        };
        LAYOUT.write(&document, out)
    }
}
