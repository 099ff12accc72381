//! Turns a figure into strokes, for the back ends that draw without Graphviz.

use std::f64::consts::TAU;

use super::Figure;
use super::sheet::Sheet;
use crate::read::dot::Attributes;
use crate::read::game::is_invisible;
use crate::write::diagram::geometry::{Rect, point};
use crate::write::diagram::label::Label;
use crate::write::diagram::placement::EDGE_LABELS;
use crate::write::diagram::scene::{Handle, Presence, TEX_KEYS};
use crate::write::diagram::shape::{NodeShape, Shape, is_filled, pen_width};
use crate::write::diagram::stroke::{Dashes, Form, Pen, Stroke};

/// The role of a text that is the author's TeX.
pub(super) const TEX_ROLE: &str = "tex label";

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
        items.extend((0..sheet.panel.groups.len()).filter_map(|group| cluster(sheet, group, figure.has_tex_labels)));
        items.extend((0..sheet.panel.nodes.len()).filter_map(|index| node(sheet, index, figure.has_tex_labels)));
        items.extend((0..sheet.panel.edges.len()).filter_map(|index| edge(sheet, index, figure.has_tex_labels)));
    }
    items.push(Item { class: None, title: String::new(), handle: None, strokes: figure.strokes.clone() });
    items
}

/// The pen that the attributes give, with `fill_keys` as the attributes that can give its fill.
fn pen_of(attributes: Attributes<'_>, fill_keys: &[&str]) -> Pen {
    let dashes =
        [("dashed", Dashes::Dashed), ("dotted", Dashes::Dotted)].into_iter().find(|(it, _)| attributes.has_style(it));
    let fill = fill_keys.iter().find_map(|key| attributes.text(key)).unwrap_or("lightgrey".into());
    Pen {
        color: Some(attributes.text("pencolor").or(attributes.text("color")).unwrap_or("black".into()).into_owned()),
        width: pen_width(attributes).clamp(0.0, 200.0),
        dashes: dashes.map(|(_, dashes)| dashes).unwrap_or_default(),
        fill: (is_filled(attributes) && !fill_keys.is_empty()).then(|| fill.into_owned()),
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
        let stripe = Rect { low: point(left, frame.low.y), high: point(right, frame.high.y) }.corners();
        let corners = if is_round { (0..=24).map(on_rim).chain([frame.center()]).collect() } else { stripe.to_vec() };
        Stroke { form: Form::Area(corners, Pen::solid(color)), role: "cell" }
    };
    colors.split(':').map(part).collect()
}

/// The `strokes` of the label with this `key`, with the author's TeX in the place of its stand-in, if it has any.
fn in_tex(mut strokes: Vec<Stroke>, attributes: Attributes<'_>, key: &str) -> Vec<Stroke> {
    let source = TEX_KEYS.iter().find(|(own, _)| *own == key).and_then(|(_, tex_key)| attributes.text(tex_key));
    let stand_in = strokes.iter_mut().find(|stroke| matches!(stroke.role, "name" | "move label" | "title"));
    if let Some((source, Stroke { form: Form::Text { text, .. }, role })) = source.zip(stand_in) {
        *text = source.into_owned();
        *role = TEX_ROLE;
    }
    strokes
}

fn cluster(sheet: &Sheet, index: usize, has_tex_labels: bool) -> Option<Item> {
    let group = &sheet.panel.groups[index];
    let placed = sheet.placement.groups[index]?;
    let attributes = Some(group.attributes.attributes()).filter(|&it| !is_invisible(it))?;
    let mut pen = pen_of(attributes, &["fillcolor", "color", "bgcolor"]);
    pen.fill = pen.fill.or(attributes.text("bgcolor").map(String::from));
    if attributes.number("peripheries") == Some(0.0) {
        pen.color = None;
    }
    let shape = if attributes.has_style("rounded") { Shape::RoundedBox } else { Shape::Box };
    let mut strokes = Vec::new();
    if pen.color.is_some() || pen.fill.is_some() {
        strokes.push(Stroke::shape("cluster", shape, placed.frame, pen));
    }
    if let Some(center) = placed.label {
        let title = Label::with_key(attributes, "label", "", "title").strokes(center);
        strokes.extend(if has_tex_labels { in_tex(title, attributes, "label") } else { title });
    }
    Some(Item { class: Some("cluster"), title: group.name.clone(), handle: None, strokes })
}

