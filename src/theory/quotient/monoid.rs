//! The multiplication of a quotient, read off the set of lost sums.
//!
//! Two sums are one element exactly when the same sums can be added to them to give a lost one. So each element is a set,
//! and equal sets have equal numbers. Only the products with generators are stored, since a small graph can have a quotient
//! of ten thousand elements.

use fixedbitset::FixedBitSet;
use foldhash::fast::RandomState;
use indexmap::IndexSet;

use super::limits::{Allowance, Halt};
use super::sets::{Set, Sets};

/// An element of a monoid, by its number. The identity is 0.
pub(crate) type Element = u32;

/// A finite commutative monoid, with the elements that are lost.
#[derive(Clone, Debug)]
pub(crate) struct Monoid {
    /// For each generator, its product with each element.
    actions: Vec<Vec<Element>>,
    pub(super) is_lost: Vec<bool>,
    /// The elements of those pieces that are no product of earlier ones.
    pub(super) generators: Vec<Element>,
    /// For each element but the identity, the index of a generator, and the earlier element that it is that times.
    ///
    /// Following these gives the element's least word, where words are compared by their count of the last generator first.
    pub(super) origins: Vec<(usize, Element)>,
}

impl Monoid {
    /// The quotient of no pieces.
    pub(super) fn trivial() -> Self {
        Self { actions: Vec::new(), is_lost: vec![false], generators: Vec::new(), origins: Vec::new() }
    }

    /// The quotient of `count` pieces whose `lost` sums are known, and the element of each piece.
    pub(super) fn of(
        sets: &mut Sets,
        lost: Set,
        count: u32,
        allowance: &mut Allowance,
    ) -> Result<(Self, Vec<Element>), Halt> {
        let mut found = IndexSet::<Set, RandomState>::from_iter([lost]);
        let mut pieces = Vec::new();
        let mut origins = Vec::new();
        let mut elements = Vec::new();
        for piece in 0..count {
            let own = sets.before_adding(lost, piece, allowance)?;
            if !found.contains(&own) {
                let mut next = 0;
                while let Some(&set) = found.get_index(next) {
                    if found.insert(sets.before_adding(set, piece, allowance)?) {
                        origins.push((pieces.len(), next as Element));
                        allowance.admit(found.len())?;
                    }
                    next += 1;
                }
                pieces.push(piece);
            }
            elements.extend(found.get_index_of(&own).map(|element| element as Element));
        }
        let mut actions = Vec::new();
        for &piece in &pieces {
            let times = |&set: &Set| {
                let product = sets.before_adding(set, piece, allowance)?;
                Ok(found.get_index_of(&product).expect("all products were found") as Element)
            };
            actions.push(found.iter().map(times).collect::<Result<Vec<_>, Halt>>()?);
        }
        let is_lost = found.iter().map(|&set| sets.holds_nothing(set)).collect();
        Ok((Self { is_lost, generators: actions.iter().map(|action| action[0]).collect(), actions, origins }, elements))
    }

    pub(crate) fn order(&self) -> usize {
        self.is_lost.len()
    }

    /// It takes a step for each letter of the earlier element's word.
    #[inline]
    pub(crate) fn times(&self, a: Element, b: Element) -> Element {
        let mut product = a.max(b);
        let mut rest = a.min(b);
        while rest != 0 {
            let generator;
            (generator, rest) = self.origins[rest as usize - 1];
            product = self.actions[generator][product as usize];
        }
        product
    }

    /// The product of `element` with each element.
    pub(crate) fn row(&self, element: Element) -> Vec<Element> {
        let mut row = Vec::with_capacity(self.order());
        row.push(element);
        for &(generator, rest) in &self.origins {
            row.push(self.actions[generator][row[rest as usize] as usize]);
        }
        row
    }

    pub(crate) fn product(&self, elements: impl IntoIterator<Item = Element>) -> Element {
        elements.into_iter().fold(0, |product, element| self.times(product, element))
    }

    /// Whether the player to move loses a sum that is this element.
    pub(crate) fn is_lost(&self, element: Element) -> bool {
        self.is_lost[element as usize]
    }

    /// For each element, the elements that make it lost when they are added.
    pub(super) fn lost_beside(&self) -> Vec<FixedBitSet> {
        let add_bit = |bits: usize, &product: &Element| bits << 1 | usize::from(self.is_lost(product));
        let block = |products: &[Element]| products.iter().rfold(0, add_bit);
        let set =
            |row: Vec<_>| FixedBitSet::with_capacity_and_blocks(row.len(), row.chunks(usize::BITS as usize).map(block));
        (0..self.order() as Element).map(|element| set(self.row(element))).collect()
    }
}
