//! The game on one page: its shapes are positions, named by their text, and its arrows are moves.

use foldhash::{HashMap, HashSet};

use super::cells::{Cell, CellType, Cells};
use crate::base::text::{boolean, counted, listed, one_line, quoted};
use crate::read::dot::MAX_DEPTH;
use crate::read::doubt::Doubt;
use crate::read::formats::listing::{Arrows, Context, Listing, Node};
use crate::read::formats::sketch::{Sketch, Stroke};
use crate::read::formats::xml;
use crate::read::game::{Grouping, Look, Tip, Ways};
use crate::read::input::Fault;
use crate::theory::graph::{Entry, Frame, Outline};

/// The shapes that people use to remark on a drawing. One of them is a position only if an arrow ends at it.
const REMARKS: &[&str] = &["note", "note2", "callout", "image", "curlyBracket", "line", "swimlane", "group"];

/// A loose end that is no further than this from a shape may be meant to be attached to it.
const NEAR: f32 = 30.0;
/// The most boxes titled as a key that are searched for the shapes that lie on them.
const MOST_KEYS: usize = 8;

/// What a cell has from the cells around it.
#[derive(Clone, Copy, Default)]
struct Surroundings {
    /// The point that its place is measured from.
    origin: [f32; 2],
    /// Whether it lies in a hidden layer.
    is_hidden: bool,
    grouping: Grouping,
}

struct Page<'a> {
    sketch: Sketch<'a>,
    by_id: HashMap<&'a str, &'a Cell>,
    /// What each cell that holds others passes on to them.
    passed_on: HashMap<&'a str, Surroundings>,
    /// The corner and the size of each shape on the page, apart from those that hold others.
    boxes: Vec<(Node, [f32; 4])>,
}

/// An arrow that is not attached at both ends.
struct LooseArrow {
    /// The shapes at its tail and at its head.
    ends: [Option<Node>; 2],
    /// Where its tail is on the page, if that is loose and the head has the only arrowhead.
    origin: Option<[f32; 2]>,
    offset: usize,
}

pub(super) fn listing(context: Context<'_>, cells: &Cells) -> Result<Listing, Fault> {
    let by_id = cells.all.iter().map(|cell| (&*cell.id, cell)).collect();
    let mut page = Page { sketch: Sketch::new(context), by_id, passed_on: HashMap::default(), boxes: Vec::new() };
    let parents: HashSet<&str> = cells.all.iter().map(|cell| &*cell.parent).collect();
    let mut arrow_labels = HashMap::<&str, Vec<String>>::default();
    for cell in cells.all.iter().filter(|cell| cell.cell_type == CellType::Shape) {
        if page.by_id.get(&*cell.parent).is_some_and(|parent| parent.cell_type == CellType::Arrow) {
            arrow_labels.entry(&cell.parent).or_default().push(cell.text());
        } else {
            page.add_shape(cell, parents.contains(&*cell.id))?;
        }
    }
    page.find_keys();
    let conventions = context.options.conventions();
    let mut loose = Vec::new();
    let mut reached = HashSet::default();
    for cell in cells.all.iter().filter(|cell| cell.cell_type == CellType::Arrow) {
        let stroke = page.stroke(cell, arrow_labels.remove(&*cell.id).unwrap_or_default())?;
        let drawn = stroke.arrows.heads();
        let around = page.surroundings(cell)?;
        match cell.ends.each_ref().map(|id| page.sketch.find(id)) {
            [Some(tail), Some(head)] => {
                reached.insert(conventions.pointing(drawn, (tail, head)).1);
                page.sketch.link(&[tail], &[head], stroke);
            }
            // A line with no arrowhead that touches nothing is a rule or a border, and an arrow in a key is a sample.
            [None, None] if drawn == Ways::NEITHER || around.grouping == Grouping::Key => {}
            _ if stroke.is_decoration => {}
            ends => {
                let (tail, head) = conventions.pointing(drawn, (0, 1));
                let point = if drawn.forward != drawn.backward { cell.loose_ends[tail] } else { None };
                let origin = point.map(|[x, y]| [x + around.origin[0], y + around.origin[1]]);
                loose.push(LooseArrow { ends: [ends[tail], ends[head]], origin, offset: cell.offset });
            }
        }
    }
    match loose[..] {
        [LooseArrow { ends: [None, Some(head)], origin: Some(origin), offset }]
            if !conventions.literal
                && !conventions.is_board
                && !reached.contains(&head)
                && page.is_clear(origin, head) =>
        {
            page.sketch.point_from_nowhere(head, offset);
        }
        _ => page.doubt_loose(&loose),
    }
    Ok(page.sketch.finish())
}

