//! Turns the attributes of a game's ends into its marked endings.
//!
//! `terminal` and `nimber` always count. Many files have their results in an attribute of their own, such as `winner=X`,
//! whose values only the user can interpret. Those count when the user says what they mean, and otherwise get a warning,
//! because ignoring them would name the wrong winner without a word.

use foldhash::HashMap;
use foldhash::fast::RandomState;
use indexmap::{IndexMap, IndexSet};
use strum::{IntoStaticStr, VariantArray};

use super::attributes::{RESULT_KEYS, is_among};
use super::turns::Turns;
use crate::base::error::{Error, Note, Remedy, Setting, remedy};
use crate::base::text::{counted, listed, printable, quoted};
use crate::base::words::Words;
use crate::theory::graph::{BadMark, Ending, GameGraph, Position};

/// The most values of an attribute that a message lists.
const VALUES_SHOWN: usize = 12;

/// What a value of a file's own result attribute means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Meaning {
    /// The player who is to move at that end has won.
    Win,
    /// The player who is to move at that end has lost.
    Loss,
    /// Nobody has won.
    Draw,
    /// The player who moves at the start has won.
    First,
    /// The other player has won.
    Second,
}

impl Meaning {
    /// The meaning that `text` names, in any case: `win`, `loss`, `draw` or `tie`, `first` or `second`.
    pub fn from_text(text: &str) -> Option<Self> {
        match text.trim().to_lowercase().as_str() {
            "tie" => Some(Self::Draw),
            word => Self::from_word(word),
        }
    }
}

/// What the user has said about the results that a file has.
#[derive(Clone, Copy)]
pub(crate) struct ResultOptions<'a> {
    pub(crate) key: Option<&'a str>,
    pub(crate) meanings: &'a [(String, Meaning)],
    /// Where the first player moves, if the file does not tell.
    pub(crate) fallback_start: Option<&'a str>,
}

/// An error, with the position and the attribute that caused it if any one did.
pub(crate) struct Problem {
    pub(crate) error: Error,
    pub(crate) cause: Option<(Position, String)>,
}

impl Problem {
    fn at(position: Position, key: &str, error: Error) -> Self {
        Self { error, cause: Some((position, key.to_owned())) }
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        Self { error, cause: None }
    }
}

/// `graph` with the endings that its attributes mark. It takes linear time, and none if there are no attributes.
pub(crate) fn mark_endings(
    graph: GameGraph,
    options: ResultOptions<'_>,
    notes: &mut Vec<Note>,
) -> Result<GameGraph, Problem> {
    let mut marks = Vec::new();
    for position in graph.positions().take_while(|_| graph.has_attributes()) {
        marks.extend(own_mark(&graph, position)?.map(|ending| (position, ending)));
    }
    let own_marks: HashMap<_, _> = marks.iter().copied().collect();
    let carried =
        Carried::all(&graph, |key| options.key.map_or(is_among(key, RESULT_KEYS), |own| is_among(key, &[own])));
    let mut chosen_key = String::new();
    if options.key.is_some() || !options.meanings.is_empty() {
        let chosen = choose(carried, options.key)?;
        marks.extend(chosen.endings(&graph, options, &own_marks, notes)?);
        chosen_key = chosen.key.to_owned();
    } else {
        notes.extend(carried.iter().find_map(|carried| carried.warning_if_ignored(&graph, &own_marks)));
    }
    graph.with_endings(marks).map_err(|BadMark { position, error }| {
        Problem::at(position, own_marks.get(&position).map_or(&chosen_key, |ending| ending.attribute().0), error)
    })
}

/// The ending that `terminal` or `nimber` gives to `position`. A value of `terminal` that is not ours is ignored.
fn own_mark(graph: &GameGraph, position: Position) -> Result<Option<Ending>, Problem> {
    let list = graph.attribute_list(position);
    let name = || quoted(&graph.shown(position));
    let mut marks: Vec<_> = list.all("terminal").filter_map(|entry| Ending::from_word(entry.value)).collect();
    // These are what R, pandas and people write in a cell that has no value.
    let is_missing = |value: &str| is_among(value.trim().as_bytes(), &["", "-", "na", "nan", "null", "none"]);
    for entry in list.all("nimber").filter(|entry| !is_missing(entry.value)) {
        let size = entry.value.trim().trim_start_matches('*').parse::<f64>().ok();
        let Some(size) = size.filter(|size| *size >= 0.0 && size.fract() == 0.0) else {
            let error =
                Error::input(format!("the nimber of {} is {}, which is no whole number", name(), quoted(entry.value)));
            return Err(Problem::at(
                position,
                "nimber",
                error.with_help("give the size of a Nim heap, or rename the attribute"),
            ));
        };
        marks.push(Ending::Nimber(size as u64));
    }
    match marks.iter().find(|&other| *other != marks[0]) {
        Some(other) => {
            let error = Error::input(format!("{} is marked both {} and {other}", name(), marks[0]));
            Err(Problem::at(position, other.attribute().0, error.with_help("keep one of the marks")))
        }
        None => Ok(marks.first().copied()),
    }
}

