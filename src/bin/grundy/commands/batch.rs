//! `grundy batch`: takes the paths, prints the summary and writes the outputs. The library does the rest.

use std::hash::{Hash, Hasher};
use std::io::{self, IsTerminal, Read};
use std::path::PathBuf;

use grundy::base::text::{counted, listed};
use grundy::base::words::Words;
use grundy::jobs::batch::{BatchMessage, BatchOptions, BatchOutputs, BatchTotals, listed_paths};
use grundy::read::Format;
use grundy::write::diagram::DiagramFormat;
use grundy::write::report::BatchFormat;
use grundy::write::save::Series;
use grundy::{Batch, Game, GraphGame, Result, Solution};
use twox_hash::XxHash3_64;

use super::{Status, annotate};
use crate::args::{GameArgs, word};
use crate::draw_args::DrawArgs;
use crate::query_args::QueryArgs;
use crate::ui::{Ui, refusal};
use crate::{flags, graphviz, output};

/// Solve many files, graphs or rules in parallel, with a summary and optionally a diagram of each
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  grundy batch games/
  grundy batch games/ --out-dir pictures -T svg --resume
  find games -name '*.dot' | grundy batch --format csv
  grundy batch games/ --positions --where outcome=P --format csv
  grundy batch trees/ --play scored --where 'score>0'
  grundy batch --game node-kayles boards/
  geng -c 9 | grundy batch --game node-kayles --from graph6 - --summary
  grundy batch cram@3x{3..9}
  grundy batch games/ --shard 2/8 --format jsonl

Exits 2 if any file fails; the others are still done.")]
pub struct Args {
    /// Files, rules, and folders to search; none, or -, reads a list of paths from standard input, but with --from, - is the graphs
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Write an annotated file for each input here, mirroring the folders
    #[arg(long, value_name = "DIR")]
    out_dir: Option<PathBuf>,
    /// What to write there [default: dot]
    #[arg(short = 'T', long = "to", value_name = "TYPE", value_parser = word::<DiagramFormat>(), requires = "out_dir")]
    kind: Option<DiagramFormat>,
    /// How to write the summary
    #[arg(long, default_value = "table", value_parser = word::<BatchFormat>())]
    format: BatchFormat,
    /// Take each graph as the board of this game: node-kayles, arc-kayles, geography or edge-geography, perhaps with @VERTEX
    #[arg(long, value_name = "GAME", value_parser = game, conflicts_with_all = ["out_dir", "positions", "show", "reduce"])]
    game: Option<(GraphGame, String)>,
    /// Give each position a row, instead of each file
    #[arg(long, conflicts_with = "show")]
    positions: bool,
    /// Count the graphs that have each value, instead of giving each a row
    #[arg(long, conflicts_with = "positions")]
    summary: bool,
    /// Start CSV with a byte order mark, so that Excel reads names in any script
    #[arg(long)]
    bom: bool,
    /// Do only the Ith of N parts, I from 1
    #[arg(long, value_name = "I/N", value_parser = shard)]
    shard: Option<(u64, u64)>,
    /// Keep the outputs that are up to date for the same input and options
    #[arg(long, requires = "out_dir")]
    resume: bool,
    /// Replace files there that no batch wrote, or that have been changed since; an input is never replaced
    #[arg(long, requires = "out_dir")]
    overwrite: bool,
    #[command(flatten)]
    query: QueryArgs,
    #[command(flatten)]
    draw: DrawArgs,
    #[command(flatten)]
    rules: GameArgs,
}

fn game(text: &str) -> Result<(GraphGame, String), String> {
    let (name, start) = text.split_once('@').unwrap_or((text, ""));
    let game =
        GraphGame::from_word(name).ok_or_else(|| format!("the games are {}", listed(GraphGame::ALL, usize::MAX)))?;
    Ok((game, start.to_owned()))
}

fn shard(text: &str) -> Result<(u64, u64), String> {
    let parsed = text.split_once('/').and_then(|(index, count)| Some((index.parse().ok()?, count.parse().ok()?)));
    parsed
        .filter(|&(index, count)| (1..=count).contains(&index))
        .ok_or_else(|| "write I/N with I from 1 to N, as in 2/8".to_owned())
}

