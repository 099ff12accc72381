//! The game on one page: its shapes are positions, named by their text, and its arrows are moves.

use foldhash::{HashMap, HashSet};

use super::cells::{Cell, CellType, Cells};
use crate::base::error::{Setting, remedy};
use crate::base::text::{boolean, counted, listed, one_line, quoted};
use crate::read::dot::MAX_DEPTH;
use crate::read::doubt::Doubt;
use crate::read::formats::listing::{Arrows, Context, Listing, Node};
use crate::read::formats::sketch::{Sketch, Stroke};
use crate::read::formats::xml;
use crate::read::game::{Look, Ways, says_legend};
use crate::read::input::Fault;
use crate::theory::graph::{Entry, Frame, Outline};

/// The shapes that people use to remark on a drawing. One of them is a position only if an arrow ends at it.
const REMARKS: &[&str] = &["note", "note2", "callout", "image", "curlyBracket", "line", "swimlane", "group"];

/// What a cell has from the cells around it.
#[derive(Clone, Copy, Default)]
struct Surroundings {
    /// The point that its place is measured from.
    origin: [f32; 2],
    /// Whether it lies in a hidden layer or in a legend.
    is_decoration: bool,
}

struct Page<'a> {
    sketch: Sketch<'a>,
    by_id: HashMap<&'a str, &'a Cell>,
    /// What each cell that holds others passes on to them.
    passed_on: HashMap<&'a str, Surroundings>,
}

pub(super) fn listing(context: Context<'_>, cells: &Cells) -> Result<Listing, Fault> {
    let by_id = cells.all.iter().map(|cell| (&*cell.id, cell)).collect();
    let mut page = Page { sketch: Sketch::new(context), by_id, passed_on: HashMap::default() };
    let parents: HashSet<&str> = cells.all.iter().map(|cell| &*cell.parent).collect();
    let mut arrow_labels = HashMap::<&str, Vec<String>>::default();
    for cell in cells.all.iter().filter(|cell| cell.cell_type == CellType::Shape) {
        if page.by_id.get(&*cell.parent).is_some_and(|parent| parent.cell_type == CellType::Arrow) {
            arrow_labels.entry(&cell.parent).or_default().push(cell.text());
        } else {
            page.add_shape(cell, parents.contains(&*cell.id))?;
        }
    }
    let mut loose = Vec::new();
    for cell in cells.all.iter().filter(|cell| cell.cell_type == CellType::Arrow) {
        let stroke = page.stroke(cell, arrow_labels.remove(&*cell.id).unwrap_or_default())?;
        match cell.ends.each_ref().map(|id| page.sketch.find(id)) {
            [Some(tail), Some(head)] => page.sketch.link(&[tail], &[head], stroke),
            // A line with no arrowhead that touches nothing is a rule or a border.
            [None, None] if stroke.arrows == Arrows::Drawn(Ways::BOTH) => {}
            _ if stroke.is_decoration => {}
            ends => loose.push((ends, cell.offset)),
        }
    }
    page.doubt_loose(&loose);
    Ok(page.sketch.finish())
}

fn look(cell: &Cell, text: &str) -> Look {
    let is_none = |key| cell.style(key) == Some("none");
    match cell.shape() {
        _ if cell.style("opacity") == Some("0") && text.is_empty() => Look::Invisible,
        "startState" | "waypoint" => Look::Point,
        "text" | "edgeLabel" if cell.style("strokeColor").is_none_or(|colour| colour == "none") => Look::Bare,
        _ if is_none("strokeColor") && is_none("fillColor") => Look::Bare,
        _ => Look::Outlined,
    }
}

fn outline(cell: &Cell) -> Outline {
    match cell.shape() {
        "ellipse" | "doubleEllipse" | "startState" | "endState" => Outline::Ellipse,
        "rhombus" => Outline::Diamond,
        _ if cell.style("rounded") == Some("1") => Outline::RoundedBox,
        _ => Outline::Box,
    }
}