/// The attribute that holds the results: the one that the user named, else the only usual one that the ends have.
fn choose<'a>(mut carried: Vec<Carried<'a>>, key: Option<&str>) -> Result<Carried<'a>, Error> {
    let name_it = || remedy!["name the attribute that holds the results with ", Setting::ResultFrom];
    match (carried.len(), key) {
        (1, _) => Ok(carried.remove(0)),
        (_, Some(key)) => Err(Error::input(format!("no end of the game has the attribute {}", quoted(key)))
            .with_remedy(remedy!["check the spelling of the name after ", Setting::ResultFrom])),
        (0, None) => {
            Err(Error::input("no end of the game has an attribute such as `result` or `winner`").with_remedy(name_it()))
        }
        (_, None) => {
            let keys = listed(carried.iter().map(|carried| quoted(carried.key)), 8);
            Err(Error::input(format!("the results could be in any of {keys}")).with_remedy(name_it()))
        }
    }
}

fn is_end(graph: &GameGraph, position: Position) -> bool {
    graph.options(position).len() == 0 && !graph.is_split(position)
}

/// The values that the ends of a game have for one attribute.
struct Carried<'a> {
    key: &'a str,
    values: Vec<(Position, &'a str)>,
    /// Whether the values stand on the moves that lead to the ends, because no end has one itself.
    is_on_moves: bool,
}

impl<'a> Carried<'a> {
    /// Each attribute that is wanted and that some end carries.
    fn all(graph: &'a GameGraph, is_wanted: impl Fn(&[u8]) -> bool) -> Vec<Self> {
        let ends = graph.positions().take_while(|_| graph.has_attributes()).filter(|&at| is_end(graph, at));
        let on_ends = ends.map(|end| (end, graph.attribute_list(end), false));
        let on_moves = graph.positions().take_while(|_| graph.has_move_attributes()).flat_map(|from| {
            let last_moves = graph.options(from).zip(0..).filter(|&(to, _)| is_end(graph, to));
            last_moves.map(move |(end, option)| (end, graph.option_attributes(from, option), true))
        });
        let mut found = IndexMap::<String, Self, RandomState>::default();
        for (end, list, is_on_moves) in on_ends.chain(on_moves) {
            for entry in
                list.entries().filter(|entry| is_wanted(entry.key.as_bytes()) && !entry.value.trim().is_empty())
            {
                let new = || Self { key: entry.key, values: Vec::new(), is_on_moves };
                let carried = found.entry(entry.key.to_ascii_lowercase()).or_insert_with(new);
                carried.values.extend((carried.is_on_moves == is_on_moves).then_some((end, entry.value.trim())));
            }
        }
        found.into_values().collect()
    }

