//! Sorts logged moves by source into rows.
//!
//! Writing each move straight to its row would miss the cache every time. So positions are cut into bands, each block
//! of a log is put in order of band, and then each band's rows are filled from all blocks. Both steps stay within the
//! cache, and any thread can take any block or band.

use rayon::prelude::*;

use super::log::{SOURCE, runs};
use super::{MoveLog, Rows};
use crate::memory::prefetch;

const MOST_BANDS: usize = 1024;
const ROUNDS: usize = 4;

/// The sizes of the units of work.
#[derive(Clone, Copy)]
struct Grain {
    /// For every 256 bands, so that what a band takes from a block is worth a visit.
    block_words: usize,
    band_moves: usize,
    /// The fewest units that a thread takes.
    share: usize,
}

const GRAIN: Grain = Grain { block_words: 1 << 16, band_moves: 1 << 15, share: 1 };

/// Moves whose positions are numbered locally.
#[derive(Debug, Default)]
pub(crate) struct Part {
    pub(crate) log: MoveLog,
    /// The position that each local number stands for; `None` if they are the same.
    pub(crate) numbers: Option<Vec<u32>>,
}

impl From<MoveLog> for Part {
    fn from(log: MoveLog) -> Self {
        Self { log, numbers: None }
    }
}

impl Part {
    pub(crate) fn moves(&self) -> impl Iterator<Item = (u32, u32)> {
        let position = |local: u32| self.numbers.as_ref().map_or(local, |numbers| numbers[local as usize]);
        self.log.iter().map(move |(from, to)| (position(from), position(to)))
    }

    fn renumbered(mut self) -> MoveLog {
        self.numbers.inspect(|numbers| self.log.renumber(numbers));
        self.log
    }
}

impl Rows {
    /// Keeps each position's moves in the order of the parts, repeats included.
    pub(crate) fn sort(positions: usize, parts: Vec<Part>) -> Self {
        Self::sort_by_grain(positions, parts, GRAIN)
    }

    /// Like [`Self::sort`], but it hands no work to rayon, and so never runs other jobs while it waits.
    pub(crate) fn sort_on_this_thread(positions: usize, log: MoveLog) -> Self {
        Self::sort_by_grain(positions, vec![log.into()], Grain { share: usize::MAX, ..GRAIN })
    }

    fn sort_by_grain(positions: usize, parts: Vec<Part>, grain: Grain) -> Self {
        let logs: Vec<MoveLog> = parts.into_iter().map(Part::renumbered).collect();
        let moves = logs.iter().map(|log| log.len).sum();
        let mut labels = Vec::new();
        if logs.iter().any(|log| !log.labels.is_blank()) {
            labels = sort_words(positions, moves, logs.iter().map(MoveLog::label_words).collect(), grain).targets;
        }
        Self { labels, ..sort_words(positions, moves, logs.into_iter().map(|log| log.words).collect(), grain) }
    }
}

fn sort_words(positions: usize, moves: usize, mut logs: Vec<Vec<u32>>, grain: Grain) -> Rows {
    let mut rows = Rows { first: vec![0; positions + 1], targets: vec![0; moves], labels: Vec::new() };
    let (mut ends, mut targets) = (&mut rows.first[1..], &mut rows.targets[..]);
    if moves <= 2 * grain.band_moves {
        Band { first_position: 0, first_move: 0, ends, targets }
            .fill(&logs.iter().map(Vec::as_slice).collect::<Vec<_>>());
        return rows;
    }
    let shift = positions.div_ceil((moves / grain.band_moves).min(MOST_BANDS)).next_power_of_two().ilog2();
    let band_count = positions.div_ceil(1 << shift);
    let sort_blocks = |log: &mut Vec<u32>| {
        let blocks = cut_into_blocks(log, grain.block_words * band_count.div_ceil(256))
            .into_par_iter()
            .with_min_len(grain.share);
        blocks.map_init(Vec::new, |spare, (start, words)| Block::sort(start, words, shift, band_count, spare)).collect()
    };
    let mut blocks: Vec<Vec<Block>> = logs.par_iter_mut().map(sort_blocks).collect();

    let mut band_moves = vec![0; band_count];
    for block in blocks.iter().flatten() {
        band_moves.iter_mut().zip(&block.moves).for_each(|(total, &moves)| *total += moves as usize);
    }
    let (mut bands, mut first_move) = (Vec::new(), 0);
    for (band, moves) in band_moves.into_iter().enumerate() {
        let (own_ends, own_targets);
        (own_ends, ends) = ends.split_at_mut(ends.len().min(1 << shift));
        (own_targets, targets) = targets.split_at_mut(moves);
        bands.push(Band { first_position: (band << shift) as u32, first_move, ends: own_ends, targets: own_targets });
        first_move += moves as u32;
    }
    // The bands are filled in rounds, from the last, so that the logs can give back memory for the rows to take.
    let round_size = band_count.div_ceil(ROUNDS).max(4 * rayon::current_num_threads());
    while !bands.is_empty() {
        let left = bands.len().saturating_sub(round_size);
        bands.split_off(left).into_par_iter().zip(left..band_count).with_min_len(grain.share).for_each(
            |(rows, band)| {
                let pairs = logs.iter().zip(&blocks);
                let stretches =
                    pairs.flat_map(|(log, blocks)| blocks.iter().filter_map(|block| block.stretch(log, band)));
                rows.fill(&stretches.collect::<Vec<_>>());
            },
        );
        logs.par_iter_mut().zip(&mut blocks).for_each(|(log, blocks)| keep_first_bands(log, blocks, left));
    }
    rows
}

