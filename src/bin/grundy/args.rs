//! Flags that several commands share, and their way into the library's options.

use std::ffi::OsStr;
use std::io;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgAction, Args, ColorChoice, Command};
use grundy::base::words::Words;
use grundy::jobs::Loader;
use grundy::read::Format;
use grundy::read::game::{Direction, Meaning, parse_players};
use grundy::theory::solve::DEFAULT_MAX_ORDER;
use grundy::write::report::{Column, TableColumn};
use grundy::{DEFAULT_MAX_POSITIONS, DotReader, Play, ReadOptions, SolveOptions};
use indexmap::IndexMap;

use crate::help::READING;
use crate::ui::Ui;

/// A parser for one of the given names.
pub fn one_of<T: Clone + Send + Sync + 'static>(
    choices: impl IntoIterator<Item = (&'static str, T)>,
) -> impl TypedValueParser<Value = T> {
    let choices: IndexMap<_, _> = choices.into_iter().collect();
    PossibleValuesParser::new(choices.keys().copied()).map(move |given| choices[given.as_str()].clone())
}

/// A parser for the word of any variant of an enum.
pub fn word<T: Words + Send + Sync>() -> impl TypedValueParser<Value = T> {
    one_of(T::ALL.iter().map(|&variant| (variant.word(), variant)))
}

/// A parser for the name of a column that a figure or a sum can show.
pub fn fact() -> impl TypedValueParser<Value = Column> {
    one_of(Column::ALL.iter().filter(|column| column.is_fact()).map(|&column| (column.word(), column)))
}

/// A parser for the name of any column, or for `attr:NAME`.
#[derive(Clone)]
pub struct TableColumns;

impl TypedValueParser for TableColumns {
    type Value = TableColumn;

    fn parse_ref(&self, command: &Command, arg: Option<&Arg>, given: &OsStr) -> Result<TableColumn, clap::Error> {
        // clap's own error lists the possible values, and the one that is nearest.
        let names = PossibleValuesParser::new(self.possible_values().into_iter().flatten());
        let refuse = |_| names.try_map(|name| name.parse()).parse_ref(command, arg, given);
        given.to_string_lossy().parse().or_else(refuse)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(Column::ALL.iter().map(|column| column.word()).chain(["attr:NAME"]).map(PossibleValue::new)))
    }
}

/// A whole number that may be written as `2000000`, `2_000_000`, `2e6` or `2M`.
pub fn count(text: &str) -> Result<u64, String> {
    scaled(text, 1000).ok_or_else(|| "write a whole number, such as 5000000, 5e6 or 5M".to_owned())
}

fn bytes(text: &str) -> Result<u64, String> {
    scaled(text.trim_end_matches(['B', 'b']).trim_end_matches('i'), 1024)
        .ok_or_else(|| "write a size, such as 500M or 8G".to_owned())
}

/// A number with a power of ten or a unit after it. `kilo` is what the unit `k` stands for.
fn scaled(text: &str, kilo: u64) -> Option<u64> {
    let text = text.replace('_', "").to_lowercase();
    let (digits, factor) = match (text.split_once('e'), text.chars().last().and_then(|unit| "kmgt".find(unit))) {
        (Some((digits, power)), _) => (digits, 10u64.checked_pow(power.parse().ok()?)?),
        (None, Some(unit)) => (&text[..text.len() - 1], kilo.pow(unit as u32 + 1)),
        (None, None) => (text.as_str(), 1),
    };
    digits.parse::<u64>().ok()?.checked_mul(factor)
}

/// The values of an attribute, each with its meaning.
type Results = Vec<(String, Meaning)>;

fn delimiter(text: &str) -> Result<char, String> {
    match (text, text.as_bytes()) {
        ("tab" | "\\t", _) => Ok('\t'),
        ("space", _) => Ok(' '),
        (_, &[byte]) if !b"\"\r\n".contains(&byte) => Ok(byte.into()),
        _ => Err("write one ASCII character other than a quote, or tab, or space".to_owned()),
    }
}

