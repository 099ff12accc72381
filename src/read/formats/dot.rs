//! Games from DOT files: the parser gives a drawing for each graph, and the conventions make a game of it.

use std::sync::Arc;

use super::comments::{CommentSyntax, clauses_in};
use super::reader::{MoveWatch, ParsedGraph};
use crate::base::error::{Error, Result};
use crate::base::text::utf8_or_latin1;
use crate::read::dot::{Detail, Drawing, Graphs, ParseOptions};
use crate::read::game::{
    Clauses, DotOrigin, DrawnGame, ENDING_KEYS, Keep, LOOK_KEYS, MARKS, RESULT_KEYS, SCORE_KEYS, TURN_KEYS, Wanted,
    parse_options, stated_key,
};
use crate::read::input::Input;
use crate::read::options::DotReader;
use crate::read::source::Source;
use crate::theory::graph::GameGraph;

/// How many of the last marks, and of the first, are looked at for one that states the play. It is written last.
const MARKS_SEARCHED: usize = 8;

pub(super) fn read(source: &Source, watch: &mut MoveWatch<'_>) -> Result<Vec<ParsedGraph>> {
    match source.options().dot_reader {
        DotReader::Native => read_natively(source, watch),
        #[cfg(feature = "dot-parser")]
        DotReader::DotParser => super::dot_parser::read(source, || read_natively(source, watch)),
        #[cfg(not(feature = "dot-parser"))]
        DotReader::DotParser => {
            Err(Error::new(crate::base::error::ErrorKind::Undefined, "this build has no dot-parser")
                .with_help("install grundy with its default features"))
        }
    }
}

fn read_natively(source: &Source, watch: &mut MoveWatch<'_>) -> Result<Vec<ParsedGraph>> {
    let input = source.input();
    let options = source.options();
    let conventions = options.conventions();
    let detail = match () {
        () if watch.is_active() => Detail::Places,
        () if options.keep_drawing => Detail::Look,
        () => Detail::Structure,
    };
    let wanted = options.wanted();
    let parse_options = options.parse_options(detail);
    let mut graphs = Graphs::new(input, 0, parse_options);
    let mut found = Vec::new();
    let mut count = 0;
    while let Some(mut drawing) = graphs.next_drawing()? {
        if source.picks(count) {
            let start = drawing.text.start;
            let mut remarks = Vec::new();
            if detail == Detail::Structure
                && !wanted.labels()
                && (!drawing.ports.is_empty() || DrawnGame::needs_labels(&drawing, conventions))
            {
                let with_labels =
                    ParseOptions { keeps: Wanted { keep: Keep::Labels, ..wanted }.in_dot(), ..parse_options };
                drawing = Graphs::new(input, start, with_labels).next_drawing()?.unwrap_or(drawing);
            }
            let mut stated = attribute_clauses(&drawing);
            stated.absorb(clauses_in(input, drawing.text.clone(), CommentSyntax::Dot)?);
            let marked = marked_clauses(input, &drawing)?;
            let (graph, drawn) = DrawnGame::build(input, drawing, conventions, wanted, detail, &mut remarks)?;
            if watch.is_active() {
                show_moves(&graph, &drawn, watch);
            }
            let kept = (detail == Detail::Look).then(|| Arc::new(drawn));
            let dot = Some(DotOrigin { start, conventions, is_as_drawn: true, kept });
            found.push(ParsedGraph { dot, stated, marked, ..ParsedGraph::new(graph, remarks, input.clone()) });
        }
        count += 1;
    }
    if count == 0 {
        return Err(no_graph(&input.all()?));
    }
    source.require_picked(count)?;
    Ok(found)
}

/// What the attributes of a graph state about its play.
fn attribute_clauses(drawing: &Drawing) -> Clauses {
    let mut clauses = Clauses::default();
    for (key, attribute) in drawing.graph_attributes().in_force(|key| stated_key(key).is_some()) {
        clauses.add_attribute(&utf8_or_latin1(key), &utf8_or_latin1(attribute.value), None);
    }
    clauses
}

/// What annotation has stated about the play, in a mark that the parser has passed over.
fn marked_clauses(input: &Input, drawing: &Drawing) -> Result<Clauses> {
    let marks = drawing.marks.iter();
    for span in marks.clone().rev().take(MARKS_SEARCHED).chain(marks.take(MARKS_SEARCHED)) {
        let mark = input.slice(span.clone())?;
        let after_tag = mark.trim_ascii_start().strip_prefix(MARKS.tag.as_bytes()).unwrap_or_default();
        if !after_tag.trim_ascii_start().starts_with(b"graph") {
            continue;
        }
        let alone = input.with_text([b"digraph {", after_tag, b"}"].concat());
        if let Ok(Some(parsed)) = Graphs::new(&alone, 0, ParseOptions::WHOLE).next_drawing()
            && let clauses = attribute_clauses(&parsed)
            && !clauses.is_empty()
        {
            return Ok(clauses);
        }
    }
    Ok(Clauses::default())
}

/// The offset of the statement that gives the node `name` the attribute `key`, or else of its first mention.
pub(in crate::read) fn place_of(input: &Input, origin: &DotOrigin, name: &str, key: &str) -> Option<usize> {
    let known = [ENDING_KEYS, RESULT_KEYS, SCORE_KEYS, TURN_KEYS, LOOK_KEYS, &["label"]]
        .into_iter()
        .flatten()
        .find(|&&known| known == key);
    let placing_keys = known.map(std::slice::from_ref).unwrap_or_default();
    let options = ParseOptions { placing_keys, ..parse_options(Detail::Places) };
    let drawing = Graphs::new(input, origin.start, options).next_drawing().ok()??;
    let node = drawing.names.iter().position(|found| utf8_or_latin1(found) == name)?;
    drawing.node_offsets.get(node).copied()
}

/// Tells `watch` where each move is written.
fn show_moves(graph: &GameGraph, drawn: &DrawnGame, watch: &mut MoveWatch<'_>) {
    for (edge, ends) in drawn.drawing.edges.iter().enumerate() {
        for (from, to) in drawn.moves(edge, ends) {
            watch.saw(graph.name(from), graph.name(to), drawn.drawing.edge_offsets[edge]);
        }
    }
}

/// The error for a text that is nothing but comments.
fn no_graph(text: &[u8]) -> Error {
    if text.contains(&b'\r') && !text.contains(&b'\n') {
        Error::input("the whole file is one comment, since a lone CR ends no line in DOT")
            .with_help("save it with LF or CRLF line ends")
    } else {
        Error::input("the file holds no graph").with_help("write one, such as `digraph { a -> b }`")
    }
}
