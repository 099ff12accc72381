//! The edges of a graph as compressed sparse rows.
//!
//! All targets stand in one array, grouped by source, and a second array says where each source's row starts. That
//! takes four bytes for an edge and four for a node, and a node's targets are next to each other in memory.

use crate::base::memory::prefetch;

/// The targets of node `n` are `targets[first[n]..first[n + 1]]`.
#[derive(Debug, Default)]
pub(crate) struct Rows {
    pub(crate) first: Vec<u32>,
    pub(crate) targets: Vec<u32>,
    /// For each edge, the number of its label plus one, or 0 for none. It is empty if no edge has a label.
    pub(crate) labels: Vec<u32>,
}

impl Rows {
    #[inline]
    pub(crate) fn row(&self, node: u32) -> &[u32] {
        &self.targets[self.first[node as usize] as usize..self.first[node as usize + 1] as usize]
    }

    /// Whether following edges is likely to miss the cache.
    ///
    /// That is so if the graph is large, and most of 64 sampled nodes have an edge to a node with a distant number.
    pub(crate) fn is_scattered(&self) -> bool {
        const FAR: u32 = 1 << 14;
        let count = self.first.len() as u32 - 1;
        let is_far = |&from: &u32| self.row(from).iter().take(4).any(|to| to.abs_diff(from) > FAR);
        count > 4 * FAR && (0..count).step_by(count as usize / 64).filter(is_far).count() > 32
    }

    /// The greatest number of edges from one node.
    pub(crate) fn longest(&self) -> u32 {
        self.first.array_windows().map(|[start, end]| end - start).max().unwrap_or(0)
    }

    /// The number of edges into each node. Two threads count half of the edges each; more would cost too much memory.
    pub(crate) fn edges_into_each(&self) -> Vec<u32> {
        let count = |targets: &[u32]| {
            let mut counts = vec![0; self.first.len() - 1];
            for (at, &to) in targets.iter().enumerate() {
                targets.get(at + 32).inspect(|&&later| prefetch(&counts, later as usize));
                counts[to as usize] += 1;
            }
            counts
        };
        let (front, back) = self.targets.split_at(self.targets.len() / 2);
        let (mut counts, others) = rayon::join(|| count(front), || count(back));
        counts.iter_mut().zip(others).for_each(|(count, other)| *count += other);
        counts
    }

    /// Asks the processor to fetch both ends of the row of `node`.
    #[inline(always)]
    fn prefetch_row(&self, node: u32) {
        prefetch(&self.targets, self.first[node as usize] as usize);
        prefetch(&self.targets, (self.first[node as usize + 1] as usize).wrapping_sub(1));
    }

    /// Prepares for reading the rows of `nodes` in turn. It is called before each, with the nodes that are left.
    ///
    /// Finding a row and reading it are two cache misses, and the second needs the first. So the start of a row is
    /// fetched twice as early as the row.
    #[inline(always)]
    pub(crate) fn prefetch_ahead(&self, nodes: &[u32]) {
        const AHEAD: usize = 16;
        if let Some(&later) = nodes.get(2 * AHEAD) {
            prefetch(&self.first, later as usize);
            self.prefetch_row(nodes[AHEAD]);
        }
    }
}
