//! The clauses that are passed over, and whether any of them could change the game.
//!
//! A program often holds its own solver, such as `win(X) :- move(X, Y), not win(Y).`, and facts of the author's own. Those
//! get a note. A rule that makes moves, or a second kind of fact that joins positions, is a doubt.

use std::ops::Range;

use super::clauses::Clauses;
use super::plan::MOVE_NAMES;
use crate::base::text::{counted, quoted};
use crate::read::doubt::{Doubt, Remark};
use crate::read::formats::likeness::Shape;
use crate::read::formats::listing::Listing;
use crate::read::game::{ENDING_KEYS, is_among};
use crate::read::input::{Fault, Input};

/// The predicates that declare a position.
pub(super) const POSITION_NAMES: &[&str] = &["position", "pos", "node", "vertex", "state", "arg"];
/// Predicates that describe a position or a move, whatever their values look like.
const PROPERTY_NAMES: &[&str] = &[
    "color", "colour", "cost", "depth", "grundy", "height", "label", "level", "name", "outcome", "owner", "player",
    "score", "sg", "shape", "size", "turn", "value", "weight",
];
/// Predicates of one argument that say how play ends there, or that it starts there.
const ENDING_NAMES: &[&str] = &["draw", "drawn", "tie", "win", "won", "winning", "lose", "loss", "lost", "losing"];
const START_NAMES: &[&str] = &["initial", "init", "initial_state", "start_state", "root"];
/// What brings in clauses from elsewhere.
const LOADERS: &[&str] = &["#include", "#script", ":-include(", ":-consult(", ":-ensure_loaded(", ":-["];

/// A fact that is not read, and might speak of positions.
struct OtherFact {
    name: String,
    arguments: Vec<String>,
    span: Range<usize>,
}

/// What was passed over in some of the text.
#[derive(Default)]
pub(super) struct Unread {
    count: usize,
    /// Where the first clause is.
    pub(super) first: Option<Range<usize>>,
    /// The first rule that could change the game.
    rule: Option<Range<usize>>,
    facts: Vec<OtherFact>,
}

impl Unread {
    fn add(&mut self, span: &Range<usize>) {
        self.count += 1;
        self.first.get_or_insert_with(|| span.clone());
    }

    /// Adds a rule or a directive, in a program whose moves are the facts called `move_name`.
    pub(super) fn add_rule(&mut self, text: &str, span: Range<usize>, move_name: &str) {
        self.add(&span);
        if self.rule.is_none() && could_change_game(text, move_name) {
            self.rule = Some(span);
        }
    }

    /// Adds a fact, with the names that its first `arguments` stand for.
    pub(super) fn add_fact(&mut self, name: &str, arguments: Vec<String>, span: Range<usize>) {
        self.add(&span);
        let may_matter = match arguments.len() {
            0 => false,
            1 => ENDING_NAMES.contains(&name) || START_NAMES.contains(&name),
            _ => !PROPERTY_NAMES.contains(&name),
        };
        if may_matter {
            self.facts.push(OtherFact { name: name.to_owned(), arguments, span });
        }
    }

    /// Adds what was passed over in the text that follows.
    pub(super) fn absorb(&mut self, later: Self) {
        self.count += later.count;
        self.first = self.first.take().or(later.first);
        self.rule = self.rule.take().or(later.rule);
        self.facts.extend(later.facts);
    }

    /// What the user is to be told, given the game in `listing`.
    pub(super) fn remarks(self, listing: &Listing, move_name: &str, input: &Input) -> Vec<Remark> {
        let rule = self.rule.map(|span| {
            let advice = "if it does, ground the program first, or write out its facts";
            Doubt::new(span, "this clause could add to the game, but only facts are read", advice)
        });
        let fact = self.facts.iter().find_map(|fact| fact.doubt(listing, move_name));
        let mut remarks: Vec<Remark> = rule.into_iter().chain(fact).map(Remark::from).collect();
        if let Some(span) = self.first.filter(|_| remarks.is_empty()) {
            let clauses = counted(self.count, "clause");
            let text = format!("not read: {clauses} other than moves and positions, of which this is the first");
            remarks.push(input.note(Fault::new(span, text, "")).into());
        }
        remarks
    }
}

