//! The fast path for the rows that large files are made of: two plain names, bare or both in double quotes, with one
//! delimiter or an arrow between them.
//!
//! It works on a block of text at a time. One pass, 16 bytes at a time, marks the *stops*: the bytes that could mean
//! something to the general grammar. A plain row then has no stops but those around its names. The method is
//! that of simdjson (Langdale and Lemire, "Parsing gigabytes of JSON per second", 2019).
//!
//! It does not parse further cells. It takes the rest of a row only if the grammar has already read the very same bytes,
//! so the two cannot disagree. At any other row it stops.

use foldhash::HashMap;
use wide::i8x16;

use super::cells::CellReading;
use super::header::Columns;
use super::integer_pairs;
use super::layout::Layout;
use super::signs::{Joint, Separator};
use super::split::Row;
use crate::base::store::{EdgeLog, Mention, PieceNames, SOURCE};
use crate::read::Source;
use crate::read::game::Ways;
use crate::read::input::runs::{equal_to, within};
use crate::read::input::{Stretch, Window};

const LARGEST_BLOCK: usize = 1 << 15;
/// A block is sized to hold about this many names. They are looked up together, and so should be many, but fit the fastest cache.
const BLOCK_NAMES: usize = 512;
const MOST_KNOWN_ENDINGS: usize = 4096;

/// What stands around the two names of a row.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Spelling {
    is_quoted: bool,
    has_arrow: bool,
}

/// What stands between two names that are joined by an arrow.
const ARROW: &[u8] = b" -> ";

/// What may follow the second name, up to the line feed, with the move's entry in the log's labels.
type KnownEndings = HashMap<Box<[u8]>, u32>;

/// The state of the fast path, for one piece.
pub(super) struct PlainRows {
    /// What separates cells. With arrows, it is the blank around them.
    delimiter: u8,
    /// How the last row that the grammar read is spelled.
    spelling: Spelling,
    /// The first heading. A row that starts with it may repeat the header, and is left to the general grammar.
    heading: Option<Vec<u8>>,
    /// Whether the grammar has read a row of two cells, and so has noted that width.
    knows_pairs: bool,
    known_endings: KnownEndings,
    /// Scratch space for the stops of a block.
    stops: Stops,
    /// Scratch space for the names in a block.
    mentions: Vec<Mention>,
    /// The rows of a block that have a label, with its entry.
    labelled: Vec<(usize, u32)>,
}

impl PlainRows {
    /// `None` if no row of this layout can be plain.
    pub(super) fn new(source: &Source, layout: &Layout) -> Option<Self> {
        let delimiter = match layout.separator {
            _ if layout.cells != CellReading::default() || layout.has_row_per_position => return None,
            Separator::Blanks | Separator::Arrows(_) => b' ',
            Separator::Char(delimiter @ (b',' | b'\t' | b';' | b'|')) => delimiter,
            _ => return None,
        };
        let is_simple = layout.columns.is_none_or(|Columns { source, target, label, edge_type, start, split }| {
            (source, target) == (0, 1)
                && [label, edge_type, start, split].into_iter().flatten().all(|column| column > 1)
        });
        let heading = layout.header.as_ref().map(|header| header.bytes(0).to_vec());
        (is_simple && source.options().conventions().ways(Ways::FORWARD) == Ways::FORWARD).then_some(Self {
            delimiter,
            spelling: Spelling { is_quoted: false, has_arrow: matches!(layout.separator, Separator::Arrows(_)) },
            heading,
            knows_pairs: false,
            known_endings: HashMap::default(),
            stops: Stops::default(),
            mentions: Vec::new(),
            labelled: Vec::new(),
        })
    }

