//! Adds marks to the user's DOT text, and only adds: every byte of theirs stays where it was.
//!
//! A node is restated before the closing brace, which keeps it in its cluster. An edge statement gets one more
//! attribute list. If its edges need different marks, that list gives them a `key`, by which single edges are
//! restated without being repeated.

use std::io::{self, Write};
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use foldhash::HashMap;

use super::legend::{self, Contents};
use super::look::{Likeness, Look, Merit};
use crate::read::dot::{Attribute, Attributes, Detail, DrawnGame, LEGEND, REMARK, TAG};
use crate::read::{Fault, Origin};
use crate::write::chunks::{Append, Weight, write_positions_with};
use crate::write::dot_text::push_value;
use crate::{Error, GameGraph, Note, Position, Result, Source};

/// One graph of a DOT file, with any earlier marks removed.
pub(super) struct Drawn {
    source: Source,
    pub(super) game: Arc<DrawnGame>,
    /// Where the graph was in the file as it was read.
    pub(super) original: Range<usize>,
    /// That of the file's first line, which marking does not change.
    line_break: &'static str,
}

/// `text[range]` without the `marks`.
pub(super) fn unmarked(text: &[u8], range: Range<usize>, marks: &[Range<usize>]) -> Vec<u8> {
    let (mut kept, mut at) = (Vec::with_capacity(range.len()), range.start);
    for mark in marks {
        kept.extend_from_slice(&text[at..mark.start.max(at)]);
        at = mark.end.max(at);
    }
    kept.extend_from_slice(&text[at..range.end]);
    kept
}

impl Drawn {
    /// `None` if the game is not from a DOT file.
    pub(super) fn new(origin: &Origin, graph: &GameGraph) -> Result<Option<Self>> {
        let Some(start) = origin.dot_start else { return Ok(None) };
        let read = |source, start| DrawnGame::read(source, start, Detail::Look).map(Arc::new);
        let mut source = origin.source.clone();
        let mut game = origin.drawn.clone().map_or_else(|| read(&origin.source, start), Ok)?;
        let original = game.drawing.text.clone();
        if !game.drawing.marks.is_empty() {
            source = source.with_text(unmarked(source.text(), original.clone(), &game.drawing.marks));
            game = DrawnGame::read(&source, 0, Detail::Look).map(Arc::new)?;
        }
        if game.nodes().count() != graph.position_count() {
            return Err(Error::input("the marks in this file name nodes that it no longer has")
                .with_help("strip them first")
                .in_file(source.name()));
        }
        let text = origin.source.text();
        let line_break =
            if memchr::memchr(b'\n', text).is_some_and(|at| text[..at].ends_with(b"\r")) { "\r\n" } else { "\n" };
        Ok(Some(Self { source, game, original, line_break }))
    }

    pub(super) fn starts_file_with_word(&self) -> bool {
        self.original.start == 0 && self.source.text()[0].is_ascii_alphabetic()
    }

    /// Writes the graph's text with its marks.
    pub(super) fn write(&self, look: &Look<'_>, out: &mut dyn Write, notes: &mut Vec<Note>) -> io::Result<()> {
        let (text, drawing, line_break) = (self.source.text(), &self.game.drawing, self.line_break);
        let brace = drawing.closing_brace;
        let margin =
            text[drawing.text.start..brace].iter().rev().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
        let starts_line = text[..brace - margin].ends_with(b"\n");
        let block_start = if starts_line { brace - margin } else { brace };
        let mut lines = Lines { indent: self.indent(), line_break, restated: Vec::new() };
        let mut copier = Copier {
            source: &self.source,
            out,
            buffer: Vec::new(),
            copied: drawing.text.start,
            released: drawing.text.start,
        };
        self.mark_edges(look, &mut copier, &mut lines, notes)?;
        copier
            .copy_to(block_start)?
            .text(if starts_line { lines.indent } else { " " })
            .text(&remark())
            .text(line_break);
        copier.flush()?;
        let nodes: Vec<u32> = self.game.nodes().map(|(node, _)| node).collect();
        let theirs = |position: Position| drawing.node_attributes(nodes[position.index()]);
        let mut contents = lines.write_nodes(
            look,
            |position, use_it| use_it(drawing.spelling(nodes[position.index()]), theirs(position)),
            copier.out,
        )?;
        contents.has_splits = look.solution.graph().positions().any(|position| {
            look.solution.graph().is_split(position) && theirs(position).value("shape") == Some(b"hexagon")
        });

        copier.out.write_all(&lines.restated)?;
        if let Some(label) = legend::label(look, &contents, &legend::caption(look), None) {
            let font = nodes.first().and_then(|&node| drawing.node_attributes(node).get("fontname"));
            self.push_legend(&lines, &label, font, &mut copier.buffer);
        }
        copier.copy_to(drawing.text.end)?;
        copier.flush()
    }

