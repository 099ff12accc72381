//! Recognises the *marks* that a tool has added to someone's DOT file, so that they can be skipped and removed.
//!
//! A tag, which is a comment, marks the statement or attribute list after it. Graphviz ignores the tag and obeys the
//! mark; our parser passes over both, and so sees only the author's text. That one rule lets a tool replace its marks
//! after an edit, or strip them byte for byte.
//!
//! Only the attributes that the tool writes are its own. If the author has added another to a marked line, that
//! attribute stays, and so does the line.

use std::ops::Range;

use super::lexer::{Kind, Token, Tokens};

/// What one tool's marks look like.
#[derive(Debug)]
pub(crate) struct MarkStyle {
    /// The comment that stands before each mark.
    pub(crate) tag: &'static str,
    /// How a comment begins that the tool added for people to read.
    pub(crate) remark: &'static str,
    /// The keys of the attributes that the tool gives to nodes.
    pub(crate) node_keys: &'static [&'static str],
    /// The keys of the attributes that the tool gives to edges.
    pub(crate) edge_keys: &'static [&'static str],
    /// How the name begins of a node that the tool adds. All the attributes of such a node are the tool's.
    pub(crate) own_node: &'static str,
}

/// What a comment turned out to be. Its offsets are those of the text that it was found in.
#[derive(Default)]
pub(super) struct Mark {
    /// What to delete to get the author's text back, in order. It is empty for an ordinary comment.
    pub(super) spans: Vec<Range<usize>>,
    /// Where parsing goes on: after the mark if it is all the tool's, and otherwise just after the comment.
    pub(super) resume: usize,
    /// If the author has added to the mark, the offset of its `[` and the keys in it that are the tool's.
    pub(super) edited_list: Option<(usize, &'static [&'static str])>,
    /// How far the text had to be read to decide. If that is near its end, more text could change the answer.
    pub(super) looked_to: usize,
}

impl MarkStyle {
    /// Looks at the comment that spans `comment` in `text`, and at what follows it.
    pub(super) fn inspect(&self, text: &[u8], comment: Range<usize>) -> Mark {
        let (mut tokens, written) = (Tokens { text, at: comment.end }, &text[comment.clone()]);
        let mut mark = (written == self.tag.as_bytes())
            .then(|| self.after_tag(&mut tokens, comment.clone()))
            .flatten()
            .unwrap_or_else(|| Mark { resume: comment.end, ..Mark::default() });
        if written.starts_with(self.remark.as_bytes()) {
            mark.spans.push(with_its_line(text, comment, true));
        }
        Mark { looked_to: tokens.at, ..mark }
    }

    /// The mark that follows `tag`; `None` if what follows is not one.
    fn after_tag(&self, tokens: &mut Tokens<'_>, tag: Range<usize>) -> Option<Mark> {
        let text = tokens.text;
        // A mark follows its tag directly and has one edge at most. So a file of nothing but tags, or a tag before a
        // very long chain, does not make each tag scan the rest of the file.
        if matches!(text[tag.end..].trim_ascii_start().first(), Some(b'/' | b'#')) {
            return None;
        }
        let first = tokens.take();
        let (bracket, is_edge) = find_list(tokens, first)?;
        let keys = if is_edge { self.edge_keys } else { self.node_keys };
        let is_all_ours =
            first.kind == Kind::Graph || (!is_edge && text[first.span()].starts_with(self.own_node.as_bytes()));
        let (mut ours, mut is_edited, mut token) = (Vec::new(), false, tokens.take());
        while token.kind != Kind::CloseBracket {
            let key = token;
            token = after_attribute(tokens, key)?;
            if is_all_ours || keys.iter().any(|known| *known.as_bytes() == *key.value(&text[key.span()])) {
                ours.push(key.start..token.start);
            } else {
                is_edited = true;
            }
        }
        if is_edited {
            ours.insert(0, tag.start..first.start);
            return Some(Mark { spans: ours, resume: tag.end, edited_list: Some((bracket, keys)), looked_to: 0 });
        }
        let (span, resume) = if first.kind == Kind::OpenBracket {
            // A list that was appended to the author's statement came with one space before it.
            (tag.start - usize::from(text[..tag.start].ends_with(b" "))..token.end, token.end)
        } else {
            let end = match tokens.take() {
                next if next.kind == Kind::Semicolon => next.end,
                next if next.kind == Kind::OpenBracket => return None,
                _ => token.end,
            };
            (with_its_line(text, tag.start..end, false), end)
        };
        ours.clear();
        ours.push(span);
        Some(Mark { spans: ours, resume, ..Mark::default() })
    }
}

/// Reads from `first` over nothing, a node or one edge, up to a `[`. Returns its offset, and whether it is an edge's.
fn find_list(tokens: &mut Tokens<'_>, first: Token) -> Option<(usize, bool)> {
    let (mut token, mut is_edge, mut follows_id) = (first, first.kind == Kind::OpenBracket, false);
    while token.kind != Kind::OpenBracket {
        let is_id = token.kind.is_id() || token.kind == Kind::Graph;
        if is_id == follows_id || !(is_id || matches!(token.kind, Kind::Arrow | Kind::Dashes | Kind::Plus)) {
            return None;
        }
        if matches!(token.kind, Kind::Arrow | Kind::Dashes) && std::mem::replace(&mut is_edge, true) {
            return None;
        }
        (follows_id, token) = (is_id, tokens.take());
    }
    Some((token.start, is_edge))
}

/// Reads the rest of `key=value` and its separator, and returns the token that follows.
fn after_attribute(tokens: &mut Tokens<'_>, key: Token) -> Option<Token> {
    let mut token = tokens.take();
    if !key.kind.is_id() || token.kind != Kind::Equals {
        return None;
    }
    while matches!(token.kind, Kind::Equals | Kind::Plus) {
        tokens.take().kind.is_id().then_some(())?;
        token = tokens.take();
    }
    Some(if matches!(token.kind, Kind::Comma | Kind::Semicolon) { tokens.take() } else { token })
}

/// `span` with the blanks and the line break that were added along with it.
fn with_its_line(text: &[u8], span: Range<usize>, is_remark: bool) -> Range<usize> {
    let indent = text[..span.start].iter().rev().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
    let starts_line = span.start > indent && text[span.start - indent - 1] == b'\n';
    let line_break =
        [&b"\n"[..], b"\r\n"].into_iter().find(|end| text[span.end..].starts_with(end)).map_or(0, <[u8]>::len);
    match (starts_line, line_break) {
        (true, 1..) => span.start - indent..span.end + line_break,
        // In a graph that was all on one line, the remark came with a space before it and a line break after it.
        (false, 1..) if indent > 0 && is_remark => span.start - 1..span.end + line_break,
        _ => span,
    }
}
