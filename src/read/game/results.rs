//! Turns the attributes of a game's ends into its marked endings.
//!
//! `terminal` and `nimber` always count. Many files have their results in an attribute of their own, such as `winner=X`,
//! whose values only the user can interpret. Those count when the user says what they mean, and otherwise are a doubt,
//! because ignoring them would name the wrong winner without a word.

use foldhash::HashMap;
use foldhash::fast::RandomState;
use indexmap::{IndexMap, IndexSet};
use strum::{IntoStaticStr, VariantArray};

use super::attributes::{RESULT_KEYS, is_among};
use super::turns::{Turns, doubt_alternation};
use crate::base::error::{Error, Note, Remedy, Setting, remedy};
use crate::base::text::{counted, listed, printable, quoted};
use crate::base::words::Words;
use crate::read::doubt::{Doubt, Remark};
use crate::theory::graph::{AttributeList, BadMark, Ending, Entry, GameGraph, Position};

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
pub(crate) struct AttributeError {
    pub(crate) error: Error,
    pub(crate) cause: Option<(Position, String)>,
}

impl AttributeError {
    fn at(position: Position, key: &str, error: Error) -> Self {
        Self { error, cause: Some((position, key.to_owned())) }
    }
}

impl From<Error> for AttributeError {
    fn from(error: Error) -> Self {
        Self { error, cause: None }
    }
}

/// `graph` with the endings that its attributes mark, and the remarks on its results and its turns.
///
/// It takes linear time, and none if there are no attributes.
pub(crate) fn read_play(
    graph: GameGraph,
    options: ResultOptions<'_>,
) -> Result<(GameGraph, Vec<Remark>), AttributeError> {
    let mut marks = Vec::new();
    if graph.has_attributes() {
        for position in graph.positions() {
            marks.extend(own_mark(&graph, position)?.map(|ending| (position, ending)));
        }
    }
    let own_marks: HashMap<_, _> = marks.iter().copied().collect();
    let keys = if options.key.is_some() { options.key.as_slice() } else { RESULT_KEYS };
    let attributes = ResultAttribute::all(&graph, keys);
    let mut remarks = Vec::new();
    let mut chosen_key = String::new();
    if options.key.is_some() || !options.meanings.is_empty() {
        let chosen = choose(attributes, options.key)?;
        marks.extend(chosen.endings(&graph, options, &own_marks, &mut remarks)?);
        chosen_key = chosen.key.to_owned();
    } else if let Some(doubt) = attributes.iter().find_map(|attribute| attribute.doubt_ignoring(&graph, &own_marks)) {
        remarks.push(doubt.into());
    }
    let graph = graph.with_endings(marks).map_err(|BadMark { position, error }| {
        AttributeError::at(position, own_marks.get(&position).map_or(&chosen_key, |ending| ending.attribute().0), error)
    })?;
    remarks.extend(doubt_alternation(&graph).map(Remark::from));
    Ok((graph, remarks))
}

/// The ending that `terminal` or `nimber` gives to `position`. A value of `terminal` that is not ours is ignored.
fn own_mark(graph: &GameGraph, position: Position) -> Result<Option<Ending>, AttributeError> {
    let list = graph.attribute_list(position);
    let name = || quoted(&graph.shown(position));
    let mut marks: Vec<_> = list.all("terminal").filter_map(|entry| Ending::from_word(entry.value)).collect();
    // These are what R, pandas and people write in a cell that has no value.
    let is_missing = |value: &str| is_among(value.trim().as_bytes(), &["", "-", "na", "nan", "null", "none"]);
    for entry in list.all("nimber").filter(|entry| !is_missing(entry.value)) {
        let size = entry.value.trim().trim_start_matches('*').parse::<f64>().ok();
        let Some(size) = size.filter(|size| *size >= 0.0 && size.fract() == 0.0) else {
            let text = format!("the nimber of {} is {}, which is no whole number", name(), quoted(entry.value));
            let error = Error::input(text).with_help("give the size of a Nim heap, or rename the attribute");
            return Err(AttributeError::at(position, "nimber", error));
        };
        marks.push(Ending::Nimber(size as u64));
    }
    match marks.iter().find(|&other| *other != marks[0]) {
        Some(other) => {
            let error = Error::input(format!("{} is marked both {} and {other}", name(), marks[0]));
            Err(AttributeError::at(position, other.attribute().0, error.with_help("keep one of the marks")))
        }
        None => Ok(marks.first().copied()),
    }
}

