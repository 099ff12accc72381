//! What all the rest stands on: errors, progress, text and memory.

pub(crate) mod append;
pub mod error;
pub(crate) mod escape;
pub(crate) mod memory;
pub mod progress;
pub(crate) mod store;
pub mod text;
pub mod words;
