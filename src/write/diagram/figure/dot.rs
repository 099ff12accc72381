//! A figure as DOT in which everything has its place, so that Graphviz only draws it.
//!
//! The author's nodes, edges and clusters keep their attributes. Each stroke of ours becomes a further node.

use foldhash::HashSet;

use super::Figure;
use super::sheet::Sheet;
use crate::base::append::Append;
use crate::base::text::utf8_or_latin1;
use crate::read::dot::{Attribute, ListBuffer, quote};
use crate::write::diagram::dot::flat::node_attributes;
use crate::write::diagram::dot::marks::{self, Lettering, rich_lines, rich_text};
use crate::write::diagram::geometry::{Rect, point};
use crate::write::diagram::label::label_of;
use crate::write::diagram::placement::{PlacedBox, coordinates, size_in_inches};
use crate::write::diagram::scene::{Presence, TextPlace};
use crate::write::diagram::shape::{NodeShape, Shape};
use crate::write::diagram::stroke::{Dashes, Form, Pen, Stroke};
use crate::write::dot::Statements;

/// The attributes of a graph that would have Graphviz move things again, or draw its label twice.
const OF_THE_LAYOUT: &[&[u8]] = &[
    b"label", b"ratio", b"rankdir", b"splines", b"concentrate", b"overlap", b"pack", b"packmode", b"scale",
    b"normalize", b"inputscale", b"dim", b"dimen", b"compound",
];

struct Writer {
    out: Vec<u8>,
    statements: Statements,
    /// The names of the nodes and clusters so far.
    names: HashSet<String>,
    added: usize,
}

impl Figure {
    pub(crate) fn to_dot(&self) -> Vec<u8> {
        let names = self.sheets.iter().flat_map(|sheet| &sheet.panel.nodes).map(|node| node.id.clone()).collect();
        let mut out = Vec::new();
        let statements = Statements::open_graph(&mut out, "digraph", Some(&self.name));
        let mut writer = Writer { out, statements, names, added: 0 };
        for sheet in &self.sheets {
            writer.push_sheet(sheet);
        }
        for stroke in &self.strokes {
            writer.push_stroke(stroke);
        }
        if self.is_step {
            // It is wider than anything in it can turn out to be, so that all steps have the same size.
            let size = point(self.bounds.size().x * 1.15 + 8.0, self.bounds.size().y + 8.0);
            let unseen = ListBuffer::of(&[("style", "invis"), ("label", "")]);
            writer.push_extra(Rect::around(self.bounds.center(), size), unseen);
        }
        let mut canvas = ListBuffer::of(&[("outputorder", "nodesfirst"), ("pad", "0.1"), ("margin", "0")]);
        canvas.apply(&self.canvas);
        canvas.set_if_some("size", size_in_inches(self.room));
        canvas.retain(|key, _| !OF_THE_LAYOUT.contains(&key));
        canvas.set("layout", "nop2");
        writer.statements.defaults(&mut writer.out, "graph", &canvas);
        writer.out.text("}\n");
        writer.out
    }
}

fn set_pen(pen: &Pen, is_rounded: bool, list: &mut ListBuffer) {
    let styles = [(is_rounded, "rounded"), (pen.fill.is_some(), "filled"), (pen.dashes != Dashes::Solid, "dashed")];
    let styles: Vec<_> = styles.iter().filter(|(applies, _)| *applies).map(|(_, style)| *style).collect();
    list.set("style", &styles.join(","));
    list.set("color", pen.color.as_deref().unwrap_or("transparent"));
    list.set("penwidth", &pen.width.to_string());
    list.set_if_some("fillcolor", pen.fill.as_ref());
    list.set_all(&[("label", ""), ("fixedsize", "true")]);
}

impl Writer {
    /// A name that starts with `stem` and that nothing has yet.
    fn fresh_name(&mut self, stem: &str) -> String {
        loop {
            self.added += 1;
            let name = format!("{stem}_{}", self.added);
            if self.names.insert(name.clone()) {
                return name;
            }
        }
    }

    fn push_extra(&mut self, frame: Rect, attributes: ListBuffer) {
        let name = self.fresh_name("grundy");
        let mut list = ListBuffer::of(&[("game", "false"), ("shape", "box")]);
        list.apply(&attributes);
        PlacedBox::from(frame).add_place_and_size(&mut list);
        self.statements.node(&mut self.out, &name, &list);
    }

