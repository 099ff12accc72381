//! graph6, sparse6 and digraph6, the formats of nauty (McKay, "Description of graph6, sparse6 and digraph6 encodings").
//!
//! Each line is a graph, whose vertices are numbered from 0. Every byte holds six bits, with 63 added to make it printable.

use std::ops::{Range, RangeInclusive};

use super::listing::{Arrows, Context, Edge, Listing};
use super::reader::{MoveWatch, ParsedGraph, opening, opening_from};
use crate::base::error::{Choice, Error, Result, Setting, Suggestion, remedy};
use crate::base::store::MAX_NODES;
use crate::base::text::counted;
use crate::read::format::{Format, extension};
use crate::read::input::{Fault, Input, filled_lines, line_end, next_line};
use crate::read::options::ReadOptions;
use crate::read::source::Source;

/// What may stand before a graph, on its line.
const HEADERS: [&[u8]; 3] = [b">>graph6<<", b">>sparse6<<", b">>digraph6<<"];
/// The bytes that hold six bits.
const DIGITS: RangeInclusive<u8> = b'?'..=b'~';
/// A few bytes of sparse6 can declare any number of lone vertices. Unless the user allows more, it is this many.
const MOST_LONE_VERTICES: u64 = 1 << 20;
/// The advice for a line that is damaged.
const COPY_AGAIN: &str = "copy or generate the line again; nauty's `showg` prints what a line holds";

/// One graph.
pub(in crate::read) struct Decoded {
    pub(in crate::read) vertex_count: usize,
    pub(in crate::read) edges: Vec<(u32, u32)>,
    pub(in crate::read) is_directed: bool,
}

/// The text of the graph on a line, without any header; `None` if the line has no graph.
///
/// nauty's programs report on themselves in lines that start with `>A` and `>Z`, which are often saved with the graphs.
pub(in crate::read) fn graph_on(line: &[u8]) -> Option<&[u8]> {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
    let text = HEADERS.iter().find_map(|header| line.strip_prefix(*header)).unwrap_or(line).trim_ascii_start();
    (!matches!(text, [] | [b'#', ..] | [b'>', b'A' | b'Z', b' ', ..])).then_some(text)
}

/// Fails if a comment in `text` is meant for this program, as one that states the play is. It would not be followed.
pub(in crate::read) fn refuse_statements(text: &[u8]) -> Result<()> {
    let is_statement = |line: &[u8]| {
        let comment = line.to_ascii_lowercase();
        line.contains(&b'#')
            && [b"grundy".as_slice(), b"play"].iter().all(|word| memchr::memmem::find(&comment, word).is_some())
    };
    if text.contains(&b'#') && filled_lines(text).any(|(_, line)| is_statement(line)) {
        let remedy = remedy!["remove it, and pass ", Setting::Play];
        return Err(Error::input("a comment in graph6 cannot state the play").with_remedy(remedy));
    }
    Ok(())
}

/// Whether the text starts with a header.
pub(super) fn is_certain(input: &Input) -> Result<bool> {
    let opening = opening(input)?;
    Ok(HEADERS.iter().any(|header| opening.starts_with(header)))
}

/// How far the first lines of a text look like graphs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Likeness {
    None,
    /// Most of them are graphs, or all are but could as well be moves such as `D|E`.
    Partial,
    /// All of them are graphs. As a list of moves, the text would have no move at all.
    Full,
}

/// How far `source` looks like graph6. It does not if its extension or its options say that it is a table.
pub(super) fn likeness(source: &Source) -> Result<Likeness> {
    let is_table =
        extension(source.name().as_ref()).is_some_and(|it| it != "txt") && Format::from_path(source.name()).is_some();
    if is_table || source.options().delimiter.is_some() {
        return Ok(Likeness::None);
    }
    let opening = opening_from(source.input(), source.start()?)?;
    let lines: Vec<_> = filled_lines(&opening).filter_map(|(_, line)| graph_on(line)).collect();
    // The last line of a long text may be cut short, and then only its bytes can be tested.
    let is_cut = |index: usize| index + 1 == lines.len() && opening.len() >= 4096;
    let is_graph = |&(index, line): &(usize, &&[u8])| {
        let has_only_digits = || line.iter().skip(1).all(|byte| DIGITS.contains(byte));
        has_only_digits() && (is_cut(index) || decode(line, source.options()).is_ok())
    };
    let graphs = lines.iter().enumerate().filter(is_graph).count();
    let could_be_moves = lines.iter().all(|line| line.iter().filter(|&&byte| byte == b'|').count() == 1);
    Ok(match graphs {
        0 => Likeness::None,
        _ if graphs == lines.len() && !could_be_moves => Likeness::Full,
        _ if 2 * graphs >= lines.len() && lines.iter().all(|line| line.starts_with(b"#") || !line.contains(&b' ')) => {
            Likeness::Partial
        }
        _ => Likeness::None,
    })
}

