//! Finds the different ordinary positions that a split is the sum of.
//!
//! A walk down from the split finds them. But in a long chain of splits, each would walk the whole chain to find the same
//! few parts. So when a walk turns out long, the parts of all splits are listed once, from the bottom up.

use std::sync::Arc;

use foldhash::HashMap;
use foldhash::fast::RandomState;
use indexmap::IndexSet;

use super::Solution;
use crate::theory::graph::Position;

/// A walk that has passed this many splits is long.
const LONG_WALK: usize = 64;
/// The most parts that are listed for one split. With more, its moves take as long to go through as the walk does.
const MOST_LISTED: usize = 256;

/// The parts of each split that has few.
pub(super) type PartLists = HashMap<Position, Arc<[Position]>>;

impl Solution {
    /// The ordinary positions that `position` is a sum of, each once: itself, unless it is a split.
    pub(super) fn distinct_parts(&self, position: Position) -> Vec<Position> {
        let graph = self.graph();
        let mut found = IndexSet::<_, RandomState>::from_iter([position]);
        let mut next = 0;
        let mut splits = 0;
        while let Some(&part) = found.get_index(next) {
            next += 1;
            if graph.is_split(part) {
                splits += 1;
                let lists = (splits > LONG_WALK).then(|| self.tables.part_lists.get_or_init(|| self.list_parts()));
                match lists.and_then(|lists| lists.get(&part)) {
                    Some(parts) => found.extend(parts.iter().copied()),
                    None => found.extend(graph.options(part)),
                }
            }
        }
        found.into_iter().filter(|&part| !graph.is_split(part)).collect()
    }

    fn list_parts(&self) -> PartLists {
        let graph = self.graph();
        let mut lists = PartLists::default();
        for split in self.order().sorted.iter().copied().map(Position).filter(|&position| graph.is_split(position)) {
            let mut parts = IndexSet::<_, RandomState>::default();
            let has_few = graph.options(split).all(|part| {
                match lists.get(&part) {
                    Some(below) => parts.extend(below.iter().copied()),
                    None if graph.is_split(part) => return false,
                    None => _ = parts.insert(part),
                }
                parts.len() <= MOST_LISTED
            });
            if has_few {
                let same = graph.options(split).filter_map(|part| lists.get(&part)).find(|it| it.len() == parts.len());
                lists.insert(split, same.cloned().unwrap_or_else(|| parts.into_iter().collect()));
            }
        }
        lists
    }
}
