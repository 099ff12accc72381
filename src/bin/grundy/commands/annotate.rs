//! `grundy annotate`: writes a game's drawing with its values, or takes them out again.

use std::ffi::OsString;
use std::path::PathBuf;

use grundy::base::error::Note;
use grundy::jobs::GameName;
use grundy::write::diagram::{DiagramFormat, annotate_all, strip};
use grundy::write::save::{Numbering, Series};
use grundy::{Diagram, Game, Result, Solution};

use crate::args::{GameArgs, word};
use crate::draw_args::DrawArgs;
use crate::output;
use crate::picture;
use crate::ui::{Ui, refusal};
use crate::watch::{self, InPlace};

/// Write a game's drawing with every position's value on it
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  grundy annotate game.dot -o game.svg
  grundy annotate game.dot -o game.dot               in place; --strip undoes it
  grundy annotate game.dot -o game.svg --watch       again after every save
  grundy annotate subtract:2,4,8@100 --depth 3 -o near.pdf
  grundy annotate wythoff@8,8 --style mono -o figure.tex
  grundy annotate game.dot --blank -o exercise.pdf
  grundy annotate chomp@2x3 -o chomp.html")]
pub struct Args {
    /// A file, FILE@POSITION, - or a rule such as nim@7
    game: OsString,
    /// The file to write, instead of standard output
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// What to write [default: by the extension of OUT, else dot]
    #[arg(short = 'T', long = "to", value_name = "TYPE", value_parser = word::<DiagramFormat>())]
    format: Option<DiagramFormat>,
    /// Remove the marks of an earlier run, and add none
    #[arg(long, conflicts_with_all = ["format", "depth", "strategy", "blank", "flat", "steps"])]
    strip: bool,
    /// Write a numbered series of figures for slides, each with one more level labelled
    #[arg(long, conflicts_with = "blank")]
    steps: bool,
    /// With --steps, write one TikZ picture with Beamer overlays instead
    #[arg(long, requires = "steps")]
    overlays: bool,
    /// Let numbered files replace ones that grundy did not write, or that have been changed since
    #[arg(long, requires = "output")]
    overwrite: bool,
    /// Keep running, and write the output again whenever the input is saved
    #[arg(long, requires = "output", conflicts_with = "strip")]
    watch: bool,
    #[command(flatten)]
    draw: DrawArgs,
    #[command(flatten)]
    rules: GameArgs,
}

pub fn run(args: &Args, ui: &Ui) -> Result<()> {
    let name = GameName::parse(&args.game)?;
    let out = args.output.as_deref();
    let format = picture::format(args.format, out)?;
    if args.strip {
        if format != DiagramFormat::Dot {
            return Err(refusal("--strip writes DOT, not a picture", "name a .dot file with -o"));
        }
        let source = args.rules.loader(&args.draw.show, ui).source(&name)?;
        return output::write(out, ui, |out| strip(&source, out));
    }
    if !args.watch {
        return draw(args, &name, format, None, ui, &mut Vec::new());
    }
    if format != DiagramFormat::Dot || args.draw.rewrites() {
        output::protect(out, name.path())?;
    }
    watch::run(name.path(), output::file(out), ui, |in_place| {
        let mut solutions = Vec::new();
        draw(args, &name, format, in_place, ui, &mut solutions).map(|()| solutions)
    })
}

/// Reads the games, puts their `solutions` there, and writes the output. A watched input is replaced through `in_place`.
fn draw(
    args: &Args,
    name: &GameName,
    format: DiagramFormat,
    in_place: Option<&mut InPlace<'_>>,
    ui: &Ui,
    solutions: &mut Vec<Solution>,
) -> Result<()> {
    let out = args.output.as_deref();
    let mut loader = args.rules.loader(&args.draw.show, ui);
    loader.read = loader.read.keep_drawing(true);
    let games = loader.all_games(name)?;
    // Annotating a drawing in place loses nothing of it.
    if format != DiagramFormat::Dot || args.draw.rewrites() || !games.iter().all(Game::is_drawing) {
        output::protect(out, name.path())?;
    }
    *solutions = games.iter().map(|game| game.solve_with(&loader.solve)).collect::<Result<_>>()?;

    ui.phase("draw");
    let mut diagrams = diagrams(&games, solutions, &args.draw)?;
    for error in games.iter().filter_map(|game| game.graph().require_start().err()) {
        let message = error.message();
        ui.notes([&Note::new(&*message.text).with_remedy(message.remedy.clone())]);
    }
    let inputs = Vec::from_iter(name.path());
    let several = |help| refusal(format!("the file holds {} graphs", games.len()), help);
    let notes = if args.steps {
        let [diagram] = &mut diagrams[..] else { return Err(several("pick one with --graph N")) };
        if args.overlays {
            return picture::write_overlays(diagram, format, out, ui);
        }
        let series = picture::step_files(out, format, &inputs)?.overwrite(args.overwrite);
        picture::write_steps(diagram, format, &args.draw, &series)?
    } else if let Some(in_place) = in_place {
        in_place.replace(|out| annotate_all(&diagrams, out))?
    } else if let Some(path) = output::file(out)
        && !args.rules.picks_a_graph()
    {
        let series = Series::new(path, Numbering::Graphs, format.extension(), &inputs).overwrite(args.overwrite);
        write_files(&diagrams, format, &series, &args.draw)?
    } else if format == DiagramFormat::Dot {
        output::write(out, ui, |out| annotate_all(&diagrams, out))?
    } else {
        let [diagram] = &diagrams[..] else { return Err(several("pick one with --graph N, or name a file with -o")) };
        return picture::write(diagram, format, &args.draw, out, ui);
    };
    ui.notes(&notes);
    Ok(())
}

/// The diagram of each game.
pub fn diagrams<'a>(games: &'a [Game], solutions: &'a [Solution], draw: &DrawArgs) -> Result<Vec<Diagram<'a>>> {
    games.iter().zip(solutions).map(|(game, solution)| Diagram::new(game, solution, &draw.options())).collect()
}

/// Writes the diagrams of one input's graphs. One DOT file holds them all, but a picture holds only one.
pub fn write_files(
    diagrams: &[Diagram<'_>],
    format: DiagramFormat,
    series: &Series,
    draw: &DrawArgs,
) -> Result<Vec<Note>> {
    if format == DiagramFormat::Dot {
        return series.write(1, |_, out| annotate_all(diagrams, out));
    }
    let mut notes = series.write(diagrams.len(), |index, out| {
        let which = (diagrams.len() > 1).then(|| format!("in graph {}", index + 1));
        picture::render(&diagrams[index], format, draw, out).map_err(|error| error.with_details(which))
    })?;
    for (number, path) in (1..).zip(series.paths(diagrams.len())).skip(1) {
        notes.push(Note::new(format!("graph {number} is in {}", path.display())));
    }
    Ok(notes)
}
