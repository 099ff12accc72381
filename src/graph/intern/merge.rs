//! Joins the name tables of a text's pieces, as if one table had seen it all.

use rayon::prelude::*;

use super::{BATCH, Interner, Key};
use crate::graph::Arena;

const MISSING: u32 = u32::MAX;

impl Interner {
    /// Joins tables in order. For each but the first, whose numbers stay, returns the new numbers of its names.
    pub(crate) fn merge_all(tables: impl IntoIterator<Item = Self>) -> (Arena, Vec<Option<Vec<u32>>>) {
        let mut tables = tables.into_iter();
        let (names, numbers) = tables.next().unwrap_or_default().merge(tables.map(Self::into_names).collect());
        (names, std::iter::once(None).chain(numbers.into_iter().map(Some)).collect())
    }

    pub(super) fn merge(mut self, later: Vec<Arena>) -> (Arena, Vec<Vec<u32>>) {
        let last = later.len().saturating_sub(1);
        let renumber = |(index, names): (usize, Arena)| {
            let mut numbers = self.find_all(&names);
            self.names.note_overflow_of(&names);
            let mut next_id = 0;
            for run in numbers.chunk_by_mut(|a, b| (*a == MISSING) == (*b == MISSING)) {
                let ids = next_id..next_id + run.len() as u32;
                next_id = ids.end;
                if run[0] == MISSING && index == last {
                    // Nothing is looked up after the last arena, so its new names need no slots.
                    run.iter_mut().zip(self.names.len() as u32..).for_each(|(number, new)| *number = new);
                    self.names.extend_from(&names, ids);
                } else if run[0] == MISSING {
                    run.iter_mut().zip(ids).for_each(|(number, id)| *number = self.intern(names.get(id)));
                }
            }
            numbers
        };
        let numbers = later.into_iter().enumerate().map(renumber).collect();
        (self.names, numbers)
    }

    fn find_all(&self, names: &Arena) -> Vec<u32> {
        let mut numbers = vec![0; names.len()];
        numbers.par_chunks_mut(BATCH).with_min_len(64).enumerate().for_each(|(batch, numbers)| {
            let spans = (batch * BATCH..).take(numbers.len()).map(|id| names.span(id as u32));
            let keys = &mut [Key::default(); BATCH][..numbers.len()];
            self.fetch(names.bytes(), spans.map(|span| (span.start, span.len())), keys);
            for (key, number) in keys.iter().zip(numbers) {
                *number = self.find(*key, names.bytes()).unwrap_or(MISSING);
            }
        });
        numbers
    }
}