/// The graph that `text` spells. The offsets of a fault are those of `text`.
pub(in crate::read) fn decode(text: &[u8], options: &ReadOptions) -> Result<Decoded, Fault> {
    let whole = |cause: String, advice: &str| Fault::new(0..text.len(), cause, advice);
    let digits = match text {
        [b';', ..] => {
            let cause = "this is incremental sparse6, which gives only the changes to the graph before it";
            return Err(whole(cause.to_owned(), "write each graph in full, with nauty's `copyg -s`"));
        }
        [b':' | b'&', digits @ ..] => digits,
        digits => digits,
    };
    if let Some(index) = digits.iter().position(|byte| !DIGITS.contains(byte)) {
        let at = text.len() - digits.len() + index;
        let remedy = remedy!["give each graph a line of its own, or name another format with ", Setting::Format];
        return Err(Fault::at(at, "graph6 has only the characters from `?` to `~`, and this is none of them", remedy));
    }
    let (vertex_count, digits) =
        split_off_count(digits).ok_or_else(|| whole("the number of vertices is cut short".to_owned(), COPY_AGAIN))?;
    let is_directed = text.starts_with(b"&");
    let edges = if text.starts_with(b":") {
        require_few_vertices(vertex_count, text, options)?;
        listed_edges(vertex_count, digits)
    } else {
        matrix_edges(vertex_count, digits, is_directed)
    };
    let edges = edges.map_err(|cause| whole(cause, COPY_AGAIN))?;
    Ok(Decoded { vertex_count: vertex_count as usize, edges, is_directed })
}

/// The number of vertices, which takes 1, 4 or 8 bytes, and the digits after it.
fn split_off_count(digits: &[u8]) -> Option<(u64, &[u8])> {
    let (count, rest) = match digits {
        [b'~', b'~', rest @ ..] => rest.split_at_checked(6)?,
        [b'~', rest @ ..] => rest.split_at_checked(3)?,
        _ => digits.split_at_checked(1)?,
    };
    Some((number(count, 0..6 * count.len()), rest))
}

/// The bit with this index, where each digit has its highest bit first.
fn bit(digits: &[u8], index: usize) -> u64 {
    u64::from((digits[index / 6] - 63) >> (5 - index % 6) & 1)
}

/// The number that some consecutive bits spell.
fn number(digits: &[u8], bits: Range<usize>) -> u64 {
    bits.fold(0, |number, index| number << 1 | bit(digits, index))
}

fn require_few_vertices(count: u64, text: &[u8], options: &ReadOptions) -> Result<(), Fault> {
    let remedy = if count > MAX_NODES as u64 {
        COPY_AGAIN.into()
    } else if count > options.max_expanded.unwrap_or(MOST_LONE_VERTICES).max(6 * text.len() as u64) {
        remedy!["if so many are meant, pass ", Setting::MaxExpanded.to(Choice::Number(count))]
    } else {
        return Ok(());
    };
    Err(Fault::new(0..text.len(), format!("this graph has {count} vertices, which is over the limit"), remedy)
        .too_large())
}

/// The edges of an adjacency matrix. digraph6 has all of it, row by row, and graph6 its upper triangle, column by column.
fn matrix_edges(count: u64, digits: &[u8], is_directed: bool) -> Result<Vec<(u32, u32)>, String> {
    let side = u128::from(count);
    let cells = if is_directed { side * side } else { side * side.saturating_sub(1) / 2 };
    if cells.div_ceil(6) != digits.len() as u128 {
        let expected = counted(usize::try_from(cells.div_ceil(6)).unwrap_or(usize::MAX), "character");
        return Err(format!("the edges among {count} vertices take {expected}, but this line has {}", digits.len()));
    }
    let count = count as u32;
    let set_bits: usize = digits.iter().map(|digit| (digit - 63).count_ones() as usize).sum();
    let mut edges = vec![(0, 0); set_bits + 1];
    let mut found = 0;
    let mut index = 0;
    for outer in 0..count {
        for inner in 0..if is_directed { count } else { outer } {
            // The bits are too random to branch on, so each pair is written, and is written over unless it is an edge.
            edges[found] = if is_directed { (outer, inner) } else { (inner, outer) };
            found += bit(digits, index) as usize;
            index += 1;
        }
    }
    edges.truncate(found);
    Ok(edges)
}

