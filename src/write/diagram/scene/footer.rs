//! What stands under a figure: the binary table of a sum, the caption and the legend.
//!
//! The legend explains only what the figure holds, so it is decided last, from a tally of that.

use super::marker::{Marker, ROOM_TO_WRITE};
use super::marks::{EdgeMark, NodeMark, TextPlace};
use super::panel::{Arrangement, Panel, Presence};
use crate::read::game::is_invisible;
use crate::theory::value::{Outcome, Value};
use crate::write::diagram::options::{DiagramOptions, Fill, Style};
use crate::write::diagram::palette::{self, NO_VALUE_FILL};

/// The rows under a figure, from the top down.
#[derive(Clone, Debug, Default)]
pub(crate) struct Footer {
    pub(crate) table: Option<BinaryTable>,
    /// The lines that say what is drawn.
    pub(crate) caption: Vec<String>,
    /// The lines that say who wins.
    pub(crate) verdict: Vec<String>,
    /// Whether the table and the verdict only take their room, since a later step shows them.
    pub(crate) is_withheld: bool,
    pub(crate) legend: Vec<Entry>,
}

/// The values of a sum's components in binary, above their XOR (Bouton, 1901).
#[derive(Clone, Debug)]
pub(crate) struct BinaryTable {
    /// The last row is the XOR.
    pub(crate) rows: Vec<BinaryRow>,
    /// The colour of the ones in the XOR.
    pub(crate) color: &'static str,
}

#[derive(Clone, Debug)]
pub(crate) struct BinaryRow {
    pub(crate) name: String,
    pub(crate) value: u64,
    /// As many binary digits as every other row has.
    pub(crate) bits: String,
}

/// One line of a legend.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Entry {
    pub(crate) symbol: Symbol,
    pub(crate) meaning: &'static str,
}