#[derive(Args, Debug)]
#[command(next_help_heading = "General")]
pub struct GlobalArgs {
    /// Threads to use; the output is the same for every N [default: one for each core]
    #[arg(short, long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(..=1024))]
    pub jobs: Option<u16>,
    /// Print no notes, warnings or progress
    #[arg(short, long, global = true)]
    pub quiet: bool,
    /// When to colour messages
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    pub color: ColorChoice,
    /// Print how long each phase took
    #[arg(long, global = true)]
    pub timings: bool,
    /// Print the common options; `grundy help COMMAND` explains all
    #[arg(short, long, global = true, action = ArgAction::HelpShort)]
    help: Option<bool>,
}

/// How a game is read and by which rules it is played.
#[derive(Args, Hash)]
pub struct GameArgs {
    /// The player who cannot move wins; the same as --play misere
    #[arg(long, help_heading = "Rules", overrides_with = "play")]
    misere: bool,
    /// How the game is won: by the last move, by avoiding it, or by the scores of its ends [default: as the file says]
    #[arg(long, value_parser = word::<Play>(), help_heading = "Rules", overrides_with_all = ["play", "misere"])]
    play: Option<Play>,
    /// Accept cycles, and with them draws
    #[arg(long, help_heading = "Rules")]
    pub loopy: bool,
    /// Draw the heaps of a rule game as a sum of single heaps, which is far smaller
    #[arg(long, help_heading = "Rules")]
    pub splits: bool,
    /// Merge positions that have the same options
    #[arg(long, help_heading = "Rules")]
    pub reduce: bool,
    /// The cap on positions that are generated, expanded or searched
    #[arg(long, value_name = "N", value_parser = count, default_value_t = DEFAULT_MAX_POSITIONS as u64, help_heading = "Rules")]
    max_positions: u64,
    /// The cap on the order of a misère quotient
    #[arg(long, value_name = "N", value_parser = count, default_value_t = DEFAULT_MAX_ORDER as u64, help_heading = "Rules")]
    max_order: u64,
    #[command(flatten)]
    read: ReadArgs,
}

#[derive(Args, Hash)]
#[command(next_help_heading = READING)]
struct ReadArgs {
    /// The input format, instead of detection
    #[arg(long, value_name = "FORMAT", value_parser = word::<Format>())]
    from: Option<Format>,
    /// Which way an edge is a move [default: as its arrow is drawn, or as written if no edge has an arrowhead]
    #[arg(long, value_parser = word::<Direction>())]
    direction: Option<Direction>,
    /// Count every node and edge as written: start arrows, and invisible, legend and undirected ones too
    #[arg(long)]
    literal: bool,
    /// Where a file could mean two things, take its literal text, with a warning
    #[arg(long)]
    as_written: bool,
    /// The attribute that holds the result at each end, such as winner, label or color
    #[arg(long, value_name = "ATTR", overrides_with = "result_from")]
    result_from: Option<String>,
    /// What its values mean: win, loss or draw for the player to move, or that the first or second player has won
    #[arg(long, value_name = "VALUE=MEANING,...", value_parser = Meaning::parse_list, allow_hyphen_values = true)]
    results: Vec<Results>,
    /// The attribute that holds the score of each end, or label for the number in its text
    #[arg(long, value_name = "ATTR", overrides_with = "score_from")]
    score_from: Option<String>,
    /// The attribute that holds the player to move, or none if the players take turns
    #[arg(long, value_name = "ATTR", overrides_with = "player_from")]
    player_from: Option<String>,
    /// Its values for the player who wants a high score, and for the other [default: MAX,MIN, else as they begin]
    #[arg(long, value_name = "FIRST,SECOND", value_parser = parse_players, allow_hyphen_values = true, overrides_with = "players")]
    players: Option<[String; 2]>,
    /// Which parser loads a DOT file
    #[arg(long, value_name = "NAME", default_value = "native", value_parser = word::<DotReader>())]
    dot_reader: DotReader,
    /// The Nth graph, from 1, of a file that holds several
    #[arg(long, value_name = "N")]
    graph: Option<usize>,
    /// The text encoding, such as gbk or windows-1251, instead of detection
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
    /// What separates the columns of a table: a character, tab or space
    #[arg(long, value_name = "CHAR", value_parser = delimiter)]
    delimiter: Option<char>,
    /// Whether the first row of the input table is a header
    #[arg(long, value_parser = one_of([("yes", true), ("no", false)]))]
    header: Option<bool>,
    /// Skip this many lines at the top of a table
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    skip_lines: usize,
    /// The column or JSON key that moves start from, by name or by number from 1
    #[arg(long, value_name = "COLUMN")]
    source_column: Option<String>,
    /// The column or JSON key that moves lead to
    #[arg(long, value_name = "COLUMN")]
    target_column: Option<String>,
    /// The column that names the moves
    #[arg(long, value_name = "COLUMN")]
    label_column: Option<String>,
    /// The number of the first position, where a format only counts them
    #[arg(long, value_name = "N", value_parser = one_of([("0", 0u64), ("1", 1)]))]
    first_index: Option<u64>,
    /// The most that a gzip or draw.io file may unpack to
    #[arg(long, value_name = "SIZE", value_parser = bytes, default_value = "1G")]
    max_unpacked: u64,
    /// The most edges that groups such as {a b} -> {c d} may stand for in one file
    #[arg(long, value_name = "N", value_parser = count, default_value = "100M")]
    max_expanded: u64,
}

