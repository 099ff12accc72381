//! The working behind a verdict, in words.
//!
//! It is written as a teacher would do it by hand: the options of a position and their mex, or the values of a sum in
//! binary with their unbalanced columns.

use std::collections::BTreeSet;
use std::fmt::Write as _;

use super::sum::binary_rows;
use super::words::{MOVES_SHOWN, aligned, best_play_line};
use crate::error::Result;
use crate::solve::SolveOptions;
use crate::sum::{Method, Sum, SumMove, SumSolution, Token};
use crate::text::{capitalised, counted, listed, printable};
use crate::value::{Nimber, Outcome, Temper, Value, mex};

/// The most options of one position that are looked through; a huge heap has more.
const MOST_OPTIONS: usize = 100_000;

/// Appends a formatted line to a string.
macro_rules! say {
    ($text:expr, $($argument:tt)*) => {{ let _ = writeln!($text, $($argument)*); }};
}

impl Sum {
    /// Shows why the verdict holds: for one token its options and their mex, for several the binary table.
    pub fn explain(&self, options: &SolveOptions) -> Result<String> {
        let answer = self.solve_with(options)?;
        let mut text = String::new();
        match self.tokens() {
            [token] if token.is_one_piece() => self.explain_position(token, &answer, options, &mut text)?,
            [token] if !options.misere && token.parts().len() > 1 => {
                say!(text, "{} in {} is a sum of parts.\n", printable(&token.position()), printable(token.game()));
                text += &Self::new(token.parts()).explain(options)?;
            }
            _ => self.explain_sum(&answer, &mut text),
        }
        Ok(text)
    }

    /// Explains a sum that is one ordinary position: its options, their mex, and a line of best play.
    fn explain_position(
        &self,
        token: &Token,
        answer: &SumSolution,
        options: &SolveOptions,
        text: &mut String,
    ) -> Result<()> {
        let (name, mut moves) =
            (printable(&token.position()).into_owned(), self.moves(0).take(MOST_OPTIONS + 1).collect::<Vec<_>>());
        let is_cut = moves.len() > MOST_OPTIONS;
        let count = if is_cut { format!("more than {MOST_OPTIONS} moves") } else { counted(moves.len(), "move") };
        say!(
            text,
            "Position {name} of {} has {count}{}",
            printable(token.game()),
            if moves.is_empty() { "." } else { ":" }
        );
        let values: BTreeSet<Nimber> = moves.iter().filter_map(|step| step.value).collect();
        moves.truncate(MOVES_SHOWN);
        let (mut rows, mut misere_values) = (Vec::new(), BTreeSet::new());
        for step in &moves {
            let next = self.after(step)?;
            let outcome = next.solve_with(options)?.outcome;
            let misere_value = next.tokens()[0].misere_value().filter(|_| options.misere);
            let value =
                misere_value.map_or_else(|| format!("value {}", next.value()), |value| format!("misère value {value}"));
            misere_values.extend(misere_value);
            rows.push(vec![
                step.to_string(),
                if options.misere && misere_value.is_none() { String::new() } else { value },
                outcome.to_string(),
            ]);
        }
        *text += &aligned(&rows, "  ");
        if self.moves(0).nth(MOVES_SHOWN).is_some() {
            say!(text, "  ...");
        }
        say!(text, "");
        let set = |values: &BTreeSet<Nimber>| format!("{{{}}}", listed(values, 40));
        match (token.misere_value().filter(|_| options.misere), &answer.value) {
            _ if options.misere && moves.is_empty() => {
                say!(text, "Under misère play, the player who cannot move wins: the misère value is 1.")
            }
            (Some(value), _) if moves.len() < MOVES_SHOWN => say!(
                text,
                "Under misère play, the options' values are {}, and their mex is {value}.",
                set(&misere_values)
            ),
            _ if options.misere => say!(
                text,
                "Under misère play, a position with moves is won exactly when one of them leads to a P-position."
            ),
            (_, Value::Finite(value)) if is_cut => {
                say!(text, "The least value that no option has, the mex, is {value}.")
            }
            (_, Value::Finite(value)) => {
                say!(text, "The options' values are {}. The least one missing is the mex: {value}.", set(&values));
                if self.moves(0).take(MOST_OPTIONS).any(|step| step.value.is_none()) {
                    say!(text, "Each option with no finite value has a move back to value {value}, so the mex stands.");
                }
            }
            (_, value) => {
                let least = mex(values.iter().map(|value| value.get()));
                say!(text, "The finite values among the options are {}, with mex {least}.", set(&values));
                say!(
                    text,
                    "But some option with no finite value has no move back to value {least}, so play can go round for ever."
                );
                say!(text, "The value is infinite, and records the exits: {value}.");
            }
        }
        match answer.outcome {
            Outcome::P => say!(text, "No move leads to a P-position, so {name} is one: {}.", answer.outcome.verdict()),
            Outcome::N if moves.is_empty() => say!(text, "So {name} is an N-position: {}.", answer.outcome.verdict()),
            Outcome::N => {
                say!(text, "A move leads to a P-position, so {name} is an N-position: {}.", answer.outcome.verdict())
            }
            Outcome::Draw => say!(
                text,
                "No move leads to a P-position, but some move avoids every N-position: {}.",
                answer.outcome.verdict()
            ),
        }
        self.list_moves(answer, text, |_| String::new());
        *text += &self.line_of_play(options)?;
        Ok(())
    }

