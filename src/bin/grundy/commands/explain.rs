//! `grundy explain`: shows the working behind a verdict.

use std::ffi::OsString;

use grundy::Result;
use grundy::jobs::GameName;

use crate::args::GameArgs;
use crate::output;
use crate::ui::Ui;

/// Show the working: a position's mex or minimax, or a sum's binary table
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  grundy explain game.dot@p7
  grundy explain tree.dot@a --play scored
  grundy explain nim@7 nim@9 nim@12 nim@15
  grundy explain --misere nim@1 nim@1 nim@9")]
pub struct Args {
    /// One game, or several for their sum
    #[arg(required = true, value_name = "GAME")]
    games: Vec<OsString>,
    #[command(flatten)]
    rules: GameArgs,
}

pub fn run(args: &Args, ui: &Ui) -> Result<()> {
    let loader = args.rules.loader(&[], ui);
    let (sum, _) = loader.sum(&GameName::parse_all(&args.games)?)?;
    let text = sum.explain(&loader.solve)?;
    output::write(None, ui, |out| Ok(out.write_all(text.as_bytes())?))
}
