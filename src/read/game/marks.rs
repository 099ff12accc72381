//! What annotation writes into DOT, and how an author's own text is told from that.
//!
//! Marks are normally passed over, by the comments that tag them. But a figure that is written afresh has no tags, and
//! another tool may rewrite a file without its comments. So the marks can also be recognised by their content.

use memchr::memmem;

use crate::read::dot::{Attribute, Attributes, MarkStyle};

/// The name of a node that holds a legend.
pub(crate) const LEGEND: &str = "grundy_legend";

/// The name of the one that holds the caption and the legend of a drawing that has a title.
pub(crate) const LEGEND_TEXT: &str = "grundy_legend_text";

/// The marks of annotation. Files that any release annotated must go on being recognised, so no key may ever be removed.
pub(crate) const MARKS: MarkStyle = MarkStyle {
    tag: "/*grundy*/",
    remark: "/*grundy: ",
    node_keys: &[
        "grundy", "outcome", "remoteness", "misere_grundy", "genus", "tame", "label", "xlabel", "style", "fillcolor",
        "fontcolor", "penwidth", "peripheries", "grundy_score", "grundy_score_second",
    ],
    further_keys: "grundy_set",
    kept_values: "grundy_was_",
    edge_keys: &["winning", "key", "color", "penwidth", "grundy_best"],
    own_node: LEGEND,
    own_subgraph: "{rank=sink; grundy_legend_text}",
};

/// What stands in a label between the author's text and ours. Outside an edge, Graphviz expands it to nothing.
pub(crate) const SEAM: &str = "\\E";

/// Graphviz allows no text beside an HTML table, so both go into another. These stand before, between and after them.
pub(crate) const TABLE_AROUND: [&str; 3] = [
    r#"<table border="0" cellborder="0" cellspacing="0" cellpadding="1"><tr><td>"#,
    "</td></tr><tr><td>",
    "</td></tr></table>",
];

/// A further field beside a record's own would look like one more square of a board. With these before, between and after
/// them, it runs along them all.
pub(crate) const FIELDS_AROUND: [&str; 3] = ["{{", "}|", "}"];

/// The keys of the attributes that an untagged mark has replaced as a whole.
pub(crate) fn replaced_keys(attributes: Attributes<'_>) -> impl Iterator<Item = &str> {
    attributes.value(MARKS.further_keys).and_then(|keys| str::from_utf8(keys).ok()).unwrap_or("").split_whitespace()
}

/// Whether a node has a mark that is not tagged.
#[inline]
pub(crate) fn is_marked(attributes: Attributes<'_>) -> bool {
    ["grundy", "grundy_score", MARKS.further_keys].iter().any(|key| attributes.get(key).is_some())
}

/// The value that the author gave the attribute `key` of a node, without what an untagged mark has done to it.
pub(crate) fn authors_value<'a>(key: &str, attributes: Attributes<'a>) -> Option<Attribute<'a>> {
    let text = attributes.get(key)?;
    // Graphviz drops the empty `grundy` of a position that has no value, and then only its outcome shows the mark.
    if !is_marked(attributes) && attributes.get("outcome").is_none() {
        return Some(text);
    } else if replaced_keys(attributes).any(|replaced| replaced == key) {
        let kept = attributes.get(&format!("{}{key}", MARKS.kept_values));
        return Some(kept.unwrap_or(Attribute { value: b"", is_html: false }));
    } else if !key.ends_with("label") {
        return Some(text);
    }
    let is_record = attributes.value("shape").is_some_and(|shape| shape.ends_with(b"record"));
    let end = seam_in(text.value)
        .or_else(|| attributes.value("outcome").and(first_release_answer(text, attributes.value("grundy")?)));
    Some(end.map_or(text, |end| cut(text, end, is_record)))
}

/// The author's part of a label to which annotation may have added a caption.
pub(crate) fn before_seam(text: Attribute<'_>) -> Attribute<'_> {
    seam_in(text.value).map_or(text, |end| cut(text, end, false))
}

/// Where the last seam is. One whose backslash is itself escaped does not count.
fn seam_in(text: &[u8]) -> Option<usize> {
    let is_escaped = |&at: &usize| text[..at].iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 1;
    memmem::rfind_iter(text, SEAM).find(|at| !is_escaped(at))
}

/// Where the line `g = …` starts that the first release added for `value`, with the line break before it.
fn first_release_answer(text: Attribute<'_>, value: &[u8]) -> Option<usize> {
    let start = memmem::rfind(text.value, b"g = ")?;
    let before = &text.value[..start];
    let after = &text.value[start + 4..];
    let breaks: [&[u8]; 2] = [b"\\n", b"<br/>"];
    let line_break = breaks.into_iter().find(|line_break| before.ends_with(line_break));
    let starts_line = line_break.is_some() || matches!(before, [] | [.., b'|' | b'>'] | [.., b'\\', b'l' | b'r']);
    let is_the_value = after.starts_with(value) || value.starts_with(b"inf");
    (starts_line && is_the_value).then(|| start - line_break.map_or(0, <[u8]>::len))
}

/// `text` up to `end`, and without what was put there to hold the rest: a further field, or a table around it.
fn cut(text: Attribute<'_>, end: usize, is_record: bool) -> Attribute<'_> {
    let kept = &text.value[..end];
    let [opening, between, _] = TABLE_AROUND.map(str::as_bytes);
    let inner = || kept.strip_prefix(opening)?.strip_suffix(between);
    let [before, after, closing] = FIELDS_AROUND.map(str::as_bytes);
    let fields = || kept.strip_prefix(before)?.strip_suffix(after).filter(|_| text.value.ends_with(closing));
    let value = if is_record { fields().or(kept.strip_suffix(b"|")) } else { inner() }.unwrap_or(kept);
    Attribute { value, is_html: text.is_html && !value.is_empty() }
}
