//! What a figure adds to a node or an edge to show the solution, in terms that suit any back end.

use std::fmt;

use crate::read::dot::ListBuffer;
use crate::theory::value::{Outcome, Value};
use crate::write::diagram::label::Label;
use crate::write::diagram::scoring::ShownScore;
use crate::write::diagram::stroke::Font;
use crate::write::report::Column;

/// What a move does for the player who makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Merit {
    None,
    /// It leaves the opponent lost, but they can come back.
    Waiting,
    Winning,
    /// It keeps the score.
    Best,
    /// It keeps the score, and is on the line of best play that the figure shows.
    BestLine,
}

/// What is added to the node of a position.
#[derive(Clone, Debug, Default)]
pub(crate) struct NodeMark {
    /// `None` if the figure keeps it secret.
    pub(crate) solved: Option<Solved>,
    pub(crate) handle: Option<Handle>,
    /// `None` if the picture is to stay as it is, and the solution only goes into attributes.
    pub(crate) look: Option<NodeLook>,
}

/// What is known of a position.
#[derive(Clone, Debug)]
pub(crate) struct Solved {
    pub(crate) worth: Worth,
    /// `None` in a scored game, and for a heap that is too large to solve as a graph.
    pub(crate) outcome: Option<Outcome>,
    /// The further facts that were asked for, each as text.
    pub(crate) facts: Vec<(Column, String)>,
}

/// What a position is worth.
#[derive(Clone, Debug)]
pub(crate) enum Worth {
    Value(Value),
    Score(ShownScore),
}

/// How a node shows its value.
#[derive(Clone, Debug, Default)]
pub(crate) struct NodeLook {
    /// The value, and a further line for each fact.
    pub(crate) answer: String,
    /// Whether the answer only takes its room, since a later step shows it.
    pub(crate) is_withheld: bool,
    /// How the position is marked to end, such as "(draw)", for a line after the answer.
    pub(crate) ending: Option<&'static str>,
    /// Who is to move, for a last line. It holds the user's text.
    pub(crate) turn: Option<String>,
    /// Whether it gets the mark of the start.
    pub(crate) is_start: bool,
    /// In plain text, the words that say where the start and the tokens are, and whether they fit inside the node.
    pub(crate) signs: Option<(String, bool)>,
    /// The number of each component of a sum whose token is here.
    pub(crate) tokens: Vec<usize>,
    pub(crate) place: TextPlace,
    /// The font of the answer, where it can have one of its own.
    pub(crate) font: Font,
    /// The attributes that make room for the answer, or that keep it from changing the node's size.
    pub(crate) fitting: ListBuffer,
    /// `None` if the node keeps its own fill.
    pub(crate) fill: Option<&'static str>,
    /// The colour that its label takes, so that it can be read on the fill.
    pub(crate) text_color: Option<&'static str>,
    /// The width of its outline, if that is heavy.
    pub(crate) outline: Option<f64>,
    /// Whether it gets an outline although its shape has none.
    pub(crate) adds_outline: bool,
}

impl NodeLook {
    /// The lines that are added to the node, each with whether it is a part of the answer.
    pub(crate) fn lines(&self) -> impl Iterator<Item = (String, bool)> {
        let remarks = self.ending.map(str::to_owned).into_iter().chain(self.turn.clone());
        self.answer.lines().map(|line| (line.to_owned(), true)).chain(remarks.map(|line| (line, false)))
    }

    /// The same with the font of each. Only the value itself is bold, and an answer that is withheld has no colour.
    pub(crate) fn lines_with_fonts(&self) -> impl Iterator<Item = (String, Font, bool)> {
        self.lines().enumerate().map(|(index, (line, is_answer))| {
            let mut font = self.font.clone();
            if index > 0 {
                font.is_bold = false;
                font.size = font.size.min(10.0);
            }
            if self.is_withheld && is_answer {
                font.color = "transparent".to_owned();
            }
            (line, font, is_answer)
        })
    }

    /// Adds the lines at the bottom of `label`.
    pub(crate) fn add_to(&self, label: &mut Label) {
        for (line, font, is_answer) in self.lines_with_fonts() {
            label.add_line(&line, &font, if is_answer { "value" } else { "ending" });
        }
    }
}

/// Where the text of a [`NodeLook`] goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum TextPlace {
    /// Inside a node that shows nothing else.
    Alone,
    /// Under the node's label.
    #[default]
    Below,
    /// In a further field of a record, which runs along all the others.
    Field,
    /// Outside a node that has no room for it.
    Beside,
    /// There is no text, since the node's own says it all.
    Nowhere,
}

/// What is added to the edge of a move. The default is nothing.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct EdgeMark {
    /// Whether the move leaves the opponent lost. It is `Some(false)` only to override an old mark that lost its tag.
    pub(crate) winning: Option<bool>,
    /// The same for whether it keeps the score.
    pub(crate) best: Option<bool>,
    pub(crate) color: Option<&'static str>,
    pub(crate) width: Option<f64>,
    pub(crate) handle: Option<Handle>,
}

/// What a node or an edge stands for, on a page whose script must find it in the picture.
///
/// A layout engine passes it through as the element's identifier, such as `g0p12` or `g0m12x7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Handle {
    /// A position, by its index, of the page's game with the index `game`.
    Position { game: usize, at: usize },
    /// A move between two positions of that game.
    Move { game: usize, from: usize, to: usize },
}

impl Handle {
    /// The handle that is displayed as `id`, if one is.
    pub(crate) fn parse(id: &str) -> Option<Self> {
        let rest = id.strip_prefix('g')?;
        if let Some((game, at)) = rest.split_once('p') {
            return Some(Self::Position { game: game.parse().ok()?, at: at.parse().ok()? });
        }
        let (game, ends) = rest.split_once('m')?;
        let (from, to) = ends.split_once('x')?;
        Some(Self::Move { game: game.parse().ok()?, from: from.parse().ok()?, to: to.parse().ok()? })
    }

    /// The attributes by which the script finds the element in SVG. A move may be drawn twice, so it gets no `id`.
    pub(crate) fn svg_attributes(self) -> String {
        match self {
            Self::Position { .. } => format!(r#" id="{self}""#),
            Self::Move { game, from, to } => format!(r#" data-board="{game}" data-from="{from}" data-to="{to}""#),
        }
    }
}

impl fmt::Display for Handle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Position { game, at } => write!(f, "g{game}p{at}"),
            Self::Move { game, from, to } => write!(f, "g{game}m{from}x{to}"),
        }
    }
}
