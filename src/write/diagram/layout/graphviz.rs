//! Has Graphviz lay a panel out, and reads the places from its answer.

use super::{Graphviz, MOST_POLISHED};
use crate::base::error::{Error, Result};
use crate::read::dot::{Attributes, Graphs, ParseOptions};
use crate::write::diagram::dot::flat::{self, Purpose};
use crate::write::diagram::drawn::dot_input;
use crate::write::diagram::geometry::{Curve, Rect, point};
use crate::write::diagram::placement::{EDGE_LABELS, PlacedBox, Placement, Route, place_in, points};
use crate::write::diagram::scene::{Panel, Scene};

/// The box whose centre, width and height have these keys.
fn frame_in(attributes: Attributes<'_>, [center, width, height]: [&str; 3]) -> Option<Rect> {
    let size = point(attributes.number(width)?, attributes.number(height)?) * 72.0;
    Some(Rect::around(place_in(attributes, center)?, size))
}

/// One spline of an edge's `pos`.
fn curve(text: &str) -> Curve {
    let mut curve = Curve::default();
    for word in text.split_whitespace() {
        match word.split_once(',') {
            Some((end @ ("s" | "e"), tip)) => curve.tips[usize::from(end == "e")] = points(tip).first().copied(),
            _ => curve.points.extend(points(word).first()),
        }
    }
    curve
}

/// The index in an identifier such as `e12`.
fn index(id: Option<&[u8]>, letter: &str) -> Option<usize> {
    str::from_utf8(id?).ok()?.strip_prefix(letter)?.parse().ok()
}

pub(super) fn place(panel: &Panel, graphviz: &mut Graphviz<'_>) -> Result<Placement> {
    let mut scene = Scene { panels: vec![panel.clone()], ..Scene::default() };
    if panel.laid_out_edges().count() > MOST_POLISHED {
        scene.panels[0].canvas.set_default("nslimit", "2");
        scene.panels[0].canvas.set_default("mclimit", "0.3");
    }
    // The engine gets the nodes under their indices.
    let root =
        panel.canvas.attributes().text("root").and_then(|root| panel.nodes.iter().position(|node| node.name == root));
    scene.panels[0].canvas.set_if_some("root", root.map(|index| format!("n{index}")));
    let answer = dot_input("the layout", graphviz(&flat::write(&scene, None, Purpose::Layout), &["-Tdot"])?)?;
    let drawing = Graphs::new(&answer, 0, ParseOptions::WHOLE).next_drawing()?;
    let lacks = || Error::input("the layout engine gave no places").with_help("name another engine, or write DOT");
    let drawing = drawing.ok_or_else(lacks)?;

    let mut nodes = vec![None; panel.nodes.len()];
    for node in 0..drawing.names.len() as u32 {
        let attributes = drawing.node_attributes(node);
        let frame = frame_in(attributes, ["pos", "width", "height"]);
        if let Some(placed) = index(Some(drawing.names.get(node)), "n").and_then(|index| nodes.get_mut(index)) {
            *placed = frame.map(|frame| PlacedBox { frame, label: place_in(attributes, "xlp") });
        }
    }
    let mut routes = vec![Route::default(); panel.edges.len()];
    for attributes in (0..drawing.edges.len).map(|edge| drawing.edge_attributes(edge)) {
        if let Some(route) = index(attributes.value("id"), "e").and_then(|index| routes.get_mut(index)) {
            let splines = attributes.text("pos").unwrap_or_default();
            route.curves = splines.split(';').map(curve).filter(|curve| curve.points.len() >= 4).collect();
            route.labels = EDGE_LABELS.map(|(_, key)| place_in(attributes, key));
        }
    }
    let mut groups = vec![None; panel.groups.len()];
    for attributes in drawing.subgraphs[1..].iter().map(|subgraph| drawing.subgraph_attributes(subgraph)) {
        let corners = points(&attributes.text("bb").unwrap_or_default());
        let group = index(attributes.value("id"), "g");
        if let Some(index) = group.filter(|&index| panel.groups.get(index).is_some_and(|group| group.is_cluster)) {
            let frame = Rect::holding(corners.iter().copied().map(Rect::from));
            groups[index] = (corners.len() == 2).then(|| PlacedBox { frame, label: place_in(attributes, "lp") });
        }
    }
    let title = frame_in(drawing.graph_attributes(), ["lp", "lwidth", "lheight"]);
    let nodes = nodes.into_iter().collect::<Option<_>>().ok_or_else(lacks)?;
    Ok(Placement { nodes, routes, groups, title, strokes: Vec::new(), is_by_graphviz: true })
}