/// The attribute that holds the results: the one that the user named, else the only usual one that the ends have.
fn choose<'a>(mut attributes: Vec<ResultAttribute<'a>>, key: Option<&str>) -> Result<ResultAttribute<'a>, Error> {
    let name_it = || remedy!["name the attribute that holds the results with ", Setting::ResultFrom];
    match (attributes.len(), key) {
        (1, _) => Ok(attributes.remove(0)),
        (_, Some(key)) => Err(Error::input(format!("no end of the game has the attribute {}", quoted(key)))
            .with_remedy(remedy!["check the spelling of the name after ", Setting::ResultFrom])),
        (0, None) => {
            Err(Error::input("no end of the game has an attribute such as `result` or `winner`").with_remedy(name_it()))
        }
        (_, None) => {
            let keys = listed(attributes.iter().map(|attribute| quoted(attribute.key)), 8);
            Err(Error::input(format!("the results could be in any of {keys}")).with_remedy(name_it()))
        }
    }
}

fn is_end(graph: &GameGraph, position: Position) -> bool {
    graph.options(position).len() == 0 && !graph.is_split(position)
}

/// The values that the ends of a game have for one attribute.
struct ResultAttribute<'a> {
    key: &'a str,
    values: Vec<(Position, &'a str)>,
    /// Whether the values stand on the moves that lead to the ends, because no end has one itself.
    is_on_moves: bool,
}

