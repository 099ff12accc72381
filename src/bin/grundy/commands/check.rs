//! `grundy check`: verifies someone's values, or compares the two DOT parsers.

use std::ffi::OsString;
use std::path::PathBuf;

use grundy::{Error, ErrorKind, Labels, Note, ReadOptions, Result, Source};

use super::Status;
use crate::args::GameArgs;
use crate::games::{Loader, Spec};
use crate::output;
use crate::ui::Ui;

/// Verify the values in a DOT file or a table, independently of the solver
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  grundy check homework.dot
  grundy check moves.csv --values answers.csv
  grundy check game.dot --dot-parser

Exits 1 if a label is wrong, or if the two parsers differ.")]
pub struct Args {
    /// A DOT file whose nodes have grundy= or outcome=; with --values, any game
    file: OsString,
    /// A table of names and values to check, instead of the attributes
    #[arg(long, value_name = "TABLE")]
    values: Option<PathBuf>,
    /// Instead, tell whether the dot-parser crate would read the same graph
    #[arg(long, conflicts_with = "values")]
    dot_parser: bool,
    #[command(flatten)]
    rules: GameArgs,
}

pub fn run(args: &Args, ui: &Ui) -> Result<Status> {
    let (spec, loader) = (Spec::parse(&args.file)?, Loader::new(&args.rules, ui));
    let (text, is_clean) = if args.dot_parser {
        compare_parsers(&loader.source(&spec)?)?
    } else {
        check_labels(args, &spec, &loader, ui)?
    };
    // A reader that leaves early must not turn a failed check into a success.
    match output::write(None, ui, |out| Ok(out.write_all(text.as_bytes())?)) {
        Err(error) if error.kind() != ErrorKind::Io(std::io::ErrorKind::BrokenPipe) => Err(error),
        _ => Ok(if is_clean { Status::Done } else { Status::FoundDifference }),
    }
}

fn check_labels(args: &Args, spec: &Spec, loader: &Loader<'_>, ui: &Ui) -> Result<(String, bool)> {
    let game = loader.game(spec)?;
    ui.phase("check");
    let (file, labels) = match &args.values {
        Some(table) if table.as_os_str() == "-" => (
            "-".into(),
            Labels::from_table(
                game.graph(),
                &Source::from_reader("<stdin>", std::io::stdin().lock(), &ReadOptions::default())?,
            )?,
        ),
        Some(table) => (
            table.to_string_lossy().into_owned(),
            Labels::from_table(game.graph(), &Source::open(table, &ReadOptions::default())?)?,
        ),
        None => (spec.name(), Labels::from_attributes(&game).map_err(|error: Error| error.in_file(spec.name()))?),
    };
    let report = grundy::check(&game, &labels, args.rules.misere, args.rules.loopy)?;
    if report.unlabelled.len() == game.graph().position_count() {
        ui.notes([&Note::warning("no position has a label, so nothing was checked")
            .with_help("give nodes grundy= or outcome=, or pass --values TABLE")]);
    }
    Ok((report.describe(game.graph(), &file), report.mistakes.is_empty()))
}

#[cfg(feature = "dot-parser")]
fn compare_parsers(source: &Source) -> Result<(String, bool)> {
    use grundy::ParserComparison;
    Ok(match grundy::compare_with_dot_parser(source)? {
        ParserComparison::Different(differences) => (
            format!("A dot-parser or petgraph pipeline would not see the same graph.\n{}\n", differences.join("\n")),
            false,
        ),
        ParserComparison::Skipped(reason) => (format!("Skipped: {reason}.\n"), true),
        _ => ("A dot-parser or petgraph pipeline would see the same nodes and edges.\n".to_owned(), true),
    })
}

#[cfg(not(feature = "dot-parser"))]
fn compare_parsers(_source: &Source) -> Result<(String, bool)> {
    Err(Error::new(ErrorKind::Undefined, "this build has no dot-parser")
        .with_help("install grundy with its default features"))
}
