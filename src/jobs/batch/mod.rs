//! Solves many games, with a summary row and optionally an output for each.
//!
//! Small files run side by side, one to a thread. A large file, a family of graphs or a rule runs alone on all threads.
//! Rows are handed over in order as the work goes on, so the memory does not grow with the number of games. A game that
//! fails gets an error row, and the rest go on.

mod family;
pub(super) mod inputs;
mod list;
mod named_game;
mod options;
pub(super) mod outputs;
mod record;
mod worker;

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use inputs::{BatchFile, FoundFiles, Origin};
pub use list::listed_paths;
pub use options::BatchOptions;
pub use outputs::BatchOutputs;
use outputs::Destination;
use rayon::prelude::*;
pub use record::BatchMessage;
use record::{Findings, Report, Status};
use worker::{Opened, Worker, WriteOutputs};

use super::loader::require_no_scores;
use crate::base::error::{Error, ErrorKind, Note, Result};
use crate::read::Format;
use crate::read::game::Keep;
use crate::write::report::{BatchFormat, BatchSummary, Column, Condition, TableFormat};

/// A file of this many bytes is worked on alone, by all threads. A packed one counts tenfold.
const LARGE: u64 = 8 << 20;
/// The same for a file of many graphs, whose rows take far more memory than it does.
const LARGE_FAMILY: u64 = 8 << 10;

/// Some files and rules that are ready to be solved.
///
/// ```
/// let batch = grundy::Batch::find(&["graphs/first.dot".into()], &[], Default::default())?;
/// let mut rows = Vec::new();
/// let totals = batch.run(&|_, _, _| Ok(Vec::new()), &mut rows, |_| ())?;
/// assert_eq!(totals.failed, 0);
/// assert_eq!(rows, b"graphs/first.dot  5          7          4             1       N        -\n");
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Debug)]
pub struct Batch {
    files: Vec<BatchFile>,
    notes: Vec<Note>,
    worker: Worker,
}

/// What has become of the inputs of a [`Batch`].
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct BatchTotals {
    /// The number of inputs of which some game has failed.
    pub failed: usize,
    /// The number of inputs whose outputs were up to date, and so were not written.
    pub kept: usize,
    /// Whether the reader of the rows left before the end. The numbers are then those of the inputs so far.
    pub is_cut_short: bool,
}

impl BatchTotals {
    fn add(&mut self, status: Status) {
        self.failed += usize::from(status.has_failed);
        self.kept += usize::from(status.was_kept);
    }
}

impl Batch {
    /// Finds the files. Folders are searched for the known extensions. What is `named` may also be a rule, as in `cram@3x5`.
    ///
    /// The output of a file that is `named` goes to the top of the output folder. One that is `listed`, as by `find`,
    /// keeps its relative path, or if that is absolute, its path below the folder that the list has in common.
    pub fn find(named: &[PathBuf], listed: &[PathBuf], mut options: BatchOptions) -> Result<Self> {
        if options.shard.is_some_and(|(index, count)| !(1..=count).contains(&index)) {
            return Err(Error::input("there is no such shard").with_help("number the shards from 1"));
        }
        if let Some((game, _)) = &options.game {
            require_no_scores(&options.read, game)?;
            options.outputs = None;
            options.positions = None;
            options.show.clear();
        }
        if options.counts_values {
            options.positions = None;
        }
        if let Some(table) = &options.positions {
            options.conditions.clear();
            for condition in &table.selection.conditions {
                condition.require_column()?;
            }
        }
        for condition in &options.conditions {
            condition.require_in_summary(options.game.is_some())?;
        }
        let folder = options.outputs.as_ref().map(BatchOutputs::make_folder).transpose()?;
        let mut found = FoundFiles::of_arguments(named, listed, folder.as_deref(), options.standard_input.is_some())?;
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
        for column in options.conditions.iter().filter_map(Condition::column) {
            options.read.keep = options.read.keep.max(column.needs());
        }
        let names = files.iter().map(|file| file.path.to_string_lossy().into_owned());
        let mut summary = BatchSummary::new(options.format, &options.show, names);
        if let Some(table) = &mut options.positions {
            table.format = TableFormat::Csv;
            options.read.keep = options.read.keep.max(table.needs());
            summary = summary.by_position(table);
        }
        if options.game.is_some() {
            summary = summary.of_boards();
        }
        if files.iter().any(|file| is_graph6(file, &options)) {
            summary = summary.with_graph6();
        }
        Ok(Self { files, notes, worker: Worker { options, summary, destination } })
    }

    /// The number of inputs: files, rules and standard input.
    pub fn file_count(&self) -> usize {
        self.files.len()
    }

