//! Finds the Mermaid diagrams in a Markdown document.

use std::path::Path;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};

use crate::read::format::extension;

/// Whether the extension of `path` is one of Markdown's.
pub(crate) fn is_markdown(path: &Path) -> bool {
    matches!(extension(path).as_deref(), Some("md" | "markdown" | "mdx" | "qmd" | "rmd"))
}

/// The offset and the text of each diagram.
///
/// Whatever Markdown takes off its lines, such as the `>` of a quotation, is replaced by as many spaces. So an offset
/// in a diagram still leads to the right place in the file.
pub(super) fn diagrams(document: &str) -> Vec<(usize, String)> {
    let mut found = Vec::<(usize, String)>::new();
    let mut is_inside = false;
    for (event, span) in Parser::new(document).into_offset_iter() {
        match (event, found.last_mut()) {
            (Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))), _) => {
                // Quarto and MyST write the language in braces.
                let language = info.split(|c: char| !c.is_alphanumeric()).find(|word| !word.is_empty());
                is_inside = language == Some("mermaid");
                if is_inside {
                    found.push((span.start, String::new()));
                }
            }
            (Event::End(TagEnd::CodeBlock), _) => is_inside = false,
            (Event::Text(_), Some((start, text))) if is_inside => {
                text.extend(std::iter::repeat_n(' ', span.start.saturating_sub(*start + text.len())));
                *text += &document[span];
            }
            _ => {}
        }
    }
    found
}
