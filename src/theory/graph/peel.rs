//! Orders a large graph whose moves jump about in memory, by peeling off layers from the top (Kahn, 1962).
//!
//! In such a graph, a depth-first search spends its time waiting: each step is a cache miss, and the next step depends on
//! it. Peeling works through a queue instead, so it knows long in advance what it will read, and the misses overlap.
//!
//! The first layer is the positions that no move reaches. Taking a layer away leaves the next one with no move into it.
//! docs/performance.md gives what this earns.

use crate::base::memory::prefetch;
use crate::base::store::Rows;

/// About how many moves are gathered before their targets are looked at. Meanwhile the targets' counts are fetched.
const BATCH: usize = 1024;

/// Positions in layers, such that every move leads to a later layer.
pub(super) struct Peeled {
    pub(super) positions: Vec<u32>,
    /// Where each layer starts in `positions`.
    pub(super) starts: Vec<u32>,
}

/// The positions in layers, without those that are on a cycle or can be reached from one. It takes linear time.
pub(super) fn peel(rows: &Rows) -> Peeled {
    let count = rows.first.len() - 1;
    let mut moves_into = rows.edges_into_each();
    // The spare slot lets a position be written first, and kept only if it belongs in the queue. That saves a branch
    // that the processor could not predict.
    let mut queue = vec![0; count + 1];
    let mut len = 0;
    for (position, &moves) in (0..).zip(&moves_into) {
        queue[len] = position;
        len += usize::from(moves == 0);
    }
    let mut starts = Vec::new();
    let mut targets = Vec::new();
    let mut next = 0;
    while next < len {
        starts.push(next as u32);
        let layer_end = len;
        while next < layer_end {
            targets.clear();
            while next < layer_end && targets.len() < BATCH {
                rows.prefetch_ahead(&queue[next..len]);
                targets.extend(rows.row(queue[next]).iter().copied().inspect(|&to| prefetch(&moves_into, to as usize)));
                next += 1;
            }
            for &to in &targets {
                let moves = moves_into[to as usize] - 1;
                moves_into[to as usize] = moves;
                queue[len] = to;
                len += usize::from(moves == 0);
            }
        }
    }
    queue.truncate(len);
    Peeled { positions: queue, starts }
}
