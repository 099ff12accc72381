//! Reads DOT with the `dot-parser` crate instead of our own parser.
//!
//! Its syntax tree is written down as a tape, and so gets scopes and defaults from the same replay. The crate keeps no
//! source positions, so the drawings have none. It takes time exponential in the nesting, about 900 bytes for an
//! edge, and stack for each link of a chain, so [`excess`] must be asked before it is given a file.

use dot_parser::ast::either::Either;
use dot_parser::ast::{AttrStmt, Graph, Graphs, ID, NodeID, Stmt, StmtList, Subgraph};
use foldhash::HashSet;

use super::attributes::{Attribute, push_entry};
use super::drawing::{Drawing, Header};
use super::graphs::{drawing_for, finish};
use super::lexer::{Token, TokenKind, Tokens, unescape};
use super::options::{Detail, ParseOptions};
use super::replay::Replay;
use super::tape::{Recording, Texts, op};
use crate::base::error::{Error, ErrorKind, Result};
use crate::read::input::{DEFAULT_MAX_EXPANDED, Expansion, Input};

const MOST_BYTES: usize = 2 << 20;
const DEEPEST: usize = 10;
const LONGEST_CHAIN: usize = 5_000;
const MOST_EDGES: usize = 1_000_000;
/// The stack of the thread that runs the crate. It is only reserved, and used as far as a file needs it.
const STACK: usize = 1 << 30;

/// A way in which a file is too much for `dot-parser`.
pub(crate) struct Excess {
    pub(crate) found: usize,
    pub(crate) limit: usize,
    /// What is counted, in the plural.
    pub(crate) what: &'static str,
}

/// The first limit that the text passes, if any. `edges` is the number of edges that our own parser finds in it.
pub(crate) fn excess(input: &Input, edges: usize) -> Result<Option<Excess>> {
    let over = |(found, limit, what)| (found > limit).then_some(Excess { found, limit, what });
    if let Some(excess) = over((input.len(), MOST_BYTES, "bytes")) {
        return Ok(Some(excess));
    }
    let (depth, chain) = nesting_and_longest_chain(&input.all()?);
    let counts = [
        (depth, DEEPEST, "levels of nesting"),
        (chain, LONGEST_CHAIN, "links or attributes in one statement"),
        (edges, MOST_EDGES, "edges"),
    ];
    Ok(counts.into_iter().find_map(over))
}

fn tokens(text: &[u8]) -> impl Iterator<Item = Token> {
    let mut tokens = Tokens { text, at: 0 };
    std::iter::repeat_with(move || tokens.take()).take_while(|token| token.kind != TokenKind::End)
}

/// How deep the braces go, and the most links or attributes in one statement.
fn nesting_and_longest_chain(text: &[u8]) -> (usize, usize) {
    // `chains` has the count of the current statement at each open brace.
    let mut chains = vec![0];
    let mut deepest = 0;
    let mut longest = 0;
    let mut previous = TokenKind::End;
    for kind in tokens(text).map(|token| token.kind) {
        let depth = chains.len() - 1;
        match kind {
            TokenKind::OpenBrace => chains.push(0),
            TokenKind::CloseBrace if depth > 0 => drop(chains.pop()),
            TokenKind::Arrow | TokenKind::Dashes | TokenKind::Equals => chains[depth] += 1,
            TokenKind::OpenBracket => previous = kind,
            TokenKind::CloseBracket => previous = TokenKind::Bare,
            _ => {}
        }
        // Outside an attribute list, a name that follows a name or a semicolon starts a statement.
        if previous != TokenKind::OpenBracket {
            if kind.is_id() && (previous.is_id() || matches!(previous, TokenKind::Semicolon | TokenKind::CloseBracket))
            {
                chains[depth] = 0;
            }
            previous = kind;
        }
        deepest = deepest.max(depth);
        longest = longest.max(chains[chains.len() - 1]);
    }
    (deepest, longest)
}

/// An attribute of a syntax tree: its key and its value.
type Entry<'a> = (ID<'a>, ID<'a>);

