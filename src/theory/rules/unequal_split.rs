//! Grundy's game: split a heap into two of different sizes.
//!
//! Its values come from the sparse-space method. Nobody knows whether they ever become periodic.

use std::sync::Arc;

use super::entry::{Entry, Kind};
use super::heaps::{Extender, HeapRule, Take};
use super::sparse;

pub(super) const ENTRY: Entry = Entry {
    name: "unequal-split",
    form: "unequal-split@20",
    parse: |parameters| parameters.is_none().then(|| Kind::Heaps(Arc::new(UnequalSplit))),
};

const SPLIT: Take = Take { must_be_unequal: true, ..Take::from_digit(0, 4) };

#[derive(Debug)]
struct UnequalSplit;

impl HeapRule for UnequalSplit {
    fn takes(&self, _heap: u64) -> Box<dyn Iterator<Item = Take> + '_> {
        Box::new(std::iter::once(SPLIT))
    }

    fn extender(&self) -> Extender<'_> {
        sparse::extender(&[SPLIT])
    }

    fn splits(&self) -> bool {
        true
    }
}
