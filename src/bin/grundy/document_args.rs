//! The flags of the commands that write LaTeX and Markdown.

use clap::Args;
use grundy::base::error::Note;
use grundy::write::Language;
use grundy::write::report::DocumentOptions;

use crate::args::word;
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
