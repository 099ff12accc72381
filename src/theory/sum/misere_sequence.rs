//! The misère values of the single heaps of a rule.
//!
//! Where a move can split a heap, its options are sums, and misère values do not add. So this is a question about sums.

use crate::base::error::{Choice, Result, Setting, remedy};
use crate::theory::rules::{Rule, Sequence};
use crate::theory::solve::SolveOptions;

impl Rule {
    /// The misère values of the heaps from 0 to `up_to`, and their period, which is called proved only if it is.
    ///
    /// If moves split heaps, every sum that play can reach is solved, and those must be within `max_positions`.
    pub fn misere_sequence(&self, up_to: u64, max_positions: usize) -> Result<Sequence> {
        let rule = self.rule_for_sequence(up_to, max_positions)?;
        if !rule.splits() {
            return Ok(Sequence::without_splits_in_misere_play(self.to_string(), &**rule, up_to as usize + 1));
        }
        let options = SolveOptions::new().misere(true).max_positions(max_positions);
        let graph = self.graph_of_heaps((0..=up_to.min(max_positions as u64)).rev(), max_positions);
        let solution = graph.and_then(|graph| graph.solve_with(&options)).map_err(|error| {
            let other = error.message().remedy.clone();
            error.with_remedy(remedy!["ask for fewer heaps with ", Setting::UpTo.to(Choice::AnyNumber), ", or ", other])
        })?;
        Sequence::of_graph(&self.to_string(), &solution, Some(up_to))
    }
}
