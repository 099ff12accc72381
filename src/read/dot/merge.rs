//! Finds the edges that only restate an earlier one, as Graphviz does.
//!
//! An edge restates one with the same ends and the same `key`. In a strict graph, one without a key restates the latest
//! with the same ends. One with a new key is dropped there, attributes and all, if the subgraph that it is written in
//! has an edge with those ends already. Otherwise it is a second edge, although the graph is strict.

use fixedbitset::FixedBitSet;
use foldhash::{HashMap, HashSet};

use super::drawing::{Body, Drawing, Header};
use crate::base::store::{EdgeLog, Interner, Rows};

/// Knows which subgraphs have an edge between which ends, for edges that are visited in order.
#[derive(Default)]
struct Scopes {
    /// The bodies around the current edge, from the outermost in.
    open: Vec<usize>,
    next_body: usize,
    known: HashSet<(usize, (u32, u32))>,
}

impl Scopes {
    fn move_to(&mut self, edge: usize, bodies: &[Body]) {
        while self.open.pop_if(|body| bodies[*body].edges.end <= edge).is_some() {}
        while let Some(body) = bodies.get(self.next_body).filter(|body| body.edges.start <= edge) {
            self.open.extend(body.edges.contains(&edge).then_some(self.next_body));
            self.next_body += 1;
        }
    }

    /// Whether the current edge is in a subgraph that has none with these ends so far.
    fn lacks(&self, ends: (u32, u32), bodies: &[Body]) -> bool {
        self.open.last().is_some_and(|&body| !self.known.contains(&(bodies[body].subgraph, ends)))
    }

    fn add(&mut self, ends: (u32, u32), bodies: &[Body]) {
        // Once a subgraph has the edge, so have those around it.
        self.open.iter().rev().all(|&body| self.known.insert((bodies[body].subgraph, ends)));
    }
}

impl Drawing {
    /// Finds the edges that restate another, where that changes anything but how often an edge is there.
    ///
    /// The repeats in a strict digraph without edge attributes are left as they are, since most callers drop repeated
    /// edges anyway. One that counts them calls [`Self::merge_restated_edges`] itself.
    pub(super) fn merge_where_it_shows(&mut self) {
        let Header { is_strict, is_directed, .. } = self.header;
        let shows = if is_strict { self.has_edge_attributes() || !is_directed } else { self.any_list_has("key") };
        if shows {
            self.merge_restated_edges();
        }
    }

    /// Marks each edge that restates another, and gives its attributes to that one.
    pub(crate) fn merge_restated_edges(&mut self) {
        if self.has_restatements() {
            return;
        }
        let is_strict = self.header.is_strict;
        let ordered = |ends| self.header.ordered(ends);
        // Hashing every edge would be slow. Sorting them, on all threads, finds the few tails that have any edge twice.
        let mut log = EdgeLog::default();
        for (tail, head) in self.edges.iter().map(ordered) {
            log.push(tail, head);
        }
        let repeating = Rows::from_log(self.names.len(), log).repeating();
        if repeating.is_empty() {
            return;
        }
        let repeating: FixedBitSet = repeating.into_iter().map(|tail| tail as usize).collect();
        // The edge that has some ends and a key. In a strict graph, no key stands for the latest with those ends.
        let mut made = HashMap::<_, u32>::default();
        let mut keys = Interner::default();
        let mut scopes = (is_strict && self.any_list_has("key")).then(Scopes::default);
        for (edge, ends) in
            self.edges.iter().map(ordered).enumerate().filter(|(_, ends)| repeating.contains(ends.0 as usize))
        {
            let own = self.edge_own.get(edge);
            let key = self.lists.get(own).get("key").map(|key| keys.intern(key.value));
            let mut is_first_here = false;
            if let Some(scopes) = &mut scopes {
                scopes.move_to(edge, &self.bodies);
                is_first_here = scopes.lacks(ends, &self.bodies);
            }
            match (made.get(&(ends, key)), made.get(&(ends, None))) {
                (Some(&first), _) => {
                    self.restates.set(edge, first + 1);
                    let merged = self.lists.merge(self.edge_own.get(first as usize), own);
                    self.edge_own.set(first as usize, merged);
                }
                (None, Some(&latest)) if !is_first_here => {
                    self.restates.set(edge, latest + 1);
                    continue;
                }
                _ if is_strict => made.extend([key, None].map(|key| ((ends, key), edge as u32))),
                _ => made.extend(key.map(|key| ((ends, Some(key)), edge as u32))),
            }
            if let Some(scopes) = &mut scopes {
                scopes.add(ends, &self.bodies);
            }
        }
    }
}
