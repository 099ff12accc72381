//! Sprague-Grundy values, sums and annotated diagrams for impartial games drawn as graphs.
//!
//! Three types do the main job. A [`Game`] is what a file holds: [`read()`] makes one from DOT, an edge list or any
//! other format, and keeps the author's drawing. Its [`GameGraph`] is the positions and the moves alone. Solving
//! either gives a [`Solution`], which knows the value, the [`Outcome`] and the winning moves of every position.
//! [`annotate`] then writes the drawing back with the answer on it.
//!
//! ```
//! let game = grundy::read("graphs/river.dot")?;
//! let solution = game.solve()?;
//! assert_eq!(solution.value(game.graph().find("spring")?), 2);
//!
//! let mut dot = Vec::new();
//! grundy::annotate(&game, &solution, &mut dot)?;
//! # Ok::<(), grundy::Error>(())
//! ```
//!
//! To say how a file is to be read, open a [`Source`] with [`ReadOptions`]. For misère play or cycles, solve with
//! [`SolveOptions`]. A [`Diagram`] has the options for drawing, and [`export()`] and [`Solution::write_table`] write
//! the other formats.
//!
//! # Sums
//!
//! A [`Token`] stands on one position of one game. In a [`Sum`] of tokens, each turn moves one of them. Its value is
//! the XOR of theirs, so no larger graph is built.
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
//! # Ok::<(), grundy::Error>(())
//! ```
//!
//! Under misère play values do not add. A [`Quotient`] decides all such sums of a game at once.
//!
//! # Scores and players
//!
//! A file may give its ends a [`Score`], or say which [`Player`] moves at each position. Its [`Play`] is then read from
//! what it shows, or is set in the [`ReadOptions`].
//!
//! ```
//! let game = grundy::read("graphs/minimax.dot")?;
//! assert_eq!(game.solve()?.score(game.graph().require_start()?), Some(5.into()));
//! # Ok::<(), grundy::Error>(())
//! ```
//!
//! # Games without a file
//!
//! [`GraphBuilder`], [`GameGraph::from_moves`] and [`GameGraph::from_petgraph`] take moves that you have listed.
//! [`GameGraph::from_rules`] follows a function from a start, and a [`Ruleset`] can also name its moves and split
//! positions into parts. The classic games are each a [`Rule`], and those played on a graph a [`GraphGame`]. A
//! [`Search`] finds the value of a game that is too large to build.
//!
//! # Finding the rest
//!
//! The modules follow the steps of the work: [`mod@read`], [`theory`] and [`mod@write`]. There, a [`Selection`] picks
//! positions, [`Queries`] answers many sums, a [`Difference`] compares two games and a [`Match`] plays one. Whole
//! tasks are in [`jobs`]: [`check()`] verifies someone's values, and a [`Batch`] solves many files.
//!
//! The library never prints or exits. An [`Error`] says what to do about it in a typed [`Remedy`].
//! Large inputs use rayon's current thread pool, and results do not depend on it.
//!
//! # Features
//!
//! `default-features = false` leaves out both of these.
//!
//! - `cli` builds the command. The library needs none of its dependencies.
//! - `dot-parser` adds that crate as a [second reader](DotReader) of DOT. It is under the GPL, and so is a build that
//!   includes it.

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
pub use theory::graph::{DEFAULT_MAX_POSITIONS, Ending, GameGraph, GraphBuilder, Play, Player, Ruleset};
pub use theory::play::Match;
pub use theory::quotient::Quotient;
pub use theory::rules::{Chomp, GraphGame, HeapGame, Rule, Wythoff};
pub use theory::search::Search;
pub use theory::solve::{Solution, SolveOptions};
pub use theory::sum::{Sum, Token};
pub use theory::value::{Outcome, Score};
pub use write::diagram::{Diagram, annotate};
pub use write::export::export;
pub use write::report::{Queries, Selection};

/// The settings of the unit tests that try random cases: a fixed seed, so that every run tries the same ones.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
