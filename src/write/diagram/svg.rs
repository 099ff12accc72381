//! SVG without Graphviz. layout-rs places the nodes and routes the edges; the drawing is done here.

use std::fmt::Write;

use layout::core::base::Orientation;
use layout::core::format::{ClipHandle, RenderBackend};
use layout::core::geometry::Point;
use layout::core::style::StyleAttr;
use layout::std_shapes::shapes::{Arrow, Element, ShapeKind};
use layout::topo::layout::VisualGraph;

use super::svg_label::Label;
use crate::read::dot::{Attribute, Attributes, Detail, Drawing, Graphs};
use crate::text::utf8_or_latin1;
use crate::write::escape::xml;
use crate::{Error, ReadOptions, Result, Source};

/// layout-rs recurses along paths.
const STACK: usize = 256 << 20;
const MARGIN: f64 = 14.0;

/// Lays out the first graph of `dot` as SVG, without Graphviz.
///
/// The result is simplified: it has no clusters, ranks or ports, every node is a box or an ellipse, and
/// record and HTML labels become rows of text.
pub fn layout_svg(dot: &[u8]) -> Result<Vec<u8>> {
    let source = Source::from_bytes("diagram", dot, &ReadOptions::default())?;
    let drawing = Graphs::new(&source, 0, Detail::Marks)
        .next_drawing()?
        .ok_or_else(|| Error::input("there is no graph to draw"))?;
    let drawn = std::thread::scope(|scope| {
        Ok::<_, Error>(std::thread::Builder::new().stack_size(STACK).spawn_scoped(scope, || draw(&drawing))?.join())
    })?;
    drawn
        .map(String::into_bytes)
        .map_err(|_| Error::input("this graph could not be laid out").with_help("install Graphviz, from graphviz.org"))
}

fn text_of(attributes: Attributes<'_>, key: &str, default: &str) -> String {
    attributes.value(key).map_or_else(
        || default.to_owned(),
        |value| utf8_or_latin1(value).split(':').next().unwrap_or(default).to_owned(),
    )
}

fn number_of(attributes: Attributes<'_>, key: &str, default: f64) -> f64 {
    text_of(attributes, key, "").parse().ok().filter(|number| (0.0..200.0).contains(number)).unwrap_or(default)
}

fn stroke(attributes: Attributes<'_>) -> String {
    let dashes = if attributes.has_style("dashed") {
        r#" stroke-dasharray="5,3""#
    } else if attributes.has_style("dotted") {
        r#" stroke-dasharray="1,4""#
    } else {
        ""
    };
    format!(
        r#"stroke="{}" stroke-width="{}"{dashes}"#,
        xml(&text_of(attributes, "color", "black")),
        number_of(attributes, "penwidth", 1.0)
    )
}

struct Node<'a> {
    name: String,
    attributes: Attributes<'a>,
    label: Label,
    is_round: bool,
    size: Point,
}

impl<'a> Node<'a> {
    fn new(drawing: &'a Drawing, node: u32) -> Self {
        let (name, attributes) = (utf8_or_latin1(drawing.names.get(node)).into_owned(), drawing.node_attributes(node));
        let shape = text_of(attributes, "shape", "ellipse");
        let mut text = attributes.get("label").unwrap_or(Attribute { value: b"\\N", is_html: false });
        let beside =
            attributes.value("xlabel").filter(|_| !text.is_html).map(|beside| [text.value, b"\\n", beside].concat());
        text.value = beside.as_deref().unwrap_or(text.value);
        let label = Label::new(text, &name, shape.ends_with("record"), number_of(attributes, "fontsize", 13.0));
        let (is_round, (width, height)) =
            (["ellipse", "oval", "circle", "doublecircle", "point"].contains(&shape.as_str()), label.size());
        let size = if is_round {
            Point::new(width * 1.3 + 8.0, height * 1.3 + 6.0)
        } else {
            Point::new(width + 10.0, height + 10.0)
        };
        Self { name, attributes, label, is_round, size: Point::new(size.x.max(40.0), size.y.max(28.0)) }
    }

