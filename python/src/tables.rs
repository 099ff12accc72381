//! The moves of a game as plain tables, from which its graph is built again under other names, or in another process.

use std::borrow::Cow;

use grundy::base::error::ErrorKind;
use grundy::{Ending, Error, GameGraph, GraphBuilder};
use pyo3::prelude::*;

use crate::errors::one_of;

/// The words for the endings that rules in Python can give.
pub const ENDINGS: [(&str, Ending); 3] = [("win", Ending::Win), ("loss", Ending::Loss), ("draw", Ending::Draw)];

/// Numbers of 32 bits, each with its lowest byte first.
#[derive(IntoPyObject, Default)]
struct Numbers(Vec<u8>);

impl FromPyObject<'_, '_> for Numbers {
    type Error = PyErr;

    fn extract(bytes: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        Ok(Self(bytes.extract::<Cow<'_, [u8]>>()?.into_owned()))
    }
}

impl Numbers {
    fn push(&mut self, number: usize) {
        self.0.extend((number as u32).to_le_bytes());
    }

    fn iter(&self) -> impl ExactSizeIterator<Item = usize> {
        self.0.as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes) as usize)
    }
}

/// In Python this is a dictionary. Pickles hold it, so its keys and their meanings must stay.
#[derive(FromPyObject, IntoPyObject, Default)]
#[pyo3(from_item_all)]
pub struct Tables {
    /// For each position, the number of its options or parts.
    option_counts: Numbers,
    /// The indices of those, position after position.
    options: Numbers,
    /// The index in `options` of each move that has a name, in ascending order, and that name.
    move_names: Vec<(usize, String)>,
    splits: Numbers,
    /// The index of each marked end, with a word of [`ENDINGS`] or the size of a Nim heap.
    endings: Vec<(usize, String)>,
}

/// The error for tables that do not fit together.
pub fn damaged() -> Error {
    Error::new(ErrorKind::Input, "the stored game is damaged").with_help("make and store it again")
}

/// The text that the tables have for `ending`.
fn ending_word(ending: Ending) -> Option<String> {
    match ending {
        Ending::Nimber(size) => Some(size.to_string()),
        _ => ENDINGS.iter().find(|(_, known)| *known == ending).map(|(word, _)| (*word).to_owned()),
    }
}

impl Tables {
    pub fn of(graph: &GameGraph) -> Self {
        let mut tables = Self::default();
        for from in graph.positions() {
            tables.option_counts.push(graph.options(from).len());
            for (to, name) in graph.labelled_options(from) {
                tables.move_names.extend(name.map(|name| (tables.options.iter().len(), name.to_owned())));
                tables.options.push(to.index());
            }
            if graph.is_split(from) {
                tables.splits.push(from.index());
            }
            tables.endings.extend(graph.ending(from).and_then(ending_word).map(|word| (from.index(), word)));
        }
        tables
    }

    /// The graph whose positions have these distinct `names`, or else their numbers. `labels` may be empty.
    pub fn build(&self, names: Option<Vec<String>>, labels: &[String]) -> grundy::Result<GameGraph> {
        let count = self.option_counts.iter().len();
        let names = names.unwrap_or_else(|| (0..count).map(|index| index.to_string()).collect());
        let mut builder = GraphBuilder::new();
        let positions: Vec<_> = names.iter().map(|name| builder.add_position(name)).collect();
        if positions.len() != count || positions.last().is_some_and(|last| last.index() + 1 != count) {
            return Err(damaged());
        }
        let mut options = self.options.iter().enumerate();
        let mut move_names = self.move_names.iter().peekable();
        for (&from, option_count) in positions.iter().zip(self.option_counts.iter()) {
            for _ in 0..option_count {
                let (index, to) = options.next().ok_or_else(damaged)?;
                let name = move_names.next_if(|(named, _)| *named == index).map_or("", |(_, name)| name);
                builder.add_move_between(from, *positions.get(to).ok_or_else(damaged)?, name);
            }
        }
        for (name, label) in names.iter().zip(labels) {
            builder.set_label(name, label);
        }
        for split in self.splits.iter() {
            builder.set_split(names.get(split).ok_or_else(damaged)?);
        }
        for (end, word) in &self.endings {
            let ending = word.parse().map(Ending::Nimber).or_else(|_| one_of("ending", word, ENDINGS))?;
            builder.set_ending(names.get(*end).ok_or_else(damaged)?, ending);
        }
        builder.build()
    }
}
