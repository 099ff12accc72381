//! What a batch has found out about one game, and the cells that its row has for that.

use std::borrow::Cow;

use crate::theory::solve::Solution;
use crate::theory::value::{Nimber, Outcome};
use crate::write::report::cell::Cell;
use crate::write::report::column::Column;
use crate::write::report::selection::{Condition, Count, Subject};

/// What has been found out about one game.
pub(crate) enum Answer {
    /// Its graph has been solved.
    Solved(Solution),
    /// It has been decided with no graph of its positions.
    Decided(Verdict),
}

/// What is known of a game that has no graph.
pub(crate) struct Verdict {
    /// The vertices and the edges of its board, if it is played on each graph of the batch.
    pub(crate) board_size: Option<[usize; 2]>,
    pub(crate) start: Cow<'static, str>,
    pub(crate) value: Option<Nimber>,
    pub(crate) outcome: Outcome,
    /// It is there if it has been asked for.
    pub(crate) misere_value: Option<Nimber>,
}

impl Verdict {
    /// Whether a verdict has this column, so that no graph need be built for it.
    pub(crate) fn has(column: Column) -> bool {
        matches!(column, Column::Grundy | Column::Outcome | Column::Score | Column::MisereGrundy)
    }
}

impl Answer {
    /// The positions and the moves of the game, or the vertices and the edges of its board.
    pub(super) fn sizes(&self) -> [Cell<'_>; 2] {
        let sizes = match self {
            Self::Solved(solution) => Some([solution.graph().position_count(), solution.graph().move_count()]),
            Self::Decided(verdict) => verdict.board_size,
        };
        sizes.map_or([Cell::Missing, Cell::Missing], |sizes| sizes.map(|size| Cell::Number(size as u64)))
    }

    /// The name of the start.
    pub(super) fn start(&self) -> Cell<'_> {
        match self {
            Self::Solved(_) => self.cell(Column::Name),
            Self::Decided(verdict) => Cell::Name(verdict.start.as_ref().into()),
        }
    }

    /// What `column` tells of the start.
    pub(super) fn cell(&self, column: Column) -> Cell<'_> {
        match (self, column) {
            (Self::Solved(solution), _) => {
                solution.graph().start().map_or(Cell::Missing, |start| solution.cell(column, start))
            }
            (Self::Decided(verdict), Column::Grundy) => Cell::of_nimber(verdict.value),
            (Self::Decided(verdict), Column::Outcome) => Cell::Word(verdict.outcome.letter().into()),
            (Self::Decided(verdict), Column::MisereGrundy) => Cell::of_nimber(verdict.misere_value),
            (Self::Decided(_), _) => Cell::Missing,
        }
    }

    /// The cell of the row that `subject` names. There, `moves` is the number of all the graph's moves.
    fn tested_cell(&self, subject: &Subject, warnings: usize) -> Cell<'_> {
        let [nodes, edges] = self.sizes();
        let column = match subject {
            Subject::Count(Count::Warnings) => return Cell::Number(warnings as u64),
            Subject::Count(Count::Positions | Count::Vertices) => return nodes,
            Subject::Count(Count::Edges) => return edges,
            Subject::Column(column) => column,
        };
        match (column.known(), self) {
            (Some(Column::Moves), _) => edges,
            (Some(column), _) => self.cell(column),
            (None, Self::Solved(solution)) => {
                solution.graph().start().map_or(Cell::Missing, |start| solution.table_cell(column, start))
            }
            (None, Self::Decided(_)) => Cell::Missing,
        }
    }

    /// Whether all the `conditions` hold of the row for this answer, which has so many `warnings`.
    pub(crate) fn meets(&self, conditions: &[Condition], warnings: usize) -> bool {
        conditions.iter().all(|condition| condition.holds(self.tested_cell(&condition.subject, warnings)))
    }
}
