//! `grundy solve`: lists every position with its value.

use std::ffi::OsString;
use std::path::PathBuf;

use grundy::Result;
use grundy::base::error::Note;
use grundy::jobs::GameName;
use grundy::read::game::Keep;
use grundy::write::report::{TableColumn, TableFormat};

use crate::args::{GameArgs, word};
use crate::document_args::{DocumentArgs, write_document};
use crate::output;
use crate::query_args::QueryArgs;
use crate::ui::Ui;

/// The extensions that are not the names of their formats.
const EXTENSIONS: [(&str, TableFormat); 2] = [("md", TableFormat::Markdown), ("tex", TableFormat::Latex)];

/// List the value and the outcome of every position, or its score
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
  grundy solve tree.dot --play scored --where 'score>0' --sort -score
  grundy solve tree.dot --result-from winner --results X=first,O=second,none=draw")]
pub struct Args {
    /// A file, FILE@POSITION, - or a rule such as nim@7
    game: OsString,
    /// How to write the table [default: by the extension of OUT, else table]
    #[arg(long, value_parser = word::<TableFormat>())]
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
    document: DocumentArgs,
    #[command(flatten)]
    rules: GameArgs,
}

pub fn run(args: &Args, ui: &Ui) -> Result<()> {
    let name = GameName::parse(&args.game)?;
    let out = args.output.as_deref();
    output::protect(out, name.path())?;
    let mut table = args.query.table();
    let help = "name a .txt, .csv, .tsv, .json, .md or .tex file, or pass --format; `annotate` makes pictures";
    table.format = output::choose_format(args.format, out, &EXTENSIONS, "a table", help)?.unwrap_or_default();
    table.wording = args.document.options(matches!(table.format, TableFormat::Latex | TableFormat::Markdown), ui);
    table.no_header = args.no_header;
    let mark = output::byte_order_mark(args.bom, matches!(table.format, TableFormat::Csv | TableFormat::Tsv))?;
    table.for_spreadsheet = args.bom;

    let mut loader = args.rules.loader(&table.known_columns(), ui);
    // Only the verdict under a table for people names moves.
    loader.read = loader.read.keep(table.needs()).keep_move_labels(table.needs() > Keep::Nothing);
    let solution = loader.game(&name)?.solve_with(&loader.solve)?;
    let graph = solution.graph();
    for column in table.columns.iter().chain(table.selection.columns()) {
        if let TableColumn::Attribute(key) = column
            && graph.positions().all(|position| graph.attribute(position, key).is_none())
        {
            ui.notes([&Note::warning(format!("no position has the attribute `{key}`"))]);
        }
    }
    write_document(out, table.format == TableFormat::Latex, ui, |out| {
        out.write_all(mark.as_bytes())?;
        if args.summary { solution.write_summary(&table, out) } else { solution.write_table(&table, out) }
    })
}
