//! The verdict on one game in words: who wins or what is scored, by which moves, and how best play goes.

use std::borrow::Cow;
use std::fmt::Write as _;

use crate::base::text::{capitalised, counted, listed, move_text, printable};
use crate::theory::graph::{GameGraph, Player, Position};
use crate::theory::rules::Period;
use crate::theory::solve::{Move, Solution};
use crate::theory::value::Outcome;
use crate::write::Language;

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

/// A cell, or nothing if there is none.
pub(super) fn or_empty(cell: Option<impl ToString>) -> String {
    cell.map(|cell| cell.to_string()).unwrap_or_default()
}

/// Each player for whom a report tells of `position` in a scored game.
pub(super) fn movers(graph: &GameGraph, position: Position) -> Vec<Player> {
    if graph.depends_on_mover(position) { Player::BOTH.to_vec() } else { vec![graph.opener(position)] }
}

/// Who wins a position with this `outcome`, as a clause: `the first player wins`, or `with Ann to move, Bo wins`.
pub(super) fn winner_clause_in(
    language: Language,
    graph: &GameGraph,
    mover: Option<Player>,
    outcome: Outcome,
) -> String {
    let has_names = Player::BOTH.iter().any(|&player| graph.player_name(player).is_some());
    let verdict = language.phrase(outcome.verdict()).to_owned();
    let Some(mover) = mover.filter(|&mover| has_names || mover == Player::Second) else { return verdict };
    let result = match outcome {
        Outcome::N => language.say("{0} wins", &[&language.player(graph, mover)]),
        Outcome::P => language.say("{0} wins", &[&language.player(graph, mover.opponent())]),
        Outcome::Draw => verdict,
    };
    language.say("with {0} to move, {1}", &[&language.player(graph, mover), &result])
}

/// What is scored from `position`, as a clause: `with MAX to move, best play scores 4 for MAX`.
fn score_clause(language: Language, solution: &Solution, position: Position, mover: Player) -> String {
    let graph = solution.graph();
    let score = or_empty(solution.score_with(position, mover));
    let first = language.player(graph, Player::First);
    if graph.is_end(position) {
        return language.say("the game is over, with a score of {0} for {1}", &[&score, &first]);
    }
    let result = language.say("best play scores {0} for {1}", &[&score, &first]);
    language.say("with {0} to move, {1}", &[&language.player(graph, mover), &result])
}

/// How a headline is put.
#[derive(Clone, Copy)]
pub(crate) struct Wording<'a> {
    pub(crate) language: Language,
    /// What it calls the position.
    pub(crate) name: &'a str,
    pub(crate) tells_value: bool,
}

/// One sentence on who wins from `position`, or on what is scored.
pub(crate) fn headline(solution: &Solution, position: Position) -> String {
    let name = solution.graph().shown(position);
    headline_in(solution, position, Wording { language: Language::English, name: &printable(&name), tells_value: true })
}

/// Like [`headline`], in this wording.
pub(crate) fn headline_in(
    solution: &Solution,
    position: Position,
    Wording { language, name, tells_value }: Wording<'_>,
) -> String {
    let graph = solution.graph();
    if graph.is_scored() {
        let mut clause = score_clause(language, solution, position, graph.opener(position));
        if graph.depends_on_mover(position) {
            let score = or_empty(solution.score_with(position, Player::Second));
            let other = language.say("with {0} to move, {1}", &[&language.player(graph, Player::Second), &score]);
            clause = language.say("{0}; {1}", &[&clause, &other]);
        }
        return language.say("From {0}, {1}.", &[&name, &clause]);
    }
    let verdict = winner_clause_in(language, graph, graph.player(position), solution.outcome(position));
    if solution.is_misere() {
        language.say("From {0}, {1} under misère play.", &[&name, &verdict])
    } else if !tells_value || solution.has_cycle() || solution.nimber(position).is_none() {
        // With a cycle, the value may cost far more than the outcome.
        language.say("From {0}, {1}.", &[&name, &verdict])
    } else {
        language.say("From {0}, {1} (value {2}).", &[&name, &verdict, &solution.value(position)])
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

/// The line of best play as a sentence; empty if there is none.
pub(super) fn best_play_line(solution: &Solution, start: Position) -> String {
    let names = best_play(solution, start, GameGraph::shown);
    line_of_play(names, |moves| best_play_heading(solution.outcome(start), moves))
}

/// The same in a scored game, with `mover` to begin.
fn scored_line(solution: &Solution, start: Position, mover: Player) -> String {
    let line = solution.scored_line(start, mover);
    let names = line.into_iter().map(|(position, _)| solution.graph().shown(position).into_owned()).collect();
    line_of_play(names, |moves| format!("Best line, in {}", counted(moves, "move")))
}

/// A play through these positions, after the `heading` for its number of moves. The middle of a long one is left out.
fn line_of_play(mut names: Vec<String>, heading: impl FnOnce(usize) -> String) -> String {
    let moves = names.len().saturating_sub(1);
    if moves == 0 {
        return String::new();
    } else if moves > MOVES_SHOWN {
        names.splice(MOVES_SHOWN - 2..moves - 1, ["...".to_owned()]);
    }
    format!("{}: {}\n", heading(moves), printable(&names.join(" -> ")))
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

/// Who wins from the start or what is scored, and by which moves.
pub(super) fn verdict(solution: &Solution) -> String {
    let start = match solution.graph().require_start() {
        Ok(start) => start,
        // The start is the only setting that this error names, and a table shows how a game argument names one.
        Err(error) => {
            return format!("{}.\n", capitalised(&error.reworded(|_| "GAME@POSITION".to_owned()).to_string()));
        }
    };
    if solution.graph().is_scored() {
        return scored_verdict(solution, start, &movers(solution.graph(), start));
    }
    let (kind, moves) = match solution.outcome(start) {
        Outcome::Draw if solution.graph().has_results() => ("Drawing", solution.drawing_moves(start)),
        _ => ("Winning", solution.winning_moves_in_play(start)),
    };
    headline(solution, start) + "\n" + &move_list(solution, kind, &moves)
}

/// The score from `start`, the best moves and the best line, for each of the `movers` there.
pub(super) fn scored_verdict(solution: &Solution, start: Position, movers: &[Player]) -> String {
    let graph = solution.graph();
    let mut text = String::new();
    for &mover in movers {
        say!(
            text,
            "From {}, {}.",
            printable(&graph.shown(start)),
            score_clause(Language::English, solution, start, mover)
        );
        text += &move_list(solution, "Best", &solution.best_moves_with(start, mover));
        text += &scored_line(solution, start, mover);
    }
    text
}

/// Some moves, after a heading that tells their `kind`; empty if there are none.
fn move_list(solution: &Solution, kind: &str, moves: &[Move]) -> String {
    let mut text = String::new();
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

/// A sentence on the `period` of a sequence, or on its having none.
pub(super) fn period_in(language: Language, period: Option<Period>) -> String {
    let Some(Period { length, start, is_proved }) = period else { return language.say("No period is seen.", &[]) };
    let phrase =
        if is_proved { "Period {0} from heap {1}, proved." } else { "Period {0} from heap {1}, only observed." };
    language.say(phrase, &[&length, &start])
}
