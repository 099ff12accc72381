//! `grundy sequence`: lists the values of a heap game.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use grundy::jobs::GameName;
use grundy::theory::rules::Sequence;
use grundy::write::Length;
use grundy::write::report::SequenceFormat;
use grundy::{Result, Rule};

use crate::args::{GameArgs, count, word};
use crate::document_args::{DocumentArgs, write_document};
use crate::output;
use crate::ui::{Ui, refusal};

/// The largest heap of a rule, if none is asked for.
const USUAL_HEAPS: u64 = 100;

/// The extensions that are not the names of their formats.
const EXTENSIONS: [(&str, SequenceFormat); 2] = [("md", SequenceFormat::Markdown), ("tex", SequenceFormat::Latex)];

/// List the values of a heap game, its P-positions and its period
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  grundy sequence subtract:2,4,8 --up-to 30
  grundy sequence octal:0.77 --up-to 200 -o kayles.svg
  grundy sequence subtract:2,4,8 --up-to 30 -o table.tex
  grundy sequence grundy --up-to 10000 --format bfile
  grundy sequence heaps.dot --misere")]
pub struct Args {
    /// nim, subtract:SET, octal:CODE, kayles, dawson or grundy, or a file whose positions are numbers
    #[arg(value_name = "FILE|RULE")]
    game: OsString,
    /// The largest heap [default: 100, or all of a file]
    #[arg(long, value_name = "N", value_parser = count)]
    up_to: Option<u64>,
    /// How to write the values [default: by the extension of OUT, else text]
    #[arg(long, value_parser = word::<SequenceFormat>())]
    format: Option<SequenceFormat>,
    /// The file to write, instead of standard output; .svg makes a plot
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// The most room across for a table in LaTeX or Markdown, or for a plot, such as 8cm
    #[arg(long, value_name = "LENGTH")]
    width: Option<Length>,
    #[command(flatten)]
    document: DocumentArgs,
    #[command(flatten)]
    rules: GameArgs,
}

pub fn run(args: &Args, ui: &Ui) -> Result<()> {
    // A rule needs no position here, so its name wins over that of a file.
    let text = args.game.to_string_lossy();
    let is_rule =
        Rule::is_named_by(&text) || !(text.contains(['.', '/', '\\']) || text == "-" || Path::new(&*text).exists());
    let name = if is_rule { GameName::parse_rule(&text)? } else { GameName::parse(&args.game)? };
    if is_rule && name.position.is_some() {
        return Err(refusal("a sequence has no position", "name the largest heap with --up-to"));
    }
    let out = args.output.as_deref();
    output::protect(out, name.path())?;
    if matches!(output::extension(out).as_deref(), Some("png" | "pdf" | "jpg")) {
        return Err(refusal("a plot is written only as SVG", "name a .svg file"));
    }
    let help = "name a .txt, .json, .tex or .md file, or an .svg file for a plot, or pass --format";
    let format = output::choose_format(args.format, out, &EXTENSIONS, "a sequence", help)?.unwrap_or_default();
    let has_plot = format == SequenceFormat::Svg || output::extension(out).as_deref() == Some("svg");
    let is_for_audience = has_plot || matches!(format, SequenceFormat::Latex | SequenceFormat::Markdown);
    if args.width.is_some() && !is_for_audience {
        return Err(refusal("--width is for LaTeX, Markdown and the plot", "name a .tex, .md or .svg file with -o"));
    }
    let mut wording = args.document.options(is_for_audience, ui);
    wording.width = args.width;

    let loader = args.rules.loader(&[], ui);
    let largest = args.up_to.unwrap_or(USUAL_HEAPS);
    ui.phase("values");
    let sequence = match loader.rule(&name)? {
        Some(rule) if loader.solve.misere => rule.misere_sequence(largest, loader.solve.max_positions)?,
        Some(rule) => rule.sequence(largest, loader.solve.max_positions)?,
        None => Sequence::of_graph(&name.to_string(), &loader.game(&name)?.solve_with(&loader.solve)?, args.up_to)?,
    };
    let write = |format, out| {
        write_document(out, format == SequenceFormat::Latex, ui, |out| Ok(sequence.write_with(format, &wording, out)?))
    };
    // A plot goes to its file, and any other format that was asked for goes on to standard output.
    if format != SequenceFormat::Svg && has_plot {
        write(SequenceFormat::Svg, out)?;
        return write(format, None);
    }
    write(format, out)
}
