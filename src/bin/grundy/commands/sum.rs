//! `grundy sum`: adds games up, and perhaps draws the sum.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use grundy::base::words::Words;
use grundy::jobs::{GameName, InputFile};
use grundy::write::diagram::DiagramFormat;
use grundy::write::report::{DocumentFormat, SumFacts, SumFormat};
use grundy::{Diagram, ReadOptions, Result};

use crate::args::{GameArgs, one_of, word};
use crate::document_args::{wording, write_document};
use crate::draw_args::DrawArgs;
use crate::output;
use crate::picture;
use crate::ui::{Ui, refusal};

/// How the answer is written: by itself, or with its working in a document.
#[derive(Clone, Copy)]
enum Format {
    Answer(SumFormat),
    Document(DocumentFormat),
}

fn formats() -> impl Iterator<Item = (&'static str, Format)> {
    let documents = [DocumentFormat::Latex, DocumentFormat::Markdown].map(|it| (it.word(), Format::Document(it)));
    SumFormat::ALL.iter().map(|&it| (it.word(), Format::Answer(it))).chain(documents)
}

/// Add games up: who wins when each turn moves in one of them, and how
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  grundy sum nim@7 nim@9 nim@12 nim@15
  grundy sum game.dot@p7 game.dot@p3 octal:0.77@500 --format json
  grundy sum nim@7 nim@9 nim@12 nim@15 --format latex
  grundy sum --misere nim@1 nim@1 nim@9
  grundy sum node-kayles:board.dot cram@4x5
  grundy sum game.dot --queries sums.txt --format jsonl
  grundy sum game.dot nim@3 -o sum.svg")]
pub struct Args {
    /// Files and rules, each perhaps with @POSITION; a game that is named twice gets two tokens
    #[arg(required = true, value_name = "GAME")]
    games: Vec<OsString>,
    /// How to write the answer
    #[arg(long, default_value = "text", value_parser = one_of(formats()))]
    format: Format,
    /// Also draw the sum, into this file
    #[arg(short, long, value_name = "DIAGRAM")]
    output: Option<PathBuf>,
    /// The kind of diagram; without -o it goes to standard output, in place of the answer
    #[arg(short = 'T', long = "to", value_name = "TYPE", value_parser = word::<DiagramFormat>())]
    kind: Option<DiagramFormat>,
    /// Answer a sum for each line of positions in this file, after solving the one GAME once
    #[arg(long, value_name = "FILE", conflicts_with_all = ["output", "kind", "show", "reduce"])]
    queries: Option<PathBuf>,
    /// Tell only who wins, and find no winning moves
    #[arg(long, conflicts_with_all = ["output", "kind"])]
    value_only: bool,
    /// Draw a numbered series of figures for slides, each with one more level labelled
    #[arg(long, conflicts_with = "blank", requires = "output")]
    steps: bool,
    /// With --steps, write one TikZ picture with Beamer overlays instead
    #[arg(long, requires = "steps")]
    overlays: bool,
    /// Let numbered files replace ones that grundy did not write, or that have been changed since
    #[arg(long, requires = "output")]
    overwrite: bool,
    #[command(flatten)]
    draw: DrawArgs,
    #[command(flatten)]
    rules: GameArgs,
}

pub fn run(args: &Args, ui: &Ui) -> Result<()> {
    let names = GameName::parse_all(&args.games)?;
    if let Some(queries) = &args.queries {
        return answer_queries(args, &names, queries, ui);
    }
    let out = args.output.as_deref();
    let kind = picture::format_if_asked_for(args.kind, out)?;
    let inputs: Vec<_> = names.iter().filter_map(GameName::path).collect();
    output::protect(out, inputs.iter().copied())?;

    let mut loader = args.rules.loader(&args.draw.show, ui);
    loader.read = loader.read.keep_drawing(kind.is_some());
    let (sum, games) = loader.sum(&names)?;
    let options = loader.solve.expand_splits(false).value_only(args.value_only);
    let answer = sum.solve_with(&options)?;
    let facts = SumFacts::new(&sum, &args.draw.show, &options)?;
    if let Some(kind) = kind {
        ui.phase("draw");
        let mut diagram = Diagram::of_sum(&sum, &answer, &games, &args.draw.options())?;
        if args.overlays {
            picture::write_overlays(&diagram, kind, out, ui)?;
        } else if args.steps {
            let series = picture::step_files(out, kind, &inputs)?.overwrite(args.overwrite);
            ui.notes(&picture::write_steps(&mut diagram, kind, &args.draw, &series)?);
        } else {
            picture::write(&diagram, kind, &args.draw, out, ui)?;
        }
        if output::file(out).is_none() {
            return Ok(());
        }
    }
    match args.format {
        Format::Answer(format) => output::write(None, ui, |out| Ok(sum.write(format, &answer, &facts, out)?)),
        Format::Document(format) => {
            let wording = wording(args.draw.lang, args.draw.caption.as_deref());
            let text = sum.document(format, &wording, &answer, &facts, &options)?;
            write_document(None, format == DocumentFormat::Latex, ui, |out| Ok(out.write_all(text.as_bytes())?))
        }
    }
}

fn answer_queries(args: &Args, names: &[GameName], queries: &Path, ui: &Ui) -> Result<()> {
    let ([name], Format::Answer(format @ (SumFormat::Text | SumFormat::Jsonl))) = (names, args.format) else {
        let cause = "--queries takes one game, and gives a line for each sum";
        return Err(refusal(cause, "name one game, and ask for text or jsonl"));
    };
    if name.reads_standard_input() && queries == Path::new("-") {
        return Err(refusal("the game and the queries cannot both be on standard input", "save one of them in a file"));
    }
    let mut loader = args.rules.loader(&[], ui);
    loader.solve = loader.solve.value_only(args.value_only);
    let queries = loader.queries(name, &loader.open(&InputFile::new(queries), &ReadOptions::new())?)?;
    output::write(None, ui, |out| queries.answer(format, &loader.solve, out))
}
