//! The statements of a state diagram, such as `three --> two : take 1`.
//!
//! `[*]` is no state. An arrow from it marks the start, and one to it only says that play may end there.

use foldhash::HashSet;

use super::diagram::Diagram;
use super::scanner::{Scanner, shown};
use crate::base::error::{Setting, remedy};
use crate::base::text::quoted;
use crate::read::doubt::Doubt;
use crate::read::formats::listing::Node;
use crate::read::formats::sketch::Stroke;
use crate::read::input::Fault;

const OUTSIDE: &str = "[*]";

/// The arrows to `[*]`, and what it takes to tell whether one could be meant as a move.
#[derive(Default)]
struct Exits {
    arrows: Vec<(Node, Stroke)>,
    /// The states that have a move.
    sources: HashSet<Node>,
}

pub(super) fn read(scanner: &mut Scanner<'_>, diagram: &mut Diagram<'_>) -> Result<(), Fault> {
    let mut exits = Exits::default();
    while scanner.next_statement() {
        let offset = scanner.offset();
        if scanner.skip_setting()? {
            continue;
        } else if scanner.rest.starts_with("--") {
            let remedy = "give each region a diagram of its own, and solve them as a sum";
            return Err(Fault::new(offset..offset + 2, "concurrent regions are not read as one game", remedy));
        }
        let before = scanner.rest;
        let keywords = ["state", "note", "style", "classDef", "class", "click", "hide", "scale"];
        let mut keyword = keywords.into_iter().find(|keyword| scanner.eat_word(keyword));
        // A state may be called like a keyword.
        if scanner.rest.trim_start().starts_with("-->") {
            keyword = None;
            scanner.rest = before;
        }
        match keyword {
            Some("state") => declaration(scanner, diagram)?,
            Some("note") => note(scanner)?,
            Some("click" | "hide" | "scale") => _ = scanner.take_line(),
            Some(keyword) => diagram.take_styling(keyword, scanner.take_statement(), offset),
            None if scanner.eat("#") => _ = scanner.take_line(),
            None if scanner.rest.starts_with('}') && diagram.close_group() => _ = scanner.take(1),
            None => transition(scanner, diagram, &mut exits)?,
        }
    }
    let is_doubtful = |(node, stroke): &&(Node, Stroke)| !stroke.label.is_empty() || exits.sources.contains(node);
    if let Some((node, stroke)) = exits.arrows.iter().find(is_doubtful) {
        let text = format!("the arrow from {} to [*] is not read as a move", quoted(diagram.sketch.listing.id(*node)));
        let remedy = remedy!["if it is one, let it end at a state with a name, or pass ", Setting::Literal];
        diagram.sketch.listing.report(Doubt::new(stroke.offset..stroke.offset + 3, text, remedy));
    }
    diagram.require_closed("}")
}

/// Takes the name of a state, and any class after it.
fn name<'a>(scanner: &mut Scanner<'a>, diagram: &mut Diagram<'_>) -> Result<&'a str, Fault> {
    scanner.skip_blanks();
    let id = scanner.take_while(|c| !c.is_whitespace() && !":-{};".contains(c));
    if id.is_empty() || id.starts_with('"') {
        return Err(scanner.expected("a state", r#"give it a plain name, as in: state "1, 2" as s12"#));
    } else if scanner.eat(":::") {
        diagram.add_to_class(id, scanner.take_while(|c| !c.is_whitespace() && c != ';'));
    }
    scanner.skip_blanks();
    Ok(id)
}

/// Adds a line to the text of a state.
fn describe(diagram: &mut Diagram<'_>, node: Node, written: &str) {
    match &mut diagram.sketch.shape(node).text {
        Some(text) => text.extend(["\n", &shown(written)]),
        text => *text = Some(shown(written)),
    }
}

/// Reads what follows `state`.
fn declaration(scanner: &mut Scanner<'_>, diagram: &mut Diagram<'_>) -> Result<(), Fault> {
    scanner.skip_blanks();
    let offset = scanner.offset();
    let title = scanner.eat("\"").then(|| scanner.take_through("\"", "quote")).transpose()?;
    scanner.skip_blanks();
    if title.is_some() && !scanner.eat_word("as") {
        return Err(scanner.expected("`as`", r#"write: state "two words" as name"#));
    }
    let id = name(scanner, diagram)?;
    if scanner.rest.trim_start().starts_with('{') {
        scanner.take_through("{", "group")?;
        return diagram.open_group(id, title.unwrap_or_default(), offset);
    }
    let node = diagram.node(id, offset);
    if let Some(title) = title {
        describe(diagram, node, title);
    }
    if scanner.eat(":") {
        describe(diagram, node, scanner.take_line());
        return Ok(());
    } else if scanner.rest.starts_with(['<', '[']) {
        // A choice, a fork or a join is a state like any other.
        scanner.take_statement();
    }
    end_statement(scanner)
}

/// Passes over a note, which is one line if it has a colon or quotes.
fn note(scanner: &mut Scanner<'_>) -> Result<(), Fault> {
    if scanner.take_line().contains([':', '"']) { Ok(()) } else { scanner.take_through("end note", "note").map(drop) }
}

/// Reads a transition, or a state with or without a description.
fn transition(scanner: &mut Scanner<'_>, diagram: &mut Diagram<'_>, exits: &mut Exits) -> Result<(), Fault> {
    let tail_offset = scanner.offset();
    let tail = name(scanner, diagram)?;
    let mut stroke = Stroke::at(scanner.offset());
    if !scanner.eat("-->") {
        let node = (tail != OUTSIDE).then(|| diagram.node(tail, tail_offset));
        if !scanner.eat(":") {
            return end_statement(scanner);
        }
        let text = scanner.take_line();
        if let Some(node) = node {
            describe(diagram, node, text);
        }
        return Ok(());
    }
    let head_offset = scanner.offset();
    let head = name(scanner, diagram)?;
    if scanner.eat(":") {
        let label = scanner.take_line();
        stroke.label = shown(label.split("%%").next().unwrap_or(label));
    } else {
        end_statement(scanner)?;
    }
    let is_literal = diagram.sketch.context.options.literal;
    match (tail, head) {
        (OUTSIDE, OUTSIDE) if !is_literal => {}
        (OUTSIDE, _) if !is_literal => {
            let start = diagram.node(head, head_offset);
            diagram.point_at(start, stroke.offset);
        }
        (_, OUTSIDE) if !is_literal => exits.arrows.push((diagram.node(tail, tail_offset), stroke)),
        _ => {
            let head = if head == OUTSIDE { "[*] end" } else { head };
            let tail = diagram.node(tail, tail_offset);
            let head = diagram.node(head, head_offset);
            exits.sources.insert(tail);
            diagram.link(&[tail], &[head], stroke);
        }
    }
    Ok(())
}

fn end_statement(scanner: &mut Scanner<'_>) -> Result<(), Fault> {
    if scanner.ends_statement() || scanner.rest.starts_with('}') {
        return Ok(());
    }
    Err(scanner.expected("`-->`, `:` or the end of the line", "write one move a line, as in: a --> b : label"))
}
