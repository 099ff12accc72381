//! The texts that a file shows in some attribute of each position, with the lines that give them.

use crate::base::error::Result;
use crate::base::text::utf8_or_latin1;
use crate::read::dot::label::{Surroundings, shown_text};
use crate::read::dot::{Detail, Graphs};
use crate::read::game::{Game, authors_value, parse_options};

/// Whether what annotation has added to a drawing counts as its text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Marks {
    Read,
    PassedOver,
}

/// For each position, all the different texts that it has for `key`, and their line.
pub(super) fn texts_of(game: &Game, key: &str, marks: Marks) -> Result<Vec<(Vec<String>, usize)>> {
    let graph = game.graph();
    if game.dot_origin().is_some() {
        return Ok(texts(game, [key], marks)?.into_iter().map(|([text], line)| (Vec::from_iter(text), line)).collect());
    }
    let texts_at = |position| {
        let mut texts: Vec<String> = match key {
            "label" => graph.own_label(position).into_iter().filter_map(filled).collect(),
            _ => graph.attribute_list(position).all(key).filter_map(|entry| filled(entry.value)).collect(),
        };
        texts.dedup();
        (texts, 0)
    };
    Ok(graph.positions().map(texts_at).collect())
}

fn filled(text: &str) -> Option<String> {
    Some(text.trim().to_owned()).filter(|text| !text.is_empty())
}

/// Some texts, and the line that gives them.
pub(super) type Texts<const N: usize> = ([Option<String>; N], usize);

/// For each position, the text that each of `keys` shows. Only DOT tells the line, which is otherwise 0.
pub(super) fn texts<const N: usize>(game: &Game, keys: [&str; N], marks: Marks) -> Result<Vec<Texts<N>>> {
    let graph = game.graph();
    let Some((input, origin)) = game.dot_origin() else {
        let texts_at = |position| keys.map(|key| graph.attribute(position, key).and_then(filled));
        return Ok(graph.positions().map(|position| (texts_at(position), 0)).collect());
    };
    let mut options = parse_options(Detail::Places);
    if marks == Marks::Read {
        options.marks = None;
    }
    match keys[..] {
        ["label"] => options.placing_keys = &["label"],
        ["grundy_score", ..] => options.placing_keys = &["grundy_score", "score"],
        ["xlabel"] => options.placing_keys = &["xlabel"],
        _ => {}
    }
    let mut texts = vec![(keys.map(|_| None), 0); graph.position_count()];
    let Some(drawing) = Graphs::new(input, origin.start, options).next_drawing()? else { return Ok(texts) };
    for (node, line) in (0..).zip(input.lines_of(&drawing.node_offsets)?) {
        let name = utf8_or_latin1(drawing.names.get(node));
        let attributes = drawing.node_attributes(node);
        let text = |key: &str| {
            let is_record = key == "label" && attributes.value("shape").is_some_and(|shape| shape.ends_with(b"record"));
            let around = Surroundings { node_name: &name, is_record, ..Surroundings::default() };
            let text = if marks == Marks::Read { attributes.get(key) } else { authors_value(key, attributes) }?;
            // The fields of a record are stacked, so that each is on a line of its own.
            let shown = [true, false].map(|is_sideways| shown_text(text, Surroundings { is_sideways, ..around }));
            filled(shown.iter().find(|shown| shown.contains('\n')).unwrap_or(&shown[0]))
        };
        if let Some(position) = graph.get(&name) {
            texts[position.index()] = (keys.map(text), line);
        }
    }
    Ok(texts)
}
