//! `grundy quotient`: finds the misère quotient of some games.

use std::ffi::OsString;
use std::path::PathBuf;

use grundy::jobs::{GameName, NamedGame};
use grundy::{Quotient, Result};

use crate::args::{GameArgs, count, word};
use crate::output::{self, ReportFormat};
use crate::ui::{Ui, refusal};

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
    #[arg(long, value_parser = word::<ReportFormat>())]
    format: Option<ReportFormat>,
    /// The file to write, instead of standard output
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    #[command(flatten)]
    rules: GameArgs,
}

pub fn run(args: &Args, ui: &Ui) -> Result<()> {
    let names = GameName::parse_all(&args.games)?;
    let out = args.output.as_deref();
    output::protect(out, names.iter().filter_map(GameName::path))?;
    let is_on_heaps = |name: &GameName| matches!(&name.game, NamedGame::Rule(rule) if rule.heap_game().is_some());
    if args.up_to.is_some() && !names.iter().any(is_on_heaps) {
        let cause = "--up-to is the largest heap of a rule, but no game here is played on heaps";
        return Err(refusal(cause, "for a part of a file, write GAME@POSITION"));
    }
    let format =
        output::choose_format(args.format, out, &[], "a quotient", "name a .txt or .json file, or pass --format")?;

    let loader = args.rules.loader(&[], ui);
    let games: Vec<_> = names.iter().map(|name| loader.quotient_game(name, args.up_to)).collect::<Result<_>>()?;
    let quotient = Quotient::new(&games, &loader.solve)?;
    let write = if format == Some(ReportFormat::Json) { Quotient::write_json } else { Quotient::write_text };
    output::write(out, ui, |out| Ok(write(&quotient, out)?))
}
