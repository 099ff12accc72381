//! Finds who is to move at each position, from an attribute such as `player`, or from its text, colour or shape.

use foldhash::fast::RandomState;
use indexmap::IndexSet;

use super::evidence::{Evidence, TEXT, is_missing, some_values};
use super::numbers::all_in;
use super::options::PlayOptions;
use super::question::Question;
use super::results::is_same_name;
use super::words::{has_phrase, max_or_min, mover, verdict};
use crate::base::error::{Choice, Error, Note, Setting, remedy};
use crate::base::text::{boolean, move_text, quoted};
use crate::read::game::attributes::{KIND_KEYS, LOOK_KEYS, MAXIMISING_KEYS, TURN_KEYS, is_among};
use crate::theory::graph::{GameGraph, Player, Position};

/// The value of `player_from` which says that nothing shows the players, and that they take turns.
pub(super) const NOWHERE: &str = "none";
const MAX_AND_MIN: [&str; 2] = ["MAX", "MIN"];

/// The player to move at each position that shows one.
#[derive(Clone, Default)]
pub(super) struct Movers<'a> {
    /// The attribute that shows them.
    pub(super) key: &'a str,
    /// The names of the first player and the second. An empty one is none.
    pub(super) names: [&'a str; 2],
    pub(super) movers: Vec<(Position, Player)>,
    /// Whether the options or the names themselves say who is the first, so that it need not be the one who begins.
    pub(super) is_order_given: bool,
}

impl<'a> Movers<'a> {
    /// `graph` with these players. If no position shows one, the first moves at `origin`.
    pub(super) fn put_on(&self, graph: GameGraph, origin: Option<Position>) -> GameGraph {
        graph.with_players_from(origin, self.names, self.movers.iter().copied())
    }

    /// Makes the player with this name the first or the second, if there is one.
    pub(super) fn put_in_place(&mut self, name: &str, place: Player) {
        if is_same_name(self.names[place.opponent().index()], name) {
            self.swap();
        }
    }

    /// The same players, with the first as the options name them.
    pub(super) fn in_order_of(mut self, options: &PlayOptions) -> Self {
        if let Some([first, _]) = &options.players {
            self.put_in_place(first, Player::First);
        }
        self
    }

    fn swap(&mut self) {
        self.names.reverse();
        for (_, player) in &mut self.movers {
            *player = player.opponent();
        }
    }
}

/// The players that the options ask for, or that an attribute such as `player` gives.
pub(super) fn stated<'a>(evidence: &Evidence<'a>, options: &'a PlayOptions) -> Result<Option<Movers<'a>>, Question> {
    let found = match options.player_from.as_deref() {
        Some(NOWHERE) => None,
        Some(key) => {
            let values = if key.eq_ignore_ascii_case(TEXT) {
                in_texts(evidence, options, true)
            } else {
                in_attribute(evidence, key)?
            };
            if values.is_empty() {
                let error = Error::input(format!("no position shows a player in {}", quoted(key)));
                return Err(error
                    .with_remedy(remedy!["check the spelling of the name after ", Setting::PlayerFrom])
                    .into());
            }
            Some((key, values))
        }
        None if options.is_impartial() && options.players.is_none() => None,
        None => in_usual_attribute(evidence)?.or_else(|| {
            let values = if options.players.is_some() { in_texts(evidence, options, false) } else { Vec::new() };
            (!values.is_empty()).then_some((TEXT, values))
        }),
    };
    found.map(|(key, values)| of_values(evidence, key, &values, options)).transpose()
}

/// The note for a game whose usual attribute shows an extra turn, although its play makes that decoration.
pub(super) fn note_on_ignored(graph: &GameGraph) -> Option<Note> {
    let &key = TURN_KEYS.iter().find(|key| graph.any_position_has(key) || graph.any_move_has(key))?;
    let options = PlayOptions::default();
    let evidence = Evidence::new(graph, None, &[]);
    let (from, to) = stated(&evidence, &options).ok()??.put_on(graph.clone(), evidence.origin()).extra_turn()?;
    let step = move_text(&graph.shown(from), &graph.shown(to), None);
    let note =
        Note::new(format!("{} stays the same after {step}, but under this play the players take turns", quoted(key)));
    Some(note.with_remedy(remedy!["to follow it, add ", Setting::PlayerFrom.to(Choice::Text(key.to_owned()))]))
}

/// Each position that shows a player, with that player's name.
type Shown<'a> = Vec<(Position, &'a str)>;

fn in_usual_attribute<'a>(evidence: &Evidence<'a>) -> Result<Option<(&'static str, Shown<'a>)>, Question> {
    let graph = evidence.graph;
    for &key in TURN_KEYS.iter().filter(|key| graph.any_position_has(key) || graph.any_move_has(key)) {
        // `turn` may count the turns instead.
        let on_moves = evidence.on_moves(key).map(|(.., value)| value);
        let all = graph
            .positions()
            .flat_map(|at| evidence.values(at, key))
            .chain(on_moves)
            .filter(|value| !is_missing(value));
        let all: IndexSet<_, RandomState> = all.collect();
        if key == "turn" && all.len() > 2 && all.iter().all(|value| value.parse::<f64>().is_ok()) {
            continue;
        }
        let values = in_attribute(evidence, key)?;
        if values.iter().any(|&(at, _)| !graph.is_end(at)) {
            return Ok(Some((key, values)));
        }
    }
    Ok(None)
}

