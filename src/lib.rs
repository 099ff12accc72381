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
//! | read a file | [`read()`], or [`Source`] with [`ReadOptions`] |
//! | build a game in code | [`GraphBuilder`], [`GameGraph::from_moves`], [`GameGraph::from_petgraph`] |
//! | generate one | [`Rule`] for the classic games, [`Ruleset`] or [`GameGraph::from_rules`] for your own |
//! | solve it | [`GameGraph::solve`], or [`SolveOptions`] for misère play and cycles; then [`Solution`] |
//! | solve one that is too large to build | [`Search`]; [`GraphGame`] for games that are played on a graph |
//! | add games up | [`Sum`] of [`Token`]s |
//! | decide all misère sums at once | [`Quotient`] |
//! | write | [`annotate`], [`Diagram`], [`export()`], [`Solution::write_table`] |
//! | ask questions | [`Selection`] of positions, [`Queries`] of sums, [`Difference`] of two games |
//! | verify labels | [`check()`] |
//! | play, or solve many files | [`Match`], [`Batch`] |
//!
//! The library never prints or exits. An [`Error`] says what to do about it in a typed [`Remedy`].
//! Large inputs use rayon's current thread pool, and results do not depend on it.
//!
//! The default feature `dot-parser` adds that crate as a [second reader](DotReader) of DOT.
//! dot-parser is under the GPL,
//! and so is a build that includes it; `default-features = false` leaves it out.

/// The README's Rust example runs as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

// docs/architecture.md says what each of these is for, and which may import which.
mod batch;
mod check;
mod compare;
mod diagram;
mod dot;
mod error;
mod export;
mod game;
mod graph;
mod input;
mod memory;
mod output;
mod play;
mod progress;
mod quotient;
mod read;
mod report;
mod rules;
mod save;
mod search;
mod solve;
mod store;
mod sum;
mod text;
mod value;

pub use batch::{Batch, BatchOptions, BatchOutputs, FileReport, find_files, listed_paths};
pub use check::{CheckReport, Labels, Mistake, check};
pub use compare::{Difference, GraphDifference};
pub use diagram::{
    Diagram, DiagramOptions, Figure, Fill, Layout, Style, ValuePlace, annotate, annotate_all, layout_svg, strip,
};
pub use error::{Choice, Error, ErrorKind, Location, Message, Note, Remedy, Result, Setting, Suggestion};
pub use export::{ExportFormat, export, export_with_values};
pub use game::{Direction, Game, Keep, Meaning};
pub use graph::{
    Board, BoardGraph, DEFAULT_MAX_POSITIONS, Ending, GameGraph, GraphBuilder, Position, Reduction, Ruleset,
    SharedRuleset, Square,
};
pub use memory::HugePageAllocator;
#[doc(hidden)]
pub use output::csv_cell;
pub use play::{Match, MoveMenu};
pub use progress::{Progress, Reporter};
pub use quotient::{Quotient, QuotientGame};
pub use read::{DotReader, Format, ReadOptions, Source, read};
#[cfg(feature = "dot-parser")]
pub use read::{ParserComparison, compare_with_dot_parser};
pub use report::{
    BatchFormat, Column, Condition, Marking, MarkingTable, Queries, QueryFormat, Selection, SequenceFormat, SortKey,
    SumFacts, TableColumn, TableFormat, TableOptions,
};
pub use rules::{Chomp, GraphGame, HeapGame, HeapStep, Heaps, Period, Rule, Sequence, Wythoff};
pub use save::{Numbering, Series, unpacked_name, write_file};
pub use search::Search;
pub use solve::{DEFAULT_MAX_ORDER, Move, Solution, SolveOptions};
pub use sum::{Method, Sum, SumMove, SumSolution, Token};
// These helpers serve the command. They were in the first release, so they stay, but they are not for new code.
#[doc(hidden)]
pub use text::{counted, listed, printable};
pub use value::{Genus, Nimber, Outcome, Value, mex};

/// The settings of the unit tests that try random cases: a fixed seed, so that every run tries the same ones.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
