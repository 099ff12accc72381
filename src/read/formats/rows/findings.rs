//! What is noticed while rows are read, to be looked at when all of them are.

use std::ops::Range;

use super::attributes::Described;
use crate::read::game::Clauses;

/// A row that may not mean what it was read as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Oddity {
    /// A comment after the only cell of a CSV row, which could be part of a name, as in `heap # 2,heap # 1`.
    CommentInCell,
    /// A row under a header, such as `#1,a`, which could be a comment.
    MoveLikeComment,
    /// A cell under a header whose end could be a comment.
    CellWithComment,
    /// A lone name with some other separator in it.
    UnsplitRow,
    /// A cell beyond the last heading.
    UnheadedCell,
    /// A row that is the same as the header.
    RepeatedHeader,
    /// A target with a space in it, which could be a list.
    SpacedTarget,
    /// A list between two arrows, as in `a -> b, c -> d`.
    ListInChain,
}

/// What was noticed in a run of rows. Of each kind only the first is kept, so joining the findings of
/// several pieces gives just what one pass would have found.
#[derive(Debug, Default)]
pub(super) struct Findings {
    pub(super) oddities: Vec<(Oddity, Range<usize>)>,
    /// Every comment that has the cells of a move, such as `#1,a`, with the text of its line.
    pub(super) comments_like_moves: Vec<(Range<usize>, String)>,
    /// The first two different widths among rows of two or more cells, each with the first row that has it.
    pub(super) widths: Vec<(usize, Range<usize>)>,
    /// Whether any source has a space in its name, which makes one in a target less odd.
    pub(super) has_spaced_source: bool,
    /// The number of rows with columns that hold a move.
    pub(super) move_rows: usize,
    /// The names that are marked as the start, and as splits.
    pub(super) starts: Vec<Vec<u8>>,
    pub(super) splits: Vec<Vec<u8>>,
    pub(super) described: Described,
    /// What comments state about how the game is played.
    pub(super) stated: Clauses,
}

impl Findings {
    pub(super) fn notice(&mut self, oddity: Oddity, span: Range<usize>) {
        if self.oddities.iter().all(|(known, _)| *known != oddity) {
            self.oddities.push((oddity, span));
        }
    }

    #[inline]
    pub(super) fn saw_width(&mut self, width: usize, span: Range<usize>) {
        if self.widths.len() < 2 && self.widths.first().is_none_or(|(first, _)| *first != width) {
            self.widths.push((width, span));
        }
    }

    /// Adds the findings of the rows that follow.
    pub(super) fn absorb(&mut self, later: Self) {
        for (oddity, span) in later.oddities {
            self.notice(oddity, span);
        }
        for (width, span) in later.widths {
            self.saw_width(width, span);
        }
        self.comments_like_moves.extend(later.comments_like_moves);
        self.has_spaced_source |= later.has_spaced_source;
        self.move_rows += later.move_rows;
        self.starts.extend(later.starts);
        self.splits.extend(later.splits);
        self.described.absorb(later.described);
        self.stated.absorb(later.stated);
    }

    /// How often rows have said something of a position. The fast path must not learn from a row that does.
    pub(super) fn marks(&self) -> usize {
        self.starts.len() + self.splits.len() + self.described.count
    }
}
