//! The `dot-parser` crate as a second reader of DOT, for those whose other tools are built on it.
//!
//! It rejects some valid DOT, misreads some, and keeps no source positions. So the file is also read by our own parser.
//! If both find the same game, that game keeps its place in the file, and can be annotated and have its errors located.
//! If not, the game is the one that `dot-parser` sees, and a warning says how it differs.

mod compare;

use compare::Contents;
pub use compare::{ParserComparison, compare_with_dot_parser};

use super::reader::ParsedGraph;
use crate::base::error::{Error, ErrorKind, Note, Remedy, Result, Setting, remedy};
use crate::base::text::printable;
use crate::read::dot::second_parser::{Excess, drawings, excess};
use crate::read::dot::{Detail, Drawing, Graphs};
use crate::read::game::{DotOrigin, DrawnGame};
use crate::read::input::{Fault, Input};
use crate::read::source::Source;
use crate::theory::graph::GameGraph;

const NOT_PLAIN: &str = "dot-parser rejects the file: it reads only UTF-8 with no byte order mark";

/// The text, if the file is UTF-8 with no byte order mark.
fn plain_text(input: &Input) -> Result<Option<String>> {
    let is_plain = input.storage().is_utf8() && input.storage().mark_len == 0;
    Ok(if is_plain { String::from_utf8(input.all()?.into_owned()).ok() } else { None })
}

fn too_much(Excess { found, limit, what }: &Excess) -> String {
    format!("the file has {found} {what}, and dot-parser is tried with at most {limit}")
}

/// The remedy for whatever `dot-parser` cannot do.
fn use_native() -> Remedy {
    remedy!["pass ", Setting::DotReader.to("native"), " to read the file as Graphviz does"]
}

/// Reads the picked graphs with `dot-parser`. `read_natively` reads the same ones with our own parser.
pub(super) fn read(
    source: &Source,
    read_natively: impl FnOnce() -> Result<Vec<ParsedGraph>>,
) -> Result<Vec<ParsedGraph>> {
    let input = source.input();
    let conventions = source.options().conventions();
    let drawings = parse(source)?;
    source.require_picked(drawings.len())?;
    let mut native = read_natively().map(Vec::into_iter);
    let mut found = Vec::new();
    for (_, drawing) in drawings.into_iter().enumerate().filter(|&(index, _)| source.picks(index)) {
        let mut remarks = Vec::new();
        let (graph, _) =
            DrawnGame::build(input, drawing, conventions, source.options().wanted(), Detail::Structure, &mut remarks)?;
        let ours = native.as_mut().map(Iterator::next);
        let (stated, marked) = match &ours {
            Ok(Some(ours)) => (ours.stated.clone(), ours.marked.clone()),
            _ => Default::default(),
        };
        let (dot, differences) = match ours {
            Ok(Some(ours)) if is_same_game(&ours.graph, &graph) => (ours.dot, None),
            Ok(Some(ours)) => {
                let dot = ours.dot.map(|dot| DotOrigin { is_as_drawn: false, kept: None, ..dot });
                (dot, Some(Contents::of_graph(&ours.graph).differences(&Contents::of_graph(&graph))))
            }
            Ok(None) => (None, Some(vec!["Graphviz sees fewer graphs".to_owned()])),
            Err(error) => (None, Some(vec![format!("Graphviz refuses the file: {}", error.message().text)])),
        };
        if let Some(details) = differences {
            let mut warning = Note::warning("dot-parser reads another game than the one that is drawn");
            warning.message.details = details;
            remarks.push(warning.with_remedy(use_native()).into());
        }
        found.push(ParsedGraph { dot, stated, marked, ..ParsedGraph::new(graph, remarks, input.clone()) });
    }
    Ok(found)
}

/// Every graph of the file as `dot-parser` sees it, or a refusal.
fn parse(source: &Source) -> Result<Vec<Drawing>> {
    let input = source.input();
    let refuse_excess = |edges| match excess(input, edges)? {
        Some(excess) => Err(Error::new(ErrorKind::TooLarge, too_much(&excess)).with_remedy(use_native())),
        None => Ok(()),
    };
    refuse_excess(0)?;
    let mut text = plain_text(input)?.ok_or_else(|| Error::input(NOT_PLAIN).with_remedy(use_native()))?.into_bytes();

    // Every reader passes over the marks of annotation. They are blanked rather than cut, so that offsets stay.
    let mut graphs = Graphs::new(input, 0, source.options().parse_options(Detail::Structure));
    let mut edges = 0;
    while let Ok(Some(drawing)) = graphs.next_drawing() {
        edges += drawing.edges.len;
        for mark in drawing.marks {
            for line in text[mark].split_mut(|&byte| byte == b'\n') {
                line.fill(b' ');
            }
        }
    }
    refuse_excess(edges)?;
    let text = String::from_utf8_lossy(&text);
    drawings(&text)?.map_err(|account| rejection(input, &text, &account))
}

/// The error for a text that `dot-parser` rejects. Its `account` starts with ` --> LINE:COLUMN`, and ends with the cause.
fn rejection(input: &Input, text: &str, account: &str) -> Error {
    let offset = || {
        let (line, column) = account.split_once("--> ")?.1.lines().next()?.split_once(':')?;
        let line = line.parse::<usize>().ok()?.checked_sub(1)?;
        let column = column.parse::<usize>().ok()?.checked_sub(1)?;
        let line_start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
        Some(line_start + text[line_start..].chars().take(column).map(char::len_utf8).sum::<usize>())
    };
    let cause = account.lines().last().unwrap_or("").trim_start_matches([' ', '=']);
    let words = format!("dot-parser rejects the file: {}", printable(cause));
    match offset() {
        Some(at) => input.error(Fault::at(at, words, use_native())),
        None => Error::input(words).with_remedy(use_native()),
    }
}

/// Whether both have the same positions in the same order, with the same moves, splits and start.
fn is_same_game(a: &GameGraph, b: &GameGraph) -> bool {
    let is_same = |at| a.name(at) == b.name(at) && a.is_split(at) == b.is_split(at) && a.options(at).eq(b.options(at));
    a.position_count() == b.position_count() && a.start() == b.start() && a.positions().all(is_same)
}
