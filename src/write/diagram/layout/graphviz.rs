//! Has Graphviz lay a panel out, and reads the places from its answer.

use super::Graphviz;
use crate::base::error::{Error, Result};
use crate::read::dot::{Attributes, Graphs, ParseOptions};
use crate::read::{Format, ReadOptions, Source};
use crate::write::diagram::dot::{Flat, Purpose};
use crate::write::diagram::geometry::{Curve, Point, Rect, point};
use crate::write::diagram::placement::{EDGE_LABELS, Placement, Route, Spot};
use crate::write::diagram::scene::{Footer, Panel, Presence};

/// In a panel with more edges than this, Graphviz is told to settle for a layout that is less than its best.
const MOST_POLISHED: usize = 300;

/// The numbers in a text such as `12.5,40`, with the second of each pair turned so that `y` grows downwards.
fn points(text: &str) -> Vec<Point> {
    let numbers: Vec<f64> = text.split(',').filter_map(|number| number.trim_end_matches('!').parse().ok()).collect();
    numbers.chunks_exact(2).map(|pair| point(pair[0], -pair[1])).collect()
}

fn place_in(attributes: Attributes<'_>, key: &str) -> Option<Point> {
    points(&attributes.text(key)?).first().copied()
}

fn size_in(attributes: Attributes<'_>, [width, height]: [&str; 2]) -> Option<Point> {
    Some(point(attributes.number(width)?, attributes.number(height)?) * 72.0)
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
    let mut panels = [panel.clone()];
    if panel.edges.iter().filter(|edge| edge.presence != Presence::LeftOut).count() > MOST_POLISHED {
        let limits = [("nslimit", "2"), ("mclimit", "0.3")];
        let unset = limits.into_iter().filter(|(key, _)| panel.canvas.attributes().value(key).is_none());
        unset.for_each(|(key, value)| panels[0].canvas.set(key, value));
    }
    let flat = Flat {
        panels: &panels,
        scene_canvas: &Default::default(),
        placement: None,
        recipe: None,
        footer: &Footer::default(),
        purpose: Purpose::Layout,
    };
    let answer = graphviz(&flat.to_bytes(), &["-Tdot"])?;
    let source =
        Source::from_bytes("the layout", answer, &ReadOptions { format: Some(Format::Dot), ..ReadOptions::default() })?;
    let drawing = Graphs::new(source.input(), 0, ParseOptions::WHOLE).next_drawing()?;
    let lacks = || Error::input("the layout engine gave no places").with_help("name another engine, or write DOT");
    let drawing = drawing.ok_or_else(lacks)?;

    let mut nodes = vec![None; panel.nodes.len()];
    for node in 0..drawing.names.len() as u32 {
        let attributes = drawing.node_attributes(node);
        let frame = place_in(attributes, "pos").zip(size_in(attributes, ["width", "height"]));
        if let Some(spot) = index(Some(drawing.names.get(node)), "n").and_then(|index| nodes.get_mut(index)) {
            *spot = frame
                .map(|(center, size)| Spot { frame: Rect::around(center, size), label: place_in(attributes, "xlp") });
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
        if let Some(index) =
            index(attributes.value("id"), "g").filter(|&it| panel.groups.get(it).is_some_and(|it| it.is_cluster))
        {
            let frame = Rect::holding(corners.iter().copied().map(Rect::from));
            groups[index] = (corners.len() == 2).then(|| Spot { frame, label: place_in(attributes, "lp") });
        }
    }
    let canvas = drawing.graph_attributes();
    let title = place_in(canvas, "lp")
        .zip(size_in(canvas, ["lwidth", "lheight"]))
        .map(|(center, size)| Rect::around(center, size));
    let nodes = nodes.into_iter().collect::<Option<_>>().ok_or_else(lacks)?;
    Ok(Placement { nodes, routes, groups, title, strokes: Vec::new(), is_by_graphviz: true })
}
