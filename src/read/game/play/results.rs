//! Finds who has won at each end, from an attribute such as `winner`, from its text, or from its colour.
//!
//! A file rarely says enough: "X wins" does not tell whether X moves first, nor "win" for whom. So the values are read
//! only where one meaning fits them, and otherwise every meaning that could is offered.

use foldhash::fast::RandomState;
use indexmap::{IndexMap, IndexSet};

use super::evidence::{EndValues, Evidence, TEXT, default_look, is_missing, some_values};
use super::numbers::score_in;
use super::options::{Meaning, PlayOptions};
use super::question::Question;
use super::scores;
use super::words::{PRONOUNS, Winner, has_phrase, verdict};
use crate::base::error::{Error, Setting, remedy};
use crate::base::text::{counted, listed, printable, quoted};
use crate::read::game::attributes::{LOOK_KEYS, RESULT_KEYS, SCORE_KEYS, is_among};
use crate::theory::graph::{Player, Position};
use crate::theory::value::Score;

/// Names that usually stand for the player who begins, and values that usually stand for a draw. They only decide
/// which reading is offered first.
const LIKELY_FIRST: &[&str] = &["x", "w", "1", "1.0", "a", "p1", "white", "blue", "max", "left", "true", "1-0"];
const LIKELY_DRAW: &[&str] =
    &["d", "t", "0", "0.0", "0.5", "none", "null", "-", "1/2-1/2", "gray", "grey", "lightgray", "lightgrey", "yellow"];
/// How many readings of one attribute are offered, unless none of them works. Three colours have six.
const LIKELY_READINGS: usize = 6;
/// More numbers than this are scores, and no results.
const MOST_NUMBERS: usize = 24;
/// More values than this do not fit into a command.
const MOST_VALUES: usize = 200;

/// The result of each end that has one.
pub(super) struct EndResults<'a> {
    /// The attribute that they are from.
    pub(super) key: &'a str,
    pub(super) are_on_moves: bool,
    pub(super) meanings: IndexMap<Position, Meaning, RandomState>,
    /// What the values call the first and the second player. An empty name is none.
    pub(super) names: [&'a str; 2],
}

/// The different things that the ends say, each with who has won there as far as it tells.
pub(super) type Sayings<'a> = IndexMap<&'a str, Winner<'a>, RandomState>;

fn is_text(key: &str) -> bool {
    key.eq_ignore_ascii_case(TEXT)
}

/// What one end says by having `value` for `key`. A text says only its verdict, and any other value says all of itself.
fn saying<'a>(key: &str, value: &'a str) -> Option<(&'a str, Winner<'a>)> {
    let named = Winner::Named { name: value, has_won: true };
    match (verdict(value), Meaning::from_text(value)) {
        (Some(verdict), _) if is_text(key) => Some((verdict.phrase, verdict.winner)),
        (None, _) if is_text(key) => None,
        _ if is_among(key.as_bytes(), LOOK_KEYS) => Some((value, named)),
        (_, Some(Meaning::First)) => Some((value, Winner::Side(Player::First))),
        (_, Some(Meaning::Second)) => Some((value, Winner::Side(Player::Second))),
        _ if value.eq_ignore_ascii_case("nobody") => Some((value, Winner::Nobody)),
        (found, _) => Some((value, found.map_or(named, |verdict| verdict.winner))),
    }
}

pub(super) fn sayings<'a>(ends: &EndValues<'a>) -> Sayings<'a> {
    ends.distinct().into_iter().filter_map(|value| saying(ends.key, value)).collect()
}

