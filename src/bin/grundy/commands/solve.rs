//! `grundy solve`: lists every position with its value.

use std::ffi::OsString;
use std::path::PathBuf;

use grundy::Result;
use grundy::base::error::Note;
use grundy::base::text::printable;
use grundy::read::game::Keep;
use grundy::write::report::{TableColumn, TableFormat};

use crate::args::{GameArgs, one_of};
use crate::games::{Loader, Spec};
use crate::output;
use crate::query_args::QueryArgs;
use crate::ui::Ui;

const FORMATS: [(&str, TableFormat); 7] = [
    ("table", TableFormat::Table),
    ("tsv", TableFormat::Tsv),
    ("csv", TableFormat::Csv),
    ("json", TableFormat::Json),
    ("markdown", TableFormat::Markdown),
    ("latex", TableFormat::Latex),
    ("grid", TableFormat::Grid),
];
/// The extensions that are not the names of their formats.
const EXTENSIONS: [(&str, TableFormat); 2] = [("md", TableFormat::Markdown), ("tex", TableFormat::Latex)];

/// List the value and the outcome of every position
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  grundy solve game.dot
  grundy solve moves.csv --format json
  grundy solve game.dot --where outcome=P
  grundy solve game.dot --sort -grundy --limit 1
  grundy solve wythoff@9,9 --format grid
  grundy solve octal:0.77@8 --misere --columns name,outcome,genus,remoteness
  grundy solve game.dot --columns label,attr:color,outcome
  grundy solve tree.dot --result-from winner --results X=first,O=second,none=draw")]
pub struct Args {
    /// A file, FILE@POSITION, - or a rule such as nim@7
    game: OsString,
    /// How to write the table [default: by the extension of OUT, else table]
    #[arg(long, value_parser = one_of(FORMATS))]
    format: Option<TableFormat>,
    /// Count the positions, the moves and each value, instead of listing them
    #[arg(long, conflicts_with = "columns")]
    summary: bool,
    /// Leave out the row of headings
    #[arg(long)]
    no_header: bool,
    /// The file to write, instead of standard output
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Write CSV or TSV for Excel: with a byte order mark for names in any script, and with no name run as a formula
    #[arg(long)]
    bom: bool,
    #[command(flatten)]
    query: QueryArgs,
    #[command(flatten)]
    rules: GameArgs,
}

pub fn run(args: &Args, ui: &Ui) -> Result<()> {
    let (spec, out) = (Spec::parse(&args.game)?, args.output.as_deref());
    output::protect(out, spec.path())?;
    let (mut table, formats) = (args.query.table(), [&FORMATS[..], &EXTENSIONS].concat());
    let help = "name a .txt, .csv, .tsv, .json, .md or .tex file, or pass --format; `annotate` makes pictures";
    table.format = output::choose_format(args.format, out, &formats, "a table", help)?.unwrap_or_default();
    table.no_header = args.no_header;
    let mark = output::byte_order_mark(args.bom, matches!(table.format, TableFormat::Csv | TableFormat::Tsv))?;
    if args.bom && table.format == TableFormat::Tsv {
        table.format = TableFormat::SpreadsheetTsv;
    }
    let mut loader = Loader::new(&args.rules, ui);
    loader.options.keep = table.needs();
    // Only the verdict under a table for people names moves.
    loader.options.keep_move_labels = loader.options.keep > Keep::Nothing;
    let solution = loader.game(&spec)?.solve_with(&args.rules.solve_options(&table.known_columns(), ui.reporter()))?;
    let graph = solution.graph();
    for column in table.more_columns.iter().chain(table.selection.columns()) {
        if let TableColumn::Attribute(key) = column
            && graph.positions().all(|position| graph.attribute(position, key).is_none())
        {
            ui.notes([&Note::warning(format!("no position has the attribute `{}`", printable(key)))]);
        }
    }
    output::write(out, ui, |out| {
        out.write_all(mark.as_bytes())?;
        if args.summary { solution.write_summary(&table, out) } else { solution.write_table(&table, out) }
    })
}
