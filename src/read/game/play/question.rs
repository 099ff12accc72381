//! What stops a game from being read, and the options that would let it be.
//!
//! Advice that does not work is worse than none. So each reading is tried on the graph before it is offered. One that
//! fails is dropped, and one that leads to a further question is replaced by the answers to that.

use super::options::PlayOptions;
use crate::base::error::{Error, Remedy, Suggestion, remedy};
use crate::theory::graph::{Ending, GameGraph, Play, Position};

/// The most readings that a question offers, beside normal and misère play.
const MOST_READINGS: usize = 12;
/// The most questions that may follow each other: on the ends, on those that lack a value, and two on the players.
const MOST_QUESTIONS: usize = 4;

/// One way in which a file may be meant.
#[derive(Clone)]
pub(super) struct Reading {
    /// When it is the right one, as a clause that follows "if".
    when: String,
    /// All the options that it takes.
    options: PlayOptions,
    /// Whether it is offered only if no likelier one works.
    is_unlikely: bool,
}

/// Why a game cannot be read as it is. With no readings, it is just an error.
pub(crate) struct Question {
    pub(crate) error: Error,
    /// The position and the attribute that caused it, if any one did.
    pub(crate) cause: Option<(Position, String)>,
    readings: Vec<Reading>,
    /// Whether what was seen may be mere decoration, so that normal play is a reading too.
    may_be_decoration: bool,
}

impl From<Error> for Question {
    fn from(error: Error) -> Self {
        Self { error, cause: None, readings: Vec::new(), may_be_decoration: false }
    }
}

impl Question {
    /// A question about what was `seen`, which may be mere decoration.
    pub(super) fn about(seen: impl Into<String>) -> Self {
        Self { may_be_decoration: true, ..Error::input(seen).into() }
    }

    pub(super) fn at(self, position: Position, key: &str) -> Self {
        Self { cause: Some((position, key.to_owned())), ..self }
    }

    /// Adds advice that no option carries out, such as to use another tool.
    pub(super) fn with_help(self, help: impl Into<String>) -> Self {
        Self { error: self.error.with_help(help), ..self }
    }

    /// Adds a reading.
    pub(super) fn or(mut self, when: impl Into<String>, options: PlayOptions) -> Self {
        self.readings.push(Reading { when: when.into(), options, is_unlikely: false });
        self
    }

    /// Adds a reading that is offered only if no other works.
    pub(super) fn or_at_last(mut self, when: impl Into<String>, options: PlayOptions) -> Self {
        self.readings.push(Reading { when: when.into(), options, is_unlikely: true });
        self
    }

    /// The same question, with what `other` has seen and its readings too.
    pub(super) fn and(mut self, other: Self) -> Self {
        self.error = self.error.with_details([format!("and {}", other.error.message().text)]);
        self.readings.extend(other.readings);
        self
    }

    /// The same question, with a line on what was `seen` that led to it.
    pub(super) fn after(self, seen: String) -> Self {
        Self { error: self.error.with_details([seen]), ..self }
    }

    /// Whether it offers options that give a meaning to what was seen.
    pub(super) fn has_readings(&self) -> bool {
        !self.readings.is_empty()
    }

    /// Whether the file may have several readings, rather than a mistake.
    pub(crate) fn is_doubt(&self) -> bool {
        self.may_be_decoration || self.has_readings()
    }

    /// The same question, whose remedy lists the readings that `read` finds to work.
    pub(super) fn advised(mut self, read: &dyn Fn(&PlayOptions) -> Result<GameGraph, Self>) -> Self {
        let mut working = Vec::new();
        try_readings(&self.readings, read, MOST_QUESTIONS, &mut working);
        let agrees = |play| working.iter().any(|(_, agreeing)| *agreeing == Some(play));
        let mut plain = Vec::new();
        if agrees(Play::Normal) {
            plain.push(("the player who cannot move loses, as the marks can be read to say", Play::Normal));
        } else if self.may_be_decoration {
            plain.push(("that is only decoration, and the player who cannot move loses", Play::Normal));
        }
        if agrees(Play::Misere) {
            plain.push(("the player who cannot move wins, as the marks can be read to say", Play::Misere));
        }
        let plain = plain.into_iter().map(|(when, play)| Reading {
            when: when.into(),
            options: PlayOptions::of(play),
            is_unlikely: false,
        });
        let mut readings: Vec<_> = working.iter().map(|(reading, _)| reading.clone()).collect();
        readings.extend(plain.filter(|reading| read(&reading.options).is_ok()));
        if readings.is_empty() {
            return self;
        }
        let line = |reading: Reading| {
            remedy![format!("if {}: ", reading.when), Suggestion::Together(reading.options.choices())]
        };
        let advice = match self.error.message().help() {
            Some(_) => self.error.message().remedy.clone(),
            None => Remedy::from("say how the game is played"),
        };
        self.error = self.error.with_remedy(advice.with_alternatives(readings.into_iter().map(line)));
        self
    }
}

/// Adds the readings that work to `working`, each with the impartial play that its results agree with.
fn try_readings(
    readings: &[Reading],
    read: &dyn Fn(&PlayOptions) -> Result<GameGraph, Question>,
    questions_left: usize,
    working: &mut Vec<(Reading, Option<Play>)>,
) {
    let mut has_likely = false;
    for reading in readings {
        let is_offered = working.iter().any(|(known, _)| known.options == reading.options);
        if is_offered || working.len() == MOST_READINGS || (reading.is_unlikely && has_likely) {
            continue;
        }
        let before = working.len();
        match read(&reading.options) {
            Ok(_) if reading.is_unlikely => working.push((reading.clone(), None)),
            Ok(graph) => working.push((reading.clone(), agreeing_play(&graph))),
            Err(mut further) if questions_left > 1 => {
                for next in &mut further.readings {
                    next.when = format!("{}, and {}", reading.when, next.when);
                }
                try_readings(&further.readings, read, questions_left - 1, working);
            }
            Err(_) => {}
        }
        has_likely |= !reading.is_unlikely && working.len() > before;
    }
}

/// The impartial play under which every end of `graph` has the result that it is marked with.
fn agreeing_play(graph: &GameGraph) -> Option<Play> {
    if !graph.has_results() || graph.has_extra_turns() {
        return None;
    }
    let mut endings = graph.positions().filter(|&at| graph.is_end(at)).map(|end| graph.ending(end));
    if endings.clone().all(|ending| ending == Some(Ending::Win)) {
        return Some(Play::Misere);
    }
    endings.all(|ending| matches!(ending, None | Some(Ending::Loss))).then_some(Play::Normal)
}
