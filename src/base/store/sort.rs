//! Sorts logged edges by their source, into [`Rows`].
//!
//! This is a counting sort, so it is stable and takes linear time. Writing each edge straight to its row would miss
//! the cache nearly every time in a large graph, so it is done in two steps that each stay within the cache:
//!
//! 1. The nodes are cut into *bands* of consecutive numbers, and the log into *blocks*. Each block is sorted by band.
//! 2. For each band, its edges are gathered from all the blocks and written to their rows.
//!
//! Blocks are independent of each other, and so are bands, so both steps run on all threads. The method is radix
//! partitioning (Manegold, Boncz and Kersten, "Optimizing main-memory join on modern hardware", 2002).
//! docs/performance.md gives what it earns.

use rayon::prelude::*;

use super::edge_log::{EdgeLog, SOURCE, for_each_run};
use super::rows::Rows;
use crate::base::memory::prefetch;

const MOST_BANDS: usize = 1024;
/// The bands are filled in up to this many rounds. After each, the log frees what has been copied out of it.
const ROUNDS: usize = 4;

/// The sizes of the units of work. Tests make them tiny, so that small graphs have many bands and blocks.
#[derive(Clone, Copy)]
struct WorkSizes {
    /// The words in a block, for every 256 bands. With more bands a block is larger, so that each band's share of it
    /// is still long enough to be worth fetching.
    block_words: usize,
    /// The edges in an average band.
    band_edges: usize,
    /// The fewest bands in a round. Freeing the log of fewer is not worth moving the rest of it.
    least_per_round: usize,
    /// The fewest blocks or bands that rayon may hand to a thread.
    least_per_thread: usize,
}

const USUAL_SIZES: WorkSizes =
    WorkSizes { block_words: 1 << 16, band_edges: 1 << 15, least_per_round: 160, least_per_thread: 1 };

impl Rows {
    /// The rows of a graph with `nodes` nodes. Each row keeps its edges in the order of the log, repeats included.
    pub(crate) fn from_log(nodes: usize, log: EdgeLog) -> Self {
        Self::sort(nodes, log, USUAL_SIZES)
    }

    /// Like [`Self::from_log`], but it hands no work to other threads.
    ///
    /// A thread that waits for rayon runs other jobs meanwhile. That must not happen while it fills a `OnceLock`,
    /// since one of those jobs could wait for the same lock for ever.
    pub(crate) fn from_log_on_this_thread(nodes: usize, log: EdgeLog) -> Self {
        Self::sort(nodes, log, WorkSizes { least_per_thread: usize::MAX, ..USUAL_SIZES })
    }

    fn sort(nodes: usize, log: EdgeLog, sizes: WorkSizes) -> Self {
        let mut labels = Vec::new();
        if !log.labels.is_blank() {
            labels = sort_words(nodes, log.len, log.label_words(), sizes).targets;
        }
        Self { labels, ..sort_words(nodes, log.len, log.words, sizes) }
    }
}

/// Sorts the words of a log that holds `edges` edges.
fn sort_words(nodes: usize, edges: usize, mut log: Vec<u32>, sizes: WorkSizes) -> Rows {
    let mut rows = Rows { first: vec![0; nodes + 1], targets: vec![0; edges], labels: Vec::new() };
    let everything = Band { first_node: 0, first_edge: 0, ends: &mut rows.first[1..], targets: &mut rows.targets };
    if edges <= 2 * sizes.band_edges {
        everything.fill(&[&log]);
        return rows;
    }
    // A band has a power of two nodes, so that a node's band is its number shifted right.
    let shift = nodes.div_ceil((edges / sizes.band_edges).min(MOST_BANDS)).next_power_of_two().ilog2();
    let band_count = nodes.div_ceil(1 << shift);
    let mut blocks: Vec<Block> = cut_into_blocks(&mut log, sizes.block_words * band_count.div_ceil(256))
        .into_par_iter()
        .with_min_len(sizes.least_per_thread)
        .map_init(Vec::new, |spare, (start, words)| Block::sort(start, words, shift, band_count, spare))
        .collect();

    let mut band_edges = vec![0; band_count];
    for block in &blocks {
        band_edges.iter_mut().zip(&block.band_edges).for_each(|(total, &edges)| *total += edges as usize);
    }
    let mut bands = everything.split(shift, &band_edges);

    // The last bands go first, so that the log can be cut short. Otherwise the log and the rows would both be
    // in memory at full size.
    let round_size = band_count.div_ceil(ROUNDS).max(sizes.least_per_round);
    while !bands.is_empty() {
        let remaining = bands.len().saturating_sub(round_size);
        let round = bands.split_off(remaining).into_par_iter().zip(remaining..band_count);
        round.with_min_len(sizes.least_per_thread).for_each(|(band, index)| {
            let shares = blocks.iter().filter_map(|block| block.words_of_band(&log, index));
            band.fill(&shares.collect::<Vec<_>>());
        });
        keep_first_bands(&mut log, &mut blocks, remaining);
    }
    rows
}

