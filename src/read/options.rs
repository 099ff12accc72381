//! What the user can say about how a file is to be read.

use std::fmt;

use crate::Reporter;

/// A file format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Graphviz's language.
    Dot,
    /// One move a row, with any usual separator or an arrow.
    Edges,
    /// A position and then all its options, on one row.
    Adjacency,
    /// A first line `N M`, then `M` moves between positions numbered up to `N`.
    Counted,
    /// Trivial Graph Format.
    Tgf,
    /// Facts such as `move(a, b).`
    Facts,
    /// GraphML.
    GraphMl,
    /// Node-link JSON.
    Json,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] =
        &[Self::Dot, Self::Edges, Self::Adjacency, Self::Counted, Self::Tgf, Self::Facts, Self::GraphMl, Self::Json];

    /// The name that `--from` takes.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Dot => "dot",
            Self::Edges => "edges",
            Self::Adjacency => "adjacency",
            Self::Counted => "counted",
            Self::Tgf => "tgf",
            Self::Facts => "facts",
            Self::GraphMl => "graphml",
            Self::Json => "json",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Which way an edge is a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Direction {
    /// From the first name to the second.
    Written,
    /// The way that its arrow points; both ways if it has no arrow, or two.
    Drawn,
    /// From the second name to the first.
    Reversed,
    /// Both ways.
    Both,
}

/// Whether an edge is a move from its tail to its head, and whether the other way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ways {
    pub(crate) forward: bool,
    pub(crate) backward: bool,
}

impl Ways {
    pub(crate) const NEITHER: Self = Self { forward: false, backward: false };
    pub(crate) const FORWARD: Self = Self { forward: true, backward: false };
    pub(crate) const BACKWARD: Self = Self { forward: false, backward: true };
    pub(crate) const BOTH: Self = Self { forward: true, backward: true };

    /// The moves along an edge.
    #[inline]
    pub(crate) fn moves<T: Copy>(self, tail: T, head: T) -> impl Iterator<Item = (T, T)> {
        self.forward.then_some((tail, head)).into_iter().chain(self.backward.then_some((head, tail)))
    }
}

/// How to read a file. The default detects what it can, and says when it is unsure.
///
/// ```
/// let mut options = grundy::ReadOptions::default();
/// options.direction = Some(grundy::Direction::Reversed);
/// let game = grundy::Source::from_bytes("tiny", "a b", &options)?.read()?;
/// assert_eq!(game.graph().start(), Some(game.graph().find("b")?));
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The format, instead of detection.
    pub format: Option<Format>,
    /// Which way an edge is a move. If unset, edges count as written and undirected ones are refused.
    pub direction: Option<Direction>,
    /// Count every node and edge, decoration included.
    pub literal: bool,
    /// Which graph, from 1, of a file that holds several.
    pub graph: Option<usize>,
    /// The text encoding, such as `gbk` or `windows-1251`, instead of detection.
    pub encoding: Option<String>,
    /// The ASCII character between the columns of a table; a space means any blanks.
    pub delimiter: Option<char>,
    /// Whether the first row of a table names its columns.
    pub header: Option<bool>,
    /// Lines to skip at the top of a table.
    pub skip_lines: usize,
    /// The column that moves start from, by name or by number from 1.
    pub source_column: Option<String>,
    /// The column that moves lead to.
    pub target_column: Option<String>,
    /// The column that names moves.
    pub label_column: Option<String>,
    /// The number of the first position in the counted format: 0 or 1.
    pub first_index: Option<u64>,
    /// The most bytes that a gzip file may unpack to.
    pub max_unpacked: u64,
    /// Keep what annotating a DOT file needs, so that it is not parsed again.
    pub keep_drawing: bool,
    /// The size of the pieces that are parsed in parallel, instead of one for each thread. Results never depend on it.
    pub piece_bytes: Option<usize>,
    /// Who is told how reading goes.
    pub progress: Reporter,
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self {
            format: None,
            direction: None,
            literal: false,
            graph: None,
            encoding: None,
            delimiter: None,
            header: None,
            skip_lines: 0,
            source_column: None,
            target_column: None,
            label_column: None,
            first_index: None,
            max_unpacked: 1 << 30,
            keep_drawing: false,
            piece_bytes: None,
            progress: Reporter::default(),
        }
    }
}

impl ReadOptions {
    /// The moves that an edge stands for, given the way that it is drawn.
    #[inline]
    pub(crate) fn ways(&self, drawn: Ways) -> Ways {
        match self.direction {
            None | Some(Direction::Written) => Ways::FORWARD,
            Some(Direction::Drawn) => drawn,
            Some(Direction::Reversed) => Ways::BACKWARD,
            Some(Direction::Both) => Ways::BOTH,
        }
    }

    /// Whether the user has yet to say what edges mean whose arrows are missing or turned round.
    pub(crate) fn direction_is_open(&self) -> bool {
        self.direction.is_none() && !self.literal
    }
}
