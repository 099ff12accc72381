//! What a file states about how its game is played, and the words in which that is written back.
//!
//! A statement has the keys of the reading options. Each stands in a comment such as `# grundy play: misere`, or is an
//! attribute of the graph. Other people's files have attributes such as `players=2` too. So those count only beside a
//! `play`, or with `grundy_` before their keys.

use serde_json::Value;

use super::attributes::{STATED_KEYS, STATED_PREFIX, stated_key};
use super::play::{Meaning, PlayOptions, parse_players, players_list};
use crate::base::error::{Error, Remedy, Result, Setting, remedy};
use crate::base::escape::fits_xml;
use crate::base::text::{quoted, utf8_or_latin1};
use crate::base::words::Words;
use crate::read::input::{Fault, Input};
use crate::theory::graph::Play;

const PLAY: &str = "play";

/// How a game is played, in the terms in which a file can say so.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct PlayStatement {
    pub(crate) options: PlayOptions,
    /// The name of the position where the first player moves, if that is not the start.
    pub(crate) origin: Option<String>,
}

impl PlayStatement {
    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Whether an attribute of a graph with this key may be part of a statement.
    pub(crate) fn has_key(key: &[u8]) -> bool {
        stated_key(key).is_some()
    }

    /// Each key that is set, with a value that is one line and is safe in a comment or a cell.
    pub(crate) fn entries(&self) -> Vec<(&'static str, String)> {
        let PlayOptions { play, score_from, result_from, results, player_from, players } = &self.options;
        let text = |value: &Option<String>| value.as_deref().map(|value| plain_or_json(Some(value), value.into()));
        let items: Vec<_> = results.iter().map(|(value, meaning)| format!("{value}={}", meaning.word())).collect();
        let results_list =
            Some(items.join(",")).filter(|list| Meaning::parse_list(list).is_ok_and(|read| read == *results));
        let pairs = results.iter().map(|(value, meaning)| Value::from([value, meaning.word()])).collect();
        let names = |names: &[String; 2]| {
            let list = players_list([&names[0], &names[1]]);
            let reads_back = parse_players(&list).is_ok_and(|read| read == *names);
            plain_or_json(reads_back.then_some(&list), names.clone().into())
        };
        let values = [
            play.map(|play| play.word().to_owned()),
            text(score_from),
            text(result_from),
            (!results.is_empty()).then(|| plain_or_json(results_list.as_deref(), pairs)),
            text(player_from),
            players.as_ref().map(names),
            text(&self.origin),
        ];
        STATED_KEYS.into_iter().zip(values).filter_map(|(key, value)| Some((key, value?))).collect()
    }

    /// Like [`Self::entries`], under keys that count as attributes of a graph.
    pub(crate) fn attributes(&self) -> Vec<(String, String)> {
        let prefix = if self.options.play.is_some() { "" } else { STATED_PREFIX };
        self.entries().into_iter().map(|(key, value)| (format!("{prefix}{key}"), value)).collect()
    }

    /// Sets what `key` says. Fails with the cause if `value` does not suit it.
    fn set(&mut self, key: &str, value: &str) -> Result<(), Remedy> {
        let json = serde_json::from_str::<Value>(value).ok();
        let text = json.as_ref().and_then(Value::as_str).unwrap_or(value).to_owned();
        let help = |error: Error| Remedy::from(error.message().text.clone());
        let options = &mut self.options;
        match key {
            PLAY => options.play = Some(play_of(&text).ok_or("write normal, misere or scored")?),
            "score_from" => options.score_from = Some(text),
            "result_from" => options.result_from = Some(text),
            "player_from" => options.player_from = Some(text),
            "results" => {
                options.results =
                    json.and_then(results_in).map_or_else(|| Meaning::parse_list(&text), Ok).map_err(help)?;
            }
            "players" => {
                let names = json.and_then(players_in).map_or_else(|| parse_players(&text), Ok).map_err(help)?;
                options.players = Some(names).filter(|names| *names != ["", ""]);
            }
            _ => self.origin = Some(text),
        }
        Ok(())
    }
}

/// `plain` if no format would make anything else of it, and otherwise `json`.
fn plain_or_json(plain: Option<&str>, json: Value) -> String {
    let is_safe = |c: char| !c.is_control() && fits_xml(c) && c != '%';
    let is_plain =
        |text: &&str| text.starts_with(char::is_alphanumeric) && text.trim() == *text && text.chars().all(is_safe);
    let escaped = |c: char| if is_safe(c) { c.to_string() } else { format!("\\u{:04x}", u32::from(c)) };
    plain.filter(is_plain).map_or_else(|| json.to_string().chars().map(escaped).collect(), str::to_owned)
}

/// The names in a JSON list of two. A null is a player who has no name.
fn players_in(json: Value) -> Option<[String; 2]> {
    let name = |value| match value {
        Value::String(name) => name,
        Value::Null => String::new(),
        other => other.to_string(),
    };
    let [first, second] = serde_json::from_value::<[Value; 2]>(json).ok()?.map(name);
    (first != second || first.is_empty()).then_some([first, second])
}

/// The values and their meanings in a JSON object, or in a JSON list of pairs.
fn results_in(json: Value) -> Option<Vec<(String, Meaning)>> {
    let pairs: Vec<(String, Value)> = match json {
        Value::Object(object) => object.into_iter().collect(),
        list => serde_json::from_value(list).ok()?,
    };
    pairs.into_iter().map(|(value, word)| Some((value, Meaning::from_text(word.as_str()?)?))).collect()
}

