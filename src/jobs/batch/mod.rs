//! Solves many files, with a summary row and optionally an output for each.
//!
//! Small files run side by side, one to a thread, and a large one runs alone on all threads. Rows are handed over in
//! the order of the paths, a few dozen at a time, so the memory does not grow with the number of files. A file that
//! fails gets an error row, and the rest go on.

mod inputs;
mod list;
mod options;
mod outputs;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use inputs::{BatchFile, FoundFiles};
pub use list::listed_paths;
pub use options::BatchOptions;
pub use outputs::BatchOutputs;
use outputs::Destination;
use rayon::prelude::*;

use crate::base::error::{Error, Note, Result};
use crate::read::Source;
use crate::read::game::{Game, Keep};
use crate::theory::rules::{GraphGame, Rule};
use crate::theory::solve::Solution;
use crate::theory::sum::{Sum, Token};
use crate::write::report::{Answer, BatchFormat, BatchSummary, Column, TableFormat, TableOptions};
use crate::write::save::Series;

/// A file of this many bytes is worked on alone, by all threads. A packed one counts tenfold.
const LARGE: u64 = 8 << 20;

/// What became of one file of a [`Batch`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct FileReport {
    /// Its rows of the summary, each with its line break.
    pub rows: String,
    /// What the user should know of it.
    pub notes: Vec<Note>,
    /// Whether any row is an error.
    pub has_failed: bool,
    /// Whether its outputs were up to date, and so were not written.
    pub was_kept: bool,
}

/// Writes the solved graphs of one file as the given series, and returns any notes.
type WriteOutputs<'a> = &'a (dyn Fn(&[Game], &[Solution], &Series) -> Result<Vec<Note>> + Sync);

/// Some files that are ready to be solved.
///
/// ```
/// let batch = grundy::Batch::find(&["graphs/first.dot".into()], &[], Default::default())?;
/// let mut summary = batch.header();
/// batch.run(&|_, _, _| Ok(Vec::new()), |reports| Ok(summary.extend(reports.iter().map(|file| &*file.rows))))?;
/// assert!(summary.ends_with("graphs/first.dot  5          7          4             1       N\n"));
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Debug)]
pub struct Batch {
    files: Vec<BatchFile>,
    notes: Vec<Note>,
    options: BatchOptions,
    summary: BatchSummary,
    destination: Option<Destination>,
}

impl Batch {
    /// Finds the files. Folders are searched for the known extensions.
    ///
    /// The output of a file that is `named` goes to the top of the output folder. One that is `listed`, as by `find`,
    /// keeps its relative path, or if that is absolute, its path below the folder that the list has in common.
    pub fn find(named: &[PathBuf], listed: &[PathBuf], mut options: BatchOptions) -> Result<Self> {
        if options.shard.is_some_and(|(index, count)| !(1..=count).contains(&index)) {
            return Err(Error::input("there is no such shard").with_help("number the shards from 1"));
        }
        if options.game.is_some() {
            options.outputs = None;
            options.positions = None;
            options.show.clear();
        }
        let folder = options.outputs.as_ref().map(BatchOutputs::make_folder).transpose()?;
        let mut found = FoundFiles::find(named, listed, folder.as_deref())?;
        let mut destination = None;
        if let Some((outputs, folder)) = options.outputs.as_ref().zip(folder) {
            let shard = options.shard.map(|(index, _)| index);
            destination = Some(Destination::open(outputs, &folder, shard, &mut found)?);
        }
        let (mut files, notes) = found.finish()?;
        files.retain(|file| options.shard.is_none_or(|(index, count)| file.shard_hash() % count == index - 1));
        options.read.keep_drawing = destination.is_some();
        if destination.is_none()
            && options.format != BatchFormat::Table
            && !options.reduce
            && !options.show.contains(&Column::Label)
        {
            options.read = options.read.keep(Keep::Nothing).keep_move_labels(false);
        }
        let names = files.iter().map(|file| file.path.to_string_lossy().into_owned());
        let mut summary = BatchSummary::new(options.format, &options.show, names);
        if let Some(table) = &mut options.positions {
            table.format = TableFormat::Csv;
            options.read.keep = options.read.keep.max(table.needs());
            summary = summary.by_position(table);
        }
        let summary = if options.game.is_some() { summary.of_boards() } else { summary };
        Ok(Self { summary, files, notes, options, destination })
    }