pub fn run(args: &Args, ui: &Ui) -> Result<Status> {
    if args.query.shapes_table() && !args.positions {
        let cause = "--columns, --sort and --limit choose among positions";
        return Err(refusal(cause, "pass --positions too; --show adds columns to the row of a file"));
    }
    let mark = output::byte_order_mark(args.bom, args.format == BatchFormat::Csv)?;
    ui.phase("find");
    let kind = args.kind.unwrap_or(DiagramFormat::Dot);
    let (named, listed) = inputs(args)?;
    let batch = Batch::find(&named, &listed, options(args, kind, ui))?;
    ui.notes(batch.notes());

    ui.phases().count_files(batch.file_count());
    output::print(&format!("{mark}{}", batch.header()), ui)?;
    let write = |games: &[Game], solutions: &[Solution], series: &Series| {
        annotate::write_files(&annotate::diagrams(games, solutions, &args.draw)?, kind, series, &args.draw)
    };
    let mut rows = output::Rows { ui, ends_with_reader: batch.has_stream() && args.out_dir.is_none() };
    let totals = batch.run(&write, &mut rows, |message| match message {
        BatchMessage::Note(note) => ui.notes([note]),
        BatchMessage::Error(error) => ui.error(error),
    });
    let BatchTotals { failed, kept, is_cut_short, .. } =
        totals.map_err(|error| error.while_writing("standard output"))?;
    ui.finish();
    let count = batch.file_count();
    let all = counted(count, if batch.names_games() { "game" } else { "file" });
    let kept = if args.resume { format!(" ({kept} already up to date)") } else { String::new() };
    if !is_cut_short {
        ui.line(&format!("{all}: {} ok{kept}, {failed} failed", count - failed), failed > 0);
    }
    Ok(if failed == 0 { Status::Done } else { Status::Failed })
}

/// The inputs that are named, and those that standard input lists. `-` is among the first if it stands for graphs.
fn inputs(args: &Args) -> Result<(Vec<PathBuf>, Vec<PathBuf>)> {
    let format = args.rules.format();
    let mut named = args.paths.clone();
    if named.is_empty() && format == Some(Format::Graph6) {
        named.push("-".into());
    }
    let dashes = named.iter().filter(|path| path.as_os_str() == "-").count();
    if (named.is_empty() || dashes > 0) && io::stdin().is_terminal() {
        return Err(refusal("no files are named", "name files, folders or rules, or pipe in a list of paths"));
    }
    match (format, dashes) {
        (_, 0) if !named.is_empty() => Ok((named, Vec::new())),
        (Some(_), 1) => Ok((named, Vec::new())),
        (Some(_), 2..) => Err(refusal("standard input can be read only once", "name - once")),
        _ => {
            named.retain(|path| path.as_os_str() != "-");
            Ok((named, read_list()?))
        }
    }
}

fn options(args: &Args, kind: DiagramFormat, ui: &Ui) -> BatchOptions {
    let mut options = BatchOptions::default();
    options.read = args.rules.read_options();
    options.conditions = args.query.table().selection.conditions;
    options.positions = args.positions.then(|| args.query.table());
    let columns = [args.draw.show.clone(), args.query.table().known_columns()].concat();
    options.solve = args.rules.solve_options(&columns);
    options.splits = args.rules.splits;
    options.counts_values = args.summary;
    options.standard_input = Some(|| Box::new(io::stdin().lock()));
    options.reduce = args.rules.reduce;
    options.format = args.format;
    options.show.clone_from(&args.draw.show);
    options.game.clone_from(&args.game);
    options.shard = args.shard;
    options.outputs = args.out_dir.as_ref().map(|folder| {
        let mut outputs = BatchOutputs::new(folder, kind.extension());
        // If standard input is a file, this link leads to it.
        outputs.other_inputs.push("/dev/stdin".into());
        outputs.resume = args.resume;
        outputs.overwrite = args.overwrite;
        outputs.fingerprint = fingerprint(args, kind);
        outputs
    });
    options.wording = Some(flags::word);
    options.progress = ui.reporter();
    options
}

/// A hash of the flags that an output depends on, and of the Graphviz that draws it.
fn fingerprint(args: &Args, kind: DiagramFormat) -> Vec<u8> {
    let mut hasher = XxHash3_64::new();
    (kind, &args.draw, &args.rules).hash(&mut hasher);
    if kind != DiagramFormat::Dot {
        graphviz::version().hash(&mut hasher);
    }
    hasher.finish().to_le_bytes().to_vec()
}

/// The paths on standard input.
fn read_list() -> Result<Vec<PathBuf>> {
    let mut list = Vec::new();
    io::stdin().lock().read_to_end(&mut list)?;
    listed_paths(&list).map_err(|error| error.in_file("<stdin>"))
}
