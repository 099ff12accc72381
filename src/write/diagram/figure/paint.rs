//! Turns a figure into strokes, for the back ends that draw without Graphviz.

use std::f64::consts::TAU;

use super::Figure;
use super::sheet::{Sheet, label_in};
use crate::read::dot::Attributes;
use crate::read::game::is_invisible;
use crate::write::diagram::body::{Body, Shape};
use crate::write::diagram::geometry::{Rect, point};
use crate::write::diagram::placement::EDGE_LABELS;
use crate::write::diagram::scene::{Handle, Presence};
use crate::write::diagram::stroke::{Dashes, Form, Pen, Stroke};

/// The strokes of one thing in a figure.
pub(super) struct Item {
    /// `node`, `edge` or `cluster`, as in Graphviz's SVG; `None` for anything else.
    pub(super) class: Option<&'static str>,
    pub(super) title: String,
    pub(super) handle: Option<Handle>,
    /// The first is the outline of a node.
    pub(super) strokes: Vec<Stroke>,
}

/// Everything in the figure, from the back to the front.
pub(super) fn items(figure: &Figure) -> Vec<Item> {
    let mut items = Vec::new();
    for sheet in &figure.sheets {
        items.extend((0..sheet.panel.groups.len()).filter_map(|group| cluster(sheet, group)));
        items.extend((0..sheet.panel.nodes.len()).filter_map(|index| node(sheet, index)));
        items.extend((0..sheet.panel.edges.len()).filter_map(|index| edge(sheet, index)));
    }
    let strokes =
        figure.sheets.iter().flat_map(|sheet| &sheet.placement.strokes).chain(&figure.strokes).cloned().collect();
    items.push(Item { class: None, title: String::new(), handle: None, strokes });
    items
}

/// The pen that the attributes give, with `fill_keys` as the attributes that can give its fill.
fn pen_of(attributes: Attributes<'_>, fill_keys: &[&str]) -> Pen {
    let dashes =
        [("dashed", Dashes::Dashed), ("dotted", Dashes::Dotted)].into_iter().find(|(it, _)| attributes.has_style(it));
    let is_filled = ["filled", "radial", "wedged", "striped"].iter().any(|style| attributes.has_style(style));
    let fill = fill_keys.iter().find_map(|key| attributes.text(key)).unwrap_or("lightgrey".into());
    Pen {
        color: Some(attributes.text("pencolor").or(attributes.text("color")).unwrap_or("black".into()).into_owned()),
        width: attributes
            .number("penwidth")
            .unwrap_or(if attributes.has_style("bold") { 2.0 } else { 1.0 })
            .clamp(0.0, 200.0),
        dashes: dashes.map(|(_, dashes)| dashes).unwrap_or_default(),
        fill: (is_filled && !fill_keys.is_empty()).then(|| fill.into_owned()),
    }
}

/// The wedges of a round node, or the stripes of any other, for a list of colours such as `red;0.3:blue`.
fn parts_of_fill(colors: &str, frame: Rect, is_round: bool) -> Vec<Stroke> {
    let share_of = |part: &str| Some(part.split_once(';')?.1.parse::<f64>().ok()?.clamp(0.0, 1.0));
    let given: Vec<_> = colors.split(':').filter_map(share_of).collect();
    let usual = (1.0 - given.iter().sum::<f64>()).max(0.0) / (colors.split(':').count() - given.len()).max(1) as f64;
    let half = frame.size() * 0.5;
    let mut end = 0.0_f64;
    let part = |color: &str| {
        let start = end;
        end = (start + share_of(color).unwrap_or(usual)).min(1.0);
        let on_rim = |step: u8| {
            let angle = TAU * (start + (end - start) * f64::from(step) / 24.0);
            frame.center() + point(half.x * angle.cos(), -half.y * angle.sin())
        };
        let [left, right] = [start, end].map(|share| frame.low.x + share * frame.size().x);
        let stripe = [
            point(left, frame.low.y),
            point(right, frame.low.y),
            point(right, frame.high.y),
            point(left, frame.high.y),
        ];
        let corners = if is_round { (0..=24).map(on_rim).chain([frame.center()]).collect() } else { stripe.to_vec() };
        Stroke { form: Form::Area(corners, Pen::solid(color)), role: "cell" }
    };
    colors.split(':').map(part).collect()
}

