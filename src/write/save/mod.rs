//! Writes files so that none is ever lost.
//!
//! Two rules do that. A file is replaced only once its successor is whole (`whole.rs`). And a file whose name the user did
//! not give is replaced only if this program wrote it and nobody has changed it since (`series.rs`). A hidden ledger in the
//! output's folder tells which files those are (`ledger.rs`).

mod folder;
mod ledger;
mod series;
mod whole;

pub(crate) use folder::OutputFolder;
pub(crate) use ledger::{Standing, file_hash, name_hash, source_hash};
pub use series::{Numbering, Series};
pub use whole::{unpacked_name, write_file};
