//! `grundy sum`: adds games up, and perhaps draws the sum.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use grundy::base::error::ErrorKind;
use grundy::write::report::{QueryFormat, SumFacts};
use grundy::{Diagram, Error, Queries, Result};

use crate::args::GameArgs;
use crate::draw_args::DrawArgs;
use crate::games::{self, Loader, Origin, Spec};
use crate::output;
use crate::picture::{self, Kind};
use crate::ui::Ui;

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
    Jsonl,
}

/// Add games up: who wins when each turn moves in one of them, and how
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  grundy sum nim@7 nim@9 nim@12 nim@15
  grundy sum game.dot@p7 game.dot@p3 octal:0.77@500 --format json
  grundy sum --misere nim@1 nim@1 nim@9
  grundy sum node-kayles:board.dot cram@4x5
  grundy sum game.dot --queries sums.txt --format jsonl
  grundy sum game.dot nim@3 -o sum.svg")]
pub struct Args {
    /// Files and rules, each perhaps with @POSITION; a game that is named twice gets two tokens
    #[arg(required = true, value_name = "GAME")]
    games: Vec<OsString>,
    /// How to write the answer
    #[arg(long, default_value = "text")]
    format: Format,
    /// Also draw the sum, into this file
    #[arg(short, long, value_name = "DIAGRAM")]
    output: Option<PathBuf>,
    /// The kind of diagram; without -o it goes to standard output, in place of the answer
    #[arg(short = 'T', long = "to", value_name = "TYPE")]
    kind: Option<Kind>,
    /// Answer a sum for each line of positions in this file, after solving the one GAME once
    #[arg(long, value_name = "FILE", conflicts_with_all = ["output", "kind", "show", "reduce"])]
    queries: Option<PathBuf>,
    /// Tell only who wins, and find no winning moves
    #[arg(long, conflicts_with_all = ["output", "kind"])]
    value_only: bool,
    /// Draw a numbered series of figures for slides, each with one more level labelled
    #[arg(long, conflicts_with = "blank", requires = "output")]
    steps: bool,
    /// Let numbered files replace ones that grundy did not write, or that have been changed since
    #[arg(long, requires = "output")]
    overwrite: bool,
    #[command(flatten)]
    draw: DrawArgs,
    #[command(flatten)]
    rules: GameArgs,
}

pub fn run(args: &Args, ui: &Ui) -> Result<()> {
    let (specs, out) = (Spec::parse_all(&args.games)?, args.output.as_deref());
    if let Some(queries) = &args.queries {
        return answer_queries(args, &specs, queries, ui);
    }
    let kind = (args.kind.is_some() || out.is_some()).then(|| Kind::choose(args.kind, out)).transpose()?;
    output::protect(out, specs.iter().filter_map(Spec::path))?;
    let mut loader = Loader::new(&args.rules, ui);
    loader.options.keep_drawing = kind.is_some();
    let (sum, games) = loader.sum_with_games(&specs, &args.draw.show)?;
    let options = args.rules.solve_options(&[], ui.reporter()).value_only(args.value_only);
    let (answer, facts) = (sum.solve_with(&options)?, SumFacts::new(&sum, &args.draw.show, &options)?);
    if let Some(kind) = kind {
        ui.phase("draw");
        let mut diagram = Diagram::of_drawn_sum(&sum, &answer, &games, &args.draw.options())?;
        if args.steps {
            let inputs: Vec<_> = specs.iter().filter_map(Spec::path).collect();
            let series = picture::step_files(out, kind, &inputs, args.overwrite)?;
            ui.notes(&picture::write_steps(&mut diagram, kind, &args.draw, &series)?);
        } else {
            picture::write(&diagram, kind, &args.draw, out, ui)?;
        }
        if output::file(out).is_none() {
            return Ok(());
        }
    }
    output::write(None, ui, |out| {
        Ok(match args.format {
            Format::Text => sum.write_text(&answer, &facts, out),
            Format::Jsonl => sum.write_json_line(&answer, &facts, out),
            Format::Json => sum.write_json(&answer, &facts, out),
        }?)
    })
}

fn answer_queries(args: &Args, specs: &[Spec], queries: &Path, ui: &Ui) -> Result<()> {
    let refuse = |text: &str, help: &str| Err(Error::new(ErrorKind::Input, text).with_help(help));
    let ([spec], Format::Text | Format::Jsonl) = (specs, args.format) else {
        return refuse(
            "--queries takes one game, and gives a line for each sum",
            "name one game, and ask for text or jsonl",
        );
    };
    if spec.reads_standard_input() && queries == Path::new("-") {
        return refuse("the game and the queries cannot both be on standard input", "save one of them in a file");
    }
    let (source, options) =
        (games::plain_source(queries)?, args.rules.solve_options(&[], ui.reporter()).value_only(args.value_only));
    let queries = match &spec.origin {
        Origin::Rule(rule) if spec.position.is_none() || rule.heap_game().is_some() => {
            Queries::on_rule(rule, &source, &options)
        }
        Origin::OnGraph(..) if let Some(rule) = Loader::new(&args.rules, ui).rule(spec)? => {
            Queries::on_rule(&rule, &source, &options)
        }
        _ => {
            let game = Loader::new(&args.rules, ui).game(spec)?;
            Queries::on_graph(&spec.name(), &games::solve_for_sums(&game, &options)?, &source)
        }
    }?;
    let format = if matches!(args.format, Format::Text) { QueryFormat::Text } else { QueryFormat::JsonLines };
    output::write(None, ui, |out| queries.answer(format, &options, out))
}
