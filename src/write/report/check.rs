//! What a check of someone's values found, in words.

use std::fmt::Write;

use super::words::say;
use crate::base::text::{counted, listed, printable};
use crate::theory::check::CheckReport;
use crate::theory::graph::GameGraph;

impl CheckReport {
    /// A line for each mistake, led by `file` and its line there, and then the totals.
    ///
    /// # Panics
    ///
    /// It may, if `graph` is not the game that was checked.
    pub fn describe(&self, graph: &GameGraph, file: &str) -> String {
        let file = printable(file);
        let name = |position| printable(&graph.shown(position)).into_owned();
        let mut text = String::new();
        for mistake in &self.mistakes {
            let kind = match mistake.follows_from {
                None => "first mistake".to_owned(),
                Some(cause) if cause == mistake.position => "follows from its own value".to_owned(),
                Some(cause) => format!("follows from {}", name(cause)),
            };
            let found = printable(&mistake.found);
            let right = &mistake.right;
            let line = if mistake.line > 0 { format!(":{}", mistake.line) } else { String::new() };
            let claim = format!("{} has {}={found}", name(mistake.position), mistake.attribute);
            say!(text, "{file}{line}: {claim}, but it should be {right}: {} ({kind})", mistake.reason);
        }
        let labelled = counted(self.checked, "labelled position");
        let first = self.mistakes.iter().filter(|mistake| mistake.follows_from.is_none()).count();
        match self.mistakes.len() {
            0 if self.checked == 0 => say!(text, "Nothing was checked: no position has a value or an outcome."),
            0 => say!(text, "No wrong label in {labelled}."),
            wrong => {
                let kinds = format!("{}, and {} following on", counted(first, "first mistake"), wrong - first);
                say!(text, "{} in {labelled}: {kinds}.", counted(wrong, "wrong label"));
            }
        }
        if !self.unlabelled.is_empty() {
            let names = listed(self.unlabelled.iter().map(|&position| name(position)), 8);
            say!(text, "{}: {names}.", counted(self.unlabelled.len(), "unlabelled position"));
        }
        text
    }
}
