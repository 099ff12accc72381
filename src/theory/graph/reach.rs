//! What lies below a position: the positions near it, and the parts of a split.
//!
//! None of these walks recurses, since a user's graph may be millions of moves deep.

use fixedbitset::FixedBitSet;

use super::cap::{OverCap, Stop};
use super::{GameGraph, Position};

impl GameGraph {
    /// The positions within `depth` moves of `starts`, nearest first, following the moves that `follow` gives.
    /// Each comes with its distance. The search is breadth first, and linear in what it finds.
    pub(crate) fn reach<I: IntoIterator<Item = Position>>(
        &self,
        starts: impl IntoIterator<Item = Position>,
        depth: usize,
        mut follow: impl FnMut(Position) -> I,
    ) -> Vec<(Position, usize)> {
        let mut seen = FixedBitSet::with_capacity(self.position_count());
        let mut found = Vec::new();
        let mut queue: std::collections::VecDeque<_> = starts.into_iter().map(|start| (start, 0)).collect();
        while let Some((position, distance)) = queue.pop_front() {
            if seen.put(position.index()) {
                continue;
            }
            found.push((position, distance));
            // Going from a split to its parts is no move.
            if self.is_split(position) {
                for part in self.options(position) {
                    queue.push_front((part, distance));
                }
            } else if distance < depth {
                queue.extend(follow(position).into_iter().filter(|to| !seen[to.index()]).map(|to| (to, distance + 1)));
            }
        }
        found
    }

    /// Appends the ordinary positions that `position` is a sum of, repeats included, leaving out finished games.
    pub(crate) fn push_parts(&self, position: Position, parts: &mut Vec<u32>, cap: usize) -> Result<(), Stop> {
        let mut pending = vec![position];
        let mut steps = 0;
        while let Some(part) = pending.pop() {
            if self.is_split(part) {
                pending.extend(self.options(part));
                // Nested splits can stand for exponentially many parts.
                steps += self.options(part).len();
                if steps > cap {
                    return Err(OverCap::POSITIONS.into());
                }
            } else if self.successors(part).next().is_some() {
                parts.push(part.0);
            }
        }
        Ok(())
    }
}
