//! `grundy explain`: shows the working behind a verdict.

use std::ffi::OsString;
use std::path::PathBuf;

use grundy::Result;
use grundy::jobs::GameName;
use grundy::write::report::DocumentFormat;

use crate::args::{GameArgs, word};
use crate::document_args::{DocumentArgs, write_document};
use crate::output;
use crate::ui::Ui;

/// The extensions that are not the names of their formats.
const EXTENSIONS: [(&str, DocumentFormat); 2] = [("md", DocumentFormat::Markdown), ("tex", DocumentFormat::Latex)];

/// Show the working: a position's mex or minimax, or a sum's binary table
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  grundy explain game.dot@p7
  grundy explain tree.dot@a --play scored
  grundy explain nim@7 nim@9 nim@12 nim@15 -o working.tex
  grundy explain --misere nim@1 nim@1 nim@9")]
pub struct Args {
    /// One game, or several for their sum
    #[arg(required = true, value_name = "GAME")]
    games: Vec<OsString>,
    /// How to write the working [default: by the extension of OUT, else text]
    #[arg(long, value_parser = word::<DocumentFormat>())]
    format: Option<DocumentFormat>,
    /// The file to write, instead of standard output
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    #[command(flatten)]
    document: DocumentArgs,
    #[command(flatten)]
    rules: GameArgs,
}

pub fn run(args: &Args, ui: &Ui) -> Result<()> {
    let names = GameName::parse_all(&args.games)?;
    let out = args.output.as_deref();
    output::protect(out, names.iter().filter_map(GameName::path))?;
    let help = "name a .txt, .tex or .md file, or pass --format";
    let format = output::choose_format(args.format, out, &EXTENSIONS, "the working", help)?.unwrap_or_default();
    let wording = args.document.options(format != DocumentFormat::Text, ui);

    let loader = args.rules.loader(&[], ui);
    let (sum, _) = loader.sum(&names)?;
    let text = sum.explain_as(format, &wording, &loader.solve)?;
    write_document(out, format == DocumentFormat::Latex, ui, |out| Ok(out.write_all(text.as_bytes())?))
}
