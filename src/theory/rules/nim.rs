//! Nim: take any number of counters from one heap.
//!
//! A heap's value is its size (Bouton, 1901), so no table is needed however large it is.

use std::sync::Arc;

use super::entry::{Entry, Kind};
use super::heaps::{Extender, HeapRule, Take};

pub(super) const ENTRY: Entry = Entry {
    name: "nim",
    form: "nim@7, or nim@3,4,5 for several heaps",
    parse: |parameters| parameters.is_none().then(|| Kind::Heaps(Arc::new(Nim))),
};

#[derive(Debug)]
struct Nim;

impl HeapRule for Nim {
    fn takes(&self, heap: u64) -> Box<dyn Iterator<Item = Take> + '_> {
        Box::new((1..=heap).map(|count| Take::from_digit(count, 3)))
    }

    fn extender(&self) -> Extender<'_> {
        Box::new(|values, count| {
            values.extend(values.len() as u32..count as u32);
            0
        })
    }

    fn is_tame(&self) -> bool {
        true
    }

    fn is_nim(&self) -> bool {
        true
    }
}
