//! The statements of a flowchart, such as `A[three] -->|take 1| B & C`.

use foldhash::HashSet;

use super::diagram::Diagram;
use super::link::link;
use super::scanner::{Scanner, shown};
use crate::read::formats::listing::Node;
use crate::read::game::Look;
use crate::read::input::Fault;

/// The brackets around the text of a node, with Mermaid's name for the shape that they give. Longer ones come first.
const BRACKETS: &[(&str, &[&str], &str)] = &[
    ("(((", &[")))"], "double-circle"),
    ("((", &["))"], "circle"),
    ("([", &["])"], "stadium"),
    ("[[", &["]]"], "subroutine"),
    ("[(", &[")]"], "cylinder"),
    ("{{", &["}}"], "hexagon"),
    ("[/", &["/]", "\\]"], "trapezoid"),
    ("[\\", &["\\]", "/]"], "inv-trapezoid"),
    ("(", &[")"], "rounded"),
    ("[", &["]"], "rect"),
    ("{", &["}"], "diamond"),
    (">", &["]"], "odd"),
];

/// The named shapes that are a dot, and show no text.
const DOTS: &[&str] = &["start", "sm-circ", "small-circle", "f-circ", "filled-circle", "junction"];

pub(super) fn read(scanner: &mut Scanner<'_>, diagram: &mut Diagram<'_>) -> Result<(), Fault> {
    let mut link_ids = HashSet::default();
    while scanner.next_statement() {
        let offset = scanner.offset();
        if scanner.skip_setting()? {
            continue;
        }
        let keywords = ["subgraph", "end", "style", "classDef", "class", "linkStyle", "click"];
        match keywords.into_iter().find(|keyword| scanner.eat_word(keyword)) {
            Some("subgraph") => subgraph(scanner, diagram)?,
            Some("end") if diagram.close_group() => {}
            Some("end") => return Err(reserved_end(offset)),
            Some("click") => _ = scanner.take_text(true),
            Some(keyword) => diagram.take_styling(keyword, scanner.take_statement(), offset),
            None => chain(scanner, diagram, &mut link_ids)?,
        }
    }
    diagram.require_closed("end")
}

fn reserved_end(offset: usize) -> Fault {
    Fault::new(offset..offset + 3, "`end` closes a subgraph, but none is open", "if it is a node, call it `End`")
}

/// Reads what follows `subgraph`: a title, or an identifier and then a title in brackets.
fn subgraph(scanner: &mut Scanner<'_>, diagram: &mut Diagram<'_>) -> Result<(), Fault> {
    let offset = scanner.offset();
    let id = scanner.take_while(|c| !matches!(c, '[' | ';' | '\n' | '\r')).trim().trim_matches('"');
    let title = if scanner.eat("[") { scanner.take_enclosed(&["]"])? } else { String::new() };
    diagram.open_group(id, &title, offset)
}

/// Reads groups of nodes with links between them. `link_ids` are the names that links have been given so far.
fn chain<'a>(
    scanner: &mut Scanner<'a>,
    diagram: &mut Diagram<'_>,
    link_ids: &mut HashSet<&'a str>,
) -> Result<(), Fault> {
    let mut tails = nodes(scanner, diagram, link_ids)?;
    loop {
        // A link may stand on the line after its tail.
        let is_at_end = scanner.ends_statement();
        scanner.skip_space();
        let Some(stroke) = link(scanner, diagram, link_ids, is_at_end)? else {
            let remedy = "an arrow is written -->, and text goes in brackets, as in A[two words]";
            return if is_at_end { Ok(()) } else { Err(scanner.expected("a link", remedy)) };
        };
        scanner.skip_space();
        let heads = nodes(scanner, diagram, link_ids)?;
        diagram.link(&tails, &heads, stroke);
        tails = heads;
    }
}

/// Reads nodes with `&` between them.
fn nodes(scanner: &mut Scanner<'_>, diagram: &mut Diagram<'_>, link_ids: &HashSet<&str>) -> Result<Vec<Node>, Fault> {
    let mut found = Vec::new();
    loop {
        let offset = scanner.offset();
        let id = scanner.take_identifier();
        if id.is_empty() || id.starts_with('"') {
            return Err(scanner.expected("a node", r#"give a node a plain name, and any text after it: A["1, 2"]"#));
        } else if link_ids.contains(id) && scanner.eat("@{") {
            properties(scanner)?;
        } else {
            found.push(diagram.node(id, offset));
            describe(scanner, diagram, id, offset)?;
        }
        scanner.skip_blanks();
        if !scanner.eat("&") {
            return Ok(found);
        }
        scanner.skip_space();
    }
}

/// Reads the text, the class and the properties that may follow the name of a node.
fn describe(scanner: &mut Scanner<'_>, diagram: &mut Diagram<'_>, id: &str, offset: usize) -> Result<(), Fault> {
    let node = diagram.node(id, offset);
    if let Some((_, closers, name)) = BRACKETS.iter().find(|(opener, ..)| scanner.eat(opener)) {
        let shape = diagram.sketch.shape(node);
        shape.text = Some(scanner.take_enclosed(closers)?);
        shape.set_look("shape", name);
    }
    if scanner.eat(":::") {
        diagram.add_to_class(id, scanner.take_identifier());
    }
    for (key, value) in if scanner.eat("@{") { properties(scanner)? } else { Vec::new() } {
        let shape = diagram.sketch.shape(node);
        match (key, value) {
            ("label", label) => shape.text = Some(shown(label)),
            ("shape", "text") => shape.look = Look::Bare,
            ("shape", "comment" | "brace" | "brace-l" | "brace-r" | "braces") => shape.look = Look::Note,
            ("shape", name) if DOTS.contains(&name) => shape.look = Look::Point,
            ("shape", name) => shape.set_look("shape", name),
            _ => diagram.sketch.set_attribute(node, key, value, offset),
        }
    }
    Ok(())
}

/// Reads the pairs of `@{ key: value, key: "value" }`, from after its opening brace.
fn properties<'a>(scanner: &mut Scanner<'a>) -> Result<Vec<(&'a str, &'a str)>, Fault> {
    let mut pairs = Vec::new();
    loop {
        scanner.take_while(|c| c.is_whitespace() || c == ',');
        if scanner.eat("}") {
            return Ok(pairs);
        }
        let key = scanner.take_while(|c| !matches!(c, ':' | ',' | '}' | '\n')).trim().trim_matches('"');
        if !scanner.eat(":") {
            return Err(scanner.expected("`:`", r#"write properties as in A@{ shape: circle, label: "two" }"#));
        }
        scanner.skip_blanks();
        let value = match ["\"", "'"].into_iter().find(|quote| scanner.eat(quote)) {
            Some(quote) => scanner.take_through(quote, "quote")?,
            None => scanner.take_while(|c| !matches!(c, ',' | '}' | '\n')).trim(),
        };
        pairs.push((key, value));
    }
}