impl OtherFact {
    fn doubt(&self, listing: &Listing, move_name: &str) -> Option<Doubt> {
        let is_position = |name: &String| listing.find(name).is_some();
        let name = quoted(&self.name);
        let (first, rest) = self.arguments.split_first()?;
        let (meaning, advice) = if !rest.is_empty() {
            // A word with a number, such as `s1`, is more often a position than a value. But `p1` is a player.
            let is_numbered = |name: &str| {
                name.starts_with(char::is_lowercase) && !name.starts_with('p') && name.ends_with(char::is_numeric)
            };
            let is_alike =
                |other: &String| is_position(first) && (Shape::of(other) == Shape::of(first) || is_numbered(other));
            let joins_positions = rest.iter().any(|other| is_position(other) || is_alike(other));
            if !joins_positions && !MOVE_NAMES.contains(&&*self.name) {
                return None;
            }
            ("be moves too", format!("if they are moves, write them as {move_name}(a, b)"))
        } else if !is_position(first) {
            return None;
        } else if ENDING_NAMES.contains(&&*self.name) {
            ("say how play ends", "if they do, write them as terminal(a, win), with win, loss or draw".to_owned())
        } else if listing.starts.is_empty() {
            ("mark the start", "if they do, write start(a)".to_owned())
        } else {
            return None;
        };
        Some(Doubt::new(
            self.span.clone(),
            format!("the facts {name} could {meaning}, or be no part of the game"),
            advice,
        ))
    }
}

/// Each predicate that `text` applies to arguments, with the number of those.
fn predicates(text: &str) -> impl Iterator<Item = (&str, usize)> {
    // A long clause is judged by its start, which keeps the time linear.
    text.match_indices('(').take(100).map(|(at, _)| {
        let name = text[..at].rsplit(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or_default();
        let mut depth = 0;
        let mut arity = 1;
        for c in text[at..].chars() {
            depth += i32::from("([{".contains(c)) - i32::from(")]}".contains(c));
            arity += usize::from(c == ',' && depth == 1);
            if depth == 0 {
                break;
            }
        }
        (name, arity)
    })
}

/// Whether a rule or a directive could make moves, positions or marks.
fn could_change_game(clause: &str, move_name: &str) -> bool {
    let text: String = Clauses::without_comments(clause).split_whitespace().collect();
    if LOADERS.iter().any(|loader| text.starts_with(loader)) {
        return true;
    } else if text.starts_with("#show") {
        return false;
    }
    let (head, body) = text.split_once(":-").unwrap_or((&text, ""));
    let uses_moves = predicates(body).any(|(name, _)| name == move_name);
    // `move(X, Y) :- edge(X, Y).` only gives the moves a second name.
    let renames = head.find('(').map(|at| &head[at..]).zip(body.strip_prefix(move_name)).is_some_and(|(own, other)| {
        other.strip_suffix('.') == Some(own)
            && own.split(['(', ',']).skip(1).all(|it| it.starts_with(char::is_uppercase))
    });
    // In `{ pick(X) : move(a, X) }`, what follows the colon is only a condition.
    let made = head.split(';').map(|part| part.rsplit_once(':').filter(|_| head.contains('{')).map_or(part, |it| it.0));
    // A solver finds its draws among the positions that are not won.
    let negates = body.contains("not") || body.contains("\\+");
    let changes = |(name, arity): (&str, usize)| match arity {
        1 if matches!(name, "draw" | "tie") => !negates,
        1 => matches!(name, "start" | "sum") || (POSITION_NAMES.contains(&name) && !uses_moves),
        _ => name == move_name || (MOVE_NAMES.contains(&name) && !renames) || is_among(name.as_bytes(), ENDING_KEYS),
    };
    made.chain(body.split("assert").skip(1).take(100)).flat_map(predicates).any(changes)
}
