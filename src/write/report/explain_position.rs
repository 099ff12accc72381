//! The working behind the verdict on one position: its options, their mex, and a line of best play.
//!
//! A position whose label has several lines is taken for a board, and is shown as one.

use std::collections::BTreeSet;
use std::fmt::Write as _;

use super::words::{MOVES_SHOWN, best_play_heading, best_play_line, ellipsis, or_empty, say};
use crate::base::error::Result;
use crate::base::text::{counted, listed, printable};
use crate::theory::graph::{Ending, GameGraph, Player};
use crate::theory::solve::SolveOptions;
use crate::theory::sum::{Sum, SumMove, SumSolution, Token};
use crate::theory::value::{Nimber, Outcome, Value, mex};
use crate::write::output::{Tile, aligned, indented, row, tiled};

/// The most options of one position that are looked through; a huge heap has more.
const MOST_OPTIONS: usize = 100_000;

/// One move, and what is known of the position that it reaches.
pub(super) struct OptionRow {
    pub(super) step: SumMove,
    /// The value or the score in words; empty if there is none to tell.
    pub(super) value: String,
    /// A scored game has none.
    pub(super) outcome: Option<Outcome>,
    /// Who moves again, in words; empty if the turn passes.
    pub(super) extra_turn: String,
}

/// The remark on a move by `mover` after which `next` is to move. It is empty if the turn passes.
pub(super) fn extra_turn(graph: &GameGraph, mover: Player, next: Player) -> String {
    if mover == next { format!("{} is to move again", graph.shown_player(mover)) } else { String::new() }
}

fn set(values: &BTreeSet<Nimber>) -> String {
    format!("{{{}}}", listed(values, 40))
}

impl Sum {
    /// Explains a sum that is one ordinary position.
    pub(super) fn explain_position(
        &self,
        token: &Token,
        answer: &SumSolution,
        options: &SolveOptions,
        text: &mut String,
    ) -> Result<()> {
        let name = printable(&token.shown()).into_owned();
        let game = printable(token.game());
        let verdict = self.winner_clause(answer);
        let has_extra_turns = token.graph().is_some_and(GameGraph::has_extra_turns);
        if let Some(board) = token.board() {
            say!(text, "{}", indented(board));
        }
        // A search has only ruled values out, but the working needs the value of every option.
        if !options.misere
            && let Some(searched) = token.searched()
        {
            searched.values_of_options()?;
        }
        let moves: Vec<_> = self.moves(0).take(MOST_OPTIONS + 1).collect();
        let has_more = moves.len() > MOST_OPTIONS;
        let count = if has_more { format!("more than {MOST_OPTIONS} moves") } else { counted(moves.len(), "move") };
        let heap = if let Some(Ending::Nimber(size)) = token.ending() {
            format!("is a Nim heap of {size}, and ")
        } else {
            String::new()
        };
        say!(text, "Position {name} of {game} {heap}has {count}{}", if moves.is_empty() { "." } else { ":" });
        let (rows, misere_values): (Vec<_>, Vec<_>) =
            moves.iter().take(MOVES_SHOWN).map(|step| self.option_row(step, options)).collect::<Result<_>>()?;
        say!(text, "{}{}", list_options(token, &rows), ellipsis(moves.len()));

        let result = token.ending().filter(|ending| !matches!(ending, Ending::Nimber(_)));
        let is_marked = result.is_some();
        match result {
            Some(Ending::Draw) => say!(text, "It is marked as a draw."),
            Some(ending) => say!(text, "It is marked as a {} for the player to move.", ending.word()),
            None if has_extra_turns => explain_extra_turns(moves.is_empty(), options.misere, text),
            None if options.misere => explain_misere_value(token, &misere_values, text),
            None => explain_value(&answer.value, &moves, has_more, text),
        }
        match answer.outcome {
            Outcome::P if has_extra_turns && !moves.is_empty() => {
                say!(text, "Every move loses, so {name} is a P-position: {verdict}.")
            }
            Outcome::N if has_extra_turns && !moves.is_empty() => {
                say!(text, "A move wins, so {name} is an N-position: {verdict}.")
            }
            Outcome::Draw if has_extra_turns && !is_marked => {
                say!(text, "No move wins, but some move does not lose: {verdict}.")
            }
            Outcome::P if is_marked || has_extra_turns => say!(text, "So {name} is a P-position: {verdict}."),
            Outcome::P => say!(text, "No move leads to a P-position, so {name} is one: {verdict}."),
            Outcome::N if moves.is_empty() => say!(text, "So {name} is an N-position: {verdict}."),
            Outcome::N => say!(text, "A move leads to a P-position, so {name} is an N-position: {verdict}."),
            Outcome::Draw if is_marked => {}
            Outcome::Draw => {
                say!(text, "No move leads to a P-position, but some move avoids every N-position: {verdict}.")
            }
        }
        self.list_moves(answer, text, |_| String::new());
        *text += &self.line_of_play(options)?;
        Ok(())
    }

    /// The row for `step`, and the misère value of what it reaches.
    fn option_row(&self, step: &SumMove, options: &SolveOptions) -> Result<(OptionRow, Option<Nimber>)> {
        let next = self.after(step)?;
        let misere_value = if options.misere { next.tokens()[0].misere_value() } else { None };
        let value = match (misere_value, next.value()) {
            (Some(value), _) => format!("misère value {value}"),
            (None, Value::Undefined(_)) => String::new(),
            (None, _) if options.misere => String::new(),
            (None, value) => format!("value {value}"),
        };
        let outcome = next.solve_with(&options.clone().value_only(true))?.outcome;
        let remark = || Some(extra_turn(self.tokens()[0].graph()?, self.mover()?, next.mover()?));
        let extra_turn = remark().unwrap_or_default();
        Ok((OptionRow { step: step.clone(), value, outcome: Some(outcome), extra_turn }, misere_value))
    }

