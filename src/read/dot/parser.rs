//! The grammar of DOT. It turns statements into a flat tape of operations.
//!
//! The parser needs no stack: what may follow a `}` is the same at any depth. So it can start at any statement,
//! which lets threads parse pieces of one graph, and scopes are left to the replay of the tape.

use std::borrow::Cow;
use std::ops::Range;

use super::Detail;
use super::attributes::{Attribute, push_entry};
use super::lexer::{Kind, Lexer, Token};
use super::plain::PlainEdges;
use super::slips::{Slips, unexpected};
use super::tape::{PlainRuns, Tape, op};
use crate::Source;
use crate::graph::Interner;
use crate::read::Fault;
use crate::read::pieces::Odometer;

pub(crate) const MAX_DEPTH: usize = 1000;

#[derive(Clone, Debug, Default)]
pub(crate) struct Header {
    pub(crate) is_strict: bool,
    pub(crate) is_directed: bool,
    pub(super) keyword: Range<usize>,
    /// The offset of the opening brace.
    pub(crate) brace: usize,
}

impl Header {
    /// The ends of an edge, in an order that is the same for every edge that Graphviz could merge with it.
    #[inline]
    pub(crate) fn ordered(&self, (tail, head): (u32, u32)) -> (u32, u32) {
        if self.is_directed { (tail, head) } else { (tail.min(head), tail.max(head)) }
    }
}

/// An identifier, with any `+` resolved.
struct Id<'a> {
    text: Cow<'a, [u8]>,
    token: Token,
}

/// Tokens with one of lookahead, and the parts of the grammar that need no tape.
pub(super) struct Cursor<'a> {
    text: &'a [u8],
    pub(super) lexer: Lexer<'a>,
    pub(super) token: Token,
    previous_end: usize,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(text: &'a [u8], start: usize, skips_marks: bool) -> Self {
        let mut lexer = Lexer::new(text, start, skips_marks);
        Self { text, token: lexer.next(), lexer, previous_end: start }
    }

    /// The end of the last token that was read, or where reading began.
    pub(super) fn start(&self) -> usize {
        self.previous_end
    }

    #[inline(always)]
    fn advance(&mut self) -> Token {
        self.previous_end = self.token.end;
        std::mem::replace(&mut self.token, self.lexer.next())
    }

    #[inline(always)]
    fn eat(&mut self, kind: Kind) -> bool {
        let is_next = self.token.kind == kind;
        if is_next {
            self.advance();
        }
        is_next
    }

    #[cold]
    fn unexpected(&self, expected: &str) -> Fault {
        unexpected(self.text, self.token, expected)
    }

    fn expect(&mut self, kind: Kind, expected: &str) -> Result<Token, Fault> {
        if self.token.kind == kind { Ok(self.advance()) } else { Err(self.unexpected(expected)) }
    }

    #[inline(always)]
    fn id(&mut self, expected: &str) -> Result<Id<'a>, Fault> {
        if !self.token.kind.is_id() {
            return Err(self.unexpected(expected));
        }
        let token = self.advance();
        let id = Id { text: token.value(self.text), token };
        if self.token.kind == Kind::Plus && token.kind != Kind::Bare { self.concatenate(id) } else { Ok(id) }
    }

    #[cold]
    fn concatenate(&mut self, mut id: Id<'a>) -> Result<Id<'a>, Fault> {
        while self.eat(Kind::Plus) {
            if !self.token.kind.is_id() || self.token.kind == Kind::Bare {
                return Err(self.unexpected("a quoted string after `+`"));
            }
            let part = self.advance().value(self.text);
            id.text.to_mut().extend_from_slice(&part);
        }
        Ok(Id { token: Token { kind: Kind::Escaped, ..id.token }, ..id })
    }

    /// Reads up to the opening brace of a graph, and no further.
    pub(super) fn header(&mut self) -> Result<Header, Fault> {
        let is_strict = self.eat(Kind::Strict);
        if !matches!(self.token.kind, Kind::Graph | Kind::Digraph) {
            return Err(self.unexpected("`digraph` or `graph`"));
        }
        let keyword = self.advance();
        if self.token.kind.is_id() {
            self.id("a name")?;
        }
        if self.token.kind != Kind::OpenBrace {
            return Err(self.unexpected("`{`"));
        }
        Ok(Header {
            is_strict,
            is_directed: keyword.kind == Kind::Digraph,
            keyword: keyword.span(),
            brace: self.token.start,
        })
    }
}

