//! The working behind a verdict, in words.
//!
//! It is written as a teacher would do it by hand. For a sum, that is the values in binary with their unbalanced columns.
//! One position is explained by [its options](super::explain_position) instead.

use super::document::{Document, DocumentFormat, DocumentOptions, Tabular, tell, title_with_play, words};
use super::explain_words::capitalised_sentence;
use super::words::MOVES_SHOWN;
use crate::base::error::Result;
use crate::theory::solve::SolveOptions;
use crate::theory::sum::{Method, QuotientWorking, Sum, SumMove, SumSolution, Token};
use crate::theory::value::{Nimber, Temper};
use crate::write::language::Language;
use crate::write::output::row;

/// A sum of more components has its winning moves listed, with no table after each.
const MOST_COMPONENTS_REPEATED: usize = 12;

/// The values of a sum's components in binary, with their XOR last. `None` if a value is infinite.
pub(crate) fn binary_rows(sum: &Sum) -> Option<Vec<(u64, String)>> {
    let values = sum.tokens().iter().map(Token::value).chain([sum.value()]);
    let values: Vec<u64> = values.map(|value| Some(value.finite()?.get())).collect::<Option<_>>()?;
    let width = values.iter().map(|value| value.max(&1).ilog2() as usize + 1).max()?;
    Some(values.into_iter().map(|value| (value, format!("{value:0width$b}"))).collect())
}

impl Sum {
    /// Shows why the verdict holds: for one token its options and their mex or minimax, for several the binary table.
    pub fn explain(&self, options: &SolveOptions) -> Result<String> {
        self.explain_as(DocumentFormat::Text, &DocumentOptions::default(), options)
    }

    /// Like [`Self::explain`], in any format. LaTeX and Markdown also have the binary table after each winning move.
    pub fn explain_as(
        &self,
        format: DocumentFormat,
        wording: &DocumentOptions,
        options: &SolveOptions,
    ) -> Result<String> {
        let options = &options.clone().value_only(false);
        Ok(self.working(format, wording, &self.solve_with(options)?, options)?.finish(false))
    }

    /// The working behind `answer`, which was found with `options`.
    pub(super) fn working(
        &self,
        format: DocumentFormat,
        wording: &DocumentOptions,
        answer: &SumSolution,
        options: &SolveOptions,
    ) -> Result<Document> {
        let options = &*self.under_stated_play(options)?;
        let title = |language| title_with_play(self.title(language), options.misere, language);
        let mut document = Document::new(format, wording, title);
        self.explain_answer(answer, options, &mut document)?;
        Ok(document)
    }

    fn title(&self, language: Language) -> Option<String> {
        if self.is_of_one_game() {
            language.title(self.tokens().first()?.game())
        } else {
            Some(language.say("A sum of {0} games", &[&self.tokens().len()]))
        }
    }

    fn explain_answer(&self, answer: &SumSolution, options: &SolveOptions, document: &mut Document) -> Result<()> {
        match self.tokens() {
            _ if matches!(answer.method, Method::Quotient { .. })
                && let Some(working) = self.quotient_working(options) =>
            {
                self.explain_by_quotient(&working, answer, document)
            }
            [token] if answer.score.is_some() => self.explain_score(token, document),
            [token] if token.is_one_piece() => self.explain_position(token, answer, options, document)?,
            [token] if (!options.misere || self.is_nim()) && token.parts().len() > 1 => {
                if document.is_text() {
                    document.line(&format!("{} in {} is a sum of parts.", token.shown(), token.game()));
                } else if token.graph().is_some() {
                    tell!(document, "{0} is a sum of parts.", token.shown());
                }
                document.gap();
                let parts = Self::new(token.parts());
                parts.explain_answer(&parts.solve_with(options)?, options, document)?;
            }
            _ => self.explain_sum(answer, document)?,
        }
        Ok(())
    }

    fn explain_by_quotient(&self, working: &QuotientWorking, answer: &SumSolution, document: &mut Document) {
        let components = self.tokens().iter().zip(&working.components);
        let mut rows: Vec<_> =
            components.map(|(token, element)| row![token.shown(), document.element(element)]).collect();
        let product = document.element(&working.product);
        rows.push(row![words!(document, "product"), product]);
        document.tables(&[self.table_of_components(&["position", "element"], "ll", rows, document)]);
        let method = document.method(answer.method);
        tell!(document, "Under misère play values do not add, but the elements of {0} multiply.", method);
        let portion = document.listed(working.p_portion.iter().map(|name| document.element(name)), 40);
        tell!(document, "A sum is lost exactly when its product is in the P-portion: {0}.", portion);
        let is_lost = working.p_portion.contains(&working.product);
        let conclusion = if is_lost { "{0} is in it, so {1}." } else { "{0} is not in it, so {1}." };
        tell!(document, conclusion, product, self.winner_clause_in(document.language, answer));
        self.list_moves(answer, document, |_| String::new());
    }

