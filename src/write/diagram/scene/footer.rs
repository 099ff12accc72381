//! What stands under a figure: the binary table of a sum, the caption and the legend.
//!
//! The legend explains only what the figure holds, so it is decided last, from the marked panels.

use std::borrow::Cow;

use super::marker::{Marker, VALUE_SIGN};
use super::marks::{EdgeMark, NodeLook, NodeMark, TextPlace, Worth};
use super::panel::{Panel, Presence};
use crate::base::text::printable;
use crate::read::dot::Attributes;
use crate::read::game::is_invisible;
use crate::theory::graph::{Player, Position};
use crate::theory::value::{Outcome, Value};
use crate::write::Language;
use crate::write::diagram::component::ShownGame;
use crate::write::diagram::options::{DiagramOptions, Fill, Mark, Medium, Request, Style};
use crate::write::diagram::palette::{self, NO_VALUE_FILL};
use crate::write::diagram::scoring::ShownScore;
use crate::write::diagram::shape::NodeShape;
use crate::write::report::{Wording, headline_in};

/// A caption of the user's is wrapped to this many columns, so that it does not widen the figure.
const CAPTION_COLUMNS: usize = 60;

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
    /// The lines that show how the values of one step are found.
    pub(crate) working: Vec<String>,
    pub(crate) language: Language,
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
    pub(crate) meaning: Cow<'static, str>,
}

/// Something in a figure that needs explaining.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Symbol {
    /// The numerals, with their place and their colour.
    Numerals(TextPlace, &'static str),
    /// A sign among the values, or the letter of an outcome, with the fill that goes with it.
    Sign(&'static str, Option<&'static str>),
    /// The fills that tell values. Each bit is for one of [`VALUE_FILLS`](palette::VALUE_FILLS).
    Fills(u8),
    /// A node with a fill, and perhaps with a heavy outline of this width.
    Node(&'static str, Option<f64>),
    /// An arrow of this width, and of this colour unless it has the author's.
    Arrow(f64, Option<&'static str>),
    /// The same for a move that keeps the score.
    BestArrow(f64, Option<&'static str>),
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
            Self::Sign(..) | Self::Fills(_) => 1,
            Self::Node(_, Some(_)) => 2,
            Self::Node(_, None) => 3,
            Self::BestArrow(1.0, _) => 5,
            Self::Arrow(..) | Self::BestArrow(..) | Self::Taken(_) => 4,
            Self::Start | Self::Token => 6,
            Self::Dashed | Self::Hexagon => 7,
        }
    }
}

fn meaning(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::P => "the player to move loses",
        Outcome::N => "the player to move wins",
        Outcome::Draw => "a draw",
    }
}

impl Footer {
    /// A footer with nothing in it yet.
    pub(super) fn new(options: &DiagramOptions) -> Self {
        Self { language: options.language, ..Self::default() }
    }

    /// The title of a built-in game and the verdict on its start, where it has those.
    pub(super) fn of_game(game: &ShownGame, request: Request<'_>) -> Self {
        let graph = game.solution.graph();
        let mut footer = Self::new(request.options);
        footer.caption.extend(graph.recipe().and_then(|recipe| footer.language.title(recipe)));
        footer.tell_of_start(game, graph.start(), request);
        footer
    }

    /// Gives the verdict on a game that is played by itself from `start`, and says what a scored figure shows.
    pub(super) fn tell_of_start(&mut self, game: &ShownGame, start: Option<Position>, request: Request<'_>) {
        let graph = game.solution.graph();
        let language = self.language;
        let options = request.options;
        let verdict = |start| {
            let name = short_name(game, start, request).unwrap_or_else(|| language.phrase("the start").to_owned());
            let wording = Wording { language, name: &name, tells_value: options.mark != Some(Mark::Outcome) };
            headline_in(&game.solution, start, wording)
        };
        self.verdict = start.map(verdict).into_iter().collect();
        if !graph.is_scored() {
            return;
        }
        let [first, second] = Player::BOTH.map(|player| language.player(graph, player));
        // A verdict says whose the score is.
        if options.blank || start.is_none() {
            self.caption.push(language.say("A high score is good for {0}, and a low one for {1}.", &[&first, &second]));
        }
        if options.strategy
            && let Some(start) = start
        {
            let opener = language.player(graph, graph.opener(start));
            self.caption
                .push(language.say("A strategy for {0}: one best move at each turn, and every reply.", &[&opener]));
        }
    }

    /// Adds an entry to the legend, whose meaning is this phrase in English.
    pub(super) fn explain(&mut self, symbol: Symbol, meaning: &'static str) {
        self.add_entry(symbol, self.language.phrase(meaning));
    }