/// Parses the statements that start in `range`, of a graph whose body starts at `header`.
pub(super) fn parse(
    source: &Source,
    range: Range<usize>,
    header: &Header,
    detail: Detail,
    expected_bytes: usize,
) -> Tape {
    let cursor = Cursor::new(source.text(), range.start, detail.skips_marks(source));
    let first = cursor.token.start;
    let (names, mut lists) = (Interner::for_input(expected_bytes), Interner::default());
    lists.intern(b"");
    // Room that is never written costs nothing, whereas growing stalls the other threads.
    let mut plain = PlainRuns::default();
    plain.edges.words.reserve(range.len().min(expected_bytes) / 12);
    let mut parser = Parser {
        cursor,
        edge_sign: if header.is_directed { Kind::Arrow } else { Kind::Dashes },
        detail,
        depth: 0,
        list: Vec::new(),
        plain: (header.is_directed && detail < Detail::Places).then(|| PlainEdges::new(detail)),
        tape: Tape {
            words: Vec::new(),
            plain,
            names,
            lists,
            html_names: Vec::new(),
            offsets: Vec::new(),
            marks: Vec::new(),
            slips: Slips::default(),
            fault: None,
            first,
            next: None,
        },
    };
    let fault = parser.statements(range.end, &mut Odometer::new(source, range.start)).err();
    let Parser { cursor, mut tape, .. } = parser;
    tape.names.flush(&mut tape.words);
    tape.next = fault.is_none().then_some((cursor.token.start, cursor.previous_end));
    // Neighbouring pieces both pass over the marks between them; the earlier one keeps those.
    let own_start = if range.start == header.brace + 1 { 0 } else { first };
    let own = |mark: &Range<usize>| mark.start >= own_start && (fault.is_some() || mark.start < cursor.token.start);
    tape.marks = cursor.lexer.marks.into_iter().flat_map(|marks| marks.spans).filter(own).collect();
    Tape { slips: cursor.lexer.slips, fault, ..tape }
}

struct Parser<'a> {
    cursor: Cursor<'a>,
    edge_sign: Kind,
    detail: Detail,
    /// The subgraphs that were opened in this piece and are still open.
    depth: usize,
    /// The attribute list being packed.
    list: Vec<u8>,
    plain: Option<PlainEdges>,
    tape: Tape,
}

/// What a statement holds so far.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    Nodes,
    EdgesOrSubgraphs,
}