    /// The number of files.
    pub fn file_count(&self) -> usize {
        self.files.len()
    }

    /// What the search for files left out.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// The summary's row of headings.
    pub fn header(&self) -> String {
        self.summary.header()
    }

    /// Solves every file. `write` writes the outputs of one, and `report` is given the reports of the next few files.
    ///
    /// The rows for the positions of a large file come in several reports, of which only the last tells of anything else.
    /// It fails only if `report` does.
    pub fn run(&self, write: WriteOutputs<'_>, mut report: impl FnMut(&[FileReport]) -> Result<()>) -> Result<()> {
        // Pictures are slow, so fewer of them are made before their rows are reported.
        let draws = self.options.outputs.as_ref().is_some_and(|outputs| outputs.extension != "dot");
        let most_files = rayon::current_num_threads() * if draws { 4 } else { 64 };
        let mut rest = &self.files[..];
        while !rest.is_empty() {
            let (group, later) = rest.split_at(self.group_len(&rest[..most_files.min(rest.len())]));
            rest = later;
            let if_small = |file: &BatchFile| {
                let mut rows = Vec::new();
                let done = (weight(&file.path) < LARGE).then(|| self.process(file, write, &mut rows).ok())??;
                Some(FileReport { rows: text_of(rows), ..done })
            };
            let small: Vec<Option<FileReport>> = group.par_iter().with_max_len(4).map(if_small).collect();
            let mut ready = Vec::new();
            for (file, done) in group.iter().zip(small) {
                if let Some(done) = done {
                    ready.push(done);
                    continue;
                }
                report(&std::mem::take(&mut ready))?;
                let mut relay = Relay { rows: Vec::new(), report: &mut report, failure: None };
                let done = self.process(file, write, &mut relay);
                ready.push(FileReport { rows: text_of(relay.rows), ..relay.failure.map_or(done, Err)? });
            }
            report(&ready)?;
        }
        Ok(())
    }

    /// How many of `files` are done before their rows are reported. Rows for positions take about as much memory as the files.
    fn group_len(&self, files: &[BatchFile]) -> usize {
        let threads = rayon::current_num_threads();
        let mut bytes = 0u64;
        let is_full = |(count, file): (usize, &BatchFile)| {
            bytes = bytes.saturating_add(weight(&file.path));
            count >= 4 * threads && bytes > LARGE * threads as u64
        };
        self.options.positions.as_ref().and_then(|_| files.iter().enumerate().position(is_full)).unwrap_or(files.len())
    }

    /// Does one file, and writes its rows to `rows`. It fails only if that does.
    fn process(&self, file: &BatchFile, write: WriteOutputs<'_>, rows: &mut dyn Write) -> Result<FileReport> {
        let name = file.path.to_string_lossy();
        let mut report = FileReport::default();
        let results = match &self.options.game {
            Some((game, start)) => self.play_on(file, *game, start, &mut report),
            None => self
                .solve_and_write(file, write, &mut report)
                .map(|all| all.into_iter().map(|it| it.map(Answer::Solved)).collect()),
        };
        let results = results.unwrap_or_else(|error| vec![Err(error)]);
        let has_several = results.len() > 1;
        for (number, result) in (1..).zip(results) {
            let result = result.map_err(|error| self.worded(error, file));
            self.summary.write_rows(&name, has_several.then_some(number), result.as_ref(), rows)?;
            report.has_failed |= result.is_err();
        }
        for note in &mut report.notes {
            note.message.file.get_or_insert_with(|| name.to_string());
        }
        self.options.progress.advance(1);
        Ok(report)
    }

