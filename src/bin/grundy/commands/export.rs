//! `grundy export`: writes a game in another format.

use std::ffi::OsString;
use std::path::PathBuf;

use grundy::jobs::GameName;
use grundy::read::game::Keep;
use grundy::write::export::{ExportFormat, export_with_values};
use grundy::{GameGraph, Result};

use crate::args::{GameArgs, word};
use crate::output;
use crate::ui::{Ui, refusal};

const OTHER_EXTENSIONS: [(&str, ExportFormat); 6] = [
    ("gv", ExportFormat::Dot),
    ("txt", ExportFormat::Edges),
    ("edgelist", ExportFormat::Edges),
    ("el", ExportFormat::Edges),
    ("mmd", ExportFormat::Mermaid),
    ("md", ExportFormat::Mermaid),
];

/// Convert a game to another format, reduce it, or write a sum as one graph
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  grundy export game.dot -o moves.csv
  grundy export wythoff@20,20 -o wythoff.graphml
  grundy export game.dot --reduce
  grundy export game.dot --values -o solved.json
  grundy export game.dot --values -T mermaid
  grundy export nim@2 nim@3 -T edges")]
pub struct Args {
    /// One game, or several for the product graph of their sum
    #[arg(required = true, value_name = "GAME")]
    games: Vec<OsString>,
    /// The file to write, instead of standard output; .gz packs it
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// What to write [default: by the extension of OUT, else dot]
    #[arg(short = 'T', long = "to", value_name = "TYPE", value_parser = word::<ExportFormat>())]
    format: Option<ExportFormat>,
    /// Add grundy and outcome to each position, and winning to each move; in a scored game, grundy_score and grundy_best
    #[arg(long)]
    values: bool,
    /// Start CSV with a byte order mark, so that Excel reads names in any script
    #[arg(long)]
    bom: bool,
    #[command(flatten)]
    rules: GameArgs,
}

pub fn run(args: &Args, ui: &Ui) -> Result<()> {
    let names = GameName::parse_all(&args.games)?;
    let out = args.output.as_deref();
    output::protect(out, names.iter().filter_map(GameName::path))?;
    let format = match (args.format.or(output::format_by_extension(out, &OTHER_EXTENSIONS)), output::extension(out)) {
        (None, Some(extension)) => {
            let help = "pass -T dot, edges, csv, graphml, json or mermaid; `annotate` makes pictures";
            return Err(refusal(format!("a game cannot be exported as .{extension}"), help));
        }
        (format, _) => format.unwrap_or(ExportFormat::Dot),
    };
    let mark = output::byte_order_mark(args.bom, format == ExportFormat::Csv)?;

    let mut loader = args.rules.loader(&[], ui);
    loader.read = loader.read.keep(Keep::Attributes);
    let game = match &names[..] {
        [name] => loader.game(name)?,
        _ => loader.product(&names)?,
    };
    let solution = if args.values { Some(game.solve_with(&loader.solve)?) } else { None };
    // Solving is what refuses a cycle.
    if !args.rules.loopy && !args.values {
        loader.require_no_cycle(&game)?;
    }

    // A rule and a product know nothing of the flags, which the export must state.
    let graph = args.rules.play().into_iter().try_fold(game.graph().clone(), GameGraph::with_play)?;

    ui.notes(&format.warnings(game.graph()));
    let is_fenced = format == ExportFormat::Mermaid && output::extension(out).as_deref() == Some("md");
    let [opening, closing] = if is_fenced { ["```mermaid\n", "```\n"] } else { [mark, ""] };
    output::write(out, ui, |out| {
        out.write_all(opening.as_bytes())?;
        match &solution {
            Some(solution) => export_with_values(solution, format, out)?,
            None => grundy::export(&graph, format, out)?,
        }
        Ok(out.write_all(closing.as_bytes())?)
    })
}
