//! The statements of a flowchart, such as `A[three] -->|take 1| B & C`.

use foldhash::HashSet;

use super::diagram::Diagram;
use super::scanner::{Scanner, shown};
use crate::read::formats::listing::{Arrows, Node};
use crate::read::formats::sketch::Stroke;
use crate::read::game::{Look, Ways};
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

const QUOTE_TEXT: &str = r#"put text that holds brackets or signs in quotes, as in A["(1, 2)"]"#;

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
            Some("click") => _ = scanner.take_line(),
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
    let title = if scanner.eat("[") { text(scanner, &["]"])? } else { String::new() };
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
        let Some(stroke) = link(scanner, link_ids)? else {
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
        let id = identifier(scanner);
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

/// Takes the name of a node. It may hold most signs, and even hyphens, as long as they start no link.
fn identifier<'a>(scanner: &mut Scanner<'a>) -> &'a str {
    let ends = |rest: &str| {
        rest.starts_with(|c: char| c.is_whitespace() || "[](){}<>|;@~".contains(c))
            || ["--", "->", "-.", "==", ":::", "%%"].iter().any(|sign| rest.starts_with(sign))
    };
    let len = scanner.rest.char_indices().map(|(at, _)| at).find(|&at| ends(&scanner.rest[at..]));
    scanner.take(len.unwrap_or(scanner.rest.len()))
}

/// Reads the text, the class and the properties that may follow the name of a node.
fn describe(scanner: &mut Scanner<'_>, diagram: &mut Diagram<'_>, id: &str, offset: usize) -> Result<(), Fault> {
    let node = diagram.node(id, offset);
    if let Some((_, closers, name)) = BRACKETS.iter().find(|(opener, ..)| scanner.eat(opener)) {
        let shape = diagram.sketch.shape(node);
        shape.text = Some(text(scanner, closers)?);
        shape.set_look("shape", name);
    }
    if scanner.eat(":::") {
        diagram.add_to_class(id, identifier(scanner));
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

/// Reads a text up to one of `closers`, and past that.
fn text(scanner: &mut Scanner<'_>, closers: &[&str]) -> Result<String, Fault> {
    let opened = scanner.offset() - 1;
    let mut written = String::new();
    let mut depth = 0usize;
    // Mermaid itself refuses brackets without quotes. They can mean only one thing as long as they pair up.
    while depth > 0 || !closers.iter().any(|closer| scanner.eat(closer)) {
        match scanner.rest.chars().next() {
            Some('"') => {
                scanner.take(1);
                written += scanner.take_through("\"", "quote")?;
                continue;
            }
            Some('(' | '[' | '{') => depth += 1,
            Some(')' | ']' | '}') if depth > 0 => depth -= 1,
            None | Some(')' | ']' | '}') => {
                return Err(Fault::at(opened, format!("this text does not end in `{}`", closers[0]), QUOTE_TEXT));
            }
            _ => {}
        }
        written += scanner.take(scanner.rest.ceil_char_boundary(1));
    }
    Ok(shown(&written))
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

/// The length of the whole line of a link at the start of `text`, such as `--->`, and whether it has an arrowhead.
///
/// `sign` is what the line is made of.
fn line_len(text: &str, sign: u8) -> Option<(usize, bool)> {
    let bytes = text.as_bytes();
    let start = usize::from(sign == b'.' && bytes.starts_with(b"-"));
    let run = bytes[start..].iter().take_while(|&&byte| byte == sign).count();
    let len = start + run + usize::from(sign == b'.');
    let has_head = matches!(bytes.get(len), Some(b'>' | b'x' | b'o')) && sign != b'~';
    let is_whole =
        if sign == b'.' { run > 0 && bytes.get(len - 1) == Some(&b'-') } else { run + usize::from(has_head) > 2 };
    is_whole.then_some((len + usize::from(has_head), has_head))
}

/// Reads a link with its label, if one starts here.
fn link<'a>(scanner: &mut Scanner<'a>, link_ids: &mut HashSet<&'a str>) -> Result<Option<Stroke>, Fault> {
    let before = scanner.rest;
    let offset = scanner.offset();
    let word = identifier(scanner);
    let id = scanner.eat("@").then_some(word);
    if id.is_none() {
        scanner.rest = before;
    }
    let at_tail = ["<", "x", "o"].iter().any(|sign| scanner.eat(sign));
    let signs = [("--", b'-'), ("==", b'='), ("-.", b'.'), ("~~~", b'~')];
    let Some((opener, sign)) = signs.into_iter().find(|(opener, _)| scanner.rest.starts_with(opener)) else {
        scanner.rest = before;
        return Ok(None);
    };
    link_ids.extend(id);
    let mut label = String::new();
    if line_len(scanner.rest, sign).is_none() {
        scanner.take(opener.len());
        label = inner_label(scanner, sign).ok_or_else(|| {
            Fault::new(offset..offset + 2, "this link is never finished", "write A --> B, or A -- label --> B")
        })?;
    }
    let (len, at_head) = line_len(scanner.rest, sign).unwrap_or_default();
    scanner.take(len);
    scanner.skip_blanks();
    if scanner.eat("|") {
        label = text(scanner, &["|"])?;
    }
    // Mermaid draws an arrowhead at the tail only if there is one at the head too.
    let arrows = if at_head { Arrows::Drawn(Ways::of_arrowheads(at_tail, true)) } else { Arrows::Line };
    Ok(Some(Stroke { label, arrows, is_decoration: sign == b'~', ..Stroke::at(offset) }))
}

/// Reads the label of a link such as `-- label -->`, up to the rest of its line.
fn inner_label(scanner: &mut Scanner<'_>, sign: u8) -> Option<String> {
    let mut written = String::new();
    while line_len(scanner.rest, sign).is_none() {
        written += match scanner.rest.chars().next()? {
            // A label that ran on would swallow the link of the next line.
            '\n' | '\r' => return None,
            '"' => scanner.eat("\"").then(|| scanner.take_through("\"", "quote").ok())??,
            '.' => scanner.take_while(|c| c == '.'),
            c => scanner.take(c.len_utf8()),
        };
    }
    Some(shown(&written))
}