/// Cuts a log into blocks of about `size` words, between runs. Each block comes with its offset in the log.
fn cut_into_blocks(mut log: &mut [u32], size: usize) -> Vec<(usize, &mut [u32])> {
    let mut blocks = Vec::new();
    let mut start = 0;
    while !log.is_empty() {
        let len = (size..log.len()).find(|&at| log[at] & SOURCE != 0).unwrap_or(log.len());
        blocks.extend(log.split_off_mut(..len).map(|words| (start, words)));
        start += len;
    }
    blocks
}

/// Moves each block's words for the first `bands` bands to the front of `log`, and frees the rest.
fn keep_first_bands(log: &mut Vec<u32>, blocks: &mut [Block], bands: usize) {
    let mut end = 0;
    for block in blocks {
        if block.start > end {
            log.copy_within(block.start..block.start + block.band_starts[bands], end);
        }
        (block.start, end) = (end, end + block.band_starts[bands]);
    }
    log.truncate(end);
    log.shrink_to_fit();
}

/// A stretch of a log whose runs have been put in order of band.
struct Block {
    /// The block's offset in its log.
    start: usize,
    /// The offset in the block at which each band's words start, and then the block's length.
    band_starts: Vec<usize>,
    /// The number of edges that the block has in each band.
    band_edges: Vec<u32>,
}

impl Block {
    /// Sorts `words` by band, in place. `spare` is scratch space.
    fn sort(start: usize, words: &mut [u32], shift: u32, bands: usize, spare: &mut Vec<u32>) -> Self {
        let mut band_starts = vec![0; bands + 1];
        let mut band_edges = vec![0; bands];
        let mut is_sorted = true;
        let mut last_band = 0;
        for_each_run(
            words,
            #[inline(always)]
            |from, run| {
                let band = (from >> shift) as usize;
                band_starts[band + 1] += run.len();
                band_edges[band] += run.len() as u32 - 1;
                (is_sorted, last_band) = (is_sorted & (band >= last_band), band);
            },
        );
        (0..bands).for_each(|band| band_starts[band + 1] += band_starts[band]);
        if !is_sorted {
            words.clone_into(spare);
            let mut cursors: Vec<u32> = band_starts.iter().map(|&start| start as u32).collect();
            distribute::<true>(spare, words, &mut cursors, |from| (from >> shift) as usize);
        }
        Self { start, band_starts, band_edges }
    }

    /// The block's words for `band`, if it has any.
    fn words_of_band<'a>(&self, log: &'a [u32], band: usize) -> Option<&'a [u32]> {
        Some(&log[self.start..][self.band_starts[band]..self.band_starts[band + 1]]).filter(|words| !words.is_empty())
    }
}

/// The part of the rows that belongs to some consecutive nodes.
struct Band<'a> {
    first_node: u32,
    first_edge: u32,
    /// Where each node's row ends, counted among the edges of all bands.
    ends: &'a mut [u32],
    targets: &'a mut [u32],
}