impl GameArgs {
    /// A loader that follows these flags and shows its notes. It solves so that `columns` are available.
    pub fn loader<'a>(&self, columns: &[Column], ui: &'a Ui) -> Loader<'a> {
        let mut loader = Loader::new(|note| ui.notes([note]));
        loader.read = self.read_options().progress(ui.reporter());
        loader.solve = self.solve_options(columns).progress(ui.reporter());
        loader.splits = self.splits;
        loader.reduce = self.reduce;
        loader.standard_input = Some(|| Box::new(io::stdin().lock()));
        loader
    }

    /// The format that the flags name.
    pub fn format(&self) -> Option<Format> {
        self.read.from
    }

    /// The play that the flags ask for.
    pub fn play(&self) -> Option<Play> {
        if self.misere { Some(Play::Misere) } else { self.play }
    }

    /// Whether only one graph of the file is read. Its picture is then no series, and leaves those of the others alone.
    pub fn picks_a_graph(&self) -> bool {
        self.read.graph.is_some()
    }

    pub fn read_options(&self) -> ReadOptions {
        let args = &self.read;
        ReadOptions::new()
            .format(args.from)
            .direction(args.direction)
            .literal(args.literal)
            .as_written(args.as_written)
            .result_from(args.result_from.as_deref())
            .results(args.results.concat())
            .play(self.play())
            .score_from(args.score_from.as_deref())
            .player_from(args.player_from.as_deref())
            .players(args.players.clone())
            .dot_reader(args.dot_reader)
            .graph(args.graph)
            .encoding(args.encoding.as_deref())
            .delimiter(args.delimiter)
            .header(args.header)
            .skip_lines(args.skip_lines)
            .source_column(args.source_column.as_deref())
            .target_column(args.target_column.as_deref())
            .label_column(args.label_column.as_deref())
            .first_index(args.first_index)
            .max_unpacked(args.max_unpacked)
            .max_expanded(args.max_expanded)
    }

    /// The options that make `columns` available.
    pub fn solve_options(&self, columns: &[Column]) -> SolveOptions {
        let cap = |count: u64| usize::try_from(count).unwrap_or(usize::MAX);
        SolveOptions::new()
            .misere(self.play() == Some(Play::Misere))
            .loopy(self.loopy)
            .expand_splits(columns.iter().any(|column| column.needs_expansion()))
            .max_positions(cap(self.max_positions))
            .max_order(cap(self.max_order))
    }
}
