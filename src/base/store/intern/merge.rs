//! Joins the name tables that several threads made from the pieces of one text.
//!
//! Each thread numbers the names of its piece from 0. The first table is kept, and the names of each later one are looked
//! up in it and added if they are new. Since that is done in the order of the pieces, every name gets the number that a
//! single pass would have given it.

use rayon::prelude::*;

use super::{BATCH, Interner, Mention, Queue};
use crate::base::store::Arena;

/// Stands for the number of a name that the first table does not have.
const MISSING: u32 = u32::MAX;

impl Interner {
    /// Joins tables in order. For each but the first, whose numbers stay, returns the new numbers of its names.
    pub(crate) fn merge_all(tables: impl IntoIterator<Item = Self>) -> (Arena, Vec<Option<Vec<u32>>>) {
        let mut tables = tables.into_iter();
        let (names, numbers) = tables.next().unwrap_or_default().merge(tables.map(Self::into_names).collect());
        (names, std::iter::once(None).chain(numbers.into_iter().map(Some)).collect())
    }

    /// Adds the names of each arena in turn. Returns all names, and for each arena the numbers that its names got.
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

    /// The number of each of `names`. Those that are new are added.
    pub(crate) fn add_all(&mut self, names: &Arena) -> Vec<u32> {
        let mut numbers = self.find_all(names);
        self.names.note_overflow_of(names);
        for (number, name) in numbers.iter_mut().zip(names.iter()).filter(|(number, _)| **number == MISSING) {
            *number = self.intern(name);
        }
        numbers
    }

    /// The number of each of `names`, or [`MISSING`]. The table is only read, so all threads can share the work.
    fn find_all(&self, names: &Arena) -> Vec<u32> {
        let mut numbers = vec![0; names.len()];
        numbers.par_chunks_mut(BATCH).with_min_len(32).enumerate().for_each(|(batch, numbers)| {
            let mentions = &mut [Mention::default(); BATCH][..numbers.len()];
            for (mention, span) in mentions.iter_mut().zip((batch * BATCH..).map(|id| names.span(id as u32))) {
                (mention.start, mention.len) = (span.start, span.len() as u32);
            }
            let mut queue = Queue::new(self, names.bytes(), mentions);
            for (index, (mention, number)) in mentions.iter().zip(numbers).enumerate() {
                *number = self.find(queue.key(index), names.bytes(), mention.start).unwrap_or(MISSING);
                queue.pass(index, self, names.bytes(), mentions);
            }
        });
        numbers
    }
}