    /// Remembers a row that the grammar read as just one move, with `label` as its entry in the log's labels.
    pub(super) fn learn(&mut self, window: &Window<'_>, row: &Row, label: u32) {
        let [source, target, rest @ ..] = &row.cells[..] else { return };
        self.knows_pairs |= rest.is_empty() && (!self.spelling.has_arrow || target.joint == Joint::Forward);
        if source.is_quoted == target.is_quoted && source.is_quoted != self.spelling.is_quoted {
            // What follows a name may mean something else after a quote.
            self.known_endings.clear();
            self.spelling.is_quoted = source.is_quoted;
        }
        let written_len = row.bytes(1).len() + 2 * usize::from(target.is_quoted);
        let is_odd = self.spelling.has_arrow || source.is_quoted != target.is_quoted || row.comment.is_some();
        // A bracket in a name can change how the rest is read, and a quote in one takes more bytes than one.
        let has_signs = || {
            window.get(source.offset..target.offset).iter().chain(row.bytes(1)).any(|byte| b"([{".contains(byte))
                || row.bytes(1).contains(&b'"')
        };
        if self.known_endings.len() < MOST_KNOWN_ENDINGS
            && !is_odd
            && !has_signs()
            && let [ending @ .., b'\n'] = window.get(target.offset + written_len..row.next)
            && ending.len() < 200
            && ending.first() == Some(&self.delimiter)
            && !ending.contains(&b'\n')
        {
            self.known_endings.entry(ending.into()).or_insert(label);
        }
    }

    /// Reads rows that lie within the first `len` bytes of `text` until one is not plain, and returns where that one starts.
    pub(super) fn read(&mut self, text: &[u8], len: usize, names: &mut PieceNames<'_>, log: &mut EdgeLog) -> usize {
        let mut at =
            if self.may_be_integers(text) { integer_pairs::read(&text[..len], self.delimiter, names, log) } else { 0 };
        // Blocks start small, so that little is scanned in vain in a file with few plain rows.
        let mut size = 128;
        loop {
            let text_here = &text[at..];
            let len = size.min(len - at) / 16 * 16;
            let taken = match self.spelling {
                Spelling { is_quoted: false, has_arrow: false } => self.read_block::<false, false>(text_here, len),
                Spelling { is_quoted: false, has_arrow: true } => self.read_block::<false, true>(text_here, len),
                Spelling { is_quoted: true, has_arrow: false } => self.read_block::<true, false>(text_here, len),
                Spelling { is_quoted: true, has_arrow: true } => self.read_block::<true, true>(text_here, len),
            };
            if taken.rows == 0 {
                return at;
            }
            names.intern_all(text_here, &self.mentions[..taken.mentions], &mut log.words);
            for (row, label) in self.labelled.drain(..) {
                log.labels.set(log.len + row, label);
            }
            log.len += taken.rows;
            at += taken.bytes;
            size = taken.next_block_size();
        }
    }

    /// Whether `text` starts with a digit, and a row of two bare integers would be plain.
    fn may_be_integers(&self, text: &[u8]) -> bool {
        let starts_with_digit = |text: &[u8]| text.first().is_some_and(u8::is_ascii_digit);
        starts_with_digit(text)
            && self.knows_pairs
            && self.spelling == Spelling { is_quoted: false, has_arrow: false }
            && !self.heading.as_deref().is_some_and(starts_with_digit)
    }

    /// Reads plain rows from the first `len` bytes of `text` into `mentions` and `labelled`.
    ///
    /// The spelling is a constant, so that each has its own tight loops.
    #[inline(never)]
    fn read_block<const QUOTED: bool, const ARROWS: bool>(&mut self, text: &[u8], len: usize) -> Taken {
        let block = &text[..len];
        let delimiter = self.delimiter;
        let knows_pairs = self.knows_pairs;
        self.stops.mark(block, |bytes| stops_among::<QUOTED, ARROWS>(bytes, delimiter));
        // If the rows have become much shorter, the block ends early, when this space is full.
        self.mentions.resize(self.mentions.len().max(len.min(2 * BLOCK_NAMES)), Mention::default());
        let stops = &self.stops;
        let mentions = &mut self.mentions[..];
        let heading = self.heading.as_deref();
        // The name that is written at `start`, and where what is written ends.
        let name = |start: usize| {
            let first = start + usize::from(QUOTED);
            let end = stops.next(first);
            let is_plain = first < end && end < len && (!QUOTED || (block[start], block[end]) == (b'"', b'"'));
            is_plain.then(|| (Mention { start: first, len: (end - first) as u32, tag: 0 }, end + usize::from(QUOTED)))
        };
        // The lead is all that stands before the target: the source, and a delimiter or an arrow.
        let source_and_lead = |start: usize| {
            let (source, end) = name(start)?;
            let between = if ARROWS { ARROW } else { &[delimiter] };
            let is_heading = heading.is_some_and(|heading| *heading == block[source.start..][..source.len as usize]);
            // A backtick may start a Markdown fence.
            if block.get(end..end + between.len())? != between || is_heading || block[start] == b'`' {
                return None;
            }
            Some((Mention { tag: SOURCE, ..source }, Stretch::new(text, start..end + between.len())?))
        };
        let mut taken = Taken::default();
        let mut lead = Stretch::NONE;
        while taken.mentions + 2 <= mentions.len() {
            let mut target_index = taken.mentions;
            if !lead.stands_at(text, taken.bytes) {
                let Some(found) = source_and_lead(taken.bytes) else { return taken };
                (mentions[target_index], lead) = found;
                target_index += 1;
            }
            let Some((target, end)) = name(taken.bytes + lead.len()) else { return taken };
            let next_row = match block[end..] {
                [b'\n', ..] if knows_pairs => end + 1,
                [b'\r', b'\n', ..] if knows_pairs => end + 2,
                _ => {
                    let Some((len, label)) = known_ending(&self.known_endings, &block[end..]) else { return taken };
                    if label != 0 {
                        self.labelled.push((taken.rows, label));
                    }
                    end + len
                }
            };
            mentions[target_index] = target;
            taken = Taken { bytes: next_row, rows: taken.rows + 1, mentions: target_index + 1 };
        }
        taken
    }
}

