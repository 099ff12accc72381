//! Lets an author's own TeX through to a TikZ picture.
//!
//! A layout engine would make room for the source, of which `$x_1$` has five characters. So it gets a stand-in that is
//! about as long as what TeX will set, and the source waits in another attribute.

use std::sync::LazyLock;

use regex::Regex;

use super::panel::Panel;
use crate::read::dot::{ListBuffer, quote};

/// The key of each label, and that of the attribute which has its TeX. dot2tex knows `texlbl` too.
pub(crate) const TEX_KEYS: [(&str, &str); 2] = [("label", "texlbl"), ("xlabel", "exttexlbl")];

/// A command, or a sign that TeX does not set.
static MARKUP: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\\(?:math|text|left|right|big|Big)[a-z]*|(?<sign>\\(?:[A-Za-z]+|.))|[$_^{} ]")
        .expect("the pattern is valid")
});

impl Panel {
    /// Takes each label that has a `$` or a backslash for TeX. Any other is text, which TeX would set the same.
    pub(super) fn take_labels_as_tex(&mut self) {
        for node in &mut self.nodes {
            take_as_tex(&mut node.attributes, &node.name);
        }
        for edge in &mut self.edges {
            take_as_tex(&mut edge.attributes, "");
        }
    }
}

fn take_as_tex(attributes: &mut ListBuffer, name: &str) {
    for (key, tex_key) in TEX_KEYS {
        let text =
            |key| attributes.get(key).filter(|it| !it.is_html).map(|it| String::from_utf8_lossy(it.value).into_owned());
        let label = text(key).filter(|label| label != "\\N");
        let label = label
            .or_else(|| (key == "label" && attributes.get(key).is_none_or(|it| !it.is_html)).then(|| name.to_owned()));
        let has_tex = |label: &String| label.contains('$') || label.replace("\\n", "").contains('\\');
        // In DOT, a backslash may be written twice.
        let Some(source) = text(tex_key).or_else(|| Some(label.filter(has_tex)?.replace("\\\\", "\\"))) else {
            continue;
        };
        let stand_in = MARKUP
            .replace_all(&source, |found: &regex::Captures<'_>| if found.name("sign").is_some() { "m" } else { "" });
        attributes.set(key, &quote::label(&stand_in));
        attributes.set(tex_key, &source);
    }
}
