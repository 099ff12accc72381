//! Finds room next to a node for its value, its tokens and the mark of the start.
//!
//! Places all round the node are tried, and some in its corners. The best is one that no line crosses and that covers
//! nothing, then one that is plainly nearer to this node than to any other, and then one that is close and has air.

use std::f64::consts::TAU;

use foldhash::HashMap;

use super::sheet::Sheet;
use crate::read::game::is_invisible;
use crate::write::diagram::geometry::{Curve, Point, Rect, point, straight};
use crate::write::diagram::palette::{QUIET, TOKEN, is_dark};
use crate::write::diagram::placement::PlacedBox;
use crate::write::diagram::scene::{Node, ROOM_TO_WRITE, TextPlace};
use crate::write::diagram::shape::{NodeShape, Shape};
use crate::write::diagram::stroke::{Direction, Font, Form, Pen, Stroke};

/// The side of the squares by which the points of lines are looked up.
const CELL: f64 = 24.0;
/// How far from a node anything can matter to what is put beside it, apart from the size of that.
const NEIGHBOURHOOD: f64 = 30.0;
/// How far from its node a value may stand.
const GAPS_OF_VALUES: [f64; 4] = [2.5, 5.0, 8.0, 12.0];
/// The size of the box in which a student writes a value.
const ANSWER_BOX: Point = point(12.0, 12.0);
pub(super) const POINTER_SIZE: Point = point(11.0, 11.0);
pub(super) const TOKEN_SIZE: f64 = 14.0;

/// All that is on a sheet so far.
struct Obstacles {
    /// The outline of each node; `None` for one that cannot be seen.
    nodes: Vec<Option<(Shape, Rect)>>,
    labels: Vec<Rect>,
    /// Points along every line, by their square.
    lines: HashMap<(i64, i64), Vec<Point>>,
    middle: Point,
}

/// A place that something could take.
#[derive(Clone, Copy)]
struct Candidate {
    frame: Rect,
    /// How far it is from its node; negative if it overlaps that.
    gap: f64,
    /// What it costs before any obstacle is counted.
    cost: f64,
    /// The way from it to its node.
    direction: Direction,
}

fn cell(place: Point) -> (i64, i64) {
    ((place.x / CELL).floor() as i64, (place.y / CELL).floor() as i64)
}

impl Obstacles {
    fn new(sheet: &Sheet) -> Self {
        let panel = &sheet.panel;
        let placement = &sheet.placement;
        let outline = |(node, placed): (&Node, &PlacedBox)| {
            (!is_invisible(node.attributes.attributes()))
                .then(|| (NodeShape::of(node.fitted().attributes()).outline, placed.frame))
        };
        let visible =
            panel.edges.iter().zip(&placement.routes).filter(|(edge, _)| !is_invisible(edge.attributes.attributes()));
        let border = |frame: Rect| {
            let corners = frame.corners();
            Curve::new(&[0, 1, 2, 3].map(|side| straight(corners[side], corners[(side + 1) % 4])), [false; 2])
        };
        let borders: Vec<_> = placement.groups.iter().flatten().map(|placed| border(placed.frame)).collect();
        let mut lines = HashMap::<_, Vec<_>>::default();
        for place in visible.flat_map(|(_, route)| &route.curves).chain(&borders).flat_map(|curve| curve.samples(2.0)) {
            lines.entry(cell(place)).or_default().push(place);
        }
        Self {
            nodes: panel.nodes.iter().zip(&placement.nodes).map(outline).collect(),
            labels: sheet.outer_labels().into_iter().chain(placement.strokes.iter().map(Stroke::bounds)).collect(),
            lines,
            middle: Rect::holding(placement.nodes.iter().map(|placed| placed.frame)).center(),
        }
    }

