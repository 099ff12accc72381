//! The back end that writes a scene as DOT, for Graphviz to lay out or for the user to keep.

mod flat;
mod footer;
mod marks;
mod places;
mod whole;

pub(super) use flat::{Flat, Purpose, edge_attributes, node_attributes, push_list};
pub(super) use marks::{ANSWER_SIGN, Lettering, rich_lines, rich_text};
pub(super) use places::{add_route, add_size, add_spot, coordinates};
pub(super) use whole::write as write_whole;
