//! Many files at once.

mod inputs;
mod ledger;
mod summary;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use grundy::{Error, Game, Note, Progress, ReadOptions, Reporter, Result, Solution, SolveOptions, Source, counted};
use inputs::{Input, Inputs};
use ledger::Ledger;
use rayon::prelude::*;
use summary::{Format, Summary};

use super::{Status, annotate};
use crate::args::{DrawArgs, GameArgs};
use crate::picture::{self, Kind};
use crate::reduce::reduce;
use crate::ui::Ui;

/// A file of this many bytes is worked on alone, by all threads. A packed one counts tenfold.
const HUGE: u64 = 8 << 20;

/// Solve many files in parallel, with a summary and optionally a diagram of each
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  grundy batch games/
  grundy batch games/ --out-dir pictures -T svg --resume
  find games -name '*.dot' | grundy batch --format csv
  grundy batch games/ --shard 2/8 --format jsonl

Exits 2 if any file fails; the others are still done.")]
pub struct Args {
    /// Files, and folders to search by extension; none, or -, reads a list of paths from standard input
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Write an annotated file for each input here, mirroring the folders
    #[arg(long, value_name = "DIR")]
    out_dir: Option<PathBuf>,
    /// What to write there [default: dot]
    #[arg(short = 'T', long = "to", value_name = "TYPE", requires = "out_dir")]
    kind: Option<Kind>,
    /// How to write the summary
    #[arg(long, default_value = "table")]
    format: Format,
    /// Do only the Ith of N parts, I from 1
    #[arg(long, value_name = "I/N", value_parser = shard)]
    shard: Option<(u64, u64)>,
    /// Keep the outputs that are up to date for the same input and options
    #[arg(long, requires = "out_dir")]
    resume: bool,
    #[command(flatten)]
    draw: DrawArgs,
    #[command(flatten)]
    rules: GameArgs,
}

fn shard(text: &str) -> Result<(u64, u64), String> {
    let parsed = text.split_once('/').and_then(|(index, count)| Some((index.parse().ok()?, count.parse().ok()?)));
    parsed
        .filter(|&(index, count)| (1..=count).contains(&index))
        .ok_or_else(|| "write I/N with I from 1 to N, as in 2/8".to_owned())
}

/// What became of one file.
#[derive(Default)]
struct Done {
    rows: String,
    notes: Vec<Note>,
    has_failed: bool,
    was_kept: bool,
}

struct Worker<'a> {
    args: &'a Args,
    read: ReadOptions,
    solve: SolveOptions,
    summary: Summary,
    kind: Kind,
    outputs: Option<(&'a Path, Ledger)>,
}

pub fn run(args: &Args, ui: &Ui) -> Result<Status> {
    ui.phase("find");
    let kind = args.kind.unwrap_or(Kind::Dot);
    let in_out_dir = |error: io::Error| {
        Error::from(error)
            .with_help("name a folder that can be written")
            .in_file(args.out_dir.as_deref().unwrap_or(Path::new("")).to_string_lossy())
    };
    let out_dir = args
        .out_dir
        .as_ref()
        .map(|folder| fs::create_dir_all(folder).and_then(|()| folder.canonicalize()))
        .transpose()
        .map_err(in_out_dir)?;
    let mut inputs = Inputs::find(&args.paths, out_dir.as_deref())?;
    let outputs = out_dir
        .as_deref()
        .map(|folder| Ok((folder, Ledger::open(folder, args.shard.map(|(index, _)| index), fingerprint(args, kind))?)))
        .transpose()
        .map_err(in_out_dir)?;
    if let Some((folder, ledger)) = &outputs {
        let found = inputs.files.len();
        inputs.files.retain(|input| !ledger.wrote(&input.path));
        inputs.notes.extend((inputs.files.len() < found).then(|| {
            Note::new(format!("not read: {} of an earlier batch", counted(found - inputs.files.len(), "output")))
        }));
        inputs.check_outputs(folder, kind);
    }
    inputs.files.retain(|input| args.shard.is_none_or(|(index, count)| input.shard_hash() % count == index - 1));
    ui.notes(&inputs.notes);
    if inputs.passed_over > 0 {
        ui.note(format!("passed over {} with no known extension", counted(inputs.passed_over, "other file")));
    }
    let mut read = args.rules.read_options(Reporter::default());
    read.keep_drawing = outputs.is_some();
    let summary = Summary::new(
        args.format,
        &args.draw.show,
        inputs.files.iter().map(|input| input.path.to_string_lossy().into_owned()),
    );
    Worker { args, read, solve: args.rules.solve_options(&args.draw.show, Reporter::default()), summary, kind, outputs }
        .run(&inputs.files, ui)
}