/// How much of a block was plain.
#[derive(Clone, Copy, Default)]
struct Taken {
    bytes: usize,
    rows: usize,
    mentions: usize,
}

impl Taken {
    /// The bytes of the block that follows, if this is at least one row. Blocks grow only while the plain rows fill most of each.
    fn next_block_size(self) -> usize {
        let grown = 4 * self.bytes.max(32);
        let for_enough_names = self.bytes * BLOCK_NAMES / self.mentions;
        grown.min(for_enough_names).min(LARGEST_BLOCK)
    }
}

/// The length of the line that `rest` starts with, and its label, if it is a known ending.
#[inline(never)]
fn known_ending(known: &KnownEndings, rest: &[u8]) -> Option<(usize, u32)> {
    let line_feed = memchr::memchr(b'\n', rest)?;
    Some((line_feed + 1, *known.get(&rest[..line_feed])?))
}

/// Which of `bytes` can mean something in the general grammar.
#[inline(always)]
fn stops_among<const QUOTED: bool, const ARROWS: bool>(bytes: i8x16, delimiter: u8) -> i8x16 {
    // A signed comparison with a small byte catches every byte beyond ASCII too.
    let is_below = |byte: u8| bytes.simd_lt(i8x16::splat(byte as i8));
    if QUOTED {
        return is_below(b' ') & !equal_to(bytes, b'\t')
            | equal_to(bytes, b'"')
            | equal_to(bytes, b'\\')
            | equal_to(bytes, b'\'');
    }
    let is_bracket = equal_to(bytes | i8x16::splat(0x20), b'{');
    let is_sign = if ARROWS {
        equal_to(bytes, b'-') | within(bytes, b':', b'>')
    } else {
        equal_to(bytes, b';') | equal_to(bytes, delimiter)
    };
    // The first comparison catches blanks, quotes, `#`, `%`, `(` and `,`.
    is_below(b'-') | equal_to(bytes, b'/') | is_bracket | is_sign
}

/// A bit for each byte of a block, which is set if the byte is a stop.
#[derive(Default)]
struct Stops(Vec<u8>);

impl Stops {
    /// Marks the stops of `block`, whose length is a multiple of 16. All that follows the block counts as stops too.
    #[inline(always)]
    fn mark(&mut self, block: &[u8], stops_among: impl Fn(i8x16) -> i8x16) {
        self.0.resize(block.len() / 8 + 8, 0);
        let (within, after) = self.0.split_at_mut(block.len() / 8);
        for (bits, &bytes) in within.as_chunks_mut::<2>().0.iter_mut().zip(block.as_chunks::<16>().0) {
            *bits = (stops_among(bytemuck::cast(bytes)).to_bitmask() as u16).to_le_bytes();
        }
        after.fill(u8::MAX);
    }

    /// The offset of the first stop from `at` on.
    #[inline(always)]
    fn next(&self, mut at: usize) -> usize {
        // A word that is read from the byte that holds the bit of `at` has at least 56 bits from that one on.
        while let Some(word) = self.0.get(at / 8..at / 8 + 8) {
            match u64::from_le(bytemuck::pod_read_unaligned(word)) >> (at % 8) {
                0 => at += 56,
                bits => return at + bits.trailing_zeros() as usize,
            }
        }
        at
    }
}
