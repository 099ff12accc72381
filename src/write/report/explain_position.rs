//! The working behind the verdict on one position: its options, their mex, and a line of best play.
//!
//! A position whose label has several lines is taken for a board, and is shown as one.

use std::collections::BTreeSet;

use super::document::{Document, tell, words};
use super::words::{MOVES_SHOWN, best_play_heading, best_play_line, or_empty};
use crate::base::error::Result;
use crate::base::text::printable;
use crate::theory::graph::{Ending, GameGraph, Player};
use crate::theory::solve::SolveOptions;
use crate::theory::sum::{Sum, SumMove, SumSolution, Token};
use crate::theory::value::{Nimber, Outcome, Value, mex};
use crate::write::output::{Tile, row, tiled};

/// The most options of one position that are looked through; a huge heap has more.
const MOST_OPTIONS: usize = 100_000;

/// One move, and what is known of the position that it reaches.
pub(super) struct OptionRow {
    pub(super) step: SumMove,
    /// The value or the score; empty if there is none to tell.
    pub(super) value: String,
    /// A scored game has none.
    pub(super) outcome: Option<Outcome>,
    /// Who moves again, in words; empty if the turn passes.
    pub(super) extra_turn: String,
}

/// The remark on a move by `mover` after which `next` is to move. It is empty if the turn passes.
pub(super) fn extra_turn(graph: &GameGraph, mover: Player, next: Player, document: &Document) -> String {
    if mover == next {
        words!(document, "{0} is to move again", document.language.player(graph, mover))
    } else {
        String::new()
    }
}

fn set(values: &BTreeSet<Nimber>, document: &Document) -> String {
    format!("{{{}}}", document.listed(values, 40))
}

/// Shows the position of `token` if it is a board, and returns its name as the subject of a sentence.
pub(super) fn show_board(token: &Token, document: &mut Document) -> String {
    if let Some(board) = token.board() {
        document.boards(&[Tile { board, captions: Vec::new() }]);
        document.gap();
    }
    if document.is_text() {
        format!("Position {} of {}", token.shown(), token.game())
    } else {
        words!(document, "Position {0}", token.shown())
    }
}

impl Sum {
    /// Explains a sum that is one ordinary position.
    pub(super) fn explain_position(
        &self,
        token: &Token,
        answer: &SumSolution,
        options: &SolveOptions,
        document: &mut Document,
    ) -> Result<()> {
        let has_extra_turns = token.graph().is_some_and(GameGraph::has_extra_turns);
        let mut subject = show_board(token, document);
        // A search has only ruled values out, but the working needs the value of every option.
        if !options.misere
            && let Some(searched) = token.searched()
        {
            searched.values_of_options()?;
        }
        let moves: Vec<_> = self.moves(0).take(MOST_OPTIONS + 1).collect();
        let has_more = moves.len() > MOST_OPTIONS;
        let count = if has_more {
            words!(document, "more than {0} moves", MOST_OPTIONS)
        } else {
            document.move_count(moves.len())
        };
        if let Some(Ending::Nimber(size)) = token.ending() {
            subject = words!(document, "{0} is a Nim heap of {1}, and", subject, size);
        }
        tell!(document, if moves.is_empty() { "{0} has {1}." } else { "{0} has {1}:" }, subject, count);
        let shown = moves.iter().take(MOVES_SHOWN);
        let (rows, misere_values): (Vec<_>, Vec<_>) =
            shown.map(|step| self.option_row(step, options, document)).collect::<Result<_>>()?;
        self.list_options(if options.misere { "misère value" } else { "value" }, &rows, moves.len(), document);

        let result = token.ending().filter(|ending| !matches!(ending, Ending::Nimber(_)));
        let is_marked = result.is_some();
        match result {
            Some(Ending::Draw) => tell!(document, "It is marked as a draw."),
            Some(Ending::Win) => tell!(document, "It is marked as a win for the player to move."),
            Some(_) => tell!(document, "It is marked as a loss for the player to move."),
            None if has_extra_turns => explain_extra_turns(moves.is_empty(), options.misere, document),
            None if options.misere => explain_misere_value(token, &misere_values, document),
            None => explain_value(&answer.value, &moves, has_more, document),
        }
        let conclusion = match answer.outcome {
            Outcome::P if has_extra_turns && !moves.is_empty() => {
                Some("Every move loses, so {0} is a P-position: {1}.")
            }
            Outcome::N if has_extra_turns && !moves.is_empty() => Some("A move wins, so {0} is an N-position: {1}."),
            Outcome::P if is_marked || has_extra_turns => Some("So {0} is a P-position: {1}."),
            Outcome::P => Some("No move leads to a P-position, so {0} is one: {1}."),
            Outcome::N if moves.is_empty() => Some("So {0} is an N-position: {1}."),
            Outcome::N => Some("A move leads to a P-position, so {0} is an N-position: {1}."),
            Outcome::Draw if is_marked => None,
            Outcome::Draw if has_extra_turns => Some("No move wins, but some move does not lose: {1}."),
            Outcome::Draw => Some("No move leads to a P-position, but some move avoids every N-position: {1}."),
        };
        if let Some(conclusion) = conclusion {
            tell!(document, conclusion, token.shown(), self.winner_clause_in(document.language, answer));
        }
        self.list_moves(answer, document, |_| String::new());
        if document.is_text() {
            document.for_terminal(&self.line_of_play(options)?);
        }
        Ok(())
    }