impl Band<'_> {
    /// Cuts the band into bands of `1 << shift` nodes, with the given numbers of edges.
    fn split(mut self, shift: u32, band_edges: &[usize]) -> Vec<Self> {
        let mut bands = Vec::new();
        for &edges in band_edges {
            let (ends, later_ends) = self.ends.split_at_mut(self.ends.len().min(1 << shift));
            let (targets, later_targets) = self.targets.split_at_mut(edges);
            bands.push(Self { ends, targets, ..self });
            let first_node = self.first_node + (1 << shift);
            let first_edge = self.first_edge + edges as u32;
            self = Self { first_node, first_edge, ends: later_ends, targets: later_targets };
        }
        bands
    }

    /// Writes the rows, given the band's share of each block. One pass counts each row's edges, and a second places them.
    fn fill(self, shares: &[&[u32]]) {
        let row = |from: u32| (from - self.first_node) as usize;
        let mut cursors = vec![0; self.ends.len()];
        for (index, words) in shares.iter().enumerate() {
            // The shares lie far apart, so the processor cannot foresee the next one by itself.
            if let Some(later) = shares.get(index + 2) {
                (0..later.len().min(384)).step_by(16).for_each(|at| prefetch(later, at));
            }
            for_each_run(words, |from, run| cursors[row(from)] += run.len() as u32 - 1);
        }
        let mut total = 0;
        for (cursor, end) in cursors.iter_mut().zip(self.ends) {
            (*cursor, total) = (total, total + *cursor);
            *end = self.first_edge + total;
        }
        shares.iter().for_each(|words| distribute::<false>(words, self.targets, &mut cursors, row));
    }
}

/// The placing step of a counting sort: copies each run of `words` to its bucket in `out`.
///
/// `bucket` gives the bucket of a source, and `cursors` the next free offset in each bucket. The source itself is
/// copied only if `KEEPS_SOURCES`.
#[inline(always)]
fn distribute<const KEEPS_SOURCES: bool>(
    words: &[u32],
    out: &mut [u32],
    cursors: &mut [u32],
    bucket: impl Fn(u32) -> usize,
) {
    for_each_run(
        words,
        #[inline(always)]
        |from, run| {
            let cursor = &mut cursors[bucket(from)];
            let copied = &run[usize::from(!KEEPS_SOURCES)..];
            out[*cursor as usize..][..copied.len()].copy_from_slice(copied);
            *cursor += copied.len() as u32;
        },
    );
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    /// A source and its targets, each with its entry in the labels.
    type Run = (u32, Vec<(u32, u32)>);

    /// The number of nodes, and some runs, which may be in order of source already.
    fn runs(nodes: u32, labels: u32) -> impl Strategy<Value = (usize, Vec<Run>)> {
        let targets = |lengths| vec((0..nodes, 0..=labels), lengths);
        let runs = vec((0..nodes, prop_oneof![3 => targets(1..3), 1 => targets(3..21)]), 0..500);
        let sorted = runs.clone().prop_map(|mut runs| {
            runs.sort_by_key(|run| run.0);
            runs
        });
        (Just(nodes as usize), prop_oneof![sorted, runs])
    }

    proptest! {
        #![proptest_config(crate::seeded(400))]

        #[test]
        fn rows_hold_each_sources_edges_in_order_whatever_the_sizes_of_work(
            (nodes, runs) in (1..300u32, 0..3u32).prop_flat_map(|(nodes, labels)| runs(nodes, labels)),
            block_words in 1..300usize,
            band_power in 0..10usize,
        ) {
            let mut expected = vec![Vec::new(); nodes];
            let mut log = EdgeLog::default();
            for (source, targets) in runs {
                for (target, label) in targets {
                    log.push(source, target);
                    label.checked_sub(1).inspect(|&label| log.label_last(label));
                    expected[source as usize].push((target, label));
                }
            }
            let rows = Rows::sort(nodes, log, WorkSizes { block_words, band_edges: 1 << band_power, least_per_round: 8, ..USUAL_SIZES });
            for (node, expected) in (0..).zip(expected) {
                let labels = (rows.first[node as usize] as usize..).map(|slot| *rows.labels.get(slot).unwrap_or(&0));
                prop_assert_eq!(rows.row(node).iter().copied().zip(labels).collect::<Vec<_>>(), expected);
            }
        }
    }
}
