//! The numbered files that one input gives, such as the steps of a lecture or a picture for each of its graphs.

use std::ffi::OsString;
use std::fs;
use std::io::{self, Write};
use std::num::NonZeroU64;
use std::path::{Path, PathBuf, is_separator};
use std::sync::Arc;

use super::folder::OutputFolder;
use super::ledger::{Entry, Hashing, Standing, file_hash, name_hash, source_hash};
use super::whole::{packed_as_named, unpacked_name, write_bytes, write_file};
use crate::base::error::{Error, Note, Result};
use crate::base::text::counted;

/// No series has a number with more digits than this.
const MOST_DIGITS: usize = 10;

/// How the files of a [`Series`] are named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Numbering {
    /// `x.svg` is followed by `x.2.svg`.
    Graphs,
    /// `x.svg` gives `x-1.svg`, `x-2.svg` and so on. The numbers have one length, so that the files sort in their order.
    Steps,
}

/// One or more files that are named after a single path.
///
/// Of those that the user did not name, it replaces only what it wrote itself and nobody has changed since.
#[derive(Debug)]
pub struct Series {
    folder: Arc<OutputFolder>,
    /// The path below the folder that the files are named after.
    name: PathBuf,
    numbering: Numbering,
    /// The extension of numbered files, if `name` has none.
    extension: String,
    /// In a batch, the input that the files are made from. There the user has given none of their names.
    source: Option<PathBuf>,
    /// A hash of all that the files are made from, if that is known.
    recipe: Option<NonZeroU64>,
    overwrite: bool,
}

impl Series {
    /// The series that is named after `path`. It never replaces one of `inputs`, unless that is `path` itself.
    ///
    /// Numbered files get `extension` if `path` has none.
    pub fn new(path: &Path, numbering: Numbering, extension: &str, inputs: &[&Path]) -> Self {
        let (parent, name) = match path.parent().zip(path.file_name()) {
            // A path that ends in a slash names a folder, and must not turn into the name of a file.
            Some((parent, name)) if !path.to_string_lossy().ends_with(is_separator) => (parent, Path::new(name)),
            _ => (Path::new(""), path),
        };
        let mut folder = OutputFolder::open(parent);
        for input in inputs {
            folder.protect(input);
        }
        let folder = Arc::new(folder);
        let extension = extension.to_owned();
        Self { folder, name: name.to_owned(), numbering, extension, source: None, recipe: None, overwrite: false }
    }

    /// The outputs of `input` in a batch.
    pub(crate) fn in_batch(folder: Arc<OutputFolder>, name: PathBuf, input: &Path, recipe: Option<NonZeroU64>) -> Self {
        let source = Some(input.to_owned());
        Self { folder, name, numbering: Numbering::Graphs, extension: String::new(), source, recipe, overwrite: false }
    }

    /// Sets whether files may be replaced that this program did not write, or that have been changed. Inputs never are.
    #[must_use]
    pub fn overwrite(self, overwrite: bool) -> Self {
        Self { overwrite, ..self }
    }

    /// The paths of the files, if there are `count` of them.
    pub fn paths(&self, count: usize) -> Vec<PathBuf> {
        self.names(count).iter().map(|name| self.folder.path_of(name)).collect()
    }

    /// Writes `count` files, and removes what is left of a longer series of the same name.
    ///
    /// `content` writes the file with the given index, from 0, and returns any notes. It may be asked twice for one file.
    /// If any file may not be replaced, none is written.
    pub fn write(
        &self,
        count: usize,
        mut content: impl FnMut(usize, &mut dyn Write) -> Result<Vec<Note>>,
    ) -> Result<Vec<Note>> {
        let names = self.names(count);
        let mut notes = Vec::new();
        for (index, name) in names.iter().enumerate() {
            if !self.is_named_by_user(name) {
                notes.extend(self.make_way(name, |out| content(index, out))?);
            }
        }
        for (index, name) in names.iter().enumerate() {
            for note in self.write_one(name, |out| content(index, out))? {
                if !notes.contains(&note) {
                    notes.push(note);
                }
            }
        }
        notes.extend(self.remove_leftovers(count)?);
        Ok(notes)
    }

    /// Whether `count` files are there, unchanged and made from this very recipe.
    pub(crate) fn is_up_to_date(&self, count: usize) -> bool {
        let is_current = |name: &PathBuf| {
            self.folder.require_free(name, self.source.as_deref()).is_ok()
                && self.folder.ledger.matching_entries(name).iter().any(|entry| entry.recipe == self.recipe)
        };
        self.recipe.is_some() && self.names(count).iter().all(is_current)
    }

    fn is_named_by_user(&self, name: &Path) -> bool {
        self.source.is_none() && name == self.name
    }

    fn names(&self, count: usize) -> Vec<PathBuf> {
        (1..=count).map(|number| self.numbered(number, digits(count))).collect()
    }

