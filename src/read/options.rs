//! What the user can say about how a file is to be read.

use super::Format;
use crate::base::progress::Reporter;
use crate::read::game::{Conventions, Direction, Keep, Meaning, ResultOptions, Wanted};
use crate::read::input::{DEFAULT_MAX_EXPANDED, InputOptions};

/// Which parser loads a DOT file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DotReader {
    /// This crate's own, which reads what Graphviz reads.
    #[default]
    Native,
    /// The `dot-parser` crate, so that the game is the one that a pipeline built on it sees.
    ///
    /// It needs the feature of the same name, and refuses a file that it would take too long on. Where it reads
    /// another game than Graphviz would, the game comes with a warning, and is not [a drawing](crate::Game::is_drawing).
    DotParser,
}

/// How to read a file. The default detects what it can, and says when it is unsure.
///
/// ```
/// let mut options = grundy::ReadOptions::default();
/// options.direction = Some(grundy::read::game::Direction::Reversed);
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
    /// Which parser loads a DOT file.
    pub dot_reader: DotReader,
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
    /// The column or JSON key that moves start from, by name or by number from 1.
    pub source_column: Option<String>,
    /// The column or JSON key that moves lead to.
    pub target_column: Option<String>,
    /// The column that names moves.
    pub label_column: Option<String>,
    /// The number of the first position, 0 or 1, in a format that only counts them.
    pub first_index: Option<u64>,
    /// The most bytes that a gzip file, or the pages of a draw.io file, may unpack to.
    pub max_unpacked: u64,
    /// The most edges that groups such as `{a b} -> {c d}` may stand for in one file; a longer file may have
    /// one for each of its bytes. It also bounds the attributes that a DOT file's defaults and repeated statements may multiply into.
    pub max_expanded: u64,
    /// How much to keep of labels and other attributes.
    pub keep: Keep,
    /// Whether to keep the names of moves. A file with many different ones is read faster without them.
    pub keep_move_labels: bool,
    /// The attribute that holds the result at each end, such as `winner`.
    pub result_from: Option<String>,
    /// What each of its values means. The empty value stands for an end that has none. If the list is empty, the
    /// values must be the meanings' own words.
    pub results: Vec<(String, Meaning)>,
    /// The name or label of the position where the [first](Meaning::First) player moves, for a file with no start.
    pub fallback_start: Option<String>,
    /// Keep what annotating a DOT file needs, so that it is not parsed again.
    pub keep_drawing: bool,
    /// The size of the pieces that are parsed in parallel, instead of one for each thread. Results never depend on it.
    pub piece_bytes: Option<usize>,
    /// Who is told how reading goes.
    pub progress: Reporter,
    /// Whether the file is read as a board, rather than as a game.
    pub(crate) is_board: bool,
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self {
            format: None,
            direction: None,
            literal: false,
            dot_reader: DotReader::Native,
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
            max_expanded: DEFAULT_MAX_EXPANDED,
            keep: Keep::default(),
            keep_move_labels: true,
            result_from: None,
            results: Vec::new(),
            fallback_start: None,
            keep_drawing: false,
            piece_bytes: None,
            progress: Reporter::default(),
            is_board: false,
        }
    }
}

impl ReadOptions {
    pub(super) fn conventions(&self) -> Conventions {
        Conventions { direction: self.direction, literal: self.literal, keeps_repeats: self.is_board }
    }

    pub(super) fn wanted(&self) -> Wanted<'_> {
        Wanted { keep: self.keep, result_key: self.result_from.as_deref() }
    }

    pub(super) fn result_options(&self) -> ResultOptions<'_> {
        let fallback_start = self.fallback_start.as_deref();
        ResultOptions { key: self.result_from.as_deref(), meanings: &self.results, fallback_start }
    }

    pub(super) fn input_options(&self) -> InputOptions<'_> {
        InputOptions {
            encoding: self.encoding.as_deref(),
            max_unpacked: self.max_unpacked,
            max_expanded: self.max_expanded,
            piece_bytes: self.piece_bytes,
            progress: self.progress.clone(),
        }
    }
}
