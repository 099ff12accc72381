//! What becomes of the edges of a picture that have no arrowhead.
//!
//! Such a *line* is taken from its first end to its second. That is safe if the whole game is drawn so. Among arrows,
//! a line may as well lead both ways, or be no move at all.

use std::ops::Range;

use super::conventions::name_the_direction;
use crate::base::error::{Note, Setting, remedy};
use crate::base::text::counted;
use crate::read::doubt::{Doubt, Remark};
use crate::theory::graph::GameGraph;

/// The lines among the edges of a game.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Lines {
    pub(crate) count: usize,
    /// The reader's own number for the first: an offset, or an index.
    pub(crate) first: Option<usize>,
    /// Whether they are written with no direction either, as `a -- b` is.
    pub(crate) are_undirected: bool,
}

impl Lines {
    /// Counts one more line.
    pub(crate) fn add(&mut self, place: usize) {
        self.count += 1;
        self.first.get_or_insert(place);
    }

    /// Counts the lines of the text that follows.
    pub(crate) fn absorb(&mut self, later: Self) {
        self.count += later.count;
        self.first = self.first.or(later.first);
        self.are_undirected |= later.are_undirected;
    }

    /// Whether there are arrows too, if the edges stand for this many `moves`. Each line is one move.
    pub(crate) fn are_among_arrows(self, moves: usize) -> bool {
        self.count > 0 && moves > self.count
    }

    /// The doubt about lines among arrows. The first line is written at `span`, if that is known.
    pub(crate) fn among_arrows(self, span: Option<Range<usize>>) -> Doubt {
        let verb = if self.count == 1 { "has" } else { "have" };
        let text = format!("{} {verb} no arrowhead, but the others have one", counted(self.count, "edge"));
        let remedy = remedy![
            "pass ",
            Setting::Direction.to("drawn"),
            " if a line is a move both ways, or ",
            Setting::Direction.to("written"),
            " if every edge leads from its first end to its second; or give each line an arrowhead, or remove it"
        ];
        Doubt::somewhere(span, text, remedy).settled_by(&[Setting::Direction])
    }

    /// What is said of `graph` if all its edges are lines. `span` is what shows that it is undirected.
    pub(crate) fn alone(self, graph: &GameGraph, span: Range<usize>) -> Remark {
        let text = if !self.are_undirected {
            "no edge has an arrowhead, so each is a move from its first end to its second"
        } else if is_branching_tree(graph) {
            "this undirected graph is a tree as it is written, so each edge is a move from its first end to its second"
        } else {
            let text = "this graph is undirected, but a move has a direction";
            return Doubt::new(span, text, name_the_direction()).settled_by(&[Setting::Direction]).into();
        };
        Note::new(text).with_remedy(remedy![Setting::Direction, " reads the edges in another way"]).into()
    }
}

/// Whether the moves make one tree that grows from the start. A mere path does not count, since either end could be its root.
fn is_branching_tree(graph: &GameGraph) -> bool {
    let Some(root) = graph.start() else { return false };
    let mut is_reached = vec![false; graph.position_count()];
    is_reached[root.index()] = true;
    let mut waiting = vec![root];
    let mut branches = false;
    while let Some(position) = waiting.pop() {
        branches |= graph.options(position).len() > 1;
        for option in graph.options(position) {
            if std::mem::replace(&mut is_reached[option.index()], true) {
                return false;
            }
            waiting.push(option);
        }
    }
    branches && !is_reached.contains(&false)
}
