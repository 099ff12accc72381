//! Gives the nodes and edges of a panel their places.
//!
//! A line, a grid, a tree and heaps are always laid out here. Any other panel is laid out by Graphviz if that is there,
//! and else in layers or where its author has pinned its nodes.

mod graphviz;
mod grid;
mod heaps;
mod layered;
mod line;
mod pinned;
mod routes;
mod tree;

use super::geometry::Point;
use super::placement::Placement;
use super::scene::{Arrangement, Panel};
use crate::base::error::Result;

/// In a panel with more edges than this, an engine settles for a layout that is less than its best.
const MOST_POLISHED: usize = 300;

/// Runs Graphviz's `dot` on some DOT, with arguments such as `-Tsvg`, and returns its output. The library runs no program
/// itself.
pub type Graphviz<'a> = dyn FnMut(&[u8], &[&str]) -> Result<Vec<u8>> + 'a;

/// The places of a panel whose arrangement gives them; `None` if it needs a layout engine.
pub(crate) fn by_arrangement(panel: &Panel) -> Option<Placement> {
    let mut placement = match &panel.arrangement {
        Arrangement::Free | Arrangement::Levels(_) => return None,
        Arrangement::Line(slots) => line::place(panel, slots),
        Arrangement::Grid(cells) => grid::place(panel, cells),
        Arrangement::Tree => tree::place(panel),
        Arrangement::Heaps(heaps) => heaps::place(heaps),
    };
    routes::place_other_labels(panel, &mut placement);
    Some(placement)
}

pub(crate) fn place(panel: &Panel, graphviz: Option<&mut Graphviz<'_>>) -> Result<Placement> {
    if let Some(placement) = by_arrangement(panel) {
        return Ok(placement);
    } else if let Some(graphviz) = graphviz {
        return graphviz::place(panel, graphviz);
    }
    let mut placement = pinned::place(panel).map_or_else(|| layered::place(panel), Ok)?;
    routes::place_other_labels(panel, &mut placement);
    Ok(placement)
}

fn sizes(panel: &Panel) -> Vec<Point> {
    panel.nodes.iter().map(|node| node.size(panel.is_sideways())).collect()
}

/// A size that holds any node of the panel.
fn largest_size(panel: &Panel) -> Point {
    sizes(panel).into_iter().fold(Point::default(), Point::max)
}
