//! `grundy diff`: tells what an edit did to a game.

use std::ffi::OsString;
use std::path::PathBuf;

use grundy::base::error::ErrorKind;
use grundy::{Diagram, Difference, Error, Result};

use super::Status;
use crate::args::{GameArgs, one_of};
use crate::draw_args::DrawArgs;
use crate::games::{Loader, Spec};
use crate::output;
use crate::picture::{self, Kind};
use crate::ui::Ui;

/// Tell what an edit did: the positions, moves and values that changed, and whether the winner did
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  grundy diff old.dot new.dot
  grundy diff subtract:1,2@10 mine.csv --format json
  grundy diff old.dot new.dot -o changes.svg

Exits 1 if the games differ.")]
pub struct Args {
    /// The game before: a file, FILE@POSITION, - or a rule
    old: OsString,
    /// The game after
    new: OsString,
    /// How to write the difference
    #[arg(long = "format", value_name = "FORMAT", default_value = "text", action = clap::ArgAction::Set, value_parser = one_of([("text", false), ("json", true)]))]
    is_json: bool,
    /// Also draw the new game with the changes marked, into this file
    #[arg(short, long, value_name = "DIAGRAM")]
    output: Option<PathBuf>,
    /// The kind of diagram; without -o it goes to standard output, in place of the words
    #[arg(short = 'T', long = "to", value_name = "TYPE")]
    kind: Option<Kind>,
    #[command(flatten)]
    draw: DrawArgs,
    #[command(flatten)]
    rules: GameArgs,
}

pub fn run(args: &Args, ui: &Ui) -> Result<Status> {
    let (specs, out) = (Spec::parse_all(&[args.old.clone(), args.new.clone()])?, args.output.as_deref());
    let kind = (args.kind.is_some() || out.is_some()).then(|| Kind::choose(args.kind, out)).transpose()?;
    if kind == Some(Kind::Html) {
        return Err(Error::new(ErrorKind::Input, "a page does not show changes").with_help("write SVG instead"));
    }
    output::protect(out, specs.iter().filter_map(Spec::path))?;
    let (mut loader, options) =
        (Loader::new(&args.rules, ui), args.rules.solve_options(&args.draw.show, ui.reporter()));
    let old = loader.game(&specs[0])?.solve_with(&options)?;
    loader.options.keep_drawing = kind.is_some();
    let game = loader.game(&specs[1])?;
    let difference = Difference::new(&old, &game.solve_with(&options)?);
    if let Some(kind) = kind {
        let diagram = Diagram::of_difference(&game, &difference, &args.draw.options())?;
        output::unless_cut_short(picture::write(&diagram, kind, &args.draw, out, ui))?;
    }
    if kind.is_none() || output::file(out).is_some() {
        let write = if args.is_json { Difference::write_json } else { Difference::write_text };
        output::unless_cut_short(output::write(None, ui, |out| Ok(write(&difference, out)?)))?;
    }
    Ok(if difference.is_empty() { Status::Done } else { Status::FoundDifference })
}
