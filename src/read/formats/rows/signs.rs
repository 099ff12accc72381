//! What can stand between the cells of a row.

/// What stands between the cells of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Separator {
    Blanks,
    Char(u8),
    /// `(a, b)`, as Python prints an edge.
    Pairs,
    /// `a -> b -> c, d`
    Arrows(ListSeparator),
    /// `a: b c`
    Colon(ListSeparator),
}

/// What separates several positions on one side of an arrow or a colon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ListSeparator {
    Nothing,
    Comma,
    CommaAndSpace,
    Blanks,
    CommaOrBlanks,
}

impl Separator {
    /// Whether cells get their meaning from their column, rather than from the signs between them.
    pub(super) fn has_columns(self) -> bool {
        matches!(self, Self::Blanks | Self::Char(_) | Self::Pairs)
    }
}

/// How a cell is joined to the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Joint {
    Beside,
    Forward,
    Backward,
    Undirected,
    /// The cell starts afresh: `a -> b; c -> d`.
    Break,
    /// The cell names the row's moves: `a -> b: take 1`.
    Label,
}

pub(super) const ARROWS: &[(&str, Joint)] = &[
    ("<->", Joint::Undirected),
    ("↔", Joint::Undirected),
    ("-->", Joint::Forward),
    ("->", Joint::Forward),
    ("==>", Joint::Forward),
    ("=>", Joint::Forward),
    ("→", Joint::Forward),
    ("⟶", Joint::Forward),
    ("⇒", Joint::Forward),
    ("↦", Joint::Forward),
    ("➔", Joint::Forward),
    ("–>", Joint::Forward),
    ("—>", Joint::Forward),
    ("<--", Joint::Backward),
    ("<-", Joint::Backward),
    ("←", Joint::Backward),
];