impl<'a> Page<'a> {
    /// What `cell` has from its parent. Parents usually come first in the text, but need not.
    fn surroundings(&mut self, cell: &'a Cell) -> Result<Surroundings, Fault> {
        let mut unknown = Vec::new();
        let mut id = &*cell.parent;
        while !id.is_empty()
            && !self.passed_on.contains_key(id)
            && let Some(&parent) = self.by_id.get(id)
        {
            if unknown.len() == MAX_DEPTH {
                let text = format!("groups are nested more than {MAX_DEPTH} levels deep");
                return Err(Fault::at(cell.offset, text, "ungroup some of them").too_large());
            }
            unknown.push(parent);
            id = &parent.parent;
        }
        let mut around = self.passed_on.get(id).copied().unwrap_or_default();
        for parent in unknown.into_iter().rev() {
            around.origin = [0, 1].map(|axis| around.origin[axis] + parent.bounds[axis]);
            around.is_decoration |= parent.is_hidden || says_legend(&parent.text());
            self.passed_on.insert(&parent.id, around);
        }
        Ok(around)
    }

    fn add_shape(&mut self, cell: &'a Cell, holds_others: bool) -> Result<(), Fault> {
        if self.sketch.find(&cell.id).is_some() {
            return Err(xml::fault(cell.offset, format!("two shapes have the identifier {}", quoted(&cell.id))));
        }
        let around = self.surroundings(cell)?;
        let text = cell.text();
        let node = self.sketch.node(&cell.id, cell.offset);
        if !text.is_empty() {
            self.sketch.listing.set_name(node, &one_line(&text));
        }
        let [left, top, width, height] = cell.bounds;
        let frame = Frame::from_corner([left + around.origin[0], top + around.origin[1], width, height], outline(cell));
        self.sketch.listing.frames.extend(frame.map(|frame| (node, frame)));
        let shape = self.sketch.shape(node);
        shape.look = look(cell, &text);
        shape.is_decoration = around.is_decoration || cell.is_hidden;
        shape.needs_link =
            holds_others || text.is_empty() || shape.look == Look::Bare || REMARKS.contains(&cell.shape());
        shape.text = Some(text);
        shape.set_look("shape", Some(cell.shape()).filter(|name| !name.is_empty()).unwrap_or("box"));
        for (key, style_key) in [("fillcolor", "fillColor"), ("color", "strokeColor")] {
            if let Some(colour) = cell.style(style_key).filter(|&colour| colour != "default") {
                shape.set_look(key, colour);
            }
        }
        for (key, value) in &cell.data {
            self.sketch.set_attribute(node, key, value, cell.offset);
        }
        Ok(())
    }

    /// What the arrow `cell` shows. `labels` are the texts that were dropped on it.
    fn stroke(&mut self, cell: &'a Cell, labels: Vec<String>) -> Result<Stroke, Fault> {
        let mut stroke = Stroke::at(cell.offset);
        let texts: Vec<_> = std::iter::once(cell.text()).chain(labels).filter(|text| !text.is_empty()).collect();
        stroke.label = texts.join("\n");
        let has_head = |key, usual| cell.shape() != "link" && cell.style(key).map_or(usual, |head| head != "none");
        stroke.arrows = Arrows::Drawn(Ways::of_arrowheads(has_head("startArrow", false), has_head("endArrow", true)));
        let is_unseen =
            cell.is_hidden || cell.style("strokeColor") == Some("none") || cell.style("opacity") == Some("0");
        stroke.is_decoration = is_unseen || self.surroundings(cell)?.is_decoration;
        for (key, value) in cell.data.iter().filter(|(_, value)| !value.is_empty()) {
            if let ("game", Some(is_game)) = (&**key, boolean(value.as_bytes())) {
                stroke.is_decoration = !is_game;
            } else if self.sketch.context.wanted().of_move(key.as_bytes()) {
                Entry::text(key, value).push_to(&mut stroke.attributes);
            }
        }
        Ok(stroke)
    }

    /// Reports the arrows that are not attached at both ends. Each comes with the ends that it has, and its offset.
    fn doubt_loose(&mut self, loose: &[([Option<Node>; 2], usize)]) {
        let Some(&(_, at)) = loose.first() else { return };
        let describe = |(ends, _): &([Option<Node>; 2], usize)| {
            let (side, node) = match *ends {
                [Some(tail), _] => ("from", tail),
                [_, Some(head)] => ("to", head),
                _ => return "from nothing".to_owned(),
            };
            format!("{side} {}", quoted(self.sketch.shape(node).text.as_deref().unwrap_or_default()))
        };
        let arrows = listed(loose.iter().map(describe), 10);
        let verb = if loose.len() == 1 { "is" } else { "are" };
        let text =
            format!("{} {verb} not attached at both ends, and not read: {arrows}", counted(loose.len(), "arrow"));
        let remedy = remedy!["drag each loose end onto its shape; to name the start, write ", Setting::Start];
        self.sketch.listing.report(Doubt::at(at, text, remedy));
    }
}
