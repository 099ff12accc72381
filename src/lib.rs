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
pub mod base;
pub mod jobs;
pub mod read;
pub mod theory;
pub mod write;

pub use base::error::{Error, Remedy, Result, Suggestion};
pub use base::memory::HugePageAllocator;
pub use jobs::batch::Batch;
pub use jobs::marking::check;
pub use read::game::Game;
pub use read::{DotReader, ReadOptions, Source, read};
pub use theory::compare::Difference;
pub use theory::graph::{DEFAULT_MAX_POSITIONS, Ending, GameGraph, GraphBuilder, Ruleset};
pub use theory::play::Match;
pub use theory::quotient::Quotient;
pub use theory::rules::{Chomp, GraphGame, HeapGame, Rule, Wythoff};
pub use theory::search::Search;
pub use theory::solve::{Solution, SolveOptions};
pub use theory::sum::{Sum, Token};
pub use theory::value::Outcome;
pub use write::diagram::{Diagram, annotate};
pub use write::export::export;
pub use write::report::{Queries, Selection};

/// The settings of the unit tests that try random cases: a fixed seed, so that every run tries the same ones.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