    fn draw(&self, Point { x, y }: Point, svg: &mut String) {
        let attributes = self.attributes;
        let fill = if attributes.has_style("filled") {
            text_of(attributes, "fillcolor", &text_of(attributes, "color", "lightgrey"))
        } else {
            "none".to_owned()
        };
        let is_bare = matches!(attributes.value("shape"), Some(b"none" | b"plain" | b"plaintext"))
            && attributes.value("peripheries") != Some(b"1");
        let look = format!(r#"fill="{}" {}"#, xml(&fill), if is_bare { String::new() } else { stroke(attributes) });
        let (id, Point { x: width, y: height }) = (
            attributes.value("id").map_or_else(String::new, |id| format!(r#" id="{}""#, xml(&utf8_or_latin1(id)))),
            self.size,
        );
        let _ = write!(svg, r#"<g{id} class="node"><title>{}</title>"#, xml(&self.name));
        let _ = if self.is_round {
            write!(svg, r#"<ellipse cx="{x:.1}" cy="{y:.1}" rx="{:.1}" ry="{:.1}" {look}/>"#, width / 2.0, height / 2.0)
        } else {
            write!(
                svg,
                r#"<rect x="{:.1}" y="{:.1}" width="{width:.1}" height="{height:.1}" rx="7" {look}/>"#,
                x - width / 2.0,
                y - height / 2.0
            )
        };
        self.label.draw((x, y), &text_of(attributes, "fontcolor", "black"), svg);
        *svg += "</g>\n";
    }
}

/// Collects the curves that layout-rs routes: the edge's number, its points, and whether its head is at the start.
#[derive(Default)]
struct Routes(Vec<(usize, Vec<Point>, bool)>);

impl RenderBackend for Routes {
    fn draw_arrow(
        &mut self,
        path: &[(Point, Point)],
        _: bool,
        head: (bool, bool),
        _: &StyleAttr,
        edge: Option<String>,
        _: &str,
    ) {
        let points = path.iter().flat_map(|&(a, b)| [a, b]).collect();
        self.0.extend(edge.and_then(|edge| edge.parse().ok()).map(|edge| (edge, points, head.0)));
    }

    fn draw_rect(&mut self, _: Point, _: Point, _: &StyleAttr, _: Option<String>, _: Option<ClipHandle>) {}
    fn draw_line(&mut self, _: Point, _: Point, _: &StyleAttr, _: Option<String>) {}
    fn draw_circle(&mut self, _: Point, _: Point, _: &StyleAttr, _: Option<String>) {}
    fn draw_text(&mut self, _: Point, _: &str, _: &StyleAttr) {}

    fn create_clip(&mut self, _: Point, _: Point, _: usize) -> ClipHandle {
        0
    }
}

fn is_hidden(attributes: Attributes<'_>) -> bool {
    attributes.has_style("invis") || attributes.has_style("invisible")
}

fn draw(drawing: &Drawing) -> String {
    let graph = drawing.graph_attributes();
    let orientation = if matches!(graph.value("rankdir"), Some(b"LR" | b"RL")) {
        Orientation::LeftToRight
    } else {
        Orientation::TopToBottom
    };
    let nodes: Vec<Node<'_>> = (0..drawing.names.len() as u32).map(|node| Node::new(drawing, node)).collect();
    let (mut layout, mut routes, edges) =
        (VisualGraph::new(orientation), Routes::default(), drawing.edges.iter().collect::<Vec<_>>());
    let element = |node: &Node<'_>| {
        let mut element = Element::create(
            if node.is_round { ShapeKind::new_circle("") } else { ShapeKind::new_box("") },
            StyleAttr::simple(),
            orientation,
            node.size,
        );
        element.pos =
            layout::core::geometry::Position::new(Point::zero(), node.size, Point::zero(), Point::new(30.0, 44.0));
        element
    };
    let handles: Vec<_> = nodes.iter().map(|node| layout.add_node(element(node))).collect();
    for (edge, &(tail, head)) in edges
        .iter()
        .enumerate()
        .filter(|&(edge, _)| !drawing.is_restatement(edge) && !is_hidden(drawing.edge_attributes(edge)))
    {
        layout.add_edge(
            Arrow::simple_with_properties("", edge.to_string()),
            handles[tail as usize],
            handles[head as usize],
        );
    }
    if !nodes.is_empty() {
        layout.do_it(false, false, false, &mut routes);
    }
    let (mut body, mut corners) = (String::new(), Vec::new());
    for (edge, points, is_reversed) in routes.0.iter().filter(|route| route.1.len() >= 4) {
        let (tail, head) = edges[*edge];
        let _ = write!(
            body,
            r#"<g class="edge"><title>{}-&gt;{}</title>"#,
            xml(&nodes[tail as usize].name),
            xml(&nodes[head as usize].name)
        );
        corners.extend(draw_edge(
            drawing.edge_attributes(*edge),
            points,
            *is_reversed,
            drawing.header.is_directed,
            &mut body,
        ));
        body += "</g>\n";
    }
    for (node, &handle) in nodes.iter().zip(&handles).filter(|(node, _)| !is_hidden(node.attributes)) {
        let (center, half) = (layout.pos(handle).center(), node.size.scale(0.5));
        node.draw(center, &mut body);
        corners.extend([center.sub(half), center.add(half)]);
    }
    let bound = |pick: fn(f64, f64) -> f64| {
        corners.iter().copied().reduce(|a, b| Point::new(pick(a.x, b.x), pick(a.y, b.y))).unwrap_or_else(Point::zero)
    };
    let (low, high) = (bound(f64::min), bound(f64::max));
    let caption = Label::new(graph.get("label").unwrap_or(Attribute { value: b"", is_html: false }), "", false, 12.0);
    let (middle, (caption_width, caption_height)) = ((low.x + high.x) / 2.0, caption.size());
    caption.draw((middle, high.y + MARGIN + caption_height / 2.0), &text_of(graph, "fontcolor", "black"), &mut body);
    let (width, height) =
        ((high.x - low.x).max(caption_width) + 2.0 * MARGIN, high.y - low.y + caption_height + 3.0 * MARGIN);
    let (left, top, paper) = (middle - width / 2.0, low.y - MARGIN, xml(&text_of(graph, "bgcolor", "white")));
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0}pt" height="{height:.0}pt" viewBox="{left:.1} {top:.1} {width:.1} {height:.1}">
<g class="graph" font-family="Helvetica, Arial, sans-serif" text-anchor="middle">
<rect x="{left:.1}" y="{top:.1}" width="{width:.1}" height="{height:.1}" fill="{paper}"/>
{body}</g>
</svg>
"#
    )
}

/// Returns points that the picture must take in.
fn draw_edge(
    attributes: Attributes<'_>,
    points: &[Point],
    is_reversed: bool,
    is_directed: bool,
    svg: &mut String,
) -> Vec<Point> {
    let pair = |point: &Point| format!("{:.1},{:.1}", point.x, point.y);
    let rest: String = points[4..]
        .chunks(2)
        .map(|curve| format!(" S{}", curve.iter().map(pair).collect::<Vec<_>>().join(" ")))
        .collect();
    let _ = write!(
        svg,
        r#"<path d="M{} C{} {} {}{rest}" fill="none" {}/>"#,
        pair(&points[0]),
        pair(&points[1]),
        pair(&points[2]),
        pair(&points[3]),
        stroke(attributes)
    );
    let (first, last) = ((points[0], points[1]), (points[points.len() - 1], points[points.len() - 2]));
    let (at_tail, at_head) = if is_reversed { (last, first) } else { (first, last) };
    let heads = match attributes.value("dir") {
        Some(b"back") => vec![at_tail],
        Some(b"both") => vec![at_tail, at_head],
        Some(b"none") => Vec::new(),
        dir => (is_directed || dir.is_some()).then_some(at_head).into_iter().collect(),
    };
    for (tip, behind) in heads {
        let back =
            behind.sub(tip).scale((7.0 + number_of(attributes, "penwidth", 1.0)) / behind.distance_to(tip).max(0.01));
        let side = Point::new(back.y, -back.x).scale(0.36);
        let _ = write!(
            svg,
            r#"<polygon points="{} {} {}" fill="{}"/>"#,
            pair(&tip),
            pair(&tip.add(back).add(side)),
            pair(&tip.add(back).sub(side)),
            xml(&text_of(attributes, "color", "black"))
        );
    }
    let mut corners = points.to_vec();
    if let Some(label) = attributes.get("label").map(|label| Label::new(label, "", false, 10.0)) {
        let middle =
            if points.len() == 4 { points[0].add(points[3]).scale(0.5) } else { points[points.len() / 4 * 2 + 1] };
        let half = Point::new(label.size().0, label.size().1).scale(0.5);
        let (corner, size) = (middle.sub(half), half.scale(2.0));
        let _ = write!(
            svg,
            r#"<rect x="{:.1}" y="{:.1}" width="{:.1}" height="{:.1}" fill="white" opacity="0.85"/>"#,
            corner.x, corner.y, size.x, size.y
        );
        label.draw((middle.x, middle.y), "black", svg);
        corners.extend([corner, middle.add(half)]);
    }
    corners
}
