//! What the commands that write LaTeX and Markdown share.

use std::io::Write;
use std::path::Path;

use clap::Args;
use grundy::Result;
use grundy::base::error::Note;
use grundy::write::report::DocumentOptions;
use grundy::write::{Language, note_on_fonts};

use crate::args::word;
use crate::output;
use crate::ui::Ui;

#[derive(Args)]
#[command(next_help_heading = "LaTeX and Markdown")]
pub struct DocumentArgs {
    /// The language of headings and sentences
    #[arg(long, default_value = "en", value_parser = word::<Language>())]
    lang: Language,
    /// What stands above the table, in place of any title of ours
    #[arg(long, value_name = "TEXT")]
    caption: Option<String>,
}

impl DocumentArgs {
    /// The library's options. Unless the output `is_document`, they change nothing, and a warning says so.
    pub fn options(&self, is_document: bool, ui: &Ui) -> DocumentOptions {
        let options = wording(self.lang, self.caption.as_deref());
        if !is_document && options != DocumentOptions::default() {
            ui.notes([&Note::warning("--lang and --caption change only LaTeX and Markdown")]);
        }
        options
    }
}

/// The library's options for these values of `--lang` and `--caption`.
pub fn wording(language: Language, caption: Option<&str>) -> DocumentOptions {
    let mut options = DocumentOptions::default();
    options.language = language;
    options.caption = caption.map(str::to_owned);
    options
}

/// Like [`output::write`]. If the output `is_latex`, a note says when pdfLaTeX cannot set it.
pub fn write_document(
    out: Option<&Path>,
    is_latex: bool,
    ui: &Ui,
    write: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    if !is_latex {
        return output::write(out, ui, write);
    }
    let mut source = Vec::new();
    write(&mut source)?;
    output::write(out, ui, |out| Ok(out.write_all(&source)?))?;
    ui.notes(&note_on_fonts(&String::from_utf8_lossy(&source)));
    Ok(())
}