    /// Adds an entry to the legend, unless there is one of the same kind and meaning.
    fn add_entry(&mut self, symbol: Symbol, meaning: impl Into<Cow<'static, str>>) {
        let meaning = meaning.into();
        let is_alike = |entry: &Entry| entry.meaning == meaning && entry.symbol.rank() == symbol.rank();
        match self.legend.iter_mut().find(|entry| is_alike(entry)) {
            // A legend must be true of all that it speaks of, so where two differ it says only what they share.
            Some(Entry { symbol: known, .. }) if *known != symbol => {
                *known = match *known {
                    Symbol::Numerals(_, color) => Symbol::Numerals(TextPlace::Alone, color),
                    Symbol::Sign(sign, _) => Symbol::Sign(sign, None),
                    Symbol::Fills(known) if let Symbol::Fills(more) = symbol => Symbol::Fills(known | more),
                    Symbol::Node(_, outline @ Some(_)) => Symbol::Node(NO_VALUE_FILL, outline),
                    Symbol::Arrow(width, _) => Symbol::Arrow(width, None),
                    other => other,
                }
            }
            Some(_) => {}
            None => self.legend.push(Entry { symbol, meaning }),
        }
    }

    pub(super) fn explain_node(&mut self, position: Position, mark: &NodeMark, marker: &Marker<'_>) {
        let Some(look) = &mark.look else { return };
        // Words at a node need no explaining.
        if look.is_start && look.signs.is_none() {
            self.explain(Symbol::Start, "start");
        }
        if !look.tokens.is_empty() && look.signs.is_none() {
            self.explain(Symbol::Token, "token");
        }
        if marker.solution.graph().is_scored() {
            self.explain_score(position, look, marker);
        }
        let Some(solved) = &mark.solved else { return };
        let Worth::Value(value) = &solved.worth else { return };
        let shows_value = !(matches!(value, Value::Undefined(_)) || (marker.marks_outcomes && marker.shows_outcomes()));
        if shows_value {
            let meaning = match (marker.shows_misere_values(), marker.solution.is_misere()) {
                (true, _) => "misère Grundy values",
                (false, true) => "Grundy values under normal play",
                (false, false) => "Grundy values",
            };
            let has_sign = look.answer.starts_with(VALUE_SIGN);
            let ink = palette::value_ink(marker.request.options.style);
            self.explain(if has_sign { Symbol::Sign("g", None) } else { Symbol::Numerals(look.place, ink) }, meaning);
        }
        if marker.fill == Fill::Value
            && !marker.fills_only_zero
            && let Some(index) = palette::VALUE_FILLS.iter().position(|&fill| Some(fill) == look.fill)
        {
            self.explain(Symbol::Fills(1 << index), "one for each value");
        }
        if shows_value && matches!(value, Value::Infinite(_)) {
            self.explain(Symbol::Sign("∞(…)", None), "no finite value (those of its options)");
        }
        let Some(outcome) = solved.outcome else { return };
        let tells_outcome = marker.fill == Fill::Outcome && marker.request.options.style == Style::Color;
        let telling_fill = if tells_outcome { look.fill } else { None };
        let is_spelled = look.answer.lines().next().is_some_and(|line| line.ends_with(outcome.letter()));
        if is_spelled {
            self.explain(Symbol::Sign(outcome.letter(), telling_fill), meaning(outcome));
        } else if look.outline.is_some() || telling_fill.is_some() {
            self.explain(Symbol::Node(look.fill.unwrap_or(NO_VALUE_FILL), look.outline), meaning(outcome));
        }
    }

    /// Explains the score of a position of a scored game, and the fill that tells its player.
    fn explain_score(&mut self, position: Position, look: &NodeLook, marker: &Marker<'_>) {
        let graph = marker.solution.graph();
        let language = self.language;
        if look.place != TextPlace::Nowhere {
            let ink = palette::value_ink(marker.request.options.style);
            let meaning = language.say("best-play scores for {0}", &[&language.player(graph, Player::First)]);
            self.add_entry(Symbol::Numerals(look.place, ink), clipped(&meaning));
        }
        if let Some(ShownScore::ByMover(_)) = ShownScore::of(marker.solution, position, marker.mover) {
            let [first, second] = Player::BOTH.map(|player| language.player(graph, player));
            let meaning = language.say("a if {0} is to move, b if {1} is", &[&first, &second]);
            self.add_entry(Symbol::Sign("a / b", None), clipped(&meaning));
        }
        if let Some(fill) = look.fill
            && !graph.is_end(position)
        {
            let name = marker.player(position).map(|player| language.player(graph, player));
            let name = name.as_deref().unwrap_or(language.phrase("either player"));
            self.add_entry(Symbol::Node(fill, None), clipped(&language.say("{0} to move", &[&name])));
        }
    }

