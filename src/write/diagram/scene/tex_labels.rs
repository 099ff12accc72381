//! Lets an author's own TeX through to a TikZ picture.
//!
//! A layout engine would make room for the source, of which `$x_1$` has five characters. So it gets a stand-in that is
//! about as long as what TeX will set, and the source waits in another attribute.

use std::sync::LazyLock;

use regex::Regex;

use super::panel::Panel;
use crate::read::dot::{ListBuffer, quote};
use crate::write::output::tex;

/// The key of each label, and that of the attribute which has its TeX. dot2tex knows `texlbl` too.
pub(crate) const TEX_KEYS: [(&str, &str); 2] = [("label", "texlbl"), ("xlabel", "exttexlbl")];

/// A command, or a sign that TeX does not set.
static MARKUP: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\\(?:math|text|left|right|big|Big)[a-z]*|(?<sign>\\(?:[A-Za-z]+|.))|[$_^{} ]")
        .expect("the pattern is valid")
});

/// A dollar sign, or a backslash that means nothing to Graphviz.
static TEX: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\$|\\[^nlrNGEHTL\\]").expect("the pattern is valid"));

/// Mathematics, or what Graphviz reads as an escape outside it.
static ESCAPE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\$[^$]*\$|\\[nlrNG\\]").expect("the pattern is valid"));

impl Panel {
    /// Takes each label that has a `$` or a command for TeX. Any other is text, which TeX would set the same.
    pub(super) fn take_labels_as_tex(&mut self) {
        for node in &mut self.nodes {
            take_as_tex(&mut node.attributes, &node.name, &self.name);
        }
        for edge in &mut self.edges {
            take_as_tex(&mut edge.attributes, "", &self.name);
        }
        for group in &mut self.groups {
            take_as_tex(&mut group.attributes, "", &group.name);
        }
        take_as_tex(&mut self.canvas, "", &self.name);
    }
}

/// Does so for one thing, in whose labels `\N` stands for `name` and `\G` for `graph_name`.
fn take_as_tex(attributes: &mut ListBuffer, name: &str, graph_name: &str) {
    for (key, tex_key) in TEX_KEYS {
        let text =
            |key| attributes.get(key).filter(|it| !it.is_html).map(|it| String::from_utf8_lossy(it.value).into_owned());
        let label = text(key).filter(|label| label != "\\N");
        let label = label
            .or_else(|| (key == "label" && attributes.get(key).is_none_or(|it| !it.is_html)).then(|| name.to_owned()));
        let source = text(tex_key)
            .map(|own| own.replace('\n', " "))
            .or_else(|| Some(unescaped(&label.filter(|label| TEX.is_match(label))?, name, graph_name)));
        let Some(source) = source else { continue };
        let stand_in = MARKUP
            .replace_all(&source, |found: &regex::Captures<'_>| if found.name("sign").is_some() { "m" } else { "" });
        attributes.set(key, &quote::label(&stand_in));
        attributes.set(tex_key, &stacked(&source));
    }
}

/// The `label` of the node called `name` as TeX, with a real line break for each one of DOT's.
fn unescaped(label: &str, name: &str, graph_name: &str) -> String {
    let meaning = |found: &regex::Captures<'_>| match &found[0] {
        r"\n" | r"\l" | r"\r" => "\n".to_owned(),
        r"\N" => tex(name),
        r"\G" => tex(graph_name),
        // In DOT, a backslash may be written twice.
        other => other.replace(r"\\", r"\"),
    };
    ESCAPE.replace_all(label, meaning).trim_end().to_owned()
}

/// The lines of `source`, centred under each other.
fn stacked(source: &str) -> String {
    if !source.contains('\n') {
        return source.to_owned();
    }
    format!(r"\begin{{tabular}}{{@{{}}c@{{}}}}{}\end{{tabular}}", source.replace('\n', r"\\{}"))
}
