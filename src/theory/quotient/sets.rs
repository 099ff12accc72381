//! Infinite sets of sums, held as decision diagrams.
//!
//! A sum is a count of each piece. A set is given by what it holds of the earlier pieces beside 0, 1, 2, … copies of its
//! greatest piece. That is a sequence of smaller sets, and for a finite quotient the sequence repeats in the end. Equal
//! sets are stored once, so they are compared by number, and each operation on them is worked out once.

use foldhash::HashMap;
use foldhash::fast::RandomState;
use indexmap::IndexSet;

use super::limits::{Allowance, Halt};

/// Storing a union takes about as long as so many other steps.
const STEPS_TO_STORE_UNION: usize = 3;

/// A set of sums, by its number.
pub(super) type Set = u32;
pub(super) const EMPTY: Set = 0;
pub(super) const ALL: Set = 1;

/// A set whose greatest piece that matters is `piece`.
#[derive(Debug, PartialEq, Eq, Hash)]
struct Node {
    piece: u32,
    /// The set of the earlier pieces beside each number of copies. It is as short as it can be.
    layers: Box<[Set]>,
    /// The layer that follows the last.
    again: u32,
}

/// All the sets that have been made.
#[derive(Debug, Default)]
pub(super) struct Sets {
    /// The node of a set has its number less 2.
    nodes: IndexSet<Node, RandomState>,
    unions: HashMap<(Set, Set), Set>,
    shifts: HashMap<(Set, u32), Set>,
}

impl Sets {
    fn node(&self, set: Set) -> Option<&Node> {
        self.nodes.get_index(set.checked_sub(2)? as usize)
    }

    /// The layer of `set` at the `place` in its sequence for `piece`, and the place that comes next. The first place is 0.
    #[inline]
    pub(super) fn layer(&self, set: Set, piece: u32, place: u32) -> (Set, u32) {
        let Some(node) = self.node(set).filter(|node| node.piece == piece) else { return (set, 0) };
        let next = if place as usize + 1 == node.layers.len() { node.again } else { place + 1 };
        (node.layers[place as usize], next)
    }

    /// The set with these layers for `piece`, after which they go on from the one at `again`.
    pub(super) fn of_layers(&mut self, piece: u32, mut layers: Vec<Set>, mut again: usize) -> Set {
        let round = &layers[again..];
        let is_period =
            |&period: &usize| round.len().is_multiple_of(period) && round[period..] == round[..round.len() - period];
        layers.truncate(again + (1..round.len()).find(is_period).unwrap_or(round.len()));
        while again > 0 && layers.last() == Some(&layers[again - 1]) {
            layers.pop();
            again -= 1;
        }
        match layers[..] {
            [only] => only,
            _ => self.nodes.insert_full(Node { piece, layers: layers.into(), again: again as u32 }).0 as Set + 2,
        }
    }

    /// Whether `set` holds the sum of no pieces.
    pub(super) fn holds_nothing(&self, mut set: Set) -> bool {
        while let Some(node) = self.node(set) {
            set = node.layers[0];
        }
        set == ALL
    }

    pub(super) fn union(&mut self, a: Set, b: Set, allowance: &mut Allowance) -> Result<Set, Halt> {
        if a > b {
            return self.union(b, a, allowance);
        } else if a == EMPTY || a == b {
            return Ok(b);
        } else if a == ALL {
            return Ok(ALL);
        } else if let Some(&known) = self.unions.get(&(a, b)) {
            return Ok(known);
        }
        let piece = [a, b].iter().filter_map(|&set| Some(self.node(set)?.piece)).max().unwrap_or(0);
        let mut places = Vec::new();
        let mut layers = Vec::new();
        let mut next = (0, 0);
        let again = loop {
            if let Some(again) = places.iter().position(|&place| place == next) {
                break again;
            }
            places.push(next);
            allowance.spend(1 + places.len() / 256)?;
            let (of_a, next_a) = self.layer(a, piece, next.0);
            let (of_b, next_b) = self.layer(b, piece, next.1);
            layers.push(self.union(of_a, of_b, allowance)?);
            next = (next_a, next_b);
        };
        allowance.pass_time(STEPS_TO_STORE_UNION)?;
        let union = self.of_layers(piece, layers, again);
        self.unions.insert((a, b), union);
        Ok(union)
    }

    /// The sums that are in `set` once a copy of `piece` is added to them.
    pub(super) fn before_adding(&mut self, set: Set, piece: u32, allowance: &mut Allowance) -> Result<Set, Halt> {
        let Some(node) = self.node(set).filter(|node| node.piece >= piece) else { return Ok(set) };
        if let Some(&known) = self.shifts.get(&(set, piece)) {
            return Ok(known);
        }
        let own = node.piece;
        let mut layers = node.layers.to_vec();
        let again = node.again as usize;
        allowance.spend(layers.len())?;
        if own == piece {
            layers.push(layers[again]);
            layers.remove(0);
        } else {
            for layer in &mut layers {
                *layer = self.before_adding(*layer, piece, allowance)?;
            }
        }
        let shifted = self.of_layers(own, layers, again);
        self.shifts.insert((set, piece), shifted);
        Ok(shifted)
    }
}
