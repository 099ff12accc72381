//! What a check of someone's values found, in words.

use std::fmt::Write;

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
            let _ = writeln!(
                text,
                "{file}{}: {} has {}={found}, but it should be {right}: {} ({kind})",
                if mistake.line > 0 { format!(":{}", mistake.line) } else { String::new() },
                name(mistake.position),
                mistake.attribute,
                mistake.reason
            );
        }
        let labelled = counted(self.checked, "labelled position");
        let first = self.mistakes.iter().filter(|mistake| mistake.follows_from.is_none()).count();
        let _ = match self.mistakes.len() {
            0 if self.checked == 0 => write!(text, "Nothing was checked: no position has a value or an outcome."),
            0 => write!(text, "No wrong label in {labelled}."),
            wrong => write!(
                text,
                "{} in {labelled}: {}, and {} following on.",
                counted(wrong, "wrong label"),
                counted(first, "first mistake"),
                wrong - first
            ),
        };
        let names = listed(self.unlabelled.iter().map(|&position| name(position)), 8);
        text + &if self.unlabelled.is_empty() {
            "\n".to_owned()
        } else {
            format!("\n{}: {names}.\n", counted(self.unlabelled.len(), "unlabelled position"))
        }
    }
}