/// The results that the options ask for. `players` are the names of the first and the second, where those are known.
pub(super) fn as_asked<'a>(
    evidence: &Evidence<'a>,
    options: &'a PlayOptions,
    players: [&str; 2],
) -> Result<EndResults<'a>, Question> {
    let all = evidence.with_all_ends();
    let name_it = || remedy!["name the attribute that holds the results with ", Setting::ResultFrom];
    let keys = options.result_from.as_deref().map_or([RESULT_KEYS, SCORE_KEYS].concat(), |key| vec![key]);
    let mut found: Vec<_> = keys.into_iter().filter_map(|key| all.of_ends(key)).collect();
    let mut ends = match (found.len(), &options.result_from) {
        (1, _) => found.remove(0),
        (_, Some(key)) => {
            let error = Error::input(format!("no end of the game has the attribute {}", quoted(key)));
            return Err(error
                .with_remedy(remedy!["check the spelling of the name after ", Setting::ResultFrom])
                .into());
        }
        (0, None) => {
            let error = Error::input("no end of the game has an attribute such as `result` or `winner`");
            return Err(error.with_remedy(name_it()).into());
        }
        (_, None) => {
            let keys = listed(found.iter().map(|ends| quoted(ends.key)), 8);
            return Err(Error::input(format!("the results could be in any of {keys}")).with_remedy(name_it()).into());
        }
    };
    ends.values.retain(|(end, _)| evidence.ends.binary_search(end).is_ok());
    if !options.results.is_empty() {
        return apply(evidence, &ends, &options.results, options);
    }
    // On a move, `win` would speak of the player who makes it, so there the user must say.
    let as_words: Option<Vec<_>> =
        ends.distinct().iter().map(|&value| Some((value.to_owned(), Meaning::from_text(value)?))).collect();
    match as_words {
        Some(meanings) if !ends.are_on_moves => apply(evidence, &ends, &meanings, options),
        _ => read(evidence, &ends, options, players),
    }
}

/// The results in `ends`, if only one meaning fits them. `players` are as for [`as_asked`].
pub(super) fn read<'a>(
    evidence: &Evidence<'a>,
    ends: &EndValues<'a>,
    options: &PlayOptions,
    players: [&str; 2],
) -> Result<EndResults<'a>, Question> {
    let sayings = sayings(ends);
    // "The second player wins" on every end is how some programs write a P-position.
    let has_both_sides = Player::BOTH.iter().all(|&side| sayings.values().any(|winner| *winner == Winner::Side(side)));
    let certain = |(value, winner): (&&str, &Winner<'_>)| {
        // A `result` of 1 may be player 1, but as well a win for player 0.
        let is_amount = !ends.key.eq_ignore_ascii_case("winner") && Score::from_text(value).is_some();
        let is_unclear = is_amount || (matches!(winner, Winner::Side(_)) && !has_both_sides);
        let meaning = meaning_of(winner, players)
            .filter(|meaning| !ends.are_on_moves || !matches!(meaning, Meaning::Win | Meaning::Loss))?;
        (!is_unclear).then(|| ((*value).to_owned(), meaning))
    };
    match sayings.iter().map(certain).collect::<Option<Vec<_>>>() {
        Some(meanings) if !meanings.is_empty() => apply(evidence, ends, &meanings, options),
        _ if is_text(ends.key) => Err(ask(format!("the ends say {}", some_sayings(&sayings, ends)), ends, options)),
        _ => Err(ask(format!("the ends have {}", ends.described()), ends, options)),
    }
}

fn some_sayings(sayings: &Sayings<'_>, ends: &EndValues<'_>) -> String {
    let values = if sayings.is_empty() { ends.distinct() } else { sayings.keys().copied().collect() };
    some_values(values)
}

/// What it means that `winner` has won, if that is clear.
fn meaning_of(winner: &Winner<'_>, players: [&str; 2]) -> Option<Meaning> {
    let side = |player| if player == Player::First { Meaning::First } else { Meaning::Second };
    match *winner {
        Winner::Nobody => Some(Meaning::Draw),
        Winner::Mover => Some(Meaning::Win),
        Winner::Previous => Some(Meaning::Loss),
        Winner::Side(player) => Some(side(player)),
        Winner::Unsaid { .. } => None,
        Winner::Named { name, has_won } => {
            let player = Player::BOTH.into_iter().find(|player| is_same_name(players[player.index()], name))?;
            Some(side(if has_won { player } else { player.opponent() }))
        }
    }
}

/// Whether two values are one player's name. pandas writes `1.0` for `1` in a column with gaps.
pub(super) fn is_same_name(one: &str, other: &str) -> bool {
    let number = Score::from_text(one);
    !one.is_empty() && (one.eq_ignore_ascii_case(other) || (number.is_some() && number == Score::from_text(other)))
}

/// The question of what the values in `ends` mean, with every reading that could fit. `seen` says what they are.
pub(super) fn ask(seen: String, ends: &EndValues<'_>, options: &PlayOptions) -> Question {
    let question = Question::about(format!("{seen}, which may tell who has won"));
    let question = match ends.values.iter().find(|(_, value)| saying(ends.key, value).is_some()).or(ends.values.first())
    {
        Some(&(end, _)) => question.at(end, ends.key),
        None => question,
    };
    with_readings(question, ends, options)
}