    /// The places for a box of `size` at `gaps` from a node, in each of `directions`, and inside the node's corners.
    fn candidates(&self, node: usize, text: Point, size: Point, gaps: &[f64], directions: u32) -> Vec<Candidate> {
        let Some((shape, frame)) = self.nodes[node] else { return Vec::new() };
        // What stands on the outer side of a drawing is least in the way, and next to that what stands above.
        let liked = ((frame.center() - self.middle).with_length(1.0) + point(0.0, -0.6)).with_length(1.0);
        let mut candidates = Vec::new();
        for index in 0..directions {
            let angle = TAU * f64::from(index) / f64::from(directions);
            let step = point(angle.sin(), -angle.cos());
            let direction =
                [Direction::Down, Direction::Left, Direction::Up, Direction::Right][(4 * index / directions) as usize];
            let at = |distance: f64| Rect::around(frame.center() + step * distance, size);
            for &gap in gaps {
                // The gap grows with the distance, so halving finds the distance that gives it.
                let mut near = 0.0;
                let mut far = frame.size().length() + size.length() + gap.abs();
                for _ in 0..16 {
                    let middle = (near + far) / 2.0;
                    if shape.gap_to(frame, at(middle)) < gap { near = middle } else { far = middle }
                }
                let cost = 2.0 * (gap - gaps[0]).abs() + 1.5 * (step - liked).length();
                candidates.push(Candidate { frame: at(far), gap, cost, direction });
            }
        }
        let room = (frame.size() * if shape == Shape::Ellipse { 0.72 } else { 1.0 } - size - point(4.0, 4.0)) * 0.5;
        if room.x.min(room.y) <= 0.0 {
            return candidates;
        }
        for corner in Rect::around(frame.center(), room * 2.0).corners() {
            let inside = Rect::around(corner, size);
            let covers_text =
                text != Point::default() && inside.gap_to(Rect::around(frame.center(), text - point(0.0, 4.0))) == 0.0;
            let cost = if covers_text { 400.0 } else { 40.0 };
            let direction = if corner.x < frame.center().x { Direction::Right } else { Direction::Left };
            candidates.push(Candidate { frame: inside, gap: -size.y, cost, direction });
        }
        candidates
    }

    /// Takes the best of the places beside `node`.
    fn take(&mut self, node: usize, candidates: Vec<Candidate>) -> Option<Candidate> {
        let area = Rect::holding(candidates.iter().map(|candidate| candidate.frame)).grown(NEIGHBOURHOOD);
        let first = cell(area.low);
        let last = cell(area.high);
        let cells = (first.0..=last.0).flat_map(|x| (first.1..=last.1).map(move |y| (x, y)));
        let points: Vec<Point> = cells.filter_map(|cell| self.lines.get(&cell)).flatten().copied().collect();
        let others =
            self.nodes.iter().enumerate().filter(|&(other, _)| other != node).filter_map(|(_, outline)| *outline);
        let others: Vec<_> = others.filter(|(_, frame)| frame.gap_to(area) == 0.0).collect();
        let labels: Vec<_> = self.labels.iter().filter(|label| label.gap_to(area) == 0.0).collect();
        let cost = |candidate: &Candidate| {
            let frame = candidate.frame;
            let to_line = points.iter().map(|&place| frame.gap_to(place.into())).fold(f64::MAX, f64::min);
            let to_label = labels.iter().map(|label| label.gap_to(frame)).fold(f64::MAX, f64::min);
            let to_other = others.iter().map(|&(shape, other)| shape.gap_to(other, frame)).fold(f64::MAX, f64::min);
            let is_doubtful = candidate.gap > 0.0 && to_other < 2.0 * candidate.gap + 4.0;
            let faults =
                [(to_line < 1.2, 1000.0), (to_label < 1.0, 1500.0), (to_other < 0.5, 2000.0), (is_doubtful, 300.0)];
            let crowding = 2.5 * (6.0 - to_line.min(to_label)).max(0.0);
            candidate.cost + crowding + faults.iter().filter(|(applies, _)| *applies).map(|(_, cost)| cost).sum::<f64>()
        };
        let (_, best) = candidates.iter().map(|it| (cost(it), *it)).min_by(|a, b| a.0.total_cmp(&b.0))?;
        self.labels.push(best.frame);
        Some(best)
    }
}

