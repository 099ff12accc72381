//! What the file of each built-in rule provides, and the parsing and size checks that those files share.

use std::sync::Arc;

use super::heaps::HeapRule;
use super::on_graph::GraphGame;
use crate::base::error::Error;
use crate::theory::graph::BoardGraph;
use crate::theory::graph::{GameGraph, OverCap, SharedRuleset, build_shared};
use crate::theory::search::Spot;
use crate::theory::solve::SolveOptions;

/// A built-in rule.
#[derive(Debug)]
pub(super) struct Entry {
    pub(super) name: &'static str,
    /// How the rule is written, for the error when it is not.
    pub(super) form: &'static str,
    /// Takes the text after the colon, if there is one. Returns `None` if that is malformed.
    pub(super) parse: fn(Option<&str>) -> Option<Kind>,
}

#[derive(Clone, Debug)]
pub(super) enum Kind {
    /// A game on heaps of counters, whose values can be found without a graph.
    Heaps(Arc<dyn HeapRule>),
    /// A game whose values come from its graph.
    Built(Build),
    /// A game that is searched, and built only if its graph is asked for.
    Searched(Start),
    /// A game that is built if it is within the cap, and otherwise searched.
    Either(Build, Start),
    /// A game that is searched on a board, which a file has to give.
    OnGraph(GraphGame, Option<BoardGraph>),
}

/// Builds the graph from the text of a position, under a cap.
type Build = fn(&str, usize) -> Result<GameGraph, Refusal>;
/// Makes the text of a position ready to be searched.
type Start = fn(&str, &SolveOptions) -> Result<Arc<dyn Spot>, Refusal>;

/// Why a rule did not build a game.
pub(super) enum Refusal {
    Malformed,
    OverCap(OverCap),
    Failed(Error),
}

impl From<OverCap> for Refusal {
    fn from(over: OverCap) -> Self {
        Self::OverCap(over)
    }
}

/// The graph of a built-in rule.
pub(super) fn graph_of<R: SharedRuleset>(
    rules: R,
    start: R::Position,
    cap: usize,
    with_splits: bool,
) -> Result<GameGraph, Refusal> {
    build_shared(rules, vec![start], cap, with_splits)?.map_err(Refusal::Failed)
}