    /// The error of `file`, as its row tells it.
    fn worded(&self, mut error: Error, file: &BatchFile) -> Error {
        if let Some(destination) = &self.destination {
            error = destination.with_older_output(error, file);
        }
        error.reworded(self.options.wording)
    }

    /// The result of `game` on each graph of the file.
    fn play_on(
        &self,
        file: &BatchFile,
        game: GraphGame,
        start: &str,
        report: &mut FileReport,
    ) -> Result<Vec<Result<Answer>>> {
        file.obstacle.clone().map_or(Ok(()), Err)?;
        let boards = Source::open(&file.path, &self.options.read)?.read_boards()?;
        report.notes.extend(boards.iter().flat_map(|(_, read)| read.notes()).cloned());
        let options = self.options.solve.clone().value_only(true);
        let play = |(board, _)| {
            let token = Token::from_rule(&Rule::on_graph(game, &board), start, &options)?;
            let start = token.position();
            let answer = Sum::new([token]).solve_with(&options)?;
            Ok(Answer::Played(board, start, answer.value.finite(), answer.outcome))
        };
        Ok(boards.into_iter().map(play).collect())
    }

    /// A result for each graph of the file.
    fn solve_and_write(
        &self,
        file: &BatchFile,
        write: WriteOutputs<'_>,
        report: &mut FileReport,
    ) -> Result<Vec<Result<Solution>>> {
        file.obstacle.clone().map_or(Ok(()), Err)?;
        let series = self.destination.as_ref().map(|destination| destination.series(file)).transpose()?;
        let mut games = Source::open(&file.path, &self.options.read)?.read_all()?;
        report.notes.extend(games.iter().flat_map(Game::notes).cloned());
        if self.options.reduce {
            for game in &mut games {
                let (reduced, note) = game.reduced()?;
                report.notes.push(note);
                *game = reduced;
            }
        }
        let solve = |game: &Game| {
            let solution = game.solve_with(&self.options.solve)?;
            let mut columns = self
                .options
                .show
                .iter()
                .copied()
                .chain(self.options.positions.iter().flat_map(TableOptions::known_columns));
            columns.try_for_each(|column| column.require(&solution)).map(|()| solution)
        };
        let results: Vec<_> = games.iter().map(solve).collect();
        let Some((destination, series)) = self.destination.as_ref().zip(series) else { return Ok(results) };
        let Ok(solutions) = results.iter().cloned().collect::<Result<Vec<_>>>() else { return Ok(results) };
        report.was_kept = destination.keeps(&series, games.len());
        if !report.was_kept {
            destination.make_folder_for(file)?;
            report.notes.extend(write(&games, &solutions, &series)?);
        }
        Ok(results)
    }
}

/// The size of a file, where a packed one counts tenfold.
fn weight(path: &Path) -> u64 {
    let factor = if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz")) { 10 } else { 1 };
    path.metadata().map_or(0, |found| found.len().saturating_mul(factor))
}

fn text_of(rows: Vec<u8>) -> String {
    String::from_utf8(rows).expect("rows are made of text")
}

/// Reports the rows of a large file as they are written, so that they are never all in memory.
struct Relay<F> {
    rows: Vec<u8>,
    report: F,
    failure: Option<Error>,
}

impl<F: FnMut(&[FileReport]) -> Result<()>> Write for Relay<F> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.rows.extend_from_slice(bytes);
        if self.rows.len() >= 1 << 16 && self.rows.ends_with(b"\n") {
            let rows = text_of(std::mem::take(&mut self.rows));
            self.failure = (self.report)(&[FileReport { rows, ..FileReport::default() }]).err();
        }
        if self.failure.is_some() { Err(io::ErrorKind::Other.into()) } else { Ok(bytes.len()) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The game files at or below `paths`, in order, as a batch would find them, and notes on what was left out. There is at least one.
pub fn find_files(paths: &[PathBuf]) -> Result<(Vec<PathBuf>, Vec<Note>)> {
    let (files, notes) = FoundFiles::find(paths, &[], None)?.finish()?;
    Ok((files.into_iter().map(|file| file.path).collect(), notes))
}
