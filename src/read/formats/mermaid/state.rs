//! The statements of a state diagram, such as `three --> two : take 1`.
//!
//! `[*]` is no state. An arrow from it marks the start, and one to it only says that play may end there.

use foldhash::HashSet;

use super::diagram::Diagram;
use super::scanner::{Scanner, shown};
use crate::base::text::quoted;
use crate::read::doubt::Doubt;
use crate::read::formats::listing::Node;
use crate::read::formats::sketch::Stroke;
use crate::read::input::Fault;

const OUTSIDE: &str = "[*]";

/// Mermaid takes these in upper or lower case.
const KEYWORDS: [&str; 9] = ["state", "note", "style", "classDef", "class", "click", "hide", "scale", "direction"];

/// The labels of an arrow to `[*]` that say that play is over, and so name no move.
const ENDINGS: [&str; 8] = ["end", "game over", "game ends", "done", "finished", "terminal", "no move", "no moves"];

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
        let mut keyword = KEYWORDS.into_iter().find(|keyword| scanner.eat_in_any_case(keyword));
        // A state may be called like a keyword.
        if scanner.rest.trim_start().starts_with("-->") || scanner.ends_statement() || scanner.rest.starts_with(':') {
            keyword = None;
            scanner.rest = before;
        }
        match keyword {
            Some("state") => declaration(scanner, diagram)?,
            Some("note") => note(scanner)?,
            Some("click" | "hide" | "scale" | "direction") => _ = scanner.take_text(true),
            Some(keyword) => diagram.take_styling(keyword, scanner.take_statement(), offset),
            None if scanner.eat("#") => _ = scanner.take_line(),
            None if scanner.rest.starts_with('}') && diagram.close_group() => _ = scanner.take(1),
            None => transition(scanner, diagram, &mut exits)?,
        }
    }
    let names_a_move = |label: &str| !label.is_empty() && !ENDINGS.contains(&&*label.to_lowercase());
    let is_doubtful = |(node, stroke): &&(Node, Stroke)| names_a_move(&stroke.label) || exits.sources.contains(node);
    if let Some((node, stroke)) = exits.arrows.iter().find(is_doubtful) {
        let state = quoted(diagram.sketch.listing.id(*node));
        let text = format!("the arrow from {state} to [*] could be a move, or only say that play may end there");
        let remedy = "if it is a move, let it end at a state with a name, such as `over`; if not, remove it";
        diagram.report(Doubt::new(stroke.offset..stroke.offset + 3, text, remedy));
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

/// Takes the text after a colon, which a semicolon ends.
fn label<'a>(scanner: &mut Scanner<'a>, diagram: &mut Diagram<'_>) -> &'a str {
    let text = scanner.take_text(false);
    if let Some((text, _comment)) = text.split_once("%%") {
        scanner.take_while(|c| !matches!(c, '\n' | '\r'));
        return text;
    }
    let offset = scanner.offset();
    let before = scanner.rest;
    if scanner.eat(";") && !scanner.ends_statement() && !scanner.rest.starts_with('}') {
        let is_keyword = KEYWORDS.into_iter().any(|keyword| scanner.eat_in_any_case(keyword));
        let words = scanner.take_statement();
        let is_description = words.split_once(':').is_some_and(|(id, _)| !id.trim().contains(' '));
        if !is_keyword && !is_description && !words.contains("-->") {
            let doubt =
                format!("{} could be part of the text, but after `;` Mermaid takes it for states", quoted(words));
            let remedy = "if it is text, write the semicolon as #59; and if not, give each state a line of its own";
            diagram.report(Doubt::at(offset, doubt, remedy));
            for word in words.split_whitespace() {
                diagram.node(word, offset);
            }
            return text;
        }
    }
    scanner.rest = before;
    text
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
    if title.is_some() && !scanner.eat_in_any_case("as") {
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
        let text = label(scanner, diagram);
        describe(diagram, node, text);
        return Ok(());
    } else if scanner.rest.starts_with(['<', '[']) {
        // A choice, a fork or a join is a state like any other.
        scanner.take_statement();
    }
    end_statement(scanner)
}

/// Passes over a note, which is one line if it has a colon or quotes.
fn note(scanner: &mut Scanner<'_>) -> Result<(), Fault> {
    let offset = scanner.offset();
    if scanner.take_text(true).contains([':', '"']) {
        // What follows a semicolon is more of the note, unless it is a transition.
        while scanner.eat(";") {
            let before = scanner.rest;
            if scanner.take_text(false).contains("-->") {
                scanner.rest = before;
                break;
            }
        }
        return Ok(());
    }
    while !scanner.is_done() {
        scanner.take_line();
        scanner.skip_blanks();
        if scanner.eat_in_any_case("end note") {
            return Ok(());
        }
    }
    Err(Fault::at(offset, "this note is never closed", "end it with a line `end note`"))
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
        let text = label(scanner, diagram);
        if let Some(node) = node {
            describe(diagram, node, text);
        }
        return Ok(());
    }
    let head_offset = scanner.offset();
    let head = name(scanner, diagram)?;
    if scanner.eat(":") {
        stroke.label = shown(label(scanner, diagram));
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
