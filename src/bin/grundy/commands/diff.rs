//! `grundy diff`: tells what an edit did to a game.

use std::ffi::OsString;
use std::path::PathBuf;

use grundy::jobs::GameName;
use grundy::write::diagram::DiagramFormat;
use grundy::{Diagram, Difference, Result};

use super::Status;
use crate::args::{GameArgs, word};
use crate::draw_args::DrawArgs;
use crate::output::{self, ReportFormat};
use crate::picture;
use crate::ui::{Ui, refusal};

/// Tell what an edit did: the positions, moves, values and scores that changed, and whether the winner did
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
    #[arg(long, default_value = "text", value_parser = word::<ReportFormat>())]
    format: ReportFormat,
    /// Also draw the new game with the changes marked, into this file
    #[arg(short, long, value_name = "DIAGRAM")]
    output: Option<PathBuf>,
    /// The kind of diagram; without -o it goes to standard output, in place of the words
    #[arg(short = 'T', long = "to", value_name = "TYPE", value_parser = word::<DiagramFormat>())]
    kind: Option<DiagramFormat>,
    #[command(flatten)]
    draw: DrawArgs,
    #[command(flatten)]
    rules: GameArgs,
}

pub fn run(args: &Args, ui: &Ui) -> Result<Status> {
    let names = GameName::parse_all(&[&args.old, &args.new])?;
    let out = args.output.as_deref();
    let kind = picture::format_if_asked_for(args.kind, out)?;
    if kind == Some(DiagramFormat::Html) {
        return Err(refusal("a page does not show changes", "write SVG instead"));
    }
    output::protect(out, names.iter().filter_map(GameName::path))?;
    let mut loader = args.rules.loader(&args.draw.show, ui);
    let old = loader.game(&names[0])?.solve_with(&loader.solve)?;
    loader.read = loader.read.keep_drawing(kind.is_some());
    let game = loader.game(&names[1])?;
    let difference = Difference::new(&old, &game.solve_with(&loader.solve)?);
    if let Some(kind) = kind {
        let diagram = Diagram::of_difference(&game, &difference, &args.draw.options())?;
        output::unless_cut_short(picture::write(&diagram, kind, &args.draw, out, ui))?;
    }
    if kind.is_none() || output::file(out).is_some() {
        let write = if args.format == ReportFormat::Json { Difference::write_json } else { Difference::write_text };
        output::unless_cut_short(output::write(None, ui, |out| Ok(write(&difference, out)?)))?;
    }
    Ok(if difference.is_empty() { Status::Done } else { Status::FoundDifference })
}
