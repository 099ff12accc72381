//! The working behind a verdict, in words.
//!
//! It is written as a teacher would do it by hand. For a sum, that is the values in binary with their unbalanced columns.
//! One position is explained by [its options](super::explain_position) instead.

use std::fmt::Write as _;

use super::sum::binary_rows;
use super::words::say;
use crate::base::error::Result;
use crate::base::text::{capitalised, listed, printable};
use crate::theory::solve::SolveOptions;
use crate::theory::sum::{Method, QuotientWorking, Sum, SumSolution};
use crate::theory::value::Temper;
use crate::write::output::{aligned, row};

impl Sum {
    /// Shows why the verdict holds: for one token its options and their mex or minimax, for several the binary table.
    pub fn explain(&self, options: &SolveOptions) -> Result<String> {
        let options = &self.under_stated_play(options)?.into_owned().value_only(false);
        let answer = self.solve_with(options)?;
        let mut text = String::new();
        match self.tokens() {
            _ if matches!(answer.method, Method::Quotient { .. })
                && let Some(working) = self.quotient_working(options) =>
            {
                self.explain_by_quotient(&working, &answer, &mut text)
            }
            [token] if answer.score.is_some() => self.explain_score(token, &mut text),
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
        let mut rows = vec![row!["#", "game", "position", "element"]];
        for ((number, token), element) in (1..).zip(self.tokens()).zip(&working.components) {
            rows.push(row![number, token.game(), token.shown(), element]);
        }
        rows.push(row!["", "", "product", working.product]);
        say!(text, "{}", aligned("", &rows));
        say!(text, "Under misère play values do not add, but the elements of {} multiply.", answer.method);
        say!(text, "A sum is lost exactly when its product is in the P-portion: {}.", listed(&working.p_portion, 40));
        let place = if working.p_portion.contains(&working.product) { "in" } else { "not in" };
        say!(text, "{} is {place} it, so {}.", working.product, answer.outcome.verdict());
        self.list_moves(answer, text, |_| String::new());
    }

    /// Explains a sum of several components, by their values in binary if those decide it.
    fn explain_sum(&self, answer: &SumSolution, text: &mut String) {
        let verdict = answer.outcome.verdict();
        let is_by_values = !matches!(answer.method, Method::Search { .. } | Method::OneGame);
        let (true, Some(binary)) = (is_by_values, binary_rows(self)) else {
            say!(text, "{}", self.component_table());
            self.explain_without_binary(answer, text);
            return self.list_moves(answer, text, |_| String::new());
        };
        let (total, total_bits) = &binary[binary.len() - 1];
        let width = binary[0].1.len();
        let mut rows = vec![row!["#", "game", "position", "value", "binary"]];
        for ((number, token), (value, bits)) in (1..).zip(self.tokens()).zip(&binary) {
            rows.push(row![number, token.game(), token.shown(), value, bits]);
        }
        rows.push(row!["", "", "", "", "-".repeat(width)]);
        rows.push(row!["", "", "XOR", total, total_bits]);
        say!(text, "{}", aligned("", &rows));
        let unbalanced: Vec<u64> = (0..64).rev().map(|bit| 1 << bit).filter(|bit| total & bit != 0).collect();
        match &unbalanced[..] {
            [] => say!(text, "Every column has an even number of ones, so the XOR is 0."),
            columns => say!(text, "Unbalanced columns, with an odd number of ones: {}.", listed(columns, 64)),
        }
        if answer.method == Method::TameRule {
            self.explain_tame_rule(text);
            say!(text, "So {verdict}.");
        } else if *total == 0 {
            let reason = "Any move changes one value and unbalances a column, and the opponent can balance it again";
            say!(text, "{reason}: {verdict}.");
        } else {
            say!(text, "A move wins if it balances them all, by taking a value v to v XOR {total}. So {verdict}.");
        }
        self.list_moves(answer, text, |step| {
            let before = binary[step.component].0;
            let after = step.value.unwrap_or_default().get();
            if answer.method == Method::TameRule {
                return format!("value {before} becomes {after}, leaving XOR {}", total ^ before ^ after);
            }
            let remark = if after > before { ", a higher value" } else { "" };
            format!("must reach {before} XOR {total} = {after} ({after:0width$b}){remark}")
        });
    }

    /// States the rule for a misère sum of tame games, and tells which components are not fickle.
    fn explain_tame_rule(&self, text: &mut String) {
        *text += "Under misère play values do not add in general. But every component here is tame, so the sum plays like \
            Nim:\nit is lost with XOR 0, unless every component is fickle (like a heap of 0 or 1), when it is lost with XOR 1.\n";
        let mut firm = Vec::new();
        for (number, token) in (1..).zip(self.tokens()) {
            match token.temper() {
                None => return,
                Some(Temper::Fickle) => {}
                Some(_) => firm.push(format!("#{number}")),
            }
        }
        if firm.is_empty() {
            say!(text, "Every component is fickle.");
        } else {
            say!(text, "Not fickle: {}.", listed(firm, 20));
        }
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
            let rule = "it is won exactly when it is over, or a move leaves a lost sum";
            say!(text, "So the sum is decided by {}: {rule}.", answer.method);
        } else if infinite > 1 {
            *text +=
                "Two components have infinite values. Whatever happens in one, play can be kept going in the other.\n";
        } else {
            let rule = "Adding the others XORs each of its exits with their total";
            say!(text, "One component has an infinite value. {rule}: {}.", answer.value);
            say!(text, "The sum is won if 0 is among those exits, and drawn if not.");
        }
        say!(text, "{}.", capitalised(answer.outcome.verdict()));
    }
}
