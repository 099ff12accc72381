//! The grammar of DOT. It turns statements into a flat tape of operations.
//!
//! The parser needs no stack: what may follow a `}` is the same at any depth. So it can start at any statement,
//! which lets threads parse pieces of one graph, and scopes are left to the replay of the tape.

use std::ops::Range;

use super::attributes::{Attribute, push_entry};
use super::cursor::{Cursor, Id, Parsed, Stop};
use super::drawing::Header;
use super::lexer::TokenKind;
use super::options::{Detail, MAX_DEPTH, Owner, ParseOptions};
use super::plain::PlainEdges;
use super::plain_list::PlainLists;
use super::tape::{Recorded, Recording, Tape, Texts, op};
use crate::base::error::Result;
use crate::read::input::{Fault, Input, ProgressMeter};

/// How many attribute lists a graph may have before those of its nodes are no longer shared.
const MOST_SHARED_LISTS: usize = 4096;

/// Parses the statements that start in `range`, of the graph that has `header`.
///
/// `expected_bytes` is a guess at the size of the graph, by which memory is reserved.
pub(super) fn parse(
    input: &Input,
    texts: &Texts,
    range: Range<usize>,
    header: &Header,
    options: &ParseOptions,
    expected_bytes: usize,
) -> Result<Recorded> {
    let cursor = Cursor::new(input, range.start, options.marks)?;
    let mut out = texts.record();
    out.tape.first = cursor.token.start;
    // Memory that is reserved but never written costs nothing, whereas growing a vector stalls the other threads.
    out.tape.plain.edges.words.reserve(range.len().min(expected_bytes) / 12);
    let mut parser = Parser {
        cursor,
        edge_sign: if header.is_directed { TokenKind::Arrow } else { TokenKind::Dashes },
        options,
        depth: 0,
        list: Vec::new(),
        plain_edges: header.is_directed.then(|| PlainEdges::new(options.detail)),
        plain_lists: PlainLists::new(*options),
        out,
    };
    let mut meter = ProgressMeter::new(input, range.start);
    let mut stop = None;
    while parser.cursor.token.start < range.end && stop.is_none() {
        meter.reach(parser.cursor.token.start)?;
        parser.cursor.start_statement()?;
        if !parser.plain_edges(range.end.min(parser.cursor.token.start + ProgressMeter::STEP)) {
            stop = parser.statement().err();
        }
    }
    meter.report(parser.cursor.token.start);
    let Parser { cursor, out, .. } = parser;
    let mut recorded = out.finish();
    let tape = &mut recorded.tape;
    tape.next = stop.is_none().then_some((cursor.token.start, cursor.previous_end()));
    // Each mark must be kept once, but two pieces both pass over the marks between them. The earlier one keeps those.
    let own_start = if range.start == header.brace + 1 { 0 } else { tape.first };
    let own = own_start..if stop.is_some() { usize::MAX } else { cursor.token.start };
    let (mut marks, slips) = cursor.finish()?;
    marks.retain(|mark| own.contains(&mark.start));
    *tape = Tape { marks, slips, stop, ..std::mem::take(tape) };
    Ok(recorded)
}

struct Parser<'a> {
    cursor: Cursor<'a>,
    /// The token that joins the ends of an edge in this graph.
    edge_sign: TokenKind,
    options: &'a ParseOptions,
    /// The subgraphs that were opened in this piece and are still open.
    depth: usize,
    /// The attribute list being packed.
    list: Vec<u8>,
    /// The fast path for edges, if the graph is directed.
    plain_edges: Option<PlainEdges>,
    plain_lists: PlainLists,
    out: Recording<'a>,
}

/// What a statement holds so far.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    Nodes,
    EdgesOrSubgraphs,
}

