//! Recognises the *marks* that a tool has added to someone's DOT file, so that they can be skipped and removed.
//!
//! A tag, which is a comment, marks what follows it: a statement, an attribute list, or the rest of the list that it
//! stands in. Graphviz ignores the tag and obeys the mark; our parser passes over both, and so sees only the author's
//! text. That one rule lets a tool replace its marks after an edit, or strip them byte for byte.
//!
//! Only the attributes that the tool writes are its own. If the author has added another to a marked line, that
//! attribute stays, and so does the line.

use std::ops::Range;

use super::lexer::{Token, TokenKind, Tokens};

/// What one tool's marks look like.
#[derive(Debug)]
pub(crate) struct MarkStyle {
    /// The comment that stands before each mark.
    pub(crate) tag: &'static str,
    /// How a comment begins that the tool added for people to read.
    pub(crate) remark: &'static str,
    /// The keys of the attributes that the tool gives to nodes.
    pub(crate) node_keys: &'static [&'static str],
    /// The key of a node's attribute whose value lists further keys that are the tool's, in that statement alone.
    pub(crate) further_keys: &'static str,
    /// How the keys begin under which the tool keeps the values that those further attributes had.
    pub(crate) kept_values: &'static str,
    /// The keys of the attributes that the tool gives to edges.
    pub(crate) edge_keys: &'static [&'static str],
    /// How the name begins of a node that the tool adds. All the attributes of such a node are the tool's.
    pub(crate) own_node: &'static str,
    /// The one subgraph that the tool adds, just as it writes it.
    pub(crate) own_subgraph: &'static str,
}

/// What a comment turned out to be. Its offsets are those of the text that it was found in.
#[derive(Default)]
pub(super) struct Mark {
    /// What to delete to get the author's text back, in order. It is empty for an ordinary comment.
    pub(super) spans: Vec<Range<usize>>,
    /// Where parsing goes on: after the mark if it is all the tool's, and otherwise just after the comment.
    pub(super) resume: usize,
    /// If the author has added to the mark, where its attributes are, and the keys among them that are the tool's.
    pub(super) edited_list: Option<(Range<usize>, &'static [&'static str])>,
    /// How far the text had to be read to decide. If that is near its end, more text could change the answer.
    pub(super) looked_to: usize,
}

impl MarkStyle {
    /// Looks at the comment that spans `comment` in `text`, and at what follows it.
    pub(super) fn inspect(&self, text: &[u8], comment: Range<usize>) -> Mark {
        let mut tokens = Tokens { text, at: comment.end };
        let written = &text[comment.clone()];
        let tagged = if written == self.tag.as_bytes() { self.after_tag(&mut tokens, comment.clone()) } else { None };
        let mut mark = tagged.unwrap_or_else(|| Mark { resume: comment.end, ..Mark::default() });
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
        if first.kind == TokenKind::OpenBrace {
            let is_own = takes_rest_of(self.own_subgraph, tokens);
            let end = tokens.at;
            return is_own.then(|| Mark {
                spans: vec![with_its_line(text, tag.start..end, false)],
                resume: end,
                ..Mark::default()
            });
        } else if first.kind.is_id() && (Tokens { text, at: first.end }).take().kind == TokenKind::Equals {
            return self.rest_of_list(tokens, tag, first);
        }
        let is_edge = find_list(tokens, first)?;
        let keys = if is_edge { self.edge_keys } else { self.node_keys };
        let is_all_ours =
            first.kind == TokenKind::Graph || (!is_edge && text[first.span()].starts_with(self.own_node.as_bytes()));
        let first_key = tokens.take();
        let List { mut ours, is_edited, bracket } = self.read_list(tokens, first_key, keys)?;
        if is_edited && !is_all_ours {
            ours.insert(0, tag.start..first.start);
            let edited_list = Some((first_key.start..bracket.start, keys));
            return Some(Mark { spans: ours, resume: tag.end, edited_list, looked_to: 0 });
        }
        let (span, resume) = if first.kind == TokenKind::OpenBracket {
            (with_space_before(text, tag.start)..bracket.end, bracket.end)
        } else {
            let end = match tokens.take() {
                next if next.kind == TokenKind::Semicolon => next.end,
                next if next.kind == TokenKind::OpenBracket => return None,
                _ => bracket.end,
            };
            (with_its_line(text, tag.start..end, false), end)
        };
        ours.clear();
        ours.push(span);
        Some(Mark { spans: ours, resume, ..Mark::default() })
    }

