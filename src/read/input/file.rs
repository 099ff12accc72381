//! Reads a file, and notices if it changes meanwhile.
//!
//! A large file is not loaded whole, since its text can be several times the size of its graph. It is read in blocks
//! instead, perhaps more than once: annotation copies it to the output after parsing it. Another program may rewrite
//! it at any point, so after each read its size and modification time are compared with those that it had when it
//! was opened. A block is handed on only if they are the same, and so no result ever mixes two versions of a file.

use std::fs::{File, Metadata};
use std::io::{self, Read};
use std::path::Path;
use std::time::SystemTime;

use crate::base::error::{Error, ErrorKind, Result};

/// A smaller file is loaded whole.
const READ_IN_BLOCKS_FROM: u64 = 2 << 20;

/// The bytes of a file, in memory or still on disk.
pub(super) enum Content {
    Memory(Vec<u8>),
    Disk(DiskFile),
}

impl Content {
    pub(super) fn open(path: &Path) -> Result<Self> {
        let mut file = File::open(path)?;
        let metadata = file.metadata()?;
        let stamp = Stamp::of(&metadata);
        if metadata.is_file() && stamp.len >= READ_IN_BLOCKS_FROM {
            return Ok(Self::Disk(DiskFile {
                #[cfg(unix)]
                file,
                #[cfg(not(unix))]
                path: std::path::absolute(path)?,
                stamp,
            }));
        }
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        // A pipe's modification time changes with every write to it.
        if metadata.is_file() {
            stamp.require_unchanged(&file)?;
        }
        Ok(Self::Memory(bytes))
    }

    pub(super) fn len(&self) -> usize {
        match self {
            Self::Memory(bytes) => bytes.len(),
            Self::Disk(file) => file.stamp.len as usize,
        }
    }

    /// Fills `buffer` with the bytes from `offset` on, which must exist.
    pub(super) fn read_into(&self, offset: usize, buffer: &mut [u8]) -> Result<()> {
        match self {
            Self::Memory(bytes) => buffer.copy_from_slice(&bytes[offset..][..buffer.len()]),
            Self::Disk(file) => file.read_into(offset as u64, buffer)?,
        }
        Ok(())
    }
}

/// What tells one version of a file from another.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Stamp {
    len: u64,
    modified: Option<SystemTime>,
}

impl Stamp {
    fn of(metadata: &Metadata) -> Self {
        Self { len: metadata.len(), modified: metadata.modified().ok() }
    }

    fn require_unchanged(self, file: &File) -> Result<()> {
        if Self::of(&file.metadata()?) == self {
            return Ok(());
        }
        Err(Error::new(ErrorKind::Io(io::ErrorKind::InvalidData), "the file changed while it was being read")
            .with_help("wait until it is written, and read it again"))
    }
}

/// A large file that any thread can read any part of.
///
/// On Unix it is held open, so it stays readable if it is renamed, replaced or deleted. Windows cannot replace an open
/// file, which annotating in place must do, so there it is opened again for each block.
pub(super) struct DiskFile {
    #[cfg(unix)]
    file: File,
    #[cfg(not(unix))]
    path: std::path::PathBuf,
    stamp: Stamp,
}

impl DiskFile {
    #[cfg(unix)]
    fn read_into(&self, offset: u64, buffer: &mut [u8]) -> Result<()> {
        let read = std::os::unix::fs::FileExt::read_exact_at(&self.file, buffer, offset);
        self.stamp.require_unchanged(&self.file)?;
        Ok(read?)
    }

    #[cfg(not(unix))]
    fn read_into(&self, offset: u64, buffer: &mut [u8]) -> Result<()> {
        let mut file = File::open(&self.path)?;
        let read = io::Seek::seek(&mut file, io::SeekFrom::Start(offset)).and_then(|_| file.read_exact(buffer));
        self.stamp.require_unchanged(&file)?;
        Ok(read?)
    }
}