/// `text` in the spelling of our own words. `Misère play` is `misere`.
fn folded(text: &str) -> String {
    let text = text.trim().to_lowercase().replace('è', "e").replace('\u{300}', "");
    text.strip_suffix(" play").unwrap_or(&text).to_owned()
}

fn play_of(text: &str) -> Option<Play> {
    Play::from_word(&folded(text))
}

/// Whether `text` is a play, or so near to one that it must have been meant for it.
fn is_like_a_play(text: &str) -> bool {
    let text = folded(text);
    text == "scoring" || Play::ALL.iter().any(|play| strsim::osa_distance(&text, play.word()) <= 2)
}

/// One key of a statement with its value, as a file has them.
#[derive(Clone, Debug)]
struct Clause {
    key: &'static str,
    value: String,
    /// The key as it is written, if the clause is an attribute and no comment.
    attribute: Option<String>,
    offset: Option<usize>,
}

impl Clause {
    /// Whether it could be about something else, since it does not name this program.
    fn is_bare(&self) -> bool {
        self.attribute.as_ref().is_some_and(|key| !key.starts_with(STATED_PREFIX))
    }

    /// The error for this clause, whose place is in `input`.
    fn error(&self, text: String, remedy: Remedy, input: Option<&Input>) -> Error {
        match input.zip(self.offset) {
            Some((input, offset)) => input.error(Fault::at(offset, text, remedy)),
            None => Error::input(text).with_remedy(remedy),
        }
    }
}

/// What a reader has met of a statement. It is not checked yet, since the options may overrule it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Clauses(Vec<Clause>);

impl Clauses {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn has_play(&self) -> bool {
        self.0.iter().any(|clause| clause.key == PLAY)
    }

    /// Whether `text` is the word for a play.
    pub(crate) fn is_play(text: &str) -> bool {
        play_of(text).is_some()
    }

    /// Takes an attribute of the graph, if it may be part of a statement.
    pub(crate) fn add_attribute(&mut self, written: &str, value: &str, offset: Option<usize>) {
        let Some(key) = stated_key(written.as_bytes()) else { return };
        let clause = Clause { key, value: value.trim().to_owned(), attribute: Some(written.to_owned()), offset };
        let is_unrelated = key == PLAY && clause.is_bare() && !is_like_a_play(value);
        if !clause.value.is_empty() && !is_unrelated {
            self.0.push(clause);
        }
    }

    /// Takes each line of the comment at `offset` that is like `grundy play: misere`. Signs may stand before that.
    pub(crate) fn add_comment(&mut self, comment: &[u8], mut offset: usize) {
        for line in comment.split_inclusive(|&byte| byte == b'\n') {
            let signs = line.iter().take_while(|byte| b" \t#/*%!".contains(byte)).count();
            if let Some((name, rest)) = line[signs..].split_at_checked("grundy ".len())
                && name.eq_ignore_ascii_case(b"grundy ")
                && let Some(at) = memchr::memchr2(b':', b'=', rest)
                && let Some(key) = stated_key(String::from_utf8_lossy(&rest[..at]).trim().replace('-', "_").as_bytes())
            {
                let value = utf8_or_latin1(&rest[at + 1..]).trim().to_owned();
                self.0.push(Clause { key, value, attribute: None, offset: Some(offset + signs) });
            }
            offset += line.len();
        }
    }

    /// Adds the clauses of the text that follows.
    pub(crate) fn absorb(&mut self, later: Self) {
        self.0.extend(later.0);
    }

    /// The keys of the attributes among the clauses, as they are written.
    pub(crate) fn attribute_keys(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter_map(|clause| clause.attribute.as_deref())
    }

    /// What the clauses say. Fails if one makes no sense, or two disagree. Their places are in `input`.
    pub(crate) fn statement(&self, input: Option<&Input>) -> Result<PlayStatement> {
        let has_play = self.has_play();
        let mut statement = PlayStatement::default();
        let mut taken = Vec::<&Clause>::new();
        for clause in self.0.iter().filter(|clause| has_play || !clause.is_bare()) {
            let Clause { key, value, .. } = clause;
            let mut next = statement.clone();
            if let Err(remedy) = next.set(key, value) {
                // A count of players, or a program's own list of results, is no attempt at a statement.
                if clause.is_bare() && serde_json::from_str::<Value>(value).is_ok_and(|json| !json.is_string()) {
                    continue;
                }
                let text = format!("the file states `{key}` as {}, which is not understood", quoted(value));
                return Err(clause.error(text, remedy, input));
            }
            match taken.iter().find(|earlier| earlier.key == *key) {
                Some(earlier) if next != statement => {
                    let text =
                        format!("the file states `{key}` as both {} and {}", quoted(&earlier.value), quoted(value));
                    let placed = if clause.offset.is_some() { clause } else { earlier };
                    return Err(placed.error(text, "remove one of them".into(), input));
                }
                Some(_) => {}
                None => taken.push(clause),
            }
            statement = next;
        }
        if let Some(last) = taken.last().filter(|_| statement.options.asks_for_two_plays()) {
            let text = "the file states scores and another play too, but a game has only one of them".to_owned();
            return Err(last.error(text, remedy!["remove one of them, or pass ", Setting::Play.to("normal")], input));
        }
        Ok(statement)
    }
}
