//! What the commands answer, for people and for programs: tables, verdicts, explanations and JSON.
//!
//! Each JSON document is a serde struct, so its fields can be read off its declaration. They all carry
//! `"schema": 1`, and fields may be added under the same number, but never changed or removed.

mod batch;
mod cell;
mod check;
mod column;
mod difference;
mod document;
mod document_table;
mod explain;
mod explain_position;
mod explain_score;
mod explain_words;
mod marking;
mod markup;
mod plot;
mod queries;
mod quotient;
mod selection;
mod sequence;
mod sum;
mod summary;
mod table;
mod words;

pub use batch::BatchFormat;
pub(crate) use batch::{Answer, BatchCounts, BatchSummary, GraphRow, Verdict, on_one_line};
pub use column::{Column, TableColumn};
pub use document::{DocumentFormat, DocumentOptions};
pub(crate) use explain::binary_rows;
pub use marking::{Marking, MarkingTable};
pub use queries::Queries;
pub use selection::{Condition, Selection, SortKey};
pub use sequence::SequenceFormat;
pub use sum::{SumFacts, SumFormat};
pub use table::{TableFormat, TableOptions};
pub(crate) use words::{Wording, headline_in};

/// The version of the machine-readable output.
const SCHEMA: u8 = 1;