    fn line_of_play(&self, options: &SolveOptions) -> Result<String> {
        if let Some((solution, position)) = self.alone(options).filter(|(solution, _)| solution.is_expanded()) {
            let board = |parts: &Vec<_>| if let [at] = parts[..] { solution.graph().shown_as_board(at) } else { None };
            let boards: Option<Vec<_>> = solution.best_line_in_play(position).iter().map(board).collect();
            let Some(boards) = boards.filter(|boards| (2..=MOVES_SHOWN).contains(&boards.len())) else {
                return Ok(best_play_line(solution, position));
            };
            let heading = best_play_heading(solution.outcome(position), boards.len() - 1);
            let tiles: Vec<_> = boards.into_iter().map(|board| Tile { board, captions: Vec::new() }).collect();
            return Ok(format!("{heading}:\n{}", tiled(&tiles)));
        }
        let mut sum = self.clone();
        let mut names = vec![self.tokens()[0].shown()];
        while let Some(step) = sum.best_move(options)? {
            if names.len() > 12 {
                names.push("...".to_owned());
                break;
            }
            sum = sum.after(&step)?;
            names.push(sum.tokens()[0].shown());
        }
        if names.len() == 1 {
            return Ok(String::new());
        }
        Ok(format!("A line of best play: {}\n", printable(&names.join(" -> "))))
    }

    /// Lists the winning and the waiting moves, each with what `reason` says of it.
    pub(super) fn list_moves(&self, answer: &SumSolution, text: &mut String, reason: impl Fn(&SumMove) -> String) {
        let waiting = if self.mover().is_some() {
            "These keep the win too, but play can come back, so they may never end the game"
        } else {
            "These reach a P-position too, but the opponent can come back, so they may never end the game"
        };
        let headings = ["Winning moves", waiting];
        for (heading, moves) in headings.iter().zip([&answer.winning_moves, &answer.waiting_moves]) {
            let shown = moves.iter().take(MOVES_SHOWN);
            let rows: Vec<_> = shown.map(|step| row![self.name_move(step), reason(step)]).collect();
            if !rows.is_empty() {
                *text += &format!("\n{heading}:\n{}{}", aligned("  ", &rows), ellipsis(moves.len()));
            }
        }
    }
}

/// The options with their values and outcomes: as boards if any is one, and otherwise one to a line.
pub(super) fn list_options(token: &Token, rows: &[OptionRow]) -> String {
    if rows.iter().all(|row| token.board_after(row.step.step).is_none()) {
        let cells: Vec<_> =
            rows.iter().map(|it| row![it.step, it.value, or_empty(it.outcome), it.extra_turn]).collect();
        return aligned("  ", &cells);
    }
    let tile = |OptionRow { step, value, outcome, extra_turn }: &OptionRow| {
        let separator = if outcome.is_some() && !value.is_empty() { ", " } else { "" };
        let board = token.board_after(step.step).unwrap_or_else(|| step.shown_ends()[1].to_owned());
        let mut captions = Vec::from_iter(step.label.clone());
        captions.push(format!("{}{separator}{value}", or_empty(*outcome)));
        if !extra_turn.is_empty() {
            captions.push(extra_turn.clone());
        }
        Tile { board, captions }
    };
    format!("\n{}", tiled(&rows.iter().map(tile).collect::<Vec<_>>()))
}

/// Says how the normal-play `value` follows from those that the `moves` reach, which are not all if it `has_more`.
fn explain_value(value: &Value, moves: &[SumMove], has_more: bool, text: &mut String) {
    let values: BTreeSet<Nimber> = moves.iter().filter_map(|step| step.value).collect();
    match value {
        Value::Finite(value) if has_more => {
            say!(text, "The least value that no option has, the mex, is {value}.")
        }
        Value::Finite(value) => {
            say!(text, "The options' values are {}. The least one missing is the mex: {value}.", set(&values));
            if moves.iter().any(|step| step.value.is_none()) {
                say!(text, "Each option with no finite value has a move back to value {value}, so the mex stands.");
            }
        }
        Value::Infinite(_) => {
            let least = mex(values.iter().map(|value| value.get()));
            say!(text, "The finite values among the options are {}, with mex {least}.", set(&values));
            let cause = format!("some option with no finite value has no move back to value {least}");
            say!(text, "But {cause}, so play can go round for ever.");
            say!(text, "The value is infinite, and records the exits: {value}.");
        }
        Value::Undefined(_) => {
            *text +=
                "Play can reach a marked win or draw, so there is no Grundy value, and the options' outcomes decide.\n";
        }
    }
}

/// States the rule that decides a position of a game with extra turns.
fn explain_extra_turns(is_end: bool, is_misere: bool, text: &mut String) {
    if is_end {
        say!(text, "The player who cannot move {}.", if is_misere { "wins" } else { "loses" });
        return;
    }
    say!(text, "A player can move twice running, so there are no Grundy values, and the options' outcomes decide.");
    say!(text, "A move wins if it leaves the opponent a P-position, or leaves the same player an N-position.");
}

/// `values` are the misère values of the options that are shown.
fn explain_misere_value(token: &Token, values: &[Option<Nimber>], text: &mut String) {
    match token.misere_value() {
        _ if values.is_empty() => {
            say!(text, "Under misère play, the player who cannot move wins: the misère value is 1.")
        }
        Some(value) if values.len() < MOVES_SHOWN => {
            let values = set(&values.iter().flatten().copied().collect());
            say!(text, "Under misère play, the options' values are {values}, and their mex is {value}.");
        }
        _ => {
            *text += "Under misère play, a position with moves is won exactly when one of them leads to a P-position.\n"
        }
    }
}
