//! The working behind a verdict, in words.
//!
//! It is written as a teacher would do it by hand. For a sum, that is the values in binary with their unbalanced columns.
//! One position is explained by [its options](super::explain_position) instead.

use std::fmt::Write as _;

use super::sum::binary_rows;
use super::words::{aligned, say};
use crate::base::error::Result;
use crate::base::text::{capitalised, listed, printable};
use crate::theory::solve::SolveOptions;
use crate::theory::sum::{Method, QuotientWorking, Sum, SumSolution};
use crate::theory::value::Temper;

impl Sum {
    /// Shows why the verdict holds: for one token its options and their mex, for several the binary table.
    pub fn explain(&self, options: &SolveOptions) -> Result<String> {
        let options = &options.clone().value_only(false);
        let answer = self.solve_with(options)?;
        let mut text = String::new();
        match self.tokens() {
            _ if let Some(working) =
                self.quotient_working(options).filter(|_| matches!(answer.method, Method::Quotient { .. })) =>
            {
                self.explain_by_quotient(&working, &answer, &mut text)
            }
            [token] if token.is_one_piece() => self.explain_position(token, &answer, options, &mut text)?,
            [token] if !options.misere && token.parts().len() > 1 => {
                say!(text, "{} in {} is a sum of parts.\n", printable(&token.shown()), printable(token.game()));
                text += &Self::new(token.parts()).explain(options)?;
            }
            _ => self.explain_sum(&answer, &mut text),
        }
        Ok(text)
    }

    fn explain_by_quotient(&self, working: &QuotientWorking, answer: &SumSolution, text: &mut String) {
        let mut rows = vec![["#", "game", "position", "element"].map(str::to_owned).to_vec()];
        for ((number, token), element) in (1usize..).zip(self.tokens()).zip(&working.components) {
            rows.push(vec![
                number.to_string(),
                printable(token.game()).into(),
                printable(&token.shown()).into(),
                element.clone(),
            ]);
        }
        rows.push(vec![String::new(), String::new(), "product".to_owned(), working.product.clone()]);
        say!(text, "{}", aligned(&rows, ""));
        say!(text, "Under misère play values do not add, but the elements of {} multiply.", answer.method);
        say!(text, "A sum is lost exactly when its product is in the P-portion: {}.", listed(&working.p_portion, 40));
        let is_in = working.p_portion.contains(&working.product);
        say!(
            text,
            "{} is {} it, so {}.",
            working.product,
            if is_in { "in" } else { "not in" },
            answer.outcome.verdict()
        );
        self.list_moves(answer, text, |_| String::new());
    }

    /// Explains a sum of several components, by their values in binary if those decide it.
    fn explain_sum(&self, answer: &SumSolution, text: &mut String) {
        let verdict = answer.outcome.verdict();
        let binary = binary_rows(self);
        let Some(binary) = binary.filter(|_| !matches!(answer.method, Method::Search { .. } | Method::OneGame)) else {
            say!(text, "{}", self.component_table());
            self.explain_without_binary(answer, text);
            return self.list_moves(answer, text, |_| String::new());
        };
        let (total, total_bits) = &binary[binary.len() - 1];
        let width = binary[0].1.len();
        let mut rows = vec![["#", "game", "position", "value", "binary"].map(str::to_owned).to_vec()];
        for ((number, token), (value, bits)) in (1usize..).zip(self.tokens()).zip(&binary) {
            rows.push(vec![
                number.to_string(),
                printable(token.game()).into(),
                printable(&token.shown()).into(),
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
            let before = binary[step.component].0;
            let after = step.value.unwrap_or_default().get();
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
            let reason = if self.has_searched_game() {
                "a searched game is not known to be tame"
            } else {
                "some component is wild, or has cycles"
            };
            say!(text, "Under misère play values do not add, and the tame rule does not apply: {reason}.");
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
}
