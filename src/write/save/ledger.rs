//! Remembers which files of a folder this program wrote, and from what.
//!
//! The ledger is a hidden file in that folder. It has a line of five XXH3 hashes for each output: of its name, its recipe, its
//! content, the name of its series, and the path of its input. A line is written just before its output appears, so not even a
//! kill leaves a file of ours that the ledger does not know.
//!
//! In versions 1 and 2 of the format, a line has only the name's hash and one that mixes all the rest.

use std::collections::HashMap;
use std::fs::{self, File, OpenOptions};
use std::hash::Hasher;
use std::io::{self, BufRead, BufReader, Write};
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use twox_hash::XxHash3_64;

const NAME: &str = ".grundy-resume";

/// What a line of the ledger says of an output. Each field is a hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    /// Everything that a batch made the output from: the input, the options and the program. `None` is written as 0.
    pub(super) recipe: Option<NonZeroU64>,
    pub(super) content: u64,
    /// The name of the series that it belongs to.
    pub(super) series: u64,
    /// The [path](source_hash) of the input that a batch made it from, and otherwise 0.
    pub(super) source: u64,
}

/// Whose a file is, as far as the ledger can tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Standing {
    /// Nothing has that name.
    Missing,
    /// This program wrote it, and it is unchanged.
    Ours,
    /// This program wrote it, and it has been changed since.
    Edited,
    /// This program wrote it, but its line is in an older format, which cannot tell whether it has been changed.
    Unverified,
    /// The ledger does not know it.
    Foreign,
}

/// What earlier runs have recorded, and the file that this one records in.
#[derive(Debug)]
pub(super) struct Ledger {
    folder: PathBuf,
    /// The entries for the hash of each name. A name that only lines of the older formats know has none.
    entries: HashMap<u64, Vec<Entry>>,
    own_path: PathBuf,
    /// It is opened for the first record, so that a run which records nothing leaves no ledger behind.
    own_file: Mutex<Option<File>>,
}

impl Ledger {
    /// The ledger of `folder`, without those of shards.
    pub(super) fn open(folder: &Path) -> Self {
        let mut ledger = Self::empty(folder, NAME);
        ledger.read(&folder.join(NAME));
        ledger
    }

    /// The ledgers of all shards as one. Each shard appends to its own, since machines may share the folder.
    pub(super) fn open_with_shards(folder: &Path, shard: Option<u64>) -> io::Result<Self> {
        let own_name = shard.map_or_else(|| NAME.to_owned(), |shard| format!("{NAME}-{shard}"));
        let mut ledger = Self::empty(folder, &own_name);
        for file in fs::read_dir(folder)?.flatten() {
            if file.file_name().as_encoded_bytes().starts_with(NAME.as_bytes()) {
                ledger.read(&file.path());
            }
        }
        // If the folder cannot be written, that is better said once than for every file.
        ledger.append("")?;
        Ok(ledger)
    }

    fn empty(folder: &Path, own_name: &str) -> Self {
        let own_path = folder.join(own_name);
        Self { folder: folder.to_owned(), entries: HashMap::new(), own_path, own_file: Mutex::default() }
    }

    /// Adds the lines of one file. What cannot be read is left out, which is safe: it only makes fewer files count as ours.
    fn read(&mut self, path: &Path) {
        let Ok(file) = open_regular(path) else { return };
        for line in BufReader::new(file).split(b'\n').map_while(Result::ok) {
            let hashes: Result<Vec<_>, _> =
                String::from_utf8_lossy(&line).split_whitespace().map(|hash| u64::from_str_radix(hash, 16)).collect();
            match hashes.unwrap_or_default()[..] {
                [name, recipe, content, series, source] => {
                    let recipe = NonZeroU64::new(recipe);
                    self.entries.entry(name).or_default().push(Entry { recipe, content, series, source });
                }
                [name, _] => {
                    self.entries.entry(name).or_default();
                }
                _ => {}
            }
        }
    }

    /// All that has been recorded of the file `name`, whatever it holds now.
    pub(super) fn entries(&self, name: &Path) -> &[Entry] {
        self.entries.get(&name_hash(name)).map_or(&[], Vec::as_slice)
    }

    /// The entries that describe the file `name` as it is now. A link in its place is someone else's doing, and matches none.
    pub(super) fn matching_entries(&self, name: &Path) -> Vec<Entry> {
        let path = self.folder.join(name);
        match file_hash(&path) {
            Ok(content) if !path.is_symlink() => {
                self.entries(name).iter().copied().filter(|entry| entry.content == content).collect()
            }
            _ => Vec::new(),
        }
    }

    pub(super) fn standing(&self, name: &Path) -> Standing {
        let Ok(found) = self.folder.join(name).symlink_metadata() else { return Standing::Missing };
        match self.entries.get(&name_hash(name)) {
            None => Standing::Foreign,
            Some(entries) if entries.is_empty() && found.is_file() => Standing::Unverified,
            Some(_) if self.matching_entries(name).is_empty() => Standing::Edited,
            Some(_) => Standing::Ours,
        }
    }

    /// Records that the file `name` is about to be written.
    pub(super) fn record(&self, name: &Path, entry: Entry) -> io::Result<()> {
        if self.entries(name).contains(&entry) {
            return Ok(());
        }
        let Entry { recipe, content, series, source } = entry;
        let recipe = recipe.map_or(0, NonZeroU64::get);
        let name = name_hash(name);
        self.append(&format!("{name:016x} {recipe:016x} {content:016x} {series:016x} {source:016x}\n"))
    }

    fn append(&self, line: &str) -> io::Result<()> {
        let mut own_file = self.own_file.lock().expect("nothing panics while it holds the ledger");
        let file = match own_file.take() {
            Some(file) => file,
            None if self.own_path.symlink_metadata().is_ok_and(|found| !found.is_file()) => {
                return Err(io::Error::other(format!("{NAME} is not a regular file")));
            }
            None => OpenOptions::new().append(true).create(true).open(&self.own_path)?,
        };
        own_file.insert(file).write_all(line.as_bytes())
    }

    /// The file that this run records in.
    pub(super) fn path(&self) -> &Path {
        &self.own_path
    }
}

pub(crate) fn name_hash(name: &Path) -> u64 {
    XxHash3_64::oneshot(name.as_os_str().as_encoded_bytes())
}

/// The hash of an input's path, however that is spelled.
pub(crate) fn source_hash(input: &Path) -> u64 {
    name_hash(&input.canonicalize().unwrap_or_default())
}

/// The hash of a file's bytes.
pub(crate) fn file_hash(path: &Path) -> io::Result<u64> {
    let mut hashing = Hashing::new(io::sink());
    io::copy(&mut BufReader::with_capacity(1 << 16, open_regular(path)?), &mut hashing)?;
    Ok(hashing.hash())
}

/// Opens a file that is no pipe or device, since reading one of those would use it up or never end.
fn open_regular(path: &Path) -> io::Result<File> {
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    File::open(path)
}

/// A writer that hashes the bytes on their way through it.
pub(super) struct Hashing<W> {
    out: W,
    hasher: XxHash3_64,
}

impl<W> Hashing<W> {
    pub(super) fn new(out: W) -> Self {
        Self { out, hasher: XxHash3_64::new() }
    }

    pub(super) fn hash(&self) -> u64 {
        self.hasher.finish()
    }
}

impl<W: Write> Write for Hashing<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.out.write(bytes)?;
        self.hasher.write(&bytes[..written]);
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
