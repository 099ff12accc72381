//! Finds positions: by name, and the start.

use fixedbitset::FixedBitSet;

use super::{GameGraph, Position};
use crate::text::{listed, quoted};
use crate::{Error, ErrorKind, Result};

impl GameGraph {
    /// The position called `name`. The error suggests the nearest names. Takes time linear in the graph.
    pub fn find(&self, name: &str) -> Result<Position> {
        self.positions().find(|&position| self.name(position) == name).ok_or_else(|| {
            let error = Error::new(ErrorKind::Position, format!("there is no position {}", quoted(name)));
            match self.nearest_names(name) {
                nearest if nearest.is_empty() => error.with_help("the game has no positions"),
                nearest => {
                    error.with_help(format!("the nearest names are {}", listed(nearest.into_iter().map(quoted), 3)))
                }
            }
        })
    }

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

    /// The marked start, else the only position that no move leads to.
    pub fn start(&self) -> Option<Position> {
        self.start.or_else(|| {
            let mut roots = self.roots();
            roots.next().filter(|_| roots.next().is_none())
        })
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
            Error::new(ErrorKind::Position, text).with_help("name one as GAME@POSITION, or mark it with start=true")
        })
    }
}
