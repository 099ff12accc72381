//! The DOT reader: text to tokens, tokens to tapes (in parallel), tapes to a drawing, and the drawing to a game.

mod attributes;
mod decoration;
mod drawing;
mod edge_kinds;
mod game;
mod lexer;
mod marks;
mod parser;
mod plain;
mod replay;
mod slips;
mod tape;

pub(crate) use attributes::{Attribute, Attributes, ListBuffer};
pub(crate) use drawing::Drawing;
pub(crate) use game::DrawnGame;
use lexer::Kind;
pub(crate) use lexer::is_keyword;
pub(crate) use marks::{LEGEND, REMARK, TAG};
pub(super) use parser::MAX_DEPTH;
use parser::{Cursor, Header};
use replay::Replay;
use tape::Tape;

use super::Fault;
use super::fault::next_line;
use super::pieces::parse_in_pieces;
use crate::graph::{Interner, check_size};
use crate::{Error, ErrorKind, Result, Source};

/// How much of a drawing to keep. Each level includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Detail {
    /// What decides the game.
    Game,
    /// Every attribute, and where each edge statement ends.
    Look,
    /// Where each node and edge is written.
    Places,
    /// The marks of an earlier annotation, as ordinary text.
    Marks,
}

impl Detail {
    fn skips_marks(self, source: &Source) -> bool {
        match self {
            Self::Look => true,
            Self::Game | Self::Places => !source.options().literal,
            Self::Marks => false,
        }
    }
}

/// Whether `text` starts as a DOT file does. A damaged header counts, so that it gets DOT's error.
pub(super) fn has_header(text: &[u8]) -> bool {
    let mut cursor = Cursor::new(text, 0, false);
    let first = cursor.token;
    let first_line = &text[first.start..next_line(text, first.start)];
    match cursor.header() {
        // networkx writes the edge from `graph` to `b` as `graph b {}`.
        Ok(header) => {
            header.is_directed
                || header.is_strict
                || !matches!(text[header.brace..], [_, b'\'', ..] | [_, b'}', b'\r' | b'\n', _, ..])
        }
        Err(_) => {
            first.kind == Kind::Digraph
                && (first_line.contains(&b'{')
                    || cursor.token.kind == Kind::Arrow && cursor.start() > first.start + first_line.len())
        }
    }
}

/// The graphs of a file, one after another.
pub(crate) struct Graphs<'a> {
    source: &'a Source,
    start: usize,
    detail: Detail,
    /// The size of the last graph. After a small one, threads would mostly parse other graphs in vain.
    last_bytes: usize,
}

impl<'a> Graphs<'a> {
    pub(crate) fn new(source: &'a Source, start: usize, detail: Detail) -> Self {
        Self { source, start, detail, last_bytes: usize::MAX }
    }

    pub(crate) fn next_drawing(&mut self) -> Result<Option<Drawing>> {
        let (source, text) = (self.source, self.source.text());
        let mut cursor = Cursor::new(text, self.start, self.detail.skips_marks(source));
        if self.is_over(&cursor) {
            return Ok(None);
        }
        let first = cursor.token;
        let header = cursor.header().map_err(|fault| {
            source.error(match (fault.start() == first.start && first.kind != Kind::Unclosed, self.start) {
                (false, _) => fault,
                (true, 0) => Fault::new(
                    first.span(),
                    "a DOT file starts with `digraph {`",
                    "put the edges inside `digraph { ... }`, or pass --from edges",
                ),
                (true, _) => Fault::new(
                    first.span(),
                    "there is more text after the end of the graph",
                    "look for a `}` too many above this",
                ),
            })
        })?;
        let mut drawing = self.body(header)?;
        drawing.marks.splice(0..0, cursor.lexer.marks.into_iter().flat_map(|marks| marks.spans));
        if self.is_over(&Cursor::new(text, drawing.text.end, false)) {
            drawing.text.end = text.len();
        }
        (self.start, self.last_bytes) = (drawing.text.end, drawing.text.len());
        Ok(Some(drawing))
    }

    /// After a graph, Graphviz stops quietly at `@` and at anything that is never closed.
    fn is_over(&self, cursor: &Cursor<'_>) -> bool {
        let token = cursor.token;
        token.kind == Kind::End
            || (cursor.start() > 0 && (token.kind == Kind::Unclosed || self.source.text()[token.start] == b'@'))
    }

