//! Finds where one graph of a text ends and the next begins, without parsing either.

use super::lexer::{TokenKind, Tokens};

/// The end of the first graph of `text`, if the header of another follows.
///
/// A closing brace alone proves nothing. If it is one too many, the statements after it belong to the same game. And if one
/// is missing, a header at the start of a line still begins the next graph.
pub(crate) fn first_graph_end(text: &[u8]) -> Option<usize> {
    // Most files have one graph and no subgraph, and need no second look.
    memchr::memchr_iter(b'{', text).nth(1)?;
    let mut tokens = Tokens { text, at: 0 };
    while !matches!(tokens.take().kind, TokenKind::OpenBrace | TokenKind::End | TokenKind::Unclosed) {}
    let mut depth = 1usize;
    loop {
        let end = tokens.at;
        let token = tokens.take();
        match token.kind {
            TokenKind::OpenBrace => depth += 1,
            TokenKind::CloseBrace => depth = depth.saturating_sub(1),
            TokenKind::Strict | TokenKind::Graph | TokenKind::Digraph => {
                let may_start = depth == 0 || text[..token.start].ends_with(b"\n");
                if may_start && starts_a_graph(Tokens { text, at: end }) {
                    return Some(end);
                }
            }
            TokenKind::End | TokenKind::Unclosed => return None,
            _ => {}
        }
    }
}

fn starts_a_graph(mut tokens: Tokens<'_>) -> bool {
    let mut kinds = std::iter::repeat_with(|| tokens.take().kind).peekable();
    kinds.next_if_eq(&TokenKind::Strict);
    let has_keyword = matches!(kinds.next(), Some(TokenKind::Graph | TokenKind::Digraph));
    while kinds.next_if(|&kind| kind.is_id() || kind == TokenKind::Plus).is_some() {}
    has_keyword && kinds.next() == Some(TokenKind::OpenBrace)
}
