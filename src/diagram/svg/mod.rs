//! The back end that writes a scene as SVG, for when Graphviz is not installed.
//!
//! The picture is simplified: it has no clusters, ranks or ports, a node is a box or an ellipse, and record and HTML
//! labels become rows of text.

mod label;
mod layout;
mod shapes;

use label::Label;
use layout::Point;
use shapes::{NodeShape, draw_edge, is_hidden, text_of};

use super::scene::{Scene, attributes_of};
use crate::dot::Attributes;
use crate::error::Result;
use crate::output::xml;

const MARGIN: f64 = 14.0;

/// Lays the scene out and draws it.
pub(super) fn write(scene: &Scene<'_>) -> Result<String> {
    let (panels, canvas) = (scene.panels(), attributes_of(scene.canvas.as_ref()));
    // All panels are laid out as one graph, so each edge's ends are counted among the nodes of all.
    let (mut nodes, mut edges, mut ends) = (Vec::new(), Vec::new(), Vec::new());
    for panel in panels.iter() {
        for edge in panel.edges.iter().filter(|edge| !is_hidden(edge.authored.as_ref())) {
            edges.push(edge);
            ends.push((nodes.len() + edge.tail, nodes.len() + edge.head));
        }
        nodes.extend(panel.nodes.iter().map(NodeShape::new));
    }
    let outlines: Vec<_> = nodes.iter().map(|node| node.outline).collect();
    let placement = layout::place(&outlines, &ends, matches!(canvas.value("rankdir"), Some(b"LR" | b"RL")))?;

    let (mut body, mut taken_in) = (String::new(), Vec::new());
    for route in &placement.routes {
        let (tail, head) = ends[route.edge];
        let title = format!("{}->{}", nodes[tail].name(), nodes[head].name());
        taken_in.extend(draw_edge(edges[route.edge], route, &title, scene.is_directed, &mut body));
    }
    for (node, &center) in nodes.iter().zip(&placement.centers).filter(|(node, _)| !node.is_hidden()) {
        let half = node.outline.size.scale(0.5);
        node.draw(center, &mut body);
        taken_in.extend([center.sub(half), center.add(half)]);
    }

    let mut footer = Label::new(12.0);
    canvas.get("label").inspect(|&title| footer.add_authored(title, "", false));
    scene.footer.iter().for_each(|rows| footer.add_footer(rows));
    Ok(framed(body, &taken_in, &footer, canvas))
}

/// The whole document: `body`, which reaches as far as the points `taken_in`, with `footer` under it.
fn framed(mut body: String, taken_in: &[Point], footer: &Label, canvas: Attributes<'_>) -> String {
    let bound = |pick: fn(f64, f64) -> f64| {
        taken_in.iter().copied().reduce(|a, b| Point::new(pick(a.x, b.x), pick(a.y, b.y))).unwrap_or_else(Point::zero)
    };
    let (low, high) = (bound(f64::min), bound(f64::max));
    let (middle, (footer_width, footer_height)) = ((low.x + high.x) / 2.0, footer.size());
    footer.draw((middle, high.y + MARGIN + footer_height / 2.0), &text_of(canvas, "fontcolor", "black"), &mut body);
    let (width, height) =
        ((high.x - low.x).max(footer_width) + 2.0 * MARGIN, high.y - low.y + footer_height + 3.0 * MARGIN);
    let (left, top, paper) = (middle - width / 2.0, low.y - MARGIN, xml(&text_of(canvas, "bgcolor", "white")));
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0}pt" height="{height:.0}pt" viewBox="{left:.1} {top:.1} {width:.1} {height:.1}">
<g class="graph" font-family="Helvetica, Arial, sans-serif" text-anchor="middle">
<rect x="{left:.1}" y="{top:.1}" width="{width:.1}" height="{height:.1}" fill="{paper}"/>
{body}</g>
</svg>
"#
    )
}
