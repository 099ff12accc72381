//! The links of a flowchart, such as `-->|take 1|` and `-- take 1 -->`, and the ways in which they swallow a name.
//!
//! An `o` or an `x` that touches a line is an arrowhead, and a label runs on over the end of its line. Mermaid's reading
//! is followed here, with a doubt where the author seems to have meant another.

use foldhash::HashSet;

use super::diagram::Diagram;
use super::scanner::{Scanner, shown};
use crate::base::text::quoted;
use crate::read::doubt::Doubt;
use crate::read::formats::listing::Arrows;
use crate::read::formats::sketch::Stroke;
use crate::read::game::Ways;
use crate::read::input::Fault;

/// How each kind of link starts, and the sign that its line is made of.
const OPENERS: [(&str, u8); 4] = [("--", b'-'), ("==", b'='), ("-.", b'.'), ("~~~", b'~')];

/// The line of a link, such as `--->`.
#[derive(Clone, Copy, Default)]
struct Line {
    /// Its length, with the arrowhead.
    len: usize,
    head: Option<u8>,
}

/// The whole line at the start of `text` that is made of `sign`, if there is one.
fn line(text: &str, sign: u8) -> Option<Line> {
    let bytes = text.as_bytes();
    let start = usize::from(sign == b'.' && bytes.starts_with(b"-"));
    let run = bytes[start..].iter().take_while(|&&byte| byte == sign).count();
    let end = start + run + usize::from(sign == b'.');
    let head = bytes.get(end).copied().filter(|head| b">xo".contains(head) && sign != b'~');
    let head_len = usize::from(head.is_some());
    let is_whole = if sign == b'.' { run > 0 && bytes.get(end - 1) == Some(&b'-') } else { run + head_len > 2 };
    is_whole.then_some(Line { len: end + head_len, head })
}

/// Reads a link with its label, if one starts here. `link_ids` gains its name, if it has one.
pub(super) fn link<'a>(
    scanner: &mut Scanner<'a>,
    diagram: &mut Diagram<'_>,
    link_ids: &mut HashSet<&'a str>,
    starts_line: bool,
) -> Result<Option<Stroke>, Fault> {
    let before = scanner.rest;
    let offset = scanner.offset();
    let word = scanner.take_identifier();
    let id = scanner.eat("@").then_some(word);
    if id.is_none() {
        scanner.rest = before;
    }
    let tail = ["<", "x", "o"].into_iter().find(|sign| scanner.eat(sign));
    let opener = OPENERS.into_iter().find(|(opener, _)| scanner.rest.starts_with(opener));
    // A dotted line may do without its first hyphen.
    let Some((opener, sign)) = opener.or_else(|| line(scanner.rest, b'.').map(|_| ("", b'.'))) else {
        scanner.rest = before;
        return Ok(None);
    };
    link_ids.extend(id);
    let mut label = String::new();
    let has_inner_label = line(scanner.rest, sign).is_none();
    if has_inner_label {
        scanner.take(opener.len());
        label = inner_label(scanner, diagram, sign, offset).ok_or_else(|| {
            Fault::new(offset..offset + 2, "this link is never finished", "write A --> B, or A -- label --> B")
        })?;
    }
    let Line { len, head } = line(scanner.rest, sign).unwrap_or_default();
    let written = scanner.take(len);
    if matches!(head, Some(b'o' | b'x')) {
        doubt_head(scanner, diagram, written, !has_inner_label && len == 3 && sign != b'.')?;
    }
    scanner.skip_blanks();
    if scanner.eat("|") {
        label = scanner.take_enclosed(&["|"])?;
    }
    // Mermaid draws an arrowhead at the tail only if there is one of the same kind at the head.
    let at_tail = matches!((tail, head), (Some("<"), Some(b'>')) | (Some("x"), Some(b'x')) | (Some("o"), Some(b'o')));
    if let Some(letter @ ("o" | "x")) = tail.filter(|_| starts_line && !at_tail) {
        let text =
            format!("`{letter}` could be a node, but Mermaid takes it for an arrowhead on a link from the line above");
        let remedy = "if it is a node, put a space after it; if not, remove it";
        diagram.report(Doubt::at(offset, text, remedy));
    }
    let arrows = if head.is_some() { Arrows::Drawn(Ways::of_arrowheads(at_tail, true)) } else { Arrows::Line };
    Ok(Some(Stroke { label, arrows, is_decoration: sign == b'~', ..Stroke::at(offset) }))
}