/// Adds to `question` each way of reading `ends`, as scores or as results.
pub(super) fn with_readings(question: Question, ends: &EndValues<'_>, options: &PlayOptions) -> Question {
    let mut sayings = sayings(ends);
    if sayings.is_empty() {
        sayings = ends.distinct().into_iter().map(|name| (name, Winner::Named { name, has_won: true })).collect();
    }
    offer(question, ends, &sayings, options)
}

/// Like [`with_readings`], for ends of which some say a result in words, and others may say it by a number.
pub(super) fn with_readings_of_numbers(question: Question, ends: &EndValues<'_>, options: &PlayOptions) -> Question {
    let mut sayings = sayings(ends);
    let in_words = sayings.len();
    let numbers = ends.distinct().into_iter().filter(|value| verdict(value).is_none()).filter_map(score_in);
    sayings.extend(numbers.map(|number| (number.text, Winner::Named { name: number.text, has_won: true })));
    if sayings.len() > in_words { offer(question, ends, &sayings, options) } else { question }
}

/// Adds the reading of ends whose numbers are 1, -1 and perhaps 0, and count for the player to move.
pub(super) fn with_readings_for_mover(question: Question, ends: &EndValues<'_>, options: &PlayOptions) -> Question {
    let meaning_of = |value: &&str| {
        let score = scores::number_of(ends.key, value).filter(|number| number.values.len() == 1)?.score();
        let meanings = [(1, Meaning::Win), (-1, Meaning::Loss), (0, Meaning::Draw)];
        meanings
            .into_iter()
            .find(|&(number, _)| score == number.into())
            .map(|(number, meaning)| (number.to_string(), meaning))
    };
    let results: Option<IndexSet<_, RandomState>> = ends.distinct().iter().map(meaning_of).collect();
    let Some(results) = results.filter(|results| results.iter().any(|(_, meaning)| *meaning == Meaning::Loss)) else {
        return question;
    };
    let options = PlayOptions {
        result_from: Some(ends.key.to_owned()),
        results: results.into_iter().collect(),
        ..options.clone()
    };
    question.or("the numbers count for the player to move", options)
}

fn offer(mut question: Question, ends: &EndValues<'_>, sayings: &Sayings<'_>, options: &PlayOptions) -> Question {
    if ends.values.iter().all(|(_, value)| scores::number_of(ends.key, value).is_some()) {
        question =
            question.or("the numbers are scores for the first player", scores::from_attribute(ends.key, options));
        // Results go by the sign, unless the numbers only stand for players or for a win and a loss.
        let has_loss = sayings.keys().any(|value| value.starts_with(['-', '−']));
        let are_amounts = is_among(ends.key.as_bytes(), SCORE_KEYS) && sayings.len() > 2 && !has_loss;
        if are_amounts || sayings.len() > MOST_NUMBERS {
            return question;
        }
    }
    if sayings.len() > MOST_VALUES {
        return question
            .with_help("mark the ends with terminal=win, loss or draw, for the player who is to move there");
    }
    for (index, results) in candidates(sayings).into_iter().enumerate() {
        let is_only_a_form = results.len() > 3 && results.iter().all(|(_, meaning)| *meaning == Meaning::Loss);
        let mut decisive = IndexMap::<_, _, RandomState>::default();
        for (value, meaning) in results.iter().filter(|(_, meaning)| *meaning != Meaning::Draw) {
            decisive.entry(*meaning).or_insert_with(|| in_words(value, *meaning));
        }
        let clauses: Vec<_> = decisive.into_values().take(2).collect();
        let when = match clauses.len() {
            _ if is_only_a_form => "you change each loss to win, draw, first or second where it is one".to_owned(),
            0 => "every end is a draw".to_owned(),
            _ => clauses.join(" and "),
        };
        let play = options.play.filter(|_| options.is_impartial());
        let result_from = Some(ends.key.to_owned());
        let options = PlayOptions { play, score_from: None, result_from, results, ..options.clone() };
        question = if index < LIKELY_READINGS && !is_only_a_form {
            question.or(when, options)
        } else {
            question.or_at_last(when, options)
        };
    }
    question
}

