//! Compact storage for large graphs: names in one block of memory, and edges as 32-bit numbers.
//!
//! A graph of a hundred million edges has no room for a string or a vector at each node. So names are numbered by an
//! [`Interner`] and kept in an [`Arena`], edges are collected in an [`EdgeLog`] as they are read, and the log is then
//! sorted into [`Rows`]. Nothing here knows of games, so the DOT parser and the game graph can both use it.

mod arena;
mod column;
mod edge_log;
mod growing_map;
mod intern;
mod numbering;
mod repeats;
mod rows;
mod sort;

pub(crate) use arena::{Arena, Names, append_prefix, starts_with};
pub(crate) use column::SparseColumn;
pub(crate) use edge_log::{EdgeLog, SOURCE};
pub(crate) use growing_map::{GrowingMap, MapReader};
pub(crate) use intern::{Interner, Mention, NewNames, PieceNames, Renumbering, SharedNames, leading_integer};
pub(crate) use numbering::Numbering;
pub(crate) use rows::Rows;

use crate::base::error::{Error, ErrorKind, Result};

/// The most nodes that can be numbered. The top three bits of a node's number are left free for tags.
pub(crate) const MAX_NODES: usize = 500_000_000;
/// The most edges that can be numbered in 32 bits, rounded down.
pub(crate) const MAX_EDGES: usize = 4_000_000_000;
/// Stands for the number of something that a table does not have.
pub(crate) const MISSING: u32 = u32::MAX;
/// Work on fewer edges than this does not pay for threads.
pub(crate) const PARALLEL_EDGES: usize = 32_000;

/// Refuses a graph that is too large to number.
pub(crate) fn check_size(nodes: usize, edges: usize) -> Result<()> {
    if nodes <= MAX_NODES && edges <= MAX_EDGES {
        return Ok(());
    }
    let text = format!("a graph holds at most {MAX_NODES} positions and {MAX_EDGES} moves");
    Err(Error::new(ErrorKind::TooLarge, text)
        .with_help("split the game into independent parts and add them with `sum`"))
}
