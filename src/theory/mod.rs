//! Games and their values, with no word of files.
//!
//! A game is a [`graph`], which is [`solve`]d whole, or it is given by [`rules`], which can also be [`search`]ed. Any of them can
//! be added up in a [`sum`].

pub mod check;
pub mod compare;
pub mod graph;
pub mod matching;
pub mod play;
pub mod quotient;
pub mod rules;
pub mod search;
pub mod solve;
pub mod sum;
pub mod value;