    /// The row for `step`, and the misère value of what it reaches.
    fn option_row(
        &self,
        step: &SumMove,
        options: &SolveOptions,
        document: &Document,
    ) -> Result<(OptionRow, Option<Nimber>)> {
        let next = self.after(step)?;
        let misere_value = if options.misere { next.tokens()[0].misere_value() } else { None };
        let value = match next.value() {
            _ if options.misere => or_empty(misere_value),
            Value::Undefined(_) => String::new(),
            value => document.value(&value),
        };
        let outcome = next.solve_with(&options.clone().value_only(true))?.outcome;
        let remark = || Some(extra_turn(self.tokens()[0].graph()?, self.mover()?, next.mover()?, document));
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

    /// Lists the first of `count` options, each with its `quantity` and its outcome: as boards if any is one, or else as rows.
    pub(super) fn list_options(
        &self,
        quantity: &'static str,
        rows: &[OptionRow],
        count: usize,
        document: &mut Document,
    ) {
        let token = &self.tokens()[0];
        let named = |value: &str| {
            if value.is_empty() { String::new() } else { format!("{} {value}", words!(document, quantity)) }
        };
        if rows.iter().all(|row| token.board_after(row.step.step).is_none()) {
            let cells = |OptionRow { step, value, outcome, extra_turn }: &OptionRow| {
                // On a terminal the rows have no headings. In a document they are narrow, to fit side by side.
                let [option, value] = if document.is_text() {
                    [step.to_string(), named(value)]
                } else {
                    [self.with_label(step.shown_ends()[1].to_owned(), step, document), value.clone()]
                };
                row![option, value, or_empty(*outcome), extra_turn]
            };
            let cells: Vec<_> = rows.iter().map(cells).collect();
            document.move_table(&["option", quantity, "outcome", "turn"], &cells);
        } else {
            let tile = |OptionRow { step, value, outcome, extra_turn }: &OptionRow| {
                let separator = if outcome.is_some() && !value.is_empty() { ", " } else { "" };
                let board = token.board_after(step.step).unwrap_or_else(|| step.shown_ends()[1].to_owned());
                let mut captions = Vec::from_iter(self.move_label(step, document));
                captions.push(format!("{}{separator}{}", or_empty(*outcome), named(value)));
                if !extra_turn.is_empty() {
                    captions.push(extra_turn.clone());
                }
                Tile { board, captions }
            };
            let tiles: Vec<_> = rows.iter().map(tile).collect();
            document.boards(&tiles);
        }
        document.count_omitted(count);
        document.gap();
    }
}

/// Says how the normal-play `value` follows from those that the `moves` reach, which are not all if it `has_more`.
fn explain_value(value: &Value, moves: &[SumMove], has_more: bool, document: &mut Document) {
    let values: BTreeSet<Nimber> = moves.iter().filter_map(|step| step.value).collect();
    let shown = set(&values, document);
    match value {
        Value::Finite(value) if has_more => {
            tell!(document, "The least value that no option has, the mex, is {0}.", value)
        }
        Value::Finite(value) => {
            tell!(document, "The options' values are {0}. The least one missing is the mex: {1}.", shown, value);
            if moves.iter().any(|step| step.value.is_none()) {
                tell!(
                    document,
                    "Each option with no finite value has a move back to value {0}, so the mex stands.",
                    value
                );
            }
        }
        Value::Infinite(_) => {
            let least = mex(values.iter().map(|value| value.get()));
            tell!(document, "The finite values among the options are {0}, with mex {1}.", shown, least);
            let cause =
                "But some option with no finite value has no move back to value {0}, so play can go round for ever.";
            tell!(document, cause, least);
            tell!(document, "The value is infinite, and records the exits: {0}.", document.value(value));
        }
        Value::Undefined(_) => {
            let cause =
                "Play can reach a marked win or draw, so there is no Grundy value, and the options' outcomes decide.";
            tell!(document, cause);
        }
    }
}

/// States the rule that decides a position of a game with extra turns.
fn explain_extra_turns(is_end: bool, is_misere: bool, document: &mut Document) {
    if is_end {
        tell!(
            document,
            if is_misere { "The player who cannot move wins." } else { "The player who cannot move loses." }
        );
        return;
    }
    tell!(
        document,
        "A player can move twice running, so there are no Grundy values, and the options' outcomes decide."
    );
    tell!(document, "A move wins if it leaves the opponent a P-position, or leaves the same player an N-position.");
}

/// `values` are the misère values of the options that are shown.
fn explain_misere_value(token: &Token, values: &[Option<Nimber>], document: &mut Document) {
    match token.misere_value() {
        _ if values.is_empty() => {
            tell!(document, "Under misère play, the player who cannot move wins: the misère value is 1.")
        }
        Some(value) if values.len() < MOVES_SHOWN => {
            let values = set(&values.iter().flatten().copied().collect(), document);
            tell!(document, "Under misère play, the options' values are {0}, and their mex is {1}.", values, value);
        }
        _ => {
            let rule =
                "Under misère play, a position with moves is won exactly when one of them leads to a P-position.";
            tell!(document, rule);
        }
    }
}
