//! The DOT language, read as Graphviz reads it. Nothing here knows what a drawing means.
//!
//! Reading takes four steps, so that the costly ones can run on all threads:
//!
//! 1. [`lexer`] splits text into tokens, and [`cursor`] walks through them, passing over comments and [`marks`].
//! 2. [`parser`] turns the statements of each piece of the text into a flat [`tape`] of operations.
//! 3. [`replay`] runs the tapes in order, on one thread, and applies scopes and defaults.
//! 4. The result is a [`Drawing`]: the nodes, edges and subgraphs, with their attributes.
//!
//! [`label`] gives the text that a label shows, and [`quote`] the label that shows a text.

mod attributes;
mod boundary;
mod cursor;
mod drawing;
mod graphs;
pub(crate) mod html;
pub(crate) mod label;
mod lexer;
mod marks;
mod merge;
mod options;
mod parser;
mod plain;
mod plain_list;
mod ports;
pub(crate) mod quote;
mod replay;
#[cfg(feature = "dot-parser")]
pub(crate) mod second_parser;
mod slips;
mod tape;

pub(crate) use attributes::{Attribute, Attributes, ListBuffer};
pub(crate) use boundary::first_graph_end;
pub(crate) use drawing::{Body, DECLARED, Drawing, Subgraph};
pub(crate) use graphs::{Graphs, has_header};
pub(crate) use lexer::is_keyword;
pub(crate) use marks::MarkStyle;
pub(crate) use options::{Detail, MAX_DEPTH, ParseOptions};
pub(crate) use ports::COMPASS_POINTS;