impl<'a> Parser<'a> {
    fn statements(&mut self, stop: usize, odometer: &mut Odometer<'_>) -> Result<(), Fault> {
        while self.cursor.token.start < stop {
            odometer.reach(self.cursor.token.start);
            if self.plain_edges(stop.min(self.cursor.token.start + Odometer::STEP)) {
                continue;
            }
            match self.cursor.token.kind {
                Kind::CloseBrace => {
                    self.depth = self.depth.saturating_sub(1);
                    let brace = self.cursor.advance();
                    self.push_placed(op::CLOSE, brace.start);
                    self.rest_of_statement(Shape::EdgesOrSubgraphs)?;
                }
                Kind::Subgraph | Kind::OpenBrace => self.open_subgraph()?,
                Kind::Graph => self.defaults(op::GRAPH_ATTRIBUTES)?,
                Kind::Node => self.defaults(op::NODE_DEFAULTS)?,
                Kind::Edge => self.defaults(op::EDGE_DEFAULTS)?,
                _ => {
                    let id = self.cursor.id("a statement")?;
                    if self.cursor.token.kind == Kind::Equals {
                        self.list.clear();
                        self.attribute(&id.text, true, &[])?;
                        self.tape.words.push(op::GRAPH_ATTRIBUTES | self.tape.lists.intern(&self.list));
                        self.cursor.eat(Kind::Semicolon);
                    } else {
                        self.nodes(id)?;
                        self.rest_of_statement(Shape::Nodes)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Lets the fast path take the statements that start before `stop`, as far as it can. Returns whether it took any.
    #[inline(always)]
    fn plain_edges(&mut self, stop: usize) -> bool {
        let Some(plain) = self.plain.as_mut() else { return false };
        let Some(end) = plain.read(self.cursor.text, self.cursor.token.start..stop, &mut self.tape) else {
            return false;
        };
        self.cursor.lexer.skip_to(end);
        (self.cursor.token, self.cursor.previous_end) = (self.cursor.lexer.next(), end);
        true
    }

    /// Reads what follows an operand, up to the end of the statement or the start of a subgraph in it.
    #[inline(always)]
    fn rest_of_statement(&mut self, mut shape: Shape) -> Result<(), Fault> {
        while self.cursor.eat(self.edge_sign) {
            shape = Shape::EdgesOrSubgraphs;
            if matches!(self.cursor.token.kind, Kind::Subgraph | Kind::OpenBrace) {
                return self.open_subgraph();
            }
            let id = self.cursor.id("a node after the arrow")?;
            self.nodes(id)?;
        }
        let span = self.cursor.token.span();
        let list = match self.cursor.token.kind {
            Kind::OpenBracket => {
                let list = self.attribute_lists(shape != Shape::Nodes)?;
                if let Some(plain) = self.plain.as_mut().filter(|_| shape != Shape::Nodes) {
                    plain.learn(self.cursor.text, span.start..self.cursor.previous_end, list);
                }
                list
            }
            Kind::Dashes => {
                return Err(Fault::new(
                    span,
                    "`--` is an edge of an undirected graph, but this is a digraph",
                    "write ->",
                ));
            }
            Kind::Arrow => {
                return Err(Fault::new(
                    span,
                    "`->` is an edge of a digraph, but this graph is undirected",
                    "start the graph with `digraph`",
                ));
            }
            _ => 0,
        };
        self.tape.words.push(op::END | list);
        if self.detail >= Detail::Look {
            self.tape.offsets.push(self.cursor.previous_end);
        }
        self.cursor.eat(Kind::Semicolon);
        Ok(())
    }

    /// Reads the list of nodes that starts with `id`.
    #[inline(always)]
    fn nodes(&mut self, mut id: Id<'a>) -> Result<(), Fault> {
        let mut op = op::NODE;
        loop {
            self.tape.names.defer(&id.text, op, &mut self.tape.words);
            if id.token.kind == Kind::Html && self.detail >= Detail::Look {
                self.tape.html_names.push(id.text.to_vec());
            }
            if self.detail >= Detail::Places {
                self.tape.offsets.push(id.token.start);
            }
            if !matches!(self.cursor.token.kind, Kind::Colon | Kind::Comma) || !self.has_more_nodes()? {
                return Ok(());
            }
            (op, id) = (op::ALSO, self.cursor.id("a node after the comma")?);
        }
    }

    /// Passes over a port, which changes only where an edge is drawn, and over a comma.
    fn has_more_nodes(&mut self) -> Result<bool, Fault> {
        for _ in ["port", "compass point"] {
            if self.cursor.eat(Kind::Colon) {
                self.cursor.id("a port after the colon")?;
            }
        }
        Ok(self.cursor.eat(Kind::Comma))
    }

    fn open_subgraph(&mut self) -> Result<(), Fault> {
        let mut name = 0;
        if self.cursor.eat(Kind::Subgraph) && self.cursor.token.kind.is_id() {
            name = self.tape.lists.intern(&[b"{", &*self.cursor.id("a name")?.text].concat());
        }
        let brace = self.cursor.expect(Kind::OpenBrace, "`{` and the body of the subgraph")?;
        self.push_placed(op::OPEN | name, brace.start);
        self.depth += 1;
        if self.depth > MAX_DEPTH { Err(too_deep(brace.start)) } else { Ok(()) }
    }

    fn push_placed(&mut self, word: u32, offset: usize) {
        self.tape.words.push(word);
        self.tape.offsets.push(offset);
    }

    fn defaults(&mut self, op: u32) -> Result<(), Fault> {
        let keyword = self.cursor.advance();
        // Graphviz accepts, and ignores, a macro name here.
        let is_macro = self.cursor.token.kind.is_id() && self.cursor.id("a name").is_ok();
        if (is_macro && !self.cursor.eat(Kind::Equals)) || self.cursor.token.kind != Kind::OpenBracket {
            return Err(unexpected(self.cursor.text, keyword, "a statement"));
        }
        let list = self.attribute_lists(op != op::NODE_DEFAULTS)?;
        self.tape.words.push(op | list);
        self.cursor.eat(Kind::Semicolon);
        Ok(())
    }

    fn attribute_lists(&mut self, needs_label: bool) -> Result<u32, Fault> {
        self.list.clear();
        while self.cursor.token.kind == Kind::OpenBracket {
            let skipped =
                self.cursor.lexer.marks.as_ref().map_or(&[][..], |marks| marks.keys_in(self.cursor.token.start));
            self.cursor.advance();
            while !self.cursor.eat(Kind::CloseBracket) {
                let key = self.cursor.id("an attribute or `]`")?;
                self.attribute(&key.text, needs_label, skipped)?;
                let _ = self.cursor.eat(Kind::Comma) || self.cursor.eat(Kind::Semicolon);
            }
        }
        Ok(if self.list.is_empty() { 0 } else { self.tape.lists.intern(&self.list) })
    }

    /// Reads `= value`, and keeps it if it is needed.
    fn attribute(&mut self, key: &[u8], needs_label: bool, skipped: &[&str]) -> Result<(), Fault> {
        self.cursor.expect(Kind::Equals, "`=`")?;
        let value = self.cursor.id("a value")?;
        let is_needed = match key {
            b"style" | b"game" | b"dir" | b"key" | b"start" | b"sum" | b"cluster" => true,
            b"label" if needs_label => true,
            _ => self.detail >= Detail::Look,
        };
        if is_needed && !skipped.iter().any(|mark| mark.as_bytes() == key) {
            push_entry(&mut self.list, key, Attribute { value: &value.text, is_html: value.token.kind == Kind::Html });
        }
        Ok(())
    }
}

pub(super) fn too_deep(brace: usize) -> Fault {
    Fault::new(
        brace..brace + 1,
        format!("subgraphs are nested more than {MAX_DEPTH} levels deep"),
        "close some of them earlier",
    )
    .too_large()
}
