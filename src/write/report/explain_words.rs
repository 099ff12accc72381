//! What an explanation calls the components of a sum, its moves and its players.
//!
//! On a terminal, a component has its number and the name that was typed. An audience is told the title of its game instead.

use super::document::{Document, Tabular, tell, words};
use super::words::{MOVES_SHOWN, ellipsis};
use crate::base::text::capitalised;
use crate::theory::sum::{Method, Sum, SumMove, SumSolution};
use crate::theory::value::Value;
use crate::write::language::Language;
use crate::write::output::{aligned, row};

/// A `clause` as a whole sentence.
pub(super) fn capitalised_sentence(clause: &str, language: Language) -> String {
    language.say("{0}.", &[&capitalised(clause)])
}

impl Document {
    pub(super) fn value(&self, value: &Value) -> String {
        if self.is_text() { value.to_string() } else { format!("{value:#}") }
    }

    /// An element of a misère quotient, such as `ab^2`. A document raises its powers.
    pub(super) fn element(&self, name: &str) -> String {
        const RAISED: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
        if self.is_text() {
            return name.to_owned();
        }
        let mut pieces = name.split('^');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            text.extend(piece.chars().map_while(|c| Some(RAISED[c.to_digit(10)? as usize])));
            text += piece.trim_start_matches(|c: char| c.is_ascii_digit());
        }
        text
    }

    /// `1 move`, `2 moves`.
    pub(super) fn move_count(&self, count: usize) -> String {
        words!(self, if count == 1 { "{0} move" } else { "{0} moves" }, count)
    }

    /// A method of deciding a misère sum, as the object of a sentence.
    pub(super) fn method(&self, method: Method) -> String {
        match method {
            _ if self.language == Language::English => method.to_string(),
            Method::Quotient { order } => words!(self, "the misère quotient, of order {0}", order),
            Method::Search { positions } => words!(self, "a search of {0} positions", positions),
            _ => words!(self, "solving the one game"),
        }
    }

    /// Tells that a list of `count` moves was cut short, if it was.
    pub(super) fn count_omitted(&mut self, count: usize) {
        self.for_terminal(ellipsis(count));
        if !self.is_text() && count > MOVES_SHOWN {
            tell!(self, "Only the first {0} are shown.", MOVES_SHOWN);
            self.gap();
        }
    }

    /// Appends a list of moves, with a cell for each of the `headings`. A document leaves out the columns that are empty.
    pub(super) fn move_table(&mut self, headings: &[&'static str], rows: &[Vec<String>]) {
        if self.is_text() {
            return self.for_terminal(&aligned("  ", rows));
        }
        let columns: Vec<_> = (0..headings.len()).filter(|&at| rows.iter().any(|row| !row[at].is_empty())).collect();
        if columns.is_empty() {
            return self.gap();
        }
        self.tables(&[Tabular {
            sides: columns.iter().map(|&at| if at == 0 { 'l' } else { 'c' }).collect(),
            headings: columns.iter().map(|&at| words!(self, headings[at])).collect(),
            rows: rows.iter().map(|row| columns.iter().map(|&at| row[at].clone()).collect()).collect(),
            ..Tabular::default()
        }]);
    }
}

impl Sum {
    /// Whether every token is in the same game.
    pub(super) fn is_of_one_game(&self) -> bool {
        self.tokens().windows(2).all(|pair| pair[0].game() == pair[1].game())
    }

    /// Whether every token stands on heaps of the built-in Nim.
    pub(super) fn is_nim(&self) -> bool {
        self.tokens().iter().all(|token| token.game() == "nim" && token.graph().is_none())
    }

    /// What an audience calls the game of a component.
    fn game_title(&self, component: usize, document: &Document) -> String {
        let title = document.language.title(self.tokens()[component].game());
        title.unwrap_or_else(|| words!(document, "Game {0}", component + 1))
    }

    /// `text` after the game of the component that it is about, if the sum has several games.
    pub(super) fn in_component(&self, component: usize, text: String, document: &Document) -> String {
        if self.is_of_one_game() {
            text
        } else {
            words!(document, "{0}: {1}", self.game_title(component, document), text)
        }
    }