    /// The mark that runs from a tag inside an edge's attribute list to the end of that list.
    fn rest_of_list(&self, tokens: &mut Tokens<'_>, tag: Range<usize>, first_key: Token) -> Option<Mark> {
        let text = tokens.text;
        let List { mut ours, is_edited, bracket } = self.read_list(tokens, first_key, self.edge_keys)?;
        if is_edited {
            ours.insert(0, tag.start..first_key.start);
            let edited_list = Some((first_key.start..bracket.start, self.edge_keys));
            return Some(Mark { spans: ours, resume: tag.end, edited_list, looked_to: 0 });
        }
        // A tag that touches the opening bracket says that the brackets are the tool's too.
        let span = if text[..tag.start].ends_with(b"[") {
            with_space_before(text, tag.start - 1)..bracket.end
        } else {
            with_space_before(text, tag.start)..bracket.start
        };
        ours.clear();
        ours.push(span);
        Some(Mark { spans: ours, resume: bracket.start, ..Mark::default() })
    }

    /// Reads attributes from the key `token` up to a closing bracket. Those with one of `keys` are the tool's.
    fn read_list(&self, tokens: &mut Tokens<'_>, mut token: Token, keys: &[&str]) -> Option<List> {
        let text = tokens.text;
        let mut ours = Vec::new();
        let mut is_edited = false;
        let mut further = &b""[..];
        while token.kind != TokenKind::CloseBracket {
            let start = token.start;
            let key = token.value(&text[token.span()]);
            token = after_attribute(tokens, token)?;
            // Without this limit, a list of nothing but tags and attributes would take quadratic time.
            if text[start..token.start].trim_ascii_end().ends_with(self.tag.as_bytes()) {
                return None;
            }
            if *key == *self.further_keys.as_bytes() {
                further = &text[start..token.start];
            }
            let is_listed = || further.split(|byte| b" \"=,".contains(byte)).any(|listed| *listed == *key);
            if keys.iter().any(|known| *known.as_bytes() == *key)
                || key.starts_with(self.kept_values.as_bytes())
                || (!further.is_empty() && is_listed())
            {
                ours.push(start..token.start);
            } else {
                is_edited = true;
            }
        }
        Some(List { ours, is_edited, bracket: token })
    }
}

/// The attributes of a mark.
struct List {
    /// Those that are the tool's, each with the separator after it.
    ours: Vec<Range<usize>>,
    /// Whether there are any others.
    is_edited: bool,
    /// The closing bracket.
    bracket: Token,
}

/// `start`, moved back over the one space that comes with anything that is appended to the author's statement.
fn with_space_before(text: &[u8], start: usize) -> usize {
    start - usize::from(text[..start].ends_with(b" "))
}

/// Reads from `first` over nothing, a node or one edge, up to a `[`. Returns whether the list is an edge's.
fn find_list(tokens: &mut Tokens<'_>, first: Token) -> Option<bool> {
    let mut token = first;
    let mut is_edge = first.kind == TokenKind::OpenBracket;
    let mut follows_id = false;
    while token.kind != TokenKind::OpenBracket {
        let is_id = token.kind.is_id() || token.kind == TokenKind::Graph;
        if is_id == follows_id
            || !(is_id || matches!(token.kind, TokenKind::Arrow | TokenKind::Dashes | TokenKind::Plus))
        {
            return None;
        }
        if matches!(token.kind, TokenKind::Arrow | TokenKind::Dashes) && std::mem::replace(&mut is_edge, true) {
            return None;
        }
        follows_id = is_id;
        token = tokens.take();
    }
    Some(is_edge)
}

/// Reads the rest of `key=value` and its separator, and returns the token that follows.
fn after_attribute(tokens: &mut Tokens<'_>, key: Token) -> Option<Token> {
    let mut token = tokens.take();
    if !key.kind.is_id() || token.kind != TokenKind::Equals {
        return None;
    }
    while matches!(token.kind, TokenKind::Equals | TokenKind::Plus) {
        if !tokens.take().kind.is_id() {
            return None;
        }
        token = tokens.take();
    }
    Some(if matches!(token.kind, TokenKind::Comma | TokenKind::Semicolon) { tokens.take() } else { token })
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

/// Whether `tokens` go on as `subgraph` does after its opening brace, in any spacing and with or without semicolons.
fn takes_rest_of(subgraph: &str, tokens: &mut Tokens<'_>) -> bool {
    fn next<'a>(tokens: &mut Tokens<'a>) -> &'a [u8] {
        let token = tokens.take();
        let token = if token.kind == TokenKind::Semicolon { tokens.take() } else { token };
        &tokens.text[token.span()]
    }
    let mut own = Tokens { text: subgraph.as_bytes(), at: 1 };
    std::iter::from_fn(|| Some(next(&mut own)).filter(|word| !word.is_empty())).all(|word| next(tokens) == word)
}