/// Something in a figure that needs explaining.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Symbol {
    /// The numerals, with their place and their colour.
    Numerals(TextPlace, &'static str),
    /// A sign among the values, or the letter of an outcome, with the fill that goes with it.
    Sign(&'static str, Option<&'static str>),
    /// A node with a fill, and perhaps with a heavy outline of this width.
    Node(&'static str, Option<f64>),
    /// An arrow of this width, and of this colour unless it has the author's.
    Arrow(f64, Option<&'static str>),
    Start,
    Token,
    Dashed,
    Hexagon,
    /// A counter that is taken from a heap.
    Taken(&'static str),
}

impl Symbol {
    /// Its place in a legend.
    fn rank(self) -> u8 {
        match self {
            Self::Numerals(..) => 0,
            Self::Sign(..) => 1,
            Self::Node(_, Some(_)) => 2,
            Self::Node(_, None) => 3,
            Self::Arrow(..) | Self::Taken(_) => 4,
            Self::Start | Self::Token => 5,
            Self::Dashed | Self::Hexagon => 6,
        }
    }
}

/// Collects what a figure holds that its legend must explain.
#[derive(Debug, Default)]
pub(super) struct Tally {
    entries: Vec<Entry>,
}

fn meaning(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::P => "the player to move loses",
        Outcome::N => "the player to move wins",
        Outcome::Draw => "a draw",
    }
}

impl Tally {
    /// Adds an entry, unless there is one of the same kind and meaning.
    pub(super) fn add(&mut self, symbol: Symbol, meaning: &'static str) {
        let is_alike = |entry: &Entry| entry.meaning == meaning && entry.symbol.rank() == symbol.rank();
        match self.entries.iter_mut().find(|entry| is_alike(entry)) {
            // A legend must be true of all that it speaks of, so where two differ it says only what they share.
            Some(Entry { symbol: known, .. }) if *known != symbol => {
                *known = match *known {
                    Symbol::Numerals(_, color) => Symbol::Numerals(TextPlace::Alone, color),
                    Symbol::Sign(sign, _) => Symbol::Sign(sign, None),
                    Symbol::Node(_, outline @ Some(_)) => Symbol::Node(NO_VALUE_FILL, outline),
                    Symbol::Arrow(width, _) => Symbol::Arrow(width, None),
                    other => other,
                }
            }
            Some(_) => {}
            None => self.entries.push(Entry { symbol, meaning }),
        }
    }

    pub(super) fn add_node(&mut self, mark: &NodeMark, marker: &Marker<'_>) {
        let Some(look) = &mark.look else { return };
        if look.is_start {
            self.add(Symbol::Start, "start");
        }
        if !look.tokens.is_empty() {
            self.add(Symbol::Token, "token");
        }
        let Some(solved) = mark.solved.as_ref().filter(|_| look.answer != ROOM_TO_WRITE) else { return };
        if !matches!(solved.value, Value::Undefined(_)) {
            let meaning = if marker.solution.is_misere() { "Grundy values under normal play" } else { "Grundy values" };
            self.add(Symbol::Numerals(look.place, palette::value_ink(marker.request.options.style)), meaning);
        }
        if matches!(solved.value, Value::Infinite(_)) {
            self.add(Symbol::Sign("∞(…)", None), "no finite value (those of its options)");
        }
        let Some(outcome) = solved.outcome else { return };
        let tells_outcome = marker.fill == Fill::Outcome && marker.request.options.style == Style::Color;
        let is_spelled = look.answer.lines().next().is_some_and(|line| line.ends_with(outcome.letter()));
        if is_spelled {
            self.add(Symbol::Sign(outcome.letter(), look.fill.filter(|_| tells_outcome)), meaning(outcome));
        } else if look.outline.is_some() || (tells_outcome && look.fill.is_some()) {
            self.add(Symbol::Node(look.fill.unwrap_or(NO_VALUE_FILL), look.outline), meaning(outcome));
        }
    }

    pub(super) fn add_edge(&mut self, mark: EdgeMark) {
        if let Some(width) = mark.width.filter(|&width| mark.winning == Some(true) && width > 1.0) {
            self.add(Symbol::Arrow(width, mark.color.filter(|&color| color != "black")), "winning move");
        }
    }

    /// Adds all that a marked panel holds. `marker` is `None` if its nodes are no positions of a graph.
    pub(super) fn add_panel(&mut self, panel: &Panel, marker: Option<&Marker<'_>>, style: Style) {
        for node in panel.nodes.iter().filter(|node| !is_invisible(node.attributes.attributes())) {
            node.mark.as_ref().zip(marker).inspect(|(mark, marker)| self.add_node(mark, marker));
            if node.is_cut {
                self.add(Symbol::Dashed, "has more moves");
            }
            let is_split = node.position.zip(marker).is_some_and(|(at, marker)| marker.solution.graph().is_split(at));
            if is_split && node.attributes.attributes().value("shape") == Some(b"hexagon") {
                self.add_hexagon();
            }
        }
        let edges = panel.edges.iter().filter(|edge| edge.presence == Presence::Drawn);
        edges.filter(|edge| !is_invisible(edge.attributes.attributes())).for_each(|edge| self.add_edge(edge.mark));
        if matches!(&panel.arrangement, Arrangement::Heaps(heaps) if heaps.iter().any(|heap| heap.taken > 0)) {
            self.add(Symbol::Taken(palette::winning_color(style)), "a winning move takes these from one heap");
        }
    }

    pub(super) fn add_hexagon(&mut self) {
        self.add(Symbol::Hexagon, "the sum of its targets");
    }
}

impl Footer {
    /// Leaves out what `options` does not ask for, and adds the legend.
    pub(super) fn finished(mut self, mut tally: Tally, options: &DiagramOptions) -> Self {
        if options.style == Style::Attributes {
            return Self::default();
        }
        if options.blank {
            (self.table, self.verdict) = (None, Vec::new());
        }
        for lines in [&mut self.caption, &mut self.verdict] {
            *lines = lines.iter().filter(|_| !options.no_caption).map(|line| clipped(line)).collect();
        }
        tally.entries.sort_by_key(|entry| entry.symbol.rank());
        Self { legend: if options.no_legend { Vec::new() } else { tally.entries }, ..self }
    }
}

/// Keeps a caption with a very long name from widening the picture without end.
fn clipped(line: &str) -> String {
    let characters: Vec<char> = line.chars().collect();
    match characters.len() {
        ..=140 => line.to_owned(),
        count => characters[..60].iter().chain(&['…']).chain(&characters[count - 60..]).collect(),
    }
}
