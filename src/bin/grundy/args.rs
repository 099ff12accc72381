//! Flags that several commands share, and their way into the library's options.

use std::ffi::OsStr;
use std::fmt::Debug;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Arg, Args, ColorChoice, Command};
use grundy::base::progress::Reporter;
use grundy::read::Format;
use grundy::read::game::{Direction, Meaning};
use grundy::write::report::{Column, TableColumn};
use grundy::{DotReader, ReadOptions, SolveOptions};

/// A parser for one of the given names.
pub fn one_of<T: Clone + Debug + Send + Sync + 'static>(
    choices: impl IntoIterator<Item = (&'static str, T)>,
) -> impl TypedValueParser<Value = T> {
    let choices: Vec<_> = choices.into_iter().collect();
    PossibleValuesParser::new(choices.iter().map(|&(name, _)| name)).try_map(move |given| {
        choices
            .iter()
            .find(|(name, _)| *name == given)
            .map(|(_, value)| value.clone())
            .ok_or("not one of the possible values")
    })
}

/// A parser for the name of one of the columns that are offered.
pub fn columns(is_offered: fn(Column) -> bool) -> impl TypedValueParser<Value = Column> {
    one_of(Column::ALL.iter().copied().filter(move |&column| is_offered(column)).map(|column| (column.name(), column)))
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
        Some(Box::new(Column::ALL.iter().map(|column| column.name()).chain(["attr:NAME"]).map(PossibleValue::new)))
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

/// A list such as `X=first,O=second`. A value may hold commas and equals signs too, since only a meaning ends an item.
fn results(text: &str) -> Result<Results, String> {
    let (mut results, mut item) = (Results::new(), String::new());
    for piece in text.trim_end_matches(',').split(',') {
        item += piece;
        match item.rsplit_once('=').and_then(|(value, word)| Some((value.trim().to_owned(), Meaning::from_word(word)?)))
        {
            Some((value, meaning)) if results.iter().any(|known| known.0 == value && known.1 != meaning) => {
                return Err(format!("`{value}` is given two meanings"));
            }
            Some(result) => {
                results.push(result);
                item.clear();
            }
            None => item.push(','),
        }
    }
    if item.is_empty() {
        Ok(results)
    } else {
        Err("write VALUE=MEANING, where a meaning is win, loss, draw, first or second".to_owned())
    }
}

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
}

/// How a game is read and by which rules it is played.
#[derive(Args, Hash)]
pub struct GameArgs {
    /// The player who cannot move wins
    #[arg(long, help_heading = "Rules")]
    pub misere: bool,
    /// Accept cycles, and with them draws
    #[arg(long, help_heading = "Rules")]
    pub loopy: bool,
    /// Draw the heaps of a rule game as a sum of single heaps, which is far smaller
    #[arg(long, help_heading = "Rules")]
    pub splits: bool,
    /// Merge positions that have the same options
    #[arg(long, help_heading = "Rules")]
    pub reduce: bool,
    #[command(flatten)]
    pub cap: CapArgs,
    #[command(flatten)]
    read: ReadArgs,
}

#[derive(Args, Hash)]
pub struct CapArgs {
    /// The cap on positions that are generated, expanded or searched
    #[arg(long, value_name = "N", value_parser = count, default_value_t = grundy::DEFAULT_MAX_POSITIONS as u64, help_heading = "Rules")]
    max_positions: u64,
    /// The cap on the order of a misère quotient [default: 1000]
    #[arg(long, value_name = "N", value_parser = count, help_heading = "Rules")]
    max_order: Option<u64>,
}

impl CapArgs {
    pub fn get(&self) -> usize {
        usize::try_from(self.max_positions).unwrap_or(usize::MAX)
    }
}

#[derive(Args, Hash)]
#[command(next_help_heading = "Reading")]
struct ReadArgs {
    /// The input format, instead of detection
    #[arg(long, value_name = "FORMAT", value_parser = one_of(Format::ALL.iter().map(|&format| (format.name(), format))))]
    from: Option<Format>,
    /// Which way an edge is a move; `drawn` honours dir= [default: written]
    #[arg(long, value_parser = one_of([("written", Direction::Written), ("drawn", Direction::Drawn), ("reversed", Direction::Reversed), ("both", Direction::Both)]))]
    direction: Option<Direction>,
    /// Count every node and edge as written: start arrows, and invisible, legend and undirected ones too
    #[arg(long)]
    literal: bool,
    /// The attribute that holds the result at each end, such as winner
    #[arg(long, value_name = "ATTR")]
    result_from: Option<String>,
    /// What its values mean: win, loss or draw for the player to move, or that the first or second player has won
    #[arg(long, value_name = "VALUE=MEANING,...", value_parser = results, allow_hyphen_values = true)]
    results: Vec<Results>,
    /// Which parser loads a DOT file
    #[arg(long, value_name = "NAME", default_value = "native", value_parser = one_of([("native", DotReader::Native), ("dot-parser", DotReader::DotParser)]))]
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
    /// The most edges that groups such as {a b} -> {c d} may stand for in one file [default: 100M]
    #[arg(long, value_name = "N", value_parser = count)]
    max_expanded: Option<u64>,
}

impl GameArgs {
    pub fn read_options(&self, progress: Reporter) -> ReadOptions {
        let (args, mut options) = (&self.read, ReadOptions::default());
        options.format = args.from;
        options.direction = args.direction;
        options.literal = args.literal;
        options.result_from.clone_from(&args.result_from);
        options.results = args.results.concat();
        options.dot_reader = args.dot_reader;
        options.graph = args.graph;
        options.encoding.clone_from(&args.encoding);
        options.delimiter = args.delimiter;
        options.header = args.header;
        options.skip_lines = args.skip_lines;
        options.source_column.clone_from(&args.source_column);
        options.target_column.clone_from(&args.target_column);
        options.label_column.clone_from(&args.label_column);
        options.first_index = args.first_index;
        options.max_unpacked = args.max_unpacked;
        options.max_expanded = args.max_expanded.unwrap_or(options.max_expanded);
        options.progress = progress;
        options
    }

    /// The options that make `columns` available.
    pub fn solve_options(&self, columns: &[Column], progress: Reporter) -> SolveOptions {
        let expands = columns.iter().any(|column| column.needs_expansion());
        let mut options = SolveOptions::new()
            .misere(self.misere)
            .loopy(self.loopy)
            .expand_splits(expands)
            .max_positions(self.cap.get());
        options.max_order = self.cap.max_order.map_or(options.max_order, |order| order as usize);
        options.progress = progress;
        options
    }
}