    /// The different values, in the order of the file.
    fn distinct(&self) -> IndexSet<&'a str, RandomState> {
        self.values.iter().map(|&(_, value)| value).collect()
    }

    /// The ends that have neither a value nor a mark of our own.
    fn lacking(&self, graph: &GameGraph, own_marks: &HashMap<Position, Ending>) -> Vec<Position> {
        let has_value: foldhash::HashSet<_> = self.values.iter().map(|&(end, _)| end).collect();
        graph
            .positions()
            .filter(|at| is_end(graph, *at) && !has_value.contains(at) && !own_marks.contains_key(at))
            .collect()
    }

    /// The settings that would make these values count, with a guess at the meaning of each that is a usual one.
    fn suggestion(&self) -> Remedy {
        let guess = |value: &str| match value.to_lowercase().as_str() {
            "win" | "won" => "win",
            "loss" | "lose" | "lost" => "loss",
            "draw" | "drawn" | "tie" | "nobody" | "none" | "0" | "0.0" => "draw",
            "first" | "x" | "white" | "1" | "1.0" | "+1" => "first",
            "second" | "o" | "black" | "2" | "-1" | "-1.0" => "second",
            _ => "MEANING",
        };
        let pairs: Vec<_> =
            self.distinct().iter().take(VALUES_SHOWN).map(|value| format!("{value}={}", guess(value))).collect();
        remedy![
            "pass ",
            Setting::ResultFrom,
            format!(" {} ", shell_word(self.key)),
            Setting::Results,
            format!(" {}", shell_word(&pairs.join(","))),
            ", after checking each meaning: win, loss or draw for the player to move, or the first or second player has won"
        ]
    }

    /// The warning that the values are ignored, unless they are all alike, or the ends are marked already.
    fn warning_if_ignored(&self, graph: &GameGraph, own_marks: &HashMap<Position, Ending>) -> Option<Note> {
        let distinct = self.distinct();
        // These are the outcomes that we write, or that a student claims.
        let are_letters =
            self.key == "outcome" && distinct.iter().all(|value| is_among(value.as_bytes(), &["P", "N", "D"]));
        let differ = distinct.len() > 1 || !self.lacking(graph, own_marks).is_empty();
        let is_ignored = self.values.iter().any(|(end, _)| !own_marks.contains_key(end));
        (differ && is_ignored && !are_letters).then(|| {
            let values = listed(distinct.iter().map(|value| quoted(value)), VALUES_SHOWN);
            let text = format!(
                "the ends differ in {} ({values}), but that is ignored, and every end counts alike",
                quoted(self.key)
            );
            Note::warning(text).with_remedy(self.suggestion())
        })
    }

    /// The ending of each end that has a value, by the meanings that the user gave.
    fn endings(
        &self,
        graph: &GameGraph,
        options: ResultOptions<'_>,
        own_marks: &HashMap<Position, Ending>,
        notes: &mut Vec<Note>,
    ) -> Result<Vec<(Position, Ending)>, Problem> {
        let meaning_of = |value: &str| {
            let number = |text: &str| text.parse::<f64>().ok();
            let exact = options.meanings.iter().find(|(known, _)| known == value);
            let is_same_number =
                |(known, _): &&(String, Meaning)| number(value).is_some() && number(known) == number(value);
            // On a move, `win` would speak of the player who makes it, so there the user must say.
            let as_written = Meaning::from_text(value).filter(|_| options.meanings.is_empty() && !self.is_on_moves);
            exact.or_else(|| options.meanings.iter().find(is_same_number)).map(|&(_, meaning)| meaning).or(as_written)
        };
        let mut meanings = IndexMap::<Position, Meaning, RandomState>::default();
        for &(end, value) in &self.values {
            let fail = |text, remedy| Err(Problem::at(end, self.key, Error::input(text).with_remedy(remedy)));
            let Some(meaning) = meaning_of(value) else {
                let seen = listed(self.distinct().iter().map(|value| quoted(value)), VALUES_SHOWN);
                let text = format!(
                    "no meaning is given for {}; the values of {} on the ends are {seen}",
                    quoted(value),
                    quoted(self.key)
                );
                return fail(text, self.suggestion());
            };
            if meanings.insert(end, meaning).is_some_and(|earlier| earlier != meaning) {
                let text = format!("{} is given two results in {}", quoted(&graph.shown(end)), quoted(self.key));
                return fail(text, "give each result an end of its own".into());
            }
        }
        match (self.lacking(graph, own_marks), meaning_of("")) {
            (lacking, Some(meaning)) => meanings.extend(lacking.into_iter().map(|end| (end, meaning))),
            (lacking, None) if !lacking.is_empty() => {
                let names = listed(lacking.iter().map(|&end| quoted(&graph.shown(end))), 3);
                let text = format!(
                    "left as ordinary ends, for want of {}: {} ({names})",
                    quoted(self.key),
                    counted(lacking.len(), "position")
                );
                notes.push(
                    Note::warning(text).with_remedy(remedy!["if those are draws, add =draw to ", Setting::Results]),
                );
            }
            _ => {}
        }
        if self.is_on_moves {
            notes.push(Note::new(format!("each end takes its {} from the moves that lead to it", quoted(self.key))));
        }
        let needs_turns = meanings.values().any(|meaning| matches!(meaning, Meaning::First | Meaning::Second));
        let turns = needs_turns.then(|| Turns::new(graph, options.fallback_start)).transpose()?;
        let ending = |(end, meaning)| {
            let ending = match (meaning, &turns) {
                (Meaning::First | Meaning::Second, Some(turns)) => {
                    let is_firsts_turn =
                        turns.is_firsts_turn(end).map_err(|error| Problem::at(end, self.key, error))?;
                    if is_firsts_turn == (meaning == Meaning::First) { Ending::Win } else { Ending::Loss }
                }
                (Meaning::Win, _) => Ending::Win,
                (Meaning::Loss, _) => Ending::Loss,
                _ => Ending::Draw,
            };
            Ok((end, ending))
        };
        meanings.into_iter().map(ending).collect()
    }
}

/// `text` as one word of a command, in quotes if a shell would otherwise change it.
fn shell_word(text: &str) -> String {
    let is_plain = text.chars().all(|c| c.is_alphanumeric() || "=,_-+.:/".contains(c));
    if is_plain { text.to_owned() } else { format!("'{}'", printable(text).replace('\'', r"'\''")) }
}
