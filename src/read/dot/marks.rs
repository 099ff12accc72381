//! Recognises what annotation added to a DOT file, so that it can be skipped and removed.
//!
//! The comment [`TAG`] marks the statement or attribute list after it. Only the attributes that annotation
//! writes are skipped: one that the user has added to a marked line stays, and so does that line.

use std::ops::Range;

use super::lexer::{Kind, Lexer, Token};

pub(crate) const TAG: &str = "/*grundy*/";
/// Starts a comment that annotation added.
pub(crate) const REMARK: &str = "/*grundy: ";
/// The name of the node that holds a legend.
pub(crate) const LEGEND: &str = "grundy_legend";

const NODE_KEYS: &[&str] = &[
    "grundy",
    "outcome",
    "remoteness",
    "misere_grundy",
    "genus",
    "label",
    "xlabel",
    "style",
    "fillcolor",
    "fontcolor",
    "penwidth",
    "peripheries",
];
const EDGE_KEYS: &[&str] = &["winning", "key", "color", "penwidth"];

#[derive(Debug, Default)]
pub(super) struct Marks {
    /// What to delete to get the user's text back, in order.
    pub(super) spans: Vec<Range<usize>>,
    /// The `[` of each list that the user has added to, and the keys in it that are marks.
    edited_lists: Vec<(usize, &'static [&'static str])>,
}

impl Marks {
    /// Where reading goes on after `comment`: beyond the mark, if the comment is the tag of an untouched one.
    pub(super) fn skip(&mut self, text: &[u8], comment: Range<usize>) -> usize {
        if text[comment.clone()].starts_with(REMARK.as_bytes()) {
            self.spans.push(with_its_line(text, comment.clone()));
        } else if text[comment.clone()] == *TAG.as_bytes()
            && let Some(end) = self.scan(text, comment.clone())
        {
            return end;
        }
        comment.end
    }

    /// The keys to pass over in the attribute list that opens at `bracket`.
    pub(super) fn keys_in(&self, bracket: usize) -> &'static [&'static str] {
        self.edited_lists.last().filter(|&&(at, _)| at == bracket).map_or(&[], |&(_, keys)| keys)
    }

    fn scan(&mut self, text: &[u8], tag: Range<usize>) -> Option<usize> {
        // A mark follows its tag directly and has one edge at most, so no text is scanned for many tags.
        if matches!(text[tag.end..].trim_ascii_start().first(), Some(b'/' | b'#')) {
            return None;
        }
        let mut lexer = Lexer::new(text, tag.end, false);
        let first = lexer.next();
        let (mut token, mut is_edge) = (first, first.kind == Kind::OpenBracket);
        let mut follows_id = false;
        while token.kind != Kind::OpenBracket {
            let is_id = token.kind.is_id() || token.kind == Kind::Graph;
            if is_id == follows_id || !(is_id || matches!(token.kind, Kind::Arrow | Kind::Dashes | Kind::Plus)) {
                return None;
            }
            if matches!(token.kind, Kind::Arrow | Kind::Dashes) && std::mem::replace(&mut is_edge, true) {
                return None;
            }
            (follows_id, token) = (is_id, lexer.next());
        }
        let (bracket, keys) = (token.start, if is_edge { EDGE_KEYS } else { NODE_KEYS });
        let is_legend = first.kind == Kind::Graph || (!is_edge && text[first.span()].starts_with(LEGEND.as_bytes()));
        let (mut ours, mut is_edited) = (Vec::new(), false);
        token = lexer.next();
        while token.kind != Kind::CloseBracket {
            let key = token;
            token = after_attribute(&mut lexer, key)?;
            if is_legend || keys.iter().any(|known| *known.as_bytes() == *key.value(text)) {
                ours.push(key.start..token.start);
            } else {
                is_edited = true;
            }
        }
        if is_edited {
            self.spans.push(tag.start..first.start);
            self.spans.extend(ours);
            self.edited_lists.push((bracket, keys));
            return None;
        }
        if first.kind == Kind::OpenBracket {
            self.spans.push(tag.start - usize::from(text[..tag.start].ends_with(b" "))..token.end);
            return Some(token.end);
        }
        let end = match lexer.next() {
            next if next.kind == Kind::Semicolon => next.end,
            next if next.kind == Kind::OpenBracket => return None,
            _ => token.end,
        };
        self.spans.push(with_its_line(text, tag.start..end));
        Some(end)
    }
}

/// Reads the rest of `key=value` and its separator, and returns the token that follows.
fn after_attribute(lexer: &mut Lexer<'_>, key: Token) -> Option<Token> {
    let mut token = lexer.next();
    if !key.kind.is_id() || token.kind != Kind::Equals {
        return None;
    }
    while matches!(token.kind, Kind::Equals | Kind::Plus) {
        lexer.next().kind.is_id().then_some(())?;
        token = lexer.next();
    }
    Some(if matches!(token.kind, Kind::Comma | Kind::Semicolon) { lexer.next() } else { token })
}

/// `span` with the blanks and the line break that were added along with it.
fn with_its_line(text: &[u8], span: Range<usize>) -> Range<usize> {
    let indent = text[..span.start].iter().rev().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
    let starts_line = span.start > indent && text[span.start - indent - 1] == b'\n';
    let line_break =
        [&b"\n"[..], b"\r\n"].into_iter().find(|end| text[span.end..].starts_with(end)).map_or(0, <[u8]>::len);
    match (starts_line, line_break) {
        (true, 1..) => span.start - indent..span.end + line_break,
        (false, 1..) if indent > 0 && text[span.clone()].starts_with(REMARK.as_bytes()) => {
            span.start - 1..span.end + line_break
        }
        _ => span,
    }
}
