//! What all writers share: aligned tables, the layout of JSON, text for TeX, and formatting long output on all threads.

mod aligned;
mod chunks;
mod json;
mod tex;
mod tiles;

pub(crate) use aligned::{aligned, aligned_line, padded, padding, row, width_of};
pub(crate) use chunks::{Weight, write_indexed, write_positions, write_positions_with};
pub(crate) use json::{JsonLayout, JsonList, json_line, push_json};
pub(crate) use tex::{TEX_CHARACTER, tex};
pub(crate) use tiles::{Tile, indented, tiled};