/// Reports the letter that ends the line `written` if it may start a word, as in `a--one-->b` and `dev---ops`.
///
/// Without the letter, a line that `is_short` would open a label, and any other would be whole.
fn doubt_head(scanner: &Scanner<'_>, diagram: &mut Diagram<'_>, written: &str, is_short: bool) -> Result<(), Fault> {
    let offset = scanner.offset() - 1;
    let (stem, letter) = written.split_at(written.len() - 1);
    let mut ahead = Scanner::new(scanner.rest, 0);
    let name = ahead.take_identifier();
    let (meant, word, is_broken) = if is_short {
        let ends = |at: &usize| {
            let rest = &scanner.rest[*at..];
            rest.starts_with(stem) || rest.starts_with(['\n', '\r', ';', '|', '&', '@'])
        };
        let end = scanner.rest.char_indices().map(|(at, _)| at).find(ends);
        let Some(end) = end.filter(|&end| scanner.rest[end..].starts_with(stem)) else { return Ok(()) };
        let words = scanner.rest[..end].trim_end();
        ("label", words, words.is_empty() || (words.contains(' ') && !words.contains(|c| "-=~<>([{".contains(c))))
    } else {
        ("name", name, false)
    };
    let word = quoted(&format!("{letter}{word}"));
    let text = format!("{word} could be a {meant}, but Mermaid takes its `{letter}` for an arrowhead");
    let remedy = format!("if it is a {meant}, put a space before the `{letter}`; if not, put one after it");
    if is_broken && !scanner.rest.starts_with(' ') {
        return Err(Fault::at(offset, text, format!("put a space before the `{letter}`")));
    }
    let doubt = Doubt::at(offset, text, remedy);
    if name.starts_with(char::is_lowercase) || (is_short && name.starts_with(|c: char| !c.is_uppercase())) {
        diagram.report(doubt);
    } else if !name.is_empty() {
        diagram.doubts_if_node.push((format!("{letter}{name}"), doubt));
    }
    Ok(())
}

/// Reads the label of a link such as `-- label -->`, up to the rest of its line. The link starts at `offset`.
fn inner_label(scanner: &mut Scanner<'_>, diagram: &mut Diagram<'_>, sign: u8, offset: usize) -> Option<String> {
    let mut written = String::new();
    // Where the last line break or semicolon outside quotes ends, since a statement could start there.
    let mut last_break = None;
    let mut has_link = false;
    while line(scanner.rest, sign).is_none() {
        has_link |= OPENERS.iter().any(|(opener, _)| scanner.rest.starts_with(opener));
        match scanner.rest.chars().next()? {
            '"' => written += scanner.eat("\"").then(|| scanner.take_through("\"", "quote").ok())??,
            '.' => written += scanner.take_while(|c| c == '.'),
            '\n' | '\r' => {
                scanner.skip_space();
                written.truncate(written.trim_end().len());
                written.push('\n');
                last_break = Some(written.len());
            }
            c => {
                written += scanner.take(c.len_utf8());
                if c == ';' {
                    last_break = Some(written.len());
                }
            }
        }
    }
    if let Some((first, last)) = last_break.map(|at| written.split_at(at)) {
        // A label that held a link would swallow it.
        if has_link {
            return None;
        }
        doubt_label(diagram, first, last.trim(), offset);
    }
    Some(shown(&written))
}

/// Reports a label whose `last` line may be a node that starts a statement, after a link that lacks its arrowhead.
fn doubt_label(diagram: &mut Diagram<'_>, first: &str, last: &str, offset: usize) {
    let mut scanner = Scanner::new(last, 0);
    let id = scanner.take_identifier();
    let has_text = scanner.rest.starts_with(['[', '(', '{']);
    let first = first.trim_matches([' ', '\n', ';']);
    if id.is_empty() || first.is_empty() || !(has_text || scanner.is_done()) {
        return;
    }
    let text = format!("{} could be a node, but Mermaid takes it for the end of this link's label", quoted(id));
    let remedy = "if it is a node, finish this link with -->; if not, put the label in quotes";
    let doubt = Doubt::new(offset..offset + 2, text, remedy);
    // Names such as `B` and `C`, or `s1` and `s2`, are hardly the words of a label.
    let is_like_name =
        |word: &str| word.len() == 1 || (word.len() <= 3 && word.ends_with(|c: char| c.is_ascii_digit()));
    if has_text || first == id || (is_like_name(first) && is_like_name(id)) {
        diagram.report(doubt);
    } else {
        diagram.doubts_if_node.push((first.to_owned(), doubt.clone()));
        diagram.doubts_if_node.push((id.to_owned(), doubt));
    }
}