/// The value of `key` at each position, or else on the moves from it. Two values at one position make the game partizan.
fn in_attribute<'a>(evidence: &Evidence<'a>, key: &'a str) -> Result<Shown<'a>, Question> {
    let graph = evidence.graph;
    if is_among(key.as_bytes(), LOOK_KEYS) {
        // The colours and shapes of the ends show results, or just that they are ends.
        let looks = evidence.inner().map(|at| (at, evidence.look(at, key)));
        return Ok(if graph.any_position_has(key) { looks.collect() } else { Vec::new() });
    }
    let of_positions = graph.positions().flat_map(|at| evidence.values(at, key).map(move |value| (at, value)));
    let mut values: Shown<'_> =
        of_positions.chain(evidence.on_moves(key).map(|(from, _, value)| (from, value))).collect();
    values.retain(|(_, value)| !is_missing(value));
    values.sort_by_key(|&(at, _)| at);
    values.dedup_by(|one, other| one.0 == other.0 && is_same_name(one.1, other.1));
    if let Some(&[(at, one), (_, other)]) = values.array_windows().find(|[one, other]| one.0 == other.0) {
        let both = format!("{} has moves of {} and of {}", quoted(&graph.shown(at)), quoted(one), quoted(other));
        let seen =
            format!("{both}; a game in which each player has moves of their own is partizan, and is not solved here");
        return Err(Question::about(seen).with_help("CGSuite solves partizan games").at(at, key));
    }
    Ok(values)
}

/// The player whom the text of each position shows. With `may_be_whole`, a text may be nothing but a player's name.
fn in_texts<'a>(evidence: &Evidence<'a>, options: &'a PlayOptions, may_be_whole: bool) -> Shown<'a> {
    let graph = evidence.graph;
    let collect = |name_in: &dyn Fn(&'a str) -> Option<&'a str>| -> Shown<'a> {
        evidence.inner().filter_map(|at| Some((at, name_in(graph.label(at))?))).collect()
    };
    let has_letters = graph.any_text_has(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii());
    let mut values = if has_letters { collect(&mover) } else { Vec::new() };
    // An end that says who has won does not say that they are to move.
    let of_end =
        |&end: &Position| Some((end, mover(graph.label(end)).filter(|_| verdict(graph.label(end)).is_none())?));
    if !values.is_empty() {
        values.extend(evidence.ends.iter().filter_map(of_end));
    } else if let Some(names) = &options.players {
        values = collect(&|text| match names.each_ref().map(|name| has_phrase(text, name)) {
            [true, false] => Some(&names[0]),
            [false, true] => Some(&names[1]),
            _ => None,
        });
    }
    if values.is_empty() && may_be_whole {
        values = collect(&|text| Some(MAX_AND_MIN[max_or_min(text)?.index()]));
    }
    if values.is_empty() && may_be_whole { collect(&|text| Some(text.trim())) } else { values }
}

/// The two players that `values` show. Fails if they show more.
fn of_values<'a>(
    evidence: &Evidence<'a>,
    key: &'a str,
    values: &Shown<'a>,
    options: &'a PlayOptions,
) -> Result<Movers<'a>, Question> {
    let graph = evidence.graph;
    let mut names: Vec<&str> = options.players.iter().flatten().map(String::as_str).collect();
    let mut movers = Vec::with_capacity(values.len());
    let (ends, inner): (Shown<'_>, Shown<'_>) = values.iter().partition(|&&(at, _)| graph.is_end(at));
    for (at, value) in inner.iter().copied().chain(ends) {
        // Programs give an end a player such as -4 or `terminal`, who is nobody.
        let is_nobody =
            graph.is_end(at) && (value.starts_with('-') || is_among(value.as_bytes(), &["terminal", "end", "leaf"]));
        let index = match names.iter().position(|&name| name == value || is_same_name(name, value)) {
            Some(index) => index,
            None if names.len() < 2 && !is_nobody => {
                names.push(value);
                names.len() - 1
            }
            None if graph.is_end(at) => continue,
            None => return Err(third_player(key, &inner, options).at(at, key)),
        };
        movers.push((at, Player::BOTH[index]));
    }
    names.resize(2, "");
    let mut found = Movers { key, names: [names[0], names[1]], movers, is_order_given: options.players.is_some() };
    let place_of =
        |name: &str| max_or_min(name).or(Player::BOTH.into_iter().find(|it| name.eq_ignore_ascii_case(it.word())));
    if !found.is_order_given {
        let origin = evidence.origin();
        let start = origin.or_else(|| graph.roots().next());
        found.is_order_given = place_of(names[0]).is_some();
        let opener = || found.put_on(graph.clone(), origin).player(start?);
        if place_of(names[0]).or_else(opener) == Some(Player::Second) {
            found.swap();
        }
    }
    Ok(found)
}

