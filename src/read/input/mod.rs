//! The text of an input file, whatever its format: unpacked, decoded, and able to say where an offset is.
//!
//! An [`Input`] is in memory if the file is small, packed or not UTF-8. Otherwise it stays on disk, and parsers see it
//! through a [`Window`]. Either way they get the same bytes at the same offsets, and so never need to know which it is.

mod backlog;
mod decode;
mod expansion;
mod fault;
mod file;
mod lines;
mod locate;
mod pieces;
pub(crate) mod runs;
mod stream;
mod stretch;
mod window;

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

pub(crate) use decode::{Storage, damaged_gzip, unpacks_too_far};
pub(crate) use expansion::{DEFAULT_MAX_EXPANDED, Expansion};
pub(crate) use fault::Fault;
use file::Content;
pub(crate) use lines::{filled_lines, line_count, line_end, next_line};
pub(crate) use pieces::{Piece, ProgressMeter, parse_in_pieces};
pub(crate) use stream::{Block, Stream};
pub(crate) use stretch::Stretch;
pub(crate) use window::Window;

use crate::base::error::{Error, Message, Note, Result, Setting, remedy};
use crate::base::progress::Reporter;

/// The bytes at the start of a file that tell its encoding, and whether it is text at all.
const HEAD: usize = 8 << 10;

/// How a file becomes an [`Input`]. The fields are those of [`ReadOptions`](crate::ReadOptions).
#[derive(Default)]
pub(crate) struct InputOptions<'a> {
    pub(crate) encoding: Option<&'a str>,
    pub(crate) max_unpacked: u64,
    pub(crate) max_expanded: u64,
    pub(crate) piece_bytes: Option<usize>,
    pub(crate) progress: Reporter,
}

/// The text of a file. It is UTF-8, unless the file is in a one-byte encoding that nothing names. It is cheap to clone.
#[derive(Clone)]
pub(crate) struct Input {
    name: Arc<str>,
    content: Arc<Content>,
    /// Where the text starts in `content`, after a byte order mark.
    start: usize,
    /// The number of lines before the text, if it is only a part of its file.
    lines_before: usize,
    storage: Storage,
    /// Whether the user or a byte order mark has said what the encoding is.
    is_encoding_known: bool,
    max_expanded: u64,
    piece_bytes: Option<usize>,
    progress: Reporter,
}

impl Input {
    pub(crate) fn open(path: &Path, options: InputOptions<'_>) -> Result<Self> {
        let name = path.to_string_lossy();
        Content::open(path)
            .and_then(|content| Self::new(&name, content, options))
            .map_err(|error| error.in_file(&*name))
    }

    /// Takes the contents of a file. `name` appears in messages.
    pub(crate) fn from_bytes(name: &str, bytes: Vec<u8>, options: InputOptions<'_>) -> Result<Self> {
        Self::new(name, Content::Memory(bytes), options).map_err(|error| error.in_file(name))
    }

    fn new(name: &str, content: Content, options: InputOptions<'_>) -> Result<Self> {
        let InputOptions { encoding, max_unpacked, max_expanded, piece_bytes, progress } = options;
        let mut input = Self {
            name: name.into(),
            content: Arc::new(content),
            start: 0,
            lines_before: 0,
            storage: Storage::PLAIN,
            is_encoding_known: false,
            max_expanded,
            piece_bytes,
            progress,
        };
        if decode::is_gzip(&input.slice(0..HEAD)?) {
            input.progress.phase("unpack", None);
            input = input.with_text(decode::gunzip(&input.all()?, max_unpacked)?);
        }
        input.storage = Storage::detect(&input.slice(0..HEAD)?, encoding)?;
        input.is_encoding_known = encoding.is_some() || input.storage.mark_len > 0;
        if input.storage.is_utf8() {
            input.start = input.storage.mark_len;
        } else {
            input = input.with_text(input.storage.decode(&input.all()?)?);
        }
        let head = input.slice(0..HEAD)?;
        decode::require_text(&if head.trim_ascii().is_empty() { input.all()? } else { head })?;
        Ok(input)
    }

