//! A file or a pipe of many graphs, which is cut into the texts of those as it is read.
//!
//! Each text is then read by itself, on any thread, as if it were a file. So the memory does not grow with the number of
//! graphs, and one that is damaged gets an error of its own. graph6 and DOT can be cut in this way.

mod feed;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use feed::Feed;
use flate2::read::MultiGzDecoder;

use super::dot::first_graph_end;
use super::format::Format;
use super::formats::graph6;
use super::input::{damaged_gzip, line_count, line_end, next_line, unpacks_too_far};
use super::options::{DotReader, ReadOptions};
use super::source::Source;
use crate::base::error::{Error, Note, Result};
use crate::theory::graph::BoardGraph;

/// A DOT file whose first graph is longer than this is read whole. It seldom has another, and cutting would be in vain.
const LONGEST_FIRST_GRAPH: usize = 1 << 20;

/// What a file turns out to be.
pub(crate) enum Contents {
    /// It has one graph, or cannot be cut into its graphs.
    Whole(Source),
    Family(Family),
}

/// The graphs of a file that have not been taken yet.
pub(crate) struct Family {
    feed: Feed,
    /// A source with the file's name, encoding and options, whose own text does not count.
    file: Source,
    format: Format,
    is_packed: bool,
    lines_to_skip: usize,
    graphs_taken: usize,
    lines_taken: usize,
}

/// One graph of a family, which has not been parsed yet.
pub(crate) struct Member<'a> {
    file: &'a Source,
    format: Format,
    /// Its number in the file, from 1.
    pub(crate) number: usize,
    lines_before: usize,
    text: &'a [u8],
}

impl Contents {
    /// Opens a file, which may be a named pipe.
    pub(crate) fn open(path: &Path, options: &ReadOptions) -> Result<Self> {
        let name = path.to_string_lossy();
        let open = || File::open(path).map_err(|error| Error::from(error).in_file(&*name));
        if !path.metadata().is_ok_and(|found| found.is_file() && found.len() > 0) {
            return Self::of_reader(&name, open()?, options);
        }
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz")) {
            let mut feed = Feed::of_reader(MultiGzDecoder::new(open()?), damaged_gzip);
            // Any error here is met again below, where the file may also turn out not to be packed.
            if let Ok(Some((file, format))) = opening_of_family(&name, &mut feed, options) {
                return Ok(Self::Family(Family { is_packed: true, ..Family::new(feed, &file, format) }));
            }
        }
        Self::of_source(Source::open(path, options)?)
    }

    /// Reads the start of a stream, and the rest too unless it is a family. `name` appears in messages.
    pub(crate) fn of_reader(name: &str, reader: impl Read + 'static, options: &ReadOptions) -> Result<Self> {
        let mut feed = Feed::of_reader(reader, Error::from);
        let in_file = |error: Error| error.in_file(name);
        match opening_of_family(name, &mut feed, options).map_err(in_file)? {
            Some((file, format)) => Ok(Self::Family(Family::new(feed, &file, format))),
            // A class of graphs may well be empty. Any other file that is empty is an error.
            None if feed.pending().trim_ascii().is_empty()
                && options.format.or(Format::from_path(name)) == Some(Format::Graph6) =>
            {
                Self::of_source(Source::from_bytes(name, ">>graph6<<", options)?)
            }
            None => Self::of_source(Source::from_bytes(name, feed.into_rest().map_err(in_file)?, options)?),
        }
    }

    fn of_source(source: Source) -> Result<Self> {
        Ok(match format_of_family(&source)? {
            Some(format) => Self::Family(Family::new(Feed::of_input(source.input().clone()), &source, format)),
            None => Self::Whole(source),
        })
    }
}

/// The format of `source`, if its text starts as a family does.
fn format_of_family(source: &Source) -> Result<Option<Format>> {
    let options = source.options();
    if options.graph.is_some() {
        return Ok(None);
    }
    let format = source.format();
    let is_family = match format {
        Format::Graph6 => true,
        Format::Dot if options.dot_reader == DotReader::Native => {
            first_graph_end(&source.input().slice(0..LONGEST_FIRST_GRAPH)?).is_some()
        }
        _ => false,
    };
    Ok(is_family.then_some(format))
}

/// Reads until the text shows whether it is a family. If so, it returns a source for that start, and its format.
///
/// A text that is packed or is not UTF-8 counts as none, since it must be decoded first.
fn opening_of_family(name: &str, feed: &mut Feed, options: &ReadOptions) -> Result<Option<(Source, Format)>> {
    while !feed.is_over() && feed.pending().len() < LONGEST_FIRST_GRAPH {
        feed.read_more()?;
        let text = feed.pending();
        let lines = &text[..memchr::memrchr2(b'\n', b'\r', text).map_or(0, |at| at + 1)];
        let Ok(opening) = Source::from_bytes(name, lines, options) else { continue };
        let storage = opening.input().storage();
        if !storage.is_utf8() || opening.input().len() + storage.mark_len != lines.len() {
            break;
        } else if let Some(format) = format_of_family(&opening)? {
            feed.take(storage.mark_len);
            return Ok(Some((opening, format)));
        }
    }
    Ok(None)
}

