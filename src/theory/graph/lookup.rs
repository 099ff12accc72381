//! Finds positions: by name, by label, and the start.
//!
//! A graph keeps no index of its names while it is built and solved, since most commands look up one name or none.
//! The index is made when lookups turn out to be frequent, and the start is worked out when it is first asked for.

use std::borrow::Cow;
use std::hash::BuildHasher;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use fixedbitset::FixedBitSet;
use foldhash::HashMap;
use foldhash::fast::RandomState;
use hashbrown::HashTable;

use super::{GameGraph, Position};
use crate::base::error::{Error, ErrorKind, Result, Setting, remedy};
use crate::base::text::{listed, one_line, quoted};

/// The first few lookups scan the names, which takes far less time than indexing them.
const SCANS_BEFORE_INDEXING: u32 = 4;

/// What a graph remembers from earlier lookups.
#[derive(Default)]
pub(super) struct Lookups {
    scans: AtomicU32,
    by_name: OnceLock<NameIndex>,
    only_root: OnceLock<Option<Position>>,
    /// The least and the greatest byte of the names.
    pub(super) byte_range: OnceLock<(u8, u8)>,
}

/// A hash table of positions, keyed by their names. It holds no copy of the names.
struct NameIndex {
    table: HashTable<Position>,
    hasher: RandomState,
}

impl NameIndex {
    fn new(graph: &GameGraph) -> Self {
        let mut table = HashTable::with_capacity(graph.position_count());
        let hasher = RandomState::default();
        let hash = |&position: &Position| hasher.hash_one(graph.name(position));
        for position in graph.positions() {
            let is_same = |&known: &Position| graph.name(known) == graph.name(position);
            table.entry(hash(&position), is_same, hash).or_insert(position);
        }
        Self { table, hasher }
    }
}

/// A label in a form that is the same however its line breaks are typed.
fn loosely(label: &str) -> String {
    label.replace("\\n", "\n").split(['\n', '/']).map(str::trim).collect::<Vec<_>>().join(" ")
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
        self.get(name).ok_or_else(|| self.no_position(name, false))
    }

    /// The position called `text`, else the only one that is labelled so. If several are, the error lists them.
    ///
    /// A label of several lines may be given with `/`, `\n` or a space between them. The first call that needs the
    /// labels indexes them, in linear time. Where nothing else fits, `name=x` is the position called `x`.
    pub fn find_by_name_or_label(&self, text: &str) -> Result<Position> {
        match self.get(text).map_or_else(|| self.labelled(text), |position| vec![position])[..] {
            [] => {
                text.strip_prefix("name=").and_then(|name| self.get(name)).ok_or_else(|| self.no_position(text, true))
            }
            [position] => Ok(position),
            ref several => {
                let names = listed(several.iter().map(|&position| quoted(self.name(position))), 10);
                let text = format!("{} positions are labelled {}", several.len(), quoted(text));
                Err(Error::new(ErrorKind::Position, text).with_help(format!("give one of their names: {names}")))
            }
        }
    }

    /// The positions whose label is `text`. Those that have it to the letter win over those that have it loosely.
    pub(crate) fn labelled(&self, text: &str) -> Vec<Position> {
        let Some(descriptions) = &self.descriptions else { return Vec::new() };
        let index = descriptions.by_label.get_or_init(|| {
            let mut index = HashMap::<_, Vec<_>>::default();
            for (position, label) in self.positions().filter_map(|at| Some((at, self.visible_label(at)?))) {
                index.entry(loosely(label)).or_default().push(position);
            }
            index
        });
        let Some(found) = index.get(&loosely(text)) else {
            // The text may be as reports show it, with the name in brackets.
            let named = text.strip_suffix(']').and_then(|rest| self.get(rest.rsplit_once(" [")?.1));
            return named.filter(|&position| self.shown(position) == text).into_iter().collect();
        };
        let is_exact = |&position: &Position| {
            let label = self.label(position);
            label == text.replace("\\n", "\n") || label == text || one_line(label) == text
        };
        if found.iter().any(is_exact) { found.iter().copied().filter(is_exact).collect() } else { found.clone() }
    }

    /// The error for a position that is not there. It lists the three names, and if asked labels, that take the fewest
    /// edits to become `wanted`, ignoring case.
    fn no_position(&self, wanted: &str, with_labels: bool) -> Error {
        let error = Error::new(ErrorKind::Position, format!("there is no position {}", quoted(wanted)));
        let folded = |name: &str| name.chars().take(64).flat_map(char::to_lowercase).collect::<String>();
        let wanted = folded(wanted);
        let mut nearest = Vec::<(usize, Position, Cow<'_, str>)>::new();
        for position in self.positions() {
            let label = (with_labels && self.visible_label(position).is_some()).then(|| self.shown(position));
            for text in std::iter::once(self.name(position).into()).chain(label) {
                let entry = (strsim::osa_distance(&wanted, &folded(&text)), position, text);
                nearest.insert(nearest.partition_point(|other| *other < entry), entry);
                nearest.truncate(3);
            }
        }
        let kind = if with_labels && self.has_labels() { "names and labels" } else { "names" };
        match listed(nearest.iter().map(|(.., text)| quoted(text)), 3) {
            texts if texts.is_empty() => error.with_help("the game has no positions"),
            texts => error.with_help(format!("the nearest {kind} are {texts}")),
        }
    }

    /// The positions that no move leads to.
    pub(crate) fn roots(&self) -> impl Iterator<Item = Position> + use<> {
        let mut reached = FixedBitSet::with_capacity(self.position_count());
        for &to in &self.rows().targets {
            reached.insert(to as usize);
        }
        self.positions().filter(move |position| !reached[position.index()])
    }

    /// The marked start, else the only position that no move leads to. That is searched for once, in linear time.
    pub fn start(&self) -> Option<Position> {
        let only_root = || {
            let mut roots = self.roots();
            let first = roots.next()?;
            roots.next().is_none().then_some(first)
        };
        self.start.or_else(|| *self.data.lookups.only_root.get_or_init(only_root))
    }

    /// The start, or an error that lists the candidates.
    pub fn require_start(&self) -> Result<Position> {
        if let Some(start) = self.start() {
            return Ok(start);
        }
        // The name is given too, since it is easier to type than a board.
        let candidate = |position| match self.visible_label(position) {
            Some(label) => format!("{} ({})", quoted(self.name(position)), quoted(&one_line(label))),
            None => quoted(self.name(position)),
        };
        let all = || listed(self.positions().map(candidate), 10);
        let text = match self.roots().next() {
            Some(_) => format!("the start is unclear; the candidates are {}", listed(self.roots().map(candidate), 10)),
            None if self.position_count() == 0 => "the game has no positions, and so no start".to_owned(),
            None => format!("a move leads to every position; the candidates for the start are {}", all()),
        };
        let remedy = remedy!["name one as ", Setting::Start, ", or mark it with start=true"];
        Err(Error::new(ErrorKind::Position, text).with_remedy(remedy))
    }
}
