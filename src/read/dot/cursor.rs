//! The parser's place in the text: the next token, and the parts of the grammar that need no tape.
//!
//! The cursor hides two things from the parser. Comments and marks are passed over. And the text is seen through a
//! [`Window`], which grows whenever a token comes near its end; all offsets are still those of the whole text.

use std::borrow::Cow;
use std::ops::Range;

use super::drawing::Header;
use super::lexer::{Token, TokenKind, token_at};
use super::marks::MarkStyle;
use super::slips::{self, Slips};
use crate::base::error::{Error, Result};
use crate::read::input::{Fault, Input, Window};

/// What a token is can depend on this many bytes after its end.
const LOOKAHEAD: usize = 4;

/// Why the parser could not go on.
#[derive(Debug)]
pub(super) enum Stop {
    /// This token stands where the thing described should.
    Unexpected(Token, &'static str),
    Fault(Fault),
}

impl Stop {
    /// Puts the cause into words. That looks at the text around it, so it waits until the stop is known to be an error.
    pub(super) fn into_fault(self, input: &Input) -> Result<Fault> {
        match self {
            Self::Unexpected(token, expected) => Ok(slips::unexpected(&input.all()?, token, expected)),
            Self::Fault(fault) => Ok(fault),
        }
    }
}

/// The result of a step of the grammar. The error is boxed, so that the result fits in registers.
pub(super) type Parsed<T> = Result<T, Box<Stop>>;

impl From<Fault> for Box<Stop> {
    fn from(fault: Fault) -> Self {
        Self::new(Stop::Fault(fault))
    }
}

/// An identifier of the statement that is being read. [`Cursor::text_of`] gives its text.
pub(super) struct Id {
    pub(super) token: Token,
    /// The whole text, if it is several strings joined by `+`.
    joined: Option<Vec<u8>>,
}

/// The tokens of a text, with one of lookahead.
pub(super) struct Cursor<'a> {
    window: Window<'a>,
    /// The next token, which has not been taken yet.
    pub(super) token: Token,
    previous_end: usize,
    mark_style: Option<&'static MarkStyle>,
    /// The marks that have been passed over.
    marks: Vec<Range<usize>>,
    /// The last marked list that the author has added to: where its attributes are, and its keys that are marks.
    edited_list: Option<(Range<usize>, &'static [&'static str])>,
    slips: Slips,
    /// Why the file could not be read further. The text then seems to end, and [`Self::finish`] returns this.
    failure: Option<Error>,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(input: &'a Input, start: usize, mark_style: Option<&'static MarkStyle>) -> Result<Self> {
        let mut cursor = Self {
            window: Window::open(input, start)?,
            token: token_at(&[], 0),
            previous_end: start,
            mark_style,
            marks: Vec::new(),
            edited_list: None,
            slips: Slips::default(),
            failure: None,
        };
        cursor.skip_to(start);
        Ok(cursor)
    }

    /// The marks and the slips that the cursor has passed, or the error that cut its text short.
    pub(super) fn finish(self) -> Result<(Vec<Range<usize>>, Slips)> {
        self.failure.map_or(Ok((self.marks, self.slips)), Err)
    }

    /// The end of the last token that was taken, or where reading began.
    pub(super) fn previous_end(&self) -> usize {
        self.previous_end
    }

    /// The text from the start of the statement, and some way beyond the next token.
    pub(super) fn window(&self) -> &Window<'a> {
        &self.window
    }

    /// Says that the next token starts a statement, so the text before it is no longer needed.
    #[inline(always)]
    pub(super) fn start_statement(&mut self) -> Result<()> {
        self.window.slide_to(self.token.start)
    }

    /// Goes on from `end`, as if a token that ends there had just been taken.
    #[inline(always)]
    pub(super) fn skip_to(&mut self, end: usize) {
        let text = self.window.bytes();
        let start = self.window.start();
        let token = token_at(text, end - start);
        let is_ordinary = token.kind != TokenKind::Comment && !token.is_doubtful && token.end + LOOKAHEAD <= text.len();
        self.previous_end = end;
        self.token = if is_ordinary { shifted(token, start) } else { self.careful_token_at(end) };
    }

    /// The first token at or after `at` that is not a comment or part of a mark. The window grows as far as it takes.
    #[inline(never)]
    fn careful_token_at(&mut self, mut at: usize) -> Token {
        while self.failure.is_none() {
            let text = self.window.bytes();
            let start = self.window.start();
            let token = token_at(text, at - start);
            let style = if token.kind == TokenKind::Comment { self.mark_style } else { None };
            let mark = style.map(|style| style.inspect(text, token.span()));
            let looked_to = mark.as_ref().map_or(token.end, |mark| mark.looked_to);
            if looked_to + LOOKAHEAD > text.len() && !self.window.is_last() {
                self.failure = self.window.grow().err();
            } else if let Some(mark) = mark {
                self.marks.extend(mark.spans.into_iter().map(|span| start + span.start..start + span.end));
                if let Some((span, keys)) = mark.edited_list {
                    self.edited_list = Some((start + span.start..start + span.end, keys));
                }
                at = start + mark.resume;
            } else if token.kind == TokenKind::Comment {
                at = start + token.end;
            } else {
                if token.is_doubtful {
                    self.slips.inspect(text, token.span(), start + token.start);
                }
                return shifted(token, start);
            }
        }
        shifted(token_at(&[], 0), at)
    }

    /// Takes the next token.
    #[inline(always)]
    pub(super) fn advance(&mut self) -> Token {
        let token = self.token;
        self.skip_to(token.end);
        token
    }

    /// Takes the next token if it is of this kind, and returns whether it was.
    #[inline(always)]
    pub(super) fn eat(&mut self, kind: TokenKind) -> bool {
        let is_next = self.token.kind == kind;
        if is_next {
            self.advance();
        }
        is_next
    }

    #[cold]
    fn unexpected(&self, expected: &'static str) -> Box<Stop> {
        Box::new(Stop::Unexpected(self.token, expected))
    }

    /// Takes the next token, which must be of this kind. `expected` describes it for the error.
    pub(super) fn expect(&mut self, kind: TokenKind, expected: &'static str) -> Parsed<Token> {
        if self.token.kind == kind { Ok(self.advance()) } else { Err(self.unexpected(expected)) }
    }

    /// Takes an identifier, and any strings that are joined to it by `+`.
    #[inline(always)]
    pub(super) fn id(&mut self, expected: &'static str) -> Parsed<Id> {
        if !self.token.kind.is_id() {
            return Err(self.unexpected(expected));
        }
        let id = Id { token: self.advance(), joined: None };
        if self.token.kind == TokenKind::Plus && id.token.kind != TokenKind::Bare {
            self.concatenate(&id)
        } else {
            Ok(id)
        }
    }

    #[cold]
    fn concatenate(&mut self, first: &Id) -> Parsed<Id> {
        let mut joined = self.text_of(first).into_owned();
        while self.eat(TokenKind::Plus) {
            if !self.token.kind.is_id() || self.token.kind == TokenKind::Bare {
                return Err(self.unexpected("a quoted string after `+`"));
            }
            joined.extend_from_slice(&self.token.value(self.window.get(self.token.span())));
            self.advance();
        }
        Ok(Id { token: Token { kind: TokenKind::Escaped, ..first.token }, joined: Some(joined) })
    }

    /// The text that an identifier of the current statement stands for.
    #[inline(always)]
    pub(super) fn text_of<'t>(&'t self, id: &'t Id) -> Cow<'t, [u8]> {
        match &id.joined {
            Some(joined) => Cow::Borrowed(joined),
            None => id.token.value(self.window.get(id.token.span())),
        }
    }

    /// The keys for which an attribute that starts with the next token is a mark, and is to be passed over.
    pub(super) fn marked_keys(&self) -> &'static [&'static str] {
        self.edited_list.as_ref().filter(|(span, _)| span.contains(&self.token.start)).map_or(&[], |&(_, keys)| keys)
    }

    /// Whether the next token is in or before a list that holds both marks and the author's attributes.
    #[inline(always)]
    pub(super) fn is_before_edited_list(&self) -> bool {
        self.edited_list.as_ref().is_some_and(|(span, _)| self.token.start <= span.end)
    }

    /// Reads up to the opening brace of a graph, and no further.
    pub(super) fn header(&mut self) -> Parsed<Header> {
        let is_strict = self.eat(TokenKind::Strict);
        if !matches!(self.token.kind, TokenKind::Graph | TokenKind::Digraph) {
            return Err(self.unexpected("`digraph` or `graph`"));
        }
        let keyword = self.advance();
        let id = self.token.kind.is_id().then(|| self.id("a name")).transpose()?;
        let name = id.map(|id| self.text_of(&id).to_vec()).unwrap_or_default();
        if self.token.kind != TokenKind::OpenBrace {
            return Err(self.unexpected("`{`"));
        }
        let is_directed = keyword.kind == TokenKind::Digraph;
        Ok(Header { is_strict, is_directed, name, keyword: keyword.span(), brace: self.token.start })
    }
}

/// A token of a window that begins at `start`, with the offsets of the whole text.
#[inline(always)]
fn shifted(token: Token, start: usize) -> Token {
    Token { start: start + token.start, end: start + token.end, ..token }
}