fn in_words(value: &str, meaning: Meaning) -> String {
    let value = if value.is_empty() { "any other end".to_owned() } else { quoted(value) };
    match meaning {
        Meaning::First => format!("the first player wins at {value}"),
        Meaning::Second => format!("the second player wins at {value}"),
        Meaning::Win => format!("the player to move wins at {value}"),
        Meaning::Loss => format!("the player to move loses at {value}"),
        Meaning::Draw => format!("{value} is a draw"),
    }
}

/// The lists of meanings that could fit `sayings`, the likeliest first.
fn candidates(sayings: &Sayings<'_>) -> Vec<Vec<(String, Meaning)>> {
    use Meaning::{Draw, First, Loss, Second, Win};
    let name_of =
        |winner: &Winner<'_>| if let Winner::Named { name, .. } = winner { Some(name.to_lowercase()) } else { None };
    let mut names: Vec<String> =
        sayings.values().filter_map(name_of).collect::<IndexSet<_, RandomState>>().into_iter().collect();
    names.sort_by_key(|name| (is_among(name.as_bytes(), LIKELY_DRAW), !is_among(name.as_bytes(), LIKELY_FIRST)));
    let numbers: Option<Vec<Score>> = names.iter().map(|name| Score::from_text(name)).collect();
    let by_sign = |number: &Score| [Second, Draw, First][(number.cmp(&Score::default()) as i8 + 1) as usize];
    // Each of these has a meaning for every name.
    let of_names: Vec<Vec<Meaning>> = match (numbers, names.len()) {
        (Some(numbers), _) if numbers.iter().any(|number| *number < Score::default()) => {
            vec![numbers.iter().map(by_sign).collect()]
        }
        (_, 0) => vec![vec![]],
        (_, 1) if is_among(names[0].as_bytes(), LIKELY_DRAW) => vec![vec![Draw], vec![Second], vec![First]],
        (_, 1) => vec![vec![First], vec![Second]],
        (_, 2) if is_among(names[1].as_bytes(), LIKELY_DRAW) => {
            [[First, Draw], [Second, Draw], [First, Second], [Second, First]].map(Vec::from).into()
        }
        (_, 2) => vec![vec![First, Second], vec![Second, First]],
        (_, 3) => [
            [First, Second, Draw],
            [Second, First, Draw],
            [First, Draw, Second],
            [Second, Draw, First],
            [Draw, First, Second],
            [Draw, Second, First],
        ]
        .map(Vec::from)
        .into(),
        (_, count) => vec![vec![Loss; count]],
    };
    let opposite = |meaning| match meaning {
        First => Second,
        Second => First,
        Win => Loss,
        Loss => Win,
        Draw => Draw,
    };
    // A value that is all name, such as a colour, may also speak of the player to move. So may a win of nobody's.
    let is_bare = |(value, winner): (&&str, &Winner<'_>)| !matches!(winner, Winner::Named { name, .. } if name != value && !is_among(name.as_bytes(), PRONOUNS));
    let viewpoints = if sayings.iter().all(is_bare) { &[First, Win, Loss][..] } else { &[First] };
    let mut found = IndexSet::<_, RandomState>::default();
    for &viewpoint in viewpoints {
        let seen_from = |meaning| match meaning {
            First => viewpoint,
            Second => opposite(viewpoint),
            other => other,
        };
        for of_names in &of_names {
            let meaning = |winner: &Winner<'_>| match *winner {
                Winner::Named { has_won, .. } => {
                    let index = names.iter().position(|name| Some(name) == name_of(winner).as_ref()).unwrap_or(0);
                    seen_from(if has_won { of_names[index] } else { opposite(of_names[index]) })
                }
                Winner::Unsaid { has_won } => seen_from(if has_won { First } else { Second }),
                _ => seen_from(meaning_of(winner, ["", ""]).unwrap_or(Draw)),
            };
            found.insert(
                sayings.iter().map(|(value, winner)| ((*value).to_owned(), meaning(winner))).collect::<Vec<_>>(),
            );
        }
    }
    found.into_iter().collect()
}

