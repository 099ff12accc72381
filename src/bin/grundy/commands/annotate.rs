//! `grundy annotate`: writes a game's drawing with its values, or takes them out again.

use std::ffi::OsString;
use std::path::PathBuf;

use grundy::base::error::{ErrorKind, Note};
use grundy::write::save::{Numbering, Series};
use grundy::{Diagram, Error, Game, Result, Solution};

use crate::args::GameArgs;
use crate::draw_args::DrawArgs;
use crate::games::{Loader, Spec};
use crate::output;
use crate::picture::{self, Kind};
use crate::ui::Ui;

/// Write a game's drawing with every position's value on it
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  grundy annotate game.dot -o game.svg
  grundy annotate game.dot -o game.dot               in place; --strip undoes it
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
    #[arg(short = 'T', long = "to", value_name = "TYPE")]
    kind: Option<Kind>,
    /// Remove the marks of an earlier run, and add none
    #[arg(long, conflicts_with_all = ["kind", "depth", "strategy", "blank", "flat", "steps"])]
    strip: bool,
    /// Write a numbered series of figures for slides, each with one more level labelled
    #[arg(long, conflicts_with = "blank")]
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
    let (spec, out, mut loader) = (Spec::parse(&args.game)?, args.output.as_deref(), Loader::new(&args.rules, ui));
    let kind = Kind::choose(args.kind, out)?;
    if args.strip {
        if kind != Kind::Dot {
            return Err(
                Error::new(ErrorKind::Input, "--strip writes DOT, not a picture").with_help("name a .dot file with -o")
            );
        }
        let source = loader.source(&spec)?;
        return output::write(out, ui, |out| grundy::write::diagram::strip(&source, out));
    }
    loader.options.keep_drawing = true;
    let games = loader.all_games(&spec)?;
    // Annotating a drawing in place loses nothing of it.
    if kind != Kind::Dot || args.draw.rewrites() || !games.iter().all(Game::is_drawing) {
        output::protect(out, spec.path())?;
    }
    let options = args.rules.solve_options(&args.draw.show, ui.reporter());
    let solutions: Vec<_> = games.iter().map(|game| game.solve_with(&options)).collect::<Result<_>>()?;
    ui.phase("draw");
    let inputs = Vec::from_iter(spec.path());
    let notes = match output::file(out) {
        _ if args.steps && games.len() > 1 => {
            return Err(Error::new(ErrorKind::Input, format!("the file holds {} graphs", games.len()))
                .with_help("pick one with --graph N"));
        }
        _ if args.steps => {
            let series = picture::step_files(out, kind, &inputs, args.overwrite)?;
            picture::write_steps(&mut diagrams(&games, &solutions, &args.draw)?[0], kind, &args.draw, &series)?
        }
        Some(path) => {
            let series = Series::new(path, Numbering::Graphs, kind.extension(), &inputs, args.overwrite);
            write_files(&games, &solutions, kind, &series, &args.draw)?
        }
        None if kind != Kind::Dot && games.len() > 1 => {
            return Err(Error::new(ErrorKind::Input, format!("the file holds {} graphs", games.len()))
                .with_help("pick one with --graph N, or name a file with -o"));
        }
        None => {
            let (diagrams, mut notes) = (diagrams(&games, &solutions, &args.draw)?, Vec::new());
            let picture =
                (kind != Kind::Dot).then(|| picture::render(&diagrams[0], kind, &args.draw, &mut notes)).transpose()?;
            output::write(None, ui, |out| match picture {
                Some(picture) => Ok(out.write_all(&picture).map(|()| notes)?),
                None => grundy::write::diagram::annotate_all(&diagrams, out),
            })?
        }
    };
    ui.notes(&notes);
    Ok(())
}

fn diagrams<'a>(games: &'a [Game], solutions: &'a [Solution], draw: &DrawArgs) -> Result<Vec<Diagram<'a>>> {
    games.iter().zip(solutions).map(|(game, solution)| Diagram::new(game, solution, &draw.options())).collect()
}

/// Writes the diagrams of one input's graphs. One DOT file holds them all, but a picture holds only one.
pub fn write_files(
    games: &[Game],
    solutions: &[Solution],
    kind: Kind,
    series: &Series,
    draw: &DrawArgs,
) -> Result<Vec<Note>> {
    let diagrams = diagrams(games, solutions, draw)?;
    if kind == Kind::Dot {
        return series.write(1, |_, out| grundy::write::diagram::annotate_all(&diagrams, out));
    }
    let mut notes =
        series.write(diagrams.len(), |index, out| picture::render_into(&diagrams[index], kind, draw, out))?;
    for (number, path) in (1..).zip(series.paths(diagrams.len())).skip(1) {
        notes.push(Note::new(format!("graph {number} is in {}", path.display())));
    }
    Ok(notes)
}
