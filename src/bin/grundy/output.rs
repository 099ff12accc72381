//! Where results go: to standard output, or to the file that `-o` names.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;

use grundy::base::error::ErrorKind;
use grundy::base::words::Words;
use grundy::{Error, Result};
use strum::{IntoStaticStr, VariantArray};

use crate::terminal::standard_output;
use crate::ui::{Ui, refusal};

/// The formats of an answer that has only these two.
#[derive(Clone, Copy, PartialEq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum ReportFormat {
    Text,
    Json,
}

/// The file that `-o` names, unless it is `-`.
pub fn file(output: Option<&Path>) -> Option<&Path> {
    output.filter(|path| *path != Path::new("-"))
}

/// The extension that tells the format of that file, in lower case. It is `csv` for `moves.csv.gz`.
pub fn extension(output: Option<&Path>) -> Option<String> {
    Some(grundy::write::save::unpacked_name(file(output)?).extension()?.to_string_lossy().to_lowercase())
}

/// The format whose word is that extension, or that has it among the `other_extensions`.
pub fn format_by_extension<T: Words>(output: Option<&Path>, other_extensions: &[(&str, T)]) -> Option<T> {
    let extension = extension(output)?;
    let other = other_extensions.iter().find(|(name, _)| *name == extension);
    other.map(|&(_, format)| format).or_else(|| T::from_word(&extension))
}

/// The extensions by which people and programs would take a file for a certain format.
const FORMAT_EXTENSIONS: &str = "bmp csv db doc docx dot drawio eps feather gexf gif gml graphml gv htm html ipynb \
    jpeg jpg json jsonl markdown md mmd ndjson ods odt parquet pdf pkl png pptx ps rtf sqlite svg tex tif tiff tikz \
    toml tsv webp xls xlsm xlsx xml yaml yml";

/// The format that is `given`, else the one that the extension names, else none.
///
/// An extension that names any other format is refused, since the file would not be what it says. `what` is being written.
pub fn choose_format<T: Words>(
    given: Option<T>,
    output: Option<&Path>,
    other_extensions: &[(&str, T)],
    what: &str,
    help: &str,
) -> Result<Option<T>> {
    match (given.or_else(|| format_by_extension(output, other_extensions)), extension(output)) {
        (None, Some(extension)) if FORMAT_EXTENSIONS.split(' ').any(|known| known == extension) => {
            Err(refusal(format!("{what} cannot be written as .{extension}"), help))
        }
        (format, _) => Ok(format),
    }
}

/// What stands before a table if `--bom` `is_asked` for: the mark by which Excel knows UTF-8. Only CSV and TSV take it.
pub fn byte_order_mark(is_asked: bool, is_table: bool) -> Result<&'static str> {
    if is_asked && !is_table {
        return Err(refusal("--bom is for CSV and TSV", "ask for one of those, or leave it out"));
    }
    Ok(if is_asked { "\u{feff}" } else { "" })
}

/// Runs `write` on the file that `-o` names, or on standard output.
pub fn write<T>(output: Option<&Path>, ui: &Ui, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    ui.phase("write");
    if let Some(path) = file(output) {
        return grundy::write::save::write_file(path, write);
    }
    if io::stdout().is_terminal() {
        ui.phases().hide();
    }
    let mut out = BufWriter::with_capacity(1 << 15, standard_output());
    let written = write(&mut out).and_then(|result| Ok(out.flush().map(|()| result)?));
    written.map_err(|error| error.while_writing("standard output"))
}

/// Standard output for whole rows, with any progress bar out of their way.
pub struct Rows<'a> {
    pub ui: &'a Ui,
    /// Whether it is an error if the reader has left, as `head` does. Otherwise the rows are dropped, so that the work is
    /// finished for its files and its exit status.
    pub ends_with_reader: bool,
}

impl Write for Rows<'_> {
    fn write(&mut self, rows: &[u8]) -> io::Result<usize> {
        match self.ui.phases().suspend(|| standard_output().write_all(rows)) {
            Err(error) if self.ends_with_reader || error.kind() != io::ErrorKind::BrokenPipe => Err(error),
            _ => Ok(rows.len()),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Writes some [`Rows`].
pub fn print(text: &str, ui: &Ui) -> Result<()> {
    let mut rows = Rows { ui, ends_with_reader: false };
    rows.write_all(text.as_bytes()).map_err(|error| Error::from(error).while_writing("standard output"))
}

/// `result`, unless it only says that the reader has left, as `head` does. That must not change a verdict's exit status.
pub fn unless_cut_short(result: Result<()>) -> Result<()> {
    result.or_else(|error| if error.kind() == ErrorKind::Io(io::ErrorKind::BrokenPipe) { Ok(()) } else { Err(error) })
}

/// Refuses to write over one of `inputs`.
pub fn protect<'a>(output: Option<&Path>, inputs: impl IntoIterator<Item = &'a Path>) -> Result<()> {
    let Some(target) = file(output).filter(|path| path.is_file()).and_then(|path| path.canonicalize().ok()) else {
        return Ok(());
    };
    match inputs.into_iter().find(|input| input.canonicalize().is_ok_and(|input| input == target)) {
        Some(input) => Err(refusal("the output would replace this input", "name another file with -o")
            .in_file(input.to_string_lossy())),
        None => Ok(()),
    }
}
