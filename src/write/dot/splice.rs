//! Adds marks to a DOT file, and takes them out again. Every byte of the author's stays where it was.
//!
//! A node is restated before the closing brace, which keeps it in its cluster. An edge statement gets more
//! attributes. If its edges need different marks, as those of `a -> {b c}` may, they get a `key`, by
//! which Graphviz lets single edges be restated without repeating them. Writing such a statement out as single edges
//! would be simpler, but could not be undone once the author had edited the file.

use std::io::Write;
use std::ops::Range;

use super::{Statements, push_value};
use crate::base::append::Append;
use crate::base::error::Result;
use crate::read::dot::{Attribute, Drawing, ListBuffer};
use crate::read::game::MARKS;
use crate::read::input::{Input, Window};

/// Writes the text of `range` without the `marks`.
pub(crate) fn copy(input: &Input, range: Range<usize>, marks: &[Range<usize>], out: &mut dyn Write) -> Result<()> {
    let mut copier = Copier::new(input, range.start, out)?;
    for mark in marks {
        copier.copy_to(mark.start)?;
        copier.copied = copier.copied.max(mark.end);
    }
    copier.finish(range.end)
}

/// The line break of the first line of a file, which marking never changes.
pub(crate) fn line_break_of(input: &Input) -> Result<&'static str> {
    let mut window = Window::open(input, 0)?;
    loop {
        match memchr::memchr(b'\n', window.bytes()) {
            None if !window.is_last() => window.grow()?,
            Some(at) if window.bytes()[..at].ends_with(b"\r") => return Ok("\r\n"),
            _ => return Ok("\n"),
        }
    }
}

impl Statements {
    /// The writer of marked statements with this indent.
    pub(crate) fn marked(indent: &str, line_break: &'static str) -> Self {
        Self { lead: format!("{indent}{} ", MARKS.tag), line_break }
    }

    /// Appends the comment for people that stands above the marked lines, and is a mark too.
    pub(crate) fn remark(&self, out: &mut Vec<u8>) {
        let words = "each run of annotate replaces what is marked; annotate --strip removes it";
        out.text(MARKS.remark).text(words).text("*/").text(self.line_break);
    }
}

/// Adds marked attributes to the edge statement that `out` ends with.
///
/// If that has a list, they go into it, since some parsers take only one. The tag is inside the brackets, since some
/// take no comment before them.
#[inline]
pub(crate) fn add_marks(out: &mut Vec<u8>, attributes: &[u8]) {
    match out.pop_if(|byte| *byte == b']') {
        Some(_) => out.text(" ").text(MARKS.tag).text(" ").extend_from_slice(attributes),
        None => out.text(" [").text(MARKS.tag).extend_from_slice(attributes),
    }
    out.text("]");
}

/// Copies one graph to the output, and puts marks in on the way. The graph must have been read at `Detail::Look`.
///
/// The steps must be taken in order: [`Self::mark_edges`], [`Self::open_block`], any marked lines, [`Self::finish`].
pub(crate) struct Splicer<'a> {
    drawing: &'a Drawing,
    indent: String,
    /// The writer of marked statements that match the author's lines.
    pub(crate) lines: Statements,
    copier: Copier<'a>,
    /// The marked lines that restate single edges. They go after those of the nodes.
    restated: Vec<u8>,
}

impl<'a> Splicer<'a> {
    pub(crate) fn new(
        input: &'a Input,
        drawing: &'a Drawing,
        line_break: &'static str,
        out: &'a mut dyn Write,
    ) -> Result<Self> {
        let indent = indent_of(input, drawing)?;
        let lines = Statements::marked(&indent, line_break);
        Ok(Self { drawing, indent, lines, copier: Copier::new(input, drawing.text.start, out)?, restated: Vec::new() })
    }

    /// Copies the edge statements with their marks. Returns the offsets of the ends of those that had to stay unmarked.
    ///
    /// `mark` is given each edge's number and ends, and appends its attributes or nothing.
    pub(crate) fn mark_edges(&mut self, mut mark: impl FnMut(usize, (u32, u32), &mut Vec<u8>)) -> Result<Vec<usize>> {
        let drawing = self.drawing;
        let mut key_stem = "grundy".to_owned();
        while drawing.any_list_has("key") && drawing.any_list_mentions(&key_stem) {
            key_stem.push('_');
        }
        let mut edges = drawing.edges.iter().enumerate();
        let mut next_edge = 0;
        let mut keys = 0;
        // The marks of one statement's edges, end to end, and for each edge its ends and where its mark is.
        let mut marks = Vec::new();
        let mut spans = Vec::new();
        let mut unmarked = Vec::new();
        for statement in &drawing.statements {
            let first_edge = std::mem::replace(&mut next_edge, statement.edges_end as usize);
            marks.clear();
            spans.clear();
            for (edge, ends) in edges.by_ref().take(next_edge - first_edge) {
                let start = marks.len();
                mark(edge, ends, &mut marks);
                spans.push((ends, start..marks.len()));
            }
            if marks.is_empty() {
                continue;
            }
            let first_mark = &marks[spans[0].1.clone()];
            if spans.iter().all(|(_, span)| marks[span.clone()] == *first_mark) {
                add_marks(self.copier.copy_to(statement.end)?, first_mark);
                continue;
            }
            // In a strict graph, or under the author's own key, a restated edge is already the same edge.
            let is_strict = drawing.header.is_strict;
            let own_key = if is_strict { None } else { drawing.edge_attributes(first_edge).own.get("key") };
            let mut new_key = None;
            if own_key.is_none() && !is_strict {
                // A key would merge the two edges.
                if self.has_twins(spans.iter().map(|&(ends, _)| ends)) {
                    unmarked.push(statement.end);
                    continue;
                }
                keys += 1;
                let key = new_key.insert(format!("{key_stem}{keys}"));
                add_marks(self.copier.copy_to(statement.end)?, format!("key={key}").as_bytes());
            }
            let key = own_key.or(new_key.as_deref().map(Attribute::plain));
            for (ends, span) in spans.iter().filter(|(_, span)| !span.is_empty()) {
                self.restate(*ends, key, &marks[span.clone()]);
            }
        }
        Ok(unmarked)
    }

