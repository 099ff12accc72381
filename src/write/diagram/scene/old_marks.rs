//! Undoes the marks of an earlier annotation that have lost their tags, as happens when another tool rewrites the file.

use crate::read::dot::{Attribute, Attributes, ListBuffer};
use crate::read::game::{LEGEND, MARKS, authors_value, before_seam, is_marked, replaced_keys};
use crate::write::diagram::palette::{self, HEAVY_LINE, HEAVY_OUTLINE};

/// The attributes in which annotation gives its answers to programs.
const ANSWER_KEYS: [&str; 10] = [
    "grundy", "outcome", "remoteness", "misere_grundy", "genus", "tame", "winning", "grundy_score",
    "grundy_score_second", "grundy_best",
];
/// How the caption and the legend of the first release start.
const OLD_FOOTER: &str =
    r#"<table border="0" cellborder="0" cellspacing="0" cellpadding="2"><tr><td height="8"></td></tr>"#;
/// The pen width that the first release gave to the outline of a P-position.
const OLD_OUTLINE: f64 = 3.0;

/// Whether `width` is `usual`, or that and a whole number more.
fn is_our_width(width: f64, usual: f64) -> bool {
    width >= usual && ((width - usual) - (width - usual).round()).abs() < 1e-6
}

/// The attributes that give a node the look that it had before any untagged mark. It is empty if there is none.
#[inline]
pub(crate) fn undoing_node(attributes: Attributes<'_>) -> ListBuffer {
    let mut undoing = ListBuffer::default();
    if !is_marked(attributes) {
        return undoing;
    }
    for key in ["label", "xlabel"].into_iter().chain(replaced_keys(attributes)) {
        if let Some(value) = authors_value(key, attributes).filter(|&value| Some(value) != attributes.get(key)) {
            undoing.push(key, value);
        }
    }
    if attributes.value("fillcolor").is_some_and(palette::is_our_fill) {
        let style = attributes.text("style").unwrap_or_default();
        undoing.set("style", &style.split(',').filter(|word| word.trim() != "filled").collect::<Vec<_>>().join(","));
        undoing.set("fillcolor", "");
    }
    let was_lost = attributes.value("outcome") == Some(b"P");
    if was_lost && attributes.number("penwidth").is_some_and(|it| it == OLD_OUTLINE || is_our_width(it, HEAVY_OUTLINE))
    {
        undoing.set("penwidth", "1");
    }
    for key in ANSWER_KEYS[2..6].iter().filter(|key| attributes.value("outcome").and(attributes.value(key)).is_some()) {
        undoing.set(key, "");
    }
    // The game may have become a scored one since, or have ceased to be one.
    let has_outcome = matches!(attributes.value("outcome"), Some(b"P" | b"N" | b"D"));
    for key in ["grundy", "grundy_score", "grundy_score_second"].into_iter().chain(has_outcome.then_some("outcome")) {
        if attributes.value(key).is_some() {
            undoing.set(key, "");
        }
    }
    undoing
}

/// Whether an edge has the colour, and whether it has the width, of an untagged mark.
#[inline]
pub(crate) fn on_edge(attributes: Attributes<'_>) -> [bool; 2] {
    let was_marked = attributes.flag("winning") == Some(true) || attributes.flag("grundy_best") == Some(true);
    [
        was_marked && attributes.value("color") == Some(palette::WINNING.as_bytes()),
        was_marked && attributes.number("penwidth").is_some_and(|width| is_our_width(width, HEAVY_LINE)),
    ]
}

/// Takes all marks and answers out of the attributes of a node or an edge that is written afresh.
pub(crate) fn remove(list: &mut ListBuffer) {
    let [has_color, has_width] = on_edge(list.attributes());
    let undoing = undoing_node(list.attributes());
    list.apply(&undoing);
    list.retain(|key, _| {
        let is_answer = ANSWER_KEYS.iter().chain(&[MARKS.further_keys]).any(|answer| answer.as_bytes() == key);
        let is_emphasis = (has_color && key == b"color") || (has_width && key == b"penwidth");
        !(is_answer || is_emphasis || key.starts_with(MARKS.kept_values.as_bytes()))
    });
}

/// The label that the author gave a graph, without any old caption.
pub(crate) fn title(attributes: Attributes<'_>) -> Attribute<'_> {
    let label = attributes.get("label").filter(|label| !label.value.starts_with(OLD_FOOTER.as_bytes()));
    before_seam(label.unwrap_or_default())
}

/// Whether a node is an old legend.
pub(crate) fn is_legend(name: &[u8], attributes: Attributes<'_>) -> bool {
    name.starts_with(LEGEND.as_bytes()) && attributes.flag("game") == Some(false)
}