    /// A table with one of the `rows` for each component, after the cells that name it. A further row is a total.
    pub(super) fn table_of_components(
        &self,
        headings: &[&'static str],
        sides: &str,
        mut rows: Vec<Vec<String>>,
        document: &Document,
    ) -> Tabular {
        let mut headings: Vec<_> = headings.iter().map(|heading| words!(document, heading)).collect();
        let mut sides = sides.to_owned();
        let mut add_first_column = |heading: String, cell: &dyn Fn(usize) -> String| {
            headings.insert(0, heading);
            sides.insert(0, 'l');
            for (index, row) in rows.iter_mut().enumerate() {
                row.insert(0, if index < self.tokens().len() { cell(index) } else { String::new() });
            }
        };
        if document.is_text() {
            add_first_column("game".to_owned(), &|component| self.tokens()[component].game().to_owned());
            add_first_column("#".to_owned(), &|component| (component + 1).to_string());
        } else if !self.is_of_one_game() {
            add_first_column(words!(document, "game"), &|component| self.game_title(component, document));
        }
        Tabular { sides, headings, has_total: rows.len() > self.tokens().len(), rows, ..Tabular::default() }
    }

    /// The name of `step`, in the document's language, if it has one.
    pub(super) fn move_label(&self, step: &SumMove, document: &Document) -> Option<String> {
        Some(document.language.move_name_in(Some(self.tokens()[step.component].game()), step.label.as_deref()?))
    }

    /// A move with its two ends and its name, and with its component where that is needed.
    pub(super) fn shown_move(&self, step: &SumMove, document: &Document) -> String {
        if document.is_text() {
            return self.name_move(step);
        }
        self.in_component(step.component, self.with_label(step.shown_ends().join(" → "), step, document), document)
    }

    /// `text`, and then the name of `step` if it has one.
    pub(super) fn with_label(&self, text: String, step: &SumMove, document: &Document) -> String {
        match self.move_label(step, document) {
            Some(label) => words!(document, "{0} ({1})", text, label),
            None => text,
        }
    }

    /// Lists the winning and the waiting moves, each with what `reason` says of it.
    pub(super) fn list_moves(
        &self,
        answer: &SumSolution,
        document: &mut Document,
        reason: impl Fn(&SumMove) -> String,
    ) {
        self.list_under("Winning moves:", &answer.winning_moves, document, &reason);
        self.list_waiting_moves(answer, document, reason);
    }

    /// The end of [`Self::list_moves`], after the winning moves.
    pub(super) fn list_waiting_moves(
        &self,
        answer: &SumSolution,
        document: &mut Document,
        reason: impl Fn(&SumMove) -> String,
    ) {
        let heading = if self.mover().is_some() {
            "These keep the win too, but play can come back, so they may never end the game:"
        } else {
            "These reach a P-position too, but the opponent can come back, so they may never end the game:"
        };
        self.list_under(heading, &answer.waiting_moves, document, reason);
        if !answer.is_complete {
            tell!(document, "There are too many moves to list all that win; these are some.");
        }
    }

    /// Lists some `moves` under a `heading`, if there are any. In a document, moves with no reasons make one sentence.
    pub(super) fn list_under(
        &self,
        heading: &'static str,
        moves: &[SumMove],
        document: &mut Document,
        reason: impl Fn(&SumMove) -> String,
    ) {
        let shown = moves.iter().take(MOVES_SHOWN);
        let rows: Vec<_> = shown.map(|step| row![self.shown_move(step, document), reason(step)]).collect();
        if rows.is_empty() {
            return;
        }
        document.gap();
        tell!(document, heading);
        if document.is_text() || rows.iter().any(|row| !row[1].is_empty()) {
            document.move_table(&["move", "why it wins"], &rows);
        } else {
            let list = rows.into_iter().map(|mut row| row.swap_remove(0));
            tell!(
                document,
                "{0}.",
                list.reduce(|list, step| words!(document, "{0}; {1}", list, step)).unwrap_or_default()
            );
        }
        document.count_omitted(moves.len());
    }
}
