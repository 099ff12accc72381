//! Whole tasks, from the names of games to answers, which the command and the Python package share.

mod assembly;
pub mod batch;
mod loader;
pub mod marking;
mod naming;

pub use assembly::Assembly;
pub use loader::Loader;
pub use naming::{GameName, InputFile, NamedGame};