    /// That of the first indented line of the graph.
    fn indent(&self) -> &str {
        let drawing = &self.game.drawing;
        let lines = self.source.text()[drawing.header.brace..drawing.closing_brace]
            .split(|&byte| byte == b'\n')
            .skip(1)
            .take(50);
        let mut indents = lines
            .filter(|line| !line.trim_ascii().is_empty())
            .map(|line| &line[..line.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count()]);
        indents
            .find(|indent| (1..=8).contains(&indent.len()))
            .and_then(|indent| str::from_utf8(indent).ok())
            .unwrap_or("  ")
    }

    fn mark_edges(
        &self,
        look: &Look<'_>,
        copier: &mut Copier<'_>,
        lines: &mut Lines<'_>,
        notes: &mut Vec<Note>,
    ) -> io::Result<()> {
        let drawing = &self.game.drawing;
        let (mut edges, mut first) = (drawing.edges.iter().enumerate(), 0);
        let (mut marks, mut spans, mut keys) = (Vec::new(), Vec::new(), 0);
        let mut key_stem = "grundy".to_owned();
        while drawing.any_list_has("key") && drawing.any_list_mentions(&key_stem) {
            key_stem.push('_');
        }
        let may_be_stale = drawing.any_list_has("winning");
        // Most edges get the same mark as the last one that got any.
        let (mut last_likeness, mut last_mark) = (None, Vec::new());
        for statement in &drawing.statements {
            marks.clear();
            spans.clear();
            for (edge, ends) in edges.by_ref().take((statement.edges_end - first) as usize) {
                let merit = self.game.moves(edge, ends).map(|(from, to)| look.merit(from, to)).max();
                let start = marks.len();
                if let Some(merit) = merit.filter(|&merit| merit != Merit::None || may_be_stale) {
                    let theirs = drawing.edge_attributes(edge);
                    let likeness = Some((merit, theirs.defaults.identity(), theirs.own.identity()));
                    if std::mem::replace(&mut last_likeness, likeness) != likeness {
                        last_mark.clear();
                        look.push_edge(merit, theirs, &mut last_mark);
                    }
                    marks.extend_from_slice(&last_mark);
                }
                spans.push((ends, start..marks.len()));
            }
            let first_edge = std::mem::replace(&mut first, statement.edges_end) as usize;
            if marks.is_empty() {
                continue;
            }
            let own_key = || drawing.edge_attributes(first_edge).own.get("key").filter(|_| !drawing.header.is_strict);
            let mark = |span: &Range<usize>| &marks[span.clone()];
            if spans.iter().all(|(_, span)| mark(span) == mark(&spans[0].1)) {
                push_list(copier.copy_to(statement.end)?, mark(&spans[0].1));
            } else if drawing.header.is_strict || own_key().is_some() {
                spans.iter().for_each(|(ends, span)| self.restate(lines, *ends, own_key(), mark(span)));
            } else if self.has_repeats(spans.iter().map(|&(ends, _)| ends).collect()) {
                let text = "this statement makes the same edge twice, so its winning moves cannot be marked one by one";
                notes.push(self.source.warning(Fault::new(
                    statement.end - 1..statement.end,
                    text,
                    "write each edge as a statement of its own",
                )));
            } else {
                keys += 1;
                let key = format!("{key_stem}{keys}");
                push_list(copier.copy_to(statement.end)?, format!("key={key}").as_bytes());
                spans.iter().for_each(|(ends, span)| {
                    self.restate(lines, *ends, Some(Attribute { value: key.as_bytes(), is_html: false }), mark(span))
                });
            }
        }
        Ok(())
    }

    /// A key would merge two edges with the same ends.
    fn has_repeats(&self, mut edges: Vec<(u32, u32)>) -> bool {
        edges.iter_mut().for_each(|ends| *ends = self.game.drawing.header.ordered(*ends));
        edges.sort_unstable();
        edges.windows(2).any(|pair| pair[0] == pair[1])
    }

    fn restate(&self, lines: &mut Lines<'_>, (tail, head): (u32, u32), key: Option<Attribute<'_>>, mark: &[u8]) {
        if mark.is_empty() {
            return;
        }
        let (drawing, out) = (&self.game.drawing, &mut lines.restated);
        push_value(out.text(lines.indent).text(TAG).text(" "), drawing.spelling(tail));
        push_value(out.text(if drawing.header.is_directed { " -> " } else { " -- " }), drawing.spelling(head));
        out.text(" [");
        if let Some(key) = key {
            push_value(out.text("key="), key);
            out.text(", ");
        }
        out.extend_from_slice(mark);
        out.text("];").text(lines.line_break);
    }

