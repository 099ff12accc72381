//! The outputs of a batch: which name each input gets, and whether what is there already is up to date.

use std::collections::HashSet;
use std::fs;
use std::hash::{Hash, Hasher};
use std::io;
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use twox_hash::XxHash3_64;

use super::inputs::{BatchFile, FoundFiles, Origin};
use crate::base::error::{Error, ErrorKind, Note, Result};
use crate::base::text::counted;
use crate::write::save::{OutputFolder, Series, Standing, file_hash, name_hash, source_hash};

/// Goes up whenever the same input and options come to give other bytes, so that resuming writes those outputs again.
/// A test holds a hash of sample outputs, and fails when they change.
const OUTPUT_REVISION: u32 = 2;

/// The folder into which a [`Batch`](super::Batch) writes an output for each file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BatchOutputs {
    /// The folder, which is made if it is missing, and never searched for inputs.
    pub folder: PathBuf,
    /// The extension that outputs get. One `dot` file holds all the graphs of its input; any other holds one.
    pub extension: String,
    /// Whether to keep the outputs that are up to date.
    pub resume: bool,
    /// Whether to replace files that no batch wrote, or that have been changed since. Inputs are never replaced.
    pub overwrite: bool,
    /// Bytes that change whenever anything but the input would change an output, such as the options.
    pub fingerprint: Vec<u8>,
    /// Further files that are read, and so must not be replaced.
    pub other_inputs: Vec<PathBuf>,
}

impl BatchOutputs {
    /// Outputs with the given extension in `folder`, written afresh.
    pub fn new(folder: impl Into<PathBuf>, extension: &str) -> Self {
        let extension = extension.to_owned();
        Self {
            folder: folder.into(),
            extension,
            resume: false,
            overwrite: false,
            fingerprint: Vec::new(),
            other_inputs: Vec::new(),
        }
    }

    /// Makes the folder if it is missing, and returns its canonical path.
    pub(in crate::jobs) fn make_folder(&self) -> Result<PathBuf> {
        fs::create_dir_all(&self.folder)
            .and_then(|()| self.folder.canonicalize())
            .map_err(|error| self.unwritable(error))
    }

    fn unwritable(&self, error: io::Error) -> Error {
        Error::from(error).with_help("name a folder that can be written").in_file(self.folder.to_string_lossy())
    }
}

/// The output folder of a batch whose inputs are known.
#[derive(Debug)]
pub(in crate::jobs) struct Destination {
    options: BatchOutputs,
    folder: Arc<OutputFolder>,
}

impl Destination {
    /// Opens the folder, whose path is `canonical`, and takes the outputs of earlier batches out of `found`.
    pub(in crate::jobs) fn open(
        options: &BatchOutputs,
        canonical: &Path,
        shard: Option<u64>,
        found: &mut FoundFiles,
    ) -> Result<Self> {
        let mut folder =
            OutputFolder::open_for_batch(&options.folder, shard).map_err(|error| options.unwritable(error))?;
        let origin = |file: &BatchFile| [name_hash(&file.output(&options.extension)), source_hash(&file.path)];
        let origins: HashSet<_> = found.files.iter().map(origin).collect();
        // A list or a wildcard may well take in what an earlier batch wrote. An output that has been edited is an input like
        // any other. So is one that the user named, unless this batch makes it again from the same input.
        let is_earlier_output = |file: &mut BatchFile| {
            let real_path = file.path.canonicalize().unwrap_or_default();
            let Ok(name) = real_path.strip_prefix(canonical) else { return false };
            match folder.batch_origin_of(name) {
                Some(origin) => !file.is_named || origins.contains(&origin),
                None => !file.is_named && folder.standing(name) == Standing::Unverified,
            }
        };
        let earlier_outputs = found.files.extract_if(.., is_earlier_output).count();
        if earlier_outputs > 0 {
            found
                .notes
                .push(Note::new(format!("not read: {} of an earlier batch", counted(earlier_outputs, "output"))));
        }
        for input in &options.other_inputs {
            folder.protect(input);
        }
        for file in &found.files {
            if let Some(input) = file.source_path() {
                folder.protect(input);
            }
            folder.reserve(&file.output(&options.extension), &file.path);
        }
        Ok(Self { options: options.clone(), folder: Arc::new(folder) })
    }

    /// The outputs of `file`. This hashes the file, and must come before reading it, so that a file which changes meanwhile
    /// is done again next time.
    pub(in crate::jobs) fn series(&self, file: &BatchFile) -> Result<Series> {
        let name = file.output(&self.options.extension);
        self.folder.require_free(&name, Some(&file.path))?;
        let series = Series::in_batch(self.folder.clone(), name, &file.path, self.recipe(file));
        Ok(series.overwrite(self.options.overwrite))
    }

    /// A hash of all that the outputs of `input` are made from; `None` for an input that can be read only once, such as a pipe.
    fn recipe(&self, input: &BatchFile) -> Option<NonZeroU64> {
        let content = match input.source_path() {
            Some(path) => file_hash(path).ok()?,
            None if matches!(input.origin, Origin::Game(_)) => 0,
            None => return None,
        };
        let mut hasher = XxHash3_64::new();
        (env!("CARGO_PKG_VERSION"), OUTPUT_REVISION, &self.options.fingerprint).hash(&mut hasher);
        // The name tells the format, and is the title of a page.
        (input.path.file_name(), content).hash(&mut hasher);
        NonZeroU64::new(hasher.finish())
    }

    /// Whether the outputs for a file with this many graphs may stay as they are.
    pub(in crate::jobs) fn keeps(&self, series: &Series, graphs: usize) -> bool {
        self.options.resume && series.is_up_to_date(if self.options.extension == "dot" { 1 } else { graphs })
    }

    /// Makes the folder that the outputs of `file` go into.
    pub(in crate::jobs) fn make_folder_for(&self, file: &BatchFile) -> Result<()> {
        let folder = self.folder.path_of(&file.output(&self.options.extension)).with_file_name("");
        fs::create_dir_all(&folder).map_err(|error| {
            Error::new(ErrorKind::Io(error.kind()), format!("the folder {} cannot be made", folder.display()))
                .with_details([Error::from(error).to_string()])
                .with_help("move away any file of that name, or write somewhere else")
        })
    }

    /// Adds to the error of `file` that an earlier batch's output is still there, since that could be taken for today's.
    pub(in crate::jobs) fn with_older_output(&self, error: Error, file: &BatchFile) -> Error {
        let name = file.output(&self.options.extension);
        let says_so_itself = error.kind() == ErrorKind::Io(io::ErrorKind::AlreadyExists);
        if says_so_itself || matches!(self.folder.standing(&name), Standing::Missing | Standing::Foreign) {
            return error;
        }
        error.followed_by(&format!("; an older output is still in {}", self.folder.path_of(&name).display()))
    }
}
