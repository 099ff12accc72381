//! Decides what the mark of each position and each move of a game says.

use super::look::{has_own_paint, plain_look, visible_outline};
use super::marks::{Handle, Merit, NodeLook, NodeMark, Solved, TextPlace, Worth};
use super::room::Room;
use super::survey::Survey;
use super::turns::to_move;
use crate::base::words::Words;
use crate::read::dot::Attributes;
use crate::theory::graph::{Ending, Player, Position};
use crate::theory::solve::Solution;
use crate::theory::value::{Nimber, Outcome, Value};
use crate::write::diagram::component::ShownGame;
use crate::write::diagram::options::{Fill, Mark, Medium, Request, Style, ValuePlace};
use crate::write::diagram::palette::{self, NO_VALUE_FILL};
use crate::write::diagram::scoring::{ShownScore, is_best_move};
use crate::write::diagram::shape::NodeShape;
use crate::write::report::Column;

/// What stands in place of each value of an exercise.
pub(crate) const ROOM_TO_WRITE: &str = "__";

/// What stands before a value in plain text.
pub(crate) const VALUE_SIGN: &str = "g=";

/// Decides the marks of one game.
#[derive(Clone, Copy)]
pub(crate) struct Marker<'a> {
    pub(super) game: &'a ShownGame,
    pub(crate) solution: &'a Solution,
    pub(crate) request: Request<'a>,
    pub(super) is_in_sum: bool,
    pub(super) fill: Fill,
    /// Whether only the value 0 has a fill, since many colours would drown the rest of the picture.
    pub(super) fills_only_zero: bool,
    /// Whether the values do not tell the outcomes, so that each node must.
    pub(super) spells_outcomes: bool,
    /// Whether each node shows its outcome alone.
    pub(super) marks_outcomes: bool,
    /// On a page, the index of the game among the page's.
    pub(crate) page_game: Option<usize>,
    /// Who is to move at the node that is being marked, if the figure fixes that.
    pub(super) mover: Option<Player>,
}

impl<'a> Marker<'a> {
    /// The marker for a game that is drawn by itself.
    pub(crate) fn new(game: &'a ShownGame, request: Request<'a>) -> Self {
        let solution = &game.solution;
        let usual = if solution.is_misere() { Mark::Outcome } else { Mark::Value };
        // The script of a page speaks of the values, so its picture has them.
        let marks_outcomes = request.options.mark.unwrap_or(usual) == Mark::Outcome && request.medium != Medium::Page;
        let spells_outcomes = solution.is_misere() || solution.lacks_values() || marks_outcomes;
        Self {
            game,
            solution,
            request,
            is_in_sum: false,
            fills_only_zero: false,
            fill: request.options.fill.unwrap_or(if spells_outcomes { Fill::Outcome } else { Fill::Value }),
            spells_outcomes,
            marks_outcomes,
            page_game: (request.medium == Medium::Page).then_some(0),
            mover: None,
        }
    }

    /// The marker for a node with this `mover`, and for the moves that leave it.
    pub(super) fn with_mover(&self, mover: Option<Player>) -> Self {
        Self { mover, ..*self }
    }

    /// Who is to move at the node of `position`, if just one player can be.
    pub(super) fn player(&self, position: Position) -> Option<Player> {
        self.mover.or_else(|| self.solution.graph().player(position))
    }

    /// In a sum, a component's own outcomes mean nothing. But one that lacks values is the only component.
    pub(super) fn shows_outcomes(&self) -> bool {
        (!self.is_in_sum || self.solution.lacks_values()) && !self.solution.graph().is_scored()
    }

    /// Whether the figure tells what `position` is worth. The score of an end is no answer, but a part of the game.
    #[inline]
    pub(super) fn reveals(&self, position: Position) -> bool {
        let is_reached = |top| self.solution.level(position).unwrap_or(u64::MAX) <= top;
        let is_given = || self.solution.graph().end_score(position).is_some();
        (!self.request.options.blank && self.request.top_level.is_none_or(is_reached)) || is_given()
    }

