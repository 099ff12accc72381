//! Finds positions: by name, and the start.
//!
//! A graph keeps no index of its names while it is built and solved, since most commands look up one name or none.
//! The index is made when lookups turn out to be frequent, and the start is worked out when it is first asked for.

use std::hash::BuildHasher;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use fixedbitset::FixedBitSet;
use foldhash::fast::RandomState;
use hashbrown::HashTable;

use super::{GameGraph, Position};
use crate::error::{Error, ErrorKind, Result, Setting, remedy};
use crate::text::{listed, quoted};

/// The first few lookups scan the names, which takes far less time than indexing them.
const SCANS_BEFORE_INDEXING: u32 = 4;

/// What a graph remembers from earlier lookups.
#[derive(Default)]
pub(super) struct Lookups {
    scans: AtomicU32,
    by_name: OnceLock<NameIndex>,
    only_root: OnceLock<Option<Position>>,
}

/// A hash table of positions, keyed by their names. It holds no copy of the names.
struct NameIndex {
    table: HashTable<Position>,
    hasher: RandomState,
}

impl NameIndex {
    fn new(graph: &GameGraph) -> Self {
        let (mut table, hasher) = (HashTable::with_capacity(graph.position_count()), RandomState::default());
        let hash = |&position: &Position| hasher.hash_one(graph.name(position));
        for position in graph.positions() {
            let is_same = |&known: &Position| graph.name(known) == graph.name(position);
            table.entry(hash(&position), is_same, hash).or_insert(position);
        }
        Self { table, hasher }
    }
}

impl GameGraph {
    /// The position called `name`, if there is one.
    ///
    /// The first few calls take time linear in the number of positions. After those the names are indexed, and a
    /// call takes constant time.
    pub fn get(&self, name: &str) -> Option<Position> {
        let Lookups { scans, by_name, .. } = &self.data.lookups;
        let is_wanted = |&position: &Position| self.name(position) == name;
        if by_name.get().is_none() && scans.fetch_add(1, Relaxed) < SCANS_BEFORE_INDEXING {
            return self.positions().find(is_wanted);
        }
        let index = by_name.get_or_init(|| NameIndex::new(self));
        index.table.find(index.hasher.hash_one(name), is_wanted).copied()
    }

    /// Like [`Self::get`], but a missing name is an error. Finding the nearest names for it takes linear time.
    pub fn find(&self, name: &str) -> Result<Position> {
        self.get(name).ok_or_else(|| {
            let error = Error::new(ErrorKind::Position, format!("there is no position {}", quoted(name)));
            match self.nearest_names(name) {
                nearest if nearest.is_empty() => error.with_help("the game has no positions"),
                nearest => {
                    error.with_help(format!("the nearest names are {}", listed(nearest.into_iter().map(quoted), 3)))
                }
            }
        })
    }

    /// The three names that take the fewest edits to become `wanted`, ignoring case.
    fn nearest_names(&self, wanted: &str) -> Vec<&str> {
        let folded = |name: &str| name.chars().take(64).flat_map(char::to_lowercase).collect::<String>();
        let wanted = folded(wanted);
        let mut nearest: Vec<(usize, Position)> = Vec::new();
        for position in self.positions() {
            let entry = (strsim::osa_distance(&wanted, &folded(self.name(position))), position);
            nearest.insert(nearest.partition_point(|&other| other < entry), entry);
            nearest.truncate(3);
        }
        nearest.into_iter().map(|(_, position)| self.name(position)).collect()
    }

    /// The positions that no move leads to.
    pub(crate) fn roots(&self) -> impl Iterator<Item = Position> + use<> {
        let mut reached = FixedBitSet::with_capacity(self.position_count());
        self.rows().targets.iter().for_each(|&to| reached.insert(to as usize));
        self.positions().filter(move |position| !reached[position.index()])
    }

    /// The marked start, else the only position that no move leads to. That is searched for once, in linear time.
    pub fn start(&self) -> Option<Position> {
        let only_root = || {
            let mut roots = self.roots();
            roots.next().filter(|_| roots.next().is_none())
        };
        self.start.or_else(|| *self.data.lookups.only_root.get_or_init(only_root))
    }

    /// The start, or an error that lists the candidates.
    pub fn require_start(&self) -> Result<Position> {
        self.start().ok_or_else(|| {
            let names =
                |positions: &mut dyn Iterator<Item = Position>| listed(positions.map(|p| quoted(self.name(p))), 10);
            let text = match self.roots().next() {
                Some(_) => format!("the start is unclear; the candidates are {}", names(&mut self.roots())),
                None if self.position_count() == 0 => "the game has no positions, and so no start".to_owned(),
                None => format!(
                    "a move leads to every position; the candidates for the start are {}",
                    names(&mut self.positions())
                ),
            };
            Error::new(ErrorKind::Position, text).with_remedy(remedy![
                "name one as ",
                Setting::Start,
                ", or mark it with start=true"
            ])
        })
    }
}