impl Parser<'_> {
    /// Reads one statement, or in one that holds a subgraph, the part up to the next brace.
    #[inline(always)]
    fn statement(&mut self) -> Parsed<()> {
        match self.cursor.token.kind {
            TokenKind::CloseBrace => {
                self.depth = self.depth.saturating_sub(1);
                let brace = self.cursor.advance();
                self.push_placed(op::CLOSE, brace.start);
                self.rest_of_statement(Shape::EdgesOrSubgraphs)
            }
            TokenKind::Subgraph | TokenKind::OpenBrace => self.open_subgraph(),
            TokenKind::Graph => self.defaults(op::GRAPH_ATTRIBUTES, Owner::Graph),
            TokenKind::Node => self.defaults(op::NODE_DEFAULTS, Owner::Node),
            TokenKind::Edge => self.defaults(op::EDGE_DEFAULTS, Owner::Edge),
            _ => {
                let id = self.cursor.id("a statement")?;
                if self.cursor.token.kind != TokenKind::Equals {
                    self.nodes(id)?;
                    return self.rest_of_statement(Shape::Nodes);
                }
                self.list.clear();
                self.attribute(&id, Owner::Graph, &[])?;
                self.out.tape.words.push(op::GRAPH_ATTRIBUTES | self.out.lists.intern(&self.list));
                self.cursor.eat(TokenKind::Semicolon);
                Ok(())
            }
        }
    }

    /// Lets the fast path take the statements that start before `stop`, as far as it can. Returns whether it took any.
    #[inline(always)]
    fn plain_edges(&mut self, stop: usize) -> bool {
        let may_hurry = self.may_use_fast_paths();
        let Some(plain) = self.plain_edges.as_mut().filter(|_| may_hurry) else { return false };
        let range = self.cursor.token.start..stop;
        let Some(end) = plain.read(self.cursor.window(), range, &mut self.plain_lists, &mut self.out) else {
            return false;
        };
        self.cursor.skip_to(end);
        true
    }

    /// The fast paths keep no places, and cannot tell the author's attributes from marks in one list.
    #[inline(always)]
    fn may_use_fast_paths(&self) -> bool {
        self.options.detail < Detail::Places && !self.cursor.is_before_edited_list()
    }

    /// Lets the fast path take the attribute list that is next, if it can. Returns whether it has.
    fn plain_list(&mut self, owner: Owner) -> bool {
        if !self.may_use_fast_paths() {
            return false;
        }
        let window = self.cursor.window();
        let bracket = self.cursor.token.start - window.start();
        let Some(end) = self.plain_lists.read(window.bytes(), bracket, owner, &mut self.list) else { return false };
        self.cursor.skip_to(window.start() + end);
        true
    }

    /// Reads what follows a node list or a subgraph, up to the end of the statement or the start of a subgraph in it.
    #[inline(always)]
    fn rest_of_statement(&mut self, mut shape: Shape) -> Parsed<()> {
        while self.cursor.eat(self.edge_sign) {
            shape = Shape::EdgesOrSubgraphs;
            if matches!(self.cursor.token.kind, TokenKind::Subgraph | TokenKind::OpenBrace) {
                return self.open_subgraph();
            }
            let id = self.cursor.id("a node after the arrow")?;
            self.nodes(id)?;
        }
        let span = self.cursor.token.span();
        let list = match self.cursor.token.kind {
            TokenKind::OpenBracket => {
                self.attribute_lists(if shape == Shape::Nodes { Owner::Node } else { Owner::Edge })?
            }
            TokenKind::Dashes => {
                let text = "`--` is an edge of an undirected graph, but this is a digraph";
                return Err(Fault::new(span, text, "write ->").into());
            }
            TokenKind::Arrow => {
                let text = "`->` is an edge of a digraph, but this graph is undirected";
                return Err(Fault::new(span, text, "start the graph with `digraph`").into());
            }
            _ => 0,
        };
        self.out.tape.words.push(op::END | list);
        if self.options.detail >= Detail::Look {
            self.out.tape.offsets.push(self.cursor.previous_end());
        }
        self.cursor.eat(TokenKind::Semicolon);
        Ok(())
    }

    /// Reads the list of nodes that starts with `id`.
    #[inline(always)]
    fn nodes(&mut self, mut id: Id) -> Parsed<()> {
        let mut op = op::NODE;
        loop {
            let name = self.cursor.text_of(&id);
            self.out.names.defer(&name, op, &mut self.out.tape.words);
            if id.token.kind == TokenKind::Html && self.options.detail >= Detail::Look {
                self.out.tape.html_names.push(name.to_vec());
            }
            if self.options.detail >= Detail::Places {
                self.out.tape.offsets.push(id.token.start);
            }
            if !matches!(self.cursor.token.kind, TokenKind::Colon | TokenKind::Comma) || !self.has_more_nodes(&id)? {
                return Ok(());
            }
            op = op::ALSO;
            id = self.cursor.id("a node after the comma")?;
        }
    }

    /// Reads any port after the node `id`, which changes only where an edge is drawn, and any comma. Returns whether there
    /// was a comma.
    fn has_more_nodes(&mut self, id: &Id) -> Parsed<bool> {
        if self.cursor.eat(TokenKind::Colon) {
            let port = self.cursor.id("a port after the colon")?;
            self.out.tape.ports.add(
                &self.cursor.text_of(id),
                &self.cursor.text_of(&port),
                id.token.start..port.token.end,
            );
            let mut whole_port = self.cursor.text_of(&port).to_vec();
            if self.cursor.eat(TokenKind::Colon) {
                let compass_point = self.cursor.id("a port after the colon")?;
                whole_port.push(b':');
                whole_port.extend_from_slice(&self.cursor.text_of(&compass_point));
            }
            if self.options.detail >= Detail::Look {
                let port = self.out.port_name(&whole_port);
                self.out.tape.words.push(op::OPEN | port);
            }
        }
        Ok(self.cursor.eat(TokenKind::Comma))
    }

    fn open_subgraph(&mut self) -> Parsed<()> {
        let mut name = 0;
        if self.cursor.eat(TokenKind::Subgraph) && self.cursor.token.kind.is_id() {
            let id = self.cursor.id("a name")?;
            name = self.out.subgraph_name(&self.cursor.text_of(&id));
        }
        let brace = self.cursor.expect(TokenKind::OpenBrace, "`{` and the body of the subgraph")?;
        self.push_placed(op::OPEN | name, brace.start);
        self.depth += 1;
        if self.depth > MAX_DEPTH { Err(too_deep(brace.start).into()) } else { Ok(()) }
    }

    /// Pushes a word whose offset is always kept.
    fn push_placed(&mut self, word: u32, offset: usize) {
        self.out.tape.words.push(word);
        self.out.tape.offsets.push(offset);
    }

    /// Reads a statement such as `node [shape=box]`.
    fn defaults(&mut self, op: u32, owner: Owner) -> Parsed<()> {
        let keyword = self.cursor.advance();
        // Graphviz accepts, and ignores, a macro name here.
        let is_macro = self.cursor.token.kind.is_id() && self.cursor.id("a name").is_ok();
        if (is_macro && !self.cursor.eat(TokenKind::Equals)) || self.cursor.token.kind != TokenKind::OpenBracket {
            return Err(Box::new(Stop::Unexpected(keyword, "a statement")));
        }
        let list = self.attribute_lists(owner)?;
        self.out.tape.words.push(op | list);
        self.cursor.eat(TokenKind::Semicolon);
        Ok(())
    }

    /// Reads one or more `[...]`, and returns the number of the list that they make together.
    fn attribute_lists(&mut self, owner: Owner) -> Parsed<u32> {
        self.list.clear();
        while self.cursor.token.kind == TokenKind::OpenBracket {
            if self.plain_list(owner) {
                continue;
            }
            self.cursor.advance();
            while !self.cursor.eat(TokenKind::CloseBracket) {
                let skipped = self.cursor.marked_keys();
                let key = self.cursor.id("an attribute or `]`")?;
                self.attribute(&key, owner, skipped)?;
                let _ = self.cursor.eat(TokenKind::Comma) || self.cursor.eat(TokenKind::Semicolon);
            }
        }
        Ok(match self.list.len() {
            0 => 0,
            // Nodes mostly have labels of their own, so once there are many lists, sharing theirs is not worth the search.
            _ if owner == Owner::Node && self.out.lists.len() > MOST_SHARED_LISTS => {
                self.out.lists.add_unsought(&self.list)
            }
            _ => self.out.lists.intern(&self.list),
        })
    }

    /// Reads `= value`, and keeps it if it is needed.
    fn attribute(&mut self, key: &Id, owner: Owner, skipped: &[&str]) -> Parsed<()> {
        self.cursor.expect(TokenKind::Equals, "`=`")?;
        let value = self.cursor.id("a value")?;
        let key = self.cursor.text_of(key);
        if self.options.is_kept(&key, owner) && !skipped.iter().any(|mark| *mark.as_bytes() == *key) {
            let is_html = value.token.kind == TokenKind::Html;
            push_entry(&mut self.list, &key, Attribute { value: &self.cursor.text_of(&value), is_html });
        }
        Ok(())
    }
}

/// The fault of the brace that opens one subgraph too many.
pub(super) fn too_deep(brace: usize) -> Fault {
    let text = format!("subgraphs are nested more than {MAX_DEPTH} levels deep");
    Fault::new(brace..brace + 1, text, "close some of them earlier").too_large()
}