fn third_player(key: &str, inner: &Shown<'_>, options: &PlayOptions) -> Question {
    let seen = format!("{} has the values {}", quoted(key), some_values(inner.iter().map(|&(_, value)| value)));
    let question = match &options.players {
        Some([first, second]) => {
            Question::about(format!("{seen}, but the players are given as {} and {}", quoted(first), quoted(second)))
                .or("the player at the start is the first", PlayOptions { players: None, ..options.clone() })
        }
        None => Question::about(format!("{seen}, but a game here has two players"))
            .with_help("Gambit and OpenSpiel handle games of more players"),
    };
    question.or("two players take turns", alternating(options))
}

/// The options by which the players take turns, whatever the file shows.
fn alternating(options: &PlayOptions) -> PlayOptions {
    PlayOptions { player_from: Some(NOWHERE.to_owned()), ..options.clone() }
}

/// The players of a tree whose inner positions say MAX and MIN, in their text or in an attribute such as `type`.
pub(super) fn max_and_min<'a>(evidence: &Evidence<'a>) -> Option<Movers<'a>> {
    let graph = evidence.graph;
    let player_at = |at, key: &str| match evidence.value(at, key)? {
        value if is_among(key.as_bytes(), MAXIMISING_KEYS) => {
            Some(Player::BOTH[usize::from(!boolean(value.as_bytes())?)])
        }
        value => max_or_min(value),
    };
    let mut keys = [TEXT, "xlabel"].iter().chain(KIND_KEYS).chain(MAXIMISING_KEYS).filter(|&&key| match key {
        TEXT => graph.any_text_has(|byte| byte | 0x20 == b'm' || !byte.is_ascii()),
        _ => graph.any_position_has(key),
    });
    keys.find_map(|&key| {
        let movers: Vec<_> = evidence.inner().filter_map(|at| Some((at, player_at(at, key)?))).collect();
        let first = movers.first()?.1;
        // One of the words alone may be part of the rules, as in "3 left, take max 2".
        let most_numbers = usize::from(movers.len() == 1);
        let is_bare = |&(at, _): &(Position, Player)| {
            evidence.value(at, key).is_some_and(|text| all_in(text).len() <= most_numbers)
        };
        let is_on_all_inner = || movers.len() == evidence.inner().count() && movers.iter().all(is_bare);
        let has_both = movers.iter().any(|&(_, player)| player != first);
        (has_both || is_on_all_inner()).then_some(Movers { key, names: MAX_AND_MIN, movers, is_order_given: true })
    })
}

/// The players that the texts of the positions name, if they name two.
pub(super) fn named_in_texts<'a>(evidence: &Evidence<'a>, options: &'a PlayOptions) -> Option<Movers<'a>> {
    let values = in_texts(evidence, options, false);
    if values.is_empty() { None } else { of_values(evidence, TEXT, &values, options).ok() }
}

/// Asks whether the players take turns, if the inner positions of a game with results or scores show two who do not.
///
/// `game` is the game as it would be read otherwise.
pub(super) fn require_alternation<'a>(
    evidence: &Evidence<'a>,
    game: &GameGraph,
    options: &'a PlayOptions,
) -> Result<(), Question> {
    let origin = evidence.origin();
    let unordered = PlayOptions::default();
    let looks = LOOK_KEYS.iter().filter(|key| evidence.graph.any_position_has(key) && evidence.has_own_looks());
    let in_looks =
        looks.filter_map(|&key| of_values(evidence, key, &in_attribute(evidence, key).ok()?, &unordered).ok());
    for shown in named_in_texts(evidence, options).into_iter().chain(in_looks) {
        let is_look = shown.key != TEXT;
        // A start that alone looks different is just marked as the start.
        let is_shown = |side| shown.movers.iter().any(|&(at, player)| player == side && Some(at) != origin);
        if is_look && !Player::BOTH.into_iter().all(is_shown) {
            continue;
        }
        let Some((from, to)) = shown.put_on(evidence.graph.clone(), origin).extra_turn() else { continue };
        if is_look && shows_outcomes(game, &shown) {
            continue;
        }
        let step = move_text(&game.shown(from), &game.shown(to), None);
        let place = if is_look { quoted(shown.key) } else { "their text".to_owned() };
        let seen = format!(
            "the positions show two players by {place} ({}), but one moves twice after {step}",
            some_values(shown.names)
        );
        let by_key = PlayOptions { player_from: Some(shown.key.to_owned()), ..options.clone() };
        let question = Question::about(seen).at(to, shown.key).or(format!("{place} shows who moves"), by_key);
        return Err(question.or("the players take turns", alternating(options)));
    }
    Ok(())
}

/// Whether what looks like two players is just the two outcomes, as in a figure that shows who wins.
fn shows_outcomes(game: &GameGraph, shown: &Movers<'_>) -> bool {
    let Some(solution) = game.solve().ok().filter(|_| !game.is_scored()) else { return false };
    let pairs: IndexSet<_, RandomState> =
        shown.movers.iter().map(|&(at, player)| (player, solution.outcome(at))).collect();
    pairs.len() == 2 && pairs[0].1 != pairs[1].1
}