    fn line_of_play(&self, options: &SolveOptions) -> Result<String> {
        if let Some((solution, position)) = self.alone(options).filter(|(solution, _)| solution.is_expanded()) {
            return Ok(best_play_line(solution, position));
        }
        let (mut sum, mut names) = (self.clone(), vec![self.tokens()[0].position()]);
        while let Some(step) = sum.best_move(options)? {
            if names.len() > 12 {
                names.push("...".to_owned());
                break;
            }
            sum = sum.after(&step)?;
            names.push(sum.tokens()[0].position());
        }
        Ok(if names.len() > 1 {
            format!("A line of best play: {}\n", printable(&names.join(" -> ")))
        } else {
            String::new()
        })
    }

    /// Explains a sum of several components, by their values in binary if those decide it.
    fn explain_sum(&self, answer: &SumSolution, text: &mut String) {
        let (verdict, binary) = (answer.outcome.verdict(), binary_rows(self));
        let Some(binary) = binary.filter(|_| !matches!(answer.method, Method::Search { .. } | Method::OneGame)) else {
            say!(text, "{}", self.component_table());
            self.explain_without_binary(answer, text);
            return self.list_moves(answer, text, |_| String::new());
        };
        let ((total, total_bits), width) = (&binary[binary.len() - 1], binary[0].1.len());
        let mut rows = vec![["#", "game", "position", "value", "binary"].map(str::to_owned).to_vec()];
        for ((number, token), (value, bits)) in (1usize..).zip(self.tokens()).zip(&binary) {
            rows.push(vec![
                number.to_string(),
                printable(token.game()).into(),
                printable(&token.position()).into(),
                value.to_string(),
                bits.clone(),
            ]);
        }
        rows.push(vec![String::new(), String::new(), String::new(), String::new(), "-".repeat(width)]);
        rows.push(vec![String::new(), String::new(), "XOR".to_owned(), total.to_string(), total_bits.clone()]);
        say!(text, "{}", aligned(&rows, ""));
        let unbalanced: Vec<u64> = (0..64).rev().map(|bit| 1 << bit).filter(|bit| total & bit != 0).collect();
        match &unbalanced[..] {
            [] => say!(text, "Every column has an even number of ones, so the XOR is 0."),
            columns => say!(text, "Unbalanced columns, with an odd number of ones: {}.", listed(columns, 64)),
        }
        if answer.method == Method::TameRule {
            say!(
                text,
                "Under misère play values do not add in general. But every component here is tame, so the sum plays like Nim:"
            );
            say!(
                text,
                "it is lost with XOR 0, unless every component is fickle (like a heap of 0 or 1), when it is lost with XOR 1."
            );
            let fickle: Option<Vec<_>> =
                self.tokens().iter().map(|token| Some(token.temper()? == Temper::Fickle)).collect();
            if let Some(firm) = fickle.map(|fickle| {
                (1..)
                    .zip(fickle)
                    .filter(|&(_, is_fickle)| !is_fickle)
                    .map(|(number, _)| format!("#{number}"))
                    .collect::<Vec<_>>()
            }) {
                say!(
                    text,
                    "{}.",
                    if firm.is_empty() {
                        "Every component is fickle".to_owned()
                    } else {
                        format!("Not fickle: {}", listed(firm, 20))
                    }
                );
            }
            say!(text, "So {verdict}.");
        } else if *total == 0 {
            say!(
                text,
                "Any move changes one value and unbalances a column, and the opponent can balance it again: {verdict}."
            );
        } else {
            say!(text, "A move wins if it balances them all, by taking a value v to v XOR {total}. So {verdict}.");
        }
        self.list_moves(answer, text, |step| {
            let (before, after) = (binary[step.component].0, step.value.unwrap_or_default().get());
            if answer.method == Method::TameRule {
                return format!("value {before} becomes {after}, leaving XOR {}", total ^ before ^ after);
            }
            format!(
                "must reach {before} XOR {total} = {after} ({after:0width$b}){}",
                if after > before { ", a higher value" } else { "" }
            )
        });
    }

    /// Explains a sum that has an infinite value, or is a misère sum of wild games.
    fn explain_without_binary(&self, answer: &SumSolution, text: &mut String) {
        let infinite = self.tokens().iter().filter(|token| token.value().finite().is_none()).count();
        if answer.method.is_misere() {
            say!(
                text,
                "Under misère play values do not add, and the tame rule does not apply: some component is wild, or has cycles."
            );
            say!(
                text,
                "So the sum is decided by {}: it is won exactly when it is over, or a move leaves a lost sum.",
                answer.method
            );
        } else if infinite > 1 {
            say!(
                text,
                "Two components have infinite values. Whatever happens in one, play can be kept going in the other."
            );
        } else {
            say!(
                text,
                "One component has an infinite value. Adding the others XORs each of its exits with their total: {}.",
                answer.value
            );
            say!(text, "The sum is won if 0 is among those exits, and drawn if not.");
        }
        say!(text, "{}.", capitalised(answer.outcome.verdict()));
    }

    /// Lists the winning and the waiting moves, each with what `reason` says of it.
    fn list_moves(&self, answer: &SumSolution, text: &mut String, reason: impl Fn(&SumMove) -> String) {
        let headings = [
            "Winning moves",
            "These reach a P-position too, but the opponent can come back, so they may never end the game",
        ];
        for (heading, moves) in
            headings.iter().zip([&answer.winning_moves, &answer.waiting_moves]).filter(|(_, moves)| !moves.is_empty())
        {
            let rows: Vec<_> =
                moves.iter().take(MOVES_SHOWN).map(|step| vec![self.name_move(step), reason(step)]).collect();
            *text += &format!(
                "\n{heading}:\n{}{}",
                aligned(&rows, "  "),
                if moves.len() > MOVES_SHOWN { "  ...\n" } else { "" }
            );
        }
    }
}