/// A token in `frame`, with the number of its component on it.
pub(super) fn token(frame: Rect, number: &str, color: &str) -> [Stroke; 2] {
    let font = Font::sans(9.0, if is_dark(color.as_bytes()) { "white" } else { "black" }).bold();
    [
        Stroke::shape("token", Shape::Ellipse, frame, Pen::solid(color)),
        Stroke::text("token number", number, frame.center(), &font),
    ]
}

pub(super) fn pointer(frame: Rect, direction: Direction, color: &str) -> Stroke {
    Stroke { form: Form::Pointer(direction, frame, Pen::solid(color)), role: "start" }
}

/// Places all that stands beside the nodes of `sheet`. Values come first, since they matter most.
pub(super) fn place_all(sheet: &mut Sheet) {
    let marked: Vec<_> =
        sheet.panel.nodes.iter().enumerate().filter_map(|(index, node)| Some((index, node.look()?))).collect();
    if marked.iter().all(|(_, look)| look.place != TextPlace::Beside && !look.is_start && look.tokens.is_empty()) {
        return;
    }
    let mut obstacles = Obstacles::new(sheet);
    let is_sideways = sheet.panel.is_sideways();
    let text = |node: usize| sheet.panel.nodes[node].label(is_sideways).size();
    let color = if sheet.panel.canvas.value("bgcolor").is_some_and(is_dark) { "white" } else { TOKEN };
    let mut values = vec![None; sheet.values.len()];
    let mut strokes = Vec::new();
    for &(node, look) in &marked {
        if look.place == TextPlace::Beside && look.answer == ROOM_TO_WRITE && look.ending.is_none() {
            let candidates = obstacles.candidates(node, text(node), ANSWER_BOX, &GAPS_OF_VALUES, 32);
            let answer_box =
                |best: Candidate| Stroke::shape("answer box", Shape::Box, best.frame, Pen::line(QUIET, 0.7));
            strokes.extend(obstacles.take(node, candidates).map(answer_box));
            continue;
        }
        // A line of text is higher than its digits.
        let Some(size) = sheet.value_beside(node).map(|label| label.size() - point(0.0, 3.5)) else { continue };
        let candidates = obstacles.candidates(node, text(node), size, &GAPS_OF_VALUES, 32);
        values[node] = obstacles.take(node, candidates).map(|best| best.frame.center());
    }
    for &(node, look) in &marked {
        for number in look.tokens.iter().map(usize::to_string) {
            let size = point(TOKEN_SIZE + 4.0 * (number.len() - 1) as f64, TOKEN_SIZE);
            // A token sits on the outline of a node that is large enough to stay in sight.
            let is_large = sheet.placement.nodes[node].frame.size().y > 1.6 * TOKEN_SIZE;
            let gaps: &[f64] = if is_large { &[-5.0, 0.5, 6.0, 16.0] } else { &[0.5, 6.0, 16.0] };
            let mut candidates = obstacles.candidates(node, text(node), size, gaps, 24);
            let name = Rect::around(sheet.placement.nodes[node].frame.center(), text(node) - point(0.0, 3.0));
            for candidate in candidates.iter_mut().filter(|it| text(node).x > 0.0 && it.frame.gap_to(name) == 0.0) {
                candidate.cost += 400.0;
            }
            if let Some(best) = obstacles.take(node, candidates) {
                strokes.extend(token(best.frame, &number, color));
            }
        }
        if look.is_start {
            let mut candidates = obstacles.candidates(node, text(node), POINTER_SIZE, &[2.0, 5.0], 4);
            // It points the way that the moves go, if there is room for that.
            let along = if is_sideways { Direction::Right } else { Direction::Down };
            for candidate in candidates.iter_mut().filter(|it| it.direction != along) {
                candidate.cost += 3.0;
            }
            strokes.extend(obstacles.take(node, candidates).map(|best| pointer(best.frame, best.direction, color)));
        }
    }
    sheet.values = values;
    sheet.placement.strokes.extend(strokes);
}
