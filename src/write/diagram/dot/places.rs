//! Places as DOT attributes, for Graphviz to draw what is laid out already. In those, `y` grows upwards.

use crate::read::dot::ListBuffer;
use crate::write::diagram::geometry::{Curve, Point, rounded};
use crate::write::diagram::placement::{EDGE_LABELS, Route, Spot};

pub(crate) fn coordinates(place: Point) -> String {
    format!("{},{}", rounded(place.x), rounded(-place.y))
}

/// Gives a node its place, and its size unless it is Graphviz that measured it.
pub(crate) fn add_spot(spot: Spot, is_by_graphviz: bool, list: &mut ListBuffer) {
    list.set("pos", &coordinates(spot.frame.center()));
    spot.label.inspect(|&label| list.set("xlp", &coordinates(label)));
    if !is_by_graphviz {
        add_size(spot, list);
        list.set("margin", "0");
    }
}

/// Gives a node the size of its spot, unless its text needs more.
pub(crate) fn add_size(spot: Spot, list: &mut ListBuffer) {
    let size = spot.frame.size() * (1.0 / 72.0);
    list.set("width", &format!("{:.3}", size.x));
    list.set("height", &format!("{:.3}", size.y));
}

/// Gives an edge its curves, and its labels their places.
pub(crate) fn add_route(route: &Route, list: &mut ListBuffer) {
    let spline = |curve: &Curve| {
        let tips =
            curve.tips.iter().zip(["s", "e"]).filter_map(|(tip, end)| Some(format!("{end},{}", coordinates((*tip)?))));
        tips.chain(curve.points.iter().copied().map(coordinates)).collect::<Vec<_>>().join(" ")
    };
    if !route.curves.is_empty() {
        list.set("pos", &route.curves.iter().map(spline).collect::<Vec<_>>().join(";"));
    }
    for ((_, key), place) in EDGE_LABELS.into_iter().zip(route.labels) {
        place.inspect(|&place| list.set(key, &coordinates(place)));
    }
}