/// The edges of sparse6. Each item is a bit that moves on to the next vertex, and then a vertex. One that is higher
/// than the current vertex is moved on to, and any other is joined to it.
fn listed_edges(count: u64, digits: &[u8]) -> Result<Vec<(u32, u32)>, String> {
    let item_bits = 1 + (u64::BITS - count.saturating_sub(1).leading_zeros()) as usize;
    let bits = 6 * digits.len();
    let mut edges = Vec::new();
    let mut current = 0;
    let mut index = 0;
    while index + item_bits <= bits {
        current += bit(digits, index);
        let other = number(digits, index + 1..index + item_bits);
        if current.max(other) >= count {
            break;
        } else if other > current {
            current = other;
        } else {
            edges.push((other as u32, current as u32));
        }
        index += item_bits;
    }
    // Only the padding of the last digit may be left.
    if bits - index >= 6 {
        return Err(format!("the edges are cut short, or name more than {count} vertices"));
    }
    Ok(edges)
}

/// The text of each graph of `text` from `start` on, with its offset.
fn graphs(text: &[u8], start: usize) -> impl Iterator<Item = (usize, &[u8])> {
    let starts = std::iter::successors(Some(start), |&at| Some(next_line(text, at))).take_while(|&at| at < text.len());
    starts.filter_map(|at| {
        let line = text[at..line_end(text, at)].trim_ascii_end();
        let graph = graph_on(line)?;
        Some((at + line.len() - graph.len(), graph))
    })
}

/// The number of graphs in the file.
pub(in crate::read) fn count(source: &Source) -> Result<usize> {
    Ok(graphs(&source.input().all()?, source.start()?).count())
}

pub(super) fn read(source: &Source, watch: &mut MoveWatch<'_>) -> Result<Vec<ParsedGraph>> {
    let context = Context::new(source, watch);
    let text = source.input().all()?;
    refuse_statements(&text)?;
    let mut found = Vec::new();
    let mut count = 0;
    for (offset, graph) in graphs(&text, source.start()?) {
        if source.picks(count) {
            let listing = listing(context, graph, offset).map_err(|fault| source.input().error(fault.shifted(offset)));
            found.push(listing?.build(context, watch)?);
        }
        count += 1;
    }
    if count == 0 {
        return Err(Error::input("the file holds no graph").with_help("check the command that wrote it"));
    }
    source.require_picked(count)?;
    Ok(found)
}

/// The graph that `text` spells, which stands at `offset` in its file.
fn listing(context: Context<'_>, text: &[u8], offset: usize) -> Result<Listing, Fault> {
    let Decoded { vertex_count, edges, is_directed } = decode(text, context.options)?;
    if !is_directed && context.options.conventions().direction_is_open() {
        let on_one = remedy!["to play a game on it, name that, as in node-kayles:", context.input.name().to_owned()];
        let on_all =
            remedy!["for a game on every graph, use ", Suggestion::Batch, " with ", Setting::Game.to("node-kayles")];
        let as_game =
            remedy!["if a token moves along its edges, pass ", Setting::Direction.to("both"), " and ", Setting::Loopy];
        let cause = "this graph is undirected, so it is the board of a game rather than a game";
        return Err(Fault::new(0..text.len(), cause, on_one.with_alternatives([on_all, as_game])));
    }
    let mut listing = Listing::new(context);
    let nodes: Vec<_> = (0..vertex_count).map(|vertex| listing.declare(&vertex.to_string(), offset)).collect();
    let edge = Edge { arrows: Arrows::forward_if(is_directed), ..Edge::at(offset) };
    for (tail, head) in edges {
        listing.add_edge(nodes[tail as usize], nodes[head as usize], edge);
    }
    Ok(listing)
}