    fn tapes(&self, header: &Header) -> Vec<Tape> {
        let (text, start) = (self.source.text(), header.brace + 1);
        let parse =
            |range| parser::parse(self.source, range, header, self.detail, self.last_bytes.min(text.len() - start));
        if self.last_bytes < 1 << 20 && self.source.options().piece_bytes.is_none() {
            return vec![parse(start..text.len())];
        }
        // A line after one that ends a statement is a better guess than just any line.
        let guess = |from| {
            let mut lines =
                std::iter::successors(Some(next_line(text, from)), |&line| Some(next_line(text, line))).take(20);
            let ends_statement =
                |&line: &usize| matches!(text[from..line].trim_ascii_end().last(), Some(b';' | b']' | b'}'));
            lines.find(ends_statement).unwrap_or_else(|| next_line(text, from))
        };
        parse_in_pieces(self.source, start, guess, parse)
    }

    fn body(&self, header: Header) -> Result<Drawing> {
        let text = self.source.text();
        let mut tapes = self.tapes(&header);
        let (names, name_numbers) = Interner::merge_all(tapes.iter_mut().map(|tape| std::mem::take(&mut tape.names)));
        let (lists, list_numbers) = Interner::merge_all(tapes.iter_mut().map(|tape| std::mem::take(&mut tape.lists)));
        check_size(names.len().max(lists.len()), 0)?;
        let mut drawing = Drawing::new(header, names, lists);
        drawing.html_names = tapes.iter_mut().flat_map(|tape| tape.html_names.drain(..)).collect();
        drawing.edges.words.reserve(tapes.iter().map(|tape| tape.plain.edges.words.len() + tape.words.len() / 2).sum());
        for (tape, numbers) in tapes.iter_mut().zip(name_numbers.into_iter().zip(list_numbers)) {
            if let (Some(names), Some(lists)) = numbers {
                tape.renumber(&names, &lists);
            }
        }
        let mut replay = Replay::new(&mut drawing, self.detail);
        let (mut slips, mut marks, mut ending) = (slips::Slips::default(), Vec::new(), Ok(None));
        for tape in tapes {
            let replayed = replay.run(&tape);
            slips.absorb(tape.slips);
            marks.extend(tape.marks);
            ending = match replayed {
                Ok(None) => tape.fault.map_or(Ok(None), Err),
                Err(_) if self.detail < Detail::Places => {
                    return Self { detail: Detail::Places, ..*self }.body(drawing.header);
                }
                ended => ended,
            };
            if ending != Ok(None) {
                break;
            }
        }
        let open_brace = replay.open_brace();
        let closing_brace = match ending {
            Ok(Some(brace)) => brace,
            Ok(None) => {
                return Err(self.source.error(Fault::new(
                    open_brace..open_brace + 1,
                    "this `{` is never closed",
                    "add the missing `}`",
                )));
            }
            Err(fault) => {
                // A slip earlier on the line is most likely the cause.
                let line = memchr::memrchr(b'\n', &text[..fault.start()]).unwrap_or(0)..fault.start() + 1;
                return Err(self.source.error(slips.faults(text, line).into_iter().next().unwrap_or(fault)));
            }
        };
        drawing.merge_restated_edges();
        if drawing.lists.0.overflowed() {
            return Err(Error::new(ErrorKind::TooLarge, "the attributes take more than 4 GiB"));
        }
        marks.retain(|mark| mark.start < closing_brace);
        let slips = slips.faults(text, self.start..closing_brace);
        Ok(Drawing { text: self.start..closing_brace + 1, closing_brace, marks, slips, ..drawing })
    }
}

/// How deep the braces go, and the most links or attributes in one statement.
#[cfg(feature = "dot-parser")]
pub(super) fn nesting_and_longest_chain(text: &[u8]) -> (usize, usize) {
    let mut lexer = lexer::Lexer::new(text, 0, false);
    let (mut chains, mut deepest, mut longest, mut previous) = (vec![0], 0, 0, Kind::End);
    for kind in std::iter::repeat_with(|| lexer.next().kind).take_while(|&kind| kind != Kind::End) {
        let chain = chains.len() - 1;
        match kind {
            Kind::OpenBrace => chains.push(0),
            Kind::CloseBrace if chain > 0 => drop(chains.pop()),
            Kind::Arrow | Kind::Dashes | Kind::Equals => chains[chain] += 1,
            Kind::OpenBracket => previous = kind,
            Kind::CloseBracket => previous = Kind::Bare,
            _ => {}
        }
        // Outside an attribute list, a name that follows a name or a semicolon starts a statement.
        if previous != Kind::OpenBracket {
            if kind.is_id() && (previous.is_id() || matches!(previous, Kind::Semicolon | Kind::CloseBracket)) {
                chains[chain] = 0;
            }
            previous = kind;
        }
        (deepest, longest) = (deepest.max(chain), longest.max(chains[chains.len() - 1]));
    }
    (deepest, longest)
}
