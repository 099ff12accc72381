//! Mermaid's flowcharts and state diagrams, bare or fenced in Markdown.
//!
//! [`markdown`] finds the diagrams of a file. This file reads what stands before the first statement of one, and hands
//! the rest to [`flowchart`] or [`state`]. Both draw it into a [`Diagram`].

mod diagram;
mod flowchart;
mod link;
mod markdown;
mod scanner;
mod state;

use diagram::Diagram;
pub(crate) use diagram::VALUES_COMMENT;
pub(crate) use markdown::is_markdown;
use scanner::Scanner;
pub(crate) use scanner::shown;

use super::listing::{Context, Listing};
use super::reader::opening;
use crate::base::error::{Result, Setting, remedy};
use crate::base::text::quoted;
use crate::read::input::{Fault, Input};

const DIRECTIONS: &[&str] = &["TB", "TD", "BT", "RL", "LR", "BR", "<", ">", "^", "v"];

/// The first words of the diagrams that show no game.
const OTHER_TYPES: &[&str] = &[
    "sequenceDiagram", "classDiagram", "classDiagram-v2", "erDiagram", "gitGraph", "requirementDiagram",
    "quadrantChart", "C4Context", "mindmap", "gantt",
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum DiagramType {
    Flowchart,
    State,
}

/// Reads up to the first statement. Returns the diagram's first word, and its type if that is one that is read.
fn header<'a>(scanner: &mut Scanner<'a>) -> (&'a str, Option<DiagramType>) {
    scanner.skip_space();
    // Front matter stands between two lines of three hyphens.
    if scanner.rest_of_line().trim_end() == "---" {
        scanner.take_line();
        while !scanner.is_done() && scanner.take_line().trim() != "---" {}
        scanner.skip_space();
    }
    let word = scanner.take_while(|c| c.is_alphanumeric() || c == '-');
    let diagram_type = match word {
        "graph" | "flowchart" | "flowchart-elk" => Some(DiagramType::Flowchart),
        "stateDiagram" | "stateDiagram-v2" => Some(DiagramType::State),
        _ => None,
    };
    scanner.skip_blanks();
    if diagram_type == Some(DiagramType::Flowchart) {
        DIRECTIONS.iter().any(|direction| scanner.eat_word(direction));
    }
    (word, diagram_type)
}

/// Whether the text starts as a diagram does. DOT, GML and a list of moves can start with `graph` too.
fn is_diagram(text: &str) -> bool {
    let mut scanner = Scanner::new(text, 0);
    let (word, diagram_type) = header(&mut scanner);
    let has_direction = DIRECTIONS.iter().any(|direction| text[..scanner.offset()].trim_end().ends_with(direction));
    let is_alone = scanner.ends_statement();
    scanner.skip_space();
    let has_link = || {
        let has_other_head = scanner.rest.split(' ').any(|word| matches!(word.strip_prefix("--"), Some("o" | "x")));
        has_other_head || ["-->", "---", "==>", ".->", "-.-", "~~~"].iter().any(|link| scanner.rest.contains(link))
    };
    match word {
        "graph" => {
            (has_direction || is_alone)
                && !scanner.rest.starts_with(['{', '['])
                && (has_link() || (has_direction && is_alone && !scanner.rest.contains('{')))
        }
        _ => (is_alone || has_direction) && (diagram_type.is_some() || OTHER_TYPES.contains(&word)),
    }
}

pub(super) fn is_certain(input: &Input) -> Result<bool> {
    Ok(is_diagram(&String::from_utf8_lossy(&opening(input)?)))
}

/// Whether the text is Markdown with a flowchart or a state diagram in it.
pub(super) fn is_likely(input: &Input) -> Result<bool> {
    // Any other file may be large, so only its head is searched.
    let text = if is_markdown(input.name().as_ref()) { input.all()? } else { input.slice(0..1 << 16)? };
    let is_game = |(at, text): &(usize, String)| header(&mut Scanner::new(text, *at)).1.is_some();
    Ok(memchr::memmem::find(&text, b"mermaid").is_some()
        && markdown::diagrams(&String::from_utf8_lossy(&text)).iter().any(is_game))
}

pub(super) fn parse(context: Context<'_>) -> Result<Vec<Listing>, Fault> {
    let text = &context.text()?;
    let fenced = if is_diagram(text) { Vec::new() } else { markdown::diagrams(text) };
    let scanners: Vec<_> = match &fenced[..] {
        [] => vec![Scanner::new(text, 0)],
        _ => fenced.iter().map(|(at, text)| Scanner::new(text, *at)).collect(),
    };
    let mut listings = Vec::new();
    let mut other_type = None;
    for mut scanner in scanners {
        let mut diagram = Diagram::new(context);
        let read = match header(&mut scanner) {
            (_, Some(DiagramType::Flowchart)) => flowchart::read(&mut scanner, &mut diagram),
            (_, Some(DiagramType::State)) => state::read(&mut scanner, &mut diagram),
            (word, None) => {
                other_type.get_or_insert((scanner.offset(), word));
                continue;
            }
        };
        // A mistake in one diagram of a document does not keep the others from being read.
        listings.push(diagram.finish(read, &scanner.comments));
    }
    let (at, word) = match other_type {
        Some(other) if listings.is_empty() => other,
        _ => return Ok(listings),
    };
    let text = if OTHER_TYPES.contains(&word) || !fenced.is_empty() {
        format!("Mermaid's {} is not read as a game", quoted(word))
    } else {
        "this is no Mermaid diagram".to_owned()
    };
    let remedy =
        remedy!["start it with `flowchart TD` or `stateDiagram-v2`, or name another format with ", Setting::Format];
    Err(Fault::new(at..at, text, remedy))
}