    /// Explains a sum of several components, by their values in binary if those decide it.
    fn explain_sum(&self, answer: &SumSolution, document: &mut Document) -> Result<()> {
        let is_by_values = !matches!(answer.method, Method::Search { .. } | Method::OneGame);
        let (true, Some(mut binary)) = (is_by_values, binary_rows(self)) else {
            self.explain_without_binary(answer, document);
            self.list_moves(answer, document, |_| String::new());
            return Ok(());
        };
        let (total, total_bits) = binary.pop().unwrap_or_default();
        let width = total_bits.len();
        let components: Vec<_> = self.tokens().iter().map(Token::shown).zip(binary.iter().map(|row| row.0)).collect();
        document.tables(&[self.binary_table(&components, width, document)]);
        self.explain_columns(total, answer, document);

        // The value of the component in which `step` is made, before it and after it.
        let values = |step: &SumMove| {
            let before = components[step.component].1;
            (before, step.value.map_or(before ^ total, Nimber::get))
        };
        if document.is_text() || components.len() > MOST_COMPONENTS_REPEATED {
            let language = document.language;
            self.list_moves(answer, document, |step| {
                let (before, after) = values(step);
                self.effect_of_move([before, after, total], width, answer.method, language)
            });
        } else if !answer.winning_moves.is_empty() {
            let mut tables = Vec::new();
            for step in answer.winning_moves.iter().take(MOVES_SHOWN) {
                let mut components = components.clone();
                components[step.component] = (self.shown_after(step)?, values(step).1);
                let table = self.binary_table(&components, width, document);
                tables.push(Tabular {
                    title: Some(self.with_label(step.shown_ends().join(" → "), step, document)),
                    bold_row: Some(step.component),
                    ..table
                });
            }
            document.gap();
            tell!(document, "After each winning move:");
            document.tables(&tables);
            document.count_omitted(answer.winning_moves.len());
            self.list_waiting_moves(answer, document, |_| String::new());
        }
        Ok(())
    }

    /// The position of the component in which `step` is made, after it.
    fn shown_after(&self, step: &SumMove) -> Result<String> {
        let token = &self.tokens()[step.component];
        // A move in a split names only the part that moves.
        if token.graph().is_some() && !token.is_one_piece() {
            return Ok(self.after(step)?.tokens()[step.component].shown());
        }
        Ok(step.shown_ends()[1].to_owned())
    }

    /// The position and the value of each of the `components`, with the value in `width` binary digits, and then the XOR.
    fn binary_table(&self, components: &[(String, u64)], width: usize, document: &Document) -> Tabular {
        let total = components.iter().fold(0, |total, (_, value)| total ^ value);
        let row = |position: &str, value: u64| row![position, value, format!("{value:0width$b}")];
        let mut rows: Vec<_> = components.iter().map(|(position, value)| row(position, *value)).collect();
        if document.is_text() {
            rows.push(row!["", "", "-".repeat(width)]);
        }
        rows.push(row(document.language.phrase("XOR"), total));
        // A heap of Nim is its own value.
        if !document.is_text() && self.is_nim() && self.tokens().iter().all(Token::is_one_piece) {
            for row in &mut rows {
                row.remove(1);
            }
            return self.table_of_components(&["heap", "binary"], "rr", rows, document);
        }
        self.table_of_components(&["position", "value", "binary"], "lrr", rows, document)
    }

    /// Tells how the columns of the binary table, whose XOR is `total`, decide the sum.
    fn explain_columns(&self, total: u64, answer: &SumSolution, document: &mut Document) {
        let verdict = self.winner_clause_in(document.language, answer);
        let unbalanced: Vec<u64> = (0..64).rev().map(|bit| 1 << bit).filter(|bit| total & bit != 0).collect();
        if total == 0 {
            tell!(document, "Every column has an even number of ones, so the XOR is 0.");
        } else {
            tell!(document, "Unbalanced columns, with an odd number of ones: {0}.", document.listed(unbalanced, 64));
        }
        if answer.method == Method::TameRule {
            self.explain_misere_rule(answer, document);
            tell!(document, "So {0}.", verdict);
        } else if total == 0 {
            let reason =
                "Any move changes one value and unbalances a column, and the opponent can balance it again: {0}.";
            tell!(document, reason, verdict);
        } else {
            let reason = "A move wins if it balances them all, by taking a value v to v XOR {0}. So {1}.";
            tell!(document, reason, total, verdict);
        }
    }