/// Each block starts with a source, and comes with its offset.
fn cut_into_blocks(mut log: &mut [u32], size: usize) -> Vec<(usize, &mut [u32])> {
    let (mut blocks, mut start) = (Vec::new(), 0);
    while !log.is_empty() {
        let len = (size..log.len()).find(|&at| log[at] & SOURCE != 0).unwrap_or(log.len());
        blocks.extend(log.split_off_mut(..len).map(|words| (start, words)));
        start += len;
    }
    blocks
}

/// Closes up `log` on the words of the first `bands`, and frees the rest.
fn keep_first_bands(log: &mut Vec<u32>, blocks: &mut [Block], bands: usize) {
    let mut end = 0;
    for block in blocks {
        if block.start > end {
            log.copy_within(block.start..block.start + block.bounds[bands], end);
        }
        (block.start, end) = (end, end + block.bounds[bands]);
    }
    log.truncate(end);
    log.shrink_to_fit();
}

/// A piece of a log whose runs are in order of band.
struct Block {
    start: usize,
    /// Where each band's words start in the block, and where the last ends.
    bounds: Vec<usize>,
    /// For each band.
    moves: Vec<u32>,
}

impl Block {
    fn sort(start: usize, words: &mut [u32], shift: u32, bands: usize, spare: &mut Vec<u32>) -> Self {
        let (mut bounds, mut moves) = (vec![0; bands + 1], vec![0; bands]);
        let (mut is_sorted, mut last_band) = (true, 0);
        for (from, run) in runs(words) {
            let band = (from >> shift) as usize;
            bounds[band + 1] += run.len() + 1;
            moves[band] += run.len() as u32;
            (is_sorted, last_band) = (is_sorted & (band >= last_band), band);
        }
        (0..bands).for_each(|band| bounds[band + 1] += bounds[band]);
        if !is_sorted {
            words.clone_into(spare);
            let mut cursors: Vec<u32> = bounds.iter().map(|&start| start as u32).collect();
            distribute::<true>(spare, words, &mut cursors, |from| (from >> shift) as usize);
        }
        Self { start, bounds, moves }
    }

    /// The block's words for `band`, if it has any.
    fn stretch<'a>(&self, log: &'a [u32], band: usize) -> Option<&'a [u32]> {
        Some(&log[self.start..][self.bounds[band]..self.bounds[band + 1]]).filter(|words| !words.is_empty())
    }
}

/// The rows of some neighbouring positions.
struct Band<'a> {
    first_position: u32,
    first_move: u32,
    /// Where each row ends, among the moves of all bands.
    ends: &'a mut [u32],
    targets: &'a mut [u32],
}

impl Band<'_> {
    fn fill(self, stretches: &[&[u32]]) {
        let row = |from: u32| (from - self.first_position) as usize;
        let mut cursors = vec![0; self.ends.len()];
        for (index, words) in stretches.iter().enumerate() {
            if let Some(later) = stretches.get(index + 2) {
                (0..later.len().min(384)).step_by(16).for_each(|at| prefetch(later, at));
            }
            runs(words).for_each(|(from, run)| cursors[row(from)] += run.len() as u32);
        }
        let mut total = 0;
        for (cursor, end) in cursors.iter_mut().zip(self.ends) {
            (*cursor, total) = (total, total + *cursor);
            *end = self.first_move + total;
        }
        stretches.iter().for_each(|words| distribute::<false>(words, self.targets, &mut cursors, row));
    }
}

/// Copies each run of `words` to the cursor that `key` gives for its source, and moves that cursor on.
#[inline(always)]
fn distribute<const KEEPS_SOURCES: bool>(
    words: &[u32],
    out: &mut [u32],
    cursors: &mut [u32],
    key: impl Fn(u32) -> usize,
) {
    let mut at = 0;
    while let Some(&source) = words.get(at) {
        let cursor = &mut cursors[key(source ^ SOURCE)];
        let mut slot = *cursor as usize;
        if KEEPS_SOURCES {
            out[slot] = source;
            slot += 1;
        }
        at += 1;
        while let Some(&target) = words.get(at).filter(|&word| word & SOURCE == 0) {
            out[slot] = target;
            (at, slot) = (at + 1, slot + 1);
        }
        *cursor = slot as u32;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_hold_each_sources_moves_in_order_whatever_the_grain() {
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..400 {
            let positions = random.u32(1..300);
            let (mut expected, mut parts) = (vec![Vec::new(); positions as usize], Vec::new());
            let (is_in_order, has_labels, mut source) = (random.bool(), random.bool(), 0);
            for _ in 0..random.usize(1..4) {
                let mut numbers: Vec<u32> = (0..positions).collect();
                if !is_in_order {
                    random.shuffle(&mut numbers);
                }
                let mut log = MoveLog::default();
                for _ in 0..random.usize(..200) {
                    source = if is_in_order {
                        (source + random.u32(..3)).min(positions - 1)
                    } else {
                        random.u32(..positions)
                    };
                    for _ in 0..random.choice([1, 1, 2, 20]).unwrap() {
                        let (target, label) = (random.u32(..positions), random.u32(..3) * u32::from(has_labels));
                        log.push(source, target);
                        label.checked_sub(1).inspect(|&label| log.label_last(label));
                        expected[numbers[source as usize] as usize].push((numbers[target as usize], label));
                    }
                }
                parts.push(Part { log, numbers: Some(numbers) });
            }
            let grain = Grain { block_words: random.usize(1..300), band_moves: 1 << random.usize(..10), ..GRAIN };
            let rows = Rows::sort_by_grain(positions as usize, parts, grain);
            for (position, expected) in (0..).zip(expected) {
                let labels =
                    (rows.first[position as usize] as usize..).map(|slot| *rows.labels.get(slot).unwrap_or(&0));
                assert_eq!(rows.row(position).iter().copied().zip(labels).collect::<Vec<_>>(), expected);
            }
        }
    }
}
