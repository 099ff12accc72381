//! A figure as SVG, for when Graphviz is not installed.
//!
//! It has the common shapes, and rows of text for record and HTML labels. It has no images, links or gradients.

use super::Figure;
use super::paint::{self, Item};
use crate::base::escape::xml;
use crate::write::diagram::geometry::{Point, Rect, rounded};
use crate::write::diagram::palette::channels;
use crate::write::diagram::scene::Handle;
use crate::write::diagram::shape::Shape;
use crate::write::diagram::stroke::{Dashes, Form, Pen, Stroke};

const MARGIN: f64 = 10.0;

impl Figure {
    pub(crate) fn to_svg(&self) -> String {
        let frame = self.bounds.grown(MARGIN);
        let [left, top, width, height] = [frame.low.x, frame.low.y, frame.size().x, frame.size().y].map(rounded);
        let scale = frame.size().scale_to_fit(self.room);
        let [shown_width, shown_height] =
            [width, height].map(|length| if scale < 1.0 { (length * scale).floor() } else { length });
        let paper = color(&self.canvas.attributes().text("bgcolor").unwrap_or_default(), "white");
        let body: String = paint::items(self).iter().map(item).collect();
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{shown_width:.0}pt" height="{shown_height:.0}pt" viewBox="{left} {top} {width} {height}">
<g class="graph" text-anchor="middle">
<rect x="{left}" y="{top}" width="{width}" height="{height}" fill="{paper}"/>
{body}</g>
</svg>
"#
        )
    }
}

/// A Graphviz colour as SVG takes it; `otherwise` if it is not known.
fn color(color: &str, otherwise: &str) -> String {
    match channels(color) {
        None => otherwise.to_owned(),
        Some([.., 0]) => "none".to_owned(),
        Some([red, green, blue, 255]) => format!("#{red:02x}{green:02x}{blue:02x}"),
        Some([red, green, blue, opacity]) => format!("#{red:02x}{green:02x}{blue:02x}{opacity:02x}"),
    }
}

fn item(item: &Item) -> String {
    let is_node = item.class == Some("node");
    let strokes: String =
        item.strokes.iter().enumerate().map(|(index, it)| stroke(it, is_node && index == 0)).collect();
    let Some(class) = item.class else { return strokes.replace("><", ">\n<") + "\n" };
    let handle = item.handle.map(Handle::svg_attributes).unwrap_or_default();
    format!("<g{handle} class=\"{class}\"><title>{}</title>{strokes}</g>\n", xml(&item.title))
}

fn points(points: impl IntoIterator<Item = Point>) -> String {
    points.into_iter().map(|place| format!("{},{}", rounded(place.x), rounded(place.y))).collect::<Vec<_>>().join(" ")
}

fn polygon(corners: impl IntoIterator<Item = Point>, look: &str) -> String {
    format!(r#"<polygon points="{}" {look}/>"#, points(corners))
}

fn paint(pen: &Pen) -> String {
    let fill = pen.fill.as_ref().map_or_else(|| "none".to_owned(), |fill| color(fill, "lightgrey"));
    let Some(line) = &pen.color else { return format!(r#"fill="{fill}""#) };
    let dashes = match pen.dashes {
        Dashes::Solid => "",
        Dashes::Dashed => r#" stroke-dasharray="5,2""#,
        Dashes::Dotted => r#" stroke-dasharray="1,5""#,
    };
    format!(r#"fill="{fill}" stroke="{}" stroke-width="{}"{dashes}"#, color(line, "black"), pen.width)
}

fn shape(shape: Shape, frame: Rect, look: &str) -> String {
    let center = frame.center();
    let size = frame.size();
    let [x, y, left, top, width, height] = [center.x, center.y, frame.low.x, frame.low.y, size.x, size.y].map(rounded);
    match shape {
        Shape::Ellipse => format!(r#"<ellipse cx="{x}" cy="{y}" rx="{}" ry="{}" {look}/>"#, width / 2.0, height / 2.0),
        Shape::Polygon(..) => polygon(shape.corners(frame), look),
        Shape::Box | Shape::RoundedBox => {
            let radius = rounded(shape.corner_radius(frame));
            format!(r#"<rect x="{left}" y="{top}" width="{width}" height="{height}" rx="{radius}" {look}/>"#)
        }
    }
}

/// A page's script finds the outline of a node and the text of a value by their classes.
fn stroke(stroke: &Stroke, is_outline: bool) -> String {
    match &stroke.form {
        Form::Shape(form, frame, pen) => {
            shape(*form, *frame, &(if is_outline { r#"class="outline" "# } else { "" }.to_owned() + &paint(pen)))
        }
        Form::Pointer(direction, frame, pen) => polygon(direction.corners(*frame), &paint(pen)),
        Form::Area(corners, pen) => polygon(corners.clone(), &paint(pen)),
        Form::Curve(curve, pen) => {
            let start = points(curve.points.iter().copied().take(1));
            let rest = points(curve.points.iter().copied().skip(1));
            let solid =
                Pen { dashes: Dashes::Solid, fill: pen.color.clone(), width: pen.width.min(1.5), ..pen.clone() };
            let heads = curve.arrowheads().map(|head| polygon(head, &paint(&solid)));
            format!(r#"<path d="M{start} C{rest}" {}/>{}"#, paint(pen), heads.collect::<String>())
        }
        Form::Text { text, at, starts_at, font } => {
            let family = if font.is_serif() { "Times, serif" } else { "Helvetica, Arial, sans-serif" };
            let family = if font.is_monospaced() { "Courier, monospace" } else { family };
            let flags = [
                (stroke.role == "value", r#" class="value""#),
                (*starts_at, r#" text-anchor="start""#),
                (font.is_bold, r#" font-weight="bold""#),
            ];
            let flags: String = flags.iter().filter(|(applies, _)| *applies).map(|(_, flag)| *flag).collect();
            // SVG would drop the spaces that line the rows of a board up.
            let text = xml(&if font.is_monospaced() { text.replace(' ', "\u{a0}") } else { text.clone() });
            let x = rounded(at.x);
            let y = rounded(at.y + font.size * 0.35);
            let size = font.size;
            let fill = color(&font.color, "black");
            format!(
                r#"<text{flags} x="{x}" y="{y}" font-family="{family}" font-size="{size}" fill="{fill}">{text}</text>"#
            )
        }
    }
}