    pub(super) fn explain_edge(&mut self, mark: EdgeMark) {
        let color = mark.color.filter(|&color| color != "black");
        match mark.width.filter(|&width| width > 1.0) {
            Some(width) if mark.winning == Some(true) => self.explain(Symbol::Arrow(width, color), "winning move"),
            Some(width) if mark.best == Some(true) => self.explain(Symbol::BestArrow(width, color), "best line"),
            None if mark.best == Some(true) && color.is_some() => {
                self.explain(Symbol::BestArrow(1.0, color), "best move")
            }
            _ => {}
        }
    }

    /// Explains the shape of `position`, if it is a split that is drawn as ours are.
    pub(super) fn explain_split(&mut self, position: Position, attributes: Attributes<'_>, marker: &Marker<'_>) {
        if marker.solution.graph().is_split(position) && attributes.value("shape") == Some(b"hexagon") {
            self.explain(Symbol::Hexagon, "the sum of its targets");
        }
    }

    /// Explains all that the marked panel of a game holds.
    pub(super) fn explain_panel(&mut self, panel: &Panel, marker: &Marker<'_>) {
        for node in panel.nodes.iter().filter(|node| !is_invisible(node.attributes.attributes())) {
            let Some((position, mark)) = node.position.zip(node.mark.as_ref()) else { continue };
            self.explain_node(position, mark, &marker.with_mover(node.mover));
            if node.is_cut {
                self.explain(Symbol::Dashed, "has more moves");
            }
            self.explain_split(position, node.attributes.attributes(), marker);
        }
        for edge in &panel.edges {
            if edge.presence == Presence::Drawn && !is_invisible(edge.attributes.attributes()) {
                self.explain_edge(edge.mark);
            }
        }
    }

    /// Leaves out what is not asked for, and puts the legend in order. The script of a page says all this itself.
    pub(super) fn finished(mut self, Request { options, medium, .. }: Request<'_>) -> Self {
        if options.style == Style::Attributes || medium == Medium::Page {
            return Self::default();
        }
        if options.blank {
            self.table = None;
            self.verdict.clear();
        }
        for lines in [&mut self.caption, &mut self.verdict] {
            *lines = if options.no_caption { Vec::new() } else { lines.iter().map(|line| clipped(line)).collect() };
        }
        if let Some(caption) = options.caption.as_ref().filter(|_| !options.no_caption) {
            let wrapped = textwrap::fill(&caption.replace("\\n", "\n"), CAPTION_COLUMNS);
            self.caption = wrapped.lines().map(|line| printable(line).into_owned()).collect();
            self.verdict.clear();
        }
        if options.no_legend {
            self.legend.clear();
        }
        self.legend.sort_by_key(|entry| entry.symbol.rank());
        self
    }
}

/// What a caption calls `position`; `None` if its node shows a long text, a board or a picture, which words cannot repeat.
pub(super) fn short_name(game: &ShownGame, position: Position, request: Request<'_>) -> Option<String> {
    /// A longer name makes a caption hard to read.
    const LONGEST: usize = 20;
    let graph = game.solution.graph();
    let label = graph.label(position);
    let is_drawn_otherwise = game.drawn.as_ref().is_some_and(|drawn| {
        let attributes = drawn.attributes_of(position);
        let source = attributes.text("label").unwrap_or_default().to_lowercase();
        let shape = NodeShape::of(attributes);
        let has_markup = ["<sub", "<sup", "<td", "<img"].iter().any(|tag| source.contains(tag));
        let has_tex = request.has_tex_labels && attributes.value("texlbl").is_some();
        has_markup
            || has_tex
            || shape.is_point
            || (shape.is_record && source.contains('|'))
            || attributes.value("image").is_some()
    });
    let has_tex = request.has_tex_labels && label.contains(['$', '\\']);
    let is_plain = !label.trim().is_empty() && !label.contains('\n') && label.chars().count() <= LONGEST && !has_tex;
    (is_plain && !is_drawn_otherwise && graph.board(position).is_none()).then(|| printable(label).into_owned())
}

/// Keeps a caption with a very long name from widening the picture without end.
fn clipped(line: &str) -> String {
    let characters: Vec<char> = line.chars().collect();
    match characters.len() {
        ..=140 => line.to_owned(),
        count => characters[..60].iter().chain(&['…']).chain(&characters[count - 60..]).collect(),
    }
}
