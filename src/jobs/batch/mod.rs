//! Solves many files, with a summary row and optionally an output for each.
//!
//! Small files run side by side, one to a thread, and a large one runs alone on all threads. Rows are handed over in
//! the order of the paths, a few dozen at a time, so the memory does not grow with the number of files. A file that
//! fails gets an error row, and the rest go on.

pub(super) mod inputs;
mod list;
mod options;
pub(super) mod outputs;
mod worker;

use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use inputs::{BatchFile, FoundFiles};
pub use list::listed_paths;
pub use options::BatchOptions;
pub use outputs::BatchOutputs;
use outputs::Destination;
use rayon::prelude::*;
pub use worker::FileReport;
use worker::{Worker, WriteOutputs};

use super::loader::require_no_scores;
use crate::base::error::{Error, Note, Result};
use crate::read::game::Keep;
use crate::write::report::{BatchFormat, BatchSummary, Column, Condition, TableFormat};

/// A file of this many bytes is worked on alone, by all threads. A packed one counts tenfold.
const LARGE: u64 = 8 << 20;

/// Some files that are ready to be solved.
///
/// ```
/// let batch = grundy::Batch::find(&["graphs/first.dot".into()], &[], Default::default())?;
/// let mut rows = Vec::new();
/// batch.run(&|_, _, _| Ok(Vec::new()), &mut rows, |report| assert!(!report.has_failed))?;
/// assert_eq!(rows, b"graphs/first.dot  5          7          4             1       N        -\n");
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Debug)]
pub struct Batch {
    files: Vec<BatchFile>,
    notes: Vec<Note>,
    worker: Worker,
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
        if let Some((game, _)) = &options.game {
            require_no_scores(&options.read, game)?;
            options.outputs = None;
            options.positions = None;
            options.show.clear();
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
        let summary = if options.game.is_some() { summary.of_boards() } else { summary };
        Ok(Self { files, notes, worker: Worker { options, summary, destination } })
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
        self.worker.summary.header()
    }

    /// Solves every file. `write` writes the outputs of one, and `report` is told what became of it.
    ///
    /// The summary's rows go to `rows` as the work goes on, in whole lines. It fails only if that does.
    pub fn run(
        &self,
        write: WriteOutputs<'_>,
        rows: &mut dyn Write,
        mut report: impl FnMut(&FileReport),
    ) -> Result<()> {
        let mut rows = BufWriter::with_capacity(1 << 16, rows);
        // Pictures are slow, so fewer of them are made before their rows are reported.
        let draws = self.worker.options.outputs.as_ref().is_some_and(|outputs| outputs.extension != "dot");
        let most_files = rayon::current_num_threads() * if draws { 4 } else { 64 };
        let mut rest = &self.files[..];
        while !rest.is_empty() {
            let (group, later) = rest.split_at(self.group_len(&rest[..most_files.min(rest.len())]));
            rest = later;
            let if_small = |file: &BatchFile| {
                if weight(&file.path) >= LARGE {
                    return None;
                }
                let mut own_rows = Vec::new();
                Some((self.worker.process(file, write, &mut own_rows).ok()?, own_rows))
            };
            let small: Vec<_> = group.par_iter().with_max_len(4).map(if_small).collect();
            for (file, done) in group.iter().zip(small) {
                // Earlier rows are shown before a file's notes, and before a long wait.
                if done.as_ref().is_none_or(|(done, _)| !done.notes.is_empty()) {
                    rows.flush()?;
                }
                match done {
                    Some((done, own_rows)) => {
                        report(&done);
                        rows.write_all(&own_rows)?;
                    }
                    // The rows of a large file are never all in memory.
                    None => report(&self.worker.process(file, write, &mut rows)?),
                }
            }
            rows.flush()?;
        }
        Ok(())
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

/// The size of a file, where a packed one counts tenfold.
fn weight(path: &Path) -> u64 {
    let factor = if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz")) { 10 } else { 1 };
    path.metadata().map_or(0, |found| found.len().saturating_mul(factor))
}