    /// The name of the file with this number, from 1. Steps are padded to `digits`.
    fn numbered(&self, number: usize, digits: usize) -> PathBuf {
        let suffix = match self.numbering {
            Numbering::Graphs if number == 1 => return self.name.clone(),
            Numbering::Graphs => format!(".{number}."),
            Numbering::Steps => format!("-{number:0digits$}."),
        };
        let unpacked = unpacked_name(&self.name);
        let mut file_name = OsString::from(unpacked.file_stem().unwrap_or_default());
        file_name.push(suffix);
        file_name.push(unpacked.extension().unwrap_or(self.extension.as_ref()));
        match self.name.extension() {
            Some(packing) if packing.eq_ignore_ascii_case("svgz") => file_name.push("z"),
            Some(packing) if unpacked != self.name => file_name.extend([".".as_ref(), packing]),
            _ => {}
        }
        self.name.with_file_name(file_name)
    }

    /// Makes sure that nothing is lost if `content` replaces the file `name`, or else fails.
    fn make_way(&self, name: &Path, content: impl FnOnce(&mut dyn Write) -> Result<Vec<Note>>) -> Result<Option<Note>> {
        self.folder.require_free(name, self.source.as_deref())?;
        if self.overwrite {
            return Ok(None);
        }
        let standing = self.folder.standing(name);
        if matches!(standing, Standing::Missing | Standing::Ours) {
            return Ok(None);
        }
        // Whoever wrote the file, it loses nothing by being replaced with the same bytes.
        let mut new = Hashing::new(io::sink());
        packed_as_named(name, &mut new, content)?;
        if file_hash(&self.folder.path_of(name)).is_ok_and(|old| old == new.hash()) {
            Ok(None)
        } else if standing == Standing::Unverified {
            self.folder.keep_copy(name).map(Some)
        } else {
            Err(self.folder.refusal(name, standing))
        }
    }

    fn write_one(&self, name: &Path, content: impl FnOnce(&mut dyn Write) -> Result<Vec<Note>>) -> Result<Vec<Note>> {
        let path = self.folder.path_of(name);
        if self.is_named_by_user(name) {
            return write_file(&path, content);
        }
        // It is the link that is in the way. The file that it leads to is not ours to replace.
        if self.overwrite && path.is_symlink() {
            fs::remove_file(&path).map_err(|error| Error::from(error).while_writing(&path.to_string_lossy()))?;
        }
        write_bytes(&path, |out| {
            let mut out = Hashing::new(out);
            let notes = packed_as_named(name, &mut out, content)?;
            let ledger = &self.folder.ledger;
            let source = self.source.as_deref().map_or(0, source_hash);
            let entry = Entry { recipe: self.recipe, content: out.hash(), series: name_hash(&self.name), source };
            ledger
                .record(name, entry)
                .map_err(|error| Error::from(error).while_writing(&ledger.path().to_string_lossy()))?;
            Ok(notes)
        })
    }

    /// The names that earlier runs of this series had, and that one of `count` files does not have.
    fn earlier_names(&self, count: usize) -> Vec<PathBuf> {
        let lengths = match self.numbering {
            Numbering::Graphs => digits(count)..=digits(count),
            Numbering::Steps => 1..=MOST_DIGITS,
        };
        let mut names = Vec::new();
        for length in lengths {
            let first = if length == digits(count) { count + 1 } else { 1 };
            let numbers =
                (first..).take_while(|&number| self.numbering == Numbering::Graphs || digits(number) <= length);
            let candidates = numbers.map(|number| self.numbered(number, length));
            names.extend(candidates.take_while(|name| self.folder.ledger.entries(name).iter().any(|it| self.owns(it))));
        }
        names
    }

    fn owns(&self, entry: &Entry) -> bool {
        entry.series == name_hash(&self.name)
    }

    /// Removes the files of an earlier run that would be taken for part of this one. Those that were changed stay.
    fn remove_leftovers(&self, count: usize) -> Result<Vec<Note>> {
        let mut notes = Vec::new();
        let mut removed = 0;
        for name in self.earlier_names(count) {
            if self.folder.require_free(&name, self.source.as_deref()).is_err() {
                continue;
            }
            let path = self.folder.path_of(&name);
            if self.folder.ledger.matching_entries(&name).iter().any(|entry| self.owns(entry)) {
                fs::remove_file(&path).map_err(|error| Error::from(error).while_writing(&path.to_string_lossy()))?;
                removed += 1;
            } else if self.folder.standing(&name) == Standing::Edited {
                let text =
                    format!("{} is left from an earlier run, and stays since it has been changed", path.display());
                notes.push(Note::new(text));
            }
        }
        if removed > 0 {
            notes.push(Note::new(format!("removed {} left from an earlier run", counted(removed, "numbered file"))));
        }
        Ok(notes)
    }
}

fn digits(number: usize) -> usize {
    number.to_string().len()
}
