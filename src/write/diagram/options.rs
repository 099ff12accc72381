//! How a diagram should look.

use strum::{IntoStaticStr, VariantArray};

use super::geometry::Point;
use crate::theory::compare::Difference;
use crate::write::Language;
use crate::write::Length;
use crate::write::report::{Column, Marking};

/// How strongly a diagram is marked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Style {
    /// Fills from a colour-blind-safe palette, and coloured winning moves.
    #[default]
    Color,
    /// Black, white and grey, for print.
    #[strum(serialize = "mono")]
    Monochrome,
    /// Only attributes such as `grundy`, `outcome` and `winning` are added, so the picture does not change.
    Attributes,
}

/// What a node's fill tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Fill {
    /// Its Grundy value.
    Value,
    /// Who wins from it.
    Outcome,
}

/// What stands at each position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Mark {
    /// Its Grundy value, or under misère play its misère value.
    Value,
    /// P or N alone.
    Outcome,
}

/// Where the value of a position is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum ValuePlace {
    /// Inside the node, unless that would change a size or a place that its author has fixed.
    #[default]
    Auto,
    /// Inside the node, which grows if it must.
    Inside,
    /// Next to the node.
    Beside,
    /// Inside the node, instead of its own text.
    Only,
}

impl ValuePlace {
    /// Whether the value is to stand inside the node, whatever that does to its size.
    pub(crate) fn is_inside(self) -> bool {
        matches!(self, Self::Inside | Self::Only)
    }
}

/// How the positions of a game are arranged. Any but `Auto` sets an author's drawing aside.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Layout {
    /// As its author drew it, or else in the way that suits the game.
    #[default]
    Auto,
    /// In rows, with every move going down.
    Levels,
    /// Along a number line, with the moves as arcs.
    Line,
    /// As a table of values. The positions must be named by two numbers.
    Grid,
    /// As a game tree, in which a position stands once for each way to reach it.
    Tree,
}

/// What a [`Diagram`](crate::Diagram) shows.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct DiagramOptions {
    /// How strongly it is marked.
    pub style: Style,
    /// What stands at each position. If unset: the value, or the outcome under misère play.
    pub mark: Option<Mark>,
    /// What fills tell. If unset: the value, or the outcome under misère play and where values are lacking.
    /// In a scored game they always tell who is to move.
    pub fill: Option<Fill>,
    /// Fill even the nodes that the drawing gives a fill of their own.
    pub recolor: bool,
    /// Leave out the legend.
    pub no_legend: bool,
    /// Leave out the caption with the verdict.
    pub no_caption: bool,
    /// The caption, in place of the game's title and the verdict.
    pub caption: Option<String>,
    /// The language of the caption and the legend.
    pub language: Language,
    /// Leave out the names of moves, in a game that has no drawing of its own.
    pub no_move_labels: bool,
    /// Further facts to put in each node: remoteness, misère value or genus.
    pub show: Vec<Column>,
    /// Draw only what lies within this many moves of the start.
    pub depth: Option<usize>,
    /// Draw only the winner's one move from each position, and all the loser's replies. In a scored game, it is the
    /// strategy of the player who begins.
    pub strategy: bool,
    /// Where values are written.
    pub values: ValuePlace,
    /// How the positions are arranged.
    pub layout: Layout,
    /// Draw every move with its name, where a generated game would leave some out.
    pub all_moves: bool,
    /// Make an exercise: leave room for the values, and give no answer away.
    pub blank: bool,
    /// Write DOT afresh, with one statement for each node and each edge.
    pub flat: bool,
    /// Lay out a picture however large it is.
    pub force: bool,
    /// The greatest width. A figure is wrapped or rearranged to fit it, and shrunk only if that is not enough.
    pub width: Option<Length>,
    /// The same for its height.
    pub height: Option<Length>,
    /// In TikZ, take labels and `texlbl` for the author's own TeX, which LaTeX will then run.
    pub tex_labels: bool,
    /// Write TikZ as a whole LaTeX document.
    pub standalone: bool,
    /// The Graphviz layout engine. It wins over the drawing's own `layout`.
    pub engine: Option<String>,
    /// Names and values of Graphviz attributes for the graph. They win over the drawing's, wherever it is written afresh.
    pub graph_attributes: Vec<(String, String)>,
    /// The same for nodes. They win over the graph's defaults, but not over what a subgraph or a node sets.
    pub node_attributes: Vec<(String, String)>,
    /// The same for edges.
    pub edge_attributes: Vec<(String, String)>,
}

/// What a scene is decided for. Each can show things that another cannot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Medium {
    /// A DOT file. Its labels stay plain text, since some parsers take no HTML, and Graphviz places all of them.
    Dot,
    Picture,
    /// A page, whose script fills, emphasises and hides things as the user asks.
    Page,
}

/// The options of a diagram, with what one scene of it is for.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    pub(crate) options: &'a DiagramOptions,
    pub(crate) medium: Medium,
    /// The size that the figure should fit, in points. It is infinite where there is no limit.
    pub(crate) room: Point,
    /// Whether labels are the author's TeX.
    pub(crate) has_tex_labels: bool,
    /// In one of a series of steps, the highest level whose positions show their values.
    pub(crate) top_level: Option<u64>,
    /// The edit that has led to the game, if that is to be shown.
    pub(crate) difference: Option<&'a Difference>,
    /// What is wrong with someone's claims, if that is to be shown in place of the solution.
    pub(crate) marking: Option<&'a Marking>,
}

impl Request<'_> {
    /// Whether this is a step before the last, which does not show the verdict yet, nor the moves that win a sum.
    pub(crate) fn is_early_step(self) -> bool {
        self.top_level.is_some_and(|top| top < u64::MAX)
    }
}
