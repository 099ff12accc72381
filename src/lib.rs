//! Sprague-Grundy values, sums and annotated diagrams for impartial games drawn as graphs.
//!
//! Read a game, solve it, add it to another, and write the drawing back with its values:
//!
//! ```
//! use grundy::{Outcome, Sum, Token};
//!
//! let game = grundy::read("graphs/nim-heap-15.txt")?;
//! let solution = game.solve()?;
//! let heap = |name| Ok::<_, grundy::Error>(Token::new("nim", &solution, game.graph().find(name)?));
//!
//! let answer = Sum::new([heap("7")?, heap("9")?, heap("12")?, heap("15")?]).solve()?;
//! assert_eq!((answer.outcome, answer.winning_moves.len()), (Outcome::N, 3));
//! assert_eq!(answer.value, 13);
//!
//! let mut dot = Vec::new();
//! grundy::annotate(&game, &solution, &mut dot)?;
//! # Ok::<(), grundy::Error>(())
//! ```
//!
//! | to | use |
//! |---|---|
//! | read a file | [`read`], or [`Source`] with [`ReadOptions`] |
//! | build a game in code | [`GraphBuilder`], [`GameGraph::from_moves`], [`GameGraph::from_petgraph`] |
//! | generate one | [`Rule`] for the classic games, [`GameGraph::from_rules`] for your own |
//! | solve it | [`GameGraph::solve`], or [`SolveOptions`] for misère play and cycles; then [`Solution`] |
//! | add games up | [`Sum`] of [`Token`]s |
//! | write | [`annotate`], [`Diagram`], [`export`], [`Solution::write_table`] |
//! | verify labels | [`check`] |
//!
//! The library never prints or exits. Large inputs use rayon's current thread pool, and results do not depend on it.
//!
//! The default feature `dot-parser` adds conversion from that crate's syntax tree. dot-parser is under the GPL,
//! and so is a build that includes it; `default-features = false` leaves it out.

/// The README's Rust example runs as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

mod check;
mod error;
mod graph;
mod memory;
mod progress;
mod read;
mod rules;
mod solve;
mod sum;
mod text;
mod value;
mod write;

pub use check::{CheckReport, Labels, Mistake, check};
pub use error::{Error, ErrorKind, Location, Message, Note, Result};
pub use graph::{DEFAULT_MAX_POSITIONS, GameGraph, GraphBuilder, Position, Reduction};
pub use memory::HugePageAllocator;
pub use progress::{Progress, Reporter};
pub use read::{Direction, Format, Game, ReadOptions, Source, read};
#[cfg(feature = "dot-parser")]
pub use read::{ParserComparison, compare_with_dot_parser};
pub use rules::{Period, Rule, Sequence};
pub use solve::{Move, Solution, SolveOptions};
pub use sum::{Method, Sum, SumMove, SumSolution, Token};
pub use text::{counted, listed, printable};
pub use value::{Genus, Nimber, Outcome, Value, mex};
pub use write::{
    Column, Diagram, DiagramOptions, ExportFormat, Fill, SequenceFormat, Style, SumFacts, TableFormat, TableOptions,
    annotate, annotate_all, csv_cell, export, layout_svg, strip,
};
