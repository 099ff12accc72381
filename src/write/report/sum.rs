//! The answer to a sum, in words and as JSON.

use std::io::{self, Write};

use serde::Serialize;
use strum::{IntoStaticStr, VariantArray};

use super::SCHEMA;
use super::cell::{Cell, ColumnFields, ValueFields, player_cell};
use super::column::Column;
use super::document::{DocumentFormat, DocumentOptions, tell, words};
use super::words::{MOVES_SHOWN, best_play_line, movers, scored_verdict, winner_clause_in};
use crate::base::error::Result;
use crate::base::text::capitalised;
use crate::base::words::Words;
use crate::theory::graph::{Player, Position};
use crate::theory::solve::{Solution, SolveOptions};
use crate::theory::sum::{Method, Sum, SumMove, SumSolution, Token};
use crate::theory::value::Nimber;
use crate::write::Language;
use crate::write::output::{JsonLayout, aligned, json_line, row};

/// How the answer to a sum is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum SumFormat {
    /// The components, the verdict and the winning moves, for reading.
    Text,
    /// One JSON document.
    Json,
    /// The same document on one line.
    Jsonl,
}

const LAYOUT: JsonLayout = JsonLayout {
    on_new_line: &["components", "winning_moves", "best_moves", "waiting_moves", "truncated"],
    listed: &["components", "winning_moves", "best_moves", "waiting_moves"],
};

#[derive(Serialize)]
struct SumJson<'a> {
    schema: u8,
    #[serde(flatten)]
    value: ValueFields,
    /// A scored game has none.
    outcome: Option<&'static str>,
    method: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<Cell<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score_if_second_moves: Option<Cell<'a>>,
    /// It is there in a game with players, and null if either can be to move.
    #[serde(skip_serializing_if = "Option::is_none")]
    player: Option<Cell<'a>>,
    #[serde(flatten)]
    facts: ColumnFields<'a>,
    components: Vec<ComponentJson<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    winning_moves: Option<Vec<MoveJson<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    best_moves: Option<Vec<MoveJson<'a>>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    waiting_moves: Vec<MoveJson<'a>>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    truncated: bool,
}

#[derive(Serialize)]
struct ComponentJson<'a> {
    game: &'a str,
    position: String,
    #[serde(flatten)]
    value: ValueFields,
}

impl<'a> From<&'a Token> for ComponentJson<'a> {
    fn from(token: &'a Token) -> Self {
        Self { game: token.game(), position: token.position(), value: (&token.value()).into() }
    }
}

#[derive(Serialize)]
struct MoveJson<'a> {
    component: usize,
    from: &'a str,
    to: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<&'a str>,
}

impl<'a> From<&'a SumMove> for MoveJson<'a> {
    fn from(step: &'a SumMove) -> Self {
        Self { component: step.component, from: &step.from, to: &step.to, label: step.label.as_deref() }
    }
}

/// What does not add, such as remoteness, and so is found by solving a sum as one game. The default is nothing.
#[derive(Clone, Debug, Default)]
pub struct SumFacts {
    columns: Vec<Column>,
    /// The sum solved as one game, and its start there.
    whole: Option<(Solution, Position)>,
    /// The misère value, if that is all that is asked for and a search has found it.
    misere_value: Option<Nimber>,
}

impl SumFacts {
    /// The given facts about `sum`. Fails if its product graph is over the cap, or the search for its misère value is.
    pub fn new(sum: &Sum, columns: &[Column], options: &SolveOptions) -> Result<Self> {
        let facts = Self { columns: columns.to_vec(), ..Self::default() };
        if columns.is_empty() {
            return Ok(facts);
        }
        if sum.tokens().len() > 1 && columns.iter().any(|&column| column.is_fact() && column != Column::Remoteness) {
            sum.require_addable(true)?;
        }
        let options = &*sum.under_stated_play(options)?;
        if columns.iter().all(|&column| column == Column::MisereGrundy)
            && let Some(value) = sum.misere_value_by_search(options)?
        {
            return Ok(Self { misere_value: Some(value), ..facts });
        }
        let solution = sum.product(options.max_positions)?.solve_with(options)?;
        solution.require_columns(columns.iter().copied())?;
        Ok(Self { whole: Some((solution.clone(), solution.graph().require_start()?)), ..facts })
    }

