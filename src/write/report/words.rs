//! The verdict on one game in words: who wins, by which moves, and how best play goes.

use std::borrow::Cow;
use std::fmt::Write as _;

use crate::base::text::{capitalised, counted, listed, move_text, printable};
use crate::theory::graph::{GameGraph, Position};
use crate::theory::solve::{Move, Solution};
use crate::theory::value::Outcome;

/// Appends a formatted line to a string.
macro_rules! say {
    ($text:expr, $($argument:tt)*) => {{ let _ = writeln!($text, $($argument)*); }};
}
pub(super) use say;

/// The most moves that are listed in text. JSON has them all.
pub(super) const MOVES_SHOWN: usize = 50;

/// A way to tell of a position: by its name for programs, or as it is shown to people.
pub(super) type Naming = for<'a> fn(&'a GameGraph, Position) -> Cow<'a, str>;

fn describe_move(solution: &Solution, step: Move) -> String {
    let graph = solution.graph();
    move_text(&graph.shown(step.from), &graph.shown(step.to), step.label(graph).as_deref())
}

/// One sentence on who wins from `position`.
pub(crate) fn headline(solution: &Solution, position: Position) -> String {
    let name = solution.graph().shown(position);
    let verdict = solution.outcome(position).verdict();
    let name = printable(&name);
    if solution.is_misere() {
        format!("From {name}, {verdict} under misère play.")
    } else if solution.has_cycle() || solution.nimber(position).is_none() {
        // With a cycle, the value may cost far more than the outcome.
        format!("From {name}, {verdict}.")
    } else {
        format!("From {name}, {verdict} (value {}).", solution.value(position))
    }
}

/// The names of the positions in a line of best play.
pub(super) fn best_play(solution: &Solution, start: Position, naming: Naming) -> Vec<String> {
    let name = |parts: Vec<Position>| {
        if parts.is_empty() {
            "(end)".to_owned()
        } else {
            parts.iter().map(|&part| naming(solution.graph(), part)).collect::<Vec<_>>().join("+")
        }
    };
    solution.best_line_in_play(start).into_iter().map(name).collect()
}

/// The line of best play as a sentence; empty if there is none. The middle of a long one is left out.
pub(super) fn best_play_line(solution: &Solution, start: Position) -> String {
    let mut names = best_play(solution, start, GameGraph::shown);
    let moves = names.len().saturating_sub(1);
    if moves == 0 {
        return String::new();
    } else if moves > MOVES_SHOWN {
        names.splice(MOVES_SHOWN - 2..moves - 1, ["...".to_owned()]);
    }
    format!("{}: {}\n", best_play_heading(solution.outcome(start), moves), printable(&names.join(" -> ")))
}

/// What a line of best play is called, given the outcome at its start.
pub(super) fn best_play_heading(outcome: Outcome, moves: usize) -> String {
    let kind = match outcome {
        Outcome::N => "Fastest win",
        Outcome::P => "Longest defence",
        Outcome::Draw => "Best play to a draw",
    };
    format!("{kind}, in {}", counted(moves, "move"))
}

/// Who wins from the start, and by which moves.
pub(super) fn verdict(solution: &Solution) -> String {
    let start = match solution.graph().require_start() {
        Ok(start) => start,
        // The start is the only setting that this error names, and a table shows how a game argument names one.
        Err(error) => {
            return format!("{}.\n", capitalised(&error.reworded(|_| "GAME@POSITION".to_owned()).to_string()));
        }
    };
    let mut text = headline(solution, start) + "\n";
    let (kind, moves) = match solution.outcome(start) {
        Outcome::Draw if solution.graph().has_results() => ("Drawing", solution.drawing_moves(start)),
        _ => ("Winning", solution.winning_moves_in_play(start)),
    };
    let shown = moves.iter().take(MOVES_SHOWN).map(|&step| describe_move(solution, step));
    if moves.len() > 1 && solution.graph().has_labels() {
        // Labels may be long, and may have commas of their own.
        say!(text, "{kind} moves:");
        for step in shown {
            say!(text, "  {step}");
        }
        text += ellipsis(moves.len());
    } else if !moves.is_empty() {
        let noun = if moves.len() == 1 { "move" } else { "moves" };
        let only_counted = std::iter::repeat_n(String::new(), moves.len() - shown.len());
        say!(text, "{kind} {noun}: {}", listed(shown.chain(only_counted), MOVES_SHOWN));
    }
    text
}

/// The line that ends a list of this many moves, if not all of them are shown.
pub(super) fn ellipsis(moves: usize) -> &'static str {
    if moves > MOVES_SHOWN { "  ...\n" } else { "" }
}