    /// Whether any two of `edges` have the same ends.
    fn has_twins(&self, edges: impl Iterator<Item = (u32, u32)>) -> bool {
        let mut edges: Vec<_> = edges.map(|ends| self.drawing.header.ordered(ends)).collect();
        edges.sort_unstable();
        edges.windows(2).any(|pair| pair[0] == pair[1])
    }

    fn restate(&mut self, (tail, head): (u32, u32), key: Option<Attribute<'_>>, mark: &[u8]) {
        let drawing = self.drawing;
        let out = &mut self.restated;
        push_value(self.lines.start(out), drawing.spelling(tail));
        push_value(out.text(if drawing.header.is_directed { " -> " } else { " -- " }), drawing.spelling(head));
        out.text(" [");
        if let Some(key) = key {
            push_value(out.text("key="), key);
            out.text(", ");
        }
        out.extend_from_slice(mark);
        self.lines.end(out.text("]"), &ListBuffer::default());
    }

    /// Copies up to the closing brace, writes the remark there, and returns the output for the nodes' marked lines.
    pub(crate) fn open_block(&mut self) -> Result<&mut dyn Write> {
        let input = self.copier.input;
        let brace = self.drawing.closing_brace;
        let mut margin = brace;
        while matches!(*input.slice(margin - 1..margin)?, [b' ' | b'\t']) {
            margin -= 1;
        }
        let starts_line = *input.slice(margin - 1..margin)? == *b"\n";
        let buffer = self.copier.copy_to(if starts_line { margin } else { brace })?;
        self.lines.remark(buffer.text(if starts_line { &self.indent } else { " " }));
        self.copier.flush()?;
        Ok(self.copier.out)
    }

    /// Writes the restated edges, then `last_lines`, and the rest of the graph's text.
    pub(crate) fn finish(mut self, last_lines: &[u8]) -> Result<()> {
        self.copier.out.write_all(&self.restated)?;
        self.copier.buffer.extend_from_slice(last_lines);
        self.copier.finish(self.drawing.text.end)
    }
}

/// The indent of the first of a graph's first 50 lines that has one, or else two spaces.
fn indent_of(input: &Input, drawing: &Drawing) -> Result<String> {
    const LINES: usize = 50;
    let body = drawing.header.brace..drawing.closing_brace;
    let mut window = Window::open(input, drawing.header.brace)?;
    while window.end() < body.end && memchr::memchr_iter(b'\n', window.get(body.start..window.end())).count() <= LINES {
        window.grow()?;
    }
    let lines = window.get(body.start..body.end.min(window.end())).split(|&byte| byte == b'\n').skip(1).take(LINES);
    let mut indents = lines
        .filter(|line| !line.trim_ascii().is_empty())
        .map(|line| &line[..line.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count()]);
    Ok(String::from_utf8_lossy(indents.find(|indent| (1..=8).contains(&indent.len())).unwrap_or(b"  ")).into_owned())
}

/// Copies a text forward, through a buffer that marks are appended to.
struct Copier<'a> {
    input: &'a Input,
    window: Window<'a>,
    out: &'a mut dyn Write,
    buffer: Vec<u8>,
    /// The offset up to which the text has been copied or skipped.
    copied: usize,
}

impl<'a> Copier<'a> {
    /// The buffer is written once it is this full.
    const BLOCK: usize = 1 << 18;

    fn new(input: &'a Input, start: usize, out: &'a mut dyn Write) -> Result<Self> {
        Ok(Self { input, window: Window::open(input, start)?, out, buffer: Vec::new(), copied: start })
    }

    /// Copies the text up to `end`, and returns the buffer, which still holds its last bytes, for a mark to be put in.
    fn copy_to(&mut self, end: usize) -> Result<&mut Vec<u8>> {
        while self.copied < end {
            if self.buffer.len() >= Self::BLOCK {
                self.flush()?;
            }
            self.window.slide_to(self.copied)?;
            let next = end.min(self.window.end()).min(self.copied + Self::BLOCK);
            self.buffer.extend_from_slice(self.window.get(self.copied..next));
            self.copied = next;
        }
        Ok(&mut self.buffer)
    }

    fn flush(&mut self) -> Result<()> {
        self.out.write_all(&self.buffer)?;
        self.buffer.clear();
        Ok(())
    }

    /// Copies the text up to `end`, and writes out all that is left.
    fn finish(mut self, end: usize) -> Result<()> {
        self.copy_to(end)?;
        self.flush()
    }
}
