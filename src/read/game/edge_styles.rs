//! What the attributes of edges say about their moves.
//!
//! Looking through an edge's attributes is slow beside everything else that is done with an edge. But millions of edges
//! usually share a few lists, so edges with the same lists have one *style*, and each style is looked at once.

use foldhash::HashMap;
use rayon::prelude::*;

use super::attributes::{Keep, Wanted, pack};
use super::conventions::{Tip, Ways};
use super::decoration::is_decoration;
use crate::base::store::{Arena, PARALLEL_EDGES, SparseColumn};
use crate::read::dot::{Attribute, Attributes, Drawing};

/// Fewer styles than this do not pay for threads.
const PARALLEL_STYLES: usize = 4096;

/// The ways in which the arrows of an edge point, unless it says otherwise.
pub(super) fn usual_arrows(drawing: &Drawing) -> Ways {
    if drawing.header.is_directed { Ways::FORWARD } else { Ways::NEITHER }
}

/// The ways in which the arrows of an edge point. `dir` says which ends may have an arrowhead, and `none` takes one away.
pub(super) fn arrows(drawing: &Drawing, attributes: Attributes<'_>) -> Ways {
    let (at_tail, at_head) = match attributes.value("dir") {
        Some(b"forward") => (false, true),
        Some(b"back") => (true, false),
        Some(b"both") => (true, true),
        Some(b"none") => (false, false),
        _ => (false, drawing.header.is_directed),
    };
    let tip =
        |is_drawn, key| if is_drawn { attributes.value(key).map_or(Tip::Pointed, Tip::named) } else { Tip::Absent };
    Ways::of_tips(tip(at_tail, "arrowtail"), tip(at_head, "arrowhead"))
}

/// What some attributes make of an edge.
#[derive(Clone, Copy)]
pub(super) struct EdgeStyle {
    pub(super) is_decoration: bool,
    /// The ways in which its arrows point.
    pub(super) drawn: Ways,
    /// The number of its label and wanted attributes in [`EdgeStyles::labels`].
    pub(super) label: Option<u32>,
}

/// The styles of all the edges of a drawing.
pub(super) struct EdgeStyles {
    /// The first is that of an edge with no attributes.
    pub(super) styles: Vec<EdgeStyle>,
    pub(super) labels: Arena,
    numbers: PairNumbers,
}

impl EdgeStyles {
    pub(super) fn new(drawing: &Drawing, wanted: Wanted<'_>) -> Self {
        let (numbers, pairs) = PairNumbers::of_edges(drawing);
        let describe = |&(defaults, own): &(u32, u32)| {
            let attributes = drawing.attributes(defaults, own);
            let drawn = arrows(drawing, attributes);
            // People pad a move's label to place it, so its exact text is kept only where everything is, as for an export.
            let text = if wanted.keep == Keep::Attributes { Attribute::exact_text } else { Attribute::plain_text };
            let mut record = attributes.get("label").map(text).unwrap_or_default().into_bytes();
            pack(attributes, |key| key != b"label" && wanted.of_move(key), &mut record);
            (is_decoration(attributes), drawn, record)
        };
        let mut styles = Vec::with_capacity(pairs.len());
        let mut labels = Arena::default();
        // Threads return their labels in vectors, which are then copied. Waves keep few of those in memory at once.
        for wave in pairs.chunks(16 * PARALLEL_STYLES) {
            let described: Vec<_> = if pairs.len() < PARALLEL_STYLES {
                wave.iter().map(describe).collect()
            } else {
                wave.par_iter().map(describe).collect()
            };
            for (is_decoration, drawn, label) in described {
                let label = (!label.is_empty()).then(|| labels.push(&label));
                styles.push(EdgeStyle { is_decoration, drawn, label });
            }
        }
        Self { styles, labels, numbers }
    }

    /// The style of an edge.
    #[inline]
    pub(super) fn of(&self, drawing: &Drawing, edge: usize) -> EdgeStyle {
        self.styles[self.numbers.get(drawing.edge_lists(edge)).unwrap_or(0) as usize]
    }

    /// The label of each edge, as a log of moves holds it.
    pub(super) fn label_column(&self, drawing: &Drawing) -> SparseColumn {
        let edges = 0..drawing.edges.len;
        let entry = |edge| self.of(drawing, edge).label.map_or(0, |label| label + 1);
        match (self.labels.len(), edges.len()) {
            (0, _) => SparseColumn::default(),
            (_, ..PARALLEL_EDGES) => edges.map(entry).collect::<Vec<_>>().into(),
            _ => edges.into_par_iter().map(entry).collect::<Vec<_>>().into(),
        }
    }
}

/// A number for each pair of defaults and own attributes.
///
/// An edge's own list nearly always comes with the same defaults. So the first pair that it is in is found by indexing,
/// and only any further ones by hashing.
#[derive(Default)]
struct PairNumbers {
    /// For each list, the defaults that it first came with, and the number of that pair.
    first: Vec<Option<(u32, u32)>>,
    further: HashMap<(u32, u32), u32>,
}

impl PairNumbers {
    /// Numbers the pairs that edges have, after the empty one, and lists them too.
    fn of_edges(drawing: &Drawing) -> (Self, Vec<(u32, u32)>) {
        let mut pairs = vec![(0, 0)];
        if !drawing.has_edge_attributes() {
            return (Self::default(), pairs);
        }
        let mut numbers = Self { first: vec![None; drawing.list_count()], ..Self::default() };
        numbers.first[0] = Some((0, 0));
        for pair in (0..drawing.edges.len).map(|edge| drawing.edge_lists(edge)) {
            if numbers.get(pair).is_none() {
                match &mut numbers.first[pair.1 as usize] {
                    first @ None => *first = Some((pair.0, pairs.len() as u32)),
                    Some(_) => _ = numbers.further.insert(pair, pairs.len() as u32),
                }
                pairs.push(pair);
            }
        }
        (numbers, pairs)
    }

    #[inline(always)]
    fn get(&self, (defaults, own): (u32, u32)) -> Option<u32> {
        match (*self.first.get(own as usize)?)? {
            (met, number) if met == defaults => Some(number),
            _ => self.further.get(&(defaults, own)).copied(),
        }
    }
}
