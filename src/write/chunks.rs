//! Formats long output on all threads, in order, while the calling thread writes.

use std::io::{self, Write};
use std::ops::Range;

use rayon::prelude::*;

use crate::{GameGraph, Position};

/// The positions, or positions and moves, in one chunk.
const CHUNK: usize = 1 << 14;

/// Whether a position's text is as long as its list of moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Weight {
    Positions,
    Moves,
}

/// Writes what `format` appends for each position.
pub(super) fn write_positions(
    out: &mut dyn Write,
    graph: &GameGraph,
    weight: Weight,
    format: impl Fn(Position, &mut Vec<u8>) + Sync,
) -> io::Result<()> {
    write_positions_with(out, graph, weight, |(), position, out| format(position, out))
}

/// Like [`write_positions`], with scratch space that lasts for a chunk.
pub(super) fn write_positions_with<S: Default>(
    out: &mut dyn Write,
    graph: &GameGraph,
    weight: Weight,
    format: impl Fn(&mut S, Position, &mut Vec<u8>) + Sync,
) -> io::Result<()> {
    let (first, count) = (&graph.rows().first, graph.position_count());
    let chunk_from = |start: usize| {
        let most = CHUNK.min(count - start);
        let fitting = || first[start..start + most].partition_point(|&end| ((end - first[start]) as usize) < CHUNK);
        start..start + if weight == Weight::Moves { fitting() } else { most }
    };
    let chunks: Vec<Range<usize>> =
        std::iter::successors(Some(chunk_from(0)), |last| (last.end < count).then(|| chunk_from(last.end))).collect();
    let fill = |(buffer, chunk): (&mut Vec<u8>, &Range<usize>)| {
        // A local buffer keeps threads from writing lengths into one cache line.
        let (mut text, mut scratch) = (std::mem::take(buffer), S::default());
        text.clear();
        chunk.clone().for_each(|index| format(&mut scratch, Position(index as u32), &mut text));
        *buffer = text;
    };
    if chunks.len() <= 2 {
        let mut buffer = Vec::new();
        return chunks.iter().try_for_each(|chunk| {
            fill((&mut buffer, chunk));
            out.write_all(&buffer)
        });
    }
    let wave = 4 * rayon::current_num_threads();
    let (mut ready, mut filling, mut ready_count) = (vec![Vec::new(); wave], vec![Vec::new(); wave], 0);
    for chunks in chunks.chunks(wave).chain([&[][..]]) {
        rayon::in_place_scope(|scope| {
            scope.spawn(|_| filling.par_iter_mut().zip(chunks).for_each(fill));
            ready[..ready_count].iter().try_for_each(|buffer| out.write_all(buffer))
        })?;
        std::mem::swap(&mut ready, &mut filling);
        ready_count = chunks.len();
    }
    Ok(())
}

/// Appends text and numbers to a buffer, without the cost of `write!`.
pub(super) trait Append {
    fn text(&mut self, text: &str) -> &mut Self;
    fn number(&mut self, number: u64) -> &mut Self;
}

impl Append for Vec<u8> {
    #[inline(always)]
    fn text(&mut self, text: &str) -> &mut Self {
        self.extend_from_slice(text.as_bytes());
        self
    }

    #[inline(always)]
    fn number(&mut self, number: u64) -> &mut Self {
        match number {
            0..10 => self.push(b'0' + number as u8),
            _ => self.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()),
        }
        self
    }
}
