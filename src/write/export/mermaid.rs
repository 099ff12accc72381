//! A game as a Mermaid flowchart, which GitHub and many other sites draw.
//!
//! Mermaid takes few names as identifiers, and has no attributes. So comments at the end give what it takes to read the
//! same game back: the names that had to be replaced, the start, the splits, the endings, the scores and the players.

use std::io::{self, Write};

use serde_json::{Map, Value};

use super::content::Content;
use crate::base::append::Append;
use crate::read::formats::mermaid::{VALUES_COMMENT, shown};
use crate::theory::graph::Position;
use crate::theory::value::{Outcome, Value as GrundyValue};
use crate::write::dot::game::recipe_comment;
use crate::write::output::{Weight, write_positions};

/// The words that Mermaid does not take as the start of an identifier.
const KEYWORDS: &[&str] = &[
    "end", "graph", "flowchart", "subgraph", "style", "class", "linkStyle", "interpolate", "click", "call", "href",
    "default", "direction", "acc", "swimlane",
];

/// What every object has in JavaScript. Mermaid's layout keeps nodes in plain objects, and fails on these identifiers.
const INHERITED: &[&str] = &[
    "constructor", "hasOwnProperty", "isPrototypeOf", "propertyIsEnumerable", "toLocaleString", "toString", "valueOf",
];

/// Mermaid drops a whole line in which this word is followed by blanks and `LR`, `TB` or the like, even on the next line.
const DIRECTION: &str = "direction";

/// The identifier of a position: its name if Mermaid can take that, and otherwise its number after an underscore.
fn id(content: Content<'_>, position: Position) -> String {
    let name = content.graph.name(position);
    let is_plain = name.starts_with(|c: char| c.is_ascii_alphanumeric())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    // After a number, Mermaid looks for a keyword again. An `o` or an `x` alone could be the head of an arrow.
    let word = name.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_special = KEYWORDS.iter().any(|keyword| word.starts_with(keyword))
        || word.starts_with('_')
        || word.ends_with(DIRECTION)
        || INHERITED.contains(&name)
        || matches!(word, "o" | "x" | "v");
    if is_plain && !is_special { name.to_owned() } else { format!("_{}", position.index()) }
}

/// `text` in quotes, with an entity for each sign that Mermaid, Markdown or HTML would give a meaning to.
fn quoted(text: &str) -> String {
    let escape = |(at, c): (usize, char)| match c {
        '\n' => "<br>".to_owned(),
        _ if (c.is_whitespace() || c == '\u{feff}') && text[..at].ends_with(DIRECTION) => format!("#{};", u32::from(c)),
        // Mermaid writes entities with these two while it parses.
        'ﬂ' | '¶' => format!("#{};", u32::from(c)),
        // A browser would run spaces together.
        ' ' if text[..at].ends_with(|c| c != ' ' && c != '\n') && text[at + 1..].starts_with(|c| c != '\n') => {
            c.to_string()
        }
        ' ' => "#160;".to_owned(),
        _ if c.is_alphanumeric() || ",.=+-/()?!'".contains(c) || (!c.is_ascii() && !c.is_control()) => c.to_string(),
        _ => format!("#{};", u32::from(c)),
    };
    format!("\"{}\"", if text.is_empty() { " ".to_owned() } else { text.char_indices().map(escape).collect() })
}

/// The text of a node, and that of its value if it is to be shown.
fn text(content: Content<'_>, position: Position) -> String {
    let label = content.graph.label(position);
    if content.solution.is_some() && content.graph.is_scored() {
        let scores = content.movers(position).filter_map(|mover| content.score_with(position, mover));
        return format!("{label}\nscore = {}", scores.map(|score| score.to_string()).collect::<Vec<_>>().join(" / "));
    }
    match content.solution.map(|solution| (solution.value(position), solution.outcome(position))) {
        None => label.to_owned(),
        Some((GrundyValue::Undefined(_), outcome)) => format!("{label}\n{}", outcome.letter()),
        Some((value, _)) => format!("{label}\ng = {value}"),
    }
}

/// What must be said of a position in a comment.
fn remarks(content: Content<'_>, position: Position) -> Map<String, Value> {
    let graph = content.graph;
    let mut remarks = Map::new();
    let mut remark = |key: &str, value: Option<Value>| remarks.extend(value.map(|value| (key.to_owned(), value)));
    let name = graph.name(position);
    let label = graph.label(position);
    remark("name", (id(content, position) != name).then(|| name.into()));
    remark("label", (!reads_back(label)).then(|| label.into()));
    remark("start", (graph.marked_start() == Some(position)).then_some(true.into()));
    remark("sum", graph.is_split(position).then_some(true.into()));
    if let Some((key, value)) = graph.ending(position).map(|ending| ending.attribute()) {
        remark(key, Some(value.into()));
    }
    for (key, field) in content.of_play(position) {
        remark(key, Some(field.text.into()));
    }
    remarks
}

pub(super) fn write(content: Content<'_>, out: &mut dyn Write) -> io::Result<()> {
    let graph = content.graph;
    let is_p = |position| {
        !graph.is_scored() && content.solution.is_some_and(|solution| solution.outcome(position) == Outcome::P)
    };
    write!(out, "flowchart TD\n{}{}", recipe_comment(graph.recipe(), "  %%"), content.play_comments("  %%"))?;
    write_positions(out, graph, Weight::Positions, |position, out| {
        let id = id(content, position);
        let text = text(content, position);
        let [open, close] = if graph.is_split(position) { ["{{", "}}"] } else { ["[", "]"] };
        out.text("  ").text(&id);
        if text != id || graph.is_split(position) {
            out.text(open).text(&quoted(&text)).text(close);
        }
        out.text(if is_p(position) { ":::P\n" } else { "\n" });
    })?;
    write_positions(out, graph, Weight::Moves, |from, out| {
        for (to, label) in graph.labelled_options(from) {
            let arrow = if graph.is_split(from) {
                " -.->"
            } else if content.is_good(from, to) {
                " ==>"
            } else {
                " -->"
            };
            let label = label.map(|label| format!("|{}|", quoted(label))).unwrap_or_default();
            out.text("  ").text(&id(content, from)).text(arrow).text(&label);
            out.text(" ").text(&id(content, to)).text("\n");
        }
    })?;
    if content.solution.is_some() {
        writeln!(out, "  classDef P fill:#fde9a8,stroke:#8a6d00,stroke-width:2px,color:#000\n  %% {VALUES_COMMENT}")?;
    }
    write_positions(out, graph, Weight::Positions, |position, out| {
        let remarks = remarks(content, position);
        if !remarks.is_empty() {
            push_comment("position", vec![id(content, position).into(), remarks.into()], out);
        }
        for (to, label) in graph.labelled_options(position) {
            if let Some(label) = label.filter(|label| !reads_back(label)) {
                push_comment("move", vec![id(content, position).into(), id(content, to).into(), label.into()], out);
            }
        }
    })
}

fn push_comment(subject: &str, items: Vec<Value>, out: &mut Vec<u8>) {
    // Mermaid obeys a directive in percent signs even inside a comment.
    out.text(&format!("  %% grundy {subject}: {}\n", Value::from(items).to_string().replace('%', "\\u0025")));
}

/// Whether Mermaid shows exactly `label`. A browser drops outer spaces, for one.
fn reads_back(label: &str) -> bool {
    !label.is_empty() && shown(quoted(label).trim_matches('"')) == label
}
