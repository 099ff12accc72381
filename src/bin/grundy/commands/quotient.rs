//! `grundy quotient`: finds the misère quotient of some games.

use std::ffi::OsString;
use std::path::PathBuf;

use grundy::base::error::ErrorKind;
use grundy::theory::quotient::QuotientGame;
use grundy::{Error, Quotient, Result, SolveOptions};

use crate::args::{GameArgs, count, one_of};
use crate::games::{Loader, Origin, Spec};
use crate::output;
use crate::ui::Ui;

#[derive(Clone, Copy, Debug)]
enum Format {
    Text,
    Json,
}

const FORMATS: [(&str, Format); 2] = [("text", Format::Text), ("json", Format::Json)];

/// Find the misère quotient, which decides every misère sum of a game's positions
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  grundy quotient game.dot
  grundy quotient octal:0.77
  grundy quotient game.dot nim --up-to 3 --format json

A quotient may be infinite. At a cap, the error tells the quotient of the positions that came before.")]
pub struct Args {
    /// Files and rules, all of whose positions may be added up; GAME@POSITION takes only what that position can reach
    #[arg(required = true, value_name = "GAME")]
    games: Vec<OsString>,
    /// The largest heap of a heap game [default: all, if a period can be proved]
    #[arg(long, value_name = "N", value_parser = count)]
    up_to: Option<u64>,
    /// How to write the quotient [default: by the extension of OUT, else text]
    #[arg(long, value_parser = one_of(FORMATS))]
    format: Option<Format>,
    /// The file to write, instead of standard output
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    #[command(flatten)]
    rules: GameArgs,
}

pub fn run(args: &Args, ui: &Ui) -> Result<()> {
    let (specs, out, loader) = (Spec::parse_all(&args.games)?, args.output.as_deref(), Loader::new(&args.rules, ui));
    output::protect(out, specs.iter().filter_map(Spec::path))?;
    if args.up_to.is_some()
        && !specs.iter().any(|spec| matches!(&spec.origin, Origin::Rule(rule) if rule.heap_game().is_some()))
    {
        return Err(Error::new(
            ErrorKind::Input,
            "--up-to is the largest heap of a rule, but no game here is played on heaps",
        )
        .with_help("for a part of a file, write GAME@POSITION"));
    }
    let help = "name a .txt or .json file, or pass --format";
    let format = output::choose_format(args.format, out, &FORMATS, "a quotient", help)?;
    let games: Vec<_> = specs.iter().map(|spec| game(spec, args, &loader)).collect::<Result<_>>()?;
    let quotient = Quotient::new(&games, &args.rules.solve_options(&[], ui.reporter()))?;
    output::write(out, ui, |writer| {
        Ok(match format {
            Some(Format::Json) => quotient.write_json(writer),
            Some(Format::Text) | None => quotient.write_text(writer),
        }?)
    })
}

fn game(spec: &Spec, args: &Args, loader: &Loader<'_>) -> Result<QuotientGame> {
    let heap = spec.position.as_deref().map(str::parse).transpose();
    if let (Origin::Rule(rule), Ok(heap)) = (&spec.origin, heap)
        && rule.heap_game().is_some()
    {
        return QuotientGame::heaps(rule, heap.max(args.up_to));
    }
    // The quotient needs only the order of the positions, so splits are not expanded as they are for misère play.
    let solution = loader.game(spec)?.solve_with(&SolveOptions::new().loopy(args.rules.loopy))?;
    match solution.graph().start().filter(|_| spec.position.is_some()) {
        Some(top) => QuotientGame::below(&spec.name(), &solution, top),
        None => QuotientGame::graph(&spec.name(), &solution),
    }
    .map_err(|error| error.in_file(spec.name()))
}
