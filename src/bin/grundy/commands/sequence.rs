//! `grundy sequence`: lists the values of a heap game.

use std::path::PathBuf;

use grundy::{Error, ErrorKind, Result, Rule, SequenceFormat};

use crate::args::{CapArgs, count, one_of};
use crate::output;
use crate::ui::Ui;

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
  grundy sequence unequal-split --up-to 10000 --format bfile")]
pub struct Args {
    /// nim, subtract:SET, octal:CODE or unequal-split
    rule: String,
    /// The largest heap
    #[arg(long, value_name = "N", value_parser = count)]
    up_to: u64,
    /// How to write the values [default: by the extension of OUT, else text]
    #[arg(long, value_parser = one_of(FORMATS))]
    format: Option<SequenceFormat>,
    /// The file to write, instead of standard output; .svg makes a plot
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    #[command(flatten)]
    cap: CapArgs,
}

pub fn run(args: &Args, ui: &Ui) -> Result<()> {
    let (rule, out) = (args.rule.parse::<Rule>()?, args.output.as_deref());
    if matches!(output::extension(out).as_deref(), Some("png" | "pdf" | "jpg")) {
        return Err(Error::new(ErrorKind::Input, "a plot is written only as SVG").with_help("name a .svg file"));
    }
    ui.phase("values");
    let sequence = rule.sequence(args.up_to, args.cap.get())?;
    let by_extension = output::format_by_extension(out, &FORMATS);
    // A plot goes to its file, and any other format that was asked for goes on to standard output.
    if let (Some(SequenceFormat::Svg), Some(format)) =
        (by_extension, args.format.filter(|&format| format != SequenceFormat::Svg))
    {
        output::write(out, ui, |out| Ok(sequence.write(SequenceFormat::Svg, out)?))?;
        return output::write(None, ui, |out| Ok(sequence.write(format, out)?));
    }
    output::write(out, ui, |out| Ok(sequence.write(args.format.or(by_extension).unwrap_or_default(), out)?))
}