/// The entry of `meanings` that covers `value`: the one that spells it or its number, or for a text its longest phrase.
fn entry_for<'m>(key: &str, value: &str, meanings: &'m [(String, Meaning)]) -> Option<&'m (String, Meaning)> {
    let find = |covers: &dyn Fn(&str) -> bool| {
        meanings.iter().filter(|(known, _)| covers(known)).max_by_key(|(known, _)| known.len())
    };
    find(&|known| known == printable(value))
        .or_else(|| find(&|known| Score::from_text(known).is_some() && is_same_name(known, value)))
        .or_else(|| find(&|known| is_text(key) && verdict(value).is_some_and(|verdict| verdict.phrase == known)))
        .or_else(|| {
            find(&|known| is_text(key) && score_in(value).is_some_and(|number| is_same_name(known, number.text)))
        })
        .or_else(|| find(&|known| is_text(key) && has_phrase(value, &known.replace("\\n", "\n"))))
}

/// The results that `meanings` make of `ends`. Fails if a value has no meaning, or an end two results.
fn apply<'a>(
    evidence: &Evidence<'a>,
    ends: &EndValues<'a>,
    meanings: &[(String, Meaning)],
    options: &PlayOptions,
) -> Result<EndResults<'a>, Question> {
    let graph = evidence.graph;
    let key = ends.key;
    let exact: IndexMap<_, _, RandomState> = meanings.iter().map(|entry| (entry.0.as_str(), entry)).collect();
    let entry = |value| exact.get(value).copied().or_else(|| entry_for(key, value, meanings));
    let entries: IndexMap<_, _, RandomState> = ends.distinct().into_iter().map(|value| (value, entry(value))).collect();
    let mut results =
        EndResults { key, are_on_moves: ends.are_on_moves, meanings: IndexMap::default(), names: ["", ""] };
    for &(end, value) in &ends.values {
        let meaning = match entries[value] {
            Some(&(_, meaning)) => meaning,
            None if is_missing(value) || value == default_look(key) || saying(key, value).is_none() => continue,
            None => {
                let text = format!("no meaning is given for {}; the ends have {}", quoted(value), ends.described());
                return Err(with_readings(Question::about(text).at(end, key), ends, options));
            }
        };
        if results.meanings.insert(end, meaning).is_some_and(|earlier| earlier != meaning) {
            let text = format!("{} is given two results in {}", quoted(&graph.shown(end)), quoted(key));
            return Err(Question::about(text).with_help("give each result an end of its own").at(end, key));
        }
    }
    let lacking: Vec<_> = evidence.ends.iter().copied().filter(|end| !results.meanings.contains_key(end)).collect();
    if let Some(&(_, meaning)) = meanings.iter().find(|(value, _)| value.is_empty()) {
        results.meanings.extend(lacking.into_iter().map(|end| (end, meaning)));
    } else if !lacking.is_empty()
        && (results.meanings.is_empty() || results.meanings.values().any(|meaning| *meaning != Meaning::Draw))
    {
        // A file that marks only its draws leaves the other ends ordinary. One that marks its wins may leave out its draws.
        let names = listed(lacking.iter().map(|&end| quoted(&graph.shown(end))), 3);
        let seen = format!("there is no result in {} for {} ({names})", quoted(key), counted(lacking.len(), "end"));
        let ask = |question: Question, meaning| {
            let results = meanings.iter().cloned().chain([(String::new(), meaning)]).collect();
            question.or(
                in_words("", meaning),
                PlayOptions { result_from: Some(key.to_owned()), results, ..options.clone() },
            )
        };
        return Err([Meaning::Draw, Meaning::Loss].into_iter().fold(Question::about(seen).at(lacking[0], key), ask));
    }
    results.names = [Meaning::First, Meaning::Second].map(|side| {
        let winners = entries.iter().filter(|(_, entry)| entry.is_some_and(|entry| entry.1 == side));
        only_name(key, winners.map(|(value, _)| *value)).unwrap_or_default()
    });
    Ok(results)
}

/// The name of the winner, if all these values of `key` give the same one. A colour or a result such as `-1` is no name.
fn only_name<'a>(key: &str, values: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let name = |value| match saying(key, value)? {
        (_, Winner::Named { name, has_won: true }) if name != value || key.eq_ignore_ascii_case("winner") => Some(name),
        _ => None,
    };
    let names: IndexSet<_, RandomState> = values.map(name).collect();
    if names.len() == 1 { names[0] } else { None }
}
