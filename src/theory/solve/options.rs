//! What a caller may choose about solving.

use crate::base::progress::Reporter;
use crate::theory::graph::DEFAULT_MAX_POSITIONS;

/// The default cap on the order of a misère quotient.
pub const DEFAULT_MAX_ORDER: usize = 1_000;

/// The rules of play, and the limits on the work.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use]
pub struct SolveOptions {
    /// The player who cannot move wins. A game may also [state](crate::GameGraph::play) that itself.
    pub misere: bool,
    /// Cycles are allowed, and with them draws.
    pub loopy: bool,
    /// Expand a game with splits, which its remoteness, misère values and genus need. Misère play implies it.
    pub expand_splits: bool,
    /// The cap on positions that are expanded or searched.
    pub max_positions: usize,
    /// The cap on the order of a misère quotient.
    pub max_order: usize,
    /// Decide a sum without finding its winning moves, which in a searched game can take far longer.
    pub value_only: bool,
    /// Who is told of each phase.
    pub progress: Reporter,
}

impl Default for SolveOptions {
    fn default() -> Self {
        Self {
            misere: false,
            loopy: false,
            expand_splits: false,
            max_positions: DEFAULT_MAX_POSITIONS,
            max_order: DEFAULT_MAX_ORDER,
            value_only: false,
            progress: Reporter::default(),
        }
    }
}

impl SolveOptions {
    /// Normal play, with no cycles allowed.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets whether the player who cannot move wins.
    pub fn misere(self, misere: bool) -> Self {
        Self { misere, ..self }
    }

    /// Sets whether cycles are allowed.
    pub fn loopy(self, loopy: bool) -> Self {
        Self { loopy, ..self }
    }

    /// Sets whether a game with splits is expanded.
    pub fn expand_splits(self, expand_splits: bool) -> Self {
        Self { expand_splits, ..self }
    }

    /// Sets the cap on positions that are expanded or searched.
    pub fn max_positions(self, max_positions: usize) -> Self {
        Self { max_positions, ..self }
    }

    /// Sets the cap on the order of a misère quotient.
    pub fn max_order(self, max_order: usize) -> Self {
        Self { max_order, ..self }
    }

    /// Sets whether a sum is decided without finding its winning moves.
    pub fn value_only(self, value_only: bool) -> Self {
        Self { value_only, ..self }
    }

    /// Sets who is told of each phase.
    pub fn progress(self, progress: Reporter) -> Self {
        Self { progress, ..self }
    }
}
