//! Formats long output on all threads, in order, while the calling thread writes.
//!
//! The positions are cut into chunks, and the chunks are taken a wave at a time. While one wave is being formatted into
//! buffers, the one before it is written out. So the memory is that of two waves, however long the output.

use std::io::{self, Write};
use std::ops::Range;

use rayon::prelude::*;

use crate::theory::graph::{GameGraph, Position};

/// The most positions in one chunk, and if moves count, about the most moves.
const CHUNK: usize = 1 << 14;

/// What the length of the output depends on, so that chunks can be made about equally long.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Weight {
    /// Each position gets about as much text as any other.
    Positions,
    /// A position gets some text for each of its moves.
    Moves,
}

/// Writes what `format` appends for each position.
pub(crate) fn write_positions(
    out: &mut dyn Write,
    graph: &GameGraph,
    weight: Weight,
    format: impl Fn(Position, &mut Vec<u8>) + Sync,
) -> io::Result<()> {
    write_positions_with(out, graph, weight, |(), position, out| format(position, out))
}

/// Like [`write_positions`], with scratch space that lasts for a chunk.
pub(crate) fn write_positions_with<S: Default>(
    out: &mut dyn Write,
    graph: &GameGraph,
    weight: Weight,
    format: impl Fn(&mut S, Position, &mut Vec<u8>) + Sync,
) -> io::Result<()> {
    let first = &graph.rows().first;
    let count = graph.position_count();
    let chunk_from = |start: usize| {
        let most = CHUNK.min(count - start);
        let fitting = || first[start..start + most].partition_point(|&end| ((end - first[start]) as usize) < CHUNK);
        start..start + if weight == Weight::Moves { fitting() } else { most }
    };
    let chunks: Vec<Range<usize>> =
        std::iter::successors(Some(chunk_from(0)), |last| (last.end < count).then(|| chunk_from(last.end))).collect();
    write_chunks(out, &chunks, |scratch, index, text| format(scratch, Position(index as u32), text))
}

/// Writes what `format` appends for each index below `count`.
pub(crate) fn write_indexed(
    out: &mut dyn Write,
    count: usize,
    format: impl Fn(usize, &mut Vec<u8>) + Sync,
) -> io::Result<()> {
    let chunks: Vec<_> = (0..count).step_by(CHUNK / 4).map(|start| start..count.min(start + CHUNK / 4)).collect();
    write_chunks(out, &chunks, |(), index, text| format(index, text))
}

fn write_chunks<S: Default>(
    out: &mut dyn Write,
    chunks: &[Range<usize>],
    format: impl Fn(&mut S, usize, &mut Vec<u8>) + Sync,
) -> io::Result<()> {
    let fill = |(buffer, chunk): (&mut Vec<u8>, &Range<usize>)| {
        // The buffers' headers lie side by side, so threads that appended to them in place would fight over a cache line.
        let mut text = std::mem::take(buffer);
        let mut scratch = S::default();
        text.clear();
        for index in chunk.clone() {
            format(&mut scratch, index, &mut text);
        }
        *buffer = text;
    };
    if chunks.len() <= 2 {
        let mut buffer = Vec::new();
        for chunk in chunks {
            fill((&mut buffer, chunk));
            out.write_all(&buffer)?;
        }
        return Ok(());
    }
    let wave = 4 * rayon::current_num_threads();
    let mut ready = vec![Vec::new(); wave];
    let mut filling = vec![Vec::new(); wave];
    let mut ready_count = 0;
    // An empty wave at the end lets the last real one be written.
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
