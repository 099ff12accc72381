//! Reads the graphs of a DOT file, one after another: the header of each, its pieces in parallel, and then the replay.

use super::cursor::{Cursor, Stop};
use super::drawing::{Drawing, Header};
use super::lexer::TokenKind;
use super::options::{Detail, ParseOptions};
use super::parser;
use super::ports::Ports;
use super::replay::Replay;
use super::slips::Slips;
use super::tape::{Tape, Texts};
use crate::base::error::{Choice, Error, ErrorKind, Result, Setting, remedy};
use crate::base::store::check_size;
use crate::read::doubt::Doubt;
use crate::read::input::{Expansion, Fault, Input, Window, parse_in_pieces};

/// After a graph smaller than this, the next is parsed in one piece. Looking for a place to cut it would mostly be in vain.
const SMALL_GRAPH: usize = 1 << 20;

/// Whether the text starts as a DOT file does. A damaged header counts, so that it gets DOT's error.
pub(crate) fn has_header(input: &Input) -> Result<bool> {
    let mut cursor = Cursor::new(input, 0, None)?;
    let first = cursor.token;
    Ok(match cursor.header() {
        Ok(Header { is_directed: false, is_strict: false, brace, .. }) => {
            // networkx writes the edge from `graph` to `b` as `graph b {}`.
            !matches!(*input.slice(brace..brace + 4)?, [_, b'\'', ..] | [_, b'}', b'\r' | b'\n', _])
        }
        Ok(_) => true,
        Err(_) if first.kind == TokenKind::Digraph => {
            let mut window = Window::open(input, first.start)?;
            let second_line = window.next_line(first.start)?;
            window.get(first.start..second_line).contains(&b'{')
                || (cursor.token.kind == TokenKind::Arrow && cursor.previous_end() > second_line)
        }
        Err(_) => false,
    })
}

/// The graphs of a file, one after another.
#[derive(Clone, Copy)]
pub(crate) struct Graphs<'a> {
    input: &'a Input,
    /// Where the next graph's text starts.
    start: usize,
    options: ParseOptions,
    /// The size of the last graph, which is the best guess at that of the next.
    last_bytes: usize,
    /// The edges that the groups of the graphs so far stand for.
    expansion: Expansion,
}

impl<'a> Graphs<'a> {
    /// The graphs whose text starts at `start` or later.
    pub(crate) fn new(input: &'a Input, start: usize, options: ParseOptions) -> Self {
        Self { input, start, options, last_bytes: usize::MAX, expansion: Expansion::new(input) }
    }

    /// The next graph, or `None` if there is no more. The time is linear in its text and its edges.
    pub(crate) fn next_drawing(&mut self) -> Result<Option<Drawing>> {
        let mut cursor = Cursor::new(self.input, self.start, self.options.marks)?;
        let is_over = is_over(&cursor);
        let first = cursor.token;
        let header = cursor.header();
        let (marks_before, _) = cursor.finish()?;
        let header = match header {
            _ if is_over => return Ok(None),
            Ok(header) => header,
            Err(stop) => {
                let fault = stop.into_fault(self.input)?;
                let is_at_first_token = fault.start() == first.start && first.kind != TokenKind::Unclosed;
                return Err(self.input.error(if is_at_first_token { self.no_graph_at(first.span()) } else { fault }));
            }
        };
        let (mut drawing, expansion) = self.body(header, self.expansion)?;
        match expansion.needs_second_reading() {
            Ok(false) => {}
            Ok(true) => drawing = self.body(drawing.header, Expansion::unlimited())?.0,
            // The fault has no offset yet, so the graph is read again with them.
            Err(_) if self.options.detail < Detail::Places => {
                return Self { options: ParseOptions { detail: Detail::Places, ..self.options }, ..*self }
                    .next_drawing();
            }
            Err(fault) => return Err(self.input.error(fault)),
        }
        self.expansion = expansion;
        drawing.marks.splice(0..0, marks_before);
        let after = Cursor::new(self.input, drawing.text.end, None)?;
        if self::is_over(&after) {
            drawing.text.end = self.input.len();
        }
        after.finish()?;
        self.start = drawing.text.end;
        self.last_bytes = drawing.text.len();
        Ok(Some(drawing))
    }

    /// The fault of a token that stands where a graph should begin.
    fn no_graph_at(&self, span: std::ops::Range<usize>) -> Fault {
        if self.start > 0 {
            let text = "there is more text after the end of the graph";
            return Fault::new(span, text, "look for a `}` too many above this");
        }
        let remedy = remedy!["put the edges inside `digraph { ... }`, or pass ", Setting::Format.to("edges")];
        Fault::new(span, "a DOT file starts with `digraph {`", remedy)
    }

    fn tapes(&self, header: &Header) -> Result<(Texts, Vec<Tape>)> {
        let input = self.input;
        let start = header.brace + 1;
        let expected_bytes = self.last_bytes.min(input.len() - start);
        let texts = Texts::new(expected_bytes);
        let mut tapes = Vec::new();
        let parse = |range| parser::parse(input, &texts, range, header, &self.options, expected_bytes);
        let mut absorb = |recorded| tapes.push(texts.absorb(recorded));
        if self.last_bytes < SMALL_GRAPH && !input.has_fixed_pieces() {
            absorb(parse(start..input.len())?);
        } else {
            parse_in_pieces(input, start, |from| likely_statement(input, from), parse, absorb)?;
        }
        Ok((texts, tapes))
    }

