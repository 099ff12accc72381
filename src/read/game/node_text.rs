//! The labels and attributes that the nodes of a drawing give to their positions.

use std::borrow::Cow;

use super::attributes::{Keep, Wanted, pack};
use super::marks::authors_value;
use crate::base::text::utf8_or_latin1;
use crate::read::dot::label::{Surroundings, shown_text};
use crate::read::dot::{Attribute, Attributes, Drawing, quote};
use crate::theory::graph::{AttributeList, Describer, Position};

/// Reads the text that the nodes of one drawing show.
pub(super) struct NodeTexts<'a> {
    drawing: &'a Drawing,
    graph_name: Cow<'a, str>,
    is_sideways: bool,
}

impl<'a> NodeTexts<'a> {
    pub(super) fn new(drawing: &'a Drawing) -> Self {
        let is_sideways = matches!(drawing.graph_attributes().value("rankdir"), Some(b"LR" | b"RL"));
        Self { drawing, graph_name: utf8_or_latin1(&drawing.header.name), is_sideways }
    }

    /// All that a node shows: its label or its name, and any text beside it.
    pub(super) fn shown(&self, node: u32) -> String {
        let label = self.of(node).unwrap_or_else(|| utf8_or_latin1(self.drawing.names.get(node)).into_owned());
        label + &utf8_or_latin1(self.drawing.node_attributes(node).value("xlabel").unwrap_or_default())
    }

    /// The text of a node's label; `None` if that is plainly just its name.
    pub(super) fn of(&self, node: u32) -> Option<String> {
        let name = self.drawing.names.get(node);
        let attributes = self.drawing.node_attributes(node);
        // Graphviz expands escapes and entities in a name too, when it shows that as the label.
        let by_name = || has_escapes(name).then_some(Attribute { value: b"\\N", is_html: false });
        let label = authors_value("label", attributes).or_else(by_name)?;
        let around = Surroundings {
            node_name: &utf8_or_latin1(name),
            graph_name: &self.graph_name,
            is_record: attributes.value("shape").is_some_and(|shape| shape.ends_with(b"record")),
            is_sideways: self.is_sideways,
        };
        // This is the label that our own DOT gives to a name with a control character, which cannot be shown as it is.
        let spells_name =
            || name.iter().any(u8::is_ascii_control) && label.value == quote::label(around.node_name).as_bytes();
        Some(shown_text(label, around)).filter(|text| text != around.node_name && !spells_name())
    }
}

fn has_escapes(text: &[u8]) -> bool {
    memchr::memchr2(b'\\', b'&', text).is_some()
}

/// The label of a node that has no other attribute, if it shows just what is written. A large file has millions of such.
fn only_a_plain_label(attributes: Attributes<'_>) -> Option<&str> {
    let mut entries = attributes.own.entries();
    match (entries.next()?, entries.next()) {
        ((b"label", Attribute { value, is_html: false }), None) if attributes.defaults.is_empty() => {
            str::from_utf8(value)
                .ok()
                .filter(|label| !label.bytes().any(|byte| byte < b' ' || matches!(byte, b'\\' | b'&')))
        }
        _ => None,
    }
}

/// The wanted labels and attributes of `nodes`, each of which comes with the position that it is.
pub(super) fn describe(
    drawing: &Drawing,
    nodes: impl Iterator<Item = (u32, Position)>,
    wanted: Wanted<'_>,
) -> Describer {
    let mut describer = Describer::default();
    let texts = NodeTexts::new(drawing);
    if !(drawing.has_node_attributes() || (wanted.labels() && has_escapes(drawing.names.bytes()))) {
        return describer;
    }
    // Neighbouring nodes mostly have the same attributes, so the packed list of the last is kept.
    let mut last_lists = None;
    let mut list = Vec::new();
    for (node, position) in nodes {
        let attributes = drawing.node_attributes(node);
        if wanted.keep == Keep::Labels
            && let Some(label) = only_a_plain_label(attributes)
        {
            describer.set_label(position, label);
            continue;
        }
        let lists = Some((attributes.defaults.identity(), attributes.own.identity()));
        if std::mem::replace(&mut last_lists, lists) != lists {
            list.clear();
            pack(attributes, |key| wanted.of_position(key), &mut list);
        }
        describer.add(position, AttributeList(&list), 0);
        if wanted.labels()
            && let Some(label) = texts.of(node)
        {
            describer.set_label(position, &label);
        }
    }
    describer
}