impl Family {
    fn new(feed: Feed, source: &Source, format: Format) -> Self {
        let file = source.with_options(source.options().clone().format(format).skip_lines(0));
        let lines_to_skip = if format == Format::Graph6 { source.options().skip_lines } else { 0 };
        Self { feed, file, format, is_packed: false, lines_to_skip, graphs_taken: 0, lines_taken: 0 }
    }

    /// The next graphs: at most `most`, and none only at the end. It waits for a pipe only if no graph has come whole.
    pub(crate) fn take(&mut self, most: usize) -> Result<Vec<Member<'_>>> {
        self.skip_lines()?;
        let mut pieces = self.cut(most);
        while pieces.is_empty() && !self.feed.is_over() {
            let limit = self.file.options().unpacking_limit();
            if self.is_packed && self.feed.pending().len() as u64 > limit {
                return Err(unpacks_too_far(limit));
            }
            self.feed.read_more()?;
            pieces = self.cut(most);
        }
        let mut rest = self.feed.take(pieces.iter().sum());
        if self.format == Format::Graph6 {
            graph6::refuse_statements(rest)?;
        }
        let mut members = Vec::with_capacity(pieces.len());
        for len in pieces {
            let text = rest.split_off(..len).unwrap_or_default();
            self.graphs_taken += 1;
            let lines_before = self.lines_taken;
            members.push(Member {
                file: &self.file,
                format: self.format,
                number: self.graphs_taken,
                lines_before,
                text,
            });
            self.lines_taken += line_count(text);
        }
        Ok(members)
    }

    /// Passes over the lines at the top of graph6 that the options skip.
    fn skip_lines(&mut self) -> Result<()> {
        while self.lines_taken < self.lines_to_skip {
            let text = self.feed.pending();
            match next_line(text, 0) {
                0 if self.feed.is_over() => break,
                len if len == text.len() && !self.feed.is_over() => self.feed.read_more()?,
                len => {
                    self.feed.take(len);
                    self.lines_taken += 1;
                }
            }
        }
        Ok(())
    }

    /// The lengths of the first `most` graphs that the pending text holds whole.
    fn cut(&self, most: usize) -> Vec<usize> {
        let mut rest = self.feed.pending();
        let is_last = self.feed.is_over();
        let next = || {
            let len = match self.format {
                Format::Graph6 => first_line_with_a_graph(rest, is_last)?,
                _ => first_graph_end(rest).or((is_last && !rest.is_empty()).then_some(rest.len()))?,
            };
            rest = &rest[len..];
            Some(len)
        };
        std::iter::from_fn(next).take(most).collect()
    }
}

/// Where the first line that has a graph ends, before its line break. `is_last` is whether no more text follows.
fn first_line_with_a_graph(text: &[u8], is_last: bool) -> Option<usize> {
    let mut start = 0;
    while start < text.len() {
        let end = line_end(text, start);
        if graph6::graph_on(&text[start..end]).is_some() {
            return (end < text.len() || is_last).then_some(end);
        }
        start = next_line(text, end);
    }
    None
}

impl Member<'_> {
    /// The graph as a file of its own, whose messages give the lines of the whole file.
    pub(crate) fn source(&self) -> Source {
        self.file.with_input(self.file.input().with_part(self.text.to_vec(), self.lines_before))
    }

    /// The graph as its line spells it, if the family is in graph6.
    pub(crate) fn graph6(&self) -> Option<&[u8]> {
        let line =
            (self.format == Format::Graph6).then(|| self.text.rsplit(|byte| b"\r\n".contains(byte)).next())??;
        graph6::graph_on(line)
    }

    /// The graph as a board, and the notes on it.
    pub(crate) fn read_board(&self) -> Result<(BoardGraph, Vec<Note>)> {
        let options = self.file.options();
        // A line of graph6 has no names, and nothing that could be in doubt. One that is damaged gets its error below.
        if options.direction.is_none()
            && let Some(Ok(graph)) = self.graph6().map(|text| graph6::decode(text, options))
        {
            let board = BoardGraph::numbered(self.file.name(), graph.vertex_count, graph.edges, graph.is_directed);
            return Ok((board, Vec::new()));
        }
        let (board, drawing) = self.source().read_board()?;
        Ok((board, drawing.notes().to_vec()))
    }
}
