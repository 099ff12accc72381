//! Remembers which outputs are up to date, so that a batch can be resumed.
//!
//! The ledger is a hidden file in the output folder, with a line for each finished output: a hash of the output's
//! name, and one of its name and content together with the input's content and the options. A line is written
//! after its output, so a kill in between costs only the work of writing that output again.

use std::collections::HashSet;
use std::fs::{self, File, OpenOptions};
use std::hash::Hasher;
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use twox_hash::XxHash3_64;

const NAME: &str = ".grundy-resume";

/// What earlier batches have recorded, and the file that this one records in.
#[derive(Debug)]
pub(super) struct Ledger {
    folder: PathBuf,
    /// Everything but the input that an output depends on.
    options: Vec<u8>,
    /// The first hash of each line.
    names: HashSet<u64>,
    /// The second hash of each line.
    stamps: HashSet<u64>,
    file: File,
}

fn name_hash(output: &Path) -> u64 {
    XxHash3_64::oneshot(output.as_os_str().as_encoded_bytes())
}

impl Ledger {
    /// Reads the ledgers of all shards. Each shard appends to its own, since machines may share the folder.
    pub(super) fn open(folder: &Path, shard: Option<u64>, options: Vec<u8>) -> io::Result<Self> {
        let (mut names, mut stamps) = (HashSet::new(), HashSet::new());
        for entry in fs::read_dir(folder)?
            .flatten()
            .filter(|entry| entry.file_name().as_encoded_bytes().starts_with(NAME.as_bytes()))
        {
            for line in BufReader::new(File::open(entry.path())?).lines().map_while(Result::ok) {
                let mut hashes = line.split(' ').map(|hash| u64::from_str_radix(hash, 16).ok());
                names.extend(hashes.next().flatten());
                stamps.extend(hashes.next().flatten());
            }
        }
        let own = folder.join(shard.map_or_else(|| NAME.to_owned(), |shard| format!("{NAME}-{shard}")));
        Ok(Self {
            folder: folder.to_owned(),
            options,
            names,
            stamps,
            file: OpenOptions::new().append(true).create(true).open(own)?,
        })
    }

    /// Whether an earlier batch wrote this file.
    pub(super) fn wrote(&self, path: &Path) -> bool {
        !self.names.is_empty()
            && path.canonicalize().is_ok_and(|real| {
                real.strip_prefix(&self.folder).is_ok_and(|output| self.names.contains(&name_hash(output)))
            })
    }

    /// Whether `output` is as it was when it was written from an input with the hash `input`, under the same options.
    pub(super) fn is_current(&self, input: u64, output: &Path) -> bool {
        self.stamp(input, output).is_ok_and(|stamp| self.stamps.contains(&stamp))
    }

    /// Records that `output` has just been written from an input with the hash `input`.
    pub(super) fn record(&self, input: u64, output: &Path) -> io::Result<()> {
        let stamp = self.stamp(input, output)?;
        if self.stamps.contains(&stamp) {
            Ok(())
        } else {
            (&self.file).write_all(format!("{:016x} {stamp:016x}\n", name_hash(output)).as_bytes())
        }
    }

    fn stamp(&self, input: u64, output: &Path) -> io::Result<u64> {
        let hashes = [input, name_hash(output), content_hash(&self.folder.join(output))?].map(u64::to_le_bytes);
        Ok(XxHash3_64::oneshot(&[hashes.as_flattened(), &self.options].concat()))
    }
}

/// The XXH3 hash of a file's bytes.
pub(super) fn content_hash(path: &Path) -> io::Result<u64> {
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    let (mut reader, mut hasher) = (BufReader::with_capacity(1 << 16, File::open(path)?), XxHash3_64::new());
    loop {
        let block = reader.fill_buf()?;
        if block.is_empty() {
            return Ok(hasher.finish());
        }
        hasher.write(block);
        let len = block.len();
        reader.consume(len);
    }
}
