//! What the attributes of edges say about their moves, worked out once for all edges that have the same ones.

use foldhash::HashMap;
use rayon::prelude::*;

use super::Drawing;
use super::decoration::is_decoration;
use crate::graph::{Arena, Column, PARALLEL_MOVES};
use crate::read::Ways;

/// Fewer kinds than this do not pay for threads.
const PARALLEL_KINDS: usize = 4096;

#[derive(Clone, Copy)]
pub(super) struct EdgeKind {
    pub(super) is_decoration: bool,
    /// The ways in which its arrows point.
    pub(super) drawn: Ways,
    /// Its number in [`EdgeKinds::labels`].
    pub(super) label: Option<u32>,
}

pub(super) struct EdgeKinds {
    /// The first is that of an edge with no attributes.
    pub(super) kinds: Vec<EdgeKind>,
    pub(super) labels: Arena,
    numbers: PairNumbers,
}

impl EdgeKinds {
    pub(super) fn new(drawing: &Drawing) -> Self {
        let (numbers, pairs) = PairNumbers::of_edges(drawing);
        let describe = |&(defaults, own): &(u32, u32)| {
            let attributes = drawing.attributes(defaults, own);
            let drawn = match attributes.value("dir") {
                Some(b"forward") => Ways::FORWARD,
                Some(b"back") => Ways::BACKWARD,
                Some(b"both" | b"none") => Ways::BOTH,
                _ => drawing.usual_arrows(),
            };
            (
                is_decoration(attributes),
                drawn,
                attributes.get("label").map(|label| label.plain_text()).unwrap_or_default(),
            )
        };
        let (mut kinds, mut labels) = (Vec::with_capacity(pairs.len()), Arena::default());
        let mut add = |(is_decoration, drawn, label): (bool, Ways, String)| {
            let label = (!label.is_empty()).then(|| labels.push(label.as_bytes()));
            kinds.push(EdgeKind { is_decoration, drawn, label });
        };
        if pairs.len() < PARALLEL_KINDS {
            pairs.iter().map(describe).for_each(add);
        } else {
            // In waves, so that few labels are held twice.
            for wave in pairs.chunks(16 * PARALLEL_KINDS) {
                wave.par_iter().map(describe).collect::<Vec<_>>().into_iter().for_each(&mut add);
            }
        }
        Self { kinds, labels, numbers }
    }

    #[inline]
    pub(super) fn of(&self, drawing: &Drawing, edge: usize) -> EdgeKind {
        self.kinds[self.numbers.get(drawing.edge_lists(edge)).unwrap_or(0) as usize]
    }

    /// The label of each edge, as a log of moves holds it.
    pub(super) fn label_column(&self, drawing: &Drawing) -> Column {
        let (edges, entry) = (0..drawing.edges.len, |edge| self.of(drawing, edge).label.map_or(0, |label| label + 1));
        match (self.labels.len(), edges.len()) {
            (0, _) => Column::default(),
            (_, ..PARALLEL_MOVES) => edges.map(entry).collect::<Vec<_>>().into(),
            _ => edges.into_par_iter().map(entry).collect::<Vec<_>>().into(),
        }
    }
}

/// A number for each pair of defaults and own attributes.
/// Most lists only ever meet one list of defaults, so only their further pairs are hashed.
#[derive(Default)]
struct PairNumbers {
    /// For each list, the first defaults that it met and the number of that pair.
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
        let mut numbers = Self { first: vec![None; drawing.lists.0.len()], ..Self::default() };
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
