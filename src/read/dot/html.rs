//! Splits an HTML label into its text and its tags.
//!
//! Labels from Mermaid and draw.io need not be well-formed, so nothing is refused, and tags are not matched up.

use quick_xml::events::attributes::Attributes;

/// What stands between `<` and `>`.
pub(crate) struct Tag<'a> {
    /// The name of its element, in lower case. It is empty for a comment.
    pub(crate) name: String,
    source: &'a str,
}

impl Tag<'_> {
    /// Whether it is like `</td>`.
    pub(crate) fn is_end(&self) -> bool {
        self.source.starts_with('/')
    }

    /// Whether it is like `<td/>`.
    pub(crate) fn is_self_closing(&self) -> bool {
        self.source.ends_with('/')
    }

    /// The value of one of its attributes, in lower case.
    pub(crate) fn attribute(&self, name: &str) -> Option<String> {
        let mut attributes = Attributes::html(self.source, 0);
        let found = attributes.with_checks(false).flatten().find(|found| found.key.0.eq_ignore_ascii_case(name))?;
        Some(found.value.to_ascii_lowercase())
    }
}

/// Each run of text as it is written, with the tag after it. Text at the very end is followed by a tag with no name.
pub(crate) fn pieces(mut html: &str) -> impl Iterator<Item = (&str, Tag<'_>)> {
    std::iter::from_fn(move || {
        if html.is_empty() {
            return None;
        }
        let (text, after) = html.split_once('<').unwrap_or((html, ""));
        let (source, rest) = after.split_once(if after.starts_with("!--") { "-->" } else { ">" }).unwrap_or_default();
        html = rest;
        let name = source.trim_start_matches('/').split(|c: char| !c.is_alphanumeric()).next().unwrap_or("");
        Some((text, Tag { name: name.to_lowercase(), source }))
    })
}
