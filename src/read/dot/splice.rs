//! Adds marks to a DOT file, and takes them out again. Every byte of the author's stays where it was.
//!
//! A node is restated before the closing brace, which keeps it in its cluster. An edge statement gets more
//! attributes. If its edges need different marks, as those of `a -> {b c}` may, they get a `key`, by
//! which Graphviz lets single edges be restated without repeating them. Writing such a statement out as single edges
//! would be simpler, but could not be undone once the author had edited the file.

use std::io::Write;
use std::ops::Range;

use super::attributes::Attribute;
use super::drawing::Drawing;
use super::marks::MarkStyle;
use super::quote::push_value;
use crate::base::append::Append;
use crate::base::error::Result;
use crate::read::input::{Input, Window};

/// The text of `range` without the `marks`.
pub(crate) fn unmarked(input: &Input, range: Range<usize>, marks: &[Range<usize>]) -> Result<Vec<u8>> {
    let mut kept = Vec::new();
    let mut copier = Copier::new(input, range.start, &mut kept)?;
    for mark in marks {
        copier.copy_to(mark.start)?;
        copier.copied = copier.copied.max(mark.end);
    }
    copier.finish(range.end)?;
    Ok(kept)
}

/// Writes the text of `range` as it is.
pub(crate) fn copy(input: &Input, range: Range<usize>, out: &mut dyn Write) -> Result<()> {
    Copier::new(input, range.start, out)?.finish(range.end)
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

/// How the marked lines of one graph are written.
pub(crate) struct MarkedLines {
    pub(crate) style: &'static MarkStyle,
    pub(crate) indent: String,
    pub(crate) line_break: &'static str,
}

impl MarkedLines {
    /// Appends the start of a marked statement.
    #[inline]
    pub(crate) fn open<'o>(&self, out: &'o mut Vec<u8>) -> &'o mut Vec<u8> {
        out.text(&self.indent).text(self.style.tag).text(" ")
    }

    /// Appends the end of a marked statement, from its closing bracket on.
    pub(crate) fn close(&self, out: &mut Vec<u8>) {
        out.text("];").text(self.line_break);
    }

    /// Appends a marked attribute list, to go at the end of an edge statement that has none.
    ///
    /// The tag is inside the brackets, since some parsers take no comment before them.
    fn push_list(&self, out: &mut Vec<u8>, attributes: &[u8]) {
        out.text(" [").text(self.style.tag).extend_from_slice(attributes);
        out.text("]");
    }

    /// Adds marked attributes to the edge statement that `out` ends with. If that has a list, they go into it, since some
    /// parsers take only one.
    #[inline]
    pub(crate) fn add_to_statement(&self, out: &mut Vec<u8>, attributes: &[u8]) {
        if out.pop_if(|byte| *byte == b']').is_none() {
            return self.push_list(out, attributes);
        }
        out.text(" ").text(self.style.tag).text(" ").extend_from_slice(attributes);
        out.text("]");
    }

    /// Appends a comment for people, which is a mark too, and ends the line.
    pub(crate) fn push_remark(&self, out: &mut Vec<u8>, words: &str) {
        out.text(self.style.remark).text(words).text("*/").text(self.line_break);
    }
}

/// Copies one graph to the output, and puts marks in on the way. The graph must have been read at `Detail::Look`.
///
/// The steps must be taken in order: [`Self::mark_edges`], [`Self::open_block`], any marked lines, [`Self::finish`].
pub(crate) struct Splicer<'a> {
    drawing: &'a Drawing,
    lines: &'a MarkedLines,
    copier: Copier<'a>,
    /// The marked lines that restate single edges. They go after those of the nodes.
    restated: Vec<u8>,
}

impl<'a> Splicer<'a> {
    pub(crate) fn new(
        input: &'a Input,
        drawing: &'a Drawing,
        lines: &'a MarkedLines,
        out: &'a mut dyn Write,
    ) -> Result<Self> {
        Ok(Self { drawing, lines, copier: Copier::new(input, drawing.text.start, out)?, restated: Vec::new() })
    }

    /// Copies the edge statements with their marks. Returns the offsets of the ends of those that had to stay unmarked.
    ///
    /// `mark` is given each edge's number and ends, and appends its attributes or nothing. Any keys that are needed are
    /// `key_stem` and a number.
    pub(crate) fn mark_edges(
        &mut self,
        key_stem: &str,
        mut mark: impl FnMut(usize, (u32, u32), &mut Vec<u8>),
    ) -> Result<Vec<usize>> {
        let drawing = self.drawing;
        let mut key_stem = key_stem.to_owned();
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
                self.lines.add_to_statement(self.copier.copy_to(statement.end)?, first_mark);
                continue;
            }
            // In a strict graph, or under the author's own key, a restated edge is already the same edge.
            let own_key = drawing.edge_attributes(first_edge).own.get("key").filter(|_| !drawing.header.is_strict);
            let mut new_key = None;
            if own_key.is_none() && !drawing.header.is_strict {
                // A key would merge the two edges.
                if self.has_twins(spans.iter().map(|&(ends, _)| ends)) {
                    unmarked.push(statement.end);
                    continue;
                }
                keys += 1;
                let key = new_key.insert(format!("{key_stem}{keys}"));
                self.lines.add_to_statement(self.copier.copy_to(statement.end)?, format!("key={key}").as_bytes());
            }
            let key = own_key.or(new_key.as_ref().map(|key| Attribute { value: key.as_bytes(), is_html: false }));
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
        push_value(self.lines.open(out), drawing.spelling(tail));
        push_value(out.text(if drawing.header.is_directed { " -> " } else { " -- " }), drawing.spelling(head));
        out.text(" [");
        if let Some(key) = key {
            push_value(out.text("key="), key);
            out.text(", ");
        }
        out.extend_from_slice(mark);
        self.lines.close(out);
    }

    /// Copies up to the closing brace, writes `remark` there, and returns the output for the nodes' marked lines.
    pub(crate) fn open_block(&mut self, remark: &str) -> Result<&mut dyn Write> {
        let input = self.copier.input;
        let brace = self.drawing.closing_brace;
        let mut margin = brace;
        while matches!(*input.slice(margin - 1..margin)?, [b' ' | b'\t']) {
            margin -= 1;
        }
        let starts_line = *input.slice(margin - 1..margin)? == *b"\n";
        let buffer = self.copier.copy_to(if starts_line { margin } else { brace })?;
        self.lines.push_remark(buffer.text(if starts_line { &self.lines.indent } else { " " }), remark);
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
pub(crate) fn indent_of(input: &Input, drawing: &Drawing) -> Result<String> {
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
