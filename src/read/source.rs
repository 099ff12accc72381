//! An input file, together with the options by which it is to be read.

use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use super::options::ReadOptions;
use crate::base::error::{Error, Result, Setting, remedy};
use crate::base::text::counted;
use crate::read::input::{Input, Window};

/// A file, unpacked and decoded, with the options by which it is read. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct Source {
    input: Input,
    options: Arc<ReadOptions>,
}

impl Source {
    /// Opens a file.
    ///
    /// A file of 2 MiB or more is not loaded, but read in blocks whenever its text is needed: by [`Self::read`], and
    /// later to annotate it or to place an error. If it has been rewritten in place meanwhile, that is an error.
    pub fn open(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Self> {
        Ok(Self { input: Input::open(path.as_ref(), options.input_options())?, options: Arc::new(options.clone()) })
    }

    /// Reads a stream to its end. `name` appears in messages, and its extension hints at the format.
    pub fn from_reader(name: &str, mut reader: impl Read, options: &ReadOptions) -> Result<Self> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).map_err(|error| Error::from(error).in_file(name))?;
        Self::from_bytes(name, bytes, options)
    }

    /// Takes the contents of a file. `name` appears in messages, and its extension hints at the format.
    pub fn from_bytes(name: &str, bytes: impl Into<Vec<u8>>, options: &ReadOptions) -> Result<Self> {
        let input = Input::from_bytes(name, bytes.into(), options.input_options())?;
        Ok(Self { input, options: Arc::new(options.clone()) })
    }

    /// The name that messages use.
    pub fn name(&self) -> &str {
        self.input.name()
    }

    /// The bytes from which [`Self::from_bytes`] makes this source again. A packed file gives them unpacked.
    ///
    /// Fails if a file that was not loaded has been rewritten in place.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let storage = self.input.storage();
        let mark = if storage.mark_len > 0 { "\u{feff}" } else { "" };
        let text = [mark.as_bytes(), &self.input.all()?].concat();
        Ok(if storage.is_utf8() { text } else { storage.encode(&text) })
    }

    pub(crate) fn input(&self) -> &Input {
        &self.input
    }

    pub(super) fn options(&self) -> &ReadOptions {
        &self.options
    }

    /// The same source with other text, such as its own after decoding.
    pub(super) fn with_input(&self, input: Input) -> Self {
        Self { input, options: self.options.clone() }
    }

    /// The same text, to be read by other options.
    pub(super) fn with_options(&self, options: ReadOptions) -> Self {
        Self { input: self.input.clone(), options: Arc::new(options) }
    }

    /// Whether the graph with this index, from 0, is to be read.
    pub(super) fn picks(&self, index: usize) -> bool {
        self.options.graph.is_none_or(|number| number == index + 1)
    }

    /// Fails if the options pick a graph that a file with `count` graphs does not have.
    pub(super) fn require_picked(&self, count: usize) -> Result<()> {
        match self.options.graph {
            Some(number) if number == 0 || number > count => {
                Err(Error::input(format!("there is no graph {number}: the file holds {}", counted(count, "graph")))
                    .with_remedy(remedy![Setting::Graph, " counts from 1"]))
            }
            _ => Ok(()),
        }
    }

    /// Where the text starts after the lines that are to be skipped.
    pub(super) fn start(&self) -> Result<usize> {
        let mut window = Window::open(&self.input, 0)?;
        (0..self.options.skip_lines.min(self.input.len())).try_fold(0, |at, _| window.next_line(at))
    }
}
