//! Answers for people and programs: figures, tables, other formats, and the files that hold them.

pub mod diagram;
mod dot;
pub mod export;
mod language;
mod length;
pub mod menu;
mod output;
pub mod report;
pub mod save;
mod stored_play;

pub use language::{Language, note_on_fonts};
pub use length::Length;
pub use stored_play::StoredPlay;
