//! A folder into which files are written under names that the user did not give, and what must not be replaced there.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::ledger::{Ledger, Standing};
use crate::base::error::{Error, ErrorKind, Note, Remedy, Result, Setting, remedy};

/// Where a file is kept that had to be replaced, although the ledger could not tell whether it was changed.
const COPIES: &str = ".grundy-replaced";

/// A folder with its ledger. The *name* of a file is its path below this folder.
#[derive(Debug)]
pub(crate) struct OutputFolder {
    /// The folder, as the user wrote it.
    path: PathBuf,
    pub(super) ledger: Ledger,
    /// The canonical paths of the inputs.
    inputs: HashSet<PathBuf>,
    /// In a batch, the input that each name is reserved for.
    reserved: HashMap<PathBuf, PathBuf>,
}

impl OutputFolder {
    /// The folder of a single series. Nothing is written to it yet.
    pub(super) fn open(path: &Path) -> Self {
        Self::with_ledger(path, Ledger::open(path))
    }

    /// The folder of a batch, which the other shards may be writing to as well.
    pub(crate) fn open_for_batch(path: &Path, shard: Option<u64>) -> io::Result<Self> {
        Ok(Self::with_ledger(path, Ledger::open_with_shards(path, shard)?))
    }

    fn with_ledger(path: &Path, ledger: Ledger) -> Self {
        Self { path: path.to_owned(), ledger, inputs: HashSet::new(), reserved: HashMap::new() }
    }

    /// Makes sure that no output replaces `input`.
    pub(crate) fn protect(&mut self, input: &Path) {
        if let Ok(canonical) = input.canonicalize() {
            self.inputs.insert(canonical);
        }
    }

    /// Keeps `name` for the output of `input`, unless an earlier input has it.
    pub(crate) fn reserve(&mut self, name: &Path, input: &Path) {
        self.reserved.entry(name.to_owned()).or_insert_with(|| input.to_owned());
    }

    pub(crate) fn path_of(&self, name: &Path) -> PathBuf {
        self.path.join(name)
    }

    pub(crate) fn standing(&self, name: &Path) -> Standing {
        self.ledger.standing(name)
    }

    /// If a batch wrote the file `name` and it is unchanged, the hashes of the name of its series and of its input's path.
    pub(crate) fn batch_origin_of(&self, name: &Path) -> Option<[u64; 2]> {
        let entries = self.ledger.matching_entries(name);
        entries.iter().rfind(|entry| entry.recipe.is_some()).map(|entry| [entry.series, entry.source])
    }

    /// Fails if the file `name` is an input, or is reserved for another input than `source`.
    pub(crate) fn require_free(&self, name: &Path, source: Option<&Path>) -> Result<()> {
        if self.path_of(name).canonicalize().is_ok_and(|canonical| self.inputs.contains(&canonical)) {
            let text = format!("the output {} would replace an input", self.path_of(name).display());
            return Err(in_the_way(text, "move that input away, or write somewhere else".into()));
        }
        match self.reserved.get(name) {
            Some(other) if Some(other.as_path()) != source => {
                let text = format!("it would share the output {} with {}", name.display(), other.display());
                Err(in_the_way(text, "rename one of the two".into()))
            }
            _ => Ok(()),
        }
    }

    /// The error for a file that may not be replaced, because of its `standing`.
    pub(super) fn refusal(&self, name: &Path, standing: Standing) -> Error {
        let cause = match standing {
            Standing::Edited => "has been changed since grundy wrote it",
            _ => "already exists, and grundy has no record of writing it",
        };
        let remedy = remedy!["move it away, write somewhere else, or pass ", Setting::Overwrite, " to replace it"];
        in_the_way(format!("{} {cause}", self.path_of(name).display()), remedy)
    }

    /// Copies the file `name` to where it is safe, and says so.
    pub(super) fn keep_copy(&self, name: &Path) -> Result<Note> {
        let original = self.path_of(name);
        // The extension keeps the copy from being taken for a game.
        let mut copy = self.path.join(COPIES).join(name).with_added_extension("old");
        while copy.exists() {
            copy.add_extension("old");
        }
        let copied = fs::create_dir_all(copy.with_file_name("")).and_then(|()| fs::copy(&original, &copy));
        copied.map_err(|error| Error::from(error).while_writing(&copy.to_string_lossy()))?;
        let kept = format!("a copy is kept as {}, which you may delete", copy.display());
        Ok(Note::new(format!("an earlier release wrote {}; in case it was edited, {kept}", original.display())))
    }
}

fn in_the_way(text: String, remedy: Remedy) -> Error {
    Error::new(ErrorKind::Io(io::ErrorKind::AlreadyExists), text).with_remedy(remedy)
}