fn node(sheet: &Sheet, index: usize, has_tex_labels: bool) -> Option<Item> {
    let node = &sheet.panel.nodes[index];
    let placed = sheet.placement.nodes[index];
    let fitted = node.fitted();
    let look = node.look();
    let attributes = Some(fitted.attributes()).filter(|&it| !is_invisible(it))?;
    let with_tex = |strokes, key| if has_tex_labels { in_tex(strokes, attributes, key) } else { strokes };
    let shape = NodeShape::of(attributes);
    let mut pen = pen_of(attributes, &["fillcolor", "color"]);
    if shape.is_point {
        pen.fill = attributes.text("fillcolor").map(String::from).or(pen.color.clone());
    }
    pen.fill = look.and_then(|look| look.fill).map(String::from).or(pen.fill);
    let outline = look.and_then(|look| look.outline);
    pen.width = outline.unwrap_or(pen.width);
    if shape.rings == 0 && outline.is_none() {
        pen.color = None;
    }
    let role = match (&node.mark, outline) {
        (None, _) => "decoration",
        (_, Some(_)) => "lost position",
        (_, None) => "position",
    };
    // The innermost outline has the fill.
    let ring = |ring: u8| {
        let frame = placed.frame.grown(-NodeShape::RING * f64::from(shape.rings.max(1) - 1 - ring));
        let fill = if ring == 0 { pen.fill.clone() } else { None };
        Stroke::shape(role, shape.outline, frame, Pen { fill, ..pen.clone() })
    };
    let mut strokes: Vec<_> = (0..shape.rings.max(1)).map(ring).collect();
    let is_in_parts = attributes.has_style("wedged") || attributes.has_style("striped");
    if is_in_parts && let Some(colors) = &pen.fill {
        let frame = strokes[0].bounds().grown(-pen.width / 2.0);
        strokes.extend(parts_of_fill(colors, frame, shape.outline == Shape::Ellipse));
    }
    let rules = Pen::line(pen.color.as_deref().unwrap_or("black"), pen_width(attributes).min(2.0));
    strokes.extend(with_tex(node.label(sheet.panel.is_sideways()).strokes_in(placed.frame, &rules), "label"));
    if let Some(center) = placed.label {
        strokes.extend(with_tex(Label::with_key(attributes, "xlabel", &node.name, "name").strokes(center), "xlabel"));
    }
    if let Some((center, value)) = sheet.values[index].zip(sheet.value_beside(index)) {
        strokes.extend(value.strokes(center));
    }
    strokes.retain(|stroke| !matches!(&stroke.form, Form::Text { font, .. } if font.color == "transparent"));
    let handle = node.mark.as_ref().and_then(|mark| mark.handle);
    Some(Item { class: Some("node"), title: node.id.clone(), handle, strokes })
}

fn edge(sheet: &Sheet, index: usize, has_tex_labels: bool) -> Option<Item> {
    let edge = &sheet.panel.edges[index];
    let route = &sheet.placement.routes[index];
    let attributes = edge.attributes.attributes();
    if edge.presence == Presence::Withheld || route.curves.is_empty() || is_invisible(attributes) {
        return None;
    }
    let mut pen = pen_of(attributes, &[]);
    pen.color = edge.mark.color.map(String::from).or(pen.color);
    pen.width = edge.mark.width.unwrap_or(pen.width);
    let role = match edge.mark.width {
        Some(_) if edge.mark.best == Some(true) => "best line",
        Some(_) => "winning move",
        None if edge.mark.best == Some(true) => "best move",
        None if edge.moves.is_empty() => "decoration",
        None => "move",
    };
    let mut strokes: Vec<_> =
        route.curves.iter().map(|curve| Stroke { form: Form::Curve(curve.clone(), pen.clone()), role }).collect();
    for ((key, _), center) in EDGE_LABELS.iter().zip(route.labels) {
        if let Some(center) = center {
            let label = Label::with_key(attributes, key, "", "move label").strokes(center);
            strokes.extend(if has_tex_labels { in_tex(label, attributes, key) } else { label });
        }
    }
    let title = format!("{}->{}", sheet.panel.nodes[edge.tail].id, sheet.panel.nodes[edge.head].id);
    Some(Item { class: Some("edge"), title, handle: edge.mark.handle, strokes })
}