    fn push_stroke(&mut self, stroke: &Stroke) {
        let mut list = ListBuffer::default();
        let mut frame = stroke.bounds();
        match &stroke.form {
            Form::Shape(shape, _, pen) => {
                let name = match shape {
                    Shape::Box | Shape::RoundedBox => "box",
                    Shape::Ellipse => "ellipse",
                    Shape::Polygon(name, _) => name,
                };
                list.set("shape", name);
                set_pen(pen, *shape == Shape::RoundedBox, &mut list);
            }
            Form::Pointer(direction, _, pen) => {
                list.set("shape", "triangle");
                list.set("orientation", ["0", "270", "180", "90"][*direction as usize]);
                set_pen(pen, false, &mut list);
            }
            // Only edges and the fills of nodes have these forms, and Graphviz draws those from their attributes.
            Form::Area(..) | Form::Curve(..) => return,
            Form::Text { text, font, .. } if font.is_bold => {
                list.set("shape", "plaintext");
                list.set_html("label", &rich_text(text, font));
            }
            Form::Text { text, starts_at, font, .. } => {
                list.set("shape", "plaintext");
                list.set("label", &(quote::label(text) + if *starts_at { "\\l" } else { "" }));
                list.set("fontname", &font.family);
                list.set("fontsize", &font.size.to_string());
                list.set("fontcolor", &font.color);
                // A text starts at the left of its node only if the node is wide enough, in whatever font draws it.
                frame.high.x += if *starts_at { frame.size().x * 0.2 } else { 0.0 };
            }
        }
        self.push_extra(frame, list);
    }

    fn push_sheet(&mut self, sheet: &Sheet) {
        let panel = &sheet.panel;
        let placement = &sheet.placement;
        for (group, placed) in panel.groups.iter().zip(&placement.groups) {
            let Some(placed) = placed else { continue };
            let keeps_name = group.name.starts_with("cluster") && self.names.insert(group.name.clone());
            let name = if keeps_name { group.name.clone() } else { self.fresh_name("cluster") };
            let mut list = group.attributes.clone();
            let Rect { low, high } = placed.frame;
            list.set("bb", &format!("{},{}", coordinates(point(low.x, high.y)), coordinates(point(high.x, low.y))));
            match placed.label {
                Some(center) => list.set("lp", &coordinates(center)),
                None => list.set("label", ""),
            }
            self.statements.open_subgraph(&mut self.out, Some(&name)).defaults(&mut self.out, "graph", &list);
            self.statements.close_subgraph(&mut self.out);
        }
        for node in 0..panel.nodes.len() {
            self.push_node(sheet, node);
        }
        for (edge, route) in panel.edges.iter().zip(&placement.routes) {
            if route.curves.is_empty() || edge.presence == Presence::Withheld {
                continue;
            }
            let mut list = edge.attributes.clone();
            list.apply(&marks::edge(edge.mark));
            if panel.is_undirected {
                list.set_default("dir", "none");
            }
            list.retain(|key, _| !matches!(key, b"headport" | b"tailport" | b"lhead" | b"ltail"));
            route.add_to(&mut list);
            self.statements.edge(&mut self.out, &panel.nodes[edge.tail].id, "->", &panel.nodes[edge.head].id, &list);
        }
    }

    fn push_node(&mut self, sheet: &Sheet, index: usize) {
        let mut node = sheet.panel.nodes[index].clone();
        let mut placed = sheet.placement.nodes[index];
        // Graphviz draws transparent text in a pale grey. The layout has kept the answer's room, so blanks can stand for it.
        if let Some(look) = node.mark.as_mut().and_then(|mark| mark.look.as_mut()).filter(|look| look.is_withheld) {
            look.answer = "\u{2007}\n".repeat(look.answer.lines().count());
        }
        let mut list = node_attributes(&node, &node.id, Some(Lettering::Rich));
        // The figure has no `rankdir`, so a record that was turned by that is turned by braces.
        if sheet.panel.is_sideways() && NodeShape::of(list.attributes()).is_record {
            let label = label_of(list.attributes());
            let turned = [b"{", label.value, b"}"].concat();
            list.push("label", Attribute { value: &turned, is_html: label.is_html });
        }
        if let Some((look, center)) = node.look().zip(sheet.values[index]) {
            // The value takes the node's outer label, so that it belongs to the node in SVG. The author's goes on by itself.
            if let Some((label, own_center)) = list.get("xlabel").zip(placed.label) {
                let mut own = node.attributes.clone();
                own.retain(|key, _| key.starts_with(b"font"));
                own.set("shape", "plaintext");
                let text = utf8_or_latin1(label.value).replace("\\N", &node.name);
                own.push("label", Attribute { value: text.as_bytes(), ..label });
                self.push_extra(own_center.into(), own);
            }
            list.set_html("xlabel", &rich_lines(look, node.mark.as_ref().is_some_and(|mark| mark.handle.is_some())));
            placed.label = Some(center);
        }
        let is_withheld = node.look().is_some_and(|look| look.is_withheld && look.place != TextPlace::Beside);
        if !sheet.placement.is_by_graphviz || is_withheld {
            // Graphviz adds the further outlines to the size that it is given.
            placed.frame = placed
                .frame
                .grown(-NodeShape::RING * f64::from(NodeShape::of(list.attributes()).rings.saturating_sub(1)));
        }
        if sheet.placement.is_by_graphviz {
            placed.add_place(&mut list)
        } else {
            placed.add_place_and_size(&mut list)
        }
        if is_withheld {
            placed.add_size(&mut list);
        }
        self.statements.node(&mut self.out, &node.id, &list);
    }
}