    /// Whether the values that are shown are those of misère play. In a sum they are not, since those do not add up.
    pub(super) fn shows_misere_values(&self) -> bool {
        self.solution.is_misere() && (self.page_game.is_some() || !self.is_in_sum)
    }

    fn is_lost(&self, position: Position) -> bool {
        self.shows_outcomes() && self.solution.outcome(position) == Outcome::P
    }

    /// The fill of `position` while its value is shown.
    pub(crate) fn fill_of(&self, position: Position) -> &'static str {
        let graph = self.solution.graph();
        match (self.request.options.style, self.fill) {
            _ if graph.end_score(position).is_some() => NO_VALUE_FILL,
            (style, _) if graph.is_scored() => palette::player_fill(self.player(position), style),
            (Style::Monochrome, _) if self.is_lost(position) => palette::MONOCHROME_FILL,
            (Style::Monochrome, _) => NO_VALUE_FILL,
            (_, Fill::Outcome) => palette::outcome_fill(self.solution.outcome(position)),
            (_, Fill::Value) if self.shows_misere_values() => palette::value_fill(self.solution.misere_value(position)),
            (_, Fill::Value) if self.fills_only_zero && self.solution.nimber(position) != Some(Nimber::default()) => {
                NO_VALUE_FILL
            }
            (_, Fill::Value) => palette::value_fill(self.solution.nimber(position)),
        }
    }

    /// The value and the outcome of `position`, if those and the author's look are all that its mark depends on.
    ///
    /// A back end that writes millions of marks can then write each distinct one once, and copy it.
    #[inline]
    pub(crate) fn cache_key(&self, position: Position) -> Option<(Nimber, Outcome)> {
        let graph = self.solution.graph();
        let is_ordinary = graph.start() != Some(position)
            && !graph.has_players()
            && graph.ending(position).is_none()
            && self.request.options.show.is_empty();
        if is_ordinary { Some((self.solution.nimber(position)?, self.solution.outcome(position))) } else { None }
    }

    fn solved(&self, position: Position) -> Solved {
        let columns = self.request.options.show.iter().copied().filter(|column| column.is_fact());
        let score = ShownScore::of(self.solution, position, self.mover);
        Solved {
            worth: score.map_or_else(|| Worth::Value(self.solution.value(position)), Worth::Score),
            outcome: score.is_none().then(|| self.solution.outcome(position)),
            facts: columns.map(|column| (column, column.text(self.solution, position))).collect(),
        }
    }

    /// The value, the outcome where the value does not tell it, and a line for each further fact.
    fn answer(&self, position: Position, solved: &Solved, attributes: Attributes<'_>, survey: &Survey) -> String {
        if self.request.options.blank && !self.reveals(position) {
            let has_two = matches!(solved.worth, Worth::Score(ShownScore::ByMover(_)));
            return if has_two { format!("{ROOM_TO_WRITE} / {ROOM_TO_WRITE}") } else { ROOM_TO_WRITE.to_owned() };
        }
        let outcome = self.solution.outcome(position);
        // Plain text has one font, so only a sign can keep a value apart from a name.
        let is_alone = self.request.options.values == ValuePlace::Only || !Room::new(attributes, false).has_text();
        let sign = if self.request.medium == Medium::Dot && !is_alone { VALUE_SIGN } else { "" };
        let mut answer = match &solved.worth {
            Worth::Score(_) if self.says_own_score(position, attributes) => String::new(),
            Worth::Score(score) if self.request.medium == Medium::Dot && survey.has_numbers => format!("= {score}"),
            Worth::Score(score) => score.to_string(),
            _ if self.marks_outcomes && self.shows_outcomes() => outcome.to_string(),
            _ if self.shows_misere_values() => {
                self.solution.misere_value(position).map_or(outcome.to_string(), |it| format!("{sign}{it}"))
            }
            Worth::Value(Value::Undefined(_)) => outcome.to_string(),
            Worth::Value(value) if self.shows_outcomes() && (self.spells_outcomes || value.finite().is_none()) => {
                format!("{sign}{value:#} {outcome}")
            }
            Worth::Value(value) => format!("{sign}{value:#}"),
        };
        for (column, text) in solved.facts.iter().filter(|(_, text)| !text.is_empty()) {
            let language = self.request.options.language;
            let name = language.phrase(if *column == Column::MisereGrundy { "misère value" } else { column.word() });
            let text = text.parse().map_or(text.as_str(), |flag| language.flag(flag));
            answer += &format!("\n{name} {text}");
        }
        if let Some(remark) = self.request.difference.and_then(|difference| difference.remark_on(position, self.mover))
        {
            answer += &format!("\n{remark}");
        }
        if answer.starts_with('\n') {
            answer.remove(0);
        }
        answer
    }

    /// Whether the node of `position` is an end that shows its score already.
    fn says_own_score(&self, position: Position, attributes: Attributes<'_>) -> bool {
        self.game.scoring.is_in_text(self.solution.graph(), position)
            && self.request.options.values != ValuePlace::Only
            && Room::new(attributes, false).has_text()
    }

    /// The fill that is ours to give to `position`. Where it tells a player, it gives no answer away.
    fn offered_fill(&self, position: Position, is_open: bool, survey: &Survey) -> Option<&'static str> {
        if self.solution.graph().is_scored() {
            (self.request.options.recolor || !survey.turns.by_color).then(|| self.fill_of(position))
        } else {
            Some(if is_open { self.fill_of(position) } else { NO_VALUE_FILL })
        }
    }

    /// The line that says who is to move at `position`, if that matters and neither the author nor a fill shows it.
    fn turn(&self, position: Position, attributes: Attributes<'_>, survey: &Survey) -> Option<String> {
        let graph = self.solution.graph();
        let player = self.player(position)?;
        let options = self.request.options;
        let is_needed = if graph.is_scored() {
            // The ends have their scores whoever is to move.
            !graph.is_end(position)
                && !options.recolor
                && (has_own_paint(attributes) || NodeShape::of(attributes).is_point)
        } else {
            graph.names_movers()
        };
        let is_shown = survey.turns.at_all && options.values != ValuePlace::Only;
        (is_needed && !is_shown).then(|| to_move(graph, player, options.language))
    }

    /// All the lines that `position` will show, for [`Survey`] to find room for.
    pub(super) fn lines_to_fit(&self, position: Position, attributes: Attributes<'_>, survey: &Survey) -> String {
        let answer = self.answer(position, &self.solved(position), attributes, survey);
        self.with_remarks(position, &answer, self.turn(position, attributes, survey).as_deref())
    }

    /// The line that says how `position` is marked to end, if it is.
    fn ending(&self, position: Position) -> Option<&'static str> {
        let english = match self.solution.graph().ending(position)? {
            Ending::Win => "(win)",
            Ending::Loss => "(loss)",
            Ending::Draw => "(draw)",
            Ending::Nimber(_) => "(Nim heap)",
        };
        Some(self.request.options.language.phrase(english))
    }

    /// `answer`, with the lines that say how `position` is marked to end and whose `turn` it is.
    fn with_remarks(&self, position: Position, answer: &str, turn: Option<&str>) -> String {
        let mut lines = answer.to_owned();
        if let Some(ending) = self.ending(position) {
            lines += &format!("\n{ending}");
        }
        if let Some(turn) = turn {
            lines += &format!("\n{turn}");
        }
        lines
    }

    /// The mark of `position`, whose node has these attributes and no old marks.
    pub(crate) fn node(&self, position: Position, attributes: Attributes<'_>, survey: &Survey) -> NodeMark {
        let solved = self.solved(position);
        let has_look = self.page_game.is_some() || self.request.options.style != Style::Attributes;
        let look = has_look.then(|| self.look(position, &solved, attributes, survey));
        NodeMark {
            look,
            handle: self.page_game.map(|game| Handle::Position { game, at: position.index() }),
            solved: self.reveals(position).then_some(solved),
        }
    }

    fn look(&self, position: Position, solved: &Solved, attributes: Attributes<'_>, survey: &Survey) -> NodeLook {
        let graph = self.solution.graph();
        let is_open = self.reveals(position) && self.page_game.is_none();
        let answer = self.answer(position, solved, attributes, survey);
        let turn = self.turn(position, attributes, survey);
        let lines = self.with_remarks(position, &answer, turn.as_deref());
        let mut look =
            plain_look(&lines, self.offered_fill(position, is_open, survey), attributes, survey, self.request);
        let shape = NodeShape::of(attributes);
        // A heavy outline would only make a dot larger.
        if is_open && self.is_lost(position) && !(shape.is_point && look.place == TextPlace::Beside) {
            look.outline = Some(survey.heavy_outline());
            look.adds_outline = shape.rings == 0;
            let mut visible = visible_outline(attributes, survey);
            visible.retain(|key, _| key != b"fillcolor" || look.fill.is_none());
            look.fitting.apply(&visible);
        }
        // A page draws the start and its tokens itself, since they move.
        if self.page_game.is_none() && self.is_in_sum {
            look.tokens =
                self.game.tokens.iter().filter(|&&(at, _)| at == position).map(|&(_, number)| number).collect();
        } else if self.page_game.is_none() {
            look.is_start = graph.start() == Some(position) && !survey.has_start_arrow;
        }
        if self.request.medium == Medium::Dot {
            let may_grow = !Room::new(attributes, survey.holds_in_place(attributes)).keeps_size;
            let is_inside = may_grow && matches!(look.place, TextPlace::Below | TextPlace::Field);
            // A word outside the node would float, so there the legend explains a second outline.
            let may_double = shape.rings == 1 && !shape.is_record && !survey.has_double_outlines;
            if look.is_start && !is_inside && may_double && !self.request.options.no_legend {
                look.fitting.set("peripheries", "2");
            } else {
                look.signs = self.signs(&look).map(|signs| (signs, is_inside));
            }
        }
        look.is_withheld = !self.reveals(position) && !self.request.options.blank;
        look.ending = self.ending(position);
        NodeLook { answer, turn, ..look }
    }

    /// The words for the start and the tokens that a node has, if it has any.
    fn signs(&self, look: &NodeLook) -> Option<String> {
        let language = self.request.options.language;
        let tokens = look.tokens.iter().map(|number| language.say("token {0}", &[number]));
        let words: Vec<String> = tokens.chain(look.is_start.then(|| language.phrase("start").to_owned())).collect();
        (!words.is_empty()).then(|| format!("({})", words.join(", ")))
    }

    /// The merit of a move, whether or not this step of the figure reveals it.
    #[inline]
    pub(super) fn merit(&self, from: Position, to: Position) -> Merit {
        if self.page_game.is_some() || self.request.options.blank {
            Merit::None
        } else if self.solution.graph().is_scored() {
            self.scored_merit(from, to)
        } else if self.is_in_sum {
            if self.game.winning.contains(&(from, to)) { Merit::Winning } else { Merit::None }
        } else if self.solution.outcome_of_move(from, to) != Outcome::N || self.solution.graph().is_split(from) {
            Merit::None
        } else if self.solution.makes_progress(from, to) {
            Merit::Winning
        } else {
            Merit::Waiting
        }
    }

    fn scored_merit(&self, from: Position, to: Position) -> Merit {
        if !is_best_move(self.solution, from, to, self.player(from)) {
            Merit::None
        // The line comes down from the start, so it would give away what only the last step shows.
        } else if self.game.scoring.best_line.contains(&(from, to)) && !self.request.is_early_step() {
            Merit::BestLine
        } else {
            Merit::Best
        }
    }
}