impl<'a> ResultAttribute<'a> {
    /// Each attribute among `keys` that some end has.
    fn all(graph: &'a GameGraph, keys: &[&str]) -> Vec<Self> {
        let mut found = IndexMap::<String, Self, RandomState>::default();
        let mut add = |end, list: AttributeList<'a>, is_on_moves| {
            for Entry { key, value, .. } in list.entries() {
                if is_among(key.as_bytes(), keys) && !value.trim().is_empty() {
                    let new = Self { key, values: Vec::new(), is_on_moves };
                    let attribute = found.entry(key.to_ascii_lowercase()).or_insert(new);
                    if attribute.is_on_moves == is_on_moves {
                        attribute.values.push((end, value.trim()));
                    }
                }
            }
        };
        if graph.has_attributes() {
            for end in graph.positions().filter(|&at| is_end(graph, at)) {
                add(end, graph.attribute_list(end), false);
            }
        }
        if graph.has_move_attributes() {
            for from in graph.positions() {
                for (end, option) in graph.options(from).zip(0..).filter(|&(to, _)| is_end(graph, to)) {
                    add(end, graph.option_attributes(from, option), true);
                }
            }
        }
        found.into_values().collect()
    }

    /// The different values, for a message.
    fn listed_values(&self) -> String {
        listed(self.distinct().into_iter().map(quoted), VALUES_SHOWN)
    }

    /// The different values, in the order of the file.
    fn distinct(&self) -> IndexSet<&'a str, RandomState> {
        self.values.iter().map(|&(_, value)| value).collect()
    }

    /// The ends that have neither a value nor a mark of our own.
    fn lacking(&self, graph: &GameGraph, own_marks: &HashMap<Position, Ending>) -> Vec<Position> {
        let has_value: foldhash::HashSet<_> = self.values.iter().map(|&(end, _)| end).collect();
        let ends = graph.positions().filter(|&at| is_end(graph, at));
        ends.filter(|at| !has_value.contains(at) && !own_marks.contains_key(at)).collect()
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

    /// The doubt of a game in which the values are ignored, unless they are all alike, or the ends are marked already.
    fn doubt_ignoring(&self, graph: &GameGraph, own_marks: &HashMap<Position, Ending>) -> Option<Doubt> {
        let distinct = self.distinct();
        // These are the outcomes that we write, or that a student claims.
        let are_letters =
            self.key == "outcome" && distinct.iter().all(|value| is_among(value.as_bytes(), &["P", "N", "D"]));
        let differ = distinct.len() > 1 || !self.lacking(graph, own_marks).is_empty();
        let is_ignored = self.values.iter().any(|(end, _)| !own_marks.contains_key(end));
        if !differ || !is_ignored || are_letters {
            return None;
        }
        let seen = format!("the ends differ in {} ({})", quoted(self.key), self.listed_values());
        Some(Doubt::of_game(format!("{seen}, but that is ignored, and every end counts alike"), self.suggestion()))
    }

    /// The ending of each end that has a value, by the meanings that the user gave.
    fn endings(
        &self,
        graph: &GameGraph,
        options: ResultOptions<'_>,
        own_marks: &HashMap<Position, Ending>,
        remarks: &mut Vec<Remark>,
    ) -> Result<Vec<(Position, Ending)>, AttributeError> {
        let key = quoted(self.key);
        let meaning_of = |value: &str| {
            // On a move, `win` would speak of the player who makes it, so there the user must say.
            if options.meanings.is_empty() && !self.is_on_moves {
                return Meaning::from_text(value);
            }
            let number = |text: &str| text.parse::<f64>().ok();
            let exact = options.meanings.iter().find(|(known, _)| known == value);
            let same_number =
                || options.meanings.iter().find(|(known, _)| number(known).is_some_and(|it| Some(it) == number(value)));
            Some(exact.or_else(same_number)?.1)
        };
        let mut meanings = IndexMap::<Position, Meaning, RandomState>::default();
        for &(end, value) in &self.values {
            let fail = |text, remedy| Err(AttributeError::at(end, self.key, Error::input(text).with_remedy(remedy)));
            let Some(meaning) = meaning_of(value) else {
                let seen = self.listed_values();
                let text =
                    format!("no meaning is given for {}; the values of {key} on the ends are {seen}", quoted(value));
                return fail(text, self.suggestion());
            };
            if meanings.insert(end, meaning).is_some_and(|earlier| earlier != meaning) {
                let text = format!("{} is given two results in {key}", quoted(&graph.shown(end)));
                return fail(text, "give each result an end of its own".into());
            }
        }
        let lacking = self.lacking(graph, own_marks);
        if let Some(meaning) = meaning_of("") {
            meanings.extend(lacking.into_iter().map(|end| (end, meaning)));
        } else if !lacking.is_empty() {
            let names = listed(lacking.iter().map(|&end| quoted(&graph.shown(end))), 3);
            let count = counted(lacking.len(), "position");
            let text = format!("left as ordinary ends, for want of {key}: {count} ({names})");
            remarks.push(Doubt::of_game(text, remedy!["if those are draws, add =draw to ", Setting::Results]).into());
        }
        if self.is_on_moves {
            remarks.push(Note::new(format!("each end takes its {key} from the moves that lead to it")).into());
        }
        let needs_turns = meanings.values().any(|meaning| matches!(meaning, Meaning::First | Meaning::Second));
        let turns = needs_turns.then(|| Turns::new(graph, options.fallback_start)).transpose()?;
        let ending = |(end, meaning)| {
            let ending = match (meaning, &turns) {
                (Meaning::First | Meaning::Second, Some(turns)) => {
                    let is_firsts_turn =
                        turns.is_firsts_turn(end).map_err(|error| AttributeError::at(end, self.key, error))?;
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