    /// The legend is the graph's label, unless the graph has one: then it is a node.
    fn push_legend(&self, lines: &Lines<'_>, label: &str, font: Option<Attribute<'_>>, out: &mut Vec<u8>) {
        let drawing = &self.game.drawing;
        let theirs = drawing.graph_attributes();
        let is_stale = theirs.value("label").is_some_and(|label| label.starts_with(legend::OPENING.as_bytes()));
        if theirs.value("label").is_none() || is_stale {
            let face =
                font.filter(|_| theirs.value("fontname").is_none()).map(|font| String::from_utf8_lossy(font.value));
            let label = face.map_or_else(
                || label.to_owned(),
                |face| {
                    label.replace(
                        "<font point-size",
                        &format!("<font face=\"{}\" point-size", crate::write::dot_text::html(&face)),
                    )
                },
            );
            return lines.push_graph_label(&label, out);
        }
        let mut name = LEGEND.to_owned();
        while self.game.nodes().any(|(node, _)| drawing.names.get(node) == name.as_bytes()) {
            name.push('_');
        }
        out.text(lines.indent).text(TAG).text(" ").text(&name);
        out.text(
            " [game=false, shape=plaintext, style=solid, peripheries=0, fixedsize=false, xlabel=\"\", image=\"\", ",
        );
        out.text(if theirs.value("bgcolor").is_some_and(super::palette::is_dark) { "" } else { "fontcolor=black, " });
        out.text("label=<").text(label).text(">];").text(lines.line_break);
    }
}

/// The comment above the marked lines.
pub(super) fn remark() -> String {
    format!("{REMARK}each run of annotate replaces what is marked; annotate --strip removes it*/")
}

/// Appends a marked attribute list to an edge statement.
pub(super) fn push_list(out: &mut Vec<u8>, attributes: &[u8]) {
    out.text(" ").text(TAG).text("[").extend_from_slice(attributes);
    out.text("]");
}

/// The marked lines before the closing brace.
pub(super) struct Lines<'a> {
    indent: &'a str,
    line_break: &'static str,
    restated: Vec<u8>,
}

impl Lines<'_> {
    pub(super) const USUAL: Lines<'static> = Lines { indent: "  ", line_break: "\n", restated: Vec::new() };

    /// Restates every position. `node` gives its name and the attributes that it has. Returns the fills that it used.
    pub(super) fn write_nodes(
        &self,
        look: &Look<'_>,
        node: impl Fn(Position, &mut dyn FnMut(Attribute<'_>, Attributes<'_>)) + Sync,
        out: &mut dyn Write,
    ) -> io::Result<Contents> {
        let (opening, contents) = (format!("{}{TAG} ", self.indent), Mutex::new(Contents::default()));
        // Most positions get the same text as many others, so it is put together once for each chunk.
        write_positions_with(
            out,
            look.solution.graph(),
            Weight::Positions,
            |known: &mut HashMap<Likeness, Vec<u8>>, position, out| {
                node(position, &mut |name, theirs| {
                    let rest_of_line = || {
                        let mut text = Vec::new();
                        look.push_node(position, theirs, text.text(" ["));
                        text.text("];").text(self.line_break);
                        let fill = look.fill(position, theirs);
                        contents.lock().unwrap_or_else(PoisonError::into_inner).add_fill(fill);
                        text
                    };
                    push_value(out.text(&opening), name);
                    match look.likeness(position, theirs) {
                        Some(likeness) => out.extend_from_slice(known.entry(likeness).or_insert_with(rest_of_line)),
                        None => out.append(&mut rest_of_line()),
                    }
                });
            },
        )?;
        Ok(contents.into_inner().unwrap_or_else(PoisonError::into_inner))
    }

    pub(super) fn push_graph_label(&self, label: &str, out: &mut Vec<u8>) {
        out.text(self.indent).text(TAG).text(" graph [label=<").text(label).text(">];").text(self.line_break);
    }
}

/// Copies the source forward, through a buffer that marks are appended to.
struct Copier<'a> {
    source: &'a Source,
    out: &'a mut dyn Write,
    buffer: Vec<u8>,
    copied: usize,
    released: usize,
}

impl Copier<'_> {
    const BLOCK: usize = 1 << 18;

    fn copy_to(&mut self, end: usize) -> io::Result<&mut Vec<u8>> {
        while self.copied < end {
            let next = end.min(self.copied + Self::BLOCK);
            self.buffer.extend_from_slice(&self.source.text()[self.copied..next]);
            self.copied = next;
            if self.buffer.len() >= Self::BLOCK {
                self.flush()?;
            }
        }
        Ok(&mut self.buffer)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.write_all(&self.buffer)?;
        self.buffer.clear();
        if self.copied - self.released > 16 * Self::BLOCK {
            self.source.release(std::mem::replace(&mut self.released, self.copied)..self.copied);
        }
        Ok(())
    }
}
