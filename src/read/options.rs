//! What the user can say about how a file is to be read.

use strum::{IntoStaticStr, VariantArray};

use super::format::Format;
use crate::base::error::Setting;
use crate::base::progress::Reporter;
use crate::read::dot::{Detail, ParseOptions};
use crate::read::game::{Conventions, Direction, Keep, Meaning, PlayOptions, Wanted, parse_options};
use crate::read::input::{DEFAULT_MAX_EXPANDED, InputOptions};
use crate::theory::graph::Play;

/// Which parser loads a DOT file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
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

/// How to read a file. The default detects what it can, and stops where a file could mean two things.
///
/// ```
/// let options = grundy::ReadOptions::new().direction(grundy::read::game::Direction::Reversed);
/// let game = grundy::Source::from_bytes("tiny", "a b", &options)?.read()?;
/// assert_eq!(game.graph().start(), Some(game.graph().find("b")?));
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ReadOptions {
    pub(crate) format: Option<Format>,
    pub(crate) direction: Option<Direction>,
    pub(crate) literal: bool,
    pub(crate) as_written: bool,
    pub(crate) dot_reader: DotReader,
    pub(crate) graph: Option<usize>,
    pub(crate) encoding: Option<String>,
    pub(crate) delimiter: Option<char>,
    pub(crate) header: Option<bool>,
    pub(crate) skip_lines: usize,
    pub(crate) source_column: Option<String>,
    pub(crate) target_column: Option<String>,
    pub(crate) label_column: Option<String>,
    pub(crate) first_index: Option<u64>,
    pub(crate) max_unpacked: Option<u64>,
    pub(crate) max_expanded: Option<u64>,
    /// How much is kept of labels and other attributes.
    pub keep: Keep,
    pub(crate) drops_move_labels: bool,
    pub(crate) play: PlayOptions,
    pub(crate) fallback_start: Option<String>,
    pub(crate) keep_drawing: bool,
    /// Whether the file is read for its claims, which may stand on the rows of a table or beside the shapes.
    pub(crate) has_claims: bool,
    pub(crate) piece_bytes: Option<usize>,
    pub(crate) progress: Reporter,
    /// Whether the file is read as a board, rather than as a game.
    pub(crate) is_board: bool,
}

impl ReadOptions {
    /// The options that detect all they can.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the format, instead of detection.
    pub fn format(self, format: impl Into<Option<Format>>) -> Self {
        Self { format: format.into(), ..self }
    }

    /// Sets which way an edge is a move. If unset, that is the way that its arrow is drawn, or as written if none has a head.
    pub fn direction(self, direction: impl Into<Option<Direction>>) -> Self {
        Self { direction: direction.into(), ..self }
    }

    /// Sets whether to count every node and edge, decoration included. That implies [`Self::as_written`].
    pub fn literal(self, literal: bool) -> Self {
        Self { literal, ..self }
    }

    /// Sets whether to settle every doubt by the file's literal text, with a warning for each.
    pub fn as_written(self, as_written: bool) -> Self {
        Self { as_written, ..self }
    }

    /// Sets which parser loads a DOT file.
    pub fn dot_reader(self, dot_reader: DotReader) -> Self {
        Self { dot_reader, ..self }
    }

    /// Sets which graph, from 1, of a file that holds several.
    pub fn graph(self, graph: impl Into<Option<usize>>) -> Self {
        Self { graph: graph.into(), ..self }
    }