/// Parses `text` on a thread with a large stack, and converts each graph's tree there.
///
/// The inner error is `dot-parser`'s own account of why it rejects the text.
pub(crate) fn convert_trees<T: Send>(
    text: &str,
    convert: impl Fn(&Graph<Entry<'_>>) -> Result<T> + Sync,
) -> Result<Result<Vec<T>, String>> {
    let parse = || match Graphs::try_from(text) {
        Ok(trees) => trees.graphs.iter().map(&convert).collect::<Result<_>>().map(Ok),
        Err(error) => Ok(Err(error.to_string())),
    };
    let parsed = std::thread::scope(|scope| {
        Ok::<_, Error>(std::thread::Builder::new().stack_size(STACK).spawn_scoped(scope, parse)?.join())
    })?;
    parsed.unwrap_or_else(|_| Ok(Err("it panics".to_owned())))
}

/// The graphs that `dot-parser` sees in `text`. The inner error is as in [`convert_trees`].
pub(crate) fn drawings(text: &str) -> Result<Result<Vec<Drawing>, String>> {
    let html = tokens(text.as_bytes()).filter(|token| token.kind == TokenKind::Html);
    let html_strings = html.map(|token| &text.as_bytes()[token.span()]).collect();
    convert_trees(text, |tree| drawing(tree, &html_strings))
}

fn drawing(tree: &Graph<Entry<'_>>, html_strings: &HashSet<&[u8]>) -> Result<Drawing> {
    let texts = Texts::new(0);
    let mut recorder = Recorder { out: texts.record(), html_strings };
    recorder.statements(&tree.stmts);
    let mut tapes = [texts.absorb(recorder.out.finish())];
    let header = Header { is_strict: tree.strict, is_directed: tree.is_digraph, ..Header::default() };
    let mut drawing = drawing_for(header, texts, &mut tapes)?;
    let options = ParseOptions { detail: Detail::Look, ..ParseOptions::WHOLE };
    let mut replay = Replay::new(&mut drawing, &options, Expansion::limited_to(DEFAULT_MAX_EXPANDED));
    let is_too_deep = replay.run(&tapes[0]).is_err();
    if is_too_deep || replay.finish().1.needs_second_reading().is_err() {
        return Err(Error::new(ErrorKind::TooLarge, "the graph has too many edges, or is nested too deeply"));
    }
    finish(&mut drawing)?;
    Ok(drawing)
}

/// The text of an identifier that is written as `written`, and whether it is an HTML string.
fn value_of(written: &str) -> (Vec<u8>, bool) {
    match written.as_bytes() {
        [b'"', inside @ .., b'"'] => (unescape(inside), false),
        [b'<', inside @ .., b'>'] => (inside.to_vec(), true),
        bare => (bare.to_vec(), false),
    }
}

/// Writes a syntax tree down as a tape.
struct Recorder<'a> {
    out: Recording<'a>,
    /// The HTML strings of the text, with their brackets.
    html_strings: &'a HashSet<&'a [u8]>,
}

impl Recorder<'_> {
    fn statements(&mut self, statements: &StmtList<Entry<'_>>) {
        for statement in &statements.stmts {
            let (op, attributes) = match statement {
                Stmt::NodeStmt(statement) => {
                    self.node(&statement.node);
                    (op::END, statement.attr.as_ref())
                }
                Stmt::EdgeStmt(statement) => {
                    let links = std::iter::successors(Some(&statement.next), |link| link.next.as_deref());
                    for operand in std::iter::once(&statement.from).chain(links.map(|link| &link.to)) {
                        match operand {
                            Either::Left(node) => self.node(node),
                            Either::Right(subgraph) => self.subgraph(subgraph),
                        }
                    }
                    (op::END, statement.attr.as_ref())
                }
                Stmt::Subgraph(subgraph) => {
                    self.subgraph(subgraph);
                    (op::END, None)
                }
                Stmt::AttrStmt(AttrStmt::Graph(list)) => (op::GRAPH_ATTRIBUTES, Some(list)),
                Stmt::AttrStmt(AttrStmt::Node(list)) => (op::NODE_DEFAULTS, Some(list)),
                Stmt::AttrStmt(AttrStmt::Edge(list)) => (op::EDGE_DEFAULTS, Some(list)),
                Stmt::IDEq(key, value) => {
                    self.push_with_list(op::GRAPH_ATTRIBUTES, [[key.clone(), value.clone()]]);
                    continue;
                }
            };
            let entries = attributes.into_iter().flat_map(|lists| &lists.elems).flat_map(|list| &list.elems);
            let entries = entries.map(|(key, value)| [self.spelled(key), self.spelled(value)]).collect::<Vec<_>>();
            self.push_with_list(op, entries);
        }
    }

    /// An attribute's key or value, as DOT spells it. The tree leaves the quotes off, and so does not tell `"<b>"` from `<b>`.
    fn spelled(&self, id: &ID<'_>) -> String {
        let text: String = id.clone().into();
        if self.html_strings.contains(text.as_bytes()) { text } else { format!("\"{text}\"") }
    }

    fn node(&mut self, node: &NodeID) {
        self.out.tape.words.push(op::NODE | self.out.names.intern(&value_of(&node.id).0));
    }

    fn subgraph(&mut self, subgraph: &Subgraph<Entry<'_>>) {
        let name = subgraph.id.as_deref().map_or(0, |name| self.out.subgraph_name(&value_of(name).0));
        self.out.tape.words.push(op::OPEN | name);
        self.statements(&subgraph.stmts);
        self.out.tape.words.push(op::CLOSE);
    }

    fn push_with_list(&mut self, op: u32, entries: impl IntoIterator<Item = [String; 2]>) {
        let mut list = Vec::new();
        for [key, value] in entries {
            let (value, is_html) = value_of(&value);
            push_entry(&mut list, &value_of(&key).0, Attribute { value: &value, is_html });
        }
        self.out.tape.words.push(op | self.out.lists.intern(&list));
    }
}
