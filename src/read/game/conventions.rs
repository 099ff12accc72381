//! The conventions that make moves of edges, whatever the format: which way an edge counts, and which mark is the start.

use std::ops::Range;

use strum::{IntoStaticStr, VariantArray};

use crate::base::error::{Remedy, Setting, remedy};
use crate::base::text::{boolean, listed, quoted};
use crate::read::doubt::{Doubt, Remark};
use crate::read::input::Fault;

/// Which way an edge is a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Direction {
    /// From the first name to the second.
    Written,
    /// The way that its arrow points; both ways if it has no arrow, or two.
    Drawn,
    /// From the second name to the first.
    Reversed,
    /// Both ways.
    Both,
}

/// What is drawn at one end of an edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Tip {
    Absent,
    /// A dot, a bar or another shape that points nowhere.
    Blunt,
    Pointed,
}

impl Tip {
    /// The tip that Graphviz, draw.io or yEd knows by this name.
    pub(crate) fn named(name: &[u8]) -> Self {
        const BLUNT: &[&str] = &["dot", "oval", "circle", "box", "diamond", "tee", "t_shape", "dash", "cross"];
        // Graphviz joins names, as in `dotnormal`.
        const POINTED: &[&str] = &["normal", "vee", "inv"];
        let name = name.to_ascii_lowercase();
        let has_any = |parts: &[&str]| parts.iter().any(|part| memchr::memmem::find(&name, part.as_bytes()).is_some());
        if name.chunks(4).all(|part| part == b"none") {
            Self::Absent
        } else if has_any(BLUNT) && !has_any(POINTED) {
            Self::Blunt
        } else {
            Self::Pointed
        }
    }
}

/// Whether an edge is a move from its tail to its head, and whether the other way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ways {
    pub(crate) forward: bool,
    pub(crate) backward: bool,
}

impl Ways {
    pub(crate) const NEITHER: Self = Self { forward: false, backward: false };
    pub(crate) const FORWARD: Self = Self { forward: true, backward: false };
    pub(crate) const BACKWARD: Self = Self { forward: false, backward: true };
    pub(crate) const BOTH: Self = Self { forward: true, backward: true };

    /// The ways in which an edge points, with or without an arrowhead at each end.
    pub(crate) fn of_arrowheads(at_tail: bool, at_head: bool) -> Self {
        Self { forward: at_head, backward: at_tail }
    }

    /// The ways in which an edge with these tips points. Beside a pointed tip, a blunt one is only an ornament.
    pub(crate) fn of_tips(at_tail: Tip, at_head: Tip) -> Self {
        let points = |tip: Tip, other: Tip| tip != Tip::Absent && tip >= other;
        Self::of_arrowheads(points(at_tail, at_head), points(at_head, at_tail))
    }

    /// The moves along an edge.
    #[inline]
    pub(crate) fn moves<T: Copy>(self, tail: T, head: T) -> impl Iterator<Item = (T, T)> {
        self.forward.then_some((tail, head)).into_iter().chain(self.backward.then_some((head, tail)))
    }
}

/// What the user has said about how a drawing stands for a game.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Conventions {
    pub(crate) direction: Option<Direction>,
    /// Whether every node and edge counts, decoration included.
    pub(crate) literal: bool,
    /// Whether it is a board. There repeated edges all count, and a vertex may be lone or look like a caption.
    pub(crate) is_board: bool,
}

impl Conventions {
    /// The moves that an edge stands for, given the way that it is drawn.
    #[inline]
    pub(crate) fn ways(self, drawn: Ways) -> Ways {
        match self.direction {
            None if self.literal || drawn == Ways::NEITHER => Ways::FORWARD,
            Some(Direction::Drawn) if drawn == Ways::NEITHER => Ways::BOTH,
            None | Some(Direction::Drawn) => drawn,
            Some(Direction::Written) => Ways::FORWARD,
            Some(Direction::Reversed) => Ways::BACKWARD,
            Some(Direction::Both) => Ways::BOTH,
        }
    }

    /// The ends of an edge, turned round if its arrow points back and is followed.
    pub(crate) fn pointing<T>(self, drawn: Ways, (tail, head): (T, T)) -> (T, T) {
        let is_turned = drawn == Ways::BACKWARD && self.ways(drawn) != self.ways(Ways::FORWARD);
        if is_turned { (head, tail) } else { (tail, head) }
    }

    /// Whether the user has yet to say what edges mean that have no direction.
    pub(crate) fn direction_is_open(self) -> bool {
        self.direction.is_none() && !self.literal
    }
}

/// The fault of `what`, an edge or a graph at `span` that has no direction.
pub(crate) fn undirected(span: Range<usize>, what: &str) -> Fault {
    Fault::new(span, format!("{what} is undirected, but a move has a direction"), name_the_direction())
}

/// The remedy for an edge that is not known to have a direction.
pub(crate) fn name_the_direction() -> Remedy {
    let [written, reversed, both] = ["written", "reversed", "both"].map(|way| Setting::Direction.to(way));
    remedy!["say which way an edge is a move: ", written, ", ", reversed, " or ", both]
}

/// Which of the nodes that have an attribute such as `sum` are marked by it, given its value at each.
///
/// A word such as `true` is a mark. So is 1, unless some node has another number than 0 or 1: then the attribute is a
/// quantity of the author's own.
pub(crate) fn marked_by<T>(values: impl IntoIterator<Item = (T, impl AsRef<[u8]>)>) -> Vec<T> {
    let mut marked = Vec::new();
    let mut is_quantity = false;
    for (node, value) in values {
        let number = str::from_utf8(value.as_ref()).ok().and_then(|text| text.trim().parse::<f64>().ok());
        is_quantity |= number.is_some_and(|number| number != 0.0 && number != 1.0);
        if boolean(value.as_ref()) == Some(true) {
            marked.push((node, number.is_some()));
        }
    }
    marked.into_iter().filter(|&(_, is_number)| !(is_number && is_quantity)).map(|(node, _)| node).collect()
}

/// The one position that is marked as the start. If several are, that is a doubt, and as it is written none counts.
pub(crate) fn only_start<T: Copy>(marked: &[T], name: impl Fn(T) -> String, remarks: &mut Vec<Remark>) -> Option<T> {
    if marked.len() < 2 {
        return marked.first().copied();
    }
    let names = listed(marked.iter().map(|&start| quoted(&name(start))), 5);
    let text = format!("several positions are marked as the start, so no mark counts: {names}");
    let remedy = remedy!["keep one mark, or name the start as ", Setting::Start];
    remarks.push(Doubt::of_game(text, remedy).settled_by(&[Setting::Start]).into());
    None
}