    /// Reads from the opening brace to the closing one.
    fn body(&self, header: Header, expansion: Expansion) -> Result<(Drawing, Expansion)> {
        let (texts, mut tapes) = self.tapes(&header)?;
        let mut drawing = drawing_for(header, texts, &mut tapes)?;
        drawing.lists.allow(self.input.max_expanded().saturating_add(4 * self.input.len() as u64));
        let mut replay = Replay::new(&mut drawing, &self.options, expansion);
        let mut slips = Slips::default();
        let mut ports = Ports::default();
        let mut marks = Vec::new();
        let mut ending = Ok(None);
        for tape in tapes {
            let replayed = replay.run(&tape);
            slips.absorb(tape.slips);
            ports.absorb(&tape.ports, replayed.clone().ok().flatten().unwrap_or(usize::MAX));
            marks.extend(tape.marks);
            ending = match replayed {
                Ok(None) => tape.stop.map_or(Ok(None), Err),
                Ok(brace) => Ok(brace),
                // The fault has no offset yet, so the graph is read again with them.
                Err(_) if self.options.detail < Detail::Places => {
                    let options = ParseOptions { detail: Detail::Places, ..self.options };
                    return Self { options, ..*self }.body(drawing.header, expansion);
                }
                Err(fault) => Err(fault.into()),
            };
            if !matches!(ending, Ok(None)) {
                break;
            }
        }
        let (open_brace, expansion) = replay.finish();
        let closing_brace = ending.map_err(|stop| self.syntax_error(*stop, &slips))?.ok_or_else(|| {
            self.input.error(Fault::new(open_brace..open_brace + 1, "this `{` is never closed", "add the missing `}`"))
        })?;
        finish(&mut drawing).map_err(|error| error.in_file(self.input.name()))?;
        marks.retain(|mark| mark.start < closing_brace);
        let slips = slips.described(self.input, self.start..closing_brace, Doubt::new)?;
        Ok((Drawing { text: self.start..closing_brace + 1, closing_brace, marks, slips, ports, ..drawing }, expansion))
    }

    /// The error for `stop`, or for a slip earlier on its line, which is then the likelier cause.
    fn syntax_error(&self, stop: Stop, slips: &Slips) -> Error {
        let cause = stop.into_fault(self.input).and_then(|fault| {
            let line_start = memchr::memrchr(b'\n', &self.input.slice(0..fault.start())?).unwrap_or(0);
            let slips = slips.described(self.input, line_start..fault.start() + 1, Fault::new)?;
            Ok(slips.into_iter().next().unwrap_or(fault))
        });
        cause.map_or_else(|error| error, |fault| self.input.error(fault))
    }
}

/// Whether no graph follows. After a graph, Graphviz stops quietly at `@` and at anything that is never closed.
fn is_over(cursor: &Cursor<'_>) -> bool {
    let token = cursor.token;
    token.kind == TokenKind::End
        || (cursor.previous_end() > 0
            && (token.kind == TokenKind::Unclosed || cursor.window().get(token.span()) == b"@"))
}

/// Where a statement is likely to start, after `from`: on a line after one that seems to end a statement, if there is
/// such a line nearby, and otherwise on the next line.
fn likely_statement(input: &Input, from: usize) -> Result<usize> {
    let mut window = Window::open(input, from)?;
    let mut line = from;
    for _ in 0..20 {
        line = window.next_line(line)?;
        if matches!(window.get(from..line).trim_ascii_end().last(), Some(b';' | b']' | b'}')) {
            return Ok(line);
        }
    }
    window.next_line(from)
}

/// A drawing with the names and lists of some tapes, which is ready for the replay of those.
pub(super) fn drawing_for(header: Header, texts: Texts, tapes: &mut [Tape]) -> Result<Drawing> {
    let names = texts.names.into_names();
    let lists = texts.lists.into_names();
    check_size(names.len().max(lists.len()), 0)?;
    let mut drawing = Drawing::new(header, names, lists);
    drawing.html_names = tapes.iter_mut().flat_map(|tape| tape.html_names.drain(..)).collect();
    drawing.edges.words.reserve(tapes.iter().map(|tape| tape.plain.edges.words.len() + tape.words.len() / 2).sum());
    Ok(drawing)
}

/// The last step after the replay.
pub(super) fn finish(drawing: &mut Drawing) -> Result<()> {
    drawing.merge_where_it_shows();
    drawing.count_long_lists();
    if drawing.lists.is_over_limit() {
        let text = "the defaults and repeated statements of this graph multiply into too many attributes";
        let remedy =
            remedy!["set fewer attributes, or raise the limit with ", Setting::MaxExpanded.to(Choice::AnyNumber)];
        return Err(Error::new(ErrorKind::TooLarge, text).with_remedy(remedy));
    } else if drawing.lists.packed.overflowed() {
        return Err(Error::new(ErrorKind::TooLarge, "the attributes take more than 4 GiB"));
    }
    Ok(())
}