    /// The misère value, if that is among the facts.
    pub(crate) fn misere_value(&self) -> Option<Nimber> {
        self.misere_value.or_else(|| self.whole.as_ref().and_then(|(solution, start)| solution.misere_value(*start)))
    }

    /// Each column with its cell, which `of_whole` takes from the sum if that has been built.
    fn cells<'a>(
        &'a self,
        of_whole: impl Fn(&'a Solution, Column, Position) -> Cell<'a>,
    ) -> impl Iterator<Item = (Column, Cell<'a>)> {
        self.columns.iter().map(move |&column| match &self.whole {
            Some((solution, start)) => (column, of_whole(solution, column, *start)),
            None => (column, Cell::of_nimber(self.misere_value)),
        })
    }
}

impl Sum {
    /// Who wins, as a clause. It uses the players' names if the sum is one game that has them.
    pub(crate) fn winner_clause(&self, answer: &SumSolution) -> String {
        self.winner_clause_in(Language::English, answer)
    }

    /// Like [`Self::winner_clause`], in a `language`.
    pub(crate) fn winner_clause_in(&self, language: Language, answer: &SumSolution) -> String {
        match self.tokens() {
            [token] if let Some(graph) = token.graph() => {
                winner_clause_in(language, graph, token.mover, answer.outcome)
            }
            _ => language.phrase(answer.outcome.verdict()).to_owned(),
        }
    }

    /// Each player who can be the one to move, if the sum is one scored game.
    pub(super) fn scored_movers(&self) -> Vec<Player> {
        match self.scored() {
            Some((_, _, mover)) if self.tokens()[0].mover.is_some() => vec![mover],
            Some((solution, position, _)) => movers(solution.graph(), position),
            None => Vec::new(),
        }
    }

    /// The components with their numbers, positions and values, one a line.
    fn component_table(&self) -> String {
        let mut rows = vec![row!["#", "game", "position", "value"]];
        for (number, token) in (1..).zip(self.tokens()) {
            let has_no_values = token.graph().is_some_and(|graph| graph.has_extra_turns());
            let value = if has_no_values { "-".to_owned() } else { token.value().to_string() };
            rows.push(row![number, token.game(), token.shown(), value]);
        }
        aligned("", &rows)
    }

    /// Writes `answer`, with the further `facts`.
    pub fn write(
        &self,
        format: SumFormat,
        answer: &SumSolution,
        facts: &SumFacts,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        match format {
            SumFormat::Text => self.write_text(answer, facts, out),
            SumFormat::Json => LAYOUT.write(&self.json(answer, facts), out),
            SumFormat::Jsonl => out.write_all(json_line(&self.json(answer, facts)).as_bytes()),
        }
    }

    /// The [working](Self::explain_as) behind `answer`, which was found with `options`, and then the further `facts`.
    pub fn document(
        &self,
        format: DocumentFormat,
        wording: &DocumentOptions,
        answer: &SumSolution,
        facts: &SumFacts,
        options: &SolveOptions,
    ) -> Result<String> {
        let mut document = self.working(format, wording, answer, options)?;
        let language = document.language;
        for (column, cell) in facts.cells(|solution, column, at| solution.shown_cell_in(language, &column.into(), at)) {
            let value = Some(cell.text().into_owned()).filter(|text| !text.is_empty());
            let name = capitalised(&words!(document, column.word())).replace('_', " ");
            document.gap();
            tell!(document, "{0}: {1}", name, value.unwrap_or_else(|| words!(document, "none")));
        }
        Ok(document.finish(false))
    }