fn cluster(sheet: &Sheet, index: usize) -> Option<Item> {
    let group = &sheet.panel.groups[index];
    let spot = sheet.placement.groups[index]?;
    let attributes = Some(group.attributes.attributes()).filter(|&it| !is_invisible(it))?;
    let mut pen = pen_of(attributes, &["fillcolor", "color", "bgcolor"]);
    pen.fill = pen.fill.or(attributes.text("bgcolor").map(String::from));
    pen.color = pen.color.filter(|_| attributes.number("peripheries") != Some(0.0));
    let shape = if attributes.has_style("rounded") { Shape::RoundedBox } else { Shape::Box };
    let mut strokes: Vec<_> = (pen.color.is_some() || pen.fill.is_some())
        .then(|| Stroke::shape("cluster", shape, spot.frame, pen))
        .into_iter()
        .collect();
    strokes.extend(spot.label.iter().flat_map(|&center| label_in(attributes, "label", "", "title").strokes(center)));
    Some(Item { class: Some("cluster"), title: group.name.clone(), handle: None, strokes })
}

fn node(sheet: &Sheet, index: usize) -> Option<Item> {
    let node = &sheet.panel.nodes[index];
    let spot = sheet.placement.nodes[index];
    let fitted = node.fitted();
    let look = node.look();
    let attributes = Some(fitted.attributes()).filter(|&it| !is_invisible(it))?;
    let body = Body::of(attributes);
    let mut pen = pen_of(attributes, &["fillcolor", "color"]);
    if body.is_point {
        pen.fill = attributes.text("fillcolor").map(String::from).or(pen.color.clone());
    }
    pen.fill = look.and_then(|look| look.fill).map(String::from).or(pen.fill);
    let outline = look.and_then(|look| look.outline);
    pen.width = outline.unwrap_or(pen.width);
    pen.color = pen.color.filter(|_| body.rings > 0 || outline.is_some());
    let role = match () {
        () if node.position.is_none() && node.mark.is_none() => "decoration",
        () if outline.is_some() => "lost position",
        () => "position",
    };
    // The innermost outline has the fill.
    let ring = |ring: u8| {
        let frame = spot.frame.grown(-Body::RING * f64::from(body.rings.max(1) - 1 - ring));
        Stroke::shape(role, body.shape, frame, Pen { fill: pen.fill.clone().filter(|_| ring == 0), ..pen.clone() })
    };
    let mut strokes: Vec<_> = (0..body.rings.max(1)).map(ring).collect();
    if let Some(colors) =
        pen.fill.as_ref().filter(|_| attributes.has_style("wedged") || attributes.has_style("striped"))
    {
        let frame = strokes[0].bounds().grown(-pen.width / 2.0);
        strokes.extend(parts_of_fill(colors, frame, body.shape == Shape::Ellipse));
    }
    strokes.extend(node.label(sheet.panel.is_sideways()).strokes(spot.frame.center()));
    strokes.extend(
        spot.label.iter().flat_map(|&center| label_in(attributes, "xlabel", &node.name, "name").strokes(center)),
    );
    strokes.extend(
        sheet.values[index].zip(sheet.value_beside(index)).iter().flat_map(|(center, label)| label.strokes(*center)),
    );
    strokes.retain(|stroke| !matches!(&stroke.form, Form::Text { font, .. } if font.color == "transparent"));
    let handle = node.mark.as_ref().and_then(|mark| mark.handle);
    Some(Item { class: Some("node"), title: node.id.clone(), handle, strokes })
}

fn edge(sheet: &Sheet, index: usize) -> Option<Item> {
    let edge = &sheet.panel.edges[index];
    let route = &sheet.placement.routes[index];
    let is_seen = edge.presence != Presence::Withheld && !route.curves.is_empty();
    let attributes = Some(edge.attributes.attributes()).filter(|&it| is_seen && !is_invisible(it))?;
    let mut pen = pen_of(attributes, &[]);
    pen.color = edge.mark.color.map(String::from).or(pen.color);
    pen.width = edge.mark.width.unwrap_or(pen.width);
    let role = match () {
        () if edge.mark.width.is_some() => "winning move",
        () if edge.moves.is_empty() => "decoration",
        () => "move",
    };
    let mut strokes: Vec<_> =
        route.curves.iter().map(|curve| Stroke { form: Form::Curve(curve.clone(), pen.clone()), role }).collect();
    for ((key, _), center) in EDGE_LABELS.iter().zip(route.labels) {
        strokes.extend(center.iter().flat_map(|&center| label_in(attributes, key, "", "move label").strokes(center)));
    }
    let title = format!("{}->{}", sheet.panel.nodes[edge.tail].id, sheet.panel.nodes[edge.head].id);
    Some(Item { class: Some("edge"), title, handle: edge.mark.handle, strokes })
}
