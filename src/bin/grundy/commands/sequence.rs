//! `grundy sequence`: lists the values of a heap game.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use grundy::base::error::ErrorKind;
use grundy::theory::rules::Sequence;
use grundy::write::report::SequenceFormat;
use grundy::{Error, Result, Rule};

use crate::args::{GameArgs, count, one_of};
use crate::games::{Loader, Origin, Spec};
use crate::output;
use crate::ui::Ui;

/// The largest heap of a rule, if none is asked for.
const USUAL_HEAPS: u64 = 100;

const FORMATS: [(&str, SequenceFormat); 4] = [
    ("text", SequenceFormat::Text),
    ("json", SequenceFormat::Json),
    ("bfile", SequenceFormat::BFile),
    ("svg", SequenceFormat::Svg),
];

/// List the values of a heap game, its P-positions and its period
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  grundy sequence subtract:2,4,8 --up-to 30
  grundy sequence octal:0.77 --up-to 200 -o kayles.svg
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
    #[arg(long, value_parser = one_of(FORMATS))]
    format: Option<SequenceFormat>,
    /// The file to write, instead of standard output; .svg makes a plot
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    #[command(flatten)]
    rules: GameArgs,
}

pub fn run(args: &Args, ui: &Ui) -> Result<()> {
    // A rule needs no position here, so its name wins over that of a file.
    let text = args.game.to_string_lossy();
    let is_rule =
        Rule::is_named_by(&text) || !(text.contains(['.', '/', '\\']) || text == "-" || Path::new(&*text).exists());
    let spec =
        if is_rule { Spec { origin: Origin::Rule(text.parse()?), position: None } } else { Spec::parse(&args.game)? };
    let (out, rules) = (args.output.as_deref(), &args.rules);
    output::protect(out, spec.path())?;
    if matches!(output::extension(out).as_deref(), Some("png" | "pdf" | "jpg")) {
        return Err(Error::new(ErrorKind::Input, "a plot is written only as SVG").with_help("name a .svg file"));
    }
    let by_extension = output::format_by_extension(out, &FORMATS);
    let format = output::choose_format(
        args.format,
        out,
        &FORMATS,
        "a sequence",
        "name a .txt, .json or .svg file, or pass --format",
    )?;
    ui.phase("values");
    let sequence = match &spec.origin {
        Origin::Rule(rule) if rules.misere => rule.misere_sequence(args.up_to.unwrap_or(USUAL_HEAPS), rules.cap.get()),
        Origin::Rule(rule) => rule.sequence(args.up_to.unwrap_or(USUAL_HEAPS), rules.cap.get()),
        _ => {
            let solution = Loader::new(rules, ui).game(&spec)?.solve_with(&rules.solve_options(&[], ui.reporter()))?;
            Sequence::of_graph(&spec.name(), &solution, args.up_to)
        }
    }?;
    // A plot goes to its file, and any other format that was asked for goes on to standard output.
    if let (Some(SequenceFormat::Svg), Some(format)) =
        (by_extension, args.format.filter(|&format| format != SequenceFormat::Svg))
    {
        output::write(out, ui, |out| Ok(sequence.write(SequenceFormat::Svg, out)?))?;
        return output::write(None, ui, |out| Ok(sequence.write(format, out)?));
    }
    output::write(out, ui, |out| Ok(sequence.write(format.unwrap_or_default(), out)?))
}