    /// Sets the text encoding, such as `gbk` or `windows-1251`, instead of detection.
    pub fn encoding<'a>(self, encoding: impl Into<Option<&'a str>>) -> Self {
        Self { encoding: encoding.into().map(str::to_owned), ..self }
    }

    /// Sets the ASCII character between the columns of a table; a space means any blanks.
    pub fn delimiter(self, delimiter: impl Into<Option<char>>) -> Self {
        Self { delimiter: delimiter.into(), ..self }
    }

    /// Sets whether the first row of a table names its columns.
    pub fn header(self, header: impl Into<Option<bool>>) -> Self {
        Self { header: header.into(), ..self }
    }

    /// Sets how many lines to skip at the top of a table.
    pub fn skip_lines(self, skip_lines: usize) -> Self {
        Self { skip_lines, ..self }
    }

    /// Sets the column or JSON key that moves start from, by name or by number from 1.
    pub fn source_column<'a>(self, source_column: impl Into<Option<&'a str>>) -> Self {
        Self { source_column: source_column.into().map(str::to_owned), ..self }
    }

    /// Sets the column or JSON key that moves lead to.
    pub fn target_column<'a>(self, target_column: impl Into<Option<&'a str>>) -> Self {
        Self { target_column: target_column.into().map(str::to_owned), ..self }
    }

    /// Sets the column that names moves.
    pub fn label_column<'a>(self, label_column: impl Into<Option<&'a str>>) -> Self {
        Self { label_column: label_column.into().map(str::to_owned), ..self }
    }

    /// Sets the number of the first position, 0 or 1, in a format that only counts them.
    pub fn first_index(self, first_index: impl Into<Option<u64>>) -> Self {
        Self { first_index: first_index.into(), ..self }
    }

    /// Sets the most bytes that a gzip file, or the pages of a draw.io file, may unpack to.
    pub fn max_unpacked(self, max_unpacked: u64) -> Self {
        Self { max_unpacked: Some(max_unpacked), ..self }
    }

    /// Sets the most edges that groups such as `{a b} -> {c d}` may stand for in one file; a longer file may have
    /// one for each of its bytes. It also bounds the attributes that a DOT file's defaults and repeated statements may multiply into.
    pub fn max_expanded(self, max_expanded: u64) -> Self {
        Self { max_expanded: Some(max_expanded), ..self }
    }

    /// Sets how much to keep of labels and other attributes.
    pub fn keep(self, keep: Keep) -> Self {
        Self { keep, ..self }
    }

    /// Sets whether to keep the names of moves. A file with many different ones is read faster without them.
    pub fn keep_move_labels(self, keep_move_labels: bool) -> Self {
        Self { drops_move_labels: !keep_move_labels, ..self }
    }

    /// Sets how the game is won, whatever the file states or shows. Under normal and misère play, its labels, colours and
    /// players are only decoration, unless another option names them.
    pub fn play(mut self, play: impl Into<Option<Play>>) -> Self {
        self.play.play = play.into();
        self
    }

    /// Sets the attribute that holds the score of each end, or `label` for the number in its text. It implies scored play.
    pub fn score_from<'a>(mut self, score_from: impl Into<Option<&'a str>>) -> Self {
        self.play.score_from = score_from.into().map(str::to_owned);
        self
    }

    /// Sets the attribute that holds the result at each end, such as `winner`, `label` or `color`.
    pub fn result_from<'a>(mut self, result_from: impl Into<Option<&'a str>>) -> Self {
        self.play.result_from = result_from.into().map(str::to_owned);
        self
    }

    /// Sets what each of its values means. The empty value stands for an end that has none. If the list is empty, the
    /// values must have only one meaning, as the meanings' own words do.
    pub fn results(mut self, results: Vec<(String, Meaning)>) -> Self {
        self.play.results = results;
        self
    }

    /// Sets the attribute that holds the player to move, or `none` if the players take turns whatever the file shows.
    pub fn player_from<'a>(mut self, player_from: impl Into<Option<&'a str>>) -> Self {
        self.play.player_from = player_from.into().map(str::to_owned);
        self
    }

    /// Sets its values for the first player, whom scores and [`Meaning::First`] speak of, and for the second.
    pub fn players(mut self, players: impl Into<Option<[String; 2]>>) -> Self {
        self.play.players = players.into();
        self
    }

    /// Sets the name or label of the position where the [first](Meaning::First) player moves, for a file with no start.
    pub fn fallback_start<'a>(self, fallback_start: impl Into<Option<&'a str>>) -> Self {
        Self { fallback_start: fallback_start.into().map(str::to_owned), ..self }
    }

    /// Sets whether to keep what annotating a DOT file needs, so that it is not parsed again.
    pub fn keep_drawing(self, keep_drawing: bool) -> Self {
        Self { keep_drawing, ..self }
    }

    /// Sets the size of the pieces that are parsed in parallel, instead of one for each thread. Results never depend on it.
    pub fn piece_bytes(self, piece_bytes: impl Into<Option<usize>>) -> Self {
        Self { piece_bytes: piece_bytes.into(), ..self }
    }

    /// Sets who is told how reading goes.
    pub fn progress(self, progress: Reporter) -> Self {
        Self { progress, ..self }
    }

    /// Whether an attribute with this key can matter to how a game is played, so that it is worth giving to a builder.
    pub fn reads_attribute(&self, key: &str) -> bool {
        self.wanted().describes_position(key)
    }

    /// Whether the user has set `setting`, of those that can settle a doubt.
    pub(super) fn is_set(&self, setting: Setting) -> bool {
        match setting {
            Setting::Format => self.format.is_some(),
            Setting::Direction => !self.conventions().direction_is_open(),
            Setting::Start => self.fallback_start.is_some(),
            Setting::Header => self.header.is_some(),
            Setting::SourceColumn => self.source_column.is_some(),
            Setting::TargetColumn => self.target_column.is_some(),
            _ => false,
        }
    }

    pub(crate) fn is_as_written(&self) -> bool {
        self.as_written || self.literal
    }

    pub(super) fn unpacking_limit(&self) -> u64 {
        self.max_unpacked.unwrap_or(1 << 30)
    }

    pub(super) fn conventions(&self) -> Conventions {
        Conventions { direction: self.direction, literal: self.literal, is_board: self.is_board }
    }

    pub(super) fn wanted(&self) -> Wanted<'_> {
        let keep = if self.play.ignores_looks() { self.keep } else { self.keep.max(Keep::Labels) };
        Wanted { keep, named: self.play.keys() }
    }

    /// How to parse a drawing so that it has all that is wanted.
    pub(super) fn parse_options(&self, detail: Detail) -> ParseOptions {
        let usual = parse_options(detail);
        // A drawing that is kept is going to be annotated, which replaces its marks.
        let marks = if self.literal && !self.keep_drawing { None } else { usual.marks };
        ParseOptions { marks, keeps: self.wanted().in_dot(), keeps_edge_labels: !self.drops_move_labels, ..usual }
    }

    pub(super) fn input_options(&self) -> InputOptions<'_> {
        InputOptions {
            encoding: self.encoding.as_deref(),
            max_unpacked: self.unpacking_limit(),
            max_expanded: self.max_expanded.unwrap_or(DEFAULT_MAX_EXPANDED),
            piece_bytes: self.piece_bytes,
            progress: self.progress.clone(),
        }
    }
}
