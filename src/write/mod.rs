//! From games and solutions to text: tables, reports, exports, diagrams and pages.

mod chunks;
mod diagram;
mod dot_text;
mod escape;
mod explain;
mod export;
mod page;
mod plain_dot;
mod plot;
mod report;
mod sequence;
mod table;

pub use diagram::{Diagram, DiagramOptions, Fill, Style, annotate, annotate_all, layout_svg, strip};
pub use escape::csv_cell;
pub use export::{ExportFormat, export};
pub use report::SumFacts;
pub use sequence::SequenceFormat;
pub use table::{Column, TableFormat, TableOptions};
