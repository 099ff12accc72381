//! The long corridors of a board, along which a token of Geography has only one way on.
//!
//! After each move, Geography looks for the barred places that the token could still run into. On a ring that is a walk all
//! the way round, unless a corridor is passed in one step.

use foldhash::HashMap;

/// A shorter corridor is not worth its place in the table.
const SHORTEST: usize = 16;
/// A vertex with more exits than this ends a corridor, so that its exits are not gone through for each way in.
const MOST_EXITS: usize = 8;

/// A way out of a vertex.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Exit {
    pub(super) from: u32,
    pub(super) to: u32,
    /// The index of its edge among the board's.
    pub(super) link: u32,
}

impl Exit {
    /// A number that no other exit has, below twice the number of edges.
    fn number(self) -> usize {
        2 * self.link as usize + usize::from(self.from > self.to)
    }
}

#[derive(Default)]
pub(super) struct Corridors {
    /// The vertices that each corridor leads through, in order.
    vertices: Vec<Vec<u32>>,
    /// For each exit by its number, its corridor and the index there of the vertex that it leads to.
    places: Vec<Option<(u32, u32)>>,
    /// For a corridor and a vertex or edge that can be barred, the index of the vertex from which an exit needs that.
    stops: HashMap<(u32, u32), u32>,
}

impl Corridors {
    /// The corridors among the `exits` of each vertex, which are ordered by where they lead.
    /// `needed` gives the vertex or edge that an exit needs to be free.
    /// A corridor keeps to one of the `regions`, and may pass exits to others.
    pub(super) fn new(exits: &[Vec<Exit>], regions: &[u32], needed: impl Fn(Exit) -> u32) -> Self {
        let is_inner = |exit: &Exit| regions[exit.from as usize] == regions[exit.to as usize];
        // What the way back needs is free, since the token has just come by it.
        let onward = |exit: Exit| {
            let way_back = needed(Exit { from: exit.to, to: exit.from, link: exit.link });
            let needed = &needed;
            exits[exit.to as usize].iter().copied().filter(move |&next| needed(next) != way_back)
        };
        // An edge back to where the token came from, or a second edge to the next vertex, reaches nothing new.
        let way_on = |exit: Exit| {
            if exits[exit.to as usize].len() > MOST_EXITS {
                return None;
            }
            let mut ways = onward(exit).filter(|next| is_inner(next) && next.to != exit.from);
            let first = ways.next()?;
            ways.all(|other| other.to == first.to).then_some(first)
        };
        let mut firsts: Vec<_> = exits.iter().flatten().copied().filter(is_inner).collect();
        let count = firsts.iter().map(|exit| exit.number() + 1).max().unwrap_or(0);
        firsts.dedup_by_key(|exit| (exit.from, exit.to));
        let mut is_continuation = vec![false; count];
        for next in firsts.iter().filter_map(|&exit| way_on(exit)) {
            is_continuation[next.number()] = true;
        }
        // A corridor is followed from its start. Only a ring has none, and is entered anywhere.
        firsts.sort_by_key(|exit| is_continuation[exit.number()]);

        let mut corridors = Self { places: vec![None; count], ..Self::default() };
        let mut is_taken = vec![false; count];
        let mut last_run_through = vec![None; exits.len()];
        for first in firsts {
            let mut run = Vec::new();
            let mut next = Some(first);
            // A corridor passes each vertex once, so that nothing has two stops in it.
            while let Some(exit) = next
                && !is_taken[exit.number()]
                && last_run_through[exit.to as usize] != Some(first)
            {
                is_taken[exit.number()] = true;
                last_run_through[exit.to as usize] = Some(first);
                run.push(exit);
                next = way_on(exit);
            }
            if run.len() < SHORTEST {
                continue;
            }
            let corridor = corridors.vertices.len() as u32;
            corridors.vertices.push(run.iter().map(|exit| exit.to).collect());
            for (index, &exit) in (0..).zip(&run[..run.len() - 1]) {
                let beside = &exits[exit.from as usize];
                let beside = &beside[beside.partition_point(|other| other.to < exit.to)..];
                for parallel in beside.iter().take_while(|other| other.to == exit.to) {
                    corridors.places[parallel.number()] = Some((corridor, index));
                }
                for next in onward(exit) {
                    corridors.stops.entry((corridor, needed(next))).or_insert(index);
                }
            }
        }
        corridors
    }

    /// The vertex that a token reaches by `exit` and along its corridor, without passing an exit that needs something `barred`.
    #[inline]
    pub(super) fn follow(&self, exit: Exit, barred: &[u32]) -> u32 {
        if self.vertices.is_empty() { exit.to } else { self.follow_far(exit, barred) }
    }

    fn follow_far(&self, exit: Exit, barred: &[u32]) -> u32 {
        let Some(&Some((corridor, here))) = self.places.get(exit.number()) else { return exit.to };
        let vertices = &self.vertices[corridor as usize];
        // Looking up all that is barred would take longer than walking.
        if vertices.len() - (here as usize) < barred.len() {
            return exit.to;
        }
        let stops = barred.iter().filter_map(|&place| self.stops.get(&(corridor, place)));
        let stop = stops.filter(|&&index| index >= here).min();
        vertices[stop.map_or(vertices.len() - 1, |&index| index as usize)]
    }
}