    fn write_text(&self, answer: &SumSolution, facts: &SumFacts, out: &mut dyn Write) -> io::Result<()> {
        match self.scored() {
            Some((solution, at, _)) => write!(out, "{}", scored_verdict(solution, at, &self.scored_movers()))?,
            None => self.write_winner(answer, out)?,
        }
        for (column, cell) in facts.cells(Solution::cell) {
            let text = cell.text();
            writeln!(out, "{}: {}", capitalised(column.word()), if text.is_empty() { "none" } else { &text })?;
            if let Some((solution, start)) = &facts.whole
                && column == Column::Remoteness
                && answer.score.is_none()
            {
                write!(out, "{}", best_play_line(solution, *start))?;
            }
        }
        Ok(())
    }

    /// Writes the components, who wins, and by which moves.
    fn write_winner(&self, answer: &SumSolution, out: &mut dyn Write) -> io::Result<()> {
        let verdict = self.winner_clause(answer);
        writeln!(out, "{}", self.component_table())?;
        if answer.method == Method::TameRule && self.is_nim() {
            let rule = "play as in Nim, but if only heaps of one would be left, leave an odd number";
            writeln!(out, "Under misère play, {verdict}.\nDecided by the rule about heaps of one: {rule}.")?;
        } else if answer.method.is_misere() {
            writeln!(out, "Under misère play, {verdict}.\nDecided by {}.", answer.method)?;
        } else if answer.method == Method::Endings {
            writeln!(out, "By its marked endings, {verdict}.")?;
        } else if answer.method == Method::Turns {
            writeln!(out, "{}.", capitalised(&verdict))?;
        } else {
            let total = if self.tokens().len() == 1 { "Value" } else { "XOR" };
            writeln!(out, "{total} {}: {verdict}.", answer.value)?;
        }
        for (heading, moves) in [
            ("Winning moves", &answer.winning_moves),
            ("Moves that keep the win, but may never end the game", &answer.waiting_moves),
        ] {
            if !moves.is_empty() {
                writeln!(out, "{heading}:")?;
            }
            let is_cut = !answer.is_complete
                || (matches!(answer.method, Method::Quotient { .. }) && moves.len() > 20 * MOVES_SHOWN);
            let shown = if is_cut { MOVES_SHOWN.min(moves.len()) } else { moves.len() };
            for step in &moves[..shown] {
                writeln!(out, "  {}", self.name_move(step))?;
            }
            if answer.is_complete && shown < moves.len() {
                writeln!(out, "  and {} more, which the JSON form lists", moves.len() - shown)?;
            }
        }
        if !answer.is_complete {
            writeln!(out, "There are too many moves to list all that win; these are some.")?;
        }
        Ok(())
    }

    fn json<'a>(&'a self, answer: &'a SumSolution, facts: &'a SumFacts) -> SumJson<'a> {
        let is_scored = answer.score.is_some();
        let moves = |moves: &'a [SumMove]| moves.iter().map(MoveJson::from).collect();
        let has_two_movers = self.scored_movers().len() == 2;
        let player = |token: &'a Token| Some(player_cell(token.graph()?, token.mover?));
        SumJson {
            schema: SCHEMA,
            value: (&answer.value).into(),
            outcome: (!is_scored).then(|| answer.outcome.letter()),
            method: answer.method.name(),
            score: is_scored.then(|| Cell::of_score(answer.score)),
            score_if_second_moves: match self.scored() {
                Some((solution, position, _)) if has_two_movers => {
                    Some(solution.cell(Column::ScoreIfSecondMoves, position))
                }
                _ => None,
            },
            player: self.mover().map(|_| player(&self.tokens()[0]).unwrap_or(Cell::Missing)),
            facts: ColumnFields(facts.cells(Solution::cell).collect()),
            components: self.tokens().iter().map(ComponentJson::from).collect(),
            winning_moves: (answer.has_moves && !is_scored).then(|| moves(&answer.winning_moves)),
            best_moves: (answer.has_moves && is_scored).then(|| moves(&answer.best_moves)),
            waiting_moves: moves(&answer.waiting_moves),
            truncated: !answer.is_complete,
        }
    }
}