/// Everything but the input that an output depends on.
fn fingerprint(args: &Args, kind: Kind) -> Vec<u8> {
    let options = format!("{} {kind:?} {:?} {:?}", env!("CARGO_PKG_VERSION"), args.draw, args.rules);
    [options.into_bytes(), if kind == Kind::Dot { Vec::new() } else { picture::graphviz_version() }].concat()
}

impl Worker<'_> {
    fn run(&self, files: &[Input], ui: &Ui) -> Result<Status> {
        let print = |text: &str| {
            ui.phases()
                .suspend(|| io::stdout().lock().write_all(text.as_bytes()))
                .map_err(|error| Error::from(error).in_file("standard output"))
        };
        let is_huge = |input: &Input| {
            let weight = if input.path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz")) {
                10
            } else {
                1
            };
            input.path.metadata().is_ok_and(|found| found.len().saturating_mul(weight) >= HUGE)
        };
        ui.phases().count_files(files.len());
        print(&self.summary.header())?;
        let (mut failed, mut kept) = (0, 0);
        // Rows come out in order, a window at a time. Pictures are slow, so their windows are short.
        for window in files.chunks(rayon::current_num_threads() * if self.kind == Kind::Dot { 64 } else { 4 }) {
            let process = |input| {
                let done = self.process(input);
                ui.phases().advance(1);
                done
            };
            let small: Vec<Option<Done>> =
                window.par_iter().with_max_len(4).map(|input| (!is_huge(input)).then(|| process(input))).collect();
            let mut rows = String::new();
            for (input, done) in window.iter().zip(small) {
                if done.as_ref().is_none_or(|done| !done.notes.is_empty()) {
                    print(&std::mem::take(&mut rows))?;
                }
                let done = done.unwrap_or_else(|| process(input));
                ui.notes(&done.notes);
                rows += &done.rows;
                (failed, kept) = (failed + usize::from(done.has_failed), kept + usize::from(done.was_kept));
            }
            print(&rows)?;
        }
        ui.finish();
        let kept = if self.args.resume { format!(" ({kept} already up to date)") } else { String::new() };
        ui.line(
            &format!("{}: {} ok{kept}, {failed} failed", counted(files.len(), "file"), files.len() - failed),
            failed > 0,
        );
        Ok(if failed == 0 { Status::Done } else { Status::Failed })
    }

    fn process(&self, input: &Input) -> Done {
        let (file, mut done) = (input.path.to_string_lossy(), Done::default());
        let results = self.solve_and_draw(input, &mut done).unwrap_or_else(|error| vec![Err(error)]);
        for (index, result) in results.iter().enumerate() {
            done.rows += &self.summary.row(&file, (results.len() > 1).then_some(index + 1), result.as_ref());
            done.has_failed |= result.is_err();
        }
        for note in &mut done.notes {
            note.message.file.get_or_insert_with(|| file.to_string());
        }
        done
    }

    /// A result for each graph of the file.
    fn solve_and_draw(&self, input: &Input, done: &mut Done) -> Result<Vec<Result<Solution>>> {
        input.obstacle.clone().map_or(Ok(()), Err)?;
        // Hashed before it is read, so that a file which changes meanwhile is done again next time.
        let hash = self.outputs.as_ref().and_then(|_| ledger::content_hash(&input.path).ok());
        let mut games = Source::open(&input.path, &self.read)?.read_all()?;
        done.notes.extend(games.iter().flat_map(Game::notes).cloned());
        for game in games.iter_mut().filter(|_| self.args.rules.reduce) {
            let (reduced, note) = reduce(game)?;
            done.notes.push(note);
            *game = reduced;
        }
        let solve = |game: &Game| {
            let solution = game.solve_with(&self.solve)?;
            self.args.draw.show.iter().try_for_each(|column| column.require(&solution)).map(|()| solution)
        };
        let results: Vec<_> = games.iter().map(solve).collect();
        let (Some((folder, ledger)), Ok(solutions)) =
            (&self.outputs, results.iter().cloned().collect::<Result<Vec<_>>>())
        else {
            return Ok(results);
        };
        let outputs = annotate::file_names(&input.output(self.kind), self.kind, games.len());
        done.was_kept =
            self.args.resume && hash.is_some_and(|hash| outputs.iter().all(|output| ledger.is_current(hash, output)));
        if !done.was_kept {
            let path = folder.join(&outputs[0]);
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            done.notes.extend(annotate::write_files(&games, &solutions, self.kind, &path, &self.args.draw)?);
            hash.into_iter().try_for_each(|hash| outputs.iter().try_for_each(|output| ledger.record(hash, output)))?;
        }
        Ok(results)
    }
}
