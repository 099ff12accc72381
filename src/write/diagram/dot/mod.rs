//! The back end that writes a scene as DOT, for Graphviz to lay out or for the user to keep.

mod engine;
pub(super) mod flat;
mod footer;
pub(super) mod marks;
pub(super) mod whole;
