//! Text for a LaTeX document in a language.

use super::Language;
use crate::base::error::Note;
use crate::base::text::printable;
use crate::write::output::tex;

/// Whether `c` is a Chinese character, or one of the punctuation marks that go with them.
pub(crate) fn is_chinese(c: char) -> bool {
    matches!(c, '\u{3001}'..='\u{9fff}' | '\u{ff01}'..='\u{ff5e}')
}

/// What to tell the user about a LaTeX `source` with characters that pdfLaTeX lacks; `None` if it has none.
pub fn note_on_fonts(source: &str) -> Option<Note> {
    // pdfLaTeX knows the Latin alphabets and common punctuation.
    let is_unknown = |c: char| c > '\u{24f}' && !('\u{2010}'..='\u{2027}').contains(&c);
    if source.contains(is_chinese) {
        let note = Note::new("the output has Chinese characters, which pdfLaTeX lacks");
        Some(note.with_help("use XeLaTeX or LuaLaTeX, with the package ctex"))
    } else if source.contains(is_unknown) {
        let note = Note::new("some names are in a script that pdfLaTeX shows only as codes");
        Some(note.with_help("use LuaLaTeX or XeLaTeX, with a font that has it"))
    } else {
        None
    }
}

/// `text` for LaTeX. A Chinese document is set up for Chinese characters, so there they are written as they are.
pub(crate) fn latex(text: &str, language: Language) -> String {
    let text = printable(text);
    if language == Language::English {
        return tex(&text);
    }
    let characters: Vec<char> = text.chars().collect();
    let mut escaped = String::new();
    for run in characters.chunk_by(|a, b| is_chinese(*a) == is_chinese(*b)) {
        if is_chinese(run[0]) {
            escaped.extend(run);
        } else if run[0] == ' ' && !escaped.is_empty() {
            // At the start of a text, a space would become one at which no line can break.
            escaped += " ";
            escaped += &tex(&String::from_iter(&run[1..]));
        } else {
            escaped += &tex(&String::from_iter(run));
        }
    }
    escaped
}