    /// Why a move wins that takes a value from `before` to `after`, in a sum whose XOR is `total`.
    fn effect_of_move(
        &self,
        [before, after, total]: [u64; 3],
        width: usize,
        method: Method,
        language: Language,
    ) -> String {
        let left = total ^ before ^ after;
        if method != Method::TameRule {
            let bits = format!("{after:0width$b}");
            let effect = if after > before {
                "must reach {0} XOR {1} = {2} ({3}), a higher value"
            } else {
                "must reach {0} XOR {1} = {2} ({3})"
            };
            language.say(effect, &[&before, &total, &after, &bits])
        } else if self.is_nim() && left == 1 {
            language.say("leaves an odd number of heaps of one", &[])
        } else {
            language.say("value {0} becomes {1}, leaving XOR {2}", &[&before, &after, &left])
        }
    }

    /// States the rule of misère Nim, which holds for any sum of tame games, and tells which of its cases this is.
    fn explain_misere_rule(&self, answer: &SumSolution, document: &mut Document) {
        if self.is_nim() {
            tell!(document, "Misère Nim is played like Nim, with one exception.");
            tell!(
                document,
                "If no heap is larger than one, the player to move loses when the number of heaps of one is odd."
            );
            let heaps: Vec<_> = self.tokens().iter().flat_map(Token::parts).filter_map(|heap| heap.nimber()).collect();
            if heaps.iter().all(|heap| heap.get() <= 1) {
                let ones = heaps.iter().filter(|heap| heap.get() == 1).count();
                tell!(document, "Here no heap is larger, and that number is {0}.", ones);
            } else {
                tell!(document, "Here a heap is larger, so the player to move loses exactly when the XOR is 0.");
                tell!(document, "A winning move leaves XOR 0, or an odd number of heaps if none is larger than one.");
            }
            return;
        }
        tell!(document, "Under misère play values do not add in general. But every component here plays like Nim.");
        tell!(
            document,
            "So the sum is lost with XOR 0, unless all play like heaps of 0 or 1, when it is lost with XOR 1."
        );
        if answer.is_all_fickle() {
            return tell!(document, "Here all play like heaps of 0 or 1.");
        }
        let mut firm = Vec::new();
        for (component, token) in self.tokens().iter().enumerate() {
            match token.temper() {
                None => return tell!(document, "Here one plays like a larger heap, so XOR 0 loses."),
                Some(Temper::Fickle) => {}
                Some(_) if document.is_text() => firm.push(format!("#{}", component + 1)),
                Some(_) => firm.push(self.in_component(component, token.shown(), document)),
            }
        }
        tell!(document, "These play like Nim with a larger heap: {0}.", document.listed(firm, 20));
    }

    /// Explains a sum that has an infinite value, or is a misère sum of wild games.
    fn explain_without_binary(&self, answer: &SumSolution, document: &mut Document) {
        let table = if answer.method.is_misere() {
            // The values of normal play have no part in this working.
            let rows = self.tokens().iter().map(|token| row![token.shown()]).collect();
            self.table_of_components(&["position"], "l", rows, document)
        } else {
            let rows = self.tokens().iter().map(|token| row![token.shown(), document.value(&token.value())]).collect();
            self.table_of_components(&["position", "value"], "lr", rows, document)
        };
        document.tables(&[table]);
        let infinite = self.tokens().iter().filter(|token| token.value().finite().is_none()).count();
        if answer.method.is_misere() {
            let reason = if self.has_searched_game() {
                "Under misère play values do not add, and a searched game is not known to play like Nim."
            } else {
                "Under misère play values do not add, and some component does not play like Nim, or has cycles."
            };
            tell!(document, reason);
            let rule = "So the sum is decided by {0}: it is won exactly when it is over, or a move leaves a lost sum.";
            tell!(document, rule, document.method(answer.method));
        } else if infinite > 1 {
            let reason =
                "Two components have infinite values. Whatever happens in one, play can be kept going in the other.";
            tell!(document, reason);
        } else {
            let rule =
                "One component has an infinite value. Adding the others XORs each of its exits with their total: {0}.";
            tell!(document, rule, document.value(&answer.value));
            tell!(document, "The sum is won if 0 is among those exits, and drawn if not.");
        }
        document.line(&capitalised_sentence(&self.winner_clause_in(document.language, answer), document.language));
    }
}