    /// Whether any input is a rule or a position, rather than a file.
    pub fn names_games(&self) -> bool {
        self.files.iter().any(|file| matches!(file.origin, Origin::Game(_)))
    }

    /// Whether any input is standard input or in graph6, and so may hold more graphs than anyone would wait for.
    pub fn has_stream(&self) -> bool {
        self.files
            .iter()
            .any(|file| matches!(file.origin, Origin::StandardInput) || is_graph6(file, &self.worker.options))
    }

    /// What the search for files left out.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// The summary's row of headings. It is empty if the summary counts the values.
    pub fn header(&self) -> String {
        if self.worker.options.counts_values { String::new() } else { self.worker.summary.header() }
    }

    /// Solves every input. `write` writes the outputs of one, and `tell` is given each message that is no row.
    ///
    /// The summary's rows go to `rows` as the work goes on, in whole lines. It fails only if that does. But if their reader
    /// has left, the batch is only [cut short](BatchTotals::is_cut_short).
    pub fn run(
        &self,
        write: WriteOutputs<'_>,
        rows: &mut dyn Write,
        mut tell: impl FnMut(&BatchMessage),
    ) -> Result<BatchTotals> {
        let mut rows = BufWriter::with_capacity(1 << 16, rows);
        let mut report = Report::new(&mut rows, &mut tell);
        let mut totals = BatchTotals::default();
        match self.process_all(write, &mut report, &mut totals) {
            Err(error) if error.kind() == ErrorKind::Io(io::ErrorKind::BrokenPipe) => {
                totals.add(report.end_input());
                Ok(BatchTotals { is_cut_short: true, ..totals })
            }
            done => done.map(|()| totals),
        }
    }

    fn process_all(&self, write: WriteOutputs<'_>, report: &mut Report<'_>, totals: &mut BatchTotals) -> Result<()> {
        let options = &self.worker.options;
        // Pictures are slow, so fewer of them are made before their rows are reported.
        let draws = options.outputs.as_ref().is_some_and(|outputs| outputs.extension != "dot");
        let most_files = rayon::current_num_threads() * if draws { 4 } else { 64 };
        let mut rest = &self.files[..];
        while !rest.is_empty() {
            let (group, later) = rest.split_at(self.group_len(&rest[..most_files.min(rest.len())]));
            rest = later;
            let small: Vec<_> = match group {
                [_] => vec![None],
                _ => group.par_iter().with_max_len(4).map(|file| self.process_if_small(file, write)).collect(),
            };
            for (file, findings) in group.iter().zip(small) {
                match findings {
                    Some(findings) => report.take(findings)?,
                    None => {
                        // Earlier rows are shown before a long wait.
                        report.flush()?;
                        self.worker.process(file, self.worker.open(file), write, report)?;
                        options.progress.advance(1);
                    }
                }
                totals.add(report.end_input());
            }
            report.flush()?;
        }
        if options.counts_values {
            report.write_counts(options.format)?;
        }
        Ok(())
    }

    /// All that `file` gives, if it is small enough to share the threads and the memory with other files.
    fn process_if_small(&self, file: &BatchFile, write: WriteOutputs<'_>) -> Option<Findings> {
        let weight = weight(&file.path);
        if !matches!(file.origin, Origin::File) || weight >= LARGE {
            return None;
        }
        let contents = self.worker.open(file);
        if weight >= LARGE_FAMILY && matches!(contents, Ok(Opened::Family(_))) {
            return None;
        }
        let findings = Findings::of(|report| self.worker.process(file, contents, write, report)).ok()?;
        self.worker.options.progress.advance(1);
        Some(findings)
    }

    /// How many of `files` are done before their rows are reported. Rows for positions take about as much memory as the files.
    fn group_len(&self, files: &[BatchFile]) -> usize {
        if self.worker.options.positions.is_none() {
            return files.len();
        }
        let threads = rayon::current_num_threads();
        let mut bytes = 0u64;
        let is_full = |(count, file): (usize, &BatchFile)| {
            bytes = bytes.saturating_add(weight(&file.path));
            count >= 4 * threads && bytes > LARGE * threads as u64
        };
        files.iter().enumerate().position(is_full).unwrap_or(files.len())
    }
}

/// The size of a file, where a packed one counts tenfold. A pipe counts as large, since it can be opened only once.
fn weight(path: &Path) -> u64 {
    let factor = if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz")) { 10 } else { 1 };
    path.metadata().map_or(0, |found| if found.is_file() { found.len().saturating_mul(factor) } else { LARGE })
}

/// Whether the options or the name of an input say that it is in graph6.
fn is_graph6(file: &BatchFile, options: &BatchOptions) -> bool {
    let format = options.read.format.or_else(|| Format::from_path(&file.path));
    format == Some(Format::Graph6) && !matches!(file.origin, Origin::Game(_))
}
