//! The text of an input file.

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use super::decode::{self, Storage};
use super::fault::{Fault, locate};
use crate::memory::MappedFile;
use crate::{Error, Message, Note, ReadOptions, Result};

/// Smaller files are read faster than they are mapped.
const MAPPED_FROM: u64 = 1 << 20;

enum Bytes {
    Owned(Vec<u8>),
    Mapped(MappedFile),
}

impl Bytes {
    fn as_slice(&self) -> &[u8] {
        match self {
            Self::Owned(bytes) => bytes,
            Self::Mapped(file) => file,
        }
    }
}

/// A file, unpacked and decoded, with the options by which it is read. It is cheap to clone.
#[derive(Clone)]
pub struct Source {
    name: Arc<str>,
    bytes: Arc<Bytes>,
    /// Where the text starts in `bytes`, after a byte order mark.
    start: usize,
    storage: Storage,
    options: Arc<ReadOptions>,
}

impl Source {
    /// Opens a file. A large one is mapped, and must not be rewritten in place while the source is in use.
    pub fn open(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Self> {
        let name = path.as_ref().to_string_lossy();
        let load = || {
            let mut file = File::open(path.as_ref())?;
            let size = file.metadata()?.len();
            if let Some(mapped) = (size >= MAPPED_FROM).then(|| MappedFile::new(&file).ok()).flatten() {
                return Ok(Bytes::Mapped(mapped));
            }
            let mut bytes = Vec::new();
            file.read_to_end(&mut bytes).map(|_| Bytes::Owned(bytes))
        };
        Self::new(&name, load().map_err(Error::from), options)
    }

    /// Reads a stream to its end. `name` appears in messages, and its extension hints at the format.
    pub fn from_reader(name: &str, mut reader: impl Read, options: &ReadOptions) -> Result<Self> {
        let mut bytes = Vec::new();
        let read = reader.read_to_end(&mut bytes);
        Self::new(name, read.map(|_| Bytes::Owned(bytes)).map_err(Error::from), options)
    }

    /// Takes the contents of a file. `name` appears in messages, and its extension hints at the format.
    pub fn from_bytes(name: &str, bytes: impl Into<Vec<u8>>, options: &ReadOptions) -> Result<Self> {
        Self::new(name, Ok(Bytes::Owned(bytes.into())), options)
    }

    fn new(name: &str, bytes: Result<Bytes>, options: &ReadOptions) -> Result<Self> {
        let decoded = bytes.and_then(|mut bytes| {
            if decode::is_gzip(bytes.as_slice()) {
                options.progress.phase("unpack", None);
                bytes = Bytes::Owned(decode::gunzip(bytes.as_slice(), options.max_unpacked)?);
            }
            let storage = Storage::detect(bytes.as_slice(), options.encoding.as_deref())?;
            let start = if storage.is_utf8() { storage.mark_len } else { 0 };
            if !storage.is_utf8() {
                bytes = Bytes::Owned(storage.decode(bytes.as_slice())?);
            }
            decode::require_text(&bytes.as_slice()[start..])?;
            Ok(Self { name: name.into(), bytes: Arc::new(bytes), start, storage, options: Arc::new(options.clone()) })
        });
        decoded.map_err(|error| error.in_file(name))
    }

    /// The name that messages use.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn options(&self) -> &ReadOptions {
        &self.options
    }

    pub(crate) fn storage(&self) -> Storage {
        self.storage
    }

    /// UTF-8, unless the file was in an unmarked one-byte encoding.
    #[inline]
    pub(crate) fn text(&self) -> &[u8] {
        &self.bytes.as_slice()[self.start..]
    }

    /// The same file with other text.
    pub(crate) fn with_text(&self, text: Vec<u8>) -> Self {
        Self { bytes: Arc::new(Bytes::Owned(text)), start: 0, ..self.clone() }
    }

    pub(crate) fn with_options(&self, change: impl FnOnce(&mut ReadOptions)) -> Self {
        let mut options = self.options().clone();
        change(&mut options);
        Self { options: Arc::new(options), ..self.clone() }
    }

    /// The text as UTF-8, with a note if that took reading it as Windows-1252.
    pub(crate) fn as_utf8(&self, notes: &mut Vec<Note>) -> Result<Self> {
        let Err(invalid) = str::from_utf8(self.text()) else {
            return Ok(self.clone());
        };
        let at = invalid.valid_up_to()..invalid.valid_up_to() + 1;
        // UTF-8 with a stray byte is damaged, and another encoding would garble all its good characters.
        let good_bytes: usize =
            self.text().utf8_chunks().map(|chunk| chunk.valid().bytes().filter(|b| !b.is_ascii()).count()).sum();
        let bad_bytes: usize = self.text().utf8_chunks().map(|chunk| chunk.invalid().len()).sum();
        if self.storage.mark_len > 0 || self.options.encoding.is_some() || good_bytes >= 2 * bad_bytes {
            return Err(self.error(Fault::new(
                at,
                "this is not valid UTF-8",
                "name the file's encoding with --encoding, or save it as UTF-8",
            )));
        }
        let help = "if names look wrong, name the encoding, as in --encoding gbk";
        notes.push(self.note(Fault::new(at, "the file is not UTF-8, so it is read as Windows-1252", help)));
        Ok(self.with_text(Storage { encoding: encoding_rs::WINDOWS_1252, ..Storage::PLAIN }.decode(self.text())?))
    }

    /// Says that `range` of the text is done with, so that a mapped file does not stay in memory.
    pub(crate) fn release(&self, range: Range<usize>) {
        if let Bytes::Mapped(file) = &*self.bytes {
            file.release(range.start + self.start..range.end + self.start);
        }
    }

    fn message(&self, fault: Fault) -> Message {
        let location = Some(locate(self.text(), fault.0.span));
        let help = Some(fault.0.help).filter(|help| !help.is_empty());
        Message { text: fault.0.text, details: Vec::new(), help, file: Some(self.name.to_string()), location }
    }

    pub(crate) fn error(&self, fault: Fault) -> Error {
        Error::with_message(fault.0.kind, self.message(fault))
    }

    pub(crate) fn note(&self, fault: Fault) -> Note {
        Note { is_warning: false, message: self.message(fault) }
    }

    pub(crate) fn warning(&self, fault: Fault) -> Note {
        Note { is_warning: true, message: self.message(fault) }
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Source({:?}, {} bytes)", self.name, self.text().len())
    }
}