/// Whether a point lies within `margin` of a box.
fn is_within([x, y]: [f32; 2], [left, top, width, height]: [f32; 4], margin: f32) -> bool {
    (left - margin..=left + width + margin).contains(&x) && (top - margin..=top + height + margin).contains(&y)
}

fn look(cell: &Cell, text: &str) -> Look {
    let is_none = |key| cell.style(key) == Some("none");
    match cell.shape() {
        _ if cell.style("opacity") == Some("0") && text.is_empty() => Look::Invisible,
        "startState" | "waypoint" => Look::Point,
        "note" | "note2" | "callout" => Look::Note,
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
            around.is_hidden |= parent.is_hidden;
            around.grouping = around.grouping.max(Grouping::titled(&parent.text()));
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
        let bounds = [left + around.origin[0], top + around.origin[1], width, height];
        if !holds_others {
            self.boxes.push((node, bounds));
        }
        let frame = Frame::from_corner(bounds, outline(cell));
        self.sketch.listing.frames.extend(frame.map(|frame| (node, frame)));
        let shape = self.sketch.shape(node);
        shape.look = look(cell, &text);
        shape.is_decoration = around.is_hidden || cell.is_hidden;
        shape.grouping = around.grouping;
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
        let tip = |key, usual| Tip::named(cell.style(key).unwrap_or(usual).as_bytes());
        let drawn = Ways::of_tips(tip("startArrow", "none"), tip("endArrow", "classic"));
        stroke.arrows = Arrows::Drawn(if cell.shape() == "link" { Ways::NEITHER } else { drawn });
        let is_unseen =
            cell.is_hidden || cell.style("strokeColor") == Some("none") || cell.style("opacity") == Some("0");
        let around = self.surroundings(cell)?;
        stroke.is_decoration = is_unseen || around.is_hidden || around.grouping == Grouping::Legend;
        for (key, value) in cell.data.iter().filter(|(_, value)| !value.is_empty()) {
            if let ("game", Some(is_game)) = (&**key, boolean(value.as_bytes())) {
                stroke.is_decoration = !is_game;
            } else if self.sketch.context.wanted().of_move(key.as_bytes()) {
                Entry::text(key, value).push_to(&mut stroke.attributes);
            }
        }
        Ok(stroke)
    }

    /// Takes a box that is titled as a key or a legend for a key, together with the shapes that merely lie on it.
    fn find_keys(&mut self) {
        let is_titled = |(node, _): &(Node, [f32; 4])| {
            self.sketch.shape(*node).text.as_deref().is_some_and(|text| Grouping::titled(text) != Grouping::Plain)
        };
        let keys: Vec<_> = self.boxes.iter().copied().filter(is_titled).take(MOST_KEYS).collect();
        for (_, key) in keys {
            let lies_on_it = |&&(_, [left, top, width, height]): &&(Node, [f32; 4])| {
                width > 0.0 && is_within([left, top], key, 1.0) && is_within([left + width, top + height], key, 1.0)
            };
            let members: Vec<_> = self.boxes.iter().filter(lies_on_it).collect();
            if members.len() > 1 {
                for &(node, _) in members {
                    let shape = self.sketch.shape(node);
                    shape.grouping = shape.grouping.max(Grouping::Key);
                }
            }
        }
    }

    /// Whether no shape but `own` and mere text is near `point`.
    fn is_clear(&mut self, point: [f32; 2], own: Node) -> bool {
        let mut near = self.boxes.iter().filter(|&&(node, bounds)| node != own && is_within(point, bounds, NEAR));
        let is_text = |sketch: &mut Sketch<'_>, node| sketch.shape(node).look == Look::Bare;
        // If the positions themselves are text, the arrow may come from one.
        let ignores_text = !is_text(&mut self.sketch, own);
        near.all(|&(node, _)| ignores_text && is_text(&mut self.sketch, node))
    }

    /// Reports the arrows that are not attached at both ends.
    fn doubt_loose(&mut self, loose: &[LooseArrow]) {
        let Some(at) = loose.first().map(|arrow| arrow.offset) else { return };
        let describe = |LooseArrow { ends, .. }: &LooseArrow| {
            let (side, node) = match *ends {
                [Some(tail), _] => ("from", tail),
                [_, Some(head)] => ("to", head),
                _ => return "from nothing".to_owned(),
            };
            format!("{side} {}", quoted(self.sketch.shape(node).text.as_deref().unwrap_or_default()))
        };
        let arrows = listed(loose.iter().map(describe), 10);
        let verb = if loose.len() == 1 { "is" } else { "are" };
        let text = format!(
            "{} {verb} not attached at both ends, and may be meant as a move or not: {arrows}",
            counted(loose.len(), "arrow")
        );
        let remedy = "if it is a move, drag its loose end onto its shape; if not, give it game=false under Edit Data";
        self.sketch.listing.report(Doubt::at(at, text, remedy));
    }
}