    /// The name that messages use.
    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// How the text was stored in its file.
    pub(crate) fn storage(&self) -> Storage {
        self.storage
    }

    pub(crate) fn progress(&self) -> &Reporter {
        &self.progress
    }

    /// The most edges that the groups of the text may stand for.
    pub(crate) fn max_expanded(&self) -> u64 {
        self.max_expanded
    }

    /// Whether the size of pieces is set, rather than left to suit the text.
    pub(crate) fn has_fixed_pieces(&self) -> bool {
        self.piece_bytes.is_some()
    }

    /// The length of the text, in bytes.
    pub(crate) fn len(&self) -> usize {
        self.content.len() - self.start
    }

    /// Whether both are clones of one input.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.content, &other.content)
    }

    /// The whole text, if it is in memory.
    fn in_memory(&self) -> Option<&[u8]> {
        match &*self.content {
            Content::Memory(bytes) => Some(&bytes[self.start..]),
            Content::Disk(_) => None,
        }
    }

    fn read_into(&self, offset: usize, buffer: &mut [u8]) -> Result<()> {
        self.content.read_into(self.start + offset, buffer).map_err(|error| error.in_file(self.name()))
    }

    /// The bytes of `range`, or as many of them as the text has.
    pub(crate) fn slice(&self, range: Range<usize>) -> Result<Cow<'_, [u8]>> {
        let range = range.start.min(self.len())..range.end.min(self.len());
        if let Some(text) = self.in_memory() {
            return Ok(text[range].into());
        }
        let mut bytes = vec![0; range.len()];
        self.read_into(range.start, &mut bytes)?;
        Ok(bytes.into())
    }

    /// The whole text. A large file is read for it, each time.
    pub(crate) fn all(&self) -> Result<Cow<'_, [u8]>> {
        self.slice(0..self.len())
    }

    /// The same file with other text.
    pub(crate) fn with_text(&self, text: Vec<u8>) -> Self {
        Self { content: Arc::new(Content::Memory(text)), start: 0, ..self.clone() }
    }

    /// The same file with only a part of its text, which has so many lines before it.
    pub(crate) fn with_part(&self, text: Vec<u8>, lines_before: usize) -> Self {
        Self { lines_before, ..self.with_text(text) }
    }

    /// The text in memory and as UTF-8, with a note if that took reading it as Windows-1252.
    pub(crate) fn to_utf8(&self, notes: &mut Vec<Note>) -> Result<Self> {
        let text = self.all()?;
        let Err(invalid) = str::from_utf8(&text) else {
            return Ok(if self.in_memory().is_some() { self.clone() } else { self.with_text(text.into_owned()) });
        };
        let at = invalid.valid_up_to()..invalid.valid_up_to() + 1;
        // UTF-8 with a stray byte is damaged, and another encoding would garble all its good characters.
        let good_bytes: usize =
            text.utf8_chunks().map(|chunk| chunk.valid().bytes().filter(|byte| !byte.is_ascii()).count()).sum();
        let bad_bytes: usize = text.utf8_chunks().map(|chunk| chunk.invalid().len()).sum();
        if self.is_encoding_known || good_bytes >= 2 * bad_bytes {
            let remedy = remedy!["name the file's encoding with ", Setting::Encoding, ", or save it as UTF-8"];
            return Err(self.error(Fault::new(at, "this is not valid UTF-8", remedy)));
        }
        let remedy = remedy!["if names look wrong, name the encoding, as in ", Setting::Encoding.to("gbk")];
        notes.push(self.note(Fault::new(at, "the file is not UTF-8, so it is read as Windows-1252", remedy)));
        Ok(self.with_text(Storage { encoding: encoding_rs::WINDOWS_1252, ..Storage::PLAIN }.decode(&text)?))
    }

    /// The message for a fault. If the file has changed since the fault was found, it has no line.
    fn message(&self, fault: Fault) -> Message {
        let file = Some(self.name().to_owned());
        let location = self.locate(fault.0.span).ok();
        Message { file, location, remedy: fault.0.remedy, ..Message::new(fault.0.text) }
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

impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Input({:?}, {} bytes)", self.name, self.len())
    }
}
